//! Makes many fixes to the same texts at once, so that they cost one analysis between them.

use std::collections::BTreeMap;
use std::ops::Range;

use tosca_analysis::Snapshot;
use tosca_analysis::diagnostic::{Cause, Fix, Refusal, Remedy};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::{FileId, apply_edits};
use tosca_syntax::yaml::{Change, Step};

use crate::operations::{self, Texts};

/// Those of the fixes that can be made together. The others are offered again by the next analysis.
///
/// In each file, only fixes of one sort go together. Slips in the YAML go first and changes in place next, since
/// either may make a later fix needless.
pub(super) fn compatible(fixes: Vec<&Fix>) -> Vec<&Fix> {
    let sort = |fix: &Fix| match &fix.remedy {
        Remedy::Text(..) => Some(0),
        Remedy::Changes(_, changes) if changes.iter().all(|change| path_of(change).is_none()) => Some(1),
        Remedy::Changes(..) => Some(2),
        _ => None,
    };
    let mut batch = Vec::new();
    for mut in_file in by_file(fixes.into_iter().filter(|fix| sort(fix).is_some())).into_values() {
        let first = in_file.iter().map(|fix| sort(fix)).min().flatten();
        in_file.retain(|fix| sort(fix) == first);
        let mut claimed = Claimed::default();
        batch.extend(in_file.into_iter().filter(|fix| claimed.take(&fix.remedy)));
    }
    batch
}

/// The texts that compatible fixes give.
pub(super) fn texts(snapshot: &Snapshot, fixes: &[&Fix]) -> Result<Texts, Refusal> {
    let mut texts = Texts::new();
    for (file, fixes) in by_file(fixes.iter().copied()) {
        let document = file.and_then(|file| snapshot.document(file));
        let document =
            document.ok_or_else(|| Cause::ReadOnly.because("the file of inputs cannot be changed from here"))?;
        let mut edits = Vec::new();
        let mut changes = Vec::new();
        for fix in fixes {
            match &fix.remedy {
                Remedy::Text(_, edit) => edits.push(edit.clone()),
                Remedy::Changes(_, own) => changes.extend_from_slice(own),
                _ => {}
            }
        }
        if changes.is_empty() {
            let source = &document.source;
            texts.insert(document.path.clone(), source.with_text(apply_edits(source.text(), edits)));
        } else {
            texts.extend(operations::write(document, &changes)?);
        }
    }
    Ok(texts)
}

fn by_file<'a>(fixes: impl Iterator<Item = &'a Fix>) -> BTreeMap<Option<FileId>, Vec<&'a Fix>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    fixes.for_each(|fix| files.entry(fix.remedy.file()).or_default().push(fix));
    files
}

/// The path that a change writes to, unless it is a change by span.
fn path_of(change: &Change) -> Option<&[Step]> {
    match change {
        Change::Rewrite(..) | Change::Drop(_) => None,
        Change::Set(path, _)
        | Change::SetBefore(path, ..)
        | Change::Append(path, _)
        | Change::Remove(path)
        | Change::Move(_, path) => Some(path),
    }
}

/// The places in one file that the fixes of a batch change.
#[derive(Default)]
struct Claimed<'a> {
    /// The end of each stretch of text, by its start.
    stretches: BTreeMap<usize, usize>,
    paths: HashSet<&'a [Step]>,
}

impl<'a> Claimed<'a> {
    /// Claims a remedy's places, if all of them are free.
    fn take(&mut self, remedy: &'a Remedy) -> bool {
        let span_of = |change: &Change| match change {
            Change::Rewrite(span, _) | Change::Drop(span) => Some(span.range()),
            _ => None,
        };
        let (stretches, paths): (Vec<_>, Vec<_>) = match remedy {
            Remedy::Text(_, edit) => (vec![edit.range.clone()], Vec::new()),
            Remedy::Changes(_, changes) => {
                (changes.iter().filter_map(span_of).collect(), changes.iter().filter_map(path_of).collect())
            }
            _ => return false,
        };
        let touches = |stretch: &Range<usize>| {
            self.stretches.range(..=stretch.end).next_back().is_some_and(|(_, end)| *end >= stretch.start)
        };
        let is_free = !stretches.iter().any(touches) && !paths.iter().any(|path| self.paths.contains(path));
        if is_free {
            self.stretches.extend(stretches.into_iter().map(|stretch| (stretch.start, stretch.end)));
            self.paths.extend(paths);
        }
        is_free
    }
}
