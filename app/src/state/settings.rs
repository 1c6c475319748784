//! What the host page has asked for, and how the user likes the page.

use std::sync::Arc;

use gloo::storage::{LocalStorage, Storage};
use leptos::prelude::{Effect, Memo, RwSignal, StoredValue, With, window};
use serde::{Deserialize, Serialize};
use tosca_bridge::FileList;
use tosca_ide::host_types::{self, LibraryTypes};
use tosca_ide::wording::is_like;

use crate::protocol::{Options, Portal};

#[derive(Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
    #[default]
    Auto,
}

impl Theme {
    pub fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }
}

/// They are stored only if the element has a `persist` key.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// It takes the place of the element's attribute.
    pub theme: Option<Theme>,
    pub left_width: f64,
    pub right_width: f64,
    /// The inspector's part of the right panel's height.
    pub split: f64,
    pub left_open: bool,
    pub right_open: bool,
    /// The YAML has the right panel's whole height.
    pub yaml_beside: bool,
    /// The nodes of each location are framed, and Tidy keeps them together.
    pub by_location: bool,
    pub shows_groups: bool,
    pub shows_minimap: bool,
    /// By a lesson's title: how many steps have been passed, and how many it has.
    pub lessons: std::collections::BTreeMap<String, (usize, usize)>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: None,
            left_width: 244.0,
            right_width: 400.0,
            split: 0.58,
            left_open: true,
            right_open: true,
            yaml_beside: false,
            by_location: false,
            shows_groups: true,
            shows_minimap: true,
            lessons: Default::default(),
        }
    }
}

impl Preferences {
    fn signal(storage_key: Option<String>) -> RwSignal<Self> {
        // gloo throws where the browser forbids storage.
        let is_allowed = matches!(window().local_storage(), Ok(Some(_)));
        let Some(key) = storage_key.filter(|_| is_allowed).map(|key| format!("tosca-designer/preferences/v1/{key}"))
        else {
            return RwSignal::default();
        };
        let signal = RwSignal::new(LocalStorage::get(&key).unwrap_or_default());
        Effect::new(move || signal.with(|preferences: &Self| drop(LocalStorage::set(&key, preferences))));
        signal
    }
}

pub struct PageSettings {
    pub options: RwSignal<Options>,
    pub portal: RwSignal<Portal>,
    /// As in [`Portal`], apart so that no other change of that rebuilds a form.
    pub choices: Memo<u32>,
    pub host_theme: RwSignal<Theme>,
    /// The files that the host page supplies.
    pub libraries: StoredValue<FileList>,
    /// Their node types, as the open template would name them.
    pub library_types: RwSignal<Arc<LibraryTypes>>,
    pub preferences: RwSignal<Preferences>,
}

impl PageSettings {
    pub fn new(storage_key: Option<String>) -> Self {
        let portal = RwSignal::<Portal>::default();
        Self {
            options: RwSignal::default(),
            portal,
            choices: Memo::new(move |_| portal.with(|portal| portal.choices)),
            library_types: RwSignal::default(),
            host_theme: RwSignal::default(),
            libraries: StoredValue::default(),
            preferences: Preferences::signal(storage_key),
        }
    }

    /// Whether the host has left the command of this name on offer.
    pub fn offers(&self, command: &str) -> bool {
        self.options.with(|options| command.is_empty() || !options.hide.iter().any(|pattern| is_like(command, pattern)))
    }

    /// The address of the host's image for a node type.
    pub fn icon_of(&self, type_name: &str) -> Option<String> {
        self.portal.with(|portal| host_types::look_of(&portal.types, type_name)?.icon.clone())
    }

    pub fn has_panel(&self, name: &str) -> bool {
        self.options
            .with(|options| options.panels.as_ref().is_none_or(|panels| panels.iter().any(|panel| panel == name)))
    }
}
