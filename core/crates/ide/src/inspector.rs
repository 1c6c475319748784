//! All that is known of one node or edge.

use tosca_analysis::Topology;
use tosca_analysis::dialect::Category;
use tosca_analysis::graph::{EdgeId, edge_label, edge_words};
use tosca_analysis::model::Item;
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::sorted;

use crate::wiring::{candidates, reasoning};
use crate::wording::summary;

/// Among more nodes than this, one is found by a search rather than in a list.
const MOST_CANDIDATES: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct NodeDetails {
    pub name: String,
    pub type_name: String,
    pub type_item: Option<Item>,
    /// The short names of its type's ancestors, nearest first.
    pub ancestors: Vec<String>,
    pub description: String,
    pub category: Category,
    /// Its type and all of that type's ancestors are known.
    pub is_known: bool,
    /// Where it runs, and why.
    pub location: Option<(String, String)>,
    pub requirements: Vec<RequirementDetails>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RequirementDetails {
    pub name: String,
    /// False for the entry that stands for any other requirement or relationship.
    pub is_named: bool,
    pub edges: Vec<EdgeId>,
    /// It is mandatory, and has too few targets.
    pub is_unfilled: bool,
    /// Its name in the substitution mappings, if they expose it.
    pub exposed_as: Option<String>,
    /// The first of the nodes that a new wire could reach.
    pub candidates: Vec<String>,
    pub has_more_candidates: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EdgeDetails {
    pub id: EdgeId,
    pub label: String,
    pub capability: Option<String>,
    pub relationship: Option<String>,
    pub description: String,
    /// The chain of types by which it fits, or does not.
    pub reasons: Vec<String>,
    /// Why its target does not fit.
    pub problem: Option<String>,
}

pub fn node(topology: Topology<'_>, name: &str) -> Option<NodeDetails> {
    let graph = topology.graph;
    let types = &topology.graph.types;
    let index = graph.find(name)?;
    let node = &graph.nodes[index];

    let own = node.template.body.get("description").and_then(|text| text.text());
    Some(NodeDetails {
        name: name.into(),
        type_name: graph.type_name(index).into(),
        ancestors: node
            .type_id
            .iter()
            .flat_map(|id| types.lineage(*id).skip(1))
            .map(|id| types.short_name(id).into())
            .collect(),
        description: own.or_else(|| types.def(node.type_id?).description.as_deref()).map(summary).unwrap_or_default(),
        category: types.category(node.type_id, graph.type_name(index)),
        is_known: node.features.complete,
        location: graph.location(index).map(|claim| (claim.location.to_string(), graph.explain(index, claim))),
        type_item: node.type_id.map(|id| graph.type_item(id)),
        requirements: requirements(topology, index),
    })
}

fn requirements(topology: Topology<'_>, node: usize) -> Vec<RequirementDetails> {
    let graph = topology.graph;
    let has_ports = graph.rules().has_ports;
    let defined = graph.nodes[node].features.requirements.keys();
    let names: IndexSet<_> = defined.chain(graph.outgoing(node).iter().map(|edge| &edge.need.name)).collect();
    let details = |name: &str, is_named: bool| {
        let fitting = candidates(topology, node, is_named.then_some(name), MOST_CANDIDATES + 1);
        RequirementDetails {
            name: name.into(),
            edges: graph.filling(node, name).filter_map(|edge| EdgeId::of(graph, edge)).collect(),
            is_unfilled: graph.shortfall(node, name) > 0,
            exposed_as: graph.exposed_as(node, name).map(String::from),
            candidates: fitting.iter().take(MOST_CANDIDATES).map(|to| graph.nodes[*to].name().to_string()).collect(),
            has_more_candidates: fitting.len() > MOST_CANDIDATES,
            is_named,
        }
    };
    let mut all: Vec<_> = names.into_iter().map(|name| details(name, true)).collect();
    sorted::sort_by_key(&mut all, |requirement| {
        (!requirement.is_unfilled, requirement.edges.is_empty() && requirement.exposed_as.is_none())
    });
    if !has_ports || !graph.nodes[node].features.complete {
        all.push(details(if has_ports { t!("Another requirement") } else { t!("Another relationship") }, false));
    }
    all
}

pub fn edge(topology: Topology<'_>, id: &EdgeId) -> Option<EdgeDetails> {
    let graph = topology.graph;
    let edge = id.find(topology.graph)?;

    let described = edge.need.relationship.and_then(|id| graph.types.def(id).description.as_deref());
    Some(EdgeDetails {
        id: id.clone(),
        label: edge_words(&edge_label(edge)).into(),
        capability: edge.capability.as_deref().map(String::from),
        relationship: edge.need.relationship_name.as_deref().map(String::from),
        description: described.map(summary).unwrap_or_default(),
        reasons: edge.target_node().map(|target| reasoning(topology, &edge.need, target)).unwrap_or_default(),
        problem: edge.misfit.as_ref().map(|misfit| misfit.reason.clone()),
    })
}
