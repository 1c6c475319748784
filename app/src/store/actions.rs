//! What gestures, forms and menus do to the topology.

use leptos::prelude::*;
use tosca_core::internal::path::file_name;
use tosca_core::internal::{Alignment, Connect, Point, Questions, Selection, counted};
use tosca_core::report::{Class, Note, Place};
use tosca_core::{Op, Project, Refusal};

use super::{Dialog, Notice, Origin, Store, Tab};

impl Store {
    /// Applies operations and moves nodes as one step.
    pub fn apply(self, origin: Origin, mut ops: Vec<Op>, places: Vec<(String, Point)>) -> Result<(), Refusal> {
        let (moves, places) = self.moves(places);
        ops.extend(moves);
        self.change(origin, |project| project.apply_and_place(&ops, &places))
    }

    /// New positions: as operations if the file keeps them, and otherwise as they are. The nested view takes none.
    pub(super) fn moves(self, places: Vec<(String, Point)>) -> (Vec<Op>, Vec<(String, Point)>) {
        let written = |(node, at): (String, Point)| Op::MoveNode { node, x: at.rounded().x, y: at.rounded().y };
        if self.is_nested() {
            (Vec::new(), Vec::new())
        } else if self.status.with_untracked(|status| status.saves_layout) {
            (places.into_iter().map(written).collect(), Vec::new())
        } else {
            (Vec::new(), places)
        }
    }

    pub fn edit(self, op: Op) -> Result<(), Refusal> {
        self.apply(Origin::Form, vec![op], Vec::new())
    }

    pub fn move_nodes(self, nodes: &[String], by: Point) {
        let scene = self.scene.get_untracked();
        let places = nodes.iter().filter_map(|name| Some((name.clone(), scene.card(name)?.rect.corner() + by)));
        self.report("Nothing was moved", self.apply(Origin::Canvas, Vec::new(), places.collect()));
    }

    pub fn group_by_location(self) {
        self.preferences.update(|preferences| preferences.by_location ^= true);
        if self.preferences.get_untracked().by_location && untrack(|| self.can_move()) {
            self.tidy();
        }
    }

    pub fn import_locations(self) {
        self.report("Nothing was imported", self.change(Origin::Form, Project::import_locations));
    }

    pub fn tidy(self) {
        let tidied =
            if self.preferences.get_untracked().by_location { Project::tidied_by_location } else { Project::tidied };
        self.slowly("Laying out", move |store| {
            store.report(
                "Nothing was moved",
                store.apply(Origin::Canvas, Vec::new(), store.peek(tidied).unwrap_or_default()),
            );
            store.view.fit();
            if store.preferences.get_untracked().by_location {
                // The frames need room too.
                store.view.zoom_by(0.88);
            }
        });
    }

    /// Turning it on writes every position.
    pub fn set_saves_layout(self, on: bool) {
        let places = self.peek(|project| project.scene().positions()).unwrap_or_default();
        let moves: Vec<_> =
            places.into_iter().filter(|_| on).map(|(node, Point { x, y })| Op::MoveNode { node, x, y }).collect();
        let written = self.change(Origin::Form, |project| project.apply(&moves));
        self.write(|open| (open.saves_layout, open.layout_is_decided) = (on && written.is_ok(), true));
        self.publish();
        self.report("The layout cannot be saved in this file", written);
    }

    pub fn align(self, how: Alignment) {
        let places = self.scene.get_untracked().aligned(&self.selection.get_untracked().nodes, how);
        self.report("Nothing was moved", self.apply(Origin::Canvas, Vec::new(), places));
    }

    pub fn toggle_nested(self) {
        self.shows_types.set(false);
        self.look_through(|lens| lens.is_nested ^= true);
    }

    pub fn rename(self) {
        self.preferences.update(|preferences| preferences.right_open = true);
        self.focus_later(".node-name");
    }

    pub fn show_problems(self) {
        self.show_tab(Tab::Problems);
        self.focus_later(".problems .summary");
    }

    pub fn go_to_node(self, node: &str) {
        self.shows_types.set(false);
        self.select_and_show(node);
        self.view.focus_card(node);
    }

    pub fn select_and_show(self, node: &str) {
        self.select(Selection::node(node));
        self.view.bring_into_view(node);
    }

