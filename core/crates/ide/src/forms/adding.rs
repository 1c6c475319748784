//! The form that adds an entry to a group, and the operations that its answers become.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::model::{Item, Part};
use tosca_syntax::yaml::{Step, Value};

use super::conditions::Notation;
use super::fields::{Put, Words};
use super::{Control, Field, constraints};
use crate::operations::Op;

/// What must be asked to add an entry to a group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adder {
    /// "input", "item".
    pub noun: String,
    /// Asks for the entry's name, if it needs one.
    pub name: Option<Field>,
    /// Each has the key or index that it goes under as its path, or none if it is the whole entry.
    pub fields: Vec<Field>,
    /// The names that have fields of their own, as each operator of a constraint does.
    pub(super) fields_by_name: Vec<(&'static str, Vec<Field>)>,
    /// The entry is an item of this sort.
    pub creates: Option<Item>,
    /// It can also be made from a file.
    pub attaches: bool,
    pub(super) joining: Joining,
    /// What every new entry has beside the answers.
    pub(super) fixed: Vec<(&'static str, Value)>,
}

/// How a new entry joins its group.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Joining {
    /// It is written under its name, or after the last item.
    #[default]
    Alone,
    /// This list or map is written with the entry in it: it is a default so far, or its keys are not strings.
    Whole(Value),
    /// It is one more item of a list, under its name: a constraint or an activity.
    Keyed,
    /// It is one more clause of what a workflow, a step or a trigger asks first.
    Clause(Notation),
    /// It is one more condition of this validation.
    Validation(Option<Value>),
}

impl Adder {
    /// The field for a name that the user is free to choose.
    pub(super) fn any_name() -> Field {
        Field { is_required: true, control: Control::Text, ..Field::untyped("name") }
    }

    /// What is asked beside the name.
    pub fn fields_for(&self, name: &str) -> &[Field] {
        self.fields_by_name.iter().find(|(known, _)| *known == name).map_or(&self.fields, |(_, fields)| fields)
    }

    pub(super) fn excluding(mut self, taken: &Words) -> Self {
        for field in &mut self.fields {
            field.taken = taken.clone();
            if let Control::Choice { choices, .. } = &mut field.control {
                *choices = choices.iter().filter(|choice| !taken.contains(choice)).cloned().collect();
            }
        }
        self
    }

    /// The entry that the answers make.
    fn entry(&self, name: &str, typed: &[String]) -> Result<Value, Refusal> {
        let mut items = Vec::new();
        let mut entries = Vec::new();
        for (index, field) in self.fields_for(name).iter().enumerate() {
            let typed = typed.get(index).map_or("", String::as_str);
            let typed = if typed.is_empty() && field.control == Control::Switch { field.first_answer() } else { typed };
            match field.path.first() {
                _ if typed.is_empty() && field.is_required => {
                    return Err(Cause::InvalidValue.because(format!("`{}` must be given", field.name)));
                }
                _ if typed.is_empty() => {}
                Some(Step::Key(key)) => entries.push((key.as_str(), field.value(typed)?)),
                Some(Step::Index(_)) => items.push(field.value(typed)?),
                None => return field.value(typed),
            }
        }
        entries.extend(self.fixed.iter().cloned());
        Ok(if items.is_empty() { Value::map(entries) } else { Value::list(items).in_flow() })
    }
}

impl Field {
    /// What a field of a question holds before it is answered. A switch that looks off says `false`.
    pub fn first_answer(&self) -> &str {
        if self.control == Control::Switch && self.is_required && self.text.is_empty() { "false" } else { &self.text }
    }

    /// The operations that add an entry to this group. `typed` has a text for each field that its adder has for `name`.
    pub fn adding(&self, name: &str, typed: &[String]) -> Result<Vec<Op>, Refusal> {
        let adder = self.adder.clone().unwrap_or_default();
        let entry = adder.entry(name, typed)?;
        match &adder.creates {
            Some(Item::Part(Part::Workflow, _)) => {
                return Ok(vec![Op::AddWorkflow { name: name.into(), from: entry.text().map(String::from) }]);
            }
            Some(item) => return Ok(vec![Op::add_yaml(item.named(name), entry.to_yaml())]),
            None => {}
        }
        let at = |step: Step| [&self.path[..], &[step]].concat();
        let end = Step::Index(self.children.len());
        let key = || adder.name.as_ref().map(|field| self.new_key(field, name)).transpose();
        let put = match adder.joining.clone() {
            Joining::Alone => Put::value(at(key()?.as_ref().and_then(Value::text).map_or(end, Step::from)), entry),
            Joining::Whole(mut whole) => {
                match (&mut whole, key()?) {
                    (Value::Map { entries, .. }, Some(key)) => entries.push((key, entry)),
                    (Value::List { items, .. }, None) => items.push(entry),
                    _ => return Err(Cause::InvalidValue.because("a value with a tag is changed in the YAML pane")),
                }
                Put::value(self.path.clone(), whole)
            }
            Joining::Clause(notation) => notation.adding(&self.path, name, &entry),
            Joining::Keyed => Put::value(at(end), Value::map([(name, entry)])),
            Joining::Validation(old) => constraints::validating(&self.path, old, constraints::condition(name, entry)),
        };
        Ok(self.putting(&put, true))
    }

    fn new_key(&self, asked: &Field, name: &str) -> Result<Value, Refusal> {
        let key = asked.value(name)?;
        let Some(text) = key.text() else { return Err(Cause::InvalidName.because("a name cannot be a list or a map")) };
        if self.children.iter().any(|child| child.name == text && child.is_removable) {
            return Err(Cause::NameTaken.because(format!("there is already one named `{name}`")));
        }
        Ok(key)
    }
}
