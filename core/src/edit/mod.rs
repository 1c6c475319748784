//! Operations on a topology, each made as the smallest change to its text.
//!
//! [`perform`] decides whether an operation applies, asks `dialect` where things are written, and
//! has `syntax` write them. It changes nothing itself: it returns the files' new texts.

mod files;
mod items;
mod nodes;
mod pasting;
mod renaming;
mod retyping;
mod wiring;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use files::{checked_path, relink};
pub use items::check_new;
pub use nodes::check_free;
pub use pasting::Fragment;
pub use retyping::misfits;
pub use wiring::{Plug, Replacing};

use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::IndexMap;
use crate::layout::{Point, stored};
use crate::model::Item;
use crate::source::{FileId, Source, limits};
use crate::syntax::{Change, SpliceError, Step, Value, parse, splice};
use crate::workspace::Library;

/// One edit operation. Read it from JSON with serde: that form is stable, and `docs/cli.md` lists it.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Op {
    #[doc(hidden)]
    AddNode {
        name: String,
        #[serde(rename = "type")]
        type_name: String,
    },
    #[doc(hidden)]
    PasteNodes { yaml: String },
    #[doc(hidden)]
    RemoveNode { node: String },
    #[doc(hidden)]
    RenameNode { node: String, to: String },
    #[doc(hidden)]
    Connect(Connect),
    #[doc(hidden)]
    Disconnect { source: String, requirement: String, target: Option<String>, index: Option<usize> },
    #[doc(hidden)]
    SetProperty {
        node: String,
        capability: Option<String>,
        name: String,
        #[serde(default, deserialize_with = "present")]
        value: Option<serde_json::Value>,
        /// The value as YAML text, in place of `value`.
        yaml: Option<String>,
    },
    #[doc(hidden)]
    UnsetProperty { node: String, capability: Option<String>, name: String },
    #[doc(hidden)]
    MoveNode { node: String, x: f64, y: f64 },
    #[doc(hidden)]
    ChangeType {
        node: String,
        #[serde(rename = "type")]
        type_name: String,
    },
    #[doc(hidden)]
    Add { item: Item, value: Option<serde_json::Value>, yaml: Option<String>, file: Option<String> },
    #[doc(hidden)]
    Remove { item: Item },
    #[doc(hidden)]
    Rename {
        item: Item,
        #[serde(default)]
        path: Vec<Step>,
        to: String,
    },
    #[doc(hidden)]
    Set {
        item: Item,
        path: Vec<Step>,
        #[serde(default, deserialize_with = "present")]
        value: Option<serde_json::Value>,
        yaml: Option<String>,
    },
    #[doc(hidden)]
    Unset { item: Item, path: Vec<Step> },
    #[doc(hidden)]
    MapProperty { item: Item, from: String, to: String },
    #[doc(hidden)]
    WriteFile { path: String, text: String },
    #[doc(hidden)]
    RemoveFile { path: String },
    #[doc(hidden)]
    RenameFile { path: String, to: String },
}

/// Tells a `null` from a missing field.
fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<serde_json::Value>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connect {
    pub source: String,
    pub requirement: String,
    pub target: String,
    pub capability: Option<String>,
    pub relationship: Option<String>,
    #[serde(default)]
    pub replace: bool,
    /// The edge to move, by its place in the source's list.
    pub index: Option<usize>,
    /// The relationship's properties.
    #[serde(default)]
    pub properties: serde_json::Map<String, serde_json::Value>,
}

impl Op {
    /// Reads one operation, or a list of them.
    pub fn list_from_json(json: &str) -> Result<Vec<Op>, Refusal> {
        let read = if json.trim_start().starts_with('[') {
            serde_json::from_str(json)
        } else {
            serde_json::from_str(json).map(|op| vec![op])
        };
        read.map_err(|error| Refusal::new("invalid-operation", format!("this is not an operation: {error}")))
    }
}

