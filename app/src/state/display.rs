//! What the canvas and the panes show of the project.

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::Snapshot;
use tosca_core::Project;
use tosca_core::report::Place;
use tosca_diagram::overlays::{Covering, Mark, Overlay};
use tosca_diagram::scene::Scene;
use tosca_diagram::views::Filter;
use tosca_ide::diff::Comparison;
use tosca_ide::plan::Plan;
use tosca_ide::selection::Selection;

use crate::signals::refresh;

#[derive(Clone, Default, PartialEq)]
pub enum Insight {
    #[default]
    None,
    /// What needs this node.
    Dependents(String),
    /// The order of deployment, whole or up to one wave.
    Waves(Option<usize>),
    /// What a workflow will do, and the step that has been reached.
    Plan { workflow: String, step: Option<usize> },
    /// What differs from the version that has this name.
    Changes(String),
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Tab {
    #[default]
    Yaml,
    Problems,
    Changes,
    Plan,
}

#[derive(Default)]
pub struct Display {
    pub scene: RwSignal<Arc<Scene>>,
    /// What that is a scene of, to tell what the next one changes.
    pub drawn: StoredValue<Option<Snapshot>, LocalStorage>,
    /// The selection, as the names of the scene's cards and the ids of its links.
    pub picked: RwSignal<Selection>,
    pub filter: RwSignal<Filter>,
    pub insight: RwSignal<Insight>,
    pub overlay: RwSignal<Arc<Overlay>>,
    pub coverings: RwSignal<Vec<Covering>>,
    /// The version that is being compared with.
    pub baseline: StoredValue<Option<Project>, LocalStorage>,
    pub comparison: RwSignal<Option<Arc<Comparison>>>,
    /// That of the workflow in `insight`, or why there is none.
    pub plan: RwSignal<Option<Result<Arc<Plan>, String>>>,
    /// The host page's words on nodes.
    pub statuses: StoredValue<HashMap<String, Mark>>,
    /// The types are shown in place of the topology.
    pub shows_types: RwSignal<bool>,
    /// The table of nodes is.
    pub shows_table: RwSignal<bool>,
    pub tab: RwSignal<Tab>,
    /// A place that the YAML pane is to show.
    pub wanted_place: RwSignal<Option<Place>>,
    /// The file in that pane, if it is not the main one.
    pub shown_file: RwSignal<Option<String>>,
}

impl Display {
    /// The workflow that the canvas shows in place of the topology.
    pub fn workflow(&self) -> Option<String> {
        self.filter.with(|filter| filter.workflow.clone())
    }

    /// Whether the types or the table lie over the canvas.
    pub fn covers_canvas(&self) -> bool {
        self.shows_types.get() || self.shows_table.get()
    }

    pub fn uncover_canvas(&self) {
        refresh(self.shows_types, false);
        refresh(self.shows_table, false);
    }
}
