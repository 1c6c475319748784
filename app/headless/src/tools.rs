//! All that a check does not need. The build cuts what only [`Calls`] leads to into a file of its own.

use tosca_bridge::{JsFiles, Outcome, outcome, store_of, to_js};
use tosca_core::report::Graph;
use tosca_core::{Op, Project, Refusal};
use tosca_ide::plan::{self, Plan};
use tosca_syntax::source::Encoding;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;

use crate::Headless;

type Answer<T> = Result<Ts<T>, Refusal>;

struct Calls {
    open: fn(&JsFiles, &str, Option<&str>) -> Result<Project, JsError>,
    graph: fn(&Project) -> Answer<Graph>,
    plan: fn(&mut Project, &str, Option<&str>) -> Answer<Plan>,
    apply: fn(&mut Project, &str) -> Ts<Outcome>,
}

#[wasm_split(tools)]
fn calls() -> &'static Calls {
    &Calls { open, graph, plan, apply }
}

fn open(files: &JsFiles, main: &str, encoding: Option<&str>) -> Result<Project, JsError> {
    let known =
        |label| Encoding::for_label(label).ok_or_else(|| JsError::new(&format!("`{label}` is not an encoding")));
    let mut store = store_of(files);
    store.encoding = encoding.map(known).transpose()?;
    Ok(Project::open_store(store, main))
}

fn graph(project: &Project) -> Answer<Graph> {
    project.snapshot().require_tosca()?;
    Ok(to_js(&project.graph()))
}

fn plan(project: &mut Project, workflow: &str, inputs: Option<&str>) -> Answer<Plan> {
    project.snapshot().require_tosca()?;
    project.set_inputs(inputs.map(|text| ("inputs", text.as_bytes())));
    Ok(to_js(&plan::plan(project.topology(), workflow)?))
}

fn apply(project: &mut Project, ops: &str) -> Ts<Outcome> {
    outcome(Op::list_from_json(ops).and_then(|ops| project.apply(&ops)))
}

#[wasm_bindgen]
pub struct Tools(&'static Calls);

#[wasm_bindgen]
impl Tools {
    /// `app/js/webassembly.ts` must have linked their file.
    pub async fn linked() -> Tools {
        Self(calls().await)
    }

    pub fn open(&self, files: &JsFiles, main: &str, encoding: Option<String>) -> Result<Headless, JsError> {
        (self.0.open)(files, main, encoding.as_deref()).map(Headless)
    }

    /// Fails if the main file is not YAML, or not TOSCA.
    pub fn graph(&self, project: &Headless) -> Result<Ts<Graph>, JsError> {
        Ok((self.0.graph)(&project.0)?)
    }

    /// `inputs` is a map of values, as YAML or JSON.
    pub fn plan(&self, project: &mut Headless, workflow: &str, inputs: Option<String>) -> Result<Ts<Plan>, JsError> {
        Ok((self.0.plan)(&mut project.0, workflow, inputs.as_deref())?)
    }

    /// `ops` is JSON, so that a mistake in it gets the command line's message.
    pub fn apply(&self, project: &mut Headless, ops: &str) -> Ts<Outcome> {
        (self.0.apply)(&mut project.0, ops)
    }
}