/// Why nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// Stable; `docs/cli.md` lists them.
    pub code: &'static str,
    /// A sentence for people.
    pub reason: String,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(code: &'static str, reason: impl Into<String>) -> Self {
        Self { code, reason: reason.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}

impl From<SpliceError> for Refusal {
    fn from(error: SpliceError) -> Self {
        Self::new("unsafe-edit", error.to_string())
    }
}

/// The new text of each file that changes, by path.
pub type Texts = BTreeMap<String, Source>;

/// Performs one operation, or a run of moves. Those on whole files are the project's to perform.
pub fn perform(graph: &Graph, library: &mut Library, ops: &[Op]) -> Result<Texts, Refusal> {
    let Some(op) = ops.first() else { return Ok(Texts::new()) };
    match op {
        Op::Set { path, .. } | Op::Unset { path, .. } | Op::Rename { path, .. } if path.len() > limits::NESTING => {
            Err(Refusal::new("limit-exceeded", format!("a path has at most {} steps", limits::NESTING)))
        }
        Op::AddNode { name, type_name } => nodes::add(graph, name, type_name),
        Op::PasteNodes { yaml } => Fragment::new(graph, yaml)?.add_to(graph),
        Op::RemoveNode { node } => nodes::remove(graph, find(graph, node)?),
        Op::RenameNode { node, to } => nodes::rename(graph, find(graph, node)?, to),
        Op::Connect(connect) => wiring::connect(graph, connect),
        Op::Disconnect { source, requirement, target, index } => {
            wiring::disconnect(graph, find(graph, source)?, requirement, target.as_deref(), *index)
        }
        Op::SetProperty { node, capability, name, value, yaml } => {
            set(graph, &Item::node(node), &property_path(capability, name), value, yaml)
        }
        Op::UnsetProperty { node, capability, name } => {
            items::unset(graph, &Item::node(node), &property_path(capability, name))
        }
        Op::MoveNode { .. } => move_nodes(graph, ops),
        Op::ChangeType { node, type_name } => retyping::change_type(graph, find(graph, node)?, type_name),
        Op::Add { item, value: None, yaml: None, file } => items::add(graph, item, file.as_deref(), Value::map([])),
        Op::Add { item, value, yaml, file } => {
            items::add(graph, item, file.as_deref(), given(graph.types.workspace.main(), value, yaml)?)
        }
        Op::Remove { item } => items::remove(graph, item),
        Op::Rename { item, path, to } => renaming::rename(graph, library, item, path, to),
        Op::Set { item, path, value, yaml } => set(graph, item, path, value, yaml),
        Op::Unset { item, path } => items::unset(graph, item, path),
        Op::MapProperty { item, from, to } => renaming::map_property(graph, library, item, from, to),
        Op::WriteFile { .. } | Op::RemoveFile { .. } | Op::RenameFile { .. } => Ok(Texts::new()),
    }
}

fn property_path(capability: &Option<String>, name: &str) -> Vec<Step> {
    Document::properties_keys(capability.as_deref()).into_iter().chain([name]).map(Step::from).collect()
}

fn set(
    graph: &Graph,
    item: &Item,
    path: &[Step],
    value: &Option<serde_json::Value>,
    yaml: &Option<String>,
) -> Result<Texts, Refusal> {
    items::set(graph, item, path, given(items::home(graph, item)?.0, value, yaml)?)
}

fn given(document: &Document, value: &Option<serde_json::Value>, yaml: &Option<String>) -> Result<Value, Refusal> {
    match (value, yaml) {
        (Some(value), None) => Ok(from_json(document, value)),
        (None, Some(yaml)) => from_yaml(yaml),
        _ => Err(Refusal::new("invalid-operation", "this operation takes either `value` or `yaml`")),
    }
}

fn move_nodes(graph: &Graph, ops: &[Op]) -> Result<Texts, Refusal> {
    let mut places = IndexMap::default();
    for op in ops {
        let Op::MoveNode { node, x, y } = op else { continue };
        find(graph, node)?;
        places.insert(
            node.as_str(),
            Point::checked(*x, *y)
                .ok_or_else(|| Refusal::new("invalid-operation", "the position is too far from the origin"))?,
        );
    }
    let main = graph.types.workspace.main();
    let source = stored::set(main, &places).map_err(|reason| Refusal::new("no-layout", reason))?;
    Ok(Texts::from([(main.path.clone(), source)]))
}

pub fn find(graph: &Graph, name: &str) -> Result<usize, Refusal> {
    graph.find(name).ok_or_else(|| Refusal::new("unknown-node", format!("there is no node named `{name}`")))
}

/// The file in which a node is written.
fn home(graph: &Graph, node: usize) -> &Document {
    graph.types.workspace.document(graph.nodes[node].template.name.span.file)
}

fn check_name(name: &str) -> Result<(), Refusal> {
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Refusal::new("invalid-name", "a name must have a visible character, and fit on one line"));
    }
    Ok(())
}

/// A string stays a string, even where a leading `$` would make it a call.
fn from_json(document: &Document, json: &serde_json::Value) -> Value {
    match json.as_str() {
        Some(text) if text.starts_with('$') && document.rules().has_paths => format!("${text}").as_str().into(),
        _ => Value::from_json(json),
    }
}

pub fn from_yaml(text: &str) -> Result<Value, Refusal> {
    let parsed = parse(&Source::new(text), FileId(0));
    match (parsed.root, parsed.problems.first()) {
        (Some(root), None) => Ok(Value::of(&root)),
        (_, problem) => Err(Refusal::new(
            "invalid-value",
            format!("this is not YAML: {}", problem.map_or("", |problem| &problem.message)),
        )),
    }
}

pub fn write(document: &Document, changes: &[Change]) -> Result<Texts, Refusal> {
    let Some(root) = document.root.as_ref().filter(|_| !document.is_built_in()) else {
        return Err(Refusal::new("read-only", format!("`{}` cannot be changed", document.path)));
    };
    Ok(Texts::from([(document.path.clone(), splice(&document.source, root, changes)?)]))
}
