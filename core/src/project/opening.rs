//! Opening files or an archive, and telling which of several files is the main one.

use std::io;
use std::sync::Arc;

use tosca_analysis::csar::{self, Packing, ignored, meta};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, FileStore, Files, SETTINGS, SearchCache, Settings};
use tosca_analysis::orchestrator::Orchestrator;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::path::{self, file_name, join};
use tosca_syntax::source::{Encoding, FileId, Source};

use super::{Origin, Project};

/// How files on a disk are opened.
#[derive(Clone, Default)]
pub struct Opening {
    pub import_paths: Vec<String>,
    /// The top of the project, in which an import is looked for that is not nearby.
    pub root: Option<String>,
    /// The name of that folder.
    pub root_name: String,
    /// A `tosca.toml` above that folder.
    pub outer_settings: Option<String>,
    /// The fetched libraries.
    pub cache: Option<Arc<dyn Files>>,
    /// That of the files which are not UTF-8.
    pub encoding: Option<Encoding>,
    /// As in [`Config`](tosca_analysis::Config).
    pub orchestrator: Option<Option<Orchestrator>>,
    /// Projects with the same import paths can share it while no file changes.
    pub search: SearchCache,
}

/// # Stable
impl Project {
    /// Opens files that are in memory, given by path. `main` may be a CSAR.
    ///
    /// It cannot fail: a main file that is missing or unreadable becomes a diagnostic.
    pub fn open(files: impl IntoIterator<Item = (String, Vec<u8>)>, main: &str) -> Self {
        Self::open_store(FileStore::of(files.into_iter().map(|(name, bytes)| (name, bytes.into()))), main)
    }

    /// Opens `main`, which may be a CSAR, and reads other files as they are imported: from beside
    /// the importing file, or else from `import_paths`.
    pub fn open_from(files: impl Files + 'static, main: &str, import_paths: &[String]) -> io::Result<Self> {
        Self::open_with(files, main, Opening { import_paths: import_paths.into(), ..Opening::default() })
    }
}

impl Project {
    /// Opens paths with their texts. The first is the main file.
    pub fn of_texts(files: Vec<(String, String)>) -> Self {
        let main = files.first().map(|(path, _)| path.clone()).unwrap_or_default();
        Self::open(files.into_iter().map(|(path, text)| (path, text.into())), &main)
    }

    /// The same as [`open_from`](Self::open_from), with more to say.
    pub fn open_with(files: impl Files + 'static, main: &str, opening: Opening) -> io::Result<Self> {
        let mut store = FileStore::default();
        store.encoding = opening.encoding;
        store.search = opening.search;
        store.root = opening.root;
        store.root_name = opening.root_name;
        store.outer_settings = opening.outer_settings;
        store.cache = opening.cache;
        store.outside = Some(Arc::new(files));
        store.lives_outside = true;
        store.import_paths = opening.import_paths.iter().map(|root| path::normalize(root)).collect();
        match store.load(&path::normalize(main)) {
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Err(error),
            _ => {
                let mut project = Self::open_store(store, main);
                if opening.orchestrator.is_some() {
                    project.choose_orchestrator(opening.orchestrator);
                }
                Ok(project)
            }
        }
    }

    /// For a `main` that is known not to be an archive. It reaches no code that unpacks, which the page loads later.
    pub fn open_unpacked(store: FileStore, main: &str) -> Self {
        Self::new(store, &path::normalize(main))
    }

    /// The same, but `main` may be an archive, which is unpacked.
    pub fn open_store(mut store: FileStore, main: &str) -> Self {
        let Some((bytes, packing)) = archive_at(&store, main) else { return Self::open_unpacked(store, main) };
        let main = path::normalize(main);
        match csar::read(&bytes, packing) {
            Ok(archive) => {
                store.lives_outside = false;
                store.root = None;
                store.search = SearchCache::default();
                store.archive = Arc::new(archive.metadata);
                store.contents.remove(&main);
                store.contents.extend(archive.files.into_iter().map(|(name, bytes)| (name, bytes.into())));
                store.contents.extend(archive.packed.into_iter().map(|(name, packed)| (name, Content::Packed(packed))));
                let project = Self::new(store, &archive.main);
                let is_signed = archive.is_wrapped || project.is_signed();
                Self {
                    origin: Origin { archive: Some((main, packing)), is_signed, is_read_whole: true, opened: None },
                    ..project
                }
            }
            Err(reason) => {
                store.broken_archive = Some(reason);
                Self::new(store, &main)
            }
        }
    }

