//! What the canvas and the panes show of the project.

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::report::Place;
use tosca_diagram::overlays::{Covering, Filter, Mark, Overlay};
use tosca_diagram::scene::Scene;
use tosca_ide::diff::Comparison;
use tosca_ide::plan::Plan;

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
    pub tab: RwSignal<Tab>,
    /// A place that the YAML pane is to show.
    pub wanted_place: RwSignal<Option<Place>>,
    /// The file in that pane, if it is not the main one.
    pub shown_file: RwSignal<Option<String>>,
}
