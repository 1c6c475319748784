//! Carries an entry or an item to another place together with its comments.
//!
//! [`splice`](super::splice) writes values, which have no comments. So a caller first writes the value, and then has
//! [`Excerpt::graft`] swap those lines for the original ones.

use std::ops::Range;

use super::change::Step;
use super::collection_edits::{CollectionEditor, ValuePlace};
use super::parse::read;
use super::reparse::reparse;
use super::sharing::anchored;
use super::style::{Style, column};
use super::tree::{Entry, Node, NodeKind, Quotes};
use super::value::Value;
use crate::source::{Source, TextEdit, apply_edits, lines_with_ends};

/// The lines of one entry or item, moved to the left margin. They need no anchor from elsewhere, and define none.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Each line ends in LF.
    pub text: String,
    /// It holds a comment or a block scalar, which writing its value would not bring back.
    says_more: bool,
}

/// An entry or an item that has whole lines to itself.
struct Block<'a> {
    source: &'a Source,
    slot: ValuePlace<'a>,
    column: usize,
    /// Without the last line end.
    lines: Range<usize>,
}

impl<'a> Block<'a> {
    fn at(source: &'a Source, root: &'a Node, path: &[Step]) -> Option<Self> {
        let (last, outer) = path.split_last()?;
        let parent = root.at(outer).filter(|parent| parent.is_block())?;
        let slot = match last {
            Step::Key(key) => ValuePlace::all(parent).rfind(|slot| slot.has_key(key)),
            Step::Index(index) => ValuePlace::all(parent).nth(*index),
        }?;
        let start = slot.key.map_or(slot.value.lead().saturating_sub(1), Node::start);
        let lines = source.lines();
        let starts_line = lines.before(start).trim_ascii().is_empty();
        starts_line.then(|| Self {
            source,
            slot,
            column: column(source, start),
            lines: lines.start(start)..lines.end(slot.value.end()),
        })
    }

    /// Takes in the comments directly above it at its own indent, and those indented under its last line.
    fn with_comments(mut self) -> Self {
        let lines = self.source.lines();
        let comment_column = |at: usize| {
            let line = lines.line(at);
            line.find('#').filter(|hash| line[..*hash].trim_ascii().is_empty())
        };
        while self.lines.start > 0 && comment_column(self.lines.start - 1) == Some(self.column) {
            self.lines.start = lines.start(self.lines.start - 1);
        }
        while lines.next(self.lines.end) > self.lines.end
            && comment_column(lines.next(self.lines.end)) > Some(self.column)
        {
            self.lines.end = lines.end(lines.next(self.lines.end));
        }
        self
    }

    fn excerpt(&self) -> Option<Excerpt> {
        let ValuePlace { parent, key, value } = self.slot;
        let surgeon =
            CollectionEditor { source: self.source, style: Style::near(self.source, &[parent]), cautious: false };
        let mut edits = Vec::new();
        write_out(&surgeon, self.slot, &mut edits);
        let anchors = anchored(value).into_iter().filter_map(|node| surgeon.property(node, '&'));
        edits.extend(anchors.map(|anchor| surgeon.strip(anchor)));
        let inside = |at: usize| at.saturating_sub(self.lines.start);
        for edit in &mut edits {
            edit.range = inside(edit.range.start)..inside(edit.range.end);
        }
        let written = apply_edits(&self.source.text()[self.lines.clone()], edits);
        let outdented = |line: &str| {
            let indent = line.len() - line.trim_start_matches(' ').len();
            format!("{}\n", line[indent.min(self.column)..].trim_end_matches(['\r', '\n']))
        };
        let text: String = lines_with_ends(&written).map(outdented).collect();

        let meant = match key {
            Some(key) => Value::Map { entries: vec![(Value::of(key), Value::of(value))], flow: false },
            None => Value::list([Value::of(value)]),
        };
        let root = read(&Source::new(text.as_str()), value.span().file).ok()?.root?;
        let mut says_more = text.contains('#');
        root.walk(&mut |node| says_more |= matches!(node.kind(), NodeKind::Scalar { quotes: Quotes::Block, .. }));
        (Value::of(&root) == meant).then_some(Excerpt { text, says_more })
    }
}

/// The edits that put values in the place of the aliases and merges in `slot`.
fn write_out(surgeon: &CollectionEditor<'_>, slot: ValuePlace<'_>, edits: &mut Vec<TextEdit>) {
    let node = slot.value;
    let is_merge = |inner: ValuePlace<'_>| inner.key.is_some_and(Node::is_merge_key);
    let own: Vec<_> = ValuePlace::all(node).filter(|inner| !is_merge(*inner)).collect();
    if matches!(node.kind(), NodeKind::Alias(_)) || (node.has_merge() && (own.is_empty() || node.is_flow())) {
        return edits.extend(surgeon.replace(slot, &Value::of(node)));
    }
    for inner in &own {
        write_out(surgeon, *inner, edits);
    }
    if let Some(last) = own.last().filter(|_| node.has_merge()) {
        let is_merged = |entry: &&Entry| !own.iter().any(|inner| inner.has_key(entry.name()));
        for entry in node.entries().iter().filter(is_merged) {
            edits.extend(surgeon.add(*last, Some(&Value::of(&entry.key)), &Value::of(&entry.value)));
        }
        edits.extend(surgeon.remove(node, &ValuePlace::all(node).map(is_merge).collect::<Vec<_>>()));
    }
}

impl Excerpt {
    /// The lines of the entry or item at `path`. `None` if it shares a line with something else.
    pub fn of(source: &Source, root: &Node, path: &[Step]) -> Option<Self> {
        Block::at(source, root, path)?.excerpt()
    }

    /// The same, with the comments above and under it.
    pub fn with_comments(source: &Source, root: &Node, path: &[Step]) -> Option<Self> {
        Block::at(source, root, path)?.with_comments().excerpt()
    }

    /// The text without the comments that [`with_comments`](Self::with_comments) adds to each of these entries.
    pub fn take_comments(source: &Source, root: &Node, paths: &[Vec<Step>]) -> Option<Source> {
        let mut edits = Vec::new();
        for block in paths.iter().filter_map(|path| Block::at(source, root, path)) {
            let own = block.lines.clone();
            let block = block.with_comments();
            if block.excerpt().is_some() {
                edits.push(TextEdit::delete(block.lines.start..own.start));
                edits.push(TextEdit::delete(own.end..block.lines.end));
            }
        }
        same_in_meaning(source, root, edits).map(|(source, _)| source)
    }

    /// Puts these lines in the place of the entry or item at `path`, which has their value already.
    /// `None` if that would add nothing, or cannot be done there.
    pub fn graft(&self, source: &Source, root: &Node, path: &[Step]) -> Option<(Source, Node)> {
        let block = Block::at(source, root, path).filter(|_| self.says_more)?;
        let indented = |line: &str| format!("{:1$}{line}", "", if line.is_empty() { 0 } else { block.column });
        let lines: Vec<_> = self.text.lines().map(indented).collect();
        let newline = source.lines().newline(block.lines.start);
        same_in_meaning(source, root, vec![TextEdit::replace(block.lines, lines.join(newline))])
    }
}

/// The edited text and its tree, if a reader sees no difference.
fn same_in_meaning(source: &Source, root: &Node, edits: Vec<TextEdit>) -> Option<(Source, Node)> {
    let edited = source.with_text(apply_edits(source.text(), edits));
    let tree = reparse(source, root, &edited).or_else(|| read(&edited, root.span().file).ok()?.root)?;
    (Value::of(&tree) == Value::of(root)).then_some((edited, tree))
}
