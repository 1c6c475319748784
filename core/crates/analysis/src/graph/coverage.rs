//! Which nodes the written workflows reach.

use tosca_syntax::hashed::IndexSet;

use super::Graph;
use crate::model::{Activity, Workflow};

/// An orchestrator makes these from the topology, unless they are written. Each is TOSCA's name, and then Cloudify's
/// and Alien4Cloud's.
pub const IMPLICIT_WORKFLOWS: [[&str; 2]; 2] = [["deploy", "install"], ["undeploy", "uninstall"]];

impl Graph {
    /// The written workflow that runs under this name: its own, or the other name of an implicit one.
    pub fn running_as(&self, name: &str) -> Option<&Workflow> {
        let synonyms = IMPLICIT_WORKFLOWS.into_iter().filter(|names| names.contains(&name)).flatten();
        [name].into_iter().chain(synonyms).find_map(|name| self.workflow(name))
    }

    /// Each node that a written deployment or undeployment has no step for, with that workflow.
    pub fn left_out_of_workflows(&self) -> Vec<(usize, &Workflow)> {
        let written = IMPLICIT_WORKFLOWS.as_flattened().iter().filter_map(|name| self.workflow(name));
        let left_out = |workflow| {
            let reached = self.reached_by(workflow).into_iter().flatten().enumerate();
            reached.filter(|(_, is_reached)| !is_reached).map(move |(node, _)| (node, workflow))
        };
        written.filter(|workflow| !workflow.steps.is_empty()).flat_map(left_out).collect()
    }

    /// For each node, whether a step acts on it. `None` if it inlines a workflow that has no steps to read.
    fn reached_by(&self, workflow: &Workflow) -> Option<Vec<bool>> {
        let mut reached = vec![false; self.nodes.len()];
        let mut names = IndexSet::from_iter([&*workflow.name]);
        let mut next = 0;
        while let Some(name) = names.get_index(next) {
            for step in &self.running_as(name).filter(|inlined| !inlined.steps.is_empty())?.steps {
                step.focus.target.iter().flat_map(|target| self.targeted(target)).for_each(|node| reached[node] = true);
                for activity in &step.activities {
                    if let Activity::Inline { workflow, .. } = activity {
                        names.insert(workflow);
                    }
                }
            }
            next += 1;
        }
        Some(reached)
    }
}
