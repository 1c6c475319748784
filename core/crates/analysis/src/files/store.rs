//! The files that a project can reach, and the documents read from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use tosca_syntax::hashed::{HashMap, IndexSet};
use tosca_syntax::sorted;
use tosca_syntax::source::{DecodeError, Encoding, FileId, Source, path};

use super::search::SearchCache;
use super::{Content, Fingerprint, Settings, is_copy};
use crate::csar::ArchiveMetadata;
use crate::diagnostic::Code;
use crate::dialect::{BUILT_IN_FILES, Dialect, Document};
use crate::orchestrator::Orchestrator;

/// The core's way to files that are not in memory, such as a disk. Paths use `/`.
pub trait Files: Send + Sync {
    /// The bytes as saved. It must not wait on the network.
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>>;

    /// Whether there is a file at this path.
    fn exists(&self, path: &str) -> bool;

    /// The paths of the files in a folder and, down to `depth` levels, in those inside it.
    fn list(&self, folder: &str, depth: usize) -> Vec<String>;
}

/// How many levels of folders a project has.
pub(super) const PROJECT_DEPTH: usize = 32;

/// The folder that the files of a host page seem to be in.
pub const SUPPLIED: &str = "@host";

/// The folder that the cache of fetched libraries seems to be.
pub const CACHED: &str = "@cache";

/// Whether a file is a host page's or the cache's. Those are only read, and are no part of a package.
pub fn is_lent(path: &str) -> bool {
    path.starts_with(SUPPLIED) || path.starts_with(CACHED)
}

/// The files of a project. A clone shares their contents, so it is cheap.
#[derive(Clone, Default)]
pub struct FileStore {
    /// The workspace's own files, and those that have been read from `outside`.
    pub contents: BTreeMap<String, Content>,
    /// The workspace's own files as they were opened, or last saved.
    pub saved: Arc<BTreeMap<String, Content>>,
    /// What the archive that they came in holds beside their bytes.
    pub archive: Arc<ArchiveMetadata>,
    /// Those that were too large for a browser to store. Stored data may have no fingerprint.
    pub absent: BTreeMap<String, Option<Fingerprint>>,
    /// The files of a host page, and those that have been read from the cache.
    pub supplied: BTreeMap<String, Content>,
    /// Which of them an importer means by a location.
    pub answers: BTreeMap<(String, String), String>,
    /// Why a page could not fetch an import, by its importer and its location.
    pub unfetched: BTreeMap<(String, String), String>,
    pub outside: Option<Arc<dyn Files>>,
    /// The fetched libraries, by their [places](super::cache_place).
    pub cache: Option<Arc<dyn Files>>,
    /// The main file is one of `outside`'s. Otherwise only the import paths are.
    pub lives_outside: bool,
    /// Folders in which imports and profiles are also looked for.
    pub import_paths: Vec<String>,
    /// How many of the last of those are from `tosca.toml`.
    settings_import_paths: usize,
    /// The folder of that file.
    settings_folder: String,
    /// A `tosca.toml` that may lie above the project's top, as a repository's does above a package in it.
    pub outer_settings: Option<String>,
    /// Why the main file, an archive, could not be unpacked.
    pub broken_archive: Option<String>,
    /// Files of `outside` that have been removed here.
    pub removed: IndexSet<String>,
    /// The top of the project on a disk, if it has one. It is spelt from where the main file's path is.
    pub root: Option<String>,
    /// The name of that folder.
    pub root_name: String,
    /// That of the files which are not UTF-8.
    pub encoding: Option<Encoding>,
    /// The one that the files are read for. A snapshot sets it.
    pub(crate) orchestrator: Option<Orchestrator>,
    pub search: SearchCache,
    ids: IndexSet<String>,
    /// The last reading of each file, and its importer's dialect at the time.
    read: HashMap<FileId, (Option<Dialect>, Arc<Document>)>,
}

impl FileStore {
    /// Files that are in memory, by path.
    pub fn of(files: impl IntoIterator<Item = (String, Content)>) -> Self {
        let contents = sorted::tree(files.into_iter().map(|(name, content)| (path::normalize(&name), content)));
        Self { contents, ..Self::default() }
    }

