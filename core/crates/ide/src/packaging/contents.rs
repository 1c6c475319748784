//! Which files belong in a package, and why each of the others does not.
//!
//! The firmer the claim on a file, the less keeps it out:
//! - What came in an archive stays in it.
//! - What `TOSCA.meta` or the manifest lists has only to lie inside the project.
//! - What a template names must also not be ignored by git.
//! - Any other file of a folder must also not be hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, io};

use tosca_analysis::{Snapshot, manifests};
use tosca_syntax::sorted;

use super::file_selector::FileSelector;
use super::tree::Memory;
use super::{Extent, Tree};

#[derive(Default)]
pub struct Contents {
    /// By their names in the archive.
    pub(super) files: BTreeMap<String, PackageFile>,
    /// What the package needs comes first.
    pub left_out: Vec<LeftOut>,
    /// The imports that are packed although they lie outside the entry's folder, where nothing marks a project.
    pub from_outside: Vec<String>,
}

pub(super) struct PackageFile {
    /// As the project knows it.
    pub path: String,
    pub is_program: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    /// That of a folder ends with `/`.
    pub path: String,
    pub why: Why,
    /// A template or a listing names it, so the package is not whole without it.
    pub is_needed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Outside,
    Ignored,
    Hidden,
    EarlierExport,
    NotAFile,
    NotFound,
    FromHost,
    NotStored,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = &self.path;
        f.write_str(&match self.why {
            Why::Outside => t!("`{path}` lies outside the project", path),
            Why::Ignored => t!("`{path}` is ignored by git", path),
            Why::Hidden => t!("`{path}` is hidden", path),
            Why::EarlierExport => t!("`{path}` is a package itself", path),
            Why::NotAFile => t!("`{path}` cannot be read as a file", path),
            Why::NotFound => t!("`{path}` was not found", path),
            Why::FromHost => t!("`{path}` belongs to this page", path),
            Why::NotStored => t!("`{path}` was too large to save in this browser", path),
        })
    }
}

/// What belongs in a package of the files that are in memory.
pub fn contents(snapshot: &Snapshot, takes_ignored: bool) -> io::Result<Contents> {
    let memory = Memory::of(snapshot);
    let listings = manifests::listings(snapshot.store(), snapshot.entry());
    let top = match listings.meta {
        _ if !snapshot.store().archive.is_empty() => memory.whole(""),
        Some(_) => memory.whole(&listings.top),
        None => memory.top(),
    };
    contents_on(snapshot, &memory, &Extent { top, is_whole: true, takes_ignored, ..Extent::default() })
}

/// What a share link holds: the same, but it does not end at the top of a package.
pub fn shared_contents(snapshot: &Snapshot) -> io::Result<Contents> {
    contents_on(snapshot, &Memory::of(snapshot), &Extent { top: "/".into(), is_whole: true, ..Extent::default() })
}

pub fn contents_on(snapshot: &Snapshot, tree: &dyn Tree, extent: &Extent) -> io::Result<Contents> {
    let mut selector = FileSelector::new(snapshot, tree, extent);
    selector.take(snapshot.entry())?;
    for path in snapshot.store().contents.keys().chain(snapshot.store().absent.keys()) {
        if snapshot.store().archive.holds(path) {
            selector.take(path)?;
        }
    }
    if extent.is_whole {
        selector.take_listed()?;
    }
    selector.take_templates()?;
    if extent.is_whole {
        selector.take_the_rest()?;
    }
    Ok(selector.finish())
}

impl Contents {
    /// The files, as the project knows them.
    pub fn paths(&self) -> BTreeSet<&str> {
        sorted::tree(self.files.values().map(|member| member.path.as_str()))
    }
}
