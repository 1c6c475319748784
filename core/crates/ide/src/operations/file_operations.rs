//! Making, removing and moving files.

use tosca_analysis::csar::meta;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::FileStore;
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::source::path;

use super::relinking::{checked_path, relink, relist};
use super::{Op, Texts};
use crate::{Edit, Effect};

/// `None` if it is not an operation on files.
pub(super) fn perform(config: &Config, store: &mut FileStore, op: &Op) -> Result<Option<Edit>, Refusal> {
    let Config { entry, main, .. } = config;
    let mut existing = |written: &str| {
        let path = checked_path(written, main)?;
        let content =
            store.load(&path).map_err(|_| Cause::UnknownFile.because(format!("there is no file `{path}`")))?;
        Ok::<_, Refusal>((path, content))
    };
    Ok(Some(match op {
        Op::WriteFile { path, text } => {
            let path = checked_path(path, main)?;
            check_room(store, &path)?;
            Edit::writing([(path, text.as_bytes().into())])
        }
        Op::RemoveFile { path } => {
            let (path, _) = existing(path)?;
            if path == *main || path == *entry {
                return Err(
                    Cause::InvalidOperation.because(format!("`{path}` is the main file, so it cannot be removed"))
                );
            }
            let mut edit = Edit::from(relist(store, entry, &path, None));
            edit.files.insert(path, None);
            edit
        }
        Op::RenameFile { path, to } => {
            let (from, content) = existing(path)?;
            let to = checked_path(to, main)?;
            if store.exists(&to) {
                return Err(Cause::NameTaken.because(format!("there is already a file `{to}`")));
            }
            check_room(store, &to)?;
            let mut edit = Edit::from(relink(store, entry, &from, &to)?);
            let relinked = edit.files.insert(from.clone(), None).flatten();
            edit.files.insert(to.clone(), relinked.or(Some(content)));
            edit.with_effect(Effect::FileMoved { from, to })
        }
        _ => return Ok(None),
    }))
}

/// A file cannot take the name of a folder or a link, nor lie inside a file or a link.
fn check_room(store: &FileStore, path: &str) -> Result<(), Refusal> {
    let taken = |what: &str, path: &str| Err(Cause::NameTaken.because(format!("there is already {what} `{path}`")));
    let inside = format!("{path}/");
    let others = || store.archive.other_paths();
    let mut names = store.contents.keys().map(String::as_str).chain(others());
    if names.any(|name| name.starts_with(&inside)) || !store.below(path, 0).is_empty() {
        return taken("a folder", path);
    }
    for outer in path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path]) {
        if others().any(|link| link == outer) {
            return taken("a link", outer);
        } else if outer != path && store.exists(outer) {
            return taken("a file", outer);
        }
    }
    Ok(())
}

/// Makes another file the one that the project starts from.
pub fn choose_entry(snapshot: &Snapshot, path: &str) -> Result<Edit, Refusal> {
    let store = snapshot.store();
    if store.source(path).is_none() {
        return Err(Cause::UnknownFile.because(format!("`{path}` is not a text file of this workspace")));
    }
    let relisted = |listing: &String| {
        let source = store.source(listing)?;
        let text = meta::set(source.text(), meta::ENTRY, &path::relative(meta::top(listing), path));
        Some((listing.clone(), source.with_text(text)))
    };
    let texts: Texts =
        store.contents.keys().find(|other| meta::is_meta(other)).and_then(relisted).into_iter().collect();
    Ok(Edit::from(texts).with_effect(Effect::EntryChosen(path.into())))
}
