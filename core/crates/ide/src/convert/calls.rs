//! Function calls get their `$`, and data that starts with one gets a second.
//!
//! The grammar says where a value stands, and only a value can be a call. Inside a value every key is data, whatever
//! its name, and the value's type says whether a map with one key is a call.

use tosca_analysis::dialect::grammar::{self, Entity};
use tosca_analysis::dialect::{Call, Dialect, Document, Slot};
use tosca_analysis::model::{Kind, Template};
use tosca_analysis::types::{Base, Features, Shape, Types};
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Node, Value};

use super::Pass;

/// One walk through a file. What an alias shares is read as its first user reads it.
struct Walk {
    entities: HashMap<Span, &'static Entity>,
    seen: HashSet<Span>,
}

/// The maps that look like calls, and are values of a data type with a property of that name.
pub(super) fn lookalikes(types: &Types, document: &Document) -> HashSet<Span> {
    fn in_value(types: &Types, node: &Node, shape: &Shape<'_>, found: &mut HashSet<Span>) {
        if types.call(node, shape).is_some() {
            return;
        }
        found.extend(node.only_entry().map(|entry| entry.key.span()));
        let features = types.features(if let Base::Complex(id) = shape.base { Some(id) } else { None });
        node.items().iter().for_each(|item| in_value(types, item, &types.entry_shape(shape), found));
        for entry in node.entries() {
            let def = features.properties.get(entry.name());
            in_value(
                types,
                &entry.value,
                &def.map_or_else(|| types.entry_shape(shape), |def| types.shape_of(def)),
                found,
            );
        }
    }
    let mut found = HashSet::default();
    let mut in_template = |template: &Template, features: &Features| {
        for entry in &template.properties {
            if let Some(def) = features.properties.get(entry.name()) {
                in_value(types, &entry.value, &types.shape_of(def), &mut found);
            }
        }
    };
    if let Some(topology) = &document.model.topology {
        let nodes = topology.nodes.iter().map(|node| (Kind::Node, &**node));
        let relationships = topology.relationships.iter().map(|template| (Kind::Relationship, &**template));
        let groups = topology.groups.iter().map(|group| (Kind::Group, &group.template));
        let policies = topology.policies.iter().map(|policy| (Kind::Policy, &policy.template));
        for (kind, template) in nodes.chain(relationships).chain(groups).chain(policies) {
            let features = types.features(types.find(kind, template.type_name.as_ref()));
            in_template(template, features);
            for capability in &template.capabilities {
                if let Some(def) = features.capabilities.get(&capability.name.text) {
                    in_template(capability, &types.capability_features(def));
                }
            }
        }
    }
    let of_types = document.model.types.iter().flat_map(|def| &def.members.properties);
    let of_topology =
        document.model.topology.iter().flat_map(|topology| topology.inputs.iter().chain(&topology.outputs));
    for def in of_types.chain(of_topology) {
        for value in def.default.iter().chain(&def.value) {
            in_value(types, value, &types.shape([&def.schema]), &mut found);
        }
    }
    found
}

fn escaped(node: &Node) -> Option<Value> {
    node.text().filter(|text| text.starts_with('$')).map(|text| format!("${text}").as_str().into())
}

