//! What an operation of a node or a relationship runs, once its types and its template are put together.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_analysis::dialect::Category;
use tosca_analysis::evaluation::Owner;
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::model::{Interface, Kind, Name, Operation, Parameter, Template};
use tosca_analysis::types::{Features, Refined};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::yaml::Node;

/// Whose operation it is, and at which end of a relationship it runs.
#[derive(Clone, Copy)]
pub(super) enum OperationSite<'a> {
    Node(usize),
    Source(&'a Edge),
    Target(&'a Edge),
}

impl<'a> OperationSite<'a> {
    pub fn edge(self) -> Option<&'a Edge> {
        match self {
            Self::Node(_) => None,
            Self::Source(edge) | Self::Target(edge) => Some(edge),
        }
    }

    pub fn node(self) -> usize {
        match self {
            Self::Node(node) => node,
            Self::Source(edge) | Self::Target(edge) => edge.source,
        }
    }

    pub fn owner(self) -> Owner<'a> {
        self.edge().map_or(Owner::Node(self.node()), Owner::Edge)
    }
}

#[derive(Default)]
pub(super) struct Run {
    pub implementation: Option<Name>,
    pub host: Option<usize>,
    pub inputs: IndexMap<SmolStr, Refined<Parameter>>,
    /// The paths to the attributes that its outputs set.
    pub outputs: Vec<Node>,
}

pub(crate) fn last_word(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

/// What an operation names to run. An empty name switches it off.
pub(super) fn implementation(operation: &Operation) -> Option<&Name> {
    let primary = operation.implementation.as_ref().and_then(|all| all.artifacts.first());
    operation.task.as_ref().or(primary.and_then(|artifact| artifact.file.as_ref()))
}

fn holder<'a>(graph: &'a Graph, site: OperationSite<'a>) -> (Arc<Features>, [Option<&'a Template>; 2]) {
    match site.edge() {
        Some(edge) => (
            graph.relationship_features(&edge.need),
            [edge.need.relationship_template.as_deref(), edge.assignment.relationship.as_deref()],
        ),
        None => (graph.nodes[site.node()].features.clone(), [Some(&graph.nodes[site.node()].template), None]),
    }
}

/// `called` is `interface.operation`. `None` if nothing implements it.
pub(super) fn run(graph: &Graph, site: OperationSite<'_>, called: &str) -> Option<Run> {
    let types = &graph.types;
    let installs = graph.rules().installs;
    let (interface, operation) = called.rsplit_once('.')?;
    let (features, templates) = holder(graph, site);
    // TOSCA's interfaces go by their own name or their type's, in full or short.
    let is_meant =
        |name: &str| name == interface || (!installs && last_word(name).eq_ignore_ascii_case(last_word(interface)));
    let is_its_side = |layer: &&Interface| layer.is_at_target == (installs && matches!(site, OperationSite::Target(_)));
    let defs = features
        .interfaces
        .values()
        .filter(|def| is_meant(&def.first().name) || def.latest(|def| def.type_name.as_deref()).is_some_and(is_meant));
    let mut defined: Vec<&Interface> = Vec::new();
    for def in defs {
        let start = defined.len();
        let lineage = types
            .find(Kind::Interface, def.latest(|def| def.type_name.as_ref()))
            .into_iter()
            .flat_map(|id| types.lineage(id));
        defined.extend(lineage.filter_map(|id| types.def(id).interface.as_deref()));
        defined[start..].reverse();
        defined.extend(def.iter().filter(is_its_side));
    }
    let is_assigned =
        |layer: &&Interface| is_meant(&layer.name) || defined.iter().any(|def| def.name.text == layer.name.text);
    let assigned = templates.iter().flatten().flat_map(|template| &template.interfaces).map(|layer| &**layer);
    let assigned: Vec<_> = assigned.filter(is_assigned).filter(is_its_side).collect();
    let [mut inherited, own] = [&defined, &assigned].map(|layers| {
        let all = layers.iter().flat_map(|layer| &layer.operations);
        all.filter(|one| one.name.text == operation).map(|one| &**one).collect::<Vec<_>>()
    });
    if installs || types.sources.orchestrator.is_some_and(|by| by.profile().replaces_operations) {
        inherited.drain(..inherited.len().saturating_sub(1));
    }
    let file =
        inherited.iter().chain(&own).rev().find_map(|one| implementation(one)).filter(|file| !file.is_empty())?;
    // In Cloudify, a template that runs something else keeps nothing of its type's operation.
    inherited.retain(|one| !installs || implementation(one).is_some_and(|task| task.text == file.text));

    let mut inputs = IndexMap::<_, Refined<_>>::default();
    for (layers, operations) in [(&defined, &inherited), (&assigned, &own)] {
        for input in layers.iter().flat_map(|layer| &layer.inputs).chain(operations.iter().flat_map(|one| &one.inputs))
        {
            let refined =
                inputs.get(&input.name.text).map_or_else(|| Refined::new(input), |earlier| earlier.and(input));
            inputs.insert(input.name.text.clone(), refined);
        }
    }
    let all = || inherited.iter().chain(&own);
    let own_artifacts = templates.iter().flatten().flat_map(|template| &template.artifacts).map(|artifact| &**artifact);
    let mut artifacts = own_artifacts.chain(features.artifacts.values().map(Refined::last));
    let named =
        artifacts.find(|artifact| artifact.template.name.text == file.text).and_then(|artifact| artifact.file.as_ref());
    Some(Run {
        implementation: Some(named.unwrap_or(file).clone()),
        host: host(graph, site, all().rev().find_map(|one| one.host.as_deref()).or_else(|| executor(graph, file))),
        inputs,
        outputs: all().flat_map(|one| &one.outputs).cloned().collect(),
    })
}

/// That of the plugin whose task it is.
fn executor<'a>(graph: &'a Graph, task: &str) -> Option<&'a str> {
    let (plugin, _) = task.split_once('.').filter(|_| graph.rules().installs)?;
    graph
        .types
        .sources
        .own()
        .find_map(|document| document.root.as_ref()?.get("plugins")?.get(plugin)?.get("executor")?.text())
}

/// `word` is an `operation_host` or an executor.
fn host(graph: &Graph, site: OperationSite<'_>, word: Option<&str>) -> Option<usize> {
    let (start, skipped) = match (word, site) {
        (Some("ORCHESTRATOR" | "central_deployment_agent"), _) => return None,
        (Some("SOURCE"), _) => (site.node(), 0),
        (_, OperationSite::Target(edge)) | (Some("TARGET"), OperationSite::Source(edge)) => (edge.target_node()?, 0),
        // Something else has to make a machine.
        (None | Some("HOST"), OperationSite::Node(node)) if !graph.rules().installs => (node, 1),
        _ => (site.node(), 0),
    };
    let is_machine = |node: &usize| graph.category(*node) == Category::Compute;
    std::iter::successors(Some(start), |node| graph.host(*node)).take(graph.nodes.len()).skip(skipped).find(is_machine)
}
