//! A workspace, and going from one to another. Whatever is shown, the work before it is kept.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::Lens;
use tosca_core::internal::path::file_name;
use wasm_bindgen::JsValue;

use super::{Class, Insight, Notice, Origin, Status, Store, Tab};

pub struct Workspace {
    /// What it is stored under. It is empty for one that must not be stored.
    pub id: String,
    pub project: Project,
    /// That of the main file or its archive.
    pub name: String,
    /// What the user has named it.
    pub title: Option<String>,
    /// The folder or file on disk that it can be saved to, or `undefined`.
    pub place: JsValue,
    /// A drag writes the position into the file.
    pub saves_layout: bool,
    /// Saving the layout has been offered, or chosen.
    pub layout_is_decided: bool,
    pub inputs: Option<String>,
    pub class: Option<Class>,
    pub is_archive: bool,
    pub is_signed: bool,
    /// It was edited before it was stored.
    pub was_edited: bool,
    /// If a host page gave its files, the path of the main one then.
    pub host_entry: Option<String>,
    /// They are the files that this page's host gave last, so the host has them as they were opened.
    pub is_given: bool,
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
            title: None,
            place: JsValue::UNDEFINED,
            saves_layout,
            layout_is_decided: saves_layout,
            inputs: None,
            class: None,
            is_archive: project.archive().is_some(),
            is_signed: project.is_signed(),
            was_edited: false,
            host_entry: None,
            is_given: false,
            project,
        }
    }
}

impl Workspace {
    pub fn is_edited(&self) -> bool {
        self.was_edited || self.project.revision() > 0
    }

    /// What the user knows it by.
    pub fn label(&self) -> String {
        self.title.as_ref().unwrap_or(&self.name).clone()
    }

    pub(super) fn status(&mut self) -> Status {
        if !self.is_archive {
            self.name = file_name(self.project.entry()).into();
        }
        Status {
            is_open: true,
            id: self.id.clone(),
            name: self.name.clone(),
            label: self.label(),
            language: self.project.assistant().language(),
            is_stale: self.project.is_stale(),
            can_undo: self.project.can_undo(),
            can_redo: self.project.can_redo(),
            saves_layout: self.saves_layout,
            inputs: self.inputs.clone(),
            previous: None,
            is_signed: self.is_signed,
            is_on_disk: !self.place.is_undefined() && !self.is_archive,
            left_out: self.project.missed_paths(),
            bulky_files: self.project.bulky_paths().len(),
        }
    }
}

impl Store {
    /// Shows a workspace, or the start screen, and returns what was open.
    pub fn show(self, workspace: Option<Workspace>) -> Option<Workspace> {
        self.view.hand_in();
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

    /// The same at the user's wish: the host is told, and the user can go back to what was open.
    pub fn switch_to(self, workspace: Option<Workspace>) {
        let old = self.show(workspace);
        let paths = self.peek(Project::paths).or_else(|| old.as_ref().map(|old| old.project.paths()));
        self.announce(&paths.unwrap_or_default(), Origin::Open);
        if let Some(old) = old.filter(|old| !old.id.is_empty() && !self.is_open_now(&old.id)) {
            let is_edited = old.project.revision() > 0;
            self.keep_as_previous(old, is_edited);
        }
    }

    pub(super) fn keep_as_previous(self, old: Workspace, is_edited: bool) {
        let name = old.label();
        self.previous.set_value(Some(old));
        self.refresh_status();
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
}
