//! Where the merge keys of a map get an entry from.

use super::change::Step;
use super::surgery::Slot;
use super::tree::{Kind, Node};

pub(super) enum Supply {
    /// From a map that is written in the merge. This is the way to the entry, through the merge keys.
    Written(Vec<Step>),
    Aliased,
}

/// The values of the map's merge keys.
pub(super) fn merges(map: &Node) -> impl Iterator<Item = &Node> {
    Slot::all(map).filter(|slot| slot.key.is_some_and(Node::is_merge_key)).map(|slot| slot.value)
}

/// The first merge that has `key`, even if the map overrides it.
pub(super) fn supply(map: &Node, key: &str) -> Option<Supply> {
    merges(map).find_map(|from| Some(supply_of(from, key)?.below("<<".into())))
}

/// `from` is a map or a list of maps.
fn supply_of(from: &Node, key: &str) -> Option<Supply> {
    match from.kind() {
        Kind::Alias(target) => supply_of(target, key).map(|_| Supply::Aliased),
        Kind::List { items, .. } => {
            items.iter().enumerate().find_map(|(index, map)| Some(supply_of(map, key)?.below(Step::Index(index))))
        }
        _ if Slot::all(from).any(|slot| slot.has_key(key)) => Some(Supply::Written(vec![key.into()])),
        _ => supply(from, key),
    }
}

impl Supply {
    fn below(mut self, step: Step) -> Self {
        if let Self::Written(way) = &mut self {
            way.insert(0, step);
        }
        self
    }
}
