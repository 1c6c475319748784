//! Forms for `constraints`, and for the `validation` that takes their place in TOSCA 2.0.
//!
//! Both show as a list of operators, each with the control that its operand calls for.

use std::sync::Arc;

use tosca_analysis::model::{Name, Parameter, Schema};
use tosca_analysis::types::{Base, Refined};
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node, Step, Value};

use super::adding::Joining;
use super::fields::{Put, Typing};
use super::values::typed_field;
use super::{Adder, Control, Field, FormBuilder, below};

#[derive(Clone, Copy, PartialEq)]
enum Operand {
    /// A value of the constrained type.
    Same,
    /// The same, where that type has an order.
    Ordered,
    Choices,
    Bounds,
    Length,
    Text,
}

type Operators = [(&'static str, Operand)];

const SHARED: &Operators = &[
    ("valid_values", Operand::Choices),
    ("equal", Operand::Same),
    ("greater_than", Operand::Ordered),
    ("greater_or_equal", Operand::Ordered),
    ("less_than", Operand::Ordered),
    ("less_or_equal", Operand::Ordered),
    ("length", Operand::Length),
    ("min_length", Operand::Length),
    ("max_length", Operand::Length),
];
const ONLY_CONSTRAINTS: &Operators =
    &[("in_range", Operand::Bounds), ("pattern", Operand::Text), ("schema", Operand::Text)];
const ONLY_VALIDATION: &Operators = &[
    ("matches", Operand::Text),
    ("has_prefix", Operand::Text),
    ("has_suffix", Operand::Text),
    ("contains", Operand::Text),
];
/// The function that a validation compares `$length` by, for each operator on lengths.
const LENGTHS: [(&str, &str); 3] =
    [("length", "$equal"), ("min_length", "$greater_or_equal"), ("max_length", "$less_or_equal")];

impl Operand {
    fn of(operator: &str, own: &Operators) -> Option<Self> {
        SHARED.iter().chain(own).find(|(name, _)| *name == operator).map(|(_, operand)| *operand)
    }

    fn applies_to(self, base: &Base) -> bool {
        let has_order = base.is_textual() || matches!(base, Base::Integer | Base::Float);
        match self {
            _ if *base == Base::Any => true,
            Self::Same | Self::Choices => true,
            Self::Ordered => has_order,
            Self::Bounds => has_order || *base == Base::Range,
            Self::Length => matches!(base, Base::String | Base::List | Base::Map),
            Self::Text => *base == Base::String,
        }
    }
}

/// The type whose values are constrained.
struct Subject {
    name: Option<Name>,
    base: Base,
}

impl FormBuilder<'_> {
    /// The `constraints` of the definition at `owner`. `None` if they are not a list.
    pub(super) fn constraints(&self, owner: &[Step]) -> Option<Field> {
        let path = below(owner, "constraints");
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let subject = self.subject(owner);
        let clause = |(index, clause): (usize, &Node)| {
            let place = [&path[..], &[Step::Index(index)]].concat();
            let known = clause.entries().iter().find_map(|entry| {
                let operand = Operand::of(entry.name(), ONLY_CONSTRAINTS)?;
                Some(self.operand(entry.name(), operand, &subject, below(&place, entry.name()), &entry.value))
            });
            let field = known.unwrap_or_else(|| self.expression(place.clone(), clause));
            Field { removal: Some(Put::nothing(place).into()), ..field }
        };
        let clauses = written.map_or(Some(&[][..]), Node::list)?;
        let adder = self.operator_adder("constraint", ONLY_CONSTRAINTS, &subject, Joining::Keyed);
        Some(self.group("constraints", &path).with(clauses.iter().enumerate().map(clause)).adding_by(adder))
    }

    /// The `validation` of the definition at `owner`, with a field for each condition that `$and` joins.
    pub(super) fn validation(&self, owner: &[Step]) -> Option<Field> {
        let path = below(owner, "validation");
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let subject = self.subject(owner);
        let field = |place: Vec<Step>, condition: &Node, removal: Put| {
            let known = simple_condition(condition).and_then(|(operator, call)| {
                let operand = Operand::of(operator, ONLY_VALIDATION)?;
                let path = [&place[..], &[call.name().into(), Step::Index(1)]].concat();
                Some(self.operand(operator, operand, &subject, path, call.value.items().get(1)?))
            });
            Field { removal: Some(removal.into()), ..known.unwrap_or_else(|| self.expression(place, condition)) }
        };
        let conditions = conjuncts(&path, written).into_iter().map(|(place, one, removal)| field(place, one, removal));
        let joining = Joining::Validation(written.map(Value::of));
        let adder = self.operator_adder("condition", ONLY_VALIDATION, &subject, joining);
        Some(self.group("validation", &path).with(conditions).adding_by(adder))
    }

    fn subject(&self, owner: &[Step]) -> Subject {
        let written = ["type", "derived_from"].into_iter().find_map(|key| Name::of(self.written(&below(owner, key))?));
        let name = written.or_else(|| self.parameter_at(owner)?.type_name().cloned());
        let schema = Schema { type_name: name.clone(), ..Schema::default() };
        let base = self.topology.graph.types.shape([&schema]).base;
        Subject { name, base }
    }

    fn name_here(&self, text: &str) -> Name {
        Name { text: text.into(), span: Span::new(self.document.file, 0..0) }
    }

    /// The type of an operand, or of each of its items.
    fn operand_schema(&self, operand: Operand, subject: &Subject) -> Schema {
        let type_name = match (operand, &subject.base) {
            (Operand::Length, _) | (Operand::Bounds, Base::Range) => Some(self.name_here("integer")),
            (Operand::Text, Base::String | Base::Any) => Some(self.name_here("string")),
            // Published files list either the lists or the items that are allowed.
            (Operand::Choices, Base::List) => None,
            _ => subject.name.clone(),
        };
        Schema { type_name, ..Schema::default() }
    }

    /// An empty field for a value of this schema.
    fn field_of(&self, name: &str, operand: Operand, schema: Schema) -> Field {
        let def = Parameter {
            replaces: false,
            name: self.name_here(name),
            description: None,
            schema,
            required: Some(false),
            default: None,
            value: None,
            bare: false,
        };
        let mut field = self.in_this_file(typed_field(self.topology, name, Typing(Refined::new(&Arc::new(def)), 0)));
        // Cloudify's `string` takes any value, but a pattern is a text there too.
        if operand == Operand::Text && field.control == Control::Value {
            field.control = Control::Text;
        }
        field
    }

    /// The field of an operand that is written.
    fn operand(&self, operator: &str, operand: Operand, subject: &Subject, path: Vec<Step>, given: &Node) -> Field {
        let mut schema = self.operand_schema(operand, subject);
        if matches!(operand, Operand::Choices | Operand::Bounds) {
            schema =
                Schema { type_name: Some(self.name_here("list")), entry: Some(schema.into()), ..Schema::default() };
        }
        let empty = Field { is_removable: true, is_prominent: true, ..self.field_of(operator, operand, schema) };
        let mut field = self.holding(empty, path, Some(given));
        field.each(&|part| part.takes_functions = false);
        if let (Operand::Bounds, [least, most]) = (operand, &field.children[..]) {
            field.children = bounds(least, most).map(Arc::new).into();
            field.adder = None;
        } else if operand == Operand::Choices {
            for (index, choice) in field.children.iter_mut().enumerate() {
                Arc::make_mut(choice).name = t!("value {number}", number = index + 1);
            }
        }
        if field.control == Control::Group {
            field.type_label.clear();
        }
        field
    }

    /// What no operator says, as YAML.
    pub(super) fn expression(&self, path: Vec<Step>, given: &Node) -> Field {
        let field = Field { control: Control::Yaml, is_removable: true, ..Field::untyped("expression") };
        self.filled(self.in_this_file(field), path, Some(given))
    }

    fn operator_adder(&self, noun: &str, own: &Operators, subject: &Subject, joining: Joining) -> Adder {
        let fields = |operand: Operand| {
            let value = self.field_of("value", operand, self.operand_schema(operand, subject));
            let value = Field { is_required: true, ..value };
            match operand {
                Operand::Bounds => {
                    let [least, most] = [0, 1].map(|index| Field { path: vec![Step::Index(index)], ..value.clone() });
                    bounds(&least, &most).into()
                }
                Operand::Choices => vec![Field {
                    name: "values".into(),
                    hint: t!("parted by commas").into(),
                    control: Control::Items { textual: subject.base.is_textual() },
                    typing: None,
                    ..value
                }],
                _ => vec![value],
            }
        };
        let fitting = SHARED.iter().chain(own).filter(|(_, operand)| operand.applies_to(&subject.base));
        let fields_by_name: Vec<_> = fitting.map(|(name, operand)| (*name, fields(*operand))).collect();
        let control = Control::words(fields_by_name.iter().map(|(name, _)| name), false);
        let name = Field { name: "operator".into(), control, ..Adder::any_name() };
        Adder { noun: noun.into(), name: Some(name), fields_by_name, joining, ..Adder::default() }
    }
}

/// Each condition that `$and` joins at `path`, or the only one there: its place, itself, and how it is taken away.
pub(super) fn conjuncts<'n>(path: &[Step], written: Option<&'n Node>) -> Vec<(Vec<Step>, &'n Node, Put)> {
    let joined = written.and_then(Node::only_entry).filter(|call| call.name() == "$and");
    let Some(all) = joined.and_then(|call| call.value.list()) else {
        return written.map(|only| (path.to_vec(), only, Put::nothing(path.to_vec()))).into_iter().collect();
    };
    let part = |(index, condition)| {
        let place = [path, &["$and".into(), Step::Index(index)]].concat();
        let removal = match all {
            // One condition alone needs no `$and`.
            [_, _] => Put::value(path.to_vec(), Value::of(&all[1 - index])),
            _ => Put::nothing(place.clone()),
        };
        (place, condition, removal)
    };
    all.iter().enumerate().map(part).collect()
}

