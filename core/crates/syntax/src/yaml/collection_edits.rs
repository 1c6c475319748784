//! The text edits that add, replace and remove values in one list or map.
//!
//! It trusts its caller to pass what is written there, not an alias, and to check the result.

use std::ops::Range;

use super::style::{Style, column};
use super::tree::{Node, NodeKind, Quotes};
use super::value::Value;
use super::write::{folded, literal, new_line, quoted};
use crate::source::{Source, TextEdit, lines_with_ends};

/// A value, the key that it has if any, and the collection that they are written in.
#[derive(Clone, Copy)]
pub(super) struct ValuePlace<'a> {
    pub parent: &'a Node,
    pub key: Option<&'a Node>,
    pub value: &'a Node,
}

impl<'a> ValuePlace<'a> {
    pub fn all(parent: &'a Node) -> impl DoubleEndedIterator<Item = ValuePlace<'a>> {
        parent.written().map(move |(key, value)| ValuePlace { parent, key, value })
    }

    pub fn has_key(self, key: &str) -> bool {
        self.key.and_then(Node::scalar).is_some_and(|own| own == key)
    }

    /// Its key if it has one, and its value.
    pub fn nodes(self) -> impl Iterator<Item = &'a Node> {
        self.key.into_iter().chain([self.value])
    }
}

pub(super) struct CollectionEditor<'a> {
    pub source: &'a Source,
    pub style: Style,
    /// Keeps away from the forms that can change a neighbouring block scalar.
    pub cautious: bool,
}

