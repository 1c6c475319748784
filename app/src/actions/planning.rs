//! Showing a plan, going through its steps, and trying values for its inputs.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Refusal;
use tosca_diagram::overlays::{Mark, Overlay, Tone};
use tosca_ide::plan::{self, PlanStep, inputs};

use super::{edits, exports, insights, navigation};
use crate::signals::refresh;
use crate::state::{App, Insight, Tab};

const INPUTS_FILE: &str = "inputs.yaml";

pub fn show(app: App, workflow: &str) {
    insights::show_insight(app, Insight::Plan { workflow: workflow.into(), step: None });
    navigation::show_tab(app, Tab::Plan);
}

/// Makes the plan that is shown, if one is.
pub fn make(app: App) {
    let made = match app.display.insight.get_untracked() {
        Insight::Plan { workflow, .. } => app.document.peek(|project| plan::plan(project.topology(), &workflow)),
        _ => None,
    };
    refresh(app.display.plan, made.map(|made| made.map(Arc::new).map_err(|refusal| refusal.reason)));
}

/// Each node's state as a step starts, and on that step's node what it does.
pub(super) fn overlay(app: App, step: Option<usize>) -> Overlay {
    let plan = app.display.plan.get_untracked().and_then(Result::ok);
    let Some((now, done)) = plan.as_ref().and_then(|plan| plan.steps.get(..=step?)?.split_last()) else {
        return Overlay::default();
    };
    let states =
        done.iter().filter_map(|step| Some((step.node.clone(), Mark { label: step.state.clone()?, tone: Tone::Good })));
    let running = (now.node.clone(), Mark { label: now.label().into(), tone: Tone::Accent });
    Overlay { marks: states.chain([running]).collect(), dims_others: true, ..Overlay::default() }
}

/// Whether there is such a step.
pub fn go_to(app: App, step: usize) -> bool {
    let node = app.display.plan.get_untracked().and_then(|plan| Some(plan.ok()?.steps.get(step)?.node.clone()));
    let (Some(node), Insight::Plan { workflow, .. }) = (node, app.display.insight.get_untracked()) else {
        return false;
    };
    insights::show_insight(app, Insight::Plan { workflow, step: Some(step) });
    app.viewport.bring_into_view(&node);
    true
}

pub fn show_script(app: App, step: &PlanStep) {
    match app.document.peek(|project| plan::script(project.topology(), step)).flatten() {
        Some(path) => {
            app.display.shown_file.set(Some(path));
            navigation::show_tab(app, Tab::Yaml);
        }
        None => app.dialogs.complain(
            t!(
                app,
                "`{implementation}` cannot be shown",
                implementation = step.implementation.as_deref().unwrap_or_default()
            ),
            t!(app, "It is no file of this workspace"),
        ),
    }
}

/// No file of the workspace changes.
pub fn try_value(app: App, name: &str, typed: &str) -> Result<(), Refusal> {
    edits::settle(app);
    let Some(text) = app.document.peek(|project| inputs::with_value(project.topology(), name, typed)).transpose()?
    else {
        return Ok(());
    };
    app.document.write(|open| {
        open.project.set_inputs(Some((open.inputs.get_or_insert_with(|| INPUTS_FILE.into()), text.as_bytes())));
    });
    edits::refresh_views(app);
    Ok(())
}

pub fn save_values(app: App) {
    let bytes = app.document.peek(|project| Some(project.config().inputs.as_ref()?.source.to_bytes())).flatten();
    bytes.into_iter().for_each(|bytes| exports::download(INPUTS_FILE, &bytes));
}
