//! What a value comes to once its functions have been evaluated, as JSON that can be shown to anyone.
//!
//! A secret is [`MASK`]. What only a deployment knows is a map whose first key starts with `$`: either what the caller
//! gives for a [`Later`], or a function with its arguments as far as they are known.

use std::cell::{Cell, OnceCell};

use serde_json::{Map, Value as Json, json};
use smol_str::SmolStr;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::limits;
use tosca_syntax::yaml::{Entry, Node, Value};

use crate::dialect::{Call, catalog};
use crate::graph::{Edge, Graph};
use crate::references::{Resolver, Scope, Subject};
use crate::resolved::typed;
use crate::types::{Base, Datum, Shape, apply};

pub const MASK: &str = "••••••";

/// The parts of one value, where a long text counts as several. References can fan out without end.
const MOST_PARTS: usize = 20_000;

/// What `SELF` is.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Node(usize),
    Edge(&'a Edge),
    Nothing,
}

/// What an attribute holds before any operation has run.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Nothing,
    Default,
    Assigned,
}

/// Something that the files alone do not settle. `node` is `None` for a relationship, or if it is unknown.
pub enum Later<'n> {
    Attribute {
        node: Option<usize>,
        name: &'n str,
        start: Start,
    },
    Output {
        node: Option<usize>,
        operation: &'n str,
        name: &'n str,
    },
    /// One of the topology's, which has no value.
    Input(&'n str),
    Function(&'n str),
    /// It refers to itself, or is too large.
    Endless,
}

impl Later<'_> {
    /// "the attribute url of db".
    pub fn describe(&self, graph: &Graph) -> String {
        let of = |name: &str, node: &Option<usize>| match node {
            Some(node) => t!("{name} of {node}", name, node = graph.nodes[*node].name()),
            None => name.into(),
        };
        match self {
            Self::Attribute { node, name, .. } => t!("the attribute {name}", name = of(name, node)),
            Self::Output { node, name, .. } => t!("the output {name}", name = of(name, node)),
            Self::Input(name) => t!("the input {name}", name),
            Self::Function(name) => t!("the result of {name}", name),
            Self::Endless => t!("a value without end").into(),
        }
    }
}

/// Where a value is read.
#[derive(Clone, Copy)]
pub struct Occasion<'o> {
    pub owner: Owner<'o>,
    /// The inputs of the workflow that is running.
    pub inputs: &'o Map<String, Json>,
    /// Gives what stands for it, or `None` if an attribute still holds what it started with.
    pub later: &'o dyn Fn(Later<'_>) -> Option<Json>,
}

pub struct Evaluation<'a> {
    resolver: Resolver<'a>,
    parts: Cell<usize>,
    secret_inputs: OnceCell<HashSet<SmolStr>>,
}

pub fn is_pending(json: &Json) -> bool {
    json.as_object().and_then(|map| map.keys().next()).is_some_and(|key| key.starts_with('$'))
}

fn holds(json: &Json, is_it: &dyn Fn(&Json) -> bool) -> bool {
    is_it(json)
        || match json {
            Json::Array(items) => items.iter().any(|item| holds(item, is_it)),
            Json::Object(entries) => entries.values().any(|value| holds(value, is_it)),
            _ => false,
        }
}

fn masked(json: Json) -> Json {
    match json {
        Json::Array(items) => items.into_iter().map(masked).collect(),
        Json::Object(ref entries) if is_pending(&json) && !entries.values().any(Json::is_array) => json,
        Json::Object(entries) => entries.into_iter().map(|(key, value)| (key, masked(value))).collect(),
        Json::Null | Json::Bool(_) => json,
        _ => MASK.into(),
    }
}

fn under(name: &str, json: Json) -> Json {
    if catalog().is_secret(name) { masked(json) } else { json }
}

fn datum(json: &Json) -> Datum {
    match json {
        Json::Null => Datum::Null,
        Json::Bool(truth) => Datum::Boolean(*truth),
        Json::Number(number) => {
            number.as_i128().map_or(Datum::Float(number.as_f64().unwrap_or_default()), Datum::Integer)
        }
        Json::String(text) => Datum::Text(text.into()),
        Json::Array(items) => Datum::List(items.iter().map(datum).collect()),
        Json::Object(entries) => {
            Datum::Map(entries.iter().map(|(key, value)| (Datum::Text(key.into()), datum(value))).collect())
        }
    }
}

fn from_datum(datum: &Datum) -> Option<Json> {
    match datum {
        Datum::Null => Some(Json::Null),
        Datum::Boolean(truth) => Some((*truth).into()),
        Datum::Integer(integer) => serde_json::Number::from_i128(*integer).map(Json::Number),
        Datum::Float(float) => Some((*float).into()),
        Datum::Text(text) => Some(text.as_str().into()),
        Datum::List(items) => items.iter().map(from_datum).collect(),
        Datum::Map(entries) => entries.iter().map(|(key, value)| Some((key.text()?, from_datum(value)?))).collect(),
        Datum::Version(_) | Datum::Time(_) | Datum::Quantity(..) => None,
    }
}

