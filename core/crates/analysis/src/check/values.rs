//! A value must be of its type and meet its constraints.

use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Change, Entry, Node, Value, parse_float, parse_integer};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest};
use crate::dialect::{Call, catalog};
use crate::model::{Kind, Name, Parameter, Schema};
use crate::references::{Scope, keys};
use crate::types::{Base, Datum, Evaluator, Features, Flaw, Refined, Shape, Verdict};

/// Where a map of property values is, and what to say of it.
pub(super) struct ValueHolder<'a> {
    /// "`db`", "the capability `host` of `server`".
    pub label: &'a dyn Fn() -> String,
    /// Where to report a missing value.
    pub span: Span,
    /// Values may come from elsewhere.
    pub partial: bool,
    /// The change that would give a property a value.
    pub set: &'a dyn Fn(&str, Value) -> Option<Change>,
}

impl Checker<'_> {
    /// `key` is marked when the value is empty or long. `name` is what the value is of.
    pub(super) fn value(&self, node: &Node, key: Span, shape: &Shape<'_>, name: &str, scope: Scope<'_>) {
        let document = self.document(node.span());
        if let Some(call) = self.types.call(node, shape) {
            return self.call_for(&call, node, shape, name, scope);
        }
        let is_short = node.span().start < node.span().end && (node.scalar().is_some() || node.is_flow());
        let span = if is_short { node.span() } else { key };
        if self.misspelt_call(node, shape) || self.malformed_call(node) {
            return;
        }
        match (&shape.base, node.list(), node.map()) {
            (Base::List | Base::Any, Some(items), _) => {
                let entry = self.types.entry_shape(shape);
                for (index, item) in items.iter().enumerate() {
                    let key = item.entries().first().map_or(item.span(), |first| first.key.span());
                    self.value(item, key, &entry, &format!("{name}[{index}]"), scope);
                }
            }
            (Base::Map, _, Some(entries)) if let Some(whole) = self.meant_for_the_whole(node, shape) => {
                let message = format!(
                    "`{name}` is a map of `{}`, but holds the properties of just one; other tools may reject that",
                    whole.name.map_or("", |name| name)
                );
                self.report(Code::LooseNotation, key, message);
                if let Base::Complex(id) = whole.base {
                    let owner =
                        ValueHolder { label: &|| format!("`{name}`"), span: key, partial: false, set: &|_, _| None };
                    self.properties(entries, self.types.features(Some(id)), &owner, scope);
                }
            }
            (Base::Map | Base::Any, _, Some(entries)) => {
                let key = self.types.key_shape(shape);
                let entry = self.types.entry_shape(shape);
                for item in entries {
                    if shape.has_key_schema() || item.key.scalar().is_none() {
                        self.value(&item.key, item.key.span(), &key, &format!("{name}'s key"), scope);
                    }
                    self.value(&item.value, item.key.span(), &entry, item.name(), scope);
                }
            }
            (Base::Complex(id), _, Some(entries)) => {
                let owner = ValueHolder {
                    label: &|| format!("`{name}`"),
                    span: key,
                    partial: document.rules().loosely_typed || scope.in_copy,
                    set: &|_, _| None,
                };
                self.properties(entries, self.types.features(Some(*id)), &owner, scope);
            }
            _ if node.is_null() && document.rules().loosely_typed => return,
            _ if !self.scalar(node, span, shape, name) => return,
            _ => {}
        }
        if !shape.constraints.is_empty()
            && let Some(datum) = Evaluator::new(self.types).read(node, shape)
        {
            self.constraints(&datum, span, shape, name, None, scope);
        }
    }

    /// The shape of a map's entries, if the map is itself written as one of them. opera does not read `entry_schema`,
    /// and its users put the type of the whole there.
    fn meant_for_the_whole<'s>(&'s self, node: &Node, shape: &Shape<'s>) -> Option<Shape<'s>> {
        let entry = Some(self.types.entry_shape(shape)).filter(|_| !self.rules(node.span()).strict_values)?;
        let Base::Complex(id) = entry.base else { return None };
        let properties = &self.types.features(Some(id)).properties;
        let is_own = |item: &Entry| properties.contains_key(item.name());
        let is_no_entry =
            |item: &Entry| is_own(item) && !(item.value.map().is_some() && item.value.entries().iter().all(is_own));
        node.entries().iter().any(is_no_entry).then_some(entry)
    }

    /// Whether the value is left to be held against its constraints.
    fn scalar(&self, node: &Node, span: Span, shape: &Shape<'_>, name: &str) -> bool {
        let text = node.text().unwrap_or_default();
        let rewrite =
            |title: String, value| Fix::safe(title, Remedy::Changes(span.file, vec![Change::Rewrite(span, value)]));
        let diagnostic = match Datum::read_by(self.rules(span), node, &shape.base) {
            Ok(Datum::Quantity(_, units)) => {
                let schema = Schema { type_name: units.number_type.clone(), ..Schema::default() };
                let number = units.split(text).map_or("", |(number, _)| number);
                let number_shape = self.types.shape([&schema]);
                match parse_integer(number).map(Datum::Integer).or(parse_float(number).map(Datum::Float)) {
                    Some(Datum::Float(_)) if number_shape.base == Base::Integer => Diagnostic::new(
                        Code::InvalidValue,
                        span,
                        format!("the number in `{name}` must be an integer, not `{number}`"),
                    ),
                    number => {
                        number.inspect(|number| {
                            self.constraints(number, span, &number_shape, name, None, Scope::default())
                        });
                        return true;
                    }
                }
            }
            Ok(_) => return true,
            Err(Flaw::Loose { why, better, .. }) => {
                let fix = better.map(|better| rewrite(format!("Change to `{better}`"), Value::Plain(better.into())));
                self.add(
                    Diagnostic::new(
                        Code::LooseValue,
                        span,
                        format!(
                            "`{}` {why}; other tools may reject it",
                            node.items().last().and_then(Node::text).unwrap_or(text)
                        ),
                    )
                    .with_fix(fix),
                );
                return true;
            }
            Err(Flaw::Unquoted) => {
                let message = format!("`{name}` must be a string, but YAML reads `{text}` as {}", node.describe());
                let fix = rewrite("Put it in quotes".into(), text.into());
                // Other tools turn `1.10`, `010` or `True` into another text, so those have two readings.
                let is_kept = text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
                    || text.parse::<f64>().is_ok_and(|number| format!("{number:?}") == text && number.is_finite())
                    || text.parse::<bool>().is_ok();
                if is_kept && !self.rules(span).strict_values {
                    self.add(
                        Diagnostic::new(Code::LooseValue, span, message + "; other tools may reject it").with_fix(fix),
                    );
                    return true;
                }
                Diagnostic::new(Code::InvalidValue, span, message).with_fix(fix)
            }
            Err(Flaw::Not(expected)) => {
                let found = match node.text() {
                    Some(text) if text.len() > 40 || text.contains('\n') || text.is_empty() => node.describe().into(),
                    Some(text) if node.is_plain() => format!("`{text}`"),
                    Some(text) => format!("the string `{text}`"),
                    None => node.describe().into(),
                };
                let value =
                    |better: &str| if shape.base.is_textual() { better.into() } else { Value::Plain(better.into()) };
                let fix = Datum::respelt(node, &shape.base).map(|better| Fix {
                    safe: self.types.only_respells(text, &better, shape),
                    ..rewrite(format!("Change to `{better}`"), value(&better))
                });
                let message = format!("`{name}` must be {expected}, not {found}");
                let unquoted = match shape.base {
                    Base::Integer => parse_integer(text).map(Datum::Integer),
                    Base::Float => parse_float(text).map(Datum::Float),
                    Base::Boolean => text.parse().ok().map(Datum::Boolean),
                    _ => None,
                };
                if let Some(datum) = unquoted.filter(|_| fix.is_some() && self.document(span).writes_values_as_text()) {
                    self.add(
                        Diagnostic::new(Code::LooseValue, span, message + "; other tools may reject it").with_fix(fix),
                    );
                    self.constraints(&datum, span, shape, name, None, Scope::default());
                    return false;
                }
                Diagnostic::new(Code::InvalidValue, span, message).with_fix(fix)
            }
        };
        self.add(diagnostic.with_related(shape.name.map(|name| name.span), "its type is given here"));
        false
    }

    /// `origin` is where the value comes from, if it is not written at `span`.
    pub(super) fn constraints(
        &self,
        datum: &Datum,
        span: Span,
        shape: &Shape<'_>,
        name: &str,
        origin: Option<(Span, String)>,
        scope: Scope<'_>,
    ) {
        let query = |call: &Call<'_>| self.resolver.known(call, scope);
        for constraint in &shape.constraints {
            let on_costly = || {
                let message = format!("`{name}` is not checked against its pattern, which would take too long");
                self.add(
                    Diagnostic::new(Code::CostlyPattern, span, message).with_related(constraint.span(), "the pattern"),
                );
            };
            let evaluator = Evaluator { query: &query, on_costly: &on_costly, ..Evaluator::new(self.types) };
            if let Verdict::Broken(demand) = evaluator.judge(constraint, datum, shape) {
                let mut diagnostic = Diagnostic::new(Code::ConstraintViolated, span, format!("`{name}` must {demand}"));
                let choices =
                    constraint.choices().filter(|_| origin.is_none()).unwrap_or_default().iter().filter_map(Node::text);
                if let Some(meant) = datum.text().and_then(|text| closest(text, choices)) {
                    diagnostic = diagnostic.with_fix(Fix::replacement(span, meant));
                }
                diagnostic.related.extend(origin);
                return self.add(diagnostic.with_related(constraint.span(), "the constraint"));
            }
        }
    }

    /// Each value must be of a property that is defined, and each required property must have one.
    pub(super) fn properties(&self, entries: &[Entry], features: &Features, owner: &ValueHolder<'_>, scope: Scope<'_>) {
        let is_given = |name: &str| Entry::find(entries, name).is_some();
        let mut meant = Vec::new();
        for entry in entries {
            let Some(def) = features.properties.get(entry.name()) else {
                if let Some(name) = Name::of(&entry.key).filter(|_| features.complete) {
                    let free = || keys(&features.properties).filter(|name| !is_given(name));
                    meant.extend(closest(&name, free()));
                    self.add(self.resolver.unknown(
                        Code::UnknownProperty,
                        &name,
                        format!("{} has no property `{name}`", (owner.label)()),
                        free(),
                    ));
                }
                self.value(&entry.value, entry.key.span(), &Shape::of(Base::Any), entry.name(), scope);
                continue;
            };
            self.assigned(entry, def, scope);
        }
        let missing = features.properties.iter().filter(|(name, def)| {
            !owner.partial && !is_given(name) && !meant.contains(&name.as_str()) && self.types.needs_value(def)
        });
        for (name, def) in missing {
            let change = (owner.set)(name, self.types.placeholder(def));
            let fix = change.map(|change| {
                Fix::guess(
                    format!("Add `{name}` with a value to fill in"),
                    Remedy::Changes(owner.span.file, vec![change]),
                )
            });
            let diagnostic = Diagnostic::new(
                Code::MissingProperty,
                owner.span,
                format!("{} needs a value for the property `{name}`", (owner.label)()),
            );
            let before = self.found.borrow().len();
            self.add(diagnostic.with_related(def.first().name.span, "it is required here").with_fix(fix));
            if !self.rules(owner.span).strict_refinement && self.is_seldom_given(def.first()) {
                self.soften(before, Code::MissingProperty, Code::LooseValue);
            }
        }
    }

    fn is_seldom_given(&self, property: &Parameter) -> bool {
        let listed = catalog().seldom_given.iter().filter(|(_, name)| **name == *property.name);
        let mut owners = listed.flat_map(|(owner, _)| Kind::ALL.iter().flat_map(|kind| self.types.named(*kind, owner)));
        owners.any(|id| self.types.def(*id).members.properties.iter().any(|own| own.name == property.name))
    }

    pub(super) fn assigned(&self, entry: &Entry, def: &Refined<Parameter>, scope: Scope<'_>) {
        let fixed = def.latest(|def| def.value.as_ref().filter(|_| self.rules(def.name.span).strict_refinement));
        let rules = self.rules(entry.span());
        if let Some(fixed) = fixed.filter(|fixed| rules.strict_values || Value::of(fixed) != Value::of(&entry.value)) {
            let message = format!("`{}` has a fixed value, so it cannot be assigned", entry.name());
            self.add(
                Diagnostic::new(Code::FixedValue, entry.key.span(), message)
                    .with_related(fixed.span(), "it is fixed here"),
            );
        } else if let Some(input) =
            self.input_without_value(&entry.value, scope).filter(|_| self.types.needs_value(def))
        {
            let message =
                format!("`{}` needs a value, and none is given for the optional input `{input}`", entry.name());
            self.report(Code::MissingInput, entry.value.span(), message);
        } else if !entry.value.is_null() || rules.strict_values || self.types.needs_value(def) {
            self.value(&entry.value, entry.key.span(), &self.types.shape_of(def), entry.name(), scope);
        }
    }
}
