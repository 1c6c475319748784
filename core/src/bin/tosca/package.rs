//! Making a package of files on a disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tosca_analysis::csar;
use tosca_core::{Project, choose_main};
use tosca_ide::packaging::{self, Contents, Extent, FileKind, Tree, Why};
use tosca_syntax::source::path;

use crate::canonical_path::{here, is_same_file, without_detour};
use crate::disk::{self, failed};
use crate::root::{marked_root, project_root};
use crate::{Failure, folder, render, unwanted};

const METAS: [&str; 2] = ["TOSCA-Metadata/TOSCA.meta", "TOSCA.meta"];

/// What the command line says about a package that is to be made.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The folder that was given in place of a file.
    pub folder: Option<&'a Path>,
    pub output: Option<&'a Path>,
    pub takes_ignored: bool,
}

struct Disk {
    here: PathBuf,
    /// The highest folder whose `.gitignore` counts: the repository's top, or else the project's.
    git_top: PathBuf,
    /// The project was opened by an absolute path, and knows all its files so.
    is_absolute: bool,
}

fn text(path: &Path) -> String {
    path::normalize(&path.to_string_lossy())
}

impl Tree for Disk {
    fn whole(&self, path: &str) -> String {
        text(&self.here.join(path))
    }

    fn known(&self, whole: &str) -> String {
        if self.is_absolute { whole.into() } else { path::normalize(&path::relative(&text(&self.here), whole)) }
    }

    fn shape(&self, whole: &str) -> Option<FileKind> {
        let found = fs::metadata(whole).ok()?;
        #[cfg(unix)]
        if found.is_file() && std::os::unix::fs::MetadataExt::mode(&found) & 0o100 != 0 {
            return Some(FileKind::Program);
        }
        if found.is_dir() { Some(FileKind::Folder) } else { found.is_file().then_some(FileKind::File) }
    }

    fn names_in(&self, folder: &str) -> io::Result<Vec<String>> {
        let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
        let names: io::Result<_> = fs::read_dir(folder).and_then(|entries| entries.map(name).collect());
        names.map_err(|error| io::Error::new(error.kind(), format!("`{}`: {error}", self.known(folder))))
    }

    fn real(&self, whole: &str) -> String {
        // What does not exist still lies in a folder that does.
        let in_folder = |_| fs::canonicalize(path::folder(whole)).map(|real| real.join(path::file_name(whole)));
        fs::canonicalize(whole).or_else(in_folder).map_or_else(|_| whole.into(), |real| text(&real))
    }

    fn ignore_file(&self, folder: &str) -> Vec<u8> {
        unwanted::ignore_file(folder, &self.git_top)
    }
}

/// The file that the `TOSCA.meta` of an unpacked package names. `None` if the folder has none.
fn declared_entry(folder: &Path) -> Option<Result<PathBuf, Failure>> {
    let meta = METAS.iter().map(|meta| folder.join(meta)).find(|meta| meta.is_file())?;
    let entry = match disk::read(&meta) {
        Ok(bytes) => csar::declared_entry(&bytes)?,
        Err(failure) => return Some(Err(failure)),
    };
    let file = PathBuf::from(text(&folder.join(&entry)));
    Some(match file.is_file() && path::stays_inside(&entry) {
        true => Ok(file),
        false => Err(Failure::Refused(format!(
            "`{}` names `{entry}` as its entry, but the folder has no such file",
            meta.display()
        ))),
    })
}

/// The file that a folder's package starts from.
pub fn entry_in(folder: &Path) -> Result<PathBuf, Failure> {
    let folder = &without_detour(folder);
    if let Some(entry) = declared_entry(folder) {
        return entry;
    }
    let listing = folder::list(folder, folder::Coverage::All);
    listing.unread.into_iter().next().map_or(Ok(()), Err)?;
    let paths = listing.tosca.into_iter().map(|entry| entry.path).filter(|path| path::is_yaml(path));
    let read = |path: String| Ok((path.clone(), disk::read(Path::new(&path))?));
    let files = paths.map(read).collect::<Result<Vec<_>, Failure>>()?;
    let entry = choose_main(&files)
        .ok_or_else(|| Failure::Usage(format!("there is no TOSCA file in `{}`", folder.display())))?;
    if files.len() > 1 {
        render::note(&format!("note: no `TOSCA.meta` names the entry, so `{entry}` is taken"));
    }
    Ok(entry.into())
}

/// Whether a file is the entry of the unpacked package in this folder.
fn is_entry_of(folder: &Path, file: &Path) -> bool {
    matches!(declared_entry(folder), Some(Ok(entry)) if is_same_file(&entry, file))
}

/// The entry of an unpacked package stands for all of it, as its folder does.
fn surroundings(project: &Project, request: Request) -> Result<(Disk, Extent), Failure> {
    let here = here()?;
    let entry = Path::new(project.snapshot().entry());
    let root = project_root(entry);
    let package = match request.folder {
        Some(folder) => Some(without_detour(folder)),
        None if is_entry_of(&root, entry) => Some(root.clone()),
        // ETSI's other form has no `TOSCA.meta`, and the manifest beside the entry.
        None => entry.parent().filter(|_| entry.with_extension("mf").is_file()).map(PathBuf::from),
    };
    let is_whole = package.is_some();
    let top = package.map_or(root, |folder| text(&here.join(folder)).into());
    let git_top = unwanted::git_top(&top).into();
    let extent = Extent {
        top: text(&top),
        is_whole,
        is_guessed: !is_whole && marked_root(entry).is_none(),
        output: fs::canonicalize(request.output.unwrap_or(Path::new("/dev/stdout"))).ok().map(|real| text(&real)),
        takes_ignored: request.takes_ignored,
    };
    Ok((Disk { here, git_top, is_absolute: entry.is_absolute() }, extent))
}

/// If the project is an unpacked package, reads the rest of its files.
pub fn read_rest(project: &mut Project, request: Request) -> Result<(), Failure> {
    let (disk, extent) = surroundings(project, request)?;
    if project.archive().is_some() || !extent.is_whole {
        return Ok(());
    }
    project.read_package(&disk, &extent).map_err(|error| failed("read", Path::new(project.snapshot().entry()), &error))
}

/// What belongs in the package. The rest is listed on standard error.
pub fn choose(project: &Project, request: Request) -> Result<Contents, Failure> {
    let (disk, extent) = surroundings(project, request)?;
    let contents = match project.archive() {
        Some(_) => packaging::contents(project.snapshot(), request.takes_ignored),
        None => packaging::contents_on(project.snapshot(), &disk, &extent),
    };
    let contents = contents.map_err(|error| failed("pack", Path::new(project.snapshot().entry()), &error))?;
    let top = disk.known(&extent.top);
    let top = if top.is_empty() { "." } else { &top };
    for path in &contents.from_outside {
        render::note(&format!("note: the import `{path}` lies outside `{top}`, and is packed with it"));
    }
    for left in &contents.left_out {
        let help = match left.why {
            Why::Ignored if left.is_needed => "; `tosca export --with-ignored` packs it".into(),
            Why::Outside if left.is_needed => format!("; the project is the folder `{top}`"),
            _ => String::new(),
        };
        let start = if left.is_needed { "warning: named, but left out" } else { "note: left out" };
        render::note(&format!("{start}: {left}{help}"));
    }
    Ok(contents)
}
