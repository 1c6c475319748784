//! "Complete this node": what a node lacks, and the operations that give it that.

use tosca_analysis::Topology;
use tosca_analysis::dialect::catalog;
use tosca_analysis::graph::{GraphNode, Need};
use tosca_analysis::model::{Kind, Template, numbered};
use tosca_analysis::types::Features;

use crate::add_nodes::sample_of;
use crate::operations::{Connect, Op, Plug, Replacing, check_free};
use crate::palette::{name_for, palette};

/// One step toward a node that lacks nothing. One without operations says what is left to the user.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub sentence: String,
    /// The node that it adds, and the one that needs it.
    pub adds: Option<(String, String)>,
    pub ops: Vec<Op>,
}

/// Types can require one another without end.
const MOST_NODES: usize = 12;

/// Whether it lacks a target or a value that it must have.
pub fn is_incomplete(topology: Topology<'_>, name: &str) -> bool {
    let graph = topology.graph;
    graph.find(name).is_some_and(|index| {
        let node = &graph.nodes[index];
        graph.unfilled(index).next().is_some() || !values(topology, name, node).is_empty()
    })
}

/// Gives a node its required values, and fills its mandatory requirements: by a node that fits, or else by a new one,
/// which is completed in turn.
pub fn complete(topology: Topology<'_>, name: &str) -> Vec<Proposal> {
    let graph = topology.graph;
    let samples = graph.samples();
    let mut proposals = Vec::new();
    let first = graph.find(name).and_then(|node| sample_of(topology, graph.type_name(node)));
    let mut planned: Vec<_> = first.map(|sample| (name.to_owned(), sample)).into_iter().collect();
    let mut next = 0;
    while let Some((source, sample)) = planned.get(next).cloned().filter(|_| next < MOST_NODES) {
        next += 1;
        let existing = graph.find(&source);
        proposals.extend(values(topology, &source, existing.map_or(&samples.nodes[sample], |node| &graph.nodes[node])));
        for requirement in samples.nodes[sample].features.requirements.keys() {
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
            let meant = meant_type(topology, &need);
            // A built-in capability that unrelated types share, such as an endpoint, says nothing of what is wanted.
            let is_own = need.capability_types.iter().any(|(id, _)| !samples.types.document(*id).is_built_in());
            let wire = |target: &str| Op::Connect(Connect::new(&source, requirement, target));
            let apt = (0..graph.nodes.len()).find(is_apt).filter(|_| meant.is_some() || is_own);
            proposals.push(match (apt.map(|node| graph.nodes[node].name()), meant) {
                (Some(target), _) => {
                    let sentence =
                        t!("Connect `{requirement}` of `{source}` to `{target}`", requirement, source, target);
                    Proposal { sentence, adds: None, ops: vec![wire(target)] }
                }
                (None, Some(target)) => {
                    let type_name = samples.type_name(target).to_owned();
                    let stem = name_for(topology, &type_name);
                    let is_free =
                        |new: &String| check_free(graph, new).is_ok() && planned.iter().all(|(other, _)| other != new);
                    let new = numbered(&stem, &stem).find(is_free).unwrap_or_default();
                    let label = catalog().display_name(Kind::Node, &type_name);
                    planned.push((new.clone(), target));
                    Proposal {
                        sentence: t!(
                            "Add the {label} `{new}` as `{requirement}` of `{source}`",
                            label,
                            new,
                            requirement,
                            source
                        ),
                        adds: Some((new.clone(), source.clone())),
                        ops: vec![Op::AddNode { name: new.clone(), type_name }, wire(&new)],
                    }
                }
                (None, None) => {
                    let sentence =
                        t!("`{requirement}` of `{source}` is left to you: no one type is meant", requirement, source);
                    Proposal { sentence, adds: None, ops: Vec::new() }
                }
            });
        }
    }
    proposals
}

/// The sample of the type that a requirement names. If it names none that fits, it is the first of the palette that
/// does, provided that all which fit have their capability from one ancestor.
fn meant_type(topology: Topology<'_>, need: &Need) -> Option<usize> {
    let samples = topology.graph.samples();
    let types = &samples.types;
    let fitting =
        |name: &str| sample_of(topology, name).filter(|node| samples.fit(need, *node).is_ok_and(|fit| fit.certain));
    let offered = palette(topology).into_iter().flat_map(|group| group.types);
    let all: Vec<_> = offered.filter_map(|entry| fitting(&entry.name)).collect();
    let eldest = |node: &usize| {
        let lineage = samples.nodes[*node].type_id.into_iter().flat_map(|id| types.lineage(id));
        lineage.filter_map(|id| fitting(types.full_name(id))).last()
    };
    let named = need.node_types.iter().find_map(|(id, _)| fitting(types.full_name(*id)));
    let first =
        all.first().filter(|first| !need.node_types.is_empty() || all.iter().all(|node| eldest(node) == eldest(first)));
    named.or(first.copied())
}

/// Values to start from, for the required properties of a node and of its capabilities.
fn values(topology: Topology<'_>, name: &str, node: &GraphNode) -> Vec<Proposal> {
    let types = &topology.graph.types;
    let mut proposals = Vec::new();
    let mut fill = |capability: Option<&str>, features: &Features, given: Option<&Template>| {
        let is_given = |property: &str| given.is_some_and(|given| given.property(property).is_some());
        for (property, def) in
            features.properties.iter().filter(|(property, def)| types.needs_value(def) && !is_given(property))
        {
            let yaml = types.placeholder(def).to_yaml();
            let shown = Some(yaml.trim())
                .filter(|text| !text.contains('\n'))
                .map_or(t!("a value to fill in").into(), |text| format!("`{text}`"));
            let op = Op::SetProperty {
                node: name.into(),
                capability: capability.map(Into::into),
                name: property.to_string(),
                value: None,
                yaml: Some(yaml),
            };
            proposals.push(Proposal {
                sentence: t!("Set `{property}` of `{name}` to {shown}", property, name, shown),
                adds: None,
                ops: vec![op],
            });
        }
    };
    if !node.template.partial {
        fill(None, &node.features, Some(&node.template));
        for (capability, def) in &node.features.capabilities {
            fill(Some(capability), &types.capability_features(def), node.template.capability(capability));
        }
    }
    proposals
}
