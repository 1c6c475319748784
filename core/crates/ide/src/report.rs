//! What edits and questions about them give. Serialized, these are the command line's JSON.

use serde::Serialize;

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

/// What a run of fixes did.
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
