//! The way of one edge: level and upright pieces, with rounded corners.

use std::fmt::{self, Write};

use crate::layout::{Point, Rect};

const CORNER_RADIUS: f64 = 10.0;
/// How far an edge runs straight out of its source, and into its target, where its head is.
pub(super) const TAIL: f64 = 8.0;
pub(super) const HEAD: f64 = 14.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The path as SVG writes it.
    pub path: String,
    /// Its start, its corners and its end.
    pub points: Vec<Point>,
    pub bounds: Rect,
}

impl Route {
    /// Down out of one point and down into another, whatever is in its way.
    pub fn elbow(from: Point, to: Point) -> Self {
        if to.y - from.y >= TAIL + HEAD {
            let y = ((from.y + TAIL + to.y - HEAD) / 2.0).round();
            return Self::through([from, Point::new(from.x, y), Point::new(to.x, y), to]);
        }
        let start = from + Point::new(0.0, 2.0 * TAIL);
        let end = to - Point::new(0.0, TAIL + HEAD);
        let x = if (from.x - to.x).abs() < 200.0 { from.x.max(to.x) + 150.0 } else { (from.x + to.x) / 2.0 };
        Self::through([from, start, Point::new(x, start.y), Point::new(x, end.y), end, to])
    }

    /// There is at least one point. Those that are no corner are left out.
    pub(super) fn through(all: impl IntoIterator<Item = Point>) -> Self {
        let mut points = Vec::<Point>::new();
        for point in all {
            while let [.., a, b] = points[..]
                && ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y))
            {
                points.pop();
            }
            points.extend(Some(point).filter(|point| points.last() != Some(point)));
        }
        let mut path = format!("M{}", written(points[0]));
        for turn in points.windows(3) {
            let radius = CORNER_RADIUS.min(turn[1].distance(turn[0]) / 2.0).min(turn[1].distance(turn[2]) / 2.0);
            let cut = |toward: Point| written(turn[1].toward(toward, radius / turn[1].distance(toward).max(1e-9)));
            let _ = write!(path, " L{} Q{} {}", cut(turn[0]), written(turn[1]), cut(turn[2]));
        }
        let _ = write!(path, " L{}", written(points[points.len() - 1]));
        let bounds = Rect::holding(points.iter().map(|point| Rect::between(*point, *point))).unwrap_or_default();
        Self { path, points, bounds }
    }

    pub fn shifted(&self, by: Point) -> Self {
        Self::through(self.points.iter().map(|point| *point + by))
    }

    /// Its arrowhead, as SVG writes it.
    pub fn head(&self) -> String {
        format!("M{} l-4,-7.5 h8 z", written(self.end()))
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
