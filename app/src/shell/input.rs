//! Shortcuts and the clipboard. They act only while the focus is inside the element, and leave text
//! fields alone.

use leptos::prelude::*;
use tosca_core::internal::{Point, Selection};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element, Event, KeyboardEvent};

use crate::store::Store;
use crate::widgets::focus_within;

fn is_within(event: &Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

/// Whether the event's field holds typing that has not been handed in, which the browser's own undo
/// should take back first.
fn holds_typing(event: &Event) -> bool {
    is_within(event, "input[type=search], .new-property, .cm-panels, [data-typed]")
}

pub fn on_key(store: Store, event: &KeyboardEvent) {
    let (view, key) = (store.view, event.key().to_lowercase());
    let (is_command, in_field) =
        (event.ctrl_key() || event.meta_key(), is_within(event, "input, textarea, select, .cm-editor"));
    let step = if event.shift_key() { 48.0 } else { 8.0 };
    let nudge = |x: f64, y: f64| match store.selection.get_untracked().nodes {
        nodes if !nodes.is_empty() && untrack(|| store.is_editable()) => {
            store.move_nodes(&nodes, Point::new(x, y) * step)
        }
        _ => view.pan_by(Point::new(x, y) * (-5.0 * step)),
    };
    let on_canvas = is_within(event, ".canvas");
    match (is_command, key.as_str()) {
        _ if event.alt_key() || event.default_prevented() => return,
        (true, "z" | "y") if holds_typing(event) => return,
        (true, "z") if !event.shift_key() => _ = store.undo(),
        (true, "z" | "y") => _ = store.redo(),
        (true, "s") => store.export_yaml(),
        (true, "o") if !store.readonly.get_untracked() => store.pick(true, Store::offer),
        _ if in_field => return,
        (true, "a") => store.select_all(),
        (true, "d") if untrack(|| store.is_editable()) => store.duplicate(),
        (false, "delete" | "backspace") if untrack(|| store.is_editable()) => {
            store.delete(&store.selection.get_untracked())
        }
        (false, "escape") if view.is_busy() => view.cancel(),
        (false, "escape") if store.notice.with_untracked(Option::is_some) => store.notice.set(None),
        (false, "escape") => store.select(Selection::default()),
        (false, "f") => view.fit(),
        (false, "+" | "=") => view.zoom_by(1.25),
        (false, "-") => view.zoom_by(0.8),
        (false, "/") => {
            store.preferences.update(|preferences| preferences.left_open = true);
            focus_later(store, ".palette input");
        }
        (false, "f2") => focus_later(store, ".node-name"),
        (false, "arrowleft") if on_canvas => nudge(-1.0, 0.0),
        (false, "arrowright") if on_canvas => nudge(1.0, 0.0),
        (false, "arrowup") if on_canvas => nudge(0.0, -1.0),
        (false, "arrowdown") if on_canvas => nudge(0.0, 1.0),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

/// Once the panel that holds it has been drawn.
fn focus_later(store: Store, selector: &'static str) {
    let root = store.view.element.get_untracked().and_then(|canvas| canvas.closest(".root").ok()?);
    queue_microtask(move || root.into_iter().for_each(|root| focus_within(&root, selector)));
}

pub fn offer_transfer(store: Store, transfer: &DataTransfer) {
    let reading = store.host.with_value(|host| host.read_transfer(transfer));
    store.when_read(wasm_bindgen_futures::JsFuture::from(reading), Store::offer);
}

/// Copies or cuts the selected nodes, unless it is text that is selected.
pub fn on_copy(store: Store, event: &ClipboardEvent) {
    let has_text = window().get_selection().ok().flatten().is_some_and(|selection| selection.type_() == "Range");
    let is_ours = is_within(event, ".canvas") || !(has_text || is_within(event, "input, textarea, .cm-editor"));
    let Some(transfer) = event.clipboard_data().filter(|_| is_ours) else { return };
    let Some(yaml) = store.copied() else { return };
    event.prevent_default();
    if transfer.set_data("text/plain", &yaml).is_ok() && event.type_() == "cut" && untrack(|| store.is_editable()) {
        store.delete(&store.selection.get_untracked());
    }
}

pub fn on_paste(store: Store, event: &ClipboardEvent) {
    let Some(transfer) = event.clipboard_data().filter(|_| !is_within(event, "input, textarea, .cm-editor")) else {
        return;
    };
    event.prevent_default();
    match transfer.get_data("text/plain") {
        Ok(text) if !text.is_empty() && !transfer.types().includes(&"Files".into(), 0) => {
            if !store.paste_nodes(&text) {
                store.offer(vec![("pasted.yaml".into(), text.into_bytes())]);
            }
        }
        _ => offer_transfer(store, &transfer),
    }
}
