//! Operations on a topology, each made as the smallest change to its text.
//!
//! [`perform`] decides whether an operation applies, asks `dialect` where things are written, and
//! has `syntax` write them. It changes nothing itself: it returns the files' new texts.

mod nodes;
mod pasting;
mod wiring;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use nodes::{check_free, numbered};
pub use pasting::Fragment;
pub use wiring::Plug;

use crate::dialect::Document;
use crate::graph::Graph;
use crate::layout::{Point, stored};
use crate::source::{FileId, Source};
use crate::syntax::{Change, SpliceError, Value, parse, splice};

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
        let is_shared = matches!(error, SpliceError::Shared { .. } | SpliceError::Merged { .. });
        Self::new(if is_shared { "shared-value" } else { "unsafe-edit" }, error.to_string())
    }
}

/// The new text of each file that changes, by path.
pub type Texts = BTreeMap<String, Source>;

/// Performs one operation, or a run of moves.
pub fn perform(graph: &Graph, ops: &[Op]) -> Result<Texts, Refusal> {
    let Some(op) = ops.first() else { return Ok(Texts::new()) };
    match op {
        Op::AddNode { name, type_name } => nodes::add(graph, name, type_name),
        Op::PasteNodes { yaml } => Fragment::new(graph, yaml)?.add_to(graph),
        Op::RemoveNode { node } => nodes::remove(graph, find(graph, node)?),
        Op::RenameNode { node, to } => nodes::rename(graph, find(graph, node)?, to),
        Op::Connect(connect) => wiring::connect(graph, connect),
        Op::Disconnect { source, requirement, target, index } => {
            wiring::disconnect(graph, find(graph, source)?, requirement, target.as_deref(), *index)
        }
        Op::SetProperty { node, capability, name, value, yaml } => {
            let document = home(graph, find(graph, node)?);
            let value = match (value, yaml) {
                (Some(value), None) => from_json(document, value),
                (None, Some(yaml)) => from_yaml(yaml)?,
                _ => return Err(Refusal::new("invalid-operation", "`set_property` takes either `value` or `yaml`")),
            };
            check_name(name)?;
            write(document, &[document.set_property(node, capability.as_deref(), name, value)])
        }
        Op::UnsetProperty { node, capability, name } => {
            nodes::unset(graph, find(graph, node)?, capability.as_deref(), name)
        }
        Op::MoveNode { .. } => move_nodes(graph, ops),
    }
}

fn move_nodes(graph: &Graph, ops: &[Op]) -> Result<Texts, Refusal> {
    let mut places = indexmap::IndexMap::new();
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
    let source = stored::set(main, &places).map_err(|reason| Refusal::new("unsafe-edit", reason))?;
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
