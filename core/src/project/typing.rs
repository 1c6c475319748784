//! Text that is typed in the YAML pane, and help for whoever types it.

use super::{Drawing, History, Project, Step};
use crate::assist::Completion;
use crate::dialect::Document;
use crate::report::Place;
use crate::source::{EditorChange, EditorPosition, Source, Span};
use crate::workspace::Content;

#[doc(hidden)]
impl Project {
    /// Takes in what was typed, without analysing it. The changes all refer to the text before them.
    /// `joins` makes them one step with the typing before.
    pub fn type_in(&mut self, path: &str, changes: &[EditorChange], joins: bool) {
        let Some(source) = self.source(path).filter(|source| source.bad_byte().is_none()) else { return };
        let earlier = self.history.past.pop_back_if(|step| joins && step.is_typing);
        let mut undo = earlier.unwrap_or_else(|| self.step());
        undo.is_typing = true;
        self.edit_text(path, changes.iter().map(|change| source.lines().edit_from_editor(change)).collect(), &mut undo);
        if !undo.is_empty() {
            self.revision += 1;
            self.history.record(undo);
        }
    }

    /// Gives the entry file another text and forgets the history. Nodes that stay keep their places.
    pub fn replace_text(&mut self, text: &str) {
        self.history = History::default();
        if self.main != self.entry && self.entry_text() == text {
            return;
        }
        self.switch_main(&self.entry.clone());
        let source = self.source(&self.main).map(|old| old.with_text(text.into()));
        let source = source.filter(|source| !source.is_edited_blindly()).unwrap_or_else(|| Source::new(text));
        self.library.broken_archive = None;
        self.put(&self.main.clone(), Some(Content::Text(source)), &mut Step::default());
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

    /// `None` for a file that is not part of the topology, or whose text has not been analysed.
    pub(super) fn analysed(&self, path: &str) -> Option<&Document> {
        let document = self.analysis.workspace().own().find(|document| document.path == path)?;
        (!self.is_behind && !self.is_stale()).then_some(&**document)
    }

    fn span_at(&self, path: &str, at: EditorPosition) -> Option<Span> {
        let document = self.analysed(path)?;
        let offset = document.source.lines().editor_offset(at);
        Some(Span::new(document.file, offset..offset))
    }

    /// Where the word at the cursor starts, and what could stand there.
    pub fn completions(&self, path: &str, at: EditorPosition) -> Option<(EditorPosition, Vec<Completion>)> {
        let (source, document) =
            (self.source(path)?, self.drawn.workspace().own().find(|document| document.path == path)?);
        let (start, found) = self.assistant().completions(document.file, &source, source.lines().editor_offset(at))?;
        Some((source.lines().editor_position(start), found))
    }

    /// The word at a place, with a title and a text about it.
    pub fn hover(&self, path: &str, at: EditorPosition) -> Option<(Place, String, String)> {
        self.assistant().hover(self.span_at(path, at)?).map(|(span, title, text)| (self.place_of(span), title, text))
    }

    /// Where the name at a place is defined. A built-in definition can be read, too.
    pub fn definition(&self, path: &str, at: EditorPosition) -> Option<Place> {
        self.assistant().definition(self.span_at(path, at)?).map(|(_, origin)| self.place_of(origin))
    }
}
