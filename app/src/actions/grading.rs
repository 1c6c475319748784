//! Grading a class in the page. No submission leaves the browser.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_analysis::csar::ignored;
use tosca_bridge::FileList;
use tosca_core::Project;
use tosca_ide::lessons::Lesson;
use tosca_ide::lessons::grading::Grader;
use tosca_ide::lessons::submissions::submissions;
use tosca_syntax::source::path::{self, file_name};

use super::{exports, workspaces};
use crate::state::{App, Dialog, Workspace};

pub fn show(app: App) {
    app.dialogs.dialog.set(Some(Dialog::Grades));
}

pub fn take_lesson(app: App, files: FileList) {
    let Some((name, bytes)) = files.first() else { return };
    match Lesson::read(bytes) {
        Ok(lesson) => {
            app.lessons.grading.grader.set(Some(Arc::new(Grader::new(lesson.into()))));
            app.lessons.grading.refusal.set(None);
            start(app);
        }
        Err(refusal) => app.lessons.grading.refusal.set(Some(format!("`{name}`: {refusal}"))),
    }
}

/// They replace those before. A lesson among them is taken, if none has been chosen or it comes alone.
pub fn take_files(app: App, files: FileList) {
    let grading = &app.lessons.grading;
    let wants_lesson = files.len() == 1 || grading.grader.read_untracked().is_none();
    let lessons = files.iter().filter(|(name, _)| wants_lesson && path::is_yaml(name));
    let lessons = lessons.filter_map(|file| Some((file, Lesson::read(&file.1).ok()?)));
    // The students' copy may lie beside the author's.
    if let Some((file, _)) = lessons.max_by_key(|(_, lesson)| lesson.holds_withheld_solutions()) {
        take_lesson(app, vec![file.clone()]);
    }
    let files = files.into_iter().map(|(name, bytes)| (path::normalize(&name), Ok(bytes.into())));
    let found = submissions(files.filter(|(name, _)| !name.split('/').any(ignored::is_hidden)).collect());
    if !found.is_empty() {
        grading.submissions.set(found);
        start(app);
    }
}

fn start(app: App) {
    app.lessons.grading.grades.set(Vec::new());
    grade_next(app);
}

/// Each in a task of its own, so that the page answers meanwhile.
fn grade_next(app: App) {
    let grading = &app.lessons.grading;
    let work = move || {
        let next = grading.submissions.read_untracked().get(grading.grades.read_untracked().len()).cloned();
        if let Some((grader, submission)) = grading.grader.get_untracked().zip(next) {
            let grade = grader.grade(&submission);
            grading.grades.update(|grades| grades.push(grade));
            grade_next(app);
        }
    };
    grading.next.set_value(Some(Timeout::new(0, work)));
}

pub fn export(app: App) {
    let grading = &app.lessons.grading;
    if let Some(grader) = grading.grader.get_untracked() {
        exports::download("grades.csv", &grader.csv(&grading.grades.read_untracked()));
    }
}

/// Opens a submission's work. The grades stay until the page is closed.
pub fn open(app: App, index: usize) {
    let grading = &app.lessons.grading;
    let submission = grading.submissions.read_untracked().get(index).cloned();
    let Some((grader, submission)) = grading.grader.get_untracked().zip(submission) else { return };
    match submission.files(&grader.lesson, None) {
        Ok((store, entry)) => {
            let title = Some(file_name(&submission.name).to_owned());
            workspaces::switch_to(app, Some(Workspace { title, ..Project::new(store, &entry).into() }));
        }
        Err(reason) => grading.refusal.set(Some(format!("`{}`: {reason}", submission.name))),
    }
}
