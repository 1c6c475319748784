//! What the canvas shows of the project: which view, and with which marks.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Project;
use tosca_diagram::layout::Rect;
use tosca_diagram::overlays;
use tosca_diagram::regions::{self, Region};
use tosca_diagram::views::{Filter, View};
use tosca_ide::selection::Selection;

use super::edits;
use super::insights::Shown;
use crate::signals::refresh;
use crate::state::{App, Insight, Tab};

/// Forgets how the last topology was looked at, and chooses the view that this one opens on.
pub(super) fn start_afresh(app: App) {
    let asked = app.settings.options.read_untracked().view.as_deref().and_then(View::named);
    // Without the bar there would be no way to another view.
    let view = asked.or((!untrack(|| app.settings.has_panel("views"))).then_some(View::Topology));
    let view =
        view.or_else(|| app.document.peek(|project| View::first_for(project.topology().graph))).unwrap_or_default();
    app.display.drawn.set_value(None);
    app.display.baseline.set_value(None);
    app.display.insight.set(Insight::None);
    if matches!(app.display.tab.get_untracked(), Tab::Changes | Tab::Plan) {
        app.display.tab.set(Tab::Yaml);
    }
    app.display.filter.set(Filter::of(view));
    refresh(app.panels.canvas_comes_first, view == View::Overview);
}

/// Whatever names a node follows it when it is renamed, and ends when it goes.
fn follow_model(app: App, project: &Project) {
    let graph = project.topology().graph;
    let old = app.display.drawn.try_update_value(|drawn| drawn.replace(project.topology().snapshot.clone())).flatten();
    let renamed = old.as_ref().and_then(|old| graph.renamed_since(old.main().graph));
    let mut filter = app.display.filter.get_untracked();
    let mut insight = app.display.insight.get_untracked();
    if let Some((from, to)) = renamed {
        filter.follow_rename(from, to);
        if insight == Insight::Dependents(from.into()) {
            insight = Insight::Dependents(to.into());
        }
    }
    filter.isolated.take_if(|(node, _)| graph.find(node).is_none());
    if matches!(&insight, Insight::Dependents(node) if graph.find(node).is_none()) {
        insight = Insight::None;
    }
    let workflow = project.view().selection.workflow();
    if filter.workflow.as_deref() != workflow {
        filter.show_workflow(graph, workflow);
    }
    refresh(app.display.filter, filter);
    refresh(app.display.insight, insight);
}

pub(super) fn draw(app: App) {
    let old_workflow = untrack(|| app.display.workflow());
    let scene = app.document.peek(|project| {
        follow_model(app, project);
        app.display.filter.with_untracked(|filter| project.scene_through(filter))
    });
    let scene = scene.unwrap_or_default();
    let workflow = untrack(|| app.display.workflow());
    let Shown { mut overlay, comparison } = app.with_tools(|tools| (tools.insight)(app, &scene)).unwrap_or_default();
    for (node, status) in app.display.statuses.get_value().into_iter().filter(|_| workflow.is_none()) {
        overlay.marks.entry(node).or_insert(status);
    }
    app.viewport.ghosts.set_value(Rect::holding(overlay.ghosts.iter().map(|(rect, ..)| rect.grown(0.0, 30.0))));
    refresh(app.display.overlay, Arc::new(overlay));
    refresh(app.display.comparison, comparison.map(Arc::new));
    let coverings = app.document.peek(|project| workflow.is_none().then(|| overlays::coverings(project.topology())));
    refresh(app.display.coverings, coverings.flatten().unwrap_or_default());
    let is_new = !Arc::ptr_eq(&scene, &app.display.scene.get_untracked());
    if is_new {
        app.display.scene.set(scene);
    }
    match (old_workflow, workflow) {
        (None, Some(_)) => app.viewport.go_aside(),
        (Some(_), None) => app.viewport.come_back(),
        (old, new) if old != new => app.viewport.fit(),
        (_, Some(_)) if is_new => app.viewport.refit(),
        _ => {}
    }
}

/// The regions that the preferences ask for, and that of a policy that is selected.
pub fn regions(app: App) -> Vec<Region> {
    let preferences = app.settings.preferences.get();
    let has_locations = preferences.by_location && app.display.workflow().is_none();
    let locations = app.document.read(|project| has_locations.then(|| regions::locations(project.topology().graph)));
    let coverings = app.display.coverings.read();
    let selected = app.selection.read().item.clone();
    let groups: Vec<_> = regions::groups(&coverings).filter(|_| preferences.shows_groups).collect();
    let chosen =
        coverings.iter().find(|covering| selected.as_ref() == Some(&covering.item) && !groups.contains(covering));
    let locations = locations.flatten().unwrap_or_default();
    app.speak(|| regions::regions(&app.display.scene.read(), &locations, groups.into_iter().chain(chosen)))
}

pub fn look_through(app: App, change: impl FnOnce(&mut Filter)) {
    edits::settle(app);
    let old = app.display.filter.get_untracked();
    let before = app.display.scene.get_untracked();
    app.display.filter.update(change);
    draw(app);
    // What has just been hidden must not be what the Delete key takes.
    let after = app.display.scene.get_untracked();
    let mut selection = app.selection.get_untracked();
    selection.nodes.retain(|name| before.find(name).is_none() || after.find(name).is_some());
    selection.edges.retain(|id| before.link(id).is_none() || after.link(id).is_some());
    selection.transitions.retain(|id| after.link(id).is_some());
    edits::select(app, selection);
    let new = app.display.filter.get_untracked();
    if new.toggled == old.toggled && new != old && !(old.keeps_positions() && new.keeps_positions()) {
        app.viewport.fit();
    }
}

/// Shows the topology itself, in this view.
pub fn show_view(app: App, view: View) {
    refresh(app.panels.canvas_comes_first, view == View::Overview);
    change_view(app, view);
}

/// The same, with the panels left as they are.
pub(super) fn change_view(app: App, view: View) {
    app.display.uncover_canvas();
    edits::select(app, Selection::nodes(app.selection.get_untracked().nodes));
    look_through(app, |filter| {
        filter.view = view;
        filter.isolated = None;
    });
}

pub fn keeps_positions(app: App) -> bool {
    app.display.filter.with(Filter::keeps_positions)
}

/// Shows one node alone, with all that is up to `depth` edges above or below it.
pub fn isolate(app: App, node: &str, depth: usize) {
    app.display.uncover_canvas();
    look_through(app, |filter| filter.isolated = Some((node.into(), depth)));
}
