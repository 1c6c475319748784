//! Writes a value as YAML, in a random mix of the styles that people and their tools use.

use fastrand::Rng;
use serde_json::Value;

use crate::templates::pick;

/// Each habit is a chance in a hundred.
struct Writer<'a> {
    rng: &'a mut Rng,
    indent: usize,
    list_indent: usize,
    item_indent: usize,
    flow: u32,
    quotes: u32,
    comments: u32,
    anchors: u32,
    /// Blank lines, trailing spaces, tags, explicit keys, values on a line of their own and merges written in place.
    oddities: u32,
    anchored: Vec<(String, Value)>,
    /// Tells each comment and anchor from the others.
    count: usize,
}

pub fn written(rng: &mut Rng, value: &Value) -> String {
    let indent = pick(rng, &[2, 2, 3, 4]);
    let mut writer = Writer {
        indent,
        list_indent: pick(rng, &[0, indent]),
        item_indent: pick(rng, &[2, 2, 4]),
        flow: pick(rng, &[0, 15, 50]),
        quotes: pick(rng, &[0, 30]),
        comments: pick(rng, &[0, 15, 50]),
        anchors: pick(rng, &[0, 30, 70]),
        oddities: pick(rng, &[0, 5, 20]),
        anchored: Vec::new(),
        count: 0,
        rng,
    };
    let mut text = match writer.rng.usize(..20) {
        0 => format!("{value:#}\n"),
        1 => format!("{value}\n"),
        2 => writer.block(value, 2),
        3 => format!("%YAML 1.1\n---\n{}...\n", writer.block(value, 0)),
        4 => format!("# head\n---\n{}# foot\n", writer.block(value, 0)),
        _ => writer.block(value, 0),
    };
    if rng.usize(..5) == 0 {
        text.pop();
    }
    text.replace('\n', pick(rng, &["\n", "\n", "\n", "\r\n", "\r\n", "\r"]))
}

