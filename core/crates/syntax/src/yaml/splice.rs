//! Changes YAML text in place, in the style that the file already uses.
//!
//! Callers of [`splice`] can rely on three things:
//! - Bytes outside the changed values stay as they were, line ends included.
//! - Indent, quotes and flow or block style are taken from the nearest sibling.
//! - The new text is read back, and refused unless exactly the change asked for was made. So a
//!   shared value never changes for all: a user of it gets an override or a copy, and its owner
//!   hands the anchor to the next user.

use std::fmt;

use super::change::{Change, PathAction, Step};
use super::collection_edits::{CollectionEditor, ValuePlace};
use super::merging::{Supply, merges, supply};
use super::parse::read;
use super::read_back::is_alike;
use super::reparse::reparse;
use super::sharing::{Heir, anchored, heirs};
use super::style::{Style, column};
use super::tree::{Entry, Node, NodeKind};
use super::value::{Patch, Value};
use crate::hashed::{HashMap, IndexMap};
use crate::source::{Source, Span, TextEdit, apply_edits, lines_with_ends};

/// Why a change was not made. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpliceError {
    /// The path runs into a value of another shape.
    Shape { line: usize, found: &'static str },
    /// One of two entries with this key would be renamed or removed, so the `hidden` one would come to be read.
    Override { key: String, line: usize, hidden: usize },
    /// The new text would not read back as intended.
    Unsafe { line: usize },
}

