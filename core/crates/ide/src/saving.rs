//! What has changed since the files were opened or last saved.

use std::io::{self, Cursor, Write};

use tosca_analysis::Snapshot;
use tosca_analysis::files::{FileStore, artifact_path};
use tosca_syntax::sorted;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::diff::Difference;

/// The files that are not as they were opened or last saved.
pub fn changed_files(store: &FileStore) -> Vec<(String, Difference)> {
    let now = &store.contents;
    let present = now.iter().filter_map(|(path, content)| match store.saved.get(path) {
        None => Some((path.clone(), Difference::Added)),
        Some(old) => (!old.is_saved_as(content)).then(|| (path.clone(), Difference::Changed)),
    });
    present
        .chain(
            store.saved.keys().filter(|path| !now.contains_key(*path)).map(|path| (path.clone(), Difference::Removed)),
        )
        .collect()
}

/// A zip of the files that are changed or new, under their paths.
pub fn zip_changes(store: &FileStore) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, _) in changed_files(store) {
        let Some(content) = store.contents.get(&path) else { continue };
        let bytes = content.to_bytes()?;
        let mode = if bytes.starts_with(b"#!") { 0o755 } else { 0o644 };
        archive.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// What a file held when it was opened or last saved.
pub fn saved_bytes(store: &FileStore, path: &str) -> Option<Vec<u8>> {
    store.saved.get(path)?.to_bytes().ok()
}

/// The same as text.
pub fn saved_text(store: &FileStore, path: &str) -> Option<String> {
    Some(store.saved.get(path)?.decoded().ok()?.text().into())
}

/// The files that a host needs beside the entry's text to have all the work, removed ones included.
/// `None` if that text is all. `given_entry` is the entry that the host gave, if it gave these files.
/// `store` says what has been saved, which may be later than the snapshot.
pub fn supplement(snapshot: &Snapshot, store: &FileStore, given_entry: Option<&str>) -> Option<Vec<String>> {
    let is_news = |(_, how): &(String, Difference)| given_entry.is_some() || *how != Difference::Removed;
    let mut paths: Vec<_> = changed_files(store).into_iter().filter(is_news).map(|(path, _)| path).collect();
    if given_entry.is_none() {
        // Only what the template uses: the folder that a user opens may hold anything.
        for document in snapshot.sources().own() {
            let named = document.model.named_files().into_iter();
            let artifacts = named.filter_map(|file| artifact_path(snapshot.store(), document, snapshot.entry(), file));
            let used = artifacts.chain([document.path.clone()]);
            paths.extend(used.filter(|path| snapshot.store().contents.contains_key(path)));
        }
    }
    paths.retain(|path| path != snapshot.entry());
    let has_other_entry = given_entry.is_some_and(|given| given != snapshot.entry());
    (has_other_entry || !paths.is_empty()).then(|| sorted::distinct(paths))
}
