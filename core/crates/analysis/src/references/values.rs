//! The names inside values and definitions: the keys of properties, the paths of functions, interfaces and operations.

use std::sync::Arc;

use tosca_syntax::yaml::{Entry, Node};

use super::{Resolver, Scope, Subject};
use crate::model::{Activity, Constraint, Interface, Kind, Members, Name, Parameter, Template, Workflow};
use crate::types::{Base, Features, Refined, Shape, TypeId};

impl Resolver<'_> {
    pub(super) fn note_values(&self) {
        let graph = self.graph;
        let types = self.types;
        types.ids().filter(|id| !types.document(*id).is_built_in()).for_each(|id| self.in_type_values(id));
        (0..graph.nodes.len()).for_each(|node| self.in_node(node));
        let anywhere = Scope::of(Subject::Unknown);
        for template in graph.relationships.values() {
            self.in_template_of(Kind::Relationship, template, anywhere);
        }
        for edge in &graph.edges {
            self.in_expressions(&edge.assignment.expressions, anywhere);
            if let Some(written) = edge.assignment.relationship.as_deref() {
                self.in_template(written, &graph.relationship_features(&edge.need), Scope::of(Subject::Edge(edge)));
            }
        }
        for topology in graph.topologies() {
            for parameter in topology.inputs.iter().chain(&topology.outputs) {
                self.in_parameter(parameter, None, Scope::of(Subject::Nothing));
            }
            topology.groups.iter().for_each(|group| self.in_template_of(Kind::Group, &group.template, anywhere));
            for policy in &topology.policies {
                self.in_template_of(Kind::Policy, &policy.template, anywhere);
                policy.triggers.iter().for_each(|trigger| self.in_activities(&trigger.activities, None, anywhere));
            }
            topology.workflows.iter().for_each(|workflow| self.in_workflow(workflow));
        }
    }

    fn in_type_values(&self, id: TypeId) {
        let types = self.types;
        let def = self.types.def(id);
        let inherited = types.features(types.parent(id));
        self.in_members(&def.members, inherited);
        for capability in &def.members.capabilities {
            let parent = inherited.capabilities.get(&capability.name.text);
            let type_name = capability.type_name.as_ref().or(parent.and_then(|parent| parent.type_name()));
            let refinements = parent.into_iter().flat_map(Refined::iter).map(|def| &def.members);
            self.in_members(&capability.members, &types.refined(types.find(Kind::Capability, type_name), refinements));
        }
        for requirement in &def.members.requirements {
            let parent = inherited.requirements.get(&requirement.name.text);
            let type_name =
                requirement.relationship.as_ref().or_else(|| parent?.latest(|def| def.relationship.as_ref()));
            let refinements = parent.into_iter().flat_map(Refined::iter).map(|def| &def.relationship_members);
            let before = types.refined(types.find(Kind::Relationship, type_name), refinements);
            self.in_members(&requirement.relationship_members, &before);
        }
        for artifact in &def.members.artifacts {
            self.in_template_of(Kind::Artifact, &artifact.template, Scope::default());
        }
        if let Some(interface) = &def.interface {
            let of_operations = interface.operations.iter().flat_map(|operation| &operation.inputs);
            interface
                .inputs
                .iter()
                .chain(of_operations)
                .for_each(|input| self.in_parameter(input, None, Scope::default()));
        }
    }

    fn in_members(&self, members: &Members, inherited: &Features) {
        for (own, table) in [(&members.properties, &inherited.properties), (&members.attributes, &inherited.attributes)]
        {
            own.iter().for_each(|def| self.in_parameter(def, table.get(&def.name.text), Scope::default()));
        }
        for interface in &members.interfaces {
            if interface.type_name.is_none() {
                self.note_interface(&interface.name, inherited);
            }
            self.in_interface(interface, inherited, Scope::default());
        }
    }

    fn in_node(&self, index: usize) {
        let node = &self.graph.nodes[index];
        let scope = Scope::of(Subject::Node(index));
        self.in_template(&node.template, &node.features, scope);
        for artifact in &node.template.artifacts {
            self.in_template_of(Kind::Artifact, &artifact.template, scope);
        }
        for assigned in &node.template.capabilities {
            if let Some(def) = node.features.capabilities.get(&assigned.name.text) {
                self.in_template(assigned, &self.types.capability_features(def), scope);
            }
        }
    }

    fn in_template_of(&self, kind: Kind, template: &Template, scope: Scope<'_>) {
        self.in_template(template, self.types.features(self.types.find(kind, template.type_name.as_ref())), scope);
    }

    fn in_template(&self, template: &Template, features: &Features, scope: Scope<'_>) {
        self.in_properties(&template.properties, features, scope);
        for entry in &template.attributes {
            let def = features.attributes.get(entry.name()).or(features.properties.get(entry.name()));
            def.inspect(|def| self.note(entry.key.span(), &def.first().name));
            let shape = def.map_or(Shape::of(Base::Any), |def| self.types.shape_of(def));
            self.in_value(self.attribute_value(entry), &shape, scope);
        }
        for interface in &template.interfaces {
            self.note_interface(&interface.name, features);
            self.in_interface(interface, features, scope);
            let implementations = interface.operations.iter().flat_map(|operation| &operation.implementation);
            for file in implementations.flat_map(|found| &found.artifacts).flat_map(|artifact| &artifact.file) {
                let mut own = template.artifacts.iter().map(|artifact| &artifact.template.name);
                let origin = own.find(|name| name.text == file.text).or(features.origin("artifacts", file));
                origin.inspect(|origin| self.note(file.span, origin));
            }
        }
        self.in_expressions(&template.expressions, Scope { subject: Subject::Unknown, ..scope });
    }

    fn in_interface(&self, interface: &Interface, holder: &Features, scope: Scope<'_>) {
        let known = self.interface_named(&interface.name, interface.type_name.as_ref(), holder).unwrap_or_default();
        interface.inputs.iter().for_each(|input| self.in_parameter(input, known.inputs.get(&input.name.text), scope));
        for operation in &interface.operations {
            self.note_operation(&operation.name, &known);
            let inherited = known.inputs_of(&operation.name);
            operation.inputs.iter().for_each(|input| self.in_parameter(input, inherited.get(&input.name.text), scope));
            operation.outputs.iter().for_each(|mapping| _ = self.attribute_mapping(mapping, scope));
            for artifact in operation.implementation.iter().flat_map(|found| &found.artifacts) {
                self.in_template_of(Kind::Artifact, &artifact.template, scope);
            }
        }
    }

    fn in_workflow(&self, workflow: &Workflow) {
        let scope = Scope { workflow: Some(workflow), ..Scope::of(Subject::Unknown) };
        workflow.inputs.iter().for_each(|input| self.in_parameter(input, None, scope));
        self.in_expressions(&workflow.expressions, scope);
        for step in &workflow.steps {
            let target = step.focus.target.as_ref().filter(|_| step.focus.requirement.is_none());
            self.in_activities(&step.activities, target.and_then(|name| self.graph.find(name)), scope);
        }
    }

    /// `node` is what they act on, if that is one node.
    fn in_activities(&self, activities: &[Activity], node: Option<usize>, scope: Scope<'_>) {
        for activity in activities {
            let inputs = activity.inputs();
            let defined = || {
                let Activity::Call { operation: called, .. } = activity else { return None };
                let (interface, operation) = called.rsplit_once('.')?;
                let name = Name { text: interface.into(), span: called.span };
                Some(self.interface_named(&name, None, &self.graph.nodes[node?].features)?.inputs_of(operation))
            };
            let defined = defined().unwrap_or_default();
            for input in inputs {
                let shape = defined.get(input.name()).map_or(Shape::of(Base::Any), |def| self.types.shape_of(def));
                self.in_value(&input.value, &shape, scope);
            }
        }
    }

    fn in_parameter(&self, def: &Arc<Parameter>, parent: Option<&Refined<Parameter>>, scope: Scope<'_>) {
        let refined = parent.map_or_else(|| Refined::new(def), |parent| parent.and(def));
        for value in def.default.iter().chain(&def.value) {
            self.in_value(value, &self.types.shape_of(&refined), scope);
        }
    }

    fn in_properties(&self, entries: &[Entry], features: &Features, scope: Scope<'_>) {
        for entry in entries {
            let def = features.properties.get(entry.name());
            match (def, Name::of(&entry.key)) {
                (Some(def), _) => self.note(entry.key.span(), &def.first().name),
                (None, Some(name)) if features.complete => self.stray(&name, features),
                _ => {}
            }
            self.in_value(&entry.value, &def.map_or(Shape::of(Base::Any), |def| self.types.shape_of(def)), scope);
        }
    }

    fn in_expressions(&self, expressions: &[Node], scope: Scope<'_>) {
        expressions.iter().for_each(|expression| self.in_value(expression, &Shape::of(Base::Any), scope));
    }

    fn in_value(&self, value: &Node, shape: &Shape<'_>, scope: Scope<'_>) {
        for constraint in &shape.constraints {
            if let Constraint::Validation(clause) = constraint {
                self.in_value(clause, &Shape::of(Base::Any), scope);
            }
        }
        if let Some(call) = self.types.call(value, shape) {
            self.in_expressions(call.arguments, scope);
            if let Ok(Some(referent)) = self.referent(&call, scope) {
                _ = self.descend(self.types.shape_of(&referent.def), referent.rest);
            }
        } else if let (Base::Complex(id), Some(entries)) = (&shape.base, value.map()) {
            self.in_properties(entries, self.types.features(Some(*id)), scope);
        } else if matches!(shape.base, Base::List | Base::Map | Base::Any) && value.scalar().is_none() {
            let inner = self.types.entry_shape(shape);
            let parts = value.items().iter().chain(value.entries().iter().map(|entry| &entry.value));
            parts.for_each(|part| self.in_value(part, &inner, scope));
        }
    }
}
