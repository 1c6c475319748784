//! A substitution as TOSCA 1.0 had it, where values pass by their names and no mapping is read.

use tosca_syntax::yaml::Value;

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::model::Kind;

impl Judge<'_> {
    pub(super) fn substitution_by_names(&mut self) {
        let by = self.by;
        let types = self.types;
        let main = types.sources.main();
        let Some(topology) = &main.model.topology else { return };
        let Some(name) = topology.substitution.as_ref().and_then(|found| found.node_type.as_ref()) else { return };
        let Some(id) = types.find(Kind::Node, Some(name)).filter(|id| types.is_rooted(*id)) else { return };
        if types.is_standard(id) {
            return self.report(
                Code::UnknownType,
                name.span,
                format!("for {by}, a topology cannot stand for a normative type"),
            );
        }
        let features = types.features(Some(id));
        let outer = self.topology.snapshot.outermost().filter(|_| !self.is_outermost());
        let outer_nodes = outer.iter().flat_map(|outer| &outer.graph.nodes);
        let stood_for: Vec<_> = outer_nodes.filter(|node| node.template.type_name.as_deref() == Some(name)).collect();
        for (property, def) in &features.properties {
            let is_passed =
                stood_for.iter().any(|node| node.template.property(property).is_some() || def.last().default.is_some());
            if (is_passed || self.lacks_value(def)) && topology.inputs.iter().all(|input| input.name.text != *property)
            {
                let message = format!("for {by}, this topology needs an input `{property}`, to take that property");
                let type_name = def.type_name().map_or("string", |name| name);
                let change = main.add_input(property, Value::map([("type", type_name.into())]));
                let fix = Fix::guess("Add the input", Remedy::Changes(main.file, vec![change]));
                self.rewrite(Diagnostic::new(Code::MissingInput, name.span, message).with_fix(fix));
            }
        }
        for input in topology.inputs.iter().filter(|input| !features.properties.contains_key(&input.name.text)) {
            if input.default.as_ref().is_none_or(|value| value.is_null()) {
                let message =
                    format!("for {by}, `{}` needs a default, since `{name}` has no such property", input.name);
                self.report(Code::MissingKey, input.name.span, message);
            }
        }
        for output in topology.outputs.iter().filter(|output| !features.attributes.contains_key(&output.name.text)) {
            let message =
                format!("for {by}, each output must be an attribute of `{name}`, and `{}` is none", output.name);
            self.report(Code::UnknownProperty, output.name.span, message);
        }
    }
}
