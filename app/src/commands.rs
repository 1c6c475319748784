//! All that can be done by name. The menus, the context menu and the command palette show the same commands.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{Alignment, Card, Item, Kind, NEW_1_3, NEW_2_0, NEW_BLUEPRINT, Picture, Point, Selection};

use crate::store::{Choice, Command, Groups, Insight, Preferences, Store, Tab, Theme, command, type_choices};

pub fn file(store: Store) -> Groups {
    let (status, can_open) = (store.status.get(), !store.readonly.get());
    let mut opening = vec![
        command("Open…", "Ctrl+O", can_open, Store::open_files),
        command("Open a folder…", "", can_open, Store::open_folder),
        command("Open a URL…", "", can_open, Store::open_url),
        command("Recent workspaces and examples", "", can_open && status.is_open, |store| store.switch_to(None)),
    ];
    opening.extend(store.options.read().is_page.then(|| command("Learn TOSCA", "", can_open, Store::learn)));
    opening.extend(status.previous.map(|name| command(format!("Go back to {name}"), "", can_open, Store::go_back)));
    if store.saved.get().is_some() {
        opening.push(command("Name this workspace…", "", can_open && !status.id.is_empty(), |store| {
            let status = store.status.get_untracked();
            store.rename_workspace(status.id, status.label);
        }));
    }
    let mut exports = vec![
        command("Export the main file", "", status.is_open, Store::export_yaml),
        command("Export as CSAR", "", status.is_open, Store::export_csar),
        command("Export as SVG", "", status.is_open, |store| store.export_picture(Picture::Svg, "svg")),
        command("Export as PNG", "", status.is_open, Store::export_png),
        command("Export as Mermaid", "", status.is_open, |store| store.export_picture(Picture::Mermaid, "mmd")),
        command("Export as DOT", "", status.is_open, |store| store.export_picture(Picture::Dot, "dot")),
    ];
    exports.extend(
        store.options.read().share_url.as_ref().map(|_| command("Share by link…", "", status.is_open, Store::share)),
    );
    vec![
        vec![
            command("New TOSCA 1.3 template", "", can_open, |store| store.start(&[NEW_1_3], true)),
            command("New TOSCA 2.0 template", "", can_open, |store| store.start(&[NEW_2_0], true)),
            command("New Cloudify blueprint", "", can_open, |store| store.start(&[NEW_BLUEPRINT], true)),
        ],
        opening,
        vec![
            command(
                if status.is_on_disk { "Save to disk" } else { "Save" },
                "Ctrl+S",
                can_open && status.is_open,
                Store::save,
            ),
            command("Add files to the workspace…", "", can_open && status.is_open, |store| {
                store.pick(true, Store::add_files)
            }),
            command("Reopen with encoding…", "", can_open && status.is_open, |store| {
                let unknown = store.peek(Project::unknown_encodings).into_iter().flatten().next();
                let main = || store.peek(|project| project.main().to_owned());
                if let Some(path) = store.shown_file.get_untracked().or(unknown).or_else(main) {
                    store.choose_encoding(path);
                }
            }),
            command("Check with input values…", "", status.is_open, |store| store.pick(false, Store::use_inputs)),
        ],
        exports,
    ]
}

pub fn edit(store: Store) -> Groups {
    let (status, can_write) = (store.status.get(), !store.readonly.get());
    let can_import_locations = store.read(|project| project.assistant().can_import_locations()) == Some(true);
    let convert = |label, version: &'static str| {
        let is_later = store.read(|project| project.assistant().can_convert_to(version)) == Some(true);
        command(label, "", store.is_editable() && is_later, move |store| {
            store.slowly("Converting", move |store| store.convert(version))
        })
    };
    let saves_layout = command("Save layout in file", "", store.is_editable(), |store| {
        store.set_saves_layout(!store.status.get_untracked().saves_layout)
    });
    vec![
        vec![
            command("Undo", "Ctrl+Z", can_write && status.can_undo, |store| _ = store.undo()),
            command("Redo", "Ctrl+Shift+Z", can_write && status.can_redo, |store| _ = store.redo()),
        ],
        [vec![command("Select all", "Ctrl+A", store.shows_topology(), Store::select_all)], on_selection(store)]
            .concat(),
        vec![
            command("Tidy the layout", "", store.can_move(), Store::tidy),
            Command { is_checked: Some(status.saves_layout), ..saves_layout },
        ],
        vec![
            command(
                "Import the location types",
                "",
                store.is_editable() && can_import_locations,
                Store::import_locations,
            ),
            convert("Convert to TOSCA 1.3", "tosca_simple_yaml_1_3"),
            convert("Convert to TOSCA 2.0", "tosca_2_0"),
        ],
    ]
}

