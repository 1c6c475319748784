//! What is said of an import that was not found where it says.

use tosca_syntax::source::path::{self, file_name, folder, is_url, join};

use super::packages::PackageImport;
use super::search::Query;
use super::store::FileStore;
use super::url::Url;
use crate::diagnostic::{Code, Diagnostic, Fix, closest};
use crate::dialect::{Dialect, Document};
use crate::model::Import;

pub(super) fn guessed(store: &FileStore, from: &Document, import: &Import, found: &str) -> Diagnostic {
    let location = &import.location;
    let version = PackageImport::named_by(location).and_then(|package| package.other_version(store, from, found));
    let found = path::relative(folder(&from.path), found);
    if let Some(version) = version {
        let message = format!("the project has only version {version} of this archive; `{found}` is read in its place");
        return Diagnostic::new(Code::LocalCopy, location.span, message);
    }
    if is_url(location) || location.starts_with("file:") || import.repository.is_some() {
        return Diagnostic::new(
            Code::LocalCopy,
            location.span,
            format!("the project's `{found}` is read in the place of this import"),
        );
    }
    let message = format!("there is no `{location}` beside this file; `{found}` is read in its place");
    Diagnostic::new(Code::ImportGuessed, location.span, message).with_fix(Fix::replacement(location.span, &found))
}

/// For a file that a path names and the project lacks. `stand_in` says what is read.
pub(super) fn stood_in(import: &Import, stand_in: &str) -> Option<Diagnostic> {
    let location = &import.location;
    let message = format!("there is no `{location}` beside this file; {stand_in} read in its place");
    let diagnostic = Diagnostic::new(Code::ImportGuessed, location.span, message);
    import.is_by_path().then(|| diagnostic.with_help("it must be in the package when the template is deployed"))
}

/// `may_suggest` allows a pass over the files at hand for one whose path was misspelt.
pub(super) fn missing(
    store: &FileStore,
    from: &Document,
    import: &Import,
    url: Option<&Url>,
    may_suggest: bool,
) -> Diagnostic {
    let location = &import.location;
    let name = file_name(&import.location);
    if let Some(reason) = store.unfetched.get(&(from.path.clone(), location.to_string())) {
        let message = format!("the import `{location}` could not be fetched: {reason}");
        return Diagnostic::new(Code::MissingImport, location.span, message)
            .with_help("try again, or add it to the workspace; until then its types are unknown and are not checked");
    }
    if let Some(id) = location.strip_prefix("blueprint:").filter(|_| from.dialect == Dialect::Cloudify) {
        let message = format!("only a manager has the blueprint `{id}`, so its nodes and types are not checked");
        return Diagnostic::new(Code::ManagerImport, location.span, message).with_help("upload it before this one");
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
    if let Some(url) = url {
        return diagnostic.with_help(format!("it is at {url}; fetch it"));
    }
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
