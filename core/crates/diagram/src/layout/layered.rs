//! One connected graph in layers, by dagre's algorithm.

use std::collections::BTreeMap;

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::{Arrow, GAP, Point, Rect};

/// Past this many nodes and edges, dagre takes seconds and gives a strip that is folded anyway.
const LARGEST: usize = 1500;

/// Each node's strongly connected component. Arrows lead from higher numbers to lower ones.
fn components(count: usize, arrows: impl Iterator<Item = Arrow>) -> Vec<usize> {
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

/// One arrow for each pair of nodes. Inside a cycle, those that go against hosting are turned round.
pub(super) fn without_cycles(count: usize, arrows: &[Arrow]) -> Vec<Arrow> {
    let cycle = components(count, arrows.iter().copied());
    let height = components(count, arrows.iter().copied().filter(|arrow| arrow.hosts));
    let mut pairs = BTreeMap::<_, bool>::new();
    for &Arrow { from, to, hosts } in arrows {
        let turned = cycle[from] == cycle[to] && (height[from], from) < (height[to], to);
        *pairs.entry(if turned { (to, from) } else { (from, to) }).or_default() |= hosts;
    }
    pairs.into_iter().map(|((from, to), hosts)| Arrow { from, to, hosts }).collect()
}

/// `arrows` has no cycle.
pub(super) fn arrange(sizes: &[Point], arrows: &[Arrow]) -> Vec<Rect> {
    let is_small = !arrows.is_empty() && sizes.len() + arrows.len() <= LARGEST;
    is_small.then(|| dagre(sizes, arrows)).flatten().unwrap_or_else(|| plain(sizes, arrows))
}

fn dagre(sizes: &[Point], arrows: &[Arrow]) -> Option<Vec<Rect>> {
    let mut graph: Graph<NodeLabel, EdgeLabel, GraphLabel> =
        Graph::new(GraphOptions { multigraph: true, compound: true, ..GraphOptions::default() });
    graph.set_graph(GraphLabel { nodesep: GAP.x, ranksep: GAP.y, edgesep: 16.0, ..GraphLabel::default() });
    let id = |node: usize| format!("n{node}");
    for (node, size) in sizes.iter().enumerate() {
        graph.set_node(id(node), NodeLabel { width: size.x, height: size.y, ..NodeLabel::default() });
    }
    for arrow in arrows {
        graph.set_edge_with_label(
            id(arrow.from),
            id(arrow.to),
            EdgeLabel { weight: if arrow.hosts { 8.0 } else { 1.0 }, ..EdgeLabel::default() },
        );
    }
    dugong::layout(&mut graph).ok()?;
    let placed = |(node, size): (usize, &Point)| {
        graph.node(&id(node)).and_then(|label| Some(Rect::around(Point::new(label.x?, label.y?), *size)))
    };
    sizes.iter().enumerate().map(placed).collect()
}

/// Layers by the longest way down, with the nodes across in the order of the file.
pub(super) fn plain(sizes: &[Point], arrows: &[Arrow]) -> Vec<Rect> {
    let order = components(sizes.len(), arrows.iter().copied());
    let mut sorted = arrows.to_vec();
    sorted.sort_by_key(|arrow| order[arrow.from]);
    let mut height = vec![0.0f64; sizes.len()];
    for arrow in sorted.iter().filter(|arrow| arrow.hosts) {
        height[arrow.from] = height[arrow.from].max(height[arrow.to] + 1.0);
    }
    let mut x = 0.0;
    let place = |(size, height): (&Point, f64)| {
        x += size.x + GAP.x;
        Rect::new(Point::new(x - size.x, -height * (size.y + GAP.y)), *size)
    };
    sizes.iter().zip(height).map(place).collect()
}
