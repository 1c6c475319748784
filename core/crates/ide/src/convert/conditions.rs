//! Constraints and node filters, as the functions that TOSCA 2.0 has in their place.

use tosca_analysis::model::{Kind, Name};
use tosca_syntax::yaml::{Entry, Node, Value};

use super::Pass;

fn call(function: &str, arguments: impl IntoIterator<Item = Value>) -> Value {
    Value::map([(&*format!("${function}"), Value::list(arguments).in_flow())])
}

/// One of them, or `$and` of several.
fn all(mut tests: Vec<Value>) -> Option<Value> {
    if tests.len() > 1 { Some(Value::map([("$and", Value::list(tests))])) } else { tests.pop() }
}

/// The entries of a map, or of a list of maps.
fn entries(node: &Node) -> impl Iterator<Item = &Entry> {
    node.items().iter().chain([node]).flat_map(Node::entries)
}

impl Pass<'_> {
    /// `holder` is the definition that the constraints belong to.
    pub(super) fn constraints(&mut self, holder: &Node, section: &Entry) {
        let type_name = holder.get("type").or(holder.get("derived_from")).and_then(Name::of);
        let ancestor = self.types.find(Kind::Data, type_name.as_ref()).and_then(|id| self.types.primitive_ancestor(id));
        let primitive = ancestor.or(type_name.as_ref()).map_or("", |name| name);
        let tests = self.clauses(&section.value, &"$value".into(), primitive);
        self.replace(section, "validation", tests);
    }

    /// A requirement's filter is about the relationship, whose target has the properties.
    pub(super) fn filter(&mut self, filter: &Entry, is_requirement: bool) {
        let node: &[&str] = if is_requirement { &["SELF", "TARGET"] } else { &["SELF"] };
        let mut holders = vec![(node.to_vec(), &filter.value)];
        for capability in filter.value.get("capabilities").into_iter().flat_map(entries) {
            let is_type =
                Name::of(&capability.key).is_some_and(|name| self.types.find(Kind::Capability, Some(&name)).is_some());
            let path = match (is_type, is_requirement) {
                (false, _) => [node, &["CAPABILITY", capability.name()]].concat(),
                (true, true) => vec!["SELF", "CAPABILITY"],
                (true, false) => {
                    return self
                        .retire(filter.key.span(), "a filter in TOSCA 2.0 names a capability, and not its type");
                }
            };
            holders.push((path, &capability.value));
        }
        let mut tests = Vec::new();
        for (path, holder) in holders {
            let is_read = |key: &str, value: &Node| {
                let is_named = value.items().iter().all(|item| item.map().is_some()) && value.text().is_none();
                is_named && (key == "properties" || (key == "capabilities" && std::ptr::eq(holder, &filter.value)))
            };
            let is_plain = holder.is_null()
                || holder.map().is_some_and(|all| all.iter().all(|one| is_read(one.name(), &one.value)));
            if !is_plain {
                return self
                    .retire(filter.key.span(), "this filter is not in TOSCA's grammar, and must be written anew");
            }
            for property in holder.get("properties").into_iter().flat_map(entries) {
                let subject = call("get_property", path.iter().copied().chain([property.name()]).map(Value::from));
                match property.value.list() {
                    Some(choices @ [_, _, ..]) if choices.iter().all(|choice| choice.scalar().is_some()) => {
                        self.note(
                            property.key.span(),
                            "a list of values is not a constraint; it now means any one of them",
                        );
                        tests.push(call("valid_values", [subject, self.value(&property.value)]));
                    }
                    _ => tests.extend(self.clauses(&property.value, &subject, "")),
                }
            }
        }
        self.replace(filter, filter.name(), tests);
    }

    fn replace(&mut self, section: &Entry, key: &str, tests: Vec<Value>) {
        match all(tests) {
            Some(test) => {
                self.batch.rewrite(section.key.span(), key.into());
                self.batch.rewrite(section.value.span(), test);
            }
            None => self.batch.remove(section.key.span(), true),
        }
    }

    /// The tests for one clause or a list of them. A value alone is short for `equal`.
    fn clauses(&mut self, written: &Node, subject: &Value, primitive: &str) -> Vec<Value> {
        let mut tests = Vec::new();
        for item in written.list().unwrap_or(std::slice::from_ref(written)).iter().filter(|item| !item.is_null()) {
            match item.map().filter(|_| self.call_at(item).is_none()) {
                Some(clauses) => {
                    tests.extend(clauses.iter().flat_map(|clause| self.clause(clause, subject, primitive)))
                }
                None => tests.push(call("equal", [subject.clone(), self.value(item)])),
            }
        }
        tests
    }

    /// The tests that together say what a clause says of `subject`.
    fn clause(&mut self, clause: &Entry, subject: &Value, primitive: &str) -> Vec<Value> {
        let operand = self.value(&clause.value);
        let test = |function: &str| vec![call(function, [subject.clone(), operand.clone()])];
        let length = |function: &str| vec![call(function, [call("length", [subject.clone()]), operand.clone()])];
        match (clause.name(), clause.value.items()) {
            ("valid_values", [first, ..]) if primitive == "list" && first.scalar().is_some() => {
                vec![call("has_all_entries", [operand, subject.clone()])]
            }
            (
                name @ ("equal" | "greater_than" | "greater_or_equal" | "less_than" | "less_or_equal" | "valid_values"),
                _,
            ) => test(name),
            ("length", _) => length("equal"),
            ("min_length", _) => length("greater_or_equal"),
            ("max_length", _) => length("less_or_equal"),
            // A pattern is about the whole text, and `$matches` about any part of it.
            ("pattern", _) if let Some(pattern) = clause.value.text() => {
                vec![call("matches", [subject.clone(), format!("^(?:{pattern})$").as_str().into()])]
            }
            ("in_range", [least, most]) => {
                let end = |index: &str| {
                    if primitive == "range" { call("value", [Value::Plain(index.into())]) } else { subject.clone() }
                };
                let upper =
                    (most.text() != Some("UNBOUNDED")).then(|| call("less_or_equal", [end("1"), self.value(most)]));
                [call("greater_or_equal", [end("0"), self.value(least)])].into_iter().chain(upper).collect()
            }
            (name, _) => {
                self.note(
                    clause.key.span(),
                    format!("the constraint `{name}: {operand}` has no equivalent, and is left out"),
                );
                Vec::new()
            }
        }
    }
}
