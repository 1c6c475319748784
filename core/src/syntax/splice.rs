//! Changes YAML text in place, in the style that the file already uses.
//!
//! Callers of [`splice`] can rely on three things:
//! - Bytes outside the changed values stay as they were, line ends included.
//! - Indent, quotes and flow or block style are taken from the nearest sibling.
//! - The new text is read back, and refused unless exactly the change asked for was made. So a
//!   value shared through an alias is overridden locally or refused, never changed for all.

use std::collections::HashMap;
use std::fmt;

use super::change::{Action, Change, Step};
use super::parse::parse;
use super::style::{Style, column};
use super::surgery::{Slot, Surgeon};
use super::tree::{Kind, Node};
use super::value::{Patch, Value};
use crate::source::{Source, Span, TextEdit, apply_edits};

/// Why a change was not made. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpliceError {
    /// The path runs into a value of another shape.
    Shape { line: usize, found: &'static str },
    /// The value is inside an anchor, and the alias on `line` would change with it.
    Shared { alias: String, line: usize },
    /// The entry comes from a merge key, and is written on `line`.
    Merged { line: usize },
    /// The new text would not read back as intended.
    Unsafe { line: usize },
}

impl fmt::Display for SpliceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { line, found } => write!(f, "line {line} holds {found}, which cannot take this change"),
            Self::Shared { alias, line } => {
                write!(
                    f,
                    "`{alias}` on line {line} shares this value and would change with it; edit the YAML to change both"
                )
            }
            Self::Merged { line } => {
                write!(f, "this value is merged in from line {line}, so it cannot be removed here alone")
            }
            Self::Unsafe { line } => {
                write!(f, "the YAML around line {line} cannot take this change without changing something else")
            }
        }
    }
}

/// Makes the changes by span first, all at once, and then those by path, in order.
pub fn splice(source: &Source, root: &Node, changes: &[Change]) -> Result<Source, SpliceError> {
    let mut document = Document { source: source.clone(), root: root.clone(), before: &[] };
    let marks: Marks<'_> = (changes.iter())
        .filter_map(|change| match change {
            Change::Rewrite(span, value) => Some((*span, Some(value))),
            Change::Drop(span) => Some((*span, None)),
            _ => None,
        })
        .collect();
    if !marks.is_empty() {
        document = document.by_span(&marks)?;
    }
    for change in changes {
        document = match change {
            Change::Set(path, value) => document.set(path, value)?,
            Change::SetBefore(path, value, before) => Document { before, ..document }.set(path, value)?,
            Change::Append(path, value) => document.by_path(path, Action::Append(value))?,
            Change::Remove(path) => document.by_path(path, Action::Remove)?,
            Change::Move(from, to) => document.shift(from, to)?,
            Change::Rewrite(..) | Change::Drop(_) => document,
        };
    }
    Ok(document.source)
}

/// What to write at each span; `None` removes.
type Marks<'a> = HashMap<Span, Option<&'a Value>>;

struct Document {
    source: Source,
    root: Node,
    /// Keys that the next new key goes before.
    before: &'static [&'static str],
}

impl Document {
    fn line(&self, node: &Node) -> usize {
        self.source.lines().position(node.start()).line
    }

