//! "Make this an input": a field's value moves to a new input, which asks of a value what the field did.

use tosca_analysis::Topology;
use tosca_analysis::dialect::{Document, catalog, grammar};
use tosca_analysis::model::{Constraint, Item, Kind, Part, Schema, numbered};
use tosca_analysis::types::Shape;
use tosca_syntax::yaml::{Node, Step, Value};

use super::values::shape;
use super::{Field, FunctionChoice};
use crate::operations::{Op, check_new};

type Keys = Vec<(&'static str, Value)>;

/// A new input of the field's type, and the field reading it. Its value becomes the default, unless it holds a secret.
pub fn making_input(topology: Topology<'_>, field: &Field) -> Option<FunctionChoice> {
    let main = topology.graph.types.sources.main();
    if matches!(field.item, Item::Type(..) | Item::Part(Part::Input | Part::Output, _)) {
        return None;
    }
    let fallback = field.typing.as_ref().filter(|typing| typing.1 == 0).and_then(|typing| typing.0.fallback());
    let (document, base) = topology.graph.home(&field.item)?;
    let written = document.address(&[base, field.path.clone()].concat()).ok().and_then(|at| at.node);
    let value = field.written.clone().filter(|_| field.has_value()).or_else(|| fallback.map(Value::of));
    // An input's default is a constant.
    if field.is_call || written.or(fallback).is_some_and(|node| has_call(document, node, &|_| true)) {
        return None;
    }
    let key = field.path.iter().rev().find(|step| matches!(step, Step::Key(_)))?.to_string();
    let name = input_name(topology, field, &key)?;
    let is_secret = value.as_ref().is_some_and(|value| holds_secret(value, catalog().is_secret(&key)));

    let mut keys =
        field.typing.as_ref().map(|typing| schema_keys(topology, &shape(topology, typing))).unwrap_or_default();
    let description = (!field.description.is_empty()).then(|| ("description", field.description.as_str().into()));
    let default = value.filter(|_| !is_secret).map(|value| ("default", value));
    let after_type = keys.len().min(1);
    keys.splice(after_type..after_type, description.into_iter().chain(default));

    let mut ops = vec![Op::add_yaml(Item::Part(Part::Input, name.clone()), Value::map(keys).to_yaml())];
    ops.extend(field.setting(main.get_input(&name)));
    let detail = match is_secret {
        true => t!("a new input, {name}, without this value, which holds a secret", name),
        false => t!("a new input, {name}", name),
    };
    Some(FunctionChoice { label: t!("Make this an input").into(), detail, ops })
}

fn input_name(topology: Topology<'_>, field: &Field, key: &str) -> Option<String> {
    let stem = field.item.name().map_or(key.into(), |owner| format!("{owner}_{key}"));
    let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
    numbered(&stem, &stem).find(|name| check_new(topology.graph, &Item::Part(Part::Input, name.clone())).is_ok())
}

/// The keys that say in the main file what a shape asks: its type, and all that it adds to that type.
fn schema_keys(topology: Topology<'_>, shape: &Shape<'_>) -> Keys {
    let types = &topology.graph.types;
    let Some(name) = shape.name else { return Keys::new() };
    let type_alone = Schema { type_name: Some(name.clone()), ..Schema::default() };
    let of_type = types.shape([&type_alone]);
    let spelt = types.find(Kind::Data, Some(name)).map_or(&**name, |id| types.full_name(id));
    let mut keys = vec![("type", Value::from(spelt))];
    let inner = [
        ("key_schema", types.key_shape(shape), types.key_shape(&of_type)),
        ("entry_schema", types.entry_shape(shape), types.entry_shape(&of_type)),
    ];
    for (key, own, inherited) in inner {
        let adds_something = own.name.map(|name| name.span) != inherited.name.map(|name| name.span)
            || own.constraints.len() > inherited.constraints.len();
        if adds_something && grammar::PARAMETER.has(key, types.sources.main().dialect) {
            keys.push((key, Value::map(schema_keys(topology, &own))));
        }
    }
    keys.extend(constraint_key(topology, shape.constraints.get(of_type.constraints.len()..).unwrap_or_default()));
    keys
}

/// Those of the constraints that the main file's language can put on an input.
fn constraint_key(topology: Topology<'_>, constraints: &[&Constraint]) -> Option<(&'static str, Value)> {
    let main = topology.graph.types.sources.main();
    let validates = grammar::PARAMETER.has("validation", main.dialect);
    let copied = |constraint: &&Constraint| match constraint {
        Constraint::Clause(clause) if !validates => Some(Value::map([(clause.name(), Value::of(&clause.value))])),
        // One that reads other values means nothing away from its node.
        Constraint::Validation(node) if validates && !has_call(main, node, &|name| name.starts_with("get_")) => {
            Some(Value::of(node))
        }
        _ => None,
    };
    let all: Vec<_> = constraints.iter().filter_map(copied).collect();
    match &all[..] {
        [] => None,
        _ if !validates => Some(("constraints", Value::list(all))),
        [only] => Some(("validation", only.clone())),
        _ => Some(("validation", Value::map([("$and", Value::list(all))]))),
    }
}

/// Whether a value calls, at any depth, a function whose name `counts`.
fn has_call(document: &Document, node: &Node, counts: &dyn Fn(&str) -> bool) -> bool {
    let mut inner = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    document.dialect.call(node).is_some_and(|call| counts(call.name))
        || inner.any(|node| has_call(document, node, counts))
}

/// Whether a value has a text under a secret's name, at any depth. A boolean only says whether a secret is used.
fn holds_secret(value: &Value, is_under_secret: bool) -> bool {
    match value {
        Value::List { items, .. } => items.iter().any(|item| holds_secret(item, is_under_secret)),
        Value::Map { entries, .. } => entries.iter().any(|(key, inner)| {
            holds_secret(inner, is_under_secret || key.text().is_some_and(|key| catalog().is_secret(key)))
        }),
        Value::Tagged(_, inner) => holds_secret(inner, is_under_secret),
        Value::String(text) => is_under_secret && !text.is_empty(),
        Value::Plain(_) => is_under_secret && !value.is_null() && !value.is_boolean(),
    }
}
