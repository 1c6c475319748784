//! Writes values as YAML that 1.1 and 1.2 readers both read back the same.
//!
//! Lines are joined with LF and none ends in one; the caller puts in the file's own line ends.

use std::fmt::{self, Write};

use super::scalar::{fits_unquoted, needs_escape, reads_as_string};
use super::style::Style;
use super::value::Value;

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

/// A text of several lines as a `|` scalar whose lines start at `column`, if that can hold it.
pub(super) fn literal(text: &str, column: usize) -> Option<String> {
    let (header, body) = text.strip_suffix('\n').map_or(("|-", text), |body| ("|", body));
    let fits = text.contains('\n')
        && body.starts_with(|first: char| !first.is_whitespace())
        && !body.ends_with(char::is_whitespace)
        && !body.contains(|letter| letter != '\n' && needs_escape(letter));
    let line = |line: &str| if line.is_empty() { "\n".into() } else { new_line(column) + line };
    fits.then(|| format!("{header}{}", body.split('\n').map(line).collect::<String>()))
}
