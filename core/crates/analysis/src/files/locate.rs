//! Finding the file that an import or an artifact means.

use std::cell::OnceCell;

use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::lines_with_ends;
use tosca_syntax::source::path::{self, file_name, folder, is_url, join};

use super::packages::PackageImport;
use super::search::Query;
use super::store::{FileStore, SUPPLIED};
use crate::diagnostic::{Code, Diagnostic, Fix, closest};
use crate::dialect::Document;
use crate::model::Import;

pub(super) enum Found {
    /// By the language's rules.
    Exactly(String),
    /// It is the only file that the import could mean.
    Guessed(String),
}

/// The files that a document imports by their own paths, worked out once for all of its imports.
pub(super) type Taken = OnceCell<HashSet<String>>;

pub(super) fn locate(store: &FileStore, from: &Document, main: &str, import: &Import, taken: &Taken) -> Option<Found> {
    if let Some(path) = store.answers.get(&(from.path.clone(), import.location.to_string())) {
        return Some(Found::Exactly(path.clone()));
    }
    if import.is_profile {
        return profile(store, from, &import.location).map(Found::Exactly);
    }
    let location = &*import.location;
    if let Some(package) = PackageImport::named_by(location) {
        return package.find(store, from).map(Found::Exactly);
    }
    if let Some(path) = by_the_rules(store, from, main, location).filter(|_| import.repository.is_none()) {
        return Some(Found::Exactly(path));
    }
    // A file that is imported by its own path is not also what another import means.
    let taken = taken.get_or_init(|| {
        let by_path = from.model.imports.iter().filter(|other| other.repository.is_none());
        by_path.filter_map(|other| by_the_rules(store, from, main, &other.location)).collect()
    });
    let is_free = |path: &String| *path != from.path && path != main && !taken.contains(path);
    let wanted = path::normalize(path::without_query(location));
    let here = folder(&from.path);
    let nearby = [here.to_owned(), join(here, ".."), folder(main).to_owned()].map(|base| join(&base, &wanted));
    if let Some(path) = nearby.into_iter().find(|path| !is_url(location) && is_free(path) && store.exists(path)) {
        return Some(Found::Guessed(path));
    }
    // Among files of that name, the one whose folders agree furthest.
    let agreement = |path: &String| path.rsplit('/').zip(wanted.rsplit('/')).take_while(|(a, b)| a == b).count();
    let mut named: Vec<_> = store
        .named(here, file_name(&wanted))
        .into_iter()
        .filter(is_free)
        .map(|path| (agreement(&path), path))
        .collect();
    named.sort();
    let (best, path) = named.pop().filter(|(best, _)| *best > 0)?;
    named.last().is_none_or(|(next, _)| *next < best).then_some(Found::Guessed(path))
}

/// Beside the importing file, then in each import path. A leading `/` is the workspace's top.
fn by_the_rules(store: &FileStore, from: &Document, main: &str, location: &str) -> Option<String> {
    let location = location.strip_prefix("file://").or(location.strip_prefix("file:")).unwrap_or(location);
    if is_url(location) {
        return None;
    }
    let top = if store.lives_outside { folder(main) } else { "" };
    let base = if location.starts_with('/') { top } else { folder(&from.path) };
    let bases = std::iter::once(base).chain(store.import_paths.iter().map(String::as_str)).chain([SUPPLIED]);
    let paths = bases.map(|base| join(base, location.trim_start_matches('/')));
    paths.chain(location.starts_with('/').then(|| path::normalize(location))).find(|path| store.exists(path))
}

/// Where an artifact's file is. Tools look beside the file, and from the top of the package.
pub fn artifact_path(store: &FileStore, from: &Document, main: &str, file: &str) -> Option<String> {
    let above = || {
        [folder(main).to_owned(), join(folder(main), "..")]
            .into_iter()
            .map(|base| join(&base, file.trim_start_matches('/')))
    };
    by_the_rules(store, from, main, file).or_else(|| above().find(|path| store.exists(path)))
}

