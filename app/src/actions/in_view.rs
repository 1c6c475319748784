//! Keys and menus act on what the middle of the page shows: the topology or the types, never the hidden one.

use leptos::prelude::*;
use tosca_analysis::model::Item;
use tosca_ide::selection::Selection;
use tosca_ide::usages;

use super::{edits, form_edits};
use crate::state::{App, Ask};

/// Whether a topology is open, and the types do not cover it.
pub fn shows_topology(app: App) -> bool {
    app.document.status.with(|status| status.is_open) && !app.display.shows_types.get()
}

/// The selection, if it is of the view that is shown. The YAML pane's cursor can select a hidden node.
pub fn selection_in_view(app: App) -> Selection {
    let selection = app.selection.get();
    // While its canvas is shown, a workflow is where one is, and not something that one has picked.
    if selection.workflow().is_some() && selection.as_drawn().is_empty() {
        return Selection::default();
    }
    let is_shown = shows_topology(app) || matches!(selection.item, Some(Item::Type(..)));
    if is_shown { selection } else { Selection::default() }
}

pub fn select_all(app: App) {
    if untrack(|| shows_topology(app)) {
        let scene = app.display.scene.get_untracked();
        let all = Selection::nodes(scene.cards.iter().flat_map(|card| card.members()).cloned().collect());
        edits::select(app, app.selection.with_untracked(|selection| selection.picking(all)));
    }
}

/// Some type is always selected among the types, though no one may have chosen it. So that is always asked about.
pub fn delete_in_view(app: App) {
    edits::settle(app);
    let selection = untrack(|| selection_in_view(app));
    let is_unused =
        app.document.peek(|project| usages::referrers(project.topology(), &selection.items()).is_empty()) == Some(true);
    match selection.item.clone() {
        Some(item @ Item::Type(..)) if is_unused => {
            let title = form_edits::deletion_of(app, &item);
            let ask = Ask::new(title, t!(app, "Delete"), move |app, _| form_edits::remove(app, &selection));
            app.dialogs.ask(ask.telling(t!(app, "Nothing in this topology refers to it"), Vec::new()));
        }
        _ if selection.is_empty() => {}
        _ => form_edits::delete(app, &selection),
    }
}
