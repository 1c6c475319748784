//! Help for someone who types in the YAML pane.

use super::Project;
use crate::assist::Completion;
use crate::report::Place;
use crate::source::{EditorPosition, Span};

#[doc(hidden)]
impl Project {
    /// `None` in a file that is not part of the topology, or whose text has not been analysed.
    fn span_at(&self, path: &str, at: EditorPosition) -> Option<Span> {
        let document = self
            .analysis
            .workspace()
            .own()
            .find(|document| document.path == path)
            .filter(|_| !self.is_behind && !self.is_stale())?;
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
