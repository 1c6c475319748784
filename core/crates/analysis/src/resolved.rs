//! The resolved model as JSON: full type names, with defaults and copies filled in.

use serde_json::{Map, Value as Json, json};
use tosca_syntax::yaml::{Entry, Node, Value, parse_integer_1_1};

use crate::graph::{Edge, Graph};
use crate::model::{Collective, Kind, Parameter, Part, Template};
use crate::types::{Base, Datum, Features, Flaw, Shape, Types};

/// A value as the YAML of its file's language reads it.
fn plain(types: &Types, node: &Node) -> Json {
    let mut json = Value::of(node).to_json();
    if types.sources.document(node.span().file).rules().reads_yaml_1_1 {
        reread_as_1_1(node, &mut json);
    }
    json
}

fn reread_as_1_1(node: &Node, json: &mut Json) {
    let integer = node.text().and_then(parse_integer_1_1).and_then(|integer| i64::try_from(integer).ok());
    match json {
        Json::Array(items) => node.items().iter().zip(items).for_each(|(node, json)| reread_as_1_1(node, json)),
        Json::Object(entries) => {
            for entry in node.entries() {
                entries.get_mut(entry.name()).into_iter().for_each(|json| reread_as_1_1(&entry.value, json));
            }
        }
        _ if !node.is_plain() => {}
        _ if let Some(read) = integer.map(Json::from).or(node.boolean().map(Json::from)) => *json = read,
        _ => {}
    }
}

/// A value as its type reads it: the version 1.10 is not the number 1.1, and the integer `"2"` is 2.
pub(crate) fn typed(types: &Types, node: &Node, shape: &Shape<'_>) -> Json {
    read(types, node, shape, false)
}

/// The same, but `1` is `1.0` as a float, and an amount with its unit is a [`Quantity`].
pub fn comparable(types: &Types, node: &Node, shape: &Shape<'_>) -> Json {
    read(types, node, shape, true)
}

/// An amount inside [`comparable`] JSON.
pub struct Quantity<'a> {
    pub written: &'a str,
    /// In its type's canonical unit.
    amount: f64,
}

impl<'a> Quantity<'a> {
    const KEY: &'static str = "$quantity";

    pub fn of(json: &'a Json) -> Option<Self> {
        let parts = json.get(Self::KEY)?;
        Some(Self { written: parts[0].as_str()?, amount: parts[1].as_f64()? })
    }

    /// But for the rounding of a unit's factor.
    pub fn equals(&self, other: &Self) -> bool {
        (self.amount - other.amount).abs() <= 4.0 * f64::EPSILON * self.amount.abs()
    }
}

fn read(types: &Types, node: &Node, shape: &Shape<'_>, is_compared: bool) -> Json {
    let document = types.sources.document(node.span().file);
    if types.call(node, shape).is_some() {
        return plain(types, node);
    }
    match (&shape.base, node.list(), node.map(), node.text()) {
        (Base::List, Some(items), ..) => {
            items.iter().map(|item| read(types, item, &types.entry_shape(shape), is_compared)).collect()
        }
        (Base::Map | Base::Complex(_), _, Some(entries), _) => {
            let features = types.features(if let Base::Complex(id) = shape.base { Some(id) } else { None });
            let field = |entry: &Entry| {
                let def = features.properties.get(entry.name());
                let shape = def.map_or_else(|| types.entry_shape(shape), |def| types.shape_of(def));
                let key = entry.key.text().map_or_else(|| Value::of(&entry.key).to_string(), String::from);
                (key, read(types, &entry.value, &shape, is_compared))
            };
            Json::Object(entries.iter().map(field).collect())
        }
        (base, _, _, Some(text)) => {
            let better = match Datum::read_by(document.rules(), node, base) {
                Ok(Datum::Quantity(amount, _)) | Err(Flaw::Loose { means: Datum::Quantity(amount, _), .. })
                    if is_compared =>
                {
                    return json!({Quantity::KEY: [text, amount]});
                }
                Ok(Datum::Float(number)) | Err(Flaw::Loose { means: Datum::Float(number), .. })
                    if is_compared && number.is_finite() =>
                {
                    return number.into();
                }
                Err(Flaw::Loose { better, .. }) => better,
                Err(Flaw::Not(_)) => {
                    Datum::respelt(node, base).filter(|better| types.only_respells(text, better, shape))
                }
                Err(Flaw::Unquoted) | Ok(_) => None,
            };
            match better {
                _ if base.is_textual() => better.as_deref().unwrap_or(text).into(),
                Some(better) => Value::Plain(better.into()).to_json(),
                None => plain(types, node),
            }
        }
        _ => plain(types, node),
    }
}

fn properties(graph: &Graph, template: Option<&Template>, features: &Features) -> Map<String, Json> {
    read_properties(graph, template, features, false)
}

/// With their defaults, each as [`comparable`] gives it.
pub fn comparable_properties(graph: &Graph, template: Option<&Template>, features: &Features) -> Map<String, Json> {
    read_properties(graph, template, features, true)
}

fn read_properties(
    graph: &Graph,
    template: Option<&Template>,
    features: &Features,
    is_compared: bool,
) -> Map<String, Json> {
    let typed = |name: &str, node: &Node| match features.properties.get(name) {
        Some(def) => read(&graph.types, node, &graph.types.shape_of(def), is_compared),
        None => plain(&graph.types, node),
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
    let node = &graph.nodes[index];
    let types = &graph.types;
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

fn parameter(types: &Types, def: &Parameter) -> Json {
    let typed = |node: &Node| typed(types, node, &types.shape([&def.schema]));
    json!({
        "name": &*def.name,
        "type": def.schema.type_name.as_deref(),
        "default": def.default.as_ref().map(typed),
        "value": def.value.as_ref().map(typed),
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
        "dialect": graph.types.sources.main().version,
        "inputs": inputs.map(|def| parameter(&graph.types, def)).collect::<Json>(),
        "nodes": (0..graph.nodes.len()).map(|index| node(graph, index)).collect::<Json>(),
        "groups": collectives(Part::Group, Kind::Group),
        "policies": collectives(Part::Policy, Kind::Policy),
        "outputs": outputs.map(|def| parameter(&graph.types, def)).collect::<Json>(),
    })
}
