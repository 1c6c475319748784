//! The folders that a package is made from: those of a disk, or the workspace's own.

use std::collections::BTreeMap;
use std::io;

use tosca_analysis::Snapshot;
use tosca_syntax::sorted;
use tosca_syntax::source::path::{self, join};

/// Files in folders. Its paths are whole: they start from its root, so that a file has one however it was reached.
pub trait Tree {
    /// The whole path for one that the project uses.
    fn whole(&self, path: &str) -> String;

    /// The opposite of [`whole`](Self::whole).
    fn known(&self, whole: &str) -> String;

    /// What a path leads to. `None` for nothing, or for what is neither a file nor a folder.
    fn shape(&self, whole: &str) -> Option<FileKind>;

    /// The names in a folder, hidden ones too.
    fn names_in(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The path once its links are followed.
    fn real(&self, whole: &str) -> String;

    /// The patterns that git takes from a folder, whose path ends with `/`.
    fn ignore_file(&self, folder: &str) -> Vec<u8>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    File,
    /// A file that can be run.
    Program,
    Folder,
}

/// The part of a tree that a package is made from.
#[derive(Clone, Default)]
pub struct Extent {
    /// The project's top folder.
    pub top: String,
    /// The package is all of that folder, and not only what the template names.
    pub is_whole: bool,
    /// Nothing says where the project ends, so `top` is only the entry's own folder.
    pub is_guessed: bool,
    /// The real path of the file that the package is written to.
    pub output: Option<String>,
    /// What a template names is packed even if git ignores it.
    pub takes_ignored: bool,
}

/// The files that a project holds, and those that it lacks only because they were too large to store.
pub(super) struct Memory<'a> {
    snapshot: &'a Snapshot,
    /// The whole path of the workspace's top. It lies deeper than the root if some path starts with `..`.
    base: String,
    /// The project's path for each whole one.
    files: BTreeMap<String, &'a str>,
}

impl<'a> Memory<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let all = snapshot.store().contents.keys().chain(snapshot.store().absent.keys());
        let paths = all.filter(|path| snapshot.store().library_root(path, snapshot.entry()).is_none());
        let above = paths.clone().map(|path| path.matches("../").count()).max().unwrap_or(0);
        let base = format!("/{}", "template/".repeat(above));
        let files = sorted::tree(paths.map(|path| (join(&base, path), path.as_str())));
        Self { snapshot, base, files }
    }

    /// The lowest folder that holds every file.
    pub fn top(&self) -> String {
        let first = self.files.keys().next().map_or("/", String::as_str);
        path::normalize(path::common_folder(first, self.files.keys()))
    }

    /// What follows the folder in the path of each file inside it.
    fn inside(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = format!("{}/", folder.trim_end_matches('/'));
        self.files.range(start.clone()..).map_while(move |(whole, _)| whole.strip_prefix(&start))
    }
}

impl Tree for Memory<'_> {
    fn whole(&self, path: &str) -> String {
        join(&self.base, path)
    }

    fn known(&self, whole: &str) -> String {
        self.files.get(whole).map_or_else(|| path::relative(&self.base, whole), |path| (*path).into())
    }

    fn shape(&self, whole: &str) -> Option<FileKind> {
        if self.files.contains_key(whole) {
            Some(FileKind::File)
        } else {
            self.inside(whole).next().map(|_| FileKind::Folder)
        }
    }

    fn names_in(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names: Vec<_> = self.inside(folder).filter_map(|rest| rest.split('/').next()).collect();
        names.dedup();
        Ok(names.into_iter().map(String::from).collect())
    }

    fn real(&self, whole: &str) -> String {
        whole.into()
    }

    fn ignore_file(&self, folder: &str) -> Vec<u8> {
        self.files
            .get(&format!("{folder}.gitignore"))
            .and_then(|path| self.snapshot.store().bytes(path))
            .unwrap_or_default()
    }
}
