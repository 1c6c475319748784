//! What a new version of a file of types has left without a definition, and what could take its place.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Code, closest};
use tosca_analysis::model::{Item, Kind, Name};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::Span;

use crate::operations::Op;

/// A property or a node type that is in use and no longer defined, with what could take its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Orphan {
    pub name: String,
    pub noun: &'static str,
    /// The nodes that use it.
    pub nodes: Vec<String>,
    /// Each with the type that defines it, if it is a property.
    pub successors: Vec<(String, Option<Item>)>,
    /// The likeliest of them.
    pub guess: Option<usize>,
}

impl Orphan {
    pub fn mapping(&self, successor: usize) -> Vec<Op> {
        match self.successors.get(successor).cloned() {
            Some((to, Some(item))) => vec![Op::MapProperty { item, from: self.name.clone(), to }],
            Some((to, None)) => {
                self.nodes.iter().map(|node| Op::set_text(Item::node(node), vec!["type".into()], &to)).collect()
            }
            None => Vec::new(),
        }
    }
}

/// A name that is no longer defined, and those that could take its place.
type Lost = (String, Vec<(String, Option<Item>)>);

pub fn orphans(topology: Topology<'_>) -> Vec<Orphan> {
    let graph = topology.graph;
    let types = &topology.graph.types;
    let is_reported = |name: &Name| {
        topology.diagnostics().iter().any(|found| found.code == Code::UnknownProperty && found.span == name.span)
    };
    let owner = |name: &Name| {
        let mut own = types.ids().filter(|id| types.def(*id).members.properties.iter().any(|def| def.name == *name));
        own.next().map(|id| graph.type_item(id))
    };
    let mut groups = IndexMap::<_, Vec<Span>>::default();
    for (name, defined) in topology.references().strays.iter().filter(|(name, _)| is_reported(name)) {
        // One that the same holder gives a value to is not what this was renamed to.
        let holder = types.sources.document(name.span.file).root.as_ref().and_then(|root| root.holder_of(name.span));
        let free = defined.iter().filter(|other| holder.is_none_or(|holder| holder.entry(other).is_none()));
        let successors: Vec<_> =
            free.filter_map(|other| Some((other.to_string(), Some(owner(other)?)))).rev().collect();
        let shares = |(old, others): &(String, Vec<(String, Option<Item>)>)| {
            *old == **name
                && others.iter().any(|other| {
                    successors.first() == Some(other) || others.first().is_some_and(|first| successors.contains(first))
                })
        };
        let key = groups.keys().find(|key| shares(key)).cloned().unwrap_or((name.to_string(), successors.clone()));
        groups.entry(key).or_default().push(name.span);
    }
    let properties = groups.len();
    for name in graph
        .nodes
        .iter()
        .filter(|node| node.type_id.is_none() && !types.is_partial())
        .filter_map(|node| node.template.type_name.as_ref())
    {
        let own = types.ids().filter(|id| types.def(*id).kind == Kind::Node && !types.document(*id).is_built_in());
        groups
            .entry((name.to_string(), own.filter_map(|id| Some((types.spelling(id)?.to_string(), None))).collect()))
            .or_default()
            .push(name.span);
    }
    let orphan = |(index, ((name, successors), spans)): (usize, (Lost, Vec<Span>))| {
        let users = graph.nodes.iter().filter(|node| spans.iter().any(|span| node.template.span().contains(*span)));
        let alike = closest(&name, successors.iter().map(|(name, _)| name.as_str()));
        let is_missed = |(other, owner): &(String, Option<Item>)| {
            let defined =
                owner.as_ref().and_then(|item| types.features(graph.type_of(item)).origin("properties", other));
            let missing = topology.diagnostics().iter().filter(|found| found.code == Code::MissingProperty);
            missing.flat_map(|found| &found.related).any(|(span, _)| defined.is_some_and(|name| name.span == *span))
        };
        let guess = successors
            .iter()
            .position(|(other, _)| Some(other.as_str()) == alike || other.contains(&name) || name.contains(other));
        let guess = guess.or_else(|| successors.iter().position(is_missed));
        Orphan {
            noun: if index < properties { "property" } else { "node type" },
            nodes: users.map(|node| node.name().to_string()).collect(),
            name,
            successors,
            guess,
        }
    };
    groups.into_iter().enumerate().map(orphan).collect()
}
