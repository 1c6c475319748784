//! Adding and removing any item, and setting any value inside one.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::{Address, Document};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Name, Part};
use tosca_syntax::yaml::{Step, Value};

use super::{Texts, check_name, find, memberships, missing, nodes, wiring, workflows, write};

pub(super) fn home<'g>(graph: &'g Graph, item: &Item) -> Result<(&'g Document, Vec<Step>), Refusal> {
    graph.home(item).ok_or_else(|| missing(item))
}

pub(super) fn address<'d>(document: &'d Document, base: &[Step], path: &[Step]) -> Result<Address<'d>, Refusal> {
    let names = path.iter().filter_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
    names.into_iter().try_for_each(|name| check_name(name))?;
    document.address(&[base, path].concat()).map_err(|reason| Cause::InvalidPath.because(reason))
}

/// Refuses an item whose name is taken, or cannot be one.
pub fn check_new(graph: &Graph, item: &Item) -> Result<(), Refusal> {
    match item {
        Item::Part(Part::Node | Part::Group | Part::Relationship, name) => return nodes::check_free(graph, name),
        Item::Part(_, name) | Item::Step(_, name) | Item::Type(_, name) => check_name(name)?,
        _ => {}
    }
    match graph.home(item) {
        Some(_) => Err(Cause::NameTaken.because(format!("the {item} exists already"))),
        None => Ok(()),
    }
}

pub(super) fn add(graph: &Graph, item: &Item, file: Option<&str>, body: Value) -> Result<Texts, Refusal> {
    if matches!(item, Item::Edge(..)) {
        return Err(Cause::InvalidOperation.because("an edge is made with `connect`"));
    }
    check_new(graph, item)?;
    if let (Item::Part(Part::Node, _), Some(type_name)) = (item, body.to_json()["type"].as_str()) {
        nodes::check_type(graph, type_name)?;
    }
    let sources = &graph.types.sources;
    let document = match file.filter(|_| matches!(item, Item::Type(..))) {
        Some(path) => sources.own().find(|document| document.path == path).map(|document| &**document),
        None if let Item::Step(workflow, _) = item => Some(home(graph, &Item::workflow(workflow))?.0),
        None => Some(&**sources.main()),
    };
    let document = document
        .ok_or_else(|| Cause::UnknownFile.because(format!("`{}` is not imported", file.unwrap_or_default())))?;
    write(document, &address(document, &graph.new_path(item, document), &[])?.set(body))
}

pub(super) fn remove(graph: &Graph, item: &Item) -> Result<Texts, Refusal> {
    let (document, base) = home(graph, item)?;
    match (item, graph.edge_of(item)) {
        (Item::File, _) => Err(Cause::InvalidOperation.because("a file is removed with `remove_file`")),
        (Item::Part(Part::Node, name), _) => nodes::remove(graph, find(graph, name)?),
        (Item::Step(workflow, step), _) => workflows::remove_step(graph, workflow, step),
        (_, Some(edge)) => wiring::disconnect(graph, edge.source, &edge.need.name, None, Some(edge.index)),
        _ => {
            let mut changes = match item {
                Item::Part(Part::Group, name) => memberships::leave(document, name, graph.collectives(Part::Policy)),
                _ => Vec::new(),
            };
            changes.extend(address(document, &base, &[])?.remove());
            write(document, &changes)
        }
    }
}

pub(super) fn set(graph: &Graph, item: &Item, path: &[Step], value: Value) -> Result<Texts, Refusal> {
    let (document, base) = home(graph, item)?;
    if path.is_empty() {
        return Err(Cause::InvalidPath.because("the path is empty"));
    }
    let Some(edge) = graph.edge_of(item).filter(|_| document.rules().has_ports) else {
        return write(document, &address(document, &base, path)?.set(value));
    };
    let written = edge.assignment.relationship.as_deref();
    let type_key = [Step::from("type")];
    let has_more = written.is_some_and(|written| written.body.entries().len() > 1);
    if path == type_key && value.text().is_some_and(|name| graph.relationships.contains_key(name)) {
        return match has_more {
            true => {
                Err(Cause::InvalidOperation
                    .because("a relationship template has its own values; clear this edge's first"))
            }
            false => write(document, &address(document, &base, &[])?.set(value)),
        };
    }
    match (&edge.need.relationship_template, &edge.need.relationship_name) {
        _ if path == type_key => {}
        (Some(template), _) => {
            return Err(
                Cause::SharedValue.because(format!("this edge uses the template `{}`; change that", template.name))
            );
        }
        // Other tools want the type beside the values.
        (None, Some(name)) if written.is_none() => {
            let typed = write(document, &address(document, &base, &type_key)?.set(name.as_str().into()))?;
            let typed = document.reread(typed[&document.path].clone(), Some(document.dialect));
            return write(&typed, &address(&typed, &base, path)?.set(value));
        }
        _ => {}
    }
    write(document, &address(document, &base, path)?.set(value))
}

pub(super) fn unset(graph: &Graph, item: &Item, path: &[Step]) -> Result<Texts, Refusal> {
    let (document, base) = home(graph, item)?;
    if path.is_empty() {
        return Err(Cause::InvalidPath.because("the path is empty"));
    }
    if let Some(change) = address(document, &base, path)?.remove() {
        return write(document, &[change]);
    }
    let origin = graph.template_of(item).and_then(|template| template.copy.as_ref());
    let holds = |origin: &&Name| {
        graph
            .home(&item.named(origin))
            .is_some_and(|(document, base)| address(document, &base, path).is_ok_and(|at| at.node.is_some()))
    };
    match origin.filter(holds) {
        Some(origin) => {
            Err(Cause::SharedValue
                .because(format!("this is copied from `{origin}`, so it cannot be removed here alone")))
        }
        None => Ok(Texts::new()),
    }
}
