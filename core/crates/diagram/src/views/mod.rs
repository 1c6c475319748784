//! The ways to look at a topology. None changes the text or the stored positions.

mod folding;
mod nested;
mod overview;
mod sketch;
mod workflow;

use std::sync::Arc;

use tosca_analysis::Topology;
use tosca_analysis::graph::{Edge, Graph, edge_label};
use tosca_syntax::hashed::IndexMap;

use crate::arrangement::Arrangement;
use crate::layout::GAP;
use crate::scene::{Connector, Maker, Scene};
use sketch::{Keeps, Outline, Sketch};

/// A topology with more nodes than this opens on the overview, and a workflow with more steps has them grouped.
const MOST_AT_FIRST: usize = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Every node, where it has been put.
    #[default]
    Topology,
    /// The system first, with its details folded away.
    Overview,
    /// Guests inside a frame with their host, in place of a wire.
    Nested,
}

impl View {
    pub fn named(name: &str) -> Option<Self> {
        [("topology", Self::Topology), ("overview", Self::Overview), ("nested", Self::Nested)]
            .into_iter()
            .find(|(own, _)| *own == name)
            .map(|(_, view)| view)
    }

    /// The one that a topology opens on.
    pub fn first_for(graph: &Graph) -> Self {
        if graph.nodes.len() > MOST_AT_FIRST { Self::Overview } else { Self::Topology }
    }
}

/// Something that can be closed into one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fold {
    /// A node with all that is bound to it or runs on it.
    Node(String),
    /// Nodes that are alike, by the first of them.
    Stack(String),
    Group(String),
    /// The steps of a workflow that have this target.
    Steps(String),
}

/// What is drawn, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub view: View,
    /// The labels of the relationships that are left out.
    pub hidden: Vec<String>,
    /// The full names of the node types that are left out.
    pub hidden_types: Vec<String>,
    /// Only this node is drawn, with what it needs and what needs it, as far as this many edges away.
    pub isolated: Option<(String, usize)>,
    /// Those that are open though they start closed, or the other way round.
    pub toggled: Vec<Fold>,
    /// This workflow is drawn, and not the topology.
    pub workflow: Option<String>,
    pub groups_steps: bool,
}

impl Filter {
    pub fn of(view: View) -> Self {
        Self { view, ..Self::default() }
    }

    /// Whether the cards stand where the user has put them, and so can be moved.
    pub fn keeps_positions(&self) -> bool {
        self.view == View::Topology && self.isolated.is_none() && self.workflow.is_none()
    }

    pub fn toggle(&mut self, fold: Fold) {
        match self.toggled.iter().position(|other| *other == fold) {
            Some(index) => _ = self.toggled.remove(index),
            None => self.toggled.push(fold),
        }
    }

    /// Goes to a workflow, or back to the topology.
    pub fn show_workflow(&mut self, graph: &Graph, name: Option<&str>) {
        self.workflow = name.map(String::from);
        self.groups_steps =
            name.and_then(|name| graph.workflow(name)).is_some_and(|workflow| workflow.steps.len() > MOST_AT_FIRST);
        self.toggled.retain(|fold| !matches!(fold, Fold::Steps(_)));
    }

    pub fn follow_rename(&mut self, from: &str, to: &str) {
        let folded = self.toggled.iter_mut().filter_map(|fold| match fold {
            Fold::Node(name) | Fold::Stack(name) | Fold::Steps(name) => Some(name),
            Fold::Group(_) => None,
        });
        folded
            .chain(self.isolated.iter_mut().map(|(name, _)| name))
            .filter(|name| *name == from)
            .for_each(|name| *name = to.into());
    }

    fn shows_edge(&self, edge: &Edge) -> bool {
        self.hidden.is_empty() || !self.hidden.contains(&edge_label(edge))
    }

    /// For each node, whether it is drawn.
    fn shown_nodes(&self, graph: &Graph) -> Vec<bool> {
        let mut shown: Vec<_> = (0..graph.nodes.len())
            .map(|node| !self.hidden_types.iter().any(|name| name == graph.type_name(node)))
            .collect();
        let Some((centre, depth)) = self.isolated.as_ref().and_then(|(name, depth)| Some((graph.find(name)?, *depth)))
        else {
            return shown;
        };
        let mut is_near = vec![false; shown.len()];
        for is_downward in [true, false] {
            let mut reached = IndexMap::from_iter([(centre, 0)]);
            let mut next = 0;
            while let Some((&node, &away)) = reached.get_index(next).filter(|(_, away)| **away < depth) {
                let below = graph
                    .outgoing(node)
                    .iter()
                    .filter(|edge| is_downward && self.shows_edge(edge))
                    .filter_map(Edge::target_node);
                let above =
                    graph.incoming(node).filter(|edge| !is_downward && self.shows_edge(edge)).map(|edge| edge.source);
                below.chain(above).for_each(|other| _ = reached.entry(other).or_insert(away + 1));
                next += 1;
            }
            reached.keys().for_each(|node| is_near[*node] = true);
        }
        shown.iter_mut().zip(is_near).for_each(|(shown, is_near)| *shown &= is_near);
        shown[centre] = true;
        shown
    }
}

