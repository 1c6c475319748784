//! Writing real files, and standard output.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Failure;
use crate::disk::failed;

/// A file's new bytes, written in full beside it.
struct Staged<'a> {
    copy: NamedTempFile,
    bytes: &'a [u8],
    /// Where it goes, once links are followed.
    real: PathBuf,
    /// The file has other hard links, which a new file in its place would leave behind.
    is_shared: bool,
}

/// Every file is written in full beside its place before any is replaced, and none is if one is read-only.
/// Permissions and links stay. `moves` are the old and new paths of files that were renamed, in order.
pub fn write_all(files: Vec<(PathBuf, Vec<u8>)>, moves: &[(PathBuf, PathBuf)]) -> Result<(), Failure> {
    let mut all = Vec::new();
    for (path, bytes) in &files {
        let origin = moves.iter().rfold(path, |path, (from, to)| if to == path { from } else { path });
        all.push(stage(path, origin, bytes).map_err(|error| failed("write", path, &error))?);
    }
    for staged in all {
        let path = staged.real.clone();
        commit(staged).map_err(|error| failed("write", &path, &error))?;
    }
    Ok(())
}

/// Replacing a file asks only its folder's leave, so the file's own is asked here.
fn require_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    fs::OpenOptions::new().write(true).open(path).map(drop)
}

/// `origin` is where the file was before it was renamed.
fn stage<'a>(path: &Path, origin: &Path, bytes: &'a [u8]) -> io::Result<Staged<'a>> {
    let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if real.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if real.exists() {
        require_writable(&real)?;
    }
    let old = fs::metadata(origin).ok();
    let is_shared = old.as_ref().is_some_and(has_other_names);
    if is_shared && origin != path {
        let reason = format!("`{}` has another hard link, and moving it would make it a copy", origin.display());
        return Err(io::Error::other(reason));
    }
    let folder = real.parent().unwrap_or(&real);
    fs::create_dir_all(folder)?;
    let mut copy = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        // Only a privileged user can give a file away, but any can keep a group that they are in.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&copy, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&copy, None, Some(old.gid())));
        }
        copy.as_file().set_permissions(old.permissions())?;
    }
    copy.write_all(bytes)?;
    copy.as_file().sync_all()?;
    Ok(Staged { copy, bytes, real, is_shared })
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

/// A shared file is written in place. Should that fail half way, the copy is kept.
fn commit(Staged { copy, bytes, real, is_shared }: Staged) -> io::Result<()> {
    if !is_shared {
        return copy.persist(&real).map(drop).map_err(|failure| failure.error);
    }
    let written = fs::File::create(&real).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.or_else(|error| {
        let (_, kept) = copy.keep()?;
        Err(io::Error::new(error.kind(), format!("{error}; its new text is in `{}`", kept.display())))
    })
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
