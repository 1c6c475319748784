//! Many changes to one document at once, as a conversion makes them. No comment is lost.
//!
//! Unlike [`splice`](super::splice), it works on what is written: a change inside an anchor reaches
//! every alias, and nothing is read back. The caller checks the result.

use std::ops::Range;

use super::change::Step;
use super::collection_edits::{CollectionEditor, ValuePlace};
use super::style::{Style, column};
use super::tree::Node;
use super::value::Value;
use crate::hashed::HashMap;
use crate::sorted;
use crate::source::{Source, Span, TextEdit, apply_edits};

enum Mark {
    Rewrite(Value),
    Remove { as_comment: bool },
}

pub struct BatchEdit<'a> {
    surgeon: CollectionEditor<'a>,
    root: &'a Node,
    /// Where each key and value is written, and its index there.
    slots: HashMap<Span, (ValuePlace<'a>, usize)>,
    marks: HashMap<Span, Mark>,
    added: HashMap<Span, Vec<(Value, Value)>>,
    /// Items that go before the item at each span.
    inserted: HashMap<Span, Vec<Value>>,
    edits: Vec<TextEdit>,
}

impl<'a> BatchEdit<'a> {
    pub fn new(source: &'a Source, root: &'a Node) -> Self {
        let mut slots = HashMap::default();
        root.walk(&mut |parent| {
            for (index, slot) in ValuePlace::all(parent).enumerate() {
                slots.extend(slot.key.into_iter().chain([slot.value]).map(|node| (node.span(), (slot, index))));
            }
        });
        let surgeon = CollectionEditor { source, style: Style::near(source, &[root]), cautious: false };
        let (marks, added, inserted, edits) = Default::default();
        Self { surgeon, root, slots, marks, added, inserted, edits }
    }

