//! The resolved model as JSON: full type names, with defaults and copies filled in.

use serde_json::{Map, Value as Json, json};

use crate::graph::{Edge, Graph};
use crate::model::{Collective, Kind, Parameter, Template};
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
        (
            name.to_string(),
            json!({"type": type_name, "properties": properties(graph, node.template.capability(name), &types.capability_features(def))}),
        )
    };
    json!({
        "name": node.name().as_str(),
        "type": graph.type_name(index),
        "ancestors": node.type_id.into_iter().flat_map(|id| types.lineage(id).skip(1)).map(|id| types.full_name(id).as_str()).collect::<Vec<_>>(),
        "properties": properties(graph, Some(&node.template), &node.features),
        "capabilities": node.features.capabilities.iter().map(capability).collect::<Map<_, _>>(),
        "requirements": graph.outgoing(index).iter().map(|outgoing| edge(graph, outgoing)).collect::<Vec<_>>(),
    })
}

pub fn json(graph: &Graph) -> Json {
    let parameter = |def: &std::sync::Arc<Parameter>| json!({"name": &*def.name, "type": def.schema.type_name.as_deref(), "default": def.default.as_ref().map(plain), "value": def.value.as_ref().map(plain)});
    let collective = |kind, members_key: &str, Collective { template, members, .. }: &Collective| {
        let id = graph.types.find(kind, template.type_name.as_ref());
        json!({
            "name": &*template.name,
            "type": id.map(|id| graph.types.full_name(id).as_str()).or(template.type_name.as_deref()),
            "properties": properties(graph, Some(template), graph.types.features(id)),
            members_key: members.iter().map(|name| &**name).collect::<Vec<_>>(),
        })
    };
    json!({
        "dialect": graph.types.workspace.main().version,
        "inputs": graph.topologies().flat_map(|topology| &topology.inputs).map(parameter).collect::<Vec<_>>(),
        "nodes": (0..graph.nodes.len()).map(|index| node(graph, index)).collect::<Vec<_>>(),
        "groups": graph.topologies().flat_map(|topology| &topology.groups).map(|group| collective(Kind::Group, "members", group)).collect::<Vec<_>>(),
        "policies": graph.topologies().flat_map(|topology| &topology.policies).map(|policy| collective(Kind::Policy, "targets", policy)).collect::<Vec<_>>(),
        "outputs": graph.topologies().flat_map(|topology| &topology.outputs).map(parameter).collect::<Vec<_>>(),
    })
}
