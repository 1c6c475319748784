//! The core without a page, for `app/js/headless.ts`. It has no Leptos and touches no DOM, so it runs in Node too.

mod tools;

use tosca_analysis::orchestrator::Orchestrator;
use tosca_bridge::{JsFiles, all_to_js, files_to, store_of};
use tosca_core::Project;
use tosca_core::report::Diagnostic;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Headless(Project);

#[wasm_bindgen]
impl Headless {
    /// Only the tools open an archive, or files in a named encoding.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &JsFiles, main: &str) -> Self {
        Self(Project::open_unpacked(store_of(files), main))
    }

    #[wasm_bindgen(js_name = chooseOrchestrator)]
    pub fn choose_orchestrator(&mut self, name: &str) -> Result<(), JsError> {
        let choice = Orchestrator::choice_named(name).map_err(|reason| JsError::new(&reason))?;
        self.0.choose_orchestrator(Some(choice));
        Ok(())
    }

    pub fn diagnostics(&self) -> Vec<Ts<Diagnostic>> {
        all_to_js(&self.0.diagnostics())
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    /// Each file as it would be saved.
    pub fn files(&self) -> JsFiles {
        files_to(&self.0.store().all_bytes())
    }
}
