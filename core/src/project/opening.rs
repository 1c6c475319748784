//! Opening files or an archive, and telling which of several files is the main one.

use std::io;

use super::Project;
use crate::csar::{self, Packing, meta};
use crate::dialect::Document;
use crate::hashed::HashSet;
use crate::source::path::{self, file_name, join};
use crate::source::{FileId, Source};
use crate::workspace::{Content, Files, Library};

impl Project {
    /// Opens files that are in memory, given by path. `main` may be a CSAR.
    ///
    /// It cannot fail: a main file that is missing or unreadable becomes a diagnostic.
    pub fn open(files: impl IntoIterator<Item = (String, Vec<u8>)>, main: &str) -> Self {
        let mut library = Library::default();
        library
            .contents
            .extend(files.into_iter().map(|(name, bytes)| (path::normalize(&name), Content::Bytes(bytes.into()))));
        Self::unpacked(library, path::normalize(main))
    }

    /// Opens `main`, which may be a CSAR, and reads other files as they are imported: from beside
    /// the importing file, or else from `import_paths`.
    pub fn open_from(files: impl Files + 'static, main: &str, import_paths: &[String]) -> io::Result<Self> {
        let (mut library, main) = (Library::default(), path::normalize(main));
        library.outside = Some(Box::new(files));
        library.lives_outside = true;
        library.import_paths = import_paths.iter().map(|root| path::normalize(root)).collect();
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
            Ok(csar::Archive { files, packed, main: entry, frame, is_wrapped }) => {
                library.lives_outside = false;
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
    let declared = files.iter().find(|(name, _)| meta::is_meta(name)).and_then(|(listing, bytes)| {
        let entry = meta::get(Source::decode(bytes).ok()?.text(), meta::ENTRY)?;
        let path = join(meta::top(listing), entry.trim_start_matches('/'));
        // Files that were picked one by one have lost their folders.
        let named = || files.iter().find(|(name, _)| name == file_name(&path));
        files.iter().find(|(name, _)| path::normalize(name) == path).or_else(named)
    });
    if let Some((name, _)) = declared {
        return Some(name.clone());
    }
    let read =
        |(name, bytes): &(String, Vec<u8>)| Some(Document::read(FileId(0), name, Source::decode(bytes).ok()?, None));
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
