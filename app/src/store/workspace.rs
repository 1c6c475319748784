//! Opening workspaces. Whatever is opened, the work before it is kept.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::internal::path::{file_name, folder, join};
use tosca_core::internal::{Lens, choose_main, counted};
use tosca_core::{Project, Refusal};
use wasm_bindgen::JsValue;

use super::{Ask, Insight, Notice, Origin, Status, Store, Tab};
use crate::host::{FileList, files_from, reason};

/// Work on more than this shows that it is under way first.
const MANY_BYTES: usize = 100_000;

pub struct Workspace {
    /// What it is stored under. It is empty for one that must not be stored.
    pub id: String,
    pub project: Project,
    /// That of the main file or its archive.
    pub name: String,
    /// The folder or file on disk that it can be saved to, or `undefined`.
    pub place: JsValue,
    /// A drag writes the position into the file.
    pub saves_layout: bool,
    /// Saving the layout has been offered, or chosen.
    pub layout_is_decided: bool,
    pub inputs: Option<String>,
    pub class: Option<super::Class>,
    pub is_archive: bool,
    pub is_signed: bool,
    /// It was edited before it was stored.
    pub was_edited: bool,
    /// Its files that were too large to store, and are no longer at hand.
    pub left_out: Vec<String>,
}

pub(super) fn new_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 2f64.powi(48)) as u64)
}

impl From<Project> for Workspace {
    fn from(project: Project) -> Self {
        let saves_layout = project.has_layout_in_file();
        Self {
            id: new_id(),
            name: file_name(project.archive().map_or(project.entry(), |(archive, _)| archive)).into(),
            place: JsValue::UNDEFINED,
            saves_layout,
            layout_is_decided: saves_layout,
            inputs: None,
            class: None,
            is_archive: project.archive().is_some(),
            is_signed: project.is_signed(),
            was_edited: false,
            left_out: Vec::new(),
            project,
        }
    }
}

impl Workspace {
    pub fn is_edited(&self) -> bool {
        self.was_edited || self.project.revision() > 0
    }

    pub(super) fn status(&mut self) -> Status {
        if !self.is_archive {
            self.name = file_name(self.project.entry()).into();
        }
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
            is_on_disk: !self.place.is_undefined() && !self.is_archive,
            left_out: self.left_out.clone(),
        }
    }
}

impl Store {
    /// Shows a workspace, or the start screen, and returns what was open.
    pub fn show(self, workspace: Option<Workspace>) -> Option<Workspace> {
        self.settle();
        self.view.keep_focus();
        let old = self.workspace.try_update_value(|open| std::mem::replace(open, workspace)).flatten();
        if self.saved.get_untracked().is_some() {
            self.put_aside.update_value(|all| all.extend(old.as_ref().map(Workspace::snapshot)));
        }
        self.furnish();
        self.notice.set(None);
        self.conflict.set(None);
        self.baseline.set_value(None);
        self.statuses.update_value(|statuses| statuses.clear());
        self.insight.set(Insight::None);
        self.lens.set(Lens::default());
        self.tab.update(|tab| *tab = if *tab == Tab::Changes { Tab::Yaml } else { *tab });
        self.opened.update(|count| *count += 1);
        self.shows_types.set(self.peek(|project| project.assistant().is_library()) == Some(true));
        self.publish();
        self.view.fit();
        old
    }

