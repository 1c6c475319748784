//! Writes values as YAML that 1.1 and 1.2 readers both read back the same.
//!
//! Lines are joined with LF and none ends in one; the caller puts in the file's own line ends.

use std::fmt::{self, Write};

use super::scalar::{fits_unquoted, needs_escape, reads_as_string};
use super::style::Style;
use super::value::Value;
use crate::hashed::HashMap;

/// A folded text is wrapped at this column, unless its lines were longer.
const USUAL_WIDTH: usize = 80;

impl Value {
    /// Whether it takes lines of its own outside brackets.
    pub(super) fn is_block(&self) -> bool {
        match self {
            Self::List { items, flow } => !flow && !items.is_empty(),
            Self::Map { entries, flow } => !flow && !entries.is_empty(),
            Self::Tagged(_, value) => value.is_block(),
            _ => false,
        }
    }

    /// The value as a document in the usual style, without a final line end.
    pub fn to_yaml(&self) -> String {
        Style::default().block(self, 0)
    }
}

/// The value on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Style::default().inline(self, false))
    }
}

impl Style {
    /// On one line. `in_flow` says that it will stand inside brackets.
    pub fn inline(&self, value: &Value, in_flow: bool) -> String {
        match value {
            Value::String(text)
                if !self.json
                    && reads_as_string(text)
                    && fits_unquoted(text, in_flow)
                    && super::build::in_curly_quotes(text).is_none() =>
            {
                text.to_string()
            }
            Value::Plain(text) if text.is_empty() => "null".into(),
            Value::Plain(text) => text.to_string(),
            Value::String(text) => quoted(text, self.single_quotes && !self.json),
            Value::List { items, .. } => {
                format!("[{}]", items.iter().map(|item| self.inline(item, true)).collect::<Vec<_>>().join(", "))
            }
            Value::Map { entries, .. } => {
                let pad = if self.padded && !entries.is_empty() { " " } else { "" };
                let pairs: Vec<_> = entries.iter().map(|(key, value)| self.pair(key, value)).collect();
                format!("{{{pad}{}{pad}}}", pairs.join(", "))
            }
            Value::Tagged(tag, value) => format!("{tag} {}", self.inline(value, in_flow)),
        }
    }

    /// An entry inside brackets.
    pub fn pair(&self, key: &Value, value: &Value) -> String {
        format!("{}: {}", self.inline(key, true), self.inline(value, true))
    }

    /// A value that starts at `column`; the first line is not indented.
    pub fn block(&self, value: &Value, column: usize) -> String {
        let lines: Vec<_> = match value {
            Value::List { items, .. } if value.is_block() => items.iter().map(|item| self.item(item, column)).collect(),
            Value::Map { entries, .. } if value.is_block() => {
                entries.iter().map(|(key, value)| self.entry(key, value, column)).collect()
            }
            Value::Tagged(tag, inner) if value.is_block() => vec![tag.to_string(), self.block(inner, column)],
            _ => return self.inline(value, false),
        };
        lines.join(&new_line(column))
    }

    pub fn entry(&self, key: &Value, value: &Value, column: usize) -> String {
        format!("{}:{}", self.inline(key, false), self.after_colon(value, column))
    }

    pub fn item(&self, value: &Value, column: usize) -> String {
        format!("{:1$}{2}", "-", self.item_indent, self.block(value, column + self.item_indent))
    }

    /// What follows the colon of a key at `column`.
    pub fn after_colon(&self, value: &Value, column: usize) -> String {
        if !value.is_block() {
            return format!(" {}", self.inline(value, false));
        }
        if let Value::Tagged(tag, inner) = value {
            return format!(" {tag}{}", self.after_colon(inner, column));
        }
        let column = column + if matches!(value, Value::List { .. }) { self.list_indent } else { self.indent };
        new_line(column) + &self.block(value, column)
    }
}

pub(super) fn new_line(column: usize) -> String {
    format!("\n{:column$}", "")
}

pub(super) fn quoted(text: &str, single: bool) -> String {
    if single && !text.contains(needs_escape) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let mut out = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if needs_escape(letter) => drop(write!(out, "\\u{:04X}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    out + "\""
}

/// A text as a `|` scalar whose lines start at `column`, if that can hold it.
pub(super) fn literal(text: &str, column: usize) -> Option<String> {
    block_scalar('|', text, column, |body| body.split('\n').collect())
}

/// A text as a `>` scalar in place of one with the lines `old`, which stay where the text still has them.
pub(super) fn folded(text: &str, column: usize, old: &[&str]) -> Option<String> {
    let width = old.iter().map(|line| line.len()).max().unwrap_or(0).max(USUAL_WIDTH.saturating_sub(column));
    let mut by_first_word: HashMap<&str, Vec<&str>> = HashMap::default();
    old.iter().for_each(|line| by_first_word.entry(first_word(line)).or_default().push(line));
    let old_line = |rest: &str| {
        let starts =
            |line: &&&str| rest.starts_with(**line) && (rest.len() == line.len() || folds_at(rest, line.len()));
        by_first_word.get(first_word(rest))?.iter().filter(starts).map(|line| line.len()).max()
    };
    block_scalar('>', text, column, |body| {
        let mut lines = Vec::new();
        let mut follows_prose = false;
        for mut rest in body.split('\n') {
            // Empty and indented lines are read as they are written.
            if rest.is_empty() || rest.starts_with([' ', '\t']) {
                follows_prose &= rest.is_empty();
                lines.push(rest);
                continue;
            }
            if std::mem::replace(&mut follows_prose, true) {
                lines.push("");
            }
            while !rest.is_empty() {
                let end = old_line(rest).unwrap_or_else(|| new_line_end(rest, width, &old_line));
                lines.push(&rest[..end]);
                rest = rest.get(end + 1..).unwrap_or_default();
            }
        }
        lines
    })
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// Whether a line break reads back as what is at this offset: a single space between two words.
fn folds_at(text: &str, at: usize) -> bool {
    let is_word = |letter: char| !letter.is_whitespace();
    text[..at].ends_with(is_word) && text[at..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(is_word))
}

/// Where the first line of a paragraph ends: before a line that is to stay, or else at the last word that fits.
fn new_line_end(paragraph: &str, width: usize, old_line: &dyn Fn(&str) -> Option<usize>) -> usize {
    let folds = paragraph.match_indices(' ').map(|(at, _)| at).filter(|at| folds_at(paragraph, *at));
    let mut last = None;
    for end in folds.chain([paragraph.len()]) {
        match last {
            Some(fitting) if end > width => return fitting,
            _ if paragraph.get(end + 1..).and_then(old_line).is_some() => return end,
            _ => last = Some(end),
        }
    }
    paragraph.len()
}

/// `lines` is given the text without its final line end.
fn block_scalar<'t>(
    sign: char,
    text: &'t str,
    column: usize,
    lines: impl FnOnce(&'t str) -> Vec<&'t str>,
) -> Option<String> {
    let (chomping, body) = text.strip_suffix('\n').map_or(("-", text), |body| ("", body));
    let fits = body.starts_with(|first: char| !first.is_whitespace())
        && !body.ends_with(char::is_whitespace)
        && !body.contains(|letter| !matches!(letter, '\n' | '\t') && needs_escape(letter));
    let line = |line: &str| if line.is_empty() { "\n".into() } else { new_line(column) + line };
    fits.then(|| format!("{sign}{chomping}{}", lines(body).into_iter().map(line).collect::<String>()))
}
