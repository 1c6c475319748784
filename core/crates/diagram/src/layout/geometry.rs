//! Rectangles, in pixels at zoom 1 with y downward.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::Serialize;
use tosca_analysis::point::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(corner: Point, size: Point) -> Self {
        Self { x: corner.x, y: corner.y, width: size.x, height: size.y }
    }

    pub fn around(center: Point, size: Point) -> Self {
        Self::new(center - size * 0.5, size)
    }

    pub fn between(a: Point, b: Point) -> Self {
        Self { x: a.x.min(b.x), y: a.y.min(b.y), width: (a.x - b.x).abs(), height: (a.y - b.y).abs() }
    }

    /// The smallest that holds them all.
    pub fn holding(rects: impl IntoIterator<Item = Rect>) -> Option<Self> {
        rects.into_iter().reduce(|a, b| {
            Self::between(
                Point::new(a.x.min(b.x), a.y.min(b.y)),
                Point::new(a.right().max(b.right()), a.bottom().max(b.bottom())),
            )
        })
    }

    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn size(self) -> Point {
        Point::new(self.width, self.height)
    }

    pub fn center(self) -> Point {
        self.corner() + self.size() * 0.5
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn shifted(self, by: Point) -> Self {
        Self::new(self.corner() + by, self.size())
    }

    pub fn grown(self, x: f64, y: f64) -> Self {
        Self { x: self.x - x, y: self.y - y, width: self.width + 2.0 * x, height: self.height + 2.0 * y }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    pub fn holds(self, other: Self) -> bool {
        self.contains(other.corner()) && self.contains(other.corner() + other.size())
    }

    /// The part of it that lies in `other`.
    pub fn within(self, other: Self) -> Option<Self> {
        let corner = Point::new(self.x.max(other.x), self.y.max(other.y));
        let far = Point::new(self.right().min(other.right()), self.bottom().min(other.bottom()));
        self.overlaps(other).then(|| Self::between(corner, far))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Whether the segment from `a` to `b` passes through it.
    pub fn is_crossed_by(self, a: Point, b: Point) -> bool {
        if !self.overlaps(Self::between(a, b)) {
            return false;
        }
        let side = |x: f64, y: f64| (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
        let sides = [
            side(self.x, self.y),
            side(self.right(), self.y),
            side(self.x, self.bottom()),
            side(self.right(), self.bottom()),
        ];
        sides.iter().any(|side| *side > 0.0) && sides.iter().any(|side| *side < 0.0)
    }
}

/// Finds the rectangles near a place.
#[derive(Debug, Default)]
pub struct Index(RTree<Leaf>);

type Leaf = GeomWithData<Rectangle<[f64; 2]>, (usize, Rect)>;

impl Index {
    fn item(id: usize, rect: Rect) -> Leaf {
        GeomWithData::new(Rectangle::from_corners([rect.x, rect.y], [rect.right(), rect.bottom()]), (id, rect))
    }

    /// Each rectangle's id is its place in the list.
    pub fn new(rects: impl IntoIterator<Item = Rect>) -> Self {
        Self(RTree::bulk_load(rects.into_iter().enumerate().map(|(id, rect)| Self::item(id, rect)).collect()))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Rect> {
        self.0.iter().map(|item| item.data.1)
    }

    pub fn add(&mut self, rect: Rect) {
        self.0.insert(Self::item(self.0.size(), rect));
    }

    /// Those that touch `area`, in no order.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        self.0
            .locate_in_envelope_intersecting(&AABB::from_corners([area.x, area.y], [area.right(), area.bottom()]))
            .map(|item| item.data)
    }

    pub fn is_free(&self, area: Rect) -> bool {
        !self.within(area).any(|(_, rect)| rect.overlaps(area))
    }
}
