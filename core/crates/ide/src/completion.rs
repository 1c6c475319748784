//! What could be typed at a place in the text.
//!
//! The text is seldom YAML in the middle of a word, so the word is swapped for a marker that makes
//! it so. Where the marker lands in the tree says what is wanted.

use std::sync::Arc;

use serde::Serialize;
use tosca_analysis::Topology;
use tosca_analysis::dialect::{Document, Slot, grammar};
use tosca_analysis::model::{Constraint, Kind, Name, Parameter, Part};
use tosca_analysis::types::{Base, Features, Refined, Shape};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::{EditorPosition, FileId, Source, Span};
use tosca_syntax::yaml::{Node, Step, Value};

use crate::wording::{explained, summary};

const MARKER: &str = "x_cursor_x";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completion {
    pub label: String,
    pub detail: String,
    /// What is written for it.
    pub text: String,
}

type Offers = Vec<(String, String)>;

fn plain<T: ToString>(words: impl IntoIterator<Item = T>, detail: &str) -> Offers {
    words.into_iter().map(|word| (word.to_string(), detail.into())).collect()
}

/// The brackets that a line leaves open, closed.
fn closers(line: &str) -> String {
    let mut open = Vec::new();
    for letter in line.chars() {
        match letter {
            '[' => open.push(']'),
            '{' => open.push('}'),
            ']' | '}' => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rev().collect()
}

/// What the way to the marker has told.
#[derive(Default)]
struct Context<'t> {
    features: Arc<Features>,
    node: Option<usize>,
    requirement: Option<String>,
    /// The key of the section that the marker is in, or whose entry it is in.
    section: String,
    interface: String,
    shape: Option<Shape<'t>>,
}

/// Where the word at `at` starts, and what could stand there.
fn completions_at(
    topology: Topology<'_>,
    file: FileId,
    source: &Source,
    at: usize,
) -> Option<(usize, Vec<Completion>)> {
    let text = source.text();
    let lines = source.lines();
    let known = topology.graph.types.sources.document(file);
    let is_word = |letter: char| !letter.is_whitespace() && !"[]{},#\"'".contains(letter);
    let start = lines.start(at) + lines.before(at).trim_end_matches(is_word).len();
    let end =
        lines.end(at) - text[at..lines.end(at)].trim_start_matches(|letter| is_word(letter) && letter != ':').len();
    let before = lines.before(start);
    let after = &text[end..lines.end(at)];
    if before.contains(" #") || before.starts_with('#') || text[start..at].ends_with(':') {
        return None;
    }
    let in_flow_map = closers(before).starts_with('}') && before.trim_end().ends_with(['{', ',']);
    let is_key = before.trim_start_matches([' ', '-']).is_empty() || in_flow_map;
    let colon = if is_key && !after.starts_with(':') { ": " } else { "" };
    let closing = closers(&format!("{before}{after}"));
    let marked = format!("{}{MARKER}{colon}{after}{closing}{}", &text[..start], &text[lines.end(at)..]);
    let document = known.with_tree_of(Source::new(marked));
    let root = document.root.as_ref()?;
    let marker = Span::new(file, start..start + MARKER.len());
    let mut path = root.path_to(marker);
    // Otherwise the marker is only a part of a longer text, such as a script.
    let stands_alone = if is_key { root.has_key_at(marker) } else { root.at(&path)?.text() == Some(MARKER) };
    if !stands_alone {
        return None;
    }
    if is_key {
        path.pop();
    }
    let address = document.address(&path).ok()?;
    let context = context(topology, &document, &path);
    // Where a plain value may stand as well, a word is a function's name only if it starts like one.
    let word = &text[start..at];
    let is_alone = address.node.is_some_and(|map| map.only_entry().is_some());
    let may_call = is_alone && (in_flow_map || word.starts_with("get_") || word.starts_with('$'));
    let has_properties = context.shape.as_ref().is_some_and(|shape| matches!(shape.base, Base::Complex(_)));
    let takes_keys = match address.slot {
        Slot::Node | Slot::Type(_) | Slot::Word(_) | Slot::Text => false,
        Slot::Value => has_properties || may_call,
        _ => true,
    };
    let is_key = is_key && takes_keys;
    let mut offers = if is_key {
        keys(topology, &document, address.slot, &context, may_call)
    } else {
        values(topology, &document, &path, address.slot, &context)
    };
    offers.retain(|(word, _)| !is_key || address.node.is_none_or(|map| map.entry(word).is_none()));
    let complete = |(label, detail): (String, String)| {
        let text = if is_key { format!("{label}{colon}") } else { label.clone() };
        Completion { label, detail, text }
    };
    Some((start, offers.into_iter().map(complete).collect()))
}

fn context<'a>(topology: Topology<'a>, document: &Document, path: &[Step]) -> Context<'a> {
    let types = &topology.graph.types;
    let mut context = Context::default();
    let Ok(mut address) = document.address(&[]) else { return context };
    for step in path {
        let (outer, Ok(inner)) = (address.slot, address.then(std::slice::from_ref(step))) else { break };
        let name = step.to_string();
        match (outer, inner.slot) {
            (Slot::Entity(_), _) => context.section = name,
            (_, Slot::Entity(entity)) if entity == &grammar::CAPABILITY => {
                context.features = context
                    .features
                    .capabilities
                    .get(name.as_str())
                    .map(|def| types.capability_features(def))
                    .unwrap_or_default();
            }
            (_, Slot::Entity(entity)) if entity == &grammar::ASSIGNMENT => context.requirement = Some(name),
            (_, Slot::Entity(entity)) if entity == &grammar::INTERFACE => context.interface = name,
            (_, Slot::Entity(entity)) if entity == &grammar::NODE => context.node = topology.graph.find(&name),
            (_, Slot::Value) => {
                let holder = match context.shape.as_ref().map(|shape| &shape.base) {
                    Some(Base::Complex(id)) => Some(*id),
                    _ => None,
                };
                context.shape = match (&context.shape, holder) {
                    (_, Some(_)) => types.features(holder).properties.get(name.as_str()).map(|def| types.shape_of(def)),
                    (Some(shape), None) => Some(types.entry_shape(shape)),
                    (None, _) if matches!(outer, Slot::Named(_)) => {
                        defined(topology, &context.features, &name).map(|def| types.shape([&def.schema]))
                    }
                    _ => None,
                };
            }
            _ => {}
        }
        if let Slot::Entity(entity) = inner.slot {
            let named = |key: &str, kind| {
                Some(types.features(types.find(kind, inner.node?.get(key).and_then(Name::of).as_ref())).clone())
            };
            let assigns = [
                &grammar::NODE,
                &grammar::GROUP,
                &grammar::POLICY,
                &grammar::RELATIONSHIP,
                &grammar::INLINE_RELATIONSHIP,
                &grammar::ARTIFACT,
            ]
            .contains(&entity);
            let own = entity
                .typed_by()
                .filter(|_| assigns)
                .map(|kind| ("type", kind))
                .or(entity.defines().map(|kind| ("derived_from", kind)));
            let own = own.or((entity == &grammar::SUBSTITUTION).then_some(("node_type", Kind::Node)));
            context.features = own.and_then(|(key, kind)| named(key, kind)).unwrap_or(context.features);
        }
        address = inner;
    }
    context
}

