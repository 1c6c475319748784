//! Turning fixes into text.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use super::{Project, Step, fix_batch};
use crate::diagnostic::{Cause, Diagnostic, Fix, Refusal, Remedy};
use crate::edit::{self, Connect, Op, Texts};
use crate::graph::Graph;
use crate::hashed::HashSet;
use crate::report::{Fixed, TextChange};
use crate::source::diff::differing_lines;
use crate::source::{FileId, Source};
use crate::workspace::Content;

impl Project {
    /// Repeats the safe fixes until none is left, as one step. They leave the resolved model as it is. With a `code`,
    /// it applies the fixes of that code alone, safe or not. Files under an import path are not changed.
    pub fn fix(&mut self, code: Option<&str>) -> Fixed {
        let is_wanted = |found: &Diagnostic, fix: &Fix| code.map_or(fix.safe, |code| found.code.as_str() == code);
        let before = self.library.contents.clone();
        let mut titles = Vec::new();
        let paths = self.transact(|project, undo| {
            titles = project.fix_while(is_wanted, undo);
            Ok(())
        });
        let paths = paths.unwrap_or_default();
        let changes = paths.iter().flat_map(|path| changes(path, &before, &self.library.contents)).collect();
        Fixed { titles, paths, changes }
    }

    pub(super) fn fix_while(&mut self, is_wanted: impl Fn(&Diagnostic, &Fix) -> bool, undo: &mut Step) -> Vec<String> {
        let mut titles = Vec::new();
        let mut seen = HashSet::default();
        let hasher = RandomState::new();
        // Two fixes that undo each other end at a text that has been seen.
        while seen.insert(hasher.hash_one(self.texts())) {
            let wanted = |(_, found): (_, &Diagnostic)| found.fixes.iter().find(|fix| is_wanted(found, fix)).cloned();
            let fixes: Vec<_> = self.all_found().map(wanted).collect();
            titles.extend(self.fix_round(&fixes, undo));
            self.settle();
        }
        titles
    }

    fn texts(&self) -> Vec<&str> {
        let documents = self.analysis.workspaces().flat_map(|workspace| workspace.own());
        documents.map(|document| document.source.text()).collect()
    }

    /// Applies as many as can be applied to the present text, and gives their titles. `fixes` has a place for each
    /// diagnostic.
    fn fix_round(&mut self, fixes: &[Option<Fix>], undo: &mut Step) -> Vec<String> {
        let mut left: Vec<_> = fixes.iter().flatten().collect();
        loop {
            let batch = fix_batch::compatible(left.clone());
            if batch.is_empty() {
                break;
            }
            let meaning = batch.iter().all(|fix| fix.safe).then(|| self.analysis.meaning());
            if let Some((made, texts)) = self.sound_part(&batch, meaning.as_deref()) {
                self.write(texts, undo);
                return made.iter().map(|fix| fix.title.clone()).collect();
            }
            let failed: HashSet<_> = batch.iter().map(|fix| std::ptr::from_ref(*fix)).collect();
            left.retain(|fix| !failed.contains(&std::ptr::from_ref(*fix)));
        }
        // What is left depends on the whole topology, so each needs an analysis of its own.
        for (index, fix) in fixes.iter().enumerate() {
            if let Some(fix) = fix.as_ref().filter(|fix| !matches!(fix.remedy, Remedy::Changes(..) | Remedy::Text(..)))
                && self.remedy(index, fix, undo).is_ok()
                && self.is_behind
            {
                return vec![fix.title.clone()];
            }
        }
        Vec::new()
    }

