//! What differs between two versions of a topology, by meaning: order, comments and positions do not count.

use tosca_analysis::dialect::Document;
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::layout_comment;
use tosca_analysis::model::{Item, Part};
use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Node, Step, Value};

use crate::usages::trail;

/// How a file or a part of a topology differs from an earlier version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difference {
    Added,
    Removed,
    Changed,
}

impl Difference {
    pub fn as_str(self) -> &'static str {
        ["added", "removed", "changed"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Changed {
    /// An edge that was removed has its old index.
    pub item: Item,
    pub title: String,
    pub difference: Difference,
    /// What each value is of, and what it was and is.
    pub values: Vec<(String, Option<String>, Option<String>)>,
    /// The file and line of its first change: in the old text if it was removed, and else in the new.
    pub line: (String, usize),
    /// The node that an edge no longer reaches.
    pub old_target: Option<String>,
}

/// Each plain value and call, by the way to it.
type Leaves = IndexMap<Vec<Step>, (Value, Span)>;

fn flatten(document: &Document, node: &Node, path: Vec<Step>, leaves: &mut Leaves) {
    let is_simple = node.items().iter().all(|item| item.scalar().is_some()) && node.entries().is_empty();
    if is_simple || document.dialect.call(node).is_some() {
        leaves.insert(path, (Value::of(node), node.span()));
        return;
    }
    let entries = node.entries().iter().map(|entry| (Step::from(entry.name()), &entry.value));
    for (step, inner) in entries.chain(node.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item)))
    {
        flatten(document, inner, [&path[..], &[step]].concat(), leaves);
    }
}

fn leaves(graph: &Graph, item: &Item) -> Option<(Leaves, Span)> {
    let (document, path) = graph.home(item)?;
    let entry = document.address(&path).ok()?.entry()?;
    let mut leaves = Leaves::default();
    flatten(document, &entry.value, Vec::new(), &mut leaves);
    if let Item::Part(Part::Node, name) = item {
        let node = graph.find(name)?;
        let is_position = |path: &[Step]| match path {
            [Step::Key(section), Step::Key(key)] => section == "metadata" && layout_comment::is_position_key(key),
            _ => false,
        };
        leaves.retain(|path, _| path.first() != Some(&document.edges_key().into()) && !is_position(path));
        leaves.entry(vec!["type".into()]).and_modify(|(name, _)| *name = graph.type_name(node).into());
        for edge in graph.outgoing(node).iter().filter(|edge| edge.target_node().is_none()) {
            flatten(
                document,
                &edge.assignment.body,
                vec![document.edges_key().into(), edge.need.name.as_str().into()],
                &mut leaves,
            );
        }
    }
    Some((leaves, entry.key.span()))
}

fn edge_leaves(graph: &Graph, edge: &Edge) -> Leaves {
    let mut leaves = Leaves::default();
    let body = &edge.assignment.body;
    flatten(graph.types.sources.document(body.span().file), body, Vec::new(), &mut leaves);
    leaves.retain(|path, _| !path.is_empty() && !["node", "target"].map(|key| vec![Step::from(key)]).contains(path));
    leaves.extend(edge.assignment.node.as_ref().map(|name| (vec!["target".into()], ((**name).into(), name.span))));
    leaves
}

/// `None` if nothing differs. Each side has its values, and where it starts.
fn changed(graphs: [&Graph; 2], item: Item, title: String, sides: [Option<(Leaves, Span)>; 2]) -> Option<Changed> {
    let (difference, span, values) = match &sides {
        [Some((old, _)), Some((new, start))] => {
            let value = |side: &Leaves, path: &Vec<Step>| side.get(path).map(|(value, _)| value.clone());
            let paths: IndexSet<_> =
                new.keys().chain(old.keys()).filter(|path| value(old, path) != value(new, path)).collect();
            let span = new.get(*paths.first()?).map_or(*start, |(_, span)| *span);
            let shown = |side, path| value(side, path).map(|value| value.to_string());
            (
                Difference::Changed,
                span,
                paths.into_iter().map(|path| (trail(path), shown(old, path), shown(new, path))).collect(),
            )
        }
        [None, Some((_, start))] => (Difference::Added, *start, Vec::new()),
        [old, _] => (Difference::Removed, old.as_ref()?.1, Vec::new()),
    };
    let document = graphs[usize::from(difference != Difference::Removed)].types.sources.document(span.file);
    let line = (document.path.clone(), document.source.line_of(span));
    Some(Changed { item, title, difference, values, line, old_target: None })
}

/// The edges of a node that is in both versions. Those to a node that went belong to that change.
fn edges(graphs: [&Graph; 2], nodes: [usize; 2]) -> Vec<Changed> {
    let [mut old, mut new] = [0, 1].map(|side| {
        graphs[side].outgoing(nodes[side]).iter().filter(|edge| edge.target_node().is_some()).collect::<Vec<_>>()
    });
    let mut pairs = Vec::new();
    for same_target in [true, false] {
        new.retain(|edge| {
            let is_it = |other: &&Edge| {
                other.need.name == edge.need.name
                    && (!same_target || other.assignment.node.as_deref() == edge.assignment.node.as_deref())
            };
            old.iter().position(is_it).map(|index| pairs.push([Some(old.remove(index)), Some(*edge)])).is_none()
        });
    }
    let stays = |edge: &&Edge| edge.assignment.node.as_ref().is_some_and(|name| graphs[1].find(name).is_some());
    pairs.extend(
        old.into_iter()
            .filter(stays)
            .map(|edge| [Some(edge), None])
            .chain(new.into_iter().map(|edge| [None, Some(edge)])),
    );
    let source = graphs[1].nodes[nodes[1]].name();
    let change = |pair: [Option<&Edge>; 2]| {
        let (edge, [was, is]) =
            (pair[1].or(pair[0])?, pair.map(|edge| edge.and_then(|edge| edge.assignment.node.as_deref())));
        let sides = [0, 1].map(|side| pair[side].map(|edge| (edge_leaves(graphs[side], edge), edge.assignment.span)));
        let found = changed(
            graphs,
            Item::Edge(source.to_string(), edge.index),
            format!("wire `{}` of `{source}`", edge.need.name),
            sides,
        )?;
        Some(Changed { old_target: was.filter(|_| was != is).map(String::from), ..found })
    };
    pairs.into_iter().filter_map(change).collect()
}

pub(super) fn compare(old: &Graph, new: &Graph) -> Vec<Changed> {
    let graphs = [old, new];
    let items = |graph: &Graph| {
        let parts = Part::ALL
            .into_iter()
            .flat_map(|part| graph.parts(part).map(move |name| Item::Part(part, name.to_string())));
        let types =
            graph.types.ids().filter(|id| !graph.types.document(*id).is_built_in()).map(|id| graph.type_item(id));
        parts.chain([Item::Substitution]).chain(types).collect::<Vec<_>>()
    };
    let mut changes = Vec::new();
    for item in items(new).into_iter().chain(items(old)).collect::<IndexSet<_>>() {
        changes.extend(changed(graphs, item.clone(), item.to_string(), graphs.map(|graph| leaves(graph, &item))));
        if let Item::Part(Part::Node, name) = &item
            && let [Some(was), Some(is)] = graphs.map(|graph| graph.find(name))
        {
            changes.extend(edges(graphs, [was, is]));
        }
    }
    changes
}
