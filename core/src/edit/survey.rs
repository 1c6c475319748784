//! Where names refer to definitions, in all the files that a rename can reach.

use std::sync::Arc;

use crate::check::{Mentions, mentions};
use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::HashMap;
use crate::model::Item;
use crate::source::{FileId, path};
use crate::types::Types;
use crate::workspace::{Library, Workspace};

/// The mentions in a topology and, if types are concerned, in every other file at hand.
pub(super) struct Survey {
    pub mentions: Mentions,
    pub documents: HashMap<FileId, Arc<Document>>,
}

impl Survey {
    pub fn new(graph: &Graph, library: &mut Library, item: &Item) -> Self {
        let mut survey = Self { mentions: Mentions::default(), documents: HashMap::default() };
        survey.add(graph);
        let main = &graph.types.workspace.main().path;
        let others: Vec<_> =
            library.contents.keys().filter(|other| path::is_yaml(other) && *other != main).cloned().collect();
        for other in others.iter().filter(|_| matches!(item, Item::Type(..))) {
            let known = survey.documents.get(&library.id(other));
            if known.is_none_or(|document| document.model.topology.is_some()) {
                // A flavour may lean on the imports of the file that imports it.
                let entry = if known.is_some() { main } else { other };
                survey.add(&Graph::new(Types::new(Workspace::load(library, other, entry))));
            }
        }
        survey
    }

    fn add(&mut self, graph: &Graph) {
        let Mentions { resolved, qualifiers, strays } = mentions(graph);
        self.mentions.resolved.extend(resolved);
        self.mentions.qualifiers.extend(qualifiers);
        self.mentions.strays.extend(strays);
        self.documents.extend(graph.types.workspace.documents.iter().map(|document| (document.file, document.clone())));
    }
}
