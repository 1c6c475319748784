//! The workspaces that this browser has stored: naming and forgetting them, and sharing them with other tabs.

use leptos::prelude::*;

use super::edits;
use crate::host::Host;
use crate::protocol::Recent;
use crate::signals::refresh;
use crate::state::{App, Ask, new_id};

pub fn set_recents(app: App, recents: Vec<Recent>) {
    refresh(app.persistence.recents, recents);
    take_titles(app);
}

/// The list has the last word on titles, since any tab can change one.
pub fn take_titles(app: App) {
    let recents = app.persistence.recents.read_untracked();
    for held in [app.document.workspace, app.persistence.previous] {
        held.update_value(|held| {
            if let Some(workspace) = held
                && let Some(recent) = recents.iter().find(|recent| recent.id == workspace.id)
            {
                workspace.title.clone_from(&recent.title);
            }
        });
    }
    edits::refresh_status(app);
}

pub fn rename_workspace(app: App, id: String, label: String) {
    let rename = move |app: App, title: &str| {
        app.host.with_value(|host| host.rename_recent(&id, title.trim()));
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Name this workspace"), t!(app, "Rename"), rename)
            .telling(t!(app, "It is listed under this name in this browser. Its files keep their names"), Vec::new())
            .with_field(t!(app, "Name"), label),
    );
}

pub fn forget_workspace(app: App, id: String, label: &str) {
    let forget = move |app: App, _: &str| {
        app.persistence.previous.update_value(|previous| drop(previous.take_if(|previous| previous.id == id)));
        app.lessons.left.update_value(|left| left.retain(|waiting| waiting.id != id));
        edits::refresh_status(app);
        app.host.with_value(|host| host.forget_recent(&id));
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Forget `{label}`?", label), t!(app, "Forget"), forget)
            .telling(t!(app, "It is removed from this browser, with any change that was not exported"), Vec::new()),
    );
}

/// Another tab has stored its own version of the workspace with the id `theirs`. This one goes on under a new id.
pub fn fork(app: App, theirs: &str) {
    app.document.write(|open| (open.id == theirs).then(|| open.id = new_id()));
    edits::refresh_status(app);
    app.host.with_value(Host::touch);
}

pub fn is_open_now(app: App, id: &str) -> bool {
    app.document.with(|open| open.id == id) == Some(true)
}
