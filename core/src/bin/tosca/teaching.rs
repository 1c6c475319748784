//! `tosca lesson` and `tosca grade`.

use std::path::{Path, PathBuf};

use serde_json::json;
use tosca_analysis::csar::ignored;
use tosca_ide::lessons::grading::{Grade, Grader};
use tosca_ide::lessons::submissions::{Received, submissions};
use tosca_ide::lessons::{Lesson, LessonStep};
use tosca_syntax::source::{Encoding, path};
use walkdir::WalkDir;

use crate::commands::{about, pretty, print};
use crate::disk::failed;
use crate::write::output;
use crate::{Failure, GradeFormat, disk, render};

fn read_lesson(file: &Path) -> Result<Lesson, Failure> {
    Lesson::read(&disk::read(file)?).map_err(about(file))
}

pub fn test_lessons(files: &[PathBuf], handout: Option<PathBuf>) -> Result<(), Failure> {
    if let Some(handout) = &handout {
        let [file] = files else { return Err(Failure::Usage("--handout takes one lesson".into())) };
        if handout.canonicalize().is_ok_and(|real| file.canonicalize().is_ok_and(|own| own == real)) {
            return Err(Failure::Usage("the handout would replace the lesson, and its solutions would be lost".into()));
        }
    }
    let mut is_sound = true;
    for file in files {
        let lesson = read_lesson(file)?;
        let row = |(step, result): (&LessonStep, Result<(), String>)| {
            is_sound &= result.is_ok();
            [
                if result.is_ok() { "ok" } else { "FAILED" }.into(),
                format!("{}: {}", lesson.title, step.title),
                result.err().unwrap_or_default(),
            ]
        };
        print(render::table(lesson.steps.iter().zip(lesson.test()).map(row)))?;
        match &handout {
            Some(_) if is_sound => output(handout.clone(), lesson.handout().into())?,
            None if lesson.holds_withheld_solutions() => {
                render::note("note: this file holds the withheld solutions; --handout writes the copy for students")
            }
            _ => {}
        }
    }
    is_sound.then_some(()).ok_or(Failure::Found)
}

fn receive(file: &Path) -> Received {
    match disk::read(file) {
        Ok(bytes) => Ok(bytes.into()),
        Err(Failure::Usage(reason) | Failure::Refused(reason)) => Err(reason),
        Err(Failure::Found) => Err(String::new()),
    }
}

/// What cannot be read inside a folder is a submission too, with that fault. A link there is not followed, since a
/// student may have made it.
fn gather(place: &Path) -> Result<Vec<(String, Received)>, Failure> {
    place.metadata().map_err(|error| failed("read", place, &error))?;
    let name = |file: &Path| path::normalize(&file.to_string_lossy());
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !ignored::is_hidden(&entry.file_name().to_string_lossy());
    let received = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() => {
            Some((name(entry.path()), Err("it is a link".into())))
        }
        Ok(entry) => entry.path().is_file().then(|| (name(entry.path()), receive(entry.path()))),
        Err(error) => Some((name(error.path().unwrap_or(place)), Err(error.to_string()))),
    };
    Ok(WalkDir::new(place).into_iter().filter_entry(is_visible).filter_map(received).collect())
}

pub fn grade(
    lesson: &Path,
    places: &[PathBuf],
    format: GradeFormat,
    encoding: Option<Encoding>,
) -> Result<(), Failure> {
    let grader = Grader { encoding, ..Grader::new(read_lesson(lesson)?.into()) };
    let files = places.iter().map(|place| gather(place)).collect::<Result<Vec<_>, _>>()?.concat();
    let grades: Vec<_> = submissions(files).iter().map(|submission| grader.grade(submission)).collect();
    if grades.is_empty() {
        return Err(Failure::Usage("there is no submission there".into()));
    }
    match format {
        GradeFormat::Text => print(as_text(&grader, &grades)),
        GradeFormat::Csv => output(None, grader.csv(&grades)),
        GradeFormat::Json => print(pretty(&json!({
            "lesson": grader.lesson.title,
            "points": grader.most_points(),
            "goals": grader.columns,
            "submissions": grades,
        }))),
    }
}

fn as_text(grader: &Grader, grades: &[Grade]) -> String {
    let ids: Vec<_> = grader.columns.iter().map(|column| column.id.as_str()).collect();
    let name = |grade: &Grade| match grade.student.is_empty() {
        true => grade.submission.clone(),
        false => format!("{} ({})", grade.submission, grade.student),
    };
    let row = |grade: &Grade| {
        let cells = grade.goals.iter().map(|mark| {
            let points = if mark.miss.is_some() { "-".into() } else { mark.points.to_string() };
            format!("{points:0$}", mark.id.len())
        });
        [format!("{}/{}", grade.points, grader.most_points()), cells.collect::<Vec<_>>().join(" "), name(grade)]
    };
    let header = ["points".into(), ids.join(" "), "submission".into()];
    let mut lines = vec![String::new()];
    lines.extend(grader.columns.iter().map(|column| format!("{} {}", column.id, column.says)));
    for grade in grades {
        let solutions = grade.by_solution.iter().map(|step| format!("step {step}: the solution was asked for"));
        let remarks: Vec<_> =
            grade.remarks().into_iter().chain(solutions).map(|remark| format!("  {remark}")).collect();
        if !remarks.is_empty() {
            lines.extend([String::new(), name(grade)].into_iter().chain(remarks));
        }
    }
    let table = render::table([header].into_iter().chain(grades.iter().map(row)));
    lines.iter().fold(table, |text, line| text + &render::inert(line) + "\n")
}
