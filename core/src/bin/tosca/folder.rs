//! Which files a folder stands for.

use std::io;
use std::path::{Path, PathBuf};

use tosca_analysis::dialect::is_meant_as_tosca;
use tosca_syntax::source::path;
use walkdir::{DirEntry, WalkDir};

use crate::Failure;
use crate::disk::{self, failed};
use crate::unwanted::{self, Exclusions};

/// What a folder and those inside it hold, in the order of their paths. Hidden files and folders are not looked at.
#[derive(Default)]
pub struct FolderListing {
    /// YAML that is meant to be TOSCA, however broken it is, and CSARs.
    pub tosca: Vec<ListedFile>,
    /// Archives that may or may not be packages.
    pub archives: Vec<String>,
    /// YAML of any other kind.
    pub others: Vec<String>,
    pub unread: Vec<Failure>,
}

pub struct ListedFile {
    pub path: String,
    /// It is a package or has a topology, and so is more than another file's library.
    pub stands_alone: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    All,
    /// Without what git ignores or `tosca.toml` excludes.
    Wanted,
}

/// Those among these files that are wanted, as if a folder held just them.
pub fn list_files<'a>(files: impl Iterator<Item = &'a PathBuf>) -> FolderListing {
    let mut listing = FolderListing::default();
    let mut exclusions = Exclusions::default();
    files.filter(|file| !exclusions.take(file)).for_each(|file| listing.add(file));
    listing
}

pub fn list(folder: &Path, scope: Coverage) -> FolderListing {
    let mut listing = FolderListing::default();
    let is_ignored = unwanted::ignored_in(folder);
    let mut exclusions = Exclusions::default();
    let is_visible = |entry: &DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        let is_folder = entry.file_type().is_dir();
        let mut is_unwanted = || is_ignored(entry.path(), is_folder) || (!is_folder && exclusions.take(entry.path()));
        entry.depth() == 0 || !(is_hidden || (scope == Coverage::Wanted && is_unwanted()))
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => listing.add(entry.path()),
            Ok(_) => {}
            Err(error) => {
                let place = error.path().unwrap_or(folder);
                // A link in a circle leads to what is listed anyway, and a dangling one matters only by its name.
                let is_dangling = |cause: &io::Error| cause.kind() == io::ErrorKind::NotFound && error.depth() > 0;
                let matters = |cause: &&io::Error| !is_dangling(cause) || path::is_yaml(&place.to_string_lossy());
                listing.unread.extend(error.io_error().filter(matters).map(|cause| failed("read", place, cause)));
            }
        }
    }
    listing
}

impl FolderListing {
    fn add(&mut self, file: &Path) {
        let path = path::normalize(&file.to_string_lossy());
        let ends_with = |end: &str| path.to_lowercase().ends_with(end);
        if ends_with(".csar") {
            self.tosca.push(ListedFile { path, stands_alone: true });
        } else if [".zip", ".tar", ".tgz", ".tar.gz"].into_iter().any(ends_with) {
            self.archives.push(path);
        } else if path::is_yaml(&path) || ends_with(".json") {
            match disk::read(file) {
                Ok(bytes) => self.add_text(path, &bytes),
                Err(failure) if path::is_yaml(&path) => self.unread.push(failure),
                Err(_) => {}
            }
        }
    }

    fn add_text(&mut self, path: String, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes);
        // Orchestrators write their plans as JSON, with some of TOSCA's keys but no version.
        let may_be_tosca = path::is_yaml(&path) || text.contains("\"tosca_definitions_version\"");
        if may_be_tosca && is_meant_as_tosca(bytes) {
            self.tosca.push(ListedFile { path, stands_alone: text.contains("node_templates") });
        } else if path::is_yaml(&path) {
            self.others.push(path);
        }
    }
}
