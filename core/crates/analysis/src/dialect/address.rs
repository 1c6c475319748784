//! From a path in the language's terms to the place in one file.
//!
//! A path is the same for every dialect and notation. It names a requirement or a policy though
//! those stand in lists, always has `operations` before an operation, and always has the key that
//! a short notation leaves out.

use tosca_syntax::yaml::{Change, Entry, Node, Step, Value};

use super::document::Document;
use super::grammar::{self, Entity};
use super::outline::Slot;
use super::version::{Dialect, VERSION_KEY};

#[derive(Clone)]
struct Hop<'d> {
    /// `None` is a new item at the end of a list.
    step: Option<Step>,
    /// The value that it leads to, if one is written, and its entry.
    node: Option<&'d Node>,
    entry: Option<&'d Entry>,
    /// It goes when the last thing in it does.
    is_holder: bool,
}

/// A place in a file, whether or not anything is written there yet.
#[derive(Clone)]
pub struct Address<'d> {
    document: &'d Document,
    hops: Vec<Hop<'d>>,
    pub slot: Slot,
    /// What is written there.
    pub node: Option<&'d Node>,
    /// A short notation on the way, written out so that it can take another key.
    expansion: Option<Change>,
    /// The keys that the first new one goes before.
    before: &'static [&'static str],
}

impl Document {
    /// Fails, with the reason, if the file's language has no such place.
    pub fn address(&self, path: &[Step]) -> Result<Address<'_>, String> {
        let node = self.root.as_ref();
        let slot = Slot::Entity(&grammar::FILE);
        Address { document: self, hops: Vec::new(), slot, node, expansion: None, before: &[] }.then(path)
    }
}

impl<'d> Address<'d> {
    pub fn then(&self, path: &[Step]) -> Result<Self, String> {
        let mut at = self.clone();
        for (index, step) in path.iter().enumerate() {
            match (at.slot, step) {
                (Slot::Entity(entity), Step::Key(key)) => at.enter(entity, key, path.get(index + 1))?,
                (Slot::Named(_) | Slot::Sequenced(_), Step::Key(name)) if at.is_sequence() => {
                    at.hop_to_item(at.items().iter().position(|item| item.entry(name).is_some()));
                    at.hop_to_key(name);
                }
                (_, Step::Key(key)) => at.hop_to_key(key),
                (_, Step::Index(index)) if *index > at.items().len() => {
                    return Err(format!("the list has no item {index}; {} would add one", at.items().len()));
                }
                (_, Step::Index(index)) => at.hop_to_item(Some(*index).filter(|index| *index < at.items().len())),
            }
        }
        Ok(at)
    }

