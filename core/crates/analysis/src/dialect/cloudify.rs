//! Lowers a Cloudify blueprint.
//!
//! Its sections stand at the top of the file. A node has no requirements or capabilities, only a
//! list of relationships; each becomes an assignment that is named after its type.

use std::sync::Arc;

use tosca_syntax::yaml::{Entry, Node, Step, Value};

use super::grammar::{self, Entity};
use super::profiles::BUILT_IN_FILES;
use super::reader::{Reader, Written};
use super::version::VERSION_KEY;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::model::{Assignment, Import, Kind, Model, Name, Template, TopologyTemplate, TypeDef};

/// Keys that came after DSL 1.0, with the minor version that first had each.
const LATER_KEYS: [(&Entity, &str, u8); 11] = [
    (&grammar::OPERATION, "max_retries", 1),
    (&grammar::OPERATION, "retry_interval", 1),
    (&grammar::FILE, "description", 2),
    (&grammar::FILE, "dsl_definitions", 2),
    (&grammar::FILE, "data_types", 2),
    (&grammar::FILE, "policies", 3),
    (&grammar::FILE, "resource_tags", 3),
    (&grammar::NODE, "capabilities", 3),
    (&grammar::PARAMETER, "display_label", 3),
    (&grammar::PARAMETER, "hidden", 3),
    (&grammar::PARAMETER, "item_type", 4),
];

const EXECUTORS: [&str; 2] = ["central_deployment_agent", "host_agent"];

/// The one type that `policies` can have.
const SCALING: &str = "cloudify.policies.scaling";

impl Reader {
    pub(super) fn cloudify_file(&mut self, root: &Node) -> Model {
        self.written = Some(Vec::new());
        let model = self.cloudify_sections(root);
        let version = root.get(VERSION_KEY).and_then(Node::text);
        let minor = version.and_then(|version| version.strip_prefix("cloudify_dsl_1_")?.parse::<u8>().ok());
        for Written { entity, node } in self.written.take().unwrap_or_default() {
            for (_, key, since) in LATER_KEYS
                .iter()
                .filter(|(owner, _, since)| *owner == entity && minor.is_some_and(|minor| minor < *since))
            {
                if let Some(entry) = node.entry(key) {
                    self.report(
                        Code::KeyNotInVersion,
                        entry.key.span(),
                        format!("`{key}` needs `cloudify_dsl_1_{since}` or later"),
                    );
                }
            }
            // Our own profile describes its types all the same.
            let is_undescribed =
                [&grammar::NODE, grammar::type_entity(Kind::Node), grammar::type_entity(Kind::Relationship)]
                    .contains(&entity);
            if let Some(entry) =
                node.entry("description").filter(|_| is_undescribed && root.span().file.0 >= BUILT_IN_FILES)
            {
                self.report(
                    Code::VendorKey,
                    entry.key.span(),
                    format!("{} has no `description` in Cloudify, whose own parser will reject it", entity.noun),
                );
            }
        }
        model
    }

    /// Since DSL 1.5 a plugin's import may be a map that gives its settings.
    fn cloudify_import(&mut self, item: &Node) -> Option<Import> {
        let location = Name::of(item.only_entry().map_or(item, |entry| &entry.key));
        if location.is_none() {
            self.wrong_item(item, "an import must be a path, a URL or a plugin");
        }
        location.map(import)
    }

    /// An operation or a workflow names its script alone, under `key`, or as the script plugin's input.
    pub(super) fn cloudify_scripts(&mut self, runner: &Node, key: &str) {
        let input = ["inputs", "parameters"].into_iter().find_map(|section| runner.get(section)?.get("script_path"));
        let input = input.map(|input| input.get("default").unwrap_or(input));
        let implementation = Name::of(runner.get(key).unwrap_or(runner));
        self.tasks.extend(implementation.clone().filter(|_| key != "source"));
        self.scripts.extend(implementation.into_iter().chain(input.and_then(Name::of)));
        self.one_of(runner.get("executor"), "an executor", &EXECUTORS);
    }

    fn one_of(&mut self, value: Option<&Node>, noun: &str, known: &[&str]) {
        if let Some(name) = value.and_then(Name::of).filter(|name| !known.contains(&&**name)) {
            let diagnostic = Diagnostic::new(Code::InvalidValue, name.span, format!("`{name}` is not {noun}"));
            self.diagnostics.push(diagnostic.suggest(&name, known.iter().copied()));
        }
    }

    fn cloudify_plugin(&mut self, name: Name, entry: &Entry) -> Name {
        let skipped = self.skipped;
        let fields = self.fields(entry, &grammar::PLUGIN);
        let executor = self.require(fields, "executor");
        self.one_of(executor.map(|entry| &entry.value), "an executor", &EXECUTORS);
        let is_installed = self.boolean(fields.get("install")) != Some(false);
        if is_installed && fields.any(&["source", "package_name"]).is_none() && self.skipped == skipped {
            let message = format!("the plugin `{name}` needs a `source` or a `package_name`, or `install: false`");
            self.report(Code::MissingKey, name.span, message);
        }
        self.skipped = skipped;
        name
    }

