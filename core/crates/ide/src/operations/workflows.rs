//! Making a workflow, and putting its steps in an order.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Ending, Item, Workflow};
use tosca_syntax::hashed::{HashMap, IndexSet};
use tosca_syntax::yaml::{Node, Step, Value};

use super::items::{self, address, home};
use super::{Texts, Transition, missing, write};
use crate::{plan, workflows};

pub(super) fn add(topology: Topology<'_>, name: &str, from: Option<&str>) -> Result<Texts, Refusal> {
    if !workflows::can_be_written(topology) {
        let language = topology.graph.rules().title;
        return Err(Cause::InvalidPath.because(format!("{language} has no workflows that are made of steps")));
    }
    let steps = from.map_or(Ok(Value::map([])), |from| plan::as_steps(topology, from))?;
    items::add(topology.graph, &Item::workflow(name), None, Value::map([("steps", steps)]))
}

/// Which steps can follow one ending of a step. Hover, drop and `link_steps` all ask it.
pub(crate) struct Linking<'a> {
    workflow: &'a Workflow,
    from: &'a str,
    on: Ending,
    /// The step itself, and all that come before it.
    earlier: IndexSet<&'a str>,
}

impl<'a> Linking<'a> {
    pub fn new(graph: &'a Graph, workflow: &str, from: &'a str, on: Ending) -> Result<Self, Refusal> {
        home(graph, &Item::Step(workflow.into(), from.into()))?;
        let workflow = graph.workflow(workflow).ok_or_else(|| missing(&Item::workflow(workflow)))?;
        let mut before = HashMap::<&str, Vec<&str>>::default();
        for step in &workflow.steps {
            step.next.iter().for_each(|next| before.entry(next).or_default().push(&step.name));
        }
        let mut earlier = IndexSet::from_iter([from]);
        let mut next = 0;
        while let Some(name) = earlier.get_index(next) {
            earlier.extend(before.get(name).into_iter().flatten());
            next += 1;
        }
        Ok(Self { workflow, from, on, earlier })
    }

    pub fn check(&self, to: &str) -> Result<(), Refusal> {
        let from = self.from;
        let mut present = self.workflow.step(from).into_iter().flat_map(|step| step.transitions());
        let reason = match present.find(|(_, name)| name.text == to) {
            _ if from == to => "a step cannot follow itself".into(),
            Some((ending, _)) if ending == self.on => format!("`{to}` follows `{from}` already"),
            _ if self.earlier.contains(to) => format!("`{to}` comes before `{from}`, so this would close a cycle"),
            _ => return Ok(()),
        };
        Err(Cause::DoesNotFit.because(reason))
    }
}

pub(super) fn link(graph: &Graph, Transition { workflow, from, to, on }: &Transition) -> Result<Texts, Refusal> {
    let linking = Linking::new(graph, workflow, from, *on)?;
    home(graph, &Item::Step(workflow.clone(), to.clone()))?;
    linking.check(to)?;
    let (document, base) = home(graph, &Item::Step(workflow.clone(), from.clone()))?;
    let list = address(document, &base, &[on.key().into()])?;
    let changes = match list.node.filter(|node| !node.is_null()) {
        // One name can stand without a list.
        Some(only) if only.list().is_none() => list.set(Value::list([Value::of(only), to.as_str().into()]).in_flow()),
        written => {
            let end = Step::Index(written.map_or(0, |list| list.items().len()));
            address(document, &base, &[on.key().into(), end])?.set(to.as_str().into())
        }
    };
    write(document, &changes)
}

pub(super) fn unlink(graph: &Graph, Transition { workflow, from, to, on }: &Transition) -> Result<Texts, Refusal> {
    let (document, base) = home(graph, &Item::Step(workflow.clone(), from.clone()))?;
    let unlinked = without_mentions(document, &base, *on, to)?;
    let unlinked =
        unlinked.ok_or_else(|| Cause::UnknownEdge.because(format!("`{to}` is not in `{}` of `{from}`", on.key())))?;
    Ok(Texts::from([(document.path.clone(), unlinked.source)]))
}

/// The steps that led to it no longer do.
pub(super) fn remove_step(graph: &Graph, workflow: &str, name: &str) -> Result<Texts, Refusal> {
    let item = Item::Step(workflow.into(), name.into());
    let (document, base) = home(graph, &item)?;
    let mut edited: Option<Document> = None;
    for step in graph.workflow(workflow).into_iter().flat_map(|workflow| &workflow.steps) {
        for (ending, _) in step.transitions().filter(|(_, next)| next.text == name && step.name.text != name) {
            let path = graph.new_path(&item.named(&step.name), document);
            edited = without_mentions(edited.as_ref().unwrap_or(document), &path, ending, name)?.or(edited);
        }
    }
    let document = edited.as_ref().unwrap_or(document);
    write(document, &Vec::from_iter(address(document, &base, &[])?.remove()))
}

/// The file without `name` among what follows the step at `step`. `None` if it is not there.
fn without_mentions(document: &Document, step: &[Step], on: Ending, name: &str) -> Result<Option<Document>, Refusal> {
    let mut edited: Option<Document> = None;
    loop {
        let now = edited.as_ref().unwrap_or(document);
        let list = address(now, step, &[on.key().into()])?;
        let is_it = |node: &Node| node.scalar().is_some_and(|text| text == name);
        let removal = match list.node.map_or(&[][..], Node::items).iter().position(is_it) {
            Some(index) => address(now, step, &[on.key().into(), Step::Index(index)])?.remove(),
            None => list.remove().filter(|_| list.node.is_some_and(is_it)),
        };
        let Some(source) = removal.map(|change| write(now, &[change])).transpose()?.into_iter().flatten().next() else {
            return Ok(edited);
        };
        edited = Some(document.reread(source.1, Some(document.dialect)));
    }
}
