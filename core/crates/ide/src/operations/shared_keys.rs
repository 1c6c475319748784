//! What a rename must know about a name that aliases and merges bring into several places.

use tosca_analysis::diagnostic::{Cause, Code, Diagnostic, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, FileStore, SearchCache};
use tosca_analysis::model::Item;
use tosca_analysis::references::References;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::hashed::{HashSet, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::source::{Source, Span};
use tosca_syntax::yaml::{Node, Reading, Step, Value};

use super::rename_scope::RenameScope;
use crate::Edit;

/// The readings of these keys that mean something, which those in a store of anchors do not.
fn readings<'a>(document: &'a Document, keys: &HashSet<Span>) -> Vec<Reading<'a>> {
    let all = document.root.iter().flat_map(|root| root.readings(keys));
    all.filter(|reading| !Document::is_in_store(&reading.path)).collect()
}

/// Adds to the new names of keys those of the keys that they override or are overridden by, so that the overrides
/// hold. A key that has a use of its own is left out.
pub(super) fn with_overrides(document: &Document, mut names: IndexMap<Span, String>) -> IndexMap<Span, String> {
    let overrides = document.root.iter().flat_map(|root| root.overrides());
    let pairs: Vec<_> = overrides.map(|(winner, hidden)| (winner.key.span(), hidden.key.span())).collect();
    let keys = pairs.iter().flat_map(|(winner, hidden)| [*winner, *hidden]).collect();
    let used: HashSet<_> = readings(document, &keys).iter().map(|reading| reading.entry.key.span()).collect();
    loop {
        let known = names.len();
        for (renamed, other) in pairs.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if let Some(name) = names.get(renamed).filter(|_| !used.contains(other)).cloned() {
                names.entry(*other).or_insert(name);
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

/// Refuses if one of these keys is also read where it is not the name that is meant, as in `metadata`.
///
/// A reference tells where a name is written, not through which alias it was reached. So the files are analysed once
/// more with their aliases written out, and `meant` picks the references there that may be renamed.
pub(super) fn check_meaning(
    topology: Topology<'_>,
    store: &FileStore,
    item: &Item,
    scope: &RenameScope,
    keys: &[Span],
    meant: impl Fn(&References) -> HashSet<Span>,
) -> Result<(), Refusal> {
    let files = sorted::distinct(keys.iter().map(|key| key.file));
    let keys = keys.iter().copied().collect();
    let mut shared = Vec::new();
    for document in files.iter().filter_map(|file| scope.documents.get(file)) {
        let found = readings(document, &keys);
        let mut seen = HashSet::default();
        if let Some(root) = &document.root
            && !found.iter().all(|reading| seen.insert(reading.entry.key.span()))
        {
            shared.push((document, Source::new(Value::of(root).to_yaml() + "\n"), found));
        }
    }
    if shared.is_empty() {
        return Ok(());
    }
    let mut store = store.clone();
    store.search = SearchCache::default();
    for (document, text, _) in &shared {
        store.put(&document.path, Some(Content::Text(text.clone())));
    }
    let snapshot = Snapshot::new(&mut store, topology.snapshot.config().clone());
    let written_out = RenameScope::new(snapshot.main(), &mut store, item);
    let meant = meant(&written_out.references);
    for (document, _, found) in shared {
        let root = written_out.documents.get(&document.file).and_then(|twin| twin.root.as_ref());
        let key = |reading: &Reading<'_>| Some(root?.at(&reading.path)?.entry(reading.entry.name())?.key.span());
        if let Some(Reading { path, entry, .. }) =
            found.iter().find(|at| !key(at).is_some_and(|key| meant.contains(&key)))
        {
            let name = entry.name();
            let place = document.place(entry.key.span());
            let section = path.iter().map(Step::to_string).collect::<Vec<_>>().join(" › ");
            return Err(Cause::SharedValue.because(format!(
                "`{name}` on {place} is shared through an alias, and means something else in {section}; \
                 give that its own map in the YAML first"
            )));
        }
    }
    Ok(())
}

/// Refuses a rename that takes a name from under a reference to something else, such as a step that is named like a node
/// and shares that word with it through an alias.
pub(super) fn check_references(before: Topology<'_>, edit: &Edit) -> Result<(), Refusal> {
    let mut changed = before.sources().own().filter(|document| edit.files.contains_key(&document.path));
    if !changed.any(|document| document.root.as_ref().is_some_and(Node::holds_anchor)) {
        return Ok(());
    }
    let snapshot = before.snapshot.with(|store, config| edit.apply(store, config));
    let old = dangling(before);
    let new = dangling(snapshot.main());
    let is_new = |found: &&Diagnostic| old.iter().all(|known| known.message != found.message);
    match new.iter().find(is_new).filter(|_| new.len() > old.len()) {
        Some(found) => {
            let place = snapshot.sources().document(found.span.file).place(found.span);
            Err(Cause::SharedValue.because(format!(
                "the name on {place} is shared through an alias, and means something else there: {}; \
                 write it out in the YAML first",
                found.message
            )))
        }
        None => Ok(()),
    }
}

fn dangling(topology: Topology<'_>) -> Vec<Diagnostic> {
    use Code::*;
    let mut found = topology.unsilenced();
    found.retain(|found| {
        matches!(
            found.code,
            UnknownType
                | UnknownTarget
                | UnknownRequirement
                | UnknownCapability
                | UnknownProperty
                | UnknownOperation
                | UnknownInput
                | UnknownReference
        )
    });
    found
}
