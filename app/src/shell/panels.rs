//! Which of the panels beside the canvas are there, and how much room they take.

use leptos::prelude::*;

use super::{FrameSlot, slot};
use crate::canvas::canvas;
use crate::state::{App, Panel, Tab};

/// What the host, the user and the workspace leave of the panels' parts.
#[derive(Clone, Copy)]
pub struct PanelLayout {
    pub has_palette: Memo<bool>,
    pub has_files: Memo<bool>,
    pub wants_files: RwSignal<bool>,
    pub shows_files: Memo<bool>,
    pub has_inspector: Memo<bool>,
    pub has_yaml: Memo<bool>,
    pub has_problems: Memo<bool>,
    pub is_comparing: Memo<bool>,
    pub is_planning: Memo<bool>,
    /// The tab below the inspector.
    pub shown: Memo<Option<Tab>>,
    /// That tab has the panel's whole height.
    pub is_beside: Memo<bool>,
    pub right: NodeRef<leptos::html::Aside>,
}

impl PanelLayout {
    fn new(app: App) -> Self {
        let has = move |name: &'static str| Memo::new(move |_| app.settings.has_panel(name));
        let has_yaml = has("yaml");
        let has_problems = has("problems");
        let has_files = has("files");
        let is_comparing = Memo::new(move |_| app.display.comparison.read().is_some());
        let is_planning = Memo::new(move |_| app.display.plan.read().is_some());
        let shown = Memo::new(move |_| match app.display.tab.get() {
            Tab::Plan if is_planning.get() => Some(Tab::Plan),
            Tab::Changes if is_comparing.get() => Some(Tab::Changes),
            Tab::Problems if has_problems.get() => Some(Tab::Problems),
            _ => has_yaml.get().then_some(Tab::Yaml).or(has_problems.get().then_some(Tab::Problems)),
        });
        let has_palette = Memo::new(move |_| {
            app.settings.has_panel("palette")
                && !app.document.readonly.get()
                && !app.display.shows_types.get()
                && app.display.workflow().is_none()
        });
        let wants_files = RwSignal::new(false);
        let has_several = Memo::new(move |_| app.document.read(|project| project.paths().len() > 1) == Some(true));
        let shows_files = Memo::new(move |_| {
            has_files.get()
                && (wants_files.get()
                    || (!has_palette.get()
                        && !app.display.shows_types.get()
                        && app.display.workflow().is_none()
                        && has_several.get()))
        });
        Self {
            has_palette,
            has_files,
            wants_files,
            shows_files,
            has_inspector: has("inspector"),
            has_yaml,
            has_problems,
            is_comparing,
            is_planning,
            shown,
            is_beside: Memo::new(move |_| app.settings.preferences.read().yaml_beside && shown.get().is_some()),
            right: NodeRef::new(),
        }
    }
}

pub fn panels(app: App, is_dark: Memo<bool>) -> impl IntoView {
    let preferences = app.settings.preferences;
    let layout = PanelLayout::new(app);
    let PanelLayout { has_palette, shows_files, has_inspector, shown, is_beside, right, .. } = layout;
    let is_learning = Memo::new(move |_| app.lessons.current.read().is_some());
    view! {
        <aside
            class="panel palette"
            part="palette"
            aria-label=t!(app, "Types and files")
            hidden=move || {
                !app.panels.is_open(Panel::Left) || !(has_palette.get() || shows_files.get() || is_learning.get())
            }
            class:learning=is_learning
            style=("--width", move || format!("{}px", preferences.get().left_width))
        >
            {slot(app, FrameSlot::Left(layout))}
        </aside>
        <div class="centre" role=move || app.settings.options.read().is_page.then_some("main")>
            {slot(app, FrameSlot::Views)}
            <div class="shown">{canvas(app, is_dark)} {slot(app, FrameSlot::OverCanvas)}</div>
        </div>
        <aside
            class="panel details"
            aria-label=t!(app, "Details")
            node_ref=right
            hidden=move || !app.panels.is_open(Panel::Right) || !(has_inspector.get() || shown.get().is_some())
            class:beside=is_beside
            style=("--width", move || format!("{}px", preferences.get().right_width))
        >
            {slot(app, FrameSlot::Right(layout))}
        </aside>
    }
}
