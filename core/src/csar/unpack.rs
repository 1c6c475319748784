//! Takes the files out of an archive. What it says of itself is held against the limits before anything is kept.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::{Archive, Packed, Packing, meta};
use crate::source::{limits, path};

/// A tar entry that is not a file holds at most a long name or some attributes.
const MOST_HEADER_BYTES: u64 = 1 << 20;

pub(super) fn unpack(bytes: &Arc<[u8]>, packing: Packing) -> Result<Archive, String> {
    let archive = match packing {
        Packing::Zip => from_zip(bytes)?,
        Packing::Tar => from_tar(|| &bytes[..])?,
        Packing::TarGzip => from_tar(|| GzDecoder::new(&bytes[..]))?,
    };
    Ok(without_enclosing_folder(archive))
}

pub(super) fn damaged(error: impl std::fmt::Display) -> String {
    format!("this archive cannot be unpacked: {error}")
}

/// The entries so far, and their size.
#[derive(Default)]
struct Census {
    entries: usize,
    bytes: u64,
}

impl Census {
    fn count(&mut self, size: u64) -> Result<(), String> {
        (self.entries, self.bytes) = (self.entries + 1, self.bytes.saturating_add(size));
        if self.entries > limits::ARCHIVE_ENTRIES {
            Err(format!("this archive holds more than {} entries", limits::ARCHIVE_ENTRIES))
        } else if self.bytes > limits::ARCHIVE_BYTES as u64 {
            Err(format!("this archive unpacks to more than {} MB", limits::ARCHIVE_BYTES >> 20))
        } else {
            Ok(())
        }
    }
}

fn from_zip(bytes: &Arc<[u8]>) -> Result<Archive, String> {
    let (mut zip, mut census) = (ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?, Census::default());
    (0..zip.len()).try_for_each(|index| census.count(zip.by_index_raw(index).map_err(damaged)?.size()))?;
    let mut archive = Archive::default();
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let Some(name) = kept_name(file.name())?.filter(|_| file.is_file()) else { continue };
        let (size, most) = (file.size(), if path::is_yaml(&name) { limits::FILE_BYTES } else { limits::BULKY_BYTES });
        if size > most as u64 {
            archive.packed.insert(name, Packed { archive: bytes.clone(), index, size });
        } else {
            archive.files.insert(name.clone(), content(&name, size, file)?);
        }
    }
    Ok(archive)
}

/// A tar archive has no directory, so it is read twice.
fn from_tar<R: Read>(open: impl Fn() -> R) -> Result<Archive, String> {
    let mut census = Census::default();
    for entry in tar::Archive::new(open()).entries().map_err(damaged)?.raw(true) {
        let entry = entry.map_err(damaged)?;
        if !entry.header().entry_type().is_file() && entry.size() > MOST_HEADER_BYTES {
            return Err(damaged("it has a large entry that is not a file"));
        }
        census.count(entry.size())?;
    }
    // An extended header can give a file another size than its own header does.
    let (mut archive, mut census) = (Archive::default(), Census::default());
    for file in tar::Archive::new(open()).entries().map_err(damaged)? {
        let file = file.map_err(damaged)?;
        census.count(file.size())?;
        let name = kept_name(&String::from_utf8_lossy(&file.path_bytes()))?;
        if let Some(name) = name.filter(|_| file.header().entry_type().is_file()) {
            archive.files.insert(name.clone(), content(&name, file.size(), file)?);
        }
    }
    Ok(archive)
}

/// An entry's path in its usual form; `None` for what a file manager left behind.
fn kept_name(written: &str) -> Result<Option<String>, String> {
    let name = path::normalize(written);
    if !path::stays_inside(&name) {
        return Err(format!("`{name}` would lie outside the archive"));
    }
    let file = path::file_name(&name);
    let is_litter = name.split('/').any(|part| part == "__MACOSX")
        || file.starts_with("._")
        || matches!(file, "" | ".DS_Store" | "Thumbs.db");
    Ok((!is_litter).then_some(name))
}

fn content(name: &str, size: u64, file: impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    file.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 != size {
        return Err(damaged(format!("`{name}` is not of the size that is recorded for it")));
    }
    Ok(bytes)
}

/// People often pack the folder rather than its contents, and Cloudify asks for that.
fn without_enclosing_folder(archive: Archive) -> Archive {
    fn inside<T>(files: BTreeMap<String, T>, folder: &str) -> BTreeMap<String, T> {
        files.into_iter().map(|(name, content)| (name[folder.len()..].to_owned(), content)).collect()
    }
    let names = || archive.files.keys().chain(archive.packed.keys());
    let first = names().next().map_or("", |first| first.strip_suffix(meta::PATHS[0]).unwrap_or(first));
    let folder = path::common_folder(first, names()).to_owned();
    Archive { files: inside(archive.files, &folder), packed: inside(archive.packed, &folder), folder, ..archive }
}
