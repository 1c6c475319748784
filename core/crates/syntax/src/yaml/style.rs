//! How the text around a place is written, so that what is added there looks the same.

use super::tree::{Node, NodeKind, Quotes};
use crate::source::Source;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Columns from a key to the keys of its map.
    pub indent: usize,
    /// Columns from a key to the dashes of its list.
    pub list_indent: usize,
    /// Columns from a dash to its item.
    pub item_indent: usize,
    /// `{ a: b }` rather than `{a: b}`.
    pub padded: bool,
    pub single_quotes: bool,
    /// The document is JSON, so every string is in double quotes.
    pub json: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { indent: 2, list_indent: 2, item_indent: 2, padded: true, single_quotes: false, json: false }
    }
}

/// The first example met of each habit.
#[derive(Default)]
struct Seen {
    indent: Option<usize>,
    list: Option<(usize, usize)>,
    padded: Option<bool>,
    single_quotes: Option<bool>,
}

impl Style {
    /// `around` runs from the root to the collection being changed. Nearer examples win.
    pub fn near(source: &Source, around: &[&Node]) -> Self {
        let mut seen = Seen::default();
        let mut searched = None;
        for &node in around.iter().rev() {
            seen.search(source, node, searched.replace(node));
        }
        let indent = seen.indent.unwrap_or(2);
        let (list_indent, item_indent) = seen.list.unwrap_or((indent, 2));
        let quoted = |key: &Node| matches!(key.kind(), NodeKind::Scalar { quotes: Quotes::Double, .. });
        let json =
            around.first().is_some_and(|root| root.is_flow() && root.entries().iter().all(|entry| quoted(&entry.key)));
        let single_quotes = seen.single_quotes.unwrap_or(false);
        Self { indent, list_indent, item_indent, padded: seen.padded.unwrap_or(!json), single_quotes, json }
    }
}

pub(super) fn column(source: &Source, offset: usize) -> usize {
    source.lines().position(offset).column - 1
}

impl Seen {
    /// Looks at the values of `node`, last first, and then inside those that are not `searched` already.
    fn search(&mut self, source: &Source, node: &Node, searched: Option<&Node>) {
        for (key, value) in node.written().rev() {
            let inset = || key.map(|key| column(source, value.start()).saturating_sub(column(source, key.start())));
            match value.kind() {
                NodeKind::Map { flow: false, .. } if self.indent.is_none() => {
                    self.indent = inset().filter(|&inset| inset > 0)
                }
                NodeKind::List { flow: false, items } if self.list.is_none() => {
                    let gap = items.first().map_or(0, |item| item.start() - value.start());
                    let is_gap = gap >= 2
                        && source.text()[value.start() + 1..value.start() + gap].bytes().all(|byte| byte == b' ');
                    self.list = inset().map(|inset| (inset, if is_gap { gap } else { 2 }));
                }
                NodeKind::Map { flow: true, written, .. } if self.padded.is_none() && !written.is_empty() => {
                    self.padded = Some(source.text()[value.start()..].starts_with("{ "));
                }
                NodeKind::Scalar { quotes: quotes @ (Quotes::Single | Quotes::Double), .. } => {
                    self.single_quotes.get_or_insert(*quotes == Quotes::Single);
                }
                _ => {}
            }
        }
        for (_, value) in node.written().rev() {
            let is_new = matches!(value.kind(), NodeKind::List { .. } | NodeKind::Map { .. })
                && searched.is_none_or(|searched| !std::ptr::eq(searched, value));
            let is_open =
                self.indent.is_none() || self.list.is_none() || self.padded.is_none() || self.single_quotes.is_none();
            if is_new && is_open {
                self.search(source, value, None);
            }
        }
    }
}
