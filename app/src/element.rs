//! The element's methods, as its JavaScript half calls them. Structured values cross as JSON.

use js_sys::Array;
use leptos::prelude::*;
use serde_json::json;
use tosca_core::{Op, Project, Refusal};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DomRect, HtmlElement, KeyboardEvent};

use crate::host::{Host, files_from, files_to, json};
use crate::shell;
use crate::store::{Origin, Store, Theme};

/// Calls `report` with the message of a panic, after which no designer on the page can be used.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(report: js_sys::Function) {
    let report = StoredValue::new_local(report);
    std::panic::set_hook(Box::new(move |panic| {
        report.try_with_value(|report| report.call1(&JsValue::NULL, &panic.to_string().into()).is_ok());
    }));
}

#[wasm_bindgen]
pub struct Designer {
    store: Store,
    /// Dropping these unmounts the views, and then frees the store.
    _mounted: (Box<dyn std::any::Any>, Owner),
}

fn outcome(result: Result<(), Refusal>) -> String {
    json(&result.map_or_else(
        |Refusal { code, reason, .. }| json!({"ok": false, "code": code, "reason": reason}),
        |()| json!({"ok": true}),
    ))
}

#[wasm_bindgen]
impl Designer {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: HtmlElement, host: Host, storage_key: Option<String>) -> Self {
        // The store starts effects before anything is mounted. A second designer finds the executor set.
        _ = any_spawner::Executor::init_wasm_bindgen();
        let owner = Owner::new();
        let store = owner.with(|| Store::new(host, storage_key));
        let mounted = owner.with(|| leptos::mount::mount_to(parent, move || shell::shell(store)));
        Self { store, _mounted: (Box::new(mounted), owner) }
    }

    pub fn configure(&self, readonly: bool, theme: Option<String>) {
        self.store.readonly.set(readonly);
        self.store.host_theme.set(theme.as_deref().and_then(Theme::named).unwrap_or_default());
    }

    pub fn load(&self, files: &JsValue, main: &str) {
        self.store.show(Some(Project::open(files_from(files), main).into()));
    }

    pub fn text(&self) -> String {
        self.store.peek(Project::text).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, text: &str) {
        self.store.set_text(text);
    }

    pub fn main(&self) -> Option<String> {
        self.store.peek(|project| project.main().into())
    }

    /// `[path, content]`: a string for a text, and bytes for any other file.
    pub fn files(&self) -> Array {
        let content = |project: &Project, path: &str| match project.source(path) {
            Some(source) => source.text().into(),
            None => JsValue::from(js_sys::Uint8Array::from(&project.bytes(path).unwrap_or_default()[..])),
        };
        let pairs = |project: &Project| {
            project.paths().iter().map(|path| Array::of2(&path.into(), &content(project, path))).collect()
        };
        self.store.peek(pairs).unwrap_or_default()
    }

    pub fn apply(&self, ops: &str) -> String {
        outcome(Op::list_from_json(ops).and_then(|ops| self.store.change(Origin::Api, |project| project.apply(&ops))))
    }

    pub fn undo(&self) -> String {
        outcome(self.store.undo())
    }

    pub fn redo(&self) -> String {
        outcome(self.store.redo())
    }

    pub fn diagnostics(&self) -> String {
        self.store.diagnostics.with_untracked(|diagnostics| json(&**diagnostics))
    }

    pub fn graph(&self) -> String {
        json(&self.store.peek(Project::graph).unwrap_or_default())
    }

    pub fn settle(&self) {
        self.store.settle();
    }

    pub fn fit(&self) {
        self.store.view.fit();
    }

    pub fn reveal(&self, nodes: Vec<String>) {
        self.store.view.reveal(&nodes);
    }

    pub fn locate(&self, node: &str, requirement: Option<String>, capability: Option<String>) -> Option<DomRect> {
        let rect = self.store.view.locate(node, requirement, capability)?;
        DomRect::new_with_x_and_y_and_width_and_height(rect.x, rect.y, rect.width, rect.height).ok()
    }

    /// `[state, files]` of the open workspace, or of the one that it replaced.
    pub fn snapshot(&self, previous: bool) -> Option<Array> {
        self.store.snapshot(previous).map(|(state, files)| Array::of2(&json(&state).into(), &files_to(&files)))
    }

    /// False if the state is not one that this release can read.
    pub fn restore(&self, state: &str, files: &JsValue, previous: bool) -> bool {
        serde_json::from_str(state).is_ok_and(|state| self.store.restore(state, files_from(files), previous))
    }

    /// What the header says about storage.
    #[wasm_bindgen(js_name = setSaved)]
    pub fn set_saved(&self, saved: bool) {
        self.store.saved.set(Some(saved));
    }

    pub fn complain(&self, title: String, detail: String) {
        self.store.complain(title, detail);
    }

    pub fn key(&self, event: &KeyboardEvent) {
        shell::on_key(self.store, event);
    }

    pub fn paste(&self, event: &ClipboardEvent) {
        shell::on_paste(self.store, event);
    }
}