    /// Replaces the import paths that the settings gave before.
    pub(crate) fn follow_settings(&mut self, settings: &Settings) {
        self.import_paths.truncate(self.given_import_paths().len());
        self.import_paths.extend_from_slice(&settings.import_paths);
        self.settings_import_paths = settings.import_paths.len();
        self.settings_folder = settings.folder().into();
    }

    /// The import paths that the user has named. Those of the settings come with the files, and are trusted no more
    /// than the files are.
    pub fn given_import_paths(&self) -> &[String] {
        &self.import_paths[..self.import_paths.len().saturating_sub(self.settings_import_paths)]
    }

    /// The import paths of the settings, and the folder that they must stay in.
    pub fn settings_import_paths(&self) -> (&[String], &str) {
        (&self.import_paths[self.given_import_paths().len()..], &self.settings_folder)
    }

    /// The import paths that are folders of `outside`. Settings in an archive name folders of that archive.
    pub(super) fn outside_import_paths(&self) -> &[String] {
        if self.lives_outside { &self.import_paths } else { self.given_import_paths() }
    }

    pub fn paths(&self) -> Vec<String> {
        self.contents.keys().cloned().collect()
    }

    /// A file as it would be saved. `None` if there is no such file, or it is damaged inside its archive.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.contents.get(path)?.to_bytes().ok()
    }

    /// Each file, as it would be saved.
    pub fn all_bytes(&self) -> Vec<(String, Vec<u8>)> {
        self.contents.keys().filter_map(|path| Some((path.clone(), self.bytes(path)?))).collect()
    }

    /// The text of one of the workspace's own files.
    pub fn source(&self, path: &str) -> Option<Source> {
        self.contents.get(path)?.decoded_or(self.encoding).ok()
    }

    /// Sets the files of a host page, which any template can import by their paths, and none can change.
    pub fn set_libraries(&mut self, files: &[(String, Vec<u8>)]) {
        let library = |(name, bytes): &(String, Vec<u8>)| {
            (format!("{SUPPLIED}{}", path::normalize(&format!("/{name}"))), Content::Bytes(bytes[..].into()))
        };
        self.supplied = sorted::tree(files.iter().map(library));
        self.answers.clear();
    }

    /// Makes, replaces or removes a file, and gives what it held.
    pub fn put(&mut self, path: &str, content: Option<Content>) -> Option<Content> {
        match content {
            Some(content) => self.contents.insert(path.into(), content),
            None => {
                self.removed.insert(path.into());
                self.contents.remove(path)
            }
        }
    }

    pub fn id(&mut self, path: &str) -> FileId {
        let index = self.ids.get_index_of(path).unwrap_or_else(|| self.ids.insert_full(path.into()).0);
        FileId(BUILT_IN_FILES + index as u32)
    }

    /// Who has a file that is not in memory, and its path there.
    fn holder<'p>(&self, path: &'p str) -> Option<(&dyn Files, &'p str)> {
        if let Some(place) = path.strip_prefix(CACHED).and_then(|rest| rest.strip_prefix('/')) {
            return Some((self.cache.as_deref()?, place));
        }
        let is_given = || self.given_import_paths().iter().any(|root| path::lies_below(path, root));
        let is_reachable = (self.lives_outside || is_given()) && !self.removed.contains(path);
        Some((self.outside.as_deref().filter(|_| is_reachable)?, path))
    }

    /// A folder and those around it, up to the top of the project.
    pub fn outwards(&self, folder: &str) -> Vec<String> {
        let top = if self.lives_outside { self.root.as_deref().unwrap_or(folder) } else { "" };
        let mut folders = vec![folder.to_owned()];
        while let Some(last) = folders.last().filter(|last| *last != top) {
            if folders.len() > PROJECT_DEPTH {
                return vec![folder.into()];
            }
            folders.push(path::join(last, ".."));
        }
        folders
    }

    /// The import path that a file lies in.
    pub fn import_root(&self, path: &str) -> Option<&str> {
        self.import_paths.iter().map(String::as_str).find(|root| path::lies_below(path, root))
    }

    /// A file in memory: one of the workspace, or of a host page.
    pub fn held(&self, path: &str) -> Option<&Content> {
        self.contents.get(path).or_else(|| self.supplied.get(path))
    }

    pub fn exists(&self, path: &str) -> bool {
        self.held(path).is_some() || self.holder(path).is_some_and(|(files, path)| files.exists(path))
    }

    pub fn load(&mut self, path: &str) -> std::io::Result<Content> {
        if let Some(content) = self.held(path) {
            return Ok(content.clone());
        }
        let (files, place) = self.holder(path).ok_or(std::io::ErrorKind::NotFound)?;
        let content = Content::Bytes(files.read(place)?.into());
        if is_lent(path) {
            self.supplied.insert(path.into(), content.clone());
        } else {
            self.contents.insert(path.into(), content.clone());
            Arc::make_mut(&mut self.saved).insert(path.into(), content.clone());
        }
        Ok(content)
    }

    /// A file's text, which is not kept.
    pub fn read_aside(&self, path: &str) -> Option<Source> {
        match self.held(path) {
            Some(content) => content.decoded_or(self.encoding).ok(),
            None => {
                let (files, place) = self.holder(path)?;
                Source::decode_or(&files.read(place).ok()?, self.encoding).ok()
            }
        }
    }

    /// The import path that a file was read from, unless the entry file lies there too.
    pub fn library_root(&self, path: &str, entry: &str) -> Option<&str> {
        let root = self.import_root(path).filter(|_| !self.archive.holds(path))?;
        (self.import_root(entry) != Some(root) || !self.lives_outside).then_some(root)
    }

    /// Whether a file is someone else's: it is lent, a fetched copy, or under an import path. If the entry file
    /// lies under that path too, the files in its folder are its own.
    pub fn is_foreign(&self, path: &str, entry: &str) -> bool {
        let is_own = |root: &str| {
            self.import_root(entry) == Some(root) && path::stays_inside(&path::relative(path::folder(entry), path))
        };
        is_lent(path) || (is_copy(path) && path != entry) || self.import_root(path).is_some_and(|root| !is_own(root))
    }

    /// The files outside memory in a folder and, down to `depth` levels, in those inside it.
    pub fn below(&self, folder: &str, depth: usize) -> Vec<String> {
        self.outside.iter().filter(|_| self.lives_outside).flat_map(|files| files.list(folder, depth)).collect()
    }

    /// Reads a file again only if its text has changed.
    pub fn document(&mut self, path: &str, importer: Option<Dialect>) -> Arc<Document> {
        let file = self.id(path);
        let unreadable = |code, reason| Arc::new(Document::unreadable(file, path, code, reason));
        if let Some(reason) = self.broken_archive.as_ref() {
            return unreadable(Code::InvalidArchive, reason.clone());
        }
        let source = match self.load(path).map(|content| content.decoded_or(self.encoding)) {
            Ok(Ok(source)) => source,
            Ok(Err(error @ DecodeError::TooLarge)) => return unreadable(Code::LimitExceeded, error.to_string()),
            Ok(Err(error)) => return unreadable(Code::NotText, error.to_string()),
            Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => {
                return unreadable(Code::LimitExceeded, error.to_string());
            }
            Err(error) => return unreadable(Code::NotText, format!("this file cannot be read: {error}")),
        };
        if let Some((was, document)) = self.read.get(&file)
            && (*was == importer || document.names_its_version())
            && document.source == source
            && document.orchestrator == self.orchestrator
        {
            return document.clone();
        }
        let holder = if self.supplied.contains_key(path) { &mut self.supplied } else { &mut self.contents };
        holder.insert(path.into(), Content::Text(source.clone()));
        let document = Arc::new(match self.read.get(&file) {
            Some((_, last)) if last.orchestrator == self.orchestrator => last.reread(source, importer),
            _ => Document::read_for(self.orchestrator, file, path, source, importer),
        });
        self.read.insert(file, (importer, document.clone()));
        document
    }
}
