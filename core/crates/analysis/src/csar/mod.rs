//! Cloud service archives: zip, tar and tgz, with or without `TOSCA.meta`.
//!
//! Files pass through byte for byte. No path that is read can leave the archive.

mod code_page;
mod demands;
pub mod ignored;
pub mod listing;
pub mod manifest;
pub mod meta;
mod metadata;
mod pack;
mod packed;
mod renew;
mod unpack;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tosca_syntax::source::{Source, limits, path};

use self::meta::ENTRY;
use crate::diagnostic::listed;
use unpack::{damaged, unpack};

pub use demands::Demands;
pub use metadata::ArchiveMetadata;
pub use pack::{NewMeta, write};
pub use packed::Packed;

/// The entry that Cloudify takes when it is told no other.
const BLUEPRINT: &str = "blueprint.yaml";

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

pub type FileBytes = BTreeMap<String, Vec<u8>>;

/// What an archive holds.
#[derive(Debug, Default)]
pub struct Archive {
    pub files: FileBytes,
    /// The large files, which stay as they are compressed.
    pub packed: BTreeMap<String, Packed>,
    /// The path of its entry definitions.
    pub main: String,
    pub metadata: ArchiveMetadata,
    /// The new files that can be run, besides those that start with `#!`.
    pub programs: BTreeSet<String>,
    /// It came inside another archive, beside its signature.
    pub is_wrapped: bool,
}

/// The error says why it cannot be used.
pub fn read(bytes: &Arc<[u8]>, packing: Packing) -> Result<Archive, String> {
    read_or_choose(bytes, packing, |_| None)
}

/// The same, but where the archive does not say which file is its entry, `choose` may.
pub fn read_or_choose(
    bytes: &Arc<[u8]>,
    packing: Packing,
    choose: impl Fn(&FileBytes) -> Option<String>,
) -> Result<Archive, String> {
    let outer = unpack(bytes, packing)?;
    let names = || outer.names();
    let is_wrapped = names().any(|name| name.ends_with(".cms")) && !names().any(|name| path::is_yaml(name));
    let wrapped = names().find(|name| is_wrapped && (name.ends_with(".csar") || name.ends_with(".zip")));
    let mut archive = match wrapped {
        Some(name) => {
            let inner = outer.packed.get(name).map_or_else(|| Ok(outer.files[name].clone()), Packed::unpack);
            Archive { is_wrapped, ..unpack(&inner.map_err(damaged)?.into(), Packing::Zip)? }
        }
        None => outer,
    };
    let too_large = |name| format!("`{name}` is larger than the limit of {} MB", limits::FILE_BYTES >> 20);
    let large = archive.packed.keys().find(|name| path::is_yaml(name));
    archive.main = entry(&archive.files)
        .or_else(|reason| choose(&archive.files).ok_or(reason))
        .map_err(|reason| large.map_or(reason, too_large))?;
    archive.metadata.unlisted = archive.unlisted().map(|(_, names)| names).unwrap_or_default();
    Ok(archive)
}

fn find_meta(files: &FileBytes) -> Option<(&'static str, Source)> {
    meta::PATHS.into_iter().find_map(|path| Some((path, Source::decode(files.get(path)?).ok()?)))
}

/// The entry that a `TOSCA.meta` with these bytes names, as a path from the package's top.
pub fn declared_entry(meta: &[u8]) -> Option<String> {
    let entry = meta::get(Source::decode(meta).ok()?.text(), ENTRY)?;
    Some(path::normalize(entry.trim_start_matches('/')))
}

/// The file that `TOSCA.meta` names, or else the only TOSCA file at the top.
fn entry(files: &FileBytes) -> Result<String, String> {
    let declared = find_meta(files).and_then(|(path, source)| Some((path, meta::get(source.text(), ENTRY)?)));
    if let Some((meta_path, entry)) = declared {
        let main = path::normalize(entry.trim_start_matches('/'));
        return if files.contains_key(&main) {
            Ok(main)
        } else {
            Err(format!("`{meta_path}` names `{entry}` as `{ENTRY}`, but the archive has no such file"))
        };
    }
    let mut at_top: Vec<_> = files.keys().filter(|name| is_yaml_at_top(name)).collect();
    let names_version = |name: &&String| {
        Source::decode(&files[*name]).is_ok_and(|source| source.text().contains("tosca_definitions_version"))
    };
    if at_top.iter().any(names_version) {
        at_top.retain(names_version);
    }
    match at_top[..] {
        [only] => Ok(only.clone()),
        [] => Err(match files.keys().find(|name| meta::is_meta(name) && !meta::top(name).is_empty()) {
            Some(inner) => format!("`{inner}` is not at the top of this archive, and no YAML file is"),
            None => format!("this archive has no `TOSCA.meta` with `{ENTRY}`, and no YAML file at its top"),
        }),
        _ if at_top.iter().any(|name| *name == BLUEPRINT) => Ok(BLUEPRINT.into()),
        _ => Err(format!("this archive has no `TOSCA.meta` to say which of {} is the entry", listed(&at_top, "and"))),
    }
}

fn is_yaml_at_top(name: &str) -> bool {
    !name.contains('/') && path::is_yaml(name) && !ignored::is_hidden(name)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    fn contents(files: &[(&str, &[u8])]) -> FileBytes {
        files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect()
    }

    fn zipped(files: &[(&str, &[u8])]) -> Result<(FileBytes, String), String> {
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
                NewMeta::InFolder,
                &Demands::default(),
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
