//! A function in a type must find what it reads in each template that has the type.

use tosca_syntax::yaml::Node;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Dialect;
use crate::model::{Interface, Parameter, Template};
use crate::references::{Scope, Subject};
use crate::types::Features;

impl Checker<'_> {
    pub(super) fn inherited_functions(&self) {
        let graph = self.graph;
        for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| !node.template.partial) {
            self.inherited(Some(&node.template), &node.features, Subject::Node(index), node.name());
        }
        for edge in graph.edges.iter().filter(|edge| edge.target_node().is_some() && edge.misfit.is_none()) {
            let template = edge.need.relationship_template.as_deref().or(edge.assignment.relationship.as_deref());
            self.inherited(
                template,
                &graph.relationship_features(&edge.need),
                Subject::Edge(edge),
                graph.nodes[edge.source].name(),
            );
        }
    }

    /// Only the values that are in force are read: the last of each name, unless the template has its own.
    fn inherited(&self, template: Option<&Template>, features: &Features, subject: Subject<'_>, owner: &str) {
        let read =
            |value: Option<&Node>| value.into_iter().for_each(|value| self.reads(value, Scope::of(subject), owner));
        for (name, def) in &features.properties {
            read(def.fallback().filter(|_| template.is_none_or(|template| template.property(name).is_none())));
        }
        for (name, def) in &features.interfaces {
            let assigned = template.and_then(|template| template.interfaces.iter().find(|own| own.name.text == *name));
            let inputs = |interface: &'_ Interface| {
                let of_operations = interface.operations.iter().flat_map(|operation| {
                    operation.inputs.iter().map(|input| (Some(operation.name.text.clone()), input.clone()))
                });
                interface.inputs.iter().map(|input| (None, input.clone())).chain(of_operations).collect::<Vec<_>>()
            };
            let runs = |interface: &Interface, name: &str| {
                interface
                    .operations
                    .iter()
                    .any(|operation| operation.name.text == name && operation.implementation.is_some())
            };
            for (index, interface) in
                def.iter().enumerate().filter(|(_, def)| !self.document(def.name.span).is_built_in())
            {
                let later: Vec<&Interface> = def.iter().skip(index + 1).chain(assigned.map(|own| &**own)).collect();
                let replaced: Vec<_> = later.iter().flat_map(|later| inputs(later)).collect();
                let is_in_force = |operation: &Option<_>, input: &Parameter| {
                    let runs_another =
                        operation.as_deref().is_some_and(|name| later.iter().any(|later| runs(later, name)));
                    !runs_another && !replaced.iter().any(|(_, other)| other.name.text == input.name.text)
                };
                for (_, input) in inputs(interface).iter().filter(|(operation, input)| is_in_force(operation, input)) {
                    read(input.value.as_ref().or(input.default.as_ref()));
                }
            }
            let operations = def.iter().flat_map(|interface| &interface.operations);
            for operation in operations.filter(|operation| assigned.is_none_or(|own| !runs(own, &operation.name))) {
                let faults = operation
                    .outputs
                    .iter()
                    .filter_map(|mapping| self.resolver.attribute_mapping(mapping, Scope::of(subject)));
                faults.for_each(|fault| self.inherited_fault(fault, owner));
            }
        }
    }

    fn reads(&self, value: &Node, scope: Scope<'_>, owner: &str) {
        let dialect = self.document(value.span()).dialect;
        let before = self.found.borrow().len();
        value.target().walk(&mut |part| {
            // An attribute may be set at run time without a definition.
            let call = dialect.call(part).filter(|call| matches!(call.name, "get_input" | "get_property"));
            if let Some(Err(fault)) = call.map(|call| self.resolver.referent(&call, scope)) {
                self.inherited_fault(*fault, owner);
            }
        });
        // Tools for 1.x read it only if the operation is run, and most then take it for empty.
        if dialect < Dialect::Tosca2_0 {
            self.soften(before, Code::UnknownProperty, Code::LooseValue);
            self.soften(before, Code::UnknownTarget, Code::LooseValue);
        }
    }

    /// The fixes would change the type for all of its templates, so they are left out.
    fn inherited_fault(&self, fault: Diagnostic, owner: &str) {
        let user = self.graph.find(owner).map(|node| self.graph.nodes[node].template.name.span);
        self.add(Diagnostic { fixes: Vec::new(), ..fault }.with_related(user, "it is read for this template"));
    }

    /// In TOSCA 2.0 an operation's input in a type reads only from `SELF` (11.4).
    pub(super) fn starts_at_self(&self, interface: &Interface) {
        let inputs = interface.inputs.iter().chain(interface.operations.iter().flat_map(|operation| &operation.inputs));
        for value in inputs
            .filter(|input| self.rules(input.name.span).has_paths)
            .flat_map(|input| input.value.iter().chain(&input.default))
        {
            value.walk(&mut |part| {
                let call = self
                    .document(part.span())
                    .dialect
                    .call(part)
                    .filter(|call| call.built_in.is_some_and(|known| known.names_node));
                if let Some(start) = call
                    .and_then(|call| self.resolver.word(call.arguments.first()?))
                    .filter(|start| start.text != "SELF")
                {
                    self.report(
                        Code::InvalidFunction,
                        start.span,
                        format!("in a type a path starts at `SELF`, and not at `{start}`"),
                    );
                }
            });
        }
    }
}