impl fmt::Display for SpliceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { line, found } => write!(f, "line {line} holds {found}, which cannot take this change"),
            Self::Override { key, line, hidden } => write!(
                f,
                "`{key}` on line {line} overrides the one on line {hidden}, which this change would bring to light; \
                 give each its own map in the YAML first"
            ),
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
        document = document.by_span(&marks).map_err(|error| document.parted_override(&marks).unwrap_or(error))?;
    }
    for change in changes {
        document = match change {
            Change::Set(path, value) => document.set(path, value)?,
            Change::SetBefore(path, value, before) => Document { before, ..document }.set(path, value)?,
            Change::Append(path, value) => document.by_path(path, PathAction::Append(value))?,
            Change::Remove(path) => document.by_path(path, PathAction::Remove)?,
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

    fn surgeon(&self, around: &[&Node], cautious: bool) -> CollectionEditor<'_> {
        CollectionEditor { source: &self.source, style: Style::near(&self.source, around), cautious }
    }

    /// Tries the usual form of an edit and then the cautious one, until one reads back as it `is_meant`.
    fn attempt(
        &self,
        is_meant: &dyn Fn(&Node) -> bool,
        plan: impl Fn(bool) -> Result<Vec<TextEdit>, SpliceError>,
    ) -> Result<Self, SpliceError> {
        let mut at = 0;
        for cautious in [false, true] {
            let edits = plan(cautious)?;
            at = edits.first().map_or(at, |edit| edit.range.start);
            let source = self.source.with_text(apply_edits(self.source.text(), edits));
            let whole = || read(&source, self.root.span().file).ok()?.root;
            if let Some(root) = reparse(&self.source, &self.root, &source).or_else(whole)
                && is_meant(&root)
            {
                return Ok(Self { source, root, before: &[] });
            }
        }
        Err(SpliceError::Unsafe { line: self.source.lines().position(at).line })
    }

    fn by_span(&self, marks: &Marks<'_>) -> Result<Self, SpliceError> {
        let marked = |node: &Node| {
            Value::of_with(node, &mut |inner| match marks.get(&inner.span()) {
                Some(Some(value)) => Patch::Replace((*value).clone()),
                Some(None) => Patch::Drop,
                None => Patch::Keep,
            })
        };
        let is_leaving =
            |slot: ValuePlace<'_>, node: &Node| is_dropped(slot, marks) || marks.contains_key(&node.span());
        let mut owners = Vec::new();
        self.root.walk(&mut |parent| {
            for slot in ValuePlace::all(parent) {
                owners.extend(slot.nodes().filter(|node| is_leaving(slot, node)).flat_map(anchored).map(Node::span));
            }
        });
        let mut heirs = if owners.is_empty() { HashMap::default() } else { heirs(&self.root, &is_leaving) };
        let heirs: IndexMap<_, _> = owners.iter().filter_map(|owner| heirs.remove_entry(owner)).collect();
        let expected = marked(&self.root);
        self.attempt(&|root| Value::of(root) == expected, |cautious| {
            let surgeon = self.surgeon(&[&self.root], cautious);
            let mut edits = Vec::new();
            mark(&surgeon, &self.root, marks, &heirs, &mut edits);
            edits.extend(heirs.values().flat_map(|heir| surgeon.hand_over(*heir, marked(heir.alias))));
            Ok(edits)
        })
    }

    /// The first override that the marks would undo.
    fn parted_override(&self, marks: &Marks<'_>) -> Option<SpliceError> {
        let fate = |entry: &Entry| {
            marks.get(&entry.value.span()).filter(|mark| mark.is_none()).or(marks.get(&entry.key.span()))
        };
        let is_parted =
            |(winner, hidden): &(&Entry, &Entry)| fate(winner) != fate(hidden) && fate(hidden) != Some(&None);
        let (winner, hidden) = self.root.overrides().into_iter().find(is_parted)?;
        Some(SpliceError::Override {
            key: winner.name().into(),
            line: self.line(&winner.key),
            hidden: self.line(&hidden.key),
        })
    }

    /// Where a list or map replaces one of the same kind, only what differs is written.
    fn set(self, path: &[Step], value: &Value) -> Result<Self, SpliceError> {
        let Some(old) = path.iter().try_fold(&self.root, |node, step| step.follow(node)).cloned() else {
            return self.by_path(path, PathAction::Set(value));
        };
        let at = |step: Step| [path, &[step]].concat();
        match (old.kind(), value) {
            _ if Value::of(&old) == *value => Ok(self),
            (NodeKind::Map { merged: None, written, .. }, Value::Map { entries, .. })
                if entries.iter().all(|(key, _)| key.text().is_some() && !key.is_null())
                    && entries.iter().any(|(key, _)| key.text().is_some_and(|key| old.entry(key).is_some())) =>
            {
                let document =
                    entries.iter().try_fold(self, |document, (key, value)| document.set_entry(path, key, value))?;
                let mut gone =
                    written.iter().filter(|entry| !entries.iter().any(|(key, _)| key.text() == Some(entry.name())));
                gone.try_fold(document, |document, entry| {
                    document.by_path(&at(entry.name().into()), PathAction::Remove)
                })
            }
            (NodeKind::List { items: was, .. }, Value::List { items, .. })
                if !was.is_empty() && was.len() <= items.len() =>
            {
                items.iter().enumerate().try_fold(self, |document, (index, item)| match index < was.len() {
                    true => document.set(&at(Step::Index(index)), item),
                    false => document.by_path(path, PathAction::Append(item)),
                })
            }
            _ => self.by_path(path, PathAction::Set(value)),
        }
    }

    /// Sets an entry of the map at `path`. A path has only strings, so a key of another type is then respelt.
    fn set_entry(self, path: &[Step], key: &Value, value: &Value) -> Result<Self, SpliceError> {
        let name = key.text().unwrap_or_default();
        let document = self.set(&[path, &[name.into()]].concat(), value)?;
        match document.root.at(path).and_then(|map| map.entry(name)) {
            Some(entry) if Value::of(&entry.key) != *key && matches!(key, Value::Plain(_)) => {
                document.by_span(&[(entry.key.span(), Some(key))].into_iter().collect())
            }
            _ => Ok(document),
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
        let placed = self.by_path(to, PathAction::Set(&"x".into()))?.by_path(from, PathAction::Remove)?;
        let stand_in = entry(&placed.root, to).ok_or_else(lost)?;
        let old_column = column(&self.source, moved.key.start());
        let new_column = column(&placed.source, stand_in.key.start());
        let written = &self.source.text()[moved.key.end()..self.source.lines().end(moved.value.end())];
        let lines = lines_with_ends(written).enumerate().map(|(index, line)| {
            let indent = line.len() - line.trim_start_matches(' ').len();
            match index == 0 || line.trim_ascii().is_empty() || indent < old_column {
                true => line.to_owned(),
                false => " ".repeat(new_column) + &line[old_column..],
            }
        });
        let edit = TextEdit::replace(stand_in.key.end()..stand_in.value.end(), lines.collect::<String>());
        let is_meant = |root: &Node| PathAction::Set(&value).gives(&placed.root, to, root);
        placed.attempt(&is_meant, |_| Ok(vec![edit.clone()])).or_else(|_| placed.by_path(to, PathAction::Set(&value)))
    }

    fn by_path(&self, path: &[Step], action: PathAction<'_>) -> Result<Self, SpliceError> {
        if !action.fits(&self.root, path) {
            let mut reached = &self.root;
            for step in path {
                let Some(next) = step.follow(reached) else { break };
                reached = next;
            }
            return Err(SpliceError::Shape { line: self.line(reached), found: reached.describe() });
        }
        let is_meant = |root: &Node| action.gives(&self.root, path, root);
        self.without_merge(path, action)?.as_ref().unwrap_or(self).reach(&is_meant, path, action)
    }

    /// Hands over the anchors that are in the way until the result `is_meant`. The path may enter a merge key.
    fn reach(
        &self,
        is_meant: &dyn Fn(&Node) -> bool,
        path: &[Step],
        action: PathAction<'_>,
    ) -> Result<Self, SpliceError> {
        let mut prepared = None;
        loop {
            let document = prepared.as_ref().unwrap_or(self);
            match document.attempt(is_meant, |cautious| document.plan(path, action, cautious)) {
                Err(refusal) => prepared = Some(document.without_sharing(path, action).ok_or(refusal)?),
                done => return done,
            }
        }
    }

    /// The entries and items that are written in place along the path, as far as there are any.
    fn slots_along<'a>(&'a self, path: &[Step]) -> Vec<ValuePlace<'a>> {
        let follow = |parent: &mut &'a Node, step: &Step| {
            let mut slots = ValuePlace::all(parent);
            let slot = match step {
                Step::Key(key) => slots.rfind(|slot| slot.has_key(key)),
                Step::Index(index) => slots.nth(*index),
            }?;
            *parent = slot.value;
            Some(slot)
        };
        path.iter().scan(&self.root, follow).collect()
    }

    /// The same document, with the first anchor that the action would disturb handed to its next user.
    fn without_sharing(&self, path: &[Step], action: PathAction<'_>) -> Option<Self> {
        let slots = self.slots_along(path);
        let lost = slots.last().filter(|_| slots.len() == path.len() && !matches!(action, PathAction::Append(_)));
        let inside = lost.into_iter().flat_map(|slot| slot.nodes()).flat_map(anchored);
        let heirs = heirs(&self.root, &|_, _| false);
        let mut owners = slots.iter().map(|slot| slot.value).filter(|node| node.data().anchored).chain(inside);
        let heir = *owners.find_map(|owner| heirs.get(&owner.span()))?;
        let plan = |cautious| Ok(self.surgeon(&[&self.root], cautious).hand_over(heir, Value::of(heir.alias)));
        let handed = self.attempt(&|root| is_alike(&self.root, root), plan).ok()?;
        (handed.source != self.source).then_some(Self { before: self.before, ..handed })
    }

    /// The same document, in which no merge supplies the key that is to be removed; `None` if none does. The key
    /// leaves a map that is written in the merge. A merge that has it from an alias is written out.
    fn without_merge(&self, path: &[Step], action: PathAction<'_>) -> Result<Option<Self>, SpliceError> {
        let (PathAction::Remove, Some((Step::Key(key), outer))) = (action, path.split_last()) else { return Ok(None) };
        let slots = self.slots_along(outer);
        let map = slots.last().map_or(&self.root, |slot| slot.value);
        if slots.len() < outer.len() || supply(map, key).is_none() {
            return Ok(None);
        }
        let mut document = Self { source: self.source.clone(), root: self.root.clone(), before: &[] };
        while let Some(map) = document.root.at(outer).cloned()
            && let Some(supply) = supply(&map, key)
        {
            let is_merged = |entry: &&Entry| !ValuePlace::all(&map).any(|slot| slot.has_key(entry.name()));
            let is_affected = |entry: &&Entry| entry.name() == key || matches!(supply, Supply::Aliased);
            for entry in map.entries().iter().filter(is_affected).filter(is_merged) {
                let at = [outer, &[entry.name().into()]].concat();
                document = document.by_path(&at, PathAction::Set(&Value::of(&entry.value)))?;
            }
            document = match supply {
                Supply::Written(way) => {
                    document.reach(&|root| is_alike(&document.root, root), &[outer, &way].concat(), action)?
                }
                Supply::Aliased => {
                    let merges = document.root.at(outer).into_iter().flat_map(merges);
                    document.by_span(&merges.map(|merge| (merge.span(), None)).collect())?
                }
            };
        }
        Ok(Some(document))
    }

    /// Follows the path as far as it is written in place, and edits there.
    fn plan(&self, path: &[Step], action: PathAction<'_>, cautious: bool) -> Result<Vec<TextEdit>, SpliceError> {
        let slots = self.slots_along(path);
        let reached = slots.last().copied();
        let path = &path[slots.len()..];
        let around: Vec<_> = [&self.root].into_iter().chain(slots.iter().map(|slot| slot.value)).collect();
        let node = around[slots.len()];
        let surgeon = self.surgeon(&around, cautious);
        if let (PathAction::Remove, [], Some(slot)) = (action, path, reached) {
            // An earlier entry with the same key would come to be read in its place.
            let goes = |other: ValuePlace<'_>| match slot.key.and_then(Node::scalar) {
                Some(key) => other.has_key(key),
                None => std::ptr::eq(other.value, slot.value),
            };
            return Ok(surgeon.remove(slot.parent, &ValuePlace::all(slot.parent).map(goes).collect::<Vec<_>>()));
        }
        let unfit = || SpliceError::Shape { line: self.line(node), found: node.describe() };
        let changed = |node: Option<&Node>, path: &[Step]| match node.map(Value::of) {
            Some(mut value) => action.apply(&mut value, path).map(|()| value).ok_or_else(unfit),
            None => action.made(path).ok_or_else(unfit),
        };
        let removes_here = path.len() == 1 && matches!(action, PathAction::Remove);
        match (path.split_first(), ValuePlace::all(node).next_back(), reached) {
            (Some((Step::Key(key), rest)), Some(last), _) => {
                let is_earlier = |slot: &ValuePlace<'_>| {
                    !slot.key.and_then(Node::text).is_some_and(|key| self.before.contains(&key))
                };
                let name = key.as_str().into();
                let value = changed(node.get(key), rest)?;
                let after = ValuePlace::all(node).take_while(is_earlier).last();
                let first = ValuePlace::all(node).next().filter(|_| after.is_none() && reached.is_some() && !cautious);
                let above = first.and_then(|first| surgeon.add_above(first, &name, &value));
                Ok(above.unwrap_or_else(|| surgeon.add(after.unwrap_or(last), Some(&name), &value)))
            }
            (Some((Step::Key(key), rest)), None, Some(slot)) if !removes_here && !node.entries().is_empty() => {
                Ok(surgeon.extend_alias(slot, &key.as_str().into(), &changed(node.get(key), rest)?))
            }
            (None, Some(last), _) if let PathAction::Append(item) = action => Ok(surgeon.add(last, None, item)),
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

