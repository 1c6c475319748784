//! Fields for values, made from their types.

use std::sync::Arc;

use tosca_analysis::diagnostic::{Class, Code};
use tosca_analysis::dialect::{Document, catalog};
use tosca_analysis::model::{Kind, Parameter};
use tosca_analysis::types::{Base, Features, Refined, Shape};
use tosca_analysis::{Topology, check};
use tosca_syntax::sorted;
use tosca_syntax::source::Source;
use tosca_syntax::yaml::{Entry, Node, Step, Value, parse};

use super::adding::Joining;
use super::fields::{Put, Typing};
use super::spelling::has_hidden_characters;
use super::{Adder, Control, Field, FormBuilder, below};
use crate::wording::summary;

/// A longer list or map is edited as YAML.
const MOST_ENTRIES: usize = 100;
/// Levels of a data type that are offered below one that has no value. A type may hold itself.
const EMPTY_LEVELS: usize = 3;

pub(super) fn shape<'a, 's>(topology: Topology<'a>, Typing(def, depth): &'s Typing) -> Shape<'s>
where
    'a: 's,
{
    let types = &topology.graph.types;
    (0..*depth).fold(types.shape_of(def), |shape, _| types.entry_shape(&shape))
}

/// What would be wrong with the field if it held this.
pub fn verdict(topology: Topology<'_>, field: &Field, typed: &str) -> Option<String> {
    let typing = field.typing.as_ref().filter(|_| !typed.is_empty())?;
    let file = topology.graph.home(&field.item)?.0.file;
    let parsed = parse(&Source::new(field.value(typed).ok()?.to_string()), file);
    check::judge(topology.graph, &parsed.root?, &shape(topology, typing), &field.name)
}

/// A field without a value or a place.
pub(super) fn typed_field(topology: Topology<'_>, name: &str, typing: Typing) -> Field {
    let shape = shape(topology, &typing);
    let def = Some(&typing.0).filter(|_| typing.1 == 0);
    let field = shaped(name, &shape, topology.graph.types.sources.main());
    let example = match shape.base {
        Base::Version => "e.g. 1.2.0",
        Base::Range => "e.g. [1, 4]",
        Base::Timestamp => "e.g. 2030-01-31",
        Base::List => "e.g. [a, b]",
        Base::Map | Base::Complex(_) => "key: value",
        _ => "",
    };
    let spelt = |default: &Node| match Value::of(default) {
        default if default.text().is_some() => field.spelt(&default),
        default => default.to_string(),
    };
    Field {
        type_label: catalog().display_name(Kind::Data, shape.name.map_or("", |name| name)).into(),
        description: def.and_then(|def| def.latest(|def| def.description.as_deref())).map(summary).unwrap_or_default(),
        is_required: def.is_some_and(|def| topology.graph.types.needs_value(def)),
        hint: def.and_then(Refined::fallback).map_or_else(|| example.into(), spelt),
        typing: Some(typing.clone()),
        ..field
    }
}

/// A field with the control that a shape calls for.
fn shaped(name: &str, shape: &Shape<'_>, document: &Document) -> Field {
    let control = match &shape.base {
        Base::List | Base::Map | Base::Complex(_) => Control::Yaml,
        Base::Boolean => Control::Switch,
        Base::Range => Control::Items { textual: false },
        Base::Scalar(units) => Control::Quantity(units.factors.iter().map(|(unit, _)| unit.to_string()).collect()),
        Base::Integer | Base::Float => Control::Number,
        base if base.is_textual() => Control::Text,
        _ => Control::Value,
    };
    let mut field = Field { control, ..Field::untyped(name) }.in_file(document);
    field.is_secret &= field.control != Control::Switch;
    let choices = shape.constraints.iter().rev().find_map(|constraint| constraint.choices());
    if let Some(choices) = choices.filter(|_| !matches!(field.control, Control::Yaml | Control::Switch)) {
        let scalars = choices.iter().filter(|choice| choice.text().is_some());
        let choices = scalars.map(|choice| field.spelt(&Value::of(choice))).collect();
        field.control = Control::Choice { choices, textual: shape.base.is_textual(), open: false };
    }
    field
}

impl Field {
    /// The same field, for a value in this file.
    fn in_file(self, document: &Document) -> Self {
        Self { dialect: Some(document.dialect), escapes: document.rules().has_paths, ..self }
    }

