//! What a deployment will do: each step, with its script, its host, its inputs and what it waits for. It runs nothing.
//!
//! `declarative` and `workflows` put actions in an order, `operations` finds what each runs, and `values` evaluates.
//! `written` spells a declarative order out as the steps of a workflow.

mod declarative;
pub mod inputs;
mod operations;
mod schedule;
mod values;
mod workflows;
mod written;

use serde::Serialize;
use serde_json::{Map, Value as Json};
use tosca_analysis::Topology;
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::files::artifact_path;
use tosca_analysis::model::Name;
use tosca_syntax::hashed::IndexSet;

pub(crate) use operations::last_word;
use schedule::{Schedule, Wait};
pub(crate) use values::at_run_time;
pub use values::shown;
pub(crate) use written::as_steps;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Plan {
    pub workflow: String,
    /// In an order in which they can run.
    pub steps: Vec<PlanStep>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlanStep {
    pub id: String,
    /// For an operation of a relationship, its source.
    pub node: String,
    /// That relationship's target.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub target: Option<String>,
    /// `interface.operation`, `delegate:WORKFLOW` or `set_state:STATE`.
    pub operation: String,
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub implementation: Option<String>,
    /// The machine that it runs on, unless that is the orchestrator's own.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub host: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, unknown>"))]
    pub inputs: Map<String, Json>,
    pub after: Vec<String>,
    /// It runs only if one of these fails.
    pub after_failure_of: Vec<String>,
    /// The node's state once it is done, if it changes that.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub state: Option<String>,
    /// A filter of its workflow's step may leave it out.
    pub conditional: bool,
    #[serde(skip)]
    written: Option<Name>,
}

impl PlanStep {
    /// What it does, in a word.
    pub fn label(&self) -> &str {
        operations::last_word(&self.operation)
    }
}

/// Something amiss that the order of the steps shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Finding {
    pub code: &'static str,
    pub message: String,
}

/// `workflow` is one of [`workflows`].
pub fn plan(topology: Topology<'_>, workflow: &str) -> Result<Plan, Refusal> {
    let given = inputs::given(topology)?;
    let mut schedule = Schedule::new(topology);
    schedule.workflow(workflow, &[], None, Wait::default())?;
    let steps = values::steps(&schedule, given, declarative::is_deployment(workflow));
    Ok(Plan { workflow: workflow.into(), steps, findings: schedule.findings.into_inner().into_iter().collect() })
}

/// Those that can be planned.
pub fn workflows(topology: Topology<'_>) -> Vec<String> {
    let own = topology.graph.workflows().map(|workflow| &*workflow.name);
    ["deploy", "undeploy"].into_iter().chain(own).collect::<IndexSet<_>>().into_iter().map(String::from).collect()
}

/// The path of what a step runs, if that is a file of the project.
pub fn script(topology: Topology<'_>, step: &PlanStep) -> Option<String> {
    let file = step.written.as_ref()?;
    artifact_path(topology.store(), topology.sources().document(file.span.file), topology.snapshot.entry(), file)
}
