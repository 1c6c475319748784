//! Which items differ between two versions of a project, in any of its topologies.

use serde_json::Value as Json;
use tosca_analysis::Snapshot;
use tosca_analysis::dialect::Document;
use tosca_analysis::evaluation::Evaluation;
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::model::{Item, Part};
use tosca_syntax::hashed::{HashSet, IndexMap, IndexSet};
use tosca_syntax::source::{Span, path};
use tosca_syntax::yaml::Step;

use super::meaning;
use super::values::{self, ValueChange};
use crate::vocabulary::titled;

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

    /// The same for people.
    pub fn word(self) -> &'static str {
        [t!("added"), t!("removed"), t!("changed")][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Changed {
    /// An edge that was removed has its old index. `File` is the one that `line` names.
    pub item: Item,
    pub title: String,
    pub difference: Difference,
    pub values: Vec<ValueChange>,
    /// The file and line of its first change: in the old text if it was removed, and else in the new.
    pub line: (String, usize),
    /// The node that an edge no longer reaches.
    pub old_target: Option<String>,
    /// The file of its topology, if that is not the one that is shown.
    pub topology: Option<String>,
}

/// An item in one version.
struct Side<'a> {
    meaning: Json,
    document: &'a Document,
    /// The way to it, if its values can be found by their paths.
    path: Option<Vec<Step>>,
    start: Span,
}

/// `None` if nothing differs.
fn changed(item: Item, title: String, sides: [Option<Side<'_>>; 2], is_secret: bool) -> Option<Changed> {
    let meanings = sides.each_ref().map(|side| side.as_ref().map(|side| &side.meaning));
    let mut values = Vec::new();
    let (difference, side) = match &sides {
        [Some(_), Some(new)] => (Difference::Changed, new),
        [None, Some(new)] => (Difference::Added, new),
        [old, None] => (Difference::Removed, old.as_ref()?),
    };
    match difference {
        Difference::Changed => values::differences(&mut Vec::new(), meanings, is_secret, &mut values),
        _ => values.push(values::whole(Vec::new(), meanings, is_secret)),
    }
    let inner = &values.first()?.path;
    let written = side
        .path
        .as_ref()
        .filter(|_| !inner.is_empty())
        .and_then(|base| side.document.address(&[&base[..], inner].concat()).ok()?.node);
    let line =
        (side.document.path.clone(), side.document.source.line_of(written.map_or(side.start, |node| node.span())));
    Some(Changed { item, title, difference, values, line, old_target: None, topology: None })
}

fn side<'a>(graph: &'a Graph, item: &Item) -> Option<Side<'a>> {
    let (document, path) = graph.home(item)?;
    let start = document.address(&path).ok()?.entry()?.key.span();
    Some(Side { meaning: meaning::of_item(graph, item)?, document, path: Some(path), start })
}

/// The edges of a node that is in both versions. Those to a node that went belong to that change.
fn edges(graphs: [&Graph; 2], source: &str) -> Vec<Changed> {
    let [mut old, mut new] = graphs.map(|graph| {
        graph
            .find(source)
            .into_iter()
            .flat_map(|node| graph.outgoing(node))
            .filter(|edge| edge.target_node().is_some())
            .collect::<Vec<_>>()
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
    let change = |pair: [Option<&Edge>; 2]| {
        let edge = pair[1].or(pair[0])?;
        let [was, is] = pair.map(|edge| edge.and_then(|edge| edge.assignment.node.as_deref()));
        let side = |(edge, graph): (Option<&Edge>, _)| {
            let start = edge?.assignment.span;
            Some(Side {
                meaning: meaning::of_edge(graph, edge?),
                document: graph.types.sources.document(start.file),
                path: None,
                start,
            })
        };
        let title = t!("wire `{name}` of `{source}`", source, name = edge.need.name);
        let found = changed(
            Item::Edge(source.into(), edge.index),
            title,
            [(pair[0], graphs[0]), (pair[1], graphs[1])].map(side),
            false,
        )?;
        Some(Changed { old_target: was.filter(|_| was != is).map(String::from), ..found })
    };
    pairs.into_iter().filter_map(change).collect()
}

fn file_side<'a>(graph: &Graph, document: &'a Document) -> Side<'a> {
    Side {
        meaning: meaning::of_file(graph, document),
        document,
        path: Some(Vec::new()),
        start: Span::new(document.file, 0..0),
    }
}

