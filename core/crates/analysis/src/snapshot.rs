//! All that is known of a set of files at one moment.

use std::sync::{Arc, OnceLock};

use tosca_syntax::hashed::{HashSet, IndexSet};
use tosca_syntax::source::{FileId, Source, Span, path};

use crate::check::HostDiagnostic;
use crate::csar::meta;
use crate::diagnostic::{Cause, Class, Diagnostic, Refusal};
use crate::dialect::Document;
use crate::files::{FileStore, SearchCache, Settings, Sources};
use crate::library_use::Usage;
use crate::manifests;
use crate::orchestrator::{Orchestrator, Ruling, judge_listing};
use crate::topology::{Analysed, Topology};

/// What a snapshot is told beside the files.
#[derive(Clone, Default)]
pub struct Config {
    /// The file that the project starts from.
    pub entry: String,
    /// The file whose topology comes first: the entry, or one that someone has opened, such as a flavour.
    pub main: String,
    /// Values for the inputs of the main topology.
    pub inputs: Option<Arc<Document>>,
    pub host_diagnostics: Vec<HostDiagnostic>,
    /// Patterns for the node types that are offered, in which `*` is any text. `None` offers all.
    pub offered_types: Option<Vec<String>>,
    /// The orchestrator that the templates are for. It wins over the one in `tosca.toml`, and `Some(None)` says that
    /// they are for none.
    pub orchestrator: Option<Option<Orchestrator>>,
    /// The package's manifests as [they were opened](manifests::verified). An edit does not make a digest wrong,
    /// since packing renews it.
    pub verified_manifests: Arc<[Document]>,
}

impl Config {
    pub fn starting_at(entry: &str) -> Self {
        Self { entry: entry.into(), main: entry.into(), ..Self::default() }
    }
}

/// Every topology of a set of files. It never changes, and a clone is cheap. Each topology is resolved, indexed and
/// checked when it is first asked about.
#[derive(Clone)]
pub struct Snapshot(Arc<Facts>);

struct Facts {
    store: FileStore,
    config: Config,
    settings: Settings,
    /// The main one first.
    topologies: Vec<Analysed>,
    /// Indexes of a topology and of one of its diagnostics.
    verdict: OnceLock<Vec<(usize, usize)>>,
    listings: OnceLock<Vec<Document>>,
    usage: OnceLock<Usage>,
}

impl Snapshot {
    /// The store reads the files that are imported, and keeps their trees for the next snapshot.
    pub fn new(store: &mut FileStore, config: Config) -> Self {
        let Config { entry, main, .. } = &config;
        let settings = Settings::around(store, entry);
        store.follow_settings(&settings);
        store.orchestrator = config.orchestrator.unwrap_or(settings.orchestrator);
        let first = Sources::load(store, main, entry);
        let is_own =
            |document: &&Arc<Document>| first.has_own_topology(document) && !store.is_foreign(&document.path, entry);
        let mut paths: IndexSet<_> = first.own().filter(is_own).map(|document| document.path.clone()).collect();
        paths.extend(packaged_topologies(store, &first));
        let others = paths.iter().filter(|path| *path != main).map(|path| Sources::load(store, path, entry));
        let topologies = std::iter::once(first).chain(others).map(Analysed::new).collect();
        let store = store.clone();
        let (verdict, listings, usage) = Default::default();
        Self(Arc::new(Facts { store, config, settings, topologies, verdict, listings, usage }))
    }

    /// The snapshot that would follow a change of the files or the configuration.
    pub fn with(&self, change: impl FnOnce(&mut FileStore, &mut Config)) -> Self {
        let mut store = self.store().clone();
        let mut config = self.config().clone();
        change(&mut store, &mut config);
        store.search = SearchCache::default();
        Self::new(&mut store, config)
    }

    pub fn store(&self) -> &FileStore {
        &self.0.store
    }

    pub fn config(&self) -> &Config {
        &self.0.config
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The path of the file that the project starts from.
    pub fn entry(&self) -> &str {
        &self.config().entry
    }

    /// The main file and its imports.
    pub fn sources(&self) -> &Sources {
        &self.0.topologies[0].sources
    }

    /// Those of every topology.
    pub fn all_sources(&self) -> impl Iterator<Item = &Sources> {
        self.0.topologies.iter().map(|topology| &topology.sources)
    }

    /// The topology of the main file.
    pub fn main(&self) -> Topology<'_> {
        Topology::new(self, &self.0.topologies[0])
    }

