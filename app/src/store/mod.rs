//! The open project, and the signals that the views read.
//!
//! Every change to the project goes through [`Store::change`], which refuses it when the element
//! is read-only, and then publishes the result once.

mod actions;
mod asking;
mod clipboard;
mod encodings;
mod exports;
mod filing;
mod giving;
mod growing;
mod in_view;
mod learning;
mod looking;
mod modelling;
mod notice;
mod opening;
mod options;
mod package;
mod png;
mod preferences;
mod preview;
mod recents;
mod saving;
mod stored;
mod workspace;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use serde::Serialize;
use serde_json::json;
use tosca_core::internal::{Cause, Comparison, Covering, EditorChange, Lens, Mark, Overlay, Point, Scene, Selection};
use tosca_core::report::{Diagnostic, Place};
use tosca_core::{Project, Refusal};

pub use asking::{Action, Ask, Choice, Chooser, Command, Dialog, Groups, command};
pub use learning::Class;
pub use looking::Insight;
pub use modelling::type_choices;
pub use notice::Notice;
pub use options::Options;
pub use preferences::{Preferences, Theme};
pub use preview::Preview;
pub use recents::Recent;
pub use workspace::Workspace;

use crate::host::{FileList, Host, json};
use crate::signals::refresh;
use crate::viewport::{View, focus_within};

/// An analysis that takes longer than this, in milliseconds, waits for the typing to pause.
const QUICK_ANALYSIS: f64 = 50.0;
const TYPING_PAUSE: u32 = 200;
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
    /// Another workspace took the place of the one that was open.
    Open,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Tab {
    #[default]
    Yaml,
    Problems,
    Changes,
}

/// What the bars and menus show of the project.
#[derive(Clone, PartialEq, Default)]
pub struct Status {
    pub is_open: bool,
    /// See [`Workspace`] for these three.
    pub id: String,
    pub name: String,
    pub label: String,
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
    pub is_on_disk: bool,
    pub left_out: Vec<String>,
    /// How many of the files at hand are too large to store.
    pub bulky_files: usize,
}

/// Nearly every closure of every view holds one, so it is a single pointer: by value, the views would not fit on
/// the stack. What the signals hold is freed with the element; only their handles, under 1 kB, stay behind.
#[derive(Clone, Copy)]
pub struct Store(&'static Signals);

impl std::ops::Deref for Store {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        self.0
    }
}

pub struct Signals {
    workspace: StoredValue<Option<Workspace>, LocalStorage>,
    previous: StoredValue<Option<Workspace>, LocalStorage>,
    /// The analysis that typing has asked for, and when the last key came.
    typing: StoredValue<Option<Timeout>, LocalStorage>,
    last_typed: StoredValue<f64>,
    is_slow: StoredValue<bool>,
    published: Trigger,
    /// Snapshots of the workspaces that were replaced before they could be stored.
    put_aside: StoredValue<Vec<js_sys::Array>, LocalStorage>,
    /// The save to disk that is under way, and then those that wait for it.
    saves: StoredValue<VecDeque<saving::Save>>,
    /// The version that is being compared with.
    baseline: StoredValue<Option<Project>, LocalStorage>,
    /// What the host page supplies.
    libraries: StoredValue<FileList>,
    statuses: StoredValue<HashMap<String, Mark>>,
    /// The last change came from the host page, and so must not move the user's cursor.
    pub is_by_host: StoredValue<bool>,
    pub options: RwSignal<Options>,
    pub class: RwSignal<Option<Class>>,
    /// The address and title of each lesson of the built-in course, once it has been begun.
    pub course: RwSignal<Vec<(String, String)>>,
    pub lens: RwSignal<Lens>,
    pub insight: RwSignal<Insight>,
    pub overlay: RwSignal<Arc<Overlay>>,
    pub coverings: RwSignal<Vec<Covering>>,
    pub comparison: RwSignal<Option<Arc<Comparison>>>,
    pub recents: RwSignal<Vec<Recent>>,
    /// The id under which another tab has stored its own version of this workspace.
    pub conflict: RwSignal<Option<String>>,
    /// What is under way, if it takes long.
    pub busy: RwSignal<Option<String>>,
    pub announcement: RwSignal<String>,
    pub chooser: RwSignal<Option<Chooser>>,
    pub context_menu: RwSignal<Option<(Point, Groups)>>,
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
    /// Why the last attempt to store failed.
    pub storage_fault: RwSignal<Option<String>>,
    pub notice: RwSignal<Option<Notice>>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub tab: RwSignal<Tab>,
    /// A place that the YAML pane is to show.
    pub wanted_place: RwSignal<Option<Place>>,
    /// The file in that pane, if it is not the main one.
    pub shown_file: RwSignal<Option<String>>,
    /// The types are shown in place of the topology.
    pub shows_types: RwSignal<bool>,
}

