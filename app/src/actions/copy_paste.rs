//! Copying, cutting and pasting nodes.

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use tosca_diagram::placement;
use tosca_ide::selection::Selection;
use tosca_ide::{Edit, clipboard, operations};

use super::{edits, folds, in_view, steps};
use crate::protocol::Origin;
use crate::state::{App, Notice};

/// The selected nodes as YAML, if any are in view.
pub fn copied(app: App) -> Option<String> {
    edits::settle(app);
    let nodes = Some(untrack(|| in_view::selection_in_view(app)).nodes).filter(|nodes| !nodes.is_empty())?;
    app.document.peek(|project| clipboard::copy(project.topology(), &nodes))
}

/// Removes the nodes that [`copied`] gives. Pasting them puts back all that goes with them.
pub fn cut(app: App) {
    let nodes = untrack(|| in_view::selection_in_view(app)).nodes;
    let cut = edits::commit(app, Origin::Canvas, |snapshot| clipboard::cut(snapshot, &nodes));
    if cut.is_ok() {
        app.dialogs.say(&plural!(app, nodes.len(), "Cut {count} node", "Cut {count} nodes"));
    }
    app.dialogs.report(t!(app, "Nothing was cut"), cut);
}

pub fn duplicate(app: App) {
    copied(app).into_iter().for_each(|yaml| _ = paste_nodes(app, &yaml, None));
}

/// Whether the text is node templates. `at` is the point of the drawing for their corner.
pub fn paste_nodes(app: App, yaml: &str, at: Option<Point>) -> bool {
    edits::settle(app);
    let Some(pasting) = app.document.peek(|project| project.pasting(yaml)).flatten() else { return false };
    let (moves, places) =
        edits::moves(app, placement::pasted(&app.display.scene.get_untracked(), &pasting.nodes, pasting.is_move, at));
    let held = app.document.peek(|project| project.view().cut()).flatten();
    let mut left_out = Vec::new();
    let pasted = edits::commit(app, Origin::Canvas, |snapshot| {
        let (mut edit, lost) = clipboard::paste(snapshot, yaml, held.as_deref())?;
        left_out = lost;
        if !moves.is_empty() {
            let moving = operations::perform(&edit.applied_to(snapshot), &moves)?;
            edit = edit.then(moving);
        }
        Ok(edit.then(Edit::placing(&places)))
    });
    if pasted.is_ok() {
        let names: Vec<_> = pasting.nodes.into_iter().map(|(name, _)| name).collect();
        app.display.uncover_canvas();
        edits::select(app, Selection::nodes(names.clone()));
        names.first().into_iter().for_each(|name| {
            folds::uncover(app, name);
            steps::point_out_workflows(app, name);
        });
        names.iter().for_each(|name| app.viewport.include(name));
    }
    app.dialogs.report(t!(app, "Nothing was pasted"), pasted);
    if !left_out.is_empty() {
        let title =
            plural!(app, left_out.len(), "Pasted without {count} reference", "Pasted without {count} references");
        let detail = t!(app, "What held these is not in this topology, or has another target now");
        app.dialogs.tell(Notice { items: left_out, ..Notice::error(title, detail) });
    }
    true
}