    /// The main one first.
    pub fn topologies(&self) -> impl Iterator<Item = Topology<'_>> {
        self.0.topologies.iter().map(|analysed| Topology::new(self, analysed))
    }

    /// The entry file's topology, if it has one.
    pub(crate) fn outermost(&self) -> Option<Topology<'_>> {
        let found = self.0.topologies.iter().find(|analysed| analysed.sources.main().path == self.entry());
        found.map(|analysed| Topology::new(self, analysed))
    }

    /// A file that some topology reads.
    pub fn document(&self, file: FileId) -> Option<&Arc<Document>> {
        self.all_sources().find_map(|sources| Some(&sources.documents[sources.index(file)?]))
    }

    /// Whether a file is only imported for its types.
    pub fn is_library(&self, document: &Document) -> bool {
        let Config { entry, main, .. } = self.config();
        let has_nodes = document.model.topology.as_ref().is_some_and(|topology| !topology.nodes.is_empty());
        !has_nodes && document.path != *entry && document.path != *main
    }

    /// What any of the topologies uses of the libraries.
    pub(crate) fn usage(&self) -> &Usage {
        let graphs = self.topologies().map(|topology| topology.graph);
        self.0.usage.get_or_init(|| Usage::of(graphs, |document| self.is_library(document)))
    }

    /// The text of any file that a diagnostic can name.
    pub fn source(&self, path: &str) -> Option<Source> {
        let mut read = self.config().inputs.iter().chain(&self.sources().documents);
        let settings = || self.0.settings.document.as_ref().filter(|settings| settings.path == path);
        let mut found = || read.find(|document| document.path == path).map(|document| &**document).or_else(settings);
        self.store().source(path).or_else(|| found().map(|document| document.source.clone()))
    }

    /// The diagnostics of every topology, each with the first topology that has it.
    pub fn diagnostics(&self) -> impl Iterator<Item = (Topology<'_>, &Diagnostic)> {
        self.0.verdict.get_or_init(|| self.verdict()).iter().map(|(topology, index)| {
            let topology = Topology::new(self, &self.0.topologies[*topology]);
            (topology, &topology.diagnostics()[*index])
        })
    }

    fn verdict(&self) -> Vec<(usize, usize)> {
        let is_refused = |found: &Diagnostic| found.ruling.is_some_and(|ruling| ruling != Ruling::Tolerated);
        let place = |found: &Diagnostic| {
            (found.span, found.code.class() == Class::Error || found.class() == Class::Error, is_refused(found))
        };
        let first = self.main().diagnostics();
        let mut all: Vec<_> = (0..first.len()).map(|index| (0, index)).collect();
        let mut reported: HashSet<_> = first.iter().map(place).collect();
        for (number, topology) in self.topologies().enumerate().skip(1) {
            let sources = topology.sources();
            // In a file that the main topology has, its imports and its types have been judged already.
            let of_imports: HashSet<_> = sources.diagnostics.iter().map(|found| found.span).collect();
            let is_new = |(_, found): &(usize, &Diagnostic)| {
                let is_here = |span: &Span| span.file == sources.main().file;
                // A type can be at fault only because this topology uses it.
                let is_by_use = is_refused(found) || found.related.iter().any(|(span, _)| is_here(span));
                let is_in_topology = (is_here(&found.span) || is_by_use) && !of_imports.contains(&found.span);
                (is_in_topology || self.sources().index(found.span.file).is_none()) && !reported.contains(&place(found))
            };
            let new: Vec<_> = topology.diagnostics().iter().enumerate().filter(is_new).collect();
            reported.extend(new.iter().map(|(_, found)| place(found)));
            all.extend(new.into_iter().map(|(index, _)| (number, index)));
        }
        all
    }

    /// The one that the templates are judged for.
    pub fn orchestrator(&self) -> Option<Orchestrator> {
        self.store().orchestrator
    }

    /// The package's manifests and `TOSCA.meta`, and the project's settings, each with its diagnostics.
    pub fn listings(&self) -> impl Iterator<Item = &Document> {
        let listings = self.0.listings.get_or_init(|| {
            let verified = &self.config().verified_manifests;
            let compared = manifests::compared(self.store(), self.sources().main(), self.entry(), verified.len());
            let judged = |listing: &Document| {
                let mut found =
                    self.orchestrator().map_or_else(|| listing.diagnostics.clone(), |by| judge_listing(by, listing));
                found.retain_mut(|found| self.settings().weigh(found, &listing.source));
                Document::plain(listing.file, &listing.path, listing.source.clone(), found)
            };
            verified.iter().chain(&compared).map(judged).collect()
        });
        listings.iter().chain(&self.0.settings.document)
    }

    /// Whether the main file could be parsed as YAML.
    pub fn is_yaml(&self) -> bool {
        self.sources().main().root.is_some()
    }

    /// Refuses a main file that is not YAML, or not TOSCA, with the cause and the place.
    pub fn require_tosca(&self) -> Result<(), Refusal> {
        let main = self.sources().main();
        let is_error = |found: &&Diagnostic| found.code.class() == Class::Error;
        match main.diagnostics.iter().rfind(is_error).filter(|_| main.root.is_none() || main.version.is_none()) {
            Some(_) if let Some(refusal) = Refusal::of_encoding(&main.path, &main.source) => Err(refusal),
            Some(cause) if main.source.text().trim().is_empty() => Err(Cause::NotYaml.because(&cause.message)),
            Some(cause) => {
                let line = main.source.line_of(cause.span);
                Err(Cause::NotYaml.because(format!("line {line}: {}", cause.message)))
            }
            None => Ok(()),
        }
    }
}

/// The files with a topology in a package that is in memory, which the entry file need not import.
fn packaged_topologies(store: &mut FileStore, sources: &Sources) -> Vec<String> {
    let holds_entry = |listing: &&String| meta::is_meta(listing) && sources.entry.starts_with(meta::top(listing));
    let Some(listing) = store.contents.keys().find(holds_entry).filter(|_| !store.lives_outside) else {
        return Vec::new();
    };
    let is_likely =
        |source: Source| ["tosca_definitions_version", "node_templates"].iter().all(|key| source.text().contains(key));
    let mut paths: Vec<_> = (store.contents.iter())
        .filter(|(path, _)| path.starts_with(meta::top(listing)) && path::is_yaml(path))
        .filter(|(_, content)| content.decoded().is_ok_and(is_likely))
        .map(|(path, _)| path.clone())
        .collect();
    paths.retain(|path| {
        sources.index(store.id(path)).is_none() && !store.document(path, None).rules().merges_topologies
    });
    paths
}
