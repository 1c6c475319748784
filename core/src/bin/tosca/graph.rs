//! `tosca graph`: one view of a topology, in one format.

use tosca_core::{Project, pictures};
use tosca_diagram::graph_text::{self, Network};
use tosca_diagram::views::{Filter, View};
use tosca_diagram::{report, svg};

use crate::commands::pretty;
use crate::{GraphFormat, GraphView};

pub fn graph(project: &Project, view: GraphView, format: GraphFormat) -> String {
    let graph = project.topology().graph;
    let filter = Filter::of(match view {
        GraphView::Topology | GraphView::Order => View::Topology,
        GraphView::Overview => View::Overview,
        GraphView::Nested => View::Nested,
    });
    // Graphviz and Mermaid do their own layout, so only what the overview folds makes a difference to them.
    let network = || {
        if view == GraphView::Overview { Network::drawn(&project.scene_through(&filter)) } else { Network::of(graph) }
    };
    match format {
        GraphFormat::Json => pretty(&report::graph(graph, &project.scene_through(&filter))),
        GraphFormat::Dot => graph_text::dot(&network()),
        GraphFormat::Mermaid => graph_text::mermaid(&network()),
        GraphFormat::Svg => svg::svg(&pictures::picture_of(project, &filter, view == GraphView::Order)),
    }
}
