//! Where nodes go that are added, pasted or tidied.

use tosca_analysis::graph::Graph;
use tosca_syntax::hashed::IndexSet;

use crate::layout::{self, Point, Rect};
use crate::scene::{Connector, HEIGHT, LEAST_WIDTH, Scene};

/// Between pasted cards and their neighbours.
const GAP: f64 = 56.0;
/// Between a guest and its host, where their wire and its label go.
const WIRE_ROOM: f64 = 96.0;

/// The corner of each of some nodes.
pub type Positions = Vec<(String, Point)>;

/// Where the automatic layout would put each node.
pub fn tidied(graph: &Graph) -> Positions {
    Scene::placed(graph, &[], |_| None, &Scene::default()).positions()
}

/// The same, with the nodes of each location together. `scene` is that of `graph`.
pub fn tidied_by_location(graph: &Graph, scene: &Scene) -> Positions {
    let mut seen = IndexSet::default();
    let location = |node| graph.location(node).map(|claim| &claim.location);
    let groups: Vec<_> = (0..graph.nodes.len()).map(|node| seen.insert_full(location(node)).0).collect();
    let sizes: Vec<_> = scene.cards.iter().map(|card| card.rect.size()).collect();
    let arrows: Vec<_> = Connector::of_edges(graph, Some, |_| true).iter().map(Connector::arrow).collect();
    let corners = layout::arrange_groups(&sizes, &arrows, &groups);
    scene.cards.iter().map(|card| card.name.clone()).zip(corners).collect()
}

/// The corner of a new card whose middle is at `point`.
pub fn centred_on(point: Point) -> Point {
    point - Point::new(LEAST_WIDTH, HEIGHT) * 0.5
}

/// The corner for a new guest of the card at `host`.
pub fn above(scene: &Scene, host: Rect) -> Point {
    scene.free_spot(host.center() - Point::new(0.0, HEIGHT + WIRE_ROOM))
}

/// Where a wire from the card at `source` ends, when no pointer says so.
pub fn loose_end(source: Rect) -> Point {
    source.center() + Point::new(0.0, HEIGHT + 60.0)
}

/// The corner for the new target of a wire that ends at `end`.
pub fn at_wire_end(scene: &Scene, end: Point) -> Point {
    scene.free_spot(end + Point::new(0.0, HEIGHT / 2.0))
}

/// Puts each new node under the one that needs it, which may be new too. Both are given by name, the new one first.
pub fn under_their_sources<'a>(scene: &Scene, added: impl Iterator<Item = &'a (String, String)>) -> Positions {
    let mut places = Positions::new();
    for (new, source) in added {
        let placed = places.iter().find(|(name, _)| name == source).map(|(_, at)| *at);
        let above = placed.or(scene.card(source).map(|card| card.rect.corner())).unwrap_or_default();
        let mut at = scene.free_spot(above + Point::new(LEAST_WIDTH / 2.0, 1.5 * HEIGHT + WIRE_ROOM));
        while places.iter().any(|(_, other)| other.distance(at) < 170.0) {
            at = scene.free_spot(at + Point::new(410.0, HEIGHT / 2.0));
        }
        places.push((new.clone(), at));
    }
    places
}

/// Pasted nodes stand to one another as their originals do, whose cards come with their names. Without a point, cut
/// ones go back to their place if that is free, and others to the right of their row. The layout places those that
/// have no original.
pub fn pasted(scene: &Scene, nodes: &[(String, Option<Rect>)], is_move: bool, at: Option<Point>) -> Positions {
    let originals = || nodes.iter().filter_map(|(name, rect)| Some((name, (*rect)?)));
    let Some(all) = Rect::holding(originals().map(|(_, rect)| rect)) else {
        let under = |row: usize| Some(at? + Point::new(0.0, (HEIGHT + GAP) * row as f64));
        return nodes.iter().enumerate().filter_map(|(row, (name, _))| Some((name.clone(), under(row)?))).collect();
    };
    let is_free = originals().all(|(_, rect)| scene.cards_in(rect).is_empty());
    let shift = match at {
        Some(at) => at - all.corner(),
        None if is_move && is_free => Point::default(),
        None => {
            let width = scene.bounds().unwrap_or_default().right() - all.x;
            let row = scene.cards_in(Rect { width, ..all }.grown(0.0, 30.0));
            let right = row.into_iter().map(|index| scene.cards[index].rect.right()).fold(all.right(), f64::max);
            Point::new(right + GAP - all.x, 0.0)
        }
    };
    originals().map(|(name, rect)| (name.clone(), rect.corner() + shift)).collect()
}
