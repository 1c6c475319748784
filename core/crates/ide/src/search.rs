//! Finds things in a topology by their names, and nodes by the values that they hold.

use tosca_analysis::Topology;
use tosca_analysis::evaluation::Owner;
use tosca_analysis::model::{Item, Part};

use crate::tables::Values;

#[derive(Clone, Debug, PartialEq)]
pub struct Findable {
    pub item: Item,
    pub label: String,
    pub detail: String,
}

/// Each input, output, group, policy, workflow and step.
pub fn named(topology: Topology<'_>) -> Vec<Findable> {
    let graph = topology.graph;
    let parts = Part::ALL.into_iter().filter(|part| *part != Part::Node);
    let parts = parts.flat_map(|part| graph.parts(part).map(move |name| Item::Part(part, name.to_string())));
    let steps = graph.workflows().flat_map(|workflow| {
        workflow.steps.iter().map(|step| Item::Step(workflow.name.to_string(), step.name.to_string()))
    });
    let findable = |item: Item| {
        let detail = match &item {
            Item::Step(workflow, _) => t!("Go to this step of {workflow}", workflow),
            _ => t!("Go to this {noun}", noun = crate::vocabulary::term(&item.noun())),
        };
        Findable { label: item.name().unwrap_or_default().into(), detail, item }
    };
    parts.chain(steps).map(findable).collect()
}

/// Each property of a node and of its capabilities, as `name: value`, with functions evaluated and secrets masked.
pub fn values(topology: Topology<'_>) -> Vec<Findable> {
    let graph = topology.graph;
    let values = Values::new(graph);
    let mut found = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let mut all = values.of(&node.template.properties, &node.features, Owner::Node(index));
        for capability in &node.template.capabilities {
            all.extend(values.of(&capability.properties, &Default::default(), Owner::Node(index)));
        }
        found.extend(all.into_iter().map(|label| Findable {
            item: Item::node(node.name()),
            label,
            detail: t!("In {node}", node = node.name()),
        }));
    }
    found
}
