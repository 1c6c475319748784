//! What is laid over the drawing: a node's dependents, the waves of a deployment, a plan's step, or a comparison.

use leptos::prelude::*;
use tosca_bridge::FileList;
use tosca_core::{Project, versions};
use tosca_diagram::overlays::{self, Overlay};
use tosca_diagram::scene::Scene;
use tosca_ide::diff::Comparison;
use tosca_ide::selection::Selection;

use super::{edits, navigation, planning, view_options};
use crate::state::{App, Insight, Tab};

#[derive(Default)]
pub struct Shown {
    pub overlay: Overlay,
    pub comparison: Option<Comparison>,
}

/// What the chosen insight comes to, on this scene.
pub fn shown(app: App, scene: &Scene) -> Shown {
    let is_workflow = untrack(|| app.display.workflow()).is_some();
    let baseline = app.display.baseline.read_value();
    let shown = |project: &Project| {
        let comparison = baseline.as_ref().map(|old| versions::compare(old, project));
        let overlay = match app.display.insight.get_untracked() {
            _ if is_workflow => Overlay::default(),
            Insight::None => Overlay::default(),
            Insight::Dependents(node) => overlays::dependents(project.topology(), &node),
            Insight::Waves(up_to) => overlays::waves(project.topology(), up_to),
            Insight::Plan { step, .. } => planning::overlay(app, step),
            Insight::Changes(_) => match (baseline.as_ref(), &comparison) {
                (Some(old), Some(comparison)) => versions::changes_on(project, scene, old, &comparison.changes),
                _ => Overlay::default(),
            },
        };
        Shown { overlay, comparison }
    };
    app.document.peek(shown).unwrap_or_default()
}

pub fn show_insight(app: App, insight: Insight) {
    edits::settle(app);
    app.display.uncover_canvas();
    if insight != Insight::None && app.selection.read_untracked().workflow().is_some() {
        edits::select(app, Selection::default());
    }
    let planned =
        |insight: &Insight| if let Insight::Plan { workflow, .. } = insight { Some(workflow.clone()) } else { None };
    let is_new_plan = app.display.insight.with_untracked(planned) != planned(&insight);
    app.display.insight.set(insight);
    if is_new_plan {
        planning::make(app);
    }
    view_options::draw(app);
}

fn compare_with(app: App, name: String, old: Project) {
    app.display.baseline.set_value(Some(old));
    show_insight(app, Insight::Changes(name));
    navigation::show_tab(app, Tab::Changes);
    app.viewport.fit();
}

pub fn compare_with_opened(app: App) {
    app.document
        .peek(versions::as_opened)
        .into_iter()
        .for_each(|old| compare_with(app, t!(app, "the opened version").into(), old));
}

pub fn compare_with_files(app: App, files: FileList) {
    let name = format!("`{}`", files.first().map_or("", |(name, _)| name));
    match app.document.peek(|project| versions::from_files(project, files)) {
        Some(Ok(old)) => compare_with(app, name, old),
        Some(Err(refusal)) => app.dialogs.complain(t!(app, "{name} cannot be compared", name), refusal.reason),
        None => {}
    }
}

pub fn stop_comparing(app: App) {
    app.display.baseline.set_value(None);
    app.display.tab.set(Tab::Yaml);
    show_insight(app, Insight::None);
}
