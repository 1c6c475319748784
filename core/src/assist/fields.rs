//! A property as a field of a form, and what typing in it means.

use super::{Assistant, summary};
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::catalog;
use crate::edit::{Op, from_yaml};
use crate::model::{Kind, Parameter, Template};
use crate::syntax::{Entry, Node, Value};
use crate::types::{Base, Features, Refined};

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// What is typed is a string.
    Text,
    /// What is typed is read as YAML where it looks like a number, a boolean, a list or a map.
    Value,
    /// A list or map, as YAML on several lines.
    Yaml,
    /// `textual` says whether the choices are strings.
    Choice { choices: Vec<String>, textual: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub type_label: String,
    pub description: String,
    /// It has no default, and must be given.
    pub is_required: bool,
    /// The default, or an example.
    pub hint: String,
    /// Empty if it has no value.
    pub text: String,
    pub control: Control,
    /// Its value is a function.
    pub is_call: bool,
    /// It is a password or the like, or holds one.
    pub is_secret: bool,
    pub problem: Option<String>,
}

impl Field {
    /// A field for a property that no known type defines.
    pub fn untyped(name: &str) -> Self {
        let (type_label, description, hint, text) = Default::default();
        Self {
            name: name.into(),
            type_label,
            description,
            is_required: false,
            hint,
            text,
            control: Control::Value,
            is_call: false,
            is_secret: catalog().is_secret(name),
            problem: None,
        }
    }

    /// The YAML that a typed text stands for; `None` if it is just that string.
    fn yaml(&self, typed: &str) -> Option<Value> {
        let value = from_yaml(typed).ok()?;
        let is_yaml = match &self.control {
            Control::Text | Control::Choice { textual: true, .. } => typed.starts_with('{') && value.looks_like_call(),
            Control::Yaml => true,
            _ => {
                typed.starts_with(['{', '[', '"', '\'']) || matches!(&value, Value::Plain(text) if text == typed.trim())
            }
        };
        is_yaml.then_some(value)
    }

    pub fn json(&self, typed: &str) -> serde_json::Value {
        self.yaml(typed).map_or_else(|| typed.into(), |value| value.to_json())
    }

    /// The operation that gives a node, or one of its capabilities, what was typed.
    pub fn op(&self, node: &str, capability: Option<&str>, typed: &str) -> Op {
        let (node, capability, name) = (node.into(), capability.map(String::from), self.name.clone());
        if typed.is_empty() {
            Op::UnsetProperty { node, capability, name }
        } else if self.control == Control::Yaml || self.yaml(typed).is_some() {
            Op::SetProperty { node, capability, name, value: None, yaml: Some(typed.into()) }
        } else {
            Op::SetProperty { node, capability, name, value: Some(typed.into()), yaml: None }
        }
    }
}

impl Assistant<'_> {
    /// Required properties first, then the others, then any that are given but not defined.
    pub(super) fn fields(self, features: &Features, template: Option<&Template>) -> Vec<Field> {
        let given = |name: &str| template.and_then(|template| template.property(name));
        let mut fields: Vec<_> =
            features.properties.iter().map(|(name, def)| self.filled(self.field(name, def), given(name))).collect();
        fields.sort_by_key(|field| !field.is_required);
        let others = template
            .iter()
            .flat_map(|template| &template.properties)
            .filter(|entry| !features.properties.contains_key(entry.name()));
        fields.extend(others.map(|entry| self.filled(Field::untyped(entry.name()), Some(entry))));
        fields
    }

    fn field(self, name: &str, def: &Refined<Parameter>) -> Field {
        let types = &self.graph.types;
        let shape = types.shape_of(def);
        let choices = shape.constraints.iter().rev().find_map(|constraint| constraint.choices());
        let control = match (&shape.base, choices) {
            (Base::List | Base::Map | Base::Complex(_), _) => Control::Yaml,
            (Base::Boolean, _) => Control::Choice { choices: vec!["true".into(), "false".into()], textual: false },
            (base, Some(choices)) => Control::Choice {
                choices: choices.iter().filter_map(Node::text).map(String::from).collect(),
                textual: base.is_textual(),
            },
            (base, None) if base.is_textual() => Control::Text,
            _ => Control::Value,
        };
        let type_name = def.type_name().map_or("", |name| &**name);
        let example = match (&shape.base, type_name) {
            (Base::Version, _) => "e.g. 1.2.0",
            (Base::Range, _) => "e.g. [1, 4]",
            (Base::Timestamp, _) => "e.g. 2030-01-31",
            (Base::List, _) => "e.g. [a, b]",
            (Base::Map | Base::Complex(_), _) => "key: value",
            (_, "scalar-unit.size") => "e.g. 4 GB",
            (_, "scalar-unit.time") => "e.g. 30 s",
            (_, "scalar-unit.frequency") => "e.g. 2.4 GHz",
            (_, "scalar-unit.bitrate") => "e.g. 10 Mbps",
            _ => "",
        };
        Field {
            type_label: catalog().display_name(Kind::Data, type_name).into(),
            description: def.latest(|def| def.description.as_deref()).map(summary).unwrap_or_default(),
            is_required: types.needs_value(def),
            hint: def.fallback().map_or_else(
                || example.into(),
                |default| default.text().map_or_else(|| Value::of(default).to_string(), String::from),
            ),
            control,
            ..Field::untyped(name)
        }
    }

    fn filled(self, mut field: Field, given: Option<&Entry>) -> Field {
        let Some(entry) = given else { return field };
        let value = Value::of(&entry.value);
        field.is_call = self.graph.types.workspace.document(entry.span().file).dialect.call(&entry.value).is_some();
        field.text = match (entry.value.scalar(), &field.control) {
            _ if entry.value.is_null() => String::new(),
            (Some(text), Control::Value | Control::Yaml) if field.yaml(text).is_some_and(|read| read != value) => {
                value.to_string()
            }
            (Some(text), _) => text.to_string(),
            (None, _) if field.is_call => value.to_string(),
            (None, _) => value.to_yaml().trim_end().into(),
        };
        if entry.value.scalar().is_none() && !field.is_call {
            field.control = Control::Yaml;
        }
        let holds_secret =
            |found: &Diagnostic| found.code == Code::PlainPassword && entry.value.target().span().contains(found.span);
        field.is_secret = !field.is_call && (field.is_secret || self.diagnostics.iter().any(holds_secret));
        field.problem = self
            .diagnostics
            .iter()
            .find(|found| entry.span().contains(found.span) && found.code != Code::PlainPassword)
            .map(|found| found.message.clone());
        field
    }
}
