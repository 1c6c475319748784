//! Lessons. Each runs in a workspace of its own, which is stored like any other, while the learner's own work waits.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::Snapshot;
use tosca_analysis::diagnostic::Cause;
use tosca_core::{Project, Refusal};
use tosca_diagram::placement;
use tosca_ide::Edit;
use tosca_ide::lessons::{Attempt, Lesson};

use super::{edits, exports, opening, workspaces};
use crate::protocol::{HostEvent, Origin, ProgressDetail};
use crate::state::{App, Ask, LessonState, Notice, Panel, Workspace};

fn fetch_lesson(app: App, address: String, then: impl FnOnce(App, &[u8]) + 'static) {
    let host = app.host.get_value();
    opening::when_read(app, async move { host.fetch_lesson(&address).await }, |app, files, _| then(app, &files[0].1));
}

pub fn load_course(app: App, then: fn(App)) {
    fetch_lesson(app, "lessons/index.txt".into(), move |app, index| {
        let lines = String::from_utf8_lossy(index).into_owned();
        let entries = lines.lines().filter_map(|line| line.split_once(' '));
        app.lessons.course.set(entries.map(|(file, title)| (format!("lessons/{file}"), title.to_owned())).collect());
        then(app);
    });
}

/// Starts the course at the first lesson that is not finished.
pub fn learn(app: App) {
    load_course(app, |app| {
        let course = app.lessons.course.get_untracked();
        let next = course.iter().find(|(_, title)| !has_finished(app, title)).or(course.first());
        next.into_iter().for_each(|(address, _)| open_lesson(app, address.clone()));
    });
}

pub fn has_finished(app: App, title: &str) -> bool {
    app.settings
        .preferences
        .with_untracked(|preferences| preferences.lessons.get(title).is_some_and(|(passed, steps)| passed >= steps))
}

pub fn open_lesson(app: App, address: String) {
    fetch_lesson(app, address, |app, bytes| wasm_bindgen_futures::spawn_local(start_lesson(app, bytes.into())));
}

fn is_of(workspace: &Workspace, title: &str) -> bool {
    workspace.learning.as_ref().is_some_and(|attempt| attempt.lesson.title == title)
}

/// Goes on with the learner's answers, if there are any. The lesson's own text may have been corrected since.
pub async fn start_lesson(app: App, bytes: Vec<u8>) {
    let lesson = match Lesson::read(&bytes) {
        Ok(lesson) => Arc::new(lesson),
        Err(refusal) => return app.dialogs.complain(t!(app, "The lesson cannot be opened"), refusal.reason),
    };
    let id = format!("lesson:{}", lesson.title);
    let is_open = || app.document.with(|open| is_of(open, &lesson.title)) == Some(true);
    if !is_open() && !take_up(app, |waiting| is_of(waiting, &lesson.title)) {
        app.host.get_value().reopen_if_stored(&id).await;
    }
    if app.document.status.is_disposed() {
        return;
    }
    if is_open() {
        with_attempt(app, |attempt, _| attempt.lesson = lesson.clone());
        edits::publish(app);
    } else if let Err(refusal) = begin(app, id, lesson) {
        return app.dialogs.complain(t!(app, "This lesson has a fault"), refusal.reason);
    }
    app.dialogs.notice.set(None);
    app.panels.set_open(Panel::Left, true);
}

/// Opens the last of the lessons that have been left which `is_it` picks, if there is one.
pub fn take_up(app: App, is_it: impl Fn(&Workspace) -> bool) -> bool {
    let waiting = app.lessons.left.try_update_value(|left| Some(left.remove(left.iter().rposition(is_it)?))).flatten();
    waiting.map(|waiting| workspaces::switch_to(app, Some(waiting))).is_some()
}

fn begin(app: App, id: String, lesson: Arc<Lesson>) -> Result<(), Refusal> {
    let title = lesson.title.clone();
    let passed = app.settings.preferences.read_untracked().lessons.get(&title).map_or(0, |(passed, _)| *passed);
    let (mut attempt, start) = Attempt::begin(lesson, passed)?;
    attempt.is_in_course = app.lessons.course.read_untracked().iter().any(|(_, other)| *other == title);
    let project = Project::open(start.store().all_bytes(), &start.config().main);
    let learning = Some(attempt);
    workspaces::switch_to(
        app,
        Some(Workspace { id, title: Some(title), layout_is_decided: true, learning, ..project.into() }),
    );
    Ok(())
}

/// It tells no view.
pub fn with_attempt<T>(app: App, act: impl FnOnce(&mut Attempt, &Snapshot) -> T) -> Option<T> {
    app.document.write(|open| Some(act(open.learning.as_mut()?, open.project.snapshot())))?
}

