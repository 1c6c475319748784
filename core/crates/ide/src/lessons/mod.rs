//! Lessons: files to start from, and steps whose goals are checked against the model, so that any
//! right answer passes. `docs/teaching.md` describes the format.

mod attempt;
mod authoring;
mod goals;
pub mod grading;
mod judge;
pub mod submissions;
mod text;
mod values;
mod work;

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value as Json;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::FileStore;
use tosca_analysis::{Config, Snapshot, Topology};
use tosca_syntax::sorted;
use tosca_syntax::source::{Encoding, FileId, Source, path};
use tosca_syntax::yaml::{Node, Value, parse};

use crate::convert::convert;
use crate::operations::{self, Op};
use crate::palette::{PaletteGroup, PaletteType};
use crate::{Draft, Edit};

pub use attempt::Attempt;
pub use goals::Goal;
use judge::GoalJudge;

const VERSION: u64 = 2;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub title: String,
    pub steps: Vec<LessonStep>,
    /// The first is the main one.
    files: Vec<(String, String)>,
    /// How many of the first steps show their solutions.
    shown_solutions: usize,
    /// The whole file.
    text: String,
}

/// Its text and its hints are Markdown.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    pub title: String,
    pub text: String,
    pub goals: Vec<Goal>,
    #[serde(default)]
    pub hints: Vec<String>,
    /// A handout does not have those that are withheld.
    solution: Option<Vec<Json>>,
    #[serde(default)]
    wrong: Vec<WrongAnswer>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswer {
    says: String,
    answer: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    lesson: u64,
    title: String,
    files: serde_json::Map<String, Json>,
    steps: Vec<Json>,
    withhold_from: Option<std::num::NonZeroUsize>,
}

fn invalid(reason: impl Into<String>) -> Refusal {
    Cause::InvalidLesson.because(reason)
}

impl Lesson {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let source = Source::decode_as(bytes, Encoding::implied_by_version_1(bytes));
        Self::parse(&source.map_err(|error| invalid(error.to_string()))?)
    }

    fn parse(source: &Source) -> Result<Self, Refusal> {
        let parsed = parse(source, FileId(0));
        let line = |span| source.line_of(span);
        if let Some(problem) = parsed.problems.first() {
            return Err(invalid(format!("line {}: {}", line(problem.span), problem.message)));
        }
        let json = parsed.root.as_ref().map(|root| Value::of(root).to_json()).unwrap_or_default();
        match json["lesson"].as_u64() {
            Some(1..=VERSION) => {}
            Some(later) => {
                return Err(invalid(format!(
                    "this is a lesson of version {later}, and this release reads versions up to {VERSION}"
                )));
            }
            None => return Err(invalid(format!("this is not a lesson: it has no `lesson: {VERSION}`"))),
        }
        let written: Written = serde_json::from_value(json).map_err(|error| invalid(error.to_string()))?;
        let nodes = parsed.root.as_ref().and_then(|root| root.get("steps")).map_or(&[][..], |steps| steps.items());
        let shown_solutions = written.withhold_from.map_or(usize::MAX, |step| step.get() - 1);
        let mut aliases = BTreeSet::new();
        let step = |(index, (json, node)): (usize, (Json, &Node))| {
            let step = LessonStep::read(json, written.lesson, index < shown_solutions, &mut aliases);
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
            steps: written.steps.into_iter().zip(nodes).enumerate().map(step).collect::<Result<_, _>>()?,
            files: written.files.into_iter().map(file).collect::<Result<_, Refusal>>()?,
            shown_solutions,
            text: source.text().into(),
        };
        if lesson.files.is_empty() || lesson.steps.is_empty() {
            return Err(invalid("a lesson needs at least one file and one step"));
        }
        if written.withhold_from.is_some_and(|step| step.get() > lesson.steps.len()) {
            return Err(invalid("`withhold_from` names a step that the lesson does not have"));
        }
        Ok(lesson)
    }

    /// The files as they are once the solutions of the steps before this one have been applied.
    pub fn start_of(&self, step: usize) -> Result<Snapshot, Refusal> {
        let files = self.files.iter().map(|(path, text)| (path.clone(), Vec::from(text.as_str()).into()));
        let start = Snapshot::new(&mut FileStore::of(files), Config::starting_at(&path::normalize(&self.files[0].0)));
        self.steps.iter().take(step).try_fold(start, |now, step| Ok(step.solution(&now)?.applied_to(&now)))
    }

    pub fn shows_solution(&self, step: usize) -> bool {
        step < self.shown_solutions
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.steps.iter().flat_map(|step| &step.goals)
    }

    /// For each goal of a step, why it is missed, if it is.
    pub fn verdicts(&self, step: usize, topology: Topology<'_>) -> Vec<Result<(), String>> {
        let mut judge = GoalJudge::new(topology);
        let earlier = self.steps.iter().take(step).flat_map(|step| &step.goals);
        earlier.filter(|goal| goal.condition.has_aliases()).for_each(|goal| _ = judge.judge(goal));
        self.steps.get(step).into_iter().flat_map(|step| &step.goals).map(|goal| judge.judge(goal)).collect()
    }
}

impl LessonStep {
    fn read(json: Json, version: u64, shows_solution: bool, aliases: &mut BTreeSet<String>) -> Result<Self, String> {
        let mut step: Self = serde_json::from_value(json).map_err(|error| error.to_string())?;
        if step.goals.is_empty() {
            return Err("it has no goal".into());
        }
        if shows_solution && step.solution.is_none() {
            return Err("it has no `solution`, and `withhold_from` does not take it in".into());
        }
        step.goals.iter().try_for_each(|goal| goal.condition.check_aliases(aliases))?;
        if version == 1 {
            step.hints.iter_mut().chain([&mut step.text]).for_each(|text| *text = text::paragraphs(text));
        }
        Ok(step)
    }

    /// Whether its text or its goals name this type.
    fn names(&self, entry: &PaletteType) -> bool {
        let texts = self.goals.iter().map(|goal| &goal.says).chain([&self.text]);
        let mut words =
            texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && !"._:".contains(letter)));
        words.any(|word| [&entry.name, &entry.label].iter().any(|name| *name == word.trim_end_matches(['.', ':'])))
    }

    /// Takes the types that it names out of a palette, so that they can stand first.
    pub fn take_named(&self, palette: &mut [PaletteGroup]) -> Vec<PaletteType> {
        let mut named: Vec<_> =
            palette.iter_mut().flat_map(|group| group.types.extract_if(.., |entry| self.names(entry))).collect();
        // A step explains first, and says last what to do.
        sorted::sort_by_cached_key(&mut named, |entry| {
            let is_in_goal = self.goals.iter().any(|goal| goal.says.contains(&entry.label));
            std::cmp::Reverse((is_in_goal, self.text.rfind(&entry.label)))
        });
        named
    }

    /// Its solution, as an edit of the files that it starts from.
    fn solution(&self, start: &Snapshot) -> Result<Edit, Refusal> {
        perform(start, self.solution.as_ref().ok_or_else(|| invalid("it is not in this file"))?)
    }
}

fn perform(start: &Snapshot, actions: &[Json]) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(start);
    for action in actions {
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
