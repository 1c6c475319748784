//! Puts files into an archive.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use tar::EntryType;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::frame::Stamp;
use super::{Archive, Packing, entry, find_meta, meta};
use crate::source::Source;

/// Each whole name, with its stamp and its bytes.
type Entries = BTreeMap<String, (Stamp, Vec<u8>)>;

/// Packs the files. Their `TOSCA.meta` is kept if it names `main`, and made or corrected if not.
/// `flat_meta` puts a new one at the top, as TOSCA 2.0 does.
pub fn write(
    Archive { mut files, packed, main, frame, .. }: Archive,
    flat_meta: bool,
    packing: Packing,
) -> io::Result<Vec<u8>> {
    if let Some(reason) = frame.obstacle {
        return Err(io::Error::new(io::ErrorKind::Unsupported, reason));
    }
    if entry(&files).as_ref() != Ok(&main) {
        let (path, source) = match find_meta(&files) {
            Some((path, old)) => (path, old.with_text(meta::set(old.text(), meta::ENTRY, &main))),
            None => {
                let (path, text) = meta::new(&main, flat_meta);
                (path, Source::new(text))
            }
        };
        files.insert(path.into(), source.to_bytes());
    }
    for (name, file) in packed.iter().filter(|_| packing != Packing::Zip) {
        files.insert(name.clone(), file.unpack()?);
    }
    let whole = |name: &str| format!("{}{name}", frame.folder);
    let mut entries: Entries =
        frame.others().map(|(name, stamp)| (name.clone(), (stamp.clone(), Vec::new()))).collect();
    for (name, bytes) in files {
        entries.insert(whole(&name), (frame.stamp_of(&whole(&name), &bytes), bytes));
    }
    match packing {
        Packing::Zip => {
            let mut archive = write_zip(&entries)?;
            packed.iter().try_for_each(|(name, file)| file.copy_to(&mut archive, &whole(name)))?;
            archive.set_comment(frame.comment)?;
            Ok(archive.finish()?.into_inner())
        }
        Packing::Tar => write_tar(&entries, Vec::new()),
        Packing::TarGzip => write_tar(&entries, GzEncoder::new(Vec::new(), Compression::default()))?.finish(),
    }
}

fn write_zip(entries: &Entries) -> io::Result<ZipWriter<Cursor<Vec<u8>>>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, (stamp, bytes)) in entries {
        let time = stamp.dos_time.and_then(|(date, time)| DateTime::try_from_msdos(date, time).ok());
        let options = SimpleFileOptions::default()
            .unix_permissions(stamp.mode.unwrap_or(0o755))
            .last_modified_time(time.unwrap_or_default());
        match &stamp.link {
            Some(to) => archive.add_symlink(name, to, options)?,
            None if name.ends_with('/') => archive.add_directory(name, options)?,
            None => {
                archive.start_file(name, options)?;
                archive.write_all(bytes)?;
            }
        }
    }
    Ok(archive)
}

fn write_tar<W: Write>(entries: &Entries, out: W) -> io::Result<W> {
    let mut archive = tar::Builder::new(out);
    for (name, (stamp, bytes)) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(stamp.mode.unwrap_or(0o755));
        header.set_mtime(stamp.unix_time);
        header.set_uid(stamp.owner.0);
        header.set_gid(stamp.owner.1);
        header.set_entry_type(match stamp.link {
            Some(_) => EntryType::Symlink,
            None if name.ends_with('/') => EntryType::Directory,
            None => EntryType::Regular,
        });
        match &stamp.link {
            Some(to) => archive.append_link(&mut header, name, to)?,
            None => archive.append_data(&mut header, name, bytes.as_slice())?,
        }
    }
    archive.into_inner()
}
