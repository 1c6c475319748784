//! One message at a time, over the canvas.

use leptos::prelude::*;
use tosca_core::Refusal;

use super::{App, ClickHandler, Dialogs};
use crate::actions::edits;
use crate::protocol::Origin;

#[derive(Clone)]
pub struct Notice {
    /// It stays until it is dismissed or replaced.
    pub is_error: bool,
    pub title: String,
    pub detail: String,
    /// A list to read, which also keeps it on the screen.
    pub items: Vec<String>,
    /// A button's label, and what it does.
    pub action: Option<(String, ClickHandler)>,
    /// The button undoes the last step, so it goes when there is another.
    pub undoes: bool,
}

impl Notice {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        let title = title.into();
        let detail = detail.into();
        Self { is_error: false, title, detail, items: Vec::new(), action: None, undoes: false }
    }

    pub fn error(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::new(title, detail) }
    }

    pub fn offering(self, label: impl Into<String>, action: impl Fn(App) + Send + Sync + 'static) -> Self {
        Self { action: Some((label.into(), std::sync::Arc::new(action))), ..self }
    }

    pub fn offering_undo(self, label: &str) -> Self {
        Self { undoes: true, ..self.offering(label, |app| _ = edits::undo(app)) }
    }
}

impl Dialogs {
    /// The history has moved. A list stays to be read, unless its step has been undone.
    pub fn withdraw_undo(&self, origin: Origin) {
        if let Some(notice) = self.notice.get_untracked().filter(|notice| notice.undoes) {
            let stays = !notice.items.is_empty() && origin != Origin::Undo;
            self.notice.set(stays.then_some(Notice { action: None, undoes: false, ..notice }));
        }
    }

    pub fn tell(&self, notice: Notice) {
        self.notice.set(Some(notice));
    }

    /// For screen readers alone: what the eye sees happen on the canvas.
    pub fn say(&self, text: &str) {
        self.announcement.set(text.replace('`', ""));
    }

    pub fn complain(&self, title: impl Into<String>, detail: impl Into<String>) {
        self.tell(Notice::error(title, detail));
    }

    /// Shows a refusal under `title`. Success takes away an earlier complaint.
    pub fn report(&self, title: &str, result: Result<(), Refusal>) {
        match result {
            Err(refusal) => self.complain(title, refusal.reason),
            Ok(()) if self.notice.with_untracked(|notice| notice.as_ref().is_some_and(|notice| notice.is_error)) => {
                self.notice.set(None)
            }
            Ok(()) => {}
        }
    }
}
