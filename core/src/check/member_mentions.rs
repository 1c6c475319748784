//! The members of types that filters, conditions and calls of operations name.
//!
//! These are often about a node that is not known until deployment, so no rule checks them. A rename follows them.

use std::sync::Arc;

use super::Checker;
use crate::dialect::Call;
use crate::model::{Activity, Filter, Focus, Kind, Name, Topology};
use crate::syntax::Node;
use crate::types::{Features, Operations, TypeId};

impl Checker<'_> {
    pub(super) fn gather_member_mentions(&self) {
        let types = self.types;
        for node in &self.graph.nodes {
            node.template.filter.iter().for_each(|filter| self.in_filter(filter, &node.features, None));
        }
        for edge in &self.graph.edges {
            let Some(filter) = &edge.assignment.filter else { continue };
            let named = edge.target_node().and_then(|node| self.graph.nodes[node].type_id);
            let [node, capability] =
                [&edge.need.node_types, &edge.need.capability_types].map(|all| Some(all.last()?.0));
            self.in_filter(filter, types.features(named.or(node)), capability);
        }
        for id in types.ids() {
            for own in &types.def(id).members.requirements {
                let whole = types.features(Some(id)).requirements.get(&own.name.text);
                let Some((filter, whole)) = own.filter.as_ref().zip(whole) else { continue };
                let node = types.find(Kind::Node, whole.latest(|def| def.node.as_ref()));
                let capability = types.find(Kind::Capability, whole.latest(|def| def.capability.as_ref()));
                self.in_filter(filter, types.features(node), capability);
            }
        }
        for topology in self.graph.topologies() {
            self.in_workflows_and_triggers(topology);
            let Some(substitution) = &topology.substitution else { continue };
            let outer = types.features(types.find(Kind::Node, substitution.node_type.as_ref()));
            substitution.filter.iter().for_each(|filter| self.in_filter(filter, outer, None));
            for (interface, operations) in &substitution.interfaces {
                self.mention_interface(interface, outer);
                let known = self.interface_named(interface, None, outer).unwrap_or_default();
                operations.iter().for_each(|name| self.mention_operation(name, &known));
            }
        }
    }

    /// `reached` is the type of capability that a requirement asks for.
    fn in_filter(&self, filter: &Filter, node: &Features, reached: Option<TypeId>) {
        filter.properties.iter().for_each(|name| self.mention_member(name, node, &["properties"]));
        for (name, properties) in &filter.capabilities {
            let capability = self.capability_named(name, node);
            properties.iter().for_each(|name| self.mention_member(name, &capability, &["properties"]));
        }
        let Some(expression) = &filter.expression else { return };
        self.paths_from_self(expression, |_, path| match path.split_first() {
            Some((step, rest)) if step.text() == Some("TARGET") => self.mention_path(node, rest),
            Some((step, rest)) if step.text() == Some("CAPABILITY") && reached.is_some() => {
                self.mention_path(self.types.features(reached), rest)
            }
            _ if reached.is_none() => self.mention_path(node, path),
            _ => {}
        });
    }

    /// The features of a capability that is given by its name or its type.
    fn capability_named(&self, name: &Name, node: &Features) -> Arc<Features> {
        if let Some(own) = node.capabilities.get(&name.text) {
            self.mention(name.span, &own.first().name);
            return self.types.capability_features(own);
        }
        self.mention_type(name, &[Kind::Capability]);
        self.types.features(self.types.find(Kind::Capability, Some(name))).clone()
    }

    fn in_workflows_and_triggers(&self, topology: &Topology) {
        for workflow in &topology.workflows {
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
        for name in
            targets.flat_map(|name| self.group_named(name).map_or(std::slice::from_ref(name), |group| &group.members))
        {
            let node = graph.find(name);
            let type_id =
                node.map_or_else(|| self.types.find(Kind::Node, Some(name)), |node| graph.nodes[node].type_id);
            let features = self.types.features(type_id);
            focus.requirement.iter().for_each(|name| self.mention_member(name, features, &["requirements"]));
            let edge = node.zip(focus.requirement.as_ref()).and_then(|(node, name)| graph.filling(node, name).next());
            let holder = match (&focus.capability, &focus.requirement) {
                (Some(name), _) => {
                    let reached = edge.and_then(|edge| edge.target_node()).map(|node| &graph.nodes[node].features);
                    self.capability_named(name, reached.unwrap_or(features))
                }
                (None, Some(_)) => edge.map(|edge| graph.relationship_features(&edge.need)).unwrap_or_default(),
                (None, None) => features.clone(),
            };
            focus.attributes.iter().for_each(|name| self.mention_member(name, &holder, &["attributes", "properties"]));
            let performer = if focus.capability.is_some() { features } else { &holder };
            activities.iter().for_each(|activity| self.in_activity(activity, performer));
        }
    }

    fn in_activity(&self, activity: &Activity, performer: &Features) {
        let Activity::Call { operation: called, .. } = activity else { return };
        let Some((interface, operation)) = called.rsplit_once('.') else { return };
        let [interface, operation] = [interface, operation].map(|text| Name { text: text.into(), span: called.span });
        if let Some((mentions, definition)) = self.mentions.as_ref().zip(self.interface_origin(&interface, performer)) {
            mentions.borrow_mut().qualifiers.push((called.span, definition.span));
        }
        let known = self.interface_named(&interface, None, performer).unwrap_or_default();
        self.mention_operation(&operation, &known);
    }

    /// Many files use its type's name for an interface.
    fn interface_origin<'f>(&'f self, name: &Name, features: &'f Features) -> Option<&'f Name> {
        let of_type = || Some(&self.types.def(self.types.find(Kind::Interface, Some(name))?).name);
        let own = features.interfaces.get(&name.text).map(|def| def.first());
        own.filter(|def| def.type_name.is_some()).map(|def| &def.name).or_else(of_type).or(own.map(|def| &def.name))
    }

    pub(super) fn mention_interface(&self, name: &Name, features: &Features) {
        if self.mentions.is_some() {
            self.interface_origin(name, features).inspect(|definition| self.mention(name.span, definition));
        }
    }

    pub(super) fn mention_operation(&self, name: &Name, known: &Operations) {
        known.operations.get(&name.text).inspect(|def| self.mention(name.span, &def.first().name));
    }

    /// What follows the node in `get_operation_output`.
    pub(super) fn mention_output_path(&self, features: &Features, path: &[Node]) {
        let mut names = path.iter().map_while(Name::of);
        let (Some(interface), Some(operation), Some(_)) = (names.next(), names.next(), &self.mentions) else { return };
        self.mention_interface(&interface, features);
        self.mention_operation(&operation, &self.interface_named(&interface, None, features).unwrap_or_default());
    }

    /// Hands over each function in a value that starts at `SELF`, with the rest of its arguments.
    pub(super) fn paths_from_self(&self, value: &Node, mut take: impl FnMut(&Call<'_>, &[Node])) {
        let dialect = self.document(value.span()).dialect;
        value.walk(&mut |part| {
            if let Some(call) = dialect.call(part).filter(|call| call.built_in.is_some_and(|known| known.names_node))
                && let Some((first, rest)) = call.arguments.split_first()
                && first.text() == Some("SELF")
            {
                take(&call, rest);
            }
        });
    }

    /// A path to a value of something that has these features.
    pub(super) fn mention_path(&self, features: &Features, path: &[Node]) {
        let mut names = path.iter().map_while(Name::of).filter(|name| name.text != "CAPABILITY");
        let Some(first) = names.next() else { return };
        self.mention_member(&first, features, &["properties", "attributes", "capabilities", "requirements"]);
        if let Some((capability, name)) = features.capabilities.get(&first.text).zip(names.next()) {
            self.mention_member(&name, &self.types.capability_features(capability), &["properties", "attributes"]);
        }
    }
}
