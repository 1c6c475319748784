//! A file's text: how it is decoded, how places in it are named, and how it is changed.
//!
//! It knows neither YAML nor TOSCA. Callers can rely on [`Source::to_bytes`] giving back the
//! bytes that were decoded, line ends and byte order mark included, until the text is edited.

mod codec;
pub mod diff;
mod encoding;
pub mod limits;
mod lines;
pub mod path;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::sorted;
use encoding::TextForm;

pub use encoding::{BadByte, DecodeError, Encoding};
pub use lines::{EditorChange, EditorPosition, Lines, lines_with_ends};

/// Names a file for as long as its project lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A stretch of one file, in UTF-8 offsets into its decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit in 32 bits because of [`limits::FILE_BYTES`].
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Span) -> Span {
        Span { end: other.end.max(self.end), ..self }
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// A control character, or one that reorders the text around it.
pub fn is_control_or_bidi(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Replaces one range of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: Range<usize>,
    pub text: String,
}

impl TextEdit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    /// The one smallest edit that turns `old` into `new`. It never splits a CR LF pair.
    pub fn between(old: &str, new: &str) -> Self {
        let splits = |text: &str, at: usize| {
            !text.is_char_boundary(at) || (text[..at].ends_with('\r') && text[at..].starts_with('\n'))
        };
        let mut head = common_head(old.as_bytes(), new.as_bytes());
        while splits(old, head) || splits(new, head) {
            head -= 1;
        }
        let mut tail = common_tail(&old.as_bytes()[head..], &new.as_bytes()[head..]);
        while splits(old, old.len() - tail) || splits(new, new.len() - tail) {
            tail -= 1;
        }
        Self::replace(head..old.len() - tail, &new[head..new.len() - tail])
    }
}

/// Long texts are compared this many bytes at a time.
const STRIDE: usize = 16;

fn common_head(one: &[u8], other: &[u8]) -> usize {
    let strides = one.as_chunks::<STRIDE>().0.iter().zip(other.as_chunks::<STRIDE>().0);
    let same = STRIDE * strides.take_while(|(a, b)| a == b).count();
    same + one[same..].iter().zip(&other[same..]).take_while(|(a, b)| a == b).count()
}

fn common_tail(one: &[u8], other: &[u8]) -> usize {
    let strides = one.as_rchunks::<STRIDE>().1.iter().rev().zip(other.as_rchunks::<STRIDE>().1.iter().rev());
    let same = STRIDE * strides.take_while(|(a, b)| a == b).count();
    same + one.iter().rev().skip(same).zip(other.iter().rev().skip(same)).take_while(|(a, b)| a == b).count()
}

/// Applies edits whose ranges all refer to `text`. What two of them delete goes once.
pub fn apply_edits(text: &str, mut edits: Vec<TextEdit>) -> String {
    sorted::sort_by_key(&mut edits, |edit| (edit.range.start, edit.range.end));
    let mut out = String::with_capacity(text.len() + 64);
    let mut copied = 0;
    for edit in edits {
        out.push_str(text.get(copied..edit.range.start).unwrap_or_default());
        out.push_str(&edit.text);
        copied = copied.max(edit.range.end);
    }
    out.push_str(text.get(copied..).unwrap_or_default());
    out
}

/// A decoded file. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source(Arc<Decoded>);

#[derive(Debug)]
struct Decoded {
    text: String,
    form: TextForm,
    line_index: OnceLock<lines::LineIndex>,
}

impl Source {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode_as(bytes, None)
    }

    /// A byte order mark outranks `named`.
    pub fn decode_as(bytes: &[u8], named: Option<Encoding>) -> Result<Self, DecodeError> {
        let (text, form) = encoding::decode(bytes, named)?;
        Ok(Self::with_form(text, form))
    }

    /// The same, where `named` is given for a whole project, whose UTF-8 files stay UTF-8.
    pub fn decode_or(bytes: &[u8], named: Option<Encoding>) -> Result<Self, DecodeError> {
        Self::decode_as(bytes, named.filter(|named| named.is_meant_for(bytes)))
    }

    /// A text that is saved as UTF-8.
    pub fn new(text: impl Into<String>) -> Self {
        Self::with_form(text.into(), TextForm::default())
    }

    fn with_form(text: String, form: TextForm) -> Self {
        Self(Arc::new(Decoded { text, form, line_index: OnceLock::new() }))
    }

    /// Another text, saved in this one's encoding.
    pub fn with_text(&self, text: String) -> Self {
        Self::with_form(text, self.0.form.clone())
    }

    /// Whether the two have the same encoding and byte order mark.
    pub fn is_saved_like(&self, other: &Self) -> bool {
        self.0.form == other.0.form
    }

    /// The first character that its encoding does not have, and its offset. A text with one is saved as UTF-8.
    pub fn first_unencodable(&self) -> Option<(usize, char)> {
        encoding::first_unencodable(self.text(), &self.0.form)
    }

    /// The encoding that it was read with.
    pub fn encoding(&self) -> Encoding {
        self.0.form.encoding
    }

    /// Where the bytes that were read first fail to be text in that encoding.
    pub fn bad_byte(&self) -> Option<BadByte> {
        self.0.form.original.as_ref()?.bad_byte
    }

    /// Whether it has been edited although its encoding is not known.
    pub fn is_edited_blindly(&self) -> bool {
        let original = self.0.form.original.as_ref();
        original.is_some_and(|original| original.bad_byte.is_some() && original.text != self.text())
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encoding::encode(self.text(), &self.0.form)
    }

    /// The line that a span starts on, from 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.lines().position(span.start as usize).line
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::new(self.text(), self.0.line_index.get_or_init(|| lines::LineIndex::new(self.text())))
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.form == other.0.form && self.text() == other.text())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_edit_splits_neither_a_character_nor_a_line_end() {
        assert_eq!(TextEdit::between("a😀b", "a😁b"), TextEdit::replace(1..5, "😁"));
        assert_eq!(TextEdit::between("a\r\nb", "a\nb"), TextEdit::replace(1..3, "\n"));
        assert_eq!(TextEdit::between("a\rb", "a\r\nb"), TextEdit::replace(1..2, "\r\n"));
        assert_eq!(TextEdit::between("aa", "aaa"), TextEdit::insert(2, "a"));
    }

    #[test]
    fn overlapping_deletions_delete_once() {
        let edits = vec![TextEdit::delete(2..5), TextEdit::delete(1..3), TextEdit::insert(6, "!")];
        assert_eq!(apply_edits("abcdefg", edits), "af!g");
    }
}
