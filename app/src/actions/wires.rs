//! Making a wire: between nodes, or in a workflow between steps.

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::{Op, Project, Refusal};
use tosca_diagram::layout::Point;
use tosca_diagram::scene::{Card, Handle};
use tosca_ide::operations::Connect;
use tosca_ide::wiring::{self, Offer, Questions};

use super::steps::{self, Outlet};
use super::{edits, new_nodes, questions};
use crate::protocol::Origin;
use crate::state::{App, Choice, Dialog};
use crate::viewport::LooseEnd;

fn in_workflow(app: App, source: &str, port: &str, moved: Option<usize>) -> Option<Outlet> {
    untrack(|| app.display.workflow()).map(|_| Outlet { step: source.into(), port: port.into(), moved })
}

/// What each node or step offers a wire, by its name.
pub(super) fn offers(
    app: App,
    source: &str,
    port: Option<&str>,
    index: Option<usize>,
) -> Result<HashMap<String, Offer>, Refusal> {
    if let Some(outlet) = in_workflow(app, source, port.unwrap_or_default(), index) {
        return Ok(outlet.offers(app).into_iter().collect());
    }
    let named = |project: &Project| {
        let names = project.topology().graph.names().map(String::from);
        Ok(names.zip(wiring::offers(project.topology(), source, port, index)?).collect())
    };
    app.document.peek(named).unwrap_or_else(|| Ok(HashMap::new()))
}

/// Lights up the cards that a wire could end at. One that stands for several fits if any of them does.
pub fn start(app: App, source: &str, handle: &Handle, index: Option<usize>) {
    match offers(app, source, handle.name(), index) {
        Ok(offers) => {
            let of_card = |card: &Arc<Card>| {
                let own = card.heads().filter_map(|name| offers.get(name)).min_by_key(|offer| offer.is_err());
                own.cloned().unwrap_or_else(|| Err(String::new()))
            };
            app.viewport
                .offers
                .set(Some(Arc::new(app.display.scene.get_untracked().cards.iter().map(of_card).collect())));
        }
        Err(refusal) => {
            app.viewport.cancel();
            app.dialogs.complain(t!(app, "No wire can start here"), refusal.reason);
        }
    }
}

/// A wire was let go on a card. If that stands for several, it asks which is meant.
pub fn drop_on_card(app: App, dropped: Connect) {
    let Some(card) = app.display.scene.with_untracked(|scene| scene.card(&dropped.target).cloned()) else { return };
    let outlet = in_workflow(app, &dropped.source, &dropped.requirement, dropped.index);
    let port = Some(dropped.requirement.as_str()).filter(|port| !port.is_empty());
    let offers = offers(app, &dropped.source, port, dropped.index).unwrap_or_default();
    let fitting: Vec<_> = card.heads().filter(|name| offers.get(*name).is_some_and(Result::is_ok)).cloned().collect();
    let is_settled = card.alike.is_empty() || fitting.is_empty();
    let at = app.viewport.camera.get_untracked().screen(card.rect.center()) + app.viewport.client_rect().corner();
    match outlet {
        Some(outlet) if is_settled => steps::link(app, &outlet, &dropped.target),
        Some(outlet) => steps::choose_next(app, outlet, Some(fitting), Some(at)),
        None if is_settled => wire(app, dropped),
        None => {
            questions::choose(app, t!(app, "Which of `{title}`?", title = card.title), Some(at), move |_, search| {
                let choice = |target: &String| {
                    let chosen = Connect { target: target.clone(), ..dropped.clone() };
                    Choice::new(target, "", move |app| wire(app, chosen.clone())).of(card.category)
                };
                fitting.iter().map(choice).filter(|choice| choice.matches(search)).collect()
            })
        }
    }
}

/// A wire was let go over the background.
pub fn drop_on_background(app: App, end: LooseEnd) {
    let at = app.viewport.camera.get_untracked().screen(end.at) + app.viewport.client_rect().corner();
    match in_workflow(app, &end.source, &end.requirement, end.index) {
        Some(outlet) => steps::choose_new(app, Some(outlet), Some(at)),
        None => new_nodes::choose_new_target(app, end, at),
    }
}

/// Wiring without a pointer: offers what fits, and then what could be added.
pub fn choose_target(app: App, source: String, port: String, index: Option<usize>, at: Option<Point>) {
    match in_workflow(app, &source, &port, index) {
        Some(outlet) => steps::choose_next(app, outlet, None, at),
        None => new_nodes::choose_target(app, source, port, index, at),
    }
}

/// Makes the wire, or asks what it leaves open, or says why it cannot be made.
pub fn wire(app: App, wire: Connect) {
    let is_settled =
        |open: &Questions| !wire.requirement.is_empty() && open.capabilities.is_empty() && open.properties.is_empty();
    match app.document.peek(|project| wiring::questions(project.topology(), &wire)) {
        Some(Ok(open)) if is_settled(&open) => {
            app.dialogs.report(t!(app, "These were not connected"), connect(app, &wire))
        }
        Some(Ok(_)) => app.dialogs.dialog.set(Some(Dialog::Wire { wire, has_new_end: false })),
        Some(Err(reason)) => app.dialogs.complain(
            t!(app, "`{source}` cannot be connected to `{target}`", source = wire.source, target = wire.target),
            reason,
        ),
        None => {}
    }
}

pub fn connect(app: App, wire: &Connect) -> Result<(), Refusal> {
    let completed = app.document.peek(|project| Op::Connect(wiring::completed(project.topology(), wire)));
    edits::apply(app, Origin::Canvas, completed.into_iter().collect(), Vec::new())?;
    app.dialogs.say(&t!(
        app,
        "Connected {requirement} of {source} to {target}",
        requirement = wire.requirement,
        source = wire.source,
        target = wire.target
    ));
    Ok(())
}
