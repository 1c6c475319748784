//! Opening, exporting and storing workspaces. Whatever is opened, the work before it is kept.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use tosca_core::Project;
use tosca_core::internal::path::file_name;
use tosca_core::internal::{Picture, Point, choose_main, counted};
use wasm_bindgen::{JsCast, JsValue};

use super::{Notice, Origin, Status, Store};
use crate::host::{FileList, files_from, reason};

const STORED_VERSION: u32 = 1;

pub struct Workspace {
    pub project: Project,
    /// That of the main file or its archive.
    pub name: String,
    /// A drag writes the position into the file.
    pub saves_layout: bool,
    /// Saving the layout has been offered, or chosen.
    pub layout_is_decided: bool,
    pub inputs: Option<String>,
    pub is_signed: bool,
    /// Its files that were too large to store, and are no longer at hand.
    pub left_out: Vec<String>,
}

impl From<Project> for Workspace {
    fn from(project: Project) -> Self {
        let name = file_name(project.archive().map_or(project.main(), |(archive, _)| archive)).into();
        let saves_layout = project.has_layout_in_file();
        Self {
            is_signed: project.is_signed(),
            project,
            name,
            saves_layout,
            layout_is_decided: saves_layout,
            inputs: None,
            left_out: Vec::new(),
        }
    }
}

impl Workspace {
    pub(super) fn status(&self) -> Status {
        Status {
            is_open: true,
            name: self.name.clone(),
            language: self.project.assistant().language(),
            is_stale: self.project.is_stale(),
            can_undo: self.project.can_undo(),
            can_redo: self.project.can_redo(),
            saves_layout: self.saves_layout,
            inputs: self.inputs.clone(),
            previous: None,
            is_signed: self.is_signed,
            left_out: self.left_out.clone(),
        }
    }
}

/// What is stored beside a workspace's files. `docs/formats.md` describes it.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    entry: String,
    main: String,
    name: String,
    positions: Vec<(String, Point)>,
    saves_layout: bool,
    layout_is_decided: bool,
    is_signed: bool,
    left_out: Vec<String>,
}

impl Store {
    /// Shows a workspace, or the start screen, and returns what was open.
    pub fn show(self, workspace: Option<Workspace>) -> Option<Workspace> {
        self.settle();
        let old = self.workspace.try_update_value(|open| std::mem::replace(open, workspace)).flatten();
        self.notice.set(None);
        self.opened.update(|count| *count += 1);
        self.shows_types.set(self.peek(|project| project.assistant().is_library()) == Some(true));
        self.publish();
        self.view.fit();
        old
    }

    /// The same, keeping what was open so that the user can go back to it.
    pub fn switch_to(self, workspace: Option<Workspace>) {
        let Some(old) = self.show(workspace) else { return };
        let (name, is_edited) = (old.name.clone(), old.project.revision() > 0);
        self.previous.set_value(Some(old));
        self.publish();
        if is_edited && self.status.with_untracked(|status| status.is_open) {
            self.tell(
                Notice::new(format!("`{name}` was put aside"), "It is kept until another file takes its place")
                    .offering("Go back", Store::go_back),
            );
        }
    }

    pub fn go_back(self) {
        if let Some(previous) = self.previous.try_update_value(Option::take).flatten() {
            self.switch_to(Some(previous));
        }
    }

    pub fn start(self, files: &[(&str, &str)], saves_layout: bool) {
        let project = Project::open(
            files.iter().map(|(path, text)| ((*path).into(), (*text).into())),
            files.first().map_or("", |(path, _)| path),
        );
        self.switch_to(Some(Workspace { saves_layout, layout_is_decided: saves_layout, ..project.into() }));
    }

    pub fn use_in_topology(self) {
        self.settle();
        if let Some(project) = self.peek(Project::new_topology) {
            self.switch_to(Some(Workspace { saves_layout: true, layout_is_decided: true, ..project.into() }));
            self.notice.set(None);
        }
    }

    pub fn set_text(self, text: &str) {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let before = self.scene.with_untracked(|scene| scene.positions());
        if self.write(|open| open.project.replace_text(text)).is_none() {
            self.show(Some(Project::open([("service.yaml".into(), text.into())], "service.yaml").into()));
        }
        self.publish();
        if self.scene.with_untracked(|scene| scene.positions()) != before {
            self.view.fit();
        }
    }

    /// Hands the files that the browser is reading to `then`.
    pub fn when_read(
        self,
        reading: impl Future<Output = Result<JsValue, JsValue>> + 'static,
        then: fn(Self, FileList),
    ) {
        wasm_bindgen_futures::spawn_local(async move {
            match reading.await.map(|list| files_from(&list)) {
                _ if self.status.is_disposed() => {}
                Ok(files) if files.is_empty() => {}
                Ok(files) => then(self, files),
                Err(error) => self.complain("The file could not be read", reason(&error)),
            }
        });
    }

    pub fn pick(self, several: bool, then: fn(Self, FileList)) {
        let host = self.host.get_value();
        self.when_read(async move { host.pick_files(several).await }, then);
    }

