//! Taking in files: from the disk, a URL, a link or the clipboard.

use std::collections::VecDeque;
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_bridge::{FileList, files_from};
use tosca_core::{Project, Refusal, choose_main, link};
use tosca_diagram::layout::Point;
use tosca_ide::imports::{self, ImportRequest};
use tosca_ide::packaging::large_files;
use tosca_ide::{Edit, type_tree};
use tosca_syntax::source::path::{file_name, is_yaml};
use wasm_bindgen::JsValue;

use super::{copy_paste, edits, file_operations, navigation, questions, reopening, workspaces};
use crate::host::reason;
use crate::protocol::Origin;
use crate::state::{App, Ask, Choice, Notice, Tab, Workspace};

/// Work on more than this shows that it is under way first.
const MANY_BYTES: usize = 100_000;

/// Does something that may take long, with a sign that it is under way.
pub fn slowly(app: App, label: &'static str, work: impl FnOnce(App) + 'static) {
    edits::settle(app);
    let is_large = app
        .document
        .peek(|project| project.text().len() > MANY_BYTES || !large_files::bulky_paths(project.store()).is_empty());
    under_way(app, label, is_large == Some(true), work);
}

fn under_way(app: App, label: &'static str, is_long: bool, work: impl FnOnce(App) + 'static) {
    if !is_long {
        return work(app);
    }
    app.dialogs.busy.set(Some(label.into()));
    // Long enough for the sign to be painted.
    let later = move || {
        if app.dialogs.busy.try_set(None).is_none() {
            work(app);
        }
    };
    Timeout::new(50, later).forget();
}

/// Hands the files that the browser is reading to `then`, with the place on disk that they can be saved to.
pub fn when_read(
    app: App,
    reading: impl Future<Output = Result<JsValue, JsValue>> + 'static,
    then: impl FnOnce(App, FileList, JsValue) + 'static,
) {
    wasm_bindgen_futures::spawn_local(async move {
        match reading
            .await
            .map(|list| (files_from(&list), js_sys::Reflect::get(&list, &"place".into()).unwrap_or_default()))
        {
            _ if app.document.status.is_disposed() => {}
            Ok((files, _)) if files.is_empty() => {}
            Ok((files, place)) => {
                let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
                under_way(app, t!(app, "Reading"), size > MANY_BYTES, |app| then(app, files, place));
            }
            Err(error) => app.dialogs.complain(t!(app, "The file could not be read"), reason(&error)),
        }
    });
}

pub fn pick(app: App, several: bool, then: impl FnOnce(App, FileList) + 'static) {
    let host = app.host.get_value();
    when_read(app, async move { host.pick_files(several).await }, |app, files, _| then(app, files));
}

pub fn open_files(app: App) {
    pick(app, true, |app, files| offer(app, files, JsValue::UNDEFINED));
}

pub fn open_folder(app: App) {
    let host = app.host.get_value();
    when_read(app, async move { host.pick_folder().await }, offer);
}

pub fn open_url(app: App) {
    let open = |app: App, address: &str| {
        app.host.with_value(|host| host.open_url(address.trim()));
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Open a URL"), t!(app, "Open"), open)
            .telling(t!(app, "A YAML file, with the files that it imports from the same site, or a CSAR"), Vec::new())
            .with_field(t!(app, "Address"), ""),
    );
}

/// Asks before the page reaches out to other sites.
pub fn ask_to_fetch(app: App, addresses: Vec<String>, fetch: impl Fn(App) + Send + Sync + 'static) {
    let agree = move |app: App, _: &str| {
        fetch(app);
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Fetch from another site?"), t!(app, "Fetch"), agree)
            .telling(t!(app, "That site will see this request, and none of your files"), addresses),
    );
}

pub fn open_link(app: App, text: &str) -> Result<(), Refusal> {
    link::from_link(text).map(|project| workspaces::switch_to(app, Some(project.into())))
}

/// Node templates join the topology, and any other text is taken as a file.
pub fn paste_text(app: App, text: &str, at: Option<Point>) {
    if !copy_paste::paste_nodes(app, text, at) {
        offer(app, vec![("pasted.yaml".into(), text.into())], JsValue::UNDEFINED);
    }
}

