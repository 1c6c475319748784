//! What a [`Project`](crate::Project) reports. Serialized, these are the command line's JSON.

use serde::Serialize;

pub use crate::diagnostic::Class;

/// A stretch of a file. Lines and columns count from 1, and columns count Unicode scalar values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    /// Exclusive.
    pub end_column: usize,
    /// UTF-8 offsets into the decoded text.
    #[serde(skip)]
    pub range: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// Tells the two kinds of warning apart.
    pub class: Class,
    /// Stable, unlike the message.
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(flatten)]
    pub place: Place,
    pub related: Vec<Related>,
    pub fixes: Vec<Fix>,
    /// The file whose topology has this fault, if that is not the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topology: Option<String>,
}

/// Another place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    /// Whether it may be applied without anyone looking: the resolved model stays the same.
    pub safe: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Waves that can deploy in parallel, without the nodes in or behind a cycle.
    pub order: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Node {
    pub name: String,
    /// In full, or as written when it is unknown.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Where it is to be deployed, if the template says.
    pub location: Option<String>,
    /// The card's top-left corner and size, in pixels at zoom 1.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Edge {
    pub source: String,
    /// Its place in its source's list.
    pub index: usize,
    pub requirement: String,
    /// `None` unless it is a node template.
    pub target: Option<String>,
    pub capability: Option<String>,
    pub relationship: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Type {
    pub name: String,
    /// `node`, `relationship`, `capability`, `data`, `artifact`, `interface`, `group` or `policy`.
    pub kind: &'static str,
    pub derived_from: Option<String>,
}

/// Whether a node can fill a requirement.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Target {
    pub node: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capability: Option<String>,
    pub ok: bool,
    /// False when a type is unknown.
    pub certain: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What [`Project::fix`](crate::Project::fix) did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fixed {
    /// Of each fix that was applied, in order.
    pub titles: Vec<String>,
    /// Of the files that changed.
    pub paths: Vec<String>,
    pub changes: Vec<TextChange>,
}

/// Lines of a file, and those that took their place. Of a very long line, only the part that differs is given.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TextChange {
    pub file: String,
    /// Where it starts in the text as it was.
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// What a conversion changed, and what it could not carry over.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Conversion {
    pub paths: Vec<String>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Eq, Hash)]
#[non_exhaustive]
pub struct Note {
    pub file: String,
    /// The keys that lead to it, with `/` between them. Lines change in a conversion, and these do not.
    pub place: String,
    pub message: String,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [&self.file, &self.place, &self.message].into_iter().filter(|part| !part.is_empty());
        f.write_str(&parts.map(String::as_str).collect::<Vec<_>>().join(": "))
    }
}
