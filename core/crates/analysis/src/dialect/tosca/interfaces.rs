//! Interfaces, operations and artifacts, which types and templates write alike.

use std::sync::Arc;

use tosca_syntax::yaml::{Change, Entry, Node, Value};

use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::Dialect;
use crate::dialect::grammar::{self, Entity, bit};
use crate::dialect::reader::{Fields, Reader};
use crate::model::{Artifact, Implementation, Interface, Kind, Name, Operation, Template};

impl Reader {
    pub(in crate::dialect) fn interfaces(&mut self, holder: Fields<'_>) -> Vec<Arc<Interface>> {
        let mut all = Vec::new();
        for key in ["interfaces", "source_interfaces", "target_interfaces"] {
            all.extend(self.each(holder.get(key), |reader, name, entry| {
                let fields = reader.interface_fields(entry, &grammar::INTERFACE);
                let interface = reader.interface_body(name, entry, fields, &grammar::INTERFACE);
                Arc::new(Interface { is_at_target: key == "target_interfaces", ..interface })
            }));
        }
        all
    }

    /// Before 2.0, any key that the grammar does not have is the name of an operation.
    fn is_operation(&self, entry: &Entry, entity: &'static Entity) -> bool {
        let is_key = entity.versions(entry.name(), bit(self.dialect)) != 0;
        self.dialect == Dialect::Cloudify || (self.dialect < Dialect::Tosca2_0 && !is_key)
    }

    pub(super) fn interface_fields<'n>(&mut self, entry: &'n Entry, entity: &'static Entity) -> Fields<'n> {
        if entry.value.map().is_none() {
            return self.fields(entry, entity);
        }
        let operations: Vec<_> =
            entry.value.entries().iter().filter(|entry| self.is_operation(entry, entity)).map(Entry::span).collect();
        self.fields_of(&entry.value, entry.key.span(), entity, |entry| operations.contains(&entry.span()))
    }

    pub(super) fn interface_body(
        &mut self,
        name: Name,
        entry: &Entry,
        fields: Fields<'_>,
        entity: &'static Entity,
    ) -> Interface {
        let direct: Vec<_> = entry.value.entries().iter().filter(|entry| self.is_operation(entry, entity)).collect();
        let mut interface = Interface {
            name,
            type_name: None,
            inputs: Vec::new(),
            is_at_target: false,
            operations: self.lower_all(direct, Self::operation),
        };
        if self.dialect != Dialect::Cloudify {
            interface.type_name = self
                .type_name(fields.get("type").filter(|entry| !self.is_operation(entry, entity)), &[Kind::Interface]);
            interface.inputs = self.inputs(fields.get("inputs"));
            for key in ["operations", "notifications"] {
                interface.operations.extend(self.each(fields.get(key), Self::operation));
            }
        }
        interface
    }

    fn operation(&mut self, name: Name, entry: &Entry) -> Arc<Operation> {
        let runner = entry.value.get("implementation").unwrap_or(&entry.value);
        let host = runner.get("operation_host").or(entry.value.get("executor")).and_then(Name::of);
        let task = (self.dialect == Dialect::Cloudify)
            .then(|| {
                Name::of(runner).or_else(|| runner.is_empty().then(|| Name { text: "".into(), span: runner.span() }))
            })
            .flatten();
        let plain =
            |implementation| Operation { name, implementation, task, host, inputs: Vec::new(), outputs: Vec::new() };
        if self.dialect == Dialect::Cloudify {
            self.cloudify_scripts(&entry.value, "implementation");
        }
        if entry.value.text().is_some() {
            return Arc::new(plain(self.implementation(Some(entry))));
        }
        if entry.value.list().is_some_and(<[Node]>::is_empty) && self.dialect < Dialect::Tosca2_0 {
            let span = entry.value.span();
            let remedy = Remedy::Changes(span.file, vec![Change::Rewrite(span, Value::map([]))]);
            let message = "an operation without keys is `{}`, not `[]`; other tools may reject it";
            self.diagnostics.push(
                Diagnostic::new(Code::LooseNotation, span, message).with_fix(Fix::safe("Change to `{}`", remedy)),
            );
            return Arc::new(plain(None));
        }
        let fields = self.fields(entry, &grammar::OPERATION);
        self.inputs(fields.get("outputs"));
        let outputs = fields.value("outputs").map_or(&[][..], Node::entries).iter();
        let outputs = outputs.map(|output| output.value.get("mapping").unwrap_or(&output.value).clone());
        Arc::new(Operation {
            inputs: self.inputs(fields.get("inputs")),
            outputs: outputs.filter(|mapping| mapping.list().is_some()).collect(),
            ..plain(self.implementation(fields.get("implementation")))
        })
    }

    pub(super) fn implementation(&mut self, entry: Option<&Entry>) -> Option<Implementation> {
        let entry = entry.filter(|entry| !entry.value.is_null() && self.dialect != Dialect::Cloudify)?;
        let name = Name::of(&entry.key)?;
        let mut nodes = vec![&entry.value];
        // An artifact may stand in for the map that would hold it.
        if entry.value.text().is_none() && entry.value.entry("file").is_none() {
            let fields = self.fields(entry, &grammar::IMPLEMENTATION);
            nodes = fields.value("primary").into_iter().chain(self.list(fields.get("dependencies"))).collect();
        }
        let artifacts = nodes.into_iter().map(|node| self.artifact(name.clone(), node)).collect();
        Some(Implementation { span: entry.key.span(), artifacts })
    }

    pub(super) fn artifacts(&mut self, section: Option<&Entry>) -> Vec<Arc<Artifact>> {
        let entries = self.map_or_sequenced(section);
        self.lower_all(entries, |reader, name, entry| Arc::new(reader.artifact(name, &entry.value)))
    }

    fn artifact(&mut self, name: Name, node: &Node) -> Artifact {
        let mut artifact = Artifact { template: Template::new(name, node), file: Name::of(node), repository: None };
        if artifact.file.is_some() {
            return artifact;
        }
        if node.map().is_none() {
            self.wrong_item(node, &format!("an artifact must be a path or a map, not {}", node.describe()));
            return artifact;
        }
        // A dependency may be written under a name of its own.
        let node =
            node.only_entry().map(|entry| &entry.value).filter(|inner| inner.entry("file").is_some()).unwrap_or(node);
        let fields = self.fields_of(node, artifact.template.name.span, &grammar::ARTIFACT, |_| false);
        let type_name = self.require(fields, "type");
        // In Alien4Cloud a type may leave the file to its templates, and those may leave it to whoever deploys.
        let file = match fields.get("file") {
            Some(file) if self.extended && file.value.entry("get_input_artifact").is_some() => {
                self.loose(file.key.span(), "`get_input_artifact` is Alien4Cloud's own function");
                None
            }
            None if self.extended => {
                self.loose(artifact.template.name.span, "an artifact needs the key `file`");
                None
            }
            _ => self.require(fields, "file"),
        };
        artifact.template.type_name = self.type_name(type_name, &[Kind::Artifact]);
        artifact.template.properties = self.map(fields.get("properties")).to_vec();
        artifact.file = self.name(file.filter(|file| self.dialect.call(&file.value).is_none()));
        artifact.repository = self.name(fields.get("repository"));
        artifact
    }
}
