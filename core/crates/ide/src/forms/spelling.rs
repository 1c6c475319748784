//! From a value to the text that its field shows, and from a typed text to the value that is written.
//!
//! The two are inverses: what a field shows, typed into it again, means the value that is there.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Dialect;
use tosca_syntax::source::{FileId, Source};
use tosca_syntax::yaml::{Node, Value, parse, parse_float};

use super::{Control, Field};
use crate::operations::from_yaml;

impl Field {
    /// Whether what is typed is a string, however much it looks like a number or a list.
    fn is_textual(&self) -> bool {
        matches!(self.control, Control::Text | Control::Choice { textual: true, .. })
    }

    /// The text that stands for a value.
    pub(super) fn spelt(&self, value: &Value) -> String {
        match value {
            Value::Tagged(_, inner) if inner.text().is_some() => self.spelt(inner),
            Value::Plain(text) => text.to_string(),
            Value::String(text) => {
                let shown = if self.escapes && text.starts_with("$$") { &text[1..] } else { text };
                let reads_back = || self.call(shown).is_none() && self.literal(shown).ok() == Some(shown.into());
                let is_clear = self.is_textual() || (!has_hidden_characters(shown) && reads_back());
                if is_clear { shown.into() } else { quoted(shown) }
            }
            _ if self.control == Control::Yaml && !self.is_call => value.to_yaml(),
            _ => value.to_string(),
        }
    }

    /// The value that a typed text stands for, as it is to be written.
    pub(super) fn value(&self, typed: &str) -> Result<Value, Refusal> {
        if self.taken.iter().any(|other| other == typed) {
            return Err(Cause::NameTaken.because(format!("`{typed}` is in this list already")));
        }
        if let Some(call) = self.call(typed) {
            return Ok(call);
        }
        // A slip in a function must not turn it into a text.
        if self.is_call && typed.starts_with('{') {
            return from_yaml(typed);
        }
        let value = self.escaped(self.literal(typed)?);
        Ok(match (&self.written, &value) {
            (Some(Value::Tagged(tag, old)), Value::String(_)) if matches!(**old, Value::String(_)) => {
                Value::Tagged(tag.clone(), value.into())
            }
            _ => value,
        })
    }

    /// The same for the properties of a new edge, whose operation does its own escaping.
    pub fn json(&self, typed: &str) -> serde_json::Value {
        let value = self.call(typed).or_else(|| self.literal(typed).ok());
        value.map_or_else(|| typed.into(), |value| value.to_json())
    }

    /// The function call that was typed, if it is one.
    fn call(&self, typed: &str) -> Option<Value> {
        let dialect = self.dialect?;
        let holds_text = self.is_textual() && !self.is_call;
        // A text that happens to look like a call stays a text while it is edited.
        if holds_text && braced_call(&self.text, dialect).is_some() {
            return None;
        }
        let is_bare_call =
            |name: &str| self.escapes && !holds_text && dialect.functions().any(|function| function.name == name);
        match typed.strip_prefix('$') {
            Some(name) => is_bare_call(name).then(|| typed.into()),
            None => braced_call(typed, dialect),
        }
    }

    fn literal(&self, typed: &str) -> Result<Value, Refusal> {
        match self.control {
            _ if self.is_textual() => Ok(typed.into()),
            Control::Yaml | Control::Group => from_yaml(typed),
            Control::Items { textual } => self.items(typed, textual),
            _ => {
                let is_meant = |value: &Value| {
                    typed.starts_with(['{', '[', '"', '\''])
                        || matches!(value, Value::Plain(text) if text == typed.trim())
                };
                Ok(from_yaml(typed).ok().filter(is_meant).unwrap_or_else(|| typed.into()))
            }
        }
    }

    /// A list, with or without its brackets.
    fn items(&self, typed: &str, textual: bool) -> Result<Value, Refusal> {
        let unclear = || Cause::InvalidValue.because("part the values by commas, and quote any that has punctuation");
        let bracketed = if typed.trim_start().starts_with('[') { typed.into() } else { format!("[{typed}]") };
        let Ok(Value::List { items, .. }) = from_yaml(&bracketed) else { return Err(unclear()) };
        let item = |item: Value| match item.text() {
            Some(text) if textual => Ok(self.escaped(text.into())),
            None if textual => Err(unclear()),
            _ => Ok(item),
        };
        Ok(Value::List { items: items.into_iter().map(item).collect::<Result<_, _>>()?, flow: true })
    }

    fn escaped(&self, value: Value) -> Value {
        match value {
            Value::String(text) if self.escapes && text.starts_with('$') => format!("${text}").as_str().into(),
            other => other,
        }
    }

    /// A quantity's number and its unit, which is empty if it has none. Any other text counts as the number.
    pub fn quantity(&self) -> (&str, &str) {
        quantity(&self.text)
    }

    /// The same for its default.
    pub fn default_quantity(&self) -> (&str, &str) {
        quantity(&self.hint)
    }

    /// The text that the two controls of a quantity stand for. What parts the number from its unit stays, if it is right.
    pub fn quantity_text(&self, number: &str, unit: &str) -> String {
        let (old_number, old_unit) = self.quantity();
        if (number, unit) == (old_number, old_unit) {
            return self.text.clone();
        }
        if unit.is_empty() || parse_float(number.trim()).is_none() {
            return number.into();
        }
        let is_joined = !old_unit.is_empty() && !self.text.contains(' ') && self.problem.is_none();
        format!("{}{}{unit}", number.trim(), if is_joined { "" } else { " " })
    }
}

fn quantity(whole: &str) -> (&str, &str) {
    let text = whole.trim();
    let split = text.split_once(char::is_whitespace);
    let (number, unit) = split.unwrap_or_else(|| text.split_at(text.trim_end_matches(char::is_alphabetic).len()));
    if parse_float(number).is_some() { (number, unit.trim_start()) } else { (whole, "") }
}

fn braced_call(text: &str, dialect: Dialect) -> Option<Value> {
    if !text.starts_with('{') {
        return None;
    }
    let parsed = parse(&Source::new(text), FileId(0));
    let root = parsed.root.filter(|_| parsed.problems.is_empty())?;
    let value = Value::of(&root);
    // A query in another version's spelling is meant as a call too, and the checker offers the right one.
    let is_query = |root: &Node| root.only_entry().is_some_and(|entry| entry.name().contains("get_"));
    (dialect.call(&root).is_some() || (is_query(&root) && Dialect::any_calls(&value))).then_some(value)
}

/// Whether a browser's text box would drop or hide some of it, as it does a carriage return.
pub(super) fn has_hidden_characters(text: &str) -> bool {
    text.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'))
}

/// A string as YAML on one line, always in quotes.
pub(super) fn quoted(text: &str) -> String {
    let written = Value::from(text).to_string();
    if written == text { format!("'{}'", text.replace('\'', "''")) } else { written }
}
