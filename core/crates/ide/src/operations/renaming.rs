//! Giving a definition another name, in every file that uses it.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Slot;
use tosca_analysis::files::{FileStore, Sources};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part};
use tosca_analysis::nfv::Names;
use tosca_analysis::references::References;
use tosca_analysis::types::Types;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::sorted;
use tosca_syntax::source::{Span, path};
use tosca_syntax::yaml::{Change, Node, Step};

use super::items::{address, check_new, home};
use super::rename_scope::RenameScope;
use super::shared_keys::{check_meaning, with_overrides};
use super::{Texts, check_name, find, nodes, write};

/// Where topologies merge, the node is also one of every template that imports or extends its file.
pub(super) fn rename_node(graph: &Graph, store: &mut FileStore, name: &str, to: &str) -> Result<Texts, Refusal> {
    let node = find(graph, name)?;
    let mut texts = nodes::rename(graph, node, to)?;
    let main = graph.types.sources.main();
    let is_other = |other: &&String| path::is_yaml(other) && **other != main.path;
    let may_merge = |other: &&String| {
        main.rules().merges_topologies || store.source(other).is_some_and(|source| source.text().contains("parents"))
    };
    for other in store.contents.keys().filter(is_other).filter(may_merge).cloned().collect::<Vec<_>>() {
        let sources = Sources::load(store, &other, &other);
        let defined = graph.nodes[node].template.name.span;
        if sources.index(defined.file).is_none() {
            continue;
        }
        let importer = Graph::new(Types::new(sources));
        if let Some(twin) = importer.find(name).filter(|twin| importer.nodes[*twin].template.name.span == defined) {
            let named = |mut refusal: Refusal| {
                refusal.reason = format!("in `{other}`, {refusal}");
                refusal
            };
            for (path, text) in nodes::rename(&importer, twin, to).map_err(named)? {
                texts.entry(path).or_insert(text);
            }
        }
    }
    Ok(texts)
}

/// With a `path`, it is the member at that path that is renamed.
pub(super) fn rename(
    topology: Topology<'_>,
    store: &mut FileStore,
    item: &Item,
    path: &[Step],
    to: &str,
) -> Result<Texts, Refusal> {
    let graph = topology.graph;
    let (document, base) = home(graph, item)?;
    if let (Item::Part(Part::Node, name), []) = (item, path) {
        return rename_node(graph, store, name, to);
    }
    let at = address(document, &base, path)?;
    let entry = at.entry().filter(|_| item.name().is_some() || !path.is_empty());
    let entry = entry.ok_or_else(|| Cause::InvalidPath.because("there is nothing with a name there"))?;
    let from = entry.name();
    if from == to {
        return Ok(Texts::new());
    }
    check_name(to)?;
    match path.split_last() {
        None => check_new(graph, &item.named(to))?,
        Some((_, outer)) => {
            let holder = address(document, &base, outer)?;
            let is_inherited = |id| match outer {
                [Step::Key(section)] => graph.types.features(Some(id)).origin(section, to).is_some(),
                _ => false,
            };
            let mut family = graph
                .type_of(item)
                .into_iter()
                .flat_map(|own| graph.types.ids().filter(move |id| graph.types.lineage(*id).any(|id| id == own)));
            let is_definition =
                matches!(holder.slot, Slot::Named(_) | Slot::Sequenced(_)) && matches!(at.slot, Slot::Entity(_));
            let names = Names::of(graph);
            let of_nfv = names.all().find(|mention| mention.name.span == entry.key.span());
            if of_nfv.is_some_and(|own| names.known(own.sort, own.aspect.as_deref()).contains(&to)) {
                return Err(Cause::NameTaken.because(format!("the name `{to}` is taken")));
            } else if !is_definition && of_nfv.is_none() {
                return Err(Cause::InvalidPath.because(format!("`{from}` is not the name of a definition")));
            } else if holder.then(&[to.into()]).is_ok_and(|other| other.node.is_some()) || family.any(is_inherited) {
                return Err(Cause::NameTaken.because(format!("the name `{to}` is taken")));
            }
        }
    }
    let scope = RenameScope::new(topology, store, item);
    let origin = scope.references.origin(entry.key.span());
    if scope.documents[&origin.file].is_built_in() {
        return Err(Cause::ReadOnly.because(format!("`{from}` comes from a built-in type, and keeps its name")));
    }
    let spans = sorted::distinct(scope.references.of(origin).into_iter().chain([origin]));
    // A key may be another type's property for a node that has it by alias or `copy`, or with other imports.
    let is_key = |span: &Span| scope.documents[&span.file].root.as_ref().is_some_and(|root| root.has_key_at(*span));
    if let Some(&(key, other)) =
        scope.references.resolved.iter().find(|(at, of)| *of != origin && spans.binary_search(at).is_ok() && is_key(at))
    {
        let [key, other] = [key, other].map(|span| scope.documents[&span.file].place(span));
        let reason = format!("`{from}` on {key} is shared with another type, which defines it on {other}");
        return Err(Cause::SharedValue.because(reason));
    }
    // A definition that is written once is renamed for all that have it.
    let uses: Vec<_> = spans.iter().copied().filter(|span| *span != origin).collect();
    check_meaning(topology, store, item, &scope, &uses, |found| found.resolved.iter().map(|(at, _)| *at).collect())?;
    rewrite(&scope, &spans, origin, from, to)
}

