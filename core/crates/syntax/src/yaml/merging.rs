//! Where the merge keys of a map get an entry from, and which entries override others.

use super::change::Step;
use super::collection_edits::ValuePlace;
use super::tree::{Entry, Node, NodeKind};
use crate::hashed::HashMap;

pub(super) enum Supply {
    /// From a map that is written in the merge. This is the way to the entry, through the merge keys.
    Written(Vec<Step>),
    Aliased,
}

/// The values of the map's merge keys.
pub(super) fn merges(map: &Node) -> impl Iterator<Item = &Node> {
    ValuePlace::all(map).filter(|slot| slot.key.is_some_and(Node::is_merge_key)).map(|slot| slot.value)
}

/// The first merge that has `key`, even if the map overrides it.
pub(super) fn supply(map: &Node, key: &str) -> Option<Supply> {
    merges(map).find_map(|from| Some(supply_of(from, key)?.below("<<".into())))
}

/// `from` is a map or a list of maps.
fn supply_of(from: &Node, key: &str) -> Option<Supply> {
    match from.kind() {
        NodeKind::Alias(target) => supply_of(target, key).map(|_| Supply::Aliased),
        NodeKind::List { items, .. } => {
            items.iter().enumerate().find_map(|(index, map)| Some(supply_of(map, key)?.below(Step::Index(index))))
        }
        _ if ValuePlace::all(from).any(|slot| slot.has_key(key)) => Some(Supply::Written(vec![key.into()])),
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

impl Node {
    /// Each entry that is read in place of another, with that other: one that a merge brings in, or an earlier one
    /// with the same key. It covers all the maps that are written in this value.
    pub fn overrides(&self) -> Vec<(&Entry, &Entry)> {
        let mut pairs = Vec::new();
        self.walk(&mut |map| {
            let NodeKind::Map { written, merged: Some(read), .. } = map.kind() else { return };
            let read: HashMap<_, _> = read.iter().filter_map(|entry| Some((entry.key.scalar()?, entry))).collect();
            let sources = merges(map).flat_map(|from| from.list().unwrap_or(std::slice::from_ref(from)));
            let offered = sources.flat_map(Node::entries).chain(written.iter().filter(|entry| !entry.is_merge()));
            let rivals = offered.filter_map(|entry| Some((*read.get(entry.key.scalar()?)?, entry)));
            pairs.extend(rivals.filter(|(winner, entry)| winner.key.span() != entry.key.span()));
        });
        pairs
    }
}
