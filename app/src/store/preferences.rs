//! How someone likes the page. It is stored only if the element has a `persist` key.

use gloo::storage::{LocalStorage, Storage};
use leptos::prelude::{Effect, RwSignal, With, window};
use serde::{Deserialize, Serialize};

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
            by_location: false,
            shows_groups: true,
            shows_minimap: true,
            lessons: Default::default(),
        }
    }
}

impl Preferences {
    pub fn signal(storage_key: Option<String>) -> RwSignal<Self> {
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
