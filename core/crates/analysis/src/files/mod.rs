//! The files of a project, and among them a main file with all that it imports: its [`Sources`].
//!
//! An import that cannot be found is reported once and leaves a [`ImportLink`] without a target, which
//! tells `types` that more names may exist than it can see.

mod content;
mod locate;
mod packages;
mod repository;
mod search;
mod store;

use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use smol_str::SmolStr;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::source::{FileId, Span, limits, path};

use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::{Dialect, Document, built_in_import};
use crate::model::Import;
use locate::{Found, Taken, locate};

pub use content::{Content, Fingerprint};
pub use locate::artifact_path;
pub use packages::PackageImport;
pub use search::SearchCache;
pub use store::{FileStore, Files, SUPPLIED};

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
    /// The main file first, then its imports, nearest first, then the normative types.
    pub documents: Vec<Arc<Document>>,
    /// Each document's imports. The normative types have no entry.
    pub links: Vec<Vec<ImportLink>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The imports that were not found, as they are written.
    pub missing: Vec<Import>,
    /// The file that imports the main one, or the main one itself.
    pub entry: String,
    by_file: HashMap<FileId, usize>,
    /// The folder and location of each import in `missing`.
    reported: HashSet<(String, SmolStr)>,
}

impl Sources {
    /// `entry` is the file that imports `main`, or `main` itself. What it imports is in scope too.
    pub fn load(store: &mut FileStore, main: &str, entry: &str) -> Self {
        let mut sources = Self { entry: entry.into(), ..Self::default() };
        let mut written = Vec::new();
        sources.add(store.document(main, None));
        while let Some(document) = sources.documents.get(sources.links.len()).cloned() {
            let from = sources.links.len();
            let mut links = Vec::new();
            let taken = Taken::new();
            for import in &document.model.imports {
                for link in sources.follow(store, &document, import, &taken) {
                    written.extend(link.target.map(|to| (from as u32, to as u32, import.location.span)));
                    links.push(link);
                }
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
        let dialects: HashSet<_> = sources.documents.iter().map(|document| document.dialect).collect();
        let mut normative: Vec<_> = dialects.into_iter().flat_map(Dialect::normative).collect();
        normative.sort_by_key(|document| document.file);
        for document in normative {
            sources.add(document);
        }
        sources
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
        self.by_file.get(&file).copied()
    }

    /// The main file stands in for one that is not part of the workspace, such as a file of inputs.
    pub fn document(&self, file: FileId) -> &Arc<Document> {
        &self.documents[self.index(file).unwrap_or(0)]
    }

    /// The documents that are the user's.
    pub fn own(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.documents.iter().filter(|document| !document.is_built_in())
    }

    fn add(&mut self, document: Arc<Document>) -> usize {
        *self.by_file.entry(document.file).or_insert_with(|| {
            self.documents.push(document);
            self.documents.len() - 1
        })
    }

    fn follow(&mut self, store: &mut FileStore, from: &Document, import: &Import, taken: &Taken) -> Vec<ImportLink> {
        let link = |target| ImportLink { namespace: import.namespace.as_ref().map(|name| name.text.clone()), target };
        let Import { location, .. } = import;
        let found = locate(store, from, &self.documents[0].path, import, taken);
        let built_in = built_in_import(import, from.dialect);
        let path = match (found, built_in) {
            (Some(Found::Exactly(path)), _) => path,
            (_, Some(documents)) => {
                return documents.into_iter().map(|document| link(Some(self.add(document)))).collect();
            }
            (Some(Found::Guessed(path)), None) => {
                self.diagnostics.push(locate::guessed(from, import, &path));
                path
            }
            (None, None) => {
                // A path means another file from another folder.
                let base = if import.is_profile || location.contains(':') { "" } else { path::folder(&from.path) };
                if self.reported.insert((base.into(), location.text.clone())) {
                    let may_suggest = self.missing.len() < MOST_SUGGESTIONS;
                    self.diagnostics.push(locate::missing(store, from, import, may_suggest));
                    self.missing.push(import.clone());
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
