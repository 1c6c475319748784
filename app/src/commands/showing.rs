//! The menus of the bar above the canvas: what it shows and hides.

use leptos::prelude::*;
use tosca_analysis::dialect::catalog;
use tosca_analysis::graph::edge_words;
use tosca_analysis::model::{Kind, Part};
use tosca_diagram::views::{self, Fold, View};

use crate::actions::{folds, steps, view_options};
use crate::state::{App, Command, Groups, command};

fn flip(list: &mut Vec<String>, name: &str) {
    match list.iter().position(|other| other == name) {
        Some(index) => _ = list.remove(index),
        None => list.push(name.into()),
    }
}

/// A switch for each relationship that is in use.
pub fn relationships(app: App) -> Groups {
    let hidden = app.display.filter.get().hidden;
    let switch = |(label, count): (String, usize)| Command {
        is_checked: Some(!hidden.contains(&label)),
        ..command(format!("{} ({count})", app.speak(|| edge_words(&label))), "", true, move |app| {
            view_options::look_through(app, |filter| flip(&mut filter.hidden, &label))
        })
    };
    let counts = app.document.read(|project| views::relationship_counts(project.topology().graph)).unwrap_or_default();
    let all = command(t!(app, "Show all"), "", !hidden.is_empty(), |app| {
        view_options::look_through(app, |filter| filter.hidden.clear())
    });
    vec![counts.into_iter().map(switch).collect(), vec![all]]
}

/// A switch for each node type that is in use, and in the overview one for each group.
pub fn shown_nodes(app: App) -> Groups {
    let filter = app.display.filter.get();
    let counts = app.document.read(|project| views::type_counts(project.topology().graph)).unwrap_or_default();
    let short = |name: &'_ str| catalog().display_name(Kind::Node, name).to_owned();
    let of_type = |(name, count): &(String, usize)| {
        let is_shared = counts.iter().filter(|(other, _)| short(other) == short(name)).count() > 1;
        let label = format!("{} ({count})", if is_shared { name.clone() } else { short(name) });
        let name = name.clone();
        Command {
            is_checked: Some(!filter.hidden_types.contains(&name)),
            ..command(label, "", true, move |app| {
                view_options::look_through(app, |filter| flip(&mut filter.hidden_types, &name))
            })
        }
    };
    let groups = app
        .document
        .read(|project| project.topology().graph.parts(Part::Group).map(|name| name.to_string()).collect::<Vec<_>>());
    let of_group = |name: String| {
        let label = t!(app, "{name} as one card", name);
        let fold = Fold::Group(name);
        Command {
            is_checked: Some(filter.toggled.contains(&fold)),
            ..command(label, "", true, move |app| folds::toggle(app, &fold))
        }
    };
    let all = command(t!(app, "Show every type"), "", !filter.hidden_types.is_empty(), |app| {
        view_options::look_through(app, |filter| filter.hidden_types.clear())
    });
    vec![
        counts.iter().map(of_type).chain([all]).collect(),
        groups.into_iter().flatten().filter(|_| filter.view == View::Overview).map(of_group).collect(),
    ]
}

pub fn workflows(app: App) -> Groups {
    let names = app.document.read(|project| {
        project.topology().graph.parts(Part::Workflow).map(|name| name.to_string()).collect::<Vec<_>>()
    });
    let shown = |name: String| Command {
        is_checked: Some(app.display.workflow().as_ref() == Some(&name)),
        ..command(name.clone(), "", true, move |app| steps::show_workflow(app, &name))
    };
    [vec![names.into_iter().flatten().map(shown).collect()], new_workflows(app)].concat()
}

pub(super) fn new_workflows(app: App) -> Groups {
    let new = |label: &str, from: Option<&'static str>| {
        command(label, "", steps::can_add_workflow(app), move |app| steps::new_workflow(app, from.map(String::from)))
            .named("workflows")
    };
    vec![vec![
        new(t!(app, "New workflow…"), None),
        new(t!(app, "New from the plan of deploy…"), Some("deploy")),
        new(t!(app, "New from the plan of undeploy…"), Some("undeploy")),
    ]]
}
