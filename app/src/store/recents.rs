//! The workspaces that this browser has stored: naming them, and forgetting them.

use leptos::prelude::*;
use serde::Deserialize;

use super::{Ask, Store};
use crate::signals::refresh;

/// A stored workspace, as the list of recent ones shows it.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Recent {
    pub id: String,
    /// Its title or else its file's name, with a number if an older workspace reads the same.
    pub label: String,
    pub title: Option<String>,
    pub when: String,
    pub is_edited: bool,
    /// A [`Preview`](super::Preview) as JSON. Earlier releases stored none.
    pub preview: Option<String>,
}

impl Store {
    pub fn set_recents(self, recents: Vec<Recent>) {
        refresh(self.recents, recents);
        self.take_titles();
    }

    /// The list has the last word on titles, since any tab can change one.
    pub fn take_titles(self) {
        let recents = self.recents.read_untracked();
        for held in [self.workspace, self.previous] {
            held.update_value(|held| {
                if let Some(workspace) = held
                    && let Some(recent) = recents.iter().find(|recent| recent.id == workspace.id)
                {
                    workspace.title.clone_from(&recent.title);
                }
            });
        }
        self.refresh_status();
    }

    pub fn rename_workspace(self, id: String, label: String) {
        let rename = move |store: Store, title: &str| {
            store.host.with_value(|host| host.rename_recent(&id, title.trim()));
            Ok(())
        };
        self.ask(
            Ask::new("Name this workspace", "Rename", rename)
                .telling("It is listed under this name in this browser. Its files keep their names", Vec::new())
                .with_field("Name", label),
        );
    }

    pub fn forget_workspace(self, id: String, label: &str) {
        let forget = move |store: Store, _: &str| {
            store.previous.update_value(|previous| drop(previous.take_if(|previous| previous.id == id)));
            store.refresh_status();
            store.host.with_value(|host| host.forget_recent(&id));
            Ok(())
        };
        self.ask(
            Ask::new(format!("Forget `{label}`?"), "Forget", forget)
                .telling("It is removed from this browser, with any change that was not exported", Vec::new()),
        );
    }
}
