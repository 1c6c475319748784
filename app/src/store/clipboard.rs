//! Copying, cutting and pasting nodes, and where the pasted ones go.

use leptos::prelude::*;
use tosca_core::internal::{HEIGHT, Pasting, Point, Rect, Selection, counted};

use super::{Notice, Origin, Store};

/// Between pasted cards and their neighbours.
const GAP: f64 = 56.0;

impl Store {
    /// The selected nodes as YAML, if any are in view.
    pub fn copied(self) -> Option<String> {
        self.settle();
        let nodes = Some(untrack(|| self.selection_in_view()).nodes).filter(|nodes| !nodes.is_empty())?;
        self.peek(|project| project.assistant().copy(&nodes))
    }

    /// Removes the nodes that [`copied`](Self::copied) gives. Pasting them puts back all that goes with them.
    pub fn cut(self) {
        let nodes = untrack(|| self.selection_in_view()).nodes;
        let cut = self.change(Origin::Canvas, |project| project.cut(&nodes));
        if cut.is_ok() {
            self.say(&format!("Cut {}", counted(nodes.len(), "node")));
        }
        self.report("Nothing was cut", cut);
    }

    pub fn duplicate(self) {
        self.copied().into_iter().for_each(|yaml| _ = self.paste_nodes(&yaml, None));
    }

    /// Whether the text is node templates. `at` is the point of the drawing for their corner.
    pub fn paste_nodes(self, yaml: &str, at: Option<Point>) -> bool {
        self.settle();
        let Some(pasting) = self.peek(|project| project.pasting(yaml)).flatten() else { return false };
        let (moves, places) = self.moves(self.places_for(&pasting, at));
        let mut left_out = Vec::new();
        let pasted = self.change(Origin::Canvas, |project| {
            let pasted = project.paste(yaml, &moves, &places)?;
            left_out = pasted.left_out;
            Ok(pasted.paths)
        });
        if pasted.is_ok() {
            let names: Vec<_> = pasting.nodes.into_iter().map(|(name, _)| name).collect();
            self.shows_types.set(false);
            names.iter().for_each(|name| self.view.include(name));
            self.select(Selection::nodes(names));
        }
        self.report("Nothing was pasted", pasted);
        if !left_out.is_empty() {
            let title = format!("Pasted without {}", counted(left_out.len(), "reference"));
            let detail = "What held these is not in this topology, or has another target now";
            self.tell(Notice { items: left_out, ..Notice::error(title, detail) });
        }
        true
    }

    /// Nodes stand to one another as their originals do. Without a point, cut ones go back to their place if that is
    /// free, and others to the right of their row. The layout places those that have no original.
    fn places_for(self, pasting: &Pasting, at: Option<Point>) -> Vec<(String, Point)> {
        let scene = self.scene.get_untracked();
        let originals = || pasting.nodes.iter().filter_map(|(name, rect)| Some((name, (*rect)?)));
        let Some(all) = Rect::holding(originals().map(|(_, rect)| rect)) else {
            let under = |row: usize| Some(at? + Point::new(0.0, (HEIGHT + GAP) * row as f64));
            let rows = pasting.nodes.iter().enumerate();
            return rows.filter_map(|(row, (name, _))| Some((name.clone(), under(row)?))).collect();
        };
        let is_free = originals().all(|(_, rect)| scene.cards_in(rect).is_empty());
        let shift = match at {
            Some(at) => at - all.corner(),
            None if pasting.is_move && is_free => Point::default(),
            None => {
                let width = scene.bounds().unwrap_or_default().right() - all.x;
                let row = scene.cards_in(Rect { width, ..all }.grown(0.0, 30.0));
                let right = row.into_iter().map(|index| scene.cards[index].rect.right()).fold(all.right(), f64::max);
                Point::new(right + GAP - all.x, 0.0)
            }
        };
        originals().map(|(name, rect)| (name.clone(), rect.corner() + shift)).collect()
    }
}
