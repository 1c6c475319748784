//! Reading real files.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tosca_analysis::files::{SETTINGS, SearchCache};
use tosca_analysis::orchestrator::Orchestrator;
use tosca_core::{Files, Opening, Project};
use tosca_syntax::source::{Encoding, limits, path};

use crate::Failure;
use crate::cache::Cache;
use crate::canonical_path::{self, without_detour};
use crate::root::{marked_root, settings_of};

/// What `-` is called in reports. Its imports are beside the working folder.
const STDIN: &str = "<stdin>";

/// A work tree can be a whole home folder, so only this many of its entries are looked at, the nearest first.
const MOST_LISTED: usize = 100_000;

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let most = if path::is_yaml(path) { limits::FILE_BYTES } else { limits::ARCHIVE_BYTES } as u64;
        // A pipe has no size until it is read.
        let (from, mut size): (Box<dyn Read>, _) = match path {
            STDIN => (Box::new(io::stdin()), 0),
            _ => (Box::new(fs::File::open(path)?), fs::metadata(path)?.len()),
        };
        let mut bytes = Vec::new();
        if size <= most {
            bytes.reserve_exact(size as usize);
            size = from.take(most + 1).read_to_end(&mut bytes)? as u64;
        }
        let too_large = || format!("this file is larger than the limit of {} MB", most >> 20);
        if size > most { Err(io::Error::new(io::ErrorKind::FileTooLarge, too_large())) } else { Ok(bytes) }
    }

    fn exists(&self, path: &str) -> bool {
        Path::new(path).is_file()
    }

    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        // From above the working folder, the way to a file may lead back into it. Each file must have one path.
        let here = canonical_path::here().ok().filter(|_| folder.starts_with("..") && depth > 0);
        let here = here.map(|here| path::normalize(&here.to_string_lossy()));
        let shortest =
            |way: String| here.as_ref().map_or(way.clone(), |here| path::relative(here, &path::join(here, &way)));
        let mut found = Vec::new();
        let mut folders = VecDeque::from([(folder.to_owned(), depth)]);
        let mut count = 0;
        while let Some((folder, depth)) = folders.pop_front().filter(|_| count < MOST_LISTED) {
            for entry in fs::read_dir(if folder.is_empty() { "." } else { &folder }).into_iter().flatten().flatten() {
                count += 1;
                let name = entry.file_name().to_string_lossy().into_owned();
                let path = match folder.as_str() {
                    "" => name.clone(),
                    folder => format!("{}/{name}", folder.trim_end_matches('/')),
                };
                match entry.file_type() {
                    _ if name.starts_with('.') || name == "node_modules" => {}
                    Ok(kind) if kind.is_dir() => {
                        folders.extend(depth.checked_sub(1).map(|depth| (shortest(path), depth)))
                    }
                    Ok(kind) if kind.is_file() => found.push(path),
                    _ => found.extend(self.exists(&path).then_some(path)),
                }
            }
        }
        found.sort();
        found
    }
}

/// Opens a file as the command's flags ask.
pub type Load<'a> = &'a dyn Fn(&Path) -> Result<Project, Failure>;

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Failure {
    Failure::Usage(format!("cannot {verb} `{}`: {error}", path.display()))
}

pub fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    let name = if file == Path::new("-") { STDIN.into() } else { file.to_string_lossy() };
    Disk.read(&name).map_err(|error| failed("read", file, &error))
}

/// Opens the files of one command, all in the same way.
pub struct Opener {
    /// Absolute, since an edit may change the working folder.
    import_paths: Vec<PathBuf>,
    /// The folders that were named. One is the top of a project that has no other.
    folders: Vec<PathBuf>,
    shared: Opening,
    /// Those of the projects under each `tosca.toml`, which have the same import paths.
    searches: RefCell<HashMap<Option<PathBuf>, SearchCache>>,
}

impl Opener {
    pub fn new(import_paths: Vec<PathBuf>, encoding: Option<Encoding>, orchestrator: Option<&str>) -> Self {
        let import_paths = import_paths.into_iter().map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        let cache = Cache::of_user().map(|cache| Arc::new(cache) as Arc<dyn Files>);
        let shared =
            Opening { encoding, cache, orchestrator: orchestrator.map(Orchestrator::named), ..Opening::default() };
        Self { import_paths: import_paths.collect(), folders: Vec::new(), shared, searches: RefCell::default() }
    }

    pub fn within(self, paths: &[PathBuf]) -> Self {
        let folders = paths.iter().filter(|path| path.is_dir()).map(|path| canonical_path::whole(path));
        Self { folders: folders.collect(), ..self }
    }

    pub fn open(&self, file: &Path) -> Result<Project, Failure> {
        let search = self.searches.borrow_mut().entry(settings_of(file)).or_default().clone();
        self.open_as(Disk, file, Opening { search, ..self.shared.clone() })
    }

    /// For when files may have come since the last one was opened.
    pub fn open_afresh(&self, file: &Path) -> Result<Project, Failure> {
        self.open_on(Disk, file)
    }

    /// The same, with `files` in the disk's place.
    pub fn open_on(&self, files: impl Files + 'static, file: &Path) -> Result<Project, Failure> {
        self.open_as(files, file, Opening { search: SearchCache::default(), ..self.shared.clone() })
    }

    /// With only the files that the user has, for work that may change any of them.
    pub fn open_without_cache(&self, file: &Path) -> Result<Project, Failure> {
        self.open_as(Disk, file, Opening { cache: None, search: SearchCache::default(), ..self.shared.clone() })
    }

    fn open_as(&self, files: impl Files + 'static, file: &Path, opening: Opening) -> Result<Project, Failure> {
        let file = &if file == Path::new("-") { STDIN.into() } else { without_detour(file) };
        // A file that can be reached two ways must get one name, so all paths are absolute or none is.
        let named_like_file = |folder: &PathBuf| -> io::Result<String> {
            fs::read_dir(folder)?;
            let here = std::env::current_dir()?;
            let text = |path: &Path| path::normalize(&path.to_string_lossy());
            Ok(if file.is_absolute() { text(folder) } else { path::relative(&text(&here), &text(folder)) })
        };
        let named = |folder| named_like_file(folder).map_err(|error| failed("read", folder, &error));
        let import_paths = self.import_paths.iter().map(named).collect::<Result<_, _>>()?;
        let holds_file = |folder: &&PathBuf| canonical_path::whole(file).starts_with(folder);
        let root = marked_root(file).or_else(|| self.folders.iter().find(holds_file).cloned());
        let root_name = root.iter().flat_map(|root| root.file_name()).map(|name| name.to_string_lossy()).collect();
        let root = root.and_then(|root| named_like_file(&root).ok()).map(|root| path::normalize(&root));
        let top = settings_of(file).and_then(|settings| named_like_file(&settings.parent()?.into()).ok());
        let outer_settings = top.map(|top| path::join(&path::normalize(&top), SETTINGS));
        let opening = Opening { import_paths, outer_settings, root, root_name, ..opening };
        Project::open_with(files, &file.to_string_lossy(), opening).map_err(|error| failed("read", file, &error))
    }
}
