//! What the canvas shows of the project: through which lens, and with which marks.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{Lens, Overlay, Rect};

use super::{Store, Tab};
use crate::host::FileList;
use crate::signals::refresh;

#[derive(Clone, Default, PartialEq)]
pub enum Insight {
    #[default]
    None,
    /// What needs this node.
    Dependents(String),
    /// The order of deployment, whole or up to one wave.
    Waves(Option<usize>),
    /// What differs from the version that has this name.
    Changes(String),
}

impl Store {
    pub(super) fn draw(self) {
        let scene =
            self.peek(|project| self.lens.with_untracked(|lens| project.scene_through(lens))).unwrap_or_default();
        let comparison =
            self.peek(|project| self.baseline.with_value(|old| Some(project.compared_with(old.as_ref()?)))).flatten();
        let overlay = self.peek(|project| match self.insight.get_untracked() {
            Insight::None => Overlay::default(),
            Insight::Dependents(node) => project.dependents(&node),
            Insight::Waves(up_to) => project.waves(up_to),
            Insight::Changes(_) => self
                .baseline
                .with_value(|old| Some(project.changes_on(&scene, old.as_ref()?, &comparison.as_ref()?.changes)))
                .unwrap_or_default(),
        });
        let mut overlay = overlay.unwrap_or_default();
        for (node, status) in self.statuses.get_value() {
            overlay.marks.entry(node).or_insert(status);
        }
        self.view.ghosts.set_value(Rect::holding(overlay.ghosts.iter().map(|(rect, ..)| rect.grown(0.0, 30.0))));
        refresh(self.overlay, Arc::new(overlay));
        refresh(self.comparison, comparison.map(Arc::new));
        self.scene.set(scene);
    }

    pub fn look_through(self, change: impl FnOnce(&mut Lens)) {
        let was_nested = self.is_nested();
        self.settle();
        let before = self.scene.get_untracked();
        self.lens.update(change);
        self.draw();
        // A wire that has just been hidden must not be what the Delete key takes.
        let after = self.scene.get_untracked();
        let mut selection = self.selection.get_untracked();
        selection.edges.retain(|id| before.link(id).is_none() || after.link(id).is_some());
        self.select(selection);
        if was_nested != self.is_nested() {
            self.view.fit();
        }
    }

    pub fn is_nested(self) -> bool {
        self.lens.with_untracked(|lens| lens.is_nested)
    }

    pub fn show_insight(self, insight: Insight) {
        self.settle();
        self.shows_types.set(false);
        self.insight.set(insight);
        self.draw();
    }

    fn compare_with(self, name: String, old: Project) {
        self.baseline.set_value(Some(old));
        self.show_insight(Insight::Changes(name));
        self.show_tab(Tab::Changes);
        self.view.fit();
    }

    pub fn compare_with_opened(self) {
        self.peek(Project::as_opened).into_iter().for_each(|old| self.compare_with("the opened version".into(), old));
    }

    pub fn compare_with_files(self, files: FileList) {
        let name = format!("`{}`", files.first().map_or("", |(name, _)| name));
        match self.peek(|project| project.version_from(files)) {
            Some(Ok(old)) => self.compare_with(name, old),
            Some(Err(refusal)) => self.complain(format!("{name} cannot be compared"), refusal.reason),
            None => {}
        }
    }

    pub fn stop_comparing(self) {
        self.baseline.set_value(None);
        self.tab.set(Tab::Yaml);
        self.show_insight(Insight::None);
    }
}
