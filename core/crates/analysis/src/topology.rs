//! One topology of a snapshot, with what is derived from it on demand.

use std::sync::OnceLock;

use tosca_syntax::source::FileId;

use crate::check::check;
use crate::diagnostic::{Class, Diagnostic, Remedy};
use crate::files::{FileStore, Sources};
use crate::graph::Graph;
use crate::orchestrator;
use crate::references::{self, References};
use crate::types::Types;
use crate::{Config, Snapshot};

pub(crate) struct Analysed {
    pub sources: Sources,
    graph: OnceLock<Graph>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    references: OnceLock<References>,
}

impl Analysed {
    pub fn new(sources: Sources) -> Self {
        Self { sources, graph: OnceLock::new(), diagnostics: OnceLock::new(), references: OnceLock::new() }
    }
}

/// What a feature is given: a topology, and the snapshot that it is in.
#[derive(Clone, Copy)]
pub struct Topology<'a> {
    pub snapshot: &'a Snapshot,
    pub graph: &'a Graph,
    analysed: &'a Analysed,
}

impl<'a> Topology<'a> {
    pub(crate) fn new(snapshot: &'a Snapshot, analysed: &'a Analysed) -> Self {
        let graph = analysed.graph.get_or_init(|| {
            let mut graph = Graph::new(Types::new(analysed.sources.clone()));
            if analysed.sources.main().path != snapshot.entry()
                && let Some(outer) = snapshot.outermost()
            {
                graph.stand_in_for(outer.graph);
            }
            graph
        });
        Self { snapshot, graph, analysed }
    }

    /// The same with another graph, to try something out. Its diagnostics and references stay those of this one.
    pub fn with_graph(self, graph: &'a Graph) -> Self {
        Self { graph, ..self }
    }

    /// Its file and that file's imports.
    pub fn sources(self) -> &'a Sources {
        &self.analysed.sources
    }

    pub fn store(self) -> &'a FileStore {
        self.snapshot.store()
    }

    fn own_config(self) -> Option<&'a Config> {
        Some(self.snapshot.config()).filter(|config| config.main == self.sources().main().path)
    }

    /// What the rules find, whatever the settings and the comments silence.
    pub fn unsilenced(self) -> Vec<Diagnostic> {
        let graph = Self::new(self.snapshot, self.analysed).graph;
        let mut found = check(graph, self.store(), self.own_config().and_then(|config| config.inputs.as_deref()));
        orchestrator::judge(Self { graph, ..self }, &mut found);
        spare_files(&mut found, self.sources(), self.store());
        for found in found.iter_mut().filter(|found| found.class() == Class::Error && found.ruling.is_none()) {
            let document = self.sources().document(found.span.file);
            found.is_spared = self.snapshot.is_library(document) && self.snapshot.usage().spares(found, document);
        }
        found
    }

    /// In the order of its files and their text.
    pub fn diagnostics(self) -> &'a [Diagnostic] {
        self.analysed.diagnostics.get_or_init(|| {
            let graph = Self::new(self.snapshot, self.analysed).graph;
            let mut found = self.unsilenced();
            found.retain_mut(|found| {
                // A file that could not be read has not been checked, and must not pass.
                let document = self.sources().document(found.span.file);
                let is_read = document.root.is_some() && self.sources().main().version.is_some();
                !is_read || document.file != found.span.file || self.snapshot.settings().weigh(found, &document.source)
            });
            let of_host = self.own_config().into_iter().flat_map(|config| &config.host_diagnostics);
            found.extend(of_host.filter_map(|finding| finding.placed(graph)));
            found
        })
    }

    /// What each name in its files refers to.
    pub fn references(self) -> &'a References {
        self.analysed.references.get_or_init(|| references::index(Self::new(self.snapshot, self.analysed).graph))
    }
}

/// Takes away the fixes that would change someone else's file, or one whose encoding is unknown, and what is said of
/// text that could not be read.
fn spare_files(diagnostics: &mut Vec<Diagnostic>, sources: &Sources, store: &FileStore) {
    let is_unread = |file: FileId| sources.document(file).source.bad_byte().is_some();
    if sources.own().any(|document| is_unread(document.file)) {
        diagnostics.retain(|found| !found.message.contains(char::REPLACEMENT_CHARACTER));
    }
    for found in diagnostics {
        found.fixes.retain(|fix| {
            let file = fix.remedy.file().unwrap_or(found.span.file);
            let is_writable = !is_unread(file) || matches!(fix.remedy, Remedy::Utf8(_));
            is_writable
                && !sources.origins.contains_key(&file)
                && !store.is_foreign(&sources.document(file).path, &sources.entry)
        });
    }
}
