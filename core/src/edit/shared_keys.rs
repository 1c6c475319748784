//! What a rename must know about a key that aliases and merges bring into several maps.

use std::collections::BTreeSet;

use super::survey::Survey;
use crate::check::Mentions;
use crate::diagnostic::{Cause, Refusal};
use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::{HashSet, IndexMap};
use crate::model::Item;
use crate::source::{Source, Span};
use crate::syntax::{Reading, Step, Value};
use crate::types::Types;
use crate::workspace::{Library, Workspace};

/// The readings of these keys that mean something, which those in a store of anchors do not.
fn readings<'a>(document: &'a Document, keys: &HashSet<Span>) -> Vec<Reading<'a>> {
    let is_stored =
        |reading: &Reading<'_>| matches!(&reading.path[..], [Step::Key(key), ..] if Document::only_stores(key));
    document.root.iter().flat_map(|root| root.readings(keys)).filter(|reading| !is_stored(reading)).collect()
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
/// A mention tells where a name is written, not through which alias it was reached. So the files are analysed once
/// more with their aliases written out, and `meant` picks the mentions there that may be renamed.
pub(super) fn check_meaning(
    graph: &Graph,
    library: &Library,
    item: &Item,
    survey: &Survey,
    keys: &BTreeSet<Span>,
    meant: impl Fn(&Mentions) -> HashSet<Span>,
) -> Result<(), Refusal> {
    let files: BTreeSet<_> = keys.iter().map(|key| key.file).collect();
    let (keys, mut shared) = (keys.iter().copied().collect(), Vec::new());
    for document in files.iter().filter_map(|file| survey.documents.get(file)) {
        let (found, mut seen) = (readings(document, &keys), HashSet::default());
        if let Some(root) = &document.root
            && !found.iter().all(|reading| seen.insert(reading.entry.key.span()))
        {
            shared.push((document, Source::new(Value::of(root).to_yaml() + "\n"), found));
        }
    }
    if shared.is_empty() {
        return Ok(());
    }
    let mut library =
        library.with_texts(shared.iter().map(|(document, text, _)| (document.path.clone(), text.clone())));
    let workspace = &graph.types.workspace;
    let graph = Graph::new(Types::new(Workspace::load(&mut library, &workspace.main().path, &workspace.entry)));
    let written_out = Survey::new(&graph, &mut library, item);
    let meant = meant(&written_out.mentions);
    for (document, _, found) in shared {
        let root = written_out.documents.get(&document.file).and_then(|twin| twin.root.as_ref());
        let key = |reading: &Reading<'_>| Some(root?.at(&reading.path)?.entry(reading.entry.name())?.key.span());
        if let Some(Reading { path, entry, .. }) =
            found.iter().find(|at| !key(at).is_some_and(|key| meant.contains(&key)))
        {
            let (name, place) = (entry.name(), document.place(entry.key.span()));
            let section = path.iter().map(Step::to_string).collect::<Vec<_>>().join(" › ");
            return Err(Cause::SharedValue.because(format!(
                "`{name}` on {place} is shared through an alias, and means something else in {section}; \
                 give that its own map in the YAML first"
            )));
        }
    }
    Ok(())
}