fn is_placeholder(node: &Node, action: PathAction<'_>, path: &[Step]) -> bool {
    node.is_flow() && node.written().next().is_none() && !(path.is_empty() && matches!(action, PathAction::Set(_)))
}

fn is_dropped(slot: ValuePlace<'_>, marks: &Marks<'_>) -> bool {
    slot.nodes().any(|node| marks.get(&node.span()) == Some(&None))
}

fn mark(
    surgeon: &CollectionEditor<'_>,
    parent: &Node,
    marks: &Marks<'_>,
    heirs: &IndexMap<Span, Heir<'_>>,
    edits: &mut Vec<TextEdit>,
) {
    let mut goes = Vec::new();
    for slot in ValuePlace::all(parent) {
        let on_key = slot.key.and_then(|key| Some((key, marks.get(&key.span())?)));
        let on_value = marks.get(&slot.value.span());
        let gone = is_dropped(slot, marks);
        goes.push(gone);
        if gone {
            continue;
        }
        if let Some((key, Some(name))) = on_key {
            edits.extend(surgeon.respell(key, name, parent.is_flow()));
        }
        match on_value {
            // An alias follows its anchor when both are rewritten alike, unless the anchor is lost in that.
            Some(value)
                if let NodeKind::Alias(target) = slot.value.kind()
                    && !surgeon.cautious
                    && marks.get(&target.span()) == Some(value)
                    && !heirs.contains_key(&target.span()) => {}
            Some(Some(value)) => edits.extend(surgeon.replace(slot, value)),
            _ => mark(surgeon, slot.value, marks, heirs, edits),
        }
    }
    if goes.contains(&true) {
        edits.extend(surgeon.remove(parent, &goes));
    }
}

#[cfg(test)]
#[path = "splice_tests.rs"]
mod tests;
