//! Cloud service archives: zip, tar and tgz, with or without `TOSCA.meta`.
//!
//! Files pass through byte for byte. No path that is read can leave the archive.

pub mod manifest;
mod packed;

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

pub use packed::Packed;

use crate::source::{Source, limits, path};

const META_PATHS: [&str; 2] = ["TOSCA-Metadata/TOSCA.meta", "TOSCA.meta"];
const ENTRY_KEY: &str = "Entry-Definitions";

/// How an archive is packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Zip,
    Tar,
    TarGzip,
}

impl Packing {
    /// From a file's first bytes; `None` if it is not an archive.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1F, 0x8B, ..] => Some(Self::TarGzip),
            _ => (bytes.get(257..262) == Some(b"ustar") && bytes[..257].contains(&0)).then_some(Self::Tar),
        }
    }

    /// From a file's name. Any name but those of tar files means zip.
    pub fn for_name(name: &str) -> Self {
        match name.to_ascii_lowercase() {
            name if name.ends_with(".tgz") || name.ends_with(".tar.gz") => Self::TarGzip,
            name if name.ends_with(".tar") => Self::Tar,
            _ => Self::Zip,
        }
    }
}

pub type Contents = BTreeMap<String, Vec<u8>>;

/// What an archive holds.
#[derive(Debug, Default)]
pub struct Archive {
    pub files: Contents,
    /// The large files, which stay as they are compressed.
    pub packed: BTreeMap<String, Packed>,
    /// The path of its entry definitions.
    pub main: String,
    /// It came inside another archive, beside its signature.
    pub is_wrapped: bool,
}

/// The error says why it cannot be used.
pub fn read(bytes: &Arc<[u8]>, packing: Packing) -> Result<Archive, String> {
    let outer = unpack(bytes, packing)?;
    let names = || outer.files.keys().chain(outer.packed.keys());
    let is_wrapped = names().any(|name| name.ends_with(".cms")) && !names().any(|name| path::is_yaml(name));
    let mut archive = match names().find(|name| is_wrapped && (name.ends_with(".csar") || name.ends_with(".zip"))) {
        Some(name) => {
            let inner = outer.packed.get(name).map_or_else(|| Ok(outer.files[name].clone()), Packed::unpack);
            Archive { is_wrapped, ..unpack(&inner.map_err(damaged)?.into(), Packing::Zip)? }
        }
        None => outer,
    };
    archive.main = entry(&archive.files)?;
    Ok(archive)
}

fn unpack(bytes: &Arc<[u8]>, packing: Packing) -> Result<Archive, String> {
    let mut unpacked = Unpacked { archive: Archive::default(), room: limits::ARCHIVE_BYTES };
    match packing {
        Packing::Zip => unpacked.zip(bytes)?,
        Packing::Tar => unpacked.tar(&bytes[..])?,
        Packing::TarGzip => unpacked.tar(GzDecoder::new(&bytes[..]).take(2 * limits::ARCHIVE_BYTES as u64))?,
    }
    Ok(without_enclosing_folder(unpacked.archive))
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("this archive cannot be unpacked: {error}")
}

struct Unpacked {
    archive: Archive,
    room: usize,
}

