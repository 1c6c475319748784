//! The workspace's own types: their family tree, what each has, and which can connect.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::listed;
use tosca_analysis::dialect::{Category, catalog};
use tosca_analysis::model::{Bounds, Item, Kind, Name, Parameter};
use tosca_analysis::types::{Refined, TypeId};
use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::yaml::Value;

use crate::relationship_ranking::{by_name, relationship_names};
use crate::wording::summary;

#[derive(Clone, Debug, PartialEq)]
pub struct TypeRow {
    pub item: Item,
    pub name: String,
    pub label: String,
    /// How many ancestors stand above it.
    pub depth: usize,
    pub category: Option<Category>,
    /// It is listed only as an ancestor.
    pub is_built_in: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeDetails {
    pub row: TypeRow,
    pub description: String,
    pub file: String,
    /// Nearest first.
    pub ancestors: Vec<TypeRow>,
    /// Each has a title, and none is empty.
    pub sections: Vec<(&'static str, Vec<Member>)>,
    pub connects_to: Vec<Connection>,
    pub reached_from: Vec<Connection>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    pub type_label: String,
    /// Such as "required", a default, or how often it occurs.
    pub note: String,
    pub description: String,
    /// The ancestor that last defined it; `None` for the type's own.
    pub inherited_from: Option<String>,
}

/// A requirement or a relationship, and the node types at its other end.
#[derive(Clone, Debug, PartialEq)]
pub struct Connection {
    pub by: String,
    /// `None` when any node will do.
    pub types: Option<Vec<TypeRow>>,
}

fn times(Bounds { least, most }: Bounds) -> String {
    match (least, most) {
        (1, Some(1)) => t!("required").into(),
        (0, Some(1)) => t!("optional").into(),
        (0, None) => t!("any number").into(),
        (least, None) => t!("at least {least}", least),
        (least, Some(most)) => t!("{least} to {most}", least, most),
    }
}

/// Whether the main file defines types and has no topology.
pub fn is_library(topology: Topology<'_>) -> bool {
    let model = &topology.graph.types.sources.main().model;
    !model.types.is_empty() && model.topology.is_none() && topology.graph.nodes.is_empty()
}

fn row(topology: Topology<'_>, id: TypeId) -> TypeRow {
    let types = &topology.graph.types;
    let kind = topology.graph.types.def(id).kind;
    TypeRow {
        item: topology.graph.type_item(id),
        name: types.full_name(id).to_string(),
        label: types.short_name(id).into(),
        depth: types.lineage(id).count() - 1,
        category: (kind == Kind::Node).then(|| types.category(Some(id), "")),
        is_built_in: types.document(id).is_built_in(),
    }
}

/// For each kind, the user's types under their ancestors, depth first.
pub fn type_tree(topology: Topology<'_>) -> Vec<(&'static str, Vec<TypeRow>)> {
    let types = &topology.graph.types;
    let own = types.ids().filter(|id| !types.document(*id).is_built_in());
    let mut children = HashMap::<_, Vec<_>>::default();
    for id in sorted::distinct(own.flat_map(|id| types.lineage(id))).into_iter().rev() {
        children.entry((types.def(id).kind, types.parent(id))).or_default().push(id);
    }
    let tree = |kind: Kind| {
        let mut open = children.remove(&(kind, None))?;
        let mut rows = Vec::new();
        while let Some(id) = open.pop() {
            rows.push(row(topology, id));
            open.extend(children.remove(&(kind, Some(id))).into_iter().flatten());
        }
        Some((kind.as_str(), rows))
    };
    Kind::ALL.into_iter().filter_map(tree).collect()
}

pub fn type_details(topology: Topology<'_>, item: &Item) -> Option<TypeDetails> {
    let types = &topology.graph.types;
    let id = topology.graph.type_of(item)?;
    let features = types.features(Some(id));
    let label = |kind, name: Option<&Name>| {
        types
            .find(kind, name)
            .map(|id| types.short_name(id))
            .or(name.map(|name| &**name))
            .unwrap_or_default()
            .to_owned()
    };
    let member = |name: &Name, type_label, note, description: Option<&str>| {
        let defines = |owner: &TypeId| {
            let members = &types.def(*owner).members;
            let parameters = members.properties.iter().chain(&members.attributes).map(|def| &def.name);
            let ports = members
                .capabilities
                .iter()
                .map(|def| &def.name)
                .chain(members.requirements.iter().map(|def| &def.name));
            parameters.chain(ports).chain(members.interfaces.iter().map(|def| &def.name)).any(|own| own == name)
        };
        let inherited_from =
            types.lineage(id).find(defines).filter(|owner| *owner != id).map(|owner| types.short_name(owner).into());
        Member {
            name: name.to_string(),
            type_label,
            note,
            description: description.map(summary).unwrap_or_default(),
            inherited_from,
        }
    };
    let parameter = |def: &Refined<Parameter>, is_property: bool| {
        let note = match def.fallback() {
            Some(default) => t!("default {value}", value = Value::of(default)),
            None if is_property && types.needs_value(def) => t!("required").into(),
            None => String::new(),
        };
        member(&def.last().name, label(Kind::Data, def.type_name()), note, def.latest(|def| def.description.as_deref()))
    };
    let requirements = features.requirements.values().map(|def| {
        let needs = label(Kind::Capability, def.latest(|def| def.capability.as_ref()));
        let node =
            def.latest(|def| def.node.as_ref()).map(|name| t!("On a `{node}`", node = label(Kind::Node, Some(name))));
        let relationship = def.latest(|def| def.relationship.as_ref());
        let relationship =
            relationship.map(|name| t!("by `{relationship}`", relationship = label(Kind::Relationship, Some(name))));
        let about: Vec<_> = node.into_iter().chain(relationship).collect();
        member(&def.last().name, needs, times(types.occurrences(def)), Some(&about.join(", ")))
    });
    let capabilities = features.capabilities.values().map(|def| {
        let sources = def.latest(|def| def.valid_sources.as_ref()).map(|names| {
            t!("Only for {types}", types = listed(names.iter().map(|name| label(Kind::Node, Some(name))), t!("and")))
        });
        member(&def.last().name, label(Kind::Capability, def.type_name()), String::new(), sources.as_deref())
    });
    let operations = |id, refinements: Vec<_>| listed(types.operations(id, refinements).operations.keys(), t!("and"));
    let interfaces = features.interfaces.values().map(|def| {
        let type_name = def.latest(|def| def.type_name.as_ref());
        member(
            &def.last().name,
            label(Kind::Interface, type_name),
            String::new(),
            Some(&operations(types.find(Kind::Interface, type_name), def.iter().collect())),
        )
    });
    let declared = types.operations(Some(id), []).operations;
    let mut sections: Vec<(_, Vec<_>)> = vec![
        (t!("Properties"), features.properties.values().map(|def| parameter(def, true)).collect()),
        (t!("Requirements"), requirements.collect()),
        (t!("Capabilities"), capabilities.collect()),
        (t!("Attributes"), features.attributes.values().map(|def| parameter(def, false)).collect()),
        (t!("Interfaces"), interfaces.collect()),
        (
            t!("Operations"),
            declared.values().map(|def| member(&def.last().name, String::new(), String::new(), None)).collect(),
        ),
    ];
    sections.retain(|(_, members)| !members.is_empty());
    sections.iter_mut().for_each(|(_, members)| sorted::sort_by_key(members, |member| member.inherited_from.is_some()));
    let [connects_to, reached_from] = [true, false].map(|is_source| connections(topology, id, is_source));
    Some(TypeDetails {
        row: row(topology, id),
        description: types.def(id).description.as_deref().unwrap_or_default().into(),
        file: types.document(id).path.clone(),
        ancestors: types.lineage(id).skip(1).map(|id| row(topology, id)).collect(),
        sections,
        connects_to,
        reached_from,
    })
}

/// Tries a node of this type against one of every type, by the rules that wiring uses.
fn connections(topology: Topology<'_>, id: TypeId, is_source: bool) -> Vec<Connection> {
    let samples = topology.graph.samples();
    let Some(own) = samples.nodes.iter().position(|node| node.type_id == Some(id)) else { return Vec::new() };
    let all = 0..samples.nodes.len();
    let has_ports = samples.rules().has_ports;
    let mut found = IndexMap::<String, Vec<usize>>::default();
    let relationships = if has_ports { Default::default() } else { relationship_names(topology) };
    for other in all.clone() {
        let [source, target] = if is_source { [own, other] } else { [other, own] };
        let fits = |name: &&smol_str::SmolStr| samples.fit(&samples.need(source, name, None, None), target).is_ok();
        for name in samples.nodes[source].features.requirements.keys().filter(fits) {
            found.entry(name.to_string()).or_default().push(other);
        }
        let ends = [source, target].map(|node| (samples.nodes[node].type_id, samples.type_name(node)));
        let is_named_for = |name: &&String| {
            matches!((by_name(topology, name, ends), is_source), ([1 | 2, 1 | 2], _) | ([0, 1 | 2], false))
        };
        for name in relationships.iter().filter(is_named_for) {
            found.entry(catalog().display_name(Kind::Relationship, name).into()).or_default().push(other);
        }
    }
    let connection = |(by, nodes): (String, Vec<usize>)| {
        let mut ids: Vec<_> = nodes.iter().filter_map(|node| samples.nodes[*node].type_id).collect();
        // A plugin's relationship means the plugin's own types, and not the base types of the same name.
        let is_own = |id: &TypeId| !samples.types.document(*id).is_built_in();
        if !has_ports && ids.iter().any(is_own) {
            ids.retain(is_own);
        }
        // Most types derive from a built-in root, and one that does not hardly makes a difference.
        let is_any =
            ids.iter().any(|id| samples.types.parent(*id).is_none() && samples.types.short_name(*id) == "Root")
                || nodes.len() == all.len();
        Connection { by, types: (!is_any).then(|| ids.into_iter().map(|id| row(topology, id)).collect()) }
    };
    found.into_iter().map(connection).collect()
}
