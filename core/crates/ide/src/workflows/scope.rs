//! What the activities and conditions of a step or a trigger can name.

use std::sync::Arc;

use tosca_analysis::graph::{Graph, IMPLICIT_WORKFLOWS};
use tosca_analysis::model::{Activity, Interface, Kind, Template};
use tosca_analysis::types::{Features, Operations, Refined};
use tosca_syntax::hashed::{IndexMap, IndexSet};

/// TOSCA's, in the order in which a node goes through them.
const STATES: [&str; 11] = [
    "initial",
    "creating",
    "created",
    "configuring",
    "configured",
    "starting",
    "started",
    "stopping",
    "stopped",
    "deleting",
    "error",
];

/// The nodes that something acts on, or the edges of one of their requirements.
pub(crate) struct Targets<'a> {
    graph: &'a Graph,
    holders: Vec<(Arc<Features>, Vec<&'a Template>)>,
}

impl<'a> Targets<'a> {
    pub fn new(graph: &'a Graph, nodes: &[usize], requirement: Option<&'a str>) -> Self {
        let of_nodes =
            nodes.iter().map(|node| (graph.nodes[*node].features.clone(), vec![&*graph.nodes[*node].template]));
        let of_edges = |requirement| {
            nodes.iter().flat_map(move |node| graph.filling(*node, requirement)).map(|edge| {
                let templates = [edge.need.relationship_template.as_deref(), edge.assignment.relationship.as_deref()];
                (graph.relationship_features(&edge.need), templates.into_iter().flatten().collect())
            })
        };
        Self { graph, holders: requirement.map_or_else(|| of_nodes.collect(), |name| of_edges(name).collect()) }
    }

    /// Each as `interface.operation`, with the inputs that it takes.
    pub fn operations(&self) -> IndexMap<String, Features> {
        let types = &self.graph.types;
        let mut found = IndexMap::default();
        for (features, templates) in &self.holders {
            let assigned = || templates.iter().flat_map(|template| &template.interfaces);
            let names: IndexSet<_> = features.interfaces.keys().chain(assigned().map(|own| &own.name.text)).collect();
            for name in names {
                let defs: Vec<&Interface> = features.interfaces.get(name).into_iter().flat_map(Refined::iter).collect();
                let id = types.find(Kind::Interface, defs.iter().rev().find_map(|def| def.type_name.as_ref()));
                let known: Operations = types.operations(id, defs);
                let own = assigned().filter(|own| own.name.text == *name).flat_map(|own| &own.operations);
                for operation in known.operations.keys().chain(own.map(|operation| &operation.name.text)) {
                    let inputs = || Features { properties: known.inputs_of(operation), ..Features::default() };
                    found.entry(format!("{name}.{operation}")).or_insert_with(inputs);
                }
            }
        }
        found
    }

    /// Those that a condition can ask about.
    pub fn attributes(&self) -> IndexSet<&str> {
        let all =
            self.holders.iter().flat_map(|(features, _)| features.attributes.keys().chain(features.properties.keys()));
        ["state"].into_iter().chain(all.map(|name| name.as_str())).collect()
    }
}

/// TOSCA's, and any others that the workflows set.
pub(crate) fn states(graph: &Graph) -> IndexSet<&str> {
    let activities = graph.workflows().flat_map(|workflow| &workflow.steps).flat_map(|step| &step.activities);
    let own =
        activities.filter_map(|activity| if let Activity::SetState(state) = activity { Some(&**state) } else { None });
    STATES.into_iter().chain(own).collect()
}

/// The orchestrator's own, as the file's workflows call them.
pub(crate) fn delegated(graph: &Graph) -> [&'static str; 2] {
    let installs = IMPLICIT_WORKFLOWS.iter().any(|names| graph.workflow(names[1]).is_some());
    IMPLICIT_WORKFLOWS.map(|names| names[usize::from(installs)])
}

/// The workflows that can be inlined into this one without its coming to inline itself.
pub(crate) fn inlinable<'g>(graph: &'g Graph, into: Option<&'g str>) -> IndexSet<&'g str> {
    let mut around = IndexSet::from_iter(into);
    let mut next = 0;
    while let Some(&inner) = around.get_index(next) {
        let inlines =
            |activity: &Activity| matches!(activity, Activity::Inline { workflow, .. } if workflow.text == inner);
        let outer = graph.workflows().filter(|outer| outer.steps.iter().flat_map(|step| &step.activities).any(inlines));
        around.extend(outer.map(|outer| &*outer.name));
        next += 1;
    }
    let all = graph.workflows().map(|workflow| &*workflow.name).chain(delegated(graph));
    all.filter(|name| !around.contains(name)).collect()
}
