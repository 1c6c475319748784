//! A project as an archive.

use std::io;

use super::Project;
use super::contents::{Contents, Member};
use super::tree::{Scope, Tree};
use crate::csar::{self, Frame, NewMeta, Packing};
use crate::source::path::{self, folder};
use crate::workspace::Content;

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
        self.compare_listings();
    }

    /// Packs what belongs in a package of the files that are in memory.
    pub fn pack(&mut self, packing: Packing) -> io::Result<Vec<u8>> {
        self.settle();
        self.pack_contents(&self.contents(false)?, packing)
    }

    /// Packs an archive again, with all that it held and all that was written into it. The libraries that it finds
    /// under an import path stay out, unless they have been changed.
    pub fn repack(&mut self, packing: Packing) -> io::Result<Vec<u8>> {
        self.settle();
        let mut contents = Contents::default();
        for (path, content) in &self.library.contents {
            let is_library = self.library.import_root(path).is_some() && !self.package.frame.holds(path);
            let name = match self.original.get(path).filter(|_| is_library) {
                Some(original) if original.is_saved_as(content) => continue,
                Some(_) => path::join(folder(&self.entry), &self.beside_entry(path)),
                None => path.clone(),
            };
            contents.files.insert(name, Member { path: path.clone(), is_program: false });
        }
        self.pack_contents(&contents, packing)
    }

    pub fn pack_contents(&mut self, contents: &Contents, packing: Packing) -> io::Result<Vec<u8>> {
        let mut archive = csar::Archive { frame: self.package.frame.clone(), ..Default::default() };
        for (name, member) in &contents.files {
            match self.load_member(member)? {
                Content::Packed(packed) => drop(archive.packed.insert(name.clone(), packed)),
                content => drop(archive.files.insert(name.clone(), content.to_bytes()?)),
            }
            if member.is_program {
                archive.programs.insert(name.clone());
            }
            if member.path == self.entry {
                archive.main.clone_from(name);
            }
        }
        let rules = self.analysis.workspace().main().rules();
        let new_meta = match (rules.has_ports, rules.has_paths) {
            (false, _) => NewMeta::IfNeeded,
            (true, false) => NewMeta::InFolder,
            (true, true) => NewMeta::AtTop,
        };
        csar::write(archive, new_meta, packing)
    }

    fn load_member(&mut self, Member { path, .. }: &Member) -> io::Result<Content> {
        self.library.load(path).map_err(|error| io::Error::new(error.kind(), format!("`{path}`: {error}")))
    }

    /// Reads all that belongs in the unpacked package around the entry, and holds it against its manifest.
    pub fn read_package(&mut self, tree: &dyn Tree, scope: &Scope) -> io::Result<()> {
        if std::mem::replace(&mut self.package.is_read, true) {
            return Ok(());
        }
        for member in self.contents_on(tree, scope)?.files.values() {
            let content = self.load_member(member)?;
            self.original.entry(member.path.clone()).or_insert(content);
        }
        self.verify();
        Ok(())
    }

    /// The way from the entry's folder to where a copy of this file belongs. What came from an
    /// import path goes beside the entry.
    pub fn beside_entry(&self, path: &str) -> String {
        match self.library.import_root(path).filter(|root| self.library.import_root(&self.entry) != Some(root)) {
            Some(root) => path[root.len() + 1..].into(),
            None => path::relative(folder(&self.entry), path),
        }
    }
}
