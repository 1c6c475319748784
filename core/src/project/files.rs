//! Files in and out: opening, archives, and the values of inputs.

use std::collections::BTreeMap;
use std::io;

use super::Project;
use crate::csar::{self, Packing};
use crate::diagnostic::Code;
use crate::dialect::Document;
use crate::hashed::HashSet;
use crate::model::Import;
use crate::source::path::{self, file_name, folder, join};
use crate::source::{FileId, Source};
use crate::workspace::{Content, Files, Library, Package, artifact_path};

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
            Ok(csar::Archive { files, packed, main: entry, folder, is_wrapped }) => {
                library.lives_outside = false;
                library.contents.remove(&main);
                library.contents.extend(files.into_iter().map(|(name, bytes)| (name, Content::Bytes(bytes.into()))));
                library.contents.extend(packed.into_iter().map(|(name, packed)| (name, Content::Packed(packed))));
                let mut project = Self::new(library, entry, Some((main, packing)));
                (project.package.folder, project.package.is_wrapped) = (folder, is_wrapped);
                project
            }
            Err(reason) => {
                library.broken_archive = Some(reason);
                Self::new(library, main, None)
            }
        }
    }

    /// The main file's path. In a CSAR, that of its entry definitions.
    pub fn main(&self) -> &str {
        &self.main
    }

    /// The main file's text: without a byte order mark, and with its line ends as they are.
    pub fn text(&self) -> String {
        self.source(&self.main).map(|source| source.text().into()).unwrap_or_default()
    }

    /// A file as it would be saved. Until it is edited, these are the bytes that were opened.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.library.contents.get(path).map(Content::to_bytes)
    }

    /// The files that it holds. Of those behind [`Files`], only the ones that have been read.
    pub fn paths(&self) -> Vec<String> {
        self.library.contents.keys().cloned().collect()
    }

    /// Checks against values for the topology's inputs: a YAML or JSON map, and the name to report
    /// it under. `None` goes back to checking the template alone.
    pub fn set_inputs(&mut self, inputs: Option<(&str, &[u8])>) {
        self.inputs = inputs.map(|(name, bytes)| match Source::decode(bytes) {
            Ok(source) => Document::values(FileId(u32::MAX), name, source),
            Err(error) => Document::unreadable(FileId(u32::MAX), name, Code::NotText, error.to_string()),
        });
        self.is_behind = true;
        self.settle();
    }

    /// The text of any file that a diagnostic can name.
    #[doc(hidden)]
    pub fn source(&self, path: &str) -> Option<Source> {
        let mut documents =
            self.inputs.iter().chain(self.analysis.workspace().documents.iter().map(|document| &**document));
        let read = || documents.find(|document| document.path == path).map(|document| document.source.clone());
        self.library.contents.get(path).and_then(|content| content.decoded().ok()).or_else(read)
    }

    /// The disk images and the like among its files.
    #[doc(hidden)]
    pub fn bulky_paths(&self) -> Vec<String> {
        self.library.contents.iter().filter(|(_, content)| content.is_bulky()).map(|(path, _)| path.clone()).collect()
    }

    /// Takes these files from another project, outside the history. Returns those that it did not have.
    #[doc(hidden)]
    pub fn take_files(&mut self, from: &Project, mut paths: Vec<String>) -> Vec<String> {
        paths.retain(|path| {
            let mut named = from.library.contents.iter().filter(|(other, _)| file_name(other) == file_name(path));
            let found = from.library.contents.get(path).or_else(|| named.next().map(|(_, content)| content));
            found.map(|content| self.library.contents.insert(path.clone(), content.clone())).is_none()
        });
        self.is_behind = true;
        self.settle();
        paths
    }

    /// The path and packing of the archive that it was opened from.
    #[doc(hidden)]
    pub fn archive(&self) -> Option<(&str, Packing)> {
        self.archive.as_ref().map(|(path, packing)| (path.as_str(), *packing))
    }

    /// Packs the project as a CSAR. From a disk, it takes the imports and artifacts that are named.
    #[doc(hidden)]
    pub fn pack(&mut self, packing: Packing) -> io::Result<Vec<u8>> {
        self.settle();
        let analysis = self.analysis.clone();
        for document in analysis.workspace().own() {
            for file in document.model.artifacts().into_iter().filter_map(|artifact| artifact.file.as_ref()) {
                if let Some(path) = artifact_path(&self.library, document, &self.entry, file) {
                    self.library.load(&path)?;
                }
            }
        }
        let names = self.names_in_archive();
        let main = names.get(&self.entry).ok_or(io::ErrorKind::NotFound)?.clone();
        self.with_renewed_digests(|project| {
            let mut archive = csar::Archive { main, folder: project.package.folder.clone(), ..Default::default() };
            for (path, content) in &project.library.contents {
                match content {
                    Content::Packed(packed) => drop(archive.packed.insert(names[path].clone(), packed.clone())),
                    _ => drop(archive.files.insert(names[path].clone(), content.to_bytes())),
                }
            }
            csar::write(archive, analysis.workspace().main().rules().has_paths, packing)
        })
    }

    /// The way from the main file's folder to where a copy of this file belongs. What came from an
    /// import path goes beside the main file.
    #[doc(hidden)]
    pub fn beside_main(&self, path: &str) -> String {
        match self.library.import_root(path).filter(|root| self.library.import_root(&self.main) != Some(root)) {
            Some(root) => path[root.len() + 1..].into(),
            None => path::relative(folder(&self.main), path),
        }
    }

    /// The archive's top is the lowest folder that holds every file.
    fn names_in_archive(&self) -> BTreeMap<String, String> {
        let (paths, here) = (self.paths(), folder(&self.main));
        let moved = |path: &String| join(here, &self.beside_main(path));
        let above = paths.iter().map(|path| moved(path).matches("../").count()).max().unwrap_or(0);
        let inside: Vec<_> =
            paths.iter().map(|path| join(&"template/".repeat(above), moved(path).trim_start_matches('/'))).collect();
        let first = inside.first().map_or("", String::as_str);
        let top = path::common_folder(first, inside.iter()).len();
        paths.into_iter().zip(&inside).map(|(path, name)| (path, name[top..].to_owned())).collect()
    }

    /// Where a file would have to be put to be an import that is missing.
    #[doc(hidden)]
    pub fn place_for(&self, name: &str, bytes: &[u8]) -> Option<String> {
        let workspace = self.analysis.workspace();
        let document = || Some(Document::read(FileId(0), name, Source::decode(bytes).ok()?, None));
        let profile = || document()?.model.profile;
        let is_meant = |import: &&Import| match import.is_profile {
            _ if let Some(package) = Package::named_by(&import.location) => {
                document().is_some_and(|found| package.is(&found))
            }
            true => profile().is_some_and(|profile| profile.text == import.location.text),
            false => import.location.split(['?', '#']).next().map(file_name) == Some(file_name(name)),
        };
        let import = workspace.missing.iter().find(is_meant)?;
        let is_path = !import.is_profile && import.repository.is_none() && !import.location.contains([':', '<']);
        let here = folder(&workspace.document(import.location.span.file).path);
        Some(join(here, if is_path { import.location.trim_start_matches('/') } else { file_name(name) }))
    }

    /// Adds or replaces files, as one step.
    #[doc(hidden)]
    pub fn add_files(&mut self, files: Vec<(String, Vec<u8>)>) -> Vec<String> {
        let added = self.transact(|project, undo| {
            for (name, bytes) in files {
                project.put(&path::normalize(&name), Some(Content::Bytes(bytes.into())), undo);
            }
            Ok(())
        });
        added.unwrap_or_default()
    }
}

/// The file to open among several: an archive, the entry that `TOSCA.meta` names, or else the
/// largest topology that no other file imports.
pub fn choose_main(files: &[(String, Vec<u8>)]) -> Option<String> {
    let meta = files.iter().find(|(name, _)| file_name(name) == "TOSCA.meta");
    let entry = meta.and_then(|(_, bytes)| csar::declared_entry(Source::decode(bytes).ok()?.text()));
    if let Some((name, _)) = entry.and_then(|entry| files.iter().find(|(name, _)| name.ends_with(&entry))) {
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
