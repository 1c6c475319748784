//! Builds the tree from the parser's events.
//!
//! The events' spans are exact only for brackets, aliases and scalars that are neither empty nor
//! block scalars. So a cursor follows the text between them, to find each `-`, `:`, anchor and
//! tag, and a block collection ends where its last value does.

use granit_parser::{Event, Parser, ScalarStyle, ScanError, StructureStyle};

use super::Value;
use super::parse::Patched;
use super::problem::{Problem, ProblemKind};
use super::scalar::is_hard_space;
use super::tree::{Data, Entry, Node, NodeKind, Quotes};
use crate::hashed::{HashMap, IndexMap};
use crate::source::limits;

pub(super) enum Failure {
    Scan(ScanError),
    Problem(Problem),
}

/// How large a value is once its aliases are expanded.
#[derive(Clone, Copy)]
struct Extent {
    values: usize,
    depth: usize,
}

/// What is written before a value's content.
struct Head {
    lead: usize,
    anchor: usize,
    tag: Option<Box<str>>,
}

/// A collection whose end has not been seen.
struct Open {
    head: Head,
    start: usize,
    is_map: bool,
    flow: bool,
    /// False for `[a: b]`, a map without braces of its own.
    bracketed: bool,
    /// Where its values start in [`Builder::values`].
    first: usize,
    extent: Extent,
}

struct Builder<'a> {
    patched: &'a Patched<'a>,
    text: &'a str,
    /// The end of the last thing read.
    cursor: usize,
    open: Vec<Open>,
    values: Vec<Node>,
    anchors: HashMap<usize, (Node, Extent)>,
    aliased: usize,
    problems: Vec<Problem>,
}

pub(super) fn build(patched: &Patched<'_>) -> Result<(Node, Vec<Problem>), Failure> {
    let options = granit_parser::options! {
        block_scalar_eof_without_line_feed: true,
        emit_unresolved_aliases: true,
        emit_comments: false,
    };
    let mut builder = Builder {
        patched,
        text: &patched.text,
        cursor: 0,
        open: Vec::new(),
        values: Vec::new(),
        anchors: HashMap::default(),
        aliased: 0,
        problems: Vec::new(),
    };
    let mut documents = Vec::new();
    for event in Parser::new_from_str_with_options(&patched.text, options) {
        let (event, span) = event.map_err(Failure::Scan)?;
        let at = span.byte_range().unwrap_or(builder.cursor..builder.cursor);
        match event {
            Event::DocumentStart { explicit, .. } => {
                builder.cursor = if explicit { at.end } else { builder.cursor };
                documents.push(patched.span(at.start, at.end));
            }
            Event::DocumentEnd { explicit: true, .. } => builder.cursor = at.end,
            event => builder.read(event, at.start, at.end).map_err(Failure::Problem)?,
        }
    }
    let mut filled = builder.values.into_iter().zip(documents).filter(|(root, _)| !root.is_null());
    let root = filled.next().map_or_else(|| empty(patched), |(root, _)| root);
    match filled.next() {
        None => Ok((root, builder.problems)),
        Some((_, marker)) => {
            let message = "a second YAML document starts here; a TOSCA file holds one";
            Err(Failure::Problem(Problem::new(ProblemKind::Documents, marker, message)))
        }
    }
}

fn empty(patched: &Patched<'_>) -> Node {
    let kind = NodeKind::Scalar { text: "".into(), quotes: Quotes::None };
    Node::new(Data { span: patched.span(0, 0), lead: 0, anchored: false, tag: None, kind })
}

/// What stands between the only pair of typographic quotes, if they enclose the whole text.
pub(super) fn in_curly_quotes(text: &str) -> Option<&str> {
    let between = |(open, close): (char, char)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains([open, close]))
    };
    if text.as_bytes().first()?.is_ascii() {
        return None;
    }
    [('“', '”'), ('‘', '’')].into_iter().find_map(between)
}

