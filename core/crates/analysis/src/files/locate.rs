//! Finding the file that an import or an artifact means.

use std::cell::OnceCell;

use percent_encoding::percent_decode_str;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::sorted;
use tosca_syntax::source::path::{self, file_name, folder, is_url, join};

use super::copies;
use super::packages::PackageImport;
use super::store::{FileStore, SUPPLIED};
use super::url::Url;
use crate::dialect::Document;
use crate::model::Import;

pub(super) enum Found {
    /// By the language's rules.
    Exactly(String),
    /// It was fetched from the import's address.
    Copy(String),
    /// It is the only file that the import could mean.
    Guessed(String),
}

/// The search for the imports of one document.
pub(super) struct Search<'a> {
    pub from: &'a Document,
    pub main: &'a str,
    /// The document was fetched, so a path in it names a file of its site, and none of the user's.
    pub is_fetched: bool,
    /// The files that it imports by their own paths.
    pub taken: OnceCell<HashSet<String>>,
    /// The addresses that it imports, by the names of their files.
    pub addresses: OnceCell<HashMap<&'a str, Vec<&'a str>>>,
}

impl Search<'_> {
    /// `repository` is the address of the import's repository. For one that `is_built_in`, only a copy nearby counts.
    pub fn locate(
        &self,
        store: &FileStore,
        import: &Import,
        url: &dyn Fn() -> Option<Url>,
        repository: Option<&str>,
        is_built_in: bool,
    ) -> Option<Found> {
        let from = self.from;
        let location = &*import.location;
        if let Some(path) = store.answers.get(&(from.path.clone(), location.into())) {
            return Some(Found::Exactly(path.clone()));
        }
        let kept = || copies::in_project(store, self.main, &url()?).map(Found::Copy);
        let cached = || copies::in_cache(store, &url()?).map(Found::Copy);
        if import.is_profile {
            let is_it = |path: &str| {
                let declares = |document: &Document| document.model.profile.as_deref() == Some(location);
                path != from.path && store.peek_document(path, from.dialect).is_some_and(|found| declares(&found))
            };
            let declaring = store.declaring(folder(&from.path), "profile", location, is_built_in, is_it);
            return declaring.into_iter().min_by_key(|path| steps_up(path, &from.path)).map(Found::Exactly);
        }
        if let Some(package) = PackageImport::named_by(location) {
            let found = |path: String| match package.other_version(store, from, &path).filter(|_| !is_built_in) {
                Some(_) => Found::Guessed(path),
                None => Found::Exactly(path),
            };
            return package.find(store, from, self.main, is_built_in).map(found).or_else(kept).or_else(cached);
        }
        if self.is_fetched {
            return kept().or_else(cached);
        }
        let exact = match (&import.repository, repository) {
            (None, _) => spellings(from, location).find_map(|path| by_the_rules(store, from, self.main, &path)),
            (Some(_), Some(base)) => by_the_rules(store, from, self.main, &format!("{base}/{location}")),
            (Some(_), None) => None,
        };
        if exact.is_some() || is_built_in {
            return exact.map(Found::Exactly);
        }
        kept().or_else(|| self.guess(store, location, url().as_ref()).map(Found::Guessed)).or_else(cached)
    }

    fn addresses_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let by_name = self.addresses.get_or_init(|| {
            let mut by_name = HashMap::<_, Vec<_>>::default();
            for address in self.from.model.imports.iter().map(|import| &*import.location).filter(|one| is_url(one)) {
                by_name.entry(file_name(path::without_query(address))).or_default().push(address);
            }
            by_name
        });
        by_name.get(name).into_iter().flatten().copied()
    }

    fn guess(&self, store: &FileStore, location: &str, url: Option<&Url>) -> Option<String> {
        let Self { from, main, .. } = *self;
        // A file that is imported by its own path is not also what another import means.
        let taken = self.taken.get_or_init(|| {
            let by_path = from.model.imports.iter().filter(|other| other.repository.is_none());
            by_path.filter_map(|other| by_the_rules(store, from, main, &other.location)).collect()
        });
        let wanted = path::normalize(path::without_query(location));
        let is_free = |path: &String| {
            let is_of_other_address = copies::is_copy(path) && !path.replace('_', ":").ends_with(&bare(&wanted));
            // One file does not stand in for two addresses.
            let others = self.addresses_of(file_name(path)).filter(|other| is_url(location) && *other != location);
            let is_contested =
                others.map(path::without_query).any(|other| agreement(path, other) >= agreement(path, &wanted).max(1));
            *path != from.path && path != main && !taken.contains(path) && !is_of_other_address && !is_contested
        };
        let here = folder(&from.path);
        let inner = wanted.trim_start_matches('/');
        let bases =
            [here.to_owned(), join(here, ".."), folder(main).to_owned()].into_iter().chain(store.outwards(here));
        let mut nearby = bases.filter(|_| !is_url(location)).map(|base| join(&base, inner));
        if let Some(path) = nearby.find(|path| is_free(path) && store.exists(path)) {
            return Some(path);
        }
        let beside = store.named(here, file_name(&wanted)).into_iter().filter(is_free);
        most_alike(beside, &wanted).or_else(|| {
            // From further away, all of the path must agree.
            let ending = format!("/{}", inner.trim_start_matches("../"));
            let agrees = |path: &String| match url.filter(|_| is_url(location)) {
                Some(url) => store.is_named_by(url, path),
                None => format!("/{path}").ends_with(&ending),
            };
            let in_project = store.named_in_project(file_name(&wanted)).into_iter();
            most_alike(in_project.filter(is_free).filter(agrees), &wanted)
        })
    }
}

