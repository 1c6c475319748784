//! Fields for the language's own keys, made from its outline.

use std::sync::Arc;

use tosca_analysis::dialect::grammar::{self as g, Entity};
use tosca_analysis::dialect::{Slot, catalog};
use tosca_analysis::model::{Item, Kind, Part};
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::source::path;
use tosca_syntax::yaml::{Node, Step, Value};

use super::fields::Words;
use super::{Adder, Control, Field, FormBuilder, below};

/// The keys that forms offer, in their order. Any other shows only where it is written.
const OFFERED: [&str; 31] = [
    "derived_from",
    "type",
    "capability",
    "node",
    "relationship",
    "file",
    "implementation",
    "description",
    "required",
    "default",
    "value",
    "occurrences",
    "count_range",
    "deploy_path",
    "entry_schema",
    "constraints",
    "validation",
    "properties",
    "attributes",
    "capabilities",
    "requirements",
    "valid_source_types",
    "valid_source_node_types",
    "valid_target_types",
    "valid_capability_types",
    "valid_target_node_types",
    "members",
    "targets",
    "interfaces",
    "operations",
    "inputs",
];

impl FormBuilder<'_> {
    pub(super) fn type_names(&self, kinds: &[Kind]) -> Words {
        let types = &self.topology.graph.types;
        let near = self.document.file;
        let mut cache = self.type_names.borrow_mut();
        cache
            .entry(kinds.to_vec())
            .or_insert_with(|| kinds.iter().flat_map(|kind| types.spellings(*kind, near)).map(String::from).collect())
            .clone()
    }

    fn control(&self, slot: Slot, key: &str) -> Control {
        let graph = self.topology.graph;
        match slot {
            Slot::Type(kinds) => Control::Choice { choices: self.type_names(kinds), textual: true, open: true },
            Slot::Node => Control::words(
                graph.parts(Part::Node).chain(graph.parts(Part::Group).filter(|_| key == "targets")),
                false,
            ),
            Slot::Word(["true", "false"]) => Control::Switch,
            Slot::Word(words) => Control::words(words, false),
            _ if matches!(key, "file" | "implementation" | "imports") => {
                let others = self
                    .topology
                    .store()
                    .contents
                    .keys()
                    .filter(|other| **other != self.document.path && path::is_yaml(other) == (key == "imports"));
                Control::words(others.map(|other| path::relative(path::folder(&self.document.path), other)), true)
            }
            Slot::Value if matches!(key, "occurrences" | "count_range") => Control::Items { textual: false },
            Slot::Text => Control::Text,
            _ => Control::Value,
        }
    }

    /// The fields of the entity at `path`.
    pub(super) fn keys(&self, path: &[Step], entity: &'static Entity) -> Vec<Field> {
        let dialect = self.document.dialect;
        let node = self.written(path);
        let type_name = self.written(&below(path, "type")).and_then(Node::text);
        let is_offered = |key: &&str| match *key {
            "entry_schema" => matches!(type_name, Some("list" | "map")) && entity.has(key, dialect),
            "value" => entity == &g::PARAMETER && matches!(self.item, Item::Part(Part::Output, _)),
            "required" | "default" | "constraints" | "validation"
                if matches!(self.item, Item::Part(Part::Output, _)) =>
            {
                false
            }
            "operations" => entity.holds_operations(),
            "properties" | "attributes" | "interfaces"
                if [&g::CAPABILITY_DEF, &g::RELATIONSHIP_DEF].contains(&entity) =>
            {
                false
            }
            "description"
                if [&g::OPERATION, &g::INTERFACE].contains(&entity)
                    || !dialect.rules().has_ports && entity.defines().is_some() =>
            {
                false
            }
            _ => entity.has(key, dialect),
        };
        let written = node
            .into_iter()
            .flat_map(Node::entries)
            .map(|entry| entry.name())
            .filter(|key| !entity.holds_operations() || entity.is_known(key));
        let keys: IndexSet<_> = OFFERED.into_iter().filter(is_offered).chain(written).collect();
        let field = |key: &str| {
            let clauses = match key {
                "constraints" => self.constraints(path),
                "validation" => self.validation(path),
                _ => None,
            };
            let own = self.parameter_at(path);
            let path = below(path, key);
            match own.filter(|_| matches!(key, "default" | "value")) {
                Some(def) => {
                    let typed = self.typed(key, path.clone(), def, self.at(&path).and_then(|at| at.entry()));
                    let is_boolean =
                        typed.control == Control::Switch || typed.written.as_ref().is_some_and(Value::is_boolean);
                    let is_named_secret = catalog().is_secret(&def.last().name) && !typed.is_call && !is_boolean;
                    Some(Field {
                        is_required: false,
                        description: String::new(),
                        hint: if typed.has_value() { typed.hint.clone() } else { String::new() },
                        takes_functions: key == "value",
                        is_secret: typed.is_secret || is_named_secret,
                        ..typed
                    })
                }
                None => clauses.or_else(|| self.grammar_field(key, path)),
            }
        };
        keys.into_iter().filter_map(field).collect()
    }

    /// `None` if the file's language has nothing at this path.
    pub(super) fn grammar_field(&self, name: &str, path: Vec<Step>) -> Option<Field> {
        let at = self.at(&path)?;
        let key = path
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
            .unwrap_or_default();
        let group = || self.group(name, &path);
        let entry = |name: &str, steps: &[Step]| {
            let field = self.grammar_field(name, [&path[..], steps].concat())?;
            let is_renamable = match (steps.last(), at.slot) {
                (Some(Step::Key(_)), Slot::Named(Slot::Entity(entity)) | Slot::Sequenced(Slot::Entity(entity))) => {
                    ![&g::NODE_FILTER, &g::OPERATION].contains(entity)
                }
                _ => false,
            };
            let type_label = field
                .children
                .iter()
                .find(|child| matches!(&*child.name, "type" | "capability"))
                .map(|child| catalog().display_name(Kind::Data, &child.text).into());
            Some(Field {
                is_removable: true,
                is_renamable,
                description: String::new(),
                type_label: type_label.unwrap_or_default(),
                text: if field.control == Control::Group { name.into() } else { field.text.clone() },
                ..field
            })
        };
        let written = at.node.filter(|node| !node.is_null());
        let fits = |node: &Node| match at.slot {
            Slot::Entity(entity) => node.map().is_some() || (node.text().is_some() && entity.short_key().is_some()),
            Slot::Named(_) | Slot::Sequenced(_) => node.text().is_none(),
            Slot::List(_) => node.list().is_some(),
            _ => true,
        };
        Some(match at.slot {
            _ if let Some(def) = self.parameter_at(&path).filter(|def| def.last().bare) => {
                Field { is_required: false, takes_functions: false, ..self.typed(name, path.clone(), def, at.entry()) }
            }
            // A group would hide a value of another shape.
            _ if !written.is_none_or(fits) => self.leaf(name, path.clone(), key)?,
            Slot::Entity(entity) => {
                let is_simple = [&g::SCHEMA, &g::RELATIONSHIP_DEF, &g::IMPLEMENTATION, &g::IMPORT].contains(&entity);
                match (entity.short_key(), at.node.map_or(0, |node| node.entries().len())) {
                    (Some(short), 0) if is_simple => self.leaf(name, below(&path, short), key)?,
                    (None, 0) if is_simple => self.leaf(name, path.clone(), key)?,
                    _ => group().with(self.keys(&path, entity)),
                }
            }
            Slot::Named(inner) | Slot::Sequenced(inner) => {
                let is_member = |name: &&str| key != "operations" || !g::INTERFACE.is_known(name);
                let named = at
                    .node
                    .into_iter()
                    .flat_map(Node::entries)
                    .map(|one| one.name())
                    .filter(is_member)
                    .filter_map(|name| entry(name, &[name.into()]));
                let listed = at.node.into_iter().flat_map(Node::items).enumerate().filter_map(|(index, item)| {
                    let name = item.entries().first()?.name();
                    entry(name, &[Step::Index(index), name.into()])
                });
                let adder = Adder { name: Some(Adder::any_name()), ..self.adder(*inner, key) };
                group().with(named.chain(listed)).adding_by(adder)
            }
            Slot::List(inner) => {
                let adder = self.adder(*inner, key);
                let count = at.node.map_or(0, |node| node.items().len());
                let item = |index| {
                    entry(&format!("{} {}", crate::vocabulary::term(&adder.noun), index + 1), &[Step::Index(index)])
                };
                let mut list = group().with((0..count).filter_map(item));
                // These lists are sets: of members, targets, types, directives or imports.
                let names = list.children.iter().filter(|child| child.control != Control::Group);
                let taken: Words = names.map(|child| child.text.clone()).collect();
                list.children.iter_mut().for_each(|child| Arc::make_mut(child).taken = taken.clone());
                list.adding_by(adder.excluding(&taken))
            }
            _ => self.leaf(name, path.clone(), key)?,
        })
    }

    fn leaf(&self, name: &str, path: Vec<Step>, key: &str) -> Option<Field> {
        let at = self.at(&path)?;
        let hint = match key {
            "required" => "true",
            "occurrences" | "count_range" => "e.g. [0, UNBOUNDED]",
            _ => "",
        };
        let takes_functions = at.slot == Slot::Value && path.iter().rev().nth(1) == Some(&"inputs".into());
        let is_prose = key == "description" || path.iter().rev().nth(1) == Some(&"metadata".into());
        let field = Field { hint: hint.into(), takes_functions, ..self.blank(name, at.slot, key, is_prose) };
        Some(self.filled(field, path, at.node))
    }

    /// An empty field for a slot. Only a value needs its `$` escaped, and prose is never a function.
    fn blank(&self, name: &str, slot: Slot, key: &str, is_prose: bool) -> Field {
        let field = Field { control: self.control(slot, key), ..Field::untyped(name) };
        match slot {
            Slot::Value => self.in_this_file(field),
            _ if is_prose => field,
            _ => Field { dialect: Some(self.document.dialect), ..field },
        }
    }

    /// Asks for what an entry cannot be without.
    pub(super) fn adder(&self, slot: Slot, key: &str) -> Adder {
        let noun = match key.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None if key == "metadata" || key.starts_with("valid_") => "entry".into(),
            None => key.trim_end_matches('s').replace('_', " "),
        };
        let ask = |name: &str, slot, key: &str, path| Field {
            path,
            is_required: true,
            ..self.blank(name, slot, key, key == "metadata")
        };
        let fields = match slot {
            Slot::Entity(entity) if entity != &g::IMPORT => {
                let dialect = self.document.dialect;
                let is_operation = entity == &g::OPERATION;
                let keys = ["derived_from", "type", "node_type", "capability", "file", "implementation"]
                    .into_iter()
                    .filter(|key| entity.has(key, dialect));
                let keys = keys.filter(|key| dialect.rules().has_ports || *key != "type" || entity != &g::INTERFACE);
                keys.map(|key| {
                    let is_data = key == "type" && entity.typed_by() == Some(Kind::Data);
                    let is_required = !is_data && !is_operation && key != "derived_from";
                    Field {
                        is_required,
                        text: if is_data && noun != "output" { "string".into() } else { String::new() },
                        ..ask(key, entity.slot(key, dialect), key, vec![key.into()])
                    }
                })
                .collect()
            }
            _ => vec![ask(
                if slot == Slot::Value || slot == Slot::Text { "value" } else { &noun },
                slot,
                key,
                Vec::new(),
            )],
        };
        Adder { noun, fields, attaches: key == "artifacts", ..Adder::default() }
    }
}