    /// The key of the entry that `span` is the key or value of.
    pub fn key(&self, span: Span) -> Option<&'a Node> {
        self.slots.get(&span)?.0.key
    }

    /// The value of that entry.
    pub fn value(&self, span: Span) -> Option<&'a Node> {
        self.slots.get(&span).map(|(slot, _)| slot.value)
    }

    pub fn path(&self, span: Span) -> Vec<Step> {
        let upward = std::iter::successors(self.slots.get(&span), |(slot, _)| {
            self.slots.get(&slot.parent.span()).filter(|_| !std::ptr::eq(slot.parent, self.root))
        });
        let mut path: Vec<_> =
            upward.map(|(slot, index)| slot.key.and_then(Node::text).map_or(Step::Index(*index), Step::from)).collect();
        path.reverse();
        path
    }

    /// Replaces the key or value at `span`. The first change at a place wins.
    pub fn rewrite(&mut self, span: Span, value: Value) {
        self.marks.entry(span).or_insert(Mark::Rewrite(value));
    }

    /// Removes the entry or item at `span`. `as_comment` leaves its text behind as a comment.
    pub fn remove(&mut self, span: Span, as_comment: bool) {
        let whole = self.key(span).map_or(span, Node::span);
        self.marks.insert(whole, Mark::Remove { as_comment });
    }

    /// Adds an entry to a map, or makes one of an empty value.
    pub fn add(&mut self, map: &Node, key: &str, value: Value) {
        let entries = self.added.entry(map.target().span()).or_default();
        if entries.iter().all(|(other, _)| other.text() != Some(key)) {
            entries.push((key.into(), value));
        }
    }

    pub fn insert_before(&mut self, item: &Node, values: Vec<Value>) {
        self.inserted.insert(item.span(), values);
    }

    /// Puts the first unbroken run of the entries with these keys under a new key, line for line.
    pub fn nest(&mut self, map: &Node, keys: &[Span], under: &str) {
        let is_meant = |slot: &ValuePlace<'_>| slot.key.is_some_and(|key| keys.contains(&key.span()));
        let run: Vec<_> = ValuePlace::all(map).skip_while(|slot| !is_meant(slot)).take_while(is_meant).collect();
        let (Some(first), Some(last)) = (run.first().and_then(|slot| slot.key), run.last()) else { return };
        let (CollectionEditor { source, style, .. }, start, end) = (&self.surgeon, first.start(), last.value.end());
        if map.is_flow() {
            let head = format!("{}: {{ ", style.inline(&under.into(), true));
            return self.edits.extend([TextEdit::insert(start, head), TextEdit::insert(end, " }")]);
        }
        let lines = source.lines();
        let indent = " ".repeat(style.indent);
        let head = format!("{under}:{}{}{indent}", lines.newline(start), " ".repeat(column(source, start)));
        self.edits.push(TextEdit::insert(start, head));
        let later =
            std::iter::successors(Some(lines.next(start)), |&at| Some(lines.next(at))).take_while(|at| *at < end);
        self.edits.extend(later.filter(|at| !lines.line(*at).is_empty()).map(|at| TextEdit::insert(at, &indent)));
    }

    /// The changes inside `parent`. One inside a value that is replaced or removed is not made.
    fn emit(&self, parent: &Node, edits: &mut Vec<TextEdit>) {
        let surgeon = &self.surgeon;
        let lines = self.surgeon.source.lines();
        let mut goes = Vec::new();
        let mut last = None;
        for slot in ValuePlace::all(parent) {
            let head = slot.key.unwrap_or(slot.value);
            let value = slot.value;
            goes.push(matches!(self.marks.get(&head.span()), Some(Mark::Remove { .. })));
            match self.marks.get(&head.span()) {
                Some(Mark::Remove { as_comment }) => {
                    let end = if parent.is_flow() { value.end() } else { lines.end(value.end()) };
                    edits.extend(as_comment.then(|| self.commented(head.start()..end)));
                    continue;
                }
                Some(Mark::Rewrite(name)) if slot.key.is_some() => {
                    edits.extend(surgeon.respell(head, name, parent.is_flow()))
                }
                _ => {}
            }
            last = Some(slot);
            for item in self.inserted.get(&value.span()).into_iter().flatten() {
                let dash =
                    format!("{}{}- ", lines.newline(value.start()), " ".repeat(column(surgeon.source, parent.start())));
                let gap = if parent.is_flow() { ", " } else { &dash };
                edits.push(TextEdit::insert(value.start(), surgeon.style.inline(item, parent.is_flow()) + gap));
            }
            match (self.marks.get(&value.span()), self.added.get(&value.span())) {
                (Some(Mark::Rewrite(new)), _) => edits.extend(surgeon.replace(slot, new)),
                (_, Some(entries)) if value.written().next().is_none() => {
                    edits.extend(surgeon.replace(slot, &Value::Map { entries: entries.clone(), flow: false }));
                }
                _ => self.emit(value, edits),
            }
        }
        for (key, value) in self.added.get(&parent.span()).into_iter().flatten() {
            edits.extend(last.into_iter().flat_map(|last| surgeon.add(last, Some(key), value)));
        }
        if goes.contains(&true) {
            edits.extend(surgeon.remove(parent, &goes));
        }
    }

    /// The text in `range` as comment lines above the line on which it starts.
    fn commented(&self, range: Range<usize>) -> TextEdit {
        let source = self.surgeon.source;
        let lines = self.surgeon.source.lines();
        let line = lines.line(range.start);
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        let newline = lines.newline(range.start);
        let comment = |text: &str| {
            let text = text.strip_prefix(indent).unwrap_or(text);
            format!("{indent}{}{text}{newline}", if text.starts_with('#') { "" } else { "# " })
        };
        let text = source.text()[range.clone()].split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        TextEdit::insert(lines.start(range.start), text.map(comment).collect::<String>())
    }

    /// Every comment: what follows a `#` between two scalars.
    fn comments(&self) -> Vec<Range<usize>> {
        let text = self.surgeon.source.text();
        let lines = self.surgeon.source.lines();
        let mut scalars = Vec::new();
        self.root.walk(&mut |parent| {
            let inner = parent.written().flat_map(|(key, value)| key.into_iter().chain([value]));
            scalars.extend(inner.filter(|node| node.scalar().is_some()).map(|node| node.span().range()));
        });
        sorted::sort_by_key(&mut scalars, |range| range.start);
        let is_in_scalar = |at: usize| {
            scalars[..scalars.partition_point(|range| range.start <= at)].last().is_some_and(|range| at < range.end)
        };
        let mut comments: Vec<_> =
            text.match_indices('#').filter(|(at, _)| !is_in_scalar(*at)).map(|(at, _)| at..lines.end(at)).collect();
        comments.dedup_by_key(|range| range.end);
        comments
    }

    pub fn finish(mut self) -> Source {
        let source = self.surgeon.source;
        let mut edits = std::mem::take(&mut self.edits);
        self.emit(self.root, &mut edits);
        // A comment inside what was replaced or removed moves above it.
        let comments = self.comments();
        let lines = source.lines();
        let mut rescued = Vec::new();
        for edit in edits.iter().filter(|edit| !edit.range.is_empty()) {
            let inside = comments[comments.partition_point(|comment| comment.start < edit.range.start)..].iter();
            for comment in inside.take_while(|comment| comment.start < edit.range.end) {
                let text = &source.text()[comment.clone()];
                let above = lines.start(edit.range.start);
                if !edits.iter().any(|other| lines.start(other.range.start) == above && other.text.contains(text)) {
                    let line = lines.line(above);
                    let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
                    rescued.push(TextEdit::insert(above, format!("{indent}{text}{}", lines.newline(above))));
                }
            }
        }
        rescued.extend(edits);
        source.with_text(apply_edits(source.text(), rescued))
    }
}
