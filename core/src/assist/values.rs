//! Fields for values, made from their types.

use super::fields::{Adder, Control, Field, Typing};
use super::forms::{Former, below};
use super::{Assistant, summary};
use crate::check;
use crate::diagnostic::{Class, Code};
use crate::dialect::catalog;
use crate::model::{Kind, Parameter};
use crate::source::Source;
use crate::syntax::{Entry, Node, Step, Value, parse};
use crate::types::{Base, Features, Refined, Shape};

/// A longer list or map is edited as YAML.
const MOST_ENTRIES: usize = 100;
/// Levels of a data type that are offered below one that has no value. A type may hold itself.
const EMPTY_LEVELS: usize = 3;

impl<'a> Assistant<'a> {
    pub(super) fn shape<'s>(self, Typing(def, depth): &'s Typing) -> Shape<'s>
    where
        'a: 's,
    {
        let types = &self.graph.types;
        (0..*depth).fold(types.shape_of(def), |shape, _| types.entry_shape(&shape))
    }

    /// What would be wrong with the field if it held this.
    pub fn verdict(self, field: &Field, typed: &str) -> Option<String> {
        let typing = field.typing.as_ref().filter(|_| !typed.is_empty())?;
        let file = self.graph.home(&field.item)?.0.file;
        let parsed = parse(&Source::new(field.value(typed).to_string()), file);
        check::judge(self.graph, &parsed.root?, &self.shape(typing), &field.name)
    }

    /// A field without a value or a place.
    pub(super) fn field(self, name: &str, typing: Typing) -> Field {
        let (shape, def) = (self.shape(&typing), Some(&typing.0).filter(|_| typing.1 == 0));
        let choices = shape.constraints.iter().rev().find_map(|constraint| constraint.choices());
        let control = match (&shape.base, choices) {
            (Base::List | Base::Map | Base::Complex(_), _) => Control::Yaml,
            (Base::Boolean, _) => Control::Switch,
            (base, Some(choices)) => Control::Choice {
                choices: choices.iter().filter_map(Node::text).map(String::from).collect(),
                textual: base.is_textual(),
                open: false,
            },
            (Base::Scalar(units), _) => {
                Control::Quantity(units.factors.iter().map(|(unit, _)| unit.to_string()).collect())
            }
            (Base::Integer | Base::Float, _) => Control::Number,
            (base, None) if base.is_textual() => Control::Text,
            _ => Control::Value,
        };
        let example = match shape.base {
            Base::Version => "e.g. 1.2.0",
            Base::Range => "e.g. [1, 4]",
            Base::Timestamp => "e.g. 2030-01-31",
            Base::List => "e.g. [a, b]",
            Base::Map | Base::Complex(_) => "key: value",
            _ => "",
        };
        let spelt = |default: &Node| default.text().map_or_else(|| Value::of(default).to_string(), String::from);
        Field {
            type_label: catalog().display_name(Kind::Data, shape.name.map_or("", |name| name)).into(),
            description: def
                .and_then(|def| def.latest(|def| def.description.as_deref()))
                .map(summary)
                .unwrap_or_default(),
            is_required: def.is_some_and(|def| self.graph.types.needs_value(def)),
            hint: def.and_then(Refined::fallback).map_or_else(|| example.into(), spelt),
            control,
            typing: Some(typing.clone()),
            ..Field::untyped(name)
        }
    }
}

