//! Where each node stands. A node keeps its place until someone moves it.

use std::sync::Arc;

use tosca_analysis::diagnostic::Diagnostic;
use tosca_analysis::graph::Graph;
use tosca_analysis::layout_comment::{self, foreign_position};
use tosca_analysis::model::Template;
use tosca_syntax::hashed::IndexMap;

use crate::layout::{Index, Point, Rect};
use crate::scene::{Connector, Scene};

#[derive(Clone, Default)]
pub struct Arrangement {
    /// A node that has gone keeps its entry, so that undo or typing brings it back in place.
    positions: IndexMap<String, Point>,
    /// What the file said when it was last read.
    in_file: IndexMap<String, Point>,
    /// Some position did not come from the file or the automatic layout.
    pub is_placed_by_hand: bool,
    /// Its positions were stored, and so are newer than those that the file has when it is first read.
    is_restored: bool,
    /// The last that were made: without edges, and with them.
    placed: Arc<Scene>,
    routed: Arc<Scene>,
    is_placed: bool,
    is_routed: bool,
    /// Counts the changes of the graph and of the positions.
    pub(crate) revision: u64,
}

impl Arrangement {
    /// That of a topology which has not been shown since it was stored.
    pub fn restored(positions: &[(String, Point)]) -> Self {
        let checked = |(node, at): &(String, Point)| Some((node.clone(), Point::checked(at.x, at.y)?));
        let positions = positions.iter().filter_map(checked).collect();
        Self { positions, is_placed_by_hand: true, is_restored: true, ..Self::default() }
    }

    /// Those of the nodes that are drawn or, without an up-to-date scene, all that are known.
    pub fn positions(&self) -> Vec<(String, Point)> {
        if self.is_placed && !self.placed.cards.is_empty() {
            return self.placed.positions();
        }
        self.positions.iter().map(|(node, at)| (node.clone(), *at)).collect()
    }

    pub fn position(&self, node: &str) -> Option<Point> {
        self.positions.get(node).copied()
    }

    fn outdate(&mut self) {
        self.is_placed = false;
        self.is_routed = false;
        self.revision += 1;
    }

    /// Returns where it was.
    pub fn place(&mut self, node: &str, at: Option<Point>) -> Option<Point> {
        self.outdate();
        self.is_placed_by_hand = true;
        match at {
            Some(at) => self.positions.insert(node.into(), at),
            None => self.positions.swap_remove(node),
        }
    }

    /// Takes in a new graph. A position in the file counts when it is first seen or has changed.
    pub fn follow(&mut self, old: Option<&Graph>, new: &Graph) {
        self.outdate();
        // Someone is typing a new name.
        if let Some((gone, come)) = old.and_then(|old| new.renamed_since(old))
            && !self.positions.contains_key(come)
            && let Some(at) = self.positions.swap_remove(gone)
        {
            self.positions.insert(come.into(), at);
        }
        let mut in_file = in_metadata(new.nodes.iter().map(|node| &*node.template));
        in_file.extend(layout_comment::read(&new.types.sources.main().source));
        let is_restored = std::mem::take(&mut self.is_restored);
        for (name, at) in in_file.iter().filter(|(name, at)| self.in_file.get(*name) != Some(at)) {
            if !(is_restored && self.positions.contains_key(name)) {
                self.positions.insert(name.clone(), *at);
            }
        }
        self.in_file = in_file;
    }

    /// The cards alone, which is quicker.
    pub fn placed(&mut self, graph: &Graph, diagnostics: &[Diagnostic]) -> Arc<Scene> {
        if !std::mem::replace(&mut self.is_placed, true) {
            let known: Vec<_> = graph.names().map(|name| self.position(name)).collect();
            self.placed = Arc::new(Scene::placed(graph, diagnostics, |node| known[node], &self.placed));
            let placed = self.placed.cards.iter().zip(known).filter(|(_, known)| known.is_none());
            self.positions.extend(placed.map(|(card, _)| (card.name.clone(), card.rect.corner())));
        }
        self.placed.clone()
    }

    pub fn scene(&mut self, graph: &Graph, diagnostics: &[Diagnostic]) -> Arc<Scene> {
        let placed = self.placed(graph, diagnostics);
        if !std::mem::replace(&mut self.is_routed, true) {
            let connectors = Connector::of_edges(graph, Some, |_| true);
            self.routed = Arc::new(Scene::linked(placed.cards.clone(), connectors, Vec::new(), &self.routed));
        }
        self.routed.clone()
    }
}

const SMALLEST_CARD: Point = Point { x: 200.0, y: 76.0 };

/// Where Winery or Alien4Cloud left the nodes, but for those that would hide another. If that leaves out most of the
/// nodes, the topology was never arranged as cards.
fn in_metadata<'a>(nodes: impl Iterator<Item = &'a Template>) -> IndexMap<String, Point> {
    let nodes: Vec<_> = nodes.collect();
    let mut covered = Index::new([]);
    let place = |node: &&Template| {
        let card = Rect::new(foreign_position(node)?, SMALLEST_CARD);
        let is_free = covered.is_free(card);
        covered.add(card);
        is_free.then(|| (node.name.to_string(), card.corner()))
    };
    let placed: IndexMap<_, _> = nodes.iter().filter_map(place).collect();
    if placed.len() * 2 < nodes.len() { IndexMap::default() } else { placed }
}
