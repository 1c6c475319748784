//! What a package says about its own files: which they are, and their digests.

use std::io;

use tosca_syntax::sorted;
use tosca_syntax::source::{FileId, Source, Span, path};

use crate::csar::ignored::{IgnoreRules, is_earlier_export};
use crate::csar::listing::{Listing, Listings};
use crate::csar::manifest::{self, Digest};
use crate::csar::meta;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Document;
use crate::files::{Content, FileStore};

/// A manifest's files are named one by one up to this many, and then counted.
const MOST_UNLISTED: usize = 20;

/// Listings are not imported, so their ids count down from the last.
fn listing_id(index: usize) -> FileId {
    FileId(u32::MAX - 1 - index as u32)
}

/// Each file that may list digests, with its text.
pub fn all(store: &FileStore) -> Vec<(String, Source)> {
    let listings = store.contents.iter().filter(|(path, _)| manifest::may_list_digests(path));
    listings.filter_map(|(path, content)| Some((path.clone(), content.decoded().ok()?))).collect()
}

/// The file's present hash, if that can be told and is not the one that is listed.
fn new_hash(store: &FileStore, manifest: &str, source: &Source, digest: &Digest) -> io::Result<Option<String>> {
    let contents = &store.contents;
    let Some(path) = digest.file_among(manifest, |path| contents.contains_key(path)) else { return Ok(None) };
    Ok(hash_of(&contents[&path], &digest.algorithm)?.filter(|hash| !digest.is(source, hash)))
}

/// The manifests, each with a diagnostic for every digest that is wrong. It reads every listed file.
pub fn verified(store: &FileStore) -> Vec<Document> {
    let verified = |(index, (path, source)): (usize, (String, Source))| {
        let file = listing_id(index);
        let mismatch = |digest: Digest| {
            let message = match new_hash(store, &path, &source, &digest).transpose()? {
                Ok(hash) => {
                    format!("`{}` does not have this digest; its {} is `{hash}`", digest.file, digest.algorithm)
                }
                Err(error) => format!("`{}` cannot be unpacked: {error}", digest.file),
            };
            let help = "it was changed or damaged after the package was made; \
                    exporting the package lists the present digest";
            Some(Diagnostic::new(Code::DigestMismatch, Span::new(file, digest.hash), message).with_help(help))
        };
        let found = manifest::digests(source.text()).into_iter().filter_map(mismatch).collect();
        Document::plain(file, &path, source, found)
    };
    all(store).into_iter().enumerate().map(verified).collect()
}

/// Those of the package that the entry lies in, among the files that are in memory.
pub fn listings(store: &FileStore, entry: &str) -> Listings {
    Listings::around(entry, |path| store.contents.get(path)?.decoded().ok())
}

/// The listings, with diagnostics for what is listed and is not there, and what is there and is not listed.
/// `taken` is how many ids [`verified`] has given.
pub(crate) fn compared(store: &FileStore, main: &Document, entry: &str, taken: usize) -> Vec<Document> {
    let listings = listings(store, entry);
    // Files that were picked one by one have lost their folders, and are not the whole package.
    let declared = listings.meta.as_ref().and_then(|meta| meta::get(meta.source.text(), meta::ENTRY));
    if declared.is_some_and(|name| !has_path(store, &path::join(&listings.top, name.trim_start_matches('/')))) {
        return Vec::new();
    }
    let compared = |(index, listing): (usize, &Listing)| {
        let file = listing_id(taken + index);
        let mut found = missing_from(store, &listings, listing, file);
        match meta::is_meta(&listing.path) {
            true => found.extend(header(listing, main, file)),
            false => found.extend(unlisted(store, entry, &listings, file)),
        }
        sorted::sort_by_key(&mut found, |found| found.span.start);
        Document::plain(file, &listing.path, listing.source.clone(), found)
    };
    listings.both().enumerate().map(compared).collect()
}

