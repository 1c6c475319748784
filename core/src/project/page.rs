//! What only the page needs: the scene, its positions, and the state of the history.

use std::sync::Arc;

use super::{Project, Step};
use crate::assist::Assistant;
use crate::diagnostic::Refusal;
use crate::dialect::{LOCATIONS, Role};
use crate::edit;
use crate::hashed::IndexSet;
use crate::layout::{self, Arrow, Point, stored};
use crate::scene::Scene;

#[doc(hidden)]
impl Project {
    /// Counts the changes since it was opened.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// The main file is not YAML, so the scene is that of an earlier text, or empty.
    pub fn is_stale(&self) -> bool {
        self.analysis.workspace().main().root.is_none()
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.drawing.borrow_mut().scene(&self.drawn.graph, self.found_in(&self.drawn))
    }

    pub fn assistant(&self) -> Assistant<'_> {
        Assistant {
            graph: &self.drawn.graph,
            diagnostics: self.found_in(&self.drawn),
            library: &self.library,
            offered: self.palette.as_deref(),
            mentions: &self.drawn.mentions,
        }
    }

    /// Where the automatic layout would put each node.
    pub fn tidied(&self) -> Vec<(String, Point)> {
        Scene::new(&self.drawn.graph, &[], |_| None, &Scene::default()).positions()
    }

    /// The same, with the nodes of each location together.
    pub fn tidied_by_location(&self) -> Vec<(String, Point)> {
        let (scene, mut seen) = (self.scene(), IndexSet::default());
        let groups: Vec<_> =
            self.assistant().locations().into_iter().map(|location| seen.insert_full(location).0).collect();
        let sizes: Vec<_> = scene.cards.iter().map(|card| card.rect.size()).collect();
        let arrows: Vec<_> = scene
            .links
            .iter()
            .map(|link| Arrow { from: link.source, to: link.target, hosts: link.role == Role::Hosts })
            .collect();
        scene.cards.iter().map(|card| card.name.clone()).zip(layout::arrange_groups(&sizes, &arrows, &groups)).collect()
    }

    /// Brings the location types into scope.
    pub fn import_locations(&mut self) -> Result<Vec<String>, Refusal> {
        self.transact(|project, undo| {
            let main = project.analysis.workspace().main().clone();
            project.write(edit::write(&main, &[main.add_import(LOCATIONS)])?, undo);
            Ok(())
        })
    }

    /// Puts nodes where they were when the workspace was stored.
    pub fn restore_positions(&mut self, positions: &[(String, Point)]) {
        for (node, at) in positions {
            self.drawing.get_mut().place(node, Point::checked(at.x, at.y));
        }
    }

    /// Whether a node has been moved, in a step that can still be undone.
    pub fn is_rearranged(&self) -> bool {
        self.history.past.iter().any(Step::only_moves)
    }

    pub fn has_layout_in_file(&self) -> bool {
        stored::has_block(&self.analysis.workspace().main().source)
    }
}
