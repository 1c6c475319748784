//! Lines around the YAML that are not part of it: a title, or a Markdown fence and the prose outside it.

use std::ops::Range;

use super::problem::{Mend, Problem, ProblemKind};
use crate::source::{FileId, Source, Span, TextEdit};

/// More prose than this is not a title.
const MOST_TITLE_LINES: usize = 4;

pub(super) struct Wrapping {
    /// The lines to read as comments, without their line ends.
    pub lines: Vec<Range<usize>>,
    pub problem: Problem,
}

/// For a text that is not YAML as it stands.
pub(super) fn wrapping(source: &Source, file: FileId) -> Option<Wrapping> {
    let text = source.text();
    let has_content = |line: &Range<usize>| !matches!(text[line.clone()].trim_start().chars().next(), None | Some('#'));
    let content: Vec<_> = source.lines().all().filter(has_content).collect();
    let (lines, kind, message, title) = match fenced(text, &content) {
        Some(lines) => (lines, ProblemKind::Fence, "this Markdown fence is not YAML", "Remove the fence"),
        None => (
            titled(text, &content)?,
            ProblemKind::TitleLine,
            "this line stands above the YAML and is not a comment",
            "Make it a comment",
        ),
    };
    let unwrap = |line: &Range<usize>| match is_fence(&text[line.clone()]) {
        true => TextEdit::delete(line.start..source.lines().next(line.start)),
        false => TextEdit::insert(line.start, "# "),
    };
    let first = lines.iter().find(|line| is_fence(&text[(*line).clone()])).or(lines.first())?;
    let problem = Problem {
        mends: vec![Mend::new(title, source, lines.iter().map(unwrap).collect())],
        ..Problem::new(kind, Span::new(file, first.clone()), format!("{message}; other tools will reject the file"))
    };
    Some(Wrapping { lines, problem })
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

/// A fence or a pair of them, and the lines outside, if none of those looks like a part of the YAML.
fn fenced(text: &str, content: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    let line = |index: usize| &text[content[index].clone()];
    let is_key = |range: &Range<usize>| {
        let key = text[range.clone()].split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with(' '));
        key.is_some_and(|(key, _)| key.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_'))
    };
    let fences: Vec<_> = (0..content.len()).filter(|index| is_fence(line(*index))).collect();
    let (above, below) = match fences[..] {
        [open, close] => (&content[..=open], &content[close..]),
        [close] if content[..close].iter().any(is_key) => (&[][..], &content[close..]),
        [open] => (&content[..=open], &[][..]),
        _ => return None,
    };
    let language = line(fences[0]).trim_start_matches(['`', '~']).trim().to_ascii_lowercase();
    let outside = [above, below].concat();
    (matches!(&*language, "" | "yaml" | "yml" | "json" | "tosca") && !outside.iter().any(is_key)).then_some(outside)
}

/// The first lines, if they are prose and the next one starts the document or a top-level key.
fn titled(text: &str, content: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    let has_key = |line: &str| line.contains(": ") || line.trim_end().ends_with(':');
    let is_prose = |line: &str| {
        // `key:value` and `key value` are slips in a line that belongs to the YAML.
        let first_word = line.split([' ', '\t']).next().unwrap_or(line);
        let is_slip = first_word.contains(':') || (first_word.contains('_') && !first_word.contains('.'));
        let is_underline = line.starts_with("===") || line.starts_with("----");
        (line.trim_start_matches('*').starts_with(char::is_alphanumeric) || is_underline) && !has_key(line) && !is_slip
    };
    let count = content.iter().take_while(|line| is_prose(&text[(*line).clone()])).count();
    let next = text[content.get(count)?.clone()].trim_end();
    let starts_yaml = next == "---" || next == "{" || (next.starts_with(char::is_alphabetic) && has_key(next));
    ((1..=MOST_TITLE_LINES).contains(&count) && starts_yaml).then(|| content[..count].to_vec())
}
