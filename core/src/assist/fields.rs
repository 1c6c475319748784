//! A field of a form, and what typing in it means.

use std::sync::Arc;

use crate::diagnostic::{Cause, Refusal};
use crate::dialect::catalog;
use crate::edit::{Op, from_yaml};
use crate::model::{Item, Parameter};
use crate::syntax::{Step, Value};
use crate::types::Refined;

pub type Words = Arc<[String]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Control {
    /// What is typed is a string.
    Text,
    /// What is typed is read as YAML where it looks like a number, a boolean, a list or a map.
    #[default]
    Value,
    Number,
    /// A list or map, as YAML on several lines.
    Yaml,
    Switch,
    /// A switch that puts this name in a list, or takes it out.
    Membership(String),
    /// `textual` says whether the choices are strings. One that is `open` takes other values too.
    Choice {
        choices: Words,
        textual: bool,
        open: bool,
    },
    /// A number and one of these units.
    Quantity(Words),
    /// It only holds other fields.
    Group,
    /// It leads to another form.
    Link(Item),
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    /// That problem is not an error.
    pub is_mild: bool,
    /// Where its value goes.
    pub item: Item,
    pub path: Vec<Step>,
    pub children: Vec<Arc<Field>>,
    pub adder: Option<Arc<Adder>>,
    pub takes_functions: bool,
    /// It is an entry of a list or map, and not a fixed part of its form.
    pub is_removable: bool,
    pub is_renamable: bool,
    /// A group that starts unfolded.
    pub is_prominent: bool,
    pub(super) typing: Option<Typing>,
}

/// The definition of a value, and how many lists and maps deep in it a field is.
#[derive(Clone, Debug)]
pub(super) struct Typing(pub Refined<Parameter>, pub usize);

impl PartialEq for Typing {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0.last(), other.0.last()) && self.1 == other.1
    }
}

/// What must be asked to add an entry to a group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adder {
    /// "input", "item".
    pub noun: String,
    /// It needs a name, which may be one of these.
    pub names: Option<Words>,
    /// Each has the key that it goes under as its path, or none if it is the whole entry.
    pub fields: Vec<Field>,
    /// The entry is an item of this sort.
    pub creates: Option<Item>,
    /// It can also be made from a file.
    pub attaches: bool,
}

impl Field {
    /// A field that no known type defines.
    pub fn untyped(name: &str) -> Self {
        Self { name: name.into(), is_secret: catalog().is_secret(name), ..Self::default() }
    }

    /// The YAML that a typed text stands for; `None` if it is just that string.
    pub(super) fn yaml(&self, typed: &str) -> Option<Value> {
        let value = from_yaml(typed).ok()?;
        let is_yaml = match &self.control {
            Control::Text | Control::Quantity(_) | Control::Choice { textual: true, .. } => {
                typed.starts_with('{') && value.looks_like_call()
            }
            Control::Yaml | Control::Group => true,
            _ => {
                typed.starts_with(['{', '[', '"', '\'']) || matches!(&value, Value::Plain(text) if text == typed.trim())
            }
        };
        is_yaml.then_some(value)
    }

    pub(super) fn value(&self, typed: &str) -> Value {
        self.yaml(typed).unwrap_or_else(|| typed.into())
    }

    pub fn json(&self, typed: &str) -> serde_json::Value {
        self.value(typed).to_json()
    }

    /// The operation that gives it what was typed. Nothing takes its value away.
    pub fn op(&self, typed: &str) -> Op {
        let (item, path) = (self.item.clone(), self.path.clone());
        match &self.control {
            _ if typed.is_empty() => Op::Unset { item, path },
            Control::Membership(name) => Op::set_text(item, path, name),
            control if *control == Control::Yaml || self.yaml(typed).is_some() => {
                Op::set_yaml(item, path, typed.into())
            }
            _ => Op::set_text(item, path, typed),
        }
    }

    /// The same, for a field that is being left. An item of a list that went then would move the others under the pointer.
    pub fn typed_op(&self, typed: &str) -> Result<Op, Refusal> {
        let is_item =
            matches!(self.path.last(), Some(Step::Index(_))) && !matches!(self.control, Control::Membership(_));
        if is_item && typed.is_empty() && !self.text.is_empty() {
            return Err(
                Cause::InvalidValue.because("an item of a list cannot be empty; its Remove button takes it out")
            );
        }
        Ok(self.op(typed))
    }

    pub fn renaming(&self, to: &str) -> Op {
        Op::Rename { item: self.item.clone(), path: self.path.clone(), to: to.into() }
    }

    /// The operation that adds an entry to this group. `typed` has a text for each of the adder's fields.
    pub fn adding(&self, name: &str, typed: &[String]) -> Result<Op, Refusal> {
        let adder = self.adder.clone().unwrap_or_default();
        let given: Vec<_> = adder.fields.iter().zip(typed).filter(|(_, typed)| !typed.is_empty()).collect();
        let yaml =
            || Value::map(given.iter().map(|(field, typed)| (field.name.as_str(), field.value(typed)))).to_yaml();
        if let Some(item) = &adder.creates {
            return Ok(Op::add_yaml(item.named(name), yaml()));
        }
        if adder.names.is_some() && self.children.iter().any(|child| child.name == name && child.is_removable) {
            return Err(Cause::NameTaken.because(format!("there is already one named `{name}`")));
        }
        let step = if adder.names.is_some() { name.into() } else { Step::Index(self.children.len()) };
        let (item, path) = (self.item.clone(), [&self.path[..], &[step]].concat());
        Ok(match given[..] {
            [(only, typed)] if only.path.is_empty() => Field { item, path, ..only.clone() }.op(typed),
            _ => Op::set_yaml(item, path, yaml()),
        })
    }

    /// How many values are given in it, and how many are wrong or missing.
    pub fn counts(&self) -> (usize, usize) {
        let is_given = !self.text.is_empty() && (self.children.is_empty() || self.is_removable);
        let own =
            (usize::from(is_given), usize::from(self.problem.is_some() || (self.is_required && self.text.is_empty())));
        // What a value that is not there would need does not count yet.
        let inner =
            self.children.iter().filter(|_| self.typing.is_none() || !self.text.is_empty()).map(|child| child.counts());
        let (given, wrong) = inner.fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        (if is_given { 1 } else { given }, wrong.max(own.1))
    }

    pub(super) fn with(self, children: impl IntoIterator<Item = Field>) -> Self {
        Self { control: Control::Group, children: children.into_iter().map(Arc::new).collect(), ..self }
    }

    pub(super) fn adding_by(self, adder: Adder) -> Self {
        Self { adder: Some(adder.into()), ..self }
    }
}

impl Control {
    pub(super) fn words(choices: impl IntoIterator<Item = impl ToString>, open: bool) -> Self {
        Self::Choice { choices: choices.into_iter().map(|choice| choice.to_string()).collect(), textual: true, open }
    }
}
