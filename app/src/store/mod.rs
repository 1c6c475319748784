//! The open project, and the signals that the views read.
//!
//! Every change to the project goes through [`Store::change`], which refuses it when the element
//! is read-only, and then publishes the result once.

mod actions;
mod growing;
mod notice;
mod package;
mod preferences;
mod workspace;

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use serde::Serialize;
use serde_json::json;
use tosca_core::internal::{Connect, EditorChange, Scene, Selection};
use tosca_core::report::{Diagnostic, Place};
use tosca_core::{Project, Refusal};

pub use growing::LooseEnd;
pub use notice::Notice;
pub use preferences::{Preferences, Theme};
pub use workspace::Workspace;

use crate::canvas::View;
use crate::host::{Host, json};

/// How long typing must pause before the text is analysed, in milliseconds.
const TYPING_PAUSE: u32 = 140;
/// Typing that pauses for longer starts a new step of the history.
const STEP_PAUSE: f64 = 900.0;

/// What made a change, as the `change` event tells it.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Api,
    Canvas,
    Form,
    Editor,
    Undo,
    Redo,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Tab {
    #[default]
    Yaml,
    Problems,
}

/// What the bars and menus show of the project.
#[derive(Clone, PartialEq, Default)]
pub struct Status {
    pub is_open: bool,
    pub name: String,
    pub language: Option<&'static str>,
    pub is_stale: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub saves_layout: bool,
    /// The name of the file of input values, if there is one.
    pub inputs: Option<String>,
    /// The name of the workspace that this one replaced.
    pub previous: Option<String>,
    pub is_signed: bool,
    pub left_out: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Store {
    workspace: StoredValue<Option<Workspace>, LocalStorage>,
    previous: StoredValue<Option<Workspace>, LocalStorage>,
    /// The analysis that typing has asked for, and when the last key came.
    typing: StoredValue<Option<Timeout>, LocalStorage>,
    last_typed: StoredValue<f64>,
    published: Trigger,
    pub host: StoredValue<Host, LocalStorage>,
    pub view: View,
    pub status: RwSignal<Status>,
    pub scene: RwSignal<Arc<Scene>>,
    pub diagnostics: RwSignal<Arc<Vec<Diagnostic>>>,
    pub selection: RwSignal<Selection>,
    /// Counts the workspaces that have been shown.
    pub opened: RwSignal<u32>,
    pub readonly: RwSignal<bool>,
    pub host_theme: RwSignal<Theme>,
    pub preferences: RwSignal<Preferences>,
    /// `None` when nothing is stored.
    pub saved: RwSignal<Option<bool>>,
    pub notice: RwSignal<Option<Notice>>,
    /// A wire that waits for answers.
    pub asking: RwSignal<Option<Connect>>,
    pub tab: RwSignal<Tab>,
    /// A place that the YAML pane is to show.
    pub wanted_place: RwSignal<Option<Place>>,
    /// The same, without taking the focus.
    pub wanted_line: RwSignal<Option<Place>>,
    /// The types are shown in place of the topology.
    pub shows_types: RwSignal<bool>,
}

/// Sets a signal only if that changes it.
pub fn refresh<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) -> bool {
    let differs = signal.with_untracked(|old| *old != value);
    if differs {
        signal.set(value);
    }
    differs
}

impl Store {
    pub fn new(host: Host, storage_key: Option<String>) -> Self {
        let scene = RwSignal::default();
        Self {
            workspace: StoredValue::new_local(None),
            previous: StoredValue::new_local(None),
            typing: StoredValue::new_local(None),
            last_typed: StoredValue::new(0.0),
            published: Trigger::new(),
            host: StoredValue::new_local(host),
            view: View::new(scene),
            status: RwSignal::default(),
            scene,
            diagnostics: RwSignal::default(),
            selection: RwSignal::default(),
            opened: RwSignal::new(0),
            readonly: RwSignal::new(false),
            host_theme: RwSignal::default(),
            preferences: Preferences::signal(storage_key),
            saved: RwSignal::new(None),
            notice: RwSignal::new(None),
            asking: RwSignal::new(None),
            tab: RwSignal::default(),
            wanted_place: RwSignal::new(None),
            wanted_line: RwSignal::new(None),
            shows_types: RwSignal::new(false),
        }
    }

