//! The topology with its names resolved: which node each requirement reaches, through which
//! capability and relationship, and in which order the nodes can deploy.
//!
//! It reports nothing. An edge that does not fit is still an edge, and keeps its [`Misfit`] for
//! `check` to word.

mod copies;
mod coverage;
mod edge_id;
mod edges;
mod items;
mod location;
mod matching;
mod namespaces;
mod order;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;
use tosca_syntax::hashed::{HashMap, IndexMap};

use crate::dialect::{Category, Role, Rules};
use crate::model::{Assignment, Kind, Name, RequirementDef, Template, TopologyTemplate};
use crate::types::{Features, Refined, TypeId, Types};

pub use copies::with_copies;
pub use coverage::IMPLICIT_WORKFLOWS;
pub use edge_id::{EdgeId, edge_label, edge_words};
pub use matching::{Fit, Misfit, Need};
pub use order::Bond;

pub struct GraphNode {
    /// With what it copies filled in.
    pub template: Arc<Template>,
    pub type_id: Option<TypeId>,
    pub features: Arc<Features>,
    /// Its outgoing edges in [`Graph::edges`].
    pub edges: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Node(usize),
    /// None is named, or only a type: the orchestrator chooses.
    Open,
    /// A file that could not be read may define it.
    Unknown,
    Absent,
}

pub struct Edge {
    pub source: usize,
    /// Its place in its source's list.
    pub index: usize,
    pub assignment: Arc<Assignment>,
    pub target: Target,
    pub need: Need,
    /// The capability that it reaches.
    pub capability: Option<SmolStr>,
    pub misfit: Option<Misfit>,
    /// Why it fits only by habit.
    pub habit: Option<Box<Misfit>>,
}

impl Edge {
    pub fn target_node(&self) -> Option<usize> {
        match self.target {
            Target::Node(node) => Some(node),
            _ => None,
        }
    }
}

pub struct Graph {
    pub types: Types,
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<Edge>,
    /// Relationship templates, with what they copy filled in.
    pub relationships: IndexMap<SmolStr, Arc<Template>>,
    /// Where a `copy` leads back to its own template.
    pub copy_cycles: Vec<Name>,
    /// Where a chain of copies passes its limit.
    pub long_copies: Vec<Name>,
    /// Nodes whose name an earlier node, in another file, has taken.
    pub duplicates: Vec<Arc<Template>>,
    /// The files whose nodes join under a prefix, by their index in the workspace.
    prefixed_files: Vec<(String, usize)>,
    by_name: HashMap<SmolStr, usize>,
    /// The edges that reach each node.
    incoming: Vec<Vec<usize>>,
    locations: OnceLock<location::Locations>,
    /// Where the node runs that this topology stands in for.
    outer_claim: Option<location::Claim>,
    samples: OnceLock<Box<Graph>>,
}

impl GraphNode {
    pub fn name(&self) -> &SmolStr {
        &self.template.name.text
    }
}

impl Graph {
    fn empty(types: Types) -> Self {
        let (nodes, edges, relationships, copy_cycles, duplicates, by_name, incoming) = Default::default();
        let (locations, outer_claim, samples) = Default::default();
        Self {
            types,
            nodes,
            edges,
            relationships,
            copy_cycles,
            long_copies: Vec::new(),
            duplicates,
            prefixed_files: Vec::new(),
            by_name,
            incoming,
            locations,
            outer_claim,
            samples,
        }
    }

    /// A topology with one node of each node type in scope, and no edges. Types have the same ids in it.
    pub fn samples(&self) -> &Graph {
        self.samples.get_or_init(|| {
            let mut graph = Self::empty(Types::new(self.types.sources.clone()));
            let types = &graph.types;
            let sample = |id: TypeId| {
                let template = Template::new(types.def(id).name.clone(), types.document(id).root.as_ref()?);
                Some(GraphNode {
                    template: template.into(),
                    type_id: Some(id),
                    features: types.features(Some(id)).clone(),
                    edges: 0..0,
                })
            };
            graph.nodes = types
                .ids()
                .filter(|id| types.def(*id).kind == Kind::Node && types.spelling(*id).is_some())
                .filter_map(sample)
                .collect();
            graph.incoming = vec![Vec::new(); graph.nodes.len()];
            graph.into()
        })
    }

