//! New nodes that come already wired.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::with_article;
use tosca_analysis::dialect::{Role, catalog};
use tosca_analysis::model::{Kind, numbered};
use tosca_syntax::hashed::IndexSet;

use crate::operations::{Connect, Op, Plug, Replacing, check_free, find};
use crate::palette::{PaletteType, name_for, palette};
use crate::ranking::ranked_relationships;
use crate::wiring::questions;

/// One step toward a node that lacks nothing.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub sentence: String,
    /// The node that it adds, and the one that needs it.
    pub adds: Option<(String, String)>,
    pub ops: Vec<Op>,
}

/// Types can require one another without end.
const MOST_PROPOSALS: usize = 12;

/// Fills a node's mandatory requirements: by a node that fits, or else by a new one, whose own are filled in turn.
pub fn complete(topology: Topology<'_>, name: &str) -> Vec<Proposal> {
    let graph = topology.graph;
    let samples = topology.graph.samples();
    let mut proposals = Vec::new();
    let Some(sample) = graph.find(name).and_then(|node| sample_of(topology, graph.type_name(node))) else {
        return proposals;
    };
    let mut planned = vec![(name.to_owned(), sample)];
    let mut next = 0;
    while let Some((source, sample)) = planned.get(next).cloned().filter(|_| proposals.len() < MOST_PROPOSALS) {
        next += 1;
        for requirement in samples.nodes[sample].features.requirements.keys() {
            let existing = graph.find(&source);
            if existing.map_or(samples.shortfall(sample, requirement), |node| graph.shortfall(node, requirement)) == 0 {
                continue;
            }
            let need = samples.need(sample, requirement, None, None);
            let fits = |target: usize| samples.fit(&need, target).is_ok_and(|fit| fit.certain);
            let plug = existing.and_then(|node| Plug::new(graph, node, requirement, None, Replacing::None).ok());
            let is_apt = |node: &usize| match &plug {
                Some(plug) => plug.offer(*node, None).is_ok_and(|fit| fit.certain),
                None => {
                    graph.nodes[*node].name() != name && sample_of(topology, graph.type_name(*node)).is_some_and(fits)
                }
            };
            let wire = |target: &str| Op::Connect(Connect::new(&source, requirement, target));
            if let Some(target) = (0..graph.nodes.len()).find(is_apt).map(|node| graph.nodes[node].name()) {
                proposals.push(Proposal {
                    sentence: format!("Connect `{requirement}` of `{source}` to `{target}`"),
                    adds: None,
                    ops: vec![wire(target)],
                });
                continue;
            }
            // The type that the requirement names, or else the first in the palette that fits.
            let named = need.node_types.iter().map(|(id, _)| samples.types.full_name(*id).to_string());
            let mut all =
                named.chain(palette(topology).into_iter().flat_map(|group| group.types).map(|entry| entry.name));
            let Some((type_name, target)) = all.find_map(|name| {
                sample_of(topology, &name).filter(|target| fits(*target)).map(|target| (name, target))
            }) else {
                continue;
            };
            let stem = name_for(topology, &type_name);
            let is_free =
                |new: &String| check_free(graph, new).is_ok() && planned.iter().all(|(other, _)| other != new);
            let new = numbered(&stem, &stem).find(is_free).unwrap_or_default();
            let sentence = format!(
                "Add `{new}`, {}, as `{requirement}` of `{source}`",
                with_article(catalog().display_name(Kind::Node, &type_name))
            );
            proposals.push(Proposal {
                sentence,
                adds: Some((new.clone(), source.clone())),
                ops: vec![Op::AddNode { name: new.clone(), type_name }, wire(&new)],
            });
            planned.push((new, target));
        }
    }
    proposals
}

/// The node among the samples that is of this type.
fn sample_of(topology: Topology<'_>, type_name: &str) -> Option<usize> {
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