impl Writer<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn comment(&mut self) -> String {
        self.count += 1;
        format!("# note {}: it's [here", self.count)
    }

    fn line_end(&mut self) -> String {
        match (self.chance(self.comments), self.chance(self.oddities)) {
            (true, _) => format!("  {}\n", self.comment()),
            (_, true) => "  \n".into(),
            _ => "\n".into(),
        }
    }

    fn string(&mut self, text: &str) -> String {
        let is_plain = text.starts_with(|first: char| first.is_alphabetic() || first == '$')
            && text != "off"
            && !text.contains(['\n', ',', ':']);
        match is_plain && !self.chance(self.quotes) {
            true => text.into(),
            false if !text.contains('\n') && self.rng.bool() => format!("'{text}'"),
            false => Value::from(text).to_string(),
        }
    }

    fn alias(&mut self, value: &Value) -> Option<String> {
        let name = self.anchored.iter().find(|(_, anchored)| anchored == value)?.0.clone();
        self.chance(80).then(|| format!("*{name}"))
    }

    /// `write` is given the anchor and a space, or nothing.
    fn anchoring(&mut self, value: &Value, write: impl FnOnce(&mut Self, &str) -> String) -> String {
        if !self.chance(if value.is_object() || value.is_array() { self.anchors } else { self.anchors / 6 }) {
            return write(self, "");
        }
        self.count += 1;
        let name = format!("a{}", self.count);
        let text = write(self, &format!("&{name} "));
        self.anchored.push((name, value.clone()));
        text
    }

    /// A list's items; or a map's entries, with a merge key in place of those that an anchor can supply.
    fn members<'v>(&mut self, value: &'v Value, column: usize) -> (Option<String>, Vec<(Option<&'v str>, &'v Value)>) {
        let Some(map) = value.as_object() else {
            return (None, value.as_array().into_iter().flatten().map(|item| (None, item)).collect());
        };
        let fits = |base: &Value| {
            base.as_object().is_some_and(|base| !base.is_empty() && base.keys().all(|key| map.contains_key(key)))
        };
        let base = self.anchored.iter().rfind(|(_, base)| fits(base)).cloned().filter(|_| self.chance(70));
        let mut base = base.map(|(name, base)| (format!("*{name}"), base));
        if base.is_none() && column > 0 && !map.is_empty() && self.chance(self.oddities / 2) {
            let part = map.clone().into_iter().take(self.rng.usize(1..=map.len())).collect();
            base = Some((self.flow(&part, column + self.indent), part));
        }
        let own = map.iter().filter(|(key, value)| base.as_ref().is_none_or(|(_, base)| base.get(key) != Some(value)));
        let own = own.map(|(key, value)| (Some(key.as_str()), value)).collect();
        (base.map(|(from, _)| if self.chance(20) { format!("<<: [{from}]") } else { format!("<<: {from}") }), own)
    }

    fn flow(&mut self, value: &Value, column: usize) -> String {
        self.alias(value)
            .unwrap_or_else(|| self.anchoring(value, |writer, anchor| writer.bare_flow(value, column, anchor)))
    }

    fn bare_flow(&mut self, value: &Value, column: usize, anchor: &str) -> String {
        let (open, close) = match value {
            Value::Array(_) => ('[', ']'),
            Value::Object(_) => ('{', '}'),
            Value::String(text) if self.chance(self.oddities / 4) => {
                return format!("{anchor}!!str {}", self.string(text));
            }
            Value::String(text) => return format!("{anchor}{}", self.string(text)),
            _ => return format!("{anchor}{value}"),
        };
        let ((merge, members), inner) = (self.members(value, column), column + self.indent);
        let mut parts: Vec<_> = merge.into_iter().collect();
        for (key, value) in members {
            parts.push(key.map(|key| self.string(key) + ": ").unwrap_or_default() + &self.flow(value, inner));
        }
        if parts.is_empty() || self.chance(70) {
            let pad = pick(self.rng, &["", " "]);
            return format!("{anchor}{open}{pad}{}{pad}{close}", parts.join(", "));
        }
        let (mut text, last) = (format!("{anchor}{open}{}", self.line_end()), parts.len() - 1);
        for (index, part) in parts.into_iter().enumerate() {
            let comma = if index < last || self.chance(30) { "," } else { "" };
            text += &format!("{:inner$}{part}{comma}{}", "", self.line_end());
        }
        format!("{text}{:1$}{close}", "", column + 1)
    }

    /// Whole lines for a list or map that is not empty.
    fn block(&mut self, value: &Value, column: usize) -> String {
        let (merge, members) = self.members(value, column);
        let mut text = merge.map(|merge| format!("{:column$}{merge}{}", "", self.line_end())).unwrap_or_default();
        for (key, value) in members {
            if !text.is_empty() && self.chance(self.oddities) {
                text.push('\n');
            }
            if !text.is_empty() && self.chance(self.comments) {
                text += &format!("{:1$}{2}\n", "", pick(self.rng, &[column, column, 0]), self.comment());
            }
            let head = match key.map(|key| self.string(key)) {
                Some(key) if self.chance(self.oddities / 10) => format!("? {key}\n{:column$}:", ""),
                Some(key) => format!("{key}:"),
                None => "-".into(),
            };
            text += &format!("{:column$}{head}{}", "", self.after_indicator(value, column, key.is_none()));
        }
        text
    }

    /// What follows the `:` or `-` of a line that starts at `column`.
    fn after_indicator(&mut self, value: &Value, column: usize, is_item: bool) -> String {
        if let Some(alias) = self.alias(value) {
            return format!(" {alias}{}", self.line_end());
        }
        let has_members = value.as_object().map(|map| map.len()).or(value.as_array().map(Vec::len)) > Some(0);
        let inner = column + if value.is_array() && !is_item { self.list_indent } else { self.indent };
        self.anchoring(value, |writer, anchor| match value {
            _ if has_members && !writer.chance(writer.flow) => {
                if is_item && anchor.is_empty() && !writer.chance(writer.oddities) {
                    return writer.block(value, column + writer.item_indent)[column + 1..].into();
                }
                let mut head = format!(" {anchor}").trim_end().to_owned() + &writer.line_end();
                if writer.chance(writer.comments) {
                    head += &format!("{:inner$}{}\n", "", writer.comment());
                }
                head + &writer.block(value, inner)
            }
            Value::String(text) if text.contains('\n') && writer.chance(80) => {
                let chomping = ["-", "", "+"][text.len() - text.trim_end().len()];
                let head = format!(" {anchor}{}{chomping}{}", pick(writer.rng, &['|', '|', '>']), writer.line_end());
                let line = |line: &str| if line.is_empty() { "\n".into() } else { format!("{:inner$}{line}\n", "") };
                head + &text.lines().map(line).collect::<String>()
            }
            Value::String(text) if text == "plain words" && writer.chance(30) => {
                format!(" {anchor}plain\n{:inner$}words{}", "", writer.line_end())
            }
            Value::Null if anchor.is_empty() => pick(writer.rng, &["", "", " ~"]).to_owned() + &writer.line_end(),
            _ => {
                let below = format!("{}{:2$}", writer.line_end(), "", column + writer.indent);
                let gap = if writer.chance(writer.oddities / 2) { &below } else { " " };
                format!("{gap}{}{}", writer.bare_flow(value, column, anchor), writer.line_end())
            }
        })
    }
}
