//! The drawing as plain shapes, and what lies under a point. The canvas and the exports all draw from here. It knows
//! nothing of browsers, and measures no text.

mod arranging;
mod card;
mod compact;
mod links;
pub mod look;
mod node_cards;
pub mod text;

use std::sync::Arc;

use tosca_analysis::diagnostic::Diagnostic;
use tosca_analysis::dialect::Category;
use tosca_analysis::graph::{EdgeId, Graph};
use tosca_syntax::hashed::HashMap;
use tosca_syntax::sorted;

use crate::layout::{self, GAP, Index, Point, Rect};
use crate::routing::{Route, Router, Wire};
use crate::views::Fold;

pub use arranging::Alignment;
pub(crate) use card::{BESIDE_TEXT, MOST_WIDTH, NOTE_HEIGHT};
pub use card::{COMPACT_NAME, Card, Form, HEIGHT, Handle, LEAST_WIDTH, Lettering, Pill, PortState, Side, Unfolding};
pub use links::{Connector, Link};
pub(crate) use node_cards::{Maker, Problems};

/// A box around cards that belong together.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub category: Category,
    /// Empty if it has no heading.
    pub title: String,
    /// What closing it would close.
    pub fold: Option<Fold>,
}

impl Frame {
    /// Where its title and the button that closes it are.
    pub fn heading(&self) -> Rect {
        let size = if self.title.is_empty() {
            Point::default()
        } else {
            Point::new(text::width(&self.title, 14.0) + 52.0, 26.0)
        };
        Rect::new(self.rect.corner(), size)
    }
}

#[derive(Debug, Default)]
pub struct Scene {
    /// In a scene of a whole topology, in the order of the graph's nodes.
    pub cards: Vec<Arc<Card>>,
    /// In the order of their sources.
    pub links: Vec<Arc<Link>>,
    /// The outermost first.
    pub frames: Vec<Frame>,
    /// How far ports stand out above and below the cards.
    pub overhang: f64,
    /// The card that stands for each node or step.
    by_name: Arc<HashMap<String, usize>>,
    card_index: Arc<Index>,
}

impl Scene {
    /// A card for each node, and no edge. `position` gives the corner of each that has one; the others are placed.
    pub fn placed(
        graph: &Graph,
        diagnostics: &[Diagnostic],
        position: impl Fn(usize) -> Option<Point>,
        before: &Scene,
    ) -> Self {
        let mut maker = Maker::new(graph, diagnostics);
        let mut cards: Vec<_> = (0..graph.nodes.len()).map(|node| maker.card(node)).collect();
        let known: Vec<_> = (0..cards.len()).map(position).collect();
        let corners = known.iter().copied().collect::<Option<_>>().unwrap_or_else(|| {
            let sizes: Vec<_> = cards.iter().map(|card| card.rect.size()).collect();
            let arrows: Vec<_> = Connector::of_edges(graph, Some, |_| true).iter().map(Connector::arrow).collect();
            layout::complete(&sizes, &arrows, &known, GAP)
        });
        for (card, corner) in cards.iter_mut().zip(corners) {
            card.rect = Rect::new(corner, card.rect.size());
        }
        let scene = Self::of_cards(cards.into_iter().map(Arc::new).collect(), before);
        // A name that has grown takes more lines rather than a neighbour's place.
        let is_crowded = |card: &Card| {
            card.rect.width > LEAST_WIDTH && scene.card_index.within(card.rect.grown(12.0, 0.0)).count() > 1
        };
        if !scene.cards.iter().any(|card| is_crowded(card)) {
            return scene;
        }
        let narrowed = |(node, card): (usize, &Arc<Card>)| match is_crowded(card) {
            true => Arc::new(maker.card_up_to(node, LEAST_WIDTH).at(card.rect.corner())),
            false => card.clone(),
        };
        Self::of_cards(scene.cards.iter().enumerate().map(narrowed).collect(), before)
    }

