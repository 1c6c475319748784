//! Parses an edited text by reading only the entries that the edit touched.
//!
//! In a block map, the lines from one key up to a later key mean the same by themselves as in their file. So they are
//! parsed alone, what comes before them is shared with the old tree, and what comes after is moved. Wherever that
//! does not hold for certain, as with aliases, there is no answer and the caller parses the whole text.

use std::ops::Range;

use super::build::build;
use super::parse::Patched;
use super::tree::{Data, Entry, Node, NodeKind};
use crate::source::{Source, Span, TextEdit, limits};

/// The tree of `new`, given that of `old`. Where there is an answer, the edit has added no problem.
pub fn reparse(old: &Source, root: &Node, new: &Source) -> Option<Node> {
    let edit = TextEdit::between(old.text(), new.text());
    let growth = new.text().len() as isize - old.text().len() as isize;
    let reader = Rereader { old: old.text(), new: new.text(), edited: edit.range, growth };
    let (root, _) = reader.map(root, old.text().len(), 1).filter(|_| new.text().len() <= limits::FILE_BYTES)?;
    Some(root)
}

struct Rereader<'a> {
    old: &'a str,
    new: &'a str,
    /// In the old text.
    edited: Range<usize>,
    growth: isize,
}

/// Where the offsets go that are not before the entries that were read again.
#[derive(Clone, Copy)]
struct Shift {
    /// The end of the last of those entries, which other values end or start at too: before and after.
    end: (u32, u32),
    by: isize,
}

impl Shift {
    fn offset(self, offset: u32) -> u32 {
        if offset == self.end.0 { self.end.1 } else { (offset as isize + self.by) as u32 }
    }

    /// `room` is how many levels it may have.
    fn node(self, node: &Node, room: usize) -> Option<Node> {
        let kind = match node.kind() {
            NodeKind::Scalar { text, quotes } => NodeKind::Scalar { text: text.clone(), quotes: *quotes },
            NodeKind::List { items, flow } => {
                let room = room.checked_sub(1)?;
                let mut moved = Vec::with_capacity(items.len());
                for item in items {
                    moved.push(self.node(item, room)?);
                }
                NodeKind::List { items: moved, flow: *flow }
            }
            NodeKind::Map { written, merged: None, flow } => {
                let mut moved = Vec::with_capacity(written.len());
                self.entries(written, room.checked_sub(1)?, &mut moved)?;
                NodeKind::Map { written: moved, merged: None, flow: *flow }
            }
            NodeKind::Map { .. } | NodeKind::Alias(_) => return None,
        };
        let Data { span, lead, anchored, tag, .. } = node.data();
        let span = Span { start: self.offset(span.start), end: self.offset(span.end), ..*span };
        Some(Node::new(Data { span, lead: self.offset(*lead), anchored: *anchored, tag: tag.clone(), kind }))
    }

    fn entries(self, entries: &[Entry], room: usize, moved: &mut Vec<Entry>) -> Option<()> {
        for Entry { key, value } in entries {
            moved.push(Entry { key: self.node(key, room)?, value: self.node(value, room)? });
        }
        Some(())
    }
}

