//! Offsets as lines and columns: for people, and for the YAML pane.
//!
//! LF, CR LF and a lone CR each end a line. CodeMirror counts UTF-16 units and keeps no line
//! ends, so its places cross as [`EditorPosition`]s and are converted only here.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::TextEdit;

/// Each line of a text, with its line end.
pub fn lines_with_ends(text: &str) -> impl Iterator<Item = &str> {
    let starts = starts(text);
    let line = move |index: usize| {
        Some(&text[*starts.get(index)? as usize..starts.get(index + 1).map_or(text.len(), |next| *next as usize)])
    };
    (0..).map_while(line).filter(|line| !line.is_empty())
}

/// Both count from 1; the column counts Unicode scalar values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The line counts from 1; `unit` counts UTF-16 units from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EditorPosition {
    pub line: usize,
    pub unit: usize,
}

/// A change as the YAML pane sees it. Every line of `text` ends in LF.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EditorChange {
    pub from: EditorPosition,
    pub to: EditorPosition,
    pub text: String,
}

fn starts(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    std::iter::once(0)
        .chain(memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at as u32 + 1))
        .collect()
}

/// Characters are counted ahead for blocks of this many bytes, so that a column far along a line is quick to find.
const BLOCK_BYTES: usize = 256;

/// How long some UTF-8 is in other units.
#[derive(Clone, Copy, Debug, Default)]
struct Length {
    scalars: usize,
    utf16: usize,
}

impl Length {
    /// With more bytes, which may start or end inside a character.
    fn plus(self, bytes: &[u8]) -> Self {
        let scalars = bytes.iter().filter(|byte| !(0x80..0xC0).contains(*byte)).count();
        let pairs = bytes.iter().filter(|byte| **byte >= 0xF0).count();
        Self { scalars: self.scalars + scalars, utf16: self.utf16 + scalars + pairs }
    }
}

#[derive(Debug)]
pub(super) struct LineIndex {
    starts: Vec<u32>,
    /// The length of the text before each block. Only a text with a long line needs it.
    blocks: OnceLock<Vec<Length>>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self { starts: starts(text), blocks: OnceLock::new() }
    }
}

