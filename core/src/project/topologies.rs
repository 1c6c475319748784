//! The topologies of a workspace: that of its entry file, and those in the files that it imports.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Drawing, Project, Selection};
use crate::diagnostic::{Cause, Refusal, listed};
use crate::dialect::Document;
use crate::layout::Point;
use crate::model::Kind;
use crate::source::path::{self, file_name, folder, join};
use crate::source::{FileId, Source};
use crate::syntax::{Node, Value, parse};
use crate::workspace::{Content, Library};

/// A topology that can be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Flavour {
    pub path: String,
    pub label: String,
}

impl Project {
    /// Makes a file that the entry file imports the main one, or goes back to the entry file.
    /// Operations and reports are then about its topology.
    pub fn show_topology(&mut self, file: &str) -> Result<(), Refusal> {
        self.settle();
        let (wanted, all) = (path::normalize(file), self.flavours());
        let named = |flavour: &&Flavour| {
            flavour.path == wanted || flavour.path.ends_with(&format!("/{wanted}")) || flavour.label == file
        };
        let has_topology = |source: Source| source.text().contains("node_templates");
        if self.source(&wanted).is_some_and(has_topology) {
            self.switch_main(&wanted);
            return Ok(());
        }
        let Some(flavour) = all.iter().find(|flavour| flavour.path == wanted).or(all.iter().find(named)) else {
            let known = listed(all.iter().map(|flavour| &flavour.path), "and");
            return Err(Cause::UnknownTopology
                .because(format!("`{file}` is not among this template's topologies, which are {known}")));
        };
        self.switch_main(&flavour.path);
        Ok(())
    }

    /// Each topology keeps its own positions.
    pub(super) fn switch_main(&mut self, path: &str) {
        if path == self.main {
            return;
        }
        let drawing = self.other_drawings.remove(path).unwrap_or_default();
        self.other_drawings.insert(std::mem::replace(&mut self.main, path.into()), self.drawing.replace(drawing));
        self.analysis = self.analyse();
        self.drawn = self.analysis.clone();
        self.drawing.get_mut().follow(None, &self.drawn.graph);
        self.selection = Selection::default();
    }

    /// A topology keeps its positions when its file is renamed. They also stay under the old name, for an undo.
    pub(super) fn carry_drawing(&mut self, from: &str, to: &str) {
        if let Some(drawing) = self.other_drawings.get(from).cloned() {
            self.other_drawings.insert(to.into(), drawing);
        }
    }

    /// Where the nodes of the shown topology stand. While its text is not YAML, where they stood before.
    #[doc(hidden)]
    pub fn positions(&self) -> Vec<(String, Point)> {
        let scene = self.scene();
        if self.is_stale() { self.drawing.borrow().positions() } else { scene.positions() }
    }

    /// The positions in each topology that has been shown before, by its path.
    #[doc(hidden)]
    pub fn other_positions(&self) -> Vec<(String, Vec<(String, Point)>)> {
        let is_other = |path: &str| path != self.main && self.library.contents.contains_key(path);
        let others = self.other_drawings.iter().filter(|(path, _)| is_other(path));
        others.map(|(path, drawing)| (path.clone(), drawing.positions())).collect()
    }

    /// Takes back what [`other_positions`](Self::other_positions) gave.
    #[doc(hidden)]
    pub fn restore_other_positions(&mut self, others: &[(String, Vec<(String, Point)>)]) {
        self.other_drawings = others.iter().map(|(path, at)| (path.clone(), Drawing::restored(at))).collect();
    }

    /// The file that the project was opened at. It is the main file until another topology is shown.
    #[doc(hidden)]
    pub fn entry(&self) -> &str {
        &self.entry
    }

    /// The entry file first.
    #[doc(hidden)]
    pub fn flavours(&self) -> Vec<Flavour> {
        let workspace = self.analysis.workspace();
        let has_own = |document: &&Arc<Document>| {
            let has_nodes = document.model.topology.as_ref().is_some_and(|topology| !topology.nodes.is_empty());
            document.path == self.entry
                || document.path == self.main
                || (has_nodes && !document.rules().merges_topologies)
        };
        let flavour = |document: &Arc<Document>| {
            let label = document.root.as_ref().and_then(flavour_id).filter(|_| document.path != self.entry);
            Flavour { path: document.path.clone(), label: label.unwrap_or(file_name(&document.path)).into() }
        };
        let mut all: Vec<_> = workspace.own().filter(has_own).map(flavour).collect();
        all.sort_by_key(|flavour| (flavour.path != self.entry, flavour.path.clone()));
        all
    }

    /// The files at hand whose topology can stand in for this node.
    #[doc(hidden)]
    pub fn substitutes(&self, node: &str) -> Vec<Flavour> {
        let (graph, types) = (&self.drawn.graph, &self.drawn.graph.types);
        let Some(id) = graph.find(node).and_then(|node| graph.nodes[node].type_id) else { return Vec::new() };
        let flavour = |(path, content): (&String, &Content)| {
            let source = (path::is_yaml(path) && *path != self.main).then(|| content.decoded().ok())??;
            let is_likely =
                source.text().contains("substitution_mappings") && source.text().contains(types.short_name(id));
            let root = is_likely.then(|| parse(&source, FileId(0)).root)??;
            let mapped = root
                .entries()
                .iter()
                .find_map(|entry| entry.value.get("substitution_mappings")?.get("node_type")?.text())?;
            let is_meant = mapped.rsplit(':').next() == Some(&types.def(id).name)
                || types.lookup_in_main(Kind::Node, mapped).found() == Some(id);
            is_meant.then(|| Flavour { path: path.clone(), label: flavour_id(&root).unwrap_or(file_name(path)).into() })
        };
        self.library.contents.iter().filter_map(flavour).collect()
    }

    /// The same files, and a new main file that imports the present one and has no nodes yet.
    #[doc(hidden)]
    pub fn new_topology(&self) -> Project {
        let main = self.analysis.workspace().main();
        let names =
            std::iter::once("topology.yaml".into()).chain((2..).map(|number| format!("topology-{number}.yaml")));
        let path = names
            .map(|name: String| join(folder(&main.path), &name))
            .find(|path| !self.library.exists(path))
            .unwrap_or_default();
        let (head, nodes) = main.new_importer();
        let text = format!("{}\n\n{}\n", Value::to_yaml(&head).trim_end(), nodes.to_yaml().trim_end());
        let mut library = Library::default();
        library.contents = self.library.contents.clone();
        library.contents.insert(path.clone(), Content::Text(Source::new(text)));
        Project::new(library, path, None)
    }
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

pub(super) type Drawings = BTreeMap<String, Drawing>;
