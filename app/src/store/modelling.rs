//! Edits that show what they will do before they do it, and what a field offers beside typing.

use leptos::prelude::*;
use tosca_core::internal::{
    Cause, Field, FunctionChoice, HEIGHT, Item, PaletteType, Point, Referrer, Selection, counted, path,
};
use tosca_core::{Op, Refusal};

use super::{Ask, Choice, Notice, Origin, Store};

const MOST_FUNCTIONS: usize = 80;

/// The types that a search finds, the best first.
pub fn type_choices(
    mut types: Vec<PaletteType>,
    search: &str,
    act: impl Fn(Store, &str) + Clone + Send + Sync + 'static,
) -> Vec<Choice> {
    types.retain(|entry| entry.matches(search));
    types.sort_by_cached_key(|entry| entry.rank(search));
    let choice = |PaletteType { name, label, description, category }| {
        let act = act.clone();
        Choice::new(label, description, move |store| act(store, &name)).of(category)
    };
    types.into_iter().map(choice).collect()
}

impl Store {
    pub fn all_types(self) -> Vec<PaletteType> {
        self.peek(|project| project.assistant().palette()).into_iter().flatten().flat_map(|group| group.types).collect()
    }

    /// Asks first, if anything else refers to what is selected.
    pub fn delete(self, selection: &Selection) {
        self.settle();
        let (items, selection) = (selection.items(), selection.clone());
        let referrers = self.peek(|project| project.assistant().referrers(&items)).unwrap_or_default();
        if referrers.is_empty() {
            return self.report("Nothing was deleted", self.remove(&selection));
        }
        let what = if let [only] = &items[..] { format!("the {only}") } else { counted(items.len(), "node") };
        self.confirm_deletion(&what, referrers, move |store| store.remove(&selection));
    }

    fn confirm_deletion(
        self,
        what: &str,
        referrers: Vec<Referrer>,
        delete: impl Fn(Store) -> Result<(), Refusal> + Send + Sync + 'static,
    ) {
        let line = |Referrer { place, is_removed }| {
            format!("{place}: `{}`", if is_removed { "goes too" } else { "stays, as an error" })
        };
        let text = format!("It is named in {}", counted(referrers.len(), "place"));
        let ask = Ask::new(format!("Delete {what}?"), "Delete", move |store, _| delete(store));
        self.ask(ask.telling(text, referrers.into_iter().map(line).collect()));
    }

    /// Gives a field what was typed in it.
    pub fn fill(self, field: &Field, typed: &str) -> Result<(), Refusal> {
        let ops = field.editing(typed)?;
        if ops.is_empty() { Ok(()) } else { self.apply(Origin::Form, ops, Vec::new()) }
    }

    /// Takes a field's value away. It asks first, if that is a member of a type and anything refers to it.
    pub fn clear(self, field: &Field) {
        self.settle();
        let ops = field.clearing();
        let clear = move |store: Store| store.apply(Origin::Form, ops.clone(), Vec::new());
        match self.peek(|project| project.assistant().member_referrers(field)).flatten() {
            Some((name, referrers)) => self.confirm_deletion(&format!("`{name}`"), referrers, clear),
            None => self.report("It was not removed", clear(self)),
        }
    }

    pub fn remove(self, selection: &Selection) -> Result<(), Refusal> {
        let ops =
            self.peek(|project| project.assistant().removal(&selection.items(), &selection.edges)).unwrap_or_default();
        self.apply(Origin::Canvas, ops, Vec::new())?;
        self.say("Deleted");
        Ok(())
    }

    pub fn change_type(self, node: String, at: Option<Point>) {
        let title = format!("A new type for `{node}`");
        let retype = move |store: Store, type_name: &str| {
            let lost = store.peek(|project| project.assistant().lost_as(&node, type_name)).unwrap_or_default();
            let op = Op::ChangeType { node: node.clone(), type_name: type_name.into() };
            if lost.is_empty() {
                return store.report("The type was not changed", store.edit(op));
            }
            let ask = Ask::new(format!("Make `{node}` a `{type_name}`?"), "Change type", move |store, _| {
                store.edit(op.clone())
            });
            store.ask(ask.telling("That type does not have these, so they are removed. The rest is kept", lost));
        };
        self.choose(title, at, move |store, search| type_choices(store.all_types(), search, retype.clone()));
    }

    pub fn complete(self, node: &str) {
        self.settle();
        let proposals = self.peek(|project| project.assistant().completion(node)).unwrap_or_default();
        if proposals.is_empty() {
            return self.tell(Notice::new(
                format!("There is nothing to add to `{node}`"),
                "No requirement is unfilled that a known type could fill",
            ));
        }
        let (sentences, scene) =
            (proposals.iter().map(|proposal| proposal.sentence.clone()).collect(), self.scene.get_untracked());
        // Each new node goes under the one that needs it.
        let mut places: Vec<(String, Point)> = Vec::new();
        for (new, source) in proposals.iter().filter_map(|proposal| proposal.adds.as_ref()) {
            let above = places
                .iter()
                .find(|(name, _)| name == source)
                .map(|(_, at)| *at)
                .or(scene.card(source).map(|card| card.rect.corner()));
            let mut at = scene.free_spot(above.unwrap_or_default() + Point::new(110.0, 1.5 * HEIGHT + 96.0));
            while places.iter().any(|(_, other)| other.distance(at) < 170.0) {
                at = scene.free_spot(at + Point::new(410.0, HEIGHT / 2.0));
            }
            places.push((new.clone(), at));
        }
        let ops: Vec<_> = proposals.into_iter().flat_map(|proposal| proposal.ops).collect();
        let apply = move |store: Store, _: &str| {
            store.apply(Origin::Canvas, ops.clone(), places.clone())?;
            places.iter().for_each(|(name, _)| store.view.include(name));
            Ok(())
        };
        self.ask(
            Ask::new(format!("Complete `{node}`"), "Apply", apply).telling("This fills what it requires", sentences),
        );
    }

    pub fn choose_function(self, field: Field, at: Point) {
        self.choose(format!("A function for `{}`", field.name), Some(at), move |store, search| {
            let choice = |FunctionChoice { label, detail, ops }| {
                Choice::new(label, detail, move |store| {
                    store.report("The value was not changed", store.apply(Origin::Form, ops.clone(), Vec::new()))
                })
            };
            let found = store.peek(|project| project.assistant().function_choices(&field, search, MOST_FUNCTIONS));
            found.into_iter().flatten().map(choice).collect()
        });
    }

    /// The file and the artifact that names it undo as one.
    pub fn attach(self, group: Field) {
        self.pick(false, move |store, files| {
            let Some((name, bytes)) = files.into_iter().next() else { return };
            let attached = store.change(Origin::Form, |project| {
                let (path, op) = project
                    .assistant()
                    .attaching(&group, path::file_name(&name))
                    .ok_or_else(|| Cause::UnknownItem.because("it is no longer there"))?;
                let paths = [project.apply(&[op])?, project.add_files(vec![(path, bytes)])].concat();
                project.join_last_steps();
                Ok(paths)
            });
            store.report("The file was not attached", attached);
        });
    }

    /// Shows a type's page, its form and its text.
    pub fn show_type(self, item: Item) {
        self.shows_types.set(true);
        self.select(Selection::item(item));
        self.show_tab(super::Tab::Yaml);
    }
}
