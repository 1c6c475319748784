//! Names one thing in a workspace, in a way that outlives an edit.

use std::fmt;

use serde::Deserialize;
use serde_json::Value as Json;

use super::Kind;

/// The things in a topology that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Node,
    Relationship,
    Input,
    Output,
    Group,
    Policy,
    Workflow,
}

impl Part {
    pub const ALL: [Part; 7] =
        [Self::Node, Self::Relationship, Self::Input, Self::Output, Self::Group, Self::Policy, Self::Workflow];

    pub fn as_str(self) -> &'static str {
        ["node", "relationship", "input", "output", "group", "policy", "workflow"][self as usize]
    }

    /// The key under which a topology holds them.
    pub fn section(self) -> &'static str {
        ["node_templates", "relationship_templates", "inputs", "outputs", "groups", "policies", "workflows"]
            [self as usize]
    }
}

/// In JSON it is `"file"`, `"substitution"`, `{"edge": ["db", 0]}`, `{"step": ["backup", "stop"]}`,
/// `{"input": "port"}` or `{"node_type": "shop.Cart"}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Json")]
pub enum Item {
    /// The main file.
    #[default]
    File,
    Substitution,
    /// The relationship of the edge at this index in a node's list.
    Edge(String, usize),
    Part(Part, String),
    /// A workflow, and one of its steps.
    Step(String, String),
    /// By the name that the main file has for it.
    Type(Kind, String),
}

impl Item {
    pub fn node(name: &str) -> Self {
        Self::Part(Part::Node, name.into())
    }

    pub fn workflow(name: &str) -> Self {
        Self::Part(Part::Workflow, name.into())
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Part(_, name) | Self::Step(_, name) | Self::Type(_, name) => Some(name),
            _ => None,
        }
    }

    /// One of the same sort with another name.
    pub fn named(&self, name: &str) -> Self {
        match self {
            Self::Part(part, _) => Self::Part(*part, name.into()),
            Self::Step(workflow, _) => Self::Step(workflow.clone(), name.into()),
            Self::Type(kind, _) => Self::Type(*kind, name.into()),
            nameless => nameless.clone(),
        }
    }

    /// "input", "node type".
    pub fn noun(&self) -> String {
        match self {
            Self::File => "file".into(),
            Self::Substitution => "substitution".into(),
            Self::Edge(..) => "edge".into(),
            Self::Step(..) => "step".into(),
            Self::Part(Part::Relationship, _) => "relationship template".into(),
            Self::Part(part, _) => part.as_str().into(),
            Self::Type(kind, _) => format!("{kind} type"),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.name()) {
            (Self::Edge(source, index), _) => write!(f, "edge {index} of `{source}`"),
            (_, Some(name)) => write!(f, "{} `{name}`", self.noun()),
            _ => f.write_str(&self.noun()),
        }
    }
}

impl Item {
    /// As the operations name it.
    pub fn to_json(&self) -> Json {
        match self {
            Self::File | Self::Substitution => self.noun().into(),
            Self::Edge(source, index) => serde_json::json!({"edge": [source, index]}),
            Self::Step(workflow, step) => serde_json::json!({"step": [workflow, step]}),
            Self::Part(part, name) => serde_json::json!({part.as_str(): name}),
            Self::Type(kind, name) => serde_json::json!({format!("{kind}_type"): name}),
        }
    }
}

impl TryFrom<Json> for Item {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        let keyed = || {
            let (key, value) = json.as_object().filter(|map| map.len() == 1)?.iter().next()?;
            if let ("edge", Some([source, index])) = (key.as_str(), value.as_array().map(Vec::as_slice)) {
                return Some(Self::Edge(source.as_str()?.into(), index.as_u64()?.try_into().ok()?));
            }
            if let ("step", Some([workflow, step])) = (key.as_str(), value.as_array().map(Vec::as_slice)) {
                return Some(Self::Step(workflow.as_str()?.into(), step.as_str()?.into()));
            }
            let name = value.as_str()?.to_owned();
            match key.strip_suffix("_type") {
                Some(kind) => Some(Self::Type(Kind::ALL.into_iter().find(|known| known.as_str() == kind)?, name)),
                None => Some(Self::Part(Part::ALL.into_iter().find(|part| part.as_str() == key)?, name)),
            }
        };
        match json.as_str() {
            Some("file") => Ok(Self::File),
            Some("substitution") => Ok(Self::Substitution),
            _ => keyed().ok_or_else(|| format!(r#"{json} does not name an item, as {{"input": "port"}} does"#)),
        }
    }
}

/// `name`, then `stem_2`, `stem_3` and so on, for finding one that is free.
pub fn numbered(name: &str, stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{stem}_{number}")))
}
