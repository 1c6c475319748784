//! Says what the pointer can do: by its shape, in the status bar, and beside a wire's target.

use leptos::prelude::*;
use tosca_analysis::model::Ending;
use tosca_diagram::scene::{Handle, Side};
use tosca_diagram::views::View;
use tosca_ide::wiring;

use super::cards::described;
use crate::state::{Display, Document};
use crate::viewport::{Gesture, Hit, Viewport};
use crate::widgets::{prose, sentence};

pub fn cursor(document: &'static Document, viewport: &'static Viewport) -> &'static str {
    match (&*viewport.gesture.read(), &*viewport.hover.read()) {
        (Gesture::Wiring { .. } | Gesture::Boxing { .. }, _) => "crosshair",
        (Gesture::Moving { .. } | Gesture::Panning { .. }, _) => "grabbing",
        (_, Hit::Port { handle: Handle::Fold | Handle::Open, .. } | Hit::Link(_)) => "pointer",
        (_, Hit::Grip(..)) => "grab",
        (_, Hit::Port { side: Side::Requirement, .. }) if document.is_editable() => "crosshair",
        (_, Hit::Card(_) | Hit::Port { .. }) => "pointer",
        (_, Hit::Nothing) => "default",
    }
}

/// What the pointer can do now, for the status bar.
pub fn hint(document: &'static Document, display: &'static Display, viewport: &'static Viewport) -> String {
    if display.shows_types.get() {
        return t!(
            document,
            "Choose a type to see what it has and what it can connect to · built-in ancestors are in italics"
        )
        .into();
    }
    if display.shows_table.get() {
        return t!(document, "Click a heading to sort by it, or a name to select that node").into();
    }
    let is_workflow = display.workflow().is_some();
    match (&*viewport.gesture.read(), &*viewport.hover.read()) {
        (Gesture::Wiring { .. }, _) if is_workflow => {
            t!(document, "Drop on a highlighted step, or on the background for a new one · Esc cancels").into()
        }
        (Gesture::Wiring { .. }, _) => {
            t!(document, "Drop on a highlighted node, or on the background for a new one · Esc cancels").into()
        }
        (Gesture::Moving { .. }, _) => t!(document, "Alt drags without snapping · Esc cancels").into(),
        (Gesture::Boxing { .. }, _) => t!(document, "Esc cancels").into(),
        (_, Hit::Grip(..)) if is_workflow => t!(document, "Drag the end of this wire to another step").into(),
        (_, Hit::Grip(..)) => t!(document, "Drag the end of this wire to another node").into(),
        (_, Hit::Port { handle: Handle::Open, .. }) => t!(document, "Click to open what this card stands for").into(),
        (_, Hit::Port { handle: Handle::Port(name), .. }) if is_workflow => {
            t!(document, "Drag {name} to the step that is to follow", name)
        }
        (_, Hit::Port { handle: Handle::Fold, .. }) => t!(document, "Click to show or hide the unused ports").into(),
        (_, Hit::Port { side: Side::Capability, handle: Handle::Port(name), .. }) => {
            t!(document, "Capability {name} · wires from other nodes end here", name)
        }
        (_, Hit::Port { handle: Handle::Port(name), .. }) => {
            t!(document, "Requirement {name} · drag it to the node that fills it", name)
        }
        (_, Hit::Port { .. }) => t!(document, "Drag to another node, then choose how they are related").into(),
        (_, Hit::Card(name)) => display
            .scene
            .read()
            .card(name)
            .map(|card| described(document, card, &card.type_name).replace(", ", " · "))
            .unwrap_or_default(),
        (_, Hit::Link(id)) => {
            let others = display.scene.read().link(id).map_or(0, |link| link.bundled.len());
            let more = if others > 0 {
                format!(" · {}", plural!(document, others, "and {count} more", "and {count} more"))
            } else {
                String::new()
            };
            format!("{} · {} → {}{more}", id.source, id.requirement, id.target)
        }
        (_, Hit::Nothing) if !is_workflow && display.filter.read().view == View::Overview => {
            t!(document, "+ opens a card · select one to see its ports · drag to pan").into()
        }
        (_, Hit::Nothing) if !viewport.camera.get().is_near() => {
            t!(document, "Zoom in or double-click to see ports · drag to pan").into()
        }
        (_, Hit::Nothing) if document.is_editable() => {
            t!(document, "Drag from a port under a card to wire it · drag the background to pan · Shift+drag selects")
                .into()
        }
        (_, Hit::Nothing) => t!(document, "Drag to pan · scroll to zoom").into(),
    }
}

/// What dropping the wire here would do, or why it would do nothing.
pub fn tip(document: &'static Document, display: &'static Display, viewport: &'static Viewport) -> impl IntoView {
    let wire = Memo::new(move |_| viewport.gesture.with(Gesture::wire));
    move || {
        let wire = wire.get()?;
        let target = display.scene.get().card(&wire.target)?.clone();
        let is_workflow = display.workflow().is_some();
        let is_plain = !is_workflow && target.alike.is_empty();
        let outcome = match viewport.offer(&wire.target) {
            _ if is_plain => document.peek(|project| wiring::outcome(project.topology(), &wire))?,
            Some(Ok(_)) if target.alike.is_empty() => {
                let ending = if wire.requirement == Ending::Success.key() {
                    t!(document, "It runs if that step succeeds")
                } else {
                    t!(document, "It runs if that step fails")
                };
                Ok((
                    t!(document, "`{target}` follows `{source}`", target = wire.target, source = wire.source),
                    ending.into(),
                ))
            }
            offer => offer?.map(|_| {
                (t!(document, "One of `{title}`", title = target.title), t!(document, "You will be asked which").into())
            }),
        };
        let (is_refused, title, detail) = match outcome {
            Ok((title, detail)) => (false, title, detail),
            Err(reason) => (true, t!(document, "`{title}` does not fit", title = target.title), reason),
        };
        let card = viewport.camera.get().screen_rect(target.rect);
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
                    .take(if is_plain { 2 } else { 0 })
                    .map(|line| view! { <small>{prose(&line)}</small> })
                    .collect_view()}
            </div>
        })
    }
}
