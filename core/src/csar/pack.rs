//! Puts files into an archive.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};

use super::{Archive, Contents, Packing, entry, find_meta, meta};
use crate::source::Source;

/// Packs the files. Their `TOSCA.meta` is kept if it names `main`, and made or corrected if not.
/// `flat_meta` puts a new one at the top, as TOSCA 2.0 does.
pub fn write(
    Archive { mut files, packed, main, folder, .. }: Archive,
    flat_meta: bool,
    packing: Packing,
) -> std::io::Result<Vec<u8>> {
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
    let files = files.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)).collect::<Contents>();
    match packing {
        Packing::Zip => {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in &files {
                archive.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode(bytes)))?;
                archive.write_all(bytes)?;
            }
            packed.iter().try_for_each(|(name, file)| file.copy_to(&mut archive, &format!("{folder}{name}")))?;
            Ok(archive.finish()?.into_inner())
        }
        Packing::Tar => write_tar(&files, Vec::new()),
        Packing::TarGzip => write_tar(&files, GzEncoder::new(Vec::new(), Compression::default()))?.finish(),
    }
}

/// A workspace keeps no permissions, so scripts are told by their first line.
fn mode(bytes: &[u8]) -> u32 {
    if bytes.starts_with(b"#!") { 0o755 } else { 0o644 }
}

fn write_tar<W: Write>(files: &Contents, out: W) -> std::io::Result<W> {
    let mut archive = tar::Builder::new(out);
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode(bytes));
        archive.append_data(&mut header, name, bytes.as_slice())?;
    }
    archive.into_inner()
}
