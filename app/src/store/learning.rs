//! Lessons. Each runs in a workspace of its own that is never stored, while the learner's work waits.

use std::sync::Arc;

use leptos::prelude::*;
use serde_json::json;
use tosca_core::internal::Lesson;

use super::{Store, Workspace};
use crate::host::json;

/// The lesson that a workspace belongs to.
#[derive(Clone)]
pub struct Class {
    pub lesson: Arc<Lesson>,
    pub step: usize,
    /// There was work open when it began.
    returns: bool,
}

impl Class {
    pub fn at(self, step: usize) -> Self {
        Self { step, ..self }
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lesson, &other.lesson) && self.step == other.step
    }
}

impl Store {
    fn fetch_lesson(self, address: String, then: impl FnOnce(Self, &[u8]) + 'static) {
        let host = self.host.get_value();
        self.when_read(async move { host.fetch_lesson(&address).await }, |store, files, _| then(store, &files[0].1));
    }

    /// Starts the course at the first lesson that is not finished.
    pub fn learn(self) {
        self.fetch_lesson("lessons/index.txt".into(), |store, index| {
            let lines = String::from_utf8_lossy(index).into_owned();
            let course: Vec<_> = lines
                .lines()
                .filter_map(|line| line.split_once(' '))
                .map(|(file, title)| (format!("lessons/{file}"), title.to_owned()))
                .collect();
            let next = course
                .iter()
                .find(|(_, title)| !store.has_finished(title))
                .or(course.first())
                .map(|(address, _)| address.clone());
            store.course.set(course);
            next.into_iter().for_each(|address| store.open_lesson(address));
        });
    }

    pub fn has_finished(self, title: &str) -> bool {
        self.preferences
            .with_untracked(|preferences| preferences.lessons.get(title).is_some_and(|(passed, steps)| passed >= steps))
    }

    pub fn open_lesson(self, address: String) {
        self.fetch_lesson(address, Self::start_lesson);
    }

    /// Goes on after the last step that has been passed.
    pub fn start_lesson(self, bytes: &[u8]) {
        match Lesson::read(bytes) {
            Ok(lesson) => {
                let passed =
                    self.preferences.read_untracked().lessons.get(&lesson.title).map_or(0, |(passed, _)| *passed);
                let returns =
                    self.class.get_untracked().map_or(self.status.read_untracked().is_open, |class| class.returns);
                self.begin(
                    Class {
                        step: if passed < lesson.steps.len() { passed } else { 0 },
                        lesson: lesson.into(),
                        returns,
                    },
                    false,
                );
            }
            Err(refusal) => self.complain("The lesson cannot be opened", refusal.reason),
        }
    }

    /// Opens the files that a step starts from, or those that its solution leaves.
    pub fn begin(self, class: Class, solves: bool) {
        let solved = |mut project| {
            if solves { class.lesson.steps[class.step].solve(&mut project).map(|()| project) } else { Ok(project) }
        };
        match class.lesson.start_of(class.step).and_then(solved) {
            Ok(project) => self.switch_to(Some(Workspace {
                id: String::new(),
                layout_is_decided: true,
                class: Some(class),
                ..project.into()
            })),
            Err(refusal) => return self.complain("This lesson has a fault", refusal.reason),
        }
        self.notice.set(None);
        self.preferences.update(|preferences| preferences.left_open = true);
    }

    /// Which of the present step's goals are met.
    pub fn goals(self) -> Vec<bool> {
        let met = |class: Class| {
            self.read(|project| {
                class.lesson.steps[class.step].goals.iter().map(|goal| goal.is_met_in(project)).collect()
            })
        };
        self.class.get().and_then(met).unwrap_or_default()
    }

    pub fn pass(self, Class { lesson, step, .. }: &Class) {
        let (passed, steps) = (step + 1, lesson.steps.len());
        self.preferences.update(|preferences| {
            let best = preferences.lessons.get(&lesson.title).map_or(0, |(best, _)| *best);
            preferences.lessons.insert(lesson.title.clone(), (best.max(passed), steps));
        });
        self.host.with_value(|host| {
            host.emit("progress", &json(&json!({"lesson": lesson.title, "passed": passed, "steps": steps})))
        });
    }

    /// The learner's own answer stays.
    pub fn next_step(self) {
        self.write(|open| {
            open.class.iter_mut().for_each(|class| class.step = (class.step + 1).min(class.lesson.steps.len() - 1))
        });
        self.publish();
    }

    pub fn leave_lesson(self) {
        if self.class.get_untracked().is_some_and(|class| class.returns) {
            self.go_back()
        } else {
            self.switch_to(None)
        }
    }
}
