//! Making workflows, and adding and wiring their steps.

use leptos::prelude::*;
use tosca_analysis::model::{Ending, Item};
use tosca_core::Op;
use tosca_diagram::layout::Point;
use tosca_ide::operations::Transition;
use tosca_ide::selection::Selection;
use tosca_ide::wiring::Offer;
use tosca_ide::workflows::{self, NewStep};

use super::{edits, folds, questions};
use crate::protocol::Origin;
use crate::state::{App, Ask, Choice, Notice};

const MOST_CHOICES: usize = 80;

/// The port of a step that a wire starts from, and the wire's place among that step's if it is being moved.
#[derive(Clone)]
pub struct Outlet {
    pub step: String,
    pub port: String,
    pub moved: Option<usize>,
}

impl Outlet {
    fn ending(&self) -> Ending {
        Ending::of_key(&self.port).unwrap_or_default()
    }

    fn linking(&self, app: App, to: &str) -> Vec<Op> {
        let workflow = untrack(|| app.display.workflow()).unwrap_or_default();
        let wire = Transition { workflow, from: self.step.clone(), to: to.into(), on: self.ending() };
        app.document.peek(|project| workflows::linking(project.topology().graph, wire, self.moved)).unwrap_or_default()
    }

    /// Each step, and what it offers a wire from here.
    pub fn offers(&self, app: App) -> Vec<(String, Offer)> {
        let workflow = untrack(|| app.display.workflow()).unwrap_or_default();
        let offers = app
            .document
            .peek(|project| workflows::offers(project.topology().graph, &workflow, &self.step, self.ending()));
        offers
            .and_then(Result::ok)
            .into_iter()
            .flatten()
            .map(|(step, offer)| (step, offer.map(|()| Vec::new())))
            .collect()
    }
}

pub fn show_workflow(app: App, name: &str) {
    edits::settle(app);
    app.display.uncover_canvas();
    edits::select(app, Selection::item(Item::workflow(name)));
}

pub fn can_add_workflow(app: App) -> bool {
    app.settings.offers("workflows")
        && app.document.is_editable()
        && app.document.read(|project| workflows::can_be_written(project.topology())) == Some(true)
}

/// Asks for a name. `from` is `deploy` or `undeploy`, if it is to start from that plan.
pub fn new_workflow(app: App, from: Option<String>) {
    let wanted = from.as_deref().unwrap_or("my_workflow");
    let name = app.document.peek(|project| workflows::free_name(project.topology().graph, wanted)).unwrap_or_default();
    let text = match &from {
        Some(from) => t!(
            app,
            "It gets a step for each of the plan's. Under the name `{from}` it takes the place of the order that the edges imply",
            from
        ),
        None => t!(app, "It starts without steps").into(),
    };
    let add = move |app: App, name: &str| {
        edits::edit(app, Op::AddWorkflow { name: name.trim().into(), from: from.clone() })?;
        show_workflow(app, name.trim());
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "New workflow"), t!(app, "Create"), add)
            .telling(text, Vec::new())
            .with_field(t!(app, "Name"), name),
    );
}

pub fn link(app: App, outlet: &Outlet, to: &str) {
    let linked = edits::apply(app, Origin::Canvas, outlet.linking(app, to), Vec::new());
    if linked.is_ok() {
        app.dialogs.say(&t!(app, "{to} follows {port} of {step}", to, port = outlet.port, step = outlet.step));
    }
    app.dialogs.report(t!(app, "These steps were not linked"), linked);
}

/// Each adds a step, and wires it to the outlet as one edit.
fn new_steps(app: App, outlet: Option<&Outlet>, search: &str) -> Vec<Choice> {
    let workflow = untrack(|| app.display.workflow()).unwrap_or_default();
    let near = outlet.map(|outlet| outlet.step.as_str());
    let found = app
        .document
        .peek(|project| workflows::new_steps(project.topology().graph, &workflow, near, search, MOST_CHOICES));
    let choice = |NewStep { name, label, detail, op }| {
        let outlet = outlet.cloned();
        Choice::new(label, detail, move |app| {
            let wire = outlet.iter().flat_map(|outlet| outlet.linking(app, &name));
            let added = edits::apply(app, Origin::Canvas, [op.clone()].into_iter().chain(wire).collect(), Vec::new());
            if added.is_ok() {
                edits::pick(app, Selection::default());
                folds::uncover(app, &name);
                edits::pick(app, Selection::node(&name));
                app.viewport.include_by_panning(&name);
                app.viewport.focus_card(&name);
            }
            app.dialogs.report(t!(app, "The step was not added"), added);
        })
    };
    found.into_iter().flatten().map(choice).collect()
}

pub fn choose_new(app: App, outlet: Option<Outlet>, at: Option<Point>) {
    let title = outlet.as_ref().map_or(t!(app, "Add a step").into(), |outlet| {
        t!(app, "New step for `{port}` of `{step}`", port = outlet.port, step = outlet.step)
    });
    questions::choose(app, title, at, move |app, search| new_steps(app, outlet.as_ref(), search));
}

/// Offers the steps that can follow, and then new ones. With `among`, only those steps.
pub fn choose_next(app: App, outlet: Outlet, among: Option<Vec<String>>, at: Option<Point>) {
    let mut offers = outlet.offers(app);
    offers.retain(|(step, offer)| offer.is_ok() && among.as_ref().is_none_or(|among| among.contains(step)));
    questions::choose(
        app,
        t!(app, "The step for `{port}` of `{step}`", port = outlet.port, step = outlet.step),
        at,
        move |app, search| {
            let existing = offers.iter().map(|(step, _)| {
                let (outlet, to) = (outlet.clone(), step.clone());
                Choice::new(step, t!(app, "A step of this workflow"), move |app| {
                    link(app, &outlet, &to);
                    app.viewport.focus_card(&outlet.step);
                })
            });
            let new = among.is_none().then(|| new_steps(app, Some(&outlet), search)).into_iter().flatten();
            let new = new.map(|choice| Choice { label: t!(app, "New: {label}", label = choice.label), ..choice });
            existing.filter(|choice| choice.matches(search)).chain(new).collect()
        },
    );
}

/// Says which written workflows have no step for a node that has just been added.
pub(super) fn point_out_workflows(app: App, node: &str) {
    let names = app.document.peek(|project| workflows::leaving_out(project.topology().graph, node)).unwrap_or_default();
    let Some(first) = names.first().cloned() else { return };
    let listed = tosca_analysis::diagnostic::listed(names.iter().map(String::as_str), t!(app, "and"));
    let notice =
        Notice::new(t!(app, "No step acts on `{node}` yet", node), t!(app, "It is left out of {listed}", listed));
    app.dialogs.tell(notice.offering(t!(app, "Show the workflow"), move |app| show_workflow(app, &first)));
}
