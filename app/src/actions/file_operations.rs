//! The workspace's files: making, moving and replacing them.

use leptos::prelude::*;
use tosca_analysis::diagnostic::Cause;
use tosca_core::Op;
use tosca_ide::{Edit, operations, orphans, starters};
use tosca_syntax::source::path;

use super::{edits, navigation, opening};
use crate::protocol::Origin;
use crate::state::{App, Ask, Dialog, Notice, Tab};

pub fn show_file(app: App, path: &str) {
    if app.document.peek(|project| project.source(path)).flatten().is_none() {
        return app.dialogs.tell(Notice::new(
            t!(app, "`{file}` is not text", file = path::file_name(path)),
            t!(app, "It is kept, and exported as it is"),
        ));
    }
    edits::settle(app);
    app.display.shown_file.set(Some(path.into()));
    navigation::show_tab(app, Tab::Yaml);
}

pub fn new_file(app: App) {
    let Some(here) = app.document.peek(|project| path::join(path::folder(project.main()), "types.yaml")) else {
        return;
    };
    let create = |app: App, name: &str| {
        let path = path::normalize(name.trim());
        if app.document.peek(|project| project.paths().contains(&path)) == Some(true) {
            return Err(Cause::NameTaken.because(format!("there is already a file `{path}`")));
        }
        let text = app.document.peek(|project| starters::new_file_text(project.topology(), &path)).unwrap_or_default();
        edits::edit(app, Op::WriteFile { path: path.clone(), text })?;
        show_file(app, &path);
        Ok(())
    };
    app.dialogs.ask(Ask::new(t!(app, "New file"), t!(app, "Create"), create).with_field(t!(app, "Path"), here));
}

pub fn rename_file(app: App, path: String) {
    let from = path.clone();
    let rename = move |app: App, to: &str| {
        let was_shown = app.display.shown_file.read_untracked().as_ref() == Some(&from);
        edits::edit(app, Op::RenameFile { path: from.clone(), to: to.trim().into() })?;
        if was_shown {
            app.display.shown_file.set(Some(path::normalize(to.trim())));
        }
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Rename `{file}`", file = path::file_name(&path)), t!(app, "Rename"), rename)
            .telling(t!(app, "Imports and artifacts that name it follow"), Vec::new())
            .with_field(t!(app, "Path"), path),
    );
}

pub fn remove_file(app: App, path: String) {
    let removed = edits::edit(app, Op::RemoveFile { path: path.clone() });
    if removed.is_ok() {
        app.dialogs.tell(Notice::new(t!(app, "Deleted `{path}`", path), "").offering_undo(t!(app, "Undo")));
    }
    app.dialogs.report(t!(app, "The file was not deleted"), removed);
}

pub fn choose_entry(app: App, path: &str) {
    app.dialogs.report(
        t!(app, "The main file was not changed"),
        edits::commit(app, Origin::Form, |snapshot| operations::choose_entry(snapshot, path)),
    );
    app.viewport.fit();
}

/// If that leaves values or nodes without a definition, it offers to map them.
pub fn replace_file(app: App, path: String) {
    opening::pick(app, false, move |app, files| {
        let files = files.into_iter().take(1).map(|(_, bytes)| (path.clone(), bytes));
        match edits::commit(app, Origin::Form, |_| Ok(Edit::writing(files))) {
            Ok(()) => after_replacing(app, &path),
            refused => app.dialogs.report(t!(app, "The file was not replaced"), refused),
        }
    });
}

pub(super) fn after_replacing(app: App, path: &str) {
    if app.document.peek(|project| orphans::orphans(project.topology()).is_empty()) == Some(false) {
        return app.dialogs.dialog.set(Some(Dialog::Upgrade(path.into())));
    }
    let scene = app.document.peek(|project| project.placed()).unwrap_or_default();
    let broken: Vec<_> = scene
        .cards
        .iter()
        .filter(|card| card.errors > 0)
        .map(|card| {
            plural!(app, card.errors, "`{name}` has {count} error", "`{name}` has {count} errors", name = card.name)
        })
        .collect();
    let notice = Notice::new(
        t!(app, "Replaced `{path}`", path),
        if broken.is_empty() { t!(app, "No node has an error") } else { "" },
    );
    app.dialogs.tell(Notice { items: broken, ..notice });
}
