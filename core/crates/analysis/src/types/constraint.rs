//! Whether a value meets a constraint, and whether a constraint makes sense for its type.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node, Value, parse_integer};

use super::{Base, Datum, Evaluator, Shape};
use crate::diagnostic::{counted, listed};
use crate::model::Constraint;

const ORDERS: [(&str, &[Ordering], &str); 4] = [
    ("greater_than", &[Greater], "more than"),
    ("greater_or_equal", &[Greater, Equal], "at least"),
    ("less_than", &[Less], "less than"),
    ("less_or_equal", &[Less, Equal], "at most"),
];
const LENGTHS: [(&str, &[Ordering], &str); 3] = [
    ("length", &[Equal], "exactly"),
    ("min_length", &[Greater, Equal], "at least"),
    ("max_length", &[Less, Equal], "at most"),
];

pub enum Verdict {
    Met,
    /// What the value must do instead: "be at least 1".
    Broken(String),
    Unknown,
}

impl Constraint {
    pub fn span(&self) -> Span {
        match self {
            Self::Clause(entry) => entry.span(),
            Self::Validation(node) => node.span(),
        }
    }

    /// The values that it allows, if it lists them.
    pub fn choices(&self) -> Option<&[Node]> {
        match self {
            Self::Clause(entry) => entry.value.list().filter(|_| entry.name() == "valid_values"),
            Self::Validation(node) => match node.get("$valid_values")?.items() {
                [subject, choices] if subject.text() == Some("$value") => choices.list(),
                _ => None,
            },
        }
    }
}

fn spelt(node: &Node) -> String {
    node.text().map_or_else(|| Value::of(node).to_string(), str::to_owned)
}

