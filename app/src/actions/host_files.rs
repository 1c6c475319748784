//! The files that the host page gives, and what becomes of the user's own work when it does.

use leptos::prelude::*;
use tosca_analysis::files::FileStore;
use tosca_bridge::FileList;
use tosca_core::Project;
use tosca_ide::saving;

use super::{edits, workspaces};
use crate::protocol::Origin;
use crate::state::{App, Notice, Workspace};

/// What a text that comes without a name is called.
const UNNAMED: &str = "service.yaml";

/// Shows the host's files. Work that it did not give is put aside, and the user is told.
pub fn give(app: App, project: Project) {
    app.persistence
        .previous
        .update_value(|previous| previous.iter_mut().for_each(|previous| previous.is_given = false));
    let host_entry = Some(project.snapshot().entry().to_owned());
    let old = workspaces::show(app, Some(Workspace { host_entry, is_given: true, ..project.into() }));
    if let Some(old) = old.filter(|old| old.is_edited() && !old.is_given) {
        workspaces::keep_as_previous(app, old, true);
    }
}

/// Gives the main file another text. `spares_own` opens a new workspace instead, unless the host gave this one.
pub fn set_text(app: App, text: &str, spares_own: bool) {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    if app.document.with(|open| open.is_given || !spares_own) != Some(true) {
        let store = FileStore::of([(UNNAMED.into(), Vec::from(text).into())]);
        return give(app, Project::open_unpacked(store, UNNAMED));
    }
    let is_news = app.document.peek(|project| project.entry_text() != text) == Some(true);
    if is_news {
        app.viewport.hand_in();
        app.with_tools(|tools| (tools.spare_answer)(app));
    }
    app.document.is_by_host.set_value(true);
    let before = app.display.scene.with_untracked(|scene| scene.positions());
    app.document.write(|open| open.project.replace_text(text));
    // A host that only hands each edit back has not made it the version that drafts start from.
    if is_news {
        take_text_as_given(app);
    }
    edits::publish(app);
    if app.display.scene.with_untracked(|scene| scene.positions()) != before {
        app.viewport.fit();
    }
}

/// Takes in files that have changed on the host's side. The view, the camera and the selection stay.
pub fn update(app: App, written: FileList, removed: Vec<String>) {
    app.viewport.hand_in();
    edits::settle(app);
    let files = written.into_iter().map(|(path, bytes)| (path, Some(bytes)));
    let files: Vec<_> = files.chain(removed.into_iter().map(|path| (path, None))).collect();
    if app.document.peek(|project| files.iter().any(|(path, bytes)| project.bytes(path) != *bytes)) == Some(true) {
        app.with_tools(|tools| (tools.spare_answer)(app));
    }
    if app.document.write(|open| open.project.replace_files(files)) == Some(true) {
        app.document.is_by_host.set_value(true);
        app.dialogs.withdraw_undo(Origin::Api);
        let before = app.display.drawn.get_value();
        edits::publish(app);
        edits::show_typed_nodes(app, before);
    }
}

fn take_text_as_given(app: App) {
    app.document.write(|open| {
        if open.is_given {
            let entry = open.project.snapshot().entry().to_owned();
            open.project.mark_saved(&entry, open.project.bytes(&entry));
            open.host_entry = Some(entry);
        }
    });
}

/// The open workspace was stored from what the host gives now. Returns the main file's text as it was given.
pub fn take_as_given(app: App) -> Option<String> {
    let text = |open: &mut Workspace| {
        open.is_given = open.host_entry.is_some();
        saving::saved_text(open.project.store(), open.given_entry()?)
    };
    app.document.write(text).flatten()
}

/// The open workspace started from `text`, or has come to it. Its edits stay in place of that text.
pub fn go_on_with_draft(app: App, text: &str) {
    take_as_given(app);
    let Some((entry, draft)) =
        app.document.peek(|project| (project.snapshot().entry().to_owned(), project.entry_text()))
    else {
        return;
    };
    // A form that is submitted turns every line end into CRLF.
    if draft.replace('\r', "") == text.replace('\r', "") {
        take_text_as_given(app);
        return set_text(app, text, false);
    }
    edits::announce(app, &[entry], Origin::Open);
    let notice =
        Notice::new(t!(app, "Your draft was reopened"), t!(app, "It has changes that this page does not have yet"));
    let can_revert = app.document.with(|open| open.is_given) == Some(true);
    app.dialogs.tell(if can_revert { notice.offering(t!(app, "Discard them"), discard_draft) } else { notice });
}

fn discard_draft(app: App) {
    let changed = app.document.peek(|project| saving::changed_files(project.store())).unwrap_or_default();
    if !app.document.readonly.get_untracked() && revert(app) {
        edits::announce(app, &changed.into_iter().map(|(path, _)| path).collect::<Vec<_>>(), Origin::Open);
    }
}

/// Brings back every file as the host gave it. False, and nothing changes, if the open workspace is not the host's.
pub fn revert(app: App) -> bool {
    app.viewport.hand_in();
    edits::settle(app);
    let revert =
        |open: &mut Workspace| open.given_entry().map(String::from).is_some_and(|entry| open.project.revert(&entry));
    let is_reverted = app.document.write(revert) == Some(true);
    if is_reverted {
        app.document.is_by_host.set_value(true);
        app.dialogs.notice.set(None);
        edits::publish(app);
    }
    is_reverted
}
