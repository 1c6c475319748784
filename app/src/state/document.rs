//! The open workspace, and what is published of it after each change.

use std::rc::Rc;
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_analysis::orchestrator::Orchestrator;
use tosca_core::Project;
use tosca_core::report::Diagnostic;
use tosca_words::{Language, Speaking};

use super::Workspace;

/// What the bars and menus show of the project.
#[derive(Clone, PartialEq, Default)]
pub struct Status {
    pub is_open: bool,
    /// See [`Workspace`] for these three.
    pub id: String,
    pub name: String,
    pub label: String,
    pub language: Option<&'static str>,
    pub orchestrator: Option<Orchestrator>,
    /// The one that the files seem to be for, while nobody has chosen.
    pub suggested: Option<Orchestrator>,
    pub is_stale: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub saves_layout: bool,
    /// The name of the file of input values, if there is one.
    pub inputs: Option<String>,
    /// The name of the workspace that this one replaced.
    pub previous: Option<String>,
    /// The title of the lesson that was left last, while none is open.
    pub left_lesson: Option<String>,
    pub is_signed: bool,
    pub is_on_disk: bool,
    /// How many of the files at hand are too large to store.
    pub bulky_files: usize,
}

#[derive(Default)]
pub struct DocumentStore {
    pub workspace: StoredValue<Option<Workspace>, LocalStorage>,
    pub status: RwSignal<Status>,
    pub diagnostics: RwSignal<Arc<Vec<Diagnostic>>>,
    /// Counts the workspaces that have been shown.
    pub opened: RwSignal<u32>,
    pub readonly: RwSignal<bool>,
    /// The last change came from the host page, and so must not move the user's cursor.
    pub is_by_host: StoredValue<bool>,
    pub published: Trigger,
    /// The analysis that typing has asked for.
    pub typing: StoredValue<Option<Timeout>, LocalStorage>,
    /// When the last key came.
    pub last_typed: StoredValue<f64>,
    /// The last analysis took too long to run after each key.
    pub is_slow: StoredValue<bool>,
    /// That of the interface, in which the project is asked too. `None` is English.
    pub language: StoredValue<Option<Rc<Language>>, LocalStorage>,
    /// Counts the languages that have been set.
    pub languages: RwSignal<u32>,
}

impl DocumentStore {
    /// Hundreds of texts call it.
    #[inline(never)]
    pub fn speaking(&self) -> Speaking {
        Speaking::new(self.language.try_get_value().flatten())
    }

    pub fn speak<T>(&self, work: impl FnOnce() -> T) -> T {
        let _speaking = self.speaking();
        work()
    }

    /// Reads the workspace without subscribing to it.
    pub fn with<T>(&self, read: impl FnOnce(&Workspace) -> T) -> Option<T> {
        let _speaking = self.speaking();
        self.workspace.try_with_value(|open| open.as_ref().map(read)).flatten()
    }

    /// Reads the project without subscribing to it.
    pub fn peek<T>(&self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        self.with(|open| read(&open.project))
    }

    /// Reads the project, and runs again after each change.
    pub fn read<T>(&self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        self.published.track();
        self.peek(read)
    }

    /// It tells no view. An edit goes through `edits::change`.
    pub fn write<T>(&self, write: impl FnOnce(&mut Workspace) -> T) -> Option<T> {
        let _speaking = self.speaking();
        self.workspace.try_update_value(|open| open.as_mut().map(write)).flatten()
    }

    /// Whether gestures and forms can change the topology now.
    pub fn is_editable(&self) -> bool {
        !self.readonly.get() && self.status.with(|status| status.is_open && !status.is_stale)
    }
}
