//! The command palette.

use std::sync::OnceLock;

use leptos::prelude::*;
use tosca_ide::search::{self, Findable};
use tosca_ide::summary::{self, NodeRow};
use tosca_ide::type_tree;
use tosca_syntax::sorted;

use super::showing::new_workflows;
use super::{context, edit, file, of_host, offered, orchestrators, view};
use crate::actions::{form_edits, navigation, new_nodes, offered_types, questions};
use crate::state::{App, Choice, Command, Tab};

/// Of each sort of thing that a search finds.
const MOST_FOUND: usize = 200;

fn found(all: &[Findable], wanted: &str) -> Vec<Choice> {
    let choice = |Findable { item, label, detail }: &Findable| {
        let item = item.clone();
        Choice::new(label, detail, move |app| navigation::go_to_item(app, item.clone()))
    };
    all.iter()
        .filter(|one| tosca_ide::wording::answers(wanted, [&one.label, &one.detail]))
        .take(MOST_FOUND)
        .map(choice)
        .collect()
}

/// Commands, things to go to by their names or their values, and types to add.
pub fn palette(app: App) {
    let menus = [
        context(app, None),
        vec![of_host(app, None)],
        edit(app),
        view(app),
        file(app),
        orchestrators(app),
        new_workflows(app),
    ];
    let menus = offered(app, menus.concat()).concat();
    let mut seen = std::collections::HashSet::new();
    let usable = menus
        .into_iter()
        .filter(|command| command.is_enabled && command.shortcut != "Ctrl+K" && seen.insert(command.label.clone()));
    let mut commands: Vec<_> = usable
        .map(|Command { label, shortcut, act, .. }| Choice {
            label,
            detail: String::new(),
            category: None,
            image: None,
            shortcut,
            act,
        })
        .collect();
    commands.push(Choice::new(t!(app, "Go to the YAML"), "", |app| {
        navigation::show_tab(app, Tab::Yaml);
        app.viewport.focus_later(".cm-content");
    }));
    let nodes = app.document.peek(|project| summary::nodes(project.topology())).unwrap_or_default();
    let named = app.document.peek(|project| search::named(project.topology())).unwrap_or_default();
    // They are worked out only once something has been typed.
    let values = OnceLock::new();
    questions::choose(app, t!(app, "Commands and search"), None, move |app, search| {
        let node = |row: &NodeRow| {
            let name = row.name.clone();
            Choice::new(&row.name, t!(app, "Go to this {noun}", noun = row.type_label), move |app| {
                navigation::go_to_node(app, &name)
            })
            .of(row.category)
        };
        let types = if untrack(|| app.document.is_editable()) { offered_types::all(app) } else { Vec::new() };
        let adding = offered_types::choices(app, types, "", |app, name| new_nodes::add_and_focus(app, name, None))
            .into_iter()
            .map(|choice| Choice { label: t!(app, "Add {noun}", noun = choice.label), ..choice });
        let own = app
            .document
            .peek(|project| type_tree::type_tree(project.topology()))
            .into_iter()
            .flatten()
            .flat_map(|(_, rows)| rows)
            .filter(|row| !row.is_built_in);
        let own = own.map(|row| {
            let detail = t!(app, "Go to this {noun}", noun = app.term(&row.item.noun()));
            Choice::new(row.name, detail, move |app| form_edits::show_type(app, row.item.clone()))
        });
        let mut all: Vec<_> = commands
            .iter()
            .cloned()
            .chain(nodes.iter().map(node))
            .chain(found(&named, search))
            .chain(adding)
            .chain(own)
            .filter(|choice| choice.matches(search))
            .collect();
        let wanted = search.trim().to_lowercase();
        sorted::sort_by_cached_key(&mut all, |choice| {
            (choice.label.to_lowercase() != wanted, !choice.label.to_lowercase().contains(&wanted))
        });
        if !wanted.is_empty() {
            all.extend(found(
                values.get_or_init(|| {
                    app.document.peek(|project| search::values(project.topology())).unwrap_or_default()
                }),
                search,
            ));
        }
        all
    });
}
