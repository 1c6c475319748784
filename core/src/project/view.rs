//! What belongs to whoever shows a project: positions, the selection, and nodes that have been cut.
//!
//! The analysis knows none of it. It lives beside the history, since undo brings it back with the text.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use tosca_analysis::Snapshot;
use tosca_analysis::point::Point;
use tosca_diagram::arrangement::Arrangement;
use tosca_diagram::layout::Rect;
use tosca_diagram::placement::Positions;
use tosca_diagram::scene::Scene;
use tosca_diagram::views::{Filter, Viewer};
use tosca_ide::clipboard::{self, Cut};
use tosca_ide::selection::Selection;

use super::Project;

/// What is selected and cut in a [`Project`], and where its nodes stand.
#[derive(Default)]
pub struct ViewState {
    pub selection: Selection,
    pub(super) clipboard: Option<Clipboard>,
    shown: RefCell<Arrangement>,
    viewer: RefCell<Viewer>,
    /// Those of the topologies that have been shown before, by path.
    others: BTreeMap<String, Arrangement>,
}

#[derive(Clone)]
pub(super) struct Clipboard {
    pub cut: Arc<Cut>,
    /// The scene that the nodes were cut from.
    pub scene: Arc<Scene>,
}

/// What pasting a text would add.
pub struct Pasting {
    /// Each node's name in the topology, and where its original is or was drawn.
    pub nodes: Vec<(String, Option<Rect>)>,
    /// They were cut from this topology.
    pub is_move: bool,
}

impl ViewState {
    /// The nodes that have been cut and not yet pasted.
    pub fn cut(&self) -> Option<Arc<Cut>> {
        self.clipboard.as_ref().map(|clipboard| clipboard.cut.clone())
    }

    pub(super) fn of(snapshot: &Snapshot) -> Self {
        let mut view = Self::default();
        view.follow(None, snapshot);
        view
    }

    pub(super) fn follow(&mut self, old: Option<&Snapshot>, new: &Snapshot) {
        let graph = new.main().graph;
        self.shown.get_mut().follow(old.map(|old| old.main().graph), graph);
        self.selection.keep_existing(graph);
    }

    /// Goes from the topology at the path `old` to the snapshot's main one.
    pub(super) fn switch(&mut self, old: String, new: &Snapshot) {
        let arrangement = self.others.remove(&new.config().main).unwrap_or_default();
        self.others.insert(old, self.shown.replace(arrangement));
        self.selection = Selection::default();
        self.viewer.take();
        self.follow(None, new);
    }

    /// Forgets the positions of the shown topology.
    pub(super) fn lay_out_afresh(&mut self, snapshot: &Snapshot) {
        self.shown.take();
        self.viewer.take();
        self.follow(None, snapshot);
    }

    /// A topology keeps its positions when its file is renamed. They also stay under the old name, for an undo.
    pub(super) fn follow_file(&mut self, from: &str, to: &str) {
        if let Some(arrangement) = self.others.get(from).cloned() {
            self.others.insert(to.into(), arrangement);
        }
    }

    pub(super) fn position(&self, node: &str) -> Option<Point> {
        self.shown.borrow().position(node)
    }

    /// Returns where it was.
    pub(super) fn place(&mut self, node: &str, at: Option<Point>) -> Option<Point> {
        self.shown.get_mut().place(node, at)
    }

    pub(super) fn is_placed_by_hand(&self) -> bool {
        self.shown.borrow().is_placed_by_hand
    }
}

impl Project {
    /// The picture of [`topology`](Self::topology).
    pub fn scene(&self) -> Arc<Scene> {
        let topology = self.topology();
        self.view.shown.borrow_mut().scene(topology.graph, topology.diagnostics())
    }

    /// The same without its edges, which is quicker.
    pub fn placed(&self) -> Arc<Scene> {
        let topology = self.topology();
        self.view.shown.borrow_mut().placed(topology.graph, topology.diagnostics())
    }

    /// One of the other views of it.
    pub fn scene_through(&self, filter: &Filter) -> Arc<Scene> {
        self.view.viewer.borrow_mut().scene(self.topology(), &mut self.view.shown.borrow_mut(), filter)
    }

    /// The same, with no memory of how it was last shown, and no effect on that.
    pub fn fresh_scene(&self, filter: &Filter) -> Arc<Scene> {
        Viewer::default().scene(self.topology(), &mut self.view.shown.borrow_mut(), filter)
    }

    /// What is not in the topology is left out.
    pub fn select(&mut self, mut selection: Selection) {
        selection.keep_existing(self.topology().graph);
        self.view.selection = selection;
    }

    /// Where the nodes stand in the main topology, and in each other one that has been shown, by its path.
    pub fn positions(&self) -> (Positions, Vec<(String, Positions)>) {
        let scene = self.placed();
        let shown = if self.snapshot.is_yaml() { scene.positions() } else { self.view.shown.borrow().positions() };
        let is_other = |path: &str| path != self.main() && self.store.contents.contains_key(path);
        let others = self.view.others.iter().filter(|(path, _)| is_other(path));
        (shown, others.map(|(path, arrangement)| (path.clone(), arrangement.positions())).collect())
    }

    /// Takes back what [`positions`](Self::positions) gave.
    pub fn restore_positions(&mut self, shown: &[(String, Point)], others: &[(String, Positions)]) {
        for (node, at) in shown {
            self.view.place(node, Point::checked(at.x, at.y));
        }
        self.view.others = others.iter().map(|(path, at)| (path.clone(), Arrangement::restored(at))).collect();
    }

    /// `None` if the text is not node templates.
    pub fn pasting(&self, yaml: &str) -> Option<Pasting> {
        let names = clipboard::pasted_names(self.topology(), yaml)?;
        let held = self.view.clipboard.as_ref().filter(|held| held.cut.gave(yaml) && held.cut.is_from(&self.snapshot));
        let scene = held.map_or_else(|| self.placed(), |held| held.scene.clone());
        let nodes = names.into_iter().map(|(old, new)| (new, scene.card(&old).map(|card| card.rect)));
        Some(Pasting { nodes: nodes.collect(), is_move: held.is_some() })
    }
}
