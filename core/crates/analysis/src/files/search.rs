//! Looking through the files at hand for one by its name, or by what it declares.
//!
//! Every import may search, and so may every template of a folder. Each listing, reading and answer is therefore
//! kept, and the files are gone through once.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use tosca_syntax::hashed::{HashMap, IndexSet};
use tosca_syntax::source::path::{self, file_name};
use tosca_syntax::source::{FileId, Source};

use super::store::{FileStore, PROJECT_DEPTH};
use super::url::Url;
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
    indexes: Table<(String, Query, &'static str), Index>,
    texts: Table<String, Option<Source>>,
    documents: Table<(String, Dialect), Option<Arc<Document>>>,
    answers: Table<(String, Query), Paths>,
}

/// Paths, by a file's name or by a name that it declares.
type Index = Arc<HashMap<String, Vec<String>>>;

/// A question about the files that can be found from one folder.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Query {
    All,
    /// Those of the project on a disk. The folder is its top.
    Project,
    Inside,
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
            let searched = self.outside_import_paths().iter().flat_map(|root| files.list(root, IMPORT_PATH_DEPTH));
            let own = if self.lives_outside { files.list(folder, 0) } else { self.contents.keys().cloned().collect() };
            own.into_iter().chain(searched).collect::<IndexSet<_>>().into_iter().collect()
        })
    }

    /// The files of the project on a disk. It is listed once, and only when something is not found nearby.
    fn project(&self) -> Paths {
        let Some(root) = self.root.as_deref().filter(|_| self.lives_outside) else { return Paths::default() };
        self.answer(root, Query::Project, || self.below(root, PROJECT_DEPTH))
    }

    /// `among` is `All` or `Project`. An empty `key` goes by the names of files, and any other by its values in them.
    fn look_up(&self, folder: &str, among: Query, key: &'static str, name: &str) -> Vec<String> {
        let folder = if among == Query::All { self.searched(folder) } else { self.root.as_deref().unwrap_or("/") };
        let index = self.search.0.indexes.get_or((folder.into(), among.clone(), key), || {
            let mut index = HashMap::<_, Vec<_>>::default();
            for path in if among == Query::All { self.candidates(folder) } else { self.project() }.iter() {
                let may_declare = path::is_yaml(path) || (among == Query::All && key == "profile");
                let text = (!key.is_empty() && may_declare).then(|| self.peek(path)).flatten();
                let declared = text.iter().flat_map(|source| values_of(source.text(), key));
                for name in declared.chain(key.is_empty().then(|| file_name(path))) {
                    index.entry(name.to_owned()).or_default().push(path.clone());
                }
            }
            Arc::new(index)
        });
        index.get(name).cloned().unwrap_or_default()
    }

    /// The candidates that have this file name.
    pub(super) fn named(&self, folder: &str, name: &str) -> Vec<String> {
        self.look_up(folder, Query::All, "", name)
    }

    pub(super) fn named_in_project(&self, name: &str) -> Vec<String> {
        self.look_up("", Query::Project, "", name)
    }

    /// The files that give `key` this value and pass `is_it`: the candidates that do, or else those of the project.
    /// An empty key goes by the files' names.
    pub(super) fn declaring(
        &self,
        folder: &str,
        key: &'static str,
        name: &str,
        stays_near: bool,
        is_it: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        let among =
            |query| self.look_up(folder, query, key, name).into_iter().filter(|path| is_it(path)).collect::<Vec<_>>();
        Some(among(Query::All)).filter(|near| !near.is_empty() || stays_near).unwrap_or_else(|| among(Query::Project))
    }

    /// Whether an address ends with the way to a file from the top of the project. Many projects have a
    /// `types.yaml` at their top, so for a file there the address must also name the project.
    pub(super) fn is_named_by(&self, url: &Url, path: &str) -> bool {
        let Some(root) = &self.root else { return false };
        // Seen from inside the project, a path may lack the first folders of that way.
        let inside =
            if root.ends_with("..") { path.trim_start_matches("../").into() } else { path::relative(root, path) };
        let names_project = url.path().split('/').any(|name| !name.is_empty() && self.root_name.ends_with(name));
        url.path().ends_with(&format!("/{inside}")) && (inside.contains('/') || names_project)
    }

    /// The files in a folder and, down to `depth` levels, in those inside it, in memory or not.
    pub fn inside(&self, folder: &str, depth: usize) -> Paths {
        self.search.0.answers.get_or((folder.into(), Query::Inside), || {
            let start = format!("{folder}/");
            let held =
                self.contents.range(start.clone()..).map(|(path, _)| path).take_while(|path| path.starts_with(&start));
            held.cloned().chain(self.below(folder, depth)).collect()
        })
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
        let may_be_escaped = name.contains(|letter: char| !letter.is_ascii_graphic() || "\"'\\".contains(letter));
        // Looking at the text first spares parsing most files.
        let has_key = |source: Source| {
            let mut afters = source.text().split(name).skip(1);
            may_be_escaped || afters.any(|after| after.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
        };
        let has_type =
            |document: Arc<Document>| document.model.types.iter().any(|def| def.kind == kind && def.name.text == name);
        path::is_yaml(path)
            && self.peek(path).is_some_and(has_key)
            && self.peek_document(path, importer).is_some_and(has_type)
    }
}

/// What follows `key:` in a text, in any of YAML's styles. It is quicker than parsing, and may find too much.
fn values_of<'t>(text: &'t str, key: &'t str) -> impl Iterator<Item = &'t str> {
    // An item of a list is an import.
    let is_declared = |(at, _): &(usize, &str)| !text[..*at].trim_end_matches(' ').ends_with('-');
    text.match_indices(key).filter(is_declared).filter_map(|(at, _)| {
        let after = &text[at + key.len()..];
        let value = after.trim_start_matches(['"', '\'', ' ']).strip_prefix(':')?.trim_start();
        // It may have an anchor.
        let value = value.strip_prefix('&').and_then(|rest| rest.split_once(' ')).map_or(value, |(_, rest)| rest);
        value.trim_start_matches(['"', '\'', ' ']).split(['"', '\'', ' ', '\t', '\r', '\n', ',', '}']).next()
    })
}
