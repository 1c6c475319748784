//! The resolved model as JSON: full type names, with defaults and copies filled in.

use serde_json::{Map, Value as Json, json};

use crate::graph::{Edge, Graph};
use crate::model::{Collective, Kind, Parameter, Part, Template};
use crate::syntax::{Node, Value};
use crate::types::Features;

fn plain(node: &Node) -> Json {
    Value::of(node).to_json()
}

fn properties(graph: &Graph, template: Option<&Template>, features: &Features) -> Map<String, Json> {
    // A version such as 1.10 is not the number 1.1.
    let typed = |name: &str, node: &Node| match (features.properties.get(name), node.text()) {
        (Some(def), Some(text)) if graph.types.shape_of(def).base.is_textual() => text.into(),
        _ => plain(node),
    };
    let defaults = features.properties.iter().filter_map(|(name, def)| Some((name.as_str(), def.fallback()?)));
    let assigned =
        template.into_iter().flat_map(|template| &template.properties).map(|entry| (entry.name(), &entry.value));
    defaults.chain(assigned).map(|(name, value)| (name.into(), typed(name, value))).collect()
}

fn edge(graph: &Graph, edge: &Edge) -> Json {
    let template = edge.need.relationship_template.as_deref().or(edge.assignment.relationship.as_deref());
    json!({
        "name": edge.need.name.as_str(),
        "target": edge.target_node().map(|node| graph.nodes[node].name().as_str()),
        "capability": edge.capability.as_deref(),
        "relationship": edge.need.relationship_name.as_deref(),
        "properties": properties(graph, template, &graph.relationship_features(&edge.need)),
    })
}

fn node(graph: &Graph, index: usize) -> Json {
    let (node, types) = (&graph.nodes[index], &graph.types);
    let capability = |(name, def): (&smol_str::SmolStr, _)| {
        let type_name = types.capability_type(def).map(|id| types.full_name(id).as_str());
        let properties = properties(graph, node.template.capability(name), &types.capability_features(def));
        (name.to_string(), json!({"type": type_name, "properties": properties}))
    };
    let ancestors = node.type_id.into_iter().flat_map(|id| types.lineage(id).skip(1));
    json!({
        "name": node.name().as_str(),
        "type": graph.type_name(index),
        "ancestors": ancestors.map(|id| types.full_name(id).as_str()).collect::<Vec<_>>(),
        "properties": properties(graph, Some(&node.template), &node.features),
        "capabilities": node.features.capabilities.iter().map(capability).collect::<Map<_, _>>(),
        "requirements": graph.outgoing(index).iter().map(|outgoing| edge(graph, outgoing)).collect::<Vec<_>>(),
    })
}

fn parameter(def: &Parameter) -> Json {
    json!({
        "name": &*def.name,
        "type": def.schema.type_name.as_deref(),
        "default": def.default.as_ref().map(plain),
        "value": def.value.as_ref().map(plain),
    })
}

fn collective(graph: &Graph, kind: Kind, Collective { template, members, .. }: &Collective) -> Json {
    let id = graph.types.find(kind, template.type_name.as_ref());
    let members_key = if kind == Kind::Group { "members" } else { "targets" };
    json!({
        "name": &*template.name,
        "type": id.map(|id| graph.types.full_name(id).as_str()).or(template.type_name.as_deref()),
        "properties": properties(graph, Some(template), graph.types.features(id)),
        members_key: members.iter().map(|name| &**name).collect::<Vec<_>>(),
    })
}

pub fn json(graph: &Graph) -> Json {
    let inputs = graph.topologies().flat_map(|topology| &topology.inputs);
    let outputs = graph.topologies().flat_map(|topology| &topology.outputs);
    let collectives = |part, kind| graph.collectives(part).map(|one| collective(graph, kind, one)).collect::<Json>();
    json!({
        "dialect": graph.types.workspace.main().version,
        "inputs": inputs.map(|def| parameter(def)).collect::<Json>(),
        "nodes": (0..graph.nodes.len()).map(|index| node(graph, index)).collect::<Json>(),
        "groups": collectives(Part::Group, Kind::Group),
        "policies": collectives(Part::Policy, Kind::Policy),
        "outputs": outputs.map(|def| parameter(def)).collect::<Json>(),
    })
}
