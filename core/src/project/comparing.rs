//! Comparing the workspace with an earlier version of it.

use similar::{ChangeTag, TextDiff};

use super::{Project, choose_main};
use crate::assist::{Changed, Difference, compare};
use crate::csar::Packing;
use crate::diagnostic::Refusal;
use crate::source::{lines_with_ends, path};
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
                contents.insert(self.main.clone(), Content::Bytes(bytes[..].into()));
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
            let diff = TextDiff::from_slices(&was, &is);
            let line = |change: similar::Change<&str>| DiffLine {
                old: change.old_index().filter(|_| change.tag() != ChangeTag::Insert).map(|index| index + 1),
                new: change.new_index().map(|index| index + 1),
                text: change.value().into(),
            };
            let runs = diff
                .grouped_ops(CONTEXT)
                .into_iter()
                .map(|run| run.iter().flat_map(|op| diff.iter_changes(op)).map(line).collect());
            Some((path.clone(), difference, runs.collect()))
        };
        Comparison {
            changes: compare(&old.drawn.graph, &self.drawn.graph),
            files: self.library.contents.keys().chain(gone).filter_map(file).collect(),
        }
    }
}
