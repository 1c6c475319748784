//! A project as an archive.

use std::collections::BTreeMap;
use std::io;

use super::Project;
use crate::csar::{self, Frame, Packing};
use crate::source::path::{self, folder, join};
use crate::workspace::{Content, artifact_path};

#[doc(hidden)]
impl Project {
    /// The path and packing of the archive that it was opened from.
    pub fn archive(&self) -> Option<(&str, Packing)> {
        self.archive.as_ref().map(|(path, packing)| (path.as_str(), *packing))
    }

    pub fn frame(&self) -> &Frame {
        &self.package.frame
    }

    /// For a workspace that is reopened from its files.
    pub fn set_frame(&mut self, frame: Frame) {
        self.package.frame = frame;
    }

    /// Packs the project as a CSAR. From a disk, it takes the imports and artifacts that are named.
    pub fn pack(&mut self, packing: Packing) -> io::Result<Vec<u8>> {
        self.settle();
        let analysis = self.analysis.clone();
        for document in analysis.workspace().own() {
            for file in document.model.named_files() {
                if let Some(path) = artifact_path(&self.library, document, &self.entry, file) {
                    self.library.load(&path)?;
                }
            }
        }
        let names = self.names_in_archive();
        let main = names.get(&self.entry).ok_or(io::ErrorKind::NotFound)?.clone();
        self.with_renewed_digests(|project| {
            let mut archive = csar::Archive { main, frame: project.package.frame.clone(), ..Default::default() };
            for (path, content) in &project.library.contents {
                match content {
                    Content::Packed(packed) => drop(archive.packed.insert(names[path].clone(), packed.clone())),
                    _ => drop(archive.files.insert(names[path].clone(), content.to_bytes()?)),
                }
            }
            csar::write(archive, analysis.workspace().main().rules().has_paths, packing)
        })
    }

    /// The way from the entry's folder to where a copy of this file belongs. What came from an
    /// import path goes beside the entry.
    pub fn beside_entry(&self, path: &str) -> String {
        match self.library.import_root(path).filter(|root| self.library.import_root(&self.entry) != Some(root)) {
            Some(root) => path[root.len() + 1..].into(),
            None => path::relative(folder(&self.entry), path),
        }
    }

    /// The archive's top is the lowest folder that holds every file.
    fn names_in_archive(&self) -> BTreeMap<String, String> {
        let (paths, here) = (self.paths(), folder(&self.entry));
        let moved = |path: &String| join(here, &self.beside_entry(path));
        let above = paths.iter().map(|path| moved(path).matches("../").count()).max().unwrap_or(0);
        let inside: Vec<_> =
            paths.iter().map(|path| join(&"template/".repeat(above), moved(path).trim_start_matches('/'))).collect();
        let first = inside.first().map_or("", String::as_str);
        let top = path::common_folder(first, inside.iter()).len();
        paths.into_iter().zip(&inside).map(|(path, name)| (path, name[top..].to_owned())).collect()
    }
}
