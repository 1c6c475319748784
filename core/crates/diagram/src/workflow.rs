//! A workflow as a picture: a box for each step, and an arrow to each that follows it.

use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part, WorkflowStep};
use tosca_syntax::yaml::Node;

use crate::layout::{self, Arrow, Point, Rect, Route};
use crate::scene::text;

const WIDTH: f64 = 232.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    pub bounds: Rect,
    /// Each has its name, its target, and then its activities.
    pub steps: Vec<(Rect, Vec<String>)>,
    /// Each says whether it is taken on failure.
    pub arrows: Vec<(Route, bool)>,
}

impl Flow {
    /// The height of a line in a step.
    pub const LINE: f64 = 18.0;
}

pub fn workflow(graph: &Graph, item: &Item) -> Option<Flow> {
    let Item::Part(Part::Workflow, name) = item else { return None };
    let workflow =
        graph.topologies().flat_map(|topology| &topology.workflows).find(|workflow| workflow.name.text == *name)?;
    let (document, path) = graph.home(item)?;
    let written = document.root.as_ref()?.at(&path)?.get("steps");
    let lines = |step: &WorkflowStep| {
        let activities =
            written.and_then(|steps| steps.get(&step.name)?.get("activities")).map_or(&[][..], Node::items);
        let activities = activities.iter().filter_map(Node::only_entry).map(|entry| {
            let what = entry.value.get("operation").or(entry.value.get("workflow")).unwrap_or(&entry.value);
            format!(
                "{} {}",
                entry.name().trim_end_matches("_operation").replace('_', " "),
                what.text().unwrap_or_default()
            )
        });
        let head = [
            step.name.to_string(),
            step.focus.target.as_ref().map(|target| format!("on {target}")).unwrap_or_default(),
        ];
        head.into_iter().chain(activities).map(|line| text::shortened(&line, 12.5, WIDTH - 24.0)).collect::<Vec<_>>()
    };
    let texts: Vec<_> = workflow.steps.iter().map(lines).collect();
    let sizes: Vec<_> = texts.iter().map(|lines| Point::new(WIDTH, 18.0 + Flow::LINE * lines.len() as f64)).collect();
    let mut arrows = Vec::new();
    for (from, step) in workflow.steps.iter().enumerate() {
        for (index, next) in step.next.iter().enumerate() {
            let to = workflow.steps.iter().position(|other| other.name.text == next.text);
            arrows.extend(to.map(|to| Arrow { from, to, hosts: index < step.successes }));
        }
    }
    let rects: Vec<_> =
        layout::arrange(&sizes, &arrows).into_iter().zip(sizes).map(|(corner, size)| Rect::new(corner, size)).collect();
    let route = |arrow: &Arrow| {
        let from = rects[arrow.from];
        let to = rects[arrow.to];
        (Route::curve(Point::new(from.center().x, from.bottom()), Point::new(to.center().x, to.y)), !arrow.hosts)
    };
    let arrows: Vec<_> = arrows.iter().map(route).collect();
    let bounds = Rect::holding(rects.iter().copied().chain(arrows.iter().map(|(route, _)| route.bounds)))
        .unwrap_or_default()
        .grown(24.0, 24.0);
    Some(Flow { bounds, arrows, steps: rects.into_iter().zip(texts).collect() })
}
