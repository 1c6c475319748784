//! What an archive holds beside the bytes of its files, so that it can be packed again as it came.
//!
//! A browser workspace stores it; `docs/formats.md` gives the form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// The folder that all of its files lie in, with a final `/`, or nothing. Their paths leave it out.
    pub(super) folder: String,
    pub(super) comment: String,
    /// Why packing it again would lose something.
    pub(super) obstacle: Option<String>,
    /// By the whole name, `folder` included. That of a folder ends with `/`.
    pub(super) entries: BTreeMap<String, Stamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stamp {
    pub mode: Option<u32>,
    /// Zip's date and time.
    pub dos_time: Option<(u16, u16)>,
    /// Tar's time, user and group.
    pub unix_time: u64,
    pub owner: (u64, u64),
    /// Where a symbolic link leads. It is never followed.
    pub link: Option<String>,
}

impl Frame {
    /// A file keeps its stamp when it moves. The old path keeps it too, for undo.
    pub fn follow(&mut self, from: &str, to: &str) {
        if let Some(stamp) = self.entries.get(&format!("{}{from}", self.folder)).cloned() {
            self.entries.insert(format!("{}{to}", self.folder), stamp);
        }
    }

    /// The folders and links, as paths inside `folder`.
    pub fn other_paths(&self) -> impl Iterator<Item = &str> {
        self.others().filter_map(|(name, _)| name.strip_prefix(&self.folder))
    }

    pub(super) fn others(&self) -> impl Iterator<Item = (&String, &Stamp)> {
        self.entries.iter().filter(|(name, stamp)| name.ends_with('/') || stamp.link.is_some())
    }

    /// A file that is new is a program if it starts with `#!`.
    pub(super) fn stamp_of(&self, name: &str, bytes: &[u8]) -> Stamp {
        let known = self.entries.get(name).filter(|stamp| stamp.link.is_none()).cloned().unwrap_or_default();
        Stamp { mode: known.mode.or(Some(if bytes.starts_with(b"#!") { 0o755 } else { 0o644 })), ..known }
    }
}
