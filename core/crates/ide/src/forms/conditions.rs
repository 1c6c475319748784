//! Forms for what must hold first: a workflow's preconditions, a step's filter and a trigger's condition.

use tosca_analysis::dialect::Dialect;
use tosca_syntax::yaml::{Node, Step, Value};

use super::adding::Joining;
use super::constraints::{conjuncts, validating};
use super::fields::Put;
use super::{Adder, Control, Field, FormBuilder};
use crate::workflows::scope::Targets;

const OPERATORS: [&str; 5] = ["equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal"];

/// How the place where a clause is added writes "this attribute compares so with this value".
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Notation {
    /// As the item at this index of a list. Before 1.3 it stands under `assert`.
    Listed { index: usize, asserts: bool },
    /// As a function, at this index of a step's filter.
    Filtering { index: usize },
    /// As a function that joins those which are there. The attribute is named with its node, as `db · state`.
    Joined(Option<Value>),
}

const JOINER: &str = " · ";

impl Notation {
    /// `answers` has the operator and the value.
    pub(super) fn adding(&self, path: &[Step], attribute: &str, answers: &Value) -> Put {
        let answer = |key: &str| match answers {
            Value::Map { entries, .. } => {
                entries.iter().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
            }
            _ => None,
        };
        let operator = answer("operator").and_then(Value::text).unwrap_or(OPERATORS[0]);
        let value = answer("value").cloned().unwrap_or("".into());
        let comparing = |function, path: Vec<&str>| {
            let read = Value::map([(function, Value::list(path.into_iter().map(Value::from)))]);
            Value::map([(format!("${operator}").as_str(), Value::list([read, value.clone()]))]).in_flow()
        };
        let item = |index: usize, clause| Put::value([path, &[Step::Index(index)]].concat(), clause);
        match self {
            Self::Listed { index, asserts } => {
                let clause = Value::map([(attribute, Value::list([Value::map([(operator, value)])]).in_flow())]);
                item(*index, if *asserts { Value::map([("assert", Value::list([clause]))]) } else { clause })
            }
            Self::Filtering { index } => item(*index, comparing("$get_attribute", vec!["SELF", attribute])),
            Self::Joined(old) => {
                let (node, name) = attribute.rsplit_once(JOINER).unwrap_or(("SELF", attribute));
                validating(path, old.clone(), comparing("$get_attribute", vec![node, name]))
            }
        }
    }
}

impl FormBuilder<'_> {
    /// A list of clauses on the attributes of some targets. Any other form of it is shown as YAML.
    pub(super) fn clauses(&self, title: &str, path: Vec<Step>, targets: &Targets<'_>) -> Option<Field> {
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let Some(items) = written.map_or(Some(&[][..]), Node::list) else { return self.grammar_field(title, path) };
        let index = items.len();
        let notation = match self.document.rules().has_paths {
            true => Notation::Filtering { index },
            false => Notation::Listed { index, asserts: self.document.dialect < Dialect::Tosca1_3 },
        };
        let clause = |(index, item)| self.clause(index, [&path[..], &[Step::Index(index)]].concat(), item);
        let adder = self.clause_adder(Control::words(targets.attributes(), true), notation);
        Some(self.group(title, &path).with(items.iter().enumerate().map(clause)).adding_by(adder))
    }

    /// A condition of TOSCA 2.0, which can ask about any node.
    pub(super) fn condition(&self, title: &str, path: Vec<Step>) -> Option<Field> {
        let graph = self.topology.graph;
        let written = self.at(&path)?.node.filter(|node| !node.is_null());
        let clauses = conjuncts(&path, written).into_iter().enumerate().map(|(index, (place, one, removal))| Field {
            removal: Some(removal.into()),
            ..self.clause(index, place, one)
        });
        let attributes = graph.nodes.iter().flat_map(|node| {
            node.features.attributes.keys().map(|attribute| format!("{}{JOINER}{attribute}", node.name()))
        });
        let adder = self.clause_adder(Control::words(attributes, false), Notation::Joined(written.map(Value::of)));
        Some(self.group(title, &path).with(clauses).adding_by(adder))
    }

    fn clause(&self, index: usize, path: Vec<Step>, given: &Node) -> Field {
        Field { name: t!("clause {number}", number = index + 1), ..self.expression(path, given) }
    }

    fn clause_adder(&self, attributes: Control, notation: Notation) -> Adder {
        let asked = |name: &str| Field { path: vec![name.into()], is_required: true, ..Field::untyped(name) };
        let operator =
            Field { control: Control::words(OPERATORS, false), text: OPERATORS[0].into(), ..asked("operator") };
        Adder {
            noun: "clause".into(),
            name: Some(Field { name: "attribute".into(), control: attributes, ..Adder::any_name() }),
            fields: vec![operator, self.in_this_file(asked("value"))],
            joining: Joining::Clause(notation),
            ..Adder::default()
        }
    }
}
