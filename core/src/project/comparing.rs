//! Comparing the workspace with an earlier version of it.

use super::{Project, choose_main};
use crate::assist::{Changed, Difference, compare};
use crate::csar::Packing;
use crate::diagnostic::Refusal;
use crate::source::diff::{Hunk, differing};
use crate::source::{Source, lines_with_ends, path};
use crate::workspace::{Content, Library};

/// Unchanged lines around each change.
const CONTEXT: usize = 3;

/// A line of a text diff, with its number in each version that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct DiffLine {
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub changes: Vec<Changed>,
    /// Each file that differs, with its runs of lines. One that is not text has none.
    pub files: Vec<(String, Difference, Vec<Vec<DiffLine>>)>,
}

#[doc(hidden)]
impl Project {
    fn with_contents(&self, contents: std::collections::BTreeMap<String, Content>) -> Project {
        let mut library = Library::default();
        (library.contents, library.supplied, library.answers) =
            (contents, self.library.supplied.clone(), self.library.answers.clone());
        let mut other = Project::new(library, self.entry.clone(), None);
        other.switch_main(&self.main);
        other
    }

    /// The workspace as it was opened or last saved.
    pub fn as_opened(&self) -> Project {
        self.with_contents(self.original.clone())
    }

    /// Another version. One YAML file takes the main file's place among the same imports.
    pub fn version_from(&self, files: Vec<(String, Vec<u8>)>) -> Result<Project, Refusal> {
        let other = match &files[..] {
            [(_, bytes)] if Packing::of(bytes).is_none() => {
                let mut contents = self.library.contents.clone();
                let encoding = self.source(&self.main).map(|source| source.encoding());
                let content =
                    Source::decode_or(bytes, encoding).map_or(Content::Bytes(bytes[..].into()), Content::Text);
                contents.insert(self.main.clone(), content);
                self.with_contents(contents)
            }
            _ => {
                let main = choose_main(&files).unwrap_or_default();
                let mut other = Project::open(files, &main);
                _ = other.show_topology(&self.main);
                other
            }
        };
        other.require_yaml().map(|()| other)
    }

    pub fn compared_with(&self, old: &Project) -> Comparison {
        let counterpart = |path: &String| if *path == self.main { old.main.clone() } else { path.clone() };
        let gone =
            old.library.contents.keys().filter(|path| **path != old.main && !self.library.contents.contains_key(*path));
        let file = |path: &String| {
            let sides = [old.library.contents.get(&counterpart(path)), self.library.contents.get(path)];
            let difference = match sides {
                [Some(was), Some(is)] => (!was.is_saved_as(is)).then_some(Difference::Changed)?,
                [None, _] => Difference::Added,
                [_, None] => Difference::Removed,
            };
            let [was, is] = sides.map(|side| {
                side.filter(|content| path::is_yaml(path) || !content.is_bulky())
                    .and_then(|content| content.decoded().ok())
            });
            let [was, is] = [&was, &is].map(|source| {
                let lines = lines_with_ends(source.as_ref().map_or("", |source| source.text()));
                lines.map(|line| line.trim_end_matches(['\r', '\n'])).collect::<Vec<_>>()
            });
            Some((path.clone(), difference, runs(&was, &is)))
        };
        Comparison {
            changes: compare(&old.drawn.graph, &self.drawn.graph),
            files: self.library.contents.keys().chain(gone).filter_map(file).collect(),
        }
    }
}

/// The lines that differ, with those around them. Changes that are close together share a run.
fn runs(was: &[&str], is: &[&str]) -> Vec<Vec<DiffLine>> {
    let removed = |old: usize| DiffLine { old: Some(old + 1), new: None, text: was[old].into() };
    let added = |new: usize| DiffLine { old: None, new: Some(new + 1), text: is[new].into() };
    let kept = |(old, new): (usize, usize)| DiffLine { new: Some(new + 1), ..removed(old) };
    let run = |hunks: &[Hunk]| {
        let mut lines = Vec::new();
        let mut old = hunks[0].old.start.saturating_sub(CONTEXT);
        let mut new = hunks[0].new.start.saturating_sub(CONTEXT);
        for hunk in hunks {
            lines.extend((old..hunk.old.start).zip(new..).map(kept));
            lines.extend(hunk.old.clone().map(removed));
            lines.extend(hunk.new.clone().map(added));
            (old, new) = (hunk.old.end, hunk.new.end);
        }
        lines.extend((old..was.len()).zip(new..).take(CONTEXT).map(kept));
        lines
    };
    differing(was, is).chunk_by(|one, next| next.old.start - one.old.end <= 2 * CONTEXT).map(run).collect()
}
