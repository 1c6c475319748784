//! A topology's inputs and outputs, and the values that are given for its inputs.

use tosca_syntax::yaml::Node;

use super::Checker;
use crate::diagnostic::Code;
use crate::model::{Name, TopologyTemplate};
use crate::references::{Scope, Subject};

impl Checker<'_> {
    pub(super) fn parameters(&self, topology: &TopologyTemplate) {
        for parameter in topology.inputs.iter().chain(&topology.outputs) {
            self.parameter(parameter, None, Scope::of(Subject::Nothing));
        }
    }

    /// The optional input that a value reads, if the values that are given have none for it.
    pub(super) fn input_without_value(&self, value: &Node, scope: Scope<'_>) -> Option<Name> {
        self.resolver.given?;
        let call = self.document(value.span()).dialect.call(value).filter(|call| call.name == "get_input")?;
        let input = self.resolver.referent(&call, scope).ok()??;
        (input.value.is_none() && !input.def.is_required()).then(|| input.def.last().name.clone())
    }

    pub(super) fn given_inputs(&self) {
        let Some(given) = self.resolver.given else { return };
        if given.map().is_none() && !given.is_null() {
            return self.report(
                Code::WrongShape,
                given.span(),
                format!("a file of inputs must be a map of names to values, not {}", given.describe()),
            );
        }
        let declared = || self.graph.topologies().flat_map(|topology| &topology.inputs).map(|input| &input.name);
        for entry in given.entries() {
            match (self.resolver.inputs.get(entry.name()), Name::of(&entry.key)) {
                (Some(def), _) => self.assigned(entry, def, Scope::default()),
                (None, Some(name)) if !self.graph.is_partial() => {
                    self.add(self.resolver.unknown(
                        Code::UnknownInput,
                        &name,
                        format!("the template has no input named `{name}`"),
                        declared().map(|name| &**name),
                    ));
                }
                _ => {}
            }
        }
        for name in declared()
            .filter(|name| given.entry(name).is_none() && self.types.needs_value(&self.resolver.inputs[&name.text]))
        {
            self.report(
                Code::MissingInput,
                name.span,
                format!("no value is given for the input `{name}`, and it has no default"),
            );
        }
    }
}
