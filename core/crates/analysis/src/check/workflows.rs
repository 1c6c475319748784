//! A workflow's steps must name nodes, steps, operations and workflows that exist.

use tosca_syntax::hashed::HashSet;
use tosca_syntax::yaml::{Entry, Node};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::IMPLICIT_WORKFLOWS;
use crate::model::{Activity, Focus, Name, TopologyTemplate};
use crate::references::{Scope, Subject, keys};
use crate::types::Refined;

impl Checker<'_> {
    pub(super) fn workflows(&self, topology: &TopologyTemplate) {
        for workflow in &topology.workflows {
            let scope = Scope { workflow: Some(workflow), ..Scope::of(Subject::Unknown) };
            for input in &workflow.inputs {
                self.parameter(input, None, scope);
            }
            for name in workflow.preconditions.iter().flat_map(|focus| &focus.target) {
                self.node_or_group(name);
            }
            workflow
                .preconditions
                .iter()
                .chain(workflow.steps.iter().map(|step| &step.focus))
                .for_each(|focus| self.asked_attributes(focus));
            for (name, path) in &workflow.outputs {
                self.output_mapping(name, path);
            }
            for expression in &workflow.expressions {
                self.expression(expression, scope);
            }
            let steps: HashSet<&str> = workflow.steps.iter().map(|step| &*step.name).collect();
            for step in &workflow.steps {
                let node = step
                    .focus
                    .target
                    .as_ref()
                    .filter(|name| self.node_or_group(name).is_some())
                    .and_then(|name| self.graph.find(name));
                if let Some(Err(diagnostic)) = node
                    .zip(step.focus.requirement.as_ref())
                    .map(|(node, name)| self.resolver.requirement_of(node, name))
                {
                    self.add(*diagnostic);
                }
                self.activities(&step.activities, node.filter(|_| step.focus.requirement.is_none()), scope);
                for name in step.next.iter().filter(|name| !steps.contains(&***name)) {
                    let message = format!("the workflow `{}` has no step `{name}`", workflow.name);
                    self.add(self.resolver.unknown(
                        Code::UnknownReference,
                        name,
                        message,
                        workflow.steps.iter().map(|step| &*step.name),
                    ));
                }
            }
        }
    }

    pub(super) fn nodes_in_workflows(&self) {
        for (node, workflow) in self.graph.left_out_of_workflows() {
            let name = &self.graph.nodes[node].template.name;
            let message = format!("the workflow `{}` has no step for `{name}`, and so leaves it out", workflow.name);
            self.add(
                Diagnostic::new(Code::NotInWorkflow, name.span, message)
                    .with_related(workflow.name.span, "it is written here"),
            );
        }
    }

    /// Those that a condition of TOSCA 1.x asks of one node.
    pub(super) fn asked_attributes(&self, focus: &Focus) {
        let is_of_node = focus.requirement.is_none() && focus.capability.is_none();
        let Some(target) = focus.target.as_ref().filter(|name| is_of_node && !self.rules(name.span).has_paths) else {
            return;
        };
        let Some(features) = self.graph.find(target).map(|node| &self.graph.nodes[node].features) else { return };
        let known = || keys(&features.attributes).chain(keys(&features.properties));
        for name in focus.attributes.iter().filter(|name| features.complete && !known().any(|known| known == &***name))
        {
            self.add(self.resolver.unknown(
                Code::UnknownProperty,
                name,
                format!("`{target}` has no attribute `{name}`"),
                known(),
            ));
        }
    }

    /// An output goes to an attribute of a node or of a relationship template.
    fn output_mapping(&self, owner: &Name, path: &[Node]) {
        let node = self.graph.relationships.get(&owner.text).map_or_else(|| self.node_named(owner), |_| None);
        let (Some(node), [attribute]) = (node.map(|node| &self.graph.nodes[node]), path) else { return };
        let known = || keys(&node.features.attributes).chain(keys(&node.features.properties));
        if let Some(name) =
            Name::of(attribute).filter(|name| node.features.complete && !known().any(|known| known == &**name))
        {
            self.add(self.resolver.unknown(
                Code::UnknownProperty,
                &name,
                format!("`{owner}` has no attribute `{name}`"),
                known(),
            ));
        }
    }

    fn inline(&self, name: &Name, given: &[Entry], scope: Scope<'_>) {
        self.workflow_named(name);
        let inputs = self.graph.workflow(name).into_iter().flat_map(|workflow| &workflow.inputs);
        for (input, entry) in
            inputs.filter_map(|input| Some((input, given.iter().find(|entry| entry.name() == &*input.name)?)))
        {
            self.value(&entry.value, entry.key.span(), &self.types.shape_of(&Refined::new(input)), entry.name(), scope);
        }
    }

    pub(super) fn workflow_named(&self, name: &Name) {
        let known = || self.graph.workflows().map(|workflow| &*workflow.name);
        if !known().chain(IMPLICIT_WORKFLOWS.into_iter().flatten()).any(|known| known == &**name) {
            self.add(self.resolver.unknown(
                Code::UnknownReference,
                name,
                format!("there is no workflow named `{name}`"),
                known(),
            ));
        }
    }

    /// `node` is what they act on, if that is one node.
    pub(super) fn activities(&self, activities: &[Activity], node: Option<usize>, scope: Scope<'_>) {
        for activity in activities {
            let inputs = activity.inputs();
            match (activity, node) {
                (Activity::Call { operation, .. }, Some(node)) => self.call_operation(node, operation, inputs, scope),
                (Activity::Inline { workflow, .. }, _) => self.inline(workflow, inputs, scope),
                _ => {}
            }
            for input in inputs {
                self.expression(&input.value, scope);
            }
        }
    }

    fn call_operation(&self, node: usize, called: &Name, given: &[Entry], scope: Scope<'_>) {
        let node = &self.graph.nodes[node];
        let Some((interface, operation)) = called.rsplit_once('.') else {
            return self.report(
                Code::UnknownOperation,
                called.span,
                format!("an operation is called as `interface.operation`, not `{called}`"),
            );
        };
        let assigned = node.template.interfaces.iter().find(|assigned| assigned.name.text == interface);
        let name = Name { text: interface.into(), span: called.span };
        let Some(known) = self.resolver.interface_named(
            &name,
            assigned.and_then(|assigned| assigned.type_name.as_ref()),
            &node.features,
        ) else {
            let calls: Vec<_> =
                keys(&node.features.interfaces).map(|interface| format!("{interface}.{operation}")).collect();
            return self.add(self.resolver.unknown(
                Code::UnknownOperation,
                called,
                format!("`{}` has no interface `{interface}`", node.name()),
                calls.iter().map(String::as_str),
            ));
        };
        let assigned_operation =
            assigned.and_then(|assigned| assigned.operations.iter().find(|known| known.name.text == operation));
        if known.complete && !known.operations.contains_key(operation) && assigned_operation.is_none() {
            let calls: Vec<_> = keys(&known.operations).map(|operation| format!("{interface}.{operation}")).collect();
            return self.add(self.resolver.unknown(
                Code::UnknownOperation,
                called,
                format!("the interface `{interface}` has no operation `{operation}`"),
                calls.iter().map(String::as_str),
            ));
        }
        let from_template = assigned
            .into_iter()
            .flat_map(|assigned| &assigned.inputs)
            .chain(assigned_operation.into_iter().flat_map(|operation| &operation.inputs));
        let from_template: Vec<_> = from_template.map(|input| &input.name.text).collect();
        // Only TOSCA 2.0 says that a call must supply what is required.
        let is_strict = self.rules(called.span).strict_values;
        for (name, def) in &known.inputs_of(operation) {
            let is_needed = is_strict && self.types.needs_value(def) && !from_template.contains(&name);
            let missing = |span, why: String| {
                self.add(
                    Diagnostic::new(Code::MissingInput, span, why)
                        .with_related(def.first().name.span, "it is required here"),
                )
            };
            let Some(entry) = given.iter().find(|entry| entry.name() == name) else {
                if is_needed {
                    missing(called.span, format!("`{called}` needs a value for the input `{name}`"));
                }
                continue;
            };
            self.value(&entry.value, entry.key.span(), &self.types.shape_of(def), name, scope);
            let call = self.document(called.span).dialect.call(&entry.value).filter(|call| call.name == "get_input");
            let source = call.and_then(|call| self.resolver.referent(&call, scope).ok()?).map(|referent| referent.def);
            if let Some(source) =
                source.filter(|source: &Refined<_>| is_needed && !source.is_required() && source.fallback().is_none())
            {
                missing(
                    entry.value.span(),
                    format!(
                        "`{called}` needs the input `{name}`, but `{}` is optional and may have no value",
                        source.first().name
                    ),
                );
            }
        }
    }
}