impl Store {
    pub fn new(host: Host, storage_key: Option<String>) -> Self {
        let scene = RwSignal::default();
        Self(Box::leak(Box::new(Signals {
            workspace: StoredValue::new_local(None),
            previous: StoredValue::new_local(None),
            typing: StoredValue::new_local(None),
            last_typed: StoredValue::new(0.0),
            is_slow: StoredValue::new(false),
            published: Trigger::new(),
            put_aside: StoredValue::new_local(Vec::new()),
            saves: StoredValue::default(),
            baseline: StoredValue::new_local(None),
            libraries: StoredValue::default(),
            statuses: StoredValue::default(),
            is_by_host: StoredValue::new(false),
            options: RwSignal::default(),
            class: RwSignal::default(),
            course: RwSignal::default(),
            lens: RwSignal::default(),
            insight: RwSignal::default(),
            overlay: RwSignal::default(),
            coverings: RwSignal::default(),
            comparison: RwSignal::default(),
            recents: RwSignal::default(),
            conflict: RwSignal::default(),
            busy: RwSignal::default(),
            announcement: RwSignal::default(),
            chooser: RwSignal::default(),
            context_menu: RwSignal::default(),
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
            storage_fault: RwSignal::new(None),
            notice: RwSignal::new(None),
            dialog: RwSignal::new(None),
            tab: RwSignal::default(),
            wanted_place: RwSignal::new(None),
            shown_file: RwSignal::new(None),
            shows_types: RwSignal::new(false),
        })))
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

    pub fn write<T>(self, write: impl FnOnce(&mut Workspace) -> T) -> Option<T> {
        self.workspace.try_update_value(|open| open.as_mut().map(write)).flatten()
    }

    /// Whether gestures and forms can change the topology now.
    pub fn is_editable(self) -> bool {
        !self.readonly.get() && self.status.with(|status| status.is_open && !status.is_stale)
    }

    /// The nested view places the cards itself.
    pub fn can_move(self) -> bool {
        self.is_editable() && self.shows_topology() && !self.lens.read().is_nested
    }

    /// Moves the focus once what is to take it has been drawn.
    pub fn focus_later(self, selector: &'static str) {
        request_animation_frame(move || self.view.root().into_iter().for_each(|root| focus_within(&root, selector)));
    }

    /// `change` returns the paths that it changed.
    pub fn change(
        self,
        origin: Origin,
        change: impl FnOnce(&mut Project) -> Result<Vec<String>, Refusal>,
    ) -> Result<(), Refusal> {
        if self.readonly.get_untracked() {
            return Err(Cause::ReadOnly.because("this designer is read-only"));
        }
        self.settle();
        let entry = || self.peek(|project| project.entry().to_owned());
        let old_entry = entry();
        let mut paths = self
            .write(|open| change(&mut open.project))
            .unwrap_or_else(|| Err(Cause::NotYaml.because("no file is open")))?;
        // With another main file the element has another `value`, though no text has changed.
        let new_entry = entry().filter(|entry| Some(entry) != old_entry.as_ref() && !paths.contains(entry));
        paths.extend(new_entry);
        self.is_by_host.set_value(origin == Origin::Api);
        self.view.keep_focus();
        self.publish();
        self.announce(&paths, origin);
        Ok(())
    }

    pub fn undo(self) -> Result<(), Refusal> {
        self.change(Origin::Undo, |project| {
            project.undo().ok_or_else(|| Cause::NoHistory.because("there is nothing to undo"))
        })
    }

    pub fn redo(self) -> Result<(), Refusal> {
        self.change(Origin::Redo, |project| {
            project.redo().ok_or_else(|| Cause::NoHistory.because("there is nothing to redo"))
        })
    }

    /// Takes in what was typed. It is analysed after the editor has shown it.
    pub fn type_in(self, path: &str, changes: &[EditorChange]) {
        let now = js_sys::Date::now();
        self.write(|open| open.project.type_in(path, changes, now - self.last_typed.get_value() < STEP_PAUSE));
        self.last_typed.set_value(now);
        self.typing.set_value(Some(Timeout::new(TYPING_PAUSE, move || self.settle())));
        if !self.is_slow.get_value() {
            request_animation_frame(move || set_timeout(move || self.settle(), std::time::Duration::ZERO));
        }
        self.announce(&[path.into()], Origin::Editor);
    }

    /// Analyses what has been typed, if anything.
    pub fn settle(self) {
        if self.typing.try_update_value(Option::take).flatten().is_some() {
            let start = js_sys::Date::now();
            self.write(|open| open.project.settle());
            self.publish();
            self.is_slow.set_value(js_sys::Date::now() - start > QUICK_ANALYSIS);
        }
    }

    pub fn select(self, selection: Selection) {
        self.view.keep_focus();
        self.write(|open| open.project.select(selection));
        self.publish_selection();
    }

    fn announce(self, paths: &[String], origin: Origin) {
        self.withdraw_undo(origin);
        if !paths.is_empty() {
            let revision = self.peek(Project::revision).unwrap_or_default();
            let detail = json!({"paths": paths, "revision": revision, "origin": origin});
            self.host.with_value(|host| host.emit("change", &json(&detail)));
        }
    }

    fn publish_selection(self) {
        let selection = self.peek(|project| project.selection().clone()).unwrap_or_default();
        let detail = json(&selection);
        let is_news = self.selection.with_untracked(json) != detail;
        refresh(
            self.view.gripped,
            Some(&selection.edges[..])
                .filter(|_| untrack(|| self.is_editable()))
                .and_then(|edges| <&[_; 1]>::try_from(edges).ok())
                .map(|[only]| only.clone()),
        );
        refresh(self.selection, selection);
        if is_news {
            self.host.with_value(|host| host.emit("select", &detail));
        }
    }

    /// After a change. What was begun before it ends, since it may be about something that has gone.
    pub fn publish(self) {
        self.view.cancel();
        self.dialog.maybe_update(|dialog| dialog.take().is_some());
        self.chooser.maybe_update(|chooser| chooser.take().is_some());
        self.context_menu.maybe_update(|menu| menu.take().is_some());
        self.refresh_views();
    }

    fn refresh_views(self) {
        self.draw();
        refresh(self.class, self.write(|open| open.class.clone()).flatten());
        refresh(self.coverings, self.peek(Project::coverings).unwrap_or_default());
        refresh(self.diagnostics, Arc::new(self.peek(Project::diagnostics).unwrap_or_default()));
        self.refresh_status();
        self.publish_selection();
        self.published.notify();
        self.host.with_value(Host::touch);
    }

    fn refresh_status(self) {
        let status = self.write(Workspace::status).unwrap_or_default();
        let previous = self.previous.with_value(|previous| previous.as_ref().map(Workspace::label));
        refresh(self.status, Status { previous, ..status });
    }
}
