//! Every place where a name refers to a definition. Renaming, going to a definition and the list
//! before a delete all read it.
//!
//! The rules resolve properties and paths anyway, and note what they find; the rest is gathered here.

use smol_str::SmolStr;

use super::Checker;
use crate::dialect::Document;
use crate::hashed::IndexMap;
use crate::model::{Activity, Item, Kind, Name, Part, Topology};
use crate::source::Span;
use crate::types::{Features, Refined, TypeId};

#[derive(Default)]
pub struct Mentions {
    /// A name, and the name in the first definition of what it means.
    pub resolved: Vec<(Span, Span)>,
    /// The same for the interface in `interface.operation`, which shares its span with the operation.
    pub qualifiers: Vec<(Span, Span)>,
    /// A property that its holder's type does not define, and the properties that the type does.
    pub strays: Vec<(Name, Vec<Name>)>,
}

impl Mentions {
    /// The definition that is named at `span`, or else `span` itself.
    pub fn origin(&self, span: Span) -> Span {
        self.resolved.iter().find(|(at, _)| *at == span).map_or(span, |(_, origin)| *origin)
    }

    /// In the order of the text.
    pub fn of(&self, origin: Span) -> Vec<Span> {
        let all = self.resolved.iter().chain(&self.qualifiers);
        let found = all.filter(|(at, of)| *of == origin && *at != origin).map(|(at, _)| *at);
        found.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

impl Checker<'_> {
    pub(super) fn mention(&self, span: Span, definition: &Name) {
        if let Some(mentions) = &self.mentions {
            mentions.borrow_mut().resolved.push((span, definition.span));
        }
    }

    pub(super) fn stray(&self, name: &Name, features: &Features) {
        if let Some(mentions) = &self.mentions {
            let defined = features.properties.values().map(|def| def.first().name.clone()).collect();
            mentions.borrow_mut().strays.push((name.clone(), defined));
        }
    }

    /// Notes a member of the first of these sections that has it.
    pub(super) fn mention_member(&self, name: &Name, features: &Features, sections: &[&str]) {
        let found = sections.iter().find_map(|section| features.origin(section, name));
        found.inspect(|definition| self.mention(name.span, definition));
    }

    pub(super) fn mention_type(&self, name: &Name, kinds: &[Kind]) {
        let found = kinds.iter().find_map(|kind| self.types.find(*kind, Some(name)));
        found.inspect(|id| self.mention(name.span, &self.types.def(*id).name));
    }

    /// Whether it is the name of such a part.
    fn mention_part(&self, name: &Name, parts: &[Part]) -> bool {
        let found = parts.iter().find_map(|part| self.graph.name_of(&Item::Part(*part, name.to_string())));
        found.inspect(|definition| self.mention(name.span, definition)).is_some()
    }

    pub(super) fn gather_mentions(&self) {
        for document in self.types.workspace.own() {
            document.model.type_uses.iter().for_each(|used| self.mention_type(&used.name, used.kinds));
            self.calls_in(document);
        }
        self.types.ids().filter(|id| !self.types.document(*id).is_built_in()).for_each(|id| self.in_type(id));
        for node in &self.graph.nodes {
            let template = &node.template;
            template
                .capabilities
                .iter()
                .for_each(|own| self.mention_member(&own.name, &node.features, &["capabilities"]));
        }
        for edge in &self.graph.edges {
            let assignment = &edge.assignment;
            self.mention_member(&assignment.name, &self.graph.nodes[edge.source].features, &["requirements"]);
            assignment
                .node
                .iter()
                .filter(|name| self.graph.find(name).is_none())
                .for_each(|name| self.mention_type(name, &[Kind::Node]));
            match (&assignment.capability, edge.target_node().filter(|_| edge.need.capability_name.is_some())) {
                (Some(name), Some(target)) => {
                    self.mention_member(name, &self.graph.nodes[target].features, &["capabilities"])
                }
                (Some(name), None) => self.mention_type(name, &[Kind::Capability]),
                (None, _) => {}
            }
            let relationship = assignment.relationship.as_ref().and_then(|written| written.type_name.as_ref());
            relationship
                .filter(|name| !self.mention_part(name, &[Part::Relationship]))
                .inspect(|name| self.mention_type(name, &[Kind::Relationship]));
        }
        self.graph.topologies().for_each(|topology| self.in_topology(topology));
        self.gather_member_mentions();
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
                "get_nodes_of_type" => self.mention_type(&name, &[Kind::Node]),
                _ if !is_ours => {}
                "get_input" if let Some(input) = local() => self.mention(name.span, &input.name),
                "get_input" => _ = self.mention_part(&name, &[Part::Input]),
                _ if function.names_node => {
                    _ = self.mention_part(&name, &[Part::Node, Part::Relationship, Part::Group])
                }
                _ => {}
            }
        }
    }

    fn in_type(&self, id: TypeId) {
        fn refinements<T>(checker: &Checker<'_>, table: &IndexMap<SmolStr, Refined<T>>, name: impl Fn(&T) -> &Name) {
            table.values().for_each(|def| checker.mention(name(def.last()).span, name(def.first())));
        }
        let (def, features) = (self.types.def(id), self.types.features(Some(id)));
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
            self.mention_type(name, &[Kind::Capability]);
            let node =
                features.requirements.get(&requirement.name.text).and_then(|def| def.latest(|def| def.node.as_ref()));
            self.mention_member(name, self.types.features(self.types.find(Kind::Node, node)), &["capabilities"]);
        }
    }

    fn in_topology(&self, topology: &Topology) {
        topology.node_mentions().into_iter().for_each(|name| _ = self.mention_part(name, &[Part::Node, Part::Group]));
        topology
            .relationships
            .iter()
            .flat_map(|template| &template.copy)
            .for_each(|name| _ = self.mention_part(name, &[Part::Relationship]));
        let steps =
            topology.workflows.iter().flat_map(|workflow| workflow.steps.iter().map(move |step| (workflow, step)));
        for (workflow, step) in steps.clone() {
            for next in &step.next {
                workflow
                    .steps
                    .iter()
                    .find(|other| other.name.text == next.text)
                    .inspect(|other| self.mention(next.span, &other.name));
            }
        }
        let triggers = topology.policies.iter().flat_map(|policy| &policy.triggers);
        triggers
            .clone()
            .flat_map(|trigger| &trigger.focus.target)
            .for_each(|name| self.mention_type(name, &[Kind::Node]));
        for activity in
            steps.flat_map(|(_, step)| &step.activities).chain(triggers.flat_map(|trigger| &trigger.activities))
        {
            if let Activity::Inline { workflow, .. } = activity {
                self.mention_part(workflow, &[Part::Workflow]);
            }
        }
        let Some(substitution) = &topology.substitution else { return };
        let outer = self.types.features(self.types.find(Kind::Node, substitution.node_type.as_ref()));
        substitution.workflows.iter().for_each(|name| _ = self.mention_part(name, &[Part::Workflow]));
        let sections = [
            ("properties", &substitution.properties, Some(Part::Input)),
            ("attributes", &substitution.attributes, Some(Part::Output)),
            ("capabilities", &substitution.capabilities, None),
            ("requirements", &substitution.requirements, None),
        ];
        for (section, mappings, part) in sections {
            for mapping in mappings {
                mapping.name.iter().for_each(|name| self.mention_member(name, outer, &[section]));
                match &mapping.to[..] {
                    [node, member, ..] if let Some(node) = self.graph.find(node) => {
                        self.mention_member(member, &self.graph.nodes[node].features, &[section])
                    }
                    [name, ..] => _ = self.mention_part(name, part.as_slice()),
                    [] => {}
                }
            }
        }
    }
}
