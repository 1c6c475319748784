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
    /// If that is a workflow, some of its steps and of the wires between them.
    #[serde(skip)]
    pub steps: Vec<String>,
    #[serde(skip)]
    pub transitions: Vec<EdgeId>,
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
            Item::Step(workflow, step) => Self { steps: vec![step], ..Self::item(Item::workflow(&workflow)) },
            item => Self { item: Some(item), ..Self::default() },
        }
    }

    /// The workflow that is selected, or in which something is.
    pub fn workflow(&self) -> Option<&str> {
        if let Some(Item::Part(Part::Workflow, name)) = &self.item { Some(name) } else { None }
    }

    /// All that is selected but the edges and the transitions.
    pub fn items(&self) -> Vec<Item> {
        match self.workflow().filter(|_| !self.steps.is_empty() || !self.transitions.is_empty()) {
            Some(workflow) => self.steps.iter().map(|step| Item::Step(workflow.into(), step.clone())).collect(),
            None => self.nodes.iter().map(|name| Item::node(name)).chain(self.item.clone()).collect(),
        }
    }

    /// The same as a canvas has it, where a workflow's steps are the nodes and its transitions the edges.
    pub fn as_drawn(&self) -> Self {
        let (nodes, edges) =
            if self.workflow().is_some() { (&self.steps, &self.transitions) } else { (&self.nodes, &self.edges) };
        Self { nodes: nodes.clone(), edges: edges.clone(), ..Self::default() }
    }

    /// What is selected once the canvas that shows this has picked `drawn`.
    pub fn picking(&self, drawn: Self) -> Self {
        match self.workflow() {
            Some(workflow) => {
                Self { steps: drawn.nodes, transitions: drawn.edges, ..Self::item(Item::workflow(workflow)) }
            }
            None => drawn,
        }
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
        } else if let (Item::Step(workflow, from), Some(to)) = (from, to.name()) {
            let is_shown = self.workflow() == Some(workflow);
            self.steps.iter_mut().filter(|name| is_shown && *name == from).for_each(|name| *name = to.into());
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
        let workflow = self.workflow().and_then(|name| graph.workflow(name));
        self.steps.retain(|name| workflow.is_some_and(|workflow| workflow.step(name).is_some()));
        self.transitions.retain(|id| {
            let written = workflow.and_then(|workflow| workflow.step(&id.source)?.transitions().nth(id.index));
            written.is_some_and(|(ending, next)| ending.key() == id.requirement && next.text == id.target)
        });
    }
}

/// Where the selected nodes and edges are written.
pub fn selected_places(topology: Topology<'_>, selection: &Selection) -> Vec<Place> {
    let graph = topology.graph;
    let nodes = selection.nodes.iter().filter_map(|name| Some(graph.nodes[graph.find(name)?].template.span()));
    let edges = selection.edges.iter().filter_map(|id| Some(id.find(graph)?.assignment.span));
    let others = selection.items().into_iter().filter(|item| !matches!(item, Item::Part(Part::Node, _)));
    let homes = others.filter_map(|item| graph.home(&item)).filter(|(document, _)| !document.is_built_in());
    let items = homes.filter_map(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()));
    let workflow = selection.workflow().and_then(|name| graph.workflow(name));
    let transitions =
        selection.transitions.iter().filter_map(|id| Some(workflow?.step(&id.source)?.next.get(id.index)?.span));
    nodes.chain(edges).chain(items).chain(transitions).map(|span| report::place(topology.snapshot, span)).collect()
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
    let is_around = |item: &Item| graph.home(item).is_some_and(|(_, home)| path.starts_with(&home));
    let item = items.find(is_around)?;
    let step = |key: &Step| match &item {
        Item::Part(Part::Workflow, workflow) => Some(Item::Step(workflow.clone(), key.to_string())),
        _ => None,
    };
    Some(path.iter().filter_map(step).find(is_around).unwrap_or(item))
}
