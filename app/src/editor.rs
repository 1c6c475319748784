//! Keeps the YAML pane in step with the project, both ways.
//!
//! CodeMirror keeps no line ends, so its text is never read back: only changes cross, as lines and
//! columns.

use leptos::prelude::*;
use tosca_bridge::to_js;
use tosca_core::report::{Diagnostic, Place};
use tosca_ide::selection::{self, Selection};
use tosca_ide::{completion, summary, usages};
use tosca_syntax::source::{Source, TextEdit};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::actions::{edits, navigation, repairs};
use crate::host::{Editor, reason};
use crate::protocol::{PaneAnswer, PaneMessage, PaneUpdate, Squiggle, TextRange};
use crate::signals::refresh;
use crate::state::{App, Tab};

/// More squiggles than this would only slow the pane down.
const MOST_SQUIGGLES: usize = 1000;

/// A selection, and the places that were marked for it.
type Marked = (Selection, Vec<Place>);

type Listener = Closure<dyn Fn(Ts<PaneMessage>) -> Result<Ts<PaneAnswer>, JsError>>;

/// CodeMirror, and the listener that must live as long.
struct Mounted(Editor, #[expect(dead_code, reason = "the editor calls it")] Listener);

impl Drop for Mounted {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

#[derive(Clone, Copy)]
pub struct Pane {
    app: App,
    mounted: RwSignal<Option<Mounted>, LocalStorage>,
    /// What CodeMirror holds: of which workspace, which file, and its text.
    shown: StoredValue<Option<(u32, String, Source)>>,
    /// The selection came from the cursor, so the text must not scroll to it.
    follows_cursor: StoredValue<bool>,
}

impl Pane {
    pub fn new(app: App) -> Self {
        let pane = Self {
            app,
            mounted: RwSignal::new_local(None),
            shown: StoredValue::new(None),
            follows_cursor: StoredValue::new(false),
        };
        let main =
            Memo::new(move |_| (app.document.opened.get(), app.document.read(|project| project.main().to_owned())));
        Effect::new(move || main.with(|_| _ = refresh(app.display.shown_file, None)));
        Effect::new(move |last: Option<Option<Marked>>| pane.update(last.flatten()));
        pane
    }

    fn path(self) -> Option<String> {
        self.app.document.read(|project| {
            self.app
                .display
                .shown_file
                .get()
                .filter(|path| project.source(path).is_some())
                .unwrap_or_else(|| project.main().into())
        })
    }

    /// What it returns is given back to it the next time.
    fn update(self, marked: Option<Marked>) -> Option<Marked> {
        let app = self.app;
        let editor = self.mounted.with(|mounted| Some(mounted.as_ref()?.0.clone()))?;
        let wanted = app.display.wanted_place.get();
        app.display.wanted_place.update_untracked(|wanted| *wanted = None);
        app.selection.track();
        let selected = app
            .document
            .read(|project| project.current().map(|now| selection::selected_places(now, &project.view().selection)))?
            .unwrap_or_default();
        // The pane goes to the file of what has just been selected.
        let is_new = marked.as_ref().is_none_or(|(selection, _)| *selection != app.selection.get_untracked())
            && !self.follows_cursor.get_value();
        if let Some(place) = wanted.as_ref().or(selected.first().filter(|_| is_new)) {
            refresh(app.display.shown_file, Some(place.file.clone()));
        }
        let opened = app.document.opened.get();
        let path = self.path()?;
        let source = app.document.peek(|project| project.source(&path))?.unwrap_or_else(|| Source::new(""));
        let change = match self.shown.get_value() {
            Some((was, old_path, old)) if was == opened && old_path == path => {
                (old != source).then(|| old.lines().edit_to_editor(&TextEdit::between(old.text(), source.text())))
            }
            _ => {
                editor.reset(source.text());
                None
            }
        };
        self.shown.set_value(Some((opened, path.clone(), source.clone())));
        editor.set_read_only(
            app.document.readonly.get()
                || source.bad_byte().is_some()
                || app.document.peek(|project| project.bytes(&path).is_none() || project.source(&path).is_none())?,
        );

        let range = |place: &Place| range_of(&source, place);
        let squiggle = |(index, found): (usize, &Diagnostic)| {
            let fixes =
                found.fixes.iter().filter(|_| !app.document.readonly.get()).map(|fix| fix.title.replace('`', ""));
            Squiggle {
                index,
                range: range(&found.place),
                severity: found.severity,
                message: found.message.clone(),
                help: found.help.clone(),
                fixes: fixes.collect(),
            }
        };
        let diagnostics = app.document.diagnostics.get();
        let here = diagnostics.iter().enumerate().filter(|(_, found)| found.place.file == path);
        let mut places = selected;
        places.retain(|place| place.file == path);
        let scrolls =
            !self.follows_cursor.get_value() && wanted.is_none() && marked.is_none_or(|(_, marked)| marked != places);
        self.follows_cursor.set_value(false);
        editor.update(to_js(&PaneUpdate {
            change,
            is_by_host: app.document.is_by_host.get_value(),
            squiggles: here.take(MOST_SQUIGGLES).map(squiggle).collect(),
            marked: places.iter().map(range).collect(),
            scrolls,
        }));
        if let Some(place) = wanted {
            editor.go_to(to_js(&range(&place)));
        }
        // A hidden pane cannot scroll, so it does when it is next shown.
        Some((app.selection.get_untracked(), if app.display.tab.get() == Tab::Yaml { places } else { Vec::new() }))
    }

    /// Returns the answer, if the message is a question.
    fn receive(self, message: PaneMessage) -> Option<PaneAnswer> {
        let app = self.app;
        let (opened, path, source) = self.shown.try_get_value()??;
        match message {
            PaneMessage::Change { changes } if opened == app.document.opened.get_untracked() => {
                edits::type_in(app, &path, &changes);
                let typed = app.document.peek(|project| project.source(&path)).flatten();
                self.shown.set_value(typed.map(|source| (opened, path, source)));
            }
            PaneMessage::Change { .. } => {}
            PaneMessage::Cursor { at } => {
                let selection =
                    app.document.peek(|project| selection::selection_at(project.current()?, &path, at))??;
                if selection != app.selection.get_untracked() {
                    self.follows_cursor.set_value(true);
                    let drawn = selection.as_drawn();
                    edits::select(app, selection);
                    drawn.nodes.iter().for_each(|node| app.viewport.include_by_panning(node));
                }
            }
            PaneMessage::Complete { at } => {
                let (from, options) =
                    app.document.peek(|project| completion::completions(project.topology(), &path, &source, at))??;
                return Some(PaneAnswer::Completions { from, options });
            }
            PaneMessage::Hover { at } => {
                let (place, title, text) =
                    app.document.peek(|project| usages::hover(project.current()?, &path, at))??;
                return Some(PaneAnswer::Hover { range: range_of(&source, &place), title, text });
            }
            PaneMessage::Define { at } => {
                edits::settle(app);
                navigation::go_to(
                    app,
                    app.document.peek(|project| usages::definition(project.current()?, &path, at))??,
                );
                return Some(PaneAnswer::Defined);
            }
            PaneMessage::Fix { index, fix } => repairs::apply_fix(app, index, fix),
            PaneMessage::Undo if app.settings.offers("undo") => _ = edits::undo(app),
            PaneMessage::Redo if app.settings.offers("redo") => _ = edits::redo(app),
            PaneMessage::Undo | PaneMessage::Redo => {}
        }
        None
    }

    /// CodeMirror is fetched when a file is first open.
    pub fn view(self) -> impl IntoView {
        let app = self.app;
        let parent = NodeRef::<leptos::html::Div>::new();
        let is_wanted = Memo::new(move |was: Option<&bool>| {
            was == Some(&true) || app.document.status.with(|status| status.is_open)
        });
        Effect::new(move || {
            let (true, Some(parent), host) = (is_wanted.get(), parent.get(), app.host.get_value()) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                let listener = Listener::new(move |message: Ts<PaneMessage>| {
                    Ok(to_js(&self.receive(message.to_rust()?).unwrap_or(PaneAnswer::Nothing)))
                });
                match host.create_editor(&parent, listener.as_ref()).await {
                    Ok(editor) => drop(self.mounted.try_set(Some(Mounted(editor.unchecked_into(), listener)))),
                    Err(error) if !self.mounted.is_disposed() => {
                        app.dialogs.complain(t!(app, "The YAML editor could not be loaded"), reason(&error))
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
            let mut paths =
                self.app.document.read(|project| summary::documents(project.topology())).unwrap_or_default();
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
                edits::settle(self.app);
                self.app.display.shown_file.set(Some(event_target_value(&event)));
            };
            Some(view! {
                <select aria-label=t!(self.app, "File shown") on:change=choose>
                    {options}
                </select>
            })
        }
    }
}

fn range_of(source: &Source, place: &Place) -> TextRange {
    let lines = source.lines();
    TextRange { from: lines.editor_position(place.range.start), to: lines.editor_position(place.range.end) }
}
