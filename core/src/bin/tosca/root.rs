//! The top of the project that a file lies in.

use std::path::{Path, PathBuf};

use tosca_core::internal::path;

use crate::spelling::without_detour;

/// What a project has at its top.
const MARKS: [&str; 4] = ["tosca.toml", "TOSCA-Metadata", "TOSCA.meta", ".git"];

/// The nearest folder around `file` that has one of [`MARKS`], or else the file's own. The path is absolute.
pub fn project_root(file: &Path) -> PathBuf {
    let whole = std::path::absolute(without_detour(file)).unwrap_or_else(|_| file.into());
    let whole = PathBuf::from(path::normalize(&whole.to_string_lossy()));
    let mut folders = whole.ancestors().skip(1);
    let marked = folders.find(|folder| MARKS.iter().any(|mark| folder.join(mark).exists()));
    marked.or(whole.parent()).unwrap_or(&whole).into()
}