    /// Taking away the only value in it leaves this `empty` value, which would otherwise go too.
    fn keep_when_emptied(&mut self, empty: &Arc<Put>) {
        let mut given = self.children.iter_mut().filter(|child| child.written.is_some());
        if let (Some(only), None) = (given.next(), given.next()) {
            let only = Arc::make_mut(only);
            only.removal = Some(empty.clone());
            if !only.is_removable {
                only.keep_when_emptied(empty);
            }
        }
    }
}

impl FormBuilder<'_> {
    /// Required properties first, then the others, then any that are given but not defined.
    pub(super) fn properties(&self, path: &[Step], features: &Features, given: &[Entry], levels: usize) -> Vec<Field> {
        let entry = |name: &str| given.iter().find(|entry| entry.name() == name);
        let defined = |(name, def): (&smol_str::SmolStr, &Refined<Parameter>)| {
            self.value(typed_field(self.topology, name, Typing(def.clone(), 0)), below(path, name), entry(name), levels)
        };
        let mut fields: Vec<_> = features.properties.iter().map(defined).collect();
        sorted::sort_by_key(&mut fields, |field| !field.is_required);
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
        if features.complete { group } else { group.adding_by(self.value_adder("property")) }
    }

    pub(super) fn typed(&self, name: &str, path: Vec<Step>, def: &Refined<Parameter>, given: Option<&Entry>) -> Field {
        self.value(typed_field(self.topology, name, Typing(def.clone(), 0)), path, given, EMPTY_LEVELS)
    }

    /// An entry that nothing defines.
    pub(super) fn free(&self, path: &[Step], entry: &Entry) -> Field {
        let field = Field { is_removable: true, ..Field::untyped(entry.name()) };
        self.value(field, below(path, entry.name()), Some(entry), 0)
    }

    /// Asks for a name and any value.
    pub(super) fn value_adder(&self, noun: &str) -> Adder {
        let value = self.in_this_file(Field { is_required: true, ..Field::untyped("value") });
        Adder { noun: noun.into(), name: Some(Adder::any_name()), fields: vec![value], ..Adder::default() }
    }

    pub(super) fn in_this_file(&self, field: Field) -> Field {
        field.in_file(self.document)
    }

    /// A typed field with its value, and with a field for each part of that value.
    pub(super) fn holding(&self, field: Field, path: Vec<Step>, given: Option<&Node>) -> Field {
        self.nested(field, path, given, EMPTY_LEVELS)
    }

    fn value(&self, field: Field, path: Vec<Step>, given: Option<&Entry>, levels: usize) -> Field {
        self.nested(field, path, given.map(|entry| &entry.value), levels)
    }

    fn nested(&self, field: Field, path: Vec<Step>, given: Option<&Node>, levels: usize) -> Field {
        let field = self.filled(self.in_this_file(Field { takes_functions: true, ..field }), path, given);
        let Some(typing) = field.typing.clone().filter(|_| field.control == Control::Yaml) else { return field };
        let size = |node: &Node| node.entries().len().max(node.items().len());
        let given = given.filter(|given| !given.is_null());
        let default = typing.0.fallback().filter(|default| typing.1 == 0 && size(default) > 0);
        let shown = given.or(default);
        let is_written_here = given.is_some() && self.written(&field.path).is_some();
        let Some(levels) = (if is_written_here { Some(EMPTY_LEVELS) } else { levels.checked_sub(1) }) else {
            return field;
        };
        if shown.is_some_and(|shown| self.document.dialect.call(shown).is_some() || size(shown) > MOST_ENTRIES) {
            return field;
        }
        let Some(mut group) = self.parts(&field, &typing, shown, levels) else { return field };
        let Some(shown) = shown else { return group };
        if field.is_removable || default.is_some() {
            let empty = if shown.list().is_some() { Value::list([]) } else { Value::map([]) };
            group.keep_when_emptied(&Put::value(field.path.clone(), empty).into());
        }
        // One part cannot be written alone where the whole comes from a default or a `copy`.
        if !is_written_here {
            let whole = Arc::new(Put::value(field.path.clone(), Value::of(shown)));
            for child in &mut group.children {
                Arc::make_mut(child).each(&|part| {
                    part.first.insert(0, whole.clone());
                    part.is_default |= given.is_none();
                });
            }
            if let Some(adder) = &mut group.adder {
                Arc::make_mut(adder).joining = Joining::Whole(Value::of(shown));
            }
        }
        group
    }

    /// The field as a group of the properties, entries or items of a value. `None` if the value is not of that shape.
    fn parts(&self, field: &Field, typing: &Typing, value: Option<&Node>, levels: usize) -> Option<Field> {
        let types = &self.topology.graph.types;
        let shape = shape(self.topology, typing);
        let entries = || value.map_or(Some(&[][..]), Node::map);
        let inner = |name: &str| typed_field(self.topology, name, Typing(typing.0.clone(), typing.1 + 1));
        let part = |name: &str, step: Step, value: &Node| {
            let path = [&field.path[..], &[step]].concat();
            self.nested(Field { is_removable: true, ..inner(name) }, path, Some(value), levels)
        };
        let adder = |noun: &str| {
            // A value with properties is added empty, and then filled in.
            let is_asked = !matches!(types.entry_shape(&shape).base, Base::Complex(_));
            let value = is_asked.then(|| self.in_this_file(Field { is_required: true, ..inner("value") }));
            Adder { noun: noun.into(), fields: value.into_iter().collect(), ..Adder::default() }
        };
        let (children, adder): (Vec<_>, _) = match shape.base {
            Base::Complex(id) => (self.properties(&field.path, types.features(Some(id)), entries()?, levels), None),
            Base::Map => {
                let key = types.key_shape(&shape);
                let is_text = key.base.is_textual() || key.base == Base::Any;
                let control =
                    if key.base == Base::Any { Control::Text } else { shaped("", &key, self.document).control };
                let name = Field { control, dialect: None, ..self.in_this_file(Adder::any_name()) };
                let whole = || Joining::Whole(value.map_or_else(|| Value::map([]), Value::of));
                let joining = if is_text { Joining::Alone } else { whole() };
                let children = entries()?.iter().map(|one| part(one.name(), one.name().into(), &one.value));
                (children.collect(), Some(Adder { name: Some(name), joining, ..adder("entry") }))
            }
            Base::List => {
                let item = |(index, value)| part(&format!("{} {}", field.name, index + 1), Step::Index(index), value);
                let items = value.map_or(Some(&[][..]), Node::list)?;
                (items.iter().enumerate().map(item).collect(), Some(adder("item")))
            }
            _ => return None,
        };
        let is_told_inside = children.iter().any(|child| child.counts().1 > 0);
        let group = Field {
            adder: adder.map(Into::into),
            problem: field.problem.clone().filter(|_| !is_told_inside),
            is_secret: false,
            evaluated: None,
            ..field.clone()
        };
        Some(group.with(children))
    }

    /// Gives a field its place, and what is written there.
    pub(super) fn filled(&self, field: Field, path: Vec<Step>, given: Option<&Node>) -> Field {
        let mut field = Field { item: self.item.clone(), path, ..field };
        let Some(given) = given else { return field };
        let value = Value::of(given);
        field.is_call = (field.escapes || given.map().is_some()) && self.document.dialect.call(given).is_some();
        if let Some(control) = control_instead(&field, given) {
            field.control = control;
        }
        field.text = match given.text() {
            _ if given.is_null() => String::new(),
            Some(function) if field.is_call => function.into(),
            _ => field.spelt(&value),
        };
        // The default must not show through a value that has no text.
        match given.scalar().filter(|_| field.text.is_empty()) {
            Some(_) if !given.is_null() => field.hint = t!("an empty text").into(),
            Some(null) if !null.is_empty() => field.hint = "null".into(),
            _ => {}
        }
        field.written = Some(value);
        field.evaluated = self.evaluated(&field, given);

        let key = self.at(&field.path).and_then(|at| Some(at.entry()?.key.span()));
        let mut found =
            self.found.iter().filter(|found| given.target().span().contains(found.span) || Some(found.span) == key);
        let has_secret = field.is_secret || found.clone().any(|found| found.code == Code::PlainPassword);
        field.is_secret = has_secret && !field.is_call && given.boolean().is_none();
        let problem = found.find(|found| found.code != Code::PlainPassword);
        field.problem = problem.map(|found| found.message.clone());
        field.is_mild = problem.is_some_and(|found| found.class() != Class::Error);
        field
    }
}

/// The control for a value that a field's own control cannot show.
fn control_instead(field: &Field, given: &Node) -> Option<Control> {
    match (&field.control, given.scalar()) {
        _ if field.is_call || given.is_null() => None,
        (Control::Choice { textual: false, open: true, .. }, None) => None,
        (Control::Items { .. }, None) if given.list().is_some() => None,
        (_, None) => Some(Control::Yaml),
        (Control::Switch, Some(_)) if given.boolean().is_none() => Some(Control::Value),
        (_, Some(text)) => has_hidden_characters(text).then_some(Control::Value),
    }
}

/// The field of a property that is not written anywhere yet.
pub(crate) fn property(topology: Topology<'_>, name: &str, def: &Refined<Parameter>) -> Field {
    typed_field(topology, name, Typing(def.clone(), 0))
}
