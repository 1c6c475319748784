//! Changes to a YAML document, said in terms of its meaning.

use smol_str::SmolStr;

use super::tree::{Entry, Node, NodeKind};
use super::value::Value;
use crate::hashed::HashSet;
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(SmolStr),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}

/// A string is a key, and a number an index.
impl<'de> serde::Deserialize<'de> for Step {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let json = serde_json::Value::deserialize(from)?;
        let index = || Some(Self::Index(json.as_u64()?.try_into().ok()?));
        json.as_str()
            .map(Self::from)
            .or_else(index)
            .ok_or_else(|| serde::de::Error::custom(format!("{json} is neither a key nor an index")))
    }
}

/// An entry as one of a map that has it.
pub struct Reading<'a> {
    /// The way to the map.
    pub path: Vec<Step>,
    pub map: &'a Node,
    pub entry: &'a Entry,
}

impl Node {
    pub fn at(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(self, |node, step| step.follow(node))
    }

    /// The way to the innermost entry or item that is written around `span`. An entry that is written inside a
    /// merge is reached as one of the map that merges it.
    pub fn path_to(&self, span: Span) -> Vec<Step> {
        let mut path = Vec::new();
        let mut merge = None;
        for (index, key, _) in self.around(span) {
            if let Some(key) = key {
                path.truncate(merge.unwrap_or(path.len()));
                merge = key.is_merge_key().then_some(path.len());
            }
            path.push(key.map_or(Step::Index(index), |key| key.scalar().map_or("", |key| key).into()));
        }
        path
    }

    /// Each map that has one of these keys, with the way to that map. An alias or a merge gives a key several.
    pub fn readings(&self, keys: &HashSet<Span>) -> Vec<Reading<'_>> {
        let mut found = Vec::new();
        self.read_all(&mut Vec::new(), &mut |path, map| {
            let own = map.entries().iter().filter(|entry| keys.contains(&entry.key.span()));
            found.extend(own.map(|entry| Reading { path: path.to_vec(), map, entry }));
        });
        found
    }

    /// Each way to the items of lists that are written at these spans. An alias or a merge gives an item several.
    pub fn paths_to_items(&self, spans: &HashSet<Span>) -> Vec<Vec<Step>> {
        let mut found = Vec::new();
        self.read_all(&mut Vec::new(), &mut |path, list| {
            let own = list.items().iter().enumerate().filter(|(_, item)| spans.contains(&item.span()));
            found.extend(own.map(|(index, _)| [path, &[Step::Index(index)]].concat()));
        });
        found
    }

    /// Visits each value as a loader sees it, with the way to it.
    fn read_all<'a>(&'a self, path: &mut Vec<Step>, visit: &mut dyn FnMut(&[Step], &'a Node)) {
        visit(path, self);
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        for (step, inner) in items.chain(self.entries().iter().map(|entry| (entry.name().into(), &entry.value))) {
            path.push(step);
            inner.read_all(path, visit);
            path.pop();
        }
    }

    /// The list or map that the innermost entry or item around `span` is in.
    pub fn holder_of(&self, span: Span) -> Option<&Node> {
        self.at(self.path_to(span).split_last()?.1)
    }

    pub fn has_key_at(&self, span: Span) -> bool {
        self.around(span).any(|(_, key, _)| key.is_some_and(|key| key.span() == span))
    }

    /// The key or value that is written exactly at `span`.
    pub fn written_at(&self, span: Span) -> Option<&Node> {
        self.around(span)
            .flat_map(|(_, key, value)| key.into_iter().chain([value]))
            .filter(|node| node.span() == span)
            .last()
    }

    /// The entries and items around a span, outermost first, each with its index.
    fn around(&self, span: Span) -> impl Iterator<Item = (usize, Option<&Node>, &Node)> {
        let mut outer = self;
        std::iter::from_fn(move || {
            let (index, key, value) = match outer.kind() {
                NodeKind::List { items, .. } => {
                    let index = items.partition_point(|item| item.span().end < span.end);
                    (index, None, items.get(index)?)
                }
                NodeKind::Map { written, .. } => {
                    let index = written.partition_point(|entry| entry.span().end < span.end);
                    let entry = written.get(index)?;
                    (index, Some(&entry.key), &entry.value)
                }
                NodeKind::Scalar { .. } | NodeKind::Alias(_) => return None,
            };
            key.unwrap_or(value).span().to(value.span()).contains(span).then(|| {
                outer = value;
                (index, key, value)
            })
        })
    }
}

