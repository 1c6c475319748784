//! The files of a project, and among them a main file with all that it imports: its [`Sources`].
//!
//! An import that cannot be found is reported once and leaves a [`ImportLink`] without a target, which
//! tells `types` that more names may exist than it can see.

mod content;
mod copies;
mod import_faults;
mod importers;
mod locate;
mod packages;
mod public_libraries;
mod repository;
mod search;
mod settings;
mod store;
mod url;

use std::cell::{LazyCell, OnceCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use smol_str::SmolStr;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::sorted;
use tosca_syntax::source::{FileId, Span, limits, path};

use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::{Dialect, Document, EtsiImport, built_in_import, etsi, etsi_file, tosca_parser_types, types_of};
use crate::model::Import;
use crate::orchestrator::Orchestrator;
use locate::{Found, Search};

pub use content::{Content, Fingerprint};
pub use copies::{COPIES, cache_place, is_copy, why_no_library};
pub use locate::artifact_path;
pub use packages::PackageImport;
pub use public_libraries::{PublicLibrary, public_libraries};
pub use repository::is_shelved;
pub use search::SearchCache;
pub use settings::{SETTINGS, Settings};
pub use store::{CACHED, FileStore, Files, SUPPLIED, is_lent};
pub use url::Url;

/// Looking for the file that a missing import meant costs a pass over all files, so only this many get it.
const MOST_SUGGESTIONS: usize = 20;

#[derive(Clone, Debug)]
pub struct ImportLink {
    pub namespace: Option<SmolStr>,
    /// An index into [`Sources::documents`].
    pub target: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The main file first, then its imports, nearest first, then the built-in types.
    pub documents: Vec<Arc<Document>>,
    /// Each document's imports. The built-in types have no entry.
    pub links: Vec<Vec<ImportLink>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The imports that were not found, as they are written.
    pub missing: Vec<Import>,
    /// The imports whose files the project lacks, although their types are known: built in, or fetched.
    pub stood_in: Vec<Import>,
    /// The document whose topology the main one extends.
    pub parent: Option<usize>,
    /// Where each file that was fetched came from.
    pub origins: HashMap<FileId, Url>,
    /// Where each missing import can be fetched from, by the span of its location.
    pub urls: HashMap<Span, Url>,
    /// The file that imports the main one, or the main one itself.
    pub entry: String,
    pub orchestrator: Option<Orchestrator>,
    by_file: HashMap<FileId, usize>,
    /// The folder and location of each import in `missing` or `stood_in`.
    reported: HashSet<(String, SmolStr)>,
}

impl Sources {
    /// `entry` is the file that imports `main`, or `main` itself. What it imports is in scope too.
    pub fn load(store: &mut FileStore, main: &str, entry: &str) -> Self {
        let mut sources = Self { entry: entry.into(), orchestrator: store.orchestrator, ..Self::default() };
        let mut written = Vec::new();
        sources.add(store.document(main, None));
        while let Some(document) = sources.documents.get(sources.links.len()).cloned() {
            let from = sources.links.len();
            let mut links = Vec::new();
            let is_fetched = sources.origins.contains_key(&document.file);
            let search =
                Search { from: &document, main, is_fetched, taken: OnceCell::new(), addresses: OnceCell::new() };
            for import in &document.model.imports {
                for link in sources.follow(store, &search, import) {
                    written.extend(link.target.map(|to| (from as u32, to as u32, import.location.span)));
                    links.push(link);
                }
            }
            if let Some(parent) = document.model.extends.as_ref().filter(|_| from == 0) {
                links.extend(sources.follow(store, &search, parent));
                sources.parent = links.last().and_then(|link| link.target).filter(|parent| *parent != 0);
            }
            let shelved = repository::files_for(store, main, &document);
            if let (Some((name, path)), true) = (shelved.first(), sources.links.is_empty()) {
                let message = format!(
                    "this file imports nothing, as Winery writes it; \
                     `{name}` is read from `{path}`, and other types likewise"
                );
                sources.diagnostics.push(Diagnostic::new(Code::ImportGuessed, name.span, message));
            }
            let outer = (sources.links.is_empty() && entry != main).then(|| entry.to_owned());
            let unnamed = shelved
                .into_iter()
                .map(|(_, path)| path)
                .chain(outer)
                .map(|path| store.document(&path, Some(document.dialect)));
            let implied = unnamed.chain(document.location_profile().filter(|_| document.mentions_locations()));
            links.extend(implied.map(|other| ImportLink { namespace: None, target: Some(sources.add(other)) }));
            sources.links.push(links);
        }
        sources.report_cycles(&DiGraph::from_edges(written));
        sources.add_built_in();
        sources
    }

    /// Those for which the built-in types stand in.
    fn etsi_imports(&self) -> (Vec<&Import>, Vec<EtsiImport>) {
        let part =
            |import: &Import| EtsiImport::named_by(&import.location, self.document(import.location.span.file).dialect);
        self.stood_in.iter().filter_map(|import| Some((import, part(import)?))).unzip()
    }

    fn beside_importer(&self, import: &Import) -> String {
        path::join(path::folder(&self.document(import.location.span.file).path), &import.location)
    }

    /// ETSI's files that are imported by a path and are not there, each with a text made from the built-in types.
    pub fn etsi_files(&self) -> BTreeMap<String, String> {
        let (imports, parts) = self.etsi_imports();
        let (version, _) = etsi(&parts, &self.documents);
        let local = imports.into_iter().zip(&parts).filter(|(import, _)| !path::is_url(&import.location));
        let file = |(import, part): (_, &_)| Some((self.beside_importer(import), etsi_file(*part, &parts, version)?));
        sorted::tree(local.filter_map(file))
    }

    /// The types that need no link.
    fn add_built_in(&mut self) {
        let dialects: HashSet<_> = self.documents.iter().map(|document| document.dialect).collect();
        let mut built_in: Vec<_> = dialects.into_iter().flat_map(Dialect::normative).collect();
        built_in.extend(self.documents.iter().flat_map(|document| document.vendor_profiles()));
        let (imports, parts) = self.etsi_imports();
        if !parts.is_empty() {
            let (version, profiles) = etsi(&parts, &self.documents);
            let stand_in = format!("the built-in types of ETSI SOL001 {version} are");
            // Writing them out takes a while, and only an orchestrator insists.
            let files = self.orchestrator.map(|_| self.etsi_files()).unwrap_or_default();
            let note = |import: &Import| {
                let file =
                    files.get_key_value(&self.beside_importer(import)).map(|(path, text)| (path.clone(), text.clone()));
                let fix = file
                    .map(|(path, text)| Fix::guess("Write it from the built-in types", Remedy::NewFile { path, text }));
                Some(import_faults::stood_in(import, &stand_in)?.with_fix(fix))
            };
            let notes: Vec<_> = imports.into_iter().filter_map(note).collect();
            self.diagnostics.extend(notes);
            built_in.extend(profiles);
        }
        // A file that is missing may define these names otherwise.
        match self.orchestrator {
            Some(orchestrator) if self.main().rules().has_normative_types => built_in.extend(types_of(orchestrator)),
            Some(_) => {}
            None => built_in.extend(tosca_parser_types(&self.documents).filter(|_| self.missing.is_empty())),
        }
        sorted::sort_by_key(&mut built_in, |document| document.file);
        for document in built_in {
            self.add(document);
        }
    }

    /// Once for each set of files that lead to one another, at the last import among them.
    fn report_cycles(&mut self, imports: &DiGraph<(), Span>) {
        for ring in kosaraju_scc(imports) {
            let members: HashSet<_> = ring.iter().copied().collect();
            let last = ring.iter().max().into_iter().flat_map(|file| imports.edges(*file));
            if let Some(import) = last.filter(|import| members.contains(&import.target())).last() {
                let target = path::file_name(&self.documents[import.target().index()].path);
                let message = format!("importing `{target}` leads back to this file; some tools will not read that");
                self.diagnostics.push(Diagnostic::new(Code::ImportCycle, *import.weight(), message));
            }
        }
    }

    pub fn main(&self) -> &Arc<Document> {
        &self.documents[0]
    }

    pub fn index(&self, file: FileId) -> Option<usize> {
        // Most questions are about the main file or a built-in one, and come by the thousand.
        let first = &self.documents[..self.documents.len().min(8)];
        first.iter().position(|document| document.file == file).or_else(|| self.by_file.get(&file).copied())
    }

    /// The main file stands in for one that is not part of the workspace, such as a file of inputs.
    pub fn document(&self, file: FileId) -> &Arc<Document> {
        match &self.documents[..] {
            [main, ..] if main.file == file => main,
            all => &all[self.index(file).unwrap_or(0)],
        }
    }

    /// The documents that are the user's.
    pub fn own(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.documents.iter().filter(|document| !document.is_built_in())
    }

    /// Whether a file's topology is one by itself, and not a part of the main one.
    pub fn has_own_topology(&self, document: &Document) -> bool {
        let is_parent = self.parent.is_some_and(|parent| self.documents[parent].file == document.file);
        document.model.topology.is_some() && !document.rules().merges_topologies && !is_parent
    }

    /// The address of an import's repository, which any file that has been read so far may define.
    pub fn repository_of(&self, import: &Import) -> Option<&str> {
        let name = import.repository.as_ref()?;
        let documents = std::iter::once(self.document(name.span.file)).chain(&self.documents);
        let mut known = documents.flat_map(|document| &document.model.repositories);
        known.find(|known| name.rsplit(':').next() == Some(&known.name))?.url.as_deref()
    }

    /// Whether this is the first import of its file to be reported. A path means another file from another folder.
    fn is_new(&mut self, from: &Document, import: &Import) -> bool {
        let location = &import.location;
        let base = match &import.repository {
            Some(repository) => repository,
            None if import.is_profile || location.contains(':') => "",
            None => path::folder(&from.path),
        };
        self.reported.insert((base.into(), location.text.clone()))
    }

    fn add(&mut self, document: Arc<Document>) -> usize {
        *self.by_file.entry(document.file).or_insert_with(|| {
            self.documents.push(document);
            self.documents.len() - 1
        })
    }

    fn follow(&mut self, store: &mut FileStore, search: &Search<'_>, import: &Import) -> Vec<ImportLink> {
        let link = |target| ImportLink { namespace: import.namespace.as_ref().map(|name| name.text.clone()), target };
        let from = search.from;
        let location = &import.location;
        let repository = self.repository_of(import);
        let url = LazyCell::new(|| copies::url_of(from, self.origins.get(&from.file), import, repository));
        let built_in = built_in_import(import, if from.is_draft { Dialect::Tosca2_0 } else { from.dialect });
        let found = search.locate(store, import, &|| url.clone(), repository, built_in.is_some());
        let url = if matches!(found, Some(Found::Exactly(_))) { None } else { url.clone() };
        let is_etsi = import.namespace.is_none() && EtsiImport::named_by(location, from.dialect).is_some();
        let path = match (found, built_in) {
            (Some(Found::Exactly(path)), _) => path,
            (_, Some(documents)) => {
                return documents.into_iter().map(|document| link(Some(self.add(document)))).collect();
            }
            (Some(Found::Guessed(path)), None) => {
                self.diagnostics.push(import_faults::guessed(store, from, import, &path));
                path
            }
            (Some(Found::Copy(path)), None) => {
                if import.is_by_path() && !search.is_fetched && self.is_new(from, import) {
                    self.diagnostics.extend(import_faults::stood_in(import, "the fetched copy is"));
                    self.stood_in.push(import.clone());
                }
                self.origins.extend(url.map(|url| (store.id(&path), url)));
                path
            }
            (None, None) if is_etsi => {
                if self.is_new(from, import) {
                    self.stood_in.push(import.clone());
                }
                return Vec::new();
            }
            (None, None) => {
                if self.is_new(from, import) {
                    let may_suggest = self.missing.len() < MOST_SUGGESTIONS;
                    self.diagnostics.push(import_faults::missing(store, from, import, url.as_ref(), may_suggest));
                    self.missing.push(import.clone());
                    self.urls.extend(url.map(|url| (location.span, url)));
                }
                return vec![link(None)];
            }
        };
        if let Some(index) = self.index(store.id(&path)) {
            return vec![link(Some(index))];
        }
        if self.documents.len() > limits::IMPORTED_FILES {
            let message = format!("the template imports more than {} files", limits::IMPORTED_FILES);
            self.diagnostics.push(Diagnostic::new(Code::LimitExceeded, location.span, message));
            return vec![link(None)];
        }
        vec![link(Some(self.add(store.document(&path, Some(from.dialect)))))]
    }
}
