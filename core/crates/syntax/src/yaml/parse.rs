//! Reads a text as YAML, making allowance for some habits of published files: a title or a fence,
//! `{key:[a]}`, `"a"#comment` and `key = value`.
//!
//! The parser refuses those, so it is given a copy with a character inserted or replaced for each, and
//! [`Patched`] maps its offsets back.

use std::borrow::Cow;

use granit_parser::ErrorKind;

use super::build::{Failure, build};
use super::error_recovery::explained;
use super::problem::{Problem, ProblemKind};
use super::tree::Node;
use super::value::Value;
use super::wrapping::{Wrapping, wrapping};
use crate::source::{DecodeError, FileId, Source, Span, TextEdit, apply_edits, limits};

/// Each allowance costs another pass over the text.
const MOST_PATCHES: usize = 200;

#[derive(Clone, Debug)]
pub struct Parsed {
    /// `None` when the text is not YAML. An empty text is a null.
    pub root: Option<Node>,
    pub problems: Vec<Problem>,
}

pub(super) struct Patched<'a> {
    pub text: Cow<'a, str>,
    pub file: FileId,
    /// Where characters were inserted, as rising offsets into `text`.
    inserted: Vec<usize>,
}

impl<'a> Patched<'a> {
    pub fn new(text: &'a str, file: FileId) -> Self {
        Self { text: text.into(), file, inserted: Vec::new() }
    }

    /// The offset in the user's text.
    pub fn original(&self, offset: usize) -> usize {
        offset - self.inserted.partition_point(|&at| at < offset)
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.file, self.original(start)..self.original(end))
    }

    fn character(&self, at: usize) -> Span {
        let at = self.text.floor_char_boundary(at);
        let width = self.text[at..].chars().next().filter(|next| !"\r\n".contains(*next)).map_or(0, char::len_utf8);
        self.span(at, at + width)
    }

    fn insert(&mut self, at: usize, letter: char) {
        self.text.to_mut().insert(at, letter);
        self.inserted.push(at);
    }
}

pub fn parse(source: &Source, file: FileId) -> Parsed {
    read(source, file).unwrap_or_else(|problem| Parsed { root: None, problems: vec![explained(problem, source)] })
}

/// One of the crate's own data files.
pub fn data<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let root = parse(&Source::new(text), FileId(0)).root;
    serde_json::from_value(root.map(|root| Value::of(&root).to_json()).unwrap_or_default())
}

/// The error is where the parser gave up, which may be far from the cause.
pub(super) fn read(source: &Source, file: FileId) -> Result<Parsed, Problem> {
    if source.text().len() > limits::FILE_BYTES {
        return Err(Problem::new(ProblemKind::Limit, Span::new(file, 0..0), DecodeError::TooLarge.to_string()));
    }
    let mut text = Patched::new(source.text(), file);
    let mut problems = Vec::new();
    loop {
        let failure = match build(&text) {
            Ok((root, found)) => {
                problems.extend(found);
                return Ok(Parsed { root: Some(root), problems });
            }
            Err(failure) => failure,
        };
        if let Some(Wrapping { lines, problem }) = problems.is_empty().then(|| wrapping(source, file)).flatten() {
            problems.push(problem);
            let hide = |line: std::ops::Range<usize>| TextEdit::replace(line.clone(), "#".repeat(line.len()));
            text.text = apply_edits(&text.text, lines.into_iter().map(hide).collect()).into();
            continue;
        }
        let error = match failure {
            Failure::Problem(problem) => return Err(problem),
            Failure::Scan(error) => error,
        };
        let at = error.marker().byte_offset().unwrap_or(text.text.len());
        if let Some((gap, message)) = missing_space(&text, error.kind(), at) {
            problems.push(Problem::new(ProblemKind::MissingSpace, text.character(gap), message));
            text.insert(gap, ' ');
        } else if let Some(sign) = equals_sign(&text.text, at).filter(|_| problems.len() < MOST_PATCHES) {
            let message = "YAML has `:` between a key and its value, not `=`; other tools will reject the file";
            problems.push(Problem::new(ProblemKind::EqualsSign, text.span(sign, sign + 2), message));
            text.text.to_mut().replace_range(sign..sign + 2, ": ");
        } else {
            return Err(Problem::from_scan(&error, text.character(at), source));
        }
    }
}

fn missing_space(text: &Patched<'_>, error: &ErrorKind, at: usize) -> Option<(usize, &'static str)> {
    let (starts, message): (&[char], _) = match error {
        ErrorKind::FlowMappingValueAdjacentCollection => {
            (&['[', '{'], "a space is missing after the `:`; strict YAML readers will reject the file")
        }
        ErrorKind::CommentNotSeparated => {
            (&['#'], "a space is missing before this comment; strict YAML readers will reject the file")
        }
        _ => return None,
    };
    let gap = at + text.text.get(at..)?.find(starts)?;
    let is_new = text.inserted.last().is_none_or(|&last| gap > last + 1);
    (is_new && text.inserted.len() < MOST_PATCHES).then_some((gap, message))
}

