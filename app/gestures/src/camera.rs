//! Which part of the drawing is on screen. Screen points count from the canvas's corner.

use tosca_diagram::layout::{Point, Rect};

const LEAST_ZOOM: f64 = 0.01;
const MOST_ZOOM: f64 = 3.0;
/// Below this, ports are too small to read, and cards are painted without them.
const NEAR_ZOOM: f64 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the drawing's origin is on screen.
    pub origin: Point,
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { origin: Point::default(), zoom: 1.0 }
    }
}

impl Camera {
    pub fn is_near(self) -> bool {
        self.zoom >= NEAR_ZOOM
    }

    pub fn world(self, screen: Point) -> Point {
        (screen - self.origin) * (1.0 / self.zoom)
    }

    pub fn screen(self, world: Point) -> Point {
        world * self.zoom + self.origin
    }

    pub fn screen_rect(self, world: Rect) -> Rect {
        Rect::new(self.screen(world.corner()), world.size() * self.zoom)
    }

    /// The camera that shows `world` at `screen`.
    pub fn holding(world: Point, screen: Point, zoom: f64) -> Self {
        let zoom = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        Self { origin: screen - world * zoom, zoom }
    }

    pub fn zoomed(self, around: Point, factor: f64) -> Self {
        Self::holding(self.world(around), around, self.zoom * factor)
    }

    /// Shows all of `area`, clear of the canvas's edges, banners and buttons, and no larger than `most`.
    pub fn fitting(area: Rect, size: Point, most: f64) -> Self {
        let room = Point::new((size.x - 48.0).max(40.0), (size.y - 108.0).max(40.0));
        let zoom = (room.x / area.width.max(1.0)).min(room.y / area.height.max(1.0)).min(most);
        Self::holding(area.center(), size * 0.5, zoom)
    }
}
