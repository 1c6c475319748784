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
use tosca_ide::{complete_node, encodings, flavours, imports, inspector, summary};

use crate::actions::{
    arranging, copy_paste, course, disk, edits, exports, folds, form_edits, grading, host_options, in_view, insights,
    libraries, navigation, new_nodes, offered_types, opening, packages, planning, questions, recents, reopening,
    repairs, steps, view_options, wires, workspaces,
};
use crate::protocol::{ActionPlace, HostAction};
use crate::state::{App, Command, Groups, Insight, Preferences, Theme, command};

pub use search::palette;
pub use showing::{relationships, shown_nodes, workflows};

/// Without the commands that the host has hidden.
pub fn offered(app: App, mut groups: Groups) -> Groups {
    groups.iter_mut().for_each(|group| group.retain(|command| app.settings.offers(command.name)));
    groups.retain(|group| !group.is_empty());
    groups
}

/// The host's own actions for the toolbar, or for the menu of one node.
pub fn of_host(app: App, node: Option<&str>) -> Vec<Command> {
    let place = if node.is_some() { ActionPlace::Node } else { ActionPlace::Toolbar };
    let one = |action: &HostAction| {
        let id = action.id.clone();
        let node = node.map(String::from);
        command(&action.label, "", !action.disabled, move |app| host_options::act(app, &id, node.as_deref()))
    };
    app.settings.portal.read().actions.iter().filter(|action| action.place == place).map(one).collect()
}

