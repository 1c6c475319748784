//! Looking through the files at hand for one by its name, or by what it declares.
//!
//! Every import may search, and so may every template of a folder. Each listing, reading and answer is therefore
//! kept, and the files are gone through once.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use tosca_syntax::hashed::{HashMap, IndexSet};
use tosca_syntax::source::path::{self, file_name};
use tosca_syntax::source::{FileId, Source};

use super::store::FileStore;
use crate::dialect::{Dialect, Document};
use crate::model::Kind;

/// How many levels of folders are searched under an import path.
const IMPORT_PATH_DEPTH: usize = 8;

pub type Paths = Arc<[String]>;

/// What searches have found. It holds while no file changes, and its clones share it.
#[derive(Clone, Default)]
pub struct SearchCache(Arc<Tables>);

#[derive(Default)]
struct Tables {
    by_name: Table<String, Arc<HashMap<String, Vec<String>>>>,
    texts: Table<String, Option<Source>>,
    documents: Table<(String, Dialect), Option<Arc<Document>>>,
    answers: Table<(String, Query), Paths>,
}

/// A question about the files that can be found from one folder.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Query {
    All,
    Profile(String),
    /// By its description, which has its kind and its name.
    Package(String),
    Type(Kind, String),
    /// The path that an import from this folder is a misspelling of.
    Misspelt(String),
    /// The files of the Winery repository around the folder.
    Shelved,
    ShelvedType(Kind, String),
}

struct Table<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Table<K, V> {
    /// `make` may use the table too.
    fn get_or(&self, key: K, make: impl FnOnce() -> V) -> V {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = make();
            entries().insert(key, made.clone());
            made
        })
    }
}

impl FileStore {
    /// Files in memory are all found from every folder.
    fn searched<'a>(&self, folder: &'a str) -> &'a str {
        if self.lives_outside { folder } else { "" }
    }

    pub(super) fn answer(&self, folder: &str, query: Query, find: impl FnOnce() -> Vec<String>) -> Paths {
        let folder = if matches!(query, Query::Misspelt(_)) { folder } else { self.searched(folder) };
        self.search.0.answers.get_or((folder.into(), query), || find().into())
    }

    /// The files among which one may be looked for: all that are in memory, or else those in `folder` and under the
    /// import paths.
    pub fn candidates(&self, folder: &str) -> Paths {
        self.answer(folder, Query::All, || {
            let Some(files) = &self.outside else {
                return self.contents.keys().chain(self.supplied.keys()).cloned().collect();
            };
            let searched = self.import_paths.iter().flat_map(|root| files.list(root, IMPORT_PATH_DEPTH));
            let own = if self.lives_outside { files.list(folder, 0) } else { self.contents.keys().cloned().collect() };
            own.into_iter().chain(searched).collect::<IndexSet<_>>().into_iter().collect()
        })
    }

    /// The candidates that have this file name.
    pub(super) fn named(&self, folder: &str, name: &str) -> Vec<String> {
        let by_name = self.search.0.by_name.get_or(self.searched(folder).into(), || {
            let mut by_name = HashMap::<_, Vec<_>>::default();
            for path in self.candidates(folder).iter() {
                by_name.entry(file_name(path).to_owned()).or_default().push(path.clone());
            }
            Arc::new(by_name)
        });
        by_name.get(name).cloned().unwrap_or_default()
    }

    /// A file's text, without making the file part of the workspace.
    pub(super) fn peek(&self, path: &str) -> Option<Source> {
        self.search.0.texts.get_or(path.into(), || self.read_aside(path))
    }

    /// The same, read as TOSCA. Its spans belong to no file.
    pub fn peek_document(&self, path: &str, importer: Dialect) -> Option<Arc<Document>> {
        self.search.0.documents.get_or((path.into(), importer), || {
            Some(Arc::new(Document::read(FileId(u32::MAX), path, self.peek(path)?, Some(importer))))
        })
    }

    /// The candidates that define a type.
    pub fn defining(&self, folder: &str, kind: Kind, name: &str, importer: Dialect) -> Paths {
        self.answer(folder, Query::Type(kind, name.into()), || {
            let candidates = self.candidates(folder);
            candidates.iter().filter(|path| self.defines(path, kind, name, importer)).cloned().collect()
        })
    }

    pub(super) fn defines(&self, path: &str, kind: Kind, name: &str, importer: Dialect) -> bool {
        let has_key = |source: Source| {
            let mut afters = source.text().split(name).skip(1);
            afters.any(|after| after.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
        };
        let has_type =
            |document: Arc<Document>| document.model.types.iter().any(|def| def.kind == kind && def.name.text == name);
        path::is_yaml(path)
            && self.peek(path).is_some_and(has_key)
            && self.peek_document(path, importer).is_some_and(has_type)
    }
}
