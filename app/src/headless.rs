//! The core without a page, for `app/js/headless.ts`. It touches no DOM, so it runs in Node too.

use js_sys::Array;
use tosca_core::internal::Encoding;
use tosca_core::{Op, Project};
use wasm_bindgen::prelude::*;

use crate::element::outcome;
use crate::host::{files_from, files_to, json};

#[wasm_bindgen]
pub struct Headless(Project);

#[wasm_bindgen]
impl Headless {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &JsValue, main: &str, label: Option<String>) -> Result<Self, JsError> {
        let known =
            |label| Encoding::for_label(label).ok_or_else(|| JsError::new(&format!("`{label}` is not an encoding")));
        Ok(Self(Project::open_encoded(files_from(files), main, label.as_deref().map(known).transpose()?)))
    }

    pub fn diagnostics(&self) -> String {
        json(&self.0.diagnostics())
    }

    /// Fails if the main file is not YAML, or not TOSCA.
    pub fn graph(&self) -> Result<String, JsError> {
        Ok(self.0.require_yaml().map(|()| json(&self.0.graph()))?)
    }

    pub fn apply(&mut self, ops: &str) -> String {
        outcome(Op::list_from_json(ops).and_then(|ops| self.0.apply(&ops)).map(drop))
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    /// `[path, bytes]`, each file as it would be saved.
    pub fn files(&self) -> Array {
        files_to(&self.0.files())
    }
}