    /// The same, keeping what was open so that the user can go back to it.
    pub fn switch_to(self, workspace: Option<Workspace>) {
        let Some(old) = self.show(workspace).filter(|old| !old.id.is_empty() && !self.is_open_now(&old.id)) else {
            return;
        };
        let (name, is_edited) = (old.name.clone(), old.project.revision() > 0);
        self.previous.set_value(Some(old));
        self.refresh_views();
        if is_edited && self.status.with_untracked(|status| status.is_open) {
            let kept = if self.saved.get_untracked() == Some(true) {
                "It stays among the recent workspaces"
            } else {
                "It is kept until another file takes its place"
            };
            self.tell(Notice::new(format!("`{name}` was put aside"), kept).offering("Go back", Store::go_back));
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

    /// Does something that may take long, with a sign that it is under way.
    pub fn slowly(self, label: &'static str, work: impl FnOnce(Self) + 'static) {
        self.settle();
        let is_large = self.peek(|project| project.text().len() > MANY_BYTES || !project.bulky_paths().is_empty());
        self.under_way(label, is_large == Some(true), work);
    }

    fn under_way(self, label: &'static str, is_long: bool, work: impl FnOnce(Self) + 'static) {
        if !is_long {
            return work(self);
        }
        self.busy.set(Some(label.into()));
        // Long enough for the sign to be painted.
        let later = move || {
            if self.busy.try_set(None).is_none() {
                work(self);
            }
        };
        Timeout::new(50, later).forget();
    }

    /// Hands the files that the browser is reading to `then`, with the place on disk that they can be saved to.
    pub fn when_read(
        self,
        reading: impl Future<Output = Result<JsValue, JsValue>> + 'static,
        then: impl FnOnce(Self, FileList, JsValue) + 'static,
    ) {
        wasm_bindgen_futures::spawn_local(async move {
            match reading
                .await
                .map(|list| (files_from(&list), js_sys::Reflect::get(&list, &"place".into()).unwrap_or_default()))
            {
                _ if self.status.is_disposed() => {}
                Ok((files, _)) if files.is_empty() => {}
                Ok((files, place)) => {
                    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
                    self.under_way("Reading", size > MANY_BYTES, |store| then(store, files, place));
                }
                Err(error) => self.complain("The file could not be read", reason(&error)),
            }
        });
    }

    pub fn pick(self, several: bool, then: impl FnOnce(Self, FileList) + 'static) {
        let host = self.host.get_value();
        self.when_read(async move { host.pick_files(several).await }, |store, files, _| then(store, files));
    }

    pub fn open_files(self) {
        self.pick(true, |store, files| store.offer(files, JsValue::UNDEFINED));
    }

    pub fn open_folder(self) {
        let host = self.host.get_value();
        self.when_read(async move { host.pick_folder().await }, Self::offer);
    }

    pub fn open_url(self) {
        let open = |store: Store, address: &str| {
            store.host.with_value(|host| host.open_url(address.trim()));
            Ok(())
        };
        self.ask(
            Ask::new("Open a URL", "Open", open)
                .telling("A YAML file, with the files that it imports from the same site, or a CSAR", Vec::new())
                .with_field("Address", ""),
        );
    }

    /// Asks before the page reaches out to other sites.
    pub fn ask_to_fetch(self, addresses: Vec<String>, fetch: impl Fn(Store) + Send + Sync + 'static) {
        let agree = move |store: Store, _: &str| {
            fetch(store);
            Ok(())
        };
        self.ask(
            Ask::new("Fetch from another site?", "Fetch", agree)
                .telling("That site will see this request, and none of your files", addresses),
        );
    }

    pub fn open_link(self, text: &str) -> Result<(), Refusal> {
        Project::from_link(text).map(|project| self.switch_to(Some(project.into())))
    }

    /// Node templates join the topology, and any other text is taken as a file.
    pub fn paste_text(self, text: &str) {
        if !self.paste_nodes(text) {
            self.offer(vec![("pasted.yaml".into(), text.into())], JsValue::UNDEFINED);
        }
    }

    /// Files that supply a missing import join the workspace. Others are opened in its place.
    pub fn offer(self, files: FileList, place: JsValue) {
        let is_wanted = |project: &Project| files.iter().any(|(name, bytes)| project.place_for(name, bytes).is_some());
        let Some(main) = choose_main(&files).filter(|_| !self.readonly.get_untracked()) else { return };
        let project = Project::open(files.clone(), &main);
        let is_part = files.len() == 1 || project.assistant().is_library() || project.dialect().is_none();
        if is_part && self.peek(is_wanted) == Some(true) {
            return self.add_files(files);
        }
        let Err(refusal) = project.require_yaml() else {
            return self.switch_to(Some(Workspace { place, ..project.into() }));
        };
        let is_open = self.status.with_untracked(|status| status.is_open);
        let can_be_mended =
            project.diagnostics().iter().any(|found| matches!(found.code, "yaml-syntax" | "missing-version"));
        if can_be_mended && !is_open {
            return self.switch_to(Some(Workspace { place, ..project.into() }));
        }
        let kept = if is_open { ". Your work is as you left it" } else { "" };
        let notice = Notice::error(format!("`{}` was not opened", file_name(&main)), format!("{refusal}{kept}"));
        let open_anyway = move |store: Store| store.switch_to(Some(Project::open(files.clone(), &main).into()));
        self.tell(if can_be_mended { notice.offering("Open it to repair it", open_anyway) } else { notice });
    }

    pub fn add_files(self, files: FileList) {
        let what =
            if let [(name, _)] = &files[..] { format!("`{}`", file_name(name)) } else { counted(files.len(), "file") };
        let mut replaced = None;
        let added = self.change(Origin::Form, |project| {
            let place = |(name, bytes): (String, Vec<u8>)| {
                (project.place_for(&name, &bytes).unwrap_or_else(|| join(folder(project.main()), &name)), bytes)
            };
            let files: Vec<_> = files.into_iter().map(place).collect();
            replaced = project.paths().into_iter().find(|path| files.iter().any(|(other, _)| other == path));
            Ok(project.add_files(files))
        });
        match (added, replaced) {
            (Ok(()), Some(path)) => self.after_replacing(&path),
            (Ok(()), None) => self.tell(Notice::new(format!("Added {what} to the workspace"), "")),
            (refused, _) => self.report("Nothing was added", refused),
        }
    }

    /// Checks against the first of the files as input values, or against none.
    pub fn use_inputs(self, files: FileList) {
        self.write(|open| {
            open.project.set_inputs(files.first().map(|(name, bytes)| (name.as_str(), &bytes[..])));
            open.inputs = files.first().map(|(name, _)| name.clone());
        });
        self.publish();
        self.show_tab(Tab::Problems);
    }
}
