//! Lowers a Cloudify blueprint.
//!
//! Its sections stand at the top of the file. A node has no requirements or capabilities, only a
//! list of relationships; each becomes an assignment that is named after its type.

use std::sync::Arc;

use super::grammar;
use super::reader::Reader;
use crate::model::{Assignment, Import, Kind, Model, Name, Template, Topology};
use crate::syntax::{Entry, Node, Step};

impl Reader {
    pub(super) fn cloudify_file(&mut self, root: &Node) -> Model {
        let fields = self.fields_of(root, root.span(), &grammar::FILE, |_| false);
        let mut model =
            Model { imports: self.names(fields.get("imports")).into_iter().map(import).collect(), ..Model::default() };
        model.partial = self.skipped > 0;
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
        if fields.any(&["node_templates", "inputs", "outputs", "groups"]).is_some() {
            let outputs = ["outputs", "capabilities"]
                .into_iter()
                .flat_map(|key| self.parameters(fields.get(key), &grammar::PARAMETER));
            model.topology = Some(Topology {
                outputs: outputs.collect(),
                inputs: self.parameters(fields.get("inputs"), &grammar::PARAMETER),
                nodes: self.each(fields.get("node_templates"), Self::cloudify_node),
                groups: self.each(fields.get("groups"), |reader, name, entry| {
                    let fields = reader.fields(entry, &grammar::GROUP);
                    reader.collective(Template::new(name, &entry.value), fields, "members")
                }),
                policies: self.each(fields.get("policies"), |reader, name, entry| {
                    let fields = reader.fields(entry, &grammar::POLICY);
                    let template = reader.assignments(name, &entry.value, fields);
                    reader.collective(template, fields, "targets")
                }),
                partial: model.partial,
                ..Topology::default()
            });
        }
        model
    }

    fn cloudify_node(&mut self, name: Name, entry: &Entry) -> Arc<Template> {
        let (mut node, fields) = self.typed(name, entry, &grammar::NODE, &[Kind::Node]);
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
        let (type_name, target) = (self.require(fields, "type"), self.require(fields, "target"));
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
