//! Moving or removing a file, so that the paths in it and those that lead to it still hold.

use tosca_analysis::csar::{manifest, meta};
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::{Content, FileStore, SUPPLIED, artifact_path};
use tosca_syntax::source::path::{self, folder, join, relative};
use tosca_syntax::yaml::Change;

use super::{Texts, write};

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
pub fn relink(store: &mut FileStore, main: &str, from: &str, to: &str) -> Result<Texts, Refusal> {
    let mut texts = Texts::new();
    let moved = |path: &str| if path == from { to.to_owned() } else { path.to_owned() };
    let dialect = store.document(main, None).dialect;
    for path in
        store.contents.keys().filter(|other| path::is_yaml(other) || *other == main).cloned().collect::<Vec<_>>()
    {
        let document = store.document(&path, (path != main).then_some(dialect));
        let imports = document
            .model
            .imports
            .iter()
            .filter(|import| !import.is_profile && import.repository.is_none() && !import.location.contains(':'));
        // A namespace that is written into the path shares its span.
        let imports = imports.map(|import| {
            (&import.location, import.namespace.as_ref().filter(|name| name.span == import.location.span))
        });
        let mut changes = Vec::new();
        for (name, namespace) in imports.chain(document.model.named_files().into_iter().map(|name| (name, None))) {
            let Some(target) =
                artifact_path(store, &document, main, name).filter(|target| target == from || path == from)
            else {
                continue;
            };
            // It stays relative to whichever folder it was relative to.
            let new_path = moved(&path);
            let new_main = moved(main);
            let new_target = moved(&target);
            let mut bases = [
                (folder(&path).into(), folder(&new_path).into()),
                (folder(main).into(), folder(&new_main).into()),
                (join(folder(main), ".."), join(folder(main), "..")),
            ];
            if document.rules().finds_scripts_from_entry
                && document.model.scripts.iter().any(|script| script.span == name.span)
            {
                bases.swap(0, 1);
            }
            let roots = store.import_paths.iter().map(String::as_str).chain([SUPPLIED]);
            let roots = roots.filter(|root| path::stays_inside(&relative(root, &new_target)));
            let mut bases = bases.into_iter().chain(roots.map(|root| (root.to_owned(), root.to_owned())));
            let written = match bases.find(|(old, _)| join(old, name.trim_start_matches('/')) == target) {
                _ if name.starts_with('/') && path::normalize(name) == target => new_target,
                Some((_, new)) if name.starts_with('/') && store.lives_outside => {
                    format!("/{}", relative(&new, &new_target))
                }
                _ if name.starts_with('/') => format!("/{new_target}"),
                Some((_, new)) => relative(&new, &new_target),
                None => relative(folder(&new_path), &new_target),
            };
            if written != path::normalize(name) {
                let prefix = namespace.map(|name| format!("{name}--")).unwrap_or_default();
                changes.push(Change::Rewrite(name.span, (prefix + &written).as_str().into()));
            }
        }
        if !changes.is_empty() {
            texts.extend(write(&document, &changes)?);
        }
    }
    texts.extend(relist(store, main, from, Some(to)));
    Ok(texts)
}

/// The new texts of `TOSCA.meta` and the manifest. With no `to`, the file is removed.
pub fn relist(store: &mut FileStore, main: &str, from: &str, to: Option<&str>) -> Texts {
    // On a disk nothing has read them yet.
    for top in [folder(main).to_owned(), join(folder(main), "..")] {
        if meta::PATHS.iter().any(|listing| store.load(&join(&top, listing)).is_ok()) {
            let manifests = store.below(&top, 0).into_iter().filter(|path| manifest::may_list_digests(path));
            manifests.for_each(|path| drop(store.load(&path)));
        }
    }
    let relisted = |(path, content): (&String, &Content)| {
        let source = content.decoded().ok()?;
        let top = meta::top(path);
        let text = meta::relinked(source.text(), &relative(top, from), to.map(|to| relative(top, to)).as_deref());
        (text != source.text()).then(|| (path.clone(), source.with_text(text)))
    };
    store.contents.iter().filter(|(path, _)| manifest::may_list_digests(path)).filter_map(relisted).collect()
}