/// Moves the values of a property that a type has lost to one that it has.
pub(super) fn map_property(
    topology: Topology<'_>,
    store: &mut FileStore,
    item: &Item,
    from: &str,
    to: &str,
) -> Result<Texts, Refusal> {
    let graph = topology.graph;
    home(graph, item)?;
    let defined = graph.types.features(graph.type_of(item)).origin("properties", to);
    let defined = defined.ok_or_else(|| Cause::InvalidPath.because(format!("the {item} has no property `{to}`")))?;
    let scope = RenameScope::new(topology, store, item);
    let strays = scope.references.strays.iter().filter(|(name, others)| name.text == from && others.contains(defined));
    let spans = sorted::distinct(strays.map(|(name, _)| name.span));
    let could_move = |found: &References| {
        let strays = found.strays.iter().filter(|(_, others)| others.iter().any(|other| other.text == to));
        strays.map(|(name, _)| name.span).collect()
    };
    check_meaning(topology, store, item, &scope, &spans, could_move)?;
    rewrite(&scope, &spans, defined.span, from, to)
}

/// A namespace before the old name stays, and so does an operation after it. `origin` is its definition.
/// The spans are in order.
fn rewrite(scope: &RenameScope, spans: &[Span], origin: Span, from: &str, to: &str) -> Result<Texts, Refusal> {
    let mut texts = Texts::new();
    let qualifiers: HashSet<_> = scope.references.qualifiers.iter().collect();
    for spans in spans.chunk_by(|a, b| a.file == b.file) {
        let document = &scope.documents[&spans[0].file];
        let Some(root) = &document.root else { continue };
        let renamed = |span: &Span| {
            let written = root.written_at(*span).and_then(Node::text).unwrap_or_default();
            let dot = written.rfind('.').filter(|_| qualifiers.contains(&(*span, origin)));
            let (name, operation) = written.split_at(dot.unwrap_or(written.len()));
            format!("{}{to}{operation}", name.strip_suffix(from).unwrap_or_default())
        };
        let names = with_overrides(document, spans.iter().map(|span| (*span, renamed(span))).collect());
        for reading in root.readings(&names.keys().copied().collect()) {
            let old = reading.entry;
            let new = &names[&reading.entry.key.span()];
            if let Some(other) = reading.map.entry(new) {
                let place = document.place(old.key.span());
                let other = document.source.line_of(other.key.span());
                let reason = format!("`{}` on {place} stands beside the `{new}` on line {other}", old.name());
                return Err(Cause::NameTaken.because(reason));
            }
        }
        let changes = names.iter().map(|(span, new)| Change::Rewrite(*span, new.as_str().into()));
        texts.extend(write(document, &changes.collect::<Vec<_>>())?);
    }
    Ok(texts)
}