    /// These cards, which have their places, with their edges. Edges keep the routes that they had `before`, where they can.
    pub(crate) fn linked(
        mut cards: Vec<Arc<Card>>,
        mut connectors: Vec<Connector>,
        frames: Vec<Frame>,
        before: &Scene,
    ) -> Self {
        if !connectors.is_sorted_by_key(|connector| connector.source) {
            sorted::sort_by_key(&mut connectors, |connector| connector.source);
        }
        links::order_ports(&mut cards, &connectors);
        let mut scene = Self { frames, ..Self::of_cards(cards, before) };
        scene.links = scene.link_up(connectors, before);
        scene
    }

    fn of_cards(cards: Vec<Arc<Card>>, before: &Scene) -> Self {
        let have_same = |same: fn(&Card, &Card) -> bool| {
            cards.len() == before.cards.len() && cards.iter().zip(&before.cards).all(|(new, old)| same(new, old))
        };
        let members =
            || cards.iter().enumerate().flat_map(|(index, card)| card.members().map(move |name| (name.clone(), index)));
        Self {
            by_name: match have_same(|new, old| new.members().eq(old.members())) {
                true => before.by_name.clone(),
                false => Arc::new(members().collect()),
            },
            card_index: match have_same(|new, old| new.rect == old.rect) {
                true => before.card_index.clone(),
                false => Arc::new(Index::new(cards.iter().map(|card| card.rect))),
            },
            overhang: if cards.iter().any(|card| card.form == Form::Full) { card::PILL_HEIGHT / 2.0 } else { 0.0 },
            cards,
            ..Self::default()
        }
    }

    fn router(&self) -> Router<'_> {
        let borders = self.frames.iter().flat_map(|frame| {
            let rect = frame.rect;
            let sides = [rect.x, rect.right()].map(|x| Rect { x, width: 0.0, ..rect });
            sides
                .into_iter()
                .chain([rect.y, rect.bottom()].map(|y| Rect { y, height: 0.0, ..rect }))
                .chain([frame.heading()])
        });
        Router { cards: &self.card_index, overhang: self.overhang, borders: borders.collect() }
    }

    /// Around a card that has a mark.
    pub fn ring(&self, card: Rect) -> Rect {
        card.grown(5.0, self.overhang + 4.0)
    }

    /// A way from one card to another, for an edge that the scene does not have.
    pub fn route_between(&self, source: &Card, target: &Card) -> Route {
        let from = source.port(Side::Requirement, None);
        let to = target.port(Side::Capability, None);
        let from = crate::routing::Port { y: from.y + self.overhang, ..from };
        self.router().route_alone(Wire { from, to, look: 0 })
    }

    /// The card that stands for a node or a step.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn card(&self, name: &str) -> Option<&Arc<Card>> {
        self.cards.get(self.find(name)?)
    }

    /// The link that stands for an edge.
    pub fn link(&self, id: &EdgeId) -> Option<&Arc<Link>> {
        let source = self.find(&id.source)?;
        let own = self.links[self.links.partition_point(|link| link.source < source)..].iter();
        own.take_while(|link| link.source == source).find(|link| link.ids().any(|own| own == id))
    }

    pub fn positions(&self) -> Vec<(String, Point)> {
        self.cards.iter().map(|card| (card.name.clone(), card.rect.corner())).collect()
    }

    /// All that is drawn, ports included.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::holding(
            self.cards
                .iter()
                .map(|card| card.rect.grown(0.0, self.overhang + 1.0))
                .chain(self.links.iter().map(|link| link.route.bounds))
                .chain(self.frames.iter().map(|frame| frame.rect)),
        )
    }

    /// In drawing order.
    pub fn cards_in(&self, area: Rect) -> Vec<usize> {
        let mut found: Vec<_> = self.card_index.within(area).map(|(id, _)| id).collect();
        sorted::sort(&mut found);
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
            if link.shows_label && link.label_rect.contains(point) { 0.0 } else { link.route.distance(point) }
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