impl CollectionEditor<'_> {
    fn text(&self) -> &str {
        self.source.text()
    }

    fn edit(&self, start: usize, end: usize, text: &str) -> TextEdit {
        TextEdit::replace(start..end, text.replace('\n', self.source.lines().newline(start)))
    }

    /// Where a value's anchor and tag are written.
    fn properties(&self, node: &Node) -> impl Iterator<Item = Range<usize>> {
        let mut at = node.lead();
        let end = node.start();
        std::iter::from_fn(move || {
            loop {
                let start = at + self.text().get(at..end)?.find(['&', '!', '#'])?;
                let written = &self.text()[start..end];
                if written.starts_with('#') {
                    at = self.source.lines().end(start);
                    continue;
                }
                at = start + written.find(|letter: char| letter.is_ascii_whitespace()).unwrap_or(written.len());
                return Some(start..at);
            }
        })
    }

    /// Where the anchor (`&`) or the tag (`!`) of a value is written.
    pub fn property(&self, node: &Node, sigil: char) -> Option<Range<usize>> {
        self.properties(node).find(|range| self.text()[range.clone()].starts_with(sigil))
    }

    /// Removes an anchor or a tag, and the spaces on one side of it.
    pub fn strip(&self, property: Range<usize>) -> TextEdit {
        let text = self.text();
        let rest = text[property.end..].trim_start_matches(' ');
        TextEdit::delete(match rest.chars().next() {
            None | Some('#' | '\r' | '\n' | ',' | ']' | '}') => {
                text[..property.start].trim_end_matches(' ').len()..property.end
            }
            _ => property.start..text.len() - rest.len(),
        })
    }

    /// Where a value starts, its anchor and tag included.
    fn outer_start(&self, node: &Node) -> usize {
        self.properties(node).next().map_or(node.start(), |property| property.start)
    }

    /// Where an entry or an item starts, its dash or `?` included.
    fn start(&self, slot: ValuePlace<'_>) -> usize {
        match slot.key {
            Some(key) if self.text()[..key.lead()].ends_with('?') => key.lead() - 1,
            Some(key) => self.outer_start(key),
            None if slot.parent.is_flow() => self.outer_start(slot.value),
            None => slot.value.lead().saturating_sub(1),
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        self.source.lines().before(at).trim_ascii().is_empty()
    }

    fn is_blank(&self, at: usize) -> bool {
        at < self.text().len() && self.source.lines().line(at).trim_ascii().is_empty()
    }

    /// Adds an entry, or without a key an item, after `last`.
    pub fn add(&self, last: ValuePlace<'_>, key: Option<&Value>, value: &Value) -> Vec<TextEdit> {
        if last.parent.is_flow() {
            return self.add_in_flow(last, key, value);
        }
        let like_sibling = matches!(
            (last.value.kind(), value),
            (NodeKind::Map { flow: true, .. }, Value::Map { .. })
                | (NodeKind::List { flow: true, .. }, Value::List { .. })
        );
        let flow = (like_sibling && last.value.written().next().is_some()).then(|| value.clone().in_flow());
        let value = flow.as_ref().unwrap_or(value);
        let lines = self.source.lines();
        let start = self.start(last);
        let column = column(self.source, start);
        let written = key.map_or_else(|| self.style.item(value, column), |key| self.style.entry(key, value, column));
        if self.cautious && key.is_some() {
            return vec![self.edit(start, start, &(written + &new_line(column)))];
        }
        // Comments indented under the last entry are its own.
        let mut at = lines.end(last.value.end());
        let is_inner_comment = |line: &str| line.trim_start().starts_with('#') && line.find('#') > Some(column);
        while lines.next(at) > at && is_inner_comment(lines.line(lines.next(at))) {
            at = lines.end(lines.next(at));
        }
        let spaced = ValuePlace::all(last.parent)
            .rev()
            .nth(1)
            .is_some_and(|before| self.is_blank(lines.next(before.value.end())));
        let gap = if spaced && (value.is_block() || !last.value.is_block()) { "\n" } else { "" };
        vec![self.edit(at, at, &format!("{gap}{}{written}", new_line(column)))]
    }

    /// Adds an entry before the first of a block map, and before the comments above that.
    /// `None` if that entry does not start its line.
    pub fn add_above(&self, first: ValuePlace<'_>, key: &Value, value: &Value) -> Option<Vec<TextEdit>> {
        let lines = self.source.lines();
        let start = self.start(first);
        let column = column(self.source, start);
        let mut at = lines.start(start);
        while at > 0 && lines.line(at - 1).trim_start().starts_with('#') {
            at = lines.start(at - 1);
        }
        let written = format!("{:column$}{}\n", "", self.style.entry(key, value, column));
        (!first.parent.is_flow() && lines.before(start).trim().is_empty()).then(|| vec![self.edit(at, at, &written)])
    }

    fn add_in_flow(&self, last: ValuePlace<'_>, key: Option<&Value>, value: &Value) -> Vec<TextEdit> {
        let written = key.map_or_else(|| self.style.inline(value, true), |key| self.style.pair(key, value));
        let start = self.start(last);
        let end = last.value.end();
        let space = if self.text()[..end].ends_with(':') { " " } else { "" };
        if !self.text()[last.parent.start()..].starts_with(['[', '{']) {
            return vec![TextEdit::insert(start, "{"), self.edit(end, end, &format!("{space}, {written}}}"))];
        }
        if !self.starts_line(start) {
            return vec![self.edit(end, end, &format!("{space}, {written}"))];
        }
        let lines = self.source.lines();
        let line = format!("\n{}{written}", lines.before(start));
        match self.comma_after(end) {
            _ if last.parent.end() <= lines.end(end) => vec![self.edit(end, end, &format!("{space},{line}"))],
            Some(comma) => vec![self.edit(lines.end(comma), lines.end(comma), &format!("{line},"))],
            None => vec![TextEdit::insert(end, format!("{space},")), self.edit(lines.end(end), lines.end(end), &line)],
        }
    }

    /// The comma that follows a value inside brackets.
    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            match self.text().as_bytes().get(at)? {
                b',' => return Some(at),
                b'#' => at = self.source.lines().end(at),
                byte if byte.is_ascii_whitespace() => at += 1,
                _ => return None,
            }
        }
    }

    /// A scalar or bracketed value in place of `old`, in the same quotes. The anchor stays, and the tag goes.
    pub fn respell(&self, old: &Node, value: &Value, in_flow: bool) -> Vec<TextEdit> {
        let written = match (old.kind(), value) {
            (NodeKind::Scalar { quotes: quotes @ (Quotes::Single | Quotes::Double), .. }, Value::String(text)) => {
                quoted(text, *quotes == Quotes::Single)
            }
            _ => self.style.inline(value, in_flow),
        };
        let start = old.start();
        let before = &self.text()[..start];
        let edit = match start == old.end() {
            true if start > old.lead() || before.ends_with([':', '-']) => {
                self.edit(start, start, &format!(" {written}"))
            }
            true => self.edit(start, start, &format!(": {written}")),
            false => self.edit(start, old.end(), &written),
        };
        self.property(old, '!').map(|tag| self.strip(tag)).into_iter().chain([edit]).collect()
    }

    pub fn replace(&self, slot: ValuePlace<'_>, value: &Value) -> Vec<TextEdit> {
        let old = slot.value;
        let lines = self.source.lines();
        let is_commented = old.is_flow() && old.written().next().is_none() && self.written(old).contains('#');
        if is_commented && let Some(edit) = self.fill_brackets(old, value) {
            return vec![edit];
        }
        if slot.parent.is_flow() || (old.is_flow() && old.written().next().is_some()) {
            return self.respell(old, value, slot.parent.is_flow());
        }
        let column = column(self.source, self.start(slot));
        let is_block_scalar = matches!(old.kind(), NodeKind::Scalar { quotes: Quotes::Block, .. });
        let as_literal = match value {
            Value::String(text) if !self.cautious && (is_block_scalar || text.contains('\n')) => {
                self.block_scalar(old, text, self.content_column(old).unwrap_or(column + self.style.indent))
            }
            _ => None,
        };
        let written = match as_literal {
            Some(literal) => format!(" {literal}"),
            None if !value.is_block() && !old.is_block() && !is_block_scalar => {
                return self.respell(old, value, false);
            }
            None if slot.key.is_some() => self.style.after_colon(value, column),
            None => self.style.item(value, column)[1..].to_owned(),
        };
        // The first line's comment stays on it.
        let (head, body) = written.split_at(written.find('\n').unwrap_or(written.len()));
        let line_end = lines.end(old.lead());
        let start = self.outer_start(old);
        let end = lines.end(old.end());
        let after = if old.is_block() || is_block_scalar { "" } else { &self.text()[old.end()..end] };
        // A value on a line of its own is replaced there, so that the comments around it stay.
        if start > line_end && !old.is_block() && (after.contains('#') || self.text()[line_end..start].contains('#')) {
            let first = format!("{head}{after}");
            let first = if first.trim().is_empty() { String::new() } else { new_line(column + 2) + first.trim_start() };
            return vec![self.edit(lines.end(lines.start(start) - 1), end, &format!("{first}{body}"))];
        }
        let rest = &self.text()[match old.end() <= line_end {
            _ if is_block_scalar => old.lead()..line_end,
            true => old.end()..line_end,
            false => old.lead()..line_end.min(old.start()),
        }];
        let comment = rest.find(" #").map_or("", |hash| &rest[rest[..hash].trim_ascii_end().len()..]);
        let last = if old.end() > line_end && after.contains('#') { after } else { "" };
        vec![self.edit(old.lead(), end, &format!("{head}{comment}{last}{body}"))]
    }

    fn written(&self, node: &Node) -> &str {
        &self.text()[node.span().range()]
    }

    /// Writes the content of `value` into empty brackets. `None` if it needs other brackets, or none.
    fn fill_brackets(&self, empty: &Node, value: &Value) -> Option<TextEdit> {
        let inline = self.style.inline(value, true);
        let content = inline.strip_prefix(&self.written(empty)[..1])?.strip_suffix([']', '}'])?;
        Some(self.edit(empty.start() + 1, empty.start() + 1, content.trim_end()))
    }

    /// A text as a block in place of `old`, folded if that is.
    fn block_scalar(&self, old: &Node, text: &str, column: usize) -> Option<String> {
        if !self.written(old).starts_with('>') {
            return literal(text, column);
        }
        let lines = lines_with_ends(self.written(old)).skip(1).map(str::trim_ascii);
        folded(text, column, &lines.filter(|line| !line.is_empty()).collect::<Vec<_>>())
    }

    /// The indent of a block scalar's lines.
    fn content_column(&self, node: &Node) -> Option<usize> {
        let NodeKind::Scalar { quotes: Quotes::Block, .. } = node.kind() else { return None };
        let first = lines_with_ends(self.written(node)).skip(1).find(|line| !line.trim_ascii().is_empty())?;
        Some(first.len() - first.trim_ascii_start().len())
    }

    /// Makes the alias in `slot` a map that merges it and has one key of its own.
    pub fn extend_alias(&self, slot: ValuePlace<'_>, key: &Value, value: &Value) -> Vec<TextEdit> {
        let merge = (Value::Plain("<<".into()), Value::Plain(self.written(slot.value).into()));
        self.replace(slot, &Value::Map { entries: vec![merge, (key.clone(), value.clone())], flow: false })
    }

    /// Removes the values of `parent` for which `goes` holds.
    pub fn remove(&self, parent: &Node, goes: &[bool]) -> Vec<TextEdit> {
        let slots: Vec<_> = ValuePlace::all(parent).collect();
        let last_kept = goes.iter().rposition(|gone| !gone);
        let brackets = if parent.list().is_some() { "[]" } else { "{}" };
        if last_kept.is_none() && parent.is_flow() && !self.written(parent).contains('#') {
            return vec![TextEdit::replace(parent.span().range(), brackets)];
        }
        let mut edits = Vec::new();
        for (index, &slot) in slots.iter().enumerate().filter(|(index, _)| goes[*index]) {
            let is_tail = last_kept.is_none_or(|kept| kept < index);
            let next = slots.get(index + 1).map(|next| self.start(*next));
            if parent.is_flow() {
                let before = index.checked_sub(1).map(|before| slots[before].value.end()).filter(|_| is_tail);
                edits.extend(self.remove_in_flow(slot, before));
            } else if self.starts_line(self.start(slot)) {
                let lines = self.remove_lines(self.start(slot), slot.value.end(), is_tail, index == 0);
                if self.cautious
                    && let Some(above) = goes[..index].iter().rposition(|gone| !gone)
                {
                    edits.extend(self.outdent_comment(lines.range.end, slots[above]));
                }
                edits.push(lines);
            } else {
                // It shares its line with a dash, which the next value takes over.
                let line_end = self.source.lines().end(slot.value.end());
                edits.push(TextEdit::delete(match next {
                    Some(next) if self.text()[line_end..next].contains('#') => self.start(slot)..line_end,
                    _ => self.start(slot)..next.unwrap_or(slot.value.end()),
                }));
            }
        }
        if last_kept.is_none() && !parent.is_flow() {
            let at = self.properties(parent).last().map_or(parent.lead(), |property| property.end);
            edits.push(TextEdit::insert(at, format!(" {brackets}")));
        }
        edits
    }

    /// Moves a comment at `at` out to the column of `above`, if a block scalar that ends `above` would take it in.
    fn outdent_comment(&self, at: usize, above: ValuePlace<'_>) -> Option<TextEdit> {
        let last = std::iter::successors(Some(above.value), |node| Some(node.written().next_back()?.1)).last()?;
        let rest = self.text()[at..].trim_start_matches(' ');
        let indent = self.text().len() - rest.len() - at;
        let excess = indent.checked_sub(column(self.source, self.start(above)))?;
        (rest.starts_with('#') && indent >= self.content_column(last)?).then(|| TextEdit::delete(at..at + excess))
    }

    /// `before` is the end of the previous value, if nothing is kept after this one.
    fn remove_in_flow(&self, slot: ValuePlace<'_>, before: Option<usize>) -> Vec<TextEdit> {
        let lines = self.source.lines();
        let start = self.start(slot);
        let comma = self.comma_after(slot.value.end());
        let end = comma.map_or(slot.value.end(), |comma| comma + 1);
        let rest = &self.text()[end..lines.end(end)];
        let trailing_comma =
            ValuePlace::all(slot.parent).next_back().is_some_and(|last| self.comma_after(last.value.end()).is_some());
        let comma_before = before.filter(|_| !trailing_comma).and_then(|before| self.comma_after(before));
        let own = if self.starts_line(start) && matches!(rest.trim_start().chars().next(), None | Some('#')) {
            lines.start(start)..lines.next(end)
        } else if comma_before.is_some() {
            start - (lines.before(start).len() - lines.before(start).trim_ascii_end().len())..end
        } else {
            start..end + if comma.is_some() { rest.len() - rest.trim_ascii_start().len() } else { 0 }
        };
        comma_before.map(|comma| comma..comma + 1).into_iter().chain([own]).map(TextEdit::delete).collect()
    }

    /// Whole lines, and one blank line if they stood apart from their neighbours.
    fn remove_lines(&self, start: usize, end: usize, is_tail: bool, is_first: bool) -> TextEdit {
        let lines = self.source.lines();
        let mut from = lines.start(start);
        let mut to = lines.next(end);
        let blank_before = from > 0 && self.is_blank(from - 1);
        if self.cautious {
            // A block scalar above may own the blank lines before them, and would take in those after.
            while self.is_blank(to) {
                to = lines.next(to);
            }
        } else if is_tail && blank_before && !is_first {
            from = lines.start(from - 1);
        } else if !is_tail && self.is_blank(to) && (blank_before || is_first) {
            to = lines.next(to);
        }
        // A file without a final line end keeps that habit.
        if from > 0 && !self.cautious && lines.end(end) == self.text().len() {
            from = lines.end(from - 1);
        }
        TextEdit::delete(from..to)
    }
}
