//! The whole drawing, small, with the part that is in view. It shows only while something is out of view.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, PointerEvent};

use super::client_point;
use crate::state::{Display, PageSettings};
use crate::viewport::{Camera, Viewport};
use crate::widgets::hue_class;

const SIZE: Point = Point::new(168.0, 112.0);

pub fn minimap(
    display: &'static Display,
    viewport: &'static Viewport,
    settings: &'static PageSettings,
    is_dark: Memo<bool>,
) -> impl IntoView {
    let element = NodeRef::<leptos::html::Canvas>::new();
    let bounds = Memo::new(move |_| display.scene.read().bounds());
    let small = Memo::new(move |_| {
        let all = bounds.get().unwrap_or_default().grown(60.0, 60.0);
        let zoom = (SIZE.x / all.width).min(SIZE.y / all.height);
        Camera { origin: SIZE * 0.5 - all.center() * zoom, zoom }
    });
    let is_shown = Memo::new(move |_| {
        let area = viewport.area().grown(20.0, 20.0);
        let size = viewport.size.get();
        // It gives way to ports that have been unfolded for use.
        let corner = Rect::new(size - SIZE, SIZE).grown(60.0, 60.0);
        let covers = |name: &String| {
            display
                .scene
                .read()
                .card(name)
                .is_some_and(|card| viewport.camera.get().screen_rect(card.rect).overlaps(corner))
        };
        let is_needed = bounds.get().is_some_and(|all| !area.holds(all));
        is_needed
            && size.x > 480.0
            && settings.preferences.read().shows_minimap
            && settings.has_panel("minimap")
            && !viewport.unfolded.read().keys().any(covers)
    });
    Effect::new(move |_| {
        is_dark.track();
        let canvas = element.get().filter(|_| is_shown.get())?;
        let ratio = window().device_pixel_ratio();
        canvas.set_width((SIZE.x * ratio) as u32);
        canvas.set_height((SIZE.y * ratio) as u32);
        let (cx, style): (CanvasRenderingContext2d, _) =
            (canvas.get_context("2d").ok()??.dyn_into().ok()?, window().get_computed_style(&canvas).ok()??);
        let mut inks = std::collections::HashMap::new();
        for card in &display.scene.read().cards {
            let hue = hue_class(card.category);
            let rect = small.get().screen_rect(card.rect);
            cx.set_fill_style_str(
                inks.entry(hue).or_insert_with(|| style.get_property_value(&format!("--{hue}")).unwrap_or_default()),
            );
            cx.fill_rect(rect.x * ratio, rect.y * ratio, (rect.width * ratio).max(1.0), (rect.height * ratio).max(1.0));
        }
        Some(())
    });
    let steer = move |event: PointerEvent| {
        let map = event_target::<web_sys::Element>(&event);
        if event.type_() == "pointerdown" {
            _ = map.set_pointer_capture(event.pointer_id());
        }
        if map.has_pointer_capture(event.pointer_id()) {
            let corner = map.get_bounding_client_rect();
            let at = small.get_untracked().world(client_point(&event) - Point::new(corner.x(), corner.y()));
            viewport.look(Camera::holding(
                at,
                viewport.size.get_untracked() * 0.5,
                viewport.camera.get_untracked().zoom,
            ));
        }
    };
    let window =
        Memo::new(move |_| if is_shown.get() { small.get().screen_rect(viewport.area()) } else { Rect::default() });
    view! {
        <div
            class="minimap"
            aria-hidden="true"
            hidden=move || !is_shown.get()
            on:pointerdown=steer
            on:pointermove=steer
        >
            <canvas node_ref=element></canvas>
            <div
                style:transform=move || format!("translate({}px, {}px)", window.get().x, window.get().y)
                style:width=move || format!("{}px", window.get().width)
                style:height=move || format!("{}px", window.get().height)
            ></div>
        </div>
    }
}
