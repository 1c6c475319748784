//! Whether an edited document reads as it should.
//!
//! What counts is the equality of [`Value`]s. Only the part around the change is turned into one, as long as the rest is
//! plainly the same.

use super::change::{PathAction, Step};
use super::tree::{Entry, Node, NodeKind};
use super::value::Value;

/// Whether the two read alike.
pub(super) fn is_alike(one: &Node, other: &Node) -> bool {
    is_plainly_alike(one, other) || Value::of(one) == Value::of(other)
}

/// Whether they have the same values in the same order and quotes. Others may still read alike.
fn is_plainly_alike(one: &Node, other: &Node) -> bool {
    let (one, other) = (one.target(), other.target());
    if std::ptr::eq(one.data(), other.data()) {
        return true;
    }
    one.data().tag == other.data().tag
        && match (one.kind(), other.kind()) {
            (NodeKind::Scalar { text, quotes }, NodeKind::Scalar { text: other, quotes: others }) => {
                text == other && quotes == others
            }
            (NodeKind::List { items, .. }, NodeKind::List { items: others, .. }) => {
                items.len() == others.len() && items.iter().zip(others).all(|(one, other)| is_plainly_alike(one, other))
            }
            (NodeKind::Map { .. }, NodeKind::Map { .. }) => are_plainly_alike(one.entries(), other.entries()),
            _ => false,
        }
}

fn are_plainly_alike(entries: &[Entry], others: &[Entry]) -> bool {
    let is_alike = |(one, other): (&Entry, &Entry)| {
        is_plainly_alike(&one.key, &other.key) && is_plainly_alike(&one.value, &other.value)
    };
    entries.len() == others.len() && entries.iter().zip(others).all(is_alike)
}

/// The place of the entry that a path goes through and beyond, with the rest of the path.
fn way_in<'p>(map: &Node, path: &'p [Step]) -> Option<(usize, &'p [Step])> {
    let [Step::Key(key), rest @ ..] = path else { return None };
    let is_meant = |entry: &Entry| entry.key.scalar() == Some(key) && Value::of(&entry.key).text().is_some();
    Some((map.entries().iter().position(is_meant).filter(|_| !rest.is_empty())?, rest))
}

impl PathAction<'_> {
    /// False if the path runs into a value of another shape.
    pub fn fits(self, node: &Node, path: &[Step]) -> bool {
        match way_in(node, path) {
            Some((index, rest)) => self.fits(&node.entries()[index].value, rest),
            None => self.apply(&mut Value::of(node), path).is_some(),
        }
    }

    /// Whether `new` reads as `old` does once this has been done at `path`.
    pub fn gives(self, old: &Node, path: &[Step], new: &Node) -> bool {
        let (was, now) = (old.entries(), new.entries());
        if let Some((index, rest)) = way_in(old, path)
            && was.len() == now.len()
            && old.target().data().tag == new.target().data().tag
            && is_plainly_alike(&was[index].key, &now[index].key)
            && are_plainly_alike(&was[..index], &now[..index])
            && are_plainly_alike(&was[index + 1..], &now[index + 1..])
        {
            return self.gives(&was[index].value, rest, &now[index].value);
        }
        let mut expected = Value::of(old);
        self.apply(&mut expected, path).is_some() && Value::of(new) == expected
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{FileId, Source};
    use crate::yaml::parse;

    #[test]
    fn its_short_cuts_agree_with_a_comparison_of_the_whole() {
        let texts = [
            "a: {b: {c: 1}, d: [x]}\ne: 2",
            "a: {b: {c: 2}, d: [x]}\ne: 2",
            "e: 2\na: {d: [x], b: {c: 2}}",
            "a: {b: {c: 2}, d: ['x']}\n'e': 2",
            "a: {b: {c: 2}, d: [x]}\ne: '2'",
            "a: {b: {c: 2}, d: [y]}\ne: 2",
            "a: {b: {c: 2}, d: [x, 2]}\ne: 2",
            "a: {b: {c: 1}, d: [x, 2]}\ne: 2",
            "a: !t {b: {c: 2}, d: [x]}\ne: 2",
            "a: !t {b: {c: 1}, d: [x]}\ne: 2",
            "!t a: {b: {c: 2}, d: [x]}\ne: 2",
            "z: {b: {c: 2}, d: [x]}\ne: 2",
            "a: {b: {}, d: [x]}\ne: 2",
            "a: {b: {c: 2}, d: [x]}",
            "a: {b: &s {c: 1}, d: *s}\ne: 2",
            "a: {b: &s {c: 2}, d: *s}\ne: 2",
            "a: {b: {c: 2}, d: {c: 1}}\ne: 2",
            "a: {<<: {b: {c: 1}}, d: [x]}\ne: 2",
        ];
        let roots = texts.map(|text| parse(&Source::new(text), FileId(0)).root.unwrap());
        let two = Value::Plain("2".into());
        let mut given = 0;
        for path in [&["a", "b", "c"][..], &["a", "d"], &["e", "f", "g"]] {
            let path: Vec<Step> = path.iter().map(|&key| key.into()).collect();
            for action in [PathAction::Set(&two), PathAction::Append(&two), PathAction::Remove] {
                for (old, before) in roots.iter().zip(texts) {
                    let mut expected = Value::of(old);
                    let fits = action.apply(&mut expected, &path).is_some();
                    assert_eq!(action.fits(old, &path), fits, "{before}");
                    for (new, after) in roots.iter().zip(texts) {
                        let gives = fits && Value::of(new) == expected;
                        assert_eq!(action.gives(old, &path, new), gives, "{before}\n{after}");
                        assert_eq!(is_alike(old, new), Value::of(old) == Value::of(new), "{before}\n{after}");
                        given += usize::from(gives);
                    }
                }
            }
        }
        assert!(given > 20, "only {given} results were the intended ones");
    }
}
