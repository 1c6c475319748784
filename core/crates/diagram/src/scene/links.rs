//! The edges of a scene: their routes and labels. What an edit has not disturbed is taken from the scene before.

use std::sync::Arc;

use tosca_analysis::graph::{Edge, EdgeId, Graph, edge_label};
use tosca_syntax::hashed::HashMap;

use super::{Card, Link, Point, Rect, Route, Scene, Side, text};
use crate::layout::{Index, Router};

/// Where along its route a label is tried.
const LABEL_PLACES: [f64; 8] = [0.5, 0.38, 0.62, 0.27, 0.73, 0.18, 0.82, 0.1];
/// How far a card's ports, and the clearance around them, reach beyond it.
const CARD_REACH: f64 = 20.0;

impl Scene {
    /// Where a card has come, gone, moved or changed its size since `before`.
    fn disturbed(&self, before: &Scene) -> Index {
        let only_in = |one: &Scene, other: &Scene| -> Vec<Rect> {
            let stays = |index: usize, card: &Card| {
                let same = other.cards.get(index).filter(|same| same.name == card.name);
                same.or_else(|| other.card(&card.name)).is_some_and(|same| same.rect == card.rect)
            };
            let moved = one.cards.iter().enumerate().filter(|(index, card)| !stays(*index, card));
            moved.map(|(_, card)| card.rect.grown(CARD_REACH, CARD_REACH)).collect()
        };
        Index::new([only_in(self, before), only_in(before, self)].concat())
    }

    /// A link for each edge and its target, between this scene's cards.
    pub(super) fn link_up(&self, graph: &Graph, edges: &[(&Edge, usize)], before: &Scene) -> Vec<Arc<Link>> {
        let has_ports = graph.rules().has_ports;
        let ends = |&(edge, target): &(&Edge, usize)| {
            let from = self.cards[edge.source].anchor(Side::Requirement, has_ports.then_some(&*edge.need.name));
            (from, self.cards[target].anchor(Side::Capability, edge.capability.as_deref()))
        };
        let ends: Vec<_> = edges.iter().map(ends).collect();
        let key = |(from, to): (Point, Point)| [from.x, from.y, to.x, to.y].map(|value| value.round() as i32);
        let mut old: HashMap<_, _> =
            before.links.iter().rev().map(|link| (key((link.route.points[0], link.route.end())), link)).collect();
        let old: Vec<_> = ends.iter().map(|ends| old.remove(&key(*ends))).collect();
        let disturbed = self.disturbed(before);
        let is_still = |link: &&Arc<Link>| disturbed.is_free(link.bounds());
        let routes = Router { cards: &self.card_index }.route(
            ends.iter().zip(&old).map(|(ends, old)| (*ends, old.map(|link| (link.route.clone(), is_still(&link))))),
        );

        let mut labels = HashMap::default();
        let mut links = Vec::with_capacity(edges.len());
        let mut fresh = Vec::new();
        for ((&(edge, target), route), old) in edges.iter().zip(routes).zip(old) {
            let label: &String = labels
                .entry((edge.need.relationship_name.as_deref(), edge.need.name.as_str()))
                .or_insert_with(|| text::shortened(&edge_label(edge), 11.0, 170.0));
            let old = old.filter(|link| link.label == *label && Arc::ptr_eq(&link.route, &route)).filter(is_still);
            let source_name = &self.cards[edge.source].name;
            let target_name = &self.cards[target].name;
            let facts = (edge.source, target, edge.index, edge.need.role, edge.misfit.is_some());
            let is_same = |link: &&Arc<Link>| {
                (link.source, link.target, link.id.index, link.role, link.is_broken) == facts
                    && (&link.id.source, &link.id.target) == (source_name, target_name)
                    && link.id.requirement == edge.need.name
            };
            fresh.extend(old.is_none().then_some(links.len()));
            links.push(old.filter(is_same).cloned().unwrap_or_else(|| {
                Arc::new(Link {
                    id: EdgeId {
                        source: source_name.clone(),
                        index: edge.index,
                        requirement: edge.need.name.to_string(),
                        target: target_name.clone(),
                    },
                    source: edge.source,
                    target,
                    role: edge.need.role,
                    is_broken: edge.misfit.is_some(),
                    label: label.clone(),
                    label_rect: old.map_or_else(|| label_at(&route, label, 0.5), |link| link.label_rect),
                    label_has_room: old.is_some_and(|link| link.label_has_room),
                    route,
                })
            }));
        }
        self.place_labels(&mut links, &fresh);
        links
    }

    /// Finds room for the labels of the `fresh` links, clear of the cards and of one another.
    fn place_labels(&self, links: &mut [Arc<Link>], fresh: &[usize]) {
        let Some(area) = Rect::holding(fresh.iter().map(|index| links[*index].bounds().grown(100.0, 10.0))) else {
            return;
        };
        let placed = links.iter().filter(|link| link.label_has_room && link.label_rect.overlaps(area));
        let mut taken = Labels::default();
        placed.for_each(|link| taken.add(link.label_rect));
        for &index in fresh {
            let link = Arc::make_mut(&mut links[index]);
            let mut places = LABEL_PLACES.into_iter().map(|part| label_at(&link.route, &link.label, part));
            if let Some(rect) =
                places.find(|rect| self.card_index.is_free(rect.grown(0.0, 14.0)) && taken.is_free(*rect))
            {
                taken.add(rect);
                (link.label_rect, link.label_has_room) = (rect, true);
            }
        }
    }
}

/// The labels so far, by the cells of a grid. Adding one by one to an [`Index`] takes several times as long.
#[derive(Default)]
struct Labels(HashMap<(i32, i32), Vec<Rect>>);

impl Labels {
    fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
        let span = |from: f64, to: f64| (from / 256.0).floor() as i32..=(to / 256.0).floor() as i32;
        span(rect.x, rect.right()).flat_map(move |x| span(rect.y, rect.bottom()).map(move |y| (x, y)))
    }

    fn add(&mut self, rect: Rect) {
        Self::cells(rect).for_each(|cell| self.0.entry(cell).or_default().push(rect));
    }

    fn is_free(&self, rect: Rect) -> bool {
        !Self::cells(rect).filter_map(|cell| self.0.get(&cell)).flatten().any(|other| other.overlaps(rect))
    }
}

fn label_at(route: &Route, label: &str, part: f64) -> Rect {
    Rect::around(route.along(part), Point::new(text::width(label, 11.0) + 8.0, 16.0))
}

impl Link {
    pub fn bounds(&self) -> Rect {
        Rect::holding([self.route.bounds, self.label_rect]).unwrap_or_default()
    }
}
