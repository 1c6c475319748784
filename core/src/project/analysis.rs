//! What is derived from the files at one moment: the shown topology, and the others that a verdict covers.

use std::sync::{Arc, OnceLock};

use crate::check::{Mentions, check};
use crate::csar::meta;
use crate::diagnostic::{Class, Diagnostic, Remedy};
use crate::dialect::Document;
use crate::export;
use crate::graph::Graph;
use crate::hashed::{HashSet, IndexSet};
use crate::source::{FileId, Source, path};
use crate::types::Types;
use crate::workspace::{Library, Workspace};

pub(super) struct Analysis {
    /// The shown topology.
    pub graph: Graph,
    pub diagnostics: OnceLock<Vec<Diagnostic>>,
    pub mentions: OnceLock<Mentions>,
    /// The entry file's topology, if another is shown.
    outer: Option<Graph>,
    /// One for each topology that is not shown. They are resolved and checked only when someone asks.
    hidden: Vec<Workspace>,
    checked: OnceLock<Vec<Hidden>>,
}

/// A topology that is not shown, with the faults that no earlier one has reported.
pub(super) struct Hidden {
    pub graph: Graph,
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(library: &mut Library, main: &str, entry: &str) -> Arc<Self> {
        let mut graph_of = |main| Graph::new(Types::new(Workspace::load(library, main, entry)));
        let mut graph = graph_of(main);
        let outer = (main != entry).then(|| graph_of(entry));
        outer.iter().for_each(|outer| graph.stand_in_for(outer));
        let mut paths: IndexSet<_> = (graph.types.workspace.own())
            .filter(|document| has_own_topology(document) && !library.is_foreign(&document.path, entry))
            .map(|document| document.path.clone())
            .collect();
        paths.extend(packaged_topologies(library, &graph.types.workspace));
        let hidden = paths.iter().filter(|path| *path != main).map(|path| Workspace::load(library, path, entry));
        let hidden = hidden.collect();
        let (diagnostics, mentions, checked) = Default::default();
        Arc::new(Self { graph, diagnostics, mentions, outer, hidden, checked })
    }

    pub fn workspace(&self) -> &Workspace {
        &self.graph.types.workspace
    }

    /// The shown topology's first.
    pub fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        std::iter::once(self.workspace()).chain(&self.hidden)
    }

    pub fn document(&self, file: FileId) -> Option<&Arc<Document>> {
        self.workspaces().find_map(|workspace| Some(&workspace.documents[workspace.index(file)?]))
    }

    /// The resolved model of every topology.
    pub fn meaning(&self) -> Vec<serde_json::Value> {
        let hidden = self.hidden.iter().map(|workspace| export::json(&Graph::new(Types::new(workspace.clone()))));
        std::iter::once(export::json(&self.graph)).chain(hidden).collect()
    }

    /// `shown` are the diagnostics of the shown topology.
    pub fn hidden(&self, library: &Library, shown: &[Diagnostic]) -> &[Hidden] {
        self.checked.get_or_init(|| {
            let place = |found: &Diagnostic| (found.span, found.code.class() == Class::Error);
            let mut reported: HashSet<_> = shown.iter().map(place).collect();
            let check = |workspace: &Workspace| {
                let mut graph = Graph::new(Types::new(workspace.clone()));
                if workspace.main().path != workspace.entry {
                    graph.stand_in_for(self.outer.as_ref().unwrap_or(&self.graph));
                }
                // In a file that the shown topology has, its imports and its types have been judged already.
                let of_imports: HashSet<_> = workspace.diagnostics.iter().map(place).collect();
                let is_new = |found: &Diagnostic| {
                    let is_in_topology =
                        found.span.file == workspace.main().file && !of_imports.contains(&place(found));
                    (is_in_topology || self.workspace().index(found.span.file).is_none())
                        && !reported.contains(&place(found))
                };
                let mut diagnostics = check(&graph, library, None);
                diagnostics.retain(is_new);
                spare_files(&mut diagnostics, workspace, library);
                reported.extend(diagnostics.iter().map(place));
                Hidden { graph, diagnostics }
            };
            self.hidden.iter().map(check).collect()
        })
    }
}

/// Takes away the fixes that would change someone else's file, or one whose encoding is unknown, and what is said of
/// text that could not be read.
pub(super) fn spare_files(diagnostics: &mut Vec<Diagnostic>, workspace: &Workspace, library: &Library) {
    let is_unread = |file: FileId| workspace.document(file).source.bad_byte().is_some();
    if workspace.own().any(|document| is_unread(document.file)) {
        diagnostics.retain(|found| !found.message.contains(char::REPLACEMENT_CHARACTER));
    }
    for found in diagnostics {
        found.fixes.retain(|fix| {
            let file = fix.remedy.file().unwrap_or(found.span.file);
            let is_writable = !is_unread(file) || matches!(fix.remedy, Remedy::Utf8(_));
            is_writable && !library.is_foreign(&workspace.document(file).path, &workspace.entry)
        });
    }
}

fn has_own_topology(document: &Document) -> bool {
    document.model.topology.is_some() && !document.rules().merges_topologies
}

/// The files with a topology in a package that is in memory, which the entry file need not import.
fn packaged_topologies(library: &mut Library, workspace: &Workspace) -> Vec<String> {
    let holds_entry = |listing: &&String| meta::is_meta(listing) && workspace.entry.starts_with(meta::top(listing));
    let Some(listing) = library.contents.keys().find(holds_entry).filter(|_| !library.lives_outside) else {
        return Vec::new();
    };
    let is_likely =
        |source: Source| ["tosca_definitions_version", "node_templates"].iter().all(|key| source.text().contains(key));
    let mut paths: Vec<_> = (library.contents.iter())
        .filter(|(path, _)| path.starts_with(meta::top(listing)) && path::is_yaml(path))
        .filter(|(_, content)| content.decoded().is_ok_and(is_likely))
        .map(|(path, _)| path.clone())
        .collect();
    paths.retain(|path| {
        workspace.index(library.id(path)).is_none() && !library.document(path, None).rules().merges_topologies
    });
    paths
}