impl<'a> Evaluation<'a> {
    /// `given` is a map of values for the topology's inputs.
    pub fn new(graph: &'a Graph, given: Option<&'a Node>) -> Self {
        Self { resolver: Resolver::new(graph, given), parts: Cell::new(0), secret_inputs: OnceCell::new() }
    }

    /// The value of something with this name.
    pub fn of(&self, name: &str, node: &Node, shape: &Shape<'_>, occasion: Occasion<'_>) -> Json {
        self.parts.set(0);
        let json = self.value(node, shape, occasion, 0);
        if self.parts.get() > MOST_PARTS {
            (occasion.later)(Later::Endless).unwrap_or_default()
        } else {
            under(name, json)
        }
    }

    /// By its name, by Cloudify's `hidden`, or since something that is named like a secret reads it.
    pub fn is_secret_input(&self, name: &str) -> bool {
        let gather = || {
            let mut found = HashSet::default();
            for document in self.resolver.types.sources.own() {
                let Some(root) = &document.root else { continue };
                let is_hidden = |input: &&Entry| input.value.get("hidden").and_then(Node::boolean) == Some(true);
                let inputs = root.get("inputs").map_or(&[][..], Node::entries);
                found.extend(inputs.iter().filter(is_hidden).map(|input| input.name().into()));
                root.walk(&mut |node| {
                    let maps = node.entries().iter().filter(|entry| entry.value.map().is_some());
                    for secret in maps.filter(|entry| catalog().is_secret(entry.name())) {
                        secret.value.target().walk(&mut |part| {
                            let call = document.dialect.call(part).filter(|call| call.name == "get_input");
                            found.extend(call.and_then(|call| call.arguments.first()?.scalar().cloned()));
                        });
                    }
                });
            }
            found
        };
        catalog().is_secret(name) || self.secret_inputs.get_or_init(gather).contains(name)
    }

    fn value(&self, node: &Node, shape: &Shape<'_>, occasion: Occasion<'_>, depth: usize) -> Json {
        let types = self.resolver.types;
        let cost = if depth > limits::NESTING { MOST_PARTS } else { 1 + node.text().map_or(0, str::len) / 256 };
        self.parts.set(self.parts.get().saturating_add(cost));
        if self.parts.get() > MOST_PARTS {
            return Json::Null;
        }
        let inner = |node: &Node, shape: &Shape<'_>| self.value(node, shape, occasion, depth + 1);
        let has_paths = types.sources.document(node.span().file).rules().has_paths;
        let unescaped = |text: &str| {
            text.strip_prefix('$').filter(|rest| has_paths && rest.starts_with('$')).unwrap_or(text).to_owned()
        };
        if let Some(call) = types.call(node, shape) {
            self.call(&call, occasion, depth + 1)
        } else if let Some(items) = node.list() {
            items.iter().map(|item| inner(item, &types.entry_shape(shape))).collect()
        } else if let Some(entries) = node.map() {
            let fields = &types.features(if let Base::Complex(id) = shape.base { Some(id) } else { None }).properties;
            let key = |entry: &Entry| entry.key.text().map_or_else(|| Value::of(&entry.key).to_string(), unescaped);
            let defaults = fields.iter().filter(|(name, _)| node.entry(name).is_none());
            let defaults = defaults.filter_map(|(name, def)| Some((name.to_string(), def.fallback()?)));
            let field = |(name, value): (String, &Node)| {
                let shape =
                    fields.get(name.as_str()).map_or_else(|| types.entry_shape(shape), |def| types.shape_of(def));
                let json = under(&name, inner(value, &shape));
                (name, json)
            };
            entries.iter().map(|entry| (key(entry), &entry.value)).chain(defaults).map(field).collect()
        } else {
            match typed(types, node, shape) {
                _ if node.is_null() => Json::Null,
                Json::String(text) => unescaped(&text).into(),
                other => other,
            }
        }
    }

