//! Each step's inputs, and for a value that only a deployment knows, the step that produces it.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};
use tosca_analysis::evaluation::{Evaluation, Later, Occasion, Owner, Start, is_pending};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Parameter;
use tosca_analysis::types::{Base, Refined, Shape};
use tosca_syntax::hashed::HashMap;
use tosca_syntax::yaml::Node;

use super::PlanStep;
use super::operations::{OperationSite, last_word};
use super::schedule::{PlannedAction, Schedule};

const RUN_TIME: &str = "$run_time";

/// The attributes that an orchestrator keeps by itself. An endpoint has the `ip_address` of its host.
const ITS_OWN: [&str; 5] = ["ip_address", "state", "tosca_id", "tosca_name", "node_instance_id"];

struct Reader<'s, 'a> {
    schedule: &'s Schedule<'a>,
    evaluation: Evaluation<'a>,
    given: Option<&'a Node>,
    ids: Vec<String>,
    /// Nothing has run before it.
    is_deployment: bool,
    /// By node and attribute, the actions whose outputs set it.
    setters: HashMap<(Option<usize>, &'s str), Vec<usize>>,
    /// Each node's own actions, and those of its edges.
    by_node: Vec<Vec<usize>>,
}

pub(super) fn steps<'a>(schedule: &Schedule<'a>, given: Option<&'a Node>, is_deployment: bool) -> Vec<PlanStep> {
    let graph = schedule.graph;
    let evaluation = Evaluation::new(graph, given);
    let mut setters = HashMap::<_, Vec<_>>::default();
    let mut by_node = vec![Vec::new(); graph.nodes.len()];
    for (at, action) in
        schedule.actions.iter().enumerate().filter(|(_, action)| !action.operation.starts_with("set_state:"))
    {
        by_node[action.site.node()].push(at);
        for path in action.run.outputs.iter().map(Node::items) {
            // In a relationship of TOSCA 2.0, an end follows `SELF`.
            let node = path
                .iter()
                .take(2)
                .filter_map(Node::text)
                .find_map(|word| evaluation.node_at(word, action.site.owner()));
            path.last()
                .and_then(Node::text)
                .into_iter()
                .for_each(|name| setters.entry((node, name)).or_default().push(at));
        }
    }
    let reader = Reader { schedule, evaluation, given, ids: ids(schedule), is_deployment, setters, by_node };
    schedule.actions.iter().enumerate().map(|(at, action)| reader.step(at, action)).collect()
}

fn ids(schedule: &Schedule<'_>) -> Vec<String> {
    let graph = schedule.graph;
    let mut counts = HashMap::<_, usize>::default();
    let id = |PlannedAction { site, operation, .. }: &PlannedAction<'_>| {
        let node = graph.nodes[site.node()].name();
        let target = site.edge().and_then(|edge| edge.target_node()).map(|target| graph.nodes[target].name());
        let id = match target {
            Some(target) if graph.rules().installs && matches!(site, OperationSite::Target(_)) => {
                format!("{node}/{target}/target/{operation}")
            }
            Some(target) => format!("{node}/{target}/{operation}"),
            None => format!("{node}/{operation}"),
        };
        let count = counts.entry(id.clone()).or_default();
        *count += 1;
        if *count == 1 { id } else { format!("{id}#{count}") }
    };
    schedule.actions.iter().map(id).collect()
}

impl Reader<'_, '_> {
    fn step(&self, at: usize, action: &PlannedAction<'_>) -> PlanStep {
        let graph = self.schedule.graph;
        let name = |node: usize| graph.nodes[node].name().to_string();
        let ids = |places: &[usize]| places.iter().map(|at| self.ids[*at].clone()).collect();
        let later = |later: Later<'_>| self.later(at, later);
        let occasion = Occasion { owner: action.site.owner(), inputs: &Map::new(), later: &later };
        let mut inputs: Map<_, _> = action
            .run
            .inputs
            .iter()
            .filter(|(name, _)| action.given.iter().all(|given| given.name() != *name))
            .filter_map(|(name, def)| Some((name.to_string(), self.input(at, def, def.fallback(), occasion)?)))
            .collect();
        if !action.given.is_empty() {
            let in_workflow = Occasion { inputs: &self.inputs_of(at, action.frame, occasion), ..occasion };
            for entry in action.given {
                let shape =
                    action.run.inputs.get(entry.name()).map_or(Shape::of(Base::Any), |def| graph.types.shape_of(def));
                inputs.insert(entry.name().into(), self.evaluation.of(entry.name(), &entry.value, &shape, in_workflow));
            }
        }
        PlanStep {
            id: self.ids[at].clone(),
            node: name(action.site.node()),
            target: action.site.edge().and_then(|edge| edge.target_node()).map(name),
            operation: action.operation.clone(),
            implementation: action.run.implementation.as_deref().map(String::from),
            host: action.run.host.map(name),
            inputs,
            after: ids(&action.wait.successes),
            after_failure_of: ids(&action.wait.failures),
            state: action.state.clone(),
            conditional: action.is_conditional,
            written: action.run.implementation.clone(),
        }
    }

