//! Where each node stands. A node keeps its place until someone moves it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::graph::Graph;
use crate::layout::{Point, Routes, stored};
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct Drawing {
    /// A node that has gone keeps its entry, so that undo or typing brings it back in place.
    positions: HashMap<String, Point>,
    /// What the file said when it was last read.
    in_file: HashMap<String, Point>,
    /// Some position did not come from the file or the automatic layout.
    pub is_placed_by_hand: bool,
    routes: Routes,
    scene: Option<Arc<Scene>>,
}

impl Drawing {
    pub fn position(&self, node: &str) -> Option<Point> {
        self.positions.get(node).copied()
    }

    /// Returns where it was.
    pub fn place(&mut self, node: &str, at: Option<Point>) -> Option<Point> {
        self.scene = None;
        self.is_placed_by_hand = true;
        match at {
            Some(at) => self.positions.insert(node.into(), at),
            None => self.positions.remove(node),
        }
    }

    /// Takes in a new graph. A position in the file counts when it is first seen or has changed.
    pub fn follow(&mut self, old: Option<&Graph>, new: &Graph) {
        self.scene = None;
        if let Some(old) = old {
            let only_in = |a: &Graph, b: &Graph| {
                a.names().filter(|name| b.find(name).is_none()).map(String::from).take(2).collect::<Vec<_>>()
            };
            // Someone is typing a new name.
            if let ([gone], [come]) = (&only_in(old, new)[..], &only_in(new, old)[..])
                && !self.positions.contains_key(come)
                && let Some(at) = self.positions.remove(gone)
            {
                self.positions.insert(come.clone(), at);
            }
        }
        let mut in_file = stored::in_metadata(new.nodes.iter().map(|node| &*node.template));
        in_file.extend(stored::read(&new.types.workspace.main().source));
        let changed = in_file.iter().filter(|(name, at)| self.in_file.get(*name) != Some(at));
        self.positions.extend(changed.map(|(name, at)| (name.clone(), *at)));
        self.in_file = in_file;
    }

    pub fn scene(&mut self, graph: &Graph, diagnostics: &[Diagnostic]) -> Arc<Scene> {
        let Self { positions, routes, scene, .. } = self;
        let draw = || {
            let scene = Scene::new(
                graph,
                diagnostics,
                |node| positions.get(graph.nodes[node].name().as_str()).copied(),
                routes,
            );
            positions.extend(scene.cards.iter().map(|card| (card.name.clone(), card.rect.corner())));
            Arc::new(scene)
        };
        scene.get_or_insert_with(draw).clone()
    }
}
