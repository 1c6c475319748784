//! Function calls: their `$`, and the TOSCA paths that take the place of 1.x's shorthands.

use super::Pass;
use crate::dialect::{Call, Dialect};
use crate::model::{Kind, Name, Template};
use crate::syntax::{Node, Value};
use crate::types::Features;

/// What stands under these keys is never evaluated.
const LITERAL: [&str; 7] = ["description", "metadata", "imports", "repositories", "file", "implementation", "primary"];
/// The keys of these maps are the user's names, even one that is also a function's.
const SECTIONS: [&str; 4] = ["properties", "attributes", "inputs", "outputs"];

/// A node that a function starts from: its type's features, and its template if it has one.
type Subject<'a> = (&'a Features, Option<&'a Template>);

/// Words that go before the argument at an index.
type Steps = Vec<(usize, Vec<String>)>;

impl<'a> Pass<'a> {
    pub(super) fn calls(&mut self) {
        if let Some(root) = &self.document.root {
            self.calls_in(root, false);
        }
    }

    fn calls_in(&mut self, node: &Node, is_section: bool) {
        if node.target().span() != node.span() {
            return;
        }
        if let Some(text) = node.text().filter(|text| text.starts_with('$')) {
            return self.revision.rewrite(node.span(), format!("${text}").as_str().into());
        }
        if let Some(call) = self.document.dialect.call(node).filter(|_| !is_section) {
            self.call(&call);
        }
        node.items().iter().for_each(|item| self.calls_in(item, false));
        for entry in node.entries().iter().filter(|entry| is_section || !LITERAL.contains(&entry.name())) {
            if self.document.dialect.call(&entry.key).is_some() {
                self.revision.rewrite(entry.key.span(), self.value(&entry.key));
            }
            self.calls_in(&entry.value, !is_section && SECTIONS.contains(&entry.name()));
        }
    }

    fn call(&mut self, call: &Call<'_>) {
        self.revision.rewrite(call.span, format!("${}", call.name).as_str().into());
        if Dialect::Tosca2_0.functions().all(|function| function.name != call.name) {
            self.note(call.span, format!("TOSCA 2.0 has no `{}`; the orchestrator must supply it", call.name));
        }
        let (start, steps) = self.path(call);
        if let (Some(start), Some(first)) = (start, call.arguments.first()) {
            if first.text() == Some("HOST") && start == "SELF" {
                self.note(call.span, "`HOST` searched every host, and the path in its place reaches only the nearest");
            }
            self.revision.rewrite(first.span(), start.as_str().into());
        }
        for (index, words) in steps {
            self.revision
                .insert_before(&call.arguments[index], words.iter().map(|word| word.as_str().into()).collect());
        }
    }

    /// A value for a place that is written anew.
    pub(super) fn value(&self, node: &Node) -> Value {
        if !self.target.rules().has_paths {
            return Value::of(node);
        }
        if let Some(call) = self.document.dialect.call(node) {
            let (mut arguments, (start, steps)) =
                (call.arguments.iter().map(|item| self.value(item)).collect::<Vec<_>>(), self.path(&call));
            if let Some(start) = start {
                arguments[0] = start.as_str().into();
            }
            for (index, words) in steps.into_iter().rev() {
                arguments.splice(index..index, words.iter().map(|word| word.as_str().into()));
            }
            return Value::map([(&*format!("${}", call.name), Value::list(arguments))]).in_flow();
        }
        match Value::of(node) {
            Value::String(text) if text.starts_with('$') => format!("${text}").as_str().into(),
            Value::List { flow, .. } => {
                Value::List { items: node.items().iter().map(|item| self.value(item)).collect(), flow }
            }
            Value::Map { flow, .. } => Value::Map {
                entries: node.entries().iter().map(|entry| (Value::of(&entry.key), self.value(&entry.value))).collect(),
                flow,
            },
            other => other,
        }
    }

