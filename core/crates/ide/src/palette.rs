//! The node types that the main file can use.

use tosca_analysis::Topology;
use tosca_analysis::dialect::{Category, catalog, words};
use tosca_analysis::files::{PublicLibrary, public_libraries};
use tosca_analysis::model::{Kind, numbered};
use tosca_analysis::types::{TypeId, Types};
use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::source::path::{file_name, folder, join};

use crate::operations::check_free;
use crate::wording::{answers, is_like, summary};

#[derive(Clone, Debug, PartialEq)]
pub struct PaletteGroup {
    pub title: String,
    pub types: Vec<PaletteType>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PaletteType {
    /// As the main file writes it.
    pub name: String,
    pub label: String,
    pub description: String,
    pub category: Category,
    /// The address of a host's own icon.
    pub image: Option<String>,
}

impl PaletteType {
    /// Whether every word of a search is in its name, label or description.
    pub fn matches(&self, search: &str) -> bool {
        answers(search, [&format!("{} {}", self.name, self.label), &self.description])
    }

    /// Sorts a type of that very name first, then those whose name holds the search.
    pub fn rank(&self, search: &str) -> (bool, bool) {
        let name = self.name.to_lowercase();
        let wanted = search.trim().to_lowercase();
        (self.label.to_lowercase() != wanted && name != wanted, !name.contains(&wanted))
    }
}

/// The name that a type's file gives itself, or else the name of that file.
fn library_title(types: &Types, id: TypeId) -> String {
    let document = types.document(id);
    let declared = document.root.as_ref().and_then(|root| {
        let metadata = |key| root.get("metadata").into_iter().chain([root]).find_map(|map| map.get(key)?.text());
        let plugin = || root.get("plugins")?.entries().first()?.value.get("package_name")?.text();
        // Winery has a file for each type, and says there which set it belongs to.
        let set = || root.get("node_types")?.only_entry()?.value.get("metadata")?.get("targetNamespace")?.text();
        metadata("display_name")
            .or(metadata("template_name"))
            .or(document.model.profile.as_deref())
            .or_else(plugin)
            .or_else(set)
    });
    let listed = || {
        let origin = types.sources.origins.get(&document.file)?;
        let is_its =
            |library: &PublicLibrary| origin.path().starts_with(&format!("/{}/", library.publisher.repository));
        public_libraries().find(is_its).map(|library| &*library.publisher.title)
    };
    let name = file_name(&document.path);
    let has_twin = || types.sources.own().any(|other| other.file != document.file && file_name(&other.path) == name);
    match declared.or_else(listed) {
        _ if document.file == types.sources.main().file => t!("In this file").into(),
        // The owner's domain is the same for all of its libraries.
        Some(title) if let ["org" | "com" | "io" | "net", _, rest] = title.splitn(3, '.').collect::<Vec<_>>()[..] => {
            rest.into()
        }
        Some(title) => title.into(),
        None if has_twin() => join(file_name(folder(&document.path)), name),
        None => name.into(),
    }
}

fn heading(category: Category) -> &'static str {
    use Category::*;
    match category {
        Application | Server | Software | Container | Function => t!("Software"),
        Database | Storage => t!("Data"),
        Compute | Network | Port | Balancer => t!("Infrastructure"),
        Location => t!("Locations"),
        Security | Person | Other => t!("Other"),
    }
}

/// Its description, or else its parent if that says anything, or else its properties.
fn about(types: &Types, id: TypeId) -> String {
    let def = types.def(id);
    let described = def.description.as_deref().map(summary).filter(|text| !text.is_empty());
    let parent =
        types.parent(id).filter(|parent| types.parent(*parent).is_some() || !types.document(*parent).is_built_in());
    let parent =
        parent.map(|parent| types.short_name(parent)).filter(|name| *name != "Root" && *name != types.short_name(id));
    let properties: Vec<_> = types.features(Some(id)).properties.keys().map(|name| name.as_str()).take(6).collect();
    let by_properties = || (!properties.is_empty()).then(|| t!("Has {properties}", properties = properties.join(", ")));
    described.or(parent.map(|parent| t!("A kind of {parent}", parent))).or_else(by_properties).unwrap_or_default()
}

/// The types of each library, then unknown ones that are in use, then the normative ones by purpose.
pub fn palette(topology: Topology<'_>) -> Vec<PaletteGroup> {
    let types = &topology.graph.types;
    let mut titles = HashMap::default();
    let entry = |id, name: &str, description: String| PaletteType {
        name: name.into(),
        label: catalog().display_name(Kind::Node, name).into(),
        description,
        category: types.category(id, name),
        image: None,
    };
    let mut groups = IndexMap::<String, Vec<_>>::default();
    let mut built_in = Vec::new();
    for id in types.ids().filter(|id| types.def(*id).kind == Kind::Node) {
        let Some(name) = types.spelling(id) else { continue };
        let entry = entry(Some(id), name, about(types, id));
        match types.is_standard(id) {
            true => built_in.push(entry),
            false => {
                let title = titles.entry(types.document(id).file).or_insert_with(|| library_title(types, id));
                groups.entry(title.clone()).or_default().push(entry)
            }
        }
    }
    let unknown = topology
        .graph
        .nodes
        .iter()
        .filter(|node| node.type_id.is_none())
        .filter_map(|node| node.template.type_name.as_deref());
    for name in sorted::distinct(unknown).into_iter().filter(|_| types.is_partial()) {
        groups.entry(t!("Used in this file").into()).or_default().push(entry(
            None,
            name,
            t!("Its definition is missing").into(),
        ));
    }
    // Abstract and specialised types, whose labels have a dot, follow the everyday ones.
    sorted::sort_by_key(&mut built_in, |entry| (entry.category, entry.label.contains('.'), entry.name.clone()));
    for entry in built_in {
        groups.entry(heading(entry.category).into()).or_default().push(entry);
    }
    groups.values_mut().for_each(|types| types.retain(|entry| is_offered(topology, entry)));
    groups
        .into_iter()
        .filter(|(_, types)| !types.is_empty())
        .map(|(title, types)| PaletteGroup { title, types })
        .collect()
}

/// Whether the host lets the palette have it.
pub(crate) fn is_offered(topology: Topology<'_>, entry: &PaletteType) -> bool {
    let fits = |pattern: &String| is_like(&entry.name, pattern) || is_like(&entry.label, pattern);
    topology.snapshot.config().offered_types.as_ref().is_none_or(|patterns| patterns.iter().any(fits))
}

/// A free name for a new node of this type.
pub fn name_for(topology: Topology<'_>, type_name: &str) -> String {
    let stem = words(catalog().display_name(Kind::Node, type_name)).trim().replace(' ', "_");
    let stem = if stem.is_empty() { "node".into() } else { stem };
    let mut names = numbered(&stem, &stem);
    names.find(|name| check_free(topology.graph, name).is_ok()).unwrap_or_default()
}