fn on_selection(store: Store) -> Vec<Command> {
    let selection = store.selection_in_view();
    vec![
        command("Copy", "Ctrl+C", !selection.nodes.is_empty(), |store| {
            store.copied().into_iter().for_each(|yaml| store.host.with_value(|host| host.copy(&yaml)))
        }),
        command("Cut", "Ctrl+X", store.is_editable() && !selection.nodes.is_empty(), |store| {
            store.copied().into_iter().for_each(|yaml| store.host.with_value(|host| host.copy(&yaml)));
            store.cut();
        }),
        command("Duplicate", "Ctrl+D", store.is_editable() && !selection.nodes.is_empty(), Store::duplicate),
        command("Delete", "Del", store.is_editable() && !selection.is_empty(), Store::delete_in_view),
    ]
}

pub fn view(store: Store) -> Groups {
    let (is_open, preferences) = (store.status.get().is_open, store.preferences.get());
    let theme = |label, theme| {
        let choose = move |store: Store| store.preferences.update(|preferences| preferences.theme = Some(theme));
        Command {
            is_checked: Some(preferences.theme.unwrap_or(store.host_theme.get()) == theme),
            ..command(label, "", true, choose)
        }
    };
    let switch = |label, flag: fn(&mut Preferences) -> &mut bool| {
        let flip = move |store: Store| store.preferences.update(|preferences| *flag(preferences) ^= true);
        Command { is_checked: Some(*flag(&mut preferences.clone())), ..command(label, "", true, flip) }
    };
    let nested = command("Nest by hosting", "N", is_open, Store::toggle_nested);
    vec![
        vec![
            command("Commands and search…", "Ctrl+K", true, palette),
            command("Problems", "P", is_open, Store::show_problems),
        ],
        vec![
            command("Fit", "F", is_open, |store| store.view.fit()),
            command("Zoom in", "+", is_open, |store| store.view.zoom_by(1.25)),
            command("Zoom out", "−", is_open, |store| store.view.zoom_by(0.8)),
        ],
        vec![
            Command { is_checked: Some(store.lens.read().is_nested), ..nested },
            switch("Groups and policies", |preferences| &mut preferences.shows_groups),
            switch("Minimap", |preferences| &mut preferences.shows_minimap),
        ],
        vec![
            command("Deployment order", "", is_open, |store| store.show_insight(Insight::Waves(None))),
            command("Compare with the opened version", "", is_open, Store::compare_with_opened),
            command("Compare with a file…", "", is_open, |store| store.pick(true, Store::compare_with_files)),
        ],
        vec![theme("Light theme", Theme::Light), theme("Dark theme", Theme::Dark), theme("System theme", Theme::Auto)],
    ]
}

/// A switch for each relationship that is in use.
pub fn relationships(store: Store) -> Groups {
    let switch = |(label, count): (String, usize)| {
        let (is_shown, title) = (!store.lens.read().hidden.contains(&label), format!("{label} ({count})"));
        let flip = move |store: Store| {
            store.look_through(|lens| {
                if is_shown { lens.hidden.push(label.clone()) } else { lens.hidden.retain(|other| *other != label) }
            })
        };
        Command { is_checked: Some(is_shown), ..command(title, "", true, flip) }
    };
    let counts = store.read(|project| project.relationship_counts()).unwrap_or_default();
    vec![
        counts.into_iter().map(switch).collect(),
        vec![command("Show all", "", !store.lens.read().hidden.is_empty(), |store| {
            store.look_through(|lens| lens.hidden.clear())
        })],
    ]
}

pub fn arranging(store: Store) -> Vec<Command> {
    let count = if store.can_move() { store.selection.read().nodes.len() } else { 0 };
    let lines = [("left", true, 0.0), ("centres", true, 0.5), ("right", true, 1.0), ("top", false, 0.0)];
    let lines = lines.map(|(name, is_x, part)| (format!("Align {name}"), 2, Alignment::Line { is_x, part }));
    let spreads = [("across", true), ("down", false)]
        .map(|(name, is_x)| (format!("Space evenly {name}"), 3, Alignment::Spread { is_x }));
    lines
        .into_iter()
        .chain(spreads)
        .map(|(label, least, how)| command(label, "", count >= least, move |store| store.align(how)))
        .collect()
}

