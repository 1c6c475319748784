//! The top of the project that a file lies in.

use std::path::{Path, PathBuf};

use tosca_analysis::files::SETTINGS;

use crate::Failure;
use crate::canonical_path::{from_here, whole};
use crate::disk::failed;

/// What a project has at its top.
const MARKS: [&str; 4] = [SETTINGS, "TOSCA-Metadata", "TOSCA.meta", ".git"];

/// The nearest folder around `file` that has one of [`MARKS`]. The path is absolute.
pub fn marked_root(file: &Path) -> Option<PathBuf> {
    let is_marked = |folder: &&Path| MARKS.iter().any(|mark| folder.join(mark).exists());
    whole(file).ancestors().skip(1).find(is_marked).map(PathBuf::from)
}

/// The nearest `tosca.toml` around `file`, inside its repository. The path is absolute.
pub fn settings_of(file: &Path) -> Option<PathBuf> {
    let is_top = |folder: &&Path| [SETTINGS, ".git"].iter().any(|mark| folder.join(mark).exists());
    whole(file)
        .ancestors()
        .skip(1)
        .find(is_top)
        .map(|folder| folder.join(SETTINGS))
        .filter(|settings| settings.is_file())
}

/// The marked root, or else the file's own folder.
pub fn project_root(file: &Path) -> PathBuf {
    let whole = whole(file);
    marked_root(file).unwrap_or_else(|| whole.parent().unwrap_or(&whole).into())
}

/// Goes to the top of the project that a file lies in, unless that is inside the working folder. Each of its files
/// then has one path, without `..`.
pub fn enter(file: &Path) -> Result<(), Failure> {
    match marked_root(file) {
        Some(root) if from_here(&root)?.starts_with("..") => {
            std::env::set_current_dir(&root).map_err(|error| failed("enter", &root, &error))
        }
        _ => Ok(()),
    }
}
