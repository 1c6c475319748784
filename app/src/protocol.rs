//! The values that cross between the element's two halves. The build writes their TypeScript declarations to
//! `app/js/generated/`, with those of the reports.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tosca_diagram::overlays::Tone;
use tosca_ide::completion::Completion;
use tosca_ide::host_types::TypeLook;
use tosca_ide::selection::Selection;
use tosca_syntax::source::{EditorChange, EditorPosition};
use tsify::Tsify;

/// What the host page has asked for, by the element's attributes.
#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub readonly: bool,
    pub theme: Option<String>,
    pub orchestrator: Option<String>,
    pub view: Option<String>,
    pub palette: Option<Vec<String>>,
    pub panels: Option<Vec<String>>,
    /// Patterns for the names of the commands that are not on offer.
    pub hide: Vec<String>,
    pub share_url: Option<String>,
    /// The element is all that its page has.
    pub is_page: bool,
}

/// What a portal gives the designer to make it its own, by the element's properties.
#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Portal {
    pub brand: Brand,
    pub actions: Vec<HostAction>,
    /// By the name of a node type, in the palette's order.
    pub types: Vec<(String, TypeLook)>,
    /// It changes whenever the host gives another function for a field's choices. It is 0 without one.
    pub choices: u32,
}

#[derive(Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct Brand {
    #[tsify(optional, type = "string | undefined")]
    pub title: Option<String>,
    /// The address of an image.
    #[tsify(optional, type = "string | undefined")]
    pub logo: Option<String>,
}

/// A command of the host's own.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct HostAction {
    pub id: String,
    pub label: String,
    /// Where it is offered: in the toolbar, which is the default, or in the menu of a node.
    #[serde(default)]
    pub place: ActionPlace,
    #[serde(default)]
    pub primary: bool,
    #[serde(default)]
    pub disabled: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ActionPlace {
    #[default]
    Toolbar,
    Node,
}

/// One of the values that the host offers for a field.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct HostChoice {
    pub value: String,
    pub label: String,
}

/// By the English text, and then by the plural form.
#[derive(Deserialize, Tsify)]
pub struct Translation(
    #[tsify(type = "Record<string, Record<string, string>>")] pub BTreeMap<String, BTreeMap<String, String>>,
);

/// The host's word on each node, by the node's name.
#[derive(Deserialize, Tsify)]
pub struct NodeMarks(pub HashMap<String, NodeMark>);

#[derive(Deserialize, Tsify)]
pub struct NodeMark {
    pub label: String,
    #[tsify(optional, type = "string | undefined")]
    pub tone: Option<Tone>,
}

/// A stored workspace, as the list of recent ones shows it.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Recent {
    pub id: String,
    /// Its title or else its file's name, with a number if an older workspace reads the same.
    pub label: String,
    pub title: Option<String>,
    pub when: String,
    pub is_edited: bool,
    /// Its thumbnail, as JSON. Stored data may have none.
    pub preview: Option<String>,
}

/// A file that has been given another path.
#[derive(Serialize, Tsify)]
pub struct Moved(pub String, pub String);

/// An event of the element.
#[derive(Serialize, Tsify)]
#[serde(tag = "name", content = "detail", rename_all = "lowercase")]
pub enum HostEvent {
    Change(ChangeDetail),
    Select(Selection),
    Progress(ProgressDetail),
    Action(ActionDetail),
}

#[derive(Serialize, Tsify)]
pub struct ActionDetail {
    pub id: String,
    /// The node whose menu it was chosen from, or else the selected ones.
    pub nodes: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct ChangeDetail {
    pub paths: Vec<String>,
    pub revision: u64,
    pub origin: Origin,
}

/// What made a change, as the `change` event tells it.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Api,
    Canvas,
    Form,
    Editor,
    Undo,
    Redo,
    /// Another workspace took the place of the one that was open.
    Open,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProgressDetail {
    pub lesson: String,
    pub passed: usize,
    pub steps: usize,
    /// The learner has asked for this step's solution.
    pub by_solution: bool,
}

#[derive(Serialize, Tsify)]
pub struct TextRange {
    pub from: EditorPosition,
    pub to: EditorPosition,
}

/// A diagnostic in the YAML pane.
#[derive(Serialize, Tsify)]
pub struct Squiggle {
    /// Its place among all the diagnostics.
    pub index: usize,
    pub range: TextRange,
    #[tsify(type = r#""error" | "warning""#)]
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
    /// Their titles.
    pub fixes: Vec<String>,
}

/// What the YAML pane is to show. The ranges are those of the text after the change.
#[derive(Serialize, Tsify)]
pub struct PaneUpdate {
    /// What has changed elsewhere.
    pub change: Option<EditorChange>,
    /// The host page has made that change, so the user's cursor stays.
    pub is_by_host: bool,
    pub squiggles: Vec<Squiggle>,
    /// What is selected on the canvas.
    pub marked: Vec<TextRange>,
    /// The marked lines are to come into view.
    pub scrolls: bool,
}

/// What the YAML pane tells or asks.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PaneMessage {
    Change { changes: Vec<EditorChange> },
    Cursor { at: EditorPosition },
    Complete { at: EditorPosition },
    Hover { at: EditorPosition },
    Define { at: EditorPosition },
    Fix { index: usize, fix: usize },
    Undo,
    Redo,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PaneAnswer {
    Nothing,
    Completions {
        from: EditorPosition,
        options: Vec<Completion>,
    },
    Hover {
        range: TextRange,
        title: String,
        text: String,
    },
    /// The pane has gone to a definition.
    Defined,
}
