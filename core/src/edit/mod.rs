//! Operations on a topology, each made as the smallest change to its text.
//!
//! [`perform`] decides whether an operation applies, asks `dialect` where things are written, and
//! has `syntax` write them. It changes nothing itself: it returns the files' new texts.

mod cutting;
mod files;
mod items;
mod nodes;
mod op;
mod pasting;
mod renaming;
mod retyping;
mod shared_keys;
mod survey;
mod wiring;

use std::collections::BTreeMap;

pub use cutting::{Tie, ties};
pub use files::{checked_path, relink, relist};
pub use items::check_new;
pub use nodes::check_free;
pub use op::{Connect, Op};
pub use pasting::{Fragment, Wires};
pub use retyping::misfits;
pub use wiring::{Plug, Replacing};

use crate::diagnostic::{Cause, Refusal};
use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::IndexMap;
use crate::layout::{Point, stored};
use crate::model::{Item, Part};
use crate::source::{FileId, Source, limits};
use crate::syntax::{Change, Step, Value, parse, splice};
use crate::workspace::Library;

/// The new text of each file that changes, by path.
pub type Texts = BTreeMap<String, Source>;

/// Performs one operation, or a run of moves. Those on whole files are the project's to perform.
pub fn perform(graph: &Graph, library: &mut Library, ops: &[Op]) -> Result<Texts, Refusal> {
    let Some(op) = ops.first() else { return Ok(Texts::new()) };
    op.changed_node().map_or(Ok(()), |node| require_own(graph, node))?;
    match op {
        Op::Set { path, .. } | Op::Unset { path, .. } | Op::Rename { path, .. } if path.len() > limits::NESTING => {
            Err(Cause::LimitExceeded.because(format!("a path has at most {} steps", limits::NESTING)))
        }
        Op::AddNode { name, type_name } => nodes::add(graph, name, type_name),
        Op::PasteNodes { yaml } => Fragment::new(graph, yaml)?.add_to(graph, Wires::None),
        Op::RemoveNode { node } => nodes::remove(graph, find(graph, node)?),
        Op::RenameNode { node, to } => renaming::rename_node(graph, library, node, to),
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

/// A node under a namespace has another name in its file, and so have all the nodes and inputs that it refers to.
fn require_own(graph: &Graph, node: &str) -> Result<(), Refusal> {
    match graph.find(node).map(|node| home(graph, node)).filter(|home| graph.prefix_in(home.file).is_some()) {
        Some(home) => {
            Err(Cause::ReadOnly.because(format!("`{node}` comes from `{}`; open that file to change it", home.path)))
        }
        None => Ok(()),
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
        _ => Err(Cause::InvalidOperation.because("this operation takes either `value` or `yaml`")),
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
                .ok_or_else(|| Cause::InvalidOperation.because("the position is too far from the origin"))?,
        );
    }
    let main = graph.types.workspace.main();
    let source = stored::set(main, &places).map_err(|reason| Cause::NoLayout.because(reason))?;
    Ok(Texts::from([(main.path.clone(), source)]))
}

pub fn find(graph: &Graph, name: &str) -> Result<usize, Refusal> {
    graph.find(name).ok_or_else(|| missing(&Item::node(name)))
}

fn missing(item: &Item) -> Refusal {
    match item {
        Item::Part(Part::Node, name) => Cause::UnknownNode.because(format!("there is no node named `{name}`")),
        _ => Cause::UnknownItem.because(format!("there is no {item}")),
    }
}

/// The file in which a node is written.
fn home(graph: &Graph, node: usize) -> &Document {
    graph.types.workspace.document(graph.nodes[node].template.name.span.file)
}

fn check_name(name: &str) -> Result<(), Refusal> {
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Cause::InvalidName.because("a name must have a visible character, and fit on one line"));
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
        (_, problem) => Err(Cause::InvalidValue
            .because(format!("this is not YAML: {}", problem.map_or("", |problem| &problem.message)))),
    }
}

pub fn write(document: &Document, changes: &[Change]) -> Result<Texts, Refusal> {
    let Some(root) = document.root.as_ref().filter(|_| !document.is_built_in()) else {
        return Err(Cause::ReadOnly.because(format!("`{}` cannot be changed", document.path)));
    };
    Ok(Texts::from([(document.path.clone(), splice(&document.source, root, changes)?)]))
}
