//! What differs between two versions of a project.

mod meaning;
mod model;
mod values;

pub use model::{Changed, Difference};
pub use values::ValueChange;

use tosca_analysis::Snapshot;
use tosca_analysis::graph::Graph;
use tosca_syntax::source::diff::{Hunk, differing};
use tosca_syntax::source::{lines_with_ends, path};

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

/// The files of two snapshots, and two graphs, each with the old one first. While a text is not YAML, its graph
/// may be that of an earlier text.
pub fn compare([old, new]: [&Snapshot; 2], graphs: [&Graph; 2]) -> Comparison {
    let counterpart = |path: &String| if path == new.entry() { old.entry().to_owned() } else { path.clone() };
    let gone =
        old.store().contents.keys().filter(|path| *path != old.entry() && !new.store().contents.contains_key(*path));
    let file = |path: &String| {
        let sides = [old.store().contents.get(&counterpart(path)), new.store().contents.get(path)];
        let difference = match sides {
            [Some(was), Some(is)] => (!was.is_saved_as(is)).then_some(Difference::Changed)?,
            [None, _] => Difference::Added,
            [_, None] => Difference::Removed,
        };
        let [was, is] = sides.map(|side| {
            side.filter(|content| path::is_yaml(path) || !content.is_bulky()).and_then(|content| content.decoded().ok())
        });
        let [was, is] = [&was, &is].map(|source| {
            let lines = lines_with_ends(source.as_ref().map_or("", |source| source.text()));
            lines.map(|line| line.trim_end_matches(['\r', '\n'])).collect::<Vec<_>>()
        });
        Some((path.clone(), difference, runs(&was, &is)))
    };
    Comparison {
        changes: model::compare([old, new], graphs),
        files: new.store().contents.keys().chain(gone).filter_map(file).collect(),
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