    fn surgeon(&self, around: &[&Node], cautious: bool) -> Surgeon<'_> {
        Surgeon { source: &self.source, style: Style::near(&self.source, around), cautious }
    }

    /// Tries the usual form of an edit and then the cautious one.
    fn attempt(
        &self,
        expected: &Value,
        plan: impl Fn(bool) -> Result<Vec<TextEdit>, SpliceError>,
    ) -> Result<Self, SpliceError> {
        let mut touched = Vec::new();
        for cautious in [false, true] {
            let edits = plan(cautious)?;
            touched.extend(edits.iter().map(|edit| edit.range.clone()));
            let source = self.source.with_text(apply_edits(self.source.text(), edits));
            if let Some(root) = parse(&source, self.root.span().file).root.filter(|root| Value::of(root) == *expected) {
                return Ok(Self { source, root, before: &[] });
            }
        }
        let mut shared = None;
        self.root.walk(&mut |node| {
            if let Kind::Alias(target) = node.kind()
                && touched
                    .iter()
                    .any(|range| range.start <= self.source.lines().end(target.end()) && target.lead() <= range.end)
            {
                let alias = self.source.text()[node.span().range()].to_owned();
                shared.get_or_insert(SpliceError::Shared { alias, line: self.line(node) });
            }
        });
        let line = self.source.lines().position(touched.first().map_or(0, |range| range.start)).line;
        Err(shared.unwrap_or(SpliceError::Unsafe { line }))
    }

    fn by_span(&self, marks: &Marks<'_>) -> Result<Self, SpliceError> {
        let expected = Value::of_with(&self.root, &mut |node| match marks.get(&node.span()) {
            Some(Some(value)) => Patch::Replace((*value).clone()),
            Some(None) => Patch::Drop,
            None => Patch::Keep,
        });
        self.attempt(&expected, |cautious| {
            let mut edits = Vec::new();
            mark(&self.surgeon(&[&self.root], cautious), &self.root, marks, &mut edits);
            Ok(edits)
        })
    }

    /// Where a list or map replaces one of the same kind, only what differs is written.
    fn set(self, path: &[Step], value: &Value) -> Result<Self, SpliceError> {
        let Some(old) = path.iter().try_fold(&self.root, |node, step| step.follow(node)).cloned() else {
            return self.by_path(path, Action::Set(value));
        };
        let at = |step: Step| [path, &[step]].concat();
        match (old.kind(), value) {
            _ if Value::of(&old) == *value => Ok(self),
            (Kind::Map { merged: None, written, .. }, Value::Map { entries, .. })
                if entries.iter().all(|(key, _)| matches!(key, Value::String(_)))
                    && entries.iter().any(|(key, _)| key.text().is_some_and(|key| old.entry(key).is_some())) =>
            {
                let mut named = entries.iter().filter_map(|(key, value)| Some((key.text()?, value)));
                let document = named.try_fold(self, |document, (key, value)| document.set(&at(key.into()), value))?;
                let mut gone =
                    written.iter().filter(|entry| !entries.iter().any(|(key, _)| key.text() == Some(entry.name())));
                gone.try_fold(document, |document, entry| document.by_path(&at(entry.name().into()), Action::Remove))
            }
            (Kind::List { items: was, .. }, Value::List { items, .. })
                if !was.is_empty() && was.len() <= items.len() =>
            {
                items.iter().enumerate().try_fold(self, |document, (index, item)| match index < was.len() {
                    true => document.set(&at(Step::Index(index)), item),
                    false => document.by_path(path, Action::Append(item)),
                })
            }
            _ => self.by_path(path, Action::Set(value)),
        }
    }

    /// Writes a stand-in at `to`, and then swaps the entry's own lines for it.
    fn shift(&self, from: &[Step], to: &[Step]) -> Result<Self, SpliceError> {
        let entry = |root: &Node, path: &[Step]| {
            let (Step::Key(key), parents) = path.split_last()? else { return None };
            parents.iter().try_fold(root, |node, step| step.follow(node))?.entry(key).cloned()
        };
        let lost = || SpliceError::Unsafe { line: self.line(&self.root) };
        let moved = entry(&self.root, from).ok_or_else(lost)?;
        let value = Value::of(&moved.value);
        let placed = self.by_path(to, Action::Set(&"x".into()))?.by_path(from, Action::Remove)?;
        let stand_in = entry(&placed.root, to).ok_or_else(lost)?;
        let (old_column, new_column) =
            (column(&self.source, moved.key.start()), column(&placed.source, stand_in.key.start()));
        let written = &self.source.text()[moved.key.end()..self.source.lines().end(moved.value.end())];
        let lines = written.split_inclusive('\n').enumerate().map(|(index, line)| {
            let indent = line.len() - line.trim_start_matches(' ').len();
            match index == 0 || line.trim_ascii().is_empty() || indent < old_column {
                true => line.to_owned(),
                false => " ".repeat(new_column) + &line[old_column..],
            }
        });
        let edit = TextEdit::replace(stand_in.key.end()..stand_in.value.end(), lines.collect::<String>());
        let mut expected = Value::of(&placed.root);
        Action::Set(&value).apply(&mut expected, to).ok_or_else(lost)?;
        placed.attempt(&expected, |_| Ok(vec![edit.clone()])).or_else(|_| placed.by_path(to, Action::Set(&value)))
    }

    fn by_path(&self, path: &[Step], action: Action<'_>) -> Result<Self, SpliceError> {
        let mut expected = Value::of(&self.root);
        if action.apply(&mut expected, path).is_none() {
            let mut reached = &self.root;
            for step in path {
                let Some(next) = step.follow(reached) else { break };
                reached = next;
            }
            return Err(SpliceError::Shape { line: self.line(reached), found: reached.describe() });
        }
        self.attempt(&expected, |cautious| self.plan(path, action, cautious))
    }

    /// Follows the path as far as it is written in place, and edits there.
    fn plan(&self, mut path: &[Step], action: Action<'_>, cautious: bool) -> Result<Vec<TextEdit>, SpliceError> {
        let mut around = vec![&self.root];
        let mut reached: Option<Slot<'_>> = None;
        while let Some((step, rest)) = path.split_first() {
            let parent = reached.map_or(&self.root, |slot| slot.value);
            let found = match step {
                Step::Key(key) => Slot::all(parent)
                    .enumerate()
                    .filter(|(_, slot)| slot.key.and_then(Node::scalar) == Some(key))
                    .last(),
                Step::Index(index) => Slot::all(parent).enumerate().nth(*index),
            };
            let Some((index, slot)) = found else { break };
            if rest.is_empty() && matches!(action, Action::Remove) {
                let goes: Vec<_> = (0..parent.written().count()).map(|other| other == index).collect();
                if let Some(merged) = merged_entry(parent, step) {
                    return Err(SpliceError::Merged { line: self.line(merged) });
                }
                return Ok(self.surgeon(&around, cautious).remove(parent, &goes));
            }
            around.push(slot.value);
            (reached, path) = (Some(slot), rest);
        }
        let node = reached.map_or(&self.root, |slot| slot.value);
        let surgeon = self.surgeon(&around, cautious);
        let unfit = || SpliceError::Shape { line: self.line(node), found: node.describe() };
        let changed = |node: Option<&Node>, path: &[Step]| match node.map(Value::of) {
            Some(mut value) => action.apply(&mut value, path).map(|()| value).ok_or_else(unfit),
            None => action.made(path).ok_or_else(unfit),
        };
        let removes_here = path.len() == 1 && matches!(action, Action::Remove);
        match (path.split_first(), Slot::all(node).next_back(), reached) {
            (Some((step, _)), Some(_), _) if removes_here => {
                Err(SpliceError::Merged { line: self.line(step.follow(node).unwrap_or(node)) })
            }
            (Some((Step::Key(key), rest)), Some(last), _) => {
                let is_earlier =
                    |slot: &Slot<'_>| !slot.key.and_then(Node::text).is_some_and(|key| self.before.contains(&key));
                let (name, value) = (key.as_str().into(), changed(node.get(key), rest)?);
                let after = Slot::all(node).take_while(is_earlier).last();
                let first = Slot::all(node).next().filter(|_| after.is_none() && reached.is_some() && !cautious);
                let above = first.and_then(|first| surgeon.add_above(first, &name, &value));
                Ok(above.unwrap_or_else(|| surgeon.add(after.unwrap_or(last), Some(&name), &value)))
            }
            (Some((Step::Key(key), rest)), None, Some(slot)) if !removes_here && !node.entries().is_empty() => {
                Ok(surgeon.extend_alias(slot, &key.as_str().into(), &changed(node.get(key), rest)?))
            }
            (None, Some(last), _) if let Action::Append(item) = action => Ok(surgeon.add(last, None, item)),
            (_, _, Some(slot)) => {
                let mut value = changed(Some(node), path)?;
                // `[]` and `{}` stand for "nothing yet", and say nothing about style.
                if let (Value::List { flow, .. } | Value::Map { flow, .. }, true) =
                    (&mut value, is_placeholder(node, action, path))
                {
                    *flow = false;
                }
                Ok(surgeon.replace(slot, &value))
            }
            _ => Err(unfit()),
        }
    }
}

