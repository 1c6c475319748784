//! The files of a git revision, as a folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Failure;
use crate::disk::failed;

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
}

pub fn check_out(revision: &str) -> Result<Checkout, Failure> {
    let unknown =
        |reason: String| Failure::Usage(format!("`{revision}` is neither a file nor a git revision: {reason}"));
    let at_hand = |arguments: &[&str]| git(Path::new("."), None, arguments).map_err(unknown);
    let tree = at_hand(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
    let (repository, prefix) = (at_hand(&["rev-parse", "--show-toplevel"])?, at_hand(&["rev-parse", "--show-prefix"])?);
    let scratch = tempfile::tempdir().map_err(|error| failed("make", &std::env::temp_dir(), &error))?;
    let (index, top) = (scratch.path().join("index"), scratch.path().join("files"));
    std::fs::create_dir_all(top.join(".git")).map_err(|error| failed("make", &top, &error))?;
    for arguments in [&["read-tree", &tree][..], &["checkout-index", "--all", &format!("--prefix={}/", top.display())]]
    {
        git(repository.as_ref(), Some(&index), arguments)
            .map_err(|reason| Failure::Usage(format!("`{revision}` cannot be read: {reason}")))?;
    }
    Ok(Checkout { _scratch: scratch, here: top.join(prefix), top })
}
