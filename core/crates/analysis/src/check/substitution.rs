//! Substitution mappings must map members of their node type to things that the topology has.

use std::sync::Arc;

use tosca_syntax::yaml::Node;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Kind, Mapping, Name, Parameter, TopologyTemplate};
use crate::references::keys;
use crate::types::{Features, Refined};

impl Checker<'_> {
    pub(super) fn substitution(&self, topology: &TopologyTemplate) {
        let Some(substitution) = &topology.substitution else { return };
        let outer = self.types.features(self.types.find(Kind::Node, substitution.node_type.as_ref()));
        let is_member = |mapping: &Mapping, code, noun: &str, known: Vec<&str>| {
            if let (Some(name), Some(owner)) = (&mapping.name, &substitution.node_type)
                && outer.complete
                && !known.contains(&&**name)
            {
                self.add(self.resolver.unknown(code, name, format!("`{owner}` has no {noun} `{name}`"), known));
            }
        };
        let values = [
            (&substitution.properties, "property", &topology.inputs, "input", Code::UnknownInput),
            (&substitution.attributes, "attribute", &topology.outputs, "output", Code::UnknownReference),
        ];
        for (mappings, noun, parameters, parameter_noun, code) in values {
            let names = || parameters.iter().map(|parameter| &*parameter.name);
            for mapping in mappings {
                is_member(
                    mapping,
                    Code::UnknownProperty,
                    noun,
                    keys(&outer.properties).chain(keys(&outer.attributes).filter(|_| noun == "attribute")).collect(),
                );
                self.mapped_path(&mapping.path, outer);
                match &mapping.to[..] {
                    [name] if !names().any(|known| known == &**name) && !topology.partial => {
                        self.add(self.resolver.unknown(
                            code,
                            name,
                            format!("there is no {parameter_noun} named `{name}`"),
                            names(),
                        ));
                    }
                    [name] => {
                        let parameter = parameters.iter().find(|parameter| parameter.name.text == name.text);
                        parameter.inspect(|parameter| self.mapped_value(mapping, parameter, outer, noun == "property"));
                    }
                    [node, _, ..] if !names().any(|known| known == &**node) => drop(self.node_named(node)),
                    _ => {}
                }
            }
        }
        let is_mapped = |name: &Name| {
            substitution.properties.iter().any(|mapping| mapping.to.first().is_some_and(|to| to.text == name.text))
        };
        // Before 2.0 an input takes the property of its name without being mapped.
        for name in topology.inputs.iter().map(|input| &input.name).filter(|name| self.rules(name.span).strict_values) {
            if !is_mapped(name)
                && self.types.needs_value(&self.resolver.inputs[&name.text])
                && substitution.node_type.is_some()
            {
                self.report(
                    Code::MissingInput,
                    name.span,
                    format!("the input `{name}` has no default, so the substitution must map a property to it"),
                );
            }
        }
        for (name, operations) in
            substitution.interfaces.iter().filter(|(name, _)| self.rules(name.span).strict_refinement)
        {
            self.mapped_interface(name, operations, outer);
        }
        substitution.workflows.iter().for_each(|name| self.workflow_named(name));
        // Before 1.3, Tacker and Alien4Cloud let a mapping add a port to its type.
        let is_port = |mapping: &Mapping, code, noun: &str, known: Vec<&str>| {
            let before = self.found.borrow().len();
            is_member(mapping, code, noun, known);
            if mapping.name.as_ref().is_some_and(|name| !self.rules(name.span).strict_refinement) {
                self.soften(before, code, Code::UndeclaredMapping);
            }
        };
        for mapping in &substitution.capabilities {
            is_port(mapping, Code::UnknownCapability, "capability", keys(&outer.capabilities).collect());
            if let Some(Err(diagnostic)) =
                self.inner(mapping).map(|(node, name)| self.resolver.capability_of(node, name))
            {
                self.add(*diagnostic);
            }
        }
        for mapping in &substitution.requirements {
            is_port(mapping, Code::UnknownRequirement, "requirement", keys(&outer.requirements).collect());
            // TOSCA 2.0 also maps a requirement to a list of selectable nodes.
            let inner = self
                .inner(mapping)
                .filter(|(_, name)| !self.rules(name.span).has_paths || self.graph.find(name).is_none());
            if let Some(Err(diagnostic)) = inner.map(|(node, name)| self.resolver.requirement_of(node, name)) {
                self.add(*diagnostic);
            }
            self.mapped_requirement(mapping);
        }
    }

    fn mapped_path(&self, path: &[Name], outer: &Features) {
        let [keyword, capability, member, ..] = path else { return };
        let (name, code, known): (_, _, Vec<_>) = match outer.capabilities.get(&capability.text) {
            _ if keyword.text != "CAPABILITY" || !outer.complete => return,
            None => (capability, Code::UnknownCapability, outer.capabilities.keys().cloned().collect()),
            Some(def) => match self.types.capability_features(def) {
                features if features.complete => (
                    member,
                    Code::UnknownProperty,
                    features.properties.keys().chain(features.attributes.keys()).cloned().collect(),
                ),
                _ => return,
            },
        };
        if !known.contains(&name.text) {
            let message = format!("the substituted type has no `{name}` there");
            self.add(self.resolver.unknown(code, name, message, known.iter().map(|name| name.as_str())));
        }
    }

    fn mapped_interface(&self, name: &Name, operations: &[Name], outer: &Features) {
        let Some(known) = self.resolver.interface_named(name, None, outer) else {
            let message = format!("the substituted type has no interface `{name}`");
            return self.add(self.resolver.unknown(Code::UnknownOperation, name, message, keys(&outer.interfaces)));
        };
        for operation in
            operations.iter().filter(|operation| known.complete && !known.operations.contains_key(&operation.text))
        {
            let message = format!("the interface `{name}` has no operation `{operation}`");
            self.add(self.resolver.unknown(Code::UnknownOperation, operation, message, keys(&known.operations)));
        }
    }

    /// In TOSCA 2.0 a requirement is mapped onto one that has room, or onto a node that is to be selected.
    fn mapped_requirement(&self, mapping: &Mapping) {
        let first = mapping.to.first().filter(|name| self.rules(name.span).counts_are_final);
        let Some((name, node)) = first.and_then(|name| Some((name, self.graph.find(name)?))) else { return };
        match mapping.to.get(1).filter(|second| self.graph.find(second).is_none()) {
            Some(requirement) => {
                let most = self.graph.requirement(node, requirement).and_then(|def| self.types.occurrences(def).most);
                let filled = self.graph.filling(node, requirement).filter(|edge| edge.target_node().is_some()).count();
                if most.is_some_and(|most| filled >= most) {
                    let message =
                        format!("`{requirement}` of `{name}` is filled already, so nothing can be mapped onto it");
                    self.report(Code::RequirementCount, requirement.span, message);
                }
            }
            None => {
                let directives = self.graph.nodes[node].template.body.get("directives").map_or(&[][..], Node::items);
                if !directives.iter().any(|directive| directive.text() == Some("select")) {
                    let message = format!(
                        "a requirement can be mapped to `{name}` alone only if that has the directive `select`"
                    );
                    self.report(Code::InvalidDefinition, name.span, message);
                }
            }
        }
    }

    /// A property's value flows into an input, and an output's into an attribute.
    fn mapped_value(&self, mapping: &Mapping, parameter: &Arc<Parameter>, outer: &Features, is_inward: bool) {
        let Some(name) = &mapping.name else { return };
        let Some(member) = outer.attributes.get(&name.text).filter(|_| !is_inward).or(outer.properties.get(&name.text))
        else {
            return;
        };
        let parameter = Refined::new(parameter);
        let outside = self.types.shape_of(member);
        let inside = self.types.shape_of(&parameter);
        let (wanted, found) = if is_inward { (&inside, &outside) } else { (&outside, &inside) };
        if let (false, Some(own), Some(other)) =
            (self.takes(wanted, found, self.rules(name.span).strict_values), outside.name, inside.name)
        {
            let message =
                format!("`{name}` is of type `{own}`, but is mapped to `{}`, of type `{other}`", parameter.last().name);
            self.add(
                Diagnostic::new(Code::TypeMismatch, name.span, message)
                    .with_related(other.span, "that type is given here"),
            );
        }
    }

    /// The node and the member that a mapping leads to.
    fn inner<'m>(&self, mapping: &'m Mapping) -> Option<(usize, &'m Name)> {
        Some((self.node_named(mapping.to.first()?)?, mapping.to.get(1)?))
    }
}
