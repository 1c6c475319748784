//! A workspace as the browser stores it. `docs/formats.md` describes the form, and `app/js/shelf.ts` keeps it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use tosca_core::Project;
use tosca_core::internal::{Difference, Encodings, Fingerprint, Frame, Point};
use wasm_bindgen::JsValue;

use super::{Preview, Store, Workspace};
use crate::host::{Host, files_from, files_to, json};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    name: String,
    entry: String,
    main: String,
    positions: Vec<(String, Point)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_positions: Vec<(String, Vec<(String, Point)>)>,
    saves_layout: bool,
    layout_is_decided: bool,
    is_archive: bool,
    is_signed: bool,
    is_edited: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    host_entry: Option<String>,
    left_out: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    fingerprints: BTreeMap<String, Fingerprint>,
    /// The files that it did not have when it was opened.
    added: Vec<String>,
    #[serde(default)]
    frame: Frame,
    encodings: Option<Encodings>,
}

impl Workspace {
    /// `[id, state, files, originals, place, preview, title]`. The originals are those of the changed files.
    pub fn snapshot(&self) -> js_sys::Array {
        let (project, bulky, changed) = (&self.project, self.project.bulky_paths(), self.project.changed_files());
        let files = project
            .paths()
            .into_iter()
            .filter(|path| !bulky.contains(path))
            .filter_map(|path| project.bytes(&path).map(|bytes| (path, bytes)));
        let originals = changed
            .iter()
            .filter(|(path, _)| !bulky.contains(path))
            .filter_map(|(path, _)| Some((path.clone(), project.original_bytes(path)?)));
        let state = State {
            version: VERSION,
            name: self.name.clone(),
            entry: project.entry().into(),
            main: project.main().into(),
            positions: project.positions(),
            other_positions: project.other_positions(),
            saves_layout: self.saves_layout,
            layout_is_decided: self.layout_is_decided,
            is_archive: self.is_archive,
            is_signed: self.is_signed,
            is_edited: self.is_edited(),
            host_entry: self.host_entry.clone(),
            frame: project.frame().clone(),
            encodings: Some(project.encodings()),
            left_out: [&bulky[..], &project.absent_paths()].concat(),
            fingerprints: project.fingerprints(),
            added: changed.iter().filter(|(_, how)| *how == Difference::Added).map(|(path, _)| path.clone()).collect(),
        };
        let snapshot = js_sys::Array::of5(
            &(&self.id).into(),
            &json(&state).into(),
            &files_to(&files.collect()),
            &files_to(&originals.collect()),
            &self.place,
        );
        snapshot.push(&json(&Preview::of(project)).into());
        snapshot.push(&self.title.clone().into());
        snapshot
    }

    /// `None` if a later release stored it.
    pub fn restored(snapshot: &js_sys::Array) -> Option<Self> {
        let state = serde_json::from_str::<State>(&snapshot.get(1).as_string()?)
            .ok()
            .filter(|state| state.version == VERSION)?;
        let mut project = Project::open_stored(files_from(&snapshot.get(2)), &state.entry, state.encodings.as_ref());
        project.forget_digests();
        project.set_frame(state.frame);
        project.set_absent(&state.left_out, &state.fingerprints);
        _ = project.show_topology(&state.main);
        project.restore_positions(&state.positions);
        project.restore_other_positions(&state.other_positions);
        files_from(&snapshot.get(3)).into_iter().for_each(|(path, bytes)| project.set_original(&path, Some(bytes)));
        state.added.iter().for_each(|path| project.set_original(path, None));
        let State { name, saves_layout, layout_is_decided, is_archive, is_signed, is_edited: was_edited, .. } = state;
        Some(Self {
            id: snapshot.get(0).as_string()?,
            place: snapshot.get(4),
            name,
            saves_layout,
            layout_is_decided,
            is_archive,
            is_signed,
            was_edited,
            host_entry: state.host_entry,
            ..project.into()
        })
    }
}

impl Store {
    /// The workspaces that have been put aside since the last call, and then the open one or `undefined`.
    pub fn snapshots(self) -> js_sys::Array {
        let open =
            self.workspace.with_value(|open| open.as_ref().map_or(JsValue::UNDEFINED, |open| open.snapshot().into()));
        self.put_aside.try_update_value(std::mem::take).into_iter().flatten().map(JsValue::from).chain([open]).collect()
    }

    /// Another tab has stored its own version of the workspace with the id `theirs`. This one goes on under a new id.
    pub fn fork(self, theirs: &str) {
        self.write(|open| (open.id == theirs).then(|| open.id = super::workspace::new_id()));
        self.refresh_status();
        self.host.with_value(Host::touch);
    }

    pub fn is_open_now(self, id: &str) -> bool {
        self.workspace.with_value(|open| open.as_ref().is_some_and(|open| open.id == id))
    }
}
