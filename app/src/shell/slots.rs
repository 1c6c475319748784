//! The places in the frame that stay empty until the [tools](crate::tools) have come.

use leptos::prelude::*;

use super::panels::PanelLayout;
use super::{bars, chooser, dialogs, menus, side_panels, start, views};
use crate::canvas;
use crate::library::library;
use crate::state::App;
use crate::table::table;

#[derive(Clone, Copy)]
pub enum FrameSlot {
    Toolbar,
    StatusBar,
    Start,
    Dialogs,
    Left(PanelLayout),
    Right(PanelLayout),
    Views,
    /// The table, the library and the banners.
    OverCanvas,
    /// The flag says whether the theme is dark.
    CanvasControls(Memo<bool>),
}

pub fn slot(app: App, slot: FrameSlot) -> impl IntoView {
    move || match app.tools.get() {
        Some(tools) => untrack(|| (tools.fill)(app, slot)),
        None => stand_in(app, slot),
    }
}

/// The bars take their room from the start, so that the drawing does not move when they are filled.
fn stand_in(app: App, slot: FrameSlot) -> AnyView {
    match slot {
        FrameSlot::Toolbar => view! {
            <header class="bar" part="toolbar">
                {bars::brand(app)}
            </header>
        }
        .into_any(),
        FrameSlot::StatusBar => view! {
            <footer class="status" part="status">
                {loading(app)}
            </footer>
        }
        .into_any(),
        FrameSlot::Start => view! { <p class="awaited">{loading(app)}</p> }.into_any(),
        FrameSlot::Views if app.settings.has_panel("views") => {
            view! { <div class="views" part="views"></div> }.into_any()
        }
        _ => ().into_any(),
    }
}

/// If they cannot be loaded, a notice says so in its place.
fn loading(app: App) -> impl IntoView {
    move || app.dialogs.notice.read().is_none().then(|| t!(app, "Loading the tools…"))
}

pub fn fill(app: App, slot: FrameSlot) -> AnyView {
    match slot {
        FrameSlot::Toolbar => bars::header(app).into_any(),
        FrameSlot::StatusBar => bars::status_bar(app).into_any(),
        FrameSlot::Start => start::start(app).into_any(),
        FrameSlot::Dialogs => (
            move || app.dialogs.dialog.get().map(|which| dialogs::shown(app, which)),
            move || app.dialogs.chooser.get().map(|chooser| chooser::chooser(app, chooser)),
            move || app.dialogs.context_menu.get().map(|menu| menus::menu(app, menu)),
        )
            .into_any(),
        FrameSlot::Left(layout) => side_panels::left(app, layout).into_any(),
        FrameSlot::Right(layout) => side_panels::right(app, layout).into_any(),
        FrameSlot::Views => views::views(app).into_any(),
        FrameSlot::OverCanvas => (
            move || app.document.opened.with(|_| app.display.shows_types.get()).then(|| library(app)),
            move || app.document.opened.with(|_| app.display.shows_table.get()).then(|| table(app)),
            canvas::banners(app),
        )
            .into_any(),
        FrameSlot::CanvasControls(is_dark) => canvas::controls(app, is_dark).into_any(),
    }
}
