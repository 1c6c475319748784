//! Shortcuts and the clipboard. They act only while the focus is inside the element, and leave text
//! fields alone.

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use tosca_diagram::views::View;
use tosca_ide::selection::Selection;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, Event, KeyboardEvent};

use crate::actions::{arranging, copy_paste, disk, edits, exports, grading, in_view, insights, navigation, opening};
use crate::commands;
use crate::state::{App, Dialog, Insight, Panel};
use crate::viewport::{Viewport, focus_within};

fn is_within(event: &Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

/// Whether the event's field holds typing that has not been handed in, which the browser's own undo
/// should take back first.
fn holds_typing(event: &Event) -> bool {
    is_within(event, "input[type=search], .adder, .cm-panels, [data-typed]")
}

pub fn on_key(app: App, event: &KeyboardEvent) {
    let view = app.viewport;
    let key = event.key().to_lowercase();
    let is_command = event.ctrl_key() || event.meta_key();
    let in_field = is_within(event, "input, textarea, select, .cm-editor");
    let step = if event.shift_key() { 48.0 } else { 8.0 };
    let nudge = |x: f64, y: f64| match app.selection.get_untracked().nodes {
        nodes if !nodes.is_empty() && untrack(|| arranging::can_move(app)) => {
            arranging::move_nodes(app, &nodes, Point::new(x, y) * step)
        }
        _ => view.pan_by(Point::new(x, y) * (-5.0 * step)),
    };
    let on_canvas = is_within(event, ".canvas");
    let shows_canvas = untrack(|| in_view::shows_topology(app) && !app.display.covers_canvas());
    let has_views = untrack(|| app.settings.has_panel("views"));
    let command = match key.as_str() {
        "z" if !event.shift_key() => "undo",
        "z" | "y" => "redo",
        "s" if app.document.readonly.get_untracked() => "export-yaml",
        "s" => "save",
        "o" => "open",
        "k" | "f" => "search",
        _ => "",
    };
    match (is_command, key.as_str()) {
        (true, _) if !untrack(|| app.settings.offers(command)) => return,
        _ if event.alt_key() || event.default_prevented() || app.dialogs.covers_page() => return,
        // A key that is held down acts once, unless it is a step: undoing, zooming, moving.
        (true, "s" | "k" | "o") if event.repeat() => {}
        (true, "z" | "y") if holds_typing(event) => return,
        (true, "z") if !event.shift_key() => _ = edits::undo(app),
        (true, "z" | "y") => _ = edits::redo(app),
        (true, "s") if app.document.readonly.get_untracked() => exports::export_yaml(app),
        (true, "s") => {
            view.hand_in();
            disk::save(app);
        }
        (true, "k") => {
            view.hand_in();
            untrack(|| commands::palette(app));
        }
        (false, "f6") => _ = next_region(&app.viewport, event.shift_key()),
        (true, "o") if !app.document.readonly.get_untracked() => opening::open_files(app),
        _ if in_field => return,
        (true, "d" | "v" | "x") | (false, "delete" | "backspace" | "escape" | "n" | "o" | "\\") if event.repeat() => {}
        (true, "a") => in_view::select_all(app),
        (true, "f") => untrack(|| commands::palette(app)),
        (false, "contextmenu") if on_canvas => context_menu(app),
        (false, "f10") if on_canvas && event.shift_key() => context_menu(app),
        (false, "n") => navigation::toggle_view(app, View::Nested),
        (false, "o") if has_views => navigation::toggle_view(app, View::Overview),
        (false, "\\") => app.panels.toggle_both(),
        (false, "p") => navigation::show_problems(app),
        (true, "d") if untrack(|| app.document.is_editable()) => copy_paste::duplicate(app),
        (false, "delete" | "backspace")
            if untrack(|| app.document.is_editable()) && !is_within(event, ".form, .palette, .source") =>
        {
            in_view::delete_in_view(app)
        }
        (false, "escape") if view.is_busy() => view.cancel(),
        (false, "escape") if app.dialogs.notice.with_untracked(Option::is_some) => app.dialogs.notice.set(None),
        (false, "escape")
            if matches!(app.display.insight.get_untracked(), Insight::Dependents(_) | Insight::Waves(_)) =>
        {
            insights::show_insight(app, Insight::None)
        }
        (false, "escape") if !app.display.picked.read_untracked().is_empty() => edits::pick(app, Selection::default()),
        (false, "escape") => edits::select(app, Selection::default()),
        (false, "f") if shows_canvas => view.fit(),
        (false, "+" | "=") if shows_canvas => view.zoom_by(1.25),
        (false, "-") if shows_canvas => view.zoom_by(0.8),
        (false, "/") if !shows_canvas => app.viewport.focus_later(".library input, .table input"),
        (false, "/") => {
            app.panels.set_open(Panel::Left, true);
            app.viewport.focus_later(".palette input");
        }
        (false, "f2") => navigation::rename(app),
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
fn next_region(viewport: &'static Viewport, backward: bool) -> Option<()> {
    let root = viewport.root()?;
    let mut regions = [
        (".palette", "[aria-selected=true]"),
        (".centre", ".stage:not([inert]) .canvas, .library input, .table input"),
        (".inspector", "input, button"),
        (".source", "[aria-selected=true]"),
        (".bar", "button"),
    ];
    if backward {
        regions.reverse();
    }
    let is_in = |region: &str| viewport.focused().and_then(|focused| focused.closest(region).ok()?).is_some();
    let next = regions.iter().position(|(region, _)| is_in(region)).map_or(1, |now| now + 1);
    regions.iter().cycle().skip(next).take(regions.len()).find_map(|(region, first)| {
        focus_within(&root.query_selector(region).ok()??, first);
        is_in(region).then_some(())
    })
}

/// For the selection, at the element that has the focus.
fn context_menu(app: App) {
    let at = app.viewport.focused().map(|focused| focused.get_bounding_client_rect());
    let at = at.map(|rect| Point::new(rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0));
    app.dialogs.context_menu.set(Some((at.unwrap_or_default(), untrack(|| commands::context(app, None)))));
}

/// `reading` is what `Host::read_transfer` gave.
pub fn offer_transfer(app: App, reading: js_sys::Promise) {
    let is_grading = matches!(*app.dialogs.dialog.read_untracked(), Some(Dialog::Grades));
    opening::when_read(app, wasm_bindgen_futures::JsFuture::from(reading), move |app, files, place| match is_grading {
        true => grading::take_files(app, files),
        false => opening::offer(app, files, place),
    });
}

/// Copies or cuts the selected nodes, unless it is text that is selected.
pub fn on_copy(app: App, event: &ClipboardEvent) {
    let has_text = window().get_selection().ok().flatten().is_some_and(|selection| selection.type_() == "Range");
    let is_ours = is_within(event, ".canvas") || !(has_text || is_within(event, "input, textarea, .cm-editor"));
    let Some(transfer) = event.clipboard_data().filter(|_| is_ours && !app.dialogs.covers_page()) else { return };
    let Some(yaml) = copy_paste::copied(app) else { return };
    event.prevent_default();
    if transfer.set_data("text/plain", &yaml).is_ok()
        && event.type_() == "cut"
        && untrack(|| app.document.is_editable())
    {
        copy_paste::cut(app);
    }
}

pub fn on_paste(app: App, event: &ClipboardEvent) {
    let is_ours = !is_within(event, "input, textarea, .cm-editor") && !app.dialogs.covers_page();
    let Some(transfer) = event.clipboard_data().filter(|_| is_ours) else { return };
    event.prevent_default();
    match transfer.get_data("text/plain") {
        Ok(text) if !text.is_empty() && !transfer.types().includes(&"Files".into(), 0) => {
            opening::paste_text(app, &text, None)
        }
        _ => offer_transfer(app, app.host.with_value(|host| host.read_transfer(&transfer))),
    }
}
