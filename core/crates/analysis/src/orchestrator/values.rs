//! Assigned values and the functions among them, as tosca-parser reads them.

use tosca_syntax::yaml::{Change, Entry, Node, Resolved, Value, parse_integer};

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::graph::Edge;
use crate::model::{Kind, Name};
use crate::types::{Features, Lookup};

impl Judge<'_> {
    pub(super) fn typed_values(&mut self) {
        for (template, features) in self.typed_templates() {
            self.typed_entries(&template.properties, features, true);
            for assigned in &template.capabilities {
                if let Some(def) = features.capabilities.get(&assigned.name.text) {
                    self.typed_entries(&assigned.properties, &self.types.capability_features(def), true);
                }
            }
        }
        for input in self.graph.topologies().flat_map(|topology| &topology.inputs) {
            if let Some((value, type_name)) = input.default.as_ref().zip(input.schema.type_name.as_ref()) {
                self.typed_value(value, type_name);
            }
        }
    }

    /// It makes text of any value that a template's own string property has.
    fn typed_entries(&mut self, entries: &[Entry], features: &Features, makes_text: bool) {
        for (name, def) in &features.properties {
            let value = entries.iter().find(|entry| entry.name() == name).map(|entry| &entry.value);
            let last = def.last();
            let Some(value) = value.or(last.default.as_ref()).filter(|value| !value.is_null()) else { continue };
            // The reader takes a misspelt key for the one that was meant.
            let is_written = |_: &&Name| {
                self.written(&last.name).is_none_or(|body| body.map().is_none() || body.get("type").is_some())
            };
            match last.schema.type_name.as_ref().filter(is_written) {
                _ if self.document(value.span()).dialect.call(value).is_some() => {}
                Some(type_name) if makes_text && type_name.text == "string" => {
                    _ = self.checks_value.insert(value.span(), false)
                }
                Some(type_name) => self.typed_value(value, type_name),
                None if self.document(last.name.span).is_built_in() => {}
                None => self.report(
                    Code::MissingKey,
                    last.name.span,
                    format!("for {}, a property needs the key `type`", self.by),
                ),
            }
        }
    }

    fn typed_value(&mut self, value: &Node, type_name: &Name) {
        let types = self.types;
        let by = self.by;
        let respelt = match (&**type_name, value.resolved(), value.text()) {
            ("float", Some(Resolved::Integer), Some(text)) => {
                parse_integer(text).map(|number| Value::Plain(format!("{number}.0").into()))
            }
            ("string", Some(Resolved::Integer | Resolved::Float | Resolved::Boolean), Some(text)) => Some(text.into()),
            _ => None,
        };
        if self.is_in_type(value) && !value.is_empty() {
            self.checks_value.insert(value.span(), true);
        }
        // It cuts these down to a whole number.
        if type_name.text == "integer" && matches!(value.resolved(), Some(Resolved::Float | Resolved::Boolean)) {
            self.checks_value.insert(value.span(), false);
        }
        if let Some(respelt) = respelt.filter(|_| !self.document(value.span()).is_built_in()) {
            let title = format!("Write `{}`", respelt.to_yaml().trim());
            let fix =
                Fix::guess(title, Remedy::Changes(value.span().file, vec![Change::Rewrite(value.span(), respelt)]));
            let message = format!("{by} does not take {} for a {type_name}", value.describe());
            self.rewrite(Diagnostic::new(Code::InvalidValue, value.span(), message).with_fix(fix));
        } else if let Some(id) = types.find(Kind::Data, Some(type_name)) {
            // A default can hold its own type again, so only what a template writes is followed.
            if !value.entries().is_empty() && !self.is_in_type(value) {
                self.typed_entries(value.entries(), types.features(Some(id)), false);
            }
        } else if !types.is_primitive(Kind::Data, type_name)
            && type_name.text != "number"
            && types.lookup(Kind::Data, type_name) != Lookup::Unknown
        {
            self.report(Code::UnknownType, type_name.span, format!("{by} knows no data type `{type_name}`"));
        }
    }

    fn is_in_type(&self, value: &Node) -> bool {
        let root = self.document(value.span()).root.as_ref();
        root.and_then(|root| root.entries().iter().find(|section| section.value.span().contains(value.span())))
            .is_none_or(|section| section.name().ends_with("_types"))
    }

    pub(super) fn assigned_values(&mut self) {
        let graph = self.graph;
        for (index, node) in graph.nodes.iter().enumerate() {
            let template = &node.template;
            let holders = template.capabilities.iter().chain([&**template]);
            let properties = holders.flat_map(|holder| &holder.properties).map(|entry| &entry.value);
            let operations = template.interfaces.iter().flat_map(|interface| &interface.operations);
            let inputs = operations.flat_map(|operation| &operation.inputs).filter(|input| input.bare);
            let defaults = node.features.properties.iter().filter(|(name, _)| template.property(name).is_none());
            let values = properties
                .chain(inputs.flat_map(|input| &input.value))
                .chain(defaults.filter_map(|(_, def)| def.last().default.as_ref()));
            values.for_each(|value| self.assigned_value(value, Some(index)));
        }
        for output in graph.topologies().flat_map(|topology| &topology.outputs) {
            output.value.iter().for_each(|value| self.assigned_value(value, None));
        }
    }

    fn assigned_value(&mut self, value: &Node, own: Option<usize>) {
        let Some(call) = self.document(value.span()).dialect.call(value) else { return };
        let by = self.by;
        let names: Vec<_> = call.arguments.iter().map_while(Name::of).collect();
        let graph = self.graph;
        let node = |name: &Name| if name.text == "SELF" { own } else { graph.find(name) };
        let why = match (call.name, &names[..]) {
            ("get_input", _) if call.arguments.len() != 1 => format!("{by} takes only the input's name here"),
            ("token", _)
                if call.arguments.get(1).and_then(Node::text).is_some_and(|text| text.chars().count() != 1) =>
            {
                format!("{by} splits at one character only")
            }
            ("get_property", [holder, ..]) if graph.relationships.contains_key(&holder.text) => {
                format!("{by} reads no property of a relationship here")
            }
            ("get_property" | "get_attribute", [holder, member, rest @ ..]) => {
                let Some(index) = node(holder).filter(|index| graph.nodes[*index].features.complete) else { return };
                let features = &graph.nodes[index].features;
                let has_value = features
                    .properties
                    .get(&member.text)
                    .is_some_and(|def| Self::assigns(&graph.nodes[index].template, member) || self.has_default(def));
                let is_attribute = call.name == "get_attribute" && features.attributes.contains_key(&member.text);
                let target = graph.filling(index, member).find_map(Edge::target_node).unwrap_or(index);
                let capability = graph.nodes[target].features.capabilities.get(&member.text);
                let has_part = |part: &Name| {
                    let Some(features) = capability.map(|def| self.types.capability_features(def)) else {
                        return false;
                    };
                    let assigned =
                        graph.nodes[target].template.capability(member).and_then(|found| found.property(part));
                    match call.name {
                        "get_attribute" => features.attributes.contains_key(&part.text),
                        _ => {
                            assigned.is_some()
                                || features.properties.get(&part.text).is_some_and(|def| self.has_default(def))
                        }
                    }
                };
                match rest.first() {
                    _ if is_attribute || (has_value && (rest.is_empty() || call.name == "get_property")) => return,
                    Some(part) if has_part(part) => return,
                    Some(part) => format!("{by} finds no `{part}` in a capability named `{member}`"),
                    None => format!("{by} finds no value of `{member}` in `{}`", graph.nodes[index].name()),
                }
            }
            _ => return,
        };
        self.report(Code::UnknownReference, names.get(1).map_or(call.span, |name| name.span), why);
    }
}
