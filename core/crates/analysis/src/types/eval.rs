//! Works out what can be known of a value before deployment. `None` always means "not known".

use std::cmp::Ordering;

use tosca_syntax::source::limits;
use tosca_syntax::yaml::Node;

use super::{Base, Datum, Flaw, Shape, Types};
use crate::dialect::Call;

/// Strings that functions build stay below this, however often they refer to one another.
const LONGEST_TEXT: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub types: &'a Types,
    /// What `$value` stands for.
    pub value: Option<&'a Datum>,
    /// That is Base64, whose length is that of the bytes.
    pub is_bytes: bool,
    /// Answers the functions that ask about the topology.
    pub query: &'a dyn Fn(&Call<'_>) -> Option<Datum>,
    /// Is told when a pattern is not tried because of its cost.
    pub on_costly: &'a dyn Fn(),
}

impl<'a> Evaluator<'a> {
    /// One that knows no topology.
    pub fn new(types: &'a Types) -> Self {
        Self { types, value: None, is_bytes: false, query: &|_| None, on_costly: &|| () }
    }

    pub fn read(&self, node: &Node, shape: &Shape<'_>) -> Option<Datum> {
        let document = self.types.sources.document(node.span().file);
        let strict = document.rules().strict_values;
        if let Some(call) = self.types.call(node, shape) {
            return self.call(&call)?.converted(&shape.base, strict);
        }
        if let Some(items) = node.list().filter(|_| matches!(shape.base, Base::List | Base::Any)) {
            let entry = self.types.entry_shape(shape);
            return items.iter().map(|item| self.read(item, &entry)).collect::<Option<_>>().map(Datum::List);
        }
        if let Some(entries) = node.map().filter(|_| matches!(shape.base, Base::Map | Base::Complex(_) | Base::Any)) {
            let features = self.types.features(if let Base::Complex(id) = shape.base { Some(id) } else { None });
            let shape_of = |name: &str| {
                features
                    .properties
                    .get(name)
                    .map_or_else(|| self.types.entry_shape(shape), |def| self.types.shape_of(def))
            };
            let given = entries
                .iter()
                .map(|entry| Some((self.untyped(&entry.key)?, self.read(&entry.value, &shape_of(entry.name()))?)));
            // A default that is not a scalar could be of this very type, and never end.
            let defaults = features.properties.iter().filter(|(name, _)| node.entry(name).is_none());
            let defaults = defaults.filter_map(|(name, def)| {
                Some((
                    Datum::Text(name.clone()),
                    self.read(def.fallback().filter(|value| value.scalar().is_some())?, &shape_of(name))?,
                ))
            });
            return given.chain(defaults.map(Some)).collect::<Option<_>>().map(Datum::Map);
        }
        match Datum::read_by(document.rules(), node, &shape.base) {
            Ok(Datum::Text(text)) if document.rules().has_paths && text.starts_with("$$") => {
                Some(Datum::Text(text[1..].into()))
            }
            Ok(means) | Err(Flaw::Loose { means, .. }) => Some(means),
            Err(Flaw::Unquoted) if shape.base == Base::String => node.scalar().cloned().map(Datum::Text),
            Err(_) => None,
        }
    }

    pub fn untyped(&self, node: &Node) -> Option<Datum> {
        self.read(node, &Shape::of(Base::Any))
    }

    pub fn truth(&self, node: &Node) -> Option<bool> {
        match self.untyped(node)? {
            Datum::Boolean(value) => Some(value),
            _ => None,
        }
    }