/// The keys that the first block of a `TOSCA.meta` must have, and the versions that go with the entry's.
fn header(listing: &Listing, main: &Document, file: FileId) -> Vec<Diagnostic> {
    let text = listing.source.text();
    let fault = |(key, wanted): &(&str, Option<&str>)| {
        let (span, message) = match (meta::place_of(text, key), wanted) {
            (None, _) => (0..listing.source.lines().end(0), format!("this file needs the key `{key}`")),
            (Some(place), Some(wanted)) if meta::get(text, key).as_deref() != Some(wanted) => {
                (place, format!("`{key}` must be {wanted} in a package of {}", main.rules().title))
            }
            _ => return None,
        };
        Some(Diagnostic::new(Code::LoosePackage, Span::new(file, span), message + "; some tools will reject that"))
    };
    main.rules().meta_keys.iter().filter_map(fault).collect()
}

/// Whether there is a file, a link or a folder at this path.
fn has_path(store: &FileStore, path: &str) -> bool {
    let folder = format!("{path}/");
    let is_it = |other: &str| other == path || other.starts_with(&folder);
    store.exists(path)
        || store.contents.range(folder.clone()..).next().is_some_and(|(other, _)| is_it(other))
        || store.archive.other_paths().any(is_it)
        || store.absent.keys().any(|other| is_it(other))
        || !store.below(path, 0).is_empty()
}

fn missing_from(store: &FileStore, listings: &Listings, listing: &Listing, file: FileId) -> Vec<Diagnostic> {
    let mut mentions = meta::mentions(listing.source.text());
    mentions.retain(|mention| !listings.meanings(listing, mention).iter().any(|path| has_path(store, path)));
    let report = |mention: meta::ListedPath| {
        let message = format!("`{}` is listed here, but is not in the package", mention.path);
        Diagnostic::new(Code::ListedFileMissing, Span::new(file, mention.place), message)
            .with_help("add the file, or remove its entry")
    };
    mentions.into_iter().map(report).collect()
}

/// A file that is new in an archive is not among them: packing lists it.
fn unlisted(store: &FileStore, entry: &str, listings: &Listings, file: FileId) -> Vec<Diagnostic> {
    let Some((own, listed)) = listings.inventory() else { return Vec::new() };
    let contents = &store.contents;
    let ignore_rules =
        IgnoreRules::new(entry, |folder| store.bytes(&format!("{folder}.gitignore")).unwrap_or_default());
    let top = &listings.top;
    let belongs = |path: &str| match store.archive.is_empty() {
        true => {
            let name = path::relative(top, path);
            path::stays_inside(&name)
                && !is_earlier_export(&name)
                && !ignore_rules.hides(path, top)
                && !ignore_rules.ignores(path, false, top)
        }
        false => store.archive.unlisted.contains(path),
    };
    let unlisted: Vec<_> = contents
        .keys()
        .filter(|path| !listed.contains(*path) && store.library_root(path, entry).is_none() && belongs(path))
        .collect();
    let mut subjects: Vec<_> =
        unlisted.iter().take(MOST_UNLISTED).map(|path| format!("`{}` is", path::relative(top, path))).collect();
    if unlisted.len() > MOST_UNLISTED {
        subjects[MOST_UNLISTED - 1] = format!("{} more files are", unlisted.len() - MOST_UNLISTED + 1);
    }
    let last = manifest::last_entry(own.source.text()).unwrap_or_default();
    let span = Span::new(file, last.start..own.source.lines().end(last.start));
    let report = |subject: String| {
        Diagnostic::new(Code::UnlistedFile, span, format!("{subject} in the package, but not in this manifest"))
            .with_help("add an entry after this one, or remove the file")
    };
    subjects.into_iter().map(report).collect()
}

/// `None` for an algorithm that is not known.
pub fn hash_of(content: &Content, algorithm: &str) -> io::Result<Option<String>> {
    match content {
        Content::Packed(packed) => packed.with_reader(|reader| manifest::hash(algorithm, reader)),
        Content::Bytes(bytes) => manifest::hash(algorithm, &bytes[..]),
        Content::Text(text) => manifest::hash(algorithm, &text.to_bytes()[..]),
    }
}
