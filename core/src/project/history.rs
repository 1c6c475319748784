//! Steps that can be undone. Running a step gives the step that takes it back.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::clipboard::Cut;
use super::{Project, Selection};
use crate::layout::Point;
use crate::source::{TextEdit, apply_edits, limits};
use crate::workspace::Content;

enum Action {
    Edit(String, TextEdit),
    /// Makes, replaces or removes a file.
    Put(String, Option<Content>),
    Place(String, Option<Point>),
    Start(Start),
    /// Sets the nodes that are cut and wait to be pasted.
    Hold(Option<Arc<Cut>>),
}

/// The files that a project starts from.
pub(super) struct Start {
    pub entry: String,
    pub main: String,
    /// They are the same files under other names, and so have the same drawing.
    pub is_move: bool,
}

#[derive(Default)]
pub(super) struct Step {
    /// They run from the last to the first.
    actions: Vec<Action>,
    /// The topology that was shown, and what was selected in it.
    main: String,
    selection: Selection,
    /// More typing may join it.
    pub is_typing: bool,
}

impl Step {
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    pub fn only_moves(&self) -> bool {
        self.actions.iter().all(|action| matches!(action, Action::Place(..)))
    }

    pub fn paths(&self) -> Vec<String> {
        let paths = self.actions.iter().filter_map(|action| match action {
            Action::Edit(path, _) | Action::Put(path, _) => Some(path.clone()),
            Action::Place(..) | Action::Start(_) | Action::Hold(_) => None,
        });
        paths.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

#[derive(Default)]
pub(super) struct History {
    pub past: VecDeque<Step>,
    pub future: Vec<Step>,
}

impl History {
    pub fn record(&mut self, undo: Step) {
        self.future.clear();
        if self.past.len() >= limits::HISTORY {
            self.past.pop_front();
        }
        self.past.push_back(undo);
    }
}

impl Project {
    /// Makes the last two steps undo as one.
    #[doc(hidden)]
    pub fn join_last_steps(&mut self) {
        if let [.., earlier, later] = self.history.past.make_contiguous() {
            earlier.actions.append(&mut later.actions);
            earlier.main = later.main.clone();
            self.history.past.pop_back();
        }
    }

    /// A step that will bring back what is shown and selected now.
    pub(super) fn step(&self) -> Step {
        Step { main: self.main.clone(), selection: self.selection.clone(), ..Step::default() }
    }

    /// Returns the paths that changed, and the step that changes them back.
    pub(super) fn run(&mut self, step: Step) -> (Vec<String>, Step) {
        self.switch_main(&step.main);
        let mut inverse = self.step();
        for action in step.actions.into_iter().rev() {
            match action {
                Action::Edit(path, edit) => self.edit_text(&path, vec![edit], &mut inverse),
                Action::Put(path, content) => self.put(&path, content, &mut inverse),
                Action::Place(node, at) => self.place(&node, at, &mut inverse),
                Action::Start(start) => self.start_at(start, &mut inverse),
                Action::Hold(cut) => self.hold(cut, &mut inverse),
            }
        }
        self.selection = step.selection;
        self.revision += 1;
        self.settle();
        (inverse.paths(), inverse)
    }

    pub(super) fn start_at(&mut self, Start { entry, main, is_move }: Start, undo: &mut Step) {
        undo.actions.push(Action::Start(Start {
            entry: std::mem::replace(&mut self.entry, entry),
            main: self.main.clone(),
            is_move,
        }));
        if is_move {
            self.main = main;
        } else {
            self.switch_main(&main);
        }
        undo.main = self.main.clone();
        self.is_behind = true;
    }

    pub(super) fn edit_text(&mut self, path: &str, edits: Vec<TextEdit>, undo: &mut Step) {
        if let Some(old) = self.library.contents.get(path).and_then(|content| content.decoded().ok()) {
            self.put(path, Some(Content::Text(old.with_text(apply_edits(old.text(), edits)))), undo);
        }
    }

    /// The history keeps only the part of a text that differs.
    pub(super) fn put(&mut self, path: &str, content: Option<Content>, undo: &mut Step) {
        let old = match &content {
            Some(content) => self.library.contents.insert(path.into(), content.clone()),
            None => {
                self.library.removed.insert(path.into());
                self.library.contents.remove(path)
            }
        };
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

    pub(super) fn hold(&mut self, cut: Option<Arc<Cut>>, undo: &mut Step) {
        undo.actions.push(Action::Hold(std::mem::replace(&mut self.cut, cut)));
    }

    pub(super) fn place(&mut self, node: &str, at: Option<Point>, undo: &mut Step) {
        let old = self.drawing.get_mut().place(node, at);
        if old != at {
            undo.actions.push(Action::Place(node.into(), old));
        }
    }
}
