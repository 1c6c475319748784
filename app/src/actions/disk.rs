//! Saving the workspace's files where they came from.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_ide::diff::Difference;
use tosca_ide::packaging::large_files;
use tosca_ide::saving;
use tosca_syntax::source::{limits, path};
use wasm_bindgen::JsValue;

use super::exports::{self, download};
use super::{edits, packages};
use crate::host::reason;
use crate::state::{App, Ask, Notice, Save};

/// The host page saves if it wants to. Otherwise the changed files go back to the disk, or are downloaded.
pub fn save(app: App) {
    edits::settle(app);
    if app.host.get_value().offer_save() {
        return;
    }
    let Some((changed, is_archive, to_disk)) = app.document.with(|open| {
        let save = Save { id: open.id.clone(), name: open.name.clone(), overwrites: false };
        (saving::changed_files(open.project.store()), open.is_archive, (!open.place.is_undefined()).then_some(save))
    }) else {
        return;
    };
    match (is_archive, to_disk) {
        (true, _) => packages::export_csar(app),
        (_, Some(save)) => save_to_disk(app, save),
        _ if changed.is_empty() => exports::export_yaml(app),
        _ => download_changes(app, &changed),
    }
}

/// A download has a name and no folder, so anything but one file at the top goes into an archive.
fn download_changes(app: App, changed: &[(String, Difference)]) {
    let (removed, kept): (Vec<_>, Vec<_>) = changed.iter().partition(|(_, how)| *how == Difference::Removed);
    let what = match kept[..] {
        [] => None,
        [(only, _)] if !only.contains('/') => {
            app.document
                .peek(|project| project.bytes(only))
                .flatten()
                .into_iter()
                .for_each(|bytes| download(only, &bytes));
            Some(format!("`{only}`"))
        }
        // An archive cannot hold a path that leads out of it, and a CSAR moves the files to make room.
        _ if kept.iter().any(|(path, _)| !path::stays_inside(path)) => return packages::export_csar(app),
        _ => {
            let name = exports::name_with(app, "changes.zip");
            match app.document.peek(|project| saving::zip_changes(project.store())).unwrap_or(Ok(Vec::new())) {
                Ok(bytes) => download(&name, &bytes),
                Err(error) => return app.dialogs.complain(t!(app, "The archive could not be made"), error.to_string()),
            }
            Some(plural!(
                app,
                kept.len(),
                "{count} changed file as `{name}`",
                "{count} changed files as `{name}`",
                name
            ))
        }
    };
    let title =
        what.map_or_else(|| t!(app, "There is nothing to download").into(), |what| t!(app, "Downloaded {what}", what));
    let detail =
        if removed.is_empty() { "" } else { t!(app, "A download cannot delete files, so delete these yourself") };
    let items = removed.iter().map(|(path, _)| format!("`{path}`")).collect();
    app.dialogs.tell(Notice { items, ..Notice::new(title, detail) });
}

/// Saves take turns: what has changed is known only when the one before has ended, and a slow write must not land
/// on top of a later one.
fn save_to_disk(app: App, save: Save) {
    let is_under_way = app.persistence.saves.with_value(|saves| !saves.is_empty());
    app.persistence.saves.update_value(|saves| saves.push_back(save));
    if is_under_way {
        return;
    }
    wasm_bindgen_futures::spawn_local(async move {
        while let Some(save) = app.persistence.saves.try_with_value(|saves| saves.front().cloned()).flatten() {
            write_changes(app, save).await;
            app.persistence.saves.try_update_value(|saves| saves.pop_front());
        }
    });
}

async fn write_changes(app: App, Save { id, name, overwrites }: Save) {
    let changes = |project: &Project| {
        let change = |(path, _): (String, _)| (project.bytes(&path), saving::saved_bytes(project.store(), &path), path);
        saving::changed_files(project.store()).into_iter().map(change).collect::<Vec<_>>()
    };
    edits::settle(app);
    let Some((place, changes)) =
        app.document.with(|open| (open.id == id).then(|| (open.place.clone(), changes(&open.project)))).flatten()
    else {
        return app.dialogs.complain(
            t!(app, "The last changes to `{name}` were not saved", name),
            t!(app, "It was left while the disk was busy. Go back to it, and save again"),
        );
    };
    let bytes = |bytes: &Option<Vec<u8>>| {
        bytes.as_ref().map_or(JsValue::NULL, |bytes| js_sys::Uint8Array::from(&bytes[..]).into())
    };
    let list =
        changes.iter().map(|(now, was, path)| js_sys::Array::of3(&path.into(), &bytes(now), &bytes(was))).collect();
    // A large file that was renamed before a reload has its only bytes on the disk, under the old name.
    let removes_bulky = changes
        .iter()
        .any(|(now, was, _)| now.is_none() && was.as_ref().is_some_and(|was| was.len() > limits::BULKY_BYTES));
    let left_out = app
        .document
        .peek(|project| large_files::absent_paths(project.store()))
        .filter(|_| removes_bulky)
        .unwrap_or_default();
    let conflicts = app
        .host
        .get_value()
        .save_to(&place, &list, left_out, overwrites)
        .await
        .map(|paths| js_sys::Array::from(&paths).iter().filter_map(|path| path.as_string()).collect::<Vec<_>>());
    match conflicts {
        _ if app.document.status.is_disposed() => {}
        Err(error) => app.dialogs.tell(
            Notice::error(t!(app, "The files were not saved"), reason(&error))
                .offering(t!(app, "Download them as a CSAR"), packages::export_csar),
        ),
        Ok(paths) if paths.is_empty() => {
            let title = if changes.is_empty() {
                t!(app, "There is nothing to save").into()
            } else {
                plural!(app, changes.len(), "Saved {count} file to disk", "Saved {count} files to disk")
            };
            for held in [app.document.workspace, app.persistence.previous] {
                held.update_value(|held| {
                    if let Some(saved) = held.as_mut().filter(|held| held.id == id) {
                        changes.iter().for_each(|(now, _, path)| saved.project.save(path, now.clone()));
                    }
                });
            }
            edits::publish(app);
            app.dialogs.tell(Notice::new(title, ""));
        }
        Ok(paths) => {
            let overwrite = move |app: App, _: &str| {
                save_to_disk(app, Save { id: id.clone(), name: name.clone(), overwrites: true });
                Ok(())
            };
            let text =
                t!(app, "Nothing has been saved. To see what differs, cancel and use View › Compare with a file");
            app.dialogs.ask(
                Ask::new(t!(app, "These have changed on disk since they were opened"), t!(app, "Overwrite"), overwrite)
                    .telling(text, paths),
            );
        }
    }
}
