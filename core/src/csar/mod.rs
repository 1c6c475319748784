//! Cloud service archives: zip, tar and tgz, with or without `TOSCA.meta`.
//!
//! Files pass through byte for byte. No path that is read can leave the archive.

pub mod manifest;
mod packed;
mod unpack;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use flate2::{Compression, write::GzEncoder};

pub use packed::Packed;
use unpack::{damaged, unpack};

use crate::source::{Source, limits, lines_with_ends, path};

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
    /// The folder that all of its files lie in, with a final `/`, or nothing. Their paths leave it out.
    pub folder: String,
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
    let too_large = |name| format!("`{name}` is larger than the limit of {} MB", limits::FILE_BYTES >> 20);
    let large = archive.packed.keys().find(|name| path::is_yaml(name));
    archive.main = entry(&archive.files).map_err(|reason| large.map_or(reason, too_large))?;
    Ok(archive)
}

fn meta(files: &Contents) -> Option<(&'static str, Source)> {
    META_PATHS.into_iter().find_map(|path| Some((path, Source::decode(files.get(path)?).ok()?)))
}

/// The value of `Entry-Definitions` as it is written. A line that starts with a space goes on
/// from the one before.
pub fn declared_entry(meta: &str) -> Option<String> {
    let mut lines = lines_with_ends(meta).skip_while(|line| !line.starts_with(ENTRY_KEY));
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
    lines_with_ends(meta).map(line).collect()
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
    Archive { mut files, packed, main, folder, .. }: Archive,
    flat_meta: bool,
    packing: Packing,
) -> std::io::Result<Vec<u8>> {
    if entry(&files).as_ref() != Ok(&main) {
        let line = format!("{ENTRY_KEY}: {main}\n");
        let (path, text) = match meta(&files) {
            Some((path, meta)) => (
                path,
                line + &lines_with_ends(meta.text()).filter(|line| !line.starts_with(ENTRY_KEY)).collect::<String>(),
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
