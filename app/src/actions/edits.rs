//! The way in for changes, and the publishing of their result.
//!
//! Every edit goes through [`change`], whether a gesture, a form, typing or the element's API made it. That refuses it
//! when the element is read-only, and tells the views and the host once.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_analysis::diagnostic::Cause;
use tosca_analysis::files::FileStore;
use tosca_analysis::{Config, Snapshot};
use tosca_bridge::to_js;
use tosca_core::{Op, Project, Refusal};
use tosca_diagram::layout::Point;
use tosca_ide::selection::Selection;
use tosca_ide::{Edit, operations};
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::source::EditorChange;

use super::view_options;
use crate::host::Host;
use crate::protocol::{ChangeDetail, HostEvent, Origin};
use crate::signals::{after_paint, refresh};
use crate::state::{App, LessonState, Status, Workspace};

/// An analysis that takes longer than this, in milliseconds, waits for the typing to pause.
const QUICK_ANALYSIS: f64 = 50.0;
const TYPING_PAUSE: u32 = 200;
/// Typing that pauses for longer starts a new step of the history.
const STEP_PAUSE: f64 = 900.0;

/// `act` returns the paths that it changed.
pub fn change(
    app: App,
    origin: Origin,
    act: impl FnOnce(&mut Project) -> Result<Vec<String>, Refusal>,
) -> Result<(), Refusal> {
    if app.document.readonly.get_untracked() {
        return Err(Cause::ReadOnly.because("this designer is read-only"));
    }
    // Typing is analysed after the editor has shown it.
    let is_typing = origin == Origin::Editor;
    if !is_typing {
        settle(app);
    }
    let entry = || app.document.peek(|project| project.config().entry.clone());
    let old_entry = entry();
    let changed = app.document.write(|open| act(&mut open.project));
    let mut paths = changed.unwrap_or_else(|| Err(Cause::NotYaml.because("no file is open")))?;
    // With another main file the element has another `value`, though no text has changed.
    let new_entry = entry().filter(|entry| Some(entry) != old_entry.as_ref() && !paths.contains(entry));
    paths.extend(new_entry);
    if is_typing {
        settle_soon(app);
    } else {
        app.document.is_by_host.set_value(origin == Origin::Api);
        app.viewport.keep_focus();
        publish(app);
    }
    announce(app, &paths, origin);
    Ok(())
}

/// Applies the edit that a feature gives.
pub fn commit(
    app: App,
    origin: Origin,
    feature: impl FnOnce(&Snapshot) -> Result<Edit, Refusal>,
) -> Result<(), Refusal> {
    change(app, origin, |project| project.change(feature))
}

/// Applies operations and moves nodes as one step.
pub fn apply(app: App, origin: Origin, mut ops: Vec<Op>, places: Vec<(String, Point)>) -> Result<(), Refusal> {
    let (moves, places) = moves(app, places);
    ops.extend(moves);
    commit(app, origin, |snapshot| Ok(operations::perform(snapshot, &ops)?.then(Edit::placing(&places))))
}

/// New positions: as operations if the file keeps them, and otherwise as they are. A view that places the cards itself takes none.
pub(super) fn moves(app: App, places: Vec<(String, Point)>) -> (Vec<Op>, Vec<(String, Point)>) {
    let written = |(node, at): (String, Point)| Op::MoveNode { node, x: at.rounded().x, y: at.rounded().y };
    if !untrack(|| view_options::keeps_positions(app)) {
        (Vec::new(), Vec::new())
    } else if app.document.status.with_untracked(|status| status.saves_layout) {
        (places.into_iter().map(written).collect(), Vec::new())
    } else {
        (Vec::new(), places)
    }
}

pub fn edit(app: App, op: Op) -> Result<(), Refusal> {
    apply(app, Origin::Form, vec![op], Vec::new())
}

/// Takes in what is no edit, such as a host's findings. It leaves what the user is doing as it is.
pub fn update(app: App, act: impl FnOnce(&mut FileStore, &mut Config)) {
    settle(app);
    app.document.write(|open| open.project.update(act));
    refresh_views(app);
}

pub fn undo(app: App) -> Result<(), Refusal> {
    change(app, Origin::Undo, |project| {
        project.undo().ok_or_else(|| Cause::NoHistory.because("there is nothing to undo"))
    })
}

pub fn redo(app: App) -> Result<(), Refusal> {
    change(app, Origin::Redo, |project| {
        project.redo().ok_or_else(|| Cause::NoHistory.because("there is nothing to redo"))
    })
}

pub fn type_in(app: App, path: &str, changes: &[EditorChange]) {
    let now = js_sys::Date::now();
    let joins = now - app.document.last_typed.get_value() < STEP_PAUSE;
    app.document.last_typed.set_value(now);
    _ = change(app, Origin::Editor, |project| Ok(project.type_in(path, changes, joins)));
}

fn settle_soon(app: App) {
    app.document.typing.set_value(Some(Timeout::new(TYPING_PAUSE, move || settle(app))));
    if !app.document.is_slow.get_value() {
        after_paint(move || settle(app));
    }
}

