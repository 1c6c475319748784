//! Winery's files import nothing. Each type lies in a file of its own, somewhere in the repository.

use super::library::Library;
use crate::dialect::Document;
use crate::hashed::{HashSet, IndexSet};
use crate::model::{Kind, Name};
use crate::source::Source;
use crate::source::path::{self, folder};
use crate::syntax::Node;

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

/// The files among which types are looked for, read once for a whole workspace.
#[derive(Default)]
pub(super) struct Repository(Option<Vec<(String, Source)>>);

impl Repository {
    /// The files that define the types that `from` names, if it is one of Winery's.
    pub fn files_for<'d>(&mut self, library: &Library, main: &str, from: &'d Document) -> Vec<(&'d Name, String)> {
        // Winery marks a template at its top, and a type file on its one type.
        let types =
            from.root.iter().flat_map(Node::entries).filter_map(|section| Some(&section.value.only_entry()?.value));
        let is_winerys = from
            .root
            .iter()
            .chain(types)
            .any(|node| node.get("metadata").is_some_and(|metadata| metadata.entry("targetNamespace").is_some()));
        if !is_winerys || !from.model.imports.is_empty() {
            return Vec::new();
        }
        let files = self.0.get_or_insert_with(|| {
            let mut folders =
                std::iter::successors(Some(folder(main)), |inner| Some(folder(inner)).filter(|outer| outer != inner));
            let top = folders.find(|inner| SHELVES.contains(&path::file_name(inner))).map(folder);
            let shelved = top
                .into_iter()
                .flat_map(|top| SHELVES.map(|shelf| library.below(&path::join(top, shelf), 2)))
                .flatten();
            let paths: IndexSet<_> = library
                .candidates(folder(main))
                .into_iter()
                .chain(shelved)
                .filter(|path| path::is_yaml(path))
                .collect();
            paths.into_iter().filter_map(|path| Some((path.clone(), library.peek(&path)?))).collect()
        });
        let model = &from.model;
        let capabilities = model.types.iter().flat_map(|def| &def.members.requirements).flat_map(|def| &def.capability);
        let assignments =
            model.topology.iter().flat_map(|topology| &topology.nodes).flat_map(|node| &node.requirements);
        let relationships = assignments
            .flat_map(|assignment| &assignment.relationship)
            .flat_map(|relationship| &relationship.type_name);
        let mut seen = HashSet::default();
        let uses = (model.type_uses.iter().map(|used| (&used.name, used.kinds[0])))
            .chain(capabilities.map(|name| (name, Kind::Capability)))
            .chain(relationships.map(|name| (name, Kind::Relationship)))
            .filter(|(name, _)| name.contains('.') && !name.starts_with("tosca.") && seen.insert(&name.text));
        let defining = |(name, kind): (&'d Name, Kind)| {
            let has_key = |text: &str| {
                text.split(&**name).skip(1).any(|after| after.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
            };
            let defines = |document: &Document| {
                document.model.types.iter().any(|def| def.kind == kind && def.name.text == name.text)
            };
            let mut likely = files.iter().filter(|(_, source)| !defines(from) && has_key(source.text()));
            likely
                .find(|(path, source)| defines(&Document::read(from.file, path, source.clone(), Some(from.dialect))))
                .map(|(path, _)| (name, path.clone()))
        };
        uses.filter_map(defining).collect()
    }
}