/// The file that declares this profile.
fn profile(store: &FileStore, from: &Document, name: &str) -> Option<String> {
    let declares = |line: &str| {
        line.strip_prefix("profile:")
            .is_some_and(|rest| rest.split(" #").next().unwrap_or(rest).trim().trim_matches(['"', '\'']) == name)
    };
    let here = folder(&from.path);
    let declaring = store.answer(here, Query::Profile(name.into()), || {
        let candidates = store.candidates(here);
        let mentioning: Vec<_> = (candidates.iter())
            .filter(|path| path::is_yaml(path) || name.starts_with(file_name(path)))
            .filter_map(|path| Some((path, store.peek(path).filter(|source| source.text().contains(name))?)))
            .collect();
        // Nearly always it stands on a line of its own, and no file need be parsed.
        let plain = mentioning.iter().filter(|(_, source)| lines_with_ends(source.text()).any(declares));
        let mut found: Vec<_> = plain.map(|(path, _)| (*path).clone()).collect();
        if found.is_empty() {
            for (path, source) in mentioning {
                let declared = Document::read(from.file, path, source, Some(from.dialect)).model.profile;
                found.extend(declared.filter(|own| own.text == name).map(|_| path.clone()));
            }
        }
        found
    });
    declaring.iter().find(|path| **path != from.path).cloned()
}

pub(super) fn guessed(from: &Document, import: &Import, found: &str) -> Diagnostic {
    let location = &import.location;
    let found = path::relative(folder(&from.path), found);
    if is_url(location) || location.starts_with("file:") || import.repository.is_some() {
        return Diagnostic::new(
            Code::LocalCopy,
            location.span,
            format!("this import is not fetched; `{found}` is read in its place"),
        );
    }
    let message = format!("there is no `{location}` beside this file; `{found}` is read in its place");
    Diagnostic::new(Code::ImportGuessed, location.span, message).with_fix(Fix::replacement(location.span, &found))
}

/// `may_suggest` allows a pass over the files at hand for one whose path was misspelt.
pub(super) fn missing(store: &FileStore, from: &Document, import: &Import, may_suggest: bool) -> Diagnostic {
    let location = &import.location;
    let name = file_name(&import.location);
    if let Some(reason) = store.unfetched.get(&(from.path.clone(), location.to_string())) {
        let message = format!("the import `{location}` could not be fetched: {reason}");
        return Diagnostic::new(Code::MissingImport, location.span, message)
            .with_help("try again, or add it to the workspace; until then its types are unknown and are not checked");
    }
    let place = if store.outside.is_some() {
        "put it beside this file, or under an import path"
    } else {
        "add it to the workspace"
    };
    let (message, help) = if import.is_profile {
        (format!("the profile `{location}` was not found"), format!("find the file that declares it and {place}"))
    } else if let Some(package) = PackageImport::named_by(location) {
        (format!("{package} was not found"), format!("find {} and {place}", package.file()))
    } else if is_url(location) || import.repository.is_some() {
        (format!("`{location}` is not fetched, and there is no local copy"), format!("download `{name}` and {place}"))
    } else {
        (
            format!("the import `{location}` was not found"),
            format!("{place}; until then its types are unknown and are not checked"),
        )
    };
    let diagnostic = Diagnostic::new(Code::MissingImport, location.span, message);
    if !may_suggest || import.is_profile || location.contains(':') {
        return diagnostic.with_help(help);
    }
    let here = folder(&from.path);
    let meant = store.answer(here, Query::Misspelt(location.to_string()), || {
        let candidates = store.candidates(&join(here, folder(location)));
        let near: Vec<_> = candidates.iter().map(|path| path::relative(here, path)).collect();
        closest(location, near.iter().map(String::as_str)).map(String::from).into_iter().collect()
    });
    match meant.first().filter(|meant| *meant != file_name(&from.path)) {
        Some(meant) => diagnostic.suggest(location, [meant.as_str()]),
        None => diagnostic.with_help(help),
    }
}
