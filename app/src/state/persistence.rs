//! What is known of the browser's storage and of the disk, and the work that waits to go there.

use std::collections::VecDeque;

use leptos::prelude::*;

use super::Workspace;
use crate::host::Stored;
use crate::protocol::Recent;

/// A request to write a workspace to the disk.
#[derive(Clone)]
pub struct Save {
    pub id: String,
    pub name: String,
    pub overwrites: bool,
}

#[derive(Default)]
pub struct Persistence {
    /// The workspace that the open one replaced.
    pub previous: StoredValue<Option<Workspace>, LocalStorage>,
    /// The workspaces that were replaced before they could be stored.
    pub put_aside: StoredValue<Vec<Stored>, LocalStorage>,
    /// The save to disk that is under way, and then those that wait for it.
    pub saves: StoredValue<VecDeque<Save>>,
    pub recents: RwSignal<Vec<Recent>>,
    /// The id under which another tab has stored its own version of this workspace.
    pub conflict: RwSignal<Option<String>>,
    /// `None` when nothing is stored.
    pub saved: RwSignal<Option<bool>>,
    /// Why the last attempt to store failed.
    pub storage_fault: RwSignal<Option<String>>,
}
