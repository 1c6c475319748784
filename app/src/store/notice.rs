//! One message at a time, over the canvas.

use leptos::prelude::*;
use tosca_core::Refusal;

use super::{Action, Store};

#[derive(Clone)]
pub struct Notice {
    /// It stays until it is dismissed or replaced.
    pub is_error: bool,
    pub title: String,
    pub detail: String,
    /// A list to read, which also keeps it on the screen.
    pub items: Vec<String>,
    /// A button's label, and what it does.
    pub action: Option<(String, Action)>,
}

impl Notice {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { is_error: false, title: title.into(), detail: detail.into(), items: Vec::new(), action: None }
    }

    pub fn error(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::new(title, detail) }
    }

    pub fn offering(self, label: impl Into<String>, action: impl Fn(Store) + Send + Sync + 'static) -> Self {
        Self { action: Some((label.into(), std::sync::Arc::new(action))), ..self }
    }
}

impl Store {
    pub fn tell(self, notice: Notice) {
        self.notice.set(Some(notice));
    }

    /// For screen readers alone: what the eye sees happen on the canvas.
    pub fn say(self, text: &str) {
        self.announcement.set(text.replace('`', ""));
    }

    pub fn complain(self, title: impl Into<String>, detail: impl Into<String>) {
        self.tell(Notice::error(title, detail));
    }

    /// Shows a refusal under `title`. Success takes away an earlier complaint.
    pub fn report(self, title: &str, result: Result<(), Refusal>) {
        match result {
            Err(refusal) => self.complain(title, refusal.reason),
            Ok(()) if self.notice.with_untracked(|notice| notice.as_ref().is_some_and(|notice| notice.is_error)) => {
                self.notice.set(None)
            }
            Ok(()) => {}
        }
    }
}
