//! The order that the edges imply, spelt out as the steps of a workflow.

use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::grammar;
use tosca_analysis::graph::{Graph, IMPLICIT_WORKFLOWS};
use tosca_analysis::model::{Ending, numbered};
use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::yaml::Value;

use super::declarative::is_deployment;
use super::operations::{OperationSite, last_word};
use super::schedule::{PlannedAction, Schedule, Wait};

/// The `steps` of a workflow that does what `deploy` or `undeploy` would if none were written.
pub(crate) fn as_steps(topology: Topology<'_>, from: &str) -> Result<Value, Refusal> {
    if !IMPLICIT_WORKFLOWS.as_flattened().contains(&from) {
        return Err(Cause::UnknownItem.because(format!("a workflow is made from `deploy` or `undeploy`, not `{from}`")));
    }
    let graph = topology.graph;
    let mut schedule = Schedule::new(topology);
    schedule.declarative(is_deployment(from), &Wait::default())?;
    if let Some(cycle) = schedule.findings.borrow().iter().find(|finding| finding.code == "cycle") {
        return Err(Cause::DoesNotFit.because(&cycle.message));
    }

    // A step names a requirement, and so stands for all of its edges.
    let mut steps = IndexMap::<_, (&PlannedAction<'_>, IndexSet<usize>)>::default();
    let mut step_of = Vec::new();
    for action in &schedule.actions {
        let entry =
            steps.entry((action.site.node(), action.site.edge().map(|edge| &edge.need.name), &action.operation));
        let at = entry.index();
        entry.or_insert((action, IndexSet::default()));
        step_of.push(at);
        action.wait.successes.iter().for_each(|earlier| _ = steps[step_of[*earlier]].1.insert(at));
    }
    let pairs =
        steps.values().enumerate().flat_map(|(at, (_, next))| next.iter().map(move |to| (at as u32, *to as u32)));
    if let Err(cycle) = toposort(&DiGraph::<(), ()>::from_edges(pairs), None) {
        let node = graph.nodes[steps[cycle.node_id().index()].0.site.node()].name();
        return Err(Cause::Ambiguous.because(format!(
            "a step cannot tell apart the edges of one requirement, and around `{node}` those must run at different times"
        )));
    }

    let mut names = IndexSet::default();
    for (action, _) in steps.values() {
        let requirement = action.site.edge().map(|edge| format!("_{}", edge.need.name)).unwrap_or_default();
        let stem = format!("{}{requirement}_{}", graph.nodes[action.site.node()].name(), last_word(&action.operation));
        names.extend(numbered(&stem, &stem).find(|name| !names.contains(name)));
    }
    let written = steps.values().zip(&names).map(|((action, next), name)| {
        let next = Value::list(next.iter().map(|at| names[*at].as_str().into())).in_flow();
        let follows = Some((Ending::Success.key(), next)).filter(|(_, next)| *next != Value::list([]));
        (name.as_str(), Value::map(step(graph, action).into_iter().chain(follows)))
    });
    Ok(Value::map(written))
}

fn step(graph: &Graph, action: &PlannedAction<'_>) -> Vec<(&'static str, Value)> {
    let mut keys = vec![("target", graph.nodes[action.site.node()].name().as_str().into())];
    if let Some(edge) = action.site.edge() {
        keys.push(("target_relationship", edge.need.name.as_str().into()));
        let end = if matches!(action.site, OperationSite::Target(_)) { "TARGET" } else { "SOURCE" };
        let has_host = grammar::STEP.has("operation_host", graph.types.sources.main().dialect);
        keys.extend(has_host.then(|| ("operation_host", end.into())));
    }
    let activity = |key, value: &str| Value::map([(key, value.into())]);
    let activities = match action.operation.strip_prefix("delegate:") {
        Some(workflow) => vec![activity("delegate", workflow)],
        None => {
            let call = activity("call_operation", &as_called(graph, action));
            [call].into_iter().chain(action.state.as_deref().map(|state| activity("set_state", state))).collect()
        }
    };
    keys.push(("activities", Value::list(activities)));
    keys
}

/// The operation, under the name that its holder has for the interface.
fn as_called(graph: &Graph, action: &PlannedAction<'_>) -> String {
    let (interface, operation) = action.operation.rsplit_once('.').unwrap_or_default();
    let features = match action.site.edge() {
        Some(edge) => graph.relationship_features(&edge.need),
        None => graph.nodes[action.site.node()].features.clone(),
    };
    let own = features.interfaces.keys().find(|name| last_word(name).eq_ignore_ascii_case(interface));
    format!("{}.{operation}", own.map_or(interface, |name| name))
}
