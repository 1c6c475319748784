//! Says what the pointer can do: by its shape, in the status bar, and beside a wire's target.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::model::Ending;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::{Card, Handle, Side};
use tosca_diagram::views::View;
use tosca_ide::wiring;

use super::cards::described;
use crate::state::{Display, DocumentStore};
use crate::viewport::{Gesture, Hit, Viewport};
use crate::widgets::{prose, sentence};

pub fn cursor(document: &'static DocumentStore, viewport: &'static Viewport) -> &'static str {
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
pub fn hint(document: &'static DocumentStore, display: &'static Display, viewport: &'static Viewport) -> String {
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

/// A tip is no larger than this.
const TIP: Point = Point { x: 272.0, y: 160.0 };

/// Its corner on the screen: beside the card if it can be, and where it hides least of the cards that fit.
fn place_of_tip(display: &'static Display, viewport: &'static Viewport, target: Rect, source: &str) -> Point {
    let camera = viewport.camera.get();
    let card = camera.screen_rect(target);
    let last = viewport.size.get() - TIP - Point::new(8.0, 8.0);
    let beside = [
        (card.right() + 14.0, card.y),
        (card.x - TIP.x - 14.0, card.y),
        (card.x, card.bottom() + 22.0),
        (card.x, card.y - TIP.y - 14.0),
    ];
    let corners = [(0.0, 0.0), (last.x, 0.0), (0.0, last.y), (last.x, last.y)];
    let scene = display.scene.read();
    let matters = |other: &&Arc<Card>| {
        other.rect == target || other.name == source || viewport.offer(&other.name).is_some_and(|offer| offer.is_ok())
    };
    let in_view = scene.cards_in(viewport.area_untracked()).into_iter().map(|index| &scene.cards[index]);
    let wanted: Vec<_> = in_view.filter(matters).map(|other| camera.screen_rect(other.rect)).collect();
    let hidden = |at: &Point| {
        let shared = |rect: &Rect| {
            let width = rect.right().min(at.x + TIP.x) - rect.x.max(at.x);
            let height = rect.bottom().min(at.y + TIP.y) - rect.y.max(at.y);
            width.max(0.0) * height.max(0.0)
        };
        wanted.iter().map(shared).sum::<f64>() as u64
    };
    let inside = |(x, y): (f64, f64)| Point::new(x.min(last.x).max(8.0), y.min(last.y).max(8.0));
    beside.into_iter().chain(corners).map(inside).min_by_key(hidden).unwrap_or_default()
}

/// What dropping the wire here would do, or why it would do nothing.
pub fn tip(document: &'static DocumentStore, display: &'static Display, viewport: &'static Viewport) -> impl IntoView {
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
        let Point { x, y } = place_of_tip(display, viewport, target.rect, &wire.source);
        // Above the card, a short tip must still end near it.
        let is_above = y + TIP.y <= viewport.camera.get().screen_rect(target.rect).y;
        Some(view! {
            <div
                class="tip"
                class:refused=is_refused
                role="status"
                style:left=format!("{x}px")
                style:top=format!("{}px", if is_above { y + TIP.y } else { y })
                style:translate=is_above.then_some("0 -100%")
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
