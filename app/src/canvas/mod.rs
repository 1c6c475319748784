//! The topology, or one of its workflows, as a drawing that can be moved and wired.

mod banner;
mod cards;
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

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use tosca_diagram::layout::Point;
use wasm_bindgen::prelude::*;

use crate::actions::arranging;
use crate::signals::refresh;
use crate::state::App;
use crate::viewport::{Hit, Viewport};
use crate::widgets::{Icon, icon};
use hints::{cursor, tip};
use pointer::Pointer;

pub use banner::banners;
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
    let pointer = Pointer::new(app);
    let watches = StoredValue::new_local(None);
    view.element.on_load(move |element| {
        let measure = Closure::<dyn Fn()>::new(move || {
            view.root().into_iter().for_each(|root| _ = refresh(app.panels.width, root.client_width().into()));
            view.measure();
        });
        let size = web_sys::ResizeObserver::new(measure.as_ref().unchecked_ref())
            .ok()
            .inspect(|observer| observer.observe(&element));
        let wheel = EventListener::new_with_options(
            &element,
            "wheel",
            EventListenerOptions::enable_prevent_default(),
            move |event| pointer.wheel(event.unchecked_ref()),
        );
        watches.set_value(Some((size.map(|observer| SizeWatch(observer, measure)), wheel)));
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
                style:cursor=move || cursor(&app.document, &app.viewport)
                on:pointerdown=move |event| pointer.press(&event)
                on:pointermove=move |event| pointer.drift(&event)
                on:pointerup=move |event| pointer.release(&event, false)
                on:lostpointercapture=move |event| pointer.release(&event, true)
                on:pointerleave=move |_| _ = refresh(view.hover, Hit::Nothing)
                on:dblclick=move |event| pointer.double_click(&event)
                on:contextmenu=move |event| pointer.context_menu(&event)
            >
                {dots(view)}
                {far::far(&app.display, &app.viewport, is_dark)}
                {near::near(app)}
            </div>
            {tip(&app.document, &app.display, &app.viewport)}
            {minimap::minimap(&app.display, &app.viewport, &app.settings, is_dark)}
            {move || emptiness(app)}
            <div class="foot">{controls(app)} {legend::legend(&app.document, &app.display)}</div>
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

fn emptiness(app: App) -> Option<impl IntoView> {
    let document = &app.document;
    let is_empty = app.display.scene.with(|scene| scene.cards.is_empty())
        && document.status.with(|status| !status.is_stale && status.language.is_some());
    let (nodes, types) =
        document.read(|project| is_empty.then(|| (project.topology().graph.nodes.len(), project.types().len())))??;
    let (title, advice) = match app.display.workflow() {
        Some(_) => (t!(app, "No steps yet").into(), t!(app, "Add the first one with the button above.")),
        None if nodes > 0 => (t!(app, "Every node is hidden").into(), t!(app, "The Show menu brings them back.")),
        None if types > 0 => (
            plural!(
                app,
                types,
                "This file defines {count} type, and has no nodes",
                "This file defines {count} types, and has no nodes"
            ),
            t!(app, "Click a type on the left, or drag it here."),
        ),
        None => (t!(app, "No nodes yet").into(), t!(app, "Click a type on the left, or drag it here.")),
    };
    Some(view! {
        <div class="emptiness">
            <strong>{title}</strong>
            {document.is_editable().then(|| view! { <p>{advice}</p> })}
        </div>
    })
}

fn controls(app: App) -> impl IntoView {
    let view = app.viewport;
    view! {
        <div class="controls" part="controls" role="group" aria-label=t!(app, "Zoom and layout")>
            <button
                data-repeats
                aria-label=t!(app, "Zoom out")
                title=t!(app, "Zoom out (−)")
                on:click=move |_| view.zoom_by(0.8)
            >
                {icon(Icon::Minus)}
            </button>
            <button
                class="zoom"
                title=t!(app, "Zoom to 100%")
                on:click=move |_| view.zoom_by(1.0 / view.camera.get_untracked().zoom)
            >
                {move || format!("{:.0}%", view.camera.get().zoom * 100.0)}
            </button>
            <button
                data-repeats
                aria-label=t!(app, "Zoom in")
                title=t!(app, "Zoom in (+)")
                on:click=move |_| view.zoom_by(1.25)
            >
                {icon(Icon::Plus)}
            </button>
            <button title=t!(app, "Show everything (F)") on:click=move |_| view.fit()>
                {t!(app, "Fit")}
            </button>
            <button
                title=t!(app, "Lay out the nodes automatically")
                hidden=move || !app.settings.offers("tidy")
                disabled=move || !arranging::can_move(app)
                on:click=move |_| arranging::tidy(app)
            >
                {t!(app, "Tidy")}
            </button>
        </div>
    }
}
