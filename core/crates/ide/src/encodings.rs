//! Naming the encoding of a file that is not UTF-8, and keeping that name with stored work.

use std::collections::BTreeMap;

use tosca_analysis::Snapshot;
use tosca_analysis::csar::meta;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::{Content, FileStore};
use tosca_syntax::sorted;
use tosca_syntax::source::{Encoding, Source, path};

/// The name of each encoding other than UTF-8, by the file's path.
pub type Encodings = BTreeMap<String, String>;

/// A file as it reads in an encoding. Nothing is changed.
pub fn read_as(store: &FileStore, path: &str, label: &str) -> Result<Source, Refusal> {
    let refuse = |reason: String| Cause::UnknownEncoding.because(reason);
    let encoding = Encoding::for_label(label).ok_or_else(|| refuse(format!("`{label}` is not an encoding")))?;
    let bytes = store.bytes(path).ok_or_else(|| Cause::UnknownFile.because(format!("there is no file `{path}`")))?;
    let source = Source::decode_as(&bytes, Some(encoding)).map_err(|error| refuse(error.to_string()))?;
    if source.encoding() != encoding {
        return Err(refuse(format!("the byte order mark of `{path}` says that it is {}", source.encoding().name())));
    }
    match source.bad_byte() {
        Some(bad) => {
            let line = source.lines().position(bad.offset).line;
            Err(refuse(format!("line {line} of `{path}` is not {}", encoding.name())))
        }
        None => Ok(source),
    }
}

/// The files in use that have bytes which are not text.
pub fn unknown_encodings(store: &FileStore) -> Vec<String> {
    let mut paths = store.paths();
    paths.retain(|path| matches!(&store.contents[path], Content::Text(text) if text.bad_byte().is_some()));
    paths.retain(|path| !is_listing(path));
    paths
}

/// What must be stored beside the files' bytes.
pub fn encodings(store: &FileStore) -> Encodings {
    let named = |(path, content): (&String, &Content)| match content {
        Content::Text(source) if source.encoding().name() != "UTF-8" && source.first_unencodable().is_none() => {
            Some((path.clone(), source.encoding().name().to_owned()))
        }
        _ => None,
    };
    sorted::tree(store.contents.iter().filter_map(named))
}

/// The files that were stored with their [`encodings`], or with none.
pub fn stored_files(files: Vec<(String, Vec<u8>)>, entry: &str, encodings: Option<&Encodings>) -> FileStore {
    let content = |(path, bytes): (String, Vec<u8>)| {
        let encoding = match encodings {
            Some(encodings) => encodings.get(&path).and_then(|label| Encoding::for_label(label)),
            None if path == entry || path::is_yaml(&path) => Encoding::implied_by_version_1(&bytes),
            None => None,
        };
        let source = encoding.and_then(|encoding| Source::decode_as(&bytes, Some(encoding)).ok());
        (path, source.map_or_else(|| Content::Bytes(bytes.into()), Content::Text))
    };
    FileStore::of(files.into_iter().map(content))
}

/// Only whole lines of paths and digests are written to these, so the rest of them need not be understood.
pub(crate) fn is_listing(path: &str) -> bool {
    meta::is_meta(path) || path.ends_with(".mf")
}

/// Refuses unless all the text of the shown topology is known.
pub fn require_encodings(snapshot: &Snapshot) -> Result<(), Refusal> {
    let mut documents = snapshot.sources().own();
    documents.find_map(|document| Refusal::of_encoding(&document.path, &document.source)).map_or(Ok(()), Err)
}
