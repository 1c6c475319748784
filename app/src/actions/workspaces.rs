//! Going from one workspace to another. Whatever is shown, the work before it is kept.

use leptos::prelude::*;
use tosca_analysis::orchestrator::Orchestrator;
use tosca_core::{Project, versions};
use tosca_ide::starters::NewFiles;
use tosca_ide::type_tree;

use super::{edits, host_options, recents, view_options};
use crate::protocol::Origin;
use crate::state::{App, Dialog, Notice, Workspace};

/// With more, the panels take long enough to hold up the drawing.
const MANY_NODES: usize = 50;

/// Shows a workspace, or the start screen, and returns what was open, unless that was a lesson.
pub fn show(app: App, workspace: Option<Workspace>) -> Option<Workspace> {
    app.viewport.hand_in();
    edits::settle(app);
    app.viewport.keep_focus();
    let old = app.document.workspace.try_update_value(|open| std::mem::replace(open, workspace)).flatten();
    if app.persistence.saved.get_untracked().is_some() {
        app.persistence
            .put_aside
            .update_value(|all| all.extend(old.as_ref().map(|old| old.stored(app.tools.get_untracked(), true))));
    }
    let old = leave(app, old);
    host_options::furnish(app, true);
    app.dialogs.notice.set(None);
    app.persistence.conflict.set(None);
    app.display.statuses.update_value(|statuses| statuses.clear());
    view_options::start_afresh(app);
    app.display.shows_table.set(false);
    app.document.opened.update(|count| *count += 1);
    app.display.shows_types.set(app.document.peek(|project| type_tree::is_library(project.topology())) == Some(true));
    if app.document.peek(|project| project.topology().graph.nodes.len() > MANY_NODES) == Some(true) {
        app.panels.let_drawing_go_first();
    }
    edits::publish(app);
    app.viewport.fit();
    old
}

/// A lesson waits in a place of its own, so that it never takes that of the work which it has put aside.
fn leave(app: App, old: Option<Workspace>) -> Option<Workspace> {
    let (lesson, own) = if old.as_ref().is_some_and(|old| old.learning.is_some()) { (old, None) } else { (None, old) };
    if lesson.is_none() {
        app.lessons.returns.set_value(own.is_some());
    }
    app.lessons.left.update_value(|left| {
        left.extend(lesson);
        left.retain(|waiting| !recents::is_open_now(app, &waiting.id));
    });
    own
}

/// The same as [`show`], at the user's wish: the host is told, and the user can go back to what was open.
pub fn switch_to(app: App, workspace: Option<Workspace>) {
    let old_paths = app.document.peek(Project::paths);
    let old = show(app, workspace);
    let paths = app.document.peek(Project::paths).or(old_paths);
    edits::announce(app, &paths.unwrap_or_default(), Origin::Open);
    if let Some(old) = old.filter(|old| !recents::is_open_now(app, &old.id)) {
        let is_edited = old.project.history().revision() > 0;
        keep_as_previous(app, old, is_edited);
    }
}

pub(super) fn keep_as_previous(app: App, old: Workspace, is_edited: bool) {
    let name = old.label();
    app.persistence.previous.set_value(Some(old));
    edits::refresh_status(app);
    if is_edited && app.document.status.with_untracked(|status| status.is_open) {
        let kept = if app.persistence.saved.get_untracked() == Some(true) {
            t!(app, "It stays among the recent workspaces")
        } else {
            t!(app, "It is kept until another file takes its place")
        };
        app.dialogs
            .tell(Notice::new(t!(app, "`{name}` was put aside", name), kept).offering(t!(app, "Go back"), go_back));
    }
}

pub fn go_back(app: App) {
    if let Some(previous) = app.persistence.previous.try_update_value(Option::take).flatten() {
        switch_to(app, Some(previous));
    }
}

pub fn new_template(app: App) {
    app.dialogs.dialog.set(Some(Dialog::NewTemplate));
}

pub fn start(app: App, files: NewFiles) {
    switch_to(app, Some(Workspace { saves_layout: true, layout_is_decided: true, ..Project::of_texts(files).into() }));
}

/// No file changes, so a read-only designer can do it too.
pub fn choose_orchestrator(app: App, choice: Option<Orchestrator>) {
    edits::settle(app);
    app.document.write(|open| open.orchestrator = Some(choice));
    host_options::furnish(app, false);
    edits::publish(app);
    app.dialogs.say(
        &choice.map_or(t!(app, "Checked against the specification").into(), |chosen| {
            t!(app, "Checked for {chosen}", chosen)
        }),
    );
}

pub fn use_in_topology(app: App) {
    edits::settle(app);
    if let Some(project) = app.document.peek(versions::with_new_topology) {
        switch_to(app, Some(Workspace { saves_layout: true, layout_is_decided: true, ..project.into() }));
        app.dialogs.notice.set(None);
    }
}
