//! A project as the page has it open.

use tosca_analysis::layout_comment;
use tosca_analysis::orchestrator::{Orchestrator, suggested};
use tosca_core::Project;
use tosca_ide::lessons::Attempt;
use tosca_ide::packaging::large_files;
use tosca_ide::summary;
use tosca_syntax::source::path::file_name;
use wasm_bindgen::JsValue;

use super::Status;
use super::stored::StoredParts;

pub struct Workspace {
    /// What it is stored under.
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
    /// The user's choice, as the project's configuration has it. The host's wins over it.
    pub orchestrator: Option<Option<Orchestrator>>,
    pub learning: Option<Attempt>,
    pub is_archive: bool,
    pub is_signed: bool,
    /// It was edited before it was stored.
    pub was_edited: bool,
    /// If a host page gave its files, the path of the main one then.
    pub host_entry: Option<String>,
    /// They are the files that this page's host gave last, so the host has them as they were opened.
    pub is_given: bool,
    pub parts: StoredParts,
}

pub fn new_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 2f64.powi(48)) as u64)
}

impl From<Project> for Workspace {
    fn from(project: Project) -> Self {
        let saves_layout = layout_comment::has_block(&project.snapshot().sources().main().source);
        Self {
            id: new_id(),
            name: file_name(project.archive().map_or(project.snapshot().entry(), |(archive, _)| archive)).into(),
            title: None,
            place: JsValue::UNDEFINED,
            saves_layout,
            layout_is_decided: saves_layout,
            inputs: None,
            orchestrator: project.config().orchestrator,
            learning: None,
            is_archive: project.archive().is_some(),
            is_signed: project.is_signed(),
            was_edited: false,
            host_entry: None,
            is_given: false,
            parts: StoredParts::default(),
            project,
        }
    }
}

impl Workspace {
    pub fn is_edited(&self) -> bool {
        self.was_edited || self.project.history().revision() > 0
    }

    /// The path of the main file that the host gave, if these are the files that it gave last.
    pub fn given_entry(&self) -> Option<&str> {
        self.host_entry.as_deref().filter(|_| self.is_given)
    }

    /// What the user knows it by.
    pub fn label(&self) -> String {
        self.title.as_ref().unwrap_or(&self.name).clone()
    }

    pub fn status(&mut self) -> Status {
        if !self.is_archive {
            self.name = file_name(self.project.snapshot().entry()).into();
        }
        let is_undecided =
            self.project.config().orchestrator.or(self.project.snapshot().orchestrator().map(Some)).is_none();
        Status {
            is_open: true,
            id: self.id.clone(),
            name: self.name.clone(),
            label: self.label(),
            language: summary::language(self.project.topology()),
            orchestrator: self.project.snapshot().orchestrator(),
            suggested: suggested(self.project.topology().sources()).filter(|_| is_undecided),
            is_stale: !self.project.snapshot().is_yaml(),
            can_undo: self.project.history().can_undo(),
            can_redo: self.project.history().can_redo(),
            saves_layout: self.saves_layout,
            inputs: self.inputs.clone(),
            previous: None,
            left_lesson: None,
            is_signed: self.is_signed,
            is_on_disk: !self.place.is_undefined() && !self.is_archive,
            bulky_files: large_files::bulky_paths(self.project.store()).len(),
        }
    }
}
