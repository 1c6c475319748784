//! The core without a page, for `app/js/headless.ts`. It has no Leptos and touches no DOM, so it runs in Node too.

use tosca_analysis::files::FileStore;
use tosca_analysis::orchestrator::Orchestrator;
use tosca_bridge::{JsFiles, Outcome, all_to_js, files_from, files_to, outcome, to_js};
use tosca_core::report::{Diagnostic, Graph};
use tosca_core::{Op, Project};
use tosca_ide::plan::{self, Plan};
use tosca_syntax::source::Encoding;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Headless(Project);

#[wasm_bindgen]
impl Headless {
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: &JsFiles,
        main: &str,
        encoding: Option<String>,
        orchestrator: Option<String>,
    ) -> Result<Self, JsError> {
        let known =
            |label| Encoding::for_label(label).ok_or_else(|| JsError::new(&format!("`{label}` is not an encoding")));
        let mut store = FileStore::of(files_from(files).into_iter().map(|(path, bytes)| (path, bytes.into())));
        store.encoding = encoding.as_deref().map(known).transpose()?;
        let mut project = Project::open_store(store, main);
        if let Some(name) = orchestrator {
            project
                .choose_orchestrator(Some(Orchestrator::choice_named(&name).map_err(|reason| JsError::new(&reason))?));
        }
        Ok(Self(project))
    }

    pub fn diagnostics(&self) -> Vec<Ts<Diagnostic>> {
        all_to_js(&self.0.diagnostics())
    }

    /// Fails if the main file is not YAML, or not TOSCA.
    pub fn graph(&self) -> Result<Ts<Graph>, JsError> {
        self.0.snapshot().require_tosca()?;
        Ok(to_js(&self.0.graph()))
    }

    /// `inputs` is a map of values, as YAML or JSON.
    pub fn plan(&mut self, workflow: &str, inputs: Option<String>) -> Result<Ts<Plan>, JsError> {
        self.0.snapshot().require_tosca()?;
        self.0.set_inputs(inputs.as_ref().map(|text| ("inputs", text.as_bytes())));
        Ok(to_js(&plan::plan(self.0.topology(), workflow)?))
    }

    /// `ops` is JSON, so that a mistake in it gets the command line's message.
    pub fn apply(&mut self, ops: &str) -> Ts<Outcome> {
        outcome(Op::list_from_json(ops).and_then(|ops| self.0.apply(&ops)))
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    /// Each file as it would be saved.
    pub fn files(&self) -> JsFiles {
        files_to(&self.0.store().all_bytes())
    }
}
