//! Steps that can be undone. Running a transaction gives the one that takes it back.

use std::collections::VecDeque;
use std::sync::Arc;

use tosca_analysis::files::Content;
use tosca_analysis::model::{Item, Part};
use tosca_analysis::point::Point;
use tosca_ide::selection::Selection;
use tosca_ide::{Edit, Effect};
use tosca_syntax::sorted;
use tosca_syntax::source::{TextEdit, apply_edits, limits};

use super::Project;
use super::view::Clipboard;

enum Action {
    Edit(String, TextEdit),
    /// Makes, replaces or removes a file.
    Put(String, Option<Content>),
    Place(String, Option<Point>),
    Start(Start),
    /// Sets the nodes that are cut and wait to be pasted.
    Hold(Option<Clipboard>),
}

/// The files that a project starts from.
struct Start {
    entry: String,
    main: String,
    /// They are the same files under other names, and so have the same positions.
    is_move: bool,
}

#[derive(Default)]
pub(super) struct Transaction {
    /// They run from the last to the first.
    actions: Vec<Action>,
    /// The topology that was shown, and what was selected in it.
    main: String,
    selection: Selection,
    /// More typing may join it.
    pub is_typing: bool,
}

impl Transaction {
    pub fn paths(&self) -> Vec<String> {
        let paths = self.actions.iter().filter_map(|action| match action {
            Action::Edit(path, _) | Action::Put(path, _) => Some(path.clone()),
            Action::Place(..) | Action::Start(_) | Action::Hold(_) => None,
        });
        sorted::distinct(paths)
    }
}

/// What a [`Project`] can undo and redo.
#[derive(Default)]
pub struct History {
    pub(super) past: VecDeque<Transaction>,
    pub(super) future: Vec<Transaction>,
    revision: u64,
}

impl History {
    /// Counts the changes since the project was opened.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether a node has been moved without a change to a file, in a step that can still be undone.
    pub fn has_moves(&self) -> bool {
        self.past.iter().any(|step| step.actions.iter().all(|action| matches!(action, Action::Place(..))))
    }

    pub(super) fn record(&mut self, undo: Transaction) {
        if undo.actions.is_empty() {
            return;
        }
        self.revision += 1;
        self.future.clear();
        if self.past.len() >= limits::HISTORY {
            self.past.pop_front();
        }
        self.past.push_back(undo);
    }

    pub(super) fn clear(&mut self) {
        self.past.clear();
        self.future.clear();
    }
}

impl Project {
    /// Makes the last two steps undo as one.
    pub fn join_last_steps(&mut self) {
        if let [.., earlier, later] = self.history.past.make_contiguous() {
            earlier.actions.append(&mut later.actions);
            earlier.main = later.main.clone();
            self.history.past.pop_back();
        }
    }

    /// A transaction that will bring back what is shown and selected now.
    pub(super) fn begin(&self) -> Transaction {
        Transaction { main: self.config.main.clone(), selection: self.view.selection.clone(), ..Transaction::default() }
    }

    pub(super) fn commit(&mut self, Edit { files, effects }: Edit) -> Vec<String> {
        let mut undo = self.begin();
        for (path, content) in files {
            // A feature may have read the file from the disk by itself.
            _ = self.store.load(&path);
            self.put(&path, content, &mut undo);
        }
        effects.into_iter().for_each(|effect| self.take_effect(effect, &mut undo));
        self.settle();
        let paths = undo.paths();
        self.history.record(undo);
        paths
    }

    fn take_effect(&mut self, effect: Effect, undo: &mut Transaction) {
        match effect {
            Effect::FileMoved { from, to } => {
                Arc::make_mut(&mut self.store.archive).follow(&from, &to);
                self.view.follow_file(&from, &to);
                let moved = |path: &String| if *path == from { to.clone() } else { path.clone() };
                let start = Start { entry: moved(&self.config.entry), main: moved(&self.config.main), is_move: true };
                self.start_at(start, undo);
            }
            Effect::EntryChosen(path) => self.start_at(Start { entry: path.clone(), main: path, is_move: false }, undo),
            Effect::Renamed { from, to } => {
                if let (Item::Part(Part::Node, old), Some(new)) = (&from, to.name())
                    && old != new
                {
                    let at = self.view.position(old);
                    self.place(old, None, undo);
                    self.place(new, at, undo);
                }
                self.view.selection.follow_rename(&from, &to);
            }
            Effect::NodePlaced(node, at) => self.place(&node, Some(at), undo),
            Effect::Cut(cut) => self.hold(cut.map(|cut| Clipboard { cut, scene: self.placed() }), undo),
        }
    }

    /// Returns the transaction that changes it back.
    pub(super) fn run(&mut self, transaction: Transaction) -> Transaction {
        self.switch_main(&transaction.main);
        let mut inverse = self.begin();
        for action in transaction.actions.into_iter().rev() {
            match action {
                Action::Edit(path, edit) => self.edit_text(&path, vec![edit], &mut inverse),
                Action::Put(path, content) => self.put(&path, content, &mut inverse),
                Action::Place(node, at) => self.place(&node, at, &mut inverse),
                Action::Start(start) => self.start_at(start, &mut inverse),
                Action::Hold(cut) => self.hold(cut, &mut inverse),
            }
        }
        self.view.selection = transaction.selection;
        self.history.revision += 1;
        self.settle();
        inverse
    }

    fn start_at(&mut self, Start { entry, main, is_move }: Start, undo: &mut Transaction) {
        let entry = std::mem::replace(&mut self.config.entry, entry);
        undo.actions.push(Action::Start(Start { entry, main: self.config.main.clone(), is_move }));
        if is_move {
            self.config.main = main;
        } else {
            self.switch_main(&main);
        }
        undo.main = self.config.main.clone();
        self.is_behind = true;
    }

    pub(super) fn edit_text(&mut self, path: &str, edits: Vec<TextEdit>, undo: &mut Transaction) {
        if let Some(old) = self.store.contents.get(path).and_then(|content| content.decoded().ok()) {
            self.put(path, Some(Content::Text(old.with_text(apply_edits(old.text(), edits)))), undo);
        }
    }

    /// The history keeps only the part of a text that differs.
    fn put(&mut self, path: &str, content: Option<Content>, undo: &mut Transaction) {
        let old = self.store.put(path, content.clone());
        if old == content {
            return;
        }
        self.is_behind = true;
        undo.actions.push(match (old, content) {
            (Some(Content::Text(old)), Some(Content::Text(new))) if old.is_saved_like(&new) => {
                Action::Edit(path.into(), TextEdit::between(new.text(), old.text()))
            }
            (old, _) => Action::Put(path.into(), old),
        });
    }

    fn hold(&mut self, cut: Option<Clipboard>, undo: &mut Transaction) {
        undo.actions.push(Action::Hold(std::mem::replace(&mut self.view.clipboard, cut)));
    }

    fn place(&mut self, node: &str, at: Option<Point>, undo: &mut Transaction) {
        let old = self.view.place(node, at);
        if old != at {
            undo.actions.push(Action::Place(node.into(), old));
        }
    }
}
