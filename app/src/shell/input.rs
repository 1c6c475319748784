//! Shortcuts and the clipboard. They act only while the focus is inside the element, and leave text
//! fields alone.

use leptos::prelude::*;
use tosca_core::internal::{Point, Selection};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element, Event, KeyboardEvent};

use crate::commands;
use crate::store::{Insight, Store};
use crate::viewport::focus_within;

fn is_within(event: &Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

/// Whether the event's field holds typing that has not been handed in, which the browser's own undo
/// should take back first.
fn holds_typing(event: &Event) -> bool {
    is_within(event, "input[type=search], .adder, .cm-panels, [data-typed]")
}

/// Whether a dialog, a menu or a list lies over the rest, which then takes no keys and no clipboard.
fn is_covered(store: Store) -> bool {
    store.dialog.with_untracked(Option::is_some)
        || store.chooser.with_untracked(Option::is_some)
        || store.context_menu.with_untracked(Option::is_some)
}

pub fn on_key(store: Store, event: &KeyboardEvent) {
    let (view, key) = (store.view, event.key().to_lowercase());
    let (is_command, in_field) =
        (event.ctrl_key() || event.meta_key(), is_within(event, "input, textarea, select, .cm-editor"));
    let step = if event.shift_key() { 48.0 } else { 8.0 };
    let nudge = |x: f64, y: f64| match store.selection.get_untracked().nodes {
        nodes if !nodes.is_empty() && untrack(|| store.can_move()) => store.move_nodes(&nodes, Point::new(x, y) * step),
        _ => view.pan_by(Point::new(x, y) * (-5.0 * step)),
    };
    let on_canvas = is_within(event, ".canvas");
    let shows_topology = untrack(|| store.shows_topology());
    match (is_command, key.as_str()) {
        _ if event.alt_key() || event.default_prevented() || is_covered(store) => return,
        // A key that is held down acts once, unless it is a step: undoing, zooming, moving.
        (true, "s" | "k" | "o") if event.repeat() => {}
        (true, "z" | "y") if holds_typing(event) => return,
        (true, "z") if !event.shift_key() => _ = store.undo(),
        (true, "z" | "y") => _ = store.redo(),
        (true, "s") if store.readonly.get_untracked() => store.export_yaml(),
        (true, "s") => {
            view.hand_in();
            store.save();
        }
        (true, "k") => {
            view.hand_in();
            untrack(|| commands::palette(store));
        }
        (false, "f6") => _ = next_region(store, event.shift_key()),
        (true, "o") if !store.readonly.get_untracked() => store.open_files(),
        _ if in_field => return,
        (true, "d" | "v" | "x") | (false, "delete" | "backspace" | "escape" | "n") if event.repeat() => {}
        (true, "a") => store.select_all(),
        (true, "f") => untrack(|| commands::palette(store)),
        (false, "contextmenu") if on_canvas => context_menu(store),
        (false, "f10") if on_canvas && event.shift_key() => context_menu(store),
        (false, "n") => store.toggle_nested(),
        (false, "p") => store.show_problems(),
        (true, "d") if untrack(|| store.is_editable()) => store.duplicate(),
        (false, "delete" | "backspace")
            if untrack(|| store.is_editable()) && !is_within(event, ".form, .palette, .source") =>
        {
            store.delete_in_view()
        }
        (false, "escape") if view.is_busy() => view.cancel(),
        (false, "escape") if store.notice.with_untracked(Option::is_some) => store.notice.set(None),
        (false, "escape") if matches!(store.insight.get_untracked(), Insight::Dependents(_) | Insight::Waves(_)) => {
            store.show_insight(Insight::None)
        }
        (false, "escape") => store.select(Selection::default()),
        (false, "f") if shows_topology => view.fit(),
        (false, "+" | "=") if shows_topology => view.zoom_by(1.25),
        (false, "-") if shows_topology => view.zoom_by(0.8),
        (false, "/") if !shows_topology => store.focus_later(".library input"),
        (false, "/") => {
            store.preferences.update(|preferences| preferences.left_open = true);
            store.focus_later(".palette input");
        }
        (false, "f2") => store.rename(),
        (false, "arrowleft") if on_canvas => nudge(-1.0, 0.0),
        (false, "arrowright") if on_canvas => nudge(1.0, 0.0),
        (false, "arrowup") if on_canvas => nudge(0.0, -1.0),
        (false, "arrowdown") if on_canvas => nudge(0.0, 1.0),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

/// Moves the focus to the next of the main parts, or the one before.
fn next_region(store: Store, backward: bool) -> Option<()> {
    let (root, mut regions) = (
        store.view.root()?,
        [
            (".palette", "[aria-selected=true]"),
            (".centre", ".canvas, .library input"),
            (".inspector", "input, button"),
            (".source", "[aria-selected=true]"),
            (".bar", "button"),
        ],
    );
    if backward {
        regions.reverse();
    }
    let is_in = |region: &str| store.view.focused().and_then(|focused| focused.closest(region).ok()?).is_some();
    let next = regions.iter().position(|(region, _)| is_in(region)).map_or(1, |now| now + 1);
    regions.iter().cycle().skip(next).take(regions.len()).find_map(|(region, first)| {
        focus_within(&root.query_selector(region).ok()??, first);
        is_in(region).then_some(())
    })
}

/// For the selection, at the element that has the focus.
fn context_menu(store: Store) {
    let at = store.view.focused().map(|focused| focused.get_bounding_client_rect());
    let at = at.map(|rect| Point::new(rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0));
    store.context_menu.set(Some((at.unwrap_or_default(), untrack(|| commands::context(store, None)))));
}

pub fn offer_transfer(store: Store, transfer: &DataTransfer) {
    let reading = store.host.with_value(|host| host.read_transfer(transfer));
    store.when_read(wasm_bindgen_futures::JsFuture::from(reading), Store::offer);
}

/// Copies or cuts the selected nodes, unless it is text that is selected.
pub fn on_copy(store: Store, event: &ClipboardEvent) {
    let has_text = window().get_selection().ok().flatten().is_some_and(|selection| selection.type_() == "Range");
    let is_ours = is_within(event, ".canvas") || !(has_text || is_within(event, "input, textarea, .cm-editor"));
    let Some(transfer) = event.clipboard_data().filter(|_| is_ours && !is_covered(store)) else { return };
    let Some(yaml) = store.copied() else { return };
    event.prevent_default();
    if transfer.set_data("text/plain", &yaml).is_ok() && event.type_() == "cut" && untrack(|| store.is_editable()) {
        store.cut();
    }
}

pub fn on_paste(store: Store, event: &ClipboardEvent) {
    let is_ours = !is_within(event, "input, textarea, .cm-editor") && !is_covered(store);
    let Some(transfer) = event.clipboard_data().filter(|_| is_ours) else { return };
    event.prevent_default();
    match transfer.get_data("text/plain") {
        Ok(text) if !text.is_empty() && !transfer.types().includes(&"Files".into(), 0) => store.paste_text(&text, None),
        _ => offer_transfer(store, &transfer),
    }
}