/// The lines of one text. A place outside the text is moved to the nearest one inside.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    starts: &'a [u32],
    blocks: &'a OnceLock<Vec<Length>>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, index: &'a LineIndex) -> Self {
        Self { text, starts: &index.starts, blocks: &index.blocks }
    }

    /// The length of what stands before `offset` on its line.
    fn length_before(self, offset: usize) -> Length {
        let bytes = self.text.as_bytes();
        let start = self.start(offset);
        let end = self.text.floor_char_boundary(offset);
        if end - start <= 2 * BLOCK_BYTES {
            return Length::default().plus(&bytes[start..end]);
        }
        let blocks = self.blocks.get_or_init(|| {
            let ends = bytes.chunks(BLOCK_BYTES).scan(Length::default(), |length, block| {
                *length = length.plus(block);
                Some(*length)
            });
            std::iter::once(Length::default()).chain(ends).collect()
        });
        let [start, end] = [start, end].map(|at| blocks[at / BLOCK_BYTES].plus(&bytes[at - at % BLOCK_BYTES..at]));
        Length { scalars: end.scalars - start.scalars, utf16: end.utf16 - start.utf16 }
    }

    fn index(self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    fn whole(self, index: usize) -> Range<usize> {
        let start = |index: usize| self.starts.get(index).map_or(self.text.len(), |&start| start as usize);
        start(index)..start(index + 1)
    }

    fn content(self, index: usize) -> Range<usize> {
        let line = self.whole(index);
        line.start..line.start + self.text[line].trim_end_matches(['\r', '\n']).len()
    }

    /// Where the line that holds `offset` starts.
    pub fn start(self, offset: usize) -> usize {
        self.whole(self.index(offset)).start
    }

    /// Where that line ends, before its line end.
    pub fn end(self, offset: usize) -> usize {
        self.content(self.index(offset)).end
    }

    /// Where the next line starts, or the end of the text.
    pub fn next(self, offset: usize) -> usize {
        self.whole(self.index(offset)).end
    }

    /// The text of that line.
    pub fn line(self, offset: usize) -> &'a str {
        &self.text[self.content(self.index(offset))]
    }

    /// Every line, without its line end.
    pub fn all(self) -> impl Iterator<Item = Range<usize>> + 'a {
        (0..self.starts.len()).map(move |index| self.content(index))
    }

    /// What stands before `offset` on its line.
    pub fn before(self, offset: usize) -> &'a str {
        &self.text[self.start(offset)..self.text.floor_char_boundary(offset)]
    }

    /// The line end of that line; on the last line, that of the one before.
    pub fn newline(self, offset: usize) -> &'a str {
        let index = self.index(offset).min(self.starts.len().saturating_sub(2));
        match &self.text[self.content(index).end..self.whole(index).end] {
            "" => "\n",
            found => found,
        }
    }

    pub fn position(self, offset: usize) -> Position {
        Position { line: self.index(offset) + 1, column: self.length_before(offset).scalars + 1 }
    }

    pub fn editor_position(self, offset: usize) -> EditorPosition {
        EditorPosition { line: self.index(offset) + 1, unit: self.length_before(offset.min(self.end(offset))).utf16 }
    }

    pub fn editor_offset(self, at: EditorPosition) -> usize {
        let line = self.content(at.line.saturating_sub(1).min(self.starts.len()));
        let mut units = 0;
        let found = self.text[line.clone()].char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > at.unit
        });
        found.map_or(line.end, |(offset, _)| line.start + offset)
    }

    /// What the user typed, with the line end of the line that it was typed on.
    pub fn edit_from_editor(self, change: &EditorChange) -> TextEdit {
        let start = self.editor_offset(change.from);
        let end = self.editor_offset(change.to).max(start);
        let mut text = change.text.replace('\n', self.newline(start));
        // A lone CR that came to stand before an LF would make one line end out of two.
        let before = &self.text[..start];
        let after = &self.text[end..];
        if before.ends_with('\r') && text.starts_with('\n') {
            text.insert(0, '\r');
        }
        if (if text.is_empty() { before } else { &text }).ends_with('\r') && after.starts_with('\n') {
            text.push('\n');
        }
        TextEdit::replace(start..end, text)
    }

    pub fn edit_to_editor(self, edit: &TextEdit) -> EditorChange {
        EditorChange {
            from: self.editor_position(edit.range.start),
            to: self.editor_position(edit.range.end),
            text: edit.text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Source, apply_edits};

    fn typed(text: &str, from: (usize, usize), to: (usize, usize), insert: &str) -> String {
        let at = |(line, unit)| EditorPosition { line, unit };
        let change = EditorChange { from: at(from), to: at(to), text: insert.into() };
        apply_edits(text, vec![Source::new(text).lines().edit_from_editor(&change)])
    }

    #[test]
    fn columns_count_scalar_values_for_people_and_utf16_for_the_editor() {
        let source = Source::new("a\r\nb\r😀\tc\n");
        let c = source.text().find('c').unwrap();
        assert_eq!(source.lines().position(c), Position { line: 3, column: 3 });
        assert_eq!(source.lines().editor_position(c), EditorPosition { line: 3, unit: 3 });
        assert_eq!(source.lines().editor_offset(EditorPosition { line: 3, unit: 3 }), c);
    }

    #[test]
    fn columns_are_right_all_along_a_long_line() {
        let source = Source::new(format!("é\n{}", "a😀€é".repeat(300)));
        let lines = source.lines();
        for (at, _) in source.text().char_indices().chain([(source.text().len(), ' ')]) {
            assert_eq!(lines.position(at).column, lines.before(at).chars().count() + 1);
            assert_eq!(lines.editor_position(at).unit, lines.before(at).encode_utf16().count());
        }
    }

    #[test]
    fn typing_keeps_each_lines_own_end() {
        assert_eq!(typed("a\n😀b\r\nc", (2, 2), (2, 2), "x\ny"), "a\n😀x\r\nyb\r\nc");
        assert_eq!(typed("a\nb\r\nc", (3, 1), (3, 1), "\n"), "a\nb\r\nc\r\n");
        assert_eq!(typed("a\r\nb\n", (1, 1), (2, 0), ""), "ab\n");
        assert_eq!(typed("", (9, 9), (9, 9), "a\n"), "a\n");
    }

    #[test]
    fn typing_never_joins_two_line_ends_into_one() {
        assert_eq!(typed("a\rb\n", (2, 0), (2, 1), ""), "a\r\n\n");
        assert_eq!(typed("a\rb\n", (2, 0), (2, 0), "\n"), "a\r\r\nb\n");
    }
}
