//! The lesson that is under way, the course around it, and a lecturer's grades.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_ide::lessons::grading::{Grade, Grader};
use tosca_ide::lessons::submissions::Submission;
use tosca_ide::lessons::{Attempt, Lesson};

use super::Workspace;

#[derive(Default)]
pub struct Lessons {
    pub current: RwSignal<Option<LessonState>>,
    /// The address and title of each lesson of the built-in course, once it has been begun.
    pub course: RwSignal<Vec<(String, String)>>,
    /// The workspaces of the lessons that have been left, the latest last. The page may have no storage.
    pub left: StoredValue<Vec<Workspace>, LocalStorage>,
    /// There was work open when the lessons began.
    pub returns: StoredValue<bool>,
    pub grading: Grading,
}

#[derive(Default)]
pub struct Grading {
    pub grader: RwSignal<Option<Arc<Grader>>>,
    pub submissions: RwSignal<Vec<Submission>>,
    /// Those of the first submissions, as far as it has come.
    pub grades: RwSignal<Vec<Grade>>,
    pub next: StoredValue<Option<Timeout>, LocalStorage>,
    /// Why the last file was not taken as the lesson.
    pub refusal: RwSignal<Option<String>>,
}

/// The step that the open workspace is at.
#[derive(Clone)]
pub struct LessonState {
    pub lesson: Arc<Lesson>,
    pub step: usize,
}

impl LessonState {
    pub fn of(attempt: &Attempt) -> Self {
        Self { lesson: attempt.lesson.clone(), step: attempt.step() }
    }
}

impl PartialEq for LessonState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lesson, &other.lesson) && self.step == other.step
    }
}
