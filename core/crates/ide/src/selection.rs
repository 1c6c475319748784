//! What is selected, and where that is written.

use serde::Serialize;
use tosca_analysis::Topology;
use tosca_analysis::graph::{EdgeId, Graph};
use tosca_analysis::model::{Item, Part};
use tosca_analysis::report::{self, Place};
use tosca_syntax::source::{EditorPosition, FileId, Span};
use tosca_syntax::yaml::Step;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Selection {
    pub nodes: Vec<String>,
    pub edges: Vec<EdgeId>,
    /// Something that is not on the canvas.
    #[serde(skip)]
    pub item: Option<Item>,
}

impl Selection {
    pub fn node(name: &str) -> Self {
        Self::nodes(vec![name.into()])
    }

    pub fn nodes(nodes: Vec<String>) -> Self {
        Self { nodes, ..Self::default() }
    }

    pub fn item(item: Item) -> Self {
        match item {
            Item::Part(Part::Node, name) => Self::node(&name),
            item => Self { item: Some(item), ..Self::default() },
        }
    }

    /// All that is selected but the edges.
    pub fn items(&self) -> Vec<Item> {
        self.nodes.iter().map(|name| Item::node(name)).chain(self.item.clone()).collect()
    }

    pub fn edge(id: EdgeId) -> Self {
        Self { edges: vec![id], ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What is selected stays so under its new name.
    pub fn follow_rename(&mut self, from: &Item, to: &Item) {
        if let (Item::Part(Part::Node, from), Some(to)) = (from, to.name()) {
            self.nodes.iter_mut().filter(|name| *name == from).for_each(|name| *name = to.into());
        } else if self.item.as_ref() == Some(from) {
            self.item = Some(to.clone());
        }
    }

    pub fn keep_existing(&mut self, graph: &Graph) {
        self.nodes.retain(|name| graph.find(name).is_some());
        // In Cloudify an edge that is given another type has another name.
        self.edges = self
            .edges
            .iter()
            .filter_map(|id| {
                EdgeId::of(graph, graph.edge_of(&id.item())?)
                    .filter(|now| now == id || (now.target == id.target && !graph.rules().has_ports))
            })
            .collect();
        self.item.take_if(|item| graph.home(item).is_none());
    }
}

/// Where the selected nodes and edges are written.
pub fn selected_places(topology: Topology<'_>, selection: &Selection) -> Vec<Place> {
    let graph = topology.graph;
    let nodes = selection.nodes.iter().filter_map(|name| Some(graph.nodes[graph.find(name)?].template.span()));
    let edges = selection.edges.iter().filter_map(|id| Some(id.find(graph)?.assignment.span));
    let home =
        selection.item.as_ref().and_then(|item| graph.home(item)).filter(|(document, _)| !document.is_built_in());
    let item = home.and_then(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()));
    nodes.chain(edges).chain(item).map(|span| report::place(topology.snapshot, span)).collect()
}

/// The edge or node that is written on the cursor's line. `None` for a file that is not part of the topology.
pub fn selection_at(topology: Topology<'_>, path: &str, cursor: EditorPosition) -> Option<Selection> {
    let graph = topology.graph;
    let document = topology.sources().own().find(|document| document.path == path)?;
    let lines = document.source.lines();
    let at = lines.editor_offset(cursor);
    let covers = |span: Span| {
        span.file == document.file && (lines.start(span.start as usize)..=lines.end(span.end as usize)).contains(&at)
    };
    let Some(node) = graph.nodes.iter().rposition(|node| covers(node.template.span())) else {
        let path = document.root.as_ref()?.path_to(Span::new(document.file, at..at));
        return Some(item_at(graph, document.file, &path).map(Selection::item).unwrap_or_default());
    };
    let on_own_line =
        |span: Span| lines.start(span.start as usize) > graph.nodes[node].template.name.span.start as usize;
    let edge =
        graph.outgoing(node).iter().find(|edge| covers(edge.assignment.span) && on_own_line(edge.assignment.span));
    Some(
        edge.and_then(|edge| EdgeId::of(graph, edge))
            .map_or_else(|| Selection::node(graph.nodes[node].name()), Selection::edge),
    )
}

/// The item that a path in a file leads into.
fn item_at(graph: &Graph, file: FileId, path: &[Step]) -> Option<Item> {
    let of_part = |part| graph.parts(part).map(move |name| (name, Item::Part(part, name.to_string())));
    let types = graph.types.ids().filter(|id| graph.types.document(*id).file == file);
    let types = types.map(|id| (&graph.types.def(id).name, graph.type_item(id)));
    let all = Part::ALL.into_iter().flat_map(of_part).chain(types);
    let named = all.filter(|(name, _)| name.span.file == file && path.contains(&(***name).into()));
    let mut items = named.map(|(_, item)| item).chain([Item::Substitution]);
    items.find(|item| graph.home(item).is_some_and(|(_, home)| path.starts_with(&home)))
}