    /// The same topology with one more node, which has a type and nothing else. It serves to try wires on.
    pub fn with_node(&self, name: &str, type_name: &str) -> Option<Self> {
        let root = self.types.sources.main().root.as_ref()?;
        let in_main = |text: &str| Name { text: text.into(), span: root.span() };
        let template = Template { type_name: Some(in_main(type_name)), ..Template::new(in_main(name), root) };
        let mut graph = Self::new(Types::new(self.types.sources.clone()));
        let type_id = graph.types.find(Kind::Node, template.type_name.as_ref());
        let features = graph.types.features(type_id).clone();
        graph.by_name.insert(name.into(), graph.nodes.len());
        graph.nodes.push(GraphNode { template: template.into(), type_id, features, edges: 0..0 });
        graph.incoming.push(Vec::new());
        Some(graph)
    }

    pub fn new(types: Types) -> Self {
        let mut graph = Self::empty(types);
        let mut written: Vec<_> = graph.topologies().flat_map(|topology| &topology.nodes).cloned().collect();
        let sources = &graph.types.sources;
        graph.prefixed_files = namespaces::prefixed_files(sources, |document| graph.types.is_merged(document));
        for (prefix, document) in &graph.prefixed_files {
            let nodes = sources.documents[*document].model.topology.iter().flat_map(|topology| &topology.nodes);
            written.extend(nodes.map(|node| namespaces::prefixed(prefix, node)));
        }
        let written = namespaces::extended(written);
        let relationships: Vec<_> = graph.topologies().flat_map(|topology| &topology.relationships).cloned().collect();
        let relationships = copies::expand(relationships, &mut graph.copy_cycles, &mut graph.long_copies);
        graph.relationships =
            relationships.into_iter().map(|template| (template.name.text.clone(), template)).collect();
        graph.by_name.reserve(written.len());
        for template in copies::expand(written, &mut graph.copy_cycles, &mut graph.long_copies) {
            if *graph.by_name.entry(template.name.text.clone()).or_insert(graph.nodes.len()) < graph.nodes.len() {
                let replaces = |parent| graph.types.sources.index(template.name.span.file) == Some(parent);
                if !graph.types.sources.parent.is_some_and(replaces) {
                    graph.duplicates.push(template);
                }
                continue;
            }
            let type_id = graph.types.find(Kind::Node, template.type_name.as_ref());
            graph.nodes.push(GraphNode {
                template,
                type_id,
                features: graph.types.features(type_id).clone(),
                edges: 0..0,
            });
        }
        graph.add_edges();
        graph
    }

    /// The main file's topology, the one that it extends, and those of its imports if its dialect merges them.
    pub fn topologies(&self) -> impl Iterator<Item = &TopologyTemplate> {
        let sources = &self.types.sources;
        let merges = sources.main().rules().merges_topologies;
        let documents = sources.documents.iter().enumerate().filter(move |(index, _)| {
            *index == 0 || Some(*index) == sources.parent || (merges && self.types.is_merged(*index))
        });
        documents.filter_map(|(_, document)| document.model.topology.as_ref())
    }

    /// Whether it may have nodes or inputs that could not be read.
    pub fn is_partial(&self) -> bool {
        let sources = &self.types.sources;
        self.topologies().any(|topology| topology.partial)
            || (sources.main().model.extends.is_some() && sources.parent.is_none())
            || (self.rules().merges_topologies && self.may_import_nodes())
    }

    /// A plugin brings types alone; any other missing import may bring nodes.
    fn may_import_nodes(&self) -> bool {
        let sources = &self.types.sources;
        sources
            .missing
            .iter()
            .any(|import| !import.location.starts_with("plugin:") && !import.location.ends_with("plugin.yaml"))
            || sources.own().any(|document| document.root.is_none())
    }

