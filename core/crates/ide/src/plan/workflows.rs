//! The workflows that a template writes out.

use std::collections::BTreeSet;

use tosca_analysis::diagnostic::{Cause, Refusal, listed};
use tosca_analysis::graph::IMPLICIT_WORKFLOWS;
use tosca_analysis::model::{Activity, Workflow, WorkflowStep};
use tosca_syntax::hashed::HashMap;
use tosca_syntax::sorted;
use tosca_syntax::source::limits;
use tosca_syntax::yaml::Entry;

use super::declarative::{is_deployment, state_after};
use super::operations::{OperationSite, Run, run};
use super::schedule::{PlannedAction, Schedule, Wait, WorkflowRun};

impl<'a> Schedule<'a> {
    /// Returns what its end waits for. One that is written takes the place of the declarative one.
    pub(super) fn workflow(
        &mut self,
        name: &str,
        given: &'a [Entry],
        outer: Option<usize>,
        start: Wait,
    ) -> Result<Wait, Refusal> {
        let Some(workflow) = self.graph.running_as(name) else {
            if IMPLICIT_WORKFLOWS.as_flattened().contains(&name) {
                return self.declarative(is_deployment(name), &start);
            }
            let known = listed(super::workflows(self.topology), "and");
            return Err(Cause::UnknownItem.because(format!("there is no workflow `{name}` to plan; there are {known}")));
        };
        let around: Vec<_> = std::iter::successors(outer, |frame| self.frames[*frame].outer).collect();
        if around.iter().any(|frame| self.frames[*frame].workflow.name.text == workflow.name.text) {
            self.find("cycle", format!("the workflow `{name}` inlines itself"));
            return Ok(start);
        }
        if around.len() > limits::NESTING {
            return Err(Cause::LimitExceeded.because(format!("`{name}` is inlined too deeply to plan")));
        }
        if workflow.steps.is_empty() {
            self.find("does-nothing", format!("the workflow `{name}` has no steps"));
        }
        self.frames.push(WorkflowRun { workflow, given, outer });
        self.steps(workflow, self.frames.len() - 1, &start)
    }

    fn steps(&mut self, workflow: &'a Workflow, frame: usize, start: &Wait) -> Result<Wait, Refusal> {
        let steps = &workflow.steps;
        let places: HashMap<_, _> = steps.iter().enumerate().map(|(at, step)| (&*step.name, at)).collect();
        // For each step, those that lead to it, and whether by their success.
        let mut before = vec![Vec::new(); steps.len()];
        let next = |at: usize| {
            steps[at].next.iter().enumerate().filter_map(|(index, name)| Some((index, *places.get(&**name)?)))
        };
        for (at, step) in steps.iter().enumerate() {
            next(at).for_each(|(index, to)| before[to].push((at, index < step.successes)));
        }
        let mut waiting: Vec<_> = before.iter().map(Vec::len).collect();
        let mut ready: BTreeSet<_> = sorted::tree((0..steps.len()).filter(|at| waiting[*at] == 0));
        let mut ends = vec![Wait::default(); steps.len()];
        let mut follows_success = vec![false; steps.len()];
        while let Some(at) = ready.pop_first() {
            let wait = |&(from, succeeds): &(usize, bool)| match succeeds {
                true => ends[from].clone(),
                false => Wait { successes: Vec::new(), failures: ends[from].successes.clone() },
            };
            let waits: Vec<_> =
                before[at].iter().map(wait).chain(before[at].is_empty().then(|| start.clone())).collect();
            self.spend(1 + waits.iter().map(|wait| wait.successes.len() + wait.failures.len()).sum::<usize>())?;
            follows_success[at] =
                before[at].is_empty() || before[at].iter().any(|(from, succeeds)| *succeeds && follows_success[*from]);
            ends[at] = self.step(&steps[at], frame, Wait::all(&waits))?;
            for (_, to) in next(at) {
                waiting[to] -= 1;
                ready.extend((waiting[to] == 0).then_some(to));
            }
        }
        let left: Vec<_> =
            steps.iter().zip(&waiting).filter(|(_, count)| **count > 0).map(|(step, _)| &*step.name).collect();
        if !left.is_empty() {
            self.find(
                "unreachable",
                format!("in `{}`, a cycle of steps keeps {} from being reached", workflow.name, listed(left, "and")),
            );
        }
        let last: Vec<_> = (0..steps.len()).filter(|at| follows_success[*at] && steps[*at].successes == 0).collect();
        Ok(Wait::all(last.iter().map(|at| &ends[*at]).chain(last.is_empty().then_some(start))))
    }

    /// A group's members, and a requirement's edges, each go through the activities by themselves.
    fn step(&mut self, step: &'a WorkflowStep, frame: usize, start: Wait) -> Result<Wait, Refusal> {
        let graph = self.graph;
        let nodes = step.focus.target.iter().flat_map(|target| graph.targeted(target));
        let sites: Vec<_> = match &step.focus.requirement {
            Some(requirement) => {
                nodes.flat_map(|node| graph.filling(node, requirement)).map(OperationSite::Source).collect()
            }
            None => nodes.map(OperationSite::Node).collect(),
        };
        let first = self.actions.len();
        let mut waits = vec![start.clone(); sites.len().max(1)];
        for activity in &step.activities {
            if let Activity::Inline { workflow, inputs } = activity {
                let end = self.workflow(workflow, inputs, Some(frame), Wait::all(&waits))?;
                waits.fill(end);
                continue;
            }
            if sites.is_empty() {
                self.find("does-nothing", format!("the step `{}` has no node or edge to act on", step.name));
            }
            for (site, wait) in sites.iter().zip(&mut waits) {
                let action = PlannedAction {
                    given: activity.inputs(),
                    frame: Some(frame),
                    ..self.action(step, activity, *site, wait.clone())
                };
                *wait = Wait::on(vec![self.push(action)?]);
            }
        }
        self.actions[first..].iter_mut().for_each(|action| action.is_conditional |= step.focus.condition.is_some());
        Ok(Wait::all(&waits))
    }

    fn action(
        &self,
        step: &WorkflowStep,
        activity: &Activity,
        site: OperationSite<'a>,
        wait: Wait,
    ) -> PlannedAction<'a> {
        let plain = |operation: String, state| PlannedAction {
            state,
            ..PlannedAction::new(site, operation, Run::default(), wait.clone())
        };
        match activity {
            Activity::SetState(state) => plain(format!("set_state:{state}"), Some(state.to_string())),
            Activity::Delegate { workflow, .. } | Activity::Inline { workflow, .. } => {
                plain(format!("delegate:{workflow}"), state_after(workflow))
            }
            Activity::Call { operation, .. } => {
                let is_at_target = match step.host.as_deref() {
                    Some(end) => end == "TARGET",
                    None => {
                        ["configure_target", "add_source", "remove_source"].iter().any(|end| operation.ends_with(end))
                    }
                };
                let site = site.edge().filter(|_| is_at_target).map_or(site, OperationSite::Target);
                PlannedAction::new(
                    site,
                    &**operation,
                    run(self.graph, site, operation).unwrap_or_default(),
                    wait.clone(),
                )
            }
        }
    }
}