/// Replaces the learner's files as one step, which can be undone.
fn replace_work(app: App, notice: Notice, edit: impl FnOnce(&mut Attempt, &Snapshot) -> Result<Edit, Refusal>) {
    app.viewport.hand_in();
    edits::settle(app);
    let edit = with_attempt(app, edit).unwrap_or_else(|| Err(Cause::InvalidLesson.because("no lesson is open")));
    let revision = || app.document.peek(|project| project.history().revision());
    let before = revision();
    match edits::commit(app, Origin::Form, |_| edit) {
        Ok(()) if revision() == before => {}
        Ok(()) => app.dialogs.tell(notice.offering_undo(t!(app, "Bring back my answer"))),
        Err(refusal) => app.dialogs.complain(t!(app, "Nothing was changed"), refusal.reason),
    }
    app.viewport.fit();
}

pub fn reset(app: App) {
    replace_work(app, Notice::new(t!(app, "This step was reset"), ""), Attempt::reset);
}

pub fn bring_back(app: App) {
    replace_work(app, Notice::new(t!(app, "This is an earlier answer of yours"), ""), Attempt::bring_back);
}

/// The host is about to replace a lesson's files.
pub fn spare_answer(app: App) {
    edits::settle(app);
    if with_attempt(app, Attempt::put_aside).is_some() {
        let notice = Notice::new(t!(app, "This page has replaced your files"), "");
        app.dialogs.tell(notice.offering(t!(app, "Bring back my answer"), bring_back));
    }
}

pub fn restart(app: App) {
    replace_work(app, Notice::new(t!(app, "The lesson starts again"), ""), |attempt, now| {
        attempt.go_to(0);
        attempt.reset(now)
    });
}

pub fn solve(app: App) {
    replace_work(app, Notice::new(t!(app, "This is the author’s answer"), ""), |attempt, now| {
        let edit = attempt.solve(now)?;
        // The author's nodes have no places among the learner's.
        let places = placement::tidied(edit.applied_to(now).main().graph);
        Ok(edit.then(Edit::placing(&places)))
    });
}

/// Which of the present step's goals are met.
pub fn goals(app: App) -> Vec<bool> {
    let met = |LessonState { lesson, step }| {
        app.document
            .read(|project| lesson.verdicts(step, project.snapshot().main()).iter().map(Result::is_ok).collect())
    };
    app.lessons.current.get().and_then(met).unwrap_or_default()
}

pub fn pass(app: App, LessonState { lesson, step }: &LessonState) {
    let passed = step + 1;
    let steps = lesson.steps.len();
    app.settings.preferences.update(|preferences| {
        let best = preferences.lessons.get(&lesson.title).map_or(0, |(best, _)| *best);
        preferences.lessons.insert(lesson.title.clone(), (best.max(passed), steps));
    });
    let by_solution = with_attempt(app, |attempt, _| attempt.is_by_solution()) == Some(true);
    edits::emit(app, &HostEvent::Progress(ProgressDetail { lesson: lesson.title.clone(), passed, steps, by_solution }));
}

/// The learner's own answer stays.
pub fn change_step(app: App, change: impl FnOnce(&mut Attempt, &Snapshot)) {
    app.viewport.hand_in();
    edits::settle(app);
    with_attempt(app, change);
    app.dialogs.notice.set(None);
    edits::publish(app);
    app.viewport.focus_later(".lesson h2");
}

pub fn hand_in(app: App) {
    app.viewport.hand_in();
    edits::settle(app);
    let download = |app: App, student: &str| {
        let packed = with_attempt(app, |attempt, work| {
            attempt.student = student.trim().into();
            Ok::<_, std::io::Error>((attempt.file_name(), attempt.hand_in(work)?))
        });
        edits::refresh_views(app);
        match packed {
            Some(Ok((name, bytes))) => {
                exports::download(&name, &bytes);
                app.dialogs.tell(Notice::new(
                    t!(app, "Downloaded `{name}`", name),
                    t!(app, "Give this file to your lecturer"),
                ));
            }
            Some(Err(error)) => app.dialogs.complain(t!(app, "The archive could not be made"), error.to_string()),
            None => {}
        }
        Ok(())
    };
    let student = with_attempt(app, |attempt, _| attempt.student.clone()).unwrap_or_default();
    let text = t!(
        app,
        "One file is downloaded, with your files as they are now, your name, and the steps whose solution you asked for"
    );
    let ask = match app.document.peek(|project| project.snapshot().require_tosca().err()).flatten() {
        Some(fault) => Ask::new(t!(app, "This work would get no points"), t!(app, "Download anyway"), download)
            .telling(t!(app, "Its main file cannot be read. Mend that first"), vec![fault.reason]),
        None => Ask::new(t!(app, "Hand in"), t!(app, "Download"), download).telling(text, Vec::new()),
    };
    app.dialogs.ask(ask.with_field(t!(app, "Your name"), student));
}

pub fn leave_lesson(app: App) {
    let has_work = app.lessons.returns.get_value() && app.document.status.read_untracked().previous.is_some();
    if has_work { workspaces::go_back(app) } else { workspaces::switch_to(app, None) }
}