/// The two fields of a range. The upper one is not judged by its type, since it may be a word.
fn bounds(least: &Field, most: &Field) -> [Field; 2] {
    [
        Field { name: "from".into(), is_removable: false, ..least.clone() },
        Field { name: "to".into(), is_removable: false, hint: "or UNBOUNDED".into(), typing: None, ..most.clone() },
    ]
}

/// The operator and the call of a condition that compares the value, or its length, with one operand.
fn simple_condition(condition: &Node) -> Option<(&str, &Entry)> {
    let is_value = |node: &Node| {
        let has_no_path = |call: &Entry| call.name() == "$value" && call.value.list().is_some_and(<[_]>::is_empty);
        node.text() == Some("$value") || node.only_entry().is_some_and(has_no_path)
    };
    let call = condition.only_entry()?;
    let [subject, _] = call.value.items() else { return None };
    let Some(measured) = subject.get("$length") else {
        let operator = call.name().strip_prefix('$').filter(|name| !name.ends_with("length"))?;
        return is_value(subject).then_some((operator, call));
    };
    let (operator, _) = LENGTHS.iter().find(|(_, function)| *function == call.name())?;
    is_value(measured.items().first().unwrap_or(measured)).then_some((*operator, call))
}

/// The condition of a validation that an operator and its operand stand for.
pub(super) fn condition(operator: &str, operand: Value) -> Value {
    let call = |function: &str, arguments: Vec<Value>| Value::map([(function, Value::list(arguments))]).in_flow();
    match LENGTHS.iter().find(|(name, _)| *name == operator) {
        Some((_, function)) => call(function, vec![call("$length", vec!["$value".into()]), operand]),
        None => call(&format!("${operator}"), vec!["$value".into(), operand]),
    }
}

/// Adds a condition to the validation at `path`, which is `old` so far.
pub(super) fn validating(path: &[Step], old: Option<Value>, condition: Value) -> Put {
    let Some(old) = old else { return Put::value(path.to_vec(), condition) };
    if let Value::Map { entries, .. } = &old
        && let [(function, Value::List { items, .. })] = &entries[..]
        && function.text() == Some("$and")
    {
        return Put::value([path, &["$and".into(), Step::Index(items.len())]].concat(), condition);
    }
    Put::value(path.to_vec(), Value::map([("$and", Value::list([old, condition]))]))
}
