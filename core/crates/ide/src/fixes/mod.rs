//! Turning fixes into edits.

mod batch;

use std::hash::{BuildHasher, RandomState};

use serde_json::Value as Json;
use tosca_analysis::diagnostic::{Cause, Diagnostic, Fix, Refusal, Remedy};
use tosca_analysis::files::Content;
use tosca_analysis::orchestrator::Ruling;
use tosca_analysis::{Snapshot, Topology, resolved};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::sorted;
use tosca_syntax::source::Source;
use tosca_syntax::source::diff::differing_lines;

use crate::operations::{self, Connect, Op, Texts};
use crate::problem_groups::cause;
use crate::report::{Fixed, TextChange};
use crate::{Draft, Edit};

/// Each round of rewriting needs an analysis of its own. It takes all the changes that do not touch one another.
const MOST_ROUNDS: usize = 50;

/// The edit of one fix of one of the snapshot's diagnostics, both by their index.
pub fn one(snapshot: &Snapshot, diagnostic: usize, fix: usize) -> Result<Edit, Refusal> {
    let offered = snapshot.diagnostics().nth(diagnostic).and_then(|(home, found)| Some((home, found.fixes.get(fix)?)));
    let (topology, fix) =
        offered.ok_or_else(|| Cause::InvalidOperation.because("the text has changed since this fix was offered"))?;
    edit_of(topology, fix)
}

/// The edit of a fix that one of this topology's diagnostics offers.
pub fn edit_of(topology: Topology<'_>, fix: &Fix) -> Result<Edit, Refusal> {
    let texts = match &fix.remedy {
        Remedy::Changes(..) | Remedy::Text(..) => batch::texts(topology.snapshot, &[fix])?,
        Remedy::Utf8(file) => {
            let document = topology.snapshot.document(*file).into_iter();
            sorted::tree(document.map(|document| (document.path.clone(), Source::new(document.source.text()))))
        }
        Remedy::NewFile { path, text } => Texts::from([(path.clone(), Source::new(text))]),
        Remedy::Connect { source, requirement, target } => {
            return operations::perform_in(topology, &[Op::Connect(Connect::new(source, requirement, target))]);
        }
    };
    Ok(texts.into())
}

/// The fix that writes a missing import, as [`one`] takes it.
pub fn writing_missing_import(snapshot: &Snapshot) -> Option<(usize, usize)> {
    let makes_file = |fix: &Fix| matches!(fix.remedy, Remedy::NewFile { .. });
    let mut all = snapshot.main().diagnostics().iter().enumerate();
    all.find_map(|(index, found)| Some((index, found.fixes.iter().position(makes_file)?)))
}

/// Repeats the safe fixes until none is left. They leave the resolved model as it is. With a `code`, it takes the
/// fixes of that code alone, safe or not. Files under an import path are not changed.
pub fn all(snapshot: &Snapshot, code: Option<&str>) -> (Edit, Fixed) {
    let mut draft = Draft::new(snapshot);
    let titles = fix_while(&mut draft, |found, fix| code.map_or(fix.safe, |code| found.code.as_str() == code));
    let edit = draft.finish();
    let old = |path: &str| snapshot.store().contents.get(path);
    let changes = edit.files.iter().flat_map(|(path, new)| changes(path, old(path), new.as_ref())).collect();
    let paths = edit.files.keys().cloned().collect();
    (edit, Fixed { titles, paths, changes })
}

/// The safe fixes of all the diagnostics that have the same [`cause`] as one with this code and message.
pub fn alike(snapshot: &Snapshot, code: &str, message: &str) -> Edit {
    let wanted = cause(code, message);
    let mut draft = Draft::new(snapshot);
    fix_while(&mut draft, |found, fix| fix.safe && cause(found.code.as_str(), &found.message) == wanted);
    draft.finish()
}

/// Writes what a draft has added as the orchestrator takes it. What was refused before is left as it is.
pub(crate) fn rewrite_for_orchestrator(before: &Snapshot, draft: &mut Draft) {
    // An edit moves spans, so a refusal is known by the way to it.
    let identity = |snapshot: &Snapshot, found: &Diagnostic| {
        let document = snapshot.document(found.span.file);
        let way = document.and_then(|document| Some(document.root.as_ref()?.path_to(found.span))).unwrap_or_default();
        (found.span.file, way)
    };
    let rewritable = |snapshot: &Snapshot| {
        let all = snapshot.diagnostics().filter(|(_, found)| found.ruling == Some(Ruling::Rewritten));
        all.map(|(_, found)| (found.span, identity(snapshot, found))).collect::<Vec<_>>()
    };
    let old: HashSet<_> = rewritable(before).into_iter().map(|(_, identity)| identity).collect();
    // After a rename or a removal, an old one is reached another way.
    for _ in 0..rewritable(&draft.snapshot()).len().saturating_sub(old.len()).min(1) * MOST_ROUNDS {
        let snapshot = draft.snapshot();
        let is_new =
            |found: &Diagnostic| found.ruling == Some(Ruling::Rewritten) && !old.contains(&identity(&snapshot, found));
        let new = snapshot.diagnostics().filter(|(_, found)| is_new(found));
        let offers: Vec<_> = new.filter_map(|(topology, found)| Some((topology, found.fixes.first()?))).collect();
        let batch = batch::compatible(offers.iter().map(|(_, fix)| *fix).collect());
        let together = (batch.len() > 1).then(|| batch::texts(&snapshot, &batch).ok()).flatten().map(Edit::from);
        let alone = || offers.iter().find_map(|(topology, fix)| edit_of(*topology, fix).ok());
        let Some(edit) = together.or_else(alone) else { return };
        draft.push(edit);
    }
}

