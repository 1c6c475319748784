//! The problems that a repository is known to have, so that only new ones fail. `docs/formats.md` has the format.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tosca_core::Project;
use tosca_core::report::Diagnostic;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::{Source, path};

use crate::canonical_path::whole;
use crate::commands::pretty;
use crate::write::output;
use crate::{Failure, disk};

const VERSION: u32 = 1;

/// For each file, its problems' marks. A mark is there as often as its problem is.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    baseline: u32,
    files: BTreeMap<String, Vec<String>>,
}

pub struct Baseline {
    path: PathBuf,
    /// Every problem is taken into it.
    is_renewed: bool,
    /// What has not been met so far.
    left: BTreeMap<String, Vec<String>>,
    /// Whether each that has been met is known. Several templates may meet the same one in a library.
    met: IndexMap<(String, String, Range<usize>, String), bool>,
    checked: HashSet<String>,
}

impl Baseline {
    pub fn open(path: &Path, is_renewed: bool) -> Result<Self, Failure> {
        let unreadable = |reason: String| Failure::Usage(format!("`{}` is not a baseline: {reason}", path.display()));
        let stored = match is_renewed && !path.exists() {
            true => Stored::default(),
            false => {
                let source = Source::decode(&disk::read(path)?).map_err(|error| unreadable(error.to_string()))?;
                serde_json::from_str(source.text()).map_err(|error| unreadable(error.to_string()))?
            }
        };
        if stored.baseline > VERSION {
            return Err(Failure::Usage(format!("`{}` was written by a later release", path.display())));
        }
        Ok(Self {
            path: whole(path),
            is_renewed,
            left: stored.files,
            met: IndexMap::default(),
            checked: HashSet::new(),
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// From the baseline's own folder, so that it holds wherever the command is run.
    fn name_of(&self, project: &Project, file: &str) -> String {
        let file = project.archive().map_or(file, |(archive, _)| archive);
        if tosca_analysis::files::is_lent(file) {
            return file.into();
        }
        path::relative(&self.folder().to_string_lossy(), &whole(file.as_ref()).to_string_lossy())
    }

    /// Takes out the diagnostics that are known.
    pub fn sift(&mut self, project: &Project, diagnostics: &mut Vec<Diagnostic>) {
        let names: Vec<_> = project.paths().iter().map(|file| self.name_of(project, file)).collect();
        self.checked.extend(names);
        diagnostics.retain(|found| {
            let (file, mark) = (self.name_of(project, &found.place.file), mark_of(project, found));
            let key = (
                file.clone(),
                mark.clone(),
                found.place.range.clone(),
                format!("{} {}", found.place.file, found.message),
            );
            let take = || {
                let marks = self.left.entry(file).or_default();
                marks.iter().position(|known| *known == mark).map(|index| marks.swap_remove(index)).is_some()
                    || self.is_renewed
            };
            !*self.met.entry(key).or_insert_with(take)
        });
    }

    /// How many problems it has kept from being reported.
    pub fn known(&self) -> usize {
        self.met.values().filter(|is_known| **is_known).count()
    }

    /// Files that were not checked this time keep what they had, as long as they are there.
    pub fn save(self) -> Result<(), Failure> {
        let stays = |(file, _): &(&String, _)| !self.checked.contains(*file) && self.folder().join(file).exists();
        let mut files: BTreeMap<_, _> =
            self.left.iter().filter(stays).map(|(file, marks)| (file.clone(), marks.clone())).collect();
        self.met.into_keys().for_each(|(file, mark, ..)| files.entry(file).or_default().push(mark));
        files.values_mut().for_each(|marks| marks.sort());
        output(Some(self.path), pretty(&Stored { baseline: VERSION, files }).into_bytes())
    }
}

/// It outlasts edits of other lines, and does not show the line, which may hold a secret.
fn mark_of(project: &Project, found: &Diagnostic) -> String {
    let line =
        project.source(&found.place.file).map(|source| source.lines().line(found.place.range.start).trim().to_owned());
    let digest = Sha256::digest(line.unwrap_or_default());
    format!("{} {} {:02x}{:02x}{:02x}", found.severity, found.code, digest[0], digest[1], digest[2])
}
