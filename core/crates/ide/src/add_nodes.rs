//! New nodes that come already wired.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::with_article;
use tosca_analysis::dialect::{Role, catalog};
use tosca_analysis::model::Kind;
use tosca_syntax::hashed::IndexSet;

use crate::operations::{Connect, Plug, Replacing, find};
use crate::palette::{PaletteType, name_for, palette};
use crate::relationship_ranking::ranked_relationships;
use crate::wiring::questions;

/// The node among the samples that is of this type.
pub(crate) fn sample_of(topology: Topology<'_>, type_name: &str) -> Option<usize> {
    let samples = topology.graph.samples();
    (0..samples.nodes.len()).find(|node| samples.type_name(*node) == type_name)
}

/// The types whose nodes could fill this requirement, in the palette's order.
pub fn types_for(topology: Topology<'_>, source: &str, requirement: &str) -> Vec<PaletteType> {
    let graph = topology.graph;
    let samples = topology.graph.samples();
    if requirement.is_empty() {
        return palette(topology).into_iter().flat_map(|group| group.types).collect();
    }
    let source = find(graph, source)
        .ok()
        .filter(|source| Plug::new(graph, *source, requirement, None, Replacing::AtBound).is_ok());
    let Some(source) = source.and_then(|source| sample_of(topology, graph.type_name(source))) else {
        return Vec::new();
    };
    let need = samples.need(source, requirement, None, None);
    let fits =
        |entry: &PaletteType| sample_of(topology, &entry.name).is_some_and(|target| samples.fit(&need, target).is_ok());
    palette(topology).into_iter().flat_map(|group| group.types).filter(fits).collect()
}

/// The wire that would host a new node of this type on `host`, or why there is none.
/// The node is tried in the topology, so the answer is the one that dragging its wire would get.
pub fn hosting(topology: Topology<'_>, type_name: &str, host: &str) -> Result<Connect, String> {
    let name = name_for(topology, type_name);
    let graph = topology.graph.with_node(&name, type_name).ok_or("the main file is not YAML")?;
    let trial = topology.with_graph(&graph);
    let guest = graph.nodes.len() - 1;
    let target = find(&graph, host).map_err(|refusal| refusal.reason)?;
    let ways = match graph.types.sources.main().hosting_relationship() {
        Some(general) => {
            let (ranked, likely) = ranked_relationships(trial, guest, target);
            ranked.into_iter().take(likely).chain([general.into()]).collect()
        }
        None => {
            // Where the type is unknown, other nodes of it show what it requires.
            let peers = graph.edges.iter().filter(|edge| graph.type_name(edge.source) == graph.type_name(guest));
            let defined = graph.nodes[guest].features.requirements.keys();
            defined.chain(peers.map(|edge| &edge.need.name)).map(ToString::to_string).collect::<IndexSet<_>>()
        }
    };
    let mut refusal = None;
    for way in ways.iter().filter(|way| graph.need(guest, way, None, None).role == Role::Hosts) {
        let wire = Connect::new(&name, way, host);
        match questions(trial, &wire) {
            Ok(_) => return Ok(wire),
            Err(reason) => refusal = refusal.or(Some(reason)),
        }
    }
    let label = with_article(catalog().display_name(Kind::Node, type_name));
    Err(refusal.unwrap_or_else(|| match graph.nodes[guest].features.complete {
        true => format!("{label} has no requirement for a host"),
        false => format!("it is not known how {label} is hosted"),
    }))
}
