//! The workflows that an orchestrator weaves from the topology: TOSCA's (1.3, sections 5.8 and 7.2), and Cloudify's.

use tosca_analysis::diagnostic::{Refusal, listed};
use tosca_analysis::dialect::Category;
use tosca_analysis::graph::{Edge, IMPLICIT_WORKFLOWS};

use super::operations::{OperationSite, Run, implementation, last_word, run};
use super::schedule::{PlannedAction, Schedule, Wait};

/// Whose operation it is: the node's, that of each of its edges at one end, or that of each edge that reaches it.
#[derive(Clone, Copy, PartialEq)]
enum Of {
    Node,
    Source,
    Target,
    Incoming,
}

/// Operations that can run together.
type Phase = &'static [(Of, &'static str)];

struct Lifecycle {
    phases: &'static [Phase],
    /// No other node waits for these.
    afterwards: Phase,
}

const DEPLOY: Lifecycle = Lifecycle {
    phases: &[
        &[(Of::Node, "Standard.create")],
        &[(Of::Source, "Configure.pre_configure_source"), (Of::Incoming, "Configure.pre_configure_target")],
        &[(Of::Node, "Standard.configure")],
        &[(Of::Source, "Configure.post_configure_source"), (Of::Incoming, "Configure.post_configure_target")],
        &[(Of::Node, "Standard.start")],
    ],
    afterwards: &[(Of::Source, "Configure.add_target"), (Of::Target, "Configure.add_source")],
};
const UNDEPLOY: Lifecycle = Lifecycle {
    phases: &[
        &[(Of::Node, "Standard.stop")],
        &[(Of::Source, "Configure.remove_target"), (Of::Target, "Configure.remove_source")],
        &[(Of::Node, "Standard.delete")],
    ],
    afterwards: &[],
};

macro_rules! own {
    ($operation:literal) => {
        &[(Of::Node, concat!("cloudify.interfaces.", $operation))]
    };
}
macro_rules! at_both_ends {
    ($operation:literal) => {
        &[
            (Of::Source, concat!("cloudify.interfaces.relationship_lifecycle.", $operation)),
            (Of::Target, concat!("cloudify.interfaces.relationship_lifecycle.", $operation)),
        ]
    };
}
const INSTALL: Lifecycle = Lifecycle {
    phases: &[
        own!("validation.create"),
        own!("lifecycle.precreate"),
        own!("lifecycle.create"),
        at_both_ends!("preconfigure"),
        own!("lifecycle.configure"),
        at_both_ends!("postconfigure"),
        own!("lifecycle.start"),
        own!("lifecycle.poststart"),
        own!("monitoring.start"),
        at_both_ends!("establish"),
    ],
    afterwards: &[],
};
const UNINSTALL: Lifecycle = Lifecycle {
    phases: &[
        own!("validation.delete"),
        own!("monitoring.stop"),
        own!("lifecycle.prestop"),
        own!("lifecycle.stop"),
        at_both_ends!("unlink"),
        own!("lifecycle.delete"),
        own!("lifecycle.postdelete"),
    ],
    afterwards: &[],
};

pub(super) fn is_deployment(workflow: &str) -> bool {
    IMPLICIT_WORKFLOWS[0].contains(&workflow)
}

/// The state that a node has after one of its operations, or after one of these workflows.
pub(super) fn state_after(name: &str) -> Option<String> {
    let state = match last_word(name) {
        "create" if !name.contains("validation") => "created",
        "configure" => "configured",
        "start" | "deploy" | "install" => "started",
        "stop" if !name.contains("monitoring") => "stopped",
        "delete" if !name.contains("validation") => "deleted",
        "undeploy" | "uninstall" => "deleted",
        _ => return None,
    };
    Some(state.into())
}

impl<'a> Schedule<'a> {
    /// Returns what its end waits for.
    pub(super) fn declarative(&mut self, deploys: bool, start: &Wait) -> Result<Wait, Refusal> {
        let graph = self.graph;
        let mut order = graph.waves().concat();
        let mut ends = vec![None::<Wait>; graph.nodes.len()];
        let mut own = vec![0..0; graph.nodes.len()];
        if !deploys {
            order.reverse();
        }
        for node in order {
            let needed = |edge: &Edge| {
                let target = edge.target_node()?;
                let is_awaited = |at: &usize| Some(last_word(&self.actions[*at].operation)) == awaited(edge);
                own[target].clone().find(is_awaited).map(|at| Wait::on(vec![at])).or_else(|| ends[target].clone())
            };
            let waits: Vec<_> = match deploys {
                true => graph.outgoing(node).iter().filter_map(needed).collect(),
                false => graph.incoming(node).filter_map(|edge| ends[edge.source].clone()).collect(),
            };
            let first = self.actions.len();
            ends[node] =
                Some(self.life(node, deploys, if waits.is_empty() { start.clone() } else { Wait::all(&waits) })?);
            own[node] = first..self.actions.len();
        }
        let left: Vec<_> = graph.names().zip(&ends).filter(|(_, end)| end.is_none()).map(|(name, _)| name).collect();
        if !left.is_empty() {
            self.find("cycle", format!("a cycle of edges leaves no turn for {}", listed(left, "and")));
        }
        Ok(Wait::all(ends.iter().flatten().chain(graph.nodes.is_empty().then_some(start))))
    }

