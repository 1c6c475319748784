//! The element's methods, as its JavaScript half calls them. Structured values cross as JSON.

use js_sys::Array;
use leptos::prelude::*;
use serde_json::json;
use tosca_core::{Op, Project, Refusal};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DomRect, HtmlElement, KeyboardEvent};

use crate::host::{Host, files_from, json};
use crate::shell;
use crate::signals::refresh;
use crate::store::{Origin, Store, Workspace};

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

pub fn outcome(result: Result<(), Refusal>) -> String {
    json(&result.map_or_else(
        |Refusal { code, reason, .. }| json!({"ok": false, "code": code, "reason": reason}),
        |()| json!({"ok": true}),
    ))
}

/// `[path, content]`: a string for a text, bytes for any other file, and `null` where there is none.
fn contents(project: &Project, paths: &[String]) -> Array {
    let held = project.paths();
    let content = |path: &String| match project.source(path).filter(|source| source.bad_byte().is_none()) {
        Some(source) => source.text().into(),
        None if !held.contains(path) => JsValue::NULL,
        None => js_sys::Uint8Array::from(&project.bytes(path).unwrap_or_default()[..]).into(),
    };
    paths.iter().map(|path| Array::of2(&path.into(), &content(path))).collect()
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

    pub fn configure(&self, options: &str) {
        self.store.configure(serde_json::from_str(options).unwrap_or_default());
    }

    pub fn load(&self, files: &JsValue, main: &str) {
        self.store.give(Project::open(files_from(files), main));
    }

    pub fn text(&self) -> String {
        self.store.peek(Project::entry_text).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, text: &str, spares_own: bool) {
        self.store.set_text(text, spares_own);
    }

    #[wasm_bindgen(js_name = isGiven)]
    pub fn is_given(&self) -> bool {
        self.store.write(|open| open.is_given).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = takeAsGiven)]
    pub fn take_as_given(&self) -> Option<String> {
        self.store.take_as_given()
    }

    #[wasm_bindgen(js_name = goOnWithDraft)]
    pub fn go_on_with_draft(&self, text: &str) {
        self.store.go_on_with_draft(text);
    }

    /// The open workspace no longer counts as the one that the host gave.
    pub fn disown(&self) {
        self.store.write(|open| open.is_given = false);
    }

    pub fn revert(&self) -> bool {
        self.store.revert()
    }

    /// `[path, content]` for each file.
    pub fn files(&self) -> Array {
        self.store.peek(|project| contents(project, &project.paths())).unwrap_or_default()
    }

    /// `[main, files]`: what the host needs beside the main file's text to have all the work, if anything.
    pub fn supplement(&self) -> Option<Array> {
        let supplement = |open: &mut Workspace| {
            let paths = open.project.supplement(open.given_entry())?;
            Some(Array::of2(&open.project.entry().into(), &contents(&open.project, &paths)))
        };
        self.store.settle();
        self.store.write(supplement).flatten()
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

    /// See `Store::snapshots`.
    pub fn snapshots(&self) -> Array {
        self.store.snapshots()
    }

    /// False if a later release stored it.
    pub fn restore(&self, snapshot: &Array, is_by_user: bool) -> bool {
        let Some(workspace) = Workspace::restored(snapshot) else { return false };
        if is_by_user {
            self.store.switch_to(Some(workspace));
        } else {
            self.store.show(Some(workspace));
        }
        self.store.take_titles();
        true
    }

    /// What the page says about storage. `fault` is why the work is not saved.
    #[wasm_bindgen(js_name = setSaved)]
    pub fn set_saved(&self, saved: bool, fault: Option<String>) {
        refresh(self.store.saved, Some(saved));
        refresh(self.store.storage_fault, fault);
    }

    #[wasm_bindgen(js_name = setRecents)]
    pub fn set_recents(&self, recents: &str) {
        self.store.set_recents(serde_json::from_str(recents).unwrap_or_default());
    }

    /// Another tab has stored a workspace under this id. `forks` says that this tab has changes of its own to store.
    /// Returns whether it is the one that is open.
    pub fn conflict(&self, id: String, forks: bool) -> bool {
        let is_open = self.store.is_open_now(&id);
        if is_open {
            forks.then(|| self.store.fork(&id));
            self.store.conflict.set(Some(id));
        }
        is_open
    }

    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(&self, label: Option<String>) {
        refresh(self.store.busy, label);
    }

    /// The same as `load`, but the work that is open is put aside.
    pub fn open(&self, files: &JsValue, main: &str) {
        self.store.switch_to(Some(Project::open(files_from(files), main).into()));
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, text: &str) {
        self.store.report("The link cannot be opened", self.store.open_link(text));
    }

    #[wasm_bindgen(js_name = askToFetch)]
    pub fn ask_to_fetch(&self, address: String, is_lesson: bool) {
        self.store.ask_to_fetch(vec![address.clone()], move |store| {
            if is_lesson {
                store.open_lesson(address.clone())
            } else {
                store.host.with_value(|host| host.open_url(&address))
            }
        });
    }

    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&self, address: String) {
        self.store.open_lesson(address);
    }

    #[wasm_bindgen(js_name = startLesson)]
    pub fn start_lesson(&self, text: &str) {
        self.store.start_lesson(text.as_bytes());
    }

    /// Counts the workspaces that have been shown.
    pub fn opened(&self) -> u32 {
        self.store.opened.get_untracked()
    }

    #[wasm_bindgen(js_name = wantedImports)]
    pub fn wanted_imports(&self) -> String {
        json(&self.store.peek(Project::wanted_imports).unwrap_or_default())
    }

    /// Returns the file's path. Nothing shows until `supplied` is called.
    pub fn supply(&self, wanted: &str, bytes: Vec<u8>, is_own: bool) -> Option<String> {
        let wanted = serde_json::from_str(wanted).ok()?;
        self.store.write(|open| open.project.supply(&wanted, bytes, is_own))
    }

    /// Says why an import could not be fetched. Without a reason, the server does not have it.
    #[wasm_bindgen(js_name = setUnfetched)]
    pub fn set_unfetched(&self, wanted: &str, reason: Option<String>) -> Result<(), JsError> {
        self.store.set_unfetched(serde_json::from_str(wanted)?, reason);
        Ok(())
    }

    /// See `Project::move_inside`.
    #[wasm_bindgen(js_name = moveInside)]
    pub fn move_inside(&self, folders: Vec<String>) -> String {
        let move_inside = |open: &mut Workspace| {
            let moved = open.project.move_inside(&folders);
            if let Some((_, to)) = moved.iter().find(|(from, _)| Some(from) == open.host_entry.as_ref()) {
                open.host_entry = Some(to.clone());
            }
            moved
        };
        json(&self.store.write(move_inside).unwrap_or_default())
    }

    pub fn supplied(&self) {
        self.store.write(|open| open.project.take_in_imports());
        self.store.publish();
        self.store.view.refit();
    }

    #[wasm_bindgen(js_name = setLibraries)]
    pub fn set_libraries(&self, files: &JsValue) {
        self.store.set_libraries(files_from(files));
    }

    #[wasm_bindgen(js_name = setRemarks)]
    pub fn set_remarks(&self, remarks: &str) -> Result<(), JsError> {
        self.store.set_remarks(serde_json::from_str(remarks)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setStatuses)]
    pub fn set_statuses(&self, statuses: &str) -> Result<(), JsError> {
        self.store.set_statuses(serde_json::from_str(statuses)?);
        Ok(())
    }

    pub fn complain(&self, title: String, detail: String) {
        self.store.complain(title, detail);
    }

    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(&self) -> bool {
        self.store.view.hand_in()
    }

    pub fn key(&self, event: &KeyboardEvent) {
        shell::on_key(self.store, event);
    }

    pub fn paste(&self, event: &ClipboardEvent) {
        shell::on_paste(self.store, event);
    }
}
