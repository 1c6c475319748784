//! Reading maps, lists and names out of the tree, and reporting what has the wrong shape or key.

use tosca_syntax::source::{Source, Span};
use tosca_syntax::yaml::{Change, Entry, Node, Resolved, Value, parse_integer};

use super::detect::Declared;
use super::grammar::{self, Entity, HABIT, bit};
use super::version::Dialect;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest};
use crate::model::{Bounds, Kind, Name, TypeUse};

pub(super) struct Reader {
    pub dialect: Dialect,
    pub extended: bool,
    /// It has the keys of 2.0 too.
    pub is_draft: bool,
    source: Source,
    pub diagnostics: Vec<Diagnostic>,
    pub type_uses: Vec<TypeUse>,
    pub scripts: Vec<Name>,
    pub tasks: Vec<Name>,
    /// Counts what could not be read. What is being lowered is partial if this rises meanwhile.
    pub skipped: usize,
    /// Every entity that has been read, if someone has asked for them.
    pub written: Option<Vec<Written>>,
}

/// A map, and the entity that it was read as.
pub struct Written {
    pub entity: &'static Entity,
    pub node: Node,
}

/// The entries of one entity, whose keys have been checked.
#[derive(Clone, Copy)]
pub(super) struct Fields<'n> {
    entries: &'n [Entry],
    /// Where to report that a key is missing.
    owner: Span,
    noun: &'static str,
    /// It has the wrong shape, which has been reported.
    broken: bool,
    /// A key that it does not have, though its readers' other entities do.
    hidden: &'static str,
}

impl<'n> Fields<'n> {
    /// For an entry in a short notation, which has no keys.
    pub fn none(entry: &Entry) -> Self {
        Self { entries: &[], owner: entry.key.span(), noun: "", broken: true, hidden: "" }
    }

    pub fn without(self, hidden: &'static str) -> Self {
        Self { hidden, ..self }
    }

    pub fn get(self, key: &str) -> Option<&'n Entry> {
        Entry::find(self.entries, key).filter(|_| key != self.hidden)
    }

    pub fn value(self, key: &str) -> Option<&'n Node> {
        self.get(key).map(|entry| &entry.value)
    }

    /// The first of several spellings.
    pub fn any(self, keys: &[&str]) -> Option<&'n Entry> {
        keys.iter().find_map(|key| self.get(key))
    }
}

/// Where to mark a value: on its key, if it is empty or takes several lines.
pub(super) fn mark(entry: &Entry) -> Span {
    let span = entry.value.span();
    if span.start == span.end || (entry.value.scalar().is_none() && !entry.value.is_flow()) {
        entry.key.span()
    } else {
        span
    }
}