impl Pass<'_> {
    pub(super) fn calls(&mut self) {
        let Some(root) = &self.document.root else { return };
        let entities =
            self.document.entities().into_iter().map(|written| (written.node.target().span(), written.entity));
        let walk = &mut Walk { entities: entities.collect(), seen: HashSet::default() };
        // What is only stored for aliases goes last, so that its users decide what it is.
        let (stores, sections): (Vec<_>, Vec<_>) =
            root.entries().iter().partition(|entry| Document::only_stores(entry.name()));
        for section in sections.into_iter().chain(stores) {
            self.calls_under(&grammar::FILE, section.name(), &section.value, walk);
        }
    }

    fn calls_under(&mut self, entity: &Entity, key: &str, node: &Node, walk: &mut Walk) {
        match key {
            // These are never evaluated.
            "description" | "metadata" => node.target().walk(&mut |inner| _ = walk.seen.insert(inner.span())),
            _ => self.calls_in(node, entity.slot(key, self.document.dialect), walk),
        }
    }

    fn calls_in(&mut self, node: &Node, slot: Slot, walk: &mut Walk) {
        let node = node.target();
        if !walk.seen.insert(node.span()) {
            return;
        }
        let may_be_bare = |entity| [&grammar::PROPERTY, &grammar::ATTRIBUTE, &grammar::PARAMETER].contains(&entity);
        let slot = match (slot, walk.entities.get(&node.span())) {
            (Slot::Named(_) | Slot::Sequenced(_), _) => slot,
            _ if self.call_at(node).is_some() => Slot::Value,
            (_, Some(entity)) => Slot::Entity(entity),
            (Slot::Entity(entity), None) if may_be_bare(entity) => Slot::Value,
            _ => slot,
        };
        let dialect = self.document.dialect;
        let call = self.call_at(node).filter(|_| slot == Slot::Value);
        match (&call, escaped(node)) {
            (Some(call), _) => self.call(call),
            (_, Some(text)) if slot == Slot::Value => self.batch.rewrite(node.span(), text),
            _ => {}
        }
        node.items().iter().for_each(|item| self.calls_in(item, slot.inner(None, dialect), walk));
        for entry in node.entries() {
            let key = &entry.key;
            if self.call_at(key).is_some() || (slot == Slot::Value && escaped(key).is_some()) {
                self.batch.rewrite(key.span(), self.value(key));
            }
            match slot {
                Slot::Entity(entity) => self.calls_under(entity, entry.name(), &entry.value, walk),
                _ => self.calls_in(&entry.value, slot.inner(Some(entry.name()), dialect), walk),
            }
        }
    }

    pub(super) fn call_at<'n>(&self, node: &'n Node) -> Option<Call<'n>> {
        self.document.dialect.call(node).filter(|call| !self.lookalikes.contains(&call.span))
    }

    fn call(&mut self, call: &Call<'_>) {
        self.batch.rewrite(call.span, format!("${}", call.name).as_str().into());
        if Dialect::Tosca2_0.functions().all(|function| function.name != call.name) {
            self.note(call.span, format!("TOSCA 2.0 has no `{}`; the orchestrator must supply it", call.name));
        }
        let path = self.subjects.path(call);
        if let Some(caveat) = path.caveat {
            self.note(call.span, caveat);
        }
        for (index, word) in path.replaced {
            self.batch.rewrite(call.arguments[index].span(), word.as_str().into());
        }
        for (index, words) in path.steps {
            self.batch.insert_before(&call.arguments[index], words.iter().map(|word| word.as_str().into()).collect());
        }
    }

    /// A value for a place that is written anew.
    pub(super) fn value(&self, node: &Node) -> Value {
        if !self.target.rules().has_paths {
            return Value::of(node);
        }
        if let Some(call) = self.call_at(node) {
            let mut arguments: Vec<_> = call.arguments.iter().map(|item| self.value(item)).collect();
            let path = self.subjects.path(&call);
            for (index, word) in path.replaced {
                arguments[index] = word.as_str().into();
            }
            for (index, words) in path.steps.into_iter().rev() {
                arguments.splice(index..index, words.iter().map(|word| word.as_str().into()));
            }
            return Value::map([(&*format!("${}", call.name), Value::list(arguments))]).in_flow();
        }
        match Value::of(node) {
            Value::List { flow, .. } => {
                Value::List { items: node.items().iter().map(|item| self.value(item)).collect(), flow }
            }
            Value::Map { flow, .. } => Value::Map {
                entries: node
                    .entries()
                    .iter()
                    .map(|entry| (self.value(&entry.key), self.value(&entry.value)))
                    .collect(),
                flow,
            },
            other => escaped(node).unwrap_or(other),
        }
    }
}
