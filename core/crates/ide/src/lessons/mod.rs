//! Lessons: files to start from, and steps whose goals are checked against the model, so that any
//! right answer passes. `docs/teaching.md` describes the format.

mod goals;

use serde::Deserialize;
use serde_json::Value as Json;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::FileStore;
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::source::{Encoding, FileId, Source, path};
use tosca_syntax::yaml::{Node, Value, parse};

use crate::convert::convert;
use crate::operations::{self, Op};
use crate::{Draft, Edit};

pub use goals::Goal;

const VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub title: String,
    pub steps: Vec<LessonStep>,
    /// The first is the main one.
    files: Vec<(String, String)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    pub title: String,
    pub text: String,
    pub goals: Vec<Goal>,
    #[serde(default)]
    pub hints: Vec<String>,
    solution: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[expect(dead_code, reason = "it is read before the rest")]
    lesson: u64,
    title: String,
    files: serde_json::Map<String, Json>,
    steps: Vec<Json>,
}

fn invalid(reason: impl Into<String>) -> Refusal {
    Cause::InvalidLesson.because(reason)
}

impl Lesson {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let source = Source::decode_as(bytes, Encoding::implied_by_version_1(bytes));
        let source = source.map_err(|error| invalid(error.to_string()))?;
        let parsed = parse(&source, FileId(0));
        let line = |span| source.line_of(span);
        if let Some(problem) = parsed.problems.first() {
            return Err(invalid(format!("line {}: {}", line(problem.span), problem.message)));
        }
        let json = parsed.root.as_ref().map(|root| Value::of(root).to_json()).unwrap_or_default();
        match json["lesson"].as_u64() {
            Some(VERSION) => {}
            Some(later) => {
                return Err(invalid(format!(
                    "this is a lesson of version {later}, and this release reads version {VERSION}"
                )));
            }
            None => return Err(invalid(format!("this is not a lesson: it has no `lesson: {VERSION}`"))),
        }
        let written: Written = serde_json::from_value(json).map_err(|error| invalid(error.to_string()))?;
        let nodes = parsed.root.as_ref().and_then(|root| root.get("steps")).map_or(&[][..], |steps| steps.items());
        let step = |(json, node): (Json, &Node)| {
            let step = serde_json::from_value::<LessonStep>(json).map_err(|error| error.to_string());
            let step =
                step.and_then(|step| if step.goals.is_empty() { Err("it has no goal".into()) } else { Ok(step) });
            step.map_err(|reason| invalid(format!("the step on line {}: {reason}", line(node.span()))))
        };
        let file = |(path, text): (String, Json)| {
            Ok((
                path.clone(),
                text.as_str().ok_or_else(|| invalid(format!("`{path}` must be given as text, after a `|`")))?.into(),
            ))
        };
        let lesson = Self {
            title: written.title,
            steps: written.steps.into_iter().zip(nodes).map(step).collect::<Result<_, _>>()?,
            files: written.files.into_iter().map(file).collect::<Result<_, Refusal>>()?,
        };
        if lesson.files.is_empty() || lesson.steps.is_empty() {
            return Err(invalid("a lesson needs at least one file and one step"));
        }
        Ok(lesson)
    }

    /// The files as they are once the solutions of the steps before this one have been applied.
    pub fn start_of(&self, step: usize) -> Result<Snapshot, Refusal> {
        let files = self.files.iter().map(|(path, text)| (path.clone(), Vec::from(text.as_str()).into()));
        let start = Snapshot::new(&mut FileStore::of(files), Config::starting_at(&path::normalize(&self.files[0].0)));
        self.steps.iter().take(step).try_fold(start, |now, step| Ok(step.solution(&now)?.applied_to(&now)))
    }

    /// For each step, what is wrong with it: its start must fail a goal, and its solution meet them all.
    pub fn test(&self) -> Vec<Result<(), String>> {
        let test = |(index, step): (usize, &LessonStep)| {
            let start = self.start_of(index).map_err(|_| "an earlier solution cannot be applied".to_owned())?;
            if step.goals.iter().all(|goal| goal.is_met_in(start.main())) {
                return Err("its goals are met before anything is done".into());
            }
            let solution = step.solution(&start).map_err(|refusal| format!("its solution is refused: {refusal}"))?;
            let solved = solution.applied_to(&start);
            let unmet = step.goals.iter().find(|goal| !goal.is_met_in(solved.main()));
            unmet.map_or(Ok(()), |goal| Err(format!("its solution does not meet the goal “{}”", goal.says)))
        };
        self.steps.iter().enumerate().map(test).collect()
    }
}

impl LessonStep {
    /// Its solution, as an edit of the files that it starts from.
    pub fn solution(&self, start: &Snapshot) -> Result<Edit, Refusal> {
        let mut draft = Draft::new(start);
        for action in &self.solution {
            let now = draft.snapshot();
            draft.push(match (action["replace"].as_str().zip(action["with"].as_str()), action["convert"].as_str()) {
                (Some((old, new)), _) => {
                    let path = action["file"].as_str().unwrap_or(&now.config().main).to_owned();
                    let source = now.source(&path).filter(|source| source.text().matches(old).count() == 1);
                    let source = source.ok_or_else(|| invalid(format!("`{old}` must occur once in `{path}`")))?;
                    operations::perform(&now, &[Op::WriteFile { path, text: source.text().replace(old, new) }])?
                }
                (_, Some(version)) => convert(&now, version)?.0,
                _ => operations::perform(&now, &Op::list_from_json(&action.to_string())?)?,
            });
        }
        Ok(draft.finish())
    }
}
