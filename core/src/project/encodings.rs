//! Naming the encoding of a file that is not UTF-8, and keeping that name with stored work.

use std::collections::BTreeMap;

use super::Project;
use crate::csar::meta;
use crate::diagnostic::{Cause, Refusal};
use crate::source::{Encoding, Source, path};
use crate::workspace::Content;

/// The name of each encoding other than UTF-8, by the file's path.
pub type Encodings = BTreeMap<String, String>;

impl Project {
    /// Reads a file's bytes again in another encoding, such as `windows-1251` or `shift_jis`, which edits then keep.
    /// A file that is not UTF-8 and has no byte order mark cannot be edited before this. No byte changes.
    pub fn set_encoding(&mut self, path: &str, label: &str) -> Result<(), Refusal> {
        let source = self.read_as(path, label)?;
        self.name_original_encoding(path, source.encoding());
        let named = self.transact(|project, undo| {
            project.put(path, Some(Content::Text(source)), undo);
            Ok(())
        });
        named.map(drop)
    }

    /// A file as it reads in an encoding. Nothing is changed.
    #[doc(hidden)]
    pub fn read_as(&self, path: &str, label: &str) -> Result<Source, Refusal> {
        let refuse = |reason: String| Cause::UnknownEncoding.because(reason);
        let encoding = Encoding::for_label(label).ok_or_else(|| refuse(format!("`{label}` is not an encoding")))?;
        let bytes = self.bytes(path).ok_or_else(|| Cause::UnknownFile.because(format!("there is no file `{path}`")))?;
        let source = Source::decode_as(&bytes, Some(encoding)).map_err(|error| refuse(error.to_string()))?;
        if source.encoding() != encoding {
            return Err(refuse(format!(
                "the byte order mark of `{path}` says that it is {}",
                source.encoding().name()
            )));
        }
        match source.bad_byte() {
            Some(bad) => {
                let line = source.lines().position(bad.offset).line;
                Err(refuse(format!("line {line} of `{path}` is not {}", encoding.name())))
            }
            None => Ok(source),
        }
    }

    /// So that a comparison reads both versions alike.
    pub(super) fn name_original_encoding(&mut self, path: &str, encoding: Encoding) {
        let source = self.original_bytes(path).and_then(|bytes| Source::decode_or(&bytes, Some(encoding)).ok());
        self.original.extend(source.map(|source| (path.to_owned(), Content::Text(source))));
    }

    /// The files in use that have bytes which are not text.
    #[doc(hidden)]
    pub fn unknown_encodings(&self) -> Vec<String> {
        let mut paths = self.paths();
        paths.retain(|path| matches!(&self.library.contents[path], Content::Text(text) if text.bad_byte().is_some()));
        paths.retain(|path| !is_listing(path));
        paths
    }

    /// Refuses unless all the text of the shown topology is known.
    #[doc(hidden)]
    pub fn require_encodings(&self) -> Result<(), Refusal> {
        let mut documents = self.analysis.workspace().own();
        documents.find_map(|document| Refusal::of_encoding(&document.path, &document.source)).map_or(Ok(()), Err)
    }

    pub(super) fn refuse_blind_edit(&self, path: &str) -> Result<(), Refusal> {
        match self.library.contents.get(path) {
            Some(Content::Text(source)) if source.is_edited_blindly() && !is_listing(path) => {
                Refusal::of_encoding(path, source).map_or(Ok(()), Err)
            }
            _ => Ok(()),
        }
    }

    /// What must be stored beside the files' bytes.
    #[doc(hidden)]
    pub fn encodings(&self) -> Encodings {
        let named = |(path, content): (&String, &Content)| match content {
            Content::Text(source) if source.encoding().name() != "UTF-8" && source.first_unencodable().is_none() => {
                Some((path.clone(), source.encoding().name().to_owned()))
            }
            _ => None,
        };
        self.library.contents.iter().filter_map(named).collect()
    }

    /// Opens files that were stored with their [`encodings`](Self::encodings), or with none.
    #[doc(hidden)]
    pub fn open_stored(files: Vec<(String, Vec<u8>)>, entry: &str, encodings: Option<&Encodings>) -> Self {
        let content = |(path, bytes): (String, Vec<u8>)| {
            let encoding = match encodings {
                Some(encodings) => encodings.get(&path).and_then(|label| Encoding::for_label(label)),
                None if path == entry || path::is_yaml(&path) => Encoding::implied_by_version_1(&bytes),
                None => None,
            };
            let source = encoding.and_then(|encoding| Source::decode_as(&bytes, Some(encoding)).ok());
            (path, source.map_or_else(|| Content::Bytes(bytes.into()), Content::Text))
        };
        Self::open_contents(files.into_iter().map(content), entry, None)
    }
}

/// Only whole lines of paths and digests are written to these, so the rest of them need not be understood.
fn is_listing(path: &str) -> bool {
    meta::is_meta(path) || path.ends_with(".mf")
}
