//! Moving a file, so that the paths in it and those that lead to it still hold.

use super::{Texts, write};
use crate::csar::{manifest, meta};
use crate::diagnostic::{Cause, Refusal};
use crate::source::path::{self, folder, join, relative};
use crate::syntax::Change;
use crate::workspace::{Library, artifact_path};

/// The path in its usual form, if it stays inside the workspace.
pub fn checked_path(written: &str, main: &str) -> Result<String, Refusal> {
    let path = path::normalize(written);
    let is_beside_main =
        !relative(folder(main), &path).starts_with("../") && path.starts_with('/') == main.starts_with('/');
    let leaves = !path::stays_inside(&path) && !is_beside_main;
    if path.trim().is_empty()
        || leaves
        || path.contains(char::is_control)
        || path.contains(':')
        || written.ends_with('/')
    {
        return Err(Cause::InvalidPath.because(format!("`{written}` is not the path of a file inside the workspace")));
    }
    Ok(path)
}

/// The new texts, under the paths that the files have before the move.
pub fn relink(library: &mut Library, main: &str, from: &str, to: &str) -> Result<Texts, Refusal> {
    let (mut texts, moved) = (Texts::new(), |path: &str| if path == from { to.to_owned() } else { path.to_owned() });
    let dialect = library.document(main, None).dialect;
    for path in
        library.contents.keys().filter(|other| path::is_yaml(other) || *other == main).cloned().collect::<Vec<_>>()
    {
        let document = library.document(&path, (path != main).then_some(dialect));
        let imports = document
            .model
            .imports
            .iter()
            .filter(|import| !import.is_profile && import.repository.is_none() && !import.location.contains(':'));
        // A namespace that is written into the path shares its span.
        let imports = imports.map(|import| {
            (&import.location, import.namespace.as_ref().filter(|name| name.span == import.location.span))
        });
        let artifacts = document.model.artifacts().into_iter().filter(|artifact| artifact.repository.is_none());
        let mut changes = Vec::new();
        for (name, namespace) in imports.chain(artifacts.filter_map(|artifact| Some((artifact.file.as_ref()?, None)))) {
            let Some(target) =
                artifact_path(library, &document, main, name).filter(|target| target == from || path == from)
            else {
                continue;
            };
            // It stays relative to whichever folder it was relative to.
            let bases = [
                (folder(&path).into(), folder(&moved(&path)).into()),
                (folder(main).into(), folder(&moved(main)).into()),
                (join(folder(main), ".."), join(folder(main), "..")),
            ];
            let base: Option<(String, String)> = bases.into_iter().find(|(old, _)| join(old, name) == target);
            let written =
                base.map_or_else(|| format!("/{}", moved(&target)), |(_, new)| relative(&new, &moved(&target)));
            if written != path::normalize(name) {
                let prefix = namespace.map(|name| format!("{name}--")).unwrap_or_default();
                changes.push(Change::Rewrite(name.span, (prefix + &written).as_str().into()));
            }
        }
        if !changes.is_empty() {
            texts.extend(write(&document, &changes)?);
        }
    }
    // `TOSCA.meta` and the manifest list paths from the top of the package.
    for (path, content) in library.contents.iter().filter(|(path, _)| manifest::may_list_digests(path)) {
        let (Ok(source), top) = (content.decoded(), meta::top(path)) else { continue };
        let text = meta::relinked(source.text(), &relative(top, from), &relative(top, to));
        if text != source.text() {
            texts.insert(path.clone(), source.with_text(text));
        }
    }
    Ok(texts)
}
