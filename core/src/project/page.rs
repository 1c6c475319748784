//! What only the page needs: typing, the selection, and the scene.

use std::sync::Arc;

use serde::Serialize;

use super::{Drawing, History, Project, Step};
use crate::assist::Assistant;
use crate::dialect::{LOCATIONS, Role};
use crate::edit::{self, Refusal};
use crate::graph::Graph;
use crate::hashed::IndexSet;
use crate::layout::{self, Arrow, Point, stored};
use crate::model::{Item, Part};
use crate::report::Place;
use crate::scene::{EdgeId, Scene};
use crate::source::{EditorChange, EditorPosition, Source, Span};
use crate::workspace::Content;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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

    pub(super) fn rename(&mut self, from: &str, to: &str) {
        self.nodes.iter_mut().filter(|name| *name == from).for_each(|name| *name = to.into());
    }

    pub(super) fn keep_existing(&mut self, graph: &Graph) {
        self.nodes.retain(|name| graph.find(name).is_some());
        // In Cloudify an edge that is given another type has another name.
        self.edges = self
            .edges
            .iter()
            .filter_map(|id| {
                EdgeId::of(graph, graph.edge_of(&id.item())?).filter(|now| {
                    now == id || (now.target == id.target && !graph.types.workspace.main().rules().has_ports)
                })
            })
            .collect();
        self.item.take_if(|item| graph.home(item).is_none());
    }
}

#[doc(hidden)]
impl Project {
    /// Counts the changes since it was opened.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// The main file is not YAML, so the scene is that of an earlier text, or empty.
    pub fn is_stale(&self) -> bool {
        self.analysis.workspace().main().root.is_none()
    }

    pub fn scene(&self) -> Arc<Scene> {
        self.drawing.borrow_mut().scene(&self.drawn.graph, self.found_in(&self.drawn))
    }

    pub fn assistant(&self) -> Assistant<'_> {
        Assistant {
            graph: &self.drawn.graph,
            diagnostics: self.found_in(&self.drawn),
            library: &self.library,
            offered: self.palette.as_deref(),
            mentions: &self.drawn.mentions,
        }
    }

    /// Where the automatic layout would put each node.
    pub fn tidied(&self) -> Vec<(String, Point)> {
        Scene::new(&self.drawn.graph, &[], |_| None, &Scene::default()).positions()
    }

    /// The same, with the nodes of each location together.
    pub fn tidied_by_location(&self) -> Vec<(String, Point)> {
        let (scene, mut seen) = (self.scene(), IndexSet::default());
        let groups: Vec<_> =
            self.assistant().locations().into_iter().map(|location| seen.insert_full(location).0).collect();
        let sizes: Vec<_> = scene.cards.iter().map(|card| card.rect.size()).collect();
        let arrows: Vec<_> = scene
            .links
            .iter()
            .map(|link| Arrow { from: link.source, to: link.target, hosts: link.role == Role::Hosts })
            .collect();
        scene.cards.iter().map(|card| card.name.clone()).zip(layout::arrange_groups(&sizes, &arrows, &groups)).collect()
    }

    /// Brings the location types into scope.
    pub fn import_locations(&mut self) -> Result<Vec<String>, Refusal> {
        self.transact(|project, undo| {
            let main = project.analysis.workspace().main().clone();
            project.write(edit::write(&main, &[main.add_import(LOCATIONS)])?, undo);
            Ok(())
        })
    }

    /// Puts nodes where they were when the workspace was stored.
    pub fn restore_positions(&mut self, positions: &[(String, Point)]) {
        for (node, at) in positions {
            self.drawing.get_mut().place(node, Point::checked(at.x, at.y));
        }
    }

    /// Whether a node has been moved, in a step that can still be undone.
    pub fn is_rearranged(&self) -> bool {
        self.history.past.iter().any(Step::only_moves)
    }

    pub fn has_layout_in_file(&self) -> bool {
        stored::has_block(&self.analysis.workspace().main().source)
    }

    /// Takes in what was typed, without analysing it. The changes all refer to the text before them.
    /// `joins` makes them one step with the typing before.
    pub fn type_in(&mut self, path: &str, changes: &[EditorChange], joins: bool) {
        let Some(source) = self.source(path) else { return };
        let earlier = self.history.past.pop_back_if(|step| joins && step.is_typing);
        let mut undo = earlier.unwrap_or_else(|| self.step());
        undo.is_typing = true;
        self.edit_text(path, changes.iter().map(|change| source.lines().edit_from_editor(change)).collect(), &mut undo);
        if !undo.is_empty() {
            self.revision += 1;
            self.history.record(undo);
        }
    }

    /// Gives the main file another text and forgets the history. Nodes that stay keep their places.
    pub fn replace_text(&mut self, text: &str) {
        let source = self.source(&self.main).map_or_else(|| Source::new(text), |old| old.with_text(text.into()));
        self.library.broken_archive = None;
        self.put(&self.main.clone(), Some(Content::Text(source)), &mut Step::default());
        self.history = History::default();
        self.settle();
        let (known, all) = (
            self.drawn.graph.names().filter(|name| self.drawing.borrow().position(name).is_some()).count(),
            self.drawn.graph.nodes.len(),
        );
        // It is another topology, which only happens to share some names.
        if all - known > 1 {
            let mut drawing = Drawing::default();
            drawing.follow(None, &self.drawn.graph);
            self.drawing = drawing.into();
        }
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.selection.keep_existing(&self.drawn.graph);
    }

    /// Where the selected nodes and edges are written.
    pub fn selected_places(&self) -> Vec<Place> {
        let graph = &self.analysis.graph;
        let nodes = self.selection.nodes.iter().filter_map(|name| Some(graph.nodes[graph.find(name)?].template.span()));
        let edges = self.selection.edges.iter().filter_map(|id| Some(id.find(graph)?.assignment.span));
        let home = self
            .selection
            .item
            .as_ref()
            .and_then(|item| graph.home(item))
            .filter(|(document, _)| !document.is_built_in());
        let item = home.and_then(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()));
        nodes.chain(edges).chain(item).filter(|_| !self.is_behind).map(|span| self.place_of(span)).collect()
    }

    /// The edge or node that is written on the cursor's line. `None` while the text is not analysed.
    pub fn selection_at(&self, path: &str, cursor: EditorPosition) -> Option<Selection> {
        let graph = &self.analysis.graph;
        let document = graph
            .types
            .workspace
            .own()
            .find(|document| document.path == path)
            .filter(|_| !self.is_behind && !self.is_stale())?;
        let lines = document.source.lines();
        let at = lines.editor_offset(cursor);
        let covers = |span: Span| {
            span.file == document.file
                && (lines.start(span.start as usize)..=lines.end(span.end as usize)).contains(&at)
        };
        let Some(node) = graph.nodes.iter().rposition(|node| covers(node.template.span())) else {
            let path = document.root.as_ref()?.path_to(Span::new(document.file, at..at));
            let parts = Part::ALL
                .into_iter()
                .flat_map(|part| graph.parts(part).map(move |name| (name, Item::Part(part, name.to_string()))));
            let types = graph
                .types
                .ids()
                .filter(|id| graph.types.document(*id).file == document.file)
                .map(|id| (&graph.types.def(id).name, graph.type_item(id)));
            let named = parts
                .chain(types)
                .filter(|(name, _)| name.span.file == document.file && path.contains(&(***name).into()))
                .map(|(_, item)| item);
            let item = named
                .chain([Item::Substitution])
                .find(|item| graph.home(item).is_some_and(|(_, home)| path.starts_with(&home)));
            return Some(item.map(Selection::item).unwrap_or_default());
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
}
