//! What follows from the edges' directions: cycles, and the order of deployment.

use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};

use super::{Edge, Graph};
use crate::dialect::Role;

impl Graph {
    /// The nodes, by index, with the edges that `keep` picks.
    fn digraph(&self, keep: impl Fn(&Edge) -> bool) -> DiGraph<(), ()> {
        let mut graph = DiGraph::with_capacity(self.nodes.len(), self.edges.len());
        for _ in &self.nodes {
            graph.add_node(());
        }
        graph.extend_with_edges(
            self.edges
                .iter()
                .filter(|edge| keep(edge))
                .filter_map(|edge| Some((edge.source as u32, edge.target_node()? as u32))),
        );
        graph
    }

    /// Waves that can deploy in parallel, without the nodes in or behind a cycle.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let graph = self.digraph(|_| true);
        let mut waiting: Vec<usize> = graph.node_indices().map(|node| graph.neighbors(node).count()).collect();
        let mut wave: Vec<usize> = (0..self.nodes.len()).filter(|&node| waiting[node] == 0).collect();
        let mut waves = Vec::new();
        while !wave.is_empty() {
            let mut next = Vec::new();
            for dependent in
                wave.iter().flat_map(|&node| graph.neighbors_directed(NodeIndex::new(node), Direction::Incoming))
            {
                waiting[dependent.index()] -= 1;
                next.extend((waiting[dependent.index()] == 0).then_some(dependent.index()));
            }
            next.sort_unstable();
            waves.push(std::mem::replace(&mut wave, next));
        }
        waves
    }

    /// The hosting edges of each group of nodes that host one another.
    pub fn hosting_cycles(&self) -> Vec<Vec<&Edge>> {
        let is_hosting = |edge: &Edge| edge.need.role == Role::Hosts;
        let inner = |mut nodes: Vec<NodeIndex>| {
            nodes.sort_unstable();
            let edges = nodes.iter().flat_map(|node| self.outgoing(node.index())).filter(|edge| is_hosting(edge));
            edges
                .filter(|edge| {
                    edge.target_node().is_some_and(|target| nodes.binary_search(&NodeIndex::new(target)).is_ok())
                })
                .collect::<Vec<_>>()
        };
        kosaraju_scc(&self.digraph(is_hosting)).into_iter().map(inner).filter(|edges| !edges.is_empty()).collect()
    }

    /// For each node, whether it is `host` or runs on it, directly or not.
    pub fn hosted_on(&self, host: usize) -> Vec<bool> {
        self.reaching(host, |edge| edge.need.role == Role::Hosts)
    }

    /// For each node, whether it is `target` or leads to it by the edges that `keep` picks.
    pub fn reaching(&self, target: usize, keep: impl Fn(&Edge) -> bool) -> Vec<bool> {
        let graph = self.digraph(keep);
        let mut reaches = vec![false; self.nodes.len()];
        for node in Dfs::new(Reversed(&graph), NodeIndex::new(target)).iter(Reversed(&graph)) {
            reaches[node.index()] = true;
        }
        reaches
    }
}