/// The same for a file in both versions, wherever they lie and whatever their entry files are called.
fn key_of(entry: &str, file: &str) -> String {
    if file == entry { String::new() } else { path::relative(path::folder(entry), file) }
}

fn in_topology(graphs: [&Graph; 2]) -> Vec<Changed> {
    let [old_files, new_files] = graphs.map(|graph| {
        let sources = &graph.types.sources;
        let own = sources
            .own()
            .filter(|document| document.file == sources.main().file || !sources.has_own_topology(document));
        own.map(|document| (key_of(&sources.entry, &document.path), &**document)).collect::<IndexMap<_, _>>()
    });
    let of_file = |(key, new): (&String, &&Document)| {
        let sides = [file_side(graphs[0], old_files.get(key)?), file_side(graphs[1], new)];
        changed(Item::File, t!("file `{file}`", file = path::file_name(&new.path)), sides.map(Some), false)
    };
    let mut changes: Vec<_> = new_files.iter().filter_map(of_file).collect();
    let items = |graph: &Graph| {
        let parts = Part::ALL
            .into_iter()
            .flat_map(|part| graph.parts(part).map(move |name| Item::Part(part, name.to_string())));
        let types =
            graph.types.ids().filter(|id| !graph.types.document(*id).is_built_in()).map(|id| graph.type_item(id));
        parts.chain([Item::Substitution]).chain(types).collect::<Vec<_>>()
    };
    let evaluations = graphs.map(|graph| Evaluation::new(graph, None));
    for item in items(graphs[1]).into_iter().chain(items(graphs[0])).collect::<IndexSet<_>>() {
        let is_secret = matches!(&item, Item::Part(Part::Input | Part::Output, name) if evaluations.iter().any(|one| one.is_secret_input(name)));
        changes.extend(changed(item.clone(), titled(&item), graphs.map(|graph| side(graph, &item)), is_secret));
        if let Item::Part(Part::Node, name) = &item
            && graphs.iter().all(|graph| graph.find(name).is_some())
        {
            changes.extend(edges(graphs, name));
        }
    }
    changes
}

/// `shown` stand in for the main graphs of the snapshots. Both have the old one first.
pub(super) fn compare(snapshots: [&Snapshot; 2], shown: [&Graph; 2]) -> Vec<Changed> {
    let [old, new] = [0, 1].map(|side| {
        let graphs =
            std::iter::once(shown[side]).chain(snapshots[side].topologies().skip(1).map(|topology| topology.graph));
        let keyed = graphs.map(|graph| (key_of(&graph.types.sources.entry, &graph.types.sources.main().path), graph));
        keyed.collect::<IndexMap<_, _>>()
    });
    // A type or a library that several topologies import is told of once.
    let mut told = HashSet::default();
    let mut changes = Vec::new();
    for key in new.keys().chain(old.keys()).collect::<IndexSet<_>>() {
        let graphs = [&old, &new].map(|side| side.get(key).copied());
        let Some(path) = graphs[1].or(graphs[0]).map(|graph| &graph.types.sources.main().path) else { continue };
        let topology = (new.get_index_of(key) != Some(0)).then(|| path.clone());
        let found = match graphs {
            [Some(old), Some(new)] => in_topology([old, new]),
            _ => {
                let sides = graphs.map(|graph| graph.map(|graph| file_side(graph, graph.types.sources.main())));
                Vec::from_iter(changed(Item::File, t!("topology `{file}`", file = path::file_name(path)), sides, false))
            }
        };
        for mut change in found
            .into_iter()
            .filter(|change| told.insert((change.item.clone(), change.difference, change.line.clone())))
        {
            if topology.is_some() && !matches!(change.item, Item::File | Item::Type(..)) {
                change.title = t!("{what} in `{file}`", what = change.title, file = path::file_name(path));
            }
            changes.push(Changed { topology: topology.clone(), ..change });
        }
    }
    changes
}
