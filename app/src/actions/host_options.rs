//! What the host page has asked for. `docs/embedding.md` describes each.

use leptos::prelude::*;
use tosca_analysis::check::HostDiagnostic;
use tosca_analysis::orchestrator::Orchestrator;
use tosca_bridge::FileList;
use tosca_diagram::overlays::Mark;
use tosca_diagram::views::View;
use tosca_ide::wording::is_like;
use tosca_words::Language;

use super::{edits, view_options};
use crate::protocol::{ActionDetail, HostEvent, NodeMark, NodeMarks, Options};
use crate::signals::refresh;
use crate::state::{App, Command, Theme};

pub fn configure(app: App, options: Options) {
    let has_new_access = refresh(app.document.readonly, options.readonly);
    refresh(app.settings.host_theme, options.theme.as_deref().and_then(Theme::named).unwrap_or_default());
    let is_new = app.settings.options.read_untracked().orchestrator != options.orchestrator;
    if let Some(Err(reason)) = options.orchestrator.as_deref().filter(|_| is_new).map(Orchestrator::choice_named) {
        leptos::logging::error!("<tosca-designer>: {reason}");
    }
    let has_new_view = app.settings.options.read_untracked().view != options.view;
    if let Some(name) = options.view.as_deref().filter(|name| has_new_view && View::named(name).is_none()) {
        leptos::logging::error!(
            "<tosca-designer>: `{name}` is not a view. The views are `overview`, `topology` and `nested`"
        );
    }
    let is_unknown = |pattern: &&String| !Command::NAMES.iter().any(|name| is_like(name, pattern));
    if let Some(name) =
        options.hide.iter().find(is_unknown).filter(|_| app.settings.options.read_untracked().hide != options.hide)
    {
        leptos::logging::error!(
            "<tosca-designer>: `{name}` is not a command. The commands are {}",
            Command::NAMES.join(", ")
        );
    }
    if refresh(app.settings.options, options) {
        has_new_view.then(|| view_options::start_afresh(app));
        furnish(app, false);
        // A new look leaves a dialog open.
        if has_new_access {
            edits::publish(app)
        } else {
            edits::refresh_views(app)
        }
        has_new_view.then(|| app.viewport.fit());
    }
}

/// The host's choice of an orchestrator, which the user cannot change.
pub fn fixed_orchestrator(app: App) -> Option<Option<Orchestrator>> {
    Orchestrator::choice_named(app.settings.options.read().orchestrator.as_ref()?).ok()
}

/// Gives the open project what the host supplies, where it does not have that yet.
pub(super) fn furnish(app: App, has_new_libraries: bool) {
    let offered = app.settings.options.get_untracked().palette;
    let fixed = untrack(|| fixed_orchestrator(app));
    app.document.write(|open| {
        let orchestrator = fixed.or(open.orchestrator);
        if open.project.config().orchestrator != orchestrator {
            open.project.choose_orchestrator(orchestrator);
        }
        let has_libraries =
            !app.settings.libraries.read_value().is_empty() || !open.project.store().supplied.is_empty();
        let sets_libraries = has_new_libraries && has_libraries;
        if sets_libraries || open.project.config().offered_types != offered {
            open.project.update(|files, config| {
                config.offered_types = offered;
                if sets_libraries {
                    files.set_libraries(&app.settings.libraries.read_value());
                }
            });
        }
    });
}

pub fn set_libraries(app: App, files: FileList) {
    app.settings.libraries.set_value(files);
    app.settings.library_types.set(Default::default());
    furnish(app, true);
    edits::publish(app);
}

pub fn set_language(app: App, language: Language) {
    app.viewport.hand_in();
    edits::settle(app);
    app.document.language.set_value(Some(language.into()));
    app.dialogs.notice.set(None);
    app.settings.library_types.set(Default::default());
    // Cards hold words too, and are made again for a new snapshot.
    app.document.write(|open| open.project.update(|_, _| ()));
    app.document.languages.update(|count| *count += 1);
    edits::publish(app);
}

pub fn set_host_diagnostics(app: App, found: Vec<HostDiagnostic>) {
    if app.document.peek(|project| project.config().host_diagnostics != found) == Some(true) {
        edits::update(app, |_, config| config.host_diagnostics = found);
    }
}

pub fn set_statuses(app: App, NodeMarks(statuses): NodeMarks) {
    let mark = |NodeMark { label, tone }| Mark { label, tone: tone.unwrap_or_default() };
    app.display.statuses.set_value(statuses.into_iter().map(|(node, status)| (node, mark(status))).collect());
    edits::settle(app);
    view_options::draw(app);
}

/// Tells the host that one of its actions has been chosen, once `value` holds all that has been typed.
pub fn act(app: App, id: &str, node: Option<&str>) {
    app.viewport.hand_in();
    edits::settle(app);
    let nodes = node.map_or_else(|| app.selection.get_untracked().nodes, |node| vec![node.into()]);
    edits::emit(app, &HostEvent::Action(ActionDetail { id: id.into(), nodes }));
}
