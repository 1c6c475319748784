//! Moving nodes: by hand, in line, or by the automatic layout.

use leptos::prelude::*;
use tosca_core::{Op, Project};
use tosca_diagram::layout::Point;
use tosca_diagram::placement;
use tosca_diagram::scene::Alignment;

use super::{edits, in_view, opening, view_options};
use crate::protocol::Origin;
use crate::state::App;

/// The other views place the cards themselves.
pub fn can_move(app: App) -> bool {
    app.document.is_editable() && in_view::shows_topology(app) && view_options::keeps_positions(app)
}

pub fn move_nodes(app: App, nodes: &[String], by: Point) {
    let scene = app.display.scene.get_untracked();
    let places = nodes.iter().filter_map(|name| Some((name.clone(), scene.card(name)?.rect.corner() + by)));
    app.dialogs.report(t!(app, "Nothing was moved"), edits::apply(app, Origin::Canvas, Vec::new(), places.collect()));
}

pub fn group_by_location(app: App) {
    app.settings.preferences.update(|preferences| preferences.by_location ^= true);
    if app.settings.preferences.get_untracked().by_location && untrack(|| can_move(app)) {
        tidy(app);
    }
}

pub fn tidy(app: App) {
    let by_location = app.settings.preferences.get_untracked().by_location;
    let tidied = move |project: &Project| match by_location {
        true => placement::tidied_by_location(project.topology().graph, &project.placed()),
        false => placement::tidied(project.topology().graph),
    };
    opening::slowly(app, t!(app, "Laying out"), move |app| {
        app.dialogs.report(
            t!(app, "Nothing was moved"),
            edits::apply(app, Origin::Canvas, Vec::new(), app.document.peek(tidied).unwrap_or_default()),
        );
        app.viewport.fit();
        if app.settings.preferences.get_untracked().by_location {
            // The frames need room too.
            app.viewport.zoom_by(0.88);
        }
    });
}

/// Turning it on writes every position.
pub fn set_saves_layout(app: App, on: bool) {
    let places = app.document.peek(|project| project.placed().positions()).unwrap_or_default();
    let moves: Vec<_> =
        places.into_iter().filter(|_| on).map(|(node, Point { x, y })| Op::MoveNode { node, x, y }).collect();
    let written = edits::change(app, Origin::Form, |project| project.apply(&moves));
    app.document.write(|open| {
        open.saves_layout = on && written.is_ok();
        open.layout_is_decided = true;
    });
    edits::publish(app);
    app.dialogs.report(t!(app, "The layout cannot be saved in this file"), written);
}

pub fn align(app: App, how: Alignment) {
    let places = app.display.scene.get_untracked().aligned(&app.selection.get_untracked().nodes, how);
    app.dialogs.report(t!(app, "Nothing was moved"), edits::apply(app, Origin::Canvas, Vec::new(), places));
}
