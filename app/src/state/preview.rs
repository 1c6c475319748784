//! What a thumbnail shows of a workspace. It is stored with each one, so the start screen need not open any.

use serde::{Deserialize, Serialize};
use tosca_analysis::dialect::Category;
use tosca_core::Project;
use tosca_diagram::layout::Point;
use tosca_diagram::scene::Scene;
use tosca_diagram::views::{Filter, View};
use tosca_ide::{summary, type_tree};

/// More would be specks, and a preview is stored at every change.
const MOST_TILES: usize = 60;
const MOST_ROUTED: usize = 25;
/// Enough to fill a line.
const MOST_NAMES: usize = 6;

#[derive(Default, Serialize, Deserialize)]
pub struct Preview {
    /// The middle of each card.
    pub tiles: Vec<(Point, Category)>,
    /// SVG path data.
    pub lines: Vec<String>,
    pub language: Option<String>,
    /// Such as "3 nodes".
    pub size: String,
    /// Those of its first nodes, or types.
    pub names: Vec<String>,
}

impl Preview {
    pub fn of(project: &Project) -> Self {
        // Routing a large topology only for its thumbnail would hold up the page.
        let is_small = project.topology().graph.nodes.len() <= MOST_ROUTED;
        let scene = if is_small { project.scene() } else { project.placed() };
        Self::of_scene(project, &scene)
    }

    /// In the view that it opens on, however long that takes.
    pub fn of_first_view(project: &Project) -> Self {
        Self::of_scene(project, &project.fresh_scene(&Filter::of(View::first_for(project.topology().graph))))
    }

    fn of_scene(project: &Project, scene: &Scene) -> Self {
        let language = summary::language(project.topology()).map(String::from);
        if scene.cards.is_empty() {
            return Self { language, ..Self::of_types(project) };
        }
        let tiles = scene.cards.iter().take(MOST_TILES).map(|card| (card.rect.center(), card.category));
        Self {
            tiles: tiles.collect(),
            lines: scene.links.iter().take(2 * MOST_TILES).map(|link| link.route.path.clone()).collect(),
            language,
            size: plural!(project.topology().graph.nodes.len(), "{count} node", "{count} nodes"),
            names: scene.cards.iter().take(MOST_NAMES).map(|card| card.name.clone()).collect(),
        }
    }

    /// A library shows its node types, two to a row.
    fn of_types(project: &Project) -> Self {
        let rows = type_tree::type_tree(project.topology()).into_iter().flat_map(|(_, rows)| rows);
        let own: Vec<_> = rows.filter(|row| !row.is_built_in).collect();
        let place = |index: usize| Point::new((index % 2) as f64 * 270.0, (index / 2) as f64 * 150.0);
        let categories = own.iter().filter_map(|row| row.category).take(MOST_TILES / 6);
        Self {
            tiles: categories.enumerate().map(|(index, category)| (place(index), category)).collect(),
            size: if own.is_empty() {
                plural!(0, "{count} node", "{count} nodes")
            } else {
                plural!(own.len(), "{count} type", "{count} types")
            },
            names: own.iter().take(MOST_NAMES).map(|row| row.label.clone()).collect(),
            ..Self::default()
        }
    }
}