    fn items(&self) -> &'d [Node] {
        self.node.map_or(&[], Node::items)
    }

    fn is_sequence(&self) -> bool {
        match self.node.filter(|node| !node.is_null()) {
            Some(node) => node.list().is_some(),
            None => matches!(self.slot, Slot::Sequenced(_)),
        }
    }

    fn enter(&mut self, entity: &'static Entity, key: &str, next: Option<&Step>) -> Result<(), String> {
        let dialect = self.document.dialect;
        let written = |key: &str| self.node.and_then(|node| node.get(key)).is_some();
        if key == "operations" && entity.holds_operations() {
            let has_own =
                self.node.is_some_and(|node| node.entries().iter().any(|entry| !entity.is_known(entry.name())));
            let is_direct = matches!(next, Some(Step::Key(name)) if written(name) && !entity.is_known(name));
            if is_direct || (!written(key) && (!entity.has(key, dialect) || (has_own && dialect < Dialect::Tosca2_0))) {
                self.slot = entity.slot(key, Dialect::Tosca1_3);
                return Ok(());
            }
        }
        let is_operation = entity.holds_operations() && !entity.is_known(key) && dialect != Dialect::Tosca2_0;
        let is_own = written(key) || entity.has(key, dialect) || is_operation;
        let refused = || format!("{} has no `{key}` in {}", entity.noun, dialect.rules().title);
        let key = if is_own { key } else { entity.successor(key, dialect).ok_or_else(refused)? };
        let word = self.node.filter(|node| node.text().is_some());
        let prefers_short = [
            &grammar::OPERATION,
            &grammar::IMPLEMENTATION,
            &grammar::INLINE_RELATIONSHIP,
            &grammar::RELATIONSHIP_DEF,
            &grammar::CAPABILITY_DEF,
            &grammar::OPERATION_CALL,
            &grammar::WORKFLOW_CALL,
        ];
        let is_free = self.node.is_none_or(Node::is_null) && prefers_short.contains(&entity);
        match (entity.short_key(), word) {
            (Some(short), _)
                if short == key && (word.is_some() || is_free) && next.is_none_or(|next| *next == "primary".into()) =>
            {
                self.slot = entity.slot(key, dialect);
                return Ok(());
            }
            (Some(short), Some(word)) => {
                self.expansion = Some(Change::Set(self.path(), Value::map([(short, Value::of(word))])))
            }
            _ => {}
        }
        if self.node.is_some() {
            self.before = entity.keys_after(key);
        }
        self.hop_to_key(key);
        Ok(())
    }

    fn hop_to_key(&mut self, key: &str) {
        let entry = self.node.and_then(|node| node.entry(key));
        if entry.is_some() {
            self.before = &[];
        }
        let slot = self.slot.inner(Some(key), self.document.dialect);
        let is_holder = match slot {
            Slot::Entity(entity) => {
                let assigns = [
                    &grammar::CAPABILITY,
                    &grammar::OPERATION,
                    &grammar::NODE_FILTER,
                    &grammar::INLINE_RELATIONSHIP,
                    &grammar::INTERFACE,
                    &grammar::SCHEMA,
                    &grammar::RELATIONSHIP_DEF,
                ];
                assigns.contains(&entity)
            }
            // A policy without targets would apply to everything, and a step must list its activities.
            _ => !matches!(key, "members" | "targets" | "node_templates" | "steps" | "activities" | "action"),
        };
        (self.slot, self.node) = (slot, entry.map(|entry| &entry.value));
        self.hops.push(Hop { step: Some(key.into()), node: self.node, entry, is_holder });
    }

    fn hop_to_item(&mut self, index: Option<usize>) {
        let is_holder = matches!(self.slot, Slot::Named(_) | Slot::Sequenced(_));
        (self.slot, self.node) =
            (self.slot.inner(None, self.document.dialect), index.map(|index| &self.items()[index]));
        self.hops.push(Hop { step: index.map(Step::Index), node: self.node, entry: None, is_holder });
    }

    /// The way in the file, as far as the first item that is yet to be added.
    pub fn path(&self) -> Vec<Step> {
        self.hops.iter().map_while(|hop| hop.step.clone()).collect()
    }

    /// The key and value that are written there.
    pub fn entry(&self) -> Option<&'d Entry> {
        self.hops.last()?.entry
    }

    /// Whether what is there is written on this very path, and not reached through an alias or a merge key.
    pub fn is_in_place(&self) -> bool {
        let mut nodes = self.hops.iter().map_while(|hop| hop.node);
        self.document
            .root
            .as_ref()
            .and_then(|root| nodes.try_fold(root, |outer, node| outer.span().contains(node.span()).then_some(node)))
            .is_some()
    }

    pub fn set(&self, value: Value) -> Vec<Change> {
        let path = self.path();
        let value = if self.document.dialect.is_call(&value) { value.in_flow() } else { value };
        let inside = self.hops.iter().skip(path.len() + 1).rev().fold(value, |value, hop| match &hop.step {
            Some(Step::Key(key)) => Value::map([(key.as_str(), value)]),
            _ => Value::list([value]),
        });
        let change = match self.hops[..path.len()].last() {
            _ if path.len() == self.hops.len() => Change::SetBefore(path, inside, self.before),
            Some(list) if list.node.is_none() => Change::SetBefore(path, Value::list([inside]), self.before),
            _ => Change::Append(path, inside),
        };
        self.expansion.iter().cloned().chain([change]).collect()
    }

    /// Takes with it the maps and lists that it leaves empty, unless a comment or an anchor would go too.
    pub fn remove(&self) -> Option<Change> {
        self.node?;
        let text = self.document.source.text();
        let goes_too = |depth: &usize| {
            let holder = &self.hops[depth - 1];
            let inner = &self.hops[*depth];
            let written = inner.entry.map(|entry| entry.key.span()).or(inner.node.map(Node::span));
            let is_alone = match (holder.entry, written) {
                (Some(entry), Some(span)) => entry.holds_only(text, &[span]),
                _ => holder.node.is_some_and(|item| item.entries().len() == 1),
            };
            holder.is_holder && is_alone && Self { hops: self.hops[..*depth].to_vec(), ..self.clone() }.is_in_place()
        };
        // A file that names no version is known as TOSCA by its sections, so those stay.
        let outermost = if self.document.root.as_ref()?.entry(VERSION_KEY).is_some() { 1 } else { 2 };
        let depth = (outermost..self.hops.len()).rev().take_while(goes_too).last().unwrap_or(self.hops.len());
        Some(Change::Remove(self.path()[..depth].to_vec()))
    }
}
