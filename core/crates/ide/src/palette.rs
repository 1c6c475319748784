//! The node types that the main file can use.

use std::collections::BTreeSet;

use tosca_analysis::Topology;
use tosca_analysis::dialect::{Category, catalog, words};
use tosca_analysis::model::{Kind, numbered};
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::path::file_name;
use wildmatch::WildMatchPattern;

use crate::operations::check_free;
use crate::wording::{answers, summary};

#[derive(Clone, Debug, PartialEq)]
pub struct PaletteGroup {
    pub title: String,
    pub types: Vec<PaletteType>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PaletteType {
    /// As the main file writes it.
    pub name: String,
    pub label: String,
    pub description: String,
    pub category: Category,
}

impl PaletteType {
    /// Whether every word of a search is in its name or description.
    pub fn matches(&self, search: &str) -> bool {
        answers(search, [&self.name, &self.description])
    }

    /// Sorts a type of that very name first, then those whose name holds the search.
    pub fn rank(&self, search: &str) -> (bool, bool) {
        let name = self.name.to_lowercase();
        let wanted = search.trim().to_lowercase();
        (self.label.to_lowercase() != wanted && name != wanted, !name.contains(&wanted))
    }
}

/// In the pattern, `*` is any text.
fn is_like(name: &str, pattern: &str) -> bool {
    WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

/// The user's types by namespace, or by file if they have none, then unknown ones that are in use,
/// then the built-in ones by purpose.
pub fn palette(topology: Topology<'_>) -> Vec<PaletteGroup> {
    let types = &topology.graph.types;
    let entry = |id, name: &str, description: String| PaletteType {
        name: name.into(),
        label: catalog().display_name(Kind::Node, name).into(),
        description,
        category: types.category(id, name),
    };
    let mut groups = IndexMap::<String, Vec<_>>::default();
    let mut built_in = Vec::new();
    for id in types.ids().filter(|id| types.def(*id).kind == Kind::Node) {
        let Some(name) = types.spelling(id) else { continue };
        let parent = || types.parent(id).map(|parent| format!("A kind of {}", types.short_name(parent)));
        let described = types.def(id).description.as_deref().map(summary).filter(|text| !text.is_empty());
        let entry = entry(Some(id), name, described.or_else(parent).unwrap_or_default());
        match types.document(id) {
            document if document.is_built_in() => built_in.push(entry),
            document => {
                let namespace = name.strip_suffix(&entry.label).map(|start| start.trim_end_matches(['.', ':']));
                let title = namespace.filter(|namespace| !namespace.is_empty()).unwrap_or(file_name(&document.path));
                groups.entry(title.into()).or_default().push(entry);
            }
        }
    }
    let unknown = topology
        .graph
        .nodes
        .iter()
        .filter(|node| node.type_id.is_none())
        .filter_map(|node| node.template.type_name.as_deref());
    for name in unknown.collect::<BTreeSet<_>>().into_iter().filter(|_| types.is_partial()) {
        groups.entry("Used in this file".into()).or_default().push(entry(
            None,
            name,
            "Its definition is missing".into(),
        ));
    }
    // Abstract and specialised types, whose labels have a dot, follow the everyday ones.
    built_in.sort_by_key(|entry| (entry.category, entry.label.contains('.'), entry.name.clone()));
    for entry in built_in {
        groups.entry(entry.category.group().into()).or_default().push(entry);
    }
    for (types, patterns) in
        groups.values_mut().filter_map(|types| Some((types, topology.snapshot.config().offered_types.as_ref()?)))
    {
        types.retain(|entry| {
            patterns.iter().any(|pattern| is_like(&entry.name, pattern) || is_like(&entry.label, pattern))
        });
    }
    groups
        .into_iter()
        .filter(|(_, types)| !types.is_empty())
        .map(|(title, types)| PaletteGroup { title, types })
        .collect()
}

/// A free name for a new node of this type.
pub fn name_for(topology: Topology<'_>, type_name: &str) -> String {
    let stem = words(catalog().display_name(Kind::Node, type_name)).trim().replace(' ', "_");
    let stem = if stem.is_empty() { "node".into() } else { stem };
    let mut names = numbered(&stem, &stem);
    names.find(|name| check_free(topology.graph, name).is_ok()).unwrap_or_default()
}
