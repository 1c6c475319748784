//! The topologies of a workspace: that of its entry file, and those in the files that it imports.

use std::sync::Arc;

use tosca_analysis::Snapshot;
use tosca_analysis::diagnostic::{Cause, Refusal, listed};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::Content;
use tosca_analysis::model::Kind;
use tosca_syntax::sorted;
use tosca_syntax::source::FileId;
use tosca_syntax::source::path::{self, file_name};
use tosca_syntax::yaml::{Node, parse};

/// A topology that can be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Flavour {
    pub path: String,
    pub label: String,
}

/// The entry file first.
pub fn flavours(snapshot: &Snapshot) -> Vec<Flavour> {
    let sources = snapshot.sources();
    let has_own = |document: &&Arc<Document>| {
        let has_nodes = document.model.topology.as_ref().is_some_and(|topology| !topology.nodes.is_empty());
        document.path == snapshot.entry()
            || document.path == snapshot.config().main
            || (has_nodes && sources.has_own_topology(document))
    };
    let flavour = |document: &Arc<Document>| {
        let label = document.root.as_ref().and_then(flavour_id).filter(|_| document.path != snapshot.entry());
        Flavour { path: document.path.clone(), label: label.unwrap_or(file_name(&document.path)).into() }
    };
    let mut all: Vec<_> = sources.own().filter(has_own).map(flavour).collect();
    sorted::sort_by_key(&mut all, |flavour| (flavour.path != snapshot.entry(), flavour.path.clone()));
    all
}

/// The files at hand whose topology can stand in for this node.
pub fn substitutes(snapshot: &Snapshot, node: &str) -> Vec<Flavour> {
    let graph = snapshot.main().graph;
    let types = &graph.types;
    let Some(id) = graph.find(node).and_then(|node| graph.nodes[node].type_id) else { return Vec::new() };
    let flavour = |(path, content): (&String, &Content)| {
        let source = (path::is_yaml(path) && *path != snapshot.config().main).then(|| content.decoded().ok())??;
        let is_likely = source.text().contains("substitution_mappings") && source.text().contains(types.short_name(id));
        let root = is_likely.then(|| parse(&source, FileId(0)).root)??;
        let mapped = root
            .entries()
            .iter()
            .find_map(|entry| entry.value.get("substitution_mappings")?.get("node_type")?.text())?;
        let is_meant = mapped.rsplit(':').next() == Some(&types.def(id).name)
            || types.lookup_in_main(Kind::Node, mapped).found() == Some(id);
        is_meant.then(|| Flavour { path: path.clone(), label: flavour_id(&root).unwrap_or(file_name(path)).into() })
    };
    snapshot.store().contents.iter().filter_map(flavour).collect()
}

/// The path of the topology that `name` means: a file with nodes, or a flavour by its label or the end of its path.
pub fn find(snapshot: &Snapshot, name: &str) -> Result<String, Refusal> {
    let wanted = path::normalize(name);
    if snapshot.source(&wanted).is_some_and(|source| source.text().contains("node_templates")) {
        return Ok(wanted);
    }
    let all = flavours(snapshot);
    let is_named = |flavour: &&Flavour| flavour.path.ends_with(&format!("/{wanted}")) || flavour.label == name;
    let found = all.iter().find(|flavour| flavour.path == wanted).or(all.iter().find(is_named));
    found.map(|flavour| flavour.path.clone()).ok_or_else(|| {
        let known = listed(all.iter().map(|flavour| &flavour.path), "and");
        Cause::UnknownTopology.because(format!("`{name}` is not among this template's topologies, which are {known}"))
    })
}

/// The name of an ETSI deployment flavour, as a constant mapping or as a filter gives it.
fn flavour_id(root: &Node) -> Option<&str> {
    let mappings = root.get("topology_template")?.get("substitution_mappings")?;
    let filtered = || {
        mappings
            .get("substitution_filter")?
            .get("properties")?
            .items()
            .iter()
            .find_map(|filter| filter.get("flavour_id")?.get("equal"))
    };
    mappings.get("properties").and_then(|properties| properties.get("flavour_id")).or_else(filtered)?.text()
}
