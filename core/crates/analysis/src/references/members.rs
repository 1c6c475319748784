//! The members of types that filters, conditions and calls of operations name.
//!
//! These are often about a node that is not known until deployment, so no rule checks them. A rename follows them.

use std::sync::Arc;

use tosca_syntax::yaml::Node;

use super::Resolver;
use super::typed_paths::Stop;
use crate::model::{Activity, Focus, Interface, Kind, Name, NodeFilter, TopologyTemplate, Trigger};
use crate::types::{Features, Operations, TypeId};

impl Resolver<'_> {
    pub(super) fn note_members(&self) {
        let types = self.types;
        for node in &self.graph.nodes {
            node.template.filter.iter().for_each(|filter| self.in_filter(filter, &Stop::at(&node.features)));
        }
        for edge in &self.graph.edges {
            edge.assignment.filter.iter().for_each(|filter| self.in_filter(filter, &self.stop_on(edge)));
        }
        types.ids().filter(|id| !types.document(*id).is_built_in()).for_each(|id| self.in_definition(id));
        for topology in self.graph.topologies() {
            self.in_workflows_and_triggers(topology);
            let Some(substitution) = &topology.substitution else { continue };
            let outer = types.features(types.find(Kind::Node, substitution.node_type.as_ref()));
            substitution.filter.iter().for_each(|filter| self.in_filter(filter, &Stop::at(outer)));
            for (interface, operations) in &substitution.interfaces {
                self.note_interface(interface, outer);
                let known = self.interface_named(interface, None, outer).unwrap_or_default();
                operations.iter().for_each(|name| self.note_operation(name, &known));
            }
        }
    }

    fn in_definition(&self, id: TypeId) {
        let def = self.types.def(id);
        let own = self.stop_in(id);
        let mapped = |interfaces: &[Arc<Interface>], at: &Stop| {
            let operations = interfaces.iter().flat_map(|interface| &interface.operations);
            operations.flat_map(|operation| &operation.outputs).for_each(|path| self.follow_path(at, path.items()));
        };
        mapped(&def.members.interfaces, &own);
        for requirement in &def.members.requirements {
            let Some(along) = self.stop_along(&own, &requirement.name) else { continue };
            requirement.filter.iter().for_each(|filter| self.in_filter(filter, &along));
            mapped(&requirement.relationship_members.interfaces, &along);
        }
        for Trigger { focus, activities } in &def.triggers {
            focus.target.iter().for_each(|name| self.note_type(name, &[Kind::Node]));
            self.in_focus(focus, def.valid_targets.as_deref().unwrap_or_default(), activities);
        }
        let root = self.types.document(id).root.as_ref();
        let Some(body) = root.and_then(|root| root.at(&root.path_to(def.name.span))) else { return };
        // In these, `SELF` is something else.
        let filters = def.members.requirements.iter().filter_map(|def| def.filter.as_ref()?.expression.as_ref());
        let conditions = def.triggers.iter().filter_map(|trigger| trigger.focus.condition.as_ref());
        self.follow_calls(&own, body, &filters.chain(conditions).map(Node::span).collect::<Vec<_>>());
    }

    /// `at` is the node that is filtered, or the relationship that is to reach it.
    fn in_filter(&self, filter: &NodeFilter, at: &Stop) {
        let node = at.target.as_ref().unwrap_or(&at.features);
        filter.properties.iter().for_each(|name| self.note_member(name, node, &["properties"]));
        for (name, properties) in &filter.capabilities {
            let capability = self.capability_named(name, node);
            properties.iter().for_each(|name| self.note_member(name, &capability, &["properties"]));
        }
        filter.expression.iter().for_each(|expression| self.follow_calls(at, expression, &[]));
    }

    /// The features of a capability that is given by its name or its type.
    fn capability_named(&self, name: &Name, node: &Features) -> Arc<Features> {
        if let Some(own) = node.capabilities.get(&name.text) {
            self.note(name.span, &own.first().name);
            return self.types.capability_features(own);
        }
        self.note_type(name, &[Kind::Capability]);
        self.types.features(self.types.find(Kind::Capability, Some(name))).clone()
    }

    fn in_workflows_and_triggers(&self, topology: &TopologyTemplate) {
        for workflow in &topology.workflows {
            for (node, path) in &workflow.outputs {
                let features = self.graph.find(node).map(|node| &self.graph.nodes[node].features);
                features.inspect(|features| self.follow_steps(Stop::at(features), path));
            }
            workflow.preconditions.iter().for_each(|focus| self.in_focus(focus, &[], &[]));
            workflow.steps.iter().for_each(|step| self.in_focus(&step.focus, &[], &step.activities));
        }
        for policy in &topology.policies {
            policy
                .triggers
                .iter()
                .for_each(|trigger| self.in_focus(&trigger.focus, &policy.members, &trigger.activities));
        }
    }

    /// `others` are its targets if it names none itself.
    fn in_focus(&self, focus: &Focus, others: &[Name], activities: &[Activity]) {
        let graph = self.graph;
        let targets = focus.target.as_ref().map_or(others, std::slice::from_ref).iter();
        for name in targets
            .flat_map(|name: &Name| self.group_named(name).map_or(std::slice::from_ref(name), |group| &group.members))
        {
            let node = graph.find(name);
            let type_id =
                node.map_or_else(|| self.types.find(Kind::Node, Some(name)), |node| graph.nodes[node].type_id);
            let features = self.types.features(type_id);
            focus.requirement.iter().for_each(|name| self.note_member(name, features, &["requirements"]));
            let edge = node.zip(focus.requirement.as_ref()).and_then(|(node, name)| graph.filling(node, name).next());
            let holder = match (&focus.capability, &focus.requirement) {
                (Some(name), _) => {
                    let reached = edge.and_then(|edge| edge.target_node()).map(|node| &graph.nodes[node].features);
                    self.capability_named(name, reached.unwrap_or(features))
                }
                (None, Some(_)) => edge.map(|edge| graph.relationship_features(&edge.need)).unwrap_or_default(),
                (None, None) => features.clone(),
            };
            focus.attributes.iter().for_each(|name| self.note_member(name, &holder, &["attributes", "properties"]));
            focus.condition.iter().for_each(|condition| self.follow_calls(&Stop::at(&holder), condition, &[]));
            let performer = if focus.capability.is_some() { features } else { &holder };
            activities.iter().for_each(|activity| self.in_activity(activity, performer));
        }
    }

    fn in_activity(&self, activity: &Activity, performer: &Features) {
        let Activity::Call { operation: called, .. } = activity else { return };
        let Some((interface, operation)) = called.rsplit_once('.') else { return };
        let [interface, operation] = [interface, operation].map(|text| Name { text: text.into(), span: called.span });
        if let Some((noted, definition)) = self.noted.as_ref().zip(self.interface_origin(&interface, performer)) {
            noted.borrow_mut().qualifiers.push((called.span, definition.span));
        }
        let known = self.interface_named(&interface, None, performer).unwrap_or_default();
        self.note_operation(&operation, &known);
    }

    /// Many files use its type's name for an interface.
    fn interface_origin<'f>(&'f self, name: &Name, features: &'f Features) -> Option<&'f Name> {
        let of_type = || Some(&self.types.def(self.types.find(Kind::Interface, Some(name))?).name);
        let own = features.interfaces.get(&name.text).map(|def| def.first());
        own.filter(|def| def.type_name.is_some()).map(|def| &def.name).or_else(of_type).or(own.map(|def| &def.name))
    }

    pub(super) fn note_interface(&self, name: &Name, features: &Features) {
        if self.noted.is_some() {
            self.interface_origin(name, features).inspect(|definition| self.note(name.span, definition));
        }
    }

    pub(super) fn note_operation(&self, name: &Name, known: &Operations) {
        known.operations.get(&name.text).inspect(|def| self.note(name.span, &def.first().name));
    }

    /// What follows the node in `get_operation_output`.
    pub(super) fn note_output_path(&self, features: &Features, path: &[Node]) {
        let mut names = path.iter().map_while(Name::of);
        let (Some(interface), Some(operation), Some(_)) = (names.next(), names.next(), &self.noted) else { return };
        self.note_interface(&interface, features);
        self.note_operation(&operation, &self.interface_named(&interface, None, features).unwrap_or_default());
    }
}
