//! Grading: each submission's work is checked against every goal of a lesson.

use std::sync::Arc;

use serde::Serialize;
use tosca_analysis::Snapshot;
use tosca_syntax::source::Encoding;

use super::Lesson;
use super::judge::GoalJudge;
use super::submissions::Submission;
use super::work::Work;
use crate::tables;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    /// The number of its step and its own, as in `2.1`.
    pub id: String,
    pub says: String,
    pub points: f64,
    /// From 0.
    #[serde(skip)]
    step: usize,
    /// The step whose solution undoes this goal for good. Finished work cannot show it, so it follows from that step.
    #[serde(skip)]
    undone_by: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GoalMark {
    pub id: String,
    pub points: f64,
    /// Why the goal is missed, if it is.
    pub miss: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grade {
    pub submission: String,
    /// As a hand-in says it, like the steps in `by_solution`.
    pub student: String,
    pub points: f64,
    pub goals: Vec<GoalMark>,
    pub by_solution: Vec<usize>,
    /// What is wrong with the submission as a whole.
    pub fault: Option<String>,
    /// Its work could be checked.
    #[serde(skip)]
    pub is_read: bool,
}

pub struct Grader {
    pub lesson: Arc<Lesson>,
    pub columns: Vec<Column>,
    /// That of the files which are not UTF-8.
    pub encoding: Option<Encoding>,
}

fn verdicts(lesson: &Lesson, work: &Snapshot) -> Vec<Result<(), String>> {
    let mut judge = GoalJudge::new(work.main());
    lesson.goals().map(|goal| judge.judge(goal)).collect()
}

/// Rounded, since tenths do not add up exactly.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

impl Grader {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        let after_each: Result<Vec<_>, _> =
            (1..=lesson.steps.len()).map(|done| lesson.start_of(done).map(|work| verdicts(&lesson, &work))).collect();
        let after_each = after_each.unwrap_or_default();
        let steps = lesson.steps.iter().enumerate();
        let goals =
            steps.flat_map(|(step, one)| one.goals.iter().enumerate().map(move |(index, goal)| (step, index, goal)));
        let columns = goals.enumerate().map(|(place, (step, index, goal))| {
            let last_met = after_each.iter().rposition(|verdicts| verdicts[place].is_ok()).filter(|last| *last >= step);
            Column {
                id: format!("{}.{}", step + 1, index + 1),
                says: goal.says.clone(),
                points: goal.points,
                step,
                undone_by: last_met.map(|last| last + 1).filter(|next| *next < after_each.len()),
            }
        });
        Self { columns: columns.collect(), lesson: lesson.clone(), encoding: None }
    }

    pub fn most_points(&self) -> f64 {
        total(self.columns.iter().map(|column| column.points))
    }

    fn judge(&self, work: &Snapshot) -> Vec<Result<(), String>> {
        let mut verdicts = verdicts(&self.lesson, work);
        for (place, column) in self.columns.iter().enumerate().rev() {
            let is_passed =
                |step| self.columns.iter().zip(&verdicts).all(|(other, met)| other.step != step || met.is_ok());
            if column.undone_by.is_some_and(is_passed) {
                verdicts[place] = Ok(());
            }
        }
        verdicts
    }

    pub fn grade(&self, submission: &Submission) -> Grade {
        let (work, cover, doubt) = match submission.work(&self.lesson, self.encoding) {
            Ok(Work { snapshot, cover, doubt }) => {
                (snapshot.require_tosca().map(|()| snapshot).map_err(|refusal| refusal.reason), cover, doubt)
            }
            Err(reason) => (Err(reason), None, None),
        };
        let verdicts = match &work {
            Ok(work) => self.judge(work),
            Err(reason) => vec![Err(reason.clone()); self.columns.len()],
        };
        let mark = |(column, verdict): (&Column, Result<(), String>)| GoalMark {
            id: column.id.clone(),
            points: if verdict.is_ok() { column.points } else { 0.0 },
            miss: verdict.err(),
        };
        let goals: Vec<_> = self.columns.iter().zip(verdicts).map(mark).collect();
        let stray = cover.as_ref().filter(|cover| cover.lesson != self.lesson.title);
        let stray = stray.map(|cover| format!("it was handed in for “{}”", cover.lesson));
        let cover = cover.unwrap_or_default();
        Grade {
            submission: submission.name.clone(),
            student: cover.student,
            points: total(goals.iter().map(|mark| mark.points)),
            goals,
            by_solution: cover.by_solution,
            is_read: work.is_ok(),
            fault: work.err().map(|reason| format!("it cannot be read: {reason}")).or(stray).or(doubt),
        }
    }

    /// A goal's cell holds the points that it has earned.
    pub fn csv(&self, grades: &[Grade]) -> Vec<u8> {
        let goals = self.columns.iter().map(|column| format!("{} {}", column.id, column.says.replace('`', "")));
        let header = ["submission", "student", "points"].map(String::from).into_iter().chain(goals);
        let header = header.chain(["by_solution", "misses"].map(String::from));
        let row = |grade: &Grade| {
            let first = [grade.submission.clone(), grade.student.clone(), grade.points.to_string()];
            let by_solution: Vec<_> = grade.by_solution.iter().map(|step| format!("step {step}")).collect();
            let points = grade.goals.iter().map(|mark| mark.points.to_string());
            first.into_iter().chain(points).chain([by_solution.join(", "), grade.remarks().join(" | ")]).collect()
        };
        tables::csv([header.collect()].into_iter().chain(grades.iter().map(row)))
    }
}

impl Grade {
    /// The fault, and the reason for each miss.
    pub fn remarks(&self) -> Vec<String> {
        let misses = self.goals.iter().filter(|_| self.is_read);
        let misses = misses.filter_map(|mark| Some(format!("{}: {}", mark.id, mark.miss.as_ref()?)));
        self.fault.clone().into_iter().chain(misses).collect()
    }
}
