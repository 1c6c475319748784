//! Keeps the YAML pane in step with the project, both ways.
//!
//! CodeMirror keeps no line ends, so its text is never read back: only changes cross, as lines and
//! columns.

use leptos::prelude::*;
use serde::Deserialize;
use serde_json::json;
use tosca_core::Project;
use tosca_core::internal::{EditorChange, EditorPosition, Selection, Source, TextEdit};
use tosca_core::report::{Diagnostic, Place};
use wasm_bindgen::prelude::*;

use crate::host::{Editor, json, reason};
use crate::signals::refresh;
use crate::store::{Store, Tab};

/// More squiggles than this would only slow the pane down.
const MOST_SQUIGGLES: usize = 1000;

/// What the pane tells.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Message {
    Change { changes: Vec<EditorChange> },
    Cursor { at: EditorPosition },
    Complete { at: EditorPosition },
    Hover { at: EditorPosition },
    Define { at: EditorPosition },
    Fix { index: usize, fix: usize },
    Undo,
    Redo,
}

/// A selection, and the places that were marked for it.
type Marked = (Selection, Vec<Place>);

/// CodeMirror, and the listener that must live as long.
struct Mounted(Editor, #[expect(dead_code, reason = "the editor calls it")] Closure<dyn Fn(String) -> String>);

impl Drop for Mounted {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

#[derive(Clone, Copy)]
pub struct Pane {
    store: Store,
    mounted: RwSignal<Option<Mounted>, LocalStorage>,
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
            shown: StoredValue::new(None),
            follows_cursor: StoredValue::new(false),
        };
        let main = Memo::new(move |_| (store.opened.get(), store.read(|project| project.main().to_owned())));
        Effect::new(move || main.with(|_| _ = refresh(store.shown_file, None)));
        Effect::new(move |last: Option<Option<Marked>>| pane.update(last.flatten()));
        pane
    }

    fn path(self) -> Option<String> {
        self.store.read(|project| {
            self.store
                .shown_file
                .get()
                .filter(|path| project.source(path).is_some())
                .unwrap_or_else(|| project.main().into())
        })
    }

    /// What it returns is given back to it the next time.
    fn update(self, marked: Option<Marked>) -> Option<Marked> {
        let store = self.store;
        let editor = self.mounted.with(|mounted| Some(mounted.as_ref()?.0.clone()))?;
        let wanted = store.wanted_place.get();
        store.wanted_place.update_untracked(|wanted| *wanted = None);
        store.selection.track();
        let selected = store.read(Project::selected_places)?;
        // The pane goes to the file of what has just been selected.
        let is_new = marked.as_ref().is_none_or(|(selection, _)| *selection != store.selection.get_untracked())
            && !self.follows_cursor.get_value();
        if let Some(place) = wanted.as_ref().or(selected.first().filter(|_| is_new)) {
            refresh(store.shown_file, Some(place.file.clone()));
        }
        let (opened, path) = (store.opened.get(), self.path()?);
        let source = store.peek(|project| project.source(&path))?.unwrap_or_else(|| Source::new(""));
        match self.shown.get_value() {
            Some((was, old_path, old)) if was == opened && old_path == path && old == source => {}
            Some((was, old_path, old)) if was == opened && old_path == path => {
                let change = old.lines().edit_to_editor(&TextEdit::between(old.text(), source.text()));
                editor.apply(&json(&change), store.is_by_host.get_value());
            }
            _ => editor.reset(source.text()),
        }
        self.shown.set_value(Some((opened, path.clone(), source.clone())));
        editor.set_read_only(
            store.readonly.get()
                || source.bad_byte().is_some()
                || store.peek(|project| project.bytes(&path).is_none() || project.source(&path).is_none())?,
        );

        let range = |place: &Place| {
            let [from, to] = [place.range.start, place.range.end].map(|at| source.lines().editor_position(at));
            json!({"from": from, "to": to})
        };
        let diagnostics = store.diagnostics.get();
        let problem = |(index, found): (usize, &Diagnostic)| {
            let fixes: Vec<_> =
                found.fixes.iter().filter(|_| !store.readonly.get()).map(|fix| fix.title.replace('`', "")).collect();
            json!({
                "index": index,
                "range": range(&found.place),
                "severity": found.severity,
                "message": found.message,
                "help": found.help,
                "fixes": fixes,
            })
        };
        editor.lint(&json(
            &diagnostics
                .iter()
                .enumerate()
                .filter(|(_, found)| found.place.file == path)
                .take(MOST_SQUIGGLES)
                .map(problem)
                .collect::<Vec<_>>(),
        ));
        let mut places = selected;
        places.retain(|place| place.file == path);
        let scrolls =
            !self.follows_cursor.get_value() && wanted.is_none() && marked.is_none_or(|(_, marked)| marked != places);
        self.follows_cursor.set_value(false);
        editor.mark(&json(&places.iter().map(range).collect::<Vec<_>>()), scrolls);
        if let Some(place) = wanted {
            editor.go_to(&json(&range(&place)));
        }
        // A hidden pane cannot scroll, so it does when it is next shown.
        Some((store.selection.get_untracked(), if store.tab.get() == Tab::Yaml { places } else { Vec::new() }))
    }

    /// Returns the answer, if the message is a question.
    fn receive(self, message: &str) -> Option<serde_json::Value> {
        let (store, (opened, path, source)) = (self.store, self.shown.try_get_value()??);
        match serde_json::from_str(message) {
            Ok(Message::Change { changes }) if opened == store.opened.get_untracked() => {
                store.type_in(&path, &changes);
                self.shown.set_value(
                    store.peek(|project| project.source(&path)).flatten().map(|source| (opened, path, source)),
                );
            }
            Ok(Message::Cursor { at }) => {
                let selection = store.peek(|project| project.selection_at(&path, at))??;
                if selection != store.selection.get_untracked() {
                    self.follows_cursor.set_value(true);
                    selection.nodes.iter().for_each(|node| store.view.include_by_panning(node));
                    store.select(selection);
                }
            }
            Ok(Message::Complete { at }) => {
                return store
                    .peek(|project| project.completions(&path, at))?
                    .map(|(from, options)| json!({"from": from, "options": options}));
            }
            Ok(Message::Hover { at }) => {
                let (place, title, text) = store.peek(|project| project.hover(&path, at))??;
                let [from, to] =
                    [place.range.start, place.range.end].map(|offset| source.lines().editor_position(offset));
                return Some(json!({"range": {"from": from, "to": to}, "title": title, "text": text}));
            }
            Ok(Message::Define { at }) => {
                store.settle();
                store.go_to(store.peek(|project| project.definition(&path, at))??);
                return Some(true.into());
            }
            Ok(Message::Fix { index, fix }) => store.apply_fix(index, fix),
            Ok(Message::Undo) => _ = store.undo(),
            Ok(Message::Redo) => _ = store.redo(),
            _ => {}
        }
        None
    }

    /// CodeMirror is fetched when a file is first open.
    pub fn view(self) -> impl IntoView {
        let (store, parent) = (self.store, NodeRef::<leptos::html::Div>::new());
        let is_wanted =
            Memo::new(move |was: Option<&bool>| was == Some(&true) || store.status.with(|status| status.is_open));
        Effect::new(move || {
            let (true, Some(parent), host) = (is_wanted.get(), parent.get(), store.host.get_value()) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                let listener =
                    Closure::<dyn Fn(String) -> String>::new(move |message: String| json(&self.receive(&message)));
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
            let option = |path: String| {
                view! {
                    <option value=path.clone() prop:selected=Some(&path) == shown.as_ref()>
                        {path.clone()}
                    </option>
                }
            };
            let options = paths.into_iter().map(option).collect_view();
            let choose = move |event| {
                self.store.settle();
                self.store.shown_file.set(Some(event_target_value(&event)));
            };
            Some(view! {
                <select aria-label="File shown" on:change=choose>
                    {options}
                </select>
            })
        }
    }
}