impl Rereader<'_> {
    /// The start of a key's line, if the key is the first thing there.
    fn line_of(&self, entry: &Entry) -> Option<usize> {
        let before = self.old.get(..entry.key.start())?.trim_end_matches(' ');
        let is_explicit = self.old.get(..entry.key.lead())?.ends_with('?');
        ((before.is_empty() || before.ends_with('\n')) && !is_explicit).then_some(before.len())
    }

    /// `limit` is the start of the first line after the map that has a key, or the end of the text.
    fn map(&self, map: &Node, limit: usize, depth: usize) -> Option<(Node, Shift)> {
        let NodeKind::Map { written, merged: None, flow: false } = map.kind() else { return None };
        // An empty key has no place of its own.
        if written.iter().any(|entry| entry.key.start() == entry.key.end()) {
            return None;
        }
        // The first character of the first key stays, so the entry above it ends as it did.
        let first = written.partition_point(|entry| entry.key.start() < self.edited.start).checked_sub(1)?;
        let is_touched = |entry: &Entry| self.line_of(entry).is_none_or(|line| line <= self.edited.end);
        let after = first + 1 + written[first + 1..].iter().take_while(|entry| is_touched(entry)).count();
        let limit = written.get(after).map_or(Some(limit), |next| self.line_of(next))?;
        let inside = |entry: &Entry| {
            let (value, shift) = self.map(&entry.value, limit, depth + 1)?;
            Some((vec![Entry { key: entry.key.clone(), value }], shift))
        };
        let (fresh, shift) = Some(&written[first])
            .filter(|_| after == first + 1)
            .and_then(inside)
            .or_else(|| self.entries(&written[first..after], limit, depth))?;

        let mut others = written[..first].iter().chain(&written[after..]);
        if others.any(|other| fresh.iter().any(|entry| entry.name() == other.name())) {
            return None;
        }
        let mut entries = [&written[..first], &fresh].concat();
        shift.entries(&written[after..], limits::NESTING, &mut entries)?;
        let Data { span, lead, anchored, tag, .. } = map.data();
        let span = Span { end: shift.offset(span.end), ..*span };
        let kind = NodeKind::Map { written: entries, merged: None, flow: false };
        Some((Node::new(Data { span, lead: *lead, anchored: *anchored, tag: tag.clone(), kind }), shift))
    }

    /// What now stands where these entries of one map stood.
    fn entries(&self, old: &[Entry], limit: usize, depth: usize) -> Option<(Vec<Entry>, Shift)> {
        /// Beyond this many, it is as quick to read the whole text.
        const MOST: usize = 64;
        let first = old.first()?;
        let last = old.last()?;
        let start = self.line_of(first)?;
        let lines = self.new.get(start..limit.checked_add_signed(self.growth)?)?;
        let has_marker = lines
            .split(['\r', '\n'])
            .any(|line| ["---", "...", "%", "?"].iter().any(|mark| line.trim_start().starts_with(mark)));
        if has_marker || lines.contains('\u{FEFF}') {
            return None;
        }
        let (map, problems) = build(&Patched::new(lines, first.key.span().file)).ok()?;
        let NodeKind::Map { written, merged: None, flow: false } = map.kind() else { return None };
        if !problems.is_empty() || written.len() > MOST || start + written.first()?.key.start() != first.key.start() {
            return None;
        }
        // A key's lead is where the value before it ends, which lies outside these lines.
        let placing = Shift { end: (0, first.key.data().lead), by: start as isize };
        let mut fresh = Vec::with_capacity(written.len());
        placing.entries(written, limits::NESTING.checked_sub(depth)?, &mut fresh).filter(|()| map.start() > 0)?;
        let end = (last.value.span().end, fresh.last()?.value.span().end);
        Some((fresh, Shift { end, by: self.growth }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;
    use crate::yaml::parse;

    const TEXT: &str = "top:\n  a: 1 # é\n  b:\n    c: |+\n      text\n\n    # note\n    d: [1,\n      2]\n    e:\n    - f: \"g\n        h\"\n    - i\n    j:\n  k: !t\n    l: m\n      n\n    o: >\n      p\nend:\n  q: {r: s}\n  t: &x\n    u: v\n";
    const TYPED: [&str; 30] = [
        "",
        "x",
        " ",
        "  ",
        "\n",
        "\r",
        ":",
        ": ",
        "- ",
        "? ",
        "#",
        " #",
        "\"",
        "'",
        "[",
        "]",
        "}",
        "|",
        "|+",
        "*x",
        "&y ",
        "!t ",
        "\t",
        "a",
        "<<",
        "\n  z: 1",
        "\n    c: 1",
        "\n---\n",
        "\n...\n",
        "\u{A0}",
    ];

    #[test]
    fn it_gives_the_very_tree_that_a_whole_parse_gives() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut reused = 0;
        for round in 0..6000 {
            let mut old = Source::new(if round % 4 == 0 { TEXT.replace('\n', "\r\n") } else { TEXT.into() });
            for _ in 0..6 {
                let mut text = old.text().to_owned();
                let from = text.floor_char_boundary(rng.usize(..=text.len()));
                let to = text.floor_char_boundary(from + rng.choice([0, 0, 1, 2, 9, 30]).unwrap());
                text.replace_range(from..to, rng.choice(TYPED).unwrap());
                let new = Source::new(text);
                let whole = parse(&new, FileId(0));
                if let Some(root) = reparse(&old, &parse(&old, FileId(0)).root.unwrap(), &new) {
                    assert!(whole.problems.is_empty(), "{}\n{:?}", new.text(), whole.problems);
                    assert_eq!(format!("{:?}", Some(root)), format!("{:?}", whole.root), "{}", new.text());
                    reused += 1;
                }
                if whole.problems.is_empty() {
                    old = new;
                }
            }
        }
        assert!(reused > 6000, "only {reused} edits were read in part");
    }
}