    fn node_named(&self, name: &str) -> Option<Subject<'a>> {
        let template = self.document.model.topology.as_ref()?.nodes.iter().find(|node| node.name.text == name)?;
        Some((self.types.features(self.types.find(Kind::Node, template.type_name.as_ref())), Some(template)))
    }

    fn target_of(&self, template: Option<&Template>, requirement: &str) -> Option<Subject<'a>> {
        let assignment = template?.requirements.iter().find(|assignment| assignment.name.text == requirement)?;
        self.node_named(assignment.node.as_ref()?)
    }

    /// The node template or node type in which the call is written.
    fn own(&self, call: &Call<'_>) -> Option<Subject<'a>> {
        let holds = |name: &Name| self.revision.value(name.span).is_some_and(|body| body.span().contains(call.span));
        let mut nodes = self.document.model.topology.iter().flat_map(|topology| &topology.nodes);
        let in_type = || self.document.model.types.iter().find(|def| def.kind == Kind::Node && holds(&def.name));
        match nodes.find(|node| holds(&node.name)) {
            Some(node) => self.node_named(&node.name),
            None => Some((self.types.features(self.types.find(Kind::Node, Some(&in_type()?.name))), None)),
        }
    }

    /// What replaces the first argument of a query, and the steps that it must say aloud.
    fn path(&self, call: &Call<'_>) -> (Option<String>, Steps) {
        let word = |index: usize| call.arguments.get(index).and_then(Node::text);
        let (Some(first), Some(second), "get_property" | "get_attribute" | "get_artifact") =
            (word(0), word(1), call.name)
        else {
            return (None, Vec::new());
        };
        let words = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect::<Vec<_>>();
        let has = |features: &Features, name: &str| {
            features.properties.contains_key(name) || features.attributes.contains_key(name)
        };
        let edge = |(_, template): Subject<'a>| {
            template?.requirements.iter().find(|assignment| assignment.span.contains(call.span))
        };
        let (start, mut steps, subject) = match (first, self.own(call)) {
            ("SELF", own) => (None, Vec::new(), own.filter(|own| edge(*own).is_none())),
            ("SOURCE", own) => (Some("SELF".into()), words(&[first]), own),
            ("TARGET", own) => {
                (Some("SELF".into()), words(&[first]), own.and_then(|own| self.node_named(edge(own)?.node.as_ref()?)))
            }
            ("HOST", own) => {
                let mut hosts =
                    std::iter::successors(own, |(_, template)| self.target_of(*template, "host")).skip(1).take(40);
                match hosts.find(|(features, _)| has(features, second) || features.capabilities.contains_key(second)) {
                    Some(host @ (_, Some(template))) => (Some(template.name.to_string()), Vec::new(), Some(host)),
                    _ => (Some("SELF".into()), words(&["RELATIONSHIP", "host", "TARGET"]), None),
                }
            }
            (name, _) => (None, Vec::new(), self.node_named(name)),
        };
        let mut further = Vec::new();
        if let (Some((features, template)), Some(member)) =
            (subject.filter(|(features, _)| !has(features, second)), word(2))
        {
            // A node may have a capability and a requirement of the same name.
            let capability = features.capabilities.get(second).map(|def| self.types.capability_features(def));
            if capability.is_some_and(|offered| has(&offered, member) || !features.requirements.contains_key(second)) {
                steps.push("CAPABILITY".into());
            } else if let Some(requirement) = features.requirements.get(second) {
                steps.push("RELATIONSHIP".into());
                let of_type = |kind, name| has(self.types.features(self.types.find(kind, name)), member);
                let target = self.target_of(template, second).map(|(features, _)| features);
                let mut offered = target.into_iter().flat_map(|features| &features.capabilities);
                further = match offered.find(|(_, def)| has(&self.types.capability_features(def), member)) {
                    _ if of_type(Kind::Capability, requirement.latest(|def| def.capability.as_ref())) => {
                        words(&["CAPABILITY"])
                    }
                    _ if target.is_some_and(|features| has(features, member)) => words(&["TARGET"]),
                    _ if of_type(Kind::Relationship, requirement.latest(|def| def.relationship.as_ref())) => Vec::new(),
                    Some((name, _)) => words(&["TARGET", "CAPABILITY", name]),
                    None => words(&["TARGET"]),
                };
            }
        }
        (start, [(1, steps), (2, further)].into_iter().filter(|(_, words)| !words.is_empty()).collect())
    }
}
