//! A function must have the right arguments, and give a value of the type that is wanted.

use tosca_syntax::yaml::{Entry, Node};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, closest, counted};
use crate::dialect::Call;
use crate::model::{Constraint, FunctionDef, Kind, Name, Signature};
use crate::references::Scope;
use crate::types::{Answer, Base, Datum, Evaluator, Shape};

impl Checker<'_> {
    /// An expression that must be true or false.
    pub(super) fn condition(&self, node: &Node, scope: Scope<'_>) {
        self.value(node, node.span(), &Shape::of(Base::Boolean), "the condition", scope);
    }

    /// An expression of any type.
    pub(super) fn expression(&self, node: &Node, scope: Scope<'_>) {
        self.value(node, node.span(), &Shape::of(Base::Any), "", scope);
    }

    /// A map that would be a call but for a slip in the function's name. It is reported if so.
    pub(super) fn misspelt_call(&self, node: &Node, shape: &Shape<'_>) -> bool {
        let Some(entry) = node.only_entry().filter(|_| !matches!(shape.base, Base::Map | Base::Complex(_) | Base::Any))
        else {
            return false;
        };
        let document = self.document(node.span());
        let written = entry.name();
        let names = || document.dialect.functions().map(|function| function.name);
        let plain = written.trim_start_matches('$');
        let Some(name) = names().find(|name| *name == plain).or_else(|| closest(plain, names())) else {
            return false;
        };
        let meant = format!("{}{name}", if document.rules().has_paths { "$" } else { "" });
        let diagnostic = Diagnostic::new(
            Code::InvalidFunction,
            entry.key.span(),
            format!("{} has no function `{written}`", document.rules().title),
        );
        self.add(
            diagnostic
                .with_help(format!("did you mean `{meant}`?"))
                .with_fix(Fix::replacement(entry.key.span(), &meant)),
        );
        true
    }

    /// Checks a call that stands where a value of `wanted` must be.
    pub(super) fn call_for(&self, call: &Call<'_>, node: &Node, wanted: &Shape<'_>, name: &str, scope: Scope<'_>) {
        let Some(function) = call.built_in else { return self.custom_call(call, wanted, name, scope) };
        let count = call.arguments.len();
        if count < function.least_arguments || function.most_arguments.is_some_and(|most| count > most) {
            let expected = match function.most_arguments {
                Some(most) if most == function.least_arguments => counted(most, "argument"),
                Some(most) => format!("{} to {most} arguments", function.least_arguments),
                None => format!("at least {}", counted(function.least_arguments, "argument")),
            };
            return self.report(
                Code::InvalidFunction,
                call.span,
                format!("`{}` takes {expected}, not {count}", call.name),
            );
        }
        if call.name == "value" && !scope.in_validation {
            return self.report(Code::InvalidFunction, call.span, "`$value` has a meaning only in a validation clause");
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            let label = format!("argument {} of {}", index + 1, call.name);
            let base = match call.name {
                "has_prefix" | "has_suffix"
                    if argument.list().is_none() && self.types.call(argument, &Shape::of(Base::Any)).is_none() =>
                {
                    Base::String
                }
                name => argument_base(name, index),
            };
            self.value(argument, argument.span(), &Shape::of(base), &label, scope);
        }
        if let Some(result) = function.result {
            self.gives(call, &Shape::of(Base::of_primitive(result)), wanted, name);
        }
        if call.name == "get_nodes_of_type"
            && let Some(name) =
                call.arguments.first().and_then(|first| self.resolver.word(first)).filter(|_| scope.in_topology)
        {
            self.type_name(&name, &[Kind::Node]);
        }
        match self.resolver.referent(call, scope) {
            Ok(Some(referent)) => match self.resolver.descend(self.types.shape_of(&referent.def), referent.rest) {
                Ok(shape) => self.gives(call, &shape, wanted, name),
                Err(diagnostic) => self.add(*diagnostic),
            },
            Ok(None) => {}
            Err(diagnostic) => return self.add(*diagnostic),
        }
        if wanted.constraints.is_empty() && !(wanted.base.is_textual() && wanted.base != Base::String) {
            return;
        }
        let query = |call: &Call<'_>| self.resolver.known(call, scope);
        let Some(datum) = (Evaluator { query: &query, ..Evaluator::new(self.types) }).untyped(node) else { return };
        let origin = self
            .resolver
            .referent(call, scope)
            .ok()
            .flatten()
            .and_then(|referent| referent.value)
            .map(|value| (value.span(), "the value comes from here".into()));
        match datum.clone().converted(&wanted.base, self.rules(call.span).strict_values) {
            Some(datum) => self.constraints(&datum, node.span(), wanted, name, origin, scope),
            None => {
                let message = format!(
                    "`{name}` must be {}, but this gives `{}`",
                    wanted.base.describe(),
                    datum.text().unwrap_or_default()
                );
                self.add(Diagnostic {
                    related: origin.into_iter().collect(),
                    ..Diagnostic::new(Code::InvalidValue, node.span(), message)
                });
            }
        }
    }

    pub(super) fn takes(&self, wanted: &Shape<'_>, found: &Shape<'_>, strict: bool) -> bool {
        match (&wanted.base, &found.base) {
            (Base::Any, _) | (_, Base::Any) | (Base::Float, Base::Integer) => true,
            (Base::Complex(wanted), Base::Complex(found)) => {
                self.types.derives(Some(*found), *wanted) != Answer::No || !strict
            }
            (Base::Scalar(a), Base::Scalar(b)) => a.factors.iter().any(|unit| b.factors.contains(unit)),
            (Base::Complex(_), Base::Map)
            | (Base::Map, Base::Complex(_))
            | (Base::Range, Base::List)
            | (Base::List, Base::Range) => !strict,
            (Base::List, Base::List) | (Base::Map, Base::Map)
                if wanted.has_entry_schema() && found.has_entry_schema() =>
            {
                // One level is enough, and a type that holds itself has no last one.
                let wanted = self.types.entry_shape(wanted);
                let found = self.types.entry_shape(found);
                self.takes(&Shape::of(wanted.base), &Shape::of(found.base), strict)
            }
            (wanted, Base::String) => wanted.is_textual(),
            (Base::String, found) => found.is_textual(),
            (wanted, found) => wanted == found,
        }
    }

    fn gives(&self, call: &Call<'_>, found: &Shape<'_>, wanted: &Shape<'_>, name: &str) {
        let rules = self.rules(call.span);
        if self.takes(wanted, found, rules.strict_values) || rules.loosely_typed {
            return;
        }
        let words =
            |shape: &Shape<'_>| shape.name.map_or_else(|| shape.base.describe(), |name| format!("of type `{name}`"));
        let message = format!("`{name}` must be {}, but what `{}` gives is {}", words(wanted), call.name, words(found));
        // Before 2.0 nothing says whether a number is converted, and tools differ.
        let is_convertible = !rules.strict_values
            && [wanted, found]
                .iter()
                .all(|shape| matches!(shape.base, Base::String | Base::Integer | Base::Float | Base::Boolean));
        let diagnostic = match is_convertible {
            true => {
                Diagnostic::new(Code::LooseValue, call.span, message + "; some tools convert it, and others reject it")
            }
            false => Diagnostic::new(Code::TypeMismatch, call.span, message),
        };
        self.add(diagnostic.with_related(found.name.map(|name| name.span), "that type is given here"));
    }

    /// The one in the namespace that the call names, or else any of that name.
    fn declared_function(&self, call: &Call<'_>) -> Option<&FunctionDef> {
        let sources = &self.types.sources;
        let (namespaces, plain) = call.name.rsplit_once(':').unwrap_or(("", call.name));
        let step = |from: usize, namespace: &str| {
            sources.links.get(from)?.iter().find(|link| link.namespace.as_deref() == Some(namespace))?.target
        };
        let home = sources.index(call.span.file).and_then(|from| namespaces.split_terminator(':').try_fold(from, step));
        let documents = home.map(|home| &sources.documents[home]).into_iter().chain(sources.own());
        documents.flat_map(|document| &document.model.functions).find(|function| function.name.text == plain)
    }

    /// In TOSCA 2.0 a function is the only key of its map.
    pub(super) fn malformed_call(&self, node: &Node) -> bool {
        let is_function = |entry: &&Entry| entry.name().starts_with('$') && !entry.name().starts_with("$$");
        let others = node.entries().len() > 1 && self.rules(node.span()).has_paths;
        let function = node
            .entries()
            .iter()
            .find(is_function)
            .filter(|_| others && !node.entries().iter().all(|entry| is_function(&entry)));
        function
            .inspect(|entry| {
                let message = format!(
                    "`{}` is a function, so it must be the only key of its map; `${}` is a plain key",
                    entry.name(),
                    entry.name()
                );
                self.report(Code::InvalidFunction, entry.key.span(), message);
            })
            .is_some()
    }

    /// An orchestrator may have functions that no file declares, so those are not errors.
    fn custom_call(&self, call: &Call<'_>, wanted: &Shape<'_>, name: &str, scope: Scope<'_>) {
        for argument in call.arguments {
            self.expression(argument, scope);
        }
        let Some(function) = self.declared_function(call) else { return self.undeclared_call(call) };
        let accepts = |signature: &&Signature| {
            let count = call.arguments.len();
            let schema = |index: usize| signature.arguments.get(index).or(signature.arguments.last());
            let fits = |(index, argument): (usize, &Node)| {
                let base = self.types.shape(schema(index)).base;
                self.document(call.span).dialect.call(argument).is_some()
                    || match base {
                        Base::Any => true,
                        Base::List => argument.list().is_some(),
                        Base::Map | Base::Complex(_) => argument.map().is_some(),
                        _ => Datum::read(argument, &base, true).is_ok(),
                    }
            };
            count >= signature.mandatory
                && (signature.variadic || count <= signature.arguments.len())
                && call.arguments.iter().enumerate().all(fits)
        };
        match function.signatures.iter().filter(accepts).collect::<Vec<_>>()[..] {
            [] if !function.signatures.is_empty() => {
                let message = format!("no signature of `{}` takes these arguments", function.name);
                self.add(
                    Diagnostic::new(Code::InvalidFunction, call.span, message)
                        .with_related(function.name.span, "the function is declared here"),
                );
            }
            [only] => self.gives(call, &self.types.shape(&only.result), wanted, name),
            _ => {}
        }
    }

    fn undeclared_call(&self, call: &Call<'_>) {
        let name = Name { text: format!("${}", call.name).into(), span: call.span };
        if self.types.is_partial() {
            return;
        }
        if Constraint::OPERATORS.contains(&call.name) {
            let message = format!(
                "`{name}` is a constraint of TOSCA 1.x, not a function of 2.0; \
                 it is not checked, and other tools may reject it"
            );
            return self.report(Code::LooseNotation, call.span, message);
        }
        let declared =
            self.types.sources.own().flat_map(|document| &document.model.functions).map(|function| &*function.name);
        let known: Vec<_> = self
            .document(call.span)
            .dialect
            .functions()
            .map(|function| function.name)
            .chain(declared)
            .map(|name| format!("${name}"))
            .collect();
        let message = format!("`{name}` is neither built in nor declared, so the orchestrator must supply it");
        self.add(self.resolver.unknown(Code::UnknownFunction, &name, message, known.iter().map(String::as_str)));
    }
}

/// The type of a built-in function's argument, where it has just one.
fn argument_base(function: &str, index: usize) -> Base {
    match (function, index) {
        ("and" | "or" | "not" | "xor", _) => Base::Boolean,
        ("matches", _) | ("token" | "join", 1) => Base::String,
        ("token", 2) => Base::Integer,
        ("union" | "intersection", _)
        | ("join", 0)
        | ("valid_values" | "has_all_entries" | "has_all_keys" | "has_any_entry" | "has_any_key", 1) => Base::List,
        ("round" | "floor" | "ceil", _) => Base::Float,
        _ => Base::Any,
    }
}
