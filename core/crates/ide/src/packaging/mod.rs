//! A project as an archive.

mod contents;
mod file_selector;
pub mod large_files;
mod tree;

use std::io;

use tosca_analysis::csar::{self, Packing};
use tosca_analysis::files::{Content, FileStore};
use tosca_analysis::{Snapshot, orchestrator};
use tosca_syntax::source::path::{self, folder};

use contents::PackageFile;

pub use contents::{Contents, LeftOut, Why, contents, contents_on, shared_contents};
pub use tree::{Extent, FileKind, Tree};

/// Packs what belongs in a package of the files that are in memory.
pub fn pack(snapshot: &Snapshot, packing: Packing) -> io::Result<Vec<u8>> {
    pack_contents(snapshot, &contents(snapshot, false)?, packing)
}

/// Packs an archive again, with all that it held and all that was written into it. The libraries that it finds
/// under an import path stay out, unless they have been changed.
pub fn repack(snapshot: &Snapshot, packing: Packing) -> io::Result<Vec<u8>> {
    let mut contents = Contents::default();
    for (path, content) in &snapshot.store().contents {
        let is_library = snapshot.store().import_root(path).is_some() && !snapshot.store().archive.holds(path);
        let name = match snapshot.store().saved.get(path).filter(|_| is_library) {
            Some(original) if original.is_saved_as(content) => continue,
            Some(_) => path::join(folder(snapshot.entry()), &beside_entry(snapshot, path)),
            None => path.clone(),
        };
        contents.files.insert(name, PackageFile { path: path.clone(), is_program: false });
    }
    pack_contents(snapshot, &contents, packing)
}

pub fn pack_contents(snapshot: &Snapshot, contents: &Contents, packing: Packing) -> io::Result<Vec<u8>> {
    let mut store = snapshot.store().clone();
    let mut archive = csar::Archive { metadata: store.archive.as_ref().clone(), ..Default::default() };
    for (name, member) in &contents.files {
        match load_member(&mut store, member)? {
            Content::Packed(packed) => drop(archive.packed.insert(name.clone(), packed)),
            content => drop(archive.files.insert(name.clone(), content.to_bytes()?)),
        }
        if member.is_program {
            archive.programs.insert(name.clone());
        }
        if member.path == snapshot.entry() {
            archive.main.clone_from(name);
        }
    }
    csar::write(archive, snapshot.sources().main().rules().new_meta, &orchestrator::demands(snapshot), packing)
}

/// The way from the entry's folder to where a copy of this file belongs. What came from an
/// import path goes beside the entry.
pub fn beside_entry(snapshot: &Snapshot, path: &str) -> String {
    match snapshot.store().import_root(path).filter(|root| snapshot.store().import_root(snapshot.entry()) != Some(root))
    {
        Some(root) => path[root.len() + 1..].into(),
        None => path::relative(folder(snapshot.entry()), path),
    }
}

fn load_member(store: &mut FileStore, PackageFile { path, .. }: &PackageFile) -> io::Result<Content> {
    store.load(path).map_err(|error| io::Error::new(error.kind(), format!("`{path}`: {error}")))
}

/// Reads the members into a store.
pub fn load_members(store: &mut FileStore, contents: &Contents) -> io::Result<()> {
    contents.files.values().try_for_each(|member| load_member(store, member).map(drop))
}