fn is_placeholder(node: &Node, action: Action<'_>, path: &[Step]) -> bool {
    node.is_flow() && node.written().next().is_none() && !(path.is_empty() && matches!(action, Action::Set(_)))
}

/// The value that a merge key of `map` would supply if its own entry for `step` went.
fn merged_entry<'a>(map: &'a Node, step: &Step) -> Option<&'a Node> {
    let merges = map.written().filter(|(key, _)| key.and_then(Node::text) == Some("<<"));
    let mut sources = merges.flat_map(|(_, from)| from.list().unwrap_or(std::slice::from_ref(from)));
    sources.find_map(|from| step.follow(from))
}

fn mark(surgeon: &Surgeon<'_>, parent: &Node, marks: &Marks<'_>, edits: &mut Vec<TextEdit>) {
    let mut goes = Vec::new();
    for slot in Slot::all(parent) {
        let (on_key, on_value) =
            (slot.key.and_then(|key| Some((key, marks.get(&key.span())?))), marks.get(&slot.value.span()));
        let gone = matches!(on_key, Some((_, None))) || matches!(on_value, Some(None));
        goes.push(gone);
        if gone {
            continue;
        }
        if let Some((key, Some(name))) = on_key {
            edits.push(surgeon.respell(key, name, parent.is_flow()));
        }
        match on_value {
            // An alias follows its anchor when both are rewritten alike.
            Some(value) if matches!(slot.value.kind(), Kind::Alias(target) if marks.get(&target.span()) == Some(value)) =>
                {}
            Some(Some(value)) => edits.extend(surgeon.replace(slot, value)),
            _ => mark(surgeon, slot.value, marks, edits),
        }
    }
    if goes.contains(&true) {
        edits.extend(surgeon.remove(parent, &goes));
    }
}

#[cfg(test)]
#[path = "splice_tests.rs"]
mod tests;
