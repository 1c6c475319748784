//! What the host page has asked for. `docs/embedding.md` describes each.

use std::collections::HashMap;

use leptos::prelude::*;
use serde::Deserialize;
use tosca_core::internal::{Mark, Remark, Tone};

use super::{Store, Theme};
use crate::host::FileList;
use crate::signals::refresh;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    readonly: bool,
    theme: Option<String>,
    palette: Option<Vec<String>>,
    panels: Option<Vec<String>>,
    pub share_url: Option<String>,
    /// The element is all that its page has.
    pub is_page: bool,
}

#[derive(Deserialize)]
pub struct NodeStatus {
    label: String,
    tone: Option<Tone>,
}

impl Store {
    pub fn configure(self, options: Options) {
        let has_new_access = refresh(self.readonly, options.readonly);
        refresh(self.host_theme, options.theme.as_deref().and_then(Theme::named).unwrap_or_default());
        if refresh(self.options, options) {
            self.write(|open| open.project.limit_palette(self.options.get_untracked().palette));
            // A new look leaves a dialog open.
            if has_new_access { self.publish() } else { self.refresh_views() }
        }
    }

    /// Gives a project that has just been opened what the host supplies.
    pub(super) fn furnish(self) {
        self.write(|open| {
            open.project.limit_palette(self.options.get_untracked().palette);
            self.libraries.with_value(|libraries| open.project.set_libraries(libraries));
        });
    }

    pub fn has_panel(self, name: &str) -> bool {
        self.options
            .with(|options| options.panels.as_ref().is_none_or(|panels| panels.iter().any(|panel| panel == name)))
    }

    pub fn set_libraries(self, files: FileList) {
        self.libraries.set_value(files);
        self.furnish();
        self.publish();
    }

    pub fn set_remarks(self, remarks: Vec<Remark>) {
        self.settle();
        self.write(|open| open.project.set_remarks(remarks));
        self.refresh_views();
    }

    pub fn set_statuses(self, statuses: HashMap<String, NodeStatus>) {
        let mark = |NodeStatus { label, tone }| Mark { label, tone: tone.unwrap_or_default() };
        self.statuses.set_value(statuses.into_iter().map(|(node, status)| (node, mark(status))).collect());
        self.settle();
        self.draw();
    }
}