    /// Files that supply a missing import join the workspace. Others are opened in its place.
    pub fn offer(self, files: FileList) {
        let is_wanted = |project: &Project| files.iter().any(|(name, bytes)| project.place_for(name, bytes).is_some());
        let Some(main) = choose_main(&files).filter(|_| !self.readonly.get_untracked()) else { return };
        let project = Project::open(files.clone(), &main);
        let is_part = project.scene().cards.is_empty() || files.len() == 1;
        if is_part && self.peek(is_wanted) == Some(true) {
            return self.add_files(files);
        }
        let Err(refusal) = project.require_yaml() else { return self.switch_to(Some(project.into())) };
        let is_open = self.status.with_untracked(|status| status.is_open);
        let can_be_mended =
            project.diagnostics().iter().any(|found| matches!(found.code, "yaml-syntax" | "missing-version"));
        if can_be_mended && !is_open {
            return self.switch_to(Some(project.into()));
        }
        let kept = if is_open { ". Your work is as you left it" } else { "" };
        let notice = Notice::error(format!("`{}` was not opened", file_name(&main)), format!("{refusal}{kept}"));
        let open_anyway = move |store: Store| store.switch_to(Some(Project::open(files.clone(), &main).into()));
        self.tell(if can_be_mended { notice.offering("Open it to repair it", open_anyway) } else { notice });
    }

    pub fn add_files(self, files: FileList) {
        let what =
            if let [(name, _)] = &files[..] { format!("`{}`", file_name(name)) } else { counted(files.len(), "file") };
        let added = self.change(Origin::Form, |project| {
            let here = tosca_core::internal::path::folder(project.main());
            let place = |(name, bytes): (String, Vec<u8>)| {
                (
                    project.place_for(&name, &bytes).unwrap_or_else(|| tosca_core::internal::path::join(here, &name)),
                    bytes,
                )
            };
            Ok(project.add_files(files.into_iter().map(place).collect()))
        });
        match added {
            Ok(()) => self.tell(Notice::new(format!("Added {what} to the workspace"), "")),
            refused => self.report("Nothing was added", refused),
        }
    }

    /// Checks against the first of the files as input values, or against none.
    pub fn use_inputs(self, files: FileList) {
        self.write(|open| {
            open.project.set_inputs(files.first().map(|(name, bytes)| (name.as_str(), &bytes[..])));
            open.inputs = files.first().map(|(name, _)| name.clone());
        });
        self.publish();
        self.show_tab(super::Tab::Problems);
    }

    pub fn export_yaml(self) {
        self.settle();
        let Some((name, Some(bytes))) =
            self.peek(|project| (file_name(project.main()).to_owned(), project.bytes(project.main())))
        else {
            return;
        };
        download(&name, &bytes);
        let is_rearranged =
            self.peek(|project| project.is_rearranged()) == Some(true) && !self.readonly.get_untracked();
        if is_rearranged && self.write(|open| !std::mem::replace(&mut open.layout_is_decided, true)) == Some(true) {
            let notice = Notice::new(
                "The layout is not in the file",
                "It can be kept there as a comment, one line for each node",
            );
            self.tell(notice.offering("Save layout and export again", |store| {
                store.set_saves_layout(true);
                store.export_yaml();
            }));
        }
    }

    pub(super) fn name_with(self, extension: &str) -> String {
        self.status.with_untracked(|status| {
            format!("{}.{extension}", status.name.rsplit_once('.').map_or(&*status.name, |(stem, _)| stem))
        })
    }

    pub fn export_picture(self, picture: Picture, extension: &str) {
        if let Some(text) = self.peek(|project| project.picture(picture)) {
            download(&self.name_with(extension), text.as_bytes());
        }
    }

    pub fn snapshot(self, previous: bool) -> Option<(Stored, FileList)> {
        (if previous { self.previous } else { self.workspace }).with_value(|workspace| {
            let Workspace { project, name, saves_layout, layout_is_decided, is_signed, left_out, .. } =
                workspace.as_ref()?;
            let bulky = project.bulky_paths();
            let files = project
                .paths()
                .into_iter()
                .filter(|path| !bulky.contains(path))
                .filter_map(|path| project.bytes(&path).map(|bytes| (path, bytes)))
                .collect();
            let (main, name, positions) = (project.main().into(), name.clone(), project.scene().positions());
            Some((
                Stored {
                    version: STORED_VERSION,
                    entry: project.entry().into(),
                    is_signed: *is_signed,
                    left_out: [&bulky[..], left_out].concat(),
                    main,
                    name,
                    positions,
                    saves_layout: *saves_layout,
                    layout_is_decided: *layout_is_decided,
                },
                files,
            ))
        })
    }

    pub fn restore(self, stored: Stored, files: FileList, previous: bool) -> bool {
        let Stored {
            version: STORED_VERSION,
            entry,
            main,
            name,
            positions,
            saves_layout,
            layout_is_decided,
            is_signed,
            left_out,
        } = stored
        else {
            return false;
        };
        let mut project = Project::open(files, &entry);
        project.forget_digests();
        _ = project.show_topology(&main);
        project.restore_positions(&positions);
        let workspace =
            Some(Workspace { project, name, saves_layout, layout_is_decided, inputs: None, is_signed, left_out });
        if previous {
            self.previous.set_value(workspace);
            self.publish();
        } else {
            self.show(workspace);
        }
        true
    }
}

pub(super) fn download(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(bytes, Some("application/octet-stream")));
    if let Some(link) =
        document().create_element("a").ok().and_then(|link| link.dyn_into::<web_sys::HtmlAnchorElement>().ok())
    {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The address must outlive the start of the download.
    Timeout::new(60_000, move || drop(url)).forget();
}
