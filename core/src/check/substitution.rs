//! Substitution mappings must map members of their node type to things that the topology has.

use super::{Checker, keys};
use crate::diagnostic::Code;
use crate::model::{Kind, Mapping, Topology};

impl Checker<'_> {
    pub(super) fn substitution(&self, topology: &Topology) {
        let Some(substitution) = &topology.substitution else { return };
        let outer = self.types.features(self.types.find(Kind::Node, substitution.node_type.as_ref()));
        let is_member = |mapping: &Mapping, code, noun: &str, known: Vec<&str>| {
            if let (Some(name), Some(owner)) = (&mapping.name, &substitution.node_type)
                && outer.complete
                && !known.contains(&&**name)
            {
                self.add(self.unknown(code, name, format!("`{owner}` has no {noun} `{name}`"), known));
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
                match &mapping.to[..] {
                    [name] if !names().any(|known| known == &**name) && !topology.partial => {
                        self.add(self.unknown(
                            code,
                            name,
                            format!("there is no {parameter_noun} named `{name}`"),
                            names(),
                        ));
                    }
                    [node, _, ..] if !names().any(|known| known == &**node) => drop(self.node_named(node)),
                    _ => {}
                }
            }
        }
        for mapping in &substitution.capabilities {
            is_member(mapping, Code::UnknownCapability, "capability", keys(&outer.capabilities).collect());
            if let Some(Err(diagnostic)) = self.inner(mapping).map(|(node, name)| self.capability_of(node, name)) {
                self.add(*diagnostic);
            }
        }
        for mapping in &substitution.requirements {
            is_member(mapping, Code::UnknownRequirement, "requirement", keys(&outer.requirements).collect());
            if let Some(Err(diagnostic)) = self.inner(mapping).map(|(node, name)| self.requirement_of(node, name)) {
                self.add(*diagnostic);
            }
        }
    }

    /// The node and the member that a mapping leads to.
    fn inner<'m>(&self, mapping: &'m Mapping) -> Option<(usize, &'m crate::model::Name)> {
        Some((self.node_named(mapping.to.first()?)?, mapping.to.get(1)?))
    }
}