/// Files that supply a missing import join the workspace. Others are opened in its place.
pub fn offer(app: App, files: FileList, place: JsValue) {
    let is_wanted = |project: &Project| {
        files.iter().any(|(name, bytes)| imports::place_for(project.snapshot(), name, bytes).is_some())
    };
    let Some(main) = choose_main(&files).filter(|_| !app.document.readonly.get_untracked()) else { return };
    let project = Project::open(files.clone(), &main);
    let is_part = files.len() == 1 || type_tree::is_library(project.topology()) || project.dialect().is_none();
    if is_part && untrack(|| app.settings.offers("files")) && app.document.peek(is_wanted) == Some(true) {
        return add_files(app, files);
    }
    if !untrack(|| app.settings.offers("open")) {
        return app.dialogs.complain(t!(app, "Nothing was opened"), t!(app, "This page does not open other files"));
    }
    let Err(refusal) = project.snapshot().require_tosca() else {
        return workspaces::switch_to(app, Some(Workspace { place, ..project.into() }));
    };
    let is_open = app.document.status.with_untracked(|status| status.is_open);
    let has_code = |codes: &[&str]| project.diagnostics().iter().any(|found| codes.contains(&found.code));
    let can_be_mended = has_code(&["yaml-syntax", "missing-version", "unknown-encoding"]);
    let may_be_utf16 = has_code(&["not-text"]) && is_yaml(&main);
    if can_be_mended && !is_open {
        return workspaces::switch_to(app, Some(Workspace { place, ..project.into() }));
    }
    let kept = if is_open { format!(". {}", t!(app, "Your work is as you left it")) } else { String::new() };
    let notice = Notice::error(t!(app, "`{file}` was not opened", file = file_name(&main)), format!("{refusal}{kept}"));
    let open_anyway = move |app: App| workspaces::switch_to(app, Some(Project::open(files.clone(), &main).into()));
    app.dialogs.tell(if can_be_mended {
        notice.offering(t!(app, "Open it to repair it"), open_anyway)
    } else if may_be_utf16 {
        let path = project.main().to_owned();
        notice.offering(t!(app, "Open it with an encoding…"), move |app| {
            open_anyway(app);
            reopening::choose_encoding(app, path.clone());
        })
    } else {
        notice
    });
}

/// Shows the cause at once, and leaves what the user is doing as it is.
pub fn set_unfetched(app: App, ImportRequest { location, importer, .. }: ImportRequest, reason: Option<String>) {
    let key = (importer, location);
    if app.document.peek(|project| project.store().unfetched.get(&key) != reason.as_ref()) == Some(true) {
        edits::update(app, |files, _| match reason {
            Some(reason) => _ = files.unfetched.insert(key, reason),
            None => _ = files.unfetched.remove(&key),
        });
    }
}

pub fn add_files(app: App, files: FileList) {
    edits::settle(app);
    place_files(app, files.into(), Vec::new());
}

/// Gives each of `rest` its path, and asks where a file could have several. Nothing is added until all have one.
fn place_files(app: App, mut rest: VecDeque<(String, Vec<u8>)>, mut placed: FileList) {
    while let Some((name, bytes)) = rest.pop_front() {
        let Some(places) = app.document.peek(|project| imports::places_for(project.snapshot(), &name, &bytes)) else {
            return;
        };
        if let [only] = &places[..] {
            placed.push((only.clone(), bytes));
            continue;
        }
        let held = app.document.peek(Project::paths).unwrap_or_default();
        let files = Arc::new((rest, placed, bytes));
        let choice = |path: String| {
            let label =
                if held.contains(&path) { t!(app, "Replace {path}", path) } else { t!(app, "Add it as {path}", path) };
            let files = files.clone();
            Choice::new(label, "", move |app| {
                let (rest, mut placed, bytes) = (*files).clone();
                placed.push((path.clone(), bytes));
                place_files(app, rest, placed);
            })
        };
        let choices: Vec<_> = places.into_iter().map(choice).collect();
        return questions::choose(app, t!(app, "Where does `{name}` go?", name), None, move |_, search| {
            choices.iter().filter(|choice| choice.matches(search)).cloned().collect()
        });
    }
    put_files(app, placed);
}

fn put_files(app: App, files: FileList) {
    let what = if let [(name, _)] = &files[..] {
        format!("`{}`", file_name(name))
    } else {
        plural!(app, files.len(), "{count} file", "{count} files")
    };
    let held = app.document.peek(Project::paths).unwrap_or_default();
    let replaced = held.into_iter().find(|path| files.iter().any(|(other, _)| other == path));
    let added = edits::commit(app, Origin::Form, |_| Ok(Edit::writing(files)));
    match (added, replaced) {
        (Ok(()), Some(path)) => file_operations::after_replacing(app, &path),
        (Ok(()), None) => app.dialogs.tell(Notice::new(t!(app, "Added {what} to the workspace", what), "")),
        (refused, _) => app.dialogs.report(t!(app, "Nothing was added"), refused),
    }
}

/// Checks against the first of the files as input values, or against none.
pub fn use_inputs(app: App, files: FileList) {
    app.document.write(|open| {
        open.project.set_inputs(files.first().map(|(name, bytes)| (name.as_str(), &bytes[..])));
        open.inputs = files.first().map(|(name, _)| name.clone());
    });
    edits::publish(app);
    navigation::show_tab(app, Tab::Problems);
}