impl Former<'_> {
    /// Required properties first, then the others, then any that are given but not defined.
    pub(super) fn properties(&self, path: &[Step], features: &Features, given: &[Entry], levels: usize) -> Vec<Field> {
        let entry = |name: &str| given.iter().find(|entry| entry.name() == name);
        let defined = |(name, def): (&smol_str::SmolStr, &Refined<Parameter>)| {
            self.value(self.assistant.field(name, Typing(def.clone(), 0)), below(path, name), entry(name), levels)
        };
        let mut fields: Vec<_> = features.properties.iter().map(defined).collect();
        fields.sort_by_key(|field| !field.is_required);
        fields.extend(
            given
                .iter()
                .filter(|entry| !features.properties.contains_key(entry.name()))
                .map(|entry| self.free(path, entry)),
        );
        fields
    }

    /// The group of a template's properties.
    pub(super) fn assignments(&self, title: &str, path: Vec<Step>, features: &Features, given: &[Entry]) -> Field {
        let group = self.group(title, &path).with(self.properties(&path, features, given, EMPTY_LEVELS));
        if features.complete { group } else { group.adding_by(Adder::of_values("property")) }
    }

    pub(super) fn typed(&self, name: &str, path: Vec<Step>, def: &Refined<Parameter>, given: Option<&Entry>) -> Field {
        self.value(self.assistant.field(name, Typing(def.clone(), 0)), path, given, EMPTY_LEVELS)
    }

    /// An entry that nothing defines.
    pub(super) fn free(&self, path: &[Step], entry: &Entry) -> Field {
        Field {
            is_removable: true,
            ..self.value(Field::untyped(entry.name()), below(path, entry.name()), Some(entry), 0)
        }
    }

    fn value(&self, field: Field, path: Vec<Step>, given: Option<&Entry>, levels: usize) -> Field {
        self.nested(field, path, given.map(|entry| &entry.value), levels)
    }

    fn nested(&self, field: Field, path: Vec<Step>, given: Option<&Node>, levels: usize) -> Field {
        let field = self.filled(Field { takes_functions: true, ..field }, path, given);
        let (Some(typing), given) = (field.typing.clone(), given.filter(|given| !given.is_null())) else {
            return field;
        };
        let is_empty = |node: &Node| node.entries().is_empty() && node.items().is_empty();
        // One part cannot be written alone where the whole comes from a default or a `copy`.
        let is_inherited = match given {
            Some(_) => self.written(&field.path).is_none(),
            None => typing.1 == 0 && typing.0.fallback().is_some_and(|default| !is_empty(default)),
        };
        let Some(levels) = (if given.is_some() { Some(EMPTY_LEVELS) } else { levels.checked_sub(1) }) else {
            return field;
        };
        let (entries, items) = (given.map_or(&[][..], Node::entries), given.map_or(&[][..], Node::items));
        if field.is_call || is_inherited || entries.len().max(items.len()) > MOST_ENTRIES {
            return field;
        }
        let inner = |name: &str| self.assistant.field(name, Typing(typing.0.clone(), typing.1 + 1));
        let entry = |name: &str, step: Step, value: &Node| Field {
            is_removable: true,
            ..self.nested(inner(name), [&field.path[..], &[step]].concat(), Some(value), levels)
        };
        let adder = |noun: &str, names| {
            let value = Some(inner("value")).filter(|value| {
                !matches!(self.assistant.shape(&Typing(typing.0.clone(), typing.1 + 1)).base, Base::Complex(_))
                    || value.control != Control::Yaml
            });
            Adder {
                noun: noun.into(),
                names,
                fields: value.map(|value| Field { is_required: true, ..value }).into_iter().collect(),
                ..Adder::default()
            }
        };
        let (is_map, is_list) =
            (given.is_none_or(|given| given.map().is_some()), given.is_none_or(|given| given.list().is_some()));
        let (children, adder): (Vec<_>, _) = match self.assistant.shape(&typing).base {
            Base::Complex(id) if is_map => {
                (self.properties(&field.path, self.assistant.graph.types.features(Some(id)), entries, levels), None)
            }
            Base::Map if is_map => (
                entries.iter().map(|one| entry(one.name(), one.name().into(), &one.value)).collect(),
                Some(adder("entry", Some([].into()))),
            ),
            Base::List if is_list => {
                let item = |(index, value)| entry(&format!("{} {}", field.name, index + 1), Step::Index(index), value);
                (items.iter().enumerate().map(item).collect(), Some(adder("item", None)))
            }
            _ => return field,
        };
        let is_told_inside = children.iter().any(|child| child.counts().1 > 0);
        Field {
            adder: adder.map(Into::into),
            problem: field.problem.clone().filter(|_| !is_told_inside),
            is_secret: false,
            ..field
        }
        .with(children)
    }

    /// Gives a field its place, and what is written there.
    pub(super) fn filled(&self, field: Field, path: Vec<Step>, given: Option<&Node>) -> Field {
        let mut field = Field { item: self.item.clone(), path, ..field };
        let Some(given) = given else { return field };
        let value = Value::of(given);
        field.is_call = self.document.dialect.call(given).is_some();
        field.text = match (given.scalar(), &field.control) {
            _ if given.is_null() => String::new(),
            (Some(text), Control::Value | Control::Number | Control::Yaml)
                if field.yaml(text).is_some_and(|read| read != value) =>
            {
                value.to_string()
            }
            (Some(text), _) => text.to_string(),
            (None, _) if field.is_call || given.target().is_flow() => value.to_string(),
            (None, _) => value.to_yaml().trim_end().into(),
        };
        let takes_yaml = matches!(field.control, Control::Choice { textual: false, open: true, .. });
        match given.scalar() {
            None if !field.is_call && !takes_yaml => field.control = Control::Yaml,
            Some(_) if field.control == Control::Switch && given.boolean().is_none() && !given.is_null() => {
                field.control = Control::Value
            }
            _ => {}
        }
        let key = self.at(&field.path).and_then(|at| Some(at.entry()?.key.span()));
        let mut found =
            self.found.iter().filter(|found| given.target().span().contains(found.span) || Some(found.span) == key);
        field.is_secret =
            !field.is_call && (field.is_secret || found.clone().any(|found| found.code == Code::PlainPassword));
        let problem = found.find(|found| found.code != Code::PlainPassword);
        field.problem = problem.map(|found| found.message.clone());
        field.is_mild = problem.is_some_and(|found| found.code.class() != Class::Error);
        field
    }
}

impl Adder {
    /// A name and any value.
    pub(super) fn of_values(noun: &str) -> Self {
        let value = Field { is_required: true, ..Field::untyped("value") };
        Self { noun: noun.into(), names: Some([].into()), fields: vec![value], ..Self::default() }
    }
}
