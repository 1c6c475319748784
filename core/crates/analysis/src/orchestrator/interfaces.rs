//! What a template's interfaces may hold.

use tosca_syntax::yaml::{Change, Node, Resolved, Step, Value};

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::model::{Interface, Kind, Name, Operation, Parameter, Template, numbered};
use crate::types::{Features, Refined};

const STANDARD: [&str; 2] = ["Standard", "tosca.interfaces.node.lifecycle.Standard"];
const LIFECYCLE: [&str; 5] = ["create", "configure", "start", "stop", "delete"];

/// An interface's definitions, oldest first, each after the one of its type. No interface type's parent is read.
struct Declared<'a>(Vec<&'a Interface>);

impl<'a> Declared<'a> {
    /// The last definition takes the place of the earlier ones.
    fn operation(&self, name: &str) -> Option<&'a Operation> {
        self.0
            .iter()
            .flat_map(|interface| &interface.operations)
            .rfind(|operation| operation.name.text == name)
            .map(|found| &**found)
    }

    fn operations(&self) -> impl Iterator<Item = &'a Name> {
        self.0.iter().flat_map(|interface| &interface.operations).map(|operation| &operation.name)
    }

    fn has_input(&self, operation: &str, input: &str) -> bool {
        let shared = self.0.iter().flat_map(|interface| &interface.inputs);
        shared
            .chain(self.operation(operation).into_iter().flat_map(|found| &found.inputs))
            .any(|known| known.name.text == input)
    }
}

impl<'a> Judge<'a> {
    fn declared(&self, def: &'a Refined<Interface>) -> Declared<'a> {
        let types = self.types;
        let of_type =
            |def: &'a Interface| types.def(types.find(Kind::Interface, def.type_name.as_ref())?).interface.as_deref();
        Declared(def.iter().flat_map(|def| of_type(def).into_iter().chain([def])).collect())
    }

    pub(super) fn declared_interfaces(&mut self) {
        let by = self.by;
        for (template, features) in self.typed_templates().into_iter().filter(|(_, features)| features.complete) {
            for def in features
                .interfaces
                .iter()
                .filter(|(name, _)| STANDARD.contains(&name.as_str()))
                .flat_map(|(_, def)| def.iter())
            {
                for operation in def.operations.iter().filter(|operation| !LIFECYCLE.contains(&&*operation.name)) {
                    let message = format!("for {by}, `Standard` has no operation `{}`", operation.name);
                    self.refuse(
                        Diagnostic::new(Code::UnknownOperation, operation.name.span, message)
                            .suggest(&operation.name, LIFECYCLE),
                    );
                }
            }
            for assigned in &template.interfaces {
                let name = &assigned.name;
                let Some(def) = features.interfaces.get(&name.text) else {
                    let message = format!("{by} finds no interface `{name}` in the type of `{}`", template.name);
                    let diagnostic = Diagnostic::new(Code::UnknownOperation, name.span, message);
                    match features.interfaces.keys().find(|known| name.rsplit('.').next() == Some(known)) {
                        Some(short) => self.rewrite(diagnostic.with_fix(Fix::respelling(name.span, short))),
                        None => self.refuse(diagnostic),
                    }
                    continue;
                };
                self.declared_inputs(template, features, assigned, &self.declared(def));
            }
        }
    }

    fn declared_inputs(
        &mut self,
        template: &Template,
        features: &Features,
        assigned: &Interface,
        declared: &Declared<'_>,
    ) {
        let mut undeclared = Vec::new();
        for input in &assigned.inputs {
            if declared.operations().any(|operation| !declared.has_input(operation, &input.name)) {
                undeclared.push((None, input));
            }
        }
        for operation in &assigned.operations {
            let name = &operation.name;
            if declared.operation(name).is_none() {
                let message = format!("{} finds no operation `{name}` in the interface `{}`", self.by, assigned.name);
                let diagnostic = Diagnostic::new(Code::UnknownOperation, name.span, message);
                self.refuse(diagnostic.suggest(name, declared.operations().map(|name| &**name)));
                continue;
            }
            let inputs = operation.inputs.iter().filter(|input| !declared.has_input(name, &input.name));
            undeclared.extend(inputs.map(|input| (Some(name), input)));
        }
        for (operation, input) in undeclared {
            let message =
                format!("for {}, the type of `{}` must declare the input `{}`", self.by, template.name, input.name);
            let fix = self.declaring(
                template,
                features,
                &assigned.name,
                operation.map(|name| (name, declared.operation(name))),
                input,
            );
            self.rewrite(Diagnostic::new(Code::UnknownInput, input.name.span, message).with_fix(fix));
        }
    }

    /// Declares the input in the template's type if that is the template's alone, and otherwise in a new type. An input
    /// without a value would fail the other templates' operations.
    fn declaring(
        &self,
        template: &Template,
        features: &Features,
        interface: &Name,
        operation: Option<(&Name, Option<&Operation>)>,
        input: &Parameter,
    ) -> Option<Fix> {
        let types = self.types;
        let document = self.document(template.name.span);
        let kind = if self.graph.find(&template.name).is_some() { Kind::Node } else { Kind::Relationship };
        let written = template.type_name.as_ref()?;
        let id = types.find(kind, Some(written))?;
        let is_of_type = |other: &Template| {
            types.find(kind, other.type_name.as_ref()).is_some_and(|other| types.lineage(other).any(|one| one == id))
        };
        let others = self.typed_templates().into_iter().filter(|(other, _)| is_of_type(other)).count() > 1;
        let is_shared = others
            || types.document(id).file != document.file
            || (kind == Kind::Relationship
                && self
                    .graph
                    .edges
                    .iter()
                    .any(|edge| edge.need.relationship == Some(id) && edge.need.relationship_template.is_none()));
        let stem = format!("{}_type", template.name);
        let type_name = match is_shared {
            true => numbered(&stem, &stem).find(|name| types.named(kind, name).is_empty())?,
            false => types.def(id).name.to_string(),
        };
        let definition = Value::map([("type", self.type_of(input.value.as_ref()).into())]).in_flow();
        // An operation that is defined again loses all that it had, so that is written anew.
        let inherited =
            operation.and_then(|(_, def)| def).filter(|def| def.implementation.is_some() || !def.inputs.is_empty());
        let is_elsewhere = |def: &&Operation| {
            is_shared
                || !features.interfaces[&interface.text].last().operations.iter().any(|own| own.name == def.name)
                || !types.def(id).members.interfaces.iter().any(|own| own.name.text == interface.text)
        };
        let mut keys = vec!["interfaces", interface];
        let definition = match (operation, inherited.filter(is_elsewhere)) {
            (Some((name, _)), None) => {
                keys.extend(["operations", name]);
                definition
            }
            // All of the interface's operations get it, and each needs some value.
            (Some(_), Some(_)) => Value::map([
                ("type", self.type_of(input.value.as_ref()).into()),
                ("default", Value::Plain("null".into())),
            ])
            .in_flow(),
            (None, _) => definition,
        };
        keys.extend(["inputs", &input.name]);
        let section = format!("{kind}_types");
        let at = |keys: &[&str]| {
            [&[section.as_str(), &type_name], keys].concat().into_iter().map(Step::from).collect::<Vec<_>>()
        };
        let nested = |keys: &[&str], value| keys.iter().rev().fold(value, |inner, key| Value::map([(*key, inner)]));
        let short = document.root.as_ref()?.at(&at(&keys[..keys.len() - 2])).filter(|found| found.text().is_some());
        let changes = match (is_shared, short) {
            (true, _) => {
                let body = Value::map([
                    ("derived_from", written.text.as_str().into()),
                    ("interfaces", nested(&keys[1..], definition)),
                ]);
                vec![
                    Change::SetBefore(at(&[]), body, &["topology_template"]),
                    Change::Rewrite(written.span, type_name.as_str().into()),
                ]
            }
            (false, Some(file)) => {
                let body =
                    Value::map([("implementation", Value::of(file)), ("inputs", nested(&[&input.name], definition))]);
                vec![Change::Set(at(&keys[..keys.len() - 2]), body)]
            }
            (false, None) => vec![Change::Set(at(&keys), definition)],
        };
        Some(Fix::guess(format!("Declare it in `{type_name}`"), Remedy::Changes(document.file, changes)))
    }

    /// The type that a value's spelling shows, or that of the input which it reads.
    fn type_of(&self, value: Option<&Node>) -> &'a str {
        let Some(value) = value else { return "string" };
        if let Some(call) = self.document(value.span()).dialect.call(value) {
            let mut inputs = self.graph.topologies().flat_map(|topology| &topology.inputs);
            let read = inputs.find(|input| matches!(call.arguments, [only] if only.text() == Some(&input.name)));
            let known = read.and_then(|input| input.schema.type_name.as_deref());
            return known.unwrap_or("string");
        }
        match value.resolved() {
            Some(Resolved::Boolean) => "boolean",
            Some(Resolved::Integer) => "integer",
            Some(Resolved::Float) => "float",
            Some(_) => "string",
            None if value.list().is_some() => "list",
            None => "map",
        }
    }