/// Analyses what has been typed, if anything.
pub fn settle(app: App) {
    if app.document.typing.try_update_value(Option::take).flatten().is_some() {
        let start = js_sys::Date::now();
        let before = app.display.drawn.get_value();
        app.document.write(|open| open.project.settle());
        publish(app);
        show_typed_nodes(app, before);
        app.document.is_slow.set_value(js_sys::Date::now() - start > QUICK_ANALYSIS);
    }
}

/// Brings into view the nodes that typing has added since `before`.
pub(super) fn show_typed_nodes(app: App, before: Option<Snapshot>) {
    let added = app.document.peek(|project| {
        let graph = project.topology().graph;
        let old = before.as_ref()?.main().graph;
        let names = graph.names().filter(|name| graph.nodes.len() > old.nodes.len() && old.find(name).is_none());
        Some(names.map(String::from).collect::<Vec<_>>())
    });
    match &added.flatten().filter(|_| untrack(|| app.display.workflow()).is_none()).unwrap_or_default()[..] {
        [] => {}
        [only] => app.viewport.include(only),
        _ => app.viewport.fit(),
    }
}

/// Selects all that these cards and links stand for.
pub fn pick(app: App, picked: Selection) {
    let scene = app.display.scene.get_untracked();
    let nodes = picked.nodes.iter().filter_map(|name| scene.card(name)).flat_map(|card| card.heads());
    let edges = picked.edges.iter().filter_map(|id| scene.link(id)).flat_map(|link| link.ids());
    let drawn = Selection { edges: edges.cloned().collect(), ..Selection::nodes(nodes.cloned().collect()) };
    select(app, app.selection.with_untracked(|selection| selection.picking(drawn)));
}

pub fn select(app: App, selection: Selection) {
    app.viewport.keep_focus();
    let is_elsewhere = selection.workflow() != untrack(|| app.display.workflow()).as_deref();
    app.document.write(|open| open.project.select(selection));
    if is_elsewhere {
        view_options::draw(app);
    }
    publish_selection(app);
}

pub fn emit(app: App, event: &HostEvent) {
    app.host.with_value(|host| host.emit(to_js(event)));
}

/// Tells the host which files have changed.
pub fn announce(app: App, paths: &[String], origin: Origin) {
    app.dialogs.withdraw_undo(origin);
    if !paths.is_empty() {
        let revision = app.document.peek(|project| project.history().revision()).unwrap_or_default();
        emit(app, &HostEvent::Change(ChangeDetail { paths: paths.into(), revision, origin }));
    }
}

fn publish_selection(app: App) {
    let selection = app.document.peek(|project| project.view().selection.clone()).unwrap_or_default();
    let is_news = app.selection.with_untracked(|old| old.nodes != selection.nodes || old.edges != selection.edges);
    let scene = app.display.scene.get_untracked();
    let drawn = selection.as_drawn();
    let cards: IndexSet<_> = drawn.nodes.iter().filter_map(|name| Some(&scene.card(name)?.name)).collect();
    let links: IndexSet<_> = drawn.edges.iter().filter_map(|id| Some(&scene.link(id)?.id)).collect();
    let is_editable = untrack(|| app.document.is_editable());
    refresh(app.viewport.gripped, drawn.edges.first().filter(|_| is_editable && drawn.edges.len() == 1).cloned());
    refresh(app.viewport.chosen, drawn.nodes.first().filter(|_| is_editable && drawn.nodes.len() == 1).cloned());
    let picked = Selection {
        edges: links.into_iter().cloned().collect(),
        ..Selection::nodes(cards.into_iter().cloned().collect())
    };
    refresh(app.display.picked, picked);
    refresh(app.selection, selection.clone());
    if is_news {
        emit(app, &HostEvent::Select(selection));
    }
}

/// After a change. What was begun before it ends, since it may be about something that has gone.
pub fn publish(app: App) {
    app.viewport.cancel();
    app.dialogs.close_all();
    refresh_views(app);
}

pub fn refresh_views(app: App) {
    app.with_tools(|tools| (tools.make_plan)(app));
    view_options::draw(app);
    refresh(app.lessons.current, app.document.with(|open| open.learning.as_ref().map(LessonState::of)).flatten());
    refresh(app.document.diagnostics, Arc::new(app.document.peek(Project::diagnostics).unwrap_or_default()));
    refresh_status(app);
    publish_selection(app);
    app.document.published.notify();
    app.host.with_value(Host::touch);
}

pub fn refresh_status(app: App) {
    let status = app.document.write(Workspace::status).unwrap_or_default();
    let previous = app.persistence.previous.with_value(|previous| previous.as_ref().map(Workspace::label));
    let left_lesson = app.lessons.left.with_value(|left| left.last().map(Workspace::label));
    let left_lesson = left_lesson.filter(|_| app.lessons.current.read_untracked().is_none());
    refresh(app.document.status, Status { previous, left_lesson, ..status });
}