    /// Those of the main file's version.
    pub fn rules(&self) -> &'static Rules {
        self.types.sources.main().rules()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| node.name().as_str())
    }

    /// The old and the new name of a node, if it is the only one by which the two graphs' names differ.
    pub fn renamed_since<'a>(&'a self, old: &'a Graph) -> Option<(&'a str, &'a str)> {
        if self.nodes.len() != old.nodes.len() || self.names().eq(old.names()) {
            return None;
        }
        let only_in = |one: &'a Graph, other: &'a Graph| one.names().filter(|name| other.find(name).is_none());
        let mut gone = only_in(old, self);
        gone.next().zip(only_in(self, old).next()).filter(|_| gone.next().is_none())
    }

    pub fn category(&self, node: usize) -> Category {
        self.types.category(self.nodes[node].type_id, self.type_name(node))
    }

    pub fn outgoing(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// A node's edges for one requirement.
    pub fn filling<'a>(&'a self, node: usize, requirement: &'a str) -> impl Iterator<Item = &'a Edge> {
        self.outgoing(node).iter().filter(move |edge| edge.assignment.name.text == requirement)
    }

    pub fn incoming(&self, node: usize) -> impl Iterator<Item = &Edge> {
        self.incoming[node].iter().map(|&edge| &self.edges[edge])
    }

    /// Its type's full name, or the name as written if that is unknown.
    pub fn type_name(&self, node: usize) -> &str {
        let node = &self.nodes[node];
        node.type_id.map_or(node.template.type_name.as_deref().unwrap_or_default(), |id| self.types.full_name(id))
    }

    /// The node that this one is hosted on.
    pub fn host(&self, node: usize) -> Option<usize> {
        self.outgoing(node).iter().filter(|edge| edge.need.role == Role::Hosts).find_map(Edge::target_node)
    }

    /// The name under which a substitution mapping hands this requirement to an outer topology.
    pub fn exposed_as(&self, node: usize, requirement: &str) -> Option<&str> {
        let mut mappings = self
            .topologies()
            .flat_map(|topology| &topology.substitution)
            .flat_map(|substitution| &substitution.requirements);
        let wanted = [self.nodes[node].name(), requirement];
        let mapping = mappings.find(|mapping| mapping.to.iter().take(2).map(|name| &**name).eq(wanted))?;
        Some(mapping.name.as_deref().unwrap_or("part of another requirement"))
    }

    /// How many more targets a requirement must get before its lower bound is met.
    pub fn shortfall(&self, node: usize, requirement: &str) -> usize {
        self.requirement(node, requirement).map_or(0, |def| self.shortfall_of(node, requirement, def))
    }

    /// The requirements of a node that have a [`shortfall`](Self::shortfall).
    pub fn unfilled(&self, node: usize) -> impl Iterator<Item = &SmolStr> {
        let defined = self.nodes[node].features.requirements.iter();
        defined.filter(move |(name, def)| self.shortfall_of(node, name, def) > 0).map(|(name, _)| name)
    }

    pub(crate) fn shortfall_of(&self, node: usize, requirement: &str, def: &Refined<RequirementDef>) -> usize {
        let least = self.types.occurrences(def).least;
        if least == 0 {
            return 0;
        }
        let is_decided = |edge: &&Edge| edge.target != Target::Open || edge.assignment.filtered;
        let filled: usize = self
            .filling(node, requirement)
            .filter(is_decided)
            .map(|edge| edge.assignment.count.unwrap_or(least))
            .fold(0, usize::saturating_add);
        if filled >= least || self.exposed_as(node, requirement).is_some() { 0 } else { least - filled }
    }

    /// The most relationships that a capability takes, if there is a limit.
    pub fn capacity(&self, node: usize, capability: &str) -> Option<usize> {
        self.nodes[node].features.capabilities.get(capability)?.capacity()
    }

    pub fn using<'a>(&'a self, node: usize, capability: &'a str) -> impl Iterator<Item = &'a Edge> {
        self.incoming(node).filter(move |edge| edge.capability.as_deref() == Some(capability))
    }

    pub fn has_room(&self, node: usize, capability: &str) -> bool {
        self.capacity(node, capability).is_none_or(|most| self.using(node, capability).count() < most)
    }
}