    pub(super) fn operations_alone(&mut self) {
        let by = self.by;
        for node in self.graph.nodes.iter().filter(|node| node.features.complete) {
            for interface in node.template.body.get("interfaces").map_or(&[][..], Node::entries) {
                let def = node.features.interfaces.get(interface.name());
                let is_standard = STANDARD.contains(&interface.name());
                let is_configure = interface.name().ends_with("Configure");
                if def.is_none() && !is_standard && !is_configure {
                    let message =
                        format!("{by} finds no interface `{}` in the type of `{}`", interface.name(), node.name());
                    self.report(Code::UnknownOperation, interface.key.span(), message);
                    continue;
                }
                let declared = def.map(|def| self.declared(def));
                let known: Vec<_> = match &declared {
                    _ if is_configure => {
                        vec!["post_configure_source", "post_configure_target", "add_target", "remove_target"]
                    }
                    Some(declared) if !is_standard => declared.operations().map(|name| &**name).collect(),
                    _ => LIFECYCLE.into(),
                };
                let operations = interface.value.get("operations").unwrap_or(&interface.value).entries();
                for entry in operations.iter().filter(|entry| !known.contains(&entry.name())) {
                    let message = format!(
                        "{by} takes only the operations of `{}` here, and `{}` is none",
                        interface.name(),
                        entry.name()
                    );
                    self.refuse(
                        Diagnostic::new(Code::UnknownOperation, entry.key.span(), message)
                            .suggest(entry.name(), known.iter().copied()),
                    );
                }
            }
        }
    }
}
