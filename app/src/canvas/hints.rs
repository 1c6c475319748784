//! Says what the pointer can do: by its shape, in the status bar, and beside a wire's target.

use leptos::prelude::*;
use tosca_diagram::scene::{Handle, Side};
use tosca_ide::wiring;

use super::cards::described;
use crate::state::{Display, Document};
use crate::viewport::{Gesture, Hit, Viewport};
use crate::widgets::{prose, sentence};

pub fn cursor(document: &'static Document, viewport: &'static Viewport) -> &'static str {
    match (&*viewport.gesture.read(), &*viewport.hover.read()) {
        (Gesture::Wiring { .. } | Gesture::Boxing { .. }, _) => "crosshair",
        (Gesture::Moving { .. } | Gesture::Panning { .. }, _) => "grabbing",
        (_, Hit::Port { handle: Handle::Fold, .. } | Hit::Link(_)) => "pointer",
        (_, Hit::Grip(..)) => "grab",
        (_, Hit::Port { side: Side::Requirement, .. }) if document.is_editable() => "crosshair",
        (_, Hit::Card(_) | Hit::Port { .. }) => "pointer",
        (_, Hit::Nothing) => "default",
    }
}

/// What the pointer can do now, for the status bar.
pub fn hint(document: &'static Document, display: &'static Display, viewport: &'static Viewport) -> String {
    if display.shows_types.get() {
        return "Choose a type to see what it has and what it can connect to · built-in ancestors are in italics"
            .into();
    }
    match (&*viewport.gesture.read(), &*viewport.hover.read()) {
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
        (_, Hit::Card(name)) => display
            .scene
            .read()
            .card(name)
            .map(|card| described(card, &card.type_name).replace(", ", " · "))
            .unwrap_or_default(),
        (_, Hit::Link(id)) => format!("{} · {} → {}", id.source, id.requirement, id.target),
        (_, Hit::Nothing) if !viewport.camera.get().is_near() => {
            "Zoom in or double-click to see ports · drag to pan".into()
        }
        (_, Hit::Nothing) if document.is_editable() => {
            "Drag from a port under a card to wire it · drag the background to pan · Shift+drag selects".into()
        }
        (_, Hit::Nothing) => "Drag to pan · scroll to zoom".into(),
    }
}

/// What dropping the wire here would do, or why it would do nothing.
pub fn tip(document: &'static Document, display: &'static Display, viewport: &'static Viewport) -> impl IntoView {
    let wire = Memo::new(move |_| viewport.gesture.with(Gesture::wire));
    move || {
        let wire = wire.get()?;
        let (is_refused, title, detail) = match document.peek(|project| wiring::outcome(project.topology(), &wire))? {
            Ok((title, detail)) => (false, title, detail),
            Err(reason) => (true, format!("`{}` does not fit", wire.target), reason),
        };
        let card = viewport.camera.get().screen_rect(display.scene.get().card(&wire.target)?.rect);
        let size = viewport.size.get();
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
            <div
                class="tip"
                class:refused=is_refused
                role="status"
                style:left=format!("{x}px")
                style:top=format!("{}px", y.min(size.y - 170.0).max(8.0))
            >
                <strong>{prose(&title)}</strong>
                <p>{sentence(&detail)}</p>
                {document
                    .peek(|project| wiring::why(project.topology(), &wire))
                    .into_iter()
                    .flatten()
                    .take(2)
                    .map(|line| view! { <small>{prose(&line)}</small> })
                    .collect_view()}
            </div>
        })
    }
}
