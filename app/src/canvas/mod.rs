//! The topology as a drawing that can be moved and wired.

mod banner;
mod far;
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
use tosca_core::internal::{Handle, Point, Side};
use wasm_bindgen::prelude::*;

pub use banner::banners;
use pointer::Pointer;
pub use pointer::client_point;
pub use question::question;

use crate::signals::refresh;
use crate::store::Store;
use crate::viewport::{Gesture, Hit, View};
use crate::widgets::{Icon, icon, prose, sentence};

/// Stops observing when it is dropped.
struct SizeWatch(web_sys::ResizeObserver, #[expect(dead_code, reason = "the observer calls it")] Closure<dyn Fn()>);

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

pub fn canvas(store: Store, is_dark: Memo<bool>) -> impl IntoView {
    let (view, pointer) = (store.view, Pointer::new(store));
    let watches = StoredValue::new_local(None);
    view.element.on_load(move |element| {
        let measure = Closure::<dyn Fn()>::new(move || view.measure());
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
        <div class="stage" inert=store.shows_types class:stale=move || store.status.with(|status| status.is_stale)>
            <div
                class="canvas"
                class:wiring=is_wiring
                node_ref=view.element
                tabindex="0"
                role="application"
                aria-label="Topology"
                style:cursor=move || cursor(store)
                on:pointerdown=move |event| pointer.press(&event)
                on:pointermove=move |event| pointer.drift(&event)
                on:pointerup=move |event| pointer.release(&event, false)
                on:lostpointercapture=move |event| pointer.release(&event, true)
                on:pointerleave=move |_| _ = refresh(view.hover, Hit::Nothing)
                on:dblclick=move |event| pointer.double_click(&event)
                on:contextmenu=move |event| pointer.context_menu(&event)
            >
                {dots(view)}
                {far::far(store, is_dark)}
                {near::near(store)}
            </div>
            {tip(store)}
            {minimap::minimap(store, is_dark)}
            {move || emptiness(store)}
            {controls(store)}
        </div>
    }
}

/// The background, which repeats, and so never moves by more than one step.
fn dots(view: View) -> impl IntoView {
    let step = Memo::new(move |_| view.camera.get().is_near().then(|| 24.0 * view.sharp_zoom.get()));
    let transform = move || {
        let (Point { x, y }, step) = (view.shift(), step.get()? * view.stretch());
        let (x, y) = (x.rem_euclid(step) - step, y.rem_euclid(step) - step);
        Some(format!("translate({x:.0}px, {y:.0}px) scale({})", view.stretch()))
    };
    let size = move || step.get().map(|step| format!("{step}px {step}px"));
    view! { <div class="dots" hidden=move || step.get().is_none() style:transform=transform style:background-size=size></div> }
}

fn cursor(store: Store) -> &'static str {
    match (&*store.view.gesture.read(), &*store.view.hover.read()) {
        (Gesture::Wiring { .. } | Gesture::Boxing { .. }, _) => "crosshair",
        (Gesture::Moving { .. } | Gesture::Panning { .. }, _) => "grabbing",
        (_, Hit::Port { handle: Handle::Fold, .. } | Hit::Link(_)) => "pointer",
        (_, Hit::Grip(..)) => "grab",
        (_, Hit::Port { side: Side::Requirement, .. }) if store.is_editable() => "crosshair",
        (_, Hit::Card(_) | Hit::Port { .. }) => "pointer",
        (_, Hit::Nothing) => "default",
    }
}

/// What the pointer can do now, for the status bar.
pub fn hint(store: Store) -> String {
    if store.shows_types.get() {
        return "Choose a type to see what it has and what it can connect to · built-in ancestors are in italics"
            .into();
    }
    match (&*store.view.gesture.read(), &*store.view.hover.read()) {
        (Gesture::Wiring { .. }, _) => {
            "Drop on a highlighted node, or on the background for a new one · Esc cancels".into()
        }
        (Gesture::Moving { .. }, _) => "Alt drags without snapping · Esc cancels".into(),
        (Gesture::Boxing { .. }, _) => "Esc cancels".into(),
        (_, Hit::Grip(..)) => "Drag the end of this wire to another node".into(),
        (_, Hit::Port { handle: Handle::Fold, .. }) => "Click to show or hide the unused ports".into(),
        (_, Hit::Port { side: Side::Capability, handle: Handle::Port(name), .. }) => {
            format!("Capability {name} · wires from other nodes end here")
        }
        (_, Hit::Port { handle: Handle::Port(name), .. }) => {
            format!("Requirement {name} · drag it to the node that fills it")
        }
        (_, Hit::Port { .. }) => "Drag to another node, then choose how they are related".into(),
        (_, Hit::Card(name)) => store
            .scene
            .read()
            .card(name)
            .map(|card| near::described(card, &card.type_name).replace(", ", " · "))
            .unwrap_or_default(),
        (_, Hit::Link(id)) => format!("{} · {} → {}", id.source, id.requirement, id.target),
        (_, Hit::Nothing) if !store.view.camera.get().is_near() => {
            "Zoom in or double-click to see ports · drag to pan".into()
        }
        (_, Hit::Nothing) if store.is_editable() => {
            "Drag from a port under a card to wire it · drag the background to pan · Shift+drag selects".into()
        }
        (_, Hit::Nothing) => "Drag to pan · scroll to zoom".into(),
    }
}

/// What dropping the wire here would do, or why it would do nothing.
fn tip(store: Store) -> impl IntoView {
    let view = store.view;
    let wire = Memo::new(move |_| view.gesture.with(Gesture::wire));
    move || {
        let wire = wire.get()?;
        let (is_refused, title, detail) = match store.peek(|project| project.assistant().outcome(&wire))? {
            Ok((title, detail)) => (false, title, detail),
            Err(reason) => (true, format!("`{}` does not fit", wire.target), reason),
        };
        let (card, size) = (view.camera.get().screen_rect(store.scene.get().card(&wire.target)?.rect), view.size.get());
        let x = if card.right() + 290.0 < size.x {
            card.right() + 14.0
        } else if card.x > 290.0 {
            card.x - 284.0
        } else {
            card.x.clamp(8.0, (size.x - 280.0).max(8.0))
        };
        let is_beside = x > card.right() || x + 280.0 < card.x;
        let y = if is_beside {
            card.y
        } else if card.bottom() + 130.0 < size.y {
            card.bottom() + 22.0
        } else {
            card.y - 120.0
        };
        Some(view! {
            <div class="tip" class:refused=is_refused role="status" style:left=format!("{x}px") style:top=format!("{}px", y.min(size.y - 170.0).max(8.0))>
                <strong>{prose(&title)}</strong>
                <p>{sentence(&detail)}</p>
                {store.peek(|project| project.assistant().why(&wire)).into_iter().flatten().take(2).map(|line| view! { <small>{prose(&line)}</small> }).collect_view()}
            </div>
        })
    }
}

fn emptiness(store: Store) -> Option<impl IntoView> {
    let is_empty = store.scene.with(|scene| scene.cards.is_empty())
        && store.status.with(|status| !status.is_stale && status.language.is_some());
    let defined = store.read(|project| project.types().len()).filter(|_| is_empty)?;
    let title = if defined > 0 {
        format!("This file defines {}, and has no nodes", tosca_core::internal::counted(defined, "type"))
    } else {
        "No nodes yet".into()
    };
    Some(view! {
        <div class="emptiness">
            <strong>{title}</strong>
            {store.is_editable().then(|| view! { <p>"Click a type on the left, or drag it here."</p> })}
        </div>
    })
}

fn controls(store: Store) -> impl IntoView {
    let view = store.view;
    view! {
        <div class="controls" role="group" aria-label="Zoom and layout">
            <button aria-label="Zoom out" title="Zoom out (−)" on:click=move |_| view.zoom_by(0.8)>{icon(Icon::Minus)}</button>
            <button class="zoom" title="Zoom to 100%" on:click=move |_| view.zoom_by(1.0 / view.camera.get_untracked().zoom)>
                {move || format!("{:.0}%", view.camera.get().zoom * 100.0)}
            </button>
            <button aria-label="Zoom in" title="Zoom in (+)" on:click=move |_| view.zoom_by(1.25)>{icon(Icon::Plus)}</button>
            <button title="Show everything (F)" on:click=move |_| view.fit()>"Fit"</button>
            <button title="Lay out the nodes automatically" disabled=move || !store.can_move() on:click=move |_| store.tidy()>"Tidy"</button>
        </div>
    }
}
