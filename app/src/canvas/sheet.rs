//! A canvas that holds a part of the drawing. Panning and zooming only move it; it is painted again
//! when its content changes, when more of that comes into view, and when a zoom has come to rest.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use web_sys::HtmlCanvasElement;

use super::painter::Painter;
use crate::viewport::Viewport;

/// How much is painted beyond each side of the view, in parts of its size.
const MARGIN: f64 = 0.4;

/// `extent` holds all that `paint` would draw, and notifies whenever that changes.
pub fn sheet(
    view: Viewport,
    extent: Memo<Option<Rect>>,
    paint: impl Fn(&Painter, Rect) + Copy + 'static,
) -> impl IntoView {
    let element = NodeRef::<leptos::html::Canvas>::new();
    // The part of the drawing that it holds, and at which zoom.
    let held = RwSignal::new(None::<(Rect, f64)>);
    let is_due = StoredValue::new(false);
    let repaint = move |canvas: HtmlCanvasElement| {
        let area = view.area();
        let zoom = view.sharp_zoom.get();
        let wanted = extent.get()?.within(area.grown(area.width * MARGIN, area.height * MARGIN))?;
        // Whole pixels, so that what several sheets hold lines up.
        let corner = (wanted.corner() * zoom).rounded() * (1.0 / zoom);
        let wanted = Rect::new(corner, wanted.size());
        paint(&Painter::new(&canvas, wanted, zoom)?, wanted);
        Some((wanted, zoom))
    };
    let schedule = move || {
        if is_due.try_update_value(|is_due| std::mem::replace(is_due, true)) == Some(false) {
            request_animation_frame(move || {
                if is_due.try_set_value(false).is_none() {
                    held.set(untrack(|| element.get().and_then(repaint)));
                }
            });
        }
    };
    Effect::new(move || {
        view.sharp_zoom.track();
        extent.track();
        (extent.get().is_some() || held.get_untracked().is_some()).then(schedule);
    });
    Effect::new(move || {
        let seen = extent.get_untracked().zip(Some(view.area())).and_then(|(all, area)| all.within(area));
        let holds = |seen: Rect| {
            held.get_untracked().is_some_and(|(rect, zoom)| rect.grown(1.0 / zoom, 1.0 / zoom).holds(seen))
        };
        seen.is_some_and(|seen| !holds(seen)).then(schedule);
    });
    let transform = move || {
        let ((rect, zoom), now) = (held.get()?, view.camera.get().zoom);
        let Point { x, y } = view.shift() + rect.corner() * now;
        Some(format!("translate({x}px, {y}px) scale({})", now / zoom / window().device_pixel_ratio()))
    };
    view! {
        <canvas
            class="far"
            node_ref=element
            hidden=move || held.get().is_none()
            style:transform=transform
            aria-hidden="true"
        ></canvas>
    }
}
