//! An edge by names, which outlive the graph that it is in, and its label.

use super::{Edge, Graph};
use crate::dialect::{catalog, words};
use crate::model::{Item, Kind};

/// Names an edge: its source, and its place in the source's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EdgeId {
    pub source: String,
    pub index: usize,
    pub requirement: String,
    pub target: String,
}

impl EdgeId {
    pub fn item(&self) -> Item {
        Item::Edge(self.source.clone(), self.index)
    }

    /// `None` for an edge that reaches no node.
    pub fn of(graph: &Graph, edge: &Edge) -> Option<Self> {
        let name = |node: usize| String::from(graph.nodes[node].name().as_str());
        Some(Self {
            source: name(edge.source),
            index: edge.index,
            requirement: edge.need.name.as_str().into(),
            target: name(edge.target_node()?),
        })
    }

    pub fn find<'g>(&self, graph: &'g Graph) -> Option<&'g Edge> {
        graph
            .outgoing(graph.find(&self.source)?)
            .get(self.index)
            .filter(|edge| Self::of(graph, edge).as_ref() == Some(self))
    }
}

/// "hosted on", from `tosca.relationships.HostedOn`.
pub fn edge_label(edge: &Edge) -> String {
    let named =
        edge.need.relationship_name.as_deref().map(|name| words(catalog().display_name(Kind::Relationship, name)));
    named
        .map(|words| words.trim().to_owned())
        .filter(|words| !words.is_empty() && words != "root")
        .unwrap_or_else(|| edge.need.name.to_string())
}

/// The labels that come from the built-in relationship types. Any other is the user's own name, in any language.
const STANDARD_KINDS: [&str; 9] = [
    noted!("hosted on"),
    noted!("connects to"),
    noted!("depends on"),
    noted!("attaches to"),
    noted!("routes to"),
    noted!("binds to"),
    noted!("links to"),
    noted!("contained in"),
    noted!("connected to"),
];

/// An [`edge_label`] in the interface's language.
pub fn edge_words(label: &str) -> &str {
    if STANDARD_KINDS.contains(&label) { tosca_words::word(label) } else { label }
}
