//! Adding, removing and renaming nodes, with all that refers to them.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::Graph;
use tosca_analysis::layout_comment;
use tosca_analysis::model::Kind;
use tosca_analysis::types::Lookup;
use tosca_syntax::sorted;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Change, Value};

use super::shared_keys::with_overrides;
use super::{Texts, check_name, memberships, write};

/// Functions read these as something other than a node's name.
const KEYWORDS: [&str; 4] = ["SELF", "HOST", "SOURCE", "TARGET"];

pub fn check_free(graph: &Graph, name: &str) -> Result<(), Refusal> {
    check_name(name)?;
    let taken = |by: &str| Err(Cause::NameTaken.because(format!("there is already {by} named `{name}`")));
    if graph.find(name).is_some() {
        taken("a node")
    } else if graph.relationships.contains_key(name) {
        taken("a relationship template")
    } else if graph.topologies().flat_map(|topology| &topology.groups).any(|group| group.template.name.text == name) {
        taken("a group")
    } else if KEYWORDS.contains(&name) || (name.starts_with('$') && graph.rules().has_paths) {
        Err(Cause::InvalidName.because(format!("`{name}` has a meaning of its own in TOSCA's functions")))
    } else {
        Ok(())
    }
}

/// A type that is not defined will do if another node has it already.
pub(super) fn check_type(graph: &Graph, type_name: &str) -> Result<(), Refusal> {
    check_name(type_name)?;
    let is_used = || graph.nodes.iter().any(|node| node.template.type_name.as_deref() == Some(type_name));
    if graph.types.lookup_in_main(Kind::Node, type_name) == Lookup::Absent && !is_used() {
        return Err(Cause::UnknownType.because(format!("there is no node type `{type_name}`")));
    }
    Ok(())
}

pub(super) fn add(graph: &Graph, name: &str, type_name: &str) -> Result<Texts, Refusal> {
    check_free(graph, name)?;
    check_type(graph, type_name)?;
    let main = graph.types.sources.main();
    write(main, &[main.add_node(name, Value::map([("type", type_name.into())]))])
}

/// Makes each document's changes, and then renames or removes the node's stored position.
fn write_all(
    graph: &Graph,
    node: usize,
    to: Option<&str>,
    changes: impl Fn(&Document) -> Vec<Change>,
) -> Result<Texts, Refusal> {
    let sources = &graph.types.sources;
    let mut texts = Texts::new();
    for document in sources.own() {
        let changes = changes(document);
        if !changes.is_empty() {
            texts.extend(write(document, &changes)?);
        }
    }
    let main = sources.main();
    texts.extend(
        layout_comment::rename(texts.get(&main.path).unwrap_or(&main.source), graph.nodes[node].name(), to)
            .map(|source| (main.path.clone(), source)),
    );
    Ok(texts)
}

pub(super) fn remove(graph: &Graph, node: usize) -> Result<Texts, Refusal> {
    let name = &graph.nodes[node].template.name;
    let sources = sorted::distinct(graph.incoming(node).map(|edge| edge.source).filter(|source| *source != node));
    write_all(graph, node, None, |document| {
        let text = document.source.text();
        let own = || match document.root.as_ref().and_then(|root| root.holder_of(name.span)) {
            // It may override a node of the same name, which must not come to be read in its place.
            Some(nodes) if nodes.has_merge() => Change::Remove(document.node_path(name, &[])),
            _ => Change::Drop(name.span),
        };
        let mut changes = Vec::from_iter((name.span.file == document.file).then(own));
        for template in sources
            .iter()
            .map(|&source| &graph.nodes[source].template)
            .filter(|template| template.name.span.file == document.file)
        {
            let aimed = template.requirements.iter().filter(|assignment| assignment.node.as_deref() == Some(name));
            let spans: Vec<_> = aimed.map(|assignment| assignment.handle).collect();
            changes.extend(Change::drop_from(text, template.body.target(), document.edges_key(), &spans));
        }
        let collectives = graph.topologies().flat_map(|topology| topology.groups.iter().chain(&topology.policies));
        changes.extend(memberships::leave(document, name, collectives));
        changes
    })
}

pub(super) fn rename(graph: &Graph, node: usize, to: &str) -> Result<Texts, Refusal> {
    let name = &graph.nodes[node].template.name;
    if name.text == to {
        return Ok(Texts::new());
    }
    check_free(graph, to)?;
    let mentions =
        graph.topologies().flat_map(|topology| topology.node_mentions()).filter(|mention| mention.text == name.text);
    let spans: Vec<Span> = mentions.chain([name]).map(|mention| mention.span).collect();
    write_all(graph, node, Some(to), |document| {
        let mut spans: Vec<_> = spans.iter().copied().filter(|span| span.file == document.file).collect();
        // An imported topology that is not merged has nodes of its own.
        let is_ours = document
            .model
            .topology
            .as_ref()
            .is_none_or(|own| graph.topologies().any(|topology| std::ptr::eq(topology, own)));
        if is_ours {
            spans.extend(mentions_in_calls(document, name));
        }
        let names = with_overrides(document, spans.into_iter().map(|span| (span, to.to_owned())).collect());
        names.into_keys().map(|span| Change::Rewrite(span, to.into())).collect()
    })
}

/// Where a file's functions name a node.
pub(super) fn mentions_in_calls(document: &Document, name: &str) -> Vec<Span> {
    let named =
        document.first_arguments().into_iter().filter(|(function, first)| function.names_node && first.text == name);
    named.map(|(_, first)| first.span).collect()
}
