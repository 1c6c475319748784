//! The forms of a workflow, of its steps, and of a policy's triggers.

use tosca_analysis::dialect::{Dialect, grammar};
use tosca_analysis::model::{Item, Part, WorkflowStep};
use tosca_analysis::types::{Features, Refined};
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::yaml::{Entry, Node, Step, Value};

use super::adding::Joining;
use super::fields::Put;
use super::{Adder, Control, Field, FormBuilder, below};
use crate::workflows::scope::{self, Targets};

/// Asks which plan a new workflow spells out, if any.
pub(super) fn starting_point() -> Field {
    Field {
        control: Control::words(["deploy", "undeploy"], false),
        description: t!("Its steps become the new workflow's. Without one, the workflow starts empty").into(),
        ..Field::untyped(t!("from the plan of"))
    }
}

fn at_index(path: &[Step], index: usize) -> Vec<Step> {
    [path, &[Step::Index(index)]].concat()
}

impl<'a> FormBuilder<'a> {
    fn text_at(&self, path: &[Step], key: &str) -> Option<&'a str> {
        self.written(&below(path, key))?.scalar().map(|text| text.as_str())
    }

    /// A field that offers these words. `None` if the file's language has no such key.
    fn choice(&self, path: &[Step], key: &str, control: Control) -> Option<Field> {
        let path = below(path, key);
        let field = Field { control, ..Field::untyped(key) };
        Some(self.filled(field, path.clone(), self.at(&path)?.node))
    }

    fn nodes_and_groups(&self) -> Control {
        let graph = self.topology.graph;
        Control::words(graph.parts(Part::Node).chain(graph.parts(Part::Group)), false)
    }

    /// The fields that say what the step or precondition at `path` is about, and those targets.
    fn focus(&self, path: &[Step]) -> (Vec<Field>, Targets<'a>) {
        let graph = self.topology.graph;
        let nodes = self.text_at(path, "target").map(|target| graph.targeted(target)).unwrap_or_default();
        let requirement = self.text_at(path, "target_relationship");
        let edges: IndexSet<_> =
            nodes.iter().flat_map(|node| graph.outgoing(*node)).map(|edge| &edge.need.name).collect();
        let mut fields = Vec::from_iter(self.choice(path, "target", self.nodes_and_groups()));
        if requirement.is_some() || !edges.is_empty() {
            fields.extend(self.choice(path, "target_relationship", Control::words(edges, false)));
        }
        (fields, Targets::new(graph, &nodes, requirement))
    }

    pub(super) fn workflow(&self) -> Vec<Field> {
        let mut fields = self.own(&["description", "inputs"]);
        fields.extend(match self.document.rules().has_paths {
            true => self.condition("precondition", below(&[], "precondition")),
            false => self.preconditions(),
        });
        let written = ["implementation", "outputs"].into_iter().filter(|key| self.written(&below(&[], key)).is_some());
        fields.extend(self.own(&written.chain(["metadata"]).collect::<Vec<_>>()));
        fields
    }

    fn preconditions(&self) -> Option<Field> {
        let path = below(&[], "preconditions");
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let Some(items) = written.map_or(Some(&[][..]), Node::list) else {
            return self.grammar_field("preconditions", path);
        };
        let precondition = |index: usize| {
            let path = at_index(&path, index);
            let (fields, targets) = self.focus(&path);
            let clauses = self.clauses("condition", below(&path, "condition"), &targets);
            let title = t!("precondition {number}", number = index + 1);
            let group =
                Field { is_removable: true, is_prominent: true, text: title.clone(), ..self.group(&title, &path) };
            group.with(fields.into_iter().chain(clauses.map(|group| Field { is_prominent: true, ..group })))
        };
        let target = Field { path: below(&[], "target"), control: self.nodes_and_groups(), ..Adder::any_name() };
        let adder = Adder {
            noun: "precondition".into(),
            fields: vec![Field { name: "target".into(), ..target }],
            ..Adder::default()
        };
        Some(self.group("preconditions", &path).with((0..items.len()).map(precondition)).adding_by(adder))
    }

    pub(super) fn step(&self, step: &WorkflowStep) -> Vec<Field> {
        let (mut fields, targets) = self.focus(&[]);
        if step.focus.requirement.is_some() || step.host.is_some() {
            fields.extend(self.choice(&[], "operation_host", Control::words(["SOURCE", "TARGET"], false)));
        }
        fields.extend(self.activities(below(&[], "activities"), &targets));
        fields.extend(self.clauses("filter", below(&[], "filter"), &targets));
        fields
    }

    /// A link to each step that acts on a node.
    pub(super) fn steps_on(&self, node: usize) -> Field {
        let graph = self.topology.graph;
        let steps = graph.workflows().flat_map(|workflow| workflow.steps.iter().map(move |step| (workflow, step)));
        let own = steps.filter(|(_, step)| {
            step.focus.target.as_ref().is_some_and(|target| graph.targeted(target).contains(&node))
        });
        let links = own.map(|(workflow, step)| Field {
            type_label: workflow.name.to_string(),
            ..self.link(Item::Step(workflow.name.to_string(), step.name.to_string()))
        });
        self.group("workflow steps", &[]).with(links)
    }

    fn activities(&self, path: Vec<Step>, targets: &Targets<'_>) -> Option<Field> {
        let graph = self.topology.graph;
        let title = path.last()?.to_string();
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let Some(items) = written.map_or(Some(&[][..]), Node::list) else { return self.grammar_field(&title, path) };
        let operations = targets.operations();
        let around = if let Item::Step(workflow, _) = &self.item { graph.workflow(workflow) } else { None };
        // Each kind of activity, what it names, and what is in scope for that.
        let kinds = [
            ("call_operation", "operation", Control::words(operations.keys(), true)),
            ("set_state", "state", Control::words(scope::states(graph), true)),
            ("inline", "workflow", Control::words(scope::inlinable(graph, around.map(|around| &*around.name)), false)),
            ("delegate", "workflow", Control::words(scope::delegated(graph), true)),
        ];
        let activity = |(index, item): (usize, &Node)| {
            let place = at_index(&path, index);
            let kind = item.only_entry().and_then(|entry| kinds.iter().find(|(key, ..)| *key == entry.name()));
            let Some((key, named, control)) = kind else { return Some(self.expression(place, item)) };
            let call = below(&place, key);
            let field = match *key {
                "set_state" => self.choice(&place, key, control.clone())?,
                _ => self.choice(&call, named, control.clone())?,
            };
            let defined = match *key {
                "call_operation" => operations.get(&field.text).map(|features| features.properties.clone()),
                "inline" => graph.workflow(&field.text).map(|inlined| {
                    inlined.inputs.iter().map(|input| (input.name.text.clone(), Refined::new(input))).collect()
                }),
                _ => None,
            };
            let features = Features { properties: defined.unwrap_or_default(), ..Features::default() };
            let inputs = self.inputs_of_call(&call, &features).filter(|_| *key != "set_state");
            let title = format!("{}. {}", index + 1, key.replace('_', " "));
            let field = Field { name: (*named).into(), is_required: true, ..field };
            let removal = Some(Put::nothing(place.clone()).into());
            let group = Field {
                is_removable: true,
                is_prominent: true,
                text: title.clone(),
                removal,
                ..self.group(&title, &place)
            };
            Some(group.with([field].into_iter().chain(inputs)))
        };
        let asked = |(key, named, control): &(&'static str, &str, Control)| {
            (*key, vec![Field { name: (*named).into(), control: control.clone(), ..Adder::any_name() }])
        };
        let kind = Control::words(kinds.iter().map(|(key, ..)| key), false);
        let adder = Adder {
            noun: "activity".into(),
            name: Some(Field { name: "kind".into(), control: kind, ..Adder::any_name() }),
            fields_by_name: kinds.iter().map(asked).collect(),
            joining: Joining::Keyed,
            ..Adder::default()
        };
        let group = Field { is_prominent: true, ..self.group(&title, &path) };
        Some(group.with(items.iter().enumerate().filter_map(activity)).adding_by(adder))
    }

    /// `None` before TOSCA 1.3, where a call takes none.
    fn inputs_of_call(&self, call: &[Step], features: &Features) -> Option<Field> {
        let path = below(call, "inputs");
        let given = self.written(&path).map_or(&[][..], Node::entries);
        let mut group = self.assignments("inputs", path, features, given).adding_by(self.value_adder("input"));
        // The node may give them too.
        group.children.iter_mut().for_each(|input| std::sync::Arc::make_mut(input).is_required = false);
        let is_prominent = !given.is_empty();
        (is_prominent || self.document.dialect >= Dialect::Tosca1_3).then_some(Field { is_prominent, ..group })
    }

    pub(super) fn triggers(&self) -> Option<Field> {
        let dialect = self.document.dialect;
        let path = below(&[], "triggers");
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let Some(entries) = written.map_or(Some(&[][..]), Node::map) else {
            return self.grammar_field("triggers", path);
        };
        let event = if grammar::TRIGGER.has("event_type", dialect) { "event_type" } else { "event" };
        let adder = Adder {
            noun: "trigger".into(),
            name: Some(Adder::any_name()),
            fields: vec![Field { name: event.into(), path: below(&[], event), ..Adder::any_name() }],
            fixed: Vec::from_iter((dialect >= Dialect::Tosca1_3).then(|| ("action", Value::list([])))),
            ..Adder::default()
        };
        let triggers = entries.iter().map(|entry| self.trigger(below(&path, entry.name()), entry));
        Some(self.group("triggers", &path).with(triggers).adding_by(adder))
    }

    fn trigger(&self, path: Vec<Step>, entry: &Entry) -> Field {
        let graph = self.topology.graph;
        let filter = below(&path, "target_filter");
        let nodes = match self.text_at(&filter, "node").and_then(|name| graph.find(name)) {
            Some(node) => vec![node],
            None => graph.covered_by(&self.item).into_iter().filter_map(|name| graph.find(name)).collect(),
        };
        // A policy without targets applies to everything.
        let nodes = if nodes.is_empty() { (0..graph.nodes.len()).collect() } else { nodes };
        let targets = Targets::new(graph, &nodes, self.text_at(&filter, "requirement"));
        let has_event_type = entry.value.get("event_type").is_some();
        let usual = [
            "description",
            if has_event_type { "event_type" } else { "event" },
            "target_filter",
            "condition",
            "action",
        ];
        let keys: IndexSet<_> = usual.into_iter().chain(entry.value.entries().iter().map(Entry::name)).collect();
        let field = |key: &str| {
            let path = below(&path, key);
            match key {
                "target_filter" => {
                    let node = self.choice(&path, "node", Control::words(graph.names(), true))?;
                    let others =
                        self.written(&path).map_or(&[][..], Node::entries).iter().filter(|one| one.name() != "node");
                    Some(self.group(key, &path).with([node].into_iter().chain(others.map(|one| self.free(&path, one)))))
                }
                "condition" if self.document.rules().has_paths => self.condition(key, path),
                "condition" => self.clauses(key, path, &targets),
                // Before 1.3 an action is the orchestrator's business, in any form.
                "action" if self.document.dialect < Dialect::Tosca1_3 => {
                    let yaml = self.in_this_file(Field { control: Control::Yaml, ..Field::untyped(key) });
                    Some(self.filled(yaml, path.clone(), self.written(&path)))
                }
                "action" => self.activities(path, &targets),
                _ => self.grammar_field(key, path),
            }
        };
        let group = Field {
            is_removable: true,
            is_renamable: true,
            text: entry.name().into(),
            ..self.group(entry.name(), &path)
        };
        Field { description: String::new(), ..group.with(keys.into_iter().filter_map(field)) }
    }
}
