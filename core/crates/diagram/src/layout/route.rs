//! The way an edge takes: down out of its source, clear of every card, and down into its target.
//!
//! It is one curve where that is clear, and otherwise runs along the gaps between the cards.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::maze::Maze;
use super::{Index, Point, Rect};

/// Among more cards than this, finding detours takes longer than all the rest of opening a file.
const MOST_CARDS: usize = 400;
const CURVE_STEPS: u32 = 20;
const CORNER_RADIUS: f64 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The path as SVG writes it.
    pub path: String,
    /// Straight pieces that follow the path closely.
    pub points: Vec<Point>,
    pub bounds: Rect,
    /// It has corners, and is not one curve.
    pub is_detour: bool,
}

impl Route {
    fn new(path: String, points: Vec<Point>) -> Self {
        let bounds = Rect::holding(points.iter().map(|point| Rect::between(*point, *point))).unwrap_or_default();
        Self { path, points, bounds, is_detour: false }
    }

    /// One curve, whatever is in its way.
    pub fn curve(from: Point, to: Point) -> Self {
        let drop = to.y - from.y;
        let reach = if drop > 0.0 {
            (drop / 2.0).max(((to.x - from.x).abs() / 4.0).min(40.0))
        } else {
            (40.0 - drop / 4.0).min(140.0)
        };
        let first = from + Point::new(0.0, reach);
        let second = to - Point::new(0.0, reach);
        let at = |part: f64| {
            let middle = first.toward(second, part);
            from.toward(first, part).toward(middle, part).toward(middle.toward(second.toward(to, part), part), part)
        };
        let path = format!("M{} C{} {} {}", written(from), written(first), written(second), written(to));
        Self::new(path, (0..=CURVE_STEPS).map(|step| at(f64::from(step) / f64::from(CURVE_STEPS))).collect())
    }

    fn through(points: Vec<Point>) -> Self {
        let mut path = format!("M{}", written(points[0]));
        for turn in points.windows(3) {
            let radius = CORNER_RADIUS.min(turn[1].distance(turn[0]) / 2.0).min(turn[1].distance(turn[2]) / 2.0);
            let cut = |toward: Point| written(turn[1].toward(toward, radius / turn[1].distance(toward).max(1e-9)));
            let _ = write!(path, " L{} Q{} {}", cut(turn[0]), written(turn[1]), cut(turn[2]));
        }
        let _ = write!(path, " L{}", written(points[points.len() - 1]));
        Self { is_detour: true, ..Self::new(path, points) }
    }

    /// The point that is `part` of the way along it.
    pub fn along(&self, part: f64) -> Point {
        let pieces = || self.points.windows(2).map(|piece| (piece[0], piece[1], piece[0].distance(piece[1])));
        let mut left = part * pieces().map(|(.., length)| length).sum::<f64>();
        for (from, to, length) in pieces() {
            if left <= length {
                return from.toward(to, left / length.max(1e-9));
            }
            left -= length;
        }
        self.end()
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub fn distance(&self, point: Point) -> f64 {
        self.points.windows(2).map(|piece| point.distance_to_segment(piece[0], piece[1])).fold(f64::INFINITY, f64::min)
    }

    pub fn enters(&self, area: Rect) -> bool {
        self.bounds.overlaps(area) && self.points.windows(2).any(|piece| area.is_crossed_by(piece[0], piece[1]))
    }

    /// A long, flat curve crosses its neighbours at angles that no eye can follow.
    fn is_steep(&self) -> bool {
        let Point { x, y } = self.end() - self.points[0];
        x.abs() < 4.0 * y + 200.0
    }

    fn is_clear(&self, cards: &Index) -> bool {
        let start = self.points[0];
        let end = self.end();
        // It starts and ends at ports, which stand out from their own cards.
        let blocks = |card: Rect, piece: &[Point]| {
            let ports = card.grown(6.0, 14.0);
            if ports.contains(start) || ports.contains(end) { card.grown(2.0, -2.0) } else { ports }
                .is_crossed_by(piece[0], piece[1])
        };
        !self.points.windows(2).any(|piece| {
            cards.within(Rect::between(piece[0], piece[1]).grown(6.0, 14.0)).any(|(_, card)| blocks(card, piece))
        })
    }
}

/// To a tenth of a pixel. Integers are written many times faster than floats.
fn written(point: Point) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        for (before, value) in [("", point.x), (",", point.y)] {
            let tenths = (value * 10.0).round() as i64;
            let sign = if tenths < 0 { "-" } else { "" };
            let size = tenths.unsigned_abs();
            match size % 10 {
                0 => write!(out, "{before}{sign}{}", size / 10)?,
                rest => write!(out, "{before}{sign}{}.{rest}", size / 10)?,
            }
        }
        Ok(())
    })
}

/// An edge's two ends. With the route that it had, if any, and whether the cards around that are as they were.
pub type Wanted = ((Point, Point), Option<(Arc<Route>, bool)>);

pub struct Router<'a> {
    pub cards: &'a Index,
}

impl Router<'_> {
    /// A detour that is still clear is kept, so an edit moves only the edges that it must.
    pub fn route(&self, wanted: impl Iterator<Item = Wanted>) -> Vec<Arc<Route>> {
        let mut routes = Vec::new();
        let mut blocked = Vec::new();
        for ((from, to), old) in wanted {
            let route = match old {
                Some((route, true)) => route,
                _ if self.cards.len() > MOST_CARDS => Arc::new(Route::curve(from, to)),
                old => {
                    let curve =
                        Some(Route::curve(from, to)).filter(|curve| curve.is_steep() && curve.is_clear(self.cards));
                    let kept =
                        || old.map(|(route, _)| route).filter(|route| route.is_detour && route.is_clear(self.cards));
                    curve.map(Arc::new).or_else(kept).unwrap_or_else(|| {
                        blocked.push((from, to, routes.len()));
                        Arc::new(Route::curve(from, to))
                    })
                }
            };
            routes.push(route);
        }
        let Some(mut maze) = (!blocked.is_empty()).then(|| Maze::new(self.cards)).flatten() else { return routes };
        routes.iter().filter(|route| route.is_detour).for_each(|route| maze.occupy(&route.points));
        blocked.sort_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
        for (from, to, index) in blocked {
            if let Some(points) = maze.solve(from, to) {
                maze.occupy(&points);
                routes[index] = Arc::new(Route::through(points));
            }
        }
        routes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_keep_clear_of_cards_and_curve_where_they_can() {
        let cards = [0.0, 172.0, 344.0].map(|y| Rect::new(Point::new(0.0, y), Point::new(220.0, 76.0)));
        let below = |card: usize| Point::new(110.0, cards[card].bottom() + 11.0);
        let above = |card: usize| Point::new(110.0, cards[card].y - 11.0);
        let index = Index::new(cards);
        let ends = [(below(0), above(1)), (below(0), above(2)), (below(2), above(0)), (below(1), above(1))];
        let routes = Router { cards: &index }.route(ends.into_iter().map(|ends| (ends, None)));
        assert!(routes[0].path.contains('C'));
        for (route, (from, to)) in routes.iter().zip(ends) {
            assert_eq!((route.points[0], route.end()), (from, to));
            for piece in route.points.windows(2) {
                assert!(!cards.iter().any(|card| card.is_crossed_by(piece[0], piece[1])), "{route:?}");
            }
        }
    }
}
