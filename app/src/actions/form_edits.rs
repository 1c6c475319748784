//! Edits that show what they will do before they do it, and what a field offers beside typing.

use leptos::prelude::*;
use tosca_analysis::diagnostic::Cause;
use tosca_analysis::model::Item;
use tosca_core::{Op, Refusal};
use tosca_diagram::layout::Point;
use tosca_diagram::placement;
use tosca_ide::forms::{self, Field, FunctionChoice};
use tosca_ide::selection::Selection;
use tosca_ide::usages::{self, Referrer};
use tosca_ide::{Edit, complete_node, operations, vocabulary};
use tosca_syntax::source::path;

use super::{edits, navigation, offered_types, opening, questions};
use crate::protocol::Origin;
use crate::state::{App, Ask, Choice, Notice, Tab};

const MOST_FUNCTIONS: usize = 80;

/// Asks first, if anything else refers to what is selected.
pub fn delete(app: App, selection: &Selection) {
    edits::settle(app);
    let items = selection.items();
    let selection = selection.clone();
    let referrers = app.document.peek(|project| usages::referrers(project.topology(), &items)).unwrap_or_default();
    // The wires to a step go with it as plainly as its own do.
    if referrers.is_empty() || !selection.steps.is_empty() {
        return app.dialogs.report(t!(app, "Nothing was deleted"), remove(app, &selection));
    }
    let title = match &items[..] {
        [only] => deletion_of(app, only),
        _ => plural!(app, items.len(), "Delete {count} node?", "Delete {count} nodes?"),
    };
    confirm_deletion(app, title, referrers, move |app| remove(app, &selection));
}

pub(super) fn deletion_of(app: App, item: &Item) -> String {
    t!(app, "Delete the {item}?", item = vocabulary::titled(item))
}

fn confirm_deletion(
    app: App,
    title: String,
    referrers: Vec<Referrer>,
    delete: impl Fn(App) -> Result<(), Refusal> + Send + Sync + 'static,
) {
    let line = |Referrer { place, is_removed, .. }| {
        format!("{place}: `{}`", if is_removed { t!(app, "goes too") } else { t!(app, "stays, as an error") })
    };
    let text = plural!(app, referrers.len(), "It is named in {count} place", "It is named in {count} places");
    let ask = Ask::new(title, t!(app, "Delete"), move |app, _| delete(app));
    app.dialogs.ask(ask.telling(text, referrers.into_iter().map(line).collect()));
}

/// Gives a field what was typed in it.
pub fn fill(app: App, field: &Field, typed: &str) -> Result<(), Refusal> {
    let ops = field.editing(typed)?;
    if ops.is_empty() { Ok(()) } else { edits::apply(app, Origin::Form, ops, Vec::new()) }
}

/// Takes a field's value away. It asks first, if that is a member of a type and anything refers to it.
pub fn clear(app: App, field: &Field) {
    edits::settle(app);
    let ops = field.clearing();
    let clear = move |app: App| edits::apply(app, Origin::Form, ops.clone(), Vec::new());
    match app.document.peek(|project| usages::member_referrers(project.topology(), field)).flatten() {
        Some((name, referrers)) => confirm_deletion(app, t!(app, "Delete `{name}`?", name), referrers, clear),
        None => app.dialogs.report(t!(app, "It was not removed"), clear(app)),
    }
}

pub fn remove(app: App, selection: &Selection) -> Result<(), Refusal> {
    let ops = usages::removal(selection);
    edits::apply(app, Origin::Canvas, ops, Vec::new())?;
    app.dialogs.say(t!(app, "Deleted"));
    Ok(())
}

pub fn change_type(app: App, node: String, at: Option<Point>) {
    let title = t!(app, "A new type for `{node}`", node);
    let retype = move |app: App, type_name: &str| {
        let lost = offered_types::with_type(app, type_name, |topology| usages::lost_as(topology, &node, type_name))
            .unwrap_or_default();
        let op = Op::ChangeType { node: node.clone(), type_name: type_name.into() };
        let ops: Vec<_> = offered_types::importing(app, type_name).into_iter().chain([op]).collect();
        let change = move |app| edits::apply(app, Origin::Form, ops.clone(), Vec::new());
        if lost.is_empty() {
            return app.dialogs.report(t!(app, "The type was not changed"), change(app));
        }
        let ask = Ask::new(
            t!(app, "Make `{node}` a `{type_name}`?", node, type_name),
            t!(app, "Change type"),
            move |app, _| change(app),
        );
        app.dialogs
            .ask(ask.telling(t!(app, "That type does not have these, so they are removed. The rest is kept"), lost));
    };
    questions::choose(app, title, at, move |app, search| {
        offered_types::choices(app, offered_types::all(app), search, retype.clone())
    });
}

pub fn complete(app: App, node: &str) {
    edits::settle(app);
    let proposals = app.document.peek(|project| complete_node::complete(project.topology(), node)).unwrap_or_default();
    let sentences: Vec<_> = proposals.iter().map(|proposal| proposal.sentence.clone()).collect();
    if proposals.iter().all(|proposal| proposal.ops.is_empty()) {
        let reason = sentences.first().map_or(t!(app, "It has all that it requires"), String::as_str);
        return app.dialogs.tell(Notice::new(t!(app, "There is nothing to add to `{node}`", node), reason));
    }
    let added = proposals.iter().filter_map(|proposal| proposal.adds.as_ref());
    let places = placement::under_their_sources(&app.display.scene.get_untracked(), added);
    let ops: Vec<_> = proposals.into_iter().flat_map(|proposal| proposal.ops).collect();
    let apply = move |app: App, _: &str| {
        edits::apply(app, Origin::Canvas, ops.clone(), places.clone())?;
        places.iter().for_each(|(name, _)| app.viewport.include(name));
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "Complete `{node}`", node), t!(app, "Apply"), apply)
            .telling(t!(app, "This fills what it requires"), sentences),
    );
}

pub fn choose_function(app: App, field: Field, at: Point) {
    questions::choose(app, t!(app, "A function for `{name}`", name = field.name), Some(at), move |app, search| {
        let choice = |FunctionChoice { label, detail, ops }| {
            Choice::new(label, detail, move |app| {
                app.dialogs.report(
                    t!(app, "The value was not changed"),
                    edits::apply(app, Origin::Form, ops.clone(), Vec::new()),
                )
            })
        };
        let found =
            app.document.peek(|project| forms::function_choices(project.topology(), &field, search, MOST_FUNCTIONS));
        found.into_iter().flatten().map(choice).collect()
    });
}

/// The file and the artifact that names it undo as one.
pub fn attach(app: App, group: Field) {
    opening::pick(app, false, move |app, files| {
        let Some((name, bytes)) = files.into_iter().next() else { return };
        let attached = edits::commit(app, Origin::Form, |snapshot| {
            let (path, op) = forms::attaching(snapshot.main(), &group, path::file_name(&name))
                .ok_or_else(|| Cause::UnknownItem.because("it is no longer there"))?;
            Ok(operations::perform(snapshot, &[op])?.then(Edit::writing([(path, bytes)])))
        });
        app.dialogs.report(t!(app, "The file was not attached"), attached);
    });
}

/// Shows a type's page, its form and its text.
pub fn show_type(app: App, item: Item) {
    app.display.shows_table.set(false);
    app.display.shows_types.set(true);
    edits::select(app, Selection::item(item));
    navigation::show_tab(app, Tab::Yaml);
}