    /// `None` for an optional one without a value.
    fn input(&self, at: usize, def: &Refined<Parameter>, value: Option<&Node>, occasion: Occasion<'_>) -> Option<Json> {
        let name = &def.first().name;
        if value.is_none() && def.is_required() {
            self.schedule.find("no-value", format!("`{}` needs a value for `{name}`, and has none", self.ids[at]));
        }
        Some(self.evaluation.of(name, value?, &self.schedule.graph.types.shape_of(def), occasion))
    }

    /// The inputs of a workflow: from the one that inlines it, or else from the file of values.
    fn inputs_of(&self, at: usize, frame: Option<usize>, occasion: Occasion<'_>) -> Map<String, Json> {
        let Some(frame) = frame.map(|frame| &self.schedule.frames[frame]) else { return Map::new() };
        let outside =
            Occasion { owner: Owner::Nothing, inputs: &self.inputs_of(at, frame.outer, occasion), ..occasion };
        let given = if frame.outer.is_some() { frame.given } else { self.given.map_or(&[][..], Node::entries) };
        let input = |def: &Arc<Parameter>| {
            let def = Refined::new(def);
            let name: &str = &def.first().name;
            let value = given.iter().find(|entry| entry.name() == name).map(|entry| &entry.value).or(def.fallback());
            let json = value
                .map_or_else(|| self.later(at, Later::Input(name)), |value| self.input(at, &def, Some(value), outside));
            (name.to_owned(), json.unwrap_or_default())
        };
        frame.workflow.inputs.iter().map(input).collect()
    }

    fn later(&self, at: usize, later: Later<'_>) -> Option<Json> {
        let schedule = self.schedule;
        let what = later.describe(schedule.graph);
        let step = match later {
            Later::Attribute { node, name, start } => self.setter(at, node, name, start)?,
            Later::Output { node, operation, name } => {
                let mut own = node.iter().flat_map(|node| &self.by_node[*node]).copied();
                let step = own.find(|step| last_word(&schedule.actions[*step].operation) == operation);
                if let Some(step) = step.filter(|step| !schedule.precedes(*step, at)) {
                    self.too_early(at, name, &self.as_setter(step));
                }
                step
            }
            Later::Input(_) | Later::Function(_) => None,
            Later::Endless => {
                schedule.find(
                    "cycle",
                    format!("an input of `{}` refers to itself, or is too large to work out", self.ids[at]),
                );
                None
            }
        };
        Some(json!({RUN_TIME: what, "step": step.map(|step| &self.ids[step])}))
    }

    /// The step that gives an attribute its value, if one is known. `None` if it keeps what it starts with.
    fn setter(&self, at: usize, node: Option<usize>, name: &str, start: Start) -> Option<Option<usize>> {
        let schedule = self.schedule;
        let last_before =
            |steps: &[usize]| steps.iter().copied().rfind(|step| *step < at && schedule.precedes(*step, at));
        let mapped = self.setters.get(&(node, name)).map_or(&[][..], Vec::as_slice);
        if let Some(step) = last_before(mapped) {
            return Some(Some(step));
        }
        let Some(node) = node.filter(|_| start != Start::Assigned && self.is_deployment && !ITS_OWN.contains(&name))
        else {
            return (start != Start::Assigned).then_some(None);
        };
        // Without a mapping, any script of the node may set it, and so may the orchestrator that supplies the node.
        let step = last_before(&self.by_node[node]).filter(|_| mapped.is_empty());
        match step {
            Some(step) if start == Start::Default && schedule.actions[step].run.implementation.is_none() => None,
            Some(step) => Some(Some(step)),
            None if start == Start::Default => None,
            None => {
                let any = || format!("any step of `{}`", schedule.graph.nodes[node].name());
                self.too_early(at, name, &mapped.first().map_or_else(any, |step| self.as_setter(*step)));
                Some(mapped.first().copied())
            }
        }
    }

    fn too_early(&self, at: usize, name: &str, cause: &str) {
        self.schedule.find("read-too-early", format!("`{}` reads `{name}` without waiting for {cause}", self.ids[at]));
    }

    fn as_setter(&self, step: usize) -> String {
        format!("`{}`, which sets it", self.ids[step])
    }
}

/// What stands for something that only a deployment knows, where no plan says which step produces it.
pub(crate) fn at_run_time(graph: &Graph, later: Later<'_>) -> Option<Json> {
    let is_known = matches!(later, Later::Attribute { start: Start::Assigned, .. });
    (!is_known).then(|| json!({RUN_TIME: later.describe(graph)}))
}

/// An input's value on one line, with what comes later in angle brackets.
pub fn shown(json: &Json) -> String {
    let each = |items: &[Json]| items.iter().map(shown).collect::<Vec<_>>().join(", ");
    match json {
        Json::Object(_) if let Some(what) = json[RUN_TIME].as_str() => {
            format!(
                "<{what}, {}>",
                json["step"].as_str().map_or(t!("at run time").into(), |owner| t!("from {owner}", owner))
            )
        }
        Json::Object(entries)
            if let (true, Some((name, Json::Array(arguments)))) = (is_pending(json), entries.iter().next()) =>
        {
            format!("{}({})", &name[1..], each(arguments))
        }
        Json::Object(entries) => {
            format!(
                "{{{}}}",
                entries.iter().map(|(key, value)| format!("{key}: {}", shown(value))).collect::<Vec<_>>().join(", ")
            )
        }
        Json::Array(items) => format!("[{}]", each(items)),
        _ => json.to_string(),
    }
}
