//! The drawing by hosting: a host stands at the foot of a frame that holds all that runs on it.

use petgraph::unionfind::UnionFind;
use tosca_analysis::graph::Graph;

use super::sketch::Sketch;
use super::{Filter, shown_part};
use crate::layout::{Arrow, Point, Rect};
use crate::scene::look::Line;
use crate::scene::{Frame, Maker};

/// The least that lets an edge out of one card's port and into the next one's.
const GAP: Point = Point::new(32.0, 56.0);

pub(super) fn sketch(graph: &Graph, maker: &mut Maker<'_>, filter: &Filter) -> Sketch {
    let (nodes, mut connectors) = shown_part(graph, filter);
    let mut guests = vec![Vec::new(); nodes.len()];
    let mut hosts = vec![None; nodes.len()];
    // A cycle of hosts is cut where it closes.
    let mut joined = UnionFind::new(nodes.len());
    for (guest, node) in nodes.iter().enumerate() {
        hosts[guest] = graph
            .host(*node)
            .and_then(|host| nodes.binary_search(&host).ok())
            .filter(|host| joined.union(guest, *host));
        hosts[guest].into_iter().for_each(|host| guests[host].push(guest));
    }
    connectors.retain(|connector| connector.line != Line::Hosts || hosts[connector.source] != Some(connector.target));
    let mut sketch = Sketch::flat(nodes.iter().map(|node| maker.card(*node)).collect(), connectors, GAP);
    let mut open: Vec<_> =
        (0..nodes.len()).rev().filter(|card| hosts[*card].is_none()).map(|card| (card, None)).collect();
    while let Some((card, mut frame)) = open.pop() {
        if !guests[card].is_empty() {
            let category = sketch.cards[card].category;
            frame = Some(
                sketch.add_frame(Frame { rect: Rect::default(), category, title: String::new(), fold: None }, frame),
            );
        }
        sketch.nesting.boxes[card] = frame;
        sketch.undrawn.extend(guests[card].iter().map(|guest| Arrow { from: *guest, to: card, holds: true }));
        open.extend(guests[card].iter().rev().map(|guest| (*guest, frame)));
    }
    sketch
}
