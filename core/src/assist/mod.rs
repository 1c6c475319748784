//! Answers for someone who is editing: which types there are, what a node can be given, and where
//! a wire can go. It changes nothing; it proposes operations.

mod adding;
mod compare;
mod completion;
mod constraints;
mod fields;
mod forms;
mod functions;
mod growing;
mod inputs;
mod inspector;
mod library;
mod orphans;
mod outlined;
mod palette;
mod ranking;
mod references;
mod spelling;
mod starters;
mod values;
mod wiring;
mod workflows;

use std::sync::{LazyLock, OnceLock};

pub use adding::Adder;
pub(crate) use compare::compare;
pub use compare::{Changed, Difference};
pub use completion::Completion;
pub use fields::{Control, Field};
pub use functions::FunctionChoice;
pub use growing::Proposal;
pub use inspector::{EdgeDetails, NodeDetails, RequirementDetails};
pub use library::{Connection, Member, TypeDetails, TypeRow};
pub use orphans::Orphan;
pub use palette::{PaletteGroup, PaletteType};
pub use references::Referrer;
pub use starters::{NEW_1_3, NEW_2_0, NEW_BLUEPRINT, Starter};
pub use wiring::{Offer, Questions};
pub use workflows::Flow;

use crate::check::{Mentions, mentions};
use crate::convert;
use crate::diagnostic::Diagnostic;
use crate::edit::Op;
use crate::graph::Graph;
use crate::hashed::HashMap;
use crate::model::Item;
use crate::scene::EdgeId;
use crate::syntax::{self, Step};
use crate::workspace::Library;

#[derive(Clone, Copy)]
pub struct Assistant<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) diagnostics: &'a [Diagnostic],
    pub(crate) library: &'a Library,
    pub(crate) offered: Option<&'a [String]>,
    pub(crate) mentions: &'a OnceLock<Mentions>,
}

/// One line about a word of the language; empty for any other word.
pub fn explained(word: &str) -> &'static str {
    static GLOSSARY: LazyLock<HashMap<String, String>> =
        LazyLock::new(|| syntax::data(include_str!("../../profiles/glossary.yaml")).unwrap_or_default());
    GLOSSARY.get(word).map_or("", String::as_str)
}

impl<'a> Assistant<'a> {
    fn mentions(self) -> &'a Mentions {
        self.mentions.get_or_init(|| mentions(self.graph))
    }

    /// The main file's language, for people.
    pub fn language(self) -> Option<&'static str> {
        let main = self.graph.types.workspace.main();
        main.version.as_ref().map(|_| main.rules().title)
    }

    /// Whether the main file is of a version before this one, given by its standard name.
    pub fn can_convert_to(self, version: &str) -> bool {
        convert::is_older_than(self.graph.types.workspace.main(), version)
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

    /// The operation that adds an import to the main file.
    pub fn importing(self, location: &str) -> Op {
        let main = self.graph.types.workspace.main();
        let count = main.root.as_ref().and_then(|root| root.get("imports")).map_or(0, |imports| imports.items().len());
        Op::set_text(Item::File, vec!["imports".into(), Step::Index(count)], location)
    }

    pub fn missing_imports(self) -> Vec<String> {
        self.graph.types.workspace.missing.iter().map(|import| import.location.to_string()).collect()
    }

    /// The operations that delete these items and edges.
    pub fn removal(self, items: &[Item], edges: &[EdgeId]) -> Vec<Op> {
        let mut edges: Vec<_> = edges
            .iter()
            .filter(|id| !items.contains(&Item::node(&id.source)) && !items.contains(&Item::node(&id.target)))
            .cloned()
            .collect();
        // Removing an edge renumbers those after it.
        edges.sort_by_key(|id| std::cmp::Reverse(id.index));
        let disconnect = |EdgeId { source, index, requirement, target }| Op::Disconnect {
            source,
            requirement,
            target: Some(target),
            index: Some(index),
        };
        edges.into_iter().map(disconnect).chain(items.iter().map(|item| Op::Remove { item: item.clone() })).collect()
    }
}

/// Whether each word of a search is in one of the texts, whatever its case.
pub fn answers(search: &str, texts: [&str; 2]) -> bool {
    let text = texts.join(" ").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// The first sentence or line of a description.
fn summary(description: &str) -> String {
    let paragraph =
        description.split("\n\n").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    paragraph.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
}