    fn call(&self, call: &Call<'_>, occasion: Occasion<'_>, depth: usize) -> Json {
        let later = |later| (occasion.later)(later).unwrap_or_default();
        let words: Vec<_> = call.arguments.iter().map_while(Node::text).collect();
        match (call.name, &words[..]) {
            ("get_secret", _) => MASK.into(),
            ("get_input", [name, ..]) if let Some(value) = occasion.inputs.get(*name) => {
                self.inside(value.clone(), &call.arguments[1..], occasion, depth)
            }
            ("get_input" | "get_property" | "get_attribute", _) => {
                let found =
                    self.member(call, occasion, depth).or_else(|| self.undefined_member(call, &words, occasion, depth));
                found.unwrap_or_else(|| later(Later::Function(call.name)))
            }
            ("get_operation_output", [node, _, operation, name]) => {
                later(Later::Output { node: self.node_at(node, occasion.owner), operation, name })
            }
            (name, _) if name.starts_with("get_") || call.arguments.is_empty() => later(Later::Function(name)),
            (name, _) => {
                let read = |argument| self.value(argument, &Shape::of(Base::Any), occasion, depth);
                let arguments: Json = call.arguments.iter().map(read).collect();
                let spelt = |argument: &Json| match argument {
                    Json::Number(number) if name == "concat" => Datum::Text(number.to_string().into()),
                    _ => datum(argument),
                };
                let result = || from_datum(&apply(name, &arguments.as_array()?.iter().map(spelt).collect::<Vec<_>>())?);
                match () {
                    _ if holds(&arguments, &is_pending) => None,
                    _ if holds(&arguments, &|json| json == MASK) => Some(MASK.into()),
                    _ => result(),
                }
                .unwrap_or_else(|| json!({format!("${name}"): arguments}))
            }
        }
    }

    fn member(&self, call: &Call<'_>, occasion: Occasion<'_>, depth: usize) -> Option<Json> {
        let subject = match occasion.owner {
            Owner::Node(node) => Subject::Node(node),
            Owner::Edge(edge) => Subject::Edge(edge),
            Owner::Nothing => Subject::Nothing,
        };
        let found = self.resolver.referent(call, Scope::of(subject)).ok()??;
        let name = &found.def.first().name;
        let mut value = found.value.as_ref().or(found.def.fallback());
        match (call.name, found.node) {
            ("get_attribute", Some(node)) if name.text == "tosca_name" => {
                return Some(self.resolver.graph.nodes[node].name().as_str().into());
            }
            ("get_attribute", node) => {
                value = found.initial.as_ref().or(found.def.fallback());
                let is_derived = |value: &Node| self.resolver.types.call(value, &Shape::of(Base::Any)).is_some();
                let start = match value {
                    Some(value) if found.initial.is_some() || is_derived(value) => Start::Assigned,
                    Some(_) => Start::Default,
                    None => Start::Nothing,
                };
                if let Some(pending) = (occasion.later)(Later::Attribute { node, name, start }) {
                    return Some(pending);
                }
            }
            ("get_input", _) if value.is_none() && found.def.is_required() => {
                return (occasion.later)(Later::Input(name));
            }
            _ => {}
        }
        let there = Occasion { owner: found.node.map_or(occasion.owner, Owner::Node), inputs: &Map::new(), ..occasion };
        let shape = self.resolver.types.shape_of(&found.def);
        let whole = value.map(|value| self.value(value, &shape, there, depth)).unwrap_or_default();
        let whole =
            if call.name == "get_input" && self.is_secret_input(name) { masked(whole) } else { under(name, whole) };
        Some(self.inside(whole, found.rest, occasion, depth))
    }

    /// One that no known type defines, as Cloudify's attributes are. Those fall back on the property of their name.
    fn undefined_member(&self, call: &Call<'_>, words: &[&str], occasion: Occasion<'_>, depth: usize) -> Option<Json> {
        let [holder, name, ..] = *words else { return None };
        let index = self.node_at(holder, occasion.owner).filter(|_| call.name != "get_input")?;
        let node = &self.resolver.graph.nodes[index];
        let value = node
            .template
            .property(name)
            .map(|entry| &entry.value)
            .or_else(|| node.features.properties.get(name)?.fallback());
        let start = if value.is_some() { Start::Default } else { Start::Nothing };
        let pending = (call.name == "get_attribute")
            .then(|| (occasion.later)(Later::Attribute { node: Some(index), name, start }));
        pending.flatten().or_else(|| {
            let whole =
                self.value(value?, &Shape::of(Base::Any), Occasion { owner: Owner::Node(index), ..occasion }, depth);
            Some(self.inside(under(name, whole), &call.arguments[2..], occasion, depth))
        })
    }

    fn inside(&self, whole: Json, steps: &[Node], occasion: Occasion<'_>, depth: usize) -> Json {
        steps.iter().fold(whole, |mut json, step| {
            let part = match self.value(step, &Shape::of(Base::Any), occasion, depth) {
                _ if is_pending(&json) || json == MASK => return json,
                step if is_pending(&step) || step == MASK => return step,
                Json::String(key) => json.get_mut(key),
                index => index.as_u64().and_then(|index| json.get_mut(usize::try_from(index).ok()?)),
            };
            part.map(Json::take).unwrap_or_default()
        })
    }

    pub fn node_at(&self, word: &str, owner: Owner<'_>) -> Option<usize> {
        let graph = self.resolver.graph;
        match (word, owner) {
            ("SELF", Owner::Node(node)) => Some(node),
            ("HOST", Owner::Node(node)) => graph.host(node),
            ("SOURCE", Owner::Edge(edge)) => Some(edge.source),
            ("TARGET", Owner::Edge(edge)) => edge.target_node(),
            _ => graph.find(word),
        }
    }
}
