//! Actions, in an order in which they can run.

use std::cell::RefCell;

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Workflow;
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::sorted;
use tosca_syntax::yaml::Entry;

use super::Finding;
use super::operations::{OperationSite, Run};

/// Actions, what they wait for, and inlined workflows, together. Inlining can multiply them without end.
const MOST_WORK: usize = 1_000_000;

/// Earlier actions, by their places.
#[derive(Clone, Default)]
pub(super) struct Wait {
    pub successes: Vec<usize>,
    pub failures: Vec<usize>,
}

impl Wait {
    pub fn on(successes: Vec<usize>) -> Self {
        Self { successes, failures: Vec::new() }
    }

    pub fn all<'w>(waits: impl IntoIterator<Item = &'w Self>) -> Self {
        let mut all = Self::default();
        for wait in waits {
            all.successes.extend(&wait.successes);
            all.failures.extend(&wait.failures);
        }
        for list in [&mut all.successes, &mut all.failures] {
            sorted::sort(list);
            list.dedup();
        }
        all
    }
}

pub(super) struct PlannedAction<'a> {
    pub site: OperationSite<'a>,
    pub operation: String,
    pub run: Run,
    pub wait: Wait,
    pub state: Option<String>,
    pub is_conditional: bool,
    /// The inputs that a workflow's step gives it, and the frame in which they are read.
    pub given: &'a [Entry],
    pub frame: Option<usize>,
}

impl<'a> PlannedAction<'a> {
    pub fn new(site: OperationSite<'a>, operation: impl Into<String>, run: Run, wait: Wait) -> Self {
        Self {
            site,
            operation: operation.into(),
            run,
            wait,
            state: None,
            is_conditional: false,
            given: &[],
            frame: None,
        }
    }
}

/// One run of a workflow, with the inputs that the frame around it gives.
pub(super) struct WorkflowRun<'a> {
    pub workflow: &'a Workflow,
    pub given: &'a [Entry],
    pub outer: Option<usize>,
}

pub(super) struct Schedule<'a> {
    pub topology: Topology<'a>,
    pub graph: &'a Graph,
    pub actions: Vec<PlannedAction<'a>>,
    pub frames: Vec<WorkflowRun<'a>>,
    pub findings: RefCell<IndexSet<Finding>>,
    work: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(topology: Topology<'a>) -> Self {
        Self {
            topology,
            graph: topology.graph,
            actions: Vec::new(),
            frames: Vec::new(),
            findings: RefCell::default(),
            work: 0,
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Refusal> {
        self.work += work;
        (self.work <= MOST_WORK)
            .then_some(())
            .ok_or_else(|| Cause::LimitExceeded.because("this workflow has too many steps to plan"))
    }

    pub fn push(&mut self, action: PlannedAction<'a>) -> Result<usize, Refusal> {
        self.spend(10 + action.wait.successes.len() + action.wait.failures.len())?;
        let node = &self.graph.nodes[action.site.node()];
        if !node.features.complete {
            self.find("unknown-type", format!("the type of `{}` is not all known, so it may run more", node.name()));
        }
        self.actions.push(action);
        Ok(self.actions.len() - 1)
    }

    pub fn find(&self, code: &'static str, message: String) {
        self.findings.borrow_mut().insert(Finding { code, message });
    }

    /// Whether one action is sure to have ended when another starts.
    pub fn precedes(&self, earlier: usize, later: usize) -> bool {
        let mut reached: IndexSet<_> = [later].into_iter().collect();
        let mut next = 0;
        while let Some(wait) = reached.get_index(next).map(|at| &self.actions[*at].wait) {
            if wait.successes.contains(&earlier) || wait.failures.contains(&earlier) {
                return true;
            }
            reached.extend(wait.successes.iter().chain(&wait.failures).filter(|at| **at > earlier));
            next += 1;
        }
        false
    }
}
