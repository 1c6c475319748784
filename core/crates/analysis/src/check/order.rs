//! The nodes must have an order in which they can be deployed.

use tosca_syntax::source::Span;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, listed};
use crate::graph::{Bond, Edge};

/// A cycle can have thousands of edges.
const MOST_RELATED: usize = 8;

fn target_span(edge: &Edge) -> Span {
    edge.assignment.node.as_ref().map_or(edge.assignment.span, |name| name.span)
}

impl Checker<'_> {
    pub(super) fn order(&self) {
        if self.graph.waves().iter().map(Vec::len).sum::<usize>() == self.graph.nodes.len() {
            return;
        }
        for cycle in self.graph.cycles(Bond::Hosts) {
            let message = match &cycle[..] {
                [only] => format!("`{}` is hosted on itself", self.source_name(only)),
                _ => format!("{} are hosted on one another", self.source_names(&cycle)),
            };
            self.add(along(&cycle, Code::HostingCycle, message));
        }
        for cycle in self.graph.cycles(Bond::Waits) {
            let message = format!("`{}` waits for itself{}", self.source_name(cycle[0]), self.way_round(&cycle));
            let help = "each node is deployed after those that it needs, so none of these can be the first";
            self.add(along(&cycle, Code::DependencyCycle, message).with_help(help));
        }
        for cycle in self.graph.cycles(Bond::Relates) {
            let message = format!("`{}` leads back to itself{}", self.source_name(cycle[0]), self.way_round(&cycle));
            let help = "an orchestrator that deploys every target before its source finds no order for these nodes";
            self.add(along(&cycle, Code::RelationshipCycle, message).with_help(help));
        }
    }

    fn source_name(&self, edge: &Edge) -> &str {
        self.graph.nodes[edge.source].name()
    }

    fn source_names(&self, edges: &[&Edge]) -> String {
        listed(edges.iter().map(|edge| self.source_name(edge)), "and")
    }

    /// ", by way of `b` and `c`"; empty for an edge from a node to itself.
    fn way_round(&self, cycle: &[&Edge]) -> String {
        if cycle.len() == 1 { String::new() } else { format!(", by way of {}", self.source_names(&cycle[1..])) }
    }
}

/// A diagnostic on a cycle's first edge, which points to the next ones.
fn along(cycle: &[&Edge], code: Code, message: String) -> Diagnostic {
    let first = Diagnostic::new(code, target_span(cycle[0]), message);
    let next = cycle[1..].iter().take(MOST_RELATED);
    next.fold(first, |diagnostic, edge| diagnostic.with_related(target_span(edge), "the cycle goes on here"))
}
