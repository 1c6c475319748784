//! The ways that edges take: down out of a port, at right angles and clear of every card, and down into a port.
//!
//! `maze` gives each edge a track of its own, and avoids crossings. Where that would take too long, `probe` only feels
//! its way round the cards.

mod maze;
mod probe;
mod route;

use std::sync::Arc;

use crate::layout::{Index, Point, Rect};
use maze::Maze;
pub use route::Route;

/// The stretch of a card's top or bottom at which an edge may start or end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Port {
    pub left: f64,
    pub right: f64,
    pub y: f64,
}

impl Port {
    fn middle(self) -> Point {
        Point::new(((self.left + self.right) / 2.0).round(), self.y)
    }

    fn key(self) -> [i32; 3] {
        [self.left, self.right, self.y].map(|value| value.round() as i32)
    }
}

/// An edge that is to be routed. Edges run together only if they have the same look and share a port.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub from: Port,
    pub to: Port,
    pub look: u8,
}

impl Wire {
    /// The same for the same wire of another scene.
    pub(crate) fn key(self) -> ([i32; 3], [i32; 3], u8) {
        (self.from.key(), self.to.key(), self.look)
    }

    /// A number for each end, which the wires that may share that end have in common.
    fn nets(self) -> [u32; 2] {
        let mix = |hash: u32, value: i32| (hash.rotate_left(13) ^ value as u32).wrapping_mul(0x9E37_79B1);
        [self.from, self.to].map(|port| port.key().into_iter().chain([self.look.into(), 1]).fold(7, mix))
    }
}

pub struct Router<'a> {
    pub cards: &'a Index,
    /// How far ports stand out above and below a card.
    pub overhang: f64,
    /// What edges may cross, but had better not run along.
    pub borders: Vec<Rect>,
}

impl Router<'_> {
    /// Routes the wires that have no route yet, around those that do.
    pub fn route(&self, wires: &[Wire], kept: Vec<Option<Arc<Route>>>) -> Vec<Arc<Route>> {
        let is_due = kept.iter().any(Option::is_none);
        let solved = is_due.then(|| Maze::new(self, wires.len())).flatten().map(|maze| maze.solve(wires, &kept));
        let mut solved = solved.unwrap_or_default().into_iter();
        let route = |(wire, kept): (&Wire, Option<Arc<Route>>)| {
            let found = solved.next().flatten();
            kept.unwrap_or_else(|| Arc::new(found.unwrap_or_else(|| self.route_alone(*wire))))
        };
        wires.iter().zip(kept).map(route).collect()
    }

    /// One wire, with no regard to others. It passes behind a card only where cards leave no way round.
    pub fn route_alone(&self, wire: Wire) -> Route {
        let to = wire.to.middle();
        let from = Point::new(to.x.min(wire.from.right).max(wire.from.left), wire.from.y);
        let from = if from.x == to.x { from } else { wire.from.middle() };
        let lane = f64::from((wire.nets()[1] >> 16) % 4) * 6.0;
        let found = [lane, 0.0].into_iter().find_map(|lane| probe::probe(self, from, to, lane));
        found.unwrap_or_else(|| Route::elbow(from, to))
    }

    /// Whether a route keeps clear of the cards, but for its own ends.
    pub fn is_clear(&self, route: &Route) -> bool {
        let is_end = |card: Rect| {
            [route.points[0], route.end()].into_iter().any(|end| card.grown(0.0, self.overhang).contains(end))
        };
        route.points.windows(2).all(|piece| {
            let line = Rect::between(piece[0], piece[1]);
            let mut near = self.cards.within(line.grown(4.0, self.overhang + 4.0));
            near.all(|(_, card)| !if is_end(card) { card } else { card.grown(3.0, self.overhang + 3.0) }.overlaps(line))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cards here and there in the cells of a grid, and wires between any two.
    fn scattered(count: usize, seed: u64) -> (Vec<Rect>, Vec<Wire>) {
        let mut random = fastrand::Rng::with_seed(seed);
        let columns = count.isqrt();
        let card = |index: usize| {
            let cell = Point::new((index % columns) as f64 * 330.0, (index / columns) as f64 * 210.0);
            Rect::new(cell + Point::new(random.u8(..70).into(), random.u8(..50).into()), Point::new(220.0, 76.0))
        };
        let cards: Vec<_> = (0..count).map(card).collect();
        let wire = |from: &Rect| {
            let to = cards[random.usize(..count)];
            let port = |card: Rect, y| Port { left: card.x + 95.0, right: card.x + 125.0, y };
            Wire { from: port(*from, from.bottom() + 11.0), to: port(to, to.y - 11.0), look: 0 }
        };
        let wires = cards.iter().map(wire).collect();
        (cards, wires)
    }

    #[test]
    fn at_any_size_every_edge_joins_its_ports_at_right_angles_and_clear_of_the_cards() {
        for (count, seed) in [(1, 0), (4, 1), (12, 2), (30, 3), (120, 4), (900, 5)] {
            let (cards, wires) = scattered(count, seed);
            let router = Router { cards: &Index::new(cards), overhang: 11.0, borders: Vec::new() };
            for (route, wire) in router.route(&wires, vec![None; count]).iter().zip(&wires) {
                for (end, port) in [(route.points[0], wire.from), (route.end(), wire.to)] {
                    assert!(end.y == port.y && (port.left..=port.right).contains(&end.x), "{route:?}");
                }
                assert!(route.points.windows(2).all(|piece| piece[0].x == piece[1].x || piece[0].y == piece[1].y));
                assert!(router.is_clear(route), "among {count}: {route:?}");
            }
        }
    }

    #[test]
    fn edges_run_together_only_where_they_share_a_port() {
        for seed in 0..8 {
            let (cards, wires) = scattered(16, seed);
            let routes =
                Router { cards: &Index::new(cards), overhang: 11.0, borders: Vec::new() }.route(&wires, vec![None; 16]);
            let pieces = |index: usize| {
                routes[index].points.windows(2).map(|piece| Rect::between(piece[0], piece[1]).grown(1.0, 1.0))
            };
            for (a, b) in
                (0..16).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|(a, b)| wires[*a].to != wires[*b].to)
            {
                let mut shared = pieces(a).flat_map(|one| pieces(b).filter_map(move |other| one.within(other)));
                assert!(shared.all(|part| part.width.max(part.height) <= 2.0), "seed {seed}: {a} and {b}");
            }
        }
    }
}
