//! What an archive holds beside the bytes of its files, so that it can be packed again as it came.
//!
//! A browser workspace stores it; `docs/formats.md` gives the form.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::code_page::Spellings;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ArchiveMetadata {
    /// The folder that all of its files lie in, with a final `/`, or nothing. Their paths leave it out.
    pub(super) folder: String,
    pub(super) comment: String,
    /// Why packing it again would lose something.
    pub(super) obstacle: Option<String>,
    /// By the whole name, `folder` included. That of a folder ends with `/`.
    pub(super) entries: BTreeMap<String, Stamp>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) spellings: Spellings,
    /// The files that came without an entry in its manifest. Packing lists any other that has none.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unlisted: BTreeSet<String>,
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

impl ArchiveMetadata {
    /// Whether the files came from no archive.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether this file came in the archive, under this name or another.
    pub fn holds(&self, path: &str) -> bool {
        self.entries.contains_key(&self.whole_name(path))
    }

    /// A file's name in the archive, with the enclosing folder.
    pub fn whole_name(&self, path: &str) -> String {
        format!("{}{path}", self.folder)
    }

    /// A file keeps its stamp when it moves. The old path keeps it too, for undo.
    pub fn follow(&mut self, from: &str, to: &str) {
        if let Some(stamp) = self.entries.get(&self.whole_name(from)).cloned() {
            self.entries.insert(self.whole_name(to), stamp);
        }
    }

    /// The folders and links, as paths inside `folder`.
    pub fn other_paths(&self) -> impl Iterator<Item = &str> {
        self.others().filter_map(|(name, _)| name.strip_prefix(&self.folder))
    }

    pub(super) fn others(&self) -> impl Iterator<Item = (&String, &Stamp)> {
        self.entries.iter().filter(|(name, stamp)| name.ends_with('/') || stamp.link.is_some())
    }

    /// `is_program` gives the permissions of a file that has none yet.
    pub(super) fn stamp_of(&self, name: &str, is_program: bool) -> Stamp {
        let known = self.entries.get(name).filter(|stamp| stamp.link.is_none()).cloned().unwrap_or_default();
        Stamp { mode: known.mode.or(Some(if is_program { 0o755 } else { 0o644 })), ..known }
    }
}
