//! A workflow as cards and wires: a card for each step, with a port for each way that it can end.

use tosca_analysis::dialect::Category;
use tosca_analysis::graph::{EdgeId, Graph};
use tosca_analysis::model::{Activity, Ending, Workflow, WorkflowStep};
use tosca_syntax::hashed::{HashMap, IndexMap};

use super::sketch::Sketch;
use super::{Filter, Fold};
use crate::layout::{Point, Rect};
use crate::scene::look::Line;
use crate::scene::{
    BESIDE_TEXT, Card, Connector, Form, Frame, HEIGHT, Handle, LEAST_WIDTH, MOST_WIDTH, NOTE_HEIGHT, PortState,
    Problems, text,
};

const GAP: Point = Point::new(40.0, 60.0);
/// The activities that a card lists.
const MOST_NOTES: usize = 5;

pub(super) fn sketch(graph: &Graph, workflow: &Workflow, problems: &Problems, filter: &Filter) -> Sketch {
    let mut sketch = Sketch { gap: GAP, ..Sketch::default() };
    let mut by_target = IndexMap::<_, Vec<_>>::default();
    for (index, step) in workflow.steps.iter().enumerate() {
        // A step without a target stays by itself.
        by_target
            .entry(step.focus.target.as_deref().filter(|_| filter.groups_steps).ok_or(index))
            .or_default()
            .push((index, step));
    }
    let mut card_of = HashMap::default();
    for (target, steps) in by_target {
        let mut cards = steps.iter().map(|(index, step)| step_card(graph, step, *index, problems));
        let Some(target) = target.ok().filter(|_| steps.len() > 1) else {
            cards.for_each(|card| _ = card_of.insert(card.name.clone(), sketch.add_card(card, None)));
            continue;
        };
        let fold = Fold::Steps(target.into());
        let title = text::title(target, steps[0].0);
        if filter.toggled.contains(&fold) {
            let frame = Frame { rect: Rect::default(), category: category(graph, steps[0].1), title, fold: Some(fold) };
            let frame = sketch.add_frame(frame, None);
            cards.for_each(|card| _ = card_of.insert(card.name.clone(), sketch.add_card(card, Some(frame))));
        } else if let Some(mut group) = cards.next() {
            for card in cards {
                group.errors += card.errors;
                group.warnings += card.warnings;
                group.alike.push(card.name);
            }
            (group.title, group.fold, group.notes) = (title, Some(fold), Vec::new());
            let group = sketch
                .add_card(group.compacted(Form::Compact, &plural!(steps.len(), "{count} step", "{count} steps")), None);
            card_of.extend(steps.iter().map(|(_, step)| (step.name.to_string(), group)));
        }
    }
    let transitions =
        workflow.steps.iter().flat_map(|step| step.transitions().enumerate().map(move |next| (step, next)));
    let connectors = transitions.filter_map(|(step, (index, (ending, next)))| {
        let succeeds = ending == Ending::Success;
        Some(Connector {
            id: EdgeId {
                source: step.name.to_string(),
                index,
                requirement: ending.key().into(),
                target: next.to_string(),
            },
            bundled: Vec::new(),
            source: *card_of.get(&*step.name)?,
            target: *card_of.get(&**next)?,
            line: if succeeds { Line::Success } else { Line::Failure },
            is_broken: false,
            kind: ending.key().replace('_', " "),
            is_standard: true,
            from: Some(Handle::Port(ending.key().into())),
            to: None,
            holds: succeeds,
        })
    });
    sketch.connectors = Connector::bundled(connectors);
    sketch
}

fn category(graph: &Graph, step: &WorkflowStep) -> Category {
    step.focus.target.as_ref().and_then(|name| graph.find(name)).map_or(Category::Other, |node| graph.category(node))
}

fn step_card(graph: &Graph, step: &WorkflowStep, index: usize, problems: &Problems) -> Card {
    let subject = [&step.focus.target, &step.focus.requirement].into_iter().flatten().map(|name| &**name);
    let subject = subject.collect::<Vec<_>>().join(" · ");
    let subject = if step.focus.condition.is_some() { t!("{subject}, if its filter holds", subject) } else { subject };
    let note = |activity: &Activity| match activity {
        Activity::Call { operation, .. } => t!("call {operation}", operation),
        Activity::Inline { workflow, .. } => t!("inline {workflow}", workflow),
        Activity::Delegate { workflow, .. } => t!("delegate {workflow}", workflow),
        Activity::SetState(state) => t!("set state {state}", state),
    };
    let mut notes: Vec<_> = step.activities.iter().map(note).collect();
    if notes.len() > MOST_NOTES {
        let rest = notes.drain(MOST_NOTES - 1..).len();
        notes.push(plural!(rest, "and {count} more", "and {count} more"));
    }
    let widths =
        notes.iter().chain([&subject]).map(|line| text::width(line, 11.5)).chain([text::width(&step.name, 14.0)]);
    let width = (widths.fold(0.0, f64::max) + BESIDE_TEXT).clamp(LEAST_WIDTH, MOST_WIDTH).ceil();
    let lines = notes.len() + usize::from(!subject.is_empty());
    let size = Point::new(width, HEIGHT + NOTE_HEIGHT * lines.saturating_sub(1) as f64);
    let outlet = |ending: Ending| {
        (ending.key(), if step.transitions().any(|(own, _)| own == ending) { PortState::Used } else { PortState::Free })
    };
    let mut card = Card::new(&step.name, category(graph, step), size).with_outlets(&Ending::ALL.map(outlet));
    card.title = text::title(&step.name, index);
    card.subtitle = text::shortened(&subject, 11.5, width - BESIDE_TEXT);
    card.notes = notes.iter().map(|note| text::shortened(note, 11.5, width - BESIDE_TEXT)).collect();
    card.type_name = [subject].into_iter().chain(notes).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ");
    problems.count(step.span, &mut card);
    card
}