    fn call(&self, call: &Call<'_>) -> Option<Datum> {
        let arguments = || call.arguments.iter().map(|argument| self.untyped(argument)).collect::<Option<Vec<_>>>();
        match call.built_in?.name {
            "value" => arguments()?.iter().try_fold(self.value?, Datum::at).cloned(),
            // One operand can decide these, even if another is not known.
            name @ ("and" | "or") => {
                let truths: Vec<_> = call.arguments.iter().map(|argument| self.truth(argument)).collect();
                let decisive = name == "or";
                if truths.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    (!truths.contains(&None)).then_some(!decisive)
                }
                .map(Datum::Boolean)
            }
            "length" if self.is_bytes && call.arguments.first().and_then(Node::text) == Some("$value") => {
                let digits = self.value?.text()?.chars().filter(|letter| *letter != '=' && !letter.is_whitespace());
                Some(Datum::Integer(digits.count() as i128 * 3 / 4))
            }
            "matches" => match &arguments()?[..] {
                [text, pattern] => self.matches(pattern.text()?, text.text()?).map(Datum::Boolean),
                _ => None,
            },
            name if name.starts_with("get_") => (self.query)(call),
            name => apply(name, &arguments()?),
        }
    }

    /// `None` for a pattern that needs look-around or back-references, which take unbounded time, or that costs too much.
    pub(super) fn matches(&self, pattern: &str, text: &str) -> Option<bool> {
        // Only ASCII has classes here.
        let understood =
            text.is_ascii() || !["\\w", "\\W", "\\b", "\\d", "(?i"].iter().any(|class| pattern.contains(class));
        let size = limits::PATTERN_COST / text.len().max(256);
        let built = regex_lite::RegexBuilder::new(pattern).size_limit(size).build();
        let is_costly = |error: String| ["size limit", "too much nesting"].iter().any(|sign| error.contains(sign));
        if built.as_ref().is_err_and(|error| is_costly(error.to_string())) {
            (self.on_costly)();
        }
        Some(built.ok().filter(|_| understood)?.is_match(text))
    }
}

/// A function that needs nothing but its arguments.
pub(crate) fn apply(name: &str, arguments: &[Datum]) -> Option<Datum> {
    test(name, arguments).map(Datum::Boolean).or_else(|| text(name, arguments)).or_else(|| compute(name, arguments))
}

fn test(name: &str, arguments: &[Datum]) -> Option<bool> {
    let among = |items: &[&Datum], wanted: &Datum| items.iter().any(|item| item.equals(wanted));
    let (a, b) = match arguments {
        [Datum::Boolean(value)] if name == "not" => return Some(!value),
        [a, b] => (a, b),
        _ => return None,
    };
    Some(match (name, a, b) {
        ("xor", Datum::Boolean(a), Datum::Boolean(b)) => a != b,
        ("equal", ..) => a.equals(b),
        ("greater_than", ..) => a.compare(b)? == Ordering::Greater,
        ("greater_or_equal", ..) => a.compare(b)? != Ordering::Less,
        ("less_than", ..) => a.compare(b)? == Ordering::Less,
        ("less_or_equal", ..) => a.compare(b)? != Ordering::Greater,
        ("valid_values", ..) => among(&b.members()?, a),
        ("has_prefix", Datum::List(all), Datum::List(part)) => {
            all.len() >= part.len() && all.iter().zip(part).all(|(a, b)| a.equals(b))
        }
        ("has_suffix", Datum::List(all), Datum::List(part)) => {
            all.len() >= part.len() && all.iter().rev().zip(part.iter().rev()).all(|(a, b)| a.equals(b))
        }
        ("has_prefix", ..) => a.text()?.starts_with(b.text()?),
        ("has_suffix", ..) => a.text()?.ends_with(b.text()?),
        ("contains", Datum::List(all), Datum::List(part)) => {
            part.is_empty() || all.windows(part.len()).any(|run| run.iter().zip(part).all(|(a, b)| a.equals(b)))
        }
        ("contains", ..) => a.text()?.contains(b.text()?),
        ("has_entry", ..) => among(&a.members()?, b),
        ("has_all_entries", ..) => {
            a.members().zip(b.members()).map(|(all, wanted)| wanted.iter().all(|one| among(&all, one)))?
        }
        ("has_any_entry", ..) => {
            a.members().zip(b.members()).map(|(all, wanted)| wanted.iter().any(|one| among(&all, one)))?
        }
        ("has_key", Datum::Map(_), _) => a.at(b).is_some(),
        ("has_all_keys", Datum::Map(_), _) => b.members()?.iter().all(|key| a.at(key).is_some()),
        ("has_any_key", Datum::Map(_), _) => b.members()?.iter().any(|key| a.at(key).is_some()),
        _ => return None,
    })
}

