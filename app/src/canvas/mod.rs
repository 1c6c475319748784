//! The topology, or one of its workflows, as a drawing that can be moved and wired.

mod banner;
mod cards;
mod controls;
mod far;
mod hints;
mod legend;
mod links;
mod minimap;
mod near;
mod overlay;
mod painter;
mod pointer;
mod question;
mod regions;
mod sheet;

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use wasm_bindgen::prelude::*;

use crate::shell::{FrameSlot, slot};
use crate::signals::refresh;
use crate::state::App;
use crate::viewport::Viewport;
use hints::cursor;

pub use banner::banners;
pub use controls::controls;
pub use hints::hint;
pub use pointer::client_point;
pub use question::question;

/// Stops observing when it is dropped.
struct SizeWatch(web_sys::ResizeObserver, #[expect(dead_code, reason = "the observer calls it")] Closure<dyn Fn()>);

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

pub fn canvas(app: App, is_dark: Memo<bool>) -> impl IntoView {
    let view = app.viewport;
    let watch = StoredValue::new_local(None);
    view.element.on_load(move |element| {
        let measure = Closure::<dyn Fn()>::new(move || {
            view.root().into_iter().for_each(|root| _ = refresh(app.panels.width, root.client_width().into()));
            view.measure();
        });
        let size = web_sys::ResizeObserver::new(measure.as_ref().unchecked_ref())
            .ok()
            .inspect(|observer| observer.observe(&element));
        watch.set_value(size.map(|observer| SizeWatch(observer, measure)));
    });
    let is_wiring = Memo::new(move |_| view.offers.with(Option::is_some));
    view! {
        <div
            class="stage"
            inert=move || app.display.covers_canvas()
            class:stale=move || app.document.status.with(|status| status.is_stale)
        >
            <div
                class="canvas"
                part="canvas"
                class:wiring=is_wiring
                node_ref=view.element
                tabindex="0"
                role="application"
                aria-label=move || {
                    if app.display.workflow().is_some() { t!(app, "Workflow") } else { t!(app, "Topology") }
                }
                style:cursor=move || {
                    if app.tools.get().is_some() { cursor(&app.document, &app.viewport) } else { "progress" }
                }
            >
                {dots(view)}
                {far::far(&app.display, &app.viewport, is_dark)}
                {near::near(app)}
            </div>
            {slot(app, FrameSlot::CanvasControls(is_dark))}
        </div>
    }
}

/// The background, which repeats, and so never moves by more than one step.
fn dots(view: Viewport) -> impl IntoView {
    let step = Memo::new(move |_| view.camera.get().is_near().then(|| 24.0 * view.sharp_zoom.get()));
    let transform = move || {
        let (Point { x, y }, step) = (view.shift(), step.get()? * view.stretch());
        let x = x.rem_euclid(step) - step;
        let y = y.rem_euclid(step) - step;
        Some(format!("translate({x:.0}px, {y:.0}px) scale({})", view.stretch()))
    };
    let size = move || step.get().map(|step| format!("{step}px {step}px"));
    view! {
        <div
            class="dots"
            hidden=move || step.get().is_none()
            style:transform=transform
            style:background-size=size
        ></div>
    }
}