impl Reader {
    pub fn new(declared: &Declared, source: &Source) -> Self {
        Self {
            dialect: declared.dialect,
            extended: declared.extended,
            is_draft: false,
            source: source.clone(),
            diagnostics: Vec::new(),
            type_uses: Vec::new(),
            scripts: Vec::new(),
            tasks: Vec::new(),
            skipped: 0,
            written: None,
        }
    }

    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(code, span, message));
    }

    pub fn wrong_shape(&mut self, entry: &Entry, expected: &str) {
        self.skipped += 1;
        self.report(
            Code::WrongShape,
            mark(entry),
            format!("`{}` must be {expected}, not {}", entry.name(), entry.value.describe()),
        );
    }

    pub fn wrong_item(&mut self, item: &Node, message: &str) {
        self.skipped += 1;
        let span = item.entries().first().filter(|_| !item.is_flow()).map_or(item.span(), |first| first.key.span());
        self.report(Code::WrongShape, span, message);
    }

    pub fn loose(&mut self, span: Span, message: &str) {
        self.report(Code::LooseNotation, span, format!("{message}; other tools may reject it"));
    }

    /// A fix that writes a value anew. It is safe unless a comment or an anchor would be lost.
    pub fn rewriting(&self, title: &str, old: &Node, new: Value) -> Fix {
        let span = old.span();
        let text = self.source.text();
        let is_commented = text[span.end as usize..].trim_start_matches([' ', '\t']).starts_with('#');
        let safe = !is_commented && !text[span.range()].contains(['#', '&', '*']);
        Fix { title: title.into(), safe, remedy: Remedy::Changes(span.file, vec![Change::Rewrite(span, new)]) }
    }

    /// The value of `entry` as an `entity`. A null is one without keys.
    pub fn fields<'n>(&mut self, entry: &'n Entry, entity: &'static Entity) -> Fields<'n> {
        if entry.value.map().is_none() && !entry.value.is_null() {
            self.wrong_shape(entry, &format!("a map with the keys of {}", entity.noun));
        }
        self.fields_of(&entry.value, entry.key.span(), entity, |_| false)
    }

    /// `free` picks the entries whose keys are the user's own names.
    pub fn fields_of<'n>(
        &mut self,
        node: &'n Node,
        owner: Span,
        entity: &'static Entity,
        free: impl Fn(&Entry) -> bool,
    ) -> Fields<'n> {
        let own = bit(self.dialect) | if self.is_draft { bit(Dialect::Tosca2_0) } else { 0 };
        if let Some(written) = &mut self.written {
            written.push(Written { entity, node: node.clone() });
        }
        for entry in node.entries().iter().filter(|entry| !free(entry)) {
            let versions = entity.versions(entry.name(), own);
            match entry.name() {
                _ if versions & own == 0 => self.foreign_key(node, entry, entity, versions),
                "description" => self.description(entry),
                "metadata" => self.metadata(entry),
                _ => {}
            }
        }
        Fields {
            entries: node.entries(),
            owner,
            noun: entity.noun,
            broken: node.map().is_none() && !node.is_null(),
            hidden: "",
        }
    }

    fn foreign_key(&mut self, holder: &Node, entry: &Entry, entity: &'static Entity, versions: grammar::Versions) {
        let key = entry.name();
        let span = entry.key.span();
        let own = bit(self.dialect);
        let noun = entity.noun;
        let title = self.dialect.rules().title;
        let known = || {
            entity
                .keys()
                .filter(|(key, versions)| versions & own != 0 && holder.entry(key).is_none())
                .map(|(key, _)| key)
        };
        let in_tosca = Dialect::TOSCA
            .into_iter()
            .filter(|dialect| versions & bit(*dialect) != 0 && self.dialect != Dialect::Cloudify);
        let elsewhere = in_tosca.clone().find(|dialect| *dialect > self.dialect).or(in_tosca.clone().next_back());
        let is_common = matches!(key, "description" | "metadata");
        let diagnostic = if (versions & HABIT != 0 && self.dialect < Dialect::Tosca2_0)
            || self.extended
            || (is_common && elsewhere.is_some())
        {
            let message = format!("`{key}` is not a key of {noun} in {title}; other tools may reject it");
            let fix = entity
                .successor(key, self.dialect)
                .filter(|to| holder.entry(to).is_none())
                .map(|to| Fix::respelling(span, to));
            Diagnostic::new(Code::VendorKey, span, message).with_fix(fix)
        } else if let Some(other) = elsewhere {
            let message = format!("{noun} has `{key}` in {}, but not in {title}", other.rules().title);
            let successor = entity.successor(key, self.dialect).filter(|to| holder.entry(to).is_none());
            let diagnostic = Diagnostic::new(Code::KeyNotInVersion, span, message);
            match successor {
                Some(to) if matches!(to, "constraints" | "validation" | "count" | "precondition" | "preconditions") => {
                    diagnostic.with_help(format!("{title} uses `{to}`"))
                }
                Some(to) => {
                    diagnostic.with_help(format!("{title} calls it `{to}`")).with_fix(Fix::respelling(span, to))
                }
                None => diagnostic,
            }
        } else {
            self.skipped += usize::from(closest(key, known()).is_some());
            Diagnostic::new(Code::UnknownKey, span, format!("`{key}` is not a key of {noun}")).suggest(key, known())
        };
        self.diagnostics.push(diagnostic);
    }

    fn description(&mut self, entry: &Entry) {
        match entry.value.resolved() {
            Some(Resolved::String) => {}
            Some(Resolved::Null) => self.empty(entry),
            Some(_) if !self.dialect.rules().strict_values => {}
            _ => self.report(
                Code::WrongShape,
                mark(entry),
                format!("`description` must be text, not {}", entry.value.describe()),
            ),
        }
    }

    fn metadata(&mut self, entry: &Entry) {
        if entry.value.map().is_none() && !entry.value.is_null() {
            return self.report(
                Code::WrongShape,
                mark(entry),
                format!("`metadata` must be a map, not {}", entry.value.describe()),
            );
        }
        for item in self.map(Some(entry)) {
            if self.dialect < Dialect::Tosca2_0 && item.value.scalar().is_none() {
                let message = format!(
                    "metadata holds only text before TOSCA 2.0, and `{}` is {}",
                    item.name(),
                    item.value.describe()
                );
                self.loose(mark(item), &message);
            }
        }
    }

    fn empty(&mut self, entry: &Entry) {
        if self.dialect != Dialect::Cloudify {
            let span = entry.key.span();
            let fix =
                Fix::guess(format!("Remove `{}`", entry.name()), Remedy::Changes(span.file, vec![Change::Drop(span)]));
            let message = format!("`{}` is empty; some tools will reject that", entry.name());
            self.diagnostics.push(Diagnostic::new(Code::EmptySection, span, message).with_fix(fix));
        }
    }

    /// A key that must be there.
    pub fn require<'n>(&mut self, fields: Fields<'n>, key: &str) -> Option<&'n Entry> {
        let found = fields.get(key);
        let misspelt = || fields.entries.iter().any(|entry| closest(entry.name(), [key]).is_some());
        if found.is_none() && !fields.broken && !misspelt() {
            self.report(Code::MissingKey, fields.owner, format!("{} needs the key `{key}`", fields.noun));
        }
        found
    }

    pub fn map<'n>(&mut self, entry: Option<&'n Entry>) -> &'n [Entry] {
        match entry {
            Some(entry) if entry.value.is_null() => self.empty(entry),
            Some(entry) if entry.value.map().is_none() => self.wrong_shape(entry, "a map"),
            _ => {}
        }
        entry.map_or(&[], |entry| entry.value.entries())
    }

    pub fn list<'n>(&mut self, entry: Option<&'n Entry>) -> &'n [Node] {
        match entry {
            Some(entry) if entry.value.is_null() => self.empty(entry),
            Some(entry) if entry.value.list().is_none() => self.wrong_shape(entry, "a list"),
            _ => {}
        }
        entry.map_or(&[], |entry| entry.value.items())
    }

    /// The name that an entry defines.
    pub fn key(&mut self, entry: &Entry) -> Option<Name> {
        let name = Name::of(&entry.key).filter(|name| !name.is_empty());
        if name.is_none() {
            self.report(Code::WrongShape, entry.key.span(), "a name must be a string that is not empty");
        } else if self.dialect.rules().strict_values && entry.key.resolved() != Some(Resolved::String) {
            let diagnostic = Diagnostic::new(
                Code::WrongShape,
                entry.key.span(),
                format!("a name must be a string, not {}", entry.key.describe()),
            );
            self.diagnostics.push(
                diagnostic.with_fix(Fix {
                    title: "Put it in quotes".into(),
                    ..Fix::respelling(entry.key.span(), entry.name())
                }),
            );
        }
        name
    }

    /// Lowers each entry of a map of named things.
    pub fn each<T>(&mut self, entry: Option<&Entry>, lower: impl FnMut(&mut Self, Name, &Entry) -> T) -> Vec<T> {
        let entries = self.map(entry);
        self.lower_all(entries, lower)
    }

    pub fn lower_all<'n, T>(
        &mut self,
        entries: impl IntoIterator<Item = &'n Entry>,
        mut lower: impl FnMut(&mut Self, Name, &Entry) -> T,
    ) -> Vec<T> {
        entries.into_iter().filter_map(|entry| self.key(entry).map(|name| lower(self, name, entry))).collect()
    }

    /// A list of maps with one key each, with each one's index. A map is read too, as a habit.
    pub fn sequenced<'n>(&mut self, entry: Option<&'n Entry>) -> Vec<(Option<usize>, &'n Entry)> {
        if let Some(entry) = entry.filter(|entry| entry.value.map().is_some()) {
            let message =
                format!("`{}` must be a list, with a `-` before each name; other tools may reject a map", entry.name());
            let items = entry.value.entries().iter().map(|item| Value::map([(item.name(), Value::of(&item.value))]));
            let fix = self.rewriting("Rewrite it as a list", &entry.value, Value::list(items));
            self.diagnostics.push(Diagnostic::new(Code::LooseNotation, entry.key.span(), message).with_fix(fix));
            return entry.value.entries().iter().map(|entry| (None, entry)).collect();
        }
        let mut found = Vec::new();
        for (index, item) in self.list(entry).iter().enumerate() {
            match item.entries() {
                [only] => found.push((Some(index), only)),
                [] => self.wrong_item(item, &format!("this item must be `name: value`, not {}", item.describe())),
                [first, second, ..] => {
                    let message = format!(
                        "an item of this list has one key; is `{}` meant to be indented under `{}`, or to have a `-`?",
                        second.name(),
                        first.name()
                    );
                    self.wrong_item(&second.key, &message);
                }
            }
        }
        found
    }

    /// A map of named things. A list of them is read too, as a habit.
    pub fn map_or_sequenced<'n>(&mut self, entry: Option<&'n Entry>) -> Vec<&'n Entry> {
        match entry {
            Some(entry)
                if self.dialect < Dialect::Tosca2_0
                    && entry.value.list().is_some_and(|items| items.iter().all(|item| item.map().is_some())) =>
            {
                self.loose(
                    entry.key.span(),
                    &format!("`{}` must be a map, without a `-` before each name", entry.name()),
                );
                entry.value.items().iter().flat_map(|item| item.entries().first()).collect()
            }
            _ => self.map(entry).iter().collect(),
        }
    }

    /// A value that is a name or other text.
    pub fn name(&mut self, entry: Option<&Entry>) -> Option<Name> {
        let name = Name::of(&entry?.value);
        if name.is_none() {
            self.wrong_shape(entry?, "a name");
        }
        name
    }

    pub fn names(&mut self, entry: Option<&Entry>) -> Vec<Name> {
        let mut names = Vec::new();
        for item in self.list(entry) {
            match Name::of(item) {
                Some(name) => names.push(name),
                None => self.wrong_item(item, &format!("this item must be a name, not {}", item.describe())),
            }
        }
        names
    }

    pub fn uses(&mut self, name: Option<Name>, kinds: &'static [Kind]) -> Option<Name> {
        self.type_uses.extend(name.clone().map(|name| TypeUse { name, kinds }));
        name
    }

    pub fn type_name(&mut self, entry: Option<&Entry>, kinds: &'static [Kind]) -> Option<Name> {
        let name = self.name(entry);
        self.uses(name, kinds)
    }

    /// `None` when there is no list, which allows any type.
    pub fn type_names(&mut self, entry: Option<&Entry>, kinds: &'static [Kind]) -> Option<Vec<Name>> {
        let names = self.names(entry);
        self.type_uses.extend(names.iter().map(|name| TypeUse { name: name.clone(), kinds }));
        Some(names).filter(|names| !names.is_empty())
    }

    pub fn boolean(&mut self, entry: Option<&Entry>) -> Option<bool> {
        let value = entry?.value.boolean();
        if value.is_none() {
            self.wrong_shape(entry?, "`true` or `false`");
        }
        value
    }

    pub fn bounds(&mut self, entry: Option<&Entry>) -> Option<Bounds> {
        let entry = entry?;
        let is_lenient = !self.dialect.rules().strict_values;
        let bounds = match entry.value.items() {
            [least, most] if most.text() == Some("UNBOUNDED") => count(least).map(|least| Bounds { least, most: None }),
            [least, most] if is_lenient && most.text().is_some_and(|text| text.eq_ignore_ascii_case("unbounded")) => {
                let diagnostic = Diagnostic::new(
                    Code::LooseValue,
                    most.span(),
                    "`UNBOUNDED` must be in capitals; other tools may reject this",
                );
                self.diagnostics.push(diagnostic.with_fix(Fix::respelling(most.span(), "UNBOUNDED")));
                count(least).map(|least| Bounds { least, most: None })
            }
            [] if let Some(both) = count(&entry.value).filter(|_| is_lenient) => {
                let message = format!(
                    "`{}` must be a range, and is read as `[{both}, {both}]`; other tools may reject it",
                    entry.name()
                );
                let range = Value::list([both, both].map(|bound| Value::Plain(bound.to_string().into()))).in_flow();
                let fix = self.rewriting("Write it as a range", &entry.value, range);
                self.diagnostics.push(Diagnostic::new(Code::LooseValue, mark(entry), message).with_fix(fix));
                Some(Bounds { least: both, most: Some(both) })
            }
            [least, most] => count(least).zip(count(most)).map(|(least, most)| Bounds { least, most: Some(most) }),
            _ => None,
        };
        match bounds {
            Some(bounds) if bounds.most.is_none_or(|most| bounds.least <= most) => return Some(bounds),
            Some(_) => self.report(Code::InvalidValue, mark(entry), "the lower bound is above the upper bound"),
            None => {
                let message =
                    format!("`{}` must be two whole numbers, such as `[0, 1]` or `[1, UNBOUNDED]`", entry.name());
                self.report(Code::InvalidValue, mark(entry), message);
            }
        }
        Some(Bounds::ANY)
    }
}

/// A whole number that is not negative.
pub(super) fn count(node: &Node) -> Option<usize> {
    parse_integer(node.text().filter(|_| node.is_plain())?)
        .filter(|number| *number >= 0)
        .map(|number| number.min(u32::MAX.into()) as usize)
}
