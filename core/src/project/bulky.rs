//! Files that are too large for the browser to store, such as disk images, and how they are known when they come back.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::Arc;

use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use super::Project;
use super::package::hash_of;
use crate::csar::manifest;
use crate::source::path::file_name;
use crate::workspace::Content;

/// Tells a file from another version of it. A zip records both numbers, so a packed image need not be read for them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    size: u64,
    crc32: u32,
}

impl Fingerprint {
    fn of(content: impl Read) -> io::Result<Self> {
        let mut reader = CrcReader::new(content);
        let size = io::copy(&mut reader, &mut io::sink())?;
        Ok(Self { size, crc32: reader.crc().sum() })
    }
}

#[derive(Default)]
pub(super) struct Bulky {
    /// Those that were not stored. Earlier releases kept no fingerprint.
    pub absent: BTreeMap<String, Option<Fingerprint>>,
    /// Those among them that no package would hold, such as a program in `.venv`.
    unneeded: BTreeSet<String>,
    /// A workspace is stored after each change, and its images are read only once for that.
    measured: RefCell<Vec<(Arc<[u8]>, Fingerprint)>>,
}

/// What came of looking for a file that was not stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Recovery {
    Taken,
    /// A file of its name was taken, and nothing tells whether it is the same.
    Unverified,
    /// The file of its name, at this path of what was offered, has other contents.
    Differs(String),
    NotFound,
}

#[doc(hidden)]
impl Project {
    /// The disk images and the like among its files.
    pub fn bulky_paths(&self) -> Vec<String> {
        self.library.contents.iter().filter(|(_, content)| content.is_bulky()).map(|(path, _)| path.clone()).collect()
    }

    /// Those of the absent files that belong in a package.
    pub fn missed_paths(&self) -> Vec<String> {
        self.absent_paths().into_iter().filter(|path| !self.package.bulky.unneeded.contains(path)).collect()
    }

    /// The files that were too large to store, and have not come back.
    pub fn absent_paths(&self) -> Vec<String> {
        self.package.bulky.absent.keys().filter(|path| !self.library.contents.contains_key(*path)).cloned().collect()
    }

    /// Those of the bulky files, and of the absent ones.
    pub fn fingerprints(&self) -> BTreeMap<String, Fingerprint> {
        let Bulky { absent, measured, .. } = &self.package.bulky;
        let before = measured.take();
        let measure = |content: &Content| match content {
            Content::Packed(packed) => Some(Fingerprint { size: packed.size, crc32: packed.crc32 }),
            Content::Bytes(bytes) if content.is_bulky() => {
                let known = before.iter().find(|(other, _)| Arc::ptr_eq(other, bytes)).map(|(_, print)| *print);
                let print = known.or_else(|| Fingerprint::of(&bytes[..]).ok())?;
                measured.borrow_mut().push((bytes.clone(), print));
                Some(print)
            }
            _ => None,
        };
        let present =
            self.library.contents.iter().filter_map(|(path, content)| Some((path.clone(), measure(content)?)));
        absent.iter().filter_map(|(path, print)| Some((path.clone(), (*print)?))).chain(present).collect()
    }

    /// For a workspace that is reopened without these files.
    pub fn set_absent(&mut self, paths: &[String], fingerprints: &BTreeMap<String, Fingerprint>) {
        if paths.is_empty() {
            return;
        }
        self.package.bulky.absent = paths.iter().map(|path| (path.clone(), fingerprints.get(path).copied())).collect();
        if let Ok(contents) = self.contents(true) {
            let is_needed = |path: &str| contents.left_out.iter().any(|left| left.is_needed && left.path == path);
            self.package.bulky.unneeded = paths.iter().filter(|path| !is_needed(path)).cloned().collect();
        }
        self.compare_listings();
    }

    /// Takes the absent files from another project, outside the history, where it has the very same ones.
    pub fn take_back(&mut self, from: &Project) -> Vec<(String, Recovery)> {
        let mut all = Vec::new();
        for path in self.missed_paths() {
            let mut offered: Vec<_> = from.library.contents.iter().collect();
            // With a fingerprint it is found under any name, as it must be if it was renamed here.
            let size = self.package.bulky.absent[&path].map(|print| print.size);
            let is_namesake = |other: &str| file_name(other) == file_name(&path);
            offered.retain(|(other, content)| is_namesake(other) || size == Some(size_of_content(content)));
            offered.sort_by_key(|(other, _)| (**other != path, !is_namesake(other)));
            let judged = offered.iter().map(|(_, content)| (*content, self.is_absent_file(&path, content)));
            let recovery = match judged.into_iter().find(|(_, is_same)| *is_same != Some(false)) {
                Some((content, is_same)) => {
                    self.library.contents.insert(path.clone(), content.clone());
                    self.package.bulky.absent.remove(&path);
                    if is_same.is_some() { Recovery::Taken } else { Recovery::Unverified }
                }
                None => match offered.first().filter(|(other, _)| is_namesake(other)) {
                    Some((other, _)) => Recovery::Differs((*other).clone()),
                    None => Recovery::NotFound,
                },
            };
            all.push((path, recovery));
        }
        self.is_behind = true;
        self.settle();
        all
    }

    /// By its fingerprint, or else by its digest in the manifest. `None` if it has neither.
    fn is_absent_file(&self, path: &str, content: &Content) -> Option<bool> {
        if let Some(wanted) = self.package.bulky.absent[path] {
            let found = match content {
                Content::Packed(packed) => packed.with_reader(|reader| Fingerprint::of(reader)),
                Content::Bytes(bytes) => Fingerprint::of(&bytes[..]),
                Content::Text(text) => Fingerprint::of(&text.to_bytes()[..]),
            };
            return Some(found.is_ok_and(|found| found == wanted));
        }
        self.manifests().iter().find_map(|(listing, source)| {
            let digests = manifest::digests(source.text());
            let digest = digests.iter().find(|digest| digest.file_among(listing, |other| other == path).is_some())?;
            hash_of(content, &digest.algorithm).map_or(Some(false), |hash| Some(digest.is(source, &hash?)))
        })
    }
}

fn size_of_content(content: &Content) -> u64 {
    match content {
        Content::Packed(packed) => packed.size,
        Content::Bytes(bytes) => bytes.len() as u64,
        Content::Text(text) => text.text().len() as u64,
    }
}
