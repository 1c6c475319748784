//! The drawing by hosting: a host stands at the foot of a frame that holds all that runs on it.

use tosca_analysis::diagnostic::Diagnostic;
use tosca_analysis::dialect::Role;
use tosca_analysis::graph::{Edge, Graph};

use super::Scene;
use crate::layout::{self, Arrow, Point, Rect};

/// Between a frame and what is in it, and between a host and its guests. Ports stand out into both.
const PADDING: Point = Point::new(18.0, 28.0);
const GAP: f64 = 44.0;

impl Scene {
    /// `plain` gives the cards' sizes.
    pub fn nested(graph: &Graph, diagnostics: &[Diagnostic], plain: &Scene) -> Self {
        let count = graph.nodes.len();
        // Hosts come before their guests. A cycle of hosts is cut where it is first met.
        let mut order = Vec::new();
        let mut root_of = vec![None; count];
        let mut guests = vec![Vec::new(); count];
        for root in (0..count).filter(|node| graph.host(*node).is_none()).chain(0..count) {
            let mut open = Vec::from_iter(root_of[root].is_none().then_some(root));
            open.iter().for_each(|root| root_of[*root] = Some(*root));
            while let Some(host) = open.pop() {
                order.push(host);
                for guest in
                    graph.incoming(host).map(|edge| edge.source).filter(|guest| graph.host(*guest) == Some(host))
                {
                    if root_of[guest].is_none() {
                        root_of[guest] = Some(root);
                        guests[host].push(guest);
                        open.push(guest);
                    }
                }
            }
        }
        // Each node's frame, or its card if it hosts nothing, from the corner of its host's frame.
        let mut boxes: Vec<_> = plain.cards.iter().map(|card| Rect::new(Point::default(), card.rect.size())).collect();
        for &host in order.iter().rev().filter(|host| !guests[**host].is_empty()) {
            let sizes: Vec<_> = guests[host].iter().map(|guest| boxes[*guest].size()).collect();
            let rects: Vec<_> = layout::arrange(&sizes, &[])
                .into_iter()
                .zip(sizes)
                .map(|(corner, size)| Rect::new(corner, size))
                .collect();
            let all = Rect::holding(rects.iter().copied()).unwrap_or_default();
            let inner = Point::new(all.width.max(boxes[host].width), all.height + GAP + boxes[host].height);
            for (guest, rect) in guests[host].iter().zip(rects) {
                boxes[*guest] = rect.shifted(PADDING - all.corner() + Point::new((inner.x - all.width) / 2.0, 0.0));
            }
            boxes[host] = Rect::new(Point::default(), inner + PADDING * 2.0);
        }
        let roots: Vec<_> = (0..count).filter(|node| root_of[*node] == Some(*node)).collect();
        let place = |node: usize| roots.binary_search(&root_of[node]?).ok();
        let arrows: Vec<_> = graph
            .edges
            .iter()
            .filter_map(|edge| Some(Arrow { from: place(edge.source)?, to: place(edge.target_node()?)?, hosts: false }))
            .collect();
        for (root, corner) in
            roots.iter().zip(arranged(&roots.iter().map(|root| boxes[*root].size()).collect::<Vec<_>>(), &arrows))
        {
            boxes[*root] = boxes[*root].shifted(corner);
        }
        for &host in &order {
            let corner = boxes[host].corner();
            guests[host].iter().for_each(|guest| boxes[*guest] = boxes[*guest].shifted(corner));
        }
        let corner = |node: usize| {
            let frame = boxes[node];
            let card = plain.cards[node].rect;
            let foot = Point::new(frame.center().x - card.width / 2.0, frame.bottom() - PADDING.y - card.height);
            Some(if guests[node].is_empty() { frame.corner() } else { foot }.rounded())
        };
        let is_framed = |edge: &Edge| {
            edge.need.role == Role::Hosts && edge.target_node().is_some_and(|host| guests[host].contains(&edge.source))
        };
        let frames = order
            .iter()
            .filter(|host| !guests[**host].is_empty())
            .map(|host| (boxes[*host], plain.cards[*host].category))
            .collect();
        Self { frames, ..Self::of_edges(graph, diagnostics, corner, &Scene::default(), |edge| !is_framed(edge)) }
    }
}

/// In layers, unless tall frames on top of one another make a strip: then side by side.
fn arranged(sizes: &[Point], arrows: &[Arrow]) -> Vec<Point> {
    let layers = layout::arrange(sizes, arrows);
    let all = Rect::holding(layers.iter().zip(sizes).map(|(corner, size)| Rect::new(*corner, *size)));
    if all.is_some_and(|all| all.height > 2.5 * all.width.max(400.0)) { layout::arrange(sizes, &[]) } else { layers }
}
