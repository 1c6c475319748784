//! What the bars and menus say of a topology.

use tosca_analysis::Topology;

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

/// Each node's location, in the order of the scene's cards.
pub fn locations(topology: Topology<'_>) -> Vec<Option<String>> {
    topology
        .graph
        .locations()
        .effective
        .iter()
        .map(|claim| claim.as_ref().map(|claim| claim.location.to_string()))
        .collect()
}
