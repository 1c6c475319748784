//! What follows from the edges' directions: cycles, and the order of deployment.

use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::sorted;

use super::{Edge, Graph, Need};
use crate::dialect::Role;

/// How firmly an edge puts its target before its source. Each is a special case of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    /// A type that would tell is unknown.
    Unknown,
    /// A connection, or a relationship of the user's own. Orchestrators differ on whether the source waits.
    Relates,
    /// The source cannot be deployed before the target.
    Waits,
    Hosts,
}

impl Graph {
    pub fn bond(&self, need: &Need) -> Bond {
        match need.role {
            Role::Hosts => Bond::Hosts,
            Role::Depends | Role::Attaches | Role::Locates => Bond::Waits,
            _ if self.rules().every_edge_orders => Bond::Waits,
            Role::Other if !need.certain => Bond::Unknown,
            Role::Connects | Role::Other => Bond::Relates,
        }
    }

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
            sorted::sort(&mut next);
            waves.push(std::mem::replace(&mut wave, next));
        }
        waves
    }

    /// Cycles whose weakest edge has this bond: a shortest one for each group of nodes that lead to one another.
    /// Each begins with such an edge, and goes on in the order of the way round.
    pub fn cycles(&self, bond: Bond) -> Vec<Vec<&Edge>> {
        if self.edges.iter().all(|edge| self.bond(&edge.need) != bond) {
            return Vec::new();
        }
        let holds = |edge: &Edge| self.bond(&edge.need) >= bond;
        let groups = kosaraju_scc(&self.digraph(holds));
        let mut group_of = vec![0; self.nodes.len()];
        for (group, nodes) in groups.iter().enumerate() {
            for node in nodes {
                group_of[node.index()] = group;
            }
        }
        let is_inner =
            |edge: &Edge| holds(edge) && edge.target_node().is_some_and(|node| group_of[node] == group_of[edge.source]);
        // Where all edges are alike the first is named. Otherwise it is the last, which is most often the new one.
        let mut first_edges = IndexMap::default();
        for edge in self.edges.iter().filter(|edge| is_inner(edge) && self.bond(&edge.need) == bond) {
            let first = first_edges.entry(group_of[edge.source]).or_insert(edge);
            if bond != Bond::Hosts && !self.rules().every_edge_orders {
                *first = edge;
            }
        }
        let way_round = |first| {
            let first: &Edge = first;
            let ways = self.ways_to(first.source, is_inner);
            let next = |edge: &&Edge| *ways.get(&edge.target_node()?)?;
            std::iter::successors(Some(first), next).collect()
        };
        first_edges.into_values().map(way_round).collect()
    }

    /// Each node that leads to `target` by the edges that `keep` picks, with the first edge of its shortest way there.
    /// The target itself has no such edge.
    pub fn ways_to(&self, target: usize, keep: impl Fn(&Edge) -> bool) -> IndexMap<usize, Option<&Edge>> {
        let mut ways = IndexMap::from_iter([(target, None)]);
        let mut next = 0;
        while let Some((&node, _)) = ways.get_index(next) {
            for edge in self.incoming(node).filter(|edge| keep(edge)) {
                ways.entry(edge.source).or_insert(Some(edge));
            }
            next += 1;
        }
        ways
    }

    /// For each node, whether it is `target` or leads to it by the edges that `keep` picks.
    pub fn reaching(&self, target: usize, keep: impl Fn(&Edge) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; self.nodes.len()];
        for node in self.ways_to(target, keep).into_keys() {
            reaches[node] = true;
        }
        reaches
    }
}
