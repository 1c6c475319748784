//! Lining cards up: while they are dragged, and on command.

use tosca_syntax::sorted;

use super::{Point, Rect, Scene};
use crate::layout::{GAP, Index};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    /// Along x or y, by this part of each card's size: 0 is its left or top, 1 its right or bottom.
    Line { is_x: bool, part: f64 },
    /// With equal gaps.
    Spread { is_x: bool },
}

/// The start and the length of a rectangle on one axis.
fn extent(rect: Rect, is_x: bool) -> (f64, f64) {
    if is_x { (rect.x, rect.width) } else { (rect.y, rect.height) }
}

fn along(by: f64, is_x: bool) -> Point {
    if is_x { Point::new(by, 0.0) } else { Point::new(0.0, by) }
}

impl Scene {
    /// How far to nudge a dragged rectangle so that it lines up with a card in `area`, and the
    /// lines that show it. `stays` picks the cards that are not being dragged.
    pub fn snap(&self, rect: Rect, area: Rect, reach: f64, stays: impl Fn(&str) -> bool) -> (Point, Vec<Rect>) {
        let others: Vec<_> = self
            .card_index
            .within(area)
            .filter(|(index, _)| stays(&self.cards[*index].name))
            .map(|(_, rect)| rect)
            .collect();
        let nearest = |is_x: bool| {
            let at = move |rect: Rect, part: f64| extent(rect, is_x).0 + extent(rect, is_x).1 * part;
            let pairs = [0.5, 0.0, 1.0].into_iter().flat_map(|part| {
                others.iter().map(move |other| (at(*other, part) - at(rect, part), at(*other, part), *other))
            });
            let (by, line, other) =
                pairs.filter(|(by, ..)| by.abs() <= reach).min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
            let (start, length) = extent(Rect::holding([rect, other])?.grown(16.0, 16.0), !is_x);
            Some((along(by, is_x), Rect::new(along(line, is_x) + along(start, !is_x), along(length, !is_x))))
        };
        [true, false]
            .into_iter()
            .filter_map(nearest)
            .fold((Point::default(), Vec::new()), |(all, lines), (by, line)| (all + by, [lines, vec![line]].concat()))
    }

    /// The new corner of each of these nodes. One that would cover a card steps aside, and stays in line.
    pub fn aligned(&self, nodes: &[String], how: Alignment) -> Vec<(String, Point)> {
        let mut cards: Vec<_> = nodes.iter().filter_map(|name| self.card(name)).collect();
        let (Alignment::Line { is_x, .. } | Alignment::Spread { is_x }) = how;
        sorted::sort_by(&mut cards, |a, b| extent(a.rect, is_x).0.total_cmp(&extent(b.rect, is_x).0));
        let (first, whole) = extent(Rect::holding(cards.iter().map(|card| card.rect)).unwrap_or_default(), is_x);
        let gap = (whole - cards.iter().map(|card| extent(card.rect, is_x).1).sum::<f64>())
            / cards.len().saturating_sub(1).max(1) as f64;
        let mut next = first;
        let place = |card: &&std::sync::Arc<super::Card>| {
            let (start, length) = extent(card.rect, is_x);
            let to = if let Alignment::Line { part, .. } = how { first + (whole - length) * part } else { next };
            next += length + gap;
            (card.name.clone(), card.rect.shifted(along(to - start, is_x)))
        };
        let wanted: Vec<_> = cards.iter().map(place).collect();
        let mut taken = Index::new(self.cards.iter().filter(|card| !nodes.contains(&card.name)).map(|card| card.rect));
        let settle = |(name, rect): (String, Rect)| {
            let step = extent(Rect::new(Point::default(), rect.size() + GAP), !is_x).1 / 2.0;
            let shifts = (0..).flat_map(|count| [1.0, -1.0].map(|sign| sign * f64::from(count) * step));
            let mut places = shifts.map(|by| rect.shifted(along(by, !is_x)));
            let place = places.find(|place| taken.is_free(place.grown(16.0, 48.0))).unwrap_or(rect);
            taken.add(place);
            (name, place.corner())
        };
        wanted.into_iter().map(settle).collect()
    }
}