/// What can be done with one node.
pub fn on_node(store: Store, name: &str) -> Vec<Command> {
    let on = |label: &str, shortcut, is_enabled, act: fn(Store, String)| {
        let name = name.to_owned();
        command(label, shortcut, is_enabled, move |store| act(store, name.clone()))
    };
    let (details, substitutes) =
        store.peek(|project| (project.assistant().node(name), project.substitutes(name))).unwrap_or_default();
    let is_incomplete = details.iter().flat_map(|node| &node.requirements).any(|requirement| requirement.is_unfilled);
    let mut all = vec![
        on("Rename", "F2", store.is_editable(), |store, _| store.rename()),
        on("Change type…", "", store.is_editable(), |store, name| store.change_type(name, None)),
        on("Complete this node…", "", store.is_editable() && is_incomplete, |store, name| store.complete(&name)),
        on("Show what depends on it", "", true, |store, name| store.show_insight(Insight::Dependents(name))),
    ];
    all.extend(
        details
            .and_then(|node| node.type_item)
            .map(|item| command("Go to its type", "", true, move |store| store.show_type(item.clone()))),
    );
    all.extend(substitutes.into_iter().map(|flavour| {
        command(format!("Open {}, which stands in for it", flavour.label), "", true, move |store| {
            store.show_topology(&flavour.path)
        })
    }));
    all
}

/// For what is selected, or for the background at `at`.
pub fn context(store: Store, at: Option<Point>) -> Groups {
    let Selection { nodes, edges, .. } = store.selection.get_untracked();
    let own = match (&nodes[..], &edges[..]) {
        ([name], []) => on_node(store, name),
        ([], [edge]) => {
            let edge = edge.clone();
            vec![command("Rewire…", "", store.is_editable(), move |store| {
                store.choose_target(edge.source.clone(), edge.requirement.clone(), Some(edge.index), None)
            })]
        }
        ([], []) => {
            let add = move |store: Store| {
                store.choose("Add a node", None, move |store, search| {
                    type_choices(store.all_types(), search, move |store, name| store.add_and_focus(name, at))
                })
            };
            let paste = move |store: Store| {
                let host = store.host.get_value();
                store.when_read(async move { host.read_clipboard().await }, move |store, files, _| {
                    store.paste_text(&String::from_utf8_lossy(&files[0].1), at)
                });
            };
            return vec![
                vec![
                    command("Add a node…", "", store.is_editable(), add),
                    command("Paste", "Ctrl+V", store.is_editable(), paste),
                    command("Select all", "Ctrl+A", store.shows_topology(), Store::select_all),
                ],
                vec![
                    command("Fit", "F", true, |store| store.view.fit()),
                    command("Tidy the layout", "", store.can_move(), Store::tidy),
                ],
            ];
        }
        _ => arranging(store),
    };
    vec![own, on_selection(store)]
}

/// Commands, nodes to go to, and types to add.
pub fn palette(store: Store) {
    let menus = [context(store, None), edit(store), view(store), file(store)].concat().concat();
    let mut seen = std::collections::HashSet::new();
    let usable = menus
        .into_iter()
        .filter(|command| command.is_enabled && command.shortcut != "Ctrl+K" && seen.insert(command.label.clone()));
    let mut commands: Vec<_> = usable
        .map(|Command { label, shortcut, act, .. }| Choice {
            label,
            detail: String::new(),
            category: None,
            shortcut,
            act,
        })
        .collect();
    commands.push(Choice::new("Go to the YAML", "", |store| {
        store.show_tab(Tab::Yaml);
        store.focus_later(".cm-content");
    }));
    store.choose("Commands and search", None, move |store, search| {
        let scene = store.scene.get_untracked();
        let node = |card: &Arc<Card>| {
            let name = card.name.clone();
            Choice::new(&card.name, format!("Go to this {}", card.subtitle), move |store| store.go_to_node(&name))
                .of(card.category)
        };
        let types = if untrack(|| store.is_editable()) { store.all_types() } else { Vec::new() };
        let adding = type_choices(types, "", |store, name| store.add_and_focus(name, None))
            .into_iter()
            .map(|choice| Choice { label: format!("Add {}", choice.label), ..choice });
        let own = store
            .peek(|project| project.assistant().type_tree())
            .into_iter()
            .flatten()
            .flat_map(|(_, rows)| rows)
            .filter(|row| !row.is_built_in);
        let own = own.map(|row| {
            let detail = if let Item::Type(Kind::Node, _) = row.item {
                "Go to this node type".into()
            } else {
                format!("Go to this {}", row.item.noun())
            };
            Choice::new(row.name, detail, move |store| store.show_type(row.item.clone()))
        });
        let mut found: Vec<_> = commands
            .iter()
            .cloned()
            .chain(scene.cards.iter().map(node))
            .chain(adding)
            .chain(own)
            .filter(|choice| choice.matches(search))
            .collect();
        let wanted = search.trim().to_lowercase();
        found.sort_by_cached_key(|choice| {
            (choice.label.to_lowercase() != wanted, !choice.label.to_lowercase().contains(&wanted))
        });
        found
    });
}
