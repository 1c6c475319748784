//! The drawing from afar, painted on a canvas: cards are tiles that their names fill.

use std::collections::{HashMap, HashSet};

use leptos::prelude::*;
use tosca_core::internal::{Card, Point, Rect, text};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::gesture::Gesture;
use super::near::{dragged_route, emphasis};
use crate::store::Store;

/// Names that would be smaller than this on screen are left out.
const SMALLEST_TEXT: f64 = 3.5;

pub fn far(store: Store, is_dark: Memo<bool>) -> impl IntoView {
    let (view, element) = (store.view, NodeRef::<leptos::html::Canvas>::new());
    let is_far = Memo::new(move |_| !view.camera.get().is_near());
    let is_due = StoredValue::new(false);
    Effect::new(move || {
        if !is_far.get() {
            return;
        }
        is_dark.track();
        store.scene.track();
        store.selection.track();
        view.camera.track();
        view.size.track();
        view.gesture.track();
        view.hover.track();
        store.overlay.track();
        view.offers.track();
        if !is_due.get_value() {
            is_due.set_value(true);
            request_animation_frame(move || {
                if is_due.try_set_value(false).is_none() {
                    element.get_untracked().and_then(|canvas| untrack(|| paint(store, &canvas)));
                }
            });
        }
    });
    view! { <canvas class="far" node_ref=element hidden=move || !is_far.get() aria-hidden="true"></canvas> }
}

struct Painter {
    cx: CanvasRenderingContext2d,
    /// The style sheet's colours, by the name of their property.
    colours: HashMap<&'static str, String>,
    zoom: f64,
    font: String,
}

fn paint(store: Store, canvas: &HtmlCanvasElement) -> Option<()> {
    let (view, scene, ratio) = (store.view, store.scene.get(), window().device_pixel_ratio());
    let (camera, pixels) = (view.camera.get(), (view.size.get() * ratio).rounded());
    canvas.set_width(pixels.x as u32);
    canvas.set_height(pixels.y as u32);
    let cx: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    cx.set_transform(
        camera.zoom * ratio,
        0.0,
        0.0,
        camera.zoom * ratio,
        camera.origin.x * ratio,
        camera.origin.y * ratio,
    )
    .ok()?;
    let style = window().get_computed_style(canvas).ok()??;
    let names = [
        "edge", "accent", "error", "warning", "good", "ink", "surface", "violet", "blue", "orange", "teal", "pink",
        "slate",
    ];
    let colours = names
        .into_iter()
        .map(|name| (name, style.get_property_value(&format!("--{name}")).unwrap_or_default()))
        .collect();
    let painter = Painter { cx, colours, zoom: camera.zoom, font: style.get_property_value("font-family").ok()? };

    let (gesture, selection, hover) = (view.gesture.get(), store.selection.get(), view.hover.get());
    let is_moving = matches!(gesture, Gesture::Moving { .. });
    let area = if is_moving { scene.bounds()? } else { view.area() };
    let mut strokes: [Vec<_>; 3] = Default::default();
    for link in scene.links_in(area).into_iter().map(|index| &scene.links[index]) {
        let is_lit = emphasis(&link.id, &selection, &hover) != (false, false)
            || hover.node().is_some_and(|node| node == link.id.source || node == link.id.target);
        strokes[if is_lit { 2 } else { usize::from(link.is_broken) }].push(dragged_route(link, &gesture));
    }
    for (routes, (colour, width, alpha)) in
        strokes.iter().zip([("edge", 1.0, 0.55), ("error", 1.0, 1.0), ("accent", 1.6, 1.0)])
    {
        painter.cx.begin_path();
        for route in routes {
            painter.cx.move_to(route.points[0].x, route.points[0].y);
            route.points[1..].iter().for_each(|point| painter.cx.line_to(point.x, point.y));
        }
        painter.cx.set_global_alpha(alpha);
        painter.stroke(colour, width);
    }
    let overlay = store.overlay.get();
    let selected: HashSet<_> = selection.nodes.iter().map(String::as_str).chain(hover.node()).collect();
    for card in scene.cards_in(area).into_iter().map(|index| &scene.cards[index]) {
        let rect = card.rect.shifted(gesture.offset_of(&card.name));
        if rect.overlaps(view.area()) {
            painter.card(
                card,
                rect,
                selected.contains(card.name.as_str()),
                view.offer(&card.name)
                    .map(|offer| offer.is_ok())
                    .or((overlay.dims_others && !overlay.marks.contains_key(&card.name)).then_some(false)),
            );
        }
    }
    Some(())
}

impl Painter {
    fn stroke(&self, colour: &str, width: f64) {
        self.cx.set_stroke_style_str(&self.colours[colour]);
        self.cx.set_line_width(width / self.zoom);
        self.cx.stroke();
    }

    fn fill(&self, colour: &str, alpha: f64) {
        self.cx.set_global_alpha(alpha);
        self.cx.set_fill_style_str(&self.colours[colour]);
        self.cx.fill();
    }

    fn card(&self, card: &Card, rect: Rect, is_selected: bool, fits: Option<bool>) {
        let (cx, hue, alpha) = (&self.cx, card.category.hue(), if fits == Some(false) { 0.3 } else { 1.0 });
        // The ports are not painted, so the tile takes their room and meets the edges.
        let tile = rect.grown(0.0, 11.0);
        cx.begin_path();
        let _ = cx.round_rect_with_f64(tile.x, tile.y, tile.width, tile.height, 14.0);
        self.fill("surface", 1.0);
        self.fill(hue, 0.13 * alpha);
        match fits {
            Some(true) => (cx.set_global_alpha(1.0), self.stroke("good", 2.0)),
            _ if is_selected => (cx.set_global_alpha(1.0), self.stroke("accent", 2.0)),
            _ => (cx.set_global_alpha(0.6 * alpha), self.stroke(hue, 1.0)),
        };
        if card.errors + card.warnings > 0 {
            cx.begin_path();
            let _ = cx.arc(tile.right() - 4.0, tile.y + 4.0, (3.5 / self.zoom).min(18.0), 0.0, std::f64::consts::TAU);
            self.fill(if card.errors > 0 { "error" } else { "warning" }, alpha);
        }
        let room = tile.width - 14.0;
        // As large as reads well, but small enough for the whole name to fit on two lines.
        let size = (12.0 / self.zoom).min(42.0).min((1.7 * room / text::width(&card.name, 1.0)).max(28.0));
        if size * self.zoom >= SMALLEST_TEXT {
            let lines = text::wrapped(&card.name, size, room);
            cx.set_global_alpha(alpha);
            cx.set_fill_style_str(&self.colours["ink"]);
            cx.set_font(&format!("500 {}px {}", size.floor(), self.font));
            cx.set_text_align("center");
            for (index, line) in lines.iter().enumerate() {
                let Point { x, y } = tile.center()
                    + Point::new(0.0, (index as f64 - (lines.len() - 1) as f64 / 2.0) * size * 1.08 + size * 0.35);
                let _ = cx.fill_text(line, x, y);
            }
        }
    }
}
