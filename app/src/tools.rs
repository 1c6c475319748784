//! All that the first drawing does not need: the bars, the panels, the gestures and the edits.
//!
//! The build cuts what only [`Calls`] leads to into a file of its own, which loads once the topology is drawn. Whatever
//! the frame or the canvas calls directly stays in the first file, with all that it calls in turn.

use js_sys::Promise;
use leptos::prelude::*;
use tosca_analysis::files::{Content, FileStore, Fingerprint};
use tosca_bridge::{Outcome, outcome};
use tosca_core::{Op, Project, Refusal};
use tosca_diagram::layout::Point;
use tosca_diagram::scene::Scene;
use tosca_ide::packaging::large_files;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;
use web_sys::{ClipboardEvent, KeyboardEvent};

use crate::actions::{course, edits, insights, opening, packages, planning, recents, wires, workspaces};
use crate::element::Designer;
use crate::host::{Host, Stored};
use crate::protocol::Origin;
use crate::shell::{self, FrameSlot};
use crate::state::{App, Preview, Workspace};

type ChooseTarget = fn(App, String, String, Option<usize>, Option<Point>);

/// The only ways from the first file into the second.
pub struct Calls {
    pub open: fn(FileStore, &str) -> Project,
    pub fingerprint: fn(&Content) -> Option<Fingerprint>,
    /// As JSON.
    pub preview: fn(&Project) -> Option<String>,
    pub fill: fn(App, FrameSlot) -> AnyView,
    pub on_key: fn(App, &KeyboardEvent),
    pub on_copy: fn(App, &ClipboardEvent),
    pub on_paste: fn(App, &ClipboardEvent),
    pub on_drop: fn(App, Promise),
    pub choose_target: ChooseTarget,
    pub make_plan: fn(App),
    pub insight: fn(App, &Scene) -> insights::Shown,
    pub spare_answer: fn(App),
    apply: fn(App, &str) -> Result<(), Refusal>,
    undo: fn(App) -> Result<(), Refusal>,
    redo: fn(App) -> Result<(), Refusal>,
    show_topology: fn(App, &str) -> Result<(), Refusal>,
    restore: fn(App, &Stored, bool) -> bool,
    open_link: fn(App, &str),
    ask_to_fetch: fn(App, String, bool),
    open_lesson: fn(App, String),
    start_lesson: fn(App, Vec<u8>) -> Promise,
}

#[wasm_split(tools)]
fn calls() -> &'static Calls {
    &Calls {
        open: Project::open_store,
        fingerprint: large_files::fingerprint,
        preview: |project| serde_json::to_string(&Preview::of(project)).ok(),
        fill: shell::fill,
        on_key: shell::on_key,
        on_copy: shell::on_copy,
        on_paste: shell::on_paste,
        on_drop: shell::offer_transfer,
        choose_target: wires::choose_target,
        make_plan: planning::make,
        insight: insights::shown,
        spare_answer: course::spare_answer,
        apply,
        undo: edits::undo,
        redo: edits::redo,
        show_topology: packages::switch_topology,
        restore,
        open_link,
        ask_to_fetch,
        open_lesson: course::open_lesson,
        start_lesson,
    }
}

fn apply(app: App, ops: &str) -> Result<(), Refusal> {
    let ops = Op::list_from_json(ops)?;
    edits::change(app, Origin::Api, |project| project.apply(&ops))
}

fn restore(app: App, stored: &Stored, is_by_user: bool) -> bool {
    let Some(workspace) = Workspace::restored(stored) else { return false };
    if is_by_user {
        workspaces::switch_to(app, Some(workspace));
    } else {
        workspaces::show(app, Some(workspace));
    }
    recents::take_titles(app);
    true
}

fn open_link(app: App, text: &str) {
    app.dialogs.report(t!(app, "The link cannot be opened"), opening::open_link(app, text));
}

fn ask_to_fetch(app: App, address: String, is_lesson: bool) {
    opening::ask_to_fetch(app, vec![address.clone()], move |app| {
        if is_lesson {
            course::open_lesson(app, address.clone())
        } else {
            app.host.with_value(|host| host.open_url(&address))
        }
    });
}

fn start_lesson(app: App, bytes: Vec<u8>) -> Promise {
    let starting = course::start_lesson(app, bytes);
    wasm_bindgen_futures::future_to_promise(async {
        starting.await;
        Ok(JsValue::UNDEFINED)
    })
}

/// The element's methods that need the second file. All the designers on a page share one.
#[wasm_bindgen]
pub struct Tools(&'static Calls);

#[wasm_bindgen]
impl Tools {
    /// `app/js/webassembly.ts` must have linked their file.
    pub async fn linked() -> Tools {
        Self(calls().await)
    }

    /// Fills the designer's bars and panels, and lets it take gestures. The notice of an earlier failure goes.
    pub fn equip(&self, designer: &Designer, has_failed_before: bool) {
        let app = designer.app;
        app.tools.set(Some(self.0));
        app.host.with_value(Host::touch);
        app.dialogs.notice.maybe_update(|notice| notice.take_if(|_| has_failed_before).is_some());
    }

    /// `ops` is JSON, so that a mistake in it gets the command line's message.
    pub fn apply(&self, designer: &Designer, ops: &str) -> Ts<Outcome> {
        outcome((self.0.apply)(designer.app, ops))
    }

    pub fn undo(&self, designer: &Designer) -> Ts<Outcome> {
        outcome((self.0.undo)(designer.app))
    }

    pub fn redo(&self, designer: &Designer) -> Ts<Outcome> {
        outcome((self.0.redo)(designer.app))
    }

    #[wasm_bindgen(js_name = showTopology)]
    pub fn show_topology(&self, designer: &Designer, path: &str) -> Ts<Outcome> {
        outcome((self.0.show_topology)(designer.app, path))
    }

    /// False if a later release stored it.
    pub fn restore(&self, designer: &Designer, stored: &Stored, is_by_user: bool) -> bool {
        (self.0.restore)(designer.app, stored, is_by_user)
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, designer: &Designer, text: &str) {
        (self.0.open_link)(designer.app, text);
    }

    #[wasm_bindgen(js_name = askToFetch)]
    pub fn ask_to_fetch(&self, designer: &Designer, address: String, is_lesson: bool) {
        (self.0.ask_to_fetch)(designer.app, address, is_lesson);
    }

    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&self, designer: &Designer, address: String) {
        (self.0.open_lesson)(designer.app, address);
    }

    #[wasm_bindgen(js_name = startLesson)]
    pub fn start_lesson(&self, designer: &Designer, bytes: Vec<u8>) -> Promise {
        (self.0.start_lesson)(designer.app, bytes)
    }
}
