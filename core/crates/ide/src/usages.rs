//! What a name in the text means, and what refers to an item.

use tosca_analysis::Topology;
use tosca_analysis::dialect::{Slot, catalog};
use tosca_analysis::graph::EdgeId;
use tosca_analysis::model::{Item, Part};
use tosca_analysis::report::{self, Place};
use tosca_syntax::hashed::{HashSet, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::source::{EditorPosition, Span};
use tosca_syntax::yaml::{Node, Step};

use crate::forms::Field;
use crate::operations::{Op, misfits};
use crate::selection::Selection;
use crate::wording::{explained, summary};
use crate::workflows;

#[derive(Clone, Debug, PartialEq)]
pub struct Referrer {
    /// "node_templates › web › requirements › host".
    pub place: String,
    /// It goes with the item. Any other stays, and becomes an error.
    pub is_removed: bool,
    /// Where it is written.
    pub written: Place,
}

pub(crate) fn trail(path: &[Step]) -> String {
    let keys = path.iter().filter(|step| matches!(step, Step::Key(key) if !key.ends_with("_template")));
    keys.map(Step::to_string).collect::<Vec<_>>().join(" › ")
}

/// What refers to these items from outside them.
pub fn referrers(topology: Topology<'_>, items: &[Item]) -> Vec<Referrer> {
    let graph = topology.graph;
    let own: Vec<_> = items
        .iter()
        .filter_map(|item| graph.home(item))
        .filter_map(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()))
        .collect();
    referrers_to(topology, items.iter().filter_map(|item| graph.name_of(item)).map(|name| name.span), &own)
}

/// The name of what goes when this field is cleared, and what refers to it: a member of a type, say.
pub fn member_referrers(topology: Topology<'_>, field: &Field) -> Option<(String, Vec<Referrer>)> {
    let (document, base) = topology.graph.home(&field.item)?;
    let entry = document.address(&[base, field.path.clone()].concat()).ok()?.entry()?;
    let referrers = referrers_to(topology, std::iter::once(entry.key.span()), &[entry.span()]);
    (!referrers.is_empty()).then(|| (entry.name().into(), referrers))
}

/// `names` are those of definitions, and `own` is the text that goes with them.
fn referrers_to(topology: Topology<'_>, names: impl Iterator<Item = Span>, own: &[Span]) -> Vec<Referrer> {
    let graph = topology.graph;
    let sources = &topology.graph.types.sources;
    let edges = graph.edges.iter().filter_map(|edge| edge.target_node().and(edge.assignment.node.as_ref()));
    let members = [Part::Group, Part::Policy]
        .into_iter()
        .flat_map(|part| graph.collectives(part))
        .flat_map(|collective| &collective.members);
    let transitions = graph.workflows().flat_map(|workflow| &workflow.steps).flat_map(|step| &step.next);
    let removed: HashSet<_> = edges.chain(members).chain(transitions).map(|name| name.span).collect();
    let spans = names.flat_map(|name| topology.references().of(name));
    let referrer = |span: Span| {
        let document = sources.document(span.file);
        let file = if span.file == sources.main().file { String::new() } else { format!("{} › ", document.path) };
        Some(Referrer {
            place: file + &trail(&document.root.as_ref()?.path_to(span)),
            is_removed: removed.contains(&span),
            written: report::place(topology.snapshot, span),
        })
    };
    spans.filter(|span| !own.iter().any(|own| own.contains(*span))).filter_map(referrer).collect()
}

/// The name at a place, and the name in its definition.
fn reference_at(topology: Topology<'_>, at: Span) -> Option<(Span, Span)> {
    topology.references().resolved.iter().find(|(span, origin)| span.contains(at) && span != origin).copied()
}

