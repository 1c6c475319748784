//! The spanned tree.
//!
//! The public readers see what a YAML loader sees: they look through aliases, apply merge keys,
//! and keep the last of two equal keys. [`Node::kind`] shows what is written.

use std::sync::Arc;

use smol_str::SmolStr;

use super::scalar::{self, Resolved};
use crate::source::Span;

/// One YAML value. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Node(Arc<Data>);

#[derive(Debug)]
pub(super) struct Data {
    /// The value itself, without its anchor and tag. An empty value has no width.
    pub span: Span,
    /// Just after the `:` or `-` that introduces it; its anchor and tag lie between here and `span`.
    pub lead: u32,
    pub anchored: bool,
    /// As written, such as `!!str`.
    pub tag: Option<Box<str>>,
    pub kind: NodeKind,
}

#[derive(Debug)]
pub(super) enum NodeKind {
    Scalar {
        text: SmolStr,
        quotes: Quotes,
    },
    List {
        items: Vec<Node>,
        flow: bool,
    },
    /// `merged` is what a reader sees, where merge keys or duplicates make that differ.
    Map {
        written: Vec<Entry>,
        merged: Option<Box<[Entry]>>,
        flow: bool,
    },
    Alias(Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    None,
    Single,
    Double,
    Block,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Node,
    pub value: Node,
}

impl Entry {
    /// The key's text; empty when the key is a list or a map.
    pub fn name(&self) -> &str {
        self.key.scalar().map_or("", SmolStr::as_str)
    }

    /// The first of `entries` with this key.
    pub fn find<'n>(entries: &'n [Self], key: &str) -> Option<&'n Self> {
        entries.iter().find(|entry| entry.name() == key)
    }

    pub fn span(&self) -> Span {
        self.key.span().to(self.value.span())
    }

    pub(super) fn is_merge(&self) -> bool {
        self.key.is_merge_key()
    }
}

impl Node {
    pub(super) fn new(data: Data) -> Self {
        Self(Arc::new(data))
    }

    pub(super) fn data(&self) -> &Data {
        &self.0
    }

    pub(super) fn kind(&self) -> &NodeKind {
        &self.0.kind
    }

    /// The value that an alias stands for; any other node is its own.
    pub fn target(&self) -> &Node {
        match self.kind() {
            NodeKind::Alias(target) => target,
            _ => self,
        }
    }

    /// Where it is written. For an alias, that is `*name`.
    pub fn span(&self) -> Span {
        self.0.span
    }

    pub(super) fn start(&self) -> usize {
        self.0.span.start as usize
    }

    pub(super) fn end(&self) -> usize {
        self.0.span.end as usize
    }

    pub(super) fn lead(&self) -> usize {
        self.0.lead as usize
    }

