//! A property's value must not come back to it through `get_property`.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

use super::Checker;
use crate::references::{Scope, Subject};

/// A value, and the node that it is read for.
pub(super) type NodeValue = (Span, Option<usize>);

impl Checker<'_> {
    /// The values that one refers to, each with its node.
    fn sources(&self, value: &Node, node: Option<usize>) -> Vec<(Node, Option<usize>)> {
        let scope = Scope::of(node.map_or(Subject::Unknown, Subject::Node));
        let mut found = Vec::new();
        value.target().walk(&mut |part| {
            let call = self.document(part.span()).dialect.call(part).filter(|call| call.name == "get_property");
            // A reference into a value may read a part of it that does not depend on this one.
            let referent =
                call.and_then(|call| self.resolver.referent(&call, scope).ok()?).filter(|to| to.rest.is_empty());
            found.extend(referent.and_then(|to| Some((to.value.filter(|value| value.scalar().is_none())?, to.node))));
        });
        found
    }

    /// It settles all that the value leads to, so each is followed once.
    pub(super) fn is_circular(&self, value: &Node, scope: Scope<'_>) -> bool {
        let start = (value.span(), if let Subject::Node(node) = scope.subject { Some(node) } else { None });
        let mut settled = self.circular.borrow_mut();
        if let Some(known) = settled.get(&start) {
            return *known;
        }
        let mut reached = IndexMap::from_iter([(start, value.clone())]);
        let mut references = Vec::new();
        let mut next = 0;
        while let Some((&(_, node), value)) = reached.get_index(next) {
            for (source, node) in self.sources(value, node) {
                let reading = (source.span(), node);
                if !settled.contains_key(&reading) {
                    references.push((next as u32, reached.insert_full(reading, source).0 as u32));
                }
            }
            next += 1;
        }
        if references.is_empty() {
            return false;
        }
        let graph = DiGraph::<(), ()>::from_edges(references);
        let readings = Vec::from_iter(reached.into_keys());
        for ring in kosaraju_scc(&graph) {
            let is_circular = ring.len() > 1 || graph.contains_edge(ring[0], ring[0]);
            settled.extend(ring.iter().map(|member| (readings[member.index()], is_circular)));
        }
        settled.get(&start) == Some(&true)
    }
}