    /// Opens files that a browser or a link has stored, and shows the topology at `main`. They may have been edited
    /// since their digests were written, so those are not held against them.
    pub fn reopen(store: FileStore, entry: &str, main: &str) -> Self {
        let mut project = Self::open_store(store, entry);
        if !project.config.verified_manifests.is_empty() {
            project.update(|_, config| config.verified_manifests = Arc::default());
        }
        _ = project.show_topology(main);
        project
    }
}

fn archive_at(store: &FileStore, main: &str) -> Option<(Arc<[u8]>, Packing)> {
    let Content::Bytes(bytes) = store.contents.get(&path::normalize(main))? else { return None };
    Some((bytes.clone(), Packing::of(bytes)?))
}

/// The file to open among several: an archive, the entry that `TOSCA.meta` names, or else the
/// largest topology that no other file imports.
pub fn choose_main(files: &[(String, Vec<u8>)]) -> Option<String> {
    // A folder such as `.venv` can hold other people's templates.
    let is_visible = |(name, _): &&(String, Vec<u8>)| !path::normalize(name).split('/').any(ignored::is_hidden);
    let has_visible = files.iter().filter(is_visible).any(|(name, _)| path::is_yaml(name));
    let files: Vec<_> = files.iter().filter(|file| !has_visible || is_visible(file)).collect();
    let settings = files.iter().filter(|(name, _)| file_name(name) == SETTINGS).min_by_key(|(name, _)| name.len());
    let settings =
        settings.and_then(|(name, bytes)| Some(Settings::read(&path::normalize(name), Source::decode(bytes).ok()?)));
    let is_excluded = settings.unwrap_or_default().exclusion();
    let has_wanted = files.iter().any(|(name, _)| path::is_yaml(name) && !is_excluded(&path::normalize(name)));
    let files: Vec<_> =
        files.into_iter().filter(|(name, _)| !has_wanted || !is_excluded(&path::normalize(name))).collect();
    let declared = files.iter().find(|(name, _)| meta::is_meta(name)).and_then(|(listing, bytes)| {
        let path = join(meta::top(listing), &csar::declared_entry(bytes)?);
        // Files that were picked one by one have lost their folders.
        let named = || files.iter().find(|(name, _)| name == file_name(&path));
        files.iter().find(|(name, _)| path::normalize(name) == path).or_else(named)
    });
    if let Some((name, _)) = declared {
        return Some(name.clone());
    }
    let read =
        |(name, bytes): &&(String, Vec<u8>)| Some(Document::read(FileId(0), name, Source::decode(bytes).ok()?, None));
    let documents: Vec<_> = files
        .iter()
        .filter(|(name, _)| files.len() == 1 || path::is_yaml(name) || name.ends_with(".json"))
        .filter_map(read)
        .collect();
    let imported: HashSet<_> = documents
        .iter()
        .flat_map(|document| &document.model.imports)
        .map(|import| file_name(&import.location))
        .collect();
    let rank = |document: &&Document| {
        let nodes = document.model.topology.as_ref().map(|topology| topology.nodes.len());
        // A file that does not parse is more likely the template than a file of types is.
        let is_template =
            nodes.is_some() || (document.root.is_none() && document.source.text().contains("node_templates"));
        (is_template, document.version.is_some(), !imported.contains(file_name(&document.path)), nodes)
    };
    let best = documents.iter().rev().max_by_key(rank);
    let archive =
        files.iter().find(|(_, bytes)| Packing::of(bytes).is_some()).filter(|_| best.is_none_or(|best| !rank(&best).0));
    archive.map(|(name, _)| name).or(best.map(|best| &best.path)).or(files.first().map(|(name, _)| name)).cloned()
}
