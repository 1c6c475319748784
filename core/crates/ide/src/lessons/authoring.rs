//! What an author does with a lesson: testing it, and making the copy for the students.

use serde_json::Value as Json;
use tosca_analysis::Snapshot;
use tosca_syntax::source::{FileId, Source};
use tosca_syntax::yaml::{Value, parse};

use super::{Lesson, LessonStep, perform};

impl Lesson {
    /// For each step, what is wrong with it. Its start and each wrong answer must fail a goal, and its solution must
    /// meet them all.
    pub fn test(&self) -> Vec<Result<(), String>> {
        self.steps.iter().enumerate().map(|(index, step)| self.test_step(index, step)).collect()
    }

    fn test_step(&self, index: usize, step: &LessonStep) -> Result<(), String> {
        let first_miss = |work: &Snapshot| {
            let mut verdicts = step.goals.iter().zip(self.verdicts(index, work.main()));
            verdicts.find_map(|(goal, verdict)| Some(format!("“{}”: {}", goal.says, verdict.err()?)))
        };
        step.solution.as_ref().ok_or("its solution is withheld from this file; test the author's copy")?;
        let start = self.start_of(index).map_err(|_| "an earlier solution cannot be applied")?;
        first_miss(&start).ok_or("its goals are met before anything is done")?;
        let solution = step.solution(&start).map_err(|refusal| format!("its solution is refused: {refusal}"))?;
        if let Some(miss) = first_miss(&solution.applied_to(&start)) {
            return Err(format!("its solution does not meet the goal {miss}"));
        }
        for wrong in &step.wrong {
            let answer = perform(&start, &wrong.answer)
                .map_err(|refusal| format!("the wrong answer “{}” is refused: {refusal}", wrong.says))?;
            first_miss(&answer.applied_to(&start))
                .ok_or_else(|| format!("the wrong answer “{}” passes", wrong.says))?;
        }
        Ok(())
    }

    /// Whether its file gives away a solution that the page withholds.
    pub fn holds_withheld_solutions(&self) -> bool {
        self.steps.iter().skip(self.shown_solutions).any(|step| step.solution.is_some())
    }

    /// Its file without the withheld solutions and the wrong answers. It is written anew, since a comment or an anchor
    /// could give them away too.
    pub fn handout(&self) -> String {
        let root = parse(&Source::new(self.text.as_str()), FileId(0)).root;
        let mut json = root.map(|root| Value::of(&root).to_json()).unwrap_or_default();
        let steps = json.get_mut("steps").and_then(Json::as_array_mut).into_iter().flatten();
        for (index, step) in steps.filter_map(Json::as_object_mut).enumerate() {
            step.shift_remove("wrong");
            if !self.shows_solution(index) {
                step.shift_remove("solution");
            }
        }
        format!("{}\n", Value::from_json(&json).to_yaml().trim_end())
    }
}