/// The paths that an import may mean, in the order in which its language tries them. Cloudify looks first for a file for
/// the blueprint's version, and in TOSCA 2.0 a path is a relative URL.
fn spellings(from: &Document, location: &str) -> impl Iterator<Item = String> {
    let language = from.version.as_deref().and_then(|version| version.strip_prefix("cloudify_dsl"));
    let for_version =
        language.zip(location.rsplit_once('.')).map(|(language, (stem, end))| format!("{stem}{language}.{end}"));
    let decoded = from.rules().has_paths.then(|| percent_decode_str(location).decode_utf8_lossy().into_owned());
    for_version.into_iter().chain([location.to_owned()]).chain(decoded.filter(|decoded| decoded != location))
}

/// An address without its scheme, and with one spelling for the sign before a port.
fn bare(normalized: &str) -> String {
    normalized.split_once(":/").map_or(normalized, |(_, rest)| rest).replace('_', ":")
}

/// How many of their last names two paths share.
fn agreement(path: &str, other: &str) -> usize {
    path.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).count()
}

/// Among files of one name, the one whose folders agree furthest with `wanted`, if only one does.
fn most_alike(paths: impl Iterator<Item = String>, wanted: &str) -> Option<String> {
    let mut named: Vec<_> = paths.map(|path| (agreement(&path, wanted), path)).collect();
    sorted::sort(&mut named);
    let (best, path) = named.pop().filter(|(best, _)| *best > 0)?;
    named.last().is_none_or(|(next, _)| *next < best).then_some(path)
}

/// How far `path` is from `importer`, in the folders that one must leave.
pub(super) fn steps_up(path: &str, importer: &str) -> usize {
    path::relative(folder(importer), path).matches("../").count()
}

/// Beside the importing file, then in each import path. A leading `/` is the workspace's top.
fn by_the_rules(store: &FileStore, from: &Document, main: &str, location: &str) -> Option<String> {
    let location = location.strip_prefix("file://").or(location.strip_prefix("file:")).unwrap_or(location);
    if is_url(location) {
        return None;
    }
    let is_rooted = location.starts_with('/');
    let top = if store.lives_outside { folder(main) } else { "" };
    let base = if is_rooted { top } else { folder(&from.path) };
    let root = store.root.as_deref().filter(|_| is_rooted);
    let bases =
        std::iter::once(base).chain(root).chain(store.import_paths.iter().map(String::as_str)).chain([SUPPLIED]);
    let paths = bases.map(|base| join(base, location.trim_start_matches('/')));
    paths.chain(is_rooted.then(|| path::normalize(location))).find(|path| store.exists(path))
}

/// Where an artifact's file is. Tools look beside the file, and from the top of the package.
pub fn artifact_path(store: &FileStore, from: &Document, main: &str, file: &str) -> Option<String> {
    let above = || {
        let top = store.outwards(folder(&from.path)).pop();
        let bases = [folder(main).to_owned(), join(folder(main), "..")].into_iter().chain(top);
        bases.map(|base| join(&base, file.trim_start_matches('/')))
    };
    by_the_rules(store, from, main, file).or_else(|| above().find(|path| store.exists(path)))
}
