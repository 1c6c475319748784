//! Winery's files import nothing. Each type lies in a file of its own, somewhere in the repository.

use tosca_syntax::hashed::{HashSet, IndexSet};
use tosca_syntax::source::path::{self, folder};

use super::search::{Paths, Query};
use super::store::FileStore;
use crate::dialect::{Document, catalog};
use crate::model::{Kind, Name, TypeDef};

/// The folders at the top of a repository.
const SHELVES: [&str; 9] = [
    "servicetemplates",
    "nodetypes",
    "relationshiptypes",
    "capabilitytypes",
    "datatypes",
    "artifacttypes",
    "interfacetypes",
    "grouptypes",
    "policytypes",
];

/// The files among which the types of a main file in this folder are looked for.
fn shelved(store: &FileStore, here: &str) -> Paths {
    store.answer(here, Query::Shelved, || {
        let mut folders = std::iter::successors(Some(here), |inner| Some(folder(inner)).filter(|outer| outer != inner));
        let top = folders.find(|inner| SHELVES.contains(&path::file_name(inner))).map(folder);
        let shelves = top.into_iter().flat_map(|top| SHELVES.map(|shelf| path::join(top, shelf)));
        let shelved = shelves.flat_map(|shelf| store.below(&shelf, 2));
        store.candidates(here).iter().cloned().chain(shelved).collect::<IndexSet<_>>().into_iter().collect()
    })
}

/// Whether a name is a primitive's or a normative type's, in full or short.
fn is_built_in(from: &Document, kind: Kind, name: &str) -> bool {
    let is_short_for = |def: &TypeDef| def.kind == kind && catalog().short_names(&def.name).any(|short| short == name);
    ["tosca.", "tosca:"].iter().any(|prefix| name.starts_with(prefix))
        || (kind == Kind::Data && from.rules().primitives.contains(&name))
        || from.dialect.normative().iter().any(|profile| profile.model.types.iter().any(|def| is_short_for(def)))
}

/// The files that define the types that `from` names, if it is one of Winery's.
pub(super) fn files_for<'d>(store: &FileStore, main: &str, from: &'d Document) -> Vec<(&'d Name, String)> {
    if !from.model.imports.is_empty() || !from.is_winerys() {
        return Vec::new();
    }
    let model = &from.model;
    let capabilities = model.types.iter().flat_map(|def| &def.members.requirements).flat_map(|def| &def.capability);
    let assignments = model.topology.iter().flat_map(|topology| &topology.nodes).flat_map(|node| &node.requirements);
    let relationships =
        assignments.flat_map(|assignment| &assignment.relationship).flat_map(|relationship| &relationship.type_name);
    // A requirement mostly names a relationship template, and no file need be searched for that.
    let templates: HashSet<_> = model
        .topology
        .iter()
        .flat_map(|topology| &topology.relationships)
        .map(|template| &template.name.text)
        .collect();
    let relationships = relationships.filter(|name| !templates.contains(&name.text));
    let mut seen = HashSet::default();
    let uses = (model.type_uses.iter().map(|used| (&used.name, used.kinds[0])))
        .chain(capabilities.map(|name| (name, Kind::Capability)))
        .chain(relationships.map(|name| (name, Kind::Relationship)))
        .filter(|(name, kind)| seen.insert(&name.text) && !is_built_in(from, *kind, name))
        .filter(|(name, kind)| !model.types.iter().any(|def| def.kind == *kind && def.name.text == name.text));
    let defining = |(name, kind): (&'d Name, Kind)| {
        let found = store.answer(folder(main), Query::ShelvedType(kind, name.to_string()), || {
            let files = shelved(store, folder(main));
            files.iter().find(|path| store.defines(path, kind, name, from.dialect)).cloned().into_iter().collect()
        });
        Some((name, found.first()?.clone()))
    };
    uses.filter_map(defining).collect()
}

/// Whether Winery has an artifact's file: it keeps them in folders under `files/`, beside the type or the template.
pub fn is_shelved(store: &FileStore, from: &Document, file: &str) -> bool {
    let ending = format!("/{}", path::normalize(file));
    let has_file =
        || store.inside(&path::join(folder(&from.path), "files"), 3).iter().any(|path| path.ends_with(&ending));
    from.is_winerys() && has_file()
}