/// What a clause asks of a value, in words.
fn demand(operator: &str, operand: &Node, value: &Datum) -> Option<String> {
    let words =
        |table: &[(&str, _, &'static str)]| table.iter().find(|(name, ..)| *name == operator).map(|(.., words)| *words);
    Some(match (operator, operand.items()) {
        ("equal", _) => format!("be `{}`", spelt(operand)),
        ("in_range", [least, most]) if most.text() == Some("UNBOUNDED") => format!("be at least {}", spelt(least)),
        ("in_range", [least, most]) => format!("be between {} and {}", spelt(least), spelt(most)),
        ("valid_values", choices) => format!("be {}", listed(choices.iter().map(spelt), "or")),
        ("pattern" | "matches", _) => format!("match `{}`", spelt(operand)),
        _ if let Some(words) = words(&ORDERS) => format!("be {words} {}", spelt(operand)),
        _ => {
            let unit = if value.text().is_some() { "character" } else { "item" };
            format!("have {} {}", words(&LENGTHS)?, counted(operand.text()?.parse().ok()?, unit))
        }
    })
}

impl Evaluator<'_> {
    pub fn judge(&self, constraint: &Constraint, value: &Datum, shape: &Shape<'_>) -> Verdict {
        let evaluator = Evaluator { value: Some(value), is_bytes: shape.base == Base::Bytes, ..*self };
        let holds = match constraint {
            Constraint::Clause(clause) => self.clause(clause, value, shape),
            Constraint::Validation(node) => evaluator.truth(node),
        };
        match (holds, constraint) {
            (None, _) => Verdict::Unknown,
            (Some(true), _) => Verdict::Met,
            (Some(false), Constraint::Clause(clause)) => {
                demand(clause.name(), &clause.value, value).map_or(Verdict::Unknown, Verdict::Broken)
            }
            (Some(false), Constraint::Validation(node)) => Verdict::Broken(evaluator.failed_part(node, value)),
        }
    }

    /// What a validation that is false asks for. Of an `$and`, only the part that fails.
    fn failed_part(&self, node: &Node, value: &Datum) -> String {
        if let Some(part) =
            node.get("$and").and_then(|all| all.items().iter().find(|part| self.truth(part) == Some(false)))
        {
            return self.failed_part(part, value);
        }
        let simple = node.only_entry().and_then(|call| match call.value.items() {
            [subject, operand] if subject.text() == Some("$value") => {
                demand(call.name().strip_prefix('$')?, operand, value)
            }
            _ => None,
        });
        simple.unwrap_or_else(|| format!("satisfy `{}`", Value::of(node)))
    }

    /// A clause's operand, as a value of the constrained type. A string's may be left unquoted.
    fn operand(&self, node: &Node, shape: &Shape<'_>) -> Option<Datum> {
        match (&shape.base, node.scalar()) {
            (Base::String, Some(text)) => Some(Datum::Text(text.clone())),
            (Base::Range | Base::Integer, Some(_)) => self
                .read(node, &Shape::of(Base::Float))
                .map(|float| parse_integer(node.text().unwrap_or_default()).map_or(float, Datum::Integer)),
            _ => self.read(node, shape),
        }
    }

    fn clause(&self, clause: &Entry, value: &Datum, shape: &Shape<'_>) -> Option<bool> {
        let operator = clause.name();
        let operand = &clause.value;
        let allowed = |table: &[(&str, &'static [Ordering], &str)]| {
            table.iter().find(|(name, ..)| *name == operator).map(|(_, orders, _)| *orders)
        };
        Some(match (operator, operand.items()) {
            ("equal", _) => value.equals(&self.operand(operand, shape)?),
            ("in_range", [least, most]) => {
                let ends = value.members().filter(|_| shape.base == Base::Range).unwrap_or(vec![value]);
                let first = ends.first()?;
                let last = ends.last()?;
                first.compare(&self.operand(least, shape)?)? != Less
                    && (most.text() == Some("UNBOUNDED") || last.compare(&self.operand(most, shape)?)? != Greater)
            }
            // On a list, published files mean it for each item.
            ("valid_values", choices)
                if shape.base == Base::List && choices.iter().all(|choice| choice.scalar().is_some()) =>
            {
                let entry = self.types.entry_shape(shape);
                value.members()?.into_iter().all(|item| self.clause(clause, item, &entry) != Some(false))
            }
            ("valid_values", choices @ [_, ..]) => choices
                .iter()
                .map(|choice| self.operand(choice, shape))
                .collect::<Option<Vec<_>>>()?
                .iter()
                .any(|choice| value.equals(choice)),
            ("pattern", _) => {
                let end = self.types.sources.document(operand.span().file).rules().pattern_end;
                self.matches(&format!("^(?:{}){end}", operand.text()?), value.text()?)?
            }
            _ if let Some(orders) = allowed(&ORDERS) => {
                orders.contains(&value.compare(&self.operand(operand, shape)?)?)
            }
            _ => allowed(&LENGTHS)?.contains(&value.length()?.cmp(&operand.text()?.parse().ok()?)),
        })
    }

    /// Why a clause with a known operator cannot constrain this type, and where.
    pub fn nonsense(&self, clause: &Entry, shape: &Shape<'_>) -> Option<(Span, String)> {
        let operator = clause.name();
        let operand = &clause.value;
        let base = &shape.base;
        let is_length = LENGTHS.iter().any(|(name, ..)| *name == operator);
        let applies = match operator {
            _ if *base == Base::Any => true,
            "equal" | "valid_values" => true,
            "pattern" | "schema" => *base == Base::String,
            _ if is_length => matches!(base, Base::String | Base::List | Base::Map | Base::Complex(_)),
            _ => {
                base.is_textual()
                    || matches!(base, Base::Integer | Base::Float)
                    || (operator == "in_range" && *base == Base::Range)
            }
        };
        if !applies {
            return Some((clause.key.span(), format!("`{operator}` does not apply to the type `{}`", shape.name?)));
        }
        let must = |what: &str| Some((operand.span(), format!("`{operator}` takes {what}")));
        let values = match (operator, operand.list()) {
            ("schema", _) => return None,
            ("pattern", _) => {
                let Some(pattern) = operand.text() else { return must("a regular expression") };
                let error = regex_lite::Regex::new(pattern).err()?.to_string();
                let is_broken =
                    ["without closing", "without opening", "unclosed"].iter().any(|sign| error.contains(sign));
                return must(&format!("a regular expression, and this one is broken: {error}")).filter(|_| is_broken);
            }
            _ if is_length => {
                return must("a whole number")
                    .filter(|_| operand.text().is_none_or(|text| text.parse::<usize>().is_err()));
            }
            ("in_range", Some([least, most])) if most.text() == Some("UNBOUNDED") => std::slice::from_ref(least),
            ("in_range", Some(ends @ [least, most])) => match self.operand(least, shape).zip(self.operand(most, shape))
            {
                Some((least, most)) if least.compare(&most) == Some(Greater) => return must("the lower bound first"),
                _ => ends,
            },
            ("in_range", _) => return must("a list of two bounds"),
            ("valid_values", Some(_)) if *base == Base::List => return None,
            ("valid_values", Some(choices)) => choices,
            ("valid_values", None) => return must("a list of values"),
            _ => std::slice::from_ref(operand),
        };
        let wrong = values.iter().find(|value| value.scalar().is_some() && self.operand(value, shape).is_none())?;
        Some((
            wrong.span(),
            format!("`{}` cannot be compared with this type, whose values are each {}", spelt(wrong), base.describe()),
        ))
    }
}