impl Unpacked {
    fn zip(&mut self, bytes: &Arc<[u8]>) -> Result<(), String> {
        let mut archive = zip::ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
        for index in 0..archive.len() {
            let file = archive.by_index(index).map_err(damaged)?;
            if file.is_file() {
                let is_bulky = file.size() > limits::BULKY_BYTES as u64 && !path::is_yaml(file.name());
                let packed = is_bulky.then(|| Packed { archive: bytes.clone(), index, size: file.size() });
                self.add(file.name().to_owned(), file.size(), file, packed)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, bytes: impl Read) -> Result<(), String> {
        for file in tar::Archive::new(bytes).entries().map_err(damaged)? {
            let file = file.map_err(damaged)?;
            if file.header().entry_type().is_file() {
                self.add(String::from_utf8_lossy(&file.path_bytes()).into_owned(), file.size(), file, None)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, name: String, size: u64, content: impl Read, packed: Option<Packed>) -> Result<(), String> {
        let name = path::normalize(&name);
        if name.starts_with('/') || name.split('/').next() == Some("..") {
            return Err(format!("`{name}` would lie outside the archive"));
        }
        if name.starts_with("__MACOSX/") || path::file_name(&name).starts_with("._") || name.ends_with(".DS_Store") {
            return Ok(());
        }
        if self.archive.files.len() + self.archive.packed.len() >= limits::ARCHIVE_ENTRIES {
            return Err(format!("this archive holds more than {} files", limits::ARCHIVE_ENTRIES));
        }
        let too_large = || format!("this archive unpacks to more than {} MB", limits::ARCHIVE_BYTES >> 20);
        self.room = usize::try_from(size).ok().and_then(|size| self.room.checked_sub(size)).ok_or_else(too_large)?;
        if let Some(packed) = packed {
            self.archive.packed.insert(name, packed);
            return Ok(());
        }
        let mut bytes = Vec::new();
        content.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("`{name}` is not of the size that is recorded for it")));
        }
        self.archive.files.insert(name, bytes);
        Ok(())
    }
}

/// People often pack the folder rather than its contents.
fn without_enclosing_folder(archive: Archive) -> Archive {
    fn inside<T>(files: BTreeMap<String, T>, folder: &str) -> BTreeMap<String, T> {
        files.into_iter().map(|(name, content)| (name[folder.len()..].to_owned(), content)).collect()
    }
    let mut names = archive.files.keys().chain(archive.packed.keys());
    let folder = names.next().and_then(|first| first.split_inclusive('/').next()).unwrap_or_default().to_owned();
    if !folder.ends_with('/') || META_PATHS[0].starts_with(&folder) || !names.all(|name| name.starts_with(&folder)) {
        return archive;
    }
    Archive { files: inside(archive.files, &folder), packed: inside(archive.packed, &folder), ..archive }
}

fn meta(files: &Contents) -> Option<(&'static str, Source)> {
    META_PATHS.into_iter().find_map(|path| Some((path, Source::decode(files.get(path)?).ok()?)))
}

/// The value of `Entry-Definitions` as it is written. A line that starts with a space goes on
/// from the one before.
pub fn declared_entry(meta: &str) -> Option<String> {
    let mut lines = meta.lines().skip_while(|line| !line.starts_with(ENTRY_KEY));
    let first = lines.next()?.split_once(':')?.1.trim();
    let rest = lines.take_while(|line| line.starts_with(' ') && !line.contains(':')).map(str::trim);
    Some(std::iter::once(first).chain(rest).collect::<String>().trim_matches('"').to_owned())
}

/// The text of a `TOSCA.meta` with another entry.
pub fn with_entry(meta: &str, entry: &str) -> String {
    let mut goes_on = false;
    let line = |line: &str| {
        let is_entry = line.starts_with(ENTRY_KEY);
        goes_on = is_entry || (goes_on && line.starts_with(' ') && !line.contains(':'));
        match (is_entry, goes_on) {
            (true, _) => format!("{ENTRY_KEY}: {entry}{}", &line[line.trim_end().len()..]),
            (_, true) => String::new(),
            _ => line.into(),
        }
    };
    meta.split_inclusive('\n').map(line).collect()
}

/// The file that `TOSCA.meta` names, or else the only YAML file at the top.
pub fn entry(files: &Contents) -> Result<String, String> {
    if let Some((meta_path, entry)) = meta(files).and_then(|(path, meta)| Some((path, declared_entry(meta.text())?))) {
        let main = path::normalize(entry.trim_start_matches('/'));
        return if files.contains_key(&main) {
            Ok(main)
        } else {
            Err(format!("`{meta_path}` names `{entry}` as `{ENTRY_KEY}`, but the archive has no such file"))
        };
    }
    match files.keys().filter(|name| !name.contains('/') && path::is_yaml(name)).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [] => Err(format!("this archive has no `TOSCA.meta` with `{ENTRY_KEY}`, and no YAML file at its top")),
        ref several => Err(format!(
            "this archive has no `TOSCA.meta` to say which of {} is the entry",
            crate::diagnostic::listed(several, "and")
        )),
    }
}