    /// Reads the project without subscribing to it.
    pub fn peek<T>(self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        self.workspace.try_with_value(|open| open.as_ref().map(|open| read(&open.project))).flatten()
    }

    /// Reads the project, and runs again after each change.
    pub fn read<T>(self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        self.published.track();
        self.peek(read)
    }

    fn write<T>(self, write: impl FnOnce(&mut Workspace) -> T) -> Option<T> {
        self.workspace.try_update_value(|open| open.as_mut().map(write)).flatten()
    }

    /// Whether gestures and forms can change the topology now.
    pub fn is_editable(self) -> bool {
        !self.readonly.get() && self.status.with(|status| status.is_open && !status.is_stale)
    }

    /// `change` returns the paths that it changed.
    pub fn change(
        self,
        origin: Origin,
        change: impl FnOnce(&mut Project) -> Result<Vec<String>, Refusal>,
    ) -> Result<(), Refusal> {
        if self.readonly.get_untracked() {
            return Err(Refusal::new("read-only", "this designer is read-only"));
        }
        self.settle();
        let paths = self
            .write(|open| change(&mut open.project))
            .unwrap_or_else(|| Err(Refusal::new("not-yaml", "no file is open")))?;
        self.publish();
        self.announce(&paths, origin);
        Ok(())
    }

    pub fn undo(self) -> Result<(), Refusal> {
        self.change(Origin::Undo, |project| {
            project.undo().ok_or_else(|| Refusal::new("no-history", "there is nothing to undo"))
        })
    }

    pub fn redo(self) -> Result<(), Refusal> {
        self.change(Origin::Redo, |project| {
            project.redo().ok_or_else(|| Refusal::new("no-history", "there is nothing to redo"))
        })
    }

    /// Takes in what was typed. It is analysed when the typing pauses.
    pub fn type_in(self, path: &str, changes: &[EditorChange]) {
        let now = js_sys::Date::now();
        self.write(|open| open.project.type_in(path, changes, now - self.last_typed.get_value() < STEP_PAUSE));
        self.last_typed.set_value(now);
        self.typing.set_value(Some(Timeout::new(TYPING_PAUSE, move || self.settle())));
        self.announce(&[path.into()], Origin::Editor);
    }

    /// Analyses what has been typed, if anything.
    pub fn settle(self) {
        if self.typing.try_update_value(Option::take).flatten().is_some() {
            self.write(|open| open.project.settle());
            self.publish();
        }
    }

    pub fn select(self, selection: Selection) {
        self.write(|open| open.project.select(selection));
        self.publish_selection();
    }

    fn announce(self, paths: &[String], origin: Origin) {
        if !paths.is_empty() {
            let detail = json!({"paths": paths, "revision": self.peek(Project::revision), "origin": origin});
            self.host.with_value(|host| host.emit("change", &json(&detail)));
        }
    }

    fn publish_selection(self) {
        let selection = self.peek(|project| project.selection().clone()).unwrap_or_default();
        let detail = json(&selection);
        if refresh(self.selection, selection) {
            self.host.with_value(|host| host.emit("select", &detail));
        }
    }

    fn publish(self) {
        self.view.cancel();
        refresh(self.asking, None);
        self.scene.set(self.peek(Project::scene).unwrap_or_default());
        refresh(self.diagnostics, Arc::new(self.peek(Project::diagnostics).unwrap_or_default()));
        let status = self.workspace.with_value(|open| open.as_ref().map(Workspace::status)).unwrap_or_default();
        refresh(
            self.status,
            Status { previous: self.previous.with_value(|previous| Some(previous.as_ref()?.name.clone())), ..status },
        );
        self.publish_selection();
        self.published.notify();
        self.host.with_value(Host::touch);
    }
}
