//! Operations on a topology, each made as the smallest change to its text.
//!
//! [`perform`] decides whether an operation applies, asks the dialect where things are written, and has
//! `tosca-syntax` write them.

mod cutting;
mod file_operations;
mod items;
mod memberships;
mod nodes;
mod op;
mod pasting;
mod relinking;
mod rename_scope;
mod renaming;
mod retyping;
mod shared_keys;
mod siblings;
mod wiring;
mod workflows;

use std::collections::BTreeMap;

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::FileStore;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part};
use tosca_analysis::point::Point;
use tosca_analysis::{Snapshot, Topology, layout_comment};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::{FileId, Source, limits};
use tosca_syntax::yaml::{Change, Step, Value, parse, splice};

use crate::{Draft, Edit, Effect, fixes};

pub(crate) use cutting::{CutLink, cut_links};
pub use file_operations::choose_entry;
pub(crate) use items::check_new;
pub(crate) use nodes::check_free;
pub use op::{Connect, Op, Transition};
pub(crate) use pasting::{Fragment, Wires};
pub(crate) use rename_scope::RenameScope;
pub(crate) use retyping::misfits;
pub(crate) use wiring::{Plug, Replacing};
pub(crate) use workflows::Linking;

/// The new text of each file that changes, by path.
pub type Texts = BTreeMap<String, Source>;

/// The edit that makes all of the operations on the main topology, one after the other.
pub fn perform(snapshot: &Snapshot, ops: &[Op]) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(snapshot);
    for batch in ops.chunk_by(|a, b| matches!((a, b), (Op::MoveNode { .. }, Op::MoveNode { .. }))) {
        let stage = perform_in(draft.snapshot().main(), batch)?;
        draft.push(stage);
    }
    if snapshot.orchestrator().is_some()
        && !ops.iter().all(|op| matches!(op, Op::MoveNode { .. } | Op::WriteFile { .. }))
    {
        fixes::rewrite_for_orchestrator(snapshot, &mut draft);
    }
    Ok(draft.finish())
}

/// One operation, or a run of moves.
pub(crate) fn perform_in(topology: Topology<'_>, batch: &[Op]) -> Result<Edit, Refusal> {
    let Some(op) = batch.first() else { return Ok(Edit::default()) };
    // An operation may read more files from the disk, which a snapshot cannot take in.
    let mut store = topology.store().clone();
    let entry = topology.snapshot.entry();
    match op {
        Op::Rename { item: item @ Item::Type(_, name), path, to }
            if let Some((home, _)) = topology.graph.home(item) =>
        {
            let old = if let Some(Step::Key(member)) = path.last() { member.as_str() } else { name };
            store.load_concerned(entry, &home.path, &[old, to]);
        }
        _ if op.renames() => store.load_importers(entry),
        _ => {}
    }
    let edit = match file_operations::perform(topology.snapshot.config(), &mut store, op)? {
        Some(edit) => edit,
        None => {
            topology.snapshot.require_tosca()?;
            let effects = batch.iter().filter_map(|op| effect(topology.graph, op)).collect();
            Edit { effects, ..texts(topology, &mut store, batch)?.into() }
        }
    };
    if matches!(op, Op::RenameNode { .. } | Op::Rename { .. }) {
        shared_keys::check_references(topology, &edit)?;
    }
    if op.renames() {
        siblings::spare(store, topology.snapshot.config(), &edit)?;
    }
    Ok(edit)
}

fn effect(graph: &Graph, op: &Op) -> Option<Effect> {
    match op {
        Op::MoveNode { node, x, y } => Some(Effect::NodePlaced(node.clone(), Point::checked(*x, *y)?)),
        Op::RenameNode { node, to } => Some(Effect::Renamed { from: Item::node(node), to: Item::node(to) }),
        Op::Rename { item, path, to } if path.is_empty() => {
            let defined = graph.name_of(item).map_or("", |name| name);
            let namespace = item.name().and_then(|name| name.strip_suffix(defined)).unwrap_or_default();
            Some(Effect::Renamed { from: item.clone(), to: item.named(&format!("{namespace}{to}")) })
        }
        _ => None,
    }
}

fn texts(topology: Topology<'_>, store: &mut FileStore, ops: &[Op]) -> Result<Texts, Refusal> {
    let graph = topology.graph;
    let Some(op) = ops.first() else { return Ok(Texts::new()) };
    op.changed_node().map_or(Ok(()), |node| require_own(graph, node))?;
    match op {
        Op::Set { path, .. } | Op::Unset { path, .. } | Op::Rename { path, .. } if path.len() > limits::NESTING => {
            Err(Cause::LimitExceeded.because(format!("a path has at most {} steps", limits::NESTING)))
        }
        Op::AddNode { name, type_name } => nodes::add(graph, name, type_name),
        Op::PasteNodes { yaml } => Fragment::new(graph, yaml)?.add_to(graph, Wires::None),
        Op::RemoveNode { node } => nodes::remove(graph, find(graph, node)?),
        Op::RenameNode { node, to } => renaming::rename_node(graph, store, node, to),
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
            items::add(graph, item, file.as_deref(), given(graph.types.sources.main(), value, yaml)?)
        }
        Op::Remove { item } => items::remove(graph, item),
        Op::Rename { item, path, to } => renaming::rename(topology, store, item, path, to),
        Op::Set { item, path, value, yaml } => set(graph, item, path, value, yaml),
        Op::Unset { item, path } => items::unset(graph, item, path),
        Op::AddWorkflow { name, from } => workflows::add(topology, name, from.as_deref()),
        Op::LinkSteps(transition) => workflows::link(graph, transition),
        Op::UnlinkSteps(transition) => workflows::unlink(graph, transition),
        Op::MapProperty { item, from, to } => renaming::map_property(topology, store, item, from, to),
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
    let main = graph.types.sources.main();
    let source = layout_comment::set(main, &places).map_err(|reason| Cause::NoLayout.because(reason))?;
    Ok(Texts::from([(main.path.clone(), source)]))
}

pub(crate) fn find(graph: &Graph, name: &str) -> Result<usize, Refusal> {
    graph.find(name).ok_or_else(|| missing(&Item::node(name)))
}

fn missing(item: &Item) -> Refusal {
    match item {
        Item::Part(Part::Node, name) => Cause::UnknownNode.because(format!("there is no node named `{name}`")),
        Item::Step(workflow, _) => Cause::UnknownItem.because(format!("there is no {item} in `{workflow}`")),
        _ => Cause::UnknownItem.because(format!("there is no {item}")),
    }
}

/// The file in which a node is written.
fn home(graph: &Graph, node: usize) -> &Document {
    graph.types.sources.document(graph.nodes[node].template.name.span.file)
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

pub(crate) fn from_yaml(text: &str) -> Result<Value, Refusal> {
    let parsed = parse(&Source::new(text), FileId(0));
    match (parsed.root, parsed.problems.first()) {
        (Some(root), None) => Ok(Value::of(&root)),
        (_, problem) => Err(Cause::InvalidValue
            .because(format!("this is not YAML: {}", problem.map_or("", |problem| &problem.message)))),
    }
}

pub(crate) fn write(document: &Document, changes: &[Change]) -> Result<Texts, Refusal> {
    let Some(root) = document.root.as_ref().filter(|_| !document.is_built_in()) else {
        return Err(Cause::ReadOnly.because(format!("`{}` cannot be changed", document.path)));
    };
    Ok(Texts::from([(document.path.clone(), splice(&document.source, root, changes)?)]))
}
