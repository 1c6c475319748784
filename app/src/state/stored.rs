//! A workspace as the browser stores it. `docs/formats.md` describes the form, and `app/js/workspace-db.ts` keeps it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use tosca_analysis::csar::ArchiveMetadata;
use tosca_analysis::files::{Content, Fingerprint};
use tosca_analysis::orchestrator::Orchestrator;
use tosca_bridge::files_from;
use tosca_core::Project;
use tosca_diagram::layout::Point;
use tosca_ide::diff::Difference;
use tosca_ide::encodings::{self, Encodings};
use tosca_ide::lessons::Attempt;
use tosca_ide::packaging::large_files;
use tosca_ide::saving;
use tosca_syntax::sorted;
use tsify::Tsify;
use wasm_bindgen::{JsCast, JsValue};

use super::Workspace;
use crate::host::Stored;
use crate::tools::Calls;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, Tsify)]
struct StoredState {
    version: u32,
    name: String,
    entry: String,
    main: String,
    #[tsify(type = "unknown")]
    positions: Vec<(String, Point)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(type = "unknown")]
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
    #[tsify(type = "unknown")]
    fingerprints: BTreeMap<String, Fingerprint>,
    /// The files that it did not have when it was opened.
    added: Vec<String>,
    #[serde(default)]
    #[tsify(type = "unknown")]
    frame: ArchiveMetadata,
    #[tsify(optional, type = "Record<string, string>")]
    encodings: Option<Encodings>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    orchestrator: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "unknown")]
    attempt: Option<Attempt>,
}

/// What has been made from each file's content, so that it is made again only when the file has changed.
struct PerFile<T>(RefCell<HashMap<String, (Content, T)>>);

impl<T> Default for PerFile<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> PerFile<T> {
    /// It forgets the files that are not among these.
    fn of<'a>(
        &self,
        files: impl Iterator<Item = (&'a String, &'a Content)>,
        make: impl Fn(&Content) -> Option<T>,
    ) -> Vec<(String, T)> {
        let before = self.0.take();
        let made = files.filter_map(|(path, content)| {
            let is_same = |old: &Content| match (old, content) {
                (Content::Bytes(old), Content::Bytes(new)) => Arc::ptr_eq(old, new),
                _ => old == content,
            };
            let known = before.get(path).filter(|(old, _)| is_same(old)).map(|(_, made)| made.clone());
            let made = known.or_else(|| make(content))?;
            self.0.borrow_mut().insert(path.clone(), (content.clone(), made.clone()));
            Some((path.clone(), made))
        });
        made.collect()
    }
}

/// A workspace is stored after each change. Only the files that have changed are copied to JavaScript, or measured.
#[derive(Default)]
pub struct StoredParts {
    files: PerFile<Uint8Array>,
    originals: PerFile<Uint8Array>,
    fingerprints: PerFile<Fingerprint>,
}

fn copied<'a>(known: &PerFile<Uint8Array>, files: impl Iterator<Item = (&'a String, &'a Content)>) -> Array {
    let files = known.of(files, |content| Some(content.to_bytes().ok()?[..].into()));
    files.into_iter().map(|(path, bytes)| Array::of2(&path.into(), &bytes)).collect()
}

fn json(value: &impl Serialize) -> JsValue {
    serde_json::to_string(value).map_or(JsValue::UNDEFINED, JsValue::from)
}

impl Workspace {
    /// `[id, state, files, originals, place, preview, title]`. The originals are those of the changed files.
    ///
    /// The preview and the fingerprints of large files take the tools. It is stored again when those have come.
    pub fn stored(&self, tools: Option<&Calls>, has_preview: bool) -> Stored {
        let project = &self.project;
        let store = project.store();
        let bulky = large_files::bulky_paths(store);
        let changed = saving::changed_files(store);
        let files = store.contents.iter().filter(|(path, _)| !bulky.contains(path));
        let originals = changed.iter().filter(|(path, _)| !bulky.contains(path));
        let originals = originals.filter_map(|(path, _)| store.saved.get_key_value(path));
        let of_absent = store.absent.iter().filter_map(|(path, print)| Some((path.clone(), (*print)?)));
        let of_present = self.parts.fingerprints.of(store.contents.iter(), |content| (tools?.fingerprint)(content));
        let (positions, other_positions) = project.positions();
        let state = StoredState {
            version: VERSION,
            name: self.name.clone(),
            entry: project.config().entry.clone(),
            main: project.main().into(),
            positions,
            other_positions,
            saves_layout: self.saves_layout,
            layout_is_decided: self.layout_is_decided,
            is_archive: self.is_archive,
            is_signed: self.is_signed,
            is_edited: self.is_edited(),
            host_entry: self.host_entry.clone(),
            frame: store.archive.as_ref().clone(),
            encodings: Some(encodings::encodings(store)),
            orchestrator: self.orchestrator.map(|choice| Orchestrator::name_of_choice(choice).into()),
            attempt: self.learning.clone(),
            left_out: [&bulky[..], &large_files::absent_paths(store)].concat(),
            fingerprints: sorted::tree(of_absent.chain(of_present)),
            added: changed.iter().filter(|(_, how)| *how == Difference::Added).map(|(path, _)| path.clone()).collect(),
        };
        let parts = [
            JsValue::from(&self.id),
            json(&state),
            copied(&self.parts.files, files).into(),
            copied(&self.parts.originals, originals).into(),
            self.place.clone(),
            tools.filter(|_| has_preview).and_then(|tools| (tools.preview)(project)).into(),
            self.title.clone().into(),
        ];
        Array::from_iter(parts).unchecked_into()
    }

    /// `None` if a later release stored it.
    pub fn restored(stored: &Stored) -> Option<Self> {
        let state: StoredState = serde_json::from_str(&stored.get(1).as_string()?).ok()?;
        if state.version != VERSION {
            return None;
        }
        let mut store = encodings::stored_files(files_from(&stored.get(2)), &state.entry, state.encodings.as_ref());
        store.archive = Arc::new(state.frame);
        store.absent =
            state.left_out.iter().map(|path| (path.clone(), state.fingerprints.get(path).copied())).collect();
        let mut project = Project::reopen(store, &state.entry, &state.main);
        project.restore_orchestrator(state.orchestrator.as_deref());
        project.restore_positions(&state.positions, &state.other_positions);
        files_from(&stored.get(3)).into_iter().for_each(|(path, bytes)| project.mark_saved(&path, Some(bytes)));
        state.added.iter().for_each(|path| project.mark_saved(path, None));
        Some(Self {
            id: stored.get(0).as_string()?,
            place: stored.get(4),
            name: state.name,
            saves_layout: state.saves_layout,
            layout_is_decided: state.layout_is_decided,
            is_archive: state.is_archive,
            is_signed: state.is_signed,
            was_edited: state.is_edited,
            host_entry: state.host_entry,
            learning: state.attempt,
            ..project.into()
        })
    }
}
