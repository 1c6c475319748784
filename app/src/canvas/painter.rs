//! Paints cards as tiles that their names fill, and edges as thin lines. The smaller, the plainer.

use std::cell::RefCell;
use std::collections::HashMap;

use leptos::prelude::window;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Card, Form, text};
use tosca_syntax::sorted;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement};

use crate::widgets::hue_class;

/// Names that would be smaller than this on screen are left out.
const SMALLEST_TEXT: f64 = 4.5;
const LARGEST_TEXT: f64 = 42.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Selected,
    Fits,
    Faded,
}

pub struct Painter {
    cx: CanvasRenderingContext2d,
    style: CssStyleDeclaration,
    /// The values of the style sheet's properties.
    known: RefCell<HashMap<&'static str, String>>,
    zoom: f64,
}

impl Painter {
    /// Clears the canvas, and sizes it to hold `area`.
    pub fn new(canvas: &HtmlCanvasElement, area: Rect, zoom: f64) -> Option<Self> {
        let scale = zoom * window().device_pixel_ratio();
        canvas.set_width((area.width * scale).ceil() as u32);
        canvas.set_height((area.height * scale).ceil() as u32);
        let cx: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        cx.set_transform(scale, 0.0, 0.0, scale, -area.x * scale, -area.y * scale).ok()?;
        Some(Self { cx, style: window().get_computed_style(canvas).ok()??, known: RefCell::default(), zoom })
    }

    fn colour(&self, name: &'static str) -> String {
        let read = || self.style.get_property_value(&format!("--{name}")).unwrap_or_default();
        self.known.borrow_mut().entry(name).or_insert_with(read).clone()
    }

    /// `width` is on screen.
    fn pen(&self, colour: &'static str, width: f64, alpha: f64) {
        self.cx.set_global_alpha(alpha);
        self.cx.set_stroke_style_str(&self.colour(colour));
        self.cx.set_line_width(width / self.zoom);
    }

    fn brush(&self, colour: &'static str, alpha: f64) {
        self.cx.set_global_alpha(alpha);
        self.cx.set_fill_style_str(&self.colour(colour));
    }

    pub fn routes<'a>(&self, routes: impl Iterator<Item = &'a Route>, colour: &'static str, width: f64, alpha: f64) {
        self.pen(colour, width, alpha);
        self.cx.begin_path();
        for route in routes {
            self.cx.move_to(route.points[0].x, route.points[0].y);
            route.points[1..].iter().for_each(|point| self.cx.line_to(point.x, point.y));
        }
        self.cx.stroke();
    }

    /// Each with the place of its card. Those that look alike are painted together.
    pub fn cards<'a>(&self, cards: impl Iterator<Item = (&'a Card, Rect, Look)>) {
        // The ports are not painted, so a tile takes their room and meets the edges.
        let mut tiles: Vec<_> = cards
            .map(|(card, rect, look)| (card, rect.grown(0.0, if card.form == Form::Full { 11.0 } else { 0.0 }), look))
            .collect();
        sorted::sort_by_key(&mut tiles, |(card, _, look)| (*look as u8, card.category));
        let has_names = LARGEST_TEXT * self.zoom >= SMALLEST_TEXT;
        for alike in tiles.chunk_by(|a, b| (a.2, a.0.category) == (b.2, b.0.category)) {
            let hue = hue_class(alike[0].0.category);
            let look = alike[0].2;
            let alpha = if look == Look::Faded { 0.3 } else { 1.0 };
            let each = |draw: &dyn Fn(Rect)| alike.iter().for_each(|(_, tile, _)| draw(*tile));
            let rounded = |tile: Rect| {
                self.cx.begin_path();
                _ = self.cx.round_rect_with_f64(tile.x, tile.y, tile.width, tile.height, 14.0);
            };
            let fill = |tile: Rect| self.cx.fill_rect(tile.x, tile.y, tile.width, tile.height);
            let (ink, width, ink_alpha) = match look {
                Look::Fits => ("good", 2.0, 1.0),
                Look::Selected => ("accent", 2.0, 1.0),
                Look::Plain | Look::Faded => (hue, 1.0, 0.6 * alpha),
            };
            if !has_names {
                self.brush(ink, ink_alpha);
                each(&|tile| fill(tile.grown((width - 1.0) / self.zoom, (width - 1.0) / self.zoom)));
                continue;
            }
            for (colour, alpha) in [("surface", 1.0), (hue, 0.13 * alpha)] {
                self.brush(colour, alpha);
                each(&|tile| (rounded(tile), self.cx.fill()).1);
            }
            self.pen(ink, width, ink_alpha);
            each(&|tile| (rounded(tile), self.cx.stroke()).1);
            self.brush("ink", alpha);
            self.names(alike.iter().map(|(card, tile, _)| (card.title.as_str(), *tile)));
        }
        for (card, tile, _) in tiles.iter().filter(|(card, ..)| card.errors + card.warnings > 0) {
            self.brush(if card.errors > 0 { "error" } else { "warning" }, 1.0);
            self.cx.begin_path();
            _ = self.cx.arc(tile.right() - 4.0, tile.y + 4.0, (3.5 / self.zoom).min(48.0), 0.0, std::f64::consts::TAU);
            self.cx.fill();
        }
    }

    fn names<'a>(&self, names: impl Iterator<Item = (&'a str, Rect)>) {
        let family = self.style.get_property_value("font-family").unwrap_or_default();
        let mut last_size = 0.0;
        self.cx.set_text_align("center");
        for (name, tile) in names {
            // As large as reads well, but small enough for the whole name to fit.
            let largest = (12.0 / self.zoom).min(LARGEST_TEXT).min(tile.height - 8.0).floor();
            let (size, lines) = text::fitted(name, tile.size() - Point::new(14.0, 6.0), largest);
            if std::mem::replace(&mut last_size, size) != size {
                self.cx.set_font(&format!("500 {size}px {family}"));
            }
            for (index, line) in lines.iter().enumerate() {
                let down = (index as f64 - (lines.len() - 1) as f64 / 2.0) * size * text::LEADING + size * 0.35;
                let Point { x, y } = tile.center();
                _ = self.cx.fill_text(line, x, y + down);
            }
        }
    }
}
