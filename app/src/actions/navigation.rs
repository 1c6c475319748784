//! Going to a node, a tab or a place in the text.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::report::Place;
use tosca_ide::selection::{self, Selection};

use super::{edits, view_options};
use crate::state::{App, Tab};

pub fn toggle_nested(app: App) {
    app.display.shows_types.set(false);
    view_options::look_through(app, |filter| filter.is_nested ^= true);
}

pub fn rename(app: App) {
    app.settings.preferences.update(|preferences| preferences.right_open = true);
    app.viewport.focus_later(".node-name");
}

pub fn show_problems(app: App) {
    show_tab(app, Tab::Problems);
    app.viewport.focus_later(".problems .summary");
}

pub fn go_to_node(app: App, node: &str) {
    app.display.shows_types.set(false);
    select_and_show(app, node);
    app.viewport.focus_card(node);
}

pub fn select_and_show(app: App, node: &str) {
    edits::select(app, Selection::node(node));
    app.viewport.bring_into_view(node);
}

pub fn show_tab(app: App, tab: Tab) {
    app.display.tab.set(tab);
    app.settings.preferences.update(|preferences| preferences.right_open = true);
}

/// Shows a place in the YAML pane, and on the canvas the node that is written there.
pub fn go_to(app: App, place: Place) {
    edits::settle(app);
    let at = |project: &Project| {
        selection::selection_at(
            project.current()?,
            &place.file,
            project.source(&place.file)?.lines().editor_position(place.range.start),
        )
    };
    if let Some(selection) = app.document.peek(at).flatten() {
        selection
            .nodes
            .iter()
            .chain(selection.edges.iter().map(|edge| &edge.source))
            .for_each(|node| app.viewport.bring_into_view(node));
        edits::select(app, selection);
    }
    show_tab(app, Tab::Yaml);
    app.display.wanted_place.set(Some(place));
}