pub fn file(app: App) -> Groups {
    let status = app.document.status.get();
    let can_open = !app.document.readonly.get();
    let mut opening = vec![
        command(t!(app, "Open…"), "Ctrl+O", can_open, opening::open_files).named("open"),
        command(t!(app, "Open a folder…"), "", can_open, opening::open_folder).named("open"),
        command(t!(app, "Open a URL…"), "", can_open, opening::open_url).named("open"),
        command(t!(app, "Recent workspaces and examples"), "", can_open && status.is_open, |app| {
            workspaces::switch_to(app, None)
        })
        .named("open"),
    ];
    opening.extend(
        app.settings
            .options
            .read()
            .is_page
            .then(|| command(t!(app, "Learn TOSCA"), "", can_open, course::learn).named("learn")),
    );
    opening.extend(
        app.settings
            .options
            .read()
            .is_page
            .then(|| command(t!(app, "Grade a lab…"), "", can_open, grading::show).named("grade")),
    );
    opening.extend(
        status
            .previous
            .map(|name| command(t!(app, "Go back to {name}", name), "", can_open, workspaces::go_back).named("open")),
    );
    opening.extend(status.left_lesson.map(|title| {
        command(t!(app, "Go on with {title}", title), "", can_open, |app| _ = course::take_up(app, |_| true))
    }));
    if app.persistence.saved.get().is_some() {
        opening.push(
            command(t!(app, "Name this workspace…"), "", can_open && status.is_open, |app| {
                let status = app.document.status.get_untracked();
                recents::rename_workspace(app, status.id, status.label);
            })
            .named("open"),
        );
    }
    let mut exports = vec![
        command(t!(app, "Export the main file"), "", status.is_open, exports::export_yaml).named("export-yaml"),
        command(t!(app, "Export as CSAR"), "", status.is_open, packages::export_csar).named("export-csar"),
        command(t!(app, "Export as SVG"), "", status.is_open, exports::export_svg).named("export-svg"),
        command(t!(app, "Export as PNG"), "", status.is_open, exports::export_png).named("export-png"),
        command(t!(app, "Export as a web page"), "", status.is_open, exports::export_html).named("export-html"),
        command(t!(app, "Export as Mermaid"), "", status.is_open, |app| {
            exports::export_graph(app, graph_text::mermaid, "mmd")
        })
        .named("export-mermaid"),
        command(t!(app, "Export as DOT"), "", status.is_open, |app| exports::export_graph(app, graph_text::dot, "dot"))
            .named("export-dot"),
    ];
    exports.extend(
        app.settings
            .options
            .read()
            .share_url
            .as_ref()
            .map(|_| command(t!(app, "Share by link…"), "", status.is_open, exports::share).named("share")),
    );
    vec![
        vec![command(t!(app, "New template…"), "", can_open, workspaces::new_template).named("new")],
        opening,
        vec![
            command(
                if status.is_on_disk { t!(app, "Save to disk") } else { t!(app, "Save") },
                "Ctrl+S",
                can_open && status.is_open,
                disk::save,
            )
            .named("save"),
            command(t!(app, "Add files to the workspace…"), "", can_open && status.is_open, |app| {
                opening::pick(app, true, opening::add_files)
            })
            .named("files"),
            command(t!(app, "Reopen with encoding…"), "", can_open && status.is_open, |app| {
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
            })
            .named("files"),
            command(t!(app, "Check with input values…"), "", status.is_open, |app| {
                opening::pick(app, false, opening::use_inputs)
            })
            .named("inputs"),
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
        let is_later = app.document.read(|project| summary::can_convert_to(project.topology(), version)) == Some(true);
        command(label, "", app.document.is_editable() && is_later, move |app| {
            opening::slowly(app, t!(app, "Converting"), move |app| repairs::convert(app, version))
        })
        .named("convert")
    };
    let saves_layout = command(t!(app, "Save layout in file"), "", app.document.is_editable(), |app| {
        arranging::set_saves_layout(app, !app.document.status.get_untracked().saves_layout)
    })
    .named("layout");
    vec![
        vec![
            command(t!(app, "Undo"), "Ctrl+Z", can_write && status.can_undo, |app| _ = edits::undo(app)).named("undo"),
            command(t!(app, "Redo"), "Ctrl+Shift+Z", can_write && status.can_redo, |app| _ = edits::redo(app))
                .named("redo"),
        ],
        [
            vec![command(t!(app, "Select all"), "Ctrl+A", in_view::shows_topology(app), in_view::select_all)],
            on_selection(app),
        ]
        .concat(),
        vec![
            command(t!(app, "Tidy the layout"), "", arranging::can_move(app), arranging::tidy).named("tidy"),
            Command { is_checked: Some(status.saves_layout), ..saves_layout },
        ],
        vec![
            command(t!(app, "New workflow…"), "", steps::can_add_workflow(app), |app| steps::new_workflow(app, None))
                .named("workflows"),
            command(t!(app, "Add a library…"), "", app.document.is_editable() && has_libraries, libraries::add)
                .named("libraries"),
            command(
                t!(app, "Import the location types"),
                "",
                app.document.is_editable() && can_import_locations,
                libraries::import_locations,
            )
            .named("libraries"),
            convert(t!(app, "Convert to TOSCA 1.3"), "tosca_simple_yaml_1_3"),
            convert(t!(app, "Convert to TOSCA 2.0"), "tosca_2_0"),
        ],
    ]
}

fn on_selection(app: App) -> Vec<Command> {
    let selection = in_view::selection_in_view(app);
    vec![
        command(t!(app, "Copy"), "Ctrl+C", !selection.nodes.is_empty(), |app| {
            copy_paste::copied(app).into_iter().for_each(|yaml| app.host.with_value(|host| host.copy(&yaml)))
        }),
        command(t!(app, "Cut"), "Ctrl+X", app.document.is_editable() && !selection.nodes.is_empty(), |app| {
            copy_paste::copied(app).into_iter().for_each(|yaml| app.host.with_value(|host| host.copy(&yaml)));
            copy_paste::cut(app);
        }),
        command(
            t!(app, "Duplicate"),
            "Ctrl+D",
            app.document.is_editable() && !selection.nodes.is_empty(),
            copy_paste::duplicate,
        ),
        command(t!(app, "Delete"), "Del", app.document.is_editable() && !selection.is_empty(), in_view::delete_in_view),
    ]
}

pub fn view(app: App) -> Groups {
    let is_open = app.document.status.get().is_open;
    let preferences = app.settings.preferences.get();
    let theme = |label, theme| {
        let choose = move |app: App| app.settings.preferences.update(|preferences| preferences.theme = Some(theme));
        Command {
            is_checked: Some(preferences.theme.unwrap_or(app.settings.host_theme.get()) == theme),
            ..command(label, "", true, choose).named("theme")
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
            command(t!(app, "Commands and search…"), "Ctrl+K", true, palette).named("search"),
            command(t!(app, "Problems"), "P", is_open, navigation::show_problems),
        ],
        vec![
            command(t!(app, "Fit"), "F", is_open, |app| app.viewport.fit()),
            command(t!(app, "Zoom in"), "+", is_open, |app| app.viewport.zoom_by(1.25)),
            command(t!(app, "Zoom out"), "−", is_open, |app| app.viewport.zoom_by(0.8)),
        ],
        vec![
            other(t!(app, "Overview of the system"), "O", View::Overview),
            other(t!(app, "Nest by hosting"), "N", View::Nested),
            switch(t!(app, "Groups and policies"), |preferences| &mut preferences.shows_groups),
            switch(t!(app, "Minimap"), |preferences| &mut preferences.shows_minimap),
            switch(t!(app, "YAML beside the canvas"), |preferences| &mut preferences.yaml_beside),
            command(t!(app, "Hide or show the panels"), "\\", is_open, |app| app.panels.toggle_both()),
        ],
        vec![
            command(t!(app, "Deployment order"), "", is_open, |app| insights::show_insight(app, Insight::Waves(None))),
            command(t!(app, "Plan the deployment"), "", is_open, |app| planning::show(app, "deploy")).named("plan"),
            command(t!(app, "Compare with the opened version"), "", is_open, insights::compare_with_opened)
                .named("compare"),
            command(t!(app, "Compare with a file…"), "", is_open, |app| {
                opening::pick(app, true, insights::compare_with_files)
            })
            .named("compare"),
        ],
        vec![
            theme(t!(app, "Light theme"), Theme::Light),
            theme(t!(app, "Dark theme"), Theme::Dark),
            theme(t!(app, "System theme"), Theme::Auto),
        ],
    ]
}

/// Whose rules the templates are held against.
pub fn orchestrators(app: App) -> Groups {
    let status = app.document.status.get();
    let can_choose = status.is_open && host_options::fixed_orchestrator(app).is_none();
    let choice = |choice: Option<Orchestrator>| {
        let label = choice.map_or(t!(app, "Check against the specification").into(), |one| {
            t!(app, "Check for {orchestrator}", orchestrator = one)
        });
        let release = choice.and_then(|one| one.profile().release.split(',').next()).unwrap_or_default();
        let choose = move |app| workspaces::choose_orchestrator(app, choice);
        Command { is_checked: Some(status.orchestrator == choice), ..command(label, release, can_choose, choose) }
    };
    vec![vec![choice(None)], Orchestrator::all().map(Some).map(choice).collect()]
}

pub fn arranging(app: App) -> Vec<Command> {
    let count = if arranging::can_move(app) { app.selection.read().nodes.len() } else { 0 };
    let lines = [
        (t!(app, "Align left"), true, 0.0),
        (t!(app, "Align centres"), true, 0.5),
        (t!(app, "Align right"), true, 1.0),
        (t!(app, "Align top"), false, 0.0),
    ];
    let lines = lines.map(|(name, is_x, part)| (name, 2, Alignment::Line { is_x, part }));
    let spreads = [(t!(app, "Space evenly across"), true), (t!(app, "Space evenly down"), false)]
        .map(|(name, is_x)| (name, 3, Alignment::Spread { is_x }));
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
        on(t!(app, "Rename"), "F2", app.document.is_editable(), |app, _| navigation::rename(app)),
        on(t!(app, "Change type…"), "", app.document.is_editable(), |app, name| {
            form_edits::change_type(app, name, None)
        }),
        on(t!(app, "Complete this node…"), "", app.document.is_editable() && is_incomplete, |app, name| {
            form_edits::complete(app, &name)
        }),
        on(t!(app, "Isolate"), "", true, |app, name| view_options::isolate(app, &name, 1)),
        on(t!(app, "Show what depends on it"), "", true, |app, name| {
            insights::show_insight(app, Insight::Dependents(name))
        }),
    ];
    all.extend(
        details.and_then(|node| node.type_item).map(|item| {
            command(t!(app, "Go to its type"), "", true, move |app| form_edits::show_type(app, item.clone()))
        }),
    );
    all.extend(substitutes.into_iter().map(|flavour| {
        command(t!(app, "Open {label}, which stands in for it", label = flavour.label), "", true, move |app| {
            packages::show_topology(app, &flavour.path)
        })
    }));
    all.extend(of_host(app, Some(name)));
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
    let opening = closed
        .cloned()
        .map(|name| command(t!(app, "Open this card"), "", true, move |app| _ = folds::open(app, &name)));
    let own = match (&nodes[..], &edges[..]) {
        ([_], []) if is_workflow => {
            vec![command(t!(app, "Rename"), "F2", app.document.is_editable(), navigation::rename)]
        }
        ([], []) if is_workflow => {
            let add = command(t!(app, "Add a step…"), "", app.document.is_editable(), |app| {
                steps::choose_new(app, None, None)
            });
            return vec![vec![add], vec![command(t!(app, "Fit"), "F", true, |app| app.viewport.fit())]];
        }
        ([name], []) => on_node(app, name),
        ([], [edge]) => {
            let edge = edge.clone();
            vec![command(t!(app, "Rewire…"), "", app.document.is_editable(), move |app| {
                wires::choose_target(app, edge.source.clone(), edge.requirement.clone(), Some(edge.index), None)
            })]
        }
        ([], []) => {
            let add = move |app: App| {
                questions::choose(app, t!(app, "Add a node"), None, move |app, search| {
                    offered_types::choices(app, offered_types::all(app), search, move |app, name| {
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
                    command(t!(app, "Add a node…"), "", app.document.is_editable(), add),
                    command(t!(app, "Paste"), "Ctrl+V", app.document.is_editable(), paste),
                    command(t!(app, "Select all"), "Ctrl+A", in_view::shows_topology(app), in_view::select_all),
                ],
                vec![
                    command(t!(app, "Fit"), "F", true, |app| app.viewport.fit()),
                    command(t!(app, "Tidy the layout"), "", arranging::can_move(app), arranging::tidy).named("tidy"),
                ],
            ];
        }
        _ if view_options::keeps_positions(app) => arranging(app),
        _ => Vec::new(),
    };
    vec![opening.into_iter().collect(), own, on_selection(app)]
}