/// The workspace's own definition of a property, which outlives `features`.
fn defined<'a>(topology: Topology<'a>, features: &Features, name: &str) -> Option<&'a Parameter> {
    let span = features.properties.get(name)?.latest(|def| def.schema.type_name.as_ref().map(|_| def.name.span))?;
    let members = topology.graph.types.sources.document(span.file).model.types.iter().map(|def| &def.members);
    let all = members.flat_map(|members| members.capabilities.iter().map(|def| &def.members).chain([members]));
    all.flat_map(|members| &members.properties).find(|def| def.name.span == span).map(|def| &**def)
}

fn keys(topology: Topology<'_>, document: &Document, slot: Slot, context: &Context<'_>, may_call: bool) -> Offers {
    let types = &topology.graph.types;
    let features = &context.features;
    let dialect = document.dialect;
    let parameters = |table: &IndexMap<smol_str::SmolStr, Refined<Parameter>>| -> Offers {
        let detail = |def: &Refined<Parameter>| {
            let parts = [
                def.type_name().map(Name::to_string),
                types.needs_value(def).then(|| "required".into()),
                def.latest(|def| def.description.as_deref()).map(summary),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        };
        table.iter().map(|(name, def)| (name.to_string(), detail(def))).collect()
    };
    let operations = || {
        let defs = || features.interfaces.get(context.interface.as_str()).into_iter().flat_map(Refined::iter);
        let id = types.find(Kind::Interface, defs().filter_map(|def| def.type_name.as_ref()).next_back());
        plain(types.operations(id, defs()).operations.keys(), "operation")
    };
    match (slot, context.section.as_str()) {
        (Slot::Entity(entity), _) => {
            let keys = entity.keys_in(dialect).into_iter().map(|key| (key.into(), explained(key).into()));
            let direct = (entity.holds_operations() && !entity.has("operations", dialect)).then(operations);
            keys.chain(direct.into_iter().flatten()).collect()
        }
        (Slot::Value, _) => {
            let own = context.shape.as_ref().and_then(|shape| {
                if let Base::Complex(id) = shape.base {
                    Some(parameters(&types.features(Some(id)).properties))
                } else {
                    None
                }
            });
            let sign = if document.rules().has_paths { "$" } else { "" };
            let functions = dialect
                .functions()
                .filter(|_| may_call)
                .map(|function| (format!("{sign}{}", function.name), explained(function.name).into()));
            own.clone().into_iter().flatten().chain(functions).collect()
        }
        (_, "properties") => parameters(&features.properties),
        (_, "attributes") => parameters(&features.attributes),
        (_, "capabilities") => plain(features.capabilities.keys(), "capability"),
        (_, "requirements") => plain(features.requirements.keys(), "requirement"),
        (_, "interfaces" | "source_interfaces" | "target_interfaces") => plain(features.interfaces.keys(), "interface"),
        (_, "operations") => operations(),
        (_, "constraints") => plain(Constraint::OPERATORS, "constraint"),
        _ => Vec::new(),
    }
}

fn values(topology: Topology<'_>, document: &Document, path: &[Step], slot: Slot, context: &Context<'_>) -> Offers {
    let graph = topology.graph;
    let types = &topology.graph.types;
    let nodes = |fits: &dyn Fn(usize) -> bool| -> Offers {
        (0..graph.nodes.len())
            .filter(|node| fits(*node))
            .map(|node| (graph.nodes[node].name().to_string(), graph.type_name(node).into()))
            .collect()
    };
    let slot = match slot {
        Slot::Entity(entity) => entity.short_key().map_or(slot, |key| entity.slot(key, document.dialect)),
        Slot::List(inner) => *inner,
        _ => slot,
    };
    let need =
        context.node.zip(context.requirement.as_ref()).map(|(source, name)| graph.need(source, name, None, None));
    let index = path.iter().rposition(|step| matches!(step, Step::Key(_))).unwrap_or(0);
    let function = document.root.as_ref().and_then(|root| document.dialect.call(root.at(&path[..index])?));
    match (slot, function) {
        (Slot::Type(kinds), _) => {
            let described = |kind, name: smol_str::SmolStr| {
                let def = types
                    .find(kind, Some(&Name { text: name.clone(), span: Span::new(document.file, 0..0) }))
                    .map(|id| types.def(id));
                (name.to_string(), def.and_then(|def| def.description.as_deref()).map(summary).unwrap_or_default())
            };
            kinds
                .iter()
                .flat_map(|kind| {
                    types.spellings(*kind, document.file).into_iter().map(move |name| described(*kind, name))
                })
                .collect()
        }
        (Slot::Node, _) => {
            let groups = plain(
                graph.parts(Part::Group).filter(|_| context.node.is_none() && context.section != "members"),
                "group",
            );
            [
                nodes(&|node| {
                    Some(node) != context.node && need.as_ref().is_none_or(|need| graph.fit(need, node).is_ok())
                }),
                groups,
            ]
            .concat()
        }
        (Slot::Word(words), _) => plain(words, ""),
        (_, Some(call)) if call.name == "get_input" => plain(graph.parts(Part::Input), "input"),
        (_, Some(call)) if call.built_in.is_some_and(|function| function.names_node) => {
            let words: Vec<_> = call
                .arguments
                .iter()
                .filter_map(Node::text)
                .take_while(|word| *word != MARKER)
                .filter(|word| *word != "CAPABILITY")
                .collect();
            let Some(first) = words.first() else {
                return [plain(context.node.map(|_| "SELF"), "this node"), nodes(&|_| true)].concat();
            };
            let Some(own) = graph
                .find(first)
                .or(context.node.filter(|_| *first == "SELF"))
                .map(|node| graph.nodes[node].features.clone())
            else {
                return Vec::new();
            };
            let features = words
                .get(1)
                .and_then(|name| own.capabilities.get(*name))
                .map_or(own.clone(), |def| types.capability_features(def));
            let attributes = features.attributes.keys().filter(|_| call.name == "get_attribute");
            [
                plain(attributes, "attribute"),
                plain(features.properties.keys(), "property"),
                plain(features.capabilities.keys(), "capability"),
            ]
            .concat()
        }
        _ => match &context.shape {
            Some(shape) if shape.base == Base::Boolean => plain([true, false], ""),
            Some(shape) => plain(
                shape
                    .constraints
                    .iter()
                    .rev()
                    .find_map(|constraint| constraint.choices())
                    .unwrap_or_default()
                    .iter()
                    .map(Value::of),
                "",
            ),
            None => Vec::new(),
        },
    }
}

/// Where the word at the cursor starts, and what could stand there. `source` is the file's text as it is being typed,
/// which may be ahead of the topology.
pub fn completions(
    topology: Topology<'_>,
    path: &str,
    source: &Source,
    at: EditorPosition,
) -> Option<(EditorPosition, Vec<Completion>)> {
    let document = topology.sources().own().find(|document| document.path == path)?;
    let (start, found) = completions_at(topology, document.file, source, source.lines().editor_offset(at))?;
    Some((source.lines().editor_position(start), found))
}