    /// The fixes of a batch that can be written and that keep the `meaning`, with the texts that they give. A value
    /// that an alias shares may be ill-spelt for one of its users and meant as it is by another.
    fn sound_part<'a>(
        &mut self,
        batch: &[&'a Fix],
        meaning: Option<&[serde_json::Value]>,
    ) -> Option<(Vec<&'a Fix>, Texts)> {
        if let Some(texts) = self.tried(batch, meaning) {
            return Some((batch.to_vec(), texts));
        }
        let (first, second) = batch.split_at_checked(batch.len() / 2).filter(|_| batch.len() > 1)?;
        match (self.sound_part(first, meaning), self.sound_part(second, meaning)) {
            (Some((first, first_texts)), Some((second, _))) => {
                let both = [&first[..], &second[..]].concat();
                Some(self.tried(&both, meaning).map_or((first, first_texts), |texts| (both, texts)))
            }
            (first, second) => first.or(second),
        }
    }

    /// The texts that these fixes give, if they keep the `meaning`. Nothing is changed.
    fn tried(&mut self, fixes: &[&Fix], meaning: Option<&[serde_json::Value]>) -> Option<Texts> {
        let texts = fix_batch::texts(&self.analysis, fixes).ok()?;
        let Some(meaning) = meaning else { return Some(texts) };
        let contents = self.library.contents.clone();
        self.library.contents.extend(texts.iter().map(|(path, text)| (path.clone(), Content::Text(text.clone()))));
        let trial = self.analyse();
        self.library.contents = contents;
        (trial.meaning() == meaning).then_some(texts)
    }

    /// The fix that writes a missing import, as [`apply_fix`](Self::apply_fix) takes it.
    #[doc(hidden)]
    pub fn sketching_fix(&self) -> Option<(usize, usize)> {
        let makes_file = |fix: &Fix| matches!(fix.remedy, Remedy::NewFile { .. });
        let mut all = self.found().iter().enumerate();
        all.find_map(|(index, found)| Some((index, found.fixes.iter().position(makes_file)?)))
    }

    /// Applies one fix of one of [`diagnostics`](Self::diagnostics), both by their index.
    #[doc(hidden)]
    pub fn apply_fix(&mut self, diagnostic: usize, fix: usize) -> Result<Vec<String>, Refusal> {
        let offered = self.all_found().nth(diagnostic).and_then(|(_, found)| found.fixes.get(fix));
        let fix = (offered.filter(|_| !self.is_behind).cloned())
            .ok_or_else(|| Cause::InvalidOperation.because("the text has changed since this fix was offered"))?;
        self.transact(|project, undo| project.remedy(diagnostic, &fix, undo))
    }

    /// Applies a fix of the diagnostic with this index.
    fn remedy(&mut self, diagnostic: usize, fix: &Fix, undo: &mut Step) -> Result<(), Refusal> {
        let analysis = self.analysis.clone();
        let texts = match &fix.remedy {
            Remedy::Changes(..) | Remedy::Text(..) => fix_batch::texts(&analysis, &[fix])?,
            Remedy::Utf8(file) => {
                let document = analysis.document(*file).into_iter();
                document.map(|document| (document.path.clone(), Source::new(document.source.text()))).collect()
            }
            Remedy::NewFile { path, text } => Texts::from([(path.clone(), Source::new(text))]),
            Remedy::Connect { source, requirement, target } => {
                let main = |graph: &Graph| -> FileId { graph.types.workspace.main().file };
                let home = self.all_found().nth(diagnostic).map(|(graph, _)| main(graph));
                let mut hidden = analysis.hidden(&self.library, self.found()).iter().map(|hidden| &hidden.graph);
                let graph = hidden.find(|graph| Some(main(graph)) == home).unwrap_or(&analysis.graph);
                edit::perform(graph, &mut self.library, &[Op::Connect(Connect::new(source, requirement, target))])?
            }
        };
        self.write(texts, undo);
        Ok(())
    }
}

fn changes(path: &str, before: &BTreeMap<String, Content>, after: &BTreeMap<String, Content>) -> Vec<TextChange> {
    let [old, new] = [before, after].map(|contents| {
        contents.get(path).and_then(|content| content.decoded().ok()).unwrap_or_else(|| Source::new(""))
    });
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
