//! All that can be done by name. The menus, the context menu and the command palette show the same commands.

mod search;
mod showing;

use leptos::prelude::*;
use tosca_analysis::orchestrator::Orchestrator;
use tosca_diagram::graph_text;
use tosca_diagram::layout::Point;
use tosca_diagram::scene::Alignment;
use tosca_diagram::views::View;
use tosca_ide::selection::Selection;
use tosca_ide::{complete_node, encodings, flavours, imports, inspector, overview};

use crate::actions::form_edits::{self, type_choices};
use crate::actions::{
    arranging, copy_paste, course, disk, edits, exports, folds, host_options, in_view, libraries, navigation,
    new_nodes, opening, packages, planning, questions, recents, reopening, repairs, steps, view_options, wires,
    workspaces,
};
use crate::state::{App, Command, Groups, Insight, Preferences, Theme, command};

pub use search::palette;
pub use showing::{relationships, shown_nodes, workflows};

pub fn file(app: App) -> Groups {
    let status = app.document.status.get();
    let can_open = !app.document.readonly.get();
    let mut opening = vec![
        command("Open…", "Ctrl+O", can_open, opening::open_files),
        command("Open a folder…", "", can_open, opening::open_folder),
        command("Open a URL…", "", can_open, opening::open_url),
        command("Recent workspaces and examples", "", can_open && status.is_open, |app| {
            workspaces::switch_to(app, None)
        }),
    ];
    opening.extend(app.settings.options.read().is_page.then(|| command("Learn TOSCA", "", can_open, course::learn)));
    opening
        .extend(status.previous.map(|name| command(format!("Go back to {name}"), "", can_open, workspaces::go_back)));
    if app.persistence.saved.get().is_some() {
        opening.push(command("Name this workspace…", "", can_open && !status.id.is_empty(), |app| {
            let status = app.document.status.get_untracked();
            recents::rename_workspace(app, status.id, status.label);
        }));
    }
    let mut exports = vec![
        command("Export the main file", "", status.is_open, exports::export_yaml),
        command("Export as CSAR", "", status.is_open, packages::export_csar),
        command("Export as SVG", "", status.is_open, exports::export_svg),
        command("Export as PNG", "", status.is_open, exports::export_png),
        command("Export as a web page", "", status.is_open, exports::export_html),
        command("Export as Mermaid", "", status.is_open, |app| exports::export_graph(app, graph_text::mermaid, "mmd")),
        command("Export as DOT", "", status.is_open, |app| exports::export_graph(app, graph_text::dot, "dot")),
    ];
    exports.extend(
        app.settings
            .options
            .read()
            .share_url
            .as_ref()
            .map(|_| command("Share by link…", "", status.is_open, exports::share)),
    );
    vec![
        vec![command("New template…", "", can_open, workspaces::new_template)],
        opening,
        vec![
            command(
                if status.is_on_disk { "Save to disk" } else { "Save" },
                "Ctrl+S",
                can_open && status.is_open,
                disk::save,
            ),
            command("Add files to the workspace…", "", can_open && status.is_open, |app| {
                opening::pick(app, true, opening::add_files)
            }),
            command("Reopen with encoding…", "", can_open && status.is_open, |app| {
                let unknown = app
                    .document
                    .peek(|project| encodings::unknown_encodings(project.store()))
                    .into_iter()
                    .flatten()
                    .next();
                let main = || app.document.peek(|project| project.main().to_owned());
                if let Some(path) = app.display.shown_file.get_untracked().or(unknown).or_else(main) {
                    reopening::choose_encoding(app, path);
                }
            }),
            command("Check with input values…", "", status.is_open, |app| {
                opening::pick(app, false, opening::use_inputs)
            }),
        ],
        exports,
    ]
}

pub fn edit(app: App) -> Groups {
    let status = app.document.status.get();
    let can_write = !app.document.readonly.get();
    let can_import_locations =
        app.document.read(|project| imports::can_import_locations(project.topology())) == Some(true);
    let has_libraries = app.document.read(|project| imports::has_public_libraries(project.snapshot())) == Some(true);
    let convert = |label, version: &'static str| {
        let is_later = app.document.read(|project| overview::can_convert_to(project.topology(), version)) == Some(true);
        command(label, "", app.document.is_editable() && is_later, move |app| {
            opening::slowly(app, "Converting", move |app| repairs::convert(app, version))
        })
    };
    let saves_layout = command("Save layout in file", "", app.document.is_editable(), |app| {
        arranging::set_saves_layout(app, !app.document.status.get_untracked().saves_layout)
    });
    vec![
        vec![
            command("Undo", "Ctrl+Z", can_write && status.can_undo, |app| _ = edits::undo(app)),
            command("Redo", "Ctrl+Shift+Z", can_write && status.can_redo, |app| _ = edits::redo(app)),
        ],
        [vec![command("Select all", "Ctrl+A", in_view::shows_topology(app), in_view::select_all)], on_selection(app)]
            .concat(),
        vec![
            command("Tidy the layout", "", arranging::can_move(app), arranging::tidy),
            Command { is_checked: Some(status.saves_layout), ..saves_layout },
        ],
        vec![
            command("New workflow…", "", showing::can_add_workflow(app), |app| steps::new_workflow(app, None)),
            command("Add a library…", "", app.document.is_editable() && has_libraries, libraries::add),
            command(
                "Import the location types",
                "",
                app.document.is_editable() && can_import_locations,
                libraries::import_locations,
            ),
            convert("Convert to TOSCA 1.3", "tosca_simple_yaml_1_3"),
            convert("Convert to TOSCA 2.0", "tosca_2_0"),
        ],
    ]
}

