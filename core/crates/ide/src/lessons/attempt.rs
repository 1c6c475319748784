//! How far one learner has come in a lesson. Their answers are the files of the workspace that it goes with.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tosca_analysis::Snapshot;
use tosca_analysis::csar::Packing;
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::files::Content;
use tosca_syntax::sorted;
use tosca_syntax::source::Source;

use super::work::{COVER, Cover};
use super::{Lesson, invalid};
use crate::{Edit, Effect, packaging};

const MOST_REPLACED: usize = 10;

/// The text files of a workspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Texts {
    entry: String,
    files: BTreeMap<String, String>,
}

impl Texts {
    fn of(snapshot: &Snapshot) -> Self {
        let text = |path: String| {
            let source = snapshot.store().source(&path).filter(|source| source.bad_byte().is_none())?;
            Some((path, source.text().to_owned()))
        };
        Self {
            entry: snapshot.entry().into(),
            files: sorted::tree(snapshot.store().paths().into_iter().filter_map(text)),
        }
    }

    /// The edit that leads to them.
    fn replacing(&self, now: &Snapshot) -> Edit {
        let gone = Self::of(now).files.into_keys().map(|path| (path, None));
        let written =
            self.files.iter().map(|(path, text)| (path.clone(), Some(Content::Text(Source::new(text.as_str())))));
        let effects = (now.entry() != self.entry).then(|| Effect::EntryChosen(self.entry.clone()));
        Edit { files: sorted::tree(gone.chain(written)), effects: effects.into_iter().collect() }
    }
}

/// `docs/formats.md` describes how it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(with = "as_text")]
    pub lesson: Arc<Lesson>,
    step: usize,
    /// The learner's own files as each step found them.
    starts: BTreeMap<usize, Texts>,
    /// The steps for which the learner has been given the author's answer.
    by_solution: BTreeSet<usize>,
    /// The answers that something has replaced, the latest last. The history of undo does not outlast a reload.
    #[serde(default)]
    replaced: Vec<Texts>,
    pub student: String,
    /// It is one of the built-in lessons, which lead on to one another.
    pub is_in_course: bool,
}

mod as_text {
    use serde::{Deserializer, Serializer, de};

    use super::{Arc, Deserialize, Lesson, Source};

    pub fn serialize<S: Serializer>(lesson: &Arc<Lesson>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&lesson.text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Lesson>, D::Error> {
        Lesson::parse(&Source::new(String::deserialize(deserializer)?.as_str()))
            .map(Arc::new)
            .map_err(de::Error::custom)
    }
}

impl Attempt {
    /// Begins after the steps that have been passed, if the author's answers to those may be shown. It comes with the
    /// files to open.
    pub fn begin(lesson: Arc<Lesson>, passed: usize) -> Result<(Self, Snapshot), Refusal> {
        let step = if passed < lesson.steps.len() { passed.min(lesson.shown_solutions) } else { 0 };
        let start = lesson.start_of(step)?;
        let starts = BTreeMap::from([(step, Texts::of(&start))]);
        Ok((
            Self {
                lesson,
                step,
                starts,
                by_solution: sorted::tree(0..step),
                replaced: Vec::new(),
                student: String::new(),
                is_in_course: false,
            },
            start,
        ))
    }

    /// From 0. The lesson may have lost steps since it was begun.
    pub fn step(&self) -> usize {
        self.step.min(self.lesson.steps.len() - 1)
    }

    pub fn is_by_solution(&self) -> bool {
        self.by_solution.contains(&self.step())
    }

    /// The last step that has been begun.
    pub fn reached(&self) -> usize {
        self.starts.keys().next_back().map_or(0, |step| *step).max(self.step())
    }

    pub fn go_to(&mut self, step: usize) {
        self.step = step;
    }

    /// The work as it is now becomes the start of the next step, unless that has been begun before.
    pub fn go_on(&mut self, work: &Snapshot) {
        self.step = (self.step() + 1).min(self.lesson.steps.len() - 1);
        self.starts.entry(self.step).or_insert_with(|| Texts::of(work));
    }

    /// Keeps the work, which is about to be replaced, unless it is what a step started from.
    pub fn put_aside(&mut self, work: &Snapshot) {
        let work = Texts::of(work);
        if !self.starts.values().any(|start| *start == work) {
            self.replaced.retain(|other| *other != work);
            self.replaced.push(work);
            self.replaced.drain(..self.replaced.len().saturating_sub(MOST_REPLACED));
        }
    }

    pub fn has_replaced_answer(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// The edit to the answer that was replaced last. The present one joins the end of the line, so that asking again
    /// goes through them all.
    pub fn bring_back(&mut self, now: &Snapshot) -> Result<Edit, Refusal> {
        let work = Texts::of(now);
        let place = self.replaced.iter().rposition(|other| *other != work);
        let answer = self.replaced.remove(place.ok_or_else(|| invalid("there is no other answer"))?);
        self.replaced.retain(|other| *other != work);
        self.replaced.insert(0, work);
        Ok(answer.replacing(now))
    }

    /// The later steps will start from the new files.
    fn replace(&mut self, now: &Snapshot, new: &Texts) -> Edit {
        self.starts.split_off(&(self.step() + 1));
        self.put_aside(now);
        new.replacing(now)
    }

    /// The edit that takes back what was done in this step and after it.
    pub fn reset(&mut self, now: &Snapshot) -> Result<Edit, Refusal> {
        let start = match self.starts.get(&self.step()).filter(|_| self.step() > 0) {
            Some(start) => start.clone(),
            None => Texts::of(&self.lesson.start_of(self.step().min(self.lesson.shown_solutions))?),
        };
        Ok(self.replace(now, &start))
    }

    /// The edit to the author's answers, up to and including this step. Asking for it is recorded.
    pub fn solve(&mut self, now: &Snapshot) -> Result<Edit, Refusal> {
        if !self.lesson.shows_solution(self.step()) {
            return Err(invalid("the solution of this step is withheld"));
        }
        let solved = self.lesson.start_of(self.step() + 1)?;
        self.by_solution.insert(self.step());
        Ok(self.replace(now, &Texts::of(&solved)))
    }

    /// A name for the hand-in that any disk takes.
    pub fn file_name(&self) -> String {
        let whole = format!("{} {}", self.student, self.lesson.title).to_lowercase();
        let words: Vec<_> =
            whole.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(60).collect();
        format!("{}.csar", if stem.is_empty() { "hand-in" } else { stem.trim_end_matches('-') })
    }

    /// A CSAR of all the work, with a cover sheet.
    pub fn hand_in(&self, work: &Snapshot) -> io::Result<Vec<u8>> {
        let by_solution = self.by_solution.iter().map(|step| step + 1).collect();
        let cover = Cover::new(&self.lesson.title, &self.student, by_solution);
        let covered = Edit::writing([(COVER.into(), serde_json::to_vec_pretty(&cover)?)]).applied_to(work);
        packaging::repack(&covered, Packing::Zip)
    }
}
