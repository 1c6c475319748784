//! The names that stand by themselves: of types, nodes, inputs, steps and members.

use smol_str::SmolStr;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::Span;

use super::Resolver;
use crate::dialect::Document;
use crate::model::{Activity, Item, Kind, Name, Part, TopologyTemplate};
use crate::types::{Features, Refined, TypeId};

impl Resolver<'_> {
    pub(super) fn note(&self, span: Span, definition: &Name) {
        if let Some(noted) = &self.noted {
            noted.borrow_mut().resolved.push((span, definition.span));
        }
    }

    pub(super) fn stray(&self, name: &Name, features: &Features) {
        if let Some(noted) = &self.noted {
            let defined = features.properties.values().map(|def| def.first().name.clone()).collect();
            noted.borrow_mut().strays.push((name.clone(), defined));
        }
    }

    /// Notes a member of the first of these sections that has it.
    pub(super) fn note_member(&self, name: &Name, features: &Features, sections: &[&str]) {
        let found = sections.iter().find_map(|section| features.origin(section, name));
        found.inspect(|definition| self.note(name.span, definition));
    }

    pub(super) fn note_type(&self, name: &Name, kinds: &[Kind]) {
        let found = kinds.iter().find_map(|kind| self.types.find(*kind, Some(name)));
        found.inspect(|id| self.note(name.span, &self.types.def(*id).name));
    }

    /// Whether it is the name of such a part.
    fn note_part(&self, name: &Name, parts: &[Part]) -> bool {
        let found = parts.iter().find_map(|part| self.graph.name_of(&Item::Part(*part, name.to_string())));
        found.inspect(|definition| self.note(name.span, definition)).is_some()
    }

    pub(super) fn note_names(&self) {
        for document in self.types.sources.own() {
            document.model.type_uses.iter().for_each(|used| self.note_type(&used.name, used.kinds));
            self.calls_in(document);
        }
        self.types.ids().filter(|id| !self.types.document(*id).is_built_in()).for_each(|id| self.in_type(id));
        for node in &self.graph.nodes {
            let template = &node.template;
            template.capabilities.iter().for_each(|own| self.note_member(&own.name, &node.features, &["capabilities"]));
        }
        for edge in &self.graph.edges {
            let assignment = &edge.assignment;
            self.note_member(&assignment.name, &self.graph.nodes[edge.source].features, &["requirements"]);
            assignment
                .node
                .iter()
                .filter(|name| self.graph.find(name).is_none())
                .for_each(|name| self.note_type(name, &[Kind::Node]));
            match (&assignment.capability, edge.target_node().filter(|_| edge.need.capability_name.is_some())) {
                (Some(name), Some(target)) => {
                    self.note_member(name, &self.graph.nodes[target].features, &["capabilities"])
                }
                (Some(name), None) => self.note_type(name, &[Kind::Capability]),
                (None, _) => {}
            }
            let relationship = assignment.relationship.as_ref().and_then(|written| written.type_name.as_ref());
            relationship
                .filter(|name| !self.note_part(name, &[Part::Relationship]))
                .inspect(|name| self.note_type(name, &[Kind::Relationship]));
        }
        self.graph.topologies().for_each(|topology| self.in_topology(topology));
    }

    /// The nodes, inputs and types that a file's functions name.
    fn calls_in(&self, document: &Document) {
        let own = document.model.topology.as_ref();
        // An imported topology that is not merged has nodes and inputs of its own.
        let is_ours = own.is_none_or(|own| self.graph.topologies().any(|topology| std::ptr::eq(topology, own)));
        let workflows = || own.into_iter().flat_map(|topology| &topology.workflows);
        for (function, name) in document.first_arguments() {
            let local = || {
                let mut inputs = workflows()
                    .filter(|workflow| workflow.span.contains(name.span))
                    .flat_map(|workflow| &workflow.inputs);
                inputs.find(|input| input.name.text == name.text)
            };
            match function.name {
                "get_nodes_of_type" => self.note_type(&name, &[Kind::Node]),
                _ if !is_ours => {}
                "get_input" if let Some(input) = local() => self.note(name.span, &input.name),
                "get_input" => _ = self.note_part(&name, &[Part::Input]),
                _ if function.names_node => _ = self.note_part(&name, &[Part::Node, Part::Relationship, Part::Group]),
                _ => {}
            }
        }
    }

    fn in_type(&self, id: TypeId) {
        fn refinements<T>(resolver: &Resolver<'_>, table: &IndexMap<SmolStr, Refined<T>>, name: impl Fn(&T) -> &Name) {
            table.values().for_each(|def| resolver.note(name(def.last()).span, name(def.first())));
        }
        let def = self.types.def(id);
        let features = self.types.features(Some(id));
        let offered = features.capabilities.values().map(|capability| self.types.capability_features(capability));
        for features in offered.chain([features.clone()]) {
            refinements(self, &features.properties, |def| &def.name);
            refinements(self, &features.attributes, |def| &def.name);
        }
        refinements(self, &features.capabilities, |def| &def.name);
        refinements(self, &features.requirements, |def| &def.name);
        refinements(self, &features.interfaces, |def| &def.name);
        refinements(self, &self.types.operations(Some(id), []).operations, |def| &def.name);
        for requirement in &def.members.requirements {
            let Some(name) = &requirement.capability else { continue };
            self.note_type(name, &[Kind::Capability]);
            let node =
                features.requirements.get(&requirement.name.text).and_then(|def| def.latest(|def| def.node.as_ref()));
            self.note_member(name, self.types.features(self.types.find(Kind::Node, node)), &["capabilities"]);
        }
    }

    fn in_topology(&self, topology: &TopologyTemplate) {
        topology.node_mentions().into_iter().for_each(|name| _ = self.note_part(name, &[Part::Node, Part::Group]));
        topology
            .relationships
            .iter()
            .flat_map(|template| &template.copy)
            .for_each(|name| _ = self.note_part(name, &[Part::Relationship]));
        let steps =
            topology.workflows.iter().flat_map(|workflow| workflow.steps.iter().map(move |step| (workflow, step)));
        for (workflow, step) in steps.clone() {
            for next in &step.next {
                workflow
                    .steps
                    .iter()
                    .find(|other| other.name.text == next.text)
                    .inspect(|other| self.note(next.span, &other.name));
            }
        }
        let triggers = topology.policies.iter().flat_map(|policy| &policy.triggers);
        triggers.clone().flat_map(|trigger| &trigger.focus.target).for_each(|name| self.note_type(name, &[Kind::Node]));
        for activity in
            steps.flat_map(|(_, step)| &step.activities).chain(triggers.flat_map(|trigger| &trigger.activities))
        {
            if let Activity::Inline { workflow, .. } = activity {
                self.note_part(workflow, &[Part::Workflow]);
            }
        }
        let Some(substitution) = &topology.substitution else { return };
        let outer = self.types.features(self.types.find(Kind::Node, substitution.node_type.as_ref()));
        substitution.workflows.iter().for_each(|name| _ = self.note_part(name, &[Part::Workflow]));
        let sections = [
            ("properties", &substitution.properties, Some(Part::Input)),
            ("attributes", &substitution.attributes, Some(Part::Output)),
            ("capabilities", &substitution.capabilities, None),
            ("requirements", &substitution.requirements, None),
        ];
        for (section, mappings, part) in sections {
            for mapping in mappings {
                mapping.name.iter().for_each(|name| self.note_member(name, outer, &[section]));
                match &mapping.to[..] {
                    [node, member, ..] if let Some(node) = self.graph.find(node) => {
                        self.note_member(member, &self.graph.nodes[node].features, &[section])
                    }
                    [name, ..] => _ = self.note_part(name, part.as_slice()),
                    [] => {}
                }
            }
        }
    }
}
