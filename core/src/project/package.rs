//! What a package says about its own files: their digests, and whether they are signed.

use std::io;

use super::Project;
use crate::csar::manifest::{self, Digest};
use crate::csar::{Frame, meta};
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Document;
use crate::source::path::join;
use crate::source::{FileId, Source, Span, TextEdit};
use crate::workspace::Content;

/// What was found when the package was opened. Edits do not make a digest wrong: it is renewed on export.
#[derive(Default)]
pub(super) struct Package {
    /// Its manifests, each with its diagnostics.
    pub manifests: Vec<Document>,
    pub frame: Frame,
    /// It came wrapped in an archive with its signature.
    pub is_wrapped: bool,
}

impl Project {
    /// The manifests before `TOSCA.meta`, which may list them.
    fn manifests(&self) -> Vec<(String, Source)> {
        let mut paths: Vec<_> = self.paths().into_iter().filter(|path| manifest::may_list_digests(path)).collect();
        paths.sort_by_key(|path| meta::is_meta(path));
        paths
            .into_iter()
            .filter_map(|path| Some((path.clone(), self.library.contents.get(&path)?.decoded().ok()?)))
            .collect()
    }

    /// The file's present hash, if that can be told and is not the one that is listed.
    fn new_hash(&self, manifest: &str, source: &Source, digest: &Digest) -> io::Result<Option<String>> {
        let top = meta::top(manifest);
        let mut places = [top, ""].into_iter().map(|top| join(top, digest.file.trim_start_matches('/')));
        let hash = match places
            .find(|path| self.library.contents.contains_key(path))
            .filter(|path| path != manifest)
            .map(|path| &self.library.contents[&path])
        {
            Some(Content::Packed(packed)) => packed.with_reader(|reader| manifest::hash(&digest.algorithm, reader))?,
            Some(Content::Bytes(bytes)) => manifest::hash(&digest.algorithm, &bytes[..])?,
            Some(Content::Text(text)) => manifest::hash(&digest.algorithm, &text.to_bytes()[..])?,
            None => None,
        };
        Ok(hash.filter(|hash| !hash.eq_ignore_ascii_case(&source.text()[digest.hash.clone()])))
    }

    pub(super) fn verify(&mut self) {
        for (index, (path, source)) in self.manifests().into_iter().enumerate() {
            let (file, mut found) = (FileId(u32::MAX - 1 - index as u32), Vec::new());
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
    }

    /// For a workspace that is reopened: its files may have been edited since their digests were written.
    #[doc(hidden)]
    pub fn forget_digests(&mut self) {
        self.package.manifests.iter_mut().for_each(|manifest| manifest.diagnostics.clear());
    }

    /// Whether the package was opened with a signature. Any edit voids it.
    #[doc(hidden)]
    pub fn is_signed(&self) -> bool {
        self.package.is_wrapped
            || self.package.manifests.iter().any(|manifest| manifest::signature(&manifest.source).is_some())
    }

    /// Runs `then` while the manifests list the files' present digests.
    pub(super) fn with_renewed_digests<T>(&mut self, then: impl FnOnce(&Self) -> io::Result<T>) -> io::Result<T> {
        let (before, manifests) = (self.library.contents.clone(), self.manifests());
        let renew = |(path, source): (String, Source)| {
            let mut edits = Vec::new();
            for digest in manifest::digests(source.text()) {
                edits.extend(self.new_hash(&path, &source, &digest)?.map(|hash| TextEdit::replace(digest.hash, hash)));
            }
            if !edits.is_empty() {
                self.library.contents.insert(path, Content::Text(manifest::renewed(&source, edits)));
            }
            io::Result::Ok(())
        };
        let result = manifests.into_iter().try_for_each(renew).and_then(|()| then(self));
        self.library.contents = before;
        result
    }
}