    /// In a type, an operation's input is a definition. Only a template gives a value alone.
    fn cloudify_defined_inputs(&mut self, def: &TypeDef) {
        let operations = def.members.interfaces.iter().flat_map(|interface| &interface.operations);
        let is_value = |value: &Node| !value.is_null() && value.map().is_none();
        for input in operations.flat_map(|operation| &operation.inputs).filter(|input| input.bare) {
            if let Some(value) = input.value.as_ref().filter(|value| is_value(value)) {
                let fix = self.rewriting("Make it the default", value, Value::map([("default", Value::of(value))]));
                let message = format!("in a type, the input `{}` must be a definition, and not a value", input.name);
                self.diagnostics.push(
                    Diagnostic::new(Code::WrongShape, input.name.span, message).with_fix(Fix { safe: false, ..fix }),
                );
            }
        }
    }

    fn cloudify_sections(&mut self, root: &Node) -> Model {
        let fields = self.fields_of(root, root.span(), &grammar::FILE, |_| false);
        let imports = self.list(fields.get("imports")).iter().filter_map(|item| self.cloudify_import(item)).collect();
        let mut model = Model { imports, ..Model::default() };
        model.partial = self.skipped > 0;
        model.plugins = self.each(fields.get("plugins"), Self::cloudify_plugin);
        for (section, key) in [("workflows", "mapping"), ("policy_types", "source"), ("policy_triggers", "source")] {
            let runners = fields.value(section).map_or(&[][..], Node::entries);
            runners.iter().for_each(|runner| self.cloudify_scripts(&runner.value, key));
        }
        for section in root.entries() {
            let kind = match section.name() {
                "node_types" => Kind::Node,
                "relationships" => Kind::Relationship,
                "data_types" => Kind::Data,
                "policy_types" => Kind::Policy,
                _ => continue,
            };
            model.types.extend(self.each(Some(section), |reader, name, entry| reader.type_def(kind, name, entry)));
        }
        model.types.iter().for_each(|def| self.cloudify_defined_inputs(def));
        if fields.any(&["node_templates", "inputs", "outputs", "groups"]).is_some() {
            let outputs = ["outputs", "capabilities"]
                .into_iter()
                .flat_map(|key| self.parameters(fields.get(key), &grammar::PARAMETER));
            model.topology = Some(TopologyTemplate {
                outputs: outputs.collect(),
                inputs: self.parameters(fields.get("inputs"), &grammar::PARAMETER),
                nodes: self.each(fields.get("node_templates"), Self::cloudify_node),
                groups: self.each(fields.get("groups"), |reader, name, entry| {
                    let fields = reader.fields(entry, &grammar::GROUP);
                    reader.collective(Template::new(name, &entry.value), fields, "members")
                }),
                policies: self.each(fields.get("policies"), |reader, name, entry| {
                    let fields = reader.fields(entry, &grammar::POLICY);
                    let type_name = reader.require(fields, "type");
                    reader.one_of(type_name.map(|entry| &entry.value), "a type that a policy can have", &[SCALING]);
                    let template = reader.assignments(name, &entry.value, fields);
                    reader.collective(template, fields, "targets")
                }),
                partial: model.partial,
                ..TopologyTemplate::default()
            });
        }
        model
    }

    fn cloudify_node(&mut self, name: Name, entry: &Entry) -> Arc<Template> {
        // One with relationships alone adds them to the node of its name in another file.
        let (mut node, fields) = match entry.value.only_entry().filter(|only| only.name() == "relationships") {
            Some(_) => (Template::new(name, &entry.value), self.fields(entry, &grammar::NODE)),
            None => self.typed(name, entry, &grammar::NODE, &[Kind::Node]),
        };
        fields.get("instances").into_iter().for_each(|entry| _ = self.fields(entry, &grammar::INSTANCES));
        // Such a node stands for something that exists already, and needs none of the values that would make it.
        node.partial |= node.property("use_external_resource").and_then(|entry| entry.value.boolean()) == Some(true);
        for (index, item) in self.list(fields.get("relationships")).iter().enumerate() {
            node.requirements.extend(self.cloudify_relationship(index, item));
        }
        Arc::new(node)
    }

    fn cloudify_relationship(&mut self, index: usize, item: &Node) -> Option<Arc<Assignment>> {
        let Some(first) = item.entries().first() else {
            self.wrong_item(item, "a relationship must be a map with a `type` and a `target`");
            return None;
        };
        let fields = self.fields_of(item, first.key.span(), &grammar::INLINE_RELATIONSHIP, |_| false);
        let type_name = self.require(fields, "type");
        let target = self.require(fields, "target");
        let name = self.name(type_name)?;
        let relationship = Template { type_name: Some(name.clone()), ..self.assignments(name.clone(), item, fields) };
        Some(Arc::new(Assignment {
            name,
            span: item.span(),
            handle: item.span(),
            path: vec![Step::Index(index)],
            body: item.clone(),
            node: self.name(target),
            capability: None,
            relationship: Some(Box::new(relationship)),
            count: Some(1),
            optional: false,
            filtered: false,
            filter: None,
            expressions: Vec::new(),
        }))
    }
}

/// `namespace--location`, or a location alone.
fn import(written: Name) -> Import {
    let part = |text: &str| Name { text: text.into(), span: written.span };
    match written.split_once("--").filter(|(namespace, _)| !namespace.contains(['/', ':', '.'])) {
        Some((namespace, location)) => {
            Import { location: part(location), is_profile: false, repository: None, namespace: Some(part(namespace)) }
        }
        None => Import { location: written, is_profile: false, repository: None, namespace: None },
    }
}
