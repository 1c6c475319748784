//! Puts files into an archive.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType;
use tosca_syntax::sorted;
use tosca_syntax::source::Source;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::code_page::{self, StandIns};
use super::metadata::Stamp;
use super::{Archive, ArchiveMetadata, Demands, Packed, Packing, entry, find_meta, is_yaml_at_top, meta};

/// Each whole name, with its stamp and its bytes.
type Entries = BTreeMap<String, (Stamp, Vec<u8>)>;

/// Where a package that has no `TOSCA.meta` gets one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NewMeta {
    /// As in TOSCA 1.x.
    InFolder,
    /// As in TOSCA 2.0.
    AtTop,
    /// Cloudify reads none, so there is one only if the entry could not be told without.
    IfNeeded,
}

/// Packs the files, with a `TOSCA.meta` that names the entry and a manifest that agrees with them.
pub fn write(mut archive: Archive, new_meta: NewMeta, demands: &Demands, packing: Packing) -> io::Result<Vec<u8>> {
    let unsupported = |reason: String| Err(io::Error::new(io::ErrorKind::Unsupported, reason));
    if let Some(reason) = archive.metadata.obstacle.take() {
        return unsupported(reason);
    }
    if let Some(name) = archive.metadata.spellings.keys().next().filter(|_| packing != Packing::Zip) {
        return unsupported(format!("the name `{name}` is not UTF-8, and only a zip would keep it as it is"));
    }
    name_entry(&mut archive, new_meta);
    archive.meet(demands);
    archive.list_new_files();
    archive.renew_digests()?;
    let Archive { mut files, packed, metadata, programs, .. } = archive;
    for (name, file) in packed.iter().filter(|_| packing != Packing::Zip) {
        files.insert(name.clone(), file.unpack()?);
    }
    let whole = |name: &str| metadata.whole_name(name);
    let mut entries: Entries =
        sorted::tree(metadata.others().map(|(name, stamp)| (name.clone(), (stamp.clone(), Vec::new()))));
    for (name, bytes) in files {
        let is_program = programs.contains(&name) || bytes.starts_with(b"#!");
        entries.insert(whole(&name), (metadata.stamp_of(&whole(&name), is_program), bytes));
    }
    match packing {
        Packing::Zip => {
            write_zip(&entries, &sorted::tree(packed.iter().map(|(name, file)| (whole(name), file))), &metadata)
        }
        Packing::Tar => write_tar(&entries, Vec::new()),
        Packing::TarGzip => write_tar(&entries, GzEncoder::new(Vec::new(), Compression::default()))?.finish(),
    }
}

/// Makes or corrects `TOSCA.meta`. An archive that came without one gets none while it has no new YAML at its top.
fn name_entry(Archive { files, main, metadata, .. }: &mut Archive, new_meta: NewMeta) {
    let has_new_top = metadata.is_empty() || files.keys().any(|name| is_yaml_at_top(name) && !metadata.holds(name));
    let old = find_meta(files);
    let is_declared = old.as_ref().is_some_and(|(_, source)| meta::get(source.text(), meta::ENTRY).is_some());
    let is_wanted = !is_declared && has_new_top && new_meta != NewMeta::IfNeeded;
    if !is_wanted && entry(files).as_ref() == Ok(main) {
        return;
    }
    let (path, source) = match old {
        Some((path, old)) => (path, old.with_text(meta::set(old.text(), meta::ENTRY, main))),
        None => {
            let (path, text) = meta::new(main, new_meta == NewMeta::AtTop);
            (path, Source::new(text))
        }
    };
    files.insert(path.into(), source.to_bytes());
}

fn write_zip(entries: &Entries, packed: &BTreeMap<String, &Packed>, metadata: &ArchiveMetadata) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut stand_ins = StandIns::default();
    let mut written = |name: &str| match code_page::bytes_of(name, &metadata.spellings)? {
        Some(bytes) => stand_ins.name_for(bytes, |name| entries.contains_key(name) || packed.contains_key(name)),
        None => Ok(name.to_owned()),
    };
    for (name, (stamp, bytes)) in entries {
        let name = written(name)?;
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
    for (name, file) in packed {
        file.copy_to(&mut archive, &written(name)?)?;
    }
    archive.set_comment(metadata.comment.as_str())?;
    let mut bytes = archive.finish()?.into_inner();
    if !metadata.spellings.is_empty() {
        stand_ins.overwrite(&mut bytes)?;
    }
    Ok(bytes)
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
