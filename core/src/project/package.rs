//! What a package says about its own files: which they are, their digests, and whether they are signed.

use std::io;

use super::Project;
use super::bulky::Bulky;
use crate::csar::listing::{Listing, Listings};
use crate::csar::manifest::{self, Digest};
use crate::csar::sieve::Sieve;
use crate::csar::{Frame, meta};
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Document;
use crate::source::{FileId, Source, Span, path};
use crate::workspace::Content;

/// A manifest's files are named one by one up to this many, and then counted.
const MOST_UNLISTED: usize = 20;

#[derive(Default)]
pub(super) struct Package {
    /// Its manifests, each with its diagnostics: as they were opened, for their digests, and then as they are now.
    /// Edits do not make a digest wrong, since it is renewed on export.
    pub manifests: Vec<Document>,
    /// How many of them are as they were opened.
    opened: usize,
    pub frame: Frame,
    /// It came wrapped in an archive with its signature.
    pub is_wrapped: bool,
    /// It lies unpacked on a disk, and all its files have been read.
    pub is_read: bool,
    pub bulky: Bulky,
}

impl Package {
    fn next_id(&self) -> FileId {
        FileId(u32::MAX - 1 - self.manifests.len() as u32)
    }
}

impl Project {
    pub(super) fn manifests(&self) -> Vec<(String, Source)> {
        let listings = self.library.contents.iter().filter(|(path, _)| manifest::may_list_digests(path));
        listings.filter_map(|(path, content)| Some((path.clone(), content.decoded().ok()?))).collect()
    }

    /// The file's present hash, if that can be told and is not the one that is listed.
    fn new_hash(&self, manifest: &str, source: &Source, digest: &Digest) -> io::Result<Option<String>> {
        let contents = &self.library.contents;
        let Some(path) = digest.file_among(manifest, |path| contents.contains_key(path)) else { return Ok(None) };
        Ok(hash_of(&contents[&path], &digest.algorithm)?.filter(|hash| !digest.is(source, hash)))
    }

    pub(super) fn verify(&mut self) {
        self.package.manifests.clear();
        for (path, source) in self.manifests() {
            let file = self.package.next_id();
            let mut found = Vec::new();
            for digest in manifest::digests(source.text()) {
                let message = match self.new_hash(&path, &source, &digest) {
                    Ok(None) => continue,
                    Ok(Some(hash)) => {
                        format!("`{}` does not have this digest; its {} is `{hash}`", digest.file, digest.algorithm)
                    }
                    Err(error) => format!("`{}` cannot be unpacked: {error}", digest.file),
                };
                let help = "it was changed or damaged after the package was made; \
                        exporting the package lists the present digest";
                found
                    .push(Diagnostic::new(Code::DigestMismatch, Span::new(file, digest.hash), message).with_help(help));
            }
            self.package.manifests.push(Document::plain(file, &path, source, found));
        }
        self.package.opened = self.package.manifests.len();
        self.compare_listings();
    }

    /// Those of the package that the entry lies in, among the files that are in memory.
    pub(super) fn listings(&self) -> Listings {
        Listings::around(&self.entry, |path| self.library.contents.get(path)?.decoded().ok())
    }

    /// Finds what is listed and is not there, and what is there and is not listed.
    pub(super) fn compare_listings(&mut self) {
        self.package.manifests.truncate(self.package.opened);
        let listings = self.listings();
        // Files that were picked one by one have lost their folders, and are not the whole package.
        let entry = listings.meta.as_ref().and_then(|meta| meta::get(meta.source.text(), meta::ENTRY));
        if entry.is_some_and(|entry| !self.has_path(&path::join(&listings.top, entry.trim_start_matches('/')))) {
            return;
        }
        for listing in listings.both() {
            let file = self.package.next_id();
            let mut found = self.missing_from(&listings, listing, file);
            if !meta::is_meta(&listing.path) {
                found.extend(self.unlisted(&listings, file));
                found.sort_by_key(|found| found.span.start);
            }
            self.package.manifests.push(Document::plain(file, &listing.path, listing.source.clone(), found));
        }
    }

    /// Whether there is a file, a link or a folder at this path.
    fn has_path(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        let is_it = |other: &str| other == path || other.starts_with(&folder);
        self.library.exists(path)
            || self.library.contents.range(folder.clone()..).next().is_some_and(|(other, _)| is_it(other))
            || self.package.frame.other_paths().any(is_it)
            || self.package.bulky.absent.keys().any(|other| is_it(other))
            || !self.library.below(path, 0).is_empty()
    }

    fn missing_from(&self, listings: &Listings, listing: &Listing, file: FileId) -> Vec<Diagnostic> {
        let mut mentions = meta::mentions(listing.source.text());
        mentions.retain(|mention| !listings.meanings(listing, mention).iter().any(|path| self.has_path(path)));
        let report = |mention: meta::Mention| {
            let message = format!("`{}` is listed here, but is not in the package", mention.path);
            Diagnostic::new(Code::ListedFileMissing, Span::new(file, mention.place), message)
                .with_help("add the file, or remove its entry")
        };
        mentions.into_iter().map(report).collect()
    }

    /// A file that is new in an archive is not among them: packing lists it.
    fn unlisted(&self, listings: &Listings, file: FileId) -> Vec<Diagnostic> {
        let Some((own, listed)) = listings.inventory() else { return Vec::new() };
        let (contents, frame) = (&self.library.contents, &self.package.frame);
        let sieve = Sieve::new(&self.entry, |folder| self.bytes(&format!("{folder}.gitignore")).unwrap_or_default());
        let top = &listings.top;
        let belongs = |path: &str| match frame.is_empty() {
            true => {
                let name = path::relative(top, path);
                path::stays_inside(&name)
                    && !super::contents::is_earlier_export(&name)
                    && !sieve.hides(path, top)
                    && !sieve.ignores(path, false, top)
            }
            false => frame.unlisted.contains(path),
        };
        let unlisted: Vec<_> = contents
            .keys()
            .filter(|path| !listed.contains(*path) && self.library_root(path).is_none() && belongs(path))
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

    /// For a workspace that is reopened: its files may have been edited since their digests were written.
    #[doc(hidden)]
    pub fn forget_digests(&mut self) {
        let opened = self.package.manifests.iter_mut().take(self.package.opened);
        opened.for_each(|manifest| manifest.diagnostics.clear());
    }

    /// Whether the package was opened with a signature. Any edit voids it.
    #[doc(hidden)]
    pub fn is_signed(&self) -> bool {
        self.package.is_wrapped
            || self.package.manifests.iter().any(|manifest| manifest::signature(&manifest.source).is_some())
    }
}

/// `None` for an algorithm that is not known.
pub(super) fn hash_of(content: &Content, algorithm: &str) -> io::Result<Option<String>> {
    match content {
        Content::Packed(packed) => packed.with_reader(|reader| manifest::hash(algorithm, reader)),
        Content::Bytes(bytes) => manifest::hash(algorithm, &bytes[..]),
        Content::Text(text) => manifest::hash(algorithm, &text.to_bytes()[..]),
    }
}