/// The nodes that are shown, and the edges between them, by each node's place among those.
fn shown_part(graph: &Graph, filter: &Filter) -> (Vec<usize>, Vec<Connector>) {
    let nodes: Vec<_> =
        filter.shown_nodes(graph).into_iter().enumerate().filter(|(_, shown)| *shown).map(|(node, _)| node).collect();
    let connectors = Connector::of_edges(graph, |node| nodes.binary_search(&node).ok(), |edge| filter.shows_edge(edge));
    (nodes, connectors)
}

/// Draws the views, and remembers the last so that an edit disturbs it as little as it can.
#[derive(Default)]
pub struct Viewer {
    /// What the last scene was of: the filter, and the arrangement's revision.
    of: Option<(Filter, u64)>,
    scene: Arc<Scene>,
    outline: Outline,
    /// How much the overview folds away. It is chosen once, so that an edit folds nothing more.
    coarseness: Option<folding::Coarseness>,
}

impl Viewer {
    pub fn scene(&mut self, topology: Topology<'_>, arrangement: &mut Arrangement, filter: &Filter) -> Arc<Scene> {
        let graph = topology.graph;
        let is_same_view = self.of.as_ref().is_some_and(|(old, _)| old == filter);
        if is_same_view && self.of.as_ref().is_some_and(|(_, revision)| *revision == arrangement.revision) {
            return self.scene.clone();
        }
        let keeps_folds = |old: &Filter| {
            (old.view, &old.hidden, &old.hidden_types) == (filter.view, &filter.hidden, &filter.hidden_types)
        };
        let is_akin = self.of.as_ref().is_some_and(|(old, _)| keeps_folds(old));
        let was_workflow = self.of.as_ref().is_some_and(|(old, _)| old.workflow.is_some());
        self.coarseness.take_if(|_| !is_akin);
        self.of = Some((filter.clone(), arrangement.revision));
        if filter.keeps_positions() {
            self.outline = Outline::default();
            self.scene = if filter.hidden.is_empty() && filter.hidden_types.is_empty() {
                arrangement.scene(graph, topology.diagnostics())
            } else {
                let placed = arrangement.placed(graph, topology.diagnostics());
                let (nodes, connectors) = shown_part(graph, filter);
                let cards = nodes.iter().map(|node| placed.cards[*node].clone()).collect();
                Arc::new(Scene::linked(cards, connectors, Vec::new(), &self.scene))
            };
            return self.scene.clone();
        }
        let mut maker = Maker::new(graph, topology.diagnostics());
        let sketch = match (filter.workflow.as_ref().and_then(|name| graph.workflow(name)), filter.view) {
            (Some(written), _) => workflow::sketch(graph, written, &maker.problems, filter),
            (None, View::Nested) => nested::sketch(graph, &mut maker, filter),
            (None, View::Overview) if filter.isolated.is_none() => {
                let (coarseness, made) = match self.coarseness {
                    Some(chosen) => (chosen, None),
                    None => overview::coarseness(graph, &mut maker, filter),
                };
                self.coarseness = Some(coarseness);
                made.unwrap_or_else(|| overview::sketch(graph, &mut maker, filter, coarseness))
            }
            (None, _) => {
                let (nodes, connectors) = shown_part(graph, filter);
                Sketch::flat(nodes.into_iter().map(|node| maker.card(node)).collect(), connectors, GAP)
            }
        };
        let keeps = match filter.workflow.is_some() {
            // A workflow's layout is its order, and so follows every edit.
            false if is_same_view => Keeps::Places,
            is_workflow if is_akin && is_workflow == was_workflow => Keeps::Sides,
            _ => Keeps::Nothing,
        };
        self.scene = Arc::new(sketch.into_scene(&self.scene, &mut self.outline, keeps));
        self.scene.clone()
    }
}

/// The label of each relationship, and how many edges have it.
pub fn relationship_counts(graph: &Graph) -> Vec<(String, usize)> {
    let mut kinds = IndexMap::default();
    let mut counts = IndexMap::default();
    for edge in graph.edges.iter().filter(|edge| edge.target_node().is_some()) {
        kinds.entry((&edge.need.relationship_name, &edge.need.name)).or_insert((edge, 0)).1 += 1;
    }
    for (edge, count) in kinds.into_values() {
        *counts.entry(edge_label(edge)).or_default() += count;
    }
    counts.into_iter().collect()
}

/// The full name of each node type that is in use, and how many nodes have it.
pub fn type_counts(graph: &Graph) -> Vec<(String, usize)> {
    let mut counts = IndexMap::default();
    (0..graph.nodes.len()).for_each(|node| *counts.entry(graph.type_name(node)).or_default() += 1);
    counts.into_iter().map(|(name, count)| (name.into(), count)).collect()
}