impl Builder<'_> {
    fn read(&mut self, event: Event<'_>, start: usize, end: usize) -> Result<(), Problem> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let head = self.head(anchor_id, tag.is_some());
                let (quotes, start, end) = match style {
                    ScalarStyle::Plain { implicit: true, .. } => (Quotes::None, self.cursor, self.cursor),
                    ScalarStyle::Plain { .. } => (Quotes::None, start, end),
                    ScalarStyle::SingleQuoted { .. } => (Quotes::Single, start, end),
                    ScalarStyle::DoubleQuoted { .. } => (Quotes::Double, start, end),
                    _ => {
                        let header = self.next_token();
                        (Quotes::Block, header, header + block_scalar_len(self.text.get(header..end).unwrap_or("|")))
                    }
                };
                if quotes == Quotes::None && !value.is_ascii() && self.is_swallowed_structure(&value, start) {
                    let message = "a no-break space stands here; YAML needs a plain space";
                    return Err(Problem::new(ProblemKind::Syntax, self.patched.span(start, end), message));
                }
                let extent = Extent { values: 1 + value.len() / limits::ALIASED_VALUE_BYTES, depth: 0 };
                let text = if start == end { "".into() } else { value.as_ref().into() };
                let (text, quotes) = match in_curly_quotes(&value).filter(|_| quotes == Quotes::None) {
                    Some(inner) => {
                        let message = "these are typographic quotes; other tools will take them as part of the value";
                        self.problems.push(Problem::new(
                            ProblemKind::CurlyQuotes(inner.into()),
                            self.patched.span(start, end),
                            message,
                        ));
                        (inner.into(), Quotes::Double)
                    }
                    None => (text, quotes),
                };
                self.finish(head, start, end, NodeKind::Scalar { text, quotes }, extent)
            }
            Event::Alias { anchor_id, .. } => {
                let head = self.head(0, false);
                let span = self.patched.span(start, end);
                let Some((target, extent)) = self.anchors.get(&anchor_id).cloned() else {
                    return Err(Problem::new(
                        ProblemKind::Syntax,
                        span,
                        "this alias is inside the value that it stands for",
                    ));
                };
                self.aliased += extent.values;
                if self.aliased > limits::ALIASED_VALUES {
                    let message = format!("aliases expand to more than {} values", limits::ALIASED_VALUES);
                    return Err(Problem::new(ProblemKind::Limit, span, message));
                }
                self.finish(head, start, end, NodeKind::Alias(target), extent)
            }
            Event::UnresolvedAlias { name, .. } => {
                let message = format!("there is no anchor `&{name}` above this alias");
                Err(Problem::new(ProblemKind::Syntax, self.patched.span(start, end), message))
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => self.begin(false, style, anchor_id, tag.is_some()),
            Event::MappingStart { style, anchor_id, tag, .. } => self.begin(true, style, anchor_id, tag.is_some()),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(),
            _ => Ok(()),
        }
    }

    /// Whether a plain scalar was meant as an indented key, an item or an entry. YAML reads a no-break space as a letter.
    fn is_swallowed_structure(&self, text: &str, start: usize) -> bool {
        let is_key =
            self.open.last().is_some_and(|open| open.is_map && (self.values.len() - open.first).is_multiple_of(2));
        let after_word = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '_');
        let gap = text.strip_prefix('-').or(after_word.strip_prefix(':'));
        let is_indent = text.starts_with(is_hard_space) && (is_key || text.trim_start().starts_with('-'));
        let before = || self.text[..start].trim_end_matches([' ', '-']).chars().next_back();
        (is_indent || gap.is_some_and(|gap| gap.starts_with(is_hard_space)))
            && matches!(before(), None | Some('\r' | '\n'))
    }

    fn rest(&self, at: usize) -> &str {
        self.text.get(at..).unwrap_or_default()
    }

    /// Where the next thing after the cursor starts that is neither space nor comment.
    fn next_token(&self) -> usize {
        let bytes = self.text.as_bytes();
        let mut at = self.cursor;
        while let Some(byte) = bytes.get(at) {
            match byte {
                b'#' => at += memchr::memchr2(b'\r', b'\n', &bytes[at..]).unwrap_or(bytes.len() - at),
                _ if byte.is_ascii_whitespace() => at += 1,
                _ if self.text.is_char_boundary(at) => return at,
                _ => break,
            }
        }
        bytes.len()
    }

    fn skip(&mut self, indicator: u8) {
        let at = self.next_token();
        let stands_alone = || self.rest(at + 1).chars().next().is_none_or(char::is_whitespace);
        if self.text.as_bytes().get(at) == Some(&indicator) && (indicator != b'?' || stands_alone()) {
            self.cursor = at + 1;
        }
    }

    /// Moves the cursor over the indicator, anchor and tag of the next value.
    fn head(&mut self, anchor: usize, tagged: bool) -> Head {
        if let Some(&Open { is_map, flow, first, .. }) = self.open.last() {
            if is_map && (self.values.len() - first) % 2 == 1 {
                self.skip(b':');
            } else {
                if flow {
                    self.skip(b',');
                }
                if is_map || !flow {
                    self.skip(if is_map { b'?' } else { b'-' });
                }
            }
        }
        let mut head = Head { lead: self.cursor, anchor, tag: None };
        for _ in 0..usize::from(anchor > 0) + usize::from(tagged) {
            let at = self.next_token();
            let rest = self.rest(at);
            let verbatim = rest.starts_with("!<");
            let ends = |c: char| c.is_ascii_whitespace() || (!verbatim && ",[]{}".contains(c));
            let property = &rest[..rest.find(ends).unwrap_or(rest.len())];
            if property.starts_with('!') {
                head.tag = Some(property.into());
            }
            self.cursor = at + property.len();
        }
        head
    }

    fn begin(&mut self, is_map: bool, style: StructureStyle, anchor: usize, tagged: bool) -> Result<(), Problem> {
        let head = self.head(anchor, tagged);
        let start = self.next_token();
        if self.open.len() >= limits::NESTING {
            return Err(Problem::too_deep(self.patched.span(start, start)));
        }
        let flow = style == StructureStyle::Flow;
        let bracketed = flow && self.rest(start).starts_with(if is_map { '{' } else { '[' });
        if bracketed {
            self.cursor = start + 1;
        }
        let extent = Extent { values: 1, depth: 1 };
        self.open.push(Open { head, start, is_map, flow, bracketed, first: self.values.len(), extent });
        Ok(())
    }

    fn close(&mut self) -> Result<(), Problem> {
        let Some(Open { head, start, is_map, flow, bracketed, first, extent }) = self.open.pop() else { return Ok(()) };
        if bracketed {
            self.skip(b',');
            self.skip(if is_map { b'}' } else { b']' });
        }
        let mut values = self.values.drain(first..);
        let kind = if is_map {
            let mut written = Vec::with_capacity(values.len() / 2);
            while let (Some(key), Some(value)) = (values.next(), values.next()) {
                written.push(Entry { key, value });
            }
            drop(values);
            NodeKind::Map { merged: self.merge(&written)?, written, flow }
        } else {
            let items = values.by_ref().collect();
            drop(values);
            NodeKind::List { items, flow }
        };
        self.finish(head, start, self.cursor.max(start), kind, extent)
    }

    fn finish(&mut self, head: Head, start: usize, end: usize, kind: NodeKind, extent: Extent) -> Result<(), Problem> {
        let span = self.patched.span(start, end);
        if self.open.len() + extent.depth > limits::NESTING {
            return Err(Problem::too_deep(span));
        }
        let lead = self.patched.original(head.lead.min(start)) as u32;
        let node = Node::new(Data { span, lead, anchored: head.anchor > 0, tag: head.tag, kind });
        if head.anchor > 0 {
            self.anchors.insert(head.anchor, (node.clone(), extent));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.extent.values += extent.values;
            parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
        }
        self.cursor = end;
        self.values.push(node);
        Ok(())
    }

    /// The entries that a reader sees, if they are not simply those written.
    fn merge(&mut self, written: &[Entry]) -> Result<Option<Box<[Entry]>>, Problem> {
        let repeats =
            |(index, entry): (usize, &Entry)| written[..index].iter().any(|other| other.name() == entry.name());
        if written.len() <= 8 && !written.iter().any(Entry::is_merge) && !written.iter().enumerate().any(repeats) {
            return Ok(None);
        }
        // A list or map used as a key is told from others by where it is written.
        let identity = |entry: &Entry| entry.key.scalar().cloned().ok_or(entry.key.span());
        let mut seen = IndexMap::with_capacity_and_hasher(written.len(), Default::default());
        for merge in written.iter().filter(|entry| entry.is_merge()) {
            for from in merge.value.list().unwrap_or(std::slice::from_ref(&merge.value)) {
                let message = || format!("`<<` can only merge maps, and this is {}", from.describe());
                for entry in from.map().ok_or_else(|| Problem::new(ProblemKind::Syntax, from.span(), message()))? {
                    seen.entry(identity(entry)).or_insert((entry, false));
                }
            }
        }
        for entry in written.iter().filter(|entry| !entry.is_merge()) {
            if let Some((first, true)) = seen.insert(identity(entry), (entry, true)) {
                let is_same = Value::of(&first.value) == Value::of(&entry.value);
                let kind = ProblemKind::DuplicateKey { first: first.key.span(), is_same };
                let outcome =
                    if is_same { ", alike; some tools will reject that" } else { "; only this last one is read" };
                let message = format!("`{}` is given twice{outcome}", entry.name());
                self.problems.push(Problem::new(kind, entry.key.span(), message));
            }
        }
        let same = seen.len() == written.len() && !written.iter().any(Entry::is_merge);
        Ok((!same).then(|| seen.into_values().map(|(entry, _)| entry.clone()).collect()))
    }
}

/// The length of a block scalar, from its header to its last line. Blank lines after that belong
/// to it only if the header says `+`.
fn block_scalar_len(written: &str) -> usize {
    let keeps = written.split_ascii_whitespace().next().is_some_and(|header| header.contains('+'));
    let content = written.trim_ascii_end().len();
    let trailing = &written[content..];
    let line_end = if keeps { trailing.rfind(['\r', '\n']) } else { trailing.find(['\r', '\n']) };
    content
        + line_end.map_or(trailing.len(), |at| {
            at - usize::from(trailing[..at].ends_with('\r') && trailing[at..].starts_with('\n'))
        })
}
