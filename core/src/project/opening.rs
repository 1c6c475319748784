//! Opening files or an archive, and telling which of several files is the main one.

use std::io;

use super::Project;
use crate::csar::{self, Packing, meta, sieve};
use crate::dialect::Document;
use crate::hashed::HashSet;
use crate::source::path::{self, file_name, join};
use crate::source::{Encoding, FileId, Source};
use crate::workspace::{Content, Files, Library, SearchCache};

/// How files on a disk are opened.
#[derive(Clone, Default)]
pub struct Opening {
    pub import_paths: Vec<String>,
    /// That of the files which are not UTF-8.
    pub encoding: Option<Encoding>,
    /// Projects with the same import paths can share it while no file changes.
    pub search: SearchCache,
}

impl Project {
    /// Opens files that are in memory, given by path. `main` may be a CSAR.
    ///
    /// It cannot fail: a main file that is missing or unreadable becomes a diagnostic.
    pub fn open(files: impl IntoIterator<Item = (String, Vec<u8>)>, main: &str) -> Self {
        Self::open_encoded(files, main, None)
    }

    /// The same, with the encoding of those files that are not UTF-8.
    #[doc(hidden)]
    pub fn open_encoded(
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        main: &str,
        encoding: Option<Encoding>,
    ) -> Self {
        Self::open_contents(files.into_iter().map(|(name, bytes)| (name, Content::Bytes(bytes.into()))), main, encoding)
    }

    pub(super) fn open_contents(
        files: impl Iterator<Item = (String, Content)>,
        main: &str,
        encoding: Option<Encoding>,
    ) -> Self {
        let mut library = Library::default();
        library.encoding = encoding;
        library.contents.extend(files.map(|(name, content)| (path::normalize(&name), content)));
        Self::unpacked(library, path::normalize(main))
    }

    /// Opens `main`, which may be a CSAR, and reads other files as they are imported: from beside
    /// the importing file, or else from `import_paths`.
    pub fn open_from(files: impl Files + 'static, main: &str, import_paths: &[String]) -> io::Result<Self> {
        Self::open_with(files, main, Opening { import_paths: import_paths.into(), ..Opening::default() })
    }

    #[doc(hidden)]
    pub fn open_with(files: impl Files + 'static, main: &str, opening: Opening) -> io::Result<Self> {
        let main = path::normalize(main);
        let mut library = Library::default();
        library.encoding = opening.encoding;
        library.search = opening.search;
        library.outside = Some(Box::new(files));
        library.lives_outside = true;
        library.import_paths = opening.import_paths.iter().map(|root| path::normalize(root)).collect();
        match library.load(&main) {
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Err(error),
            _ => Ok(Self::unpacked(library, main)),
        }
    }

    fn unpacked(mut library: Library, main: String) -> Self {
        let Some(Content::Bytes(bytes)) = library.contents.get(&main).cloned() else {
            return Self::new(library, main, None);
        };
        let Some(packing) = Packing::of(&bytes) else { return Self::new(library, main, None) };
        match csar::read(&bytes, packing) {
            Ok(csar::Archive { files, packed, main: entry, frame, is_wrapped, .. }) => {
                library.lives_outside = false;
                library.search = SearchCache::default();
                library.contents.remove(&main);
                library.contents.extend(files.into_iter().map(|(name, bytes)| (name, Content::Bytes(bytes.into()))));
                library.contents.extend(packed.into_iter().map(|(name, packed)| (name, Content::Packed(packed))));
                let mut project = Self::new(library, entry, Some((main, packing)));
                (project.package.frame, project.package.is_wrapped) = (frame, is_wrapped);
                project
            }
            Err(reason) => {
                library.broken_archive = Some(reason);
                Self::new(library, main, None)
            }
        }
    }
}

/// The file to open among several: an archive, the entry that `TOSCA.meta` names, or else the
/// largest topology that no other file imports.
pub fn choose_main(files: &[(String, Vec<u8>)]) -> Option<String> {
    // A folder such as `.venv` can hold other people's templates.
    let is_visible = |(name, _): &&(String, Vec<u8>)| !path::normalize(name).split('/').any(sieve::is_hidden);
    let has_visible = files.iter().filter(is_visible).any(|(name, _)| path::is_yaml(name));
    let files: Vec<_> = files.iter().filter(|file| !has_visible || is_visible(file)).collect();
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
