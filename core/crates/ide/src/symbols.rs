//! What a file defines, which definition a name means, and where that is used in the whole project.

use std::sync::Arc;

use tosca_analysis::Topology;
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part};
use tosca_syntax::sorted;
use tosca_syntax::source::{EditorPosition, Span};
use tosca_syntax::yaml::{Node, Step};

use crate::operations::{Op, RenameScope};
use crate::usages::span_at;

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub item: Item,
    pub name: Span,
    /// Its name and all that is written under it.
    pub whole: Span,
}

/// In the order of the text, so that a workflow comes before its steps.
pub fn symbols(graph: &Graph, document: &Document) -> Vec<Symbol> {
    let is_here = |span: Span| span.file == document.file;
    let parts = Part::ALL
        .into_iter()
        .flat_map(|part| graph.parts(part).map(move |name| (Item::Part(part, name.to_string()), name.span)));
    let steps = graph.workflows().flat_map(|workflow| {
        workflow.steps.iter().map(|step| (Item::Step(workflow.name.to_string(), step.name.to_string()), step.name.span))
    });
    let types = graph.types.ids().filter(|id| is_here(graph.types.def(*id).name.span));
    let types = types.map(|id| (graph.type_item(id), graph.types.def(id).name.span));
    let symbol = |(item, name): (Item, Span)| {
        let entry = document.address(&document.root.as_ref()?.path_to(name)).ok()?.entry()?.span();
        Some(Symbol { item, name, whole: if entry.contains(name) { entry } else { name } })
    };
    let mut all: Vec<_> =
        parts.chain(steps).chain(types).filter(|(_, name)| is_here(*name)).filter_map(symbol).collect();
    sorted::sort_by_key(&mut all, |symbol| symbol.name);
    all
}

/// A name in the text, and the definition that it means or is.
pub struct Meant {
    pub word: Span,
    /// As its definition has it, without a namespace.
    pub name: String,
    origin: Span,
    /// The definition is this item, or at this path in it.
    item: Item,
    path: Vec<Step>,
}

pub fn meant_at(topology: Topology<'_>, path: &str, at: EditorPosition) -> Option<Meant> {
    let at = span_at(topology, path, at)?;
    let sources = topology.sources();
    let key = || {
        let document = sources.document(at.file);
        let key = document.address(&document.root.as_ref()?.path_to(at)).ok()?.entry()?.key.span();
        key.contains(at).then_some((key, key))
    };
    let (word, origin) =
        topology.references().resolved.iter().find(|(span, _)| span.contains(at)).copied().or_else(key)?;
    let document = sources.document(origin.file);
    let root = document.root.as_ref()?;
    let symbol = symbols(topology.graph, document).into_iter().rfind(|symbol| symbol.whole.contains(origin))?;
    let path = root.path_to(origin).get(root.path_to(symbol.name).len()..)?.to_vec();
    let name = root.written_at(origin).and_then(Node::text)?.into();
    Some(Meant { word, name, origin, item: symbol.item, path })
}

impl Meant {
    pub fn renaming(self, to: &str) -> Op {
        Op::Rename { item: self.item, path: self.path, to: to.into() }
    }

    /// The definition first, and then its uses in every file that a rename would reach.
    pub fn places(&self, topology: Topology<'_>) -> Vec<(Arc<Document>, Span)> {
        let mut store = topology.store().clone();
        if store.lives_outside && RenameScope::is_shared(topology.graph, &self.item) {
            let home = topology.sources().document(self.origin.file);
            store.load_concerned(topology.snapshot.entry(), &home.path, &[&self.name]);
        }
        let scope = RenameScope::new(topology, &mut store, &self.item);
        let origin = scope.references.origin(self.origin);
        let place = |span: Span| Some((scope.documents.get(&span.file)?.clone(), span));
        std::iter::once(origin).chain(scope.references.of(origin)).filter_map(place).collect()
    }
}
