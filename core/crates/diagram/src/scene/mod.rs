//! The drawing as plain shapes, and what lies under a point. The canvas and the SVG export both
//! draw from here. It knows nothing of browsers, and measures no text.

mod arranging;
mod card;
mod links;
pub mod look;
mod nested;
pub mod text;

use std::sync::Arc;

use tosca_analysis::diagnostic::{Class, Diagnostic};
use tosca_analysis::dialect::{Category, Role};
use tosca_analysis::graph::{Edge, EdgeId, Graph};
use tosca_syntax::hashed::HashMap;

use crate::layout::{self, Arrow, Index, Point, Rect, Route};

pub use arranging::Alignment;
pub use card::{Card, HEIGHT, Handle, LEAST_WIDTH, Pill, PortState, Side, TEXT_LEFT, Unfolding};

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub id: EdgeId,
    /// Indexes into [`Scene::cards`].
    pub source: usize,
    pub target: usize,
    pub role: Role,
    /// The target does not fit.
    pub is_broken: bool,
    pub route: Arc<Route>,
    pub label: String,
    pub label_rect: Rect,
    /// False where the label would cover a card or another label.
    pub label_has_room: bool,
}

#[derive(Debug, Default)]
pub struct Scene {
    /// In the order of the graph's nodes.
    pub cards: Vec<Arc<Card>>,
    pub links: Vec<Arc<Link>>,
    /// In the nested view, one around each host and its guests, the outermost first.
    pub frames: Vec<(Rect, Category)>,
    by_name: Arc<HashMap<String, usize>>,
    card_index: Arc<Index>,
}

impl Scene {
    /// `position` gives the corner of each node that has one; the others are placed. Edges keep
    /// the routes that they had `before`, where they can.
    pub fn new(
        graph: &Graph,
        diagnostics: &[Diagnostic],
        position: impl Fn(usize) -> Option<Point>,
        before: &Scene,
    ) -> Self {
        Self::of_edges(graph, diagnostics, position, before, |_| true)
    }

    fn of_edges(
        graph: &Graph,
        diagnostics: &[Diagnostic],
        position: impl Fn(usize) -> Option<Point>,
        before: &Scene,
        keep: impl Fn(&Edge) -> bool,
    ) -> Self {
        let mut cards = cards(graph, diagnostics);
        let edges: Vec<(&Edge, usize)> =
            graph.edges.iter().filter(|edge| keep(edge)).filter_map(|edge| Some((edge, edge.target_node()?))).collect();
        let arrows: Vec<_> = edges
            .iter()
            .map(|&(edge, to)| Arrow { from: edge.source, to, hosts: edge.need.role == Role::Hosts })
            .collect();
        let sizes: Vec<_> = cards.iter().map(|card| card.rect.size()).collect();
        let known: Vec<_> = (0..cards.len()).map(position).collect();
        for (card, corner) in cards.iter_mut().zip(layout::complete(&sizes, &arrows, &known)) {
            card.rect = Rect::new(corner, card.rect.size());
        }
        let mut scene = Self::of_cards(cards.into_iter().map(Arc::new).collect(), before);
        scene.links = scene.link_up(graph, &edges, before);
        scene
    }

    /// The same without some of its edges.
    pub fn filtered(&self, keep: impl Fn(&EdgeId) -> bool) -> Self {
        let links = self.links.iter().filter(|link| keep(&link.id)).cloned().collect();
        Self { frames: self.frames.clone(), links, ..Self::of_cards(self.cards.clone(), self) }
    }

    fn of_cards(cards: Vec<Arc<Card>>, before: &Scene) -> Self {
        let have_same = |same: fn(&Card, &Card) -> bool| {
            cards.len() == before.cards.len() && cards.iter().zip(&before.cards).all(|(new, old)| same(new, old))
        };
        Self {
            by_name: match have_same(|new, old| new.name == old.name) {
                true => before.by_name.clone(),
                false => Arc::new(cards.iter().enumerate().map(|(index, card)| (card.name.clone(), index)).collect()),
            },
            card_index: match have_same(|new, old| new.rect == old.rect) {
                true => before.card_index.clone(),
                false => Arc::new(Index::new(cards.iter().map(|card| card.rect))),
            },
            cards,
            ..Self::default()
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn card(&self, name: &str) -> Option<&Arc<Card>> {
        self.cards.get(self.find(name)?)
    }

    pub fn link(&self, id: &EdgeId) -> Option<&Arc<Link>> {
        let place = (self.find(&id.source)?, id.index);
        let found = self.links.binary_search_by_key(&place, |link| (link.source, link.id.index)).ok()?;
        Some(&self.links[found]).filter(|link| link.id == *id)
    }

    pub fn positions(&self) -> Vec<(String, Point)> {
        self.cards.iter().map(|card| (card.name.clone(), card.rect.corner())).collect()
    }

    /// All that is drawn, ports included.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::holding(
            self.cards
                .iter()
                .map(|card| card.rect.grown(0.0, 12.0))
                .chain(self.links.iter().map(|link| link.route.bounds))
                .chain(self.frames.iter().map(|(frame, _)| *frame)),
        )
    }

    /// In drawing order.
    pub fn cards_in(&self, area: Rect) -> Vec<usize> {
        let mut found: Vec<_> = self.card_index.within(area).map(|(id, _)| id).collect();
        found.sort_unstable();
        found
    }

    /// Long edges would overlap too much in an index for it to beat a pass over them all.
    pub fn links_in(&self, area: Rect) -> Vec<usize> {
        let is_in = |link: &Link| link.label_rect.overlaps(area) || link.route.enters(area);
        (0..self.links.len()).filter(|index| is_in(&self.links[*index])).collect()
    }

    /// The nearest edge within `reach` of a point, or one whose label is under it.
    pub fn link_at(&self, point: Point, reach: f64) -> Option<usize> {
        let near = self.links_in(Rect::between(point, point).grown(reach, reach)).into_iter();
        let away = |link: &Link| {
            if link.label_has_room && link.label_rect.contains(point) { 0.0 } else { link.route.distance(point) }
        };
        near.map(|index| (index, away(&self.links[index])))
            .filter(|(_, away)| *away <= reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    /// The corner nearest to `center` at which a new card has room.
    pub fn free_spot(&self, center: Point) -> Point {
        layout::free_spot(&self.card_index, Rect::around(center, Point::new(LEAST_WIDTH, HEIGHT)))
    }
}

fn cards(graph: &Graph, diagnostics: &[Diagnostic]) -> Vec<Card> {
    let mut marks: Vec<_> = diagnostics.iter().map(|diagnostic| (diagnostic.span, diagnostic.code.class())).collect();
    marks.sort_unstable();
    let mut maker = card::Maker::new(graph);
    let card = |index: usize| {
        let mut card = maker.card(index);
        let span = graph.nodes[index].template.span();
        let first = marks.partition_point(|(mark, _)| (mark.file, mark.start) < (span.file, span.start));
        for (_, class) in marks[first..].iter().take_while(|(mark, _)| span.contains(*mark)) {
            *(if *class == Class::Error { &mut card.errors } else { &mut card.warnings }) += 1;
        }
        card
    };
    (0..graph.nodes.len()).map(card).collect()
}