/// Packs the files. Their `TOSCA.meta` is kept if it names `main`, and made or corrected if not.
/// `flat_meta` puts a new one at the top, as TOSCA 2.0 does.
pub fn write(
    Archive { mut files, packed, main, .. }: Archive,
    flat_meta: bool,
    packing: Packing,
) -> std::io::Result<Vec<u8>> {
    if entry(&files).as_ref() != Ok(&main) {
        let line = format!("{ENTRY_KEY}: {main}\n");
        let (path, text) = match meta(&files) {
            Some((path, meta)) => (
                path,
                line + &meta
                    .text()
                    .split_inclusive('\n')
                    .filter(|line| !line.starts_with(ENTRY_KEY))
                    .collect::<String>(),
            ),
            None if flat_meta => (META_PATHS[1], format!("CSAR-Version: 2.0\nCreated-By: TOSCA Designer\n{line}")),
            None => (
                META_PATHS[0],
                format!("TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: TOSCA Designer\n{line}"),
            ),
        };
        files.insert(path.into(), text.into_bytes());
    }
    for (name, file) in packed.iter().filter(|_| packing != Packing::Zip) {
        files.insert(name.clone(), file.unpack()?);
    }
    match packing {
        Packing::Zip => {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in &files {
                archive.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode(bytes)))?;
                archive.write_all(bytes)?;
            }
            packed.iter().try_for_each(|(name, file)| file.copy_to(&mut archive, name))?;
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

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(files: &[(&str, &[u8])]) -> Contents {
        files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect()
    }

    fn zipped(files: &[(&str, &[u8])]) -> Result<(Contents, String), String> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(bytes).unwrap();
        }
        read(&archive.finish().unwrap().into_inner().into(), Packing::Zip).map(|archive| (archive.files, archive.main))
    }

    #[test]
    fn every_packing_gives_back_the_same_bytes_and_entry() {
        let files = contents(&[("Definitions/main.yaml", b"a: 1\r\n"), ("disk.img", &[0, 255, 1])]);
        for packing in [Packing::Zip, Packing::Tar, Packing::TarGzip] {
            let bytes = write(
                Archive { files: files.clone(), main: "Definitions/main.yaml".into(), ..Archive::default() },
                false,
                packing,
            )
            .unwrap();
            assert_eq!(Packing::of(&bytes), Some(packing));
            let Archive { files: mut unpacked, main, .. } = read(&bytes.into(), packing).unwrap();
            assert_eq!(main, "Definitions/main.yaml");
            assert!(unpacked.remove("TOSCA-Metadata/TOSCA.meta").is_some());
            assert_eq!(unpacked, files);
        }
    }

    #[test]
    fn an_enclosing_folder_and_macos_litter_are_left_out() {
        let (files, main) =
            zipped(&[("shop/main.yml", b"a"), ("shop/.DS_Store", b""), ("__MACOSX/shop/._main.yml", b"")]).unwrap();
        assert_eq!((files, main), (contents(&[("main.yml", b"a")]), "main.yml".into()));
    }

    #[test]
    fn what_is_wrong_with_an_archive_is_named() {
        assert!(zipped(&[("a/../../b.yaml", b"")]).unwrap_err().contains("outside the archive"));
        assert!(zipped(&[("a.yaml", b""), ("b.yaml", b"")]).unwrap_err().contains("`a.yaml` and `b.yaml`"));
        assert!(
            zipped(&[("TOSCA.meta", b"Entry-Definitions: x.yaml"), ("a.yaml", b"")])
                .unwrap_err()
                .contains("no such file")
        );
        assert!(read(&b"PK\x03\x04 cut short"[..].into(), Packing::Zip).unwrap_err().contains("cannot be unpacked"));
    }
}
