//! `tosca fetch --vendor`: copies of the fetched libraries in the project, and their digests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use tosca_analysis::files::{CACHED, COPIES, is_copy};
use tosca_core::Project;
use tosca_syntax::source::path::{folder, join};

use crate::Failure;
use crate::disk::{self, failed};
use crate::write::write_all;

/// In the format of `sha256sum`.
const DIGESTS: &str = "SHA256SUMS";

fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Whether a list of digests holds a file to what was fetched.
pub fn is_vendored(path: &str) -> bool {
    let is_listed = |copies: &Path| copies.ends_with(COPIES) && copies.join(DIGESTS).is_file();
    is_copy(path) && Path::new(path).ancestors().any(is_listed)
}

/// Gives how many files it added. A file that is listed must have its digest, whether it is there or has to be put back.
pub fn vendor(project: &Project) -> Result<usize, Failure> {
    if let Some((archive, _)) = project.archive() {
        return Err(Failure::Usage(format!("`--vendor` writes into a folder; unpack `{archive}` first")));
    }
    let store = project.store();
    let copies = PathBuf::from(join(store.root.as_deref().unwrap_or(folder(project.main())), COPIES));
    let list = copies.join(DIGESTS);
    let mut digests = read_digests(&list)?;
    let mut files = BTreeMap::new();
    for sources in project.snapshot().all_sources() {
        for (document, url) in
            sources.own().filter_map(|document| Some((document, sources.origins.get(&document.file)?)))
        {
            let is_cached = document.path.starts_with(CACHED);
            let bytes = if is_cached { document.source.to_bytes() } else { disk::read(document.path.as_ref())? };
            if *digests.entry(url.place()).or_insert_with(|| digest(&bytes)) != digest(&bytes) {
                let what = if is_cached { url.to_string() } else { format!("`{}`", document.path) };
                let reason = format!(
                    "{what} does not have the digest in `{}`; to accept it, remove its line there",
                    list.display()
                );
                return Err(Failure::Refused(reason));
            }
            files.extend(is_cached.then(|| (copies.join(url.place()), bytes)));
        }
    }
    let count = files.len();
    if digests != read_digests(&list)? {
        files.insert(
            list,
            digests.iter().flat_map(|(place, digest)| format!("{digest}  {place}\n").into_bytes()).collect(),
        );
    }
    write_all(files.into_iter().collect(), &[]).map(|()| count)
}

fn read_digests(list: &Path) -> Result<BTreeMap<String, String>, Failure> {
    let text = match fs::read_to_string(list) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| failed("read", list, &error))?,
    };
    let entry = |(index, line): (usize, &str)| {
        let unreadable =
            || Failure::Refused(format!("line {} of `{}` is not a digest and a path", index + 1, list.display()));
        let (digest, place) = line.split_once(' ').ok_or_else(unreadable)?;
        Ok((place.trim_start_matches([' ', '*']).to_owned(), digest.to_owned()))
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(entry).collect()
}