/// The ` =` of a `key = value` on the line at which the parser gave up, or on the one before.
fn equals_sign(text: &str, at: usize) -> Option<usize> {
    let end = at + text.get(at..)?.find(['\r', '\n']).unwrap_or(text.len() - at);
    let lines = text[..end].split_inclusive(['\r', '\n']).rev().scan(end, |end, line| {
        *end -= line.len();
        Some((*end, line))
    });
    lines.filter(|(_, line)| !line.trim().is_empty()).take(2).find_map(|(start, line)| {
        let (key, _) = line.split_once(" = ")?;
        let is_key = key.trim_start().chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
        (is_key && !key.trim().is_empty()).then_some(start + key.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed {
        parse(&Source::new(text), FileId(0))
    }

    #[test]
    fn an_equals_sign_is_read_as_a_colon_whatever_the_line_ends() {
        for newline in ["\n", "\r\n", "\r"] {
            let text = "a: 1\nb = 2\nc: 3\nd: 4\n".replace('\n', newline);
            assert_eq!(written(&text, "b"), "2", "{newline:?}");
        }
    }

    fn written<'a>(text: &'a str, key: &str) -> &'a str {
        &text[read(text).root.unwrap().get(key).unwrap().span().range()]
    }

    #[test]
    fn spans_cover_the_value_and_nothing_after_it() {
        let text =
            "é: &a !!str 'x' # c\nb: |\n  one\n\n  two\n\n# c\nc:\n- 1\n- [2]  # c\n# c\nd:\n  e:\n\nf: *a\ng: {h: }\n";
        assert_eq!(written(text, "é"), "'x'");
        assert_eq!(written(text, "b"), "|\n  one\n\n  two");
        assert_eq!(written(text, "c"), "- 1\n- [2]");
        assert_eq!(written(text, "d"), "e:");
        assert_eq!(written(text, "f"), "*a");
        assert_eq!(written(text, "g"), "{h: }");
    }

    #[test]
    fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
        let root = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}").root.unwrap();
        let value = |key| root.get("c").unwrap().get(key).unwrap().text().unwrap();
        assert_eq!([value("x"), value("y"), value("z")], ["3", "1", "2"]);
    }

    #[test]
    fn the_last_of_two_equal_keys_is_read_and_reported() {
        let parsed = read("a: 1\nb: 2\na: 3\n");
        assert_eq!(parsed.root.unwrap().get("a").unwrap().text(), Some("3"));
        assert_eq!(
            parsed.problems[0].kind,
            ProblemKind::DuplicateKey { first: Span::new(FileId(0), 0..1), is_same: false }
        );
        assert_eq!(parsed.problems[0].span.range(), 10..11);
    }

    #[test]
    fn habits_are_read_and_later_spans_stay_true() {
        let text = "types.yaml\n\na: {concat:[x, {f:{g: h}}]}\nb: \"x\"#c\nc: last\n";
        let kinds: Vec<_> = read(text).problems.into_iter().map(|problem| problem.kind).collect();
        assert_eq!(kinds[0], ProblemKind::TitleLine);
        assert_eq!(kinds[1..], [ProblemKind::MissingSpace, ProblemKind::MissingSpace, ProblemKind::MissingSpace]);
        assert_eq!(written(text, "a"), "{concat:[x, {f:{g: h}}]}");
        assert_eq!(written(text, "c"), "last");
    }

    #[test]
    fn broken_text_names_its_cause_and_line() {
        let cases = [
            ("a:\n\tb: 1\n", 2, "tab"),
            ("a: 1\n<<<<<<< ours\nb: 1\n=======\nb: 2\n>>>>>>> theirs\n", 2, "merge conflict"),
            ("a: 1\n```yaml\nb: 1\n```\n", 2, "Markdown fence"),
            ("a:\u{A0}1\n\nb: 2\n", 1, "no-break space"),
            ("a: 1\n---\nb: 2\n", 2, "second YAML document"),
            ("a: 1\nb: *c\n", 2, "no anchor `&c`"),
            ("a: &a [*a]\n", 1, "inside the value"),
            ("a:\n    b: 1\n  c: 2\n", 3, "line up"),
            ("a: 1\nb: {<<: 3}\n", 2, "only merge"),
        ];
        for (text, line, cause) in cases {
            let parsed = read(text);
            assert!(parsed.root.is_none(), "{text}");
            assert!(parsed.problems[0].message.contains(cause), "{text}: {:?}", parsed.problems);
            assert_eq!(Source::new(text).line_of(parsed.problems[0].span), line);
        }
    }

    #[test]
    fn nesting_and_alias_expansion_are_bounded() {
        let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
        let chain = |width: usize| -> String {
            let link = |n: usize| format!("a{}: &a{} [{}]\n", n + 1, n + 1, vec![format!("*a{n}"); width].join(","));
            format!("a0: &a0 x\n{}", (0..200).map(link).collect::<String>())
        };
        for text in [deep, chain(1), chain(9)] {
            assert_eq!(read(&text).problems[0].kind, ProblemKind::Limit);
        }
    }
}
