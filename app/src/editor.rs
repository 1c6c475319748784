//! Keeps the YAML pane in step with the project, both ways.
//!
//! CodeMirror keeps no line ends, so its text is never read back: only changes cross, as lines and
//! columns.

use leptos::prelude::*;
use serde::Deserialize;
use serde_json::json;
use tosca_core::internal::{EditorChange, EditorPosition, Source, TextEdit};
use tosca_core::report::Place;
use wasm_bindgen::prelude::*;

use crate::host::{Editor, json, reason};
use crate::store::{Store, refresh};

/// More squiggles than this would only slow the pane down.
const MOST_SQUIGGLES: usize = 1000;

/// What the pane tells.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Message {
    Change { changes: Vec<EditorChange> },
    Cursor { at: EditorPosition },
    Undo,
    Redo,
}

/// CodeMirror, and the listener that must live as long.
struct Mounted(Editor, #[expect(dead_code, reason = "the editor calls it")] Closure<dyn Fn(String)>);

impl Drop for Mounted {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

#[derive(Clone, Copy)]
pub struct Pane {
    store: Store,
    mounted: RwSignal<Option<Mounted>, LocalStorage>,
    /// The file that the user chose, if not the main one.
    chosen: RwSignal<Option<String>>,
    /// What CodeMirror holds: of which workspace, which file, and its text.
    shown: StoredValue<Option<(u32, String, Source)>>,
    /// The selection came from the cursor, so the text must not scroll to it.
    follows_cursor: StoredValue<bool>,
}

impl Pane {
    pub fn new(store: Store) -> Self {
        let pane = Self {
            store,
            mounted: RwSignal::new_local(None),
            chosen: RwSignal::new(None),
            shown: StoredValue::new(None),
            follows_cursor: StoredValue::new(false),
        };
        let main = Memo::new(move |_| (store.opened.get(), store.read(|project| project.main().to_owned())));
        Effect::new(move || main.with(|_| _ = refresh(pane.chosen, None)));
        Effect::new(move |last: Option<Option<Vec<Place>>>| pane.update(last.flatten()));
        pane
    }

    fn path(self) -> Option<String> {
        self.store.read(|project| {
            self.chosen.get().filter(|path| project.source(path).is_some()).unwrap_or_else(|| project.main().into())
        })
    }

    /// Returns the places that it marked, which is given back to it as `marked` the next time.
    fn update(self, marked: Option<Vec<Place>>) -> Option<Vec<Place>> {
        let store = self.store;
        let editor = self.mounted.with(|mounted| Some(mounted.as_ref()?.0.clone()))?;
        let (wanted, line) = (store.wanted_place.get(), store.wanted_line.get());
        if let Some(place) = wanted.as_ref().or(line.as_ref()) {
            refresh(self.chosen, Some(place.file.clone()));
            store.wanted_place.update_untracked(|wanted| *wanted = None);
        }
        let (opened, path) = (store.opened.get(), self.path()?);
        let source = store.peek(|project| project.source(&path))?.unwrap_or_else(|| Source::new(""));
        match self.shown.get_value() {
            Some((was, old_path, old)) if was == opened && old_path == path && old == source => {}
            Some((was, old_path, old)) if was == opened && old_path == path => {
                editor.apply(&json(&old.lines().edit_to_editor(&TextEdit::between(old.text(), source.text()))))
            }
            _ => editor.reset(source.text()),
        }
        self.shown.set_value(Some((opened, path.clone(), source.clone())));
        editor.set_read_only(
            store.readonly.get()
                || store.peek(|project| project.bytes(&path).is_none() || project.source(&path).is_none())?,
        );

        let range = |place: &Place| json!({"from": source.lines().editor_position(place.range.start), "to": source.lines().editor_position(place.range.end)});
        let diagnostics = store.diagnostics.get();
        let here = diagnostics.iter().filter(|found| found.place.file == path).take(MOST_SQUIGGLES);
        editor.lint(&json(&here.map(|found| json!({"range": range(&found.place), "severity": found.severity, "message": found.message, "help": found.help})).collect::<Vec<_>>()));

        store.selection.track();
        store.tab.track();
        let mut places = store.peek(tosca_core::Project::selected_places)?;
        places.extend(line.filter(|_| store.shows_types.get()));
        store.wanted_line.update_untracked(|line| *line = None);
        places.retain(|place| place.file == path);
        let scrolls = !self.follows_cursor.get_value() && wanted.is_none() && marked.as_ref() != Some(&places);
        self.follows_cursor.set_value(false);
        editor.mark(&json(&places.iter().map(range).collect::<Vec<_>>()), scrolls);
        if let Some(place) = wanted {
            editor.go_to(&json(&range(&place)));
        }
        Some(places)
    }

    fn receive(self, message: &str) {
        let (store, Some((opened, path, _))) = (self.store, self.shown.get_value()) else { return };
        match serde_json::from_str(message) {
            Ok(Message::Change { changes }) if opened == store.opened.get_untracked() => {
                store.type_in(&path, &changes);
                self.shown.set_value(
                    store.peek(|project| project.source(&path)).flatten().map(|source| (opened, path, source)),
                );
            }
            Ok(Message::Cursor { at }) => {
                let Some(selection) = store.peek(|project| project.selection_at(&path, at)).flatten() else { return };
                if selection != store.selection.get_untracked() {
                    self.follows_cursor.set_value(true);
                    selection.nodes.iter().for_each(|node| store.view.include_by_panning(node));
                    store.select(selection);
                }
            }
            Ok(Message::Undo) => _ = store.undo(),
            Ok(Message::Redo) => _ = store.redo(),
            _ => {}
        }
    }

    /// CodeMirror is fetched when a file is first open.
    pub fn view(self) -> impl IntoView {
        let (store, parent) = (self.store, NodeRef::<leptos::html::Div>::new());
        let is_wanted =
            Memo::new(move |was: Option<&bool>| was == Some(&true) || store.status.with(|status| status.is_open));
        Effect::new(move || {
            let (true, Some(parent), host) = (is_wanted.get(), parent.get(), store.host.get_value()) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                let listener = Closure::<dyn Fn(String)>::new(move |message: String| self.receive(&message));
                match host.create_editor(&parent, listener.as_ref()).await {
                    Ok(editor) => drop(self.mounted.try_set(Some(Mounted(editor.unchecked_into(), listener)))),
                    Err(error) if !self.mounted.is_disposed() => {
                        store.complain("The YAML editor could not be loaded", reason(&error))
                    }
                    Err(_) => {}
                }
            });
        });
        view! { <div class="editor" node_ref=parent></div> }
    }

    /// A choice of file, when there are several.
    pub fn chooser(self) -> impl IntoView {
        let paths = Memo::new(move |_| {
            let mut paths = self.store.read(|project| project.assistant().documents()).unwrap_or_default();
            paths.extend(self.path().filter(|path| !paths.contains(path)));
            (paths, self.path())
        });
        move || {
            let (paths, shown) = Some(paths.get()).filter(|(paths, _)| paths.len() > 1)?;
            let option = |path: String| view! { <option value=path.clone() prop:selected=Some(&path) == shown.as_ref()>{path.clone()}</option> };
            let options = paths.into_iter().map(option).collect_view();
            let choose = move |event| {
                self.store.settle();
                self.chosen.set(Some(event_target_value(&event)));
            };
            Some(view! { <select aria-label="File shown" on:change=choose>{options}</select> })
        }
    }
}
