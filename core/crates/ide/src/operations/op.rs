//! The operations, as their JSON gives them. One that is released is kept for good.

use serde::Deserialize;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::model::{Ending, Item, Part};
use tosca_syntax::yaml::Step;

/// One edit operation. Read it from JSON with serde: that form is stable, and `docs/cli.md` lists it.
/// The fields of the variants are those of the JSON, and a release may add to them.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Op {
    AddNode {
        name: String,
        #[serde(rename = "type")]
        type_name: String,
    },
    PasteNodes {
        yaml: String,
    },
    RemoveNode {
        node: String,
    },
    RenameNode {
        node: String,
        to: String,
    },
    Connect(Connect),
    Disconnect {
        source: String,
        requirement: String,
        target: Option<String>,
        index: Option<usize>,
    },
    SetProperty {
        node: String,
        capability: Option<String>,
        name: String,
        #[serde(default, deserialize_with = "present")]
        value: Option<serde_json::Value>,
        /// The value as YAML text, in place of `value`.
        yaml: Option<String>,
    },
    UnsetProperty {
        node: String,
        capability: Option<String>,
        name: String,
    },
    MoveNode {
        node: String,
        x: f64,
        y: f64,
    },
    ChangeType {
        node: String,
        #[serde(rename = "type")]
        type_name: String,
    },
    Add {
        item: Item,
        value: Option<serde_json::Value>,
        yaml: Option<String>,
        file: Option<String>,
    },
    Remove {
        item: Item,
    },
    Rename {
        item: Item,
        #[serde(default)]
        path: Vec<Step>,
        to: String,
    },
    Set {
        item: Item,
        path: Vec<Step>,
        #[serde(default, deserialize_with = "present")]
        value: Option<serde_json::Value>,
        yaml: Option<String>,
    },
    Unset {
        item: Item,
        path: Vec<Step>,
    },
    AddWorkflow {
        name: String,
        /// `deploy` or `undeploy`, whose plan it spells out.
        from: Option<String>,
    },
    LinkSteps(Transition),
    UnlinkSteps(Transition),
    /// The page's own, for when a file of types is replaced. It has no JSON.
    #[serde(skip)]
    MapProperty {
        item: Item,
        from: String,
        to: String,
    },
    WriteFile {
        path: String,
        text: String,
    },
    RemoveFile {
        path: String,
    },
    RenameFile {
        path: String,
        to: String,
    },
}

/// Tells a `null` from a missing field.
fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<serde_json::Value>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connect {
    pub source: String,
    pub requirement: String,
    pub target: String,
    pub capability: Option<String>,
    pub relationship: Option<String>,
    #[serde(default)]
    pub replace: bool,
    /// The edge to move, by its place in the source's list.
    pub index: Option<usize>,
    /// The relationship's properties.
    #[serde(default)]
    pub properties: serde_json::Map<String, serde_json::Value>,
}

/// One step of a workflow follows another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    pub workflow: String,
    pub from: String,
    pub to: String,
    #[serde(default)]
    pub on: Ending,
}

impl Connect {
    pub fn new(source: &str, requirement: &str, target: &str) -> Self {
        Self { source: source.into(), requirement: requirement.into(), target: target.into(), ..Self::default() }
    }
}

impl Op {
    /// The node whose template it changes.
    pub(crate) fn changed_node(&self) -> Option<&str> {
        match self {
            Self::RemoveNode { node }
            | Self::RenameNode { node, .. }
            | Self::SetProperty { node, .. }
            | Self::UnsetProperty { node, .. }
            | Self::ChangeType { node, .. }
            | Self::Disconnect { source: node, .. }
            | Self::Connect(Connect { source: node, .. }) => Some(node),
            Self::Remove { item } | Self::Rename { item, .. } | Self::Set { item, .. } | Self::Unset { item, .. } => {
                match item {
                    Item::Part(Part::Node, node) | Item::Edge(node, _) => Some(node),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The item that it makes, other than by `add_node`.
    pub fn added_item(&self) -> Option<Item> {
        match self {
            Self::Add { item, .. } => Some(item.clone()),
            Self::AddWorkflow { name, .. } => Some(Item::workflow(name)),
            _ => None,
        }
    }

    /// Whether it changes a name that other files may use.
    pub(crate) fn renames(&self) -> bool {
        matches!(
            self,
            Self::RenameNode { .. } | Self::Rename { .. } | Self::RenameFile { .. } | Self::MapProperty { .. }
        )
    }

    pub(crate) fn set_text(item: Item, path: Vec<Step>, text: &str) -> Self {
        Self::Set { item, path, value: Some(text.into()), yaml: None }
    }

    pub(crate) fn set_yaml(item: Item, path: Vec<Step>, yaml: String) -> Self {
        Self::Set { item, path, value: None, yaml: Some(yaml) }
    }

    pub(crate) fn add_yaml(item: Item, yaml: String) -> Self {
        Self::Add { item, value: None, yaml: Some(yaml), file: None }
    }

    /// Reads one operation, or a list of them.
    pub fn list_from_json(json: &str) -> Result<Vec<Op>, Refusal> {
        let read = if json.trim_start().starts_with('[') {
            serde_json::from_str(json)
        } else {
            serde_json::from_str(json).map(|op| vec![op])
        };
        read.map_err(|error| Cause::InvalidOperation.because(format!("this is not an operation: {error}")))
    }
}
