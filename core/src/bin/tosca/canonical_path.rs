//! The core knows a file by its path, and a disk has many paths to one file. This gives each file one.

use std::fs;
use std::path::{Component, Path, PathBuf};

use tosca_core::Project;
use tosca_syntax::source::path;

use crate::Failure;
use crate::disk::failed;

fn text(path: &Path) -> String {
    path::normalize(&path.to_string_lossy())
}

pub fn here() -> Result<PathBuf, Failure> {
    std::env::current_dir().map_err(|error| failed("read", Path::new("."), &error))
}

/// Whether both are names of one file that exists.
pub fn is_same_file(one: impl AsRef<Path>, other: impl AsRef<Path>) -> bool {
    std::fs::canonicalize(one).is_ok_and(|one| std::fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// After a link to a folder, `..` leads elsewhere than its text says.
pub fn without_detour(file: &Path) -> PathBuf {
    let steps: Vec<_> = file.components().collect();
    let Some(last) = steps.iter().rposition(|step| *step == Component::ParentDir) else { return file.into() };
    let (way, rest): (PathBuf, PathBuf) = (steps[..=last].iter().collect(), steps[last + 1..].iter().collect());
    match fs::canonicalize(&way) {
        Ok(real) if !is_same_file(&real, Path::new(".").join(text(&way))) => real.join(rest),
        _ => file.into(),
    }
}

/// The absolute path.
pub fn whole(file: &Path) -> PathBuf {
    let whole = std::path::absolute(without_detour(file)).unwrap_or_else(|_| file.into());
    text(&whole).into()
}

/// The way to a file from the working folder.
pub fn from_here(file: &Path) -> Result<String, Failure> {
    let here = here()?;
    let whole = PathBuf::from(text(&here.join(without_detour(file))));
    // The working folder may be spelt through a link.
    let base = whole.ancestors().find(|folder| is_same_file(folder, &here)).unwrap_or(&here);
    let is_on_same_drive = here.components().next() == whole.components().next();
    Ok(if is_on_same_drive { path::relative(&text(base), &text(&whole)) } else { text(&whole) })
}

/// The same, through the folders by which the project knows its own files.
pub fn as_known(project: &Project, file: &Path) -> Result<String, Failure> {
    let file = from_here(file)?;
    let known = project.paths();
    let is_its = |folder: &&str| is_same_file(Path::new(".").join(folder), Path::new(".").join(path::folder(&file)));
    let folder = known.iter().map(|path| path::folder(path)).find(is_its);
    Ok(folder.map(|folder| path::join(folder, path::file_name(&file))).unwrap_or(file))
}
