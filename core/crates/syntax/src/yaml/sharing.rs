//! Lets the aliases of a value keep it when that value changes or goes: the anchor moves to the
//! first of them, with a copy of the value.

use super::collection_edits::{CollectionEditor, ValuePlace};
use super::tree::{Node, NodeKind};
use super::value::Value;
use crate::hashed::HashMap;
use crate::source::{Span, TextEdit};

/// An alias, and the entry or item of which it is the key or the value.
#[derive(Clone, Copy)]
pub(super) struct Heir<'a> {
    slot: ValuePlace<'a>,
    pub alias: &'a Node,
}

/// The first alias of each anchored value, by that value's span. It does not look at, or inside,
/// what `is_leaving` holds for.
pub(super) fn heirs<'a>(
    root: &'a Node,
    is_leaving: &impl Fn(ValuePlace<'_>, &Node) -> bool,
) -> HashMap<Span, Heir<'a>> {
    fn search<'a>(
        parent: &'a Node,
        is_leaving: &impl Fn(ValuePlace<'_>, &Node) -> bool,
        found: &mut HashMap<Span, Heir<'a>>,
    ) {
        for slot in ValuePlace::all(parent) {
            for node in slot.nodes().filter(|node| !is_leaving(slot, node)) {
                match node.kind() {
                    NodeKind::Alias(target) => drop(found.entry(target.span()).or_insert(Heir { slot, alias: node })),
                    _ => search(node, is_leaving, found),
                }
            }
        }
    }
    let mut found = HashMap::default();
    search(root, is_leaving, &mut found);
    found
}

/// The keys and values with an anchor, of `node` and all that is written inside it.
pub(super) fn anchored(node: &Node) -> Vec<&Node> {
    let mut found = vec![node];
    node.walk(&mut |parent| found.extend(ValuePlace::all(parent).flat_map(ValuePlace::nodes)));
    found.retain(|node| node.data().anchored);
    found
}

impl CollectionEditor<'_> {
    /// Takes the anchor from its value, and writes it with `copy` in place of the heir.
    pub fn hand_over(&self, Heir { slot, alias }: Heir<'_>, copy: Value) -> Vec<TextEdit> {
        let Some(anchor) = self.property(alias.target(), '&') else { return Vec::new() };
        let copy = Value::Tagged(self.source.text()[anchor.clone()].into(), copy.into());
        let mut edits = match alias.span() == slot.value.span() {
            true => self.replace(slot, &copy),
            false => self.respell(alias, &copy, slot.parent.is_flow()),
        };
        edits.push(self.strip(anchor));
        edits
    }
}