    /// One node's part.
    fn life(&mut self, node: usize, deploys: bool, mut wait: Wait) -> Result<Wait, Refusal> {
        let lifecycle = [[&UNDEPLOY, &DEPLOY], [&UNINSTALL, &INSTALL]][usize::from(self.graph.rules().installs)]
            [usize::from(deploys)];
        let workflow = IMPLICIT_WORKFLOWS[usize::from(!deploys)][0];
        let mut phases: Vec<_> = lifecycle.phases.iter().map(|phase| self.runs(node, phase)).collect();
        let is_own = |action: &PlannedAction<'_>| action.site.edge().is_none();
        if !phases.iter().flatten().any(is_own) {
            let delegated = PlannedAction::new(
                OperationSite::Node(node),
                format!("delegate:{workflow}"),
                Run::default(),
                Wait::default(),
            );
            phases.insert(if deploys { 0 } else { phases.len() }, vec![delegated]);
            if deploys && self.does_nothing(node) {
                self.find(
                    "does-nothing",
                    format!(
                        "`{}` has no operation and no artifact, so nothing installs it",
                        self.graph.nodes[node].name()
                    ),
                );
            }
        }
        if let Some(last) = phases.iter_mut().flatten().rfind(|action| is_own(action)) {
            last.state = state_after(workflow);
        }
        for phase in phases.into_iter().filter(|phase| !phase.is_empty()) {
            let pushed = phase.into_iter().map(|action| self.push(PlannedAction { wait: wait.clone(), ..action }));
            wait = Wait::on(pushed.collect::<Result<_, _>>()?);
        }
        for action in self.runs(node, lifecycle.afterwards) {
            self.push(PlannedAction { wait: wait.clone(), ..action })?;
        }
        Ok(wait)
    }

    fn runs(&self, node: usize, phase: Phase) -> Vec<PlannedAction<'a>> {
        let graph = self.graph;
        let by = self.topology.sources().orchestrator;
        let mut actions = Vec::new();
        for (of, operation) in phase {
            let outgoing = graph.outgoing(node).iter().filter(|edge| edge.target_node().is_some());
            let sites: Vec<_> = match of {
                Of::Node => vec![OperationSite::Node(node)],
                Of::Source => outgoing.map(OperationSite::Source).collect(),
                Of::Target => outgoing.map(OperationSite::Target).collect(),
                Of::Incoming => graph.incoming(node).map(OperationSite::Target).collect(),
            };
            for (site, run) in sites.into_iter().filter_map(|site| Some((site, run(graph, site, operation)?))) {
                match by.filter(|by| by.profile().never_runs.iter().any(|never| never == operation)) {
                    Some(by) => self.find(
                        "never-run",
                        format!(
                            "{by} never runs `{operation}`, which an edge of `{}` has",
                            graph.nodes[site.node()].name()
                        ),
                    ),
                    None => {
                        let state = state_after(operation).filter(|_| *of == Of::Node);
                        actions.push(PlannedAction {
                            state,
                            ..PlannedAction::new(site, *operation, run, Wait::default())
                        });
                    }
                }
            }
        }
        actions
    }

    /// An orchestrator can be expected to supply machines, networks and the like, but no software.
    fn does_nothing(&self, index: usize) -> bool {
        use Category::{Application, Container, Database, Function, Server, Software};
        let node = &self.graph.nodes[index];
        let category = self.graph.category(index);
        let defined = node.features.interfaces.values().flat_map(|def| def.iter());
        let mut operations =
            defined.chain(node.template.interfaces.iter().map(|own| &**own)).flat_map(|all| &all.operations);
        matches!(category, Application | Container | Database | Function | Server | Software)
            && node.features.complete
            && !node.template.partial
            && node.template.artifacts.is_empty()
            && node.features.artifacts.is_empty()
            && operations.all(|operation| implementation(operation).is_none())
    }
}

/// The one operation of its target that an edge of Cloudify's waits for.
fn awaited(edge: &Edge) -> Option<&str> {
    let relationship = edge.assignment.relationship.as_ref().filter(|_| edge.need.name.starts_with("cloudify."))?;
    relationship.property("operation")?.value.text()
}
