//! What the bars and menus say of a topology.

use tosca_analysis::Topology;
use tosca_analysis::dialect::{Category, catalog};
use tosca_analysis::model::Kind;

use crate::convert;

/// The main file's language, for people.
pub fn language(topology: Topology<'_>) -> Option<&'static str> {
    let main = topology.graph.types.sources.main();
    main.version.as_ref().map(|_| main.rules().title)
}

/// Whether the main file is of a version before this one, given by its standard name.
pub fn can_convert_to(topology: Topology<'_>, version: &str) -> bool {
    convert::is_older_than(topology.graph.types.sources.main(), version)
}

/// The main file and the files that it imports.
pub fn documents(topology: Topology<'_>) -> Vec<String> {
    topology.graph.types.sources.own().map(|document| document.path.clone()).collect()
}

/// Whether the template says where any node runs.
pub fn has_locations(topology: Topology<'_>) -> bool {
    topology.graph.locations().effective.iter().any(Option::is_some)
}

/// A node as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct NodeRow {
    pub name: String,
    pub type_name: String,
    pub type_label: String,
    pub category: Category,
}

pub fn nodes(topology: Topology<'_>) -> Vec<NodeRow> {
    let graph = topology.graph;
    let row = |(node, name): (usize, &str)| NodeRow {
        name: name.into(),
        type_name: graph.type_name(node).into(),
        type_label: catalog().display_name(Kind::Node, graph.type_name(node)).into(),
        category: graph.category(node),
    };
    graph.names().enumerate().map(row).collect()
}

/// How many nodes there are, and how many edges between them.
pub fn size(topology: Topology<'_>) -> (usize, usize) {
    let graph = topology.graph;
    (graph.nodes.len(), graph.edges.iter().filter(|edge| edge.target_node().is_some()).count())
}
