//! Takes the files out of an archive. What it says of itself is held against the limits before anything is kept.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use flate2::read::GzDecoder;
use tar::EntryType;
use tosca_syntax::sorted;
use tosca_syntax::source::{limits, path};
use zip::ZipArchive;

use super::ignored::is_litter;
use super::metadata::Stamp;
use super::{Archive, Packed, Packing, code_page, meta};

/// An entry that is not a file holds at most a long name or some attributes.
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
        self.entries += 1;
        self.weigh(size)
    }

    fn weigh(&mut self, size: u64) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(size);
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
    let mut zip = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let mut census = Census::default();
    (0..zip.len()).try_for_each(|index| census.count(zip.by_index_raw(index).map_err(damaged)?.size()))?;
    let mut archive = Archive::default();
    let mut in_utf8 = Vec::new();
    archive.metadata.comment = String::from_utf8_lossy(zip.comment()).into();
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        // Many tools write UTF-8 without saying so.
        let written = match str::from_utf8(file.name_raw()) {
            Ok(name) => {
                in_utf8.extend(name.split('/').filter(|part| !part.is_ascii()).map(String::from));
                name.to_owned()
            }
            Err(_) => {
                // Another tool may take each backslash for a slash.
                kept_name(file.name())?;
                code_page::shown(file.name(), file.name_raw(), &mut archive.metadata.spellings)
            }
        };
        let Some(name) = kept_name(&written)? else { continue };
        let mut stamp = Stamp {
            mode: permissions(file.unix_mode()),
            dos_time: file.last_modified().map(|time| (time.datepart(), time.timepart())),
            ..Stamp::default()
        };
        let size = file.size();
        let most = if path::is_yaml(&name) { limits::FILE_BYTES } else { limits::BULKY_BYTES };
        if written.ends_with(['/', '\\']) {
            // A folder from Windows has no permission to be entered.
            stamp.mode = stamp.mode.filter(|mode| mode & 0o100 != 0);
            archive.metadata.entries.insert(name + "/", stamp);
            continue;
        } else if file.is_symlink() {
            stamp.link = Some(String::from_utf8_lossy(&content(&name, size.min(MOST_HEADER_BYTES), file)?).into());
        } else if size > most as u64 {
            archive.packed.insert(name.clone(), Packed::new(bytes.clone(), index, size, file.crc32()));
        } else {
            archive.files.insert(name.clone(), content(&name, size, file)?);
        }
        archive.metadata.entries.insert(name, stamp);
    }
    // A folder that is spelt both ways shows that the names were read as they are meant.
    if in_utf8.iter().any(|part| archive.metadata.spellings.contains_key(part)) {
        archive.metadata.spellings.clear();
    }
    Ok(archive)
}

/// A tar archive has no directory, so it is read twice.
fn from_tar<R: Read>(open: impl Fn() -> R) -> Result<Archive, String> {
    let mut census = Census::default();
    for entry in tar::Archive::new(open()).entries().map_err(damaged)?.raw(true) {
        let entry = entry.map_err(damaged)?;
        if !holds_file(entry.header().entry_type()) && entry.size() > MOST_HEADER_BYTES {
            return Err(damaged("it has a large entry that is not a file"));
        }
        census.count(entry.size())?;
    }
    // An extended header can give a file another size than its own header does.
    let mut archive = Archive::default();
    let mut census = Census::default();
    for file in tar::Archive::new(open()).entries().map_err(damaged)? {
        let file = file.map_err(damaged)?;
        census.count(file.size())?;
        let written = String::from_utf8_lossy(&file.path_bytes()).into_owned();
        let Some(mut name) = kept_name(&written)? else { continue };
        if let Some(what) = beyond_us(&written, file.header().entry_type()) {
            archive
                .metadata
                .obstacle
                .get_or_insert_with(|| format!("`{written}` {what}, and would not be kept as it is"));
        }
        let header = file.header();
        let link = file.link_name_bytes().map(|to| String::from_utf8_lossy(&to).into_owned());
        let mut stamp = Stamp {
            mode: permissions(header.mode().ok()),
            unix_time: header.mtime().unwrap_or(0),
            owner: (header.uid().unwrap_or(0), header.gid().unwrap_or(0)),
            ..Stamp::default()
        };
        match header.entry_type() {
            kind if holds_file(kind) => drop(archive.files.insert(name.clone(), content(&name, file.size(), file)?)),
            EntryType::Directory => name.push('/'),
            EntryType::Symlink => stamp.link = link,
            // A hard link is a second name for an earlier file.
            EntryType::Link if let Some(bytes) = link.and_then(|to| archive.files.get(&path::normalize(&to))) => {
                census.weigh(bytes.len() as u64)?;
                archive.files.insert(name.clone(), bytes.clone());
            }
            _ => continue,
        }
        archive.metadata.entries.insert(name, stamp);
    }
    Ok(archive)
}

fn holds_file(kind: EntryType) -> bool {
    matches!(kind, EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse)
}

/// Why a tar entry could not be packed again.
fn beyond_us(name: &str, kind: EntryType) -> Option<&'static str> {
    match kind {
        EntryType::Char | EntryType::Block | EntryType::Fifo => Some("is a device or a pipe"),
        _ if name.contains(['\\', char::REPLACEMENT_CHARACTER]) => Some("has a backslash or is not UTF-8"),
        _ if name.contains("GNUSparseFile.") => Some("is a sparse file in the pax format"),
        _ => None,
    }
}

/// Some tools leave them all off.
fn permissions(mode: Option<u32>) -> Option<u32> {
    mode.map(|mode| mode & 0o7777).filter(|mode| *mode != 0)
}

/// An entry's path in its usual form; `None` for what a file manager left behind.
fn kept_name(written: &str) -> Result<Option<String>, String> {
    let name = path::normalize(written);
    if !path::stays_inside(&name) {
        return Err(format!("`{name}` would lie outside the archive"));
    }
    Ok(Some(name).filter(|name| !name.is_empty() && !name.split('/').any(is_litter)))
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
fn without_enclosing_folder(mut archive: Archive) -> Archive {
    fn inside<T>(files: BTreeMap<String, T>, folder: &str) -> BTreeMap<String, T> {
        sorted::tree(files.into_iter().map(|(name, content)| (name[folder.len()..].to_owned(), content)))
    }
    let names = || archive.names();
    let first = names().next().map_or("", |first| first.strip_suffix(meta::PATHS[0]).unwrap_or(first));
    let folder = path::common_folder(first, names()).to_owned();
    archive.metadata.folder.clone_from(&folder);
    Archive { files: inside(archive.files, &folder), packed: inside(archive.packed, &folder), ..archive }
}
