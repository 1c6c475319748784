//! A field of a form, and what typing in it means.

use std::sync::Arc;

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::{Dialect, catalog};
use tosca_analysis::model::{Item, Parameter};
use tosca_analysis::types::Refined;
use tosca_syntax::yaml::{Step, Value};

use super::Adder;
use super::spelling::quoted;
use crate::operations::Op;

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
    /// A short list on one line, whose brackets need not be typed. `textual` says whether its items are strings.
    Items {
        textual: bool,
    },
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
    /// What the functions in it come to.
    pub evaluated: Option<String>,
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
    /// It shows a part of a default, which nobody has written here.
    pub is_default: bool,
    pub(super) typing: Option<Typing>,
    /// The value that `text` stands for.
    pub(super) written: Option<Value>,
    /// The language whose functions it can hold. Prose holds none.
    pub(super) dialect: Option<Dialect>,
    /// A string that starts with `$` is written with two, or it would be a call.
    pub(super) escapes: bool,
    /// The texts that it must not take, since its list has them.
    pub(super) taken: Words,
    /// What is written before any change to it, such as the default that it is a part of.
    pub(super) first: Vec<Arc<Put>>,
    /// How its value is taken away, where removing its path would do too much or too little.
    pub(super) removal: Option<Arc<Put>>,
}

/// A value for a path in a field's item. `None` removes what is there.
#[derive(Debug, PartialEq)]
pub(super) struct Put {
    path: Vec<Step>,
    value: Option<Value>,
}

impl Put {
    pub fn value(path: Vec<Step>, value: Value) -> Self {
        Self { path, value: Some(value) }
    }

    pub fn nothing(path: Vec<Step>) -> Self {
        Self { path, value: None }
    }

    fn op(&self, item: &Item) -> Op {
        let item = item.clone();
        let path = self.path.clone();
        match &self.value {
            Some(Value::String(text)) => Op::set_yaml(item, path, quoted(text)),
            Some(value) => Op::set_yaml(item, path, value.to_yaml()),
            None => Op::Unset { item, path },
        }
    }
}

/// The definition of a value, and how many lists and maps deep in it a field is.
#[derive(Clone, Debug)]
pub(super) struct Typing(pub Refined<Parameter>, pub usize);

impl PartialEq for Typing {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0.last(), other.0.last()) && self.1 == other.1
    }
}

impl Field {
    /// A field that no known type defines.
    pub fn untyped(name: &str) -> Self {
        Self { name: name.into(), is_secret: catalog().is_secret(name), ..Self::default() }
    }

    /// Whether a value is given. An empty string is one, though it shows no text.
    pub fn has_value(&self) -> bool {
        !self.text.is_empty() || matches!(self.written, Some(Value::String(_)))
    }

    /// The operations that give it what was typed: none for the text that it shows. No text takes its value away.
    pub fn editing(&self, typed: &str) -> Result<Vec<Op>, Refusal> {
        match &self.control {
            _ if typed == self.text => Ok(Vec::new()),
            Control::Membership(_) if typed.is_empty() => Ok(self.clearing()),
            Control::Membership(name) => Ok(self.setting(name.as_str().into())),
            // An item that went when its field is left would move the others under the pointer.
            _ if typed.is_empty() && matches!(self.path.last(), Some(Step::Index(_))) => {
                Err(Cause::InvalidValue.because("an item of a list cannot be empty; its Remove button takes it out"))
            }
            _ if typed.is_empty() => Ok(self.clearing()),
            _ => Ok(self.setting(self.value(typed)?)),
        }
    }

    /// The operations that take its value away.
    pub fn clearing(&self) -> Vec<Op> {
        self.putting(self.removal.as_deref().unwrap_or(&Put::nothing(self.path.clone())), false)
    }

    pub(super) fn setting(&self, value: Value) -> Vec<Op> {
        self.putting(&Put::value(self.path.clone(), value), self.written.is_none())
    }

    /// `is_new` says that nothing is written at that path yet.
    pub(super) fn putting(&self, put: &Put, is_new: bool) -> Vec<Op> {
        // A text of several lines is written as a `|` block only in place of another value.
        let has_lines = matches!(&put.value, Some(Value::String(text)) if text.contains('\n'));
        let stand_in = (is_new && has_lines).then(|| Put::value(put.path.clone(), "text".into()));
        let puts = self.first.iter().map(Arc::as_ref).chain(&stand_in).chain([put]);
        puts.map(|put| put.op(&self.item)).collect()
    }

    pub fn renaming(&self, to: &str) -> Op {
        Op::Rename { item: self.item.clone(), path: self.path.clone(), to: to.into() }
    }

    /// How many values are given in it, and how many are wrong or missing.
    pub fn counts(&self) -> (usize, usize) {
        if self.is_default {
            return (0, 0);
        }
        let is_given = self.has_value() && (self.children.is_empty() || self.is_removable);
        let own =
            (usize::from(is_given), usize::from(self.problem.is_some() || (self.is_required && !self.has_value())));
        // What a value that is not there would need does not count yet.
        let inner =
            self.children.iter().filter(|_| self.typing.is_none() || !self.text.is_empty()).map(|child| child.counts());
        let (given, wrong) = inner.fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        (if is_given { 1 } else { given }, wrong.max(own.1))
    }

    pub(super) fn with(self, children: impl IntoIterator<Item = Field>) -> Self {
        Self { control: Control::Group, children: children.into_iter().map(Arc::new).collect(), ..self }
    }

    /// Changes it, and every field in it.
    pub(super) fn each(&mut self, change: &dyn Fn(&mut Field)) {
        change(self);
        self.children.iter_mut().for_each(|child| Arc::make_mut(child).each(change));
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