/// The word at a place, with a title and a text about it.
fn hover_at(topology: Topology<'_>, at: Span) -> Option<(Span, String, String)> {
    let Some((span, origin)) = reference_at(topology, at) else {
        let document = topology.graph.types.sources.document(at.file);
        let path = document.root.as_ref()?.path_to(at);
        let address = document.address(&path).ok()?;
        let holder = document.address(path.split_last()?.1).ok()?;
        let entry = address.entry().filter(|entry| entry.key.span().contains(at))?;
        let is_keyword = matches!(holder.slot, Slot::Entity(_))
            || holder.node.is_some_and(|node| document.dialect.call(node).is_some());
        let text =
            Some(explained(entry.name().trim_start_matches('$'))).filter(|text| is_keyword && !text.is_empty())?;
        return Some((entry.key.span(), entry.name().into(), text.into()));
    };
    let document = topology.graph.types.sources.document(origin.file);
    let address = document.address(&document.root.as_ref()?.path_to(origin)).ok()?;
    let (entry, Slot::Entity(entity)) = (address.entry()?, address.slot) else { return None };
    let facts = ["type", "derived_from", "capability", "default"].into_iter().filter_map(|key| {
        let value = address
            .then(&[key.into()])
            .ok()?
            .node
            .and_then(Node::text)
            .filter(|_| key != "default" || !catalog().is_secret(entry.name()))?;
        Some(format!("{}: {value}", key.replace('_', " ")))
    });
    let described = entry.value.get("description").and_then(Node::text).map(summary);
    Some((
        span,
        format!("{}, {}", entry.name(), entity.noun),
        described.into_iter().chain(facts).collect::<Vec<_>>().join("\n"),
    ))
}

/// What a node would lose if it were of this type.
pub fn lost_as(topology: Topology<'_>, node: &str, type_name: &str) -> Vec<String> {
    topology
        .graph
        .find(node)
        .into_iter()
        .flat_map(|node| misfits(topology.graph, node, type_name))
        .map(|path| trail(&path))
        .collect()
}

/// The operations that delete what is selected.
pub fn removal(selection: &Selection) -> Vec<Op> {
    let items = selection.items();
    let workflow = selection.workflow().unwrap_or_default();
    // A step may list another twice, and one operation removes both.
    let transitions: IndexMap<_, _> =
        selection.transitions.iter().map(|id| ((&id.source, &id.requirement, &id.target), id)).collect();
    let unlinks = transitions.into_values().map(|id| Op::UnlinkSteps(workflows::transition(workflow, id)));
    let mut edges: Vec<_> = selection
        .edges
        .iter()
        .filter(|id| !items.contains(&Item::node(&id.source)) && !items.contains(&Item::node(&id.target)))
        .cloned()
        .collect();
    // Removing an edge renumbers those after it.
    sorted::sort_by_key(&mut edges, |id| std::cmp::Reverse(id.index));
    let disconnect = |EdgeId { source, index, requirement, target }| Op::Disconnect {
        source,
        requirement,
        target: Some(target),
        index: Some(index),
    };
    edges.into_iter().map(disconnect).chain(unlinks).chain(items.into_iter().map(|item| Op::Remove { item })).collect()
}

pub(crate) fn span_at(topology: Topology<'_>, path: &str, at: EditorPosition) -> Option<Span> {
    let document = topology.sources().own().find(|document| document.path == path)?;
    let offset = document.source.lines().editor_offset(at);
    Some(Span::new(document.file, offset..offset))
}

/// The word at a place in a file, with a title and a text about it.
pub fn hover(topology: Topology<'_>, path: &str, at: EditorPosition) -> Option<(Place, String, String)> {
    let (span, title, text) = hover_at(topology, span_at(topology, path, at)?)?;
    Some((report::place(topology.snapshot, span), title, text))
}

/// Where the name at a place is defined. A built-in definition can be read, too.
pub fn definition(topology: Topology<'_>, path: &str, at: EditorPosition) -> Option<Place> {
    let (_, origin) = reference_at(topology, span_at(topology, path, at)?)?;
    Some(report::place(topology.snapshot, origin))
}