impl Step {
    pub fn follow<'a>(&self, node: &'a Node) -> Option<&'a Node> {
        match self {
            Self::Key(key) => node.get(key),
            Self::Index(index) => node.items().get(*index),
        }
    }
}

/// A change by path reaches that path alone, even if an alias shares the value there. A change by
/// span alters what is written there, and so every alias of a list or map around it.
#[derive(Clone, Debug)]
pub enum Change {
    /// Gives the path this value, making the maps that lead to it.
    Set(Vec<Step>, Value),
    /// The same, but a new key goes before the first of these keys that its map has.
    SetBefore(Vec<Step>, Value, &'static [&'static str]),
    /// Adds an item to the list at the path, making the list if there is none.
    Append(Vec<Step>, Value),
    /// Removes the entry or item at the path.
    Remove(Vec<Step>),
    /// Moves an entry, with its comments and layout, to a path that is free.
    Move(Vec<Step>, Vec<Step>),
    /// Replaces the key or value written at the span.
    Rewrite(Span, Value),
    /// Removes the item written at the span, or the entry whose key or value is.
    Drop(Span),
}

impl Change {
    /// Removes some of the items or entries under `key`, which are written at `spans`. When none
    /// would be left, the key goes too, unless a comment or an anchor would go with it.
    pub fn drop_from(text: &str, holder: &Node, key: &str, spans: &[Span]) -> Vec<Change> {
        let emptied = holder.entry(key).filter(|entry| !holder.has_merge() && entry.holds_only(text, spans));
        match emptied {
            Some(entry) => vec![Change::Drop(entry.key.span())],
            None => spans.iter().copied().map(Change::Drop).collect(),
        }
    }
}

impl Entry {
    /// Whether the entry can go with the values at `spans`: they are all that is written in it, with
    /// no comment between them, no anchor and no merge.
    pub fn holds_only(&self, text: &str, spans: &[Span]) -> bool {
        let children: Vec<_> =
            self.value.written().map(|(key, value)| key.unwrap_or(value).span().to(value.span())).collect();
        let mut gaps = std::iter::once(self.key.span()).chain(children.iter().copied()).zip(&children);
        !self.value.data().anchored
            && !self.value.has_merge()
            && !children.is_empty()
            && children.iter().all(|child| spans.iter().any(|span| child.contains(*span)))
            && !gaps.any(|(before, after)| text[before.end as usize..after.start as usize].contains('#'))
    }
}

/// What a change by path does at the end of its path.
#[derive(Clone, Copy)]
pub(super) enum PathAction<'a> {
    Set(&'a Value),
    Append(&'a Value),
    Remove,
}

impl PathAction<'_> {
    /// Does it to a plain value. `None` if the path runs into a value of another shape.
    pub fn apply(self, value: &mut Value, path: &[Step]) -> Option<()> {
        if let (Value::Tagged(_, inner), false) = (&mut *value, path.is_empty() && matches!(self, Self::Set(_))) {
            return self.apply(inner, path);
        }
        let Some((step, rest)) = path.split_first() else {
            match (self, value) {
                (Self::Set(new), value) => *value = new.clone(),
                (Self::Append(new), Value::List { items, .. }) => items.push(new.clone()),
                (Self::Append(new), value) if value.is_null() => *value = Value::list([new.clone()]),
                _ => return None,
            }
            return Some(());
        };
        if value.is_null() {
            *value = Value::map([]);
        }
        let removes = rest.is_empty() && matches!(self, Self::Remove);
        match (step, value) {
            (Step::Index(index), Value::List { items, .. }) if removes && *index < items.len() => {
                drop(items.remove(*index))
            }
            (Step::Index(index), Value::List { items, .. }) => self.apply(items.get_mut(*index)?, rest)?,
            (Step::Key(key), Value::Map { entries, .. }) => {
                match entries.iter().position(|(name, _)| name.text() == Some(key)) {
                    Some(index) if removes => drop(entries.remove(index)),
                    Some(index) => self.apply(&mut entries[index].1, rest)?,
                    None => entries.push((key.as_str().into(), self.made(rest)?)),
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// The value that it makes where there was none.
    pub fn made(self, path: &[Step]) -> Option<Value> {
        let mut value = Value::Plain("".into());
        self.apply(&mut value, path).map(|()| value)
    }
}
