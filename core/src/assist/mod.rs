//! Answers for someone who is editing: which types there are, what a node can be given, and where
//! a wire can go. It changes nothing; it proposes operations.

mod fields;
mod growing;
mod inspector;
mod library;
mod palette;
mod ranking;
mod wiring;

pub use fields::{Control, Field};
pub use inspector::{EdgeDetails, NodeDetails, RequirementDetails};
pub use library::{Connection, Member, TypeDetails, TypeKey, TypeRow};
pub use palette::{PaletteGroup, PaletteType};
pub use wiring::{Offer, Questions};

use crate::diagnostic::Diagnostic;
use crate::edit::Op;
use crate::graph::Graph;
use crate::scene::EdgeId;

#[derive(Clone, Copy)]
pub struct Assistant<'a> {
    graph: &'a Graph,
    diagnostics: &'a [Diagnostic],
}

impl<'a> Assistant<'a> {
    pub(crate) fn new(graph: &'a Graph, diagnostics: &'a [Diagnostic]) -> Self {
        Self { graph, diagnostics }
    }

    /// The main file's language, for people.
    pub fn language(self) -> Option<&'static str> {
        let main = self.graph.types.workspace.main();
        main.version.as_ref().map(|_| main.rules().title)
    }

    /// The main file and the files that it imports.
    pub fn documents(self) -> Vec<String> {
        self.graph.types.workspace.own().map(|document| document.path.clone()).collect()
    }

    /// Each node's location, in the order of the scene's cards.
    pub fn locations(self) -> Vec<Option<String>> {
        self.graph
            .locations()
            .effective
            .iter()
            .map(|claim| claim.as_ref().map(|claim| claim.location.to_string()))
            .collect()
    }

    pub fn can_import_locations(self) -> bool {
        let workspace = &self.graph.types.workspace;
        workspace.main().location_profile().is_some_and(|profile| workspace.index(profile.file).is_none())
    }

    pub fn missing_imports(self) -> Vec<String> {
        self.graph.types.workspace.missing.iter().map(|import| import.location.to_string()).collect()
    }

    /// The operations that delete these nodes and edges.
    pub fn removal(self, nodes: &[String], edges: &[EdgeId]) -> Vec<Op> {
        let mut edges: Vec<_> =
            edges.iter().filter(|id| !nodes.contains(&id.source) && !nodes.contains(&id.target)).cloned().collect();
        // Removing an edge renumbers those after it.
        edges.sort_by_key(|id| std::cmp::Reverse(id.index));
        let disconnect = |EdgeId { source, index, requirement, target }| Op::Disconnect {
            source,
            requirement,
            target: Some(target),
            index: Some(index),
        };
        edges
            .into_iter()
            .map(disconnect)
            .chain(nodes.iter().map(|node| Op::RemoveNode { node: node.clone() }))
            .collect()
    }
}

/// The first sentence or line of a description.
fn summary(description: &str) -> String {
    let paragraph =
        description.split("\n\n").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    paragraph.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
}
