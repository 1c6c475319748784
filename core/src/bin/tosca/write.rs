//! Writing real files, and standard output.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;
use crate::disk::failed;

/// Every file is written in full beside its place before any is replaced. Permissions and links stay.
/// `moves` are the old and new paths of files that were renamed, in order.
pub fn write_all(files: Vec<(PathBuf, Vec<u8>)>, moves: &[(PathBuf, PathBuf)]) -> Result<(), Failure> {
    let stage = |path: &Path, bytes: &[u8]| {
        let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if real.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = real.parent().unwrap_or(&real);
        fs::create_dir_all(folder)?;
        let mut staged = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let origin = moves.iter().rfold(path, |path, (from, to)| if to == path { from } else { path });
        if let Ok(old) = fs::metadata(origin) {
            // Only a privileged user can give a file away, but any can keep a group that they are in.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&staged, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&staged, None, Some(old.gid())));
            }
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.write_all(bytes)?;
        staged.as_file().sync_all()?;
        Ok((staged, real))
    };
    let staged = files.iter().map(|(path, bytes)| stage(path, bytes).map_err(|error| failed("write", path, &error)));
    for (staged, path) in staged.collect::<Result<Vec<_>, _>>()? {
        staged.persist(&path).map_err(|error| failed("write", &path, &error.error))?;
    }
    Ok(())
}

/// To a file, or else to standard output. A reader that stops early is no failure.
pub fn output(path: Option<PathBuf>, bytes: Vec<u8>) -> Result<(), Failure> {
    let written = match path {
        // A device or a pipe cannot be replaced.
        Some(path) if path.exists() && !path.is_file() => {
            return fs::write(&path, bytes).map_err(|error| failed("write", &path, &error));
        }
        Some(path) => return write_all(vec![(path, bytes)], &[]),
        None => io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()),
    };
    written.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(failed("write", Path::new("stdout"), &error))
        }
    })
}
