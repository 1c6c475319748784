//! A step's goals, as a lesson writes them.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Map, Value as Json};
use tosca_analysis::diagnostic::Code;
use tosca_analysis::model::Item;

use super::values::Tests;

const MOST_POINTS: f64 = 1e6;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Map<String, Json>")]
pub struct Goal {
    /// The goal for the learner. Backticks mark code.
    pub says: String,
    pub points: f64,
    pub(super) condition: Condition,
}

/// Serde cannot both flatten a field and refuse unknown keys.
impl TryFrom<Map<String, Json>> for Goal {
    type Error = String;

    fn try_from(mut keys: Map<String, Json>) -> Result<Self, String> {
        let says = keys.shift_remove("says").and_then(|says| Some(says.as_str()?.to_owned()));
        let points = keys.shift_remove("points").map_or(Some(1.0), |points| points.as_f64());
        let condition = serde_json::from_value(keys.into()).map_err(|error| error.to_string())?;
        Ok(Self {
            says: says.ok_or("a goal needs a text under `says`")?,
            points: points
                .filter(|points| (0.0..=MOST_POINTS).contains(points))
                .ok_or("`points` must be a number from 0 to a million")?,
            condition,
        })
    }
}

/// All that is given must hold.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Condition {
    pub find: Option<Pattern>,
    /// Codes that no diagnostic has. `errors` is every error.
    #[serde(default)]
    pub without: Vec<Unwanted>,
    pub dialect: Option<String>,
    /// The least number of waves of deployment.
    pub waves: Option<usize>,
    pub any_of: Option<Vec<Condition>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Unwanted {
    Errors,
    Code(Code),
}

impl TryFrom<String> for Unwanted {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let code = Code::ALL.iter().find(|code| code.as_str() == word).map(|code| Self::Code(*code));
        code.or((word == "errors").then_some(Self::Errors))
            .ok_or_else(|| format!("`{word}` is neither `errors` nor the code of a diagnostic"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pattern {
    /// The sort of item, as operations name it. It is a node unless it says otherwise.
    pub sort: Option<ItemSort>,
    pub name: Option<String>,
    /// A type that it is of, or derives from.
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    #[serde(default)]
    pub values: Tests,
    #[serde(default)]
    pub edges: Vec<EdgePattern>,
    /// Nodes that a group or policy covers.
    #[serde(default)]
    pub covers: Vec<Pattern>,
    pub location: Option<String>,
    /// How many there are, at least. With 0 there must be none.
    pub count: Option<usize>,
    /// The same item must also match one of these.
    pub any_of: Option<Vec<Pattern>>,
    /// What later patterns call the item that this one finds.
    #[serde(rename = "as")]
    pub alias: Option<String>,
    pub same_as: Option<String>,
    pub other_than: Option<Aliases>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`other_than` takes a name that `as` has given, or a list of them")]
pub(super) enum Aliases {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ItemSort(pub Item);

impl TryFrom<String> for ItemSort {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let item = Item::try_from(Json::from(&*word)).or_else(|_| Item::try_from(serde_json::json!({&word: ""})));
        item.map(Self).map_err(|_| format!("`{word}` is not a sort of item, as `input` and `node_type` are"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EdgePattern {
    pub requirement: Option<String>,
    pub relationship: Option<String>,
    pub to: Option<Pattern>,
    #[serde(default)]
    pub values: Tests,
}

impl Pattern {
    pub fn others(&self) -> &[String] {
        match &self.other_than {
            Some(Aliases::One(alias)) => std::slice::from_ref(alias),
            Some(Aliases::Several(aliases)) => aliases,
            None => &[],
        }
    }

    /// This one and those inside it, in the order in which they are tried.
    fn all<'a>(&'a self, found: &mut Vec<&'a Self>) {
        found.push(self);
        let targets = self.edges.iter().filter_map(|edge| edge.to.as_ref());
        targets.chain(&self.covers).chain(self.any_of.iter().flatten()).for_each(|inner| inner.all(found));
    }
}

impl Condition {
    fn patterns(&self) -> Vec<&Pattern> {
        let mut found = Vec::new();
        self.find.iter().for_each(|pattern| pattern.all(&mut found));
        found.extend(self.any_of.iter().flatten().flat_map(Self::patterns));
        found
    }

    /// Whether it names what it finds, or refers to such a name.
    pub fn has_aliases(&self) -> bool {
        let has =
            |pattern: &&Pattern| pattern.alias.is_some() || pattern.same_as.is_some() || pattern.other_than.is_some();
        self.patterns().iter().any(has)
    }

    /// `given` holds the names that earlier goals give, and gains this one's.
    pub fn check_aliases(&self, given: &mut BTreeSet<String>) -> Result<(), String> {
        let earlier = given.clone();
        for pattern in self.patterns() {
            if let Some(alias) = pattern.same_as.iter().chain(pattern.others()).find(|alias| !given.contains(*alias)) {
                return Err(format!("no earlier pattern has `as: {alias}`"));
            }
            if let Some(alias) = pattern.alias.as_ref().filter(|alias| earlier.contains(*alias)) {
                return Err(format!("an earlier goal has `as: {alias}` already; to mean that item, write `same_as`"));
            }
            given.extend(pattern.alias.clone());
        }
        Ok(())
    }
}
