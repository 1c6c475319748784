//! Where names refer to definitions, in all the files that a rename can reach.

use std::sync::Arc;

use tosca_analysis::Topology;
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{FileStore, Sources};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Item;
use tosca_analysis::references::{self, References};
use tosca_analysis::types::Types;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::source::{FileId, Span, path};

/// The references in a topology and, if other topologies can use the item, in every other file at hand.
pub(crate) struct RenameScope {
    pub references: References,
    pub documents: HashMap<FileId, Arc<Document>>,
}

impl RenameScope {
    /// Whether other topologies can use the item.
    pub fn is_shared(graph: &Graph, item: &Item) -> bool {
        matches!(item, Item::Type(..)) || graph.topologies().nth(1).is_some() || graph.rules().merges_topologies
    }

    pub fn new(topology: Topology<'_>, store: &mut FileStore, item: &Item) -> Self {
        let graph = topology.graph;
        let main = &graph.types.sources.main().path;
        let open_entry = &graph.types.sources.entry;
        let is_shared = Self::is_shared(graph, item);
        let is_concerned = |other: &&String| is_shared && path::is_yaml(other) && *other != main;
        let others: Vec<_> = store.contents.keys().filter(is_concerned).cloned().collect();
        let mut visits = Visits::default();
        visits.add(graph, topology.references().clone());
        for other in &others {
            if !visits.documents.contains_key(&store.id(other)) {
                visits.load(store, other, other);
            }
        }
        // A flavour may lean on the imports of the file that imports it. If it is open, that file's own topology is
        // still unread.
        for other in &others {
            let file = store.id(other);
            let entry = visits.entries.get(&file).or((other == open_entry).then_some(other)).cloned();
            if let Some(entry) = entry
                && visits.documents.get(&file).is_some_and(|document| document.model.topology.is_some())
            {
                visits.load(store, other, &entry);
            }
        }
        Self { references: joined(visits.analyses), documents: visits.documents }
    }
}

#[derive(Default)]
struct Visits {
    analyses: Vec<References>,
    documents: HashMap<FileId, Arc<Document>>,
    /// For each imported file, the entry file that first led to it.
    entries: HashMap<FileId, String>,
}

impl Visits {
    fn load(&mut self, store: &mut FileStore, main: &str, entry: &str) {
        let graph = Graph::new(Types::new(Sources::load(store, main, entry)));
        self.add(&graph, references::index(&graph));
    }

    fn add(&mut self, graph: &Graph, found: References) {
        let sources = &graph.types.sources;
        for document in &sources.documents {
            self.documents.insert(document.file, document.clone());
            if document.path != sources.entry {
                self.entries.entry(document.file).or_insert_with(|| sources.entry.clone());
            }
        }
        self.analyses.push(found);
    }
}

/// A definition looks like the first where its type's parent is not imported. What refers to it there is led on to
/// the definition that it refines in another analysis.
fn joined(analyses: Vec<References>) -> References {
    fn pairs(found: &References) -> impl Iterator<Item = (Span, Span)> {
        found.resolved.iter().copied().filter(|(at, origin)| at != origin)
    }
    let everywhere: HashMap<_, _> = analyses.iter().flat_map(pairs).collect();
    let mut all = References::default();
    for found in analyses {
        let here: HashSet<_> = pairs(&found).map(|(at, _)| at).collect();
        let led_on = |(at, mut origin): (Span, Span)| {
            let mut seen = HashSet::default();
            while let Some(refined) = everywhere.get(&origin).filter(|_| !here.contains(&origin))
                && seen.insert(origin)
            {
                origin = *refined;
            }
            (at, origin)
        };
        all.resolved.extend(found.resolved.into_iter().map(led_on));
        all.qualifiers.extend(found.qualifiers.into_iter().map(led_on));
        all.strays.extend(found.strays);
    }
    all
}
