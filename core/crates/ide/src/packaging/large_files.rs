//! Files that are too large for the browser to store, such as disk images, and how they are known when they come back.

use std::collections::BTreeMap;

use tosca_analysis::Snapshot;
use tosca_analysis::csar::manifest;
use tosca_analysis::files::{Content, FileStore, Fingerprint};
use tosca_analysis::manifests::{self, hash_of};
use tosca_syntax::sorted;
use tosca_syntax::source::path::file_name;

use super::contents;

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

/// The disk images and the like among the files.
pub fn bulky_paths(store: &FileStore) -> Vec<String> {
    store.contents.iter().filter(|(_, content)| content.is_bulky()).map(|(path, _)| path.clone()).collect()
}

/// The files that were too large to store, and have not come back.
pub fn absent_paths(store: &FileStore) -> Vec<String> {
    store.absent.keys().filter(|path| !store.contents.contains_key(*path)).cloned().collect()
}

/// Those of the absent files that belong in a package. A program in `.venv` does not.
pub fn missed_paths(snapshot: &Snapshot) -> Vec<String> {
    let mut paths = absent_paths(snapshot.store());
    if !paths.is_empty()
        && let Ok(contents) = contents(snapshot, true)
    {
        paths.retain(|path| contents.left_out.iter().any(|left| left.is_needed && left.path == *path));
    }
    paths
}

/// That of a file, if it is bulky. Unless the file is packed, this reads all of it.
pub fn fingerprint(content: &Content) -> Option<Fingerprint> {
    match content {
        Content::Packed(packed) => Some(Fingerprint { size: packed.size, crc32: packed.crc32 }),
        Content::Bytes(bytes) if content.is_bulky() => Fingerprint::of(&bytes[..]).ok(),
        _ => None,
    }
}

/// Looks among the `offered` files for each of the missed ones. Gives what it found to take, and how each search ended.
pub fn recover(snapshot: &Snapshot, offered: &FileStore) -> (BTreeMap<String, Content>, Vec<(String, Recovery)>) {
    let store = snapshot.store();
    let mut taken = BTreeMap::new();
    let mut ends = Vec::new();
    for path in missed_paths(snapshot) {
        let mut candidates: Vec<_> = offered.contents.iter().collect();
        // With a fingerprint it is found under any name, as it must be if it was renamed here.
        let size = store.absent[&path].map(|print| print.size);
        let is_namesake = |other: &str| file_name(other) == file_name(&path);
        candidates.retain(|(other, content)| is_namesake(other) || size == Some(size_of_content(content)));
        sorted::sort_by_key(&mut candidates, |(other, _)| (**other != path, !is_namesake(other)));
        let mut judged = candidates.iter().map(|(_, content)| (*content, is_absent_file(store, &path, content)));
        let recovery = match judged.find(|(_, is_same)| *is_same != Some(false)) {
            Some((content, is_same)) => {
                taken.insert(path.clone(), content.clone());
                if is_same.is_some() { Recovery::Taken } else { Recovery::Unverified }
            }
            None => match candidates.first().filter(|(other, _)| is_namesake(other)) {
                Some((other, _)) => Recovery::Differs((*other).clone()),
                None => Recovery::NotFound,
            },
        };
        ends.push((path, recovery));
    }
    (taken, ends)
}

/// By its fingerprint, or else by its digest in the manifest. `None` if it has neither.
fn is_absent_file(store: &FileStore, path: &str, content: &Content) -> Option<bool> {
    if let Some(wanted) = store.absent[path] {
        let found = match content {
            Content::Packed(packed) => packed.with_reader(|reader| Fingerprint::of(reader)),
            Content::Bytes(bytes) => Fingerprint::of(&bytes[..]),
            Content::Text(text) => Fingerprint::of(&text.to_bytes()[..]),
        };
        return Some(found.is_ok_and(|found| found == wanted));
    }
    manifests::all(store).iter().find_map(|(listing, source)| {
        let digests = manifest::digests(source.text());
        let digest = digests.iter().find(|digest| digest.file_among(listing, |other| other == path).is_some())?;
        hash_of(content, &digest.algorithm).map_or(Some(false), |hash| Some(digest.is(source, &hash?)))
    })
}

fn size_of_content(content: &Content) -> u64 {
    match content {
        Content::Packed(packed) => packed.size,
        Content::Bytes(bytes) => bytes.len() as u64,
        Content::Text(text) => text.text().len() as u64,
    }
}
