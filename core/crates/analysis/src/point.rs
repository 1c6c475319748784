//! A position, as a file or a stored workspace keeps it: in pixels at zoom 1, with y downward.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// No stored position is further than this from the origin.
const FURTHEST: f64 = 1e7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A position that came from outside, if it is one.
    pub fn checked(x: f64, y: f64) -> Option<Self> {
        (x.abs() <= FURTHEST && y.abs() <= FURTHEST).then_some(Self { x, y })
    }

    pub fn distance(self, other: Self) -> f64 {
        let Self { x, y } = self - other;
        (x * x + y * y).sqrt()
    }

    pub fn rounded(self) -> Self {
        // Adding zero turns -0 into 0.
        Self::new(self.x.round() + 0.0, self.y.round() + 0.0)
    }

    /// The point that is `part` of the way to `other`.
    pub fn toward(self, other: Self, part: f64) -> Self {
        self + (other - self) * part
    }

    pub fn distance_to_segment(self, a: Self, b: Self) -> f64 {
        let along = b - a;
        let to = self - a;
        let part = (to.x * along.x + to.y * along.y) / (along.x * along.x + along.y * along.y).max(1e-9);
        self.distance(a.toward(b, part.clamp(0.0, 1.0)))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
