//! Turns arrows round until none leads back to its start.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Arrow;

/// Each node's strongly connected component. Arrows lead from higher numbers to lower ones.
pub(super) fn components(count: usize, arrows: impl Iterator<Item = Arrow>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    for _ in 0..count {
        graph.add_node(());
    }
    graph.extend_with_edges(arrows.map(|arrow| (arrow.from as u32, arrow.to as u32)));
    let mut numbers = vec![0; count];
    for (number, nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
        for node in nodes {
            numbers[node.index()] = number;
        }
    }
    numbers
}

/// One arrow for each pair of nodes. Inside a cycle, those that go against a hold are turned round.
pub(super) fn without_cycles(count: usize, arrows: &[Arrow]) -> Vec<Arrow> {
    let cycle = components(count, arrows.iter().copied());
    let height = components(count, arrows.iter().copied().filter(|arrow| arrow.holds));
    let mut pairs = BTreeMap::<_, bool>::new();
    for &Arrow { from, to, holds } in arrows {
        let turned = cycle[from] == cycle[to] && (height[from], from) < (height[to], to);
        *pairs.entry(if turned { (to, from) } else { (from, to) }).or_default() |= holds;
    }
    pairs.into_iter().map(|((from, to), holds)| Arrow { from, to, holds }).collect()
}