    /// Makes the wire, or asks what it leaves open, or says why it cannot be made.
    pub fn wire(self, wire: Connect) {
        let is_settled = |open: &Questions| {
            !wire.requirement.is_empty() && open.capabilities.is_empty() && open.properties.is_empty()
        };
        match self.peek(|project| project.assistant().questions(&wire)) {
            Some(Ok(open)) if is_settled(&open) => self.report("These were not connected", self.connect(&wire)),
            Some(Ok(_)) => self.dialog.set(Some(Dialog::Wire { wire, has_new_end: false })),
            Some(Err(reason)) => {
                self.complain(format!("`{}` cannot be connected to `{}`", wire.source, wire.target), reason)
            }
            None => {}
        }
    }

    pub fn connect(self, wire: &Connect) -> Result<(), Refusal> {
        let completed = self.peek(|project| Op::Connect(project.assistant().completed(wire)));
        self.apply(Origin::Canvas, completed.into_iter().collect(), Vec::new())?;
        self.say(&format!("Connected {} of {} to {}", wire.requirement, wire.source, wire.target));
        Ok(())
    }

    /// The indexes are those of the problems as they are shown, which typing may have left behind.
    pub fn apply_fix(self, diagnostic: usize, fix: usize) {
        let offered = || {
            let all = self.diagnostics.get_untracked();
            all.get(diagnostic).and_then(|found| Some((found.message.clone(), found.fixes.get(fix)?.title.clone())))
        };
        let shown = offered();
        self.settle();
        if offered() != shown {
            return self.complain("The fix was not applied", "The text has changed since it was offered");
        }
        self.report("The fix was not applied", self.change(Origin::Form, |project| project.apply_fix(diagnostic, fix)));
    }

    pub fn fix_all(self) {
        let mut count = 0;
        let fixed = self.change(Origin::Form, |project| {
            let fixed = project.fix(None);
            count = fixed.titles.len();
            Ok(fixed.paths)
        });
        match fixed {
            Ok(()) => self.tell(Notice::new(format!("Mended {}", counted(count, "problem")), "")),
            refused => self.report("Nothing was fixed", refused),
        }
    }

    pub fn convert(self, to: &str) {
        self.settle();
        let errors = || self.diagnostics.get_untracked().iter().filter(|found| found.class == Class::Error).count();
        let old_errors = errors();
        let mut notes = Vec::new();
        let converted = self.change(Origin::Form, |project| {
            let conversion = project.convert(to)?;
            notes = conversion.notes;
            Ok(conversion.paths)
        });
        if converted.is_err() {
            return self.report("Nothing was converted", converted);
        }
        let title = format!("Converted to {}", self.status.get_untracked().language.unwrap_or_default());
        let detail = match notes.len() {
            0 => "everything had an equivalent".into(),
            count => format!("{} could not be carried over unchanged", counted(count, "thing")),
        };
        let notice = match errors().saturating_sub(old_errors) {
            0 => Notice::new(title, detail),
            new => Notice::error(format!("{title}, with {}", counted(new, "new error")), detail),
        };
        let notice = notice.offering_undo("Undo the conversion");
        let item = |note: &Note| {
            let place = note.place.split('/').filter(|step| !step.is_empty());
            format!(
                "{} ({})",
                note.message,
                [file_name(&note.file)].into_iter().chain(place).collect::<Vec<_>>().join(" › ")
            )
        };
        self.tell(Notice { items: notes.iter().map(item).collect(), ..notice });
    }

    pub fn show_tab(self, tab: Tab) {
        self.tab.set(tab);
        self.preferences.update(|preferences| preferences.right_open = true);
    }

    /// Shows a place in the YAML pane, and on the canvas the node that is written there.
    pub fn go_to(self, place: Place) {
        self.settle();
        let at = |project: &Project| {
            project.selection_at(&place.file, project.source(&place.file)?.lines().editor_position(place.range.start))
        };
        if let Some(selection) = self.peek(at).flatten() {
            selection
                .nodes
                .iter()
                .chain(selection.edges.iter().map(|edge| &edge.source))
                .for_each(|node| self.view.bring_into_view(node));
            self.select(selection);
        }
        self.show_tab(Tab::Yaml);
        self.wanted_place.set(Some(place));
    }
}
