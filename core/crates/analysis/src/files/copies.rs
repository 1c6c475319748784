//! Where an import can be fetched from, and the copies that have been: in the project, or in a cache.

use std::net::Ipv4Addr;

use tosca_syntax::source::path::{self, join};
use tosca_syntax::source::{FileId, Source};
use tosca_syntax::yaml::Node;

use super::public_libraries;
use super::store::{CACHED, FileStore};
use super::url::Url;
use crate::dialect::{Document, is_meant_as_tosca};
use crate::model::Import;

/// The folder in which a project keeps its copies. It is beside the main file or above it.
pub const COPIES: &str = "imports";

/// `origin` is where the importing file was fetched from, and `repository` the address of the import's repository.
pub(super) fn url_of(from: &Document, origin: Option<&Url>, import: &Import, repository: Option<&str>) -> Option<Url> {
    let location = &*import.location;
    let listed = || public_libraries::url_for(location, from);
    match (repository, origin) {
        _ if import.is_profile => None,
        _ if path::is_url(location) => listed().or_else(|| Url::parse(location)),
        (Some(base), _) => {
            Url::parse(&format!("{}/", base.trim_end_matches('/')))?.join(location.trim_start_matches('/'))
        }
        (None, Some(origin)) if import.is_by_path() => origin.join(location),
        (None, _) => listed().filter(|_| import.repository.is_none()),
    }
}

pub(super) fn in_project(store: &FileStore, main: &str, url: &Url) -> Option<String> {
    let place = join(COPIES, &url.place());
    store.outwards(path::folder(main)).iter().map(|base| join(base, &place)).find(|path| store.exists(path))
}

/// Its path inside the cache. What came over plain HTTP never answers for HTTPS.
pub fn cache_place(url: &Url) -> String {
    format!("{}/{}", url.scheme(), url.place())
}

pub(super) fn in_cache(store: &FileStore, url: &Url) -> Option<String> {
    Some(format!("{CACHED}/{}", cache_place(url))).filter(|path| store.exists(path))
}

/// Whether a file is the project's copy of what some site has, going by its path.
pub fn is_copy(path: &str) -> bool {
    let is_site = |name: &str| {
        let host = name.split('_').next().unwrap_or(name);
        let has_domain =
            host.rsplit_once('.').is_some_and(|(_, last)| last.len() > 1 && last.chars().all(char::is_alphabetic));
        has_domain || host == "localhost" || host.parse::<Ipv4Addr>().is_ok()
    };
    let folders: Vec<_> = path::folder(path).split('/').collect();
    folders.windows(2).any(|pair| pair[0] == COPIES && is_site(pair[1]))
}

/// Why what a server has sent is no library, if it is none.
pub fn why_no_library(bytes: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
    let has_section = |root: &Node| {
        let is_section = |key: &str| !Document::only_stores(key) && key != "description";
        root.entries().iter().any(|entry| is_section(entry.name()) || entry.name() == "dsl_definitions")
    };
    let document = || Document::values(FileId(0), "", Source::new(text));
    if text.starts_with('<') {
        Some("the server sent a web page in its place")
    } else if is_meant_as_tosca(bytes) || document().root.as_ref().is_some_and(has_section) {
        None
    } else {
        Some("what the server sent is not TOSCA")
    }
}