    /// A scalar's text, whatever it resolves to: `1.10` stays `1.10`.
    pub fn scalar(&self) -> Option<&SmolStr> {
        match self.target().kind() {
            NodeKind::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The text of a scalar that is not null.
    pub fn text(&self) -> Option<&str> {
        self.scalar().filter(|_| !self.is_null()).map(SmolStr::as_str)
    }

    /// Whether this is a scalar whose type the reader works out from its spelling.
    pub fn is_plain(&self) -> bool {
        let target = self.target();
        matches!(target.kind(), NodeKind::Scalar { quotes: Quotes::None, .. })
            && !matches!(target.0.tag.as_deref(), Some("!!str" | "!"))
    }

    /// What a scalar is under YAML 1.2's core schema.
    pub fn resolved(&self) -> Option<Resolved> {
        let text = self.scalar()?;
        Some(match self.target().0.tag.as_deref() {
            Some("!!float") => Resolved::Float,
            Some("!!int" | "!!bool") => scalar::resolve(text),
            _ if self.is_plain() => scalar::resolve(text),
            _ => Resolved::String,
        })
    }

    /// Whether it has a tag other than that of a string.
    pub fn is_tagged(&self) -> bool {
        !matches!(self.target().0.tag.as_deref(), None | Some("!!str" | "!"))
    }

    pub fn is_null(&self) -> bool {
        self.is_plain() && self.scalar().is_some_and(|text| scalar::is_null(text))
    }

    /// Reads YAML 1.1's `yes`, `no`, `on` and `off` too.
    pub fn boolean(&self) -> Option<bool> {
        scalar::boolean(self.scalar().filter(|_| self.is_plain())?)
    }

    pub fn list(&self) -> Option<&[Node]> {
        match self.target().kind() {
            NodeKind::List { items, .. } => Some(items),
            _ => None,
        }
    }

    pub fn map(&self) -> Option<&[Entry]> {
        match self.target().kind() {
            NodeKind::Map { written, merged, .. } => Some(merged.as_deref().unwrap_or(written)),
            _ => None,
        }
    }

    /// A list's items; nothing for any other value.
    pub fn items(&self) -> &[Node] {
        self.list().unwrap_or_default()
    }

    /// A map's entries; nothing for any other value.
    pub fn entries(&self) -> &[Entry] {
        self.map().unwrap_or_default()
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        Entry::find(self.entries(), key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The entry of a map that has just one.
    pub fn only_entry(&self) -> Option<&Entry> {
        match self.entries() {
            [entry] => Some(entry),
            _ => None,
        }
    }

    /// What kind of value this is, for a message.
    pub fn describe(&self) -> &'static str {
        match self.resolved() {
            Some(Resolved::Null) => "nothing",
            Some(Resolved::Boolean) => "a boolean",
            Some(Resolved::Integer) => "an integer",
            Some(Resolved::Float) => "a decimal number",
            Some(Resolved::String) => "a string",
            None if self.list().is_some() => "a list",
            None => "a map",
        }
    }

    /// Whether it is a list or map written in brackets.
    pub fn is_flow(&self) -> bool {
        matches!(self.kind(), NodeKind::List { flow: true, .. } | NodeKind::Map { flow: true, .. })
    }

    pub(super) fn is_block(&self) -> bool {
        matches!(self.kind(), NodeKind::List { flow: false, .. } | NodeKind::Map { flow: false, .. })
    }

    /// The values written directly inside it, each with its key if it has one.
    pub(super) fn written(&self) -> impl DoubleEndedIterator<Item = (Option<&Node>, &Node)> {
        let (items, entries): (&[Node], &[Entry]) = match self.kind() {
            NodeKind::List { items, .. } => (items, &[]),
            NodeKind::Map { written, .. } => (&[], written),
            _ => (&[], &[]),
        };
        (items.iter().map(|item| (None, item))).chain(entries.iter().map(|entry| (Some(&entry.key), &entry.value)))
    }

    /// How many lists and maps lie inside one another in it, through aliases too.
    pub fn depth(&self) -> usize {
        let inner = self.items().iter().chain(self.entries().iter().flat_map(|entry| [&entry.key, &entry.value]));
        inner.map(|node| node.depth() + 1).max().unwrap_or(0)
    }

    pub(super) fn is_merge_key(&self) -> bool {
        matches!(self.kind(), NodeKind::Scalar { text, quotes: Quotes::None } if text == "<<")
    }

    /// Whether it is `""`, `[]` or `{}`.
    pub fn is_empty(&self) -> bool {
        self.text() == Some("") || self.list().is_some_and(<[_]>::is_empty) || self.map().is_some_and(<[_]>::is_empty)
    }

    /// Whether it is a map with a merge key.
    pub fn has_merge(&self) -> bool {
        matches!(self.kind(), NodeKind::Map { written, .. } if written.iter().any(Entry::is_merge))
    }

    /// Whether it, or a value written inside it, has an anchor.
    pub fn holds_anchor(&self) -> bool {
        self.0.anchored || self.written().any(|(_, value)| value.holds_anchor())
    }

    /// Visits this value and each one written inside it, once. Aliases are visited, not entered.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        for (_, value) in self.written() {
            value.walk(visit);
        }
    }
}
