//! Cutting and pasting nodes. Together they are a move: the nodes come back with their wires, groups and comments.

use std::sync::Arc;

use super::{Project, Step};
use crate::diagnostic::Refusal;
use crate::edit::{self, Fragment, Op, Tie, Wires};
use crate::hashed::IndexMap;
use crate::layout::{Point, Rect};
use crate::model::Item;
use crate::source::Source;
use crate::syntax::Excerpt;

/// Nodes that have been cut and not yet pasted. The history keeps it, so undoing either step sets it right.
pub(super) struct Cut {
    /// What went to the clipboard.
    yaml: String,
    /// The topology that they came from.
    main: String,
    cards: IndexMap<String, Rect>,
    ties: Vec<Tie>,
    files: Vec<CutFile>,
}

struct CutFile {
    path: String,
    before: Source,
    after: Source,
}

/// What pasting a text would add.
pub struct Pasting {
    /// Each node's name in the topology, and where its original is or was drawn.
    pub nodes: Vec<(String, Option<Rect>)>,
    /// They were cut from this topology.
    pub is_move: bool,
}

/// What pasting has done.
pub struct Pasted {
    pub paths: Vec<String>,
    /// The wires and memberships of cut nodes that could not be put back, for people.
    pub left_out: Vec<String>,
}

#[doc(hidden)]
impl Project {
    /// Removes nodes with the comments that [`copy`](crate::assist::Assistant::copy) takes along.
    pub fn cut(&mut self, names: &[String]) -> Result<Vec<String>, Refusal> {
        self.transact(|project, undo| {
            project.require_yaml()?;
            let analysis = project.analysis.clone();
            let graph = &analysis.graph;
            let scene = project.scene();
            let yaml = project.assistant().copy(names);

            let homes: Vec<_> = names.iter().filter_map(|name| graph.home(&Item::node(name))).collect();
            for document in analysis.workspace().own() {
                let own = homes.iter().filter(|(home, _)| home.file == document.file);
                let paths: Vec<_> = own.map(|(_, path)| path.clone()).collect();
                let root = document.root.as_ref().filter(|_| !paths.is_empty());
                if let Some(source) = root.and_then(|root| Excerpt::take_comments(&document.source, root, &paths)) {
                    project.write([(document.path.clone(), source)].into(), undo);
                }
            }
            let removals: Vec<_> = names.iter().map(|node| Op::RemoveNode { node: node.clone() }).collect();
            project.perform(&removals, &[], undo)?;

            let changed = undo.paths();
            let files = analysis.workspace().own().filter(|document| changed.contains(&document.path));
            let files = files.filter_map(|document| {
                let after = project.source(&document.path)?;
                Some(CutFile { path: document.path.clone(), before: document.source.clone(), after })
            });
            let cut = Cut {
                yaml,
                main: project.main.clone(),
                cards: names.iter().filter_map(|name| Some((name.clone(), scene.card(name)?.rect))).collect(),
                ties: edit::ties(graph, names),
                files: files.collect(),
            };
            project.hold(Some(Arc::new(cut)), undo);
            Ok(())
        })
    }

    /// The cut that gave this text. A system's clipboard may change its line ends.
    fn cut_of(&self, yaml: &str) -> Option<Arc<Cut>> {
        self.cut.clone().filter(|cut| cut.yaml.lines().eq(yaml.lines()))
    }

    /// `None` if the text is not node templates.
    pub fn pasting(&self, yaml: &str) -> Option<Pasting> {
        let fragment = Fragment::new(&self.drawn.graph, yaml).ok()?;
        let cut = self.cut_of(yaml).filter(|cut| cut.main == self.main);
        let scene = self.scene();
        let original = |name: &str| match &cut {
            Some(cut) => cut.cards.get(name).copied(),
            None => scene.card(name).map(|card| card.rect),
        };
        let nodes = fragment.names.into_iter().map(|(old, new)| (new, original(&old))).collect();
        Some(Pasting { nodes, is_move: cut.is_some() })
    }

    /// Adds the nodes of a text, and in the same step does what [`apply_and_place`](Self::apply_and_place) does.
    pub fn paste(&mut self, yaml: &str, ops: &[Op], places: &[(String, Point)]) -> Result<Pasted, Refusal> {
        let mut left_out = Vec::new();
        let paths = self.transact(|project, undo| {
            project.require_yaml()?;
            let fragment = Fragment::new(&project.analysis.graph, yaml)?;
            match project.cut_of(yaml) {
                Some(cut) => left_out = project.put_back(&cut, &fragment, undo)?,
                None => project.write(fragment.add_to(&project.analysis.graph, Wires::OfNewNodes)?, undo),
            }
            project.perform(ops, places, undo)
        })?;
        Ok(Pasted { paths, left_out })
    }

    /// Returns the ties that it had to leave out.
    fn put_back(&mut self, cut: &Cut, fragment: &Fragment, undo: &mut Step) -> Result<Vec<String>, Refusal> {
        self.hold(None, undo);
        let is_home = cut.main == self.main;
        let keeps_names = fragment.names.iter().all(|(old, new)| old == new);
        let is_untouched = |file: &CutFile| self.source(&file.path).as_ref() == Some(&file.after);
        if is_home && keeps_names && cut.files.iter().all(is_untouched) {
            self.write(cut.files.iter().map(|file| (file.path.clone(), file.before.clone())).collect(), undo);
            return Ok(Vec::new());
        }
        self.write(fragment.add_to(&self.analysis.graph, Wires::All)?, undo);
        let mut left_out = Vec::new();
        for tie in &cut.ties {
            self.settle();
            let name = fragment.names.get(&tie.node).filter(|_| is_home);
            match name.and_then(|name| tie.restore(&self.analysis.graph, name)) {
                Some(texts) => self.write(texts, undo),
                None => left_out.push(tie.describe()),
            }
        }
        Ok(left_out)
    }
}
