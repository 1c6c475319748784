//! What a view wants drawn, before anything has a place.

use std::sync::Arc;

use crate::layout::{self, Arrow, Nesting, Point, Rect};
use crate::scene::{Card, Connector, Form, Frame, Scene};

#[derive(Default)]
pub(super) struct Sketch {
    pub cards: Vec<Card>,
    pub connectors: Vec<Connector>,
    pub frames: Vec<Frame>,
    pub nesting: Nesting,
    /// They shape the layout, and a frame stands for them.
    pub undrawn: Vec<Arrow>,
    pub gap: Point,
    /// The places of its cards and frames, once its size has been asked for.
    pub arranged: Option<(Vec<Rect>, Vec<Rect>)>,
}

/// All that a layout depends on.
#[derive(Default, PartialEq)]
pub(super) struct Outline {
    sizes: Vec<Point>,
    arrows: Vec<Arrow>,
    nesting: Nesting,
}

/// What a new layout keeps of the one before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeps {
    Nothing,
    /// What was on the left stays on the left.
    Sides,
    /// The cards keep their places if they can, and otherwise their sides.
    Places,
}

impl Sketch {
    pub fn flat(cards: Vec<Card>, connectors: Vec<Connector>, gap: Point) -> Self {
        let nesting = Nesting { boxes: vec![None; cards.len()], frames: Vec::new() };
        Self { cards, connectors, nesting, gap, ..Self::default() }
    }

    /// Returns its index.
    pub fn add_card(&mut self, card: Card, frame: Option<usize>) -> usize {
        self.cards.push(card);
        self.nesting.boxes.push(frame);
        self.cards.len() - 1
    }

    /// Returns its index.
    pub fn add_frame(&mut self, frame: Frame, outer: Option<usize>) -> usize {
        self.nesting
            .frames
            .push((outer, frame.heading().size() + Point::new(0.0, if frame.title.is_empty() { 0.0 } else { -8.0 })));
        self.frames.push(frame);
        self.frames.len() - 1
    }

    fn outline(&self) -> Outline {
        Outline {
            sizes: self.cards.iter().map(|card| card.rect.size()).collect(),
            arrows: self.connectors.iter().map(Connector::arrow).chain(self.undrawn.iter().copied()).collect(),
            nesting: self.nesting.clone(),
        }
    }

    /// The size that it would be drawn at.
    pub fn size(&mut self) -> Point {
        let Outline { sizes, arrows, nesting } = self.outline();
        let (cards, frames) = self.arranged.insert(layout::arrange_nested(&sizes, &arrows, &nesting, self.gap));
        Rect::holding(cards.iter().chain(&*frames).copied()).unwrap_or_default().size()
    }

    /// Whether these places have left and right the other way round than they were `before`, on the whole.
    fn turns_round(&self, places: &[Rect], before: &Scene) -> bool {
        let middle = |all: Option<Rect>| all.unwrap_or_default().center().x;
        let [old_middle, new_middle] = [before.bounds(), Rect::holding(places.iter().copied())].map(middle);
        let agreement = |(card, place): (&Card, &Rect)| {
            Some((before.card(&card.name)?.rect.center().x - old_middle) * (place.center().x - new_middle))
        };
        self.cards.iter().zip(places).filter_map(agreement).sum::<f64>() < 0.0
    }

    /// `last` is the outline of the scene `before`, and becomes this one's.
    pub fn into_scene(mut self, before: &Scene, last: &mut Outline, keeps: Keeps) -> Scene {
        let outline = self.outline();
        let is_same =
            outline == *last && before.cards.len() == self.cards.len() && before.frames.len() == self.frames.len();
        let (rects, frame_rects) = if is_same {
            (
                before.cards.iter().map(|card| card.rect).collect(),
                before.frames.iter().map(|frame| frame.rect).collect(),
            )
        } else if keeps == Keeps::Places && self.frames.is_empty() && before.frames.is_empty() {
            let kept = |card: &Card| {
                let old = before.card(&card.name).filter(|old| old.name == card.name)?.rect;
                let rect = Rect::around(old.center(), card.rect.size());
                (before.cards_in(rect.grown(8.0, 20.0)).len() == 1).then(|| rect.corner().rounded())
            };
            let known: Vec<_> = self.cards.iter().map(kept).collect();
            let corners = layout::complete(&outline.sizes, &outline.arrows, &known, self.gap);
            (
                corners.into_iter().zip(&outline.sizes).map(|(corner, size)| Rect::new(corner, *size)).collect(),
                Vec::new(),
            )
        } else {
            let arrange = || layout::arrange_nested(&outline.sizes, &outline.arrows, &outline.nesting, self.gap);
            let (mut cards, mut frames) = self.arranged.take().unwrap_or_else(arrange);
            if keeps != Keeps::Nothing && self.turns_round(&cards, before) {
                cards.iter_mut().chain(&mut frames).for_each(|rect| rect.x = -rect.right());
            }
            (cards, frames)
        };
        *last = outline;
        let frames: Vec<_> =
            self.frames.into_iter().zip(frame_rects).map(|(frame, rect)| Frame { rect, ..frame }).collect();
        let placed = |(card, rect): (Card, Rect)| {
            Arc::new(if card.form == Form::Full { card.at(rect.corner()) } else { card.resized(rect) })
        };
        let cards: Vec<_> = self.cards.into_iter().zip(rects).map(placed).collect();
        if is_same || cards.iter().all(|card| card.form != Form::Bus) {
            return Scene::linked(cards, self.connectors, frames, before);
        }
        let first = Scene::linked(cards, self.connectors.clone(), frames.clone(), &Scene::default());
        Scene::linked(with_long_buses(&first), self.connectors, frames, &first)
    }
}

/// The cards, with each bus drawn out towards those that it serves, as far as nothing else is in the way.
fn with_long_buses(scene: &Scene) -> Vec<Arc<Card>> {
    const CLEARANCE: f64 = 24.0;
    let mut cards = scene.cards.clone();
    for bus in (0..cards.len()).filter(|index| scene.cards[*index].form == Form::Bus) {
        let rect = cards[bus].rect;
        let band = Rect { x: -1e9, width: 2e9, ..rect }.grown(0.0, 16.0);
        let (own, others): (Vec<_>, Vec<_>) =
            scene.links.iter().partition(|link| link.source == bus || link.target == bus);
        let served = own.iter().filter(|link| link.target == bus).map(|link| {
            // Where it last comes down before it turns to the bus.
            link.route.points.iter().rev().nth(2).unwrap_or(&link.route.points[0]).x
        });
        let (mut left, mut right) =
            served.fold((rect.x, rect.right()), |(left, right), x| (left.min(x - 28.0), right.max(x + 28.0)));
        let pieces =
            others.iter().flat_map(|link| link.route.points.windows(2)).map(|piece| Rect::between(piece[0], piece[1]));
        let sides = scene
            .frames
            .iter()
            .flat_map(|frame| [frame.rect.x, frame.rect.right()].map(|x| Rect { x, width: 0.0, ..frame.rect }));
        let neighbours = cards.iter().enumerate().filter(|(index, _)| *index != bus).map(|(_, card)| card.rect);
        for other in pieces.chain(sides).chain(neighbours).filter(|other| other.overlaps(band)) {
            if other.center().x < rect.center().x {
                left = left.max(other.right() + CLEARANCE).min(rect.x);
            } else {
                right = right.min(other.x - CLEARANCE).max(rect.right());
            }
        }
        cards[bus] = Arc::new(Card::clone(&cards[bus]).resized(Rect { x: left, width: right - left, ..rect }));
    }
    cards
}
