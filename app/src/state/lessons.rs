//! The lesson that is under way, and the course around it.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_ide::lessons::Lesson;

#[derive(Default)]
pub struct Lessons {
    pub current: RwSignal<Option<LessonState>>,
    /// The address and title of each lesson of the built-in course, once it has been begun.
    pub course: RwSignal<Vec<(String, String)>>,
}

/// The lesson that a workspace belongs to.
#[derive(Clone)]
pub struct LessonState {
    pub lesson: Arc<Lesson>,
    pub step: usize,
    /// There was work open when it began.
    pub returns: bool,
}

impl LessonState {
    pub fn at(self, step: usize) -> Self {
        Self { step, ..self }
    }
}

impl PartialEq for LessonState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lesson, &other.lesson) && self.step == other.step
    }
}
