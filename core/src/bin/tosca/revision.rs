//! The files of a git revision, as a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tosca_syntax::source::path::is_yaml;

use crate::Failure;
use crate::canonical_path::whole;
use crate::disk::failed;
use crate::render::note;

fn git(folder: &Path, index: Option<&Path>, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new("git");
    // Large files are not worth a download.
    command
        .arg("-C")
        .arg(folder)
        .args(arguments)
        .env("GIT_LFS_SKIP_SMUDGE", "1")
        .envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    let output = command.output().map_err(|error| format!("git cannot be run: {error}"))?;
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).trim_end().to_owned());
    if output.status.success() { Ok(out) } else { Err(error) }
}

/// It is removed when this is dropped. The repository and its index are only read.
pub struct Checkout {
    _scratch: TempDir,
    /// The repository's top, and the working folder, in the copy.
    pub top: PathBuf,
    pub here: PathBuf,
    /// YAML that git does not track, such as a library that is ignored. It is there only to be imported.
    borrowed: HashSet<PathBuf>,
}

impl Checkout {
    /// Whether the revision has this file or folder of the copy.
    pub fn has(&self, path: &Path) -> bool {
        path.exists() && !self.borrowed.contains(path)
    }
}

pub fn check_out(revision: &str) -> Result<Checkout, Failure> {
    let unknown =
        |reason: String| Failure::Usage(format!("`{revision}` is neither a file nor a git revision: {reason}"));
    let at_hand = |arguments: &[&str]| git(Path::new("."), None, arguments).map_err(unknown);
    let tree = at_hand(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
    let (repository, prefix) = (at_hand(&["rev-parse", "--show-toplevel"])?, at_hand(&["rev-parse", "--show-prefix"])?);
    let scratch = tempfile::tempdir().map_err(|error| failed("make", &std::env::temp_dir(), &error))?;
    let (index, top) = (scratch.path().join("index"), whole(&scratch.path().join("files")));
    let unread = |reason| Failure::Usage(format!("`{revision}` cannot be read: {reason}"));
    write_tree(repository.as_ref(), &tree, &index, &top).map_err(unread)?;
    let borrowed = borrow_untracked(repository.as_ref(), &top).map_err(unread)?;
    Ok(Checkout { _scratch: scratch, here: top.join(prefix), top, borrowed })
}

/// Each submodule that the working tree has is written too, at the commit that the tree names.
fn write_tree(repository: &Path, tree: &str, index: &Path, top: &Path) -> Result<(), String> {
    let run = |arguments: &[&str]| git(repository, Some(index), arguments);
    run(&["read-tree", tree])?;
    std::fs::create_dir_all(top.join(".git")).map_err(|error| format!("{}: {error}", top.display()))?;
    run(&["checkout-index", "--all", &format!("--prefix={}/", top.display())])?;
    for entry in run(&["ls-files", "--stage", "-z"])?.split('\0') {
        if let Some((commit, path)) = entry.strip_prefix("160000 ").and_then(|rest| rest.split_once(" 0\t"))
            && repository.join(path).join(".git").exists()
            // It may be a shallow one, which no template needs.
            && let Err(reason) = write_tree(&repository.join(path), commit, index, &top.join(path))
        {
            note(&format!(
                "note: the submodule `{path}` is left out, since its commit {commit} cannot be read: {reason}"
            ));
        }
    }
    Ok(())
}

/// No revision knows these files, so each is read with them as they are now.
fn borrow_untracked(repository: &Path, top: &Path) -> Result<HashSet<PathBuf>, String> {
    let mut borrowed = HashSet::new();
    for path in git(repository, None, &["ls-files", "--others", "-z"])?.split('\0').filter(|path| is_yaml(path)) {
        let (from, to) = (repository.join(path), top.join(path));
        // In the revision, a folder on the way may be a file, or a link that leads out of the copy.
        let is_free = |inner: &Path| top.join(inner).symlink_metadata().map_or(true, |found| found.is_dir());
        if from.is_file() && !to.exists() && Path::new(path).ancestors().all(is_free) {
            let folder = to.parent().unwrap_or(top);
            let copied = std::fs::create_dir_all(folder).and_then(|()| std::fs::copy(&from, &to));
            borrowed.extend(copied.ok().map(|_| to));
        }
    }
    Ok(borrowed)
}
