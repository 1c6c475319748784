//! Reading real files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tosca_core::{Files, Opening, Project};
use tosca_syntax::source::{Encoding, limits, path};

use crate::Failure;
use crate::canonical_path::without_detour;

/// What `-` is called in reports. Its imports are beside the working folder.
const STDIN: &str = "<stdin>";

struct Disk;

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
        let mut found = Vec::new();
        for entry in fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = path::join(folder, &name);
            match entry.file_type() {
                _ if name.starts_with('.') => {}
                Ok(kind) if kind.is_dir() => {
                    found.extend(depth.checked_sub(1).into_iter().flat_map(|depth| self.list(&path, depth)))
                }
                _ => found.extend(self.exists(&path).then_some(path)),
            }
        }
        found.sort();
        found
    }
}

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
    shared: Opening,
}

impl Opener {
    pub fn new(import_paths: Vec<PathBuf>, encoding: Option<Encoding>) -> Self {
        let import_paths = import_paths.into_iter().map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        Self { import_paths: import_paths.collect(), shared: Opening { encoding, ..Opening::default() } }
    }

    pub fn open(&self, file: &Path) -> Result<Project, Failure> {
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
        let opening = Opening { import_paths, ..self.shared.clone() };
        Project::open_with(Disk, &file.to_string_lossy(), opening).map_err(|error| failed("read", file, &error))
    }
}