/// Gives the titles of the fixes that it added.
pub(crate) fn fix_while(draft: &mut Draft, is_wanted: impl Fn(&Diagnostic, &Fix) -> bool) -> Vec<String> {
    let mut titles = Vec::new();
    let mut seen = HashSet::default();
    let hasher = RandomState::new();
    loop {
        let snapshot = draft.snapshot();
        let documents = snapshot.all_sources().flat_map(|sources| sources.own());
        // Two fixes that undo each other end at a text that has been seen.
        if !seen.insert(hasher.hash_one(documents.map(|document| document.source.text()).collect::<Vec<_>>())) {
            return titles;
        }
        let offers = snapshot
            .diagnostics()
            .filter_map(|(topology, found)| Some((topology, found.fixes.iter().find(|fix| is_wanted(found, fix))?)));
        if let Some((made, edit)) = round(&snapshot, &offers.collect::<Vec<_>>()) {
            titles.extend(made.iter().map(|fix| fix.title.clone()));
            draft.push(edit);
        }
    }
}

/// As many of the fixes as can be applied to the present text, and their edit.
fn round<'a>(snapshot: &Snapshot, offers: &[(Topology<'a>, &'a Fix)]) -> Option<(Vec<&'a Fix>, Edit)> {
    let mut left: Vec<_> = offers.iter().map(|(_, fix)| *fix).collect();
    loop {
        let batch = batch::compatible(left.clone());
        if batch.is_empty() {
            break;
        }
        let meaning = batch.iter().all(|fix| fix.safe).then(|| meaning(snapshot));
        if let Some(found) = sound_part(snapshot, &batch, meaning.as_deref()) {
            return Some(found);
        }
        let failed: HashSet<_> = batch.iter().map(|fix| std::ptr::from_ref(*fix)).collect();
        left.retain(|fix| !failed.contains(&std::ptr::from_ref(*fix)));
    }
    // What is left depends on the whole topology, so each needs an analysis of its own.
    let mut others = offers.iter().filter(|(_, fix)| !matches!(fix.remedy, Remedy::Changes(..) | Remedy::Text(..)));
    others.find_map(|(topology, fix)| {
        let edit = edit_of(*topology, fix).ok()?.against(snapshot.store());
        (!edit.files.is_empty()).then(|| (vec![*fix], edit))
    })
}

/// The resolved model of every topology.
fn meaning(snapshot: &Snapshot) -> Vec<Json> {
    snapshot.topologies().map(|topology| resolved::json(topology.graph)).collect()
}

/// The fixes of a batch that can be written and that keep the meaning, with their edit. A value that an alias shares
/// may be ill-spelt for one of its users and meant as it is by another.
fn sound_part<'a>(snapshot: &Snapshot, batch: &[&'a Fix], kept: Option<&[Json]>) -> Option<(Vec<&'a Fix>, Edit)> {
    let tried = |fixes: &[&Fix]| {
        let edit = Edit::from(batch::texts(snapshot, fixes).ok()?);
        kept.is_none_or(|kept| meaning(&edit.applied_to(snapshot)) == kept).then_some(edit)
    };
    if let Some(edit) = tried(batch) {
        return Some((batch.to_vec(), edit));
    }
    let (first, second) = batch.split_at_checked(batch.len() / 2).filter(|_| batch.len() > 1)?;
    match (sound_part(snapshot, first, kept), sound_part(snapshot, second, kept)) {
        (Some((first, first_edit)), Some((second, _))) => {
            let both = [&first[..], &second[..]].concat();
            Some(tried(&both).map_or((first, first_edit), |edit| (both, edit)))
        }
        (first, second) => first.or(second),
    }
}

fn changes(path: &str, before: Option<&Content>, after: Option<&Content>) -> Vec<TextChange> {
    let text =
        |content: Option<&Content>| content.and_then(|content| content.decoded().ok()).unwrap_or(Source::new(""));
    let old = text(before);
    let new = text(after);
    let hunks = differing_lines(old.text(), new.text()).into_iter();
    hunks
        .map(|hunk| TextChange {
            file: path.into(),
            line: old.lines().position(hunk.old.start).line,
            old: old.text()[hunk.old].into(),
            new: new.text()[hunk.new].into(),
        })
        .collect()
}