fn on_selection(app: App) -> Vec<Command> {
    let selection = in_view::selection_in_view(app);
    vec![
        command("Copy", "Ctrl+C", !selection.nodes.is_empty(), |app| {
            copy_paste::copied(app).into_iter().for_each(|yaml| app.host.with_value(|host| host.copy(&yaml)))
        }),
        command("Cut", "Ctrl+X", app.document.is_editable() && !selection.nodes.is_empty(), |app| {
            copy_paste::copied(app).into_iter().for_each(|yaml| app.host.with_value(|host| host.copy(&yaml)));
            copy_paste::cut(app);
        }),
        command(
            "Duplicate",
            "Ctrl+D",
            app.document.is_editable() && !selection.nodes.is_empty(),
            copy_paste::duplicate,
        ),
        command("Delete", "Del", app.document.is_editable() && !selection.is_empty(), in_view::delete_in_view),
    ]
}

pub fn view(app: App) -> Groups {
    let is_open = app.document.status.get().is_open;
    let preferences = app.settings.preferences.get();
    let theme = |label, theme| {
        let choose = move |app: App| app.settings.preferences.update(|preferences| preferences.theme = Some(theme));
        Command {
            is_checked: Some(preferences.theme.unwrap_or(app.settings.host_theme.get()) == theme),
            ..command(label, "", true, choose)
        }
    };
    let switch = |label, flag: fn(&mut Preferences) -> &mut bool| {
        let flip = move |app: App| app.settings.preferences.update(|preferences| *flag(preferences) ^= true);
        Command { is_checked: Some(*flag(&mut preferences.clone())), ..command(label, "", true, flip) }
    };
    let other = |label, shortcut, view: View| Command {
        is_checked: Some(app.display.filter.read().view == view),
        ..command(label, shortcut, is_open, move |app| navigation::toggle_view(app, view))
    };
    vec![
        vec![
            command("Commands and search…", "Ctrl+K", true, palette),
            command("Problems", "P", is_open, navigation::show_problems),
        ],
        vec![
            command("Fit", "F", is_open, |app| app.viewport.fit()),
            command("Zoom in", "+", is_open, |app| app.viewport.zoom_by(1.25)),
            command("Zoom out", "−", is_open, |app| app.viewport.zoom_by(0.8)),
        ],
        vec![
            other("Overview of the system", "O", View::Overview),
            other("Nest by hosting", "N", View::Nested),
            switch("Groups and policies", |preferences| &mut preferences.shows_groups),
            switch("Minimap", |preferences| &mut preferences.shows_minimap),
            switch("YAML beside the canvas", |preferences| &mut preferences.yaml_beside),
            command("Hide or show the panels", "\\", is_open, |app| app.panels.toggle_both()),
        ],
        vec![
            command("Deployment order", "", is_open, |app| view_options::show_insight(app, Insight::Waves(None))),
            command("Plan the deployment", "", is_open, |app| planning::show(app, "deploy")),
            command("Compare with the opened version", "", is_open, view_options::compare_with_opened),
            command("Compare with a file…", "", is_open, |app| {
                opening::pick(app, true, view_options::compare_with_files)
            }),
        ],
        vec![theme("Light theme", Theme::Light), theme("Dark theme", Theme::Dark), theme("System theme", Theme::Auto)],
    ]
}

/// Whose rules the templates are held against.
pub fn orchestrators(app: App) -> Groups {
    let status = app.document.status.get();
    let can_choose = status.is_open && host_options::fixed_orchestrator(app).is_none();
    let choice = |choice: Option<Orchestrator>| {
        let label = choice.map_or("Check against the specification".into(), |one| format!("Check for {one}"));
        let release = choice.and_then(|one| one.profile().release.split(',').next()).unwrap_or_default();
        let choose = move |app| workspaces::choose_orchestrator(app, choice);
        Command { is_checked: Some(status.orchestrator == choice), ..command(label, release, can_choose, choose) }
    };
    vec![vec![choice(None)], Orchestrator::all().map(Some).map(choice).collect()]
}

