//! Text that is typed in an editor, or that a host page sets.

use tosca_analysis::files::Content;
use tosca_syntax::source::{EditorChange, Source};

use super::Project;

impl Project {
    /// Takes in what was typed, as a step of the history, and leaves the analysis to [`settle`](Self::settle). The
    /// changes all refer to the text before them. `joins` makes them one step with the typing before.
    /// Returns the paths of the files that changed.
    pub fn type_in(&mut self, path: &str, changes: &[EditorChange], joins: bool) -> Vec<String> {
        let Some(source) = self.store.source(path).filter(|source| source.bad_byte().is_none()) else {
            return Vec::new();
        };
        let earlier = self.history.past.pop_back_if(|step| joins && step.is_typing);
        let mut undo = earlier.unwrap_or_else(|| self.begin());
        undo.is_typing = true;
        self.edit_text(path, changes.iter().map(|change| source.lines().edit_from_editor(change)).collect(), &mut undo);
        self.history.record(undo);
        vec![path.into()]
    }

    /// The text of the file that the project starts from, whichever topology is shown.
    pub fn entry_text(&self) -> String {
        self.source(&self.config.entry).map(|source| source.text().into()).unwrap_or_default()
    }

    /// Gives the entry file another text and forgets the history. Nodes that stay keep their places.
    pub fn replace_text(&mut self, text: &str) {
        self.history.clear();
        if self.config.main != self.config.entry && self.entry_text() == text {
            return;
        }
        let entry = self.config.entry.clone();
        self.switch_main(&entry);
        let source = self.source(&entry).map(|old| old.with_text(text.into()));
        let source = source.filter(|source| !source.is_edited_blindly()).unwrap_or_else(|| Source::new(text));
        self.update(|store, _| {
            store.broken_archive = None;
            store.put(&entry, Some(Content::Text(source)));
        });
        // It is another topology, which only happens to share some names.
        if self.topology().graph.names().filter(|name| self.view.position(name).is_none()).count() > 1 {
            self.view.lay_out_afresh(&self.drawn);
        }
    }
}
