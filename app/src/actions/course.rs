//! Lessons. Each runs in a workspace of its own that is never stored, while the learner's work waits.

use leptos::prelude::*;
use tosca_analysis::Snapshot;
use tosca_core::Project;
use tosca_ide::lessons::Lesson;

use super::{edits, opening, workspaces};
use crate::protocol::{HostEvent, ProgressDetail};
use crate::state::{App, LessonState, Panel, Workspace};

fn fetch_lesson(app: App, address: String, then: impl FnOnce(App, &[u8]) + 'static) {
    let host = app.host.get_value();
    opening::when_read(app, async move { host.fetch_lesson(&address).await }, |app, files, _| then(app, &files[0].1));
}

/// Starts the course at the first lesson that is not finished.
pub fn learn(app: App) {
    fetch_lesson(app, "lessons/index.txt".into(), |app, index| {
        let lines = String::from_utf8_lossy(index).into_owned();
        let course: Vec<_> = lines
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(file, title)| (format!("lessons/{file}"), title.to_owned()))
            .collect();
        let next = course
            .iter()
            .find(|(_, title)| !has_finished(app, title))
            .or(course.first())
            .map(|(address, _)| address.clone());
        app.lessons.course.set(course);
        next.into_iter().for_each(|address| open_lesson(app, address));
    });
}

pub fn has_finished(app: App, title: &str) -> bool {
    app.settings
        .preferences
        .with_untracked(|preferences| preferences.lessons.get(title).is_some_and(|(passed, steps)| passed >= steps))
}

pub fn open_lesson(app: App, address: String) {
    fetch_lesson(app, address, start_lesson);
}

/// Goes on after the last step that has been passed.
pub fn start_lesson(app: App, bytes: &[u8]) {
    match Lesson::read(bytes) {
        Ok(lesson) => {
            let passed =
                app.settings.preferences.read_untracked().lessons.get(&lesson.title).map_or(0, |(passed, _)| *passed);
            let returns = app
                .lessons
                .current
                .get_untracked()
                .map_or(app.document.status.read_untracked().is_open, |learning| learning.returns);
            begin(
                app,
                LessonState {
                    step: if passed < lesson.steps.len() { passed } else { 0 },
                    lesson: lesson.into(),
                    returns,
                },
                false,
            );
        }
        Err(refusal) => app.dialogs.complain("The lesson cannot be opened", refusal.reason),
    }
}

/// Opens the files that a step starts from, or those that its solution leaves.
pub fn begin(app: App, learning: LessonState, solves: bool) {
    let opened = |start: Snapshot| {
        let mut project = Project::open(start.store().all_bytes(), &start.config().main);
        if solves {
            project.change(|snapshot| learning.lesson.steps[learning.step].solution(snapshot))?;
        }
        Ok(project)
    };
    match learning.lesson.start_of(learning.step).and_then(opened) {
        Ok(project) => workspaces::switch_to(
            app,
            Some(Workspace { id: String::new(), layout_is_decided: true, learning: Some(learning), ..project.into() }),
        ),
        Err(refusal) => return app.dialogs.complain("This lesson has a fault", refusal.reason),
    }
    app.dialogs.notice.set(None);
    app.panels.set_open(Panel::Left, true);
}

/// Which of the present step's goals are met.
pub fn goals(app: App) -> Vec<bool> {
    let met = |learning: LessonState| {
        app.document.read(|project| {
            learning.lesson.steps[learning.step]
                .goals
                .iter()
                .map(|goal| goal.is_met_in(project.snapshot().main()))
                .collect()
        })
    };
    app.lessons.current.get().and_then(met).unwrap_or_default()
}

pub fn pass(app: App, LessonState { lesson, step, .. }: &LessonState) {
    let passed = step + 1;
    let steps = lesson.steps.len();
    app.settings.preferences.update(|preferences| {
        let best = preferences.lessons.get(&lesson.title).map_or(0, |(best, _)| *best);
        preferences.lessons.insert(lesson.title.clone(), (best.max(passed), steps));
    });
    edits::emit(app, &HostEvent::Progress(ProgressDetail { lesson: lesson.title.clone(), passed, steps }));
}

/// The learner's own answer stays.
pub fn next_step(app: App) {
    app.document.write(|open| {
        open.learning
            .iter_mut()
            .for_each(|learning| learning.step = (learning.step + 1).min(learning.lesson.steps.len() - 1))
    });
    edits::publish(app);
}

pub fn leave_lesson(app: App) {
    if app.lessons.current.get_untracked().is_some_and(|learning| learning.returns) {
        workspaces::go_back(app)
    } else {
        workspaces::switch_to(app, None)
    }
}
