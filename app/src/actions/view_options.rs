//! What the canvas shows of the project: through which lens, and with which marks.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_bridge::FileList;
use tosca_core::{Project, versions};
use tosca_diagram::layout::Rect;
use tosca_diagram::overlays::{self, Filter, Overlay};

use super::{edits, navigation, planning};
use crate::signals::refresh;
use crate::state::{App, Insight, Tab};

pub(super) fn draw(app: App) {
    let scene = app
        .document
        .peek(|project| {
            app.display.filter.with_untracked(|filter| overlays::filtered(project.topology(), project.scene(), filter))
        })
        .unwrap_or_default();
    let comparison = app
        .document
        .peek(|project| app.display.baseline.with_value(|old| Some(versions::compare(old.as_ref()?, project))))
        .flatten();
    refresh(app.display.plan, planning::made(app));
    let overlay = app.document.peek(|project| match app.display.insight.get_untracked() {
        Insight::None => Overlay::default(),
        Insight::Dependents(node) => overlays::dependents(project.topology(), &node),
        Insight::Waves(up_to) => overlays::waves(project.topology(), up_to),
        Insight::Plan { step, .. } => planning::overlay(app, step),
        Insight::Changes(_) => app
            .display
            .baseline
            .with_value(|old| Some(versions::changes_on(project, &scene, old.as_ref()?, &comparison.as_ref()?.changes)))
            .unwrap_or_default(),
    });
    let mut overlay = overlay.unwrap_or_default();
    for (node, status) in app.display.statuses.get_value() {
        overlay.marks.entry(node).or_insert(status);
    }
    app.viewport.ghosts.set_value(Rect::holding(overlay.ghosts.iter().map(|(rect, ..)| rect.grown(0.0, 30.0))));
    refresh(app.display.overlay, Arc::new(overlay));
    refresh(app.display.comparison, comparison.map(Arc::new));
    app.display.scene.set(scene);
}

pub fn look_through(app: App, change: impl FnOnce(&mut Filter)) {
    let was_nested = is_nested(app);
    edits::settle(app);
    let before = app.display.scene.get_untracked();
    app.display.filter.update(change);
    draw(app);
    // A wire that has just been hidden must not be what the Delete key takes.
    let after = app.display.scene.get_untracked();
    let mut selection = app.selection.get_untracked();
    selection.edges.retain(|id| before.link(id).is_none() || after.link(id).is_some());
    edits::select(app, selection);
    if was_nested != is_nested(app) {
        app.viewport.fit();
    }
}

pub fn is_nested(app: App) -> bool {
    app.display.filter.with_untracked(|filter| filter.is_nested)
}

pub fn show_insight(app: App, insight: Insight) {
    edits::settle(app);
    app.display.shows_types.set(false);
    app.display.insight.set(insight);
    draw(app);
}

fn compare_with(app: App, name: String, old: Project) {
    app.display.baseline.set_value(Some(old));
    show_insight(app, Insight::Changes(name));
    navigation::show_tab(app, Tab::Changes);
    app.viewport.fit();
}

pub fn compare_with_opened(app: App) {
    app.document
        .peek(versions::as_saved)
        .into_iter()
        .for_each(|old| compare_with(app, "the opened version".into(), old));
}

pub fn compare_with_files(app: App, files: FileList) {
    let name = format!("`{}`", files.first().map_or("", |(name, _)| name));
    match app.document.peek(|project| versions::from_files(project, files)) {
        Some(Ok(old)) => compare_with(app, name, old),
        Some(Err(refusal)) => app.dialogs.complain(format!("{name} cannot be compared"), refusal.reason),
        None => {}
    }
}

pub fn stop_comparing(app: App) {
    app.display.baseline.set_value(None);
    app.display.tab.set(Tab::Yaml);
    show_insight(app, Insight::None);
}
