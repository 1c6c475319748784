//! Opening a list to choose from, and leaving a dialog.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_diagram::layout::Point;

use super::edits;
use crate::state::{App, Choice, Chooser, Dialog};

pub fn cancel_dialog(app: App) {
    if let Some(Dialog::Wire { has_new_end: true, .. }) = app.dialogs.dialog.try_update(Option::take).flatten() {
        _ = edits::undo(app);
    }
}

pub fn choose(
    app: App,
    title: impl Into<String>,
    at: Option<Point>,
    search: impl Fn(App, &str) -> Vec<Choice> + Send + Sync + 'static,
) {
    edits::settle(app);
    app.dialogs.chooser.set(Some(Chooser { title: title.into(), at, search: Arc::new(search) }));
}
