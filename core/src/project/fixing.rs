//! Turning fixes into text.

use std::hash::{BuildHasher, RandomState};

use super::{Project, Step};
use crate::diagnostic::{Cause, Diagnostic, Fix, Refusal, Remedy};
use crate::edit::{self, Connect, Op};
use crate::hashed::HashSet;
use crate::report::Fixed;
use crate::source::Source;
use crate::syntax::Change;
use crate::workspace::Content;

impl Project {
    /// Repeats the safe fixes until none is left, as one step. With a `code`, it applies the fixes
    /// of that code alone, safe or not.
    pub fn fix(&mut self, code: Option<&str>) -> Fixed {
        let is_wanted = |found: &Diagnostic, fix: &Fix| code.map_or(fix.safe, |code| found.code.as_str() == code);
        let mut titles = Vec::new();
        let paths = self.transact(|project, undo| {
            titles = project.fix_while(is_wanted, undo);
            Ok(())
        });
        Fixed { titles, paths: paths.unwrap_or_default() }
    }

    pub(super) fn fix_while(&mut self, is_wanted: impl Fn(&Diagnostic, &Fix) -> bool, undo: &mut Step) -> Vec<String> {
        let (mut titles, mut seen, hasher) = (Vec::new(), HashSet::default(), RandomState::new());

        // Two fixes that undo each other end at a text that has been seen.
        while seen.insert(
            hasher.hash_one(self.analysis.workspace().own().map(|document| document.source.text()).collect::<Vec<_>>()),
        ) {
            let fixes =
                self.found().iter().filter_map(|found| found.fixes.iter().find(|fix| is_wanted(found, fix)).cloned());
            titles.extend(self.fix_some(fixes.collect(), undo));
            self.settle();
        }
        titles
    }

    /// Applies as many as can be applied to the present text. Respellings go first, since other
    /// fixes may be needless after them, and together, since none moves another's place.
    fn fix_some(&mut self, fixes: Vec<Fix>, undo: &mut Step) -> Vec<String> {
        let respelling = |fix: &Fix| match &fix.remedy {
            Remedy::Changes(_, changes) if let [Change::Rewrite(span, value)] = &changes[..] => {
                value.text().map(|_| (*span, changes[0].clone()))
            }
            _ => None,
        };
        if let Some((first, _)) = fixes.iter().find_map(respelling) {
            let in_file = fixes.iter().filter_map(|fix| {
                respelling(fix)
                    .filter(|(span, _)| span.file == first.file)
                    .map(|(_, change)| (fix.title.clone(), change))
            });
            let (titles, changes) = in_file.unzip();
            if self.remedy(&Remedy::Changes(first.file, changes), undo).is_ok() {
                return titles;
            }
        }
        fixes
            .into_iter()
            .find(|fix| self.remedy(&fix.remedy, undo).is_ok() && self.is_behind)
            .map(|fix| fix.title)
            .into_iter()
            .collect()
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
        let fix =
            self.found().get(diagnostic).and_then(|found| found.fixes.get(fix)).filter(|_| !self.is_behind).cloned();
        let fix =
            fix.ok_or_else(|| Cause::InvalidOperation.because("the text has changed since this fix was offered"))?;
        self.transact(|project, undo| project.remedy(&fix.remedy, undo))
    }

    fn remedy(&mut self, remedy: &Remedy, undo: &mut Step) -> Result<(), Refusal> {
        let analysis = self.analysis.clone();
        let document = |file| {
            let index = analysis
                .workspace()
                .index(file)
                .ok_or_else(|| Cause::ReadOnly.because("the file of inputs cannot be changed from here"))?;
            Ok::<_, Refusal>(&analysis.workspace().documents[index])
        };
        match remedy {
            Remedy::Changes(file, changes) => self.write(edit::write(document(*file)?, changes)?, undo),
            Remedy::Text(file, edit) => self.edit_text(&document(*file)?.path, vec![edit.clone()], undo),
            Remedy::Utf8(file) => {
                let document = document(*file)?;
                self.put(&document.path, Some(Content::Text(Source::new(document.source.text()))), undo);
            }
            Remedy::NewFile { path, text } => self.put(path, Some(Content::Text(Source::new(text))), undo),
            Remedy::Connect { source, requirement, target } => {
                let connect = Connect::new(source, requirement, target);
                let texts = edit::perform(&analysis.graph, &mut self.library, &[Op::Connect(connect)])?;
                self.write(texts, undo);
            }
        }
        Ok(())
    }
}
