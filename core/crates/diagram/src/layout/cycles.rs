//! Turns arrows round until none leads back to its start.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use tosca_syntax::sorted;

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
    let mut pairs = Vec::new();
    for &Arrow { from, to, holds } in arrows {
        let turned = cycle[from] == cycle[to] && (height[from], from) < (height[to], to);
        pairs.push(if turned { Arrow { from: to, to: from, holds } } else { Arrow { from, to, holds } });
    }
    sorted::sort_by_key(&mut pairs, |arrow| (arrow.from, arrow.to, !arrow.holds));
    pairs.dedup_by_key(|arrow| (arrow.from, arrow.to));
    pairs
}
