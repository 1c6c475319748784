//! Cloudify's relationships do not say which nodes they join, but their names do.

use tosca_analysis::Topology;
use tosca_analysis::dialect::{catalog, words};
use tosca_analysis::graph::Edge;
use tosca_analysis::model::Kind;
use tosca_analysis::types::TypeId;
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::sorted;

/// The words between a relationship's source and its target.
const VERBS: [&str; 9] = [
    " connected to ",
    " contained in ",
    " depends on ",
    " associated with ",
    " attached to ",
    " hosted on ",
    " uses ",
    " to ",
    " on ",
];

/// How well a part of a relationship's name describes a node type: 2 if it is the name of the
/// type or of an ancestor, 1 if one ends the other, and otherwise less than nothing.
fn likeness(topology: Topology<'_>, part: &str, node: Option<TypeId>, written: &str) -> i32 {
    let types = &topology.graph.types;
    let part = part.replace(' ', "");
    let names = node.into_iter().flat_map(|id| types.lineage(id)).map(|id| types.short_name(id));
    let score = |name: &str| match words(name).replace(' ', "") {
        name if name.trim_end_matches('s') == part.trim_end_matches('s') => 2,
        name if name.trim_end_matches('s').ends_with(&part) || part.ends_with(&name) => 1,
        _ => -3,
    };
    if part.is_empty() {
        0
    } else {
        names.chain([catalog().display_name(Kind::Node, written)]).map(score).max().unwrap_or(0)
    }
}

/// What a relationship's name says of its source and of its target.
pub(crate) fn by_name(topology: Topology<'_>, relationship: &str, ends: [(Option<TypeId>, &str); 2]) -> [i32; 2] {
    let name = words(catalog().display_name(Kind::Relationship, relationship));
    let (source, target) = VERBS.iter().find_map(|verb| name.split_once(verb)).unwrap_or(("", &name));
    [likeness(topology, source, ends[0].0, ends[0].1), likeness(topology, target, ends[1].0, ends[1].1)]
}

pub(crate) fn relationship_names(topology: Topology<'_>) -> IndexSet<String> {
    let types = &topology.graph.types;
    let defined =
        types.ids().filter(|id| types.def(*id).kind == Kind::Relationship).filter_map(|id| types.spelling(id));
    topology.graph.edges.iter().map(|edge| &edge.need.name).chain(defined).map(ToString::to_string).collect()
}

/// The likeliest first: those that already join such nodes, then those that are named for them,
/// then the general ones. Also gives how many are likely at all.
pub(crate) fn ranked_relationships(topology: Topology<'_>, source: usize, target: usize) -> (Vec<String>, usize) {
    let graph = topology.graph;
    let ends = [source, target].map(|node| (graph.nodes[node].type_id, graph.type_name(node)));
    let score = |name: &String| {
        let is_alike = |edge: &&Edge| {
            edge.need.name == *name
                && graph.type_name(edge.source) == ends[0].1
                && edge.target_node().is_some_and(|node| graph.type_name(node) == ends[1].1)
        };
        let named: i32 = by_name(topology, name, ends).iter().sum();
        if graph.edges.iter().any(|edge| is_alike(&edge)) { 10 + named.max(0) } else { named }
    };
    let mut scored: Vec<_> = relationship_names(topology).into_iter().map(|name| (score(&name), name)).collect();
    sorted::sort_by_key(&mut scored, |(score, _)| std::cmp::Reverse(*score));
    let likely = scored.iter().filter(|(score, _)| *score >= 0).count();
    (scored.into_iter().map(|(_, name)| name).collect(), likely)
}
