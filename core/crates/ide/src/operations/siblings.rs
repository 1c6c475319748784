//! A rename reaches the templates that share files with the open one, and must leave those that were clean so.

use tosca_analysis::Config;
use tosca_analysis::check::check;
use tosca_analysis::diagnostic::{Cause, Class, Code, Refusal};
use tosca_analysis::files::{FileStore, SearchCache, Sources};
use tosca_analysis::graph::Graph;
use tosca_analysis::types::Types;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::path;

use crate::Edit;

/// Refuses a rename that breaks a template which nobody is looking at. That happens when the template has the new name
/// already, or defines its own thing by the old name, which a shared file uses. `before` holds all the templates.
pub(super) fn spare(mut before: FileStore, config: &Config, edit: &Edit) -> Result<(), Refusal> {
    let is_changed = |path: &str| match (before.contents.get(path), edit.files.get(path)) {
        (Some(old), Some(Some(new))) => !old.is_saved_as(new),
        (_, new) => new.is_some(),
    };
    let changed: HashSet<_> = edit.files.keys().filter(|path| is_changed(path)).collect();
    let mut after = before.clone();
    edit.apply(&mut after, &mut config.clone());
    before.search = SearchCache::default();
    after.search = SearchCache::default();
    let mut siblings = before.paths();
    siblings.retain(|path| path::is_yaml(path) && *path != config.main && after.contents.contains_key(path));
    for sibling in siblings {
        let sources = Sources::load(&mut after, &sibling, &sibling);
        let is_touched = sources.own().any(|document| changed.contains(&document.path));
        let is_template = sources.main().model.topology.is_some();
        if is_template
            && (is_touched || !sources.missing.is_empty())
            && let Some(error) = first_error(sources, &after)
            && first_error(Sources::load(&mut before, &sibling, &sibling), &before).is_none()
        {
            return Err(Cause::UnsafeEdit.because(format!("this would break `{sibling}`: {error}")));
        }
    }
    Ok(())
}

fn first_error(sources: Sources, store: &FileStore) -> Option<String> {
    let graph = Graph::new(Types::new(sources));
    // A type that is defined twice is only a warning, but the template's nodes would now be of the other one.
    let breaks = |code: Code| code.class() == Class::Error || code == Code::RedefinedType;
    let error = check(&graph, store, None).into_iter().find(|found| breaks(found.code))?;
    Some(format!("{}, on {}", error.message, graph.types.sources.document(error.span.file).place(error.span)))
}
