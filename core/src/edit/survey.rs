//! Where names refer to definitions, in all the files that a rename can reach.

use std::sync::Arc;

use crate::check::{Mentions, mentions};
use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::{HashMap, HashSet};
use crate::model::Item;
use crate::source::{FileId, Span, path};
use crate::types::Types;
use crate::workspace::{Library, Workspace};

/// The mentions in a topology and, if other topologies can use the item, in every other file at hand.
pub(super) struct Survey {
    pub mentions: Mentions,
    pub documents: HashMap<FileId, Arc<Document>>,
}

impl Survey {
    pub fn new(graph: &Graph, library: &mut Library, item: &Item) -> Self {
        let (main, open_entry) = (&graph.types.workspace.main().path, &graph.types.workspace.entry);
        let is_shared = matches!(item, Item::Type(..)) || graph.types.workspace.main().rules().merges_topologies;
        let is_concerned = |other: &&String| is_shared && path::is_yaml(other) && *other != main;
        let others: Vec<_> = library.contents.keys().filter(is_concerned).cloned().collect();
        let mut visits = Visits::default();
        visits.add(graph);
        for other in &others {
            if !visits.documents.contains_key(&library.id(other)) {
                visits.load(library, other, other);
            }
        }
        // A flavour may lean on the imports of the file that imports it. If it is open, that file's own topology is
        // still unread.
        for other in &others {
            let file = library.id(other);
            let entry = visits.entries.get(&file).or((other == open_entry).then_some(other)).cloned();
            if let Some(entry) = entry
                && visits.documents.get(&file).is_some_and(|document| document.model.topology.is_some())
            {
                visits.load(library, other, &entry);
            }
        }
        Self { mentions: joined(visits.analyses), documents: visits.documents }
    }
}

#[derive(Default)]
struct Visits {
    analyses: Vec<Mentions>,
    documents: HashMap<FileId, Arc<Document>>,
    /// For each imported file, the entry file that first led to it.
    entries: HashMap<FileId, String>,
}

impl Visits {
    fn load(&mut self, library: &mut Library, main: &str, entry: &str) {
        self.add(&Graph::new(Types::new(Workspace::load(library, main, entry))));
    }

    fn add(&mut self, graph: &Graph) {
        let workspace = &graph.types.workspace;
        for document in &workspace.documents {
            self.documents.insert(document.file, document.clone());
            if document.path != workspace.entry {
                self.entries.entry(document.file).or_insert_with(|| workspace.entry.clone());
            }
        }
        self.analyses.push(mentions(graph));
    }
}

/// A definition looks like the first where its type's parent is not imported. What refers to it there is led on to
/// the definition that it refines in another analysis.
fn joined(analyses: Vec<Mentions>) -> Mentions {
    fn references(found: &Mentions) -> impl Iterator<Item = (Span, Span)> {
        found.resolved.iter().copied().filter(|(at, origin)| at != origin)
    }
    let everywhere: HashMap<_, _> = analyses.iter().flat_map(references).collect();
    let mut all = Mentions::default();
    for found in analyses {
        let here: HashSet<_> = references(&found).map(|(at, _)| at).collect();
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
