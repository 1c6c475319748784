//! A topology, laid out, as the command line's JSON gives it.

use serde::Serialize;
use tosca_syntax::hashed::HashMap;

use crate::layout::Rect;
use crate::scene::Scene;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Waves that can deploy in parallel, without the nodes in or behind a cycle.
    pub order: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Node {
    pub name: String,
    /// In full, or as written when it is unknown.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Where it is to be deployed, if the template says.
    pub location: Option<String>,
    /// The card's top-left corner and size, in pixels at zoom 1.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// In the overview, the other nodes that its card stands for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub members: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Edge {
    pub source: String,
    /// Its place in its source's list.
    pub index: usize,
    pub requirement: String,
    /// `None` unless it is a node template.
    pub target: Option<String>,
    pub capability: Option<String>,
    pub relationship: Option<String>,
    /// Its start, its corners and its end, if it is drawn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub route: Vec<[f64; 2]>,
}

/// `scene` is a view of `graph`.
pub fn graph(graph: &tosca_analysis::graph::Graph, scene: &Scene) -> Graph {
    let name = |node: usize| graph.nodes[node].name().to_string();
    let nodes = scene.cards.iter().map(|card| {
        let Rect { x, y, width, height } = card.rect;
        let location =
            graph.find(&card.name).and_then(|node| graph.location(node)).map(|claim| claim.location.to_string());
        let members = card.members().skip(1).cloned().collect();
        Node { name: card.name.clone(), type_name: card.type_name.clone(), location, x, y, width, height, members }
    });
    let routes: HashMap<_, _> =
        scene.links.iter().flat_map(|link| link.ids().map(move |id| ((id.source.as_str(), id.index), link))).collect();
    let edges = graph.edges.iter().map(|edge| Edge {
        source: name(edge.source),
        index: edge.index,
        requirement: edge.need.name.to_string(),
        target: edge.target_node().map(name),
        capability: edge.capability.as_deref().map(String::from),
        relationship: edge.need.relationship_name.as_deref().map(String::from),
        route: routes
            .get(&(graph.nodes[edge.source].name().as_str(), edge.index))
            .map_or_else(Vec::new, |link| link.route.points.iter().map(|point| [point.x, point.y]).collect()),
    });
    let order = graph.waves().into_iter().map(|wave| wave.into_iter().map(name).collect());
    Graph { nodes: nodes.collect(), edges: edges.collect(), order: order.collect() }
}