fn text(name: &str, arguments: &[Datum]) -> Option<Datum> {
    let spelt = |datum: &Datum| match datum {
        Datum::Integer(integer) => Some(integer.to_string()),
        _ => datum.text().map(str::to_owned),
    };
    let joined = |parts: &[Datum], between: &str| {
        let parts = parts.iter().map(spelt).collect::<Option<Vec<_>>>()?;
        (parts.len().saturating_mul(between.len()) <= LONGEST_TEXT).then(|| parts.join(between))
    };
    let text = match (name, arguments) {
        ("concat", _) => joined(arguments, "")?,
        ("join", [Datum::List(parts)]) => joined(parts, "")?,
        ("join", [Datum::List(parts), between]) => joined(parts, between.text()?)?,
        ("token", [whole, Datum::Text(separators), Datum::Integer(index)]) => {
            whole.text()?.split(|letter| separators.contains(letter)).nth(usize::try_from(*index).ok()?)?.to_owned()
        }
        _ => return None,
    };
    (text.len() <= LONGEST_TEXT).then(|| Datum::Text(text.into()))
}

fn compute(name: &str, arguments: &[Datum]) -> Option<Datum> {
    let lists = || arguments.iter().map(Datum::members).collect::<Option<Vec<_>>>();
    let distinct = |items: Vec<&Datum>| {
        let is_first = |(index, item): &(usize, &&Datum)| !items[..*index].iter().any(|other| other.equals(item));
        Datum::List(items.iter().enumerate().filter(is_first).map(|(_, item)| (*item).clone()).collect())
    };
    let whole = |number: f64| number.is_finite().then_some(Datum::Integer(number as i128));
    match (name, arguments) {
        ("length", [only]) => Some(Datum::Integer(only.length()? as i128)),
        ("concat", _) => Some(lists()?.concat())
            .filter(|items| items.len() <= LONGEST_TEXT)
            .map(|items| Datum::List(items.into_iter().cloned().collect())),
        ("union", _) => Some(distinct(lists()?.concat())),
        ("intersection", [first, ..]) => {
            let lists = lists()?;
            Some(distinct(
                first
                    .members()?
                    .into_iter()
                    .filter(|item| lists.iter().all(|list| list.iter().any(|other| other.equals(item))))
                    .collect(),
            ))
        }
        // A half rounds down.
        ("round", [only]) => whole((only.number()? - 0.5).ceil()),
        ("floor", [only]) => whole(only.number()?.floor()),
        ("ceil", [only]) => whole(only.number()?.ceil()),
        (_, [first, rest @ ..]) => rest.iter().try_fold(first.clone(), |a, b| arithmetic(name, &a, b)),
        _ => None,
    }
}

fn arithmetic(name: &str, a: &Datum, b: &Datum) -> Option<Datum> {
    let of_floats = |a: f64, b: f64| match name {
        "sum" => Some(a + b),
        "difference" => Some(a - b),
        "product" => Some(a * b),
        "quotient" if b != 0.0 => Some(a / b),
        "remainder" if b != 0.0 => Some(a % b),
        _ => None,
    };
    match (name, a, b) {
        ("sum", Datum::Integer(a), Datum::Integer(b)) => a.checked_add(*b).map(Datum::Integer),
        ("difference", Datum::Integer(a), Datum::Integer(b)) => a.checked_sub(*b).map(Datum::Integer),
        ("product", Datum::Integer(a), Datum::Integer(b)) => a.checked_mul(*b).map(Datum::Integer),
        ("remainder", Datum::Integer(a), Datum::Integer(b)) => a.checked_rem(*b).map(Datum::Integer),
        ("sum" | "difference", Datum::Quantity(a, units), Datum::Quantity(b, _)) => {
            Some(Datum::Quantity(of_floats(*a, *b)?, units.clone()))
        }
        ("sum" | "difference", Datum::Quantity(a, units), Datum::Text(b)) => {
            Some(Datum::Quantity(of_floats(*a, units.measure(b)?)?, units.clone()))
        }
        (_, Datum::Quantity(a, units), _) => Some(Datum::Quantity(of_floats(*a, b.number()?)?, units.clone())),
        _ => of_floats(a.number()?, b.number()?).map(Datum::Float),
    }
}
