//! What can be done on a workflow's canvas: the steps that could be added, and the wires between them.

pub(crate) mod scope;

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::dialect::grammar;
use tosca_analysis::graph::{EdgeId, Graph};
use tosca_analysis::model::{Ending, Item, Part, numbered};
use tosca_syntax::yaml::Value;

use crate::operations::{Linking, Op, Transition};
use crate::plan::last_word;
use crate::wording::answers;
use scope::Targets;

/// Whether the main file's language has workflows that are made of steps.
pub fn can_be_written(topology: Topology<'_>) -> bool {
    grammar::TOPOLOGY.has("workflows", topology.sources().main().dialect)
}

/// `name`, or with a number if a workflow has that.
pub fn free_name(graph: &Graph, name: &str) -> String {
    numbered(name, name).find(|name| graph.workflow(name).is_none()).unwrap_or_default()
}

/// The written workflows that a node has been left out of.
pub fn leaving_out(graph: &Graph, node: &str) -> Vec<String> {
    let own = graph.left_out_of_workflows().into_iter().filter(|(left_out, _)| graph.nodes[*left_out].name() == node);
    own.map(|(_, workflow)| workflow.name.to_string()).collect()
}

/// A step with one activity, which could be added.
#[derive(Clone, Debug)]
pub struct NewStep {
    /// One that is free.
    pub name: String,
    /// "db · Standard.stop".
    pub label: String,
    pub detail: &'static str,
    pub op: Op,
}

/// The first `most` that every word of a search is in. Those on the target of the step `near` come first.
pub fn new_steps(graph: &Graph, workflow: &str, near: Option<&str>, search: &str, most: usize) -> Vec<NewStep> {
    let Some(written) = graph.workflow(workflow) else { return Vec::new() };
    let first = near.and_then(|step| written.step(step)?.focus.target.as_deref());
    let others = graph.names().chain(graph.parts(Part::Group).map(|name| &**name)).filter(|name| Some(*name) != first);
    let states = scope::states(graph);
    let on_target = |target| {
        let calls = Targets::new(graph, &graph.targeted(target), None).operations().into_keys();
        let calls = calls.map(|operation| ("call_operation", operation));
        let delegations = scope::delegated(graph).map(|name| ("delegate", name.into()));
        // They would be most of a list that has not been searched.
        let states = states.iter().filter(|_| !search.trim().is_empty()).map(|state| ("set_state", state.to_string()));
        calls.chain(delegations).chain(states).map(move |(key, value)| (Some(target), key, value))
    };
    let inlined = scope::inlinable(graph, Some(&written.name)).into_iter().map(|name| (None, "inline", name.into()));
    let step = |(target, key, value): (Option<&str>, &str, String)| {
        let label = target.map_or_else(|| value.clone(), |target| format!("{target} · {value}"));
        let detail = match key {
            "call_operation" => t!("Call this operation"),
            "delegate" => t!("Delegate to the orchestrator"),
            "set_state" => t!("Set this state"),
            _ => t!("Inline this workflow"),
        };
        answers(search, [&label, detail]).then_some(())?;
        let stem = format!("{}_{}", target.unwrap_or("run"), last_word(&value));
        let name = numbered(&stem, &stem).find(|name| written.step(name).is_none())?;
        let activities = ("activities", Value::list([Value::map([(key, value.as_str().into())])]));
        let body = Value::map(target.map(|target| ("target", target.into())).into_iter().chain([activities]));
        Some(NewStep {
            op: Op::add_yaml(Item::Step(workflow.into(), name.clone()), body.to_yaml()),
            name,
            label,
            detail,
        })
    };
    first.into_iter().chain(others).flat_map(on_target).chain(inlined).filter_map(step).take(most).collect()
}

/// A step, and why a transition cannot lead to it if it cannot.
pub type StepOffer = (String, Result<(), String>);

/// Each step of a workflow, for this ending of `from`.
pub fn offers(graph: &Graph, workflow: &str, from: &str, on: Ending) -> Result<Vec<StepOffer>, Refusal> {
    let linking = Linking::new(graph, workflow, from, on)?;
    let steps = graph.workflow(workflow).into_iter().flat_map(|workflow| &workflow.steps);
    Ok(steps.map(|step| (step.name.to_string(), linking.check(&step.name).map_err(|refusal| refusal.reason))).collect())
}

/// The transition that a wire on a workflow's canvas stands for.
pub fn transition(workflow: &str, EdgeId { source, requirement, target, .. }: &EdgeId) -> Transition {
    let on = Ending::of_key(requirement).unwrap_or_default();
    Transition { workflow: workflow.into(), from: source.clone(), to: target.clone(), on }
}

/// The operations that make a wire. One that is moved has its place among the source's transitions as `moved`.
pub fn linking(graph: &Graph, wire: Transition, moved: Option<usize>) -> Vec<Op> {
    let old = moved.and_then(|index| graph.workflow(&wire.workflow)?.step(&wire.from)?.next.get(index));
    let unlink = old.map(|old| Op::UnlinkSteps(Transition { to: old.to_string(), ..wire.clone() }));
    [Op::LinkSteps(wire)].into_iter().chain(unlink).collect()
}