pub fn arranging(app: App) -> Vec<Command> {
    let count = if arranging::can_move(app) { app.selection.read().nodes.len() } else { 0 };
    let lines = [("left", true, 0.0), ("centres", true, 0.5), ("right", true, 1.0), ("top", false, 0.0)];
    let lines = lines.map(|(name, is_x, part)| (format!("Align {name}"), 2, Alignment::Line { is_x, part }));
    let spreads = [("across", true), ("down", false)]
        .map(|(name, is_x)| (format!("Space evenly {name}"), 3, Alignment::Spread { is_x }));
    lines
        .into_iter()
        .chain(spreads)
        .map(|(label, least, how)| command(label, "", count >= least, move |app| arranging::align(app, how)))
        .collect()
}

/// What can be done with one node.
pub fn on_node(app: App, name: &str) -> Vec<Command> {
    let on = |label: &str, shortcut, is_enabled, act: fn(App, String)| {
        let name = name.to_owned();
        command(label, shortcut, is_enabled, move |app| act(app, name.clone()))
    };
    let (details, substitutes) = app
        .document
        .peek(|project| (inspector::node(project.topology(), name), flavours::substitutes(project.snapshot(), name)))
        .unwrap_or_default();
    let is_incomplete =
        app.document.peek(|project| complete_node::is_incomplete(project.topology(), name)) == Some(true);
    let mut all = vec![
        on("Rename", "F2", app.document.is_editable(), |app, _| navigation::rename(app)),
        on("Change type…", "", app.document.is_editable(), |app, name| form_edits::change_type(app, name, None)),
        on("Complete this node…", "", app.document.is_editable() && is_incomplete, |app, name| {
            form_edits::complete(app, &name)
        }),
        on("Isolate", "", true, |app, name| view_options::isolate(app, &name, 1)),
        on("Show what depends on it", "", true, |app, name| view_options::show_insight(app, Insight::Dependents(name))),
    ];
    all.extend(
        details
            .and_then(|node| node.type_item)
            .map(|item| command("Go to its type", "", true, move |app| form_edits::show_type(app, item.clone()))),
    );
    all.extend(substitutes.into_iter().map(|flavour| {
        command(format!("Open {}, which stands in for it", flavour.label), "", true, move |app| {
            packages::show_topology(app, &flavour.path)
        })
    }));
    all
}

/// For what is selected, or for the background at `at`.
pub fn context(app: App, at: Option<Point>) -> Groups {
    let Selection { nodes, edges, .. } = app.selection.get_untracked().as_drawn();
    let is_workflow = app.display.workflow().is_some();
    let picked = app.display.picked.get_untracked().nodes;
    let closed = picked.first().filter(|name| {
        picked.len() == 1 && app.display.scene.read().card(name).is_some_and(|card| card.fold.is_some())
    });
    let opening =
        closed.cloned().map(|name| command("Open this card", "", true, move |app| _ = folds::open(app, &name)));
    let own = match (&nodes[..], &edges[..]) {
        ([_], []) if is_workflow => vec![command("Rename", "F2", app.document.is_editable(), navigation::rename)],
        ([], []) if is_workflow => {
            let add =
                command("Add a step…", "", app.document.is_editable(), |app| steps::choose_new(app, None, None));
            return vec![vec![add], vec![command("Fit", "F", true, |app| app.viewport.fit())]];
        }
        ([name], []) => on_node(app, name),
        ([], [edge]) => {
            let edge = edge.clone();
            vec![command("Rewire…", "", app.document.is_editable(), move |app| {
                wires::choose_target(app, edge.source.clone(), edge.requirement.clone(), Some(edge.index), None)
            })]
        }
        ([], []) => {
            let add = move |app: App| {
                questions::choose(app, "Add a node", None, move |app, search| {
                    type_choices(form_edits::all_types(app), search, move |app, name| {
                        new_nodes::add_and_focus(app, name, at)
                    })
                })
            };
            let paste = move |app: App| {
                let host = app.host.get_value();
                opening::when_read(app, async move { host.read_clipboard().await }, move |app, files, _| {
                    opening::paste_text(app, &String::from_utf8_lossy(&files[0].1), at)
                });
            };
            return vec![
                vec![
                    command("Add a node…", "", app.document.is_editable(), add),
                    command("Paste", "Ctrl+V", app.document.is_editable(), paste),
                    command("Select all", "Ctrl+A", in_view::shows_topology(app), in_view::select_all),
                ],
                vec![
                    command("Fit", "F", true, |app| app.viewport.fit()),
                    command("Tidy the layout", "", arranging::can_move(app), arranging::tidy),
                ],
            ];
        }
        _ if view_options::keeps_positions(app) => arranging(app),
        _ => Vec::new(),
    };
    vec![opening.into_iter().collect(), own, on_selection(app)]
}
