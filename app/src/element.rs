//! The element's methods, as its JavaScript half calls them.

use js_sys::Array;
use leptos::prelude::*;
use tosca_analysis::check::HostDiagnostic;
use tosca_analysis::dialect;
use tosca_analysis::files::{self, Url};
use tosca_bridge::{JsFiles, all_to_js, files_from, store_of, to_js};
use tosca_core::Project;
use tosca_core::report::{Diagnostic, Graph};
use tosca_ide::imports::{self, ImportRequest};
use tosca_ide::saving;
use tosca_words::Language;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DomRect, HtmlElement, KeyboardEvent};

use crate::actions::{edits, host_files, host_options, navigation, opening, recents, workspaces};
use crate::host::{Host, Stored};
use crate::protocol::{Moved, NodeMarks, Options, Portal, Recent, Translation};
use crate::shell;
use crate::signals::refresh;
use crate::state::{App, Workspace, new_app};

/// Calls `report` with the message of a panic, after which no designer on the page can be used.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(#[wasm_bindgen(unchecked_param_type = "(message: string) => void")] report: js_sys::Function) {
    let report = StoredValue::new_local(report);
    std::panic::set_hook(Box::new(move |panic| {
        report.try_with_value(|report| report.call1(&JsValue::NULL, &panic.to_string().into()).is_ok());
    }));
}

#[wasm_bindgen]
pub struct Designer {
    pub(crate) app: App,
    /// Dropping these unmounts the views, and then frees the store.
    _mounted: (Box<dyn std::any::Any>, Owner),
}

fn read_ahead() {
    dialect::read_normative_types();
    _ = files::public_libraries();
}

/// `[path, content]`: a string for a text, bytes for any other file, and `null` where there is none.
fn contents(project: &Project, paths: &[String]) -> Array {
    let held = project.paths();
    let content = |path: &String| match project.source(path).filter(|source| source.bad_byte().is_none()) {
        Some(source) => source.text().into(),
        None if !held.contains(path) => JsValue::NULL,
        None => js_sys::Uint8Array::from(&project.bytes(path).unwrap_or_default()[..]).into(),
    };
    paths.iter().map(|path| Array::of2(&path.into(), &content(path))).collect()
}

impl Designer {
    /// For an archive, the caller has waited for the tools.
    fn project(&self, files: &JsFiles, main: &str) -> Project {
        let open = self.app.with_tools(|tools| tools.open).unwrap_or(Project::open_unpacked);
        open(store_of(files), main)
    }
}

#[wasm_bindgen]
impl Designer {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: HtmlElement, host: Host, storage_key: Option<String>) -> Self {
        // The store starts effects before anything is mounted. A second designer finds the executor set.
        _ = any_spawner::Executor::init_wasm_bindgen();
        // While the host's files are on their way, there is time to read our own.
        set_timeout(read_ahead, std::time::Duration::ZERO);
        let owner = Owner::new();
        let app = owner.with(|| new_app(host, storage_key));
        // Each language has a shell of its own.
        let shell = move || view! { <For each=move || [app.document.languages.get()] key=|count| *count children=move |_| shell::shell(app) /> };
        let mounted = owner.with(|| leptos::mount::mount_to(parent, shell));
        Self { app, _mounted: (Box::new(mounted), owner) }
    }

    pub fn configure(&self, options: Ts<Options>) -> Result<(), JsError> {
        host_options::configure(self.app, options.to_rust()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setPortal)]
    pub fn set_portal(&self, portal: Ts<Portal>) -> Result<(), JsError> {
        refresh(self.app.settings.portal, portal.to_rust()?);
        Ok(())
    }

    /// `form_of` names the plural form for a count. Without texts, the language is English.
    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(
        &self,
        texts: Ts<Translation>,
        #[wasm_bindgen(unchecked_param_type = "(count: number) => string")] form_of: js_sys::Function,
    ) -> Result<(), JsError> {
        let form_of = move |count: usize| form_of.call1(&JsValue::NULL, &count.into()).ok()?.as_string();
        let language = Language::new(texts.to_rust()?.0, move |count| form_of(count).unwrap_or_default());
        host_options::set_language(self.app, language);
        Ok(())
    }

    pub fn load(&self, files: &JsFiles, main: &str) {
        host_files::give(self.app, self.project(files, main));
    }

    pub fn update(&self, written: &JsFiles, removed: Vec<String>) {
        host_files::update(self.app, files_from(written), removed);
    }

    pub fn text(&self) -> String {
        self.app.document.peek(Project::entry_text).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, text: &str, spares_own: bool) {
        host_files::set_text(self.app, text, spares_own);
    }

    #[wasm_bindgen(js_name = isGiven)]
    pub fn is_given(&self) -> bool {
        self.app.document.with(|open| open.is_given).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = takeAsGiven)]
    pub fn take_as_given(&self) -> Option<String> {
        host_files::take_as_given(self.app)
    }

    #[wasm_bindgen(js_name = goOnWithDraft)]
    pub fn go_on_with_draft(&self, text: &str) {
        host_files::go_on_with_draft(self.app, text);
    }

    /// The open workspace no longer counts as the one that the host gave.
    pub fn disown(&self) {
        self.app.document.write(|open| open.is_given = false);
    }

    pub fn revert(&self) -> bool {
        host_files::revert(self.app)
    }

    #[wasm_bindgen(unchecked_return_type = "[path: string, content: FileContent][]")]
    pub fn files(&self) -> Array {
        self.app.document.peek(|project| contents(project, &project.paths())).unwrap_or_default()
    }

    /// What the host needs beside the main file's text to have all the work, if anything.
    #[wasm_bindgen(unchecked_return_type = "Supplement | undefined")]
    pub fn supplement(&self) -> Option<Array> {
        let supplement = |open: &Workspace| {
            let paths = saving::supplement(open.project.snapshot(), open.project.store(), open.given_entry())?;
            Some(Array::of2(&open.project.snapshot().entry().into(), &contents(&open.project, &paths)))
        };
        edits::settle(self.app);
        self.app.document.with(supplement).flatten()
    }

    pub fn diagnostics(&self) -> Vec<Ts<Diagnostic>> {
        self.app.document.diagnostics.with_untracked(|diagnostics| all_to_js(diagnostics))
    }

    pub fn graph(&self) -> Ts<Graph> {
        to_js(&self.app.document.peek(Project::graph).unwrap_or_default())
    }

    pub fn settle(&self) {
        edits::settle(self.app);
    }

    pub fn fit(&self) {
        self.app.viewport.fit();
    }

    pub fn reveal(&self, nodes: Vec<String>) {
        navigation::reveal(self.app, &nodes);
    }

    pub fn select(&self, nodes: Vec<String>) {
        navigation::select_nodes(self.app, nodes);
    }

    pub fn topology(&self) -> String {
        self.app.document.peek(|project| project.main().into()).unwrap_or_default()
    }

    pub fn locate(&self, node: &str, requirement: Option<String>, capability: Option<String>) -> Option<DomRect> {
        let rect = self.app.viewport.locate(node, requirement, capability)?;
        DomRect::new_with_x_and_y_and_width_and_height(rect.x, rect.y, rect.width, rect.height).ok()
    }

    /// The workspaces that have been put aside since the last call.
    #[wasm_bindgen(js_name = takePutAside)]
    pub fn take_put_aside(&self) -> Vec<Stored> {
        self.app.persistence.put_aside.try_update_value(std::mem::take).unwrap_or_default()
    }

    /// The open workspace, as it is to be stored. A preview is only for the browser's storage.
    pub fn stored(&self, has_preview: bool) -> Option<Stored> {
        self.app.document.with(|open| open.stored(self.app.tools.get_untracked(), has_preview))
    }

    /// What the page says about storage. `fault` is why the work is not saved.
    #[wasm_bindgen(js_name = setSaved)]
    pub fn set_saved(&self, saved: bool, fault: Option<String>) {
        refresh(self.app.persistence.saved, Some(saved));
        refresh(self.app.persistence.storage_fault, fault);
    }

    #[wasm_bindgen(js_name = setRecents)]
    pub fn set_recents(&self, recents: Vec<Ts<Recent>>) -> Result<(), JsError> {
        recents::set_recents(self.app, recents.iter().map(Ts::to_rust).collect::<Result<_, _>>()?);
        Ok(())
    }

    /// Another tab has stored a workspace under this id. `forks` says that this tab has changes of its own to store.
    /// Returns whether it is the one that is open.
    pub fn conflict(&self, id: String, forks: bool) -> bool {
        let is_open = recents::is_open_now(self.app, &id);
        if is_open {
            forks.then(|| recents::fork(self.app, &id));
            self.app.persistence.conflict.set(Some(id));
        }
        is_open
    }

    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(&self, label: Option<String>) {
        refresh(self.app.dialogs.busy, label);
    }

    /// The same as `load`, but the work that is open is put aside.
    pub fn open(&self, files: &JsFiles, main: &str) {
        workspaces::switch_to(self.app, Some(self.project(files, main).into()));
    }

    #[wasm_bindgen(js_name = isOpen)]
    pub fn is_open(&self) -> bool {
        self.app.document.with(|_| ()).is_some()
    }

    /// Counts the workspaces that have been shown.
    pub fn opened(&self) -> u32 {
        self.app.document.opened.get_untracked()
    }

    #[wasm_bindgen(js_name = wantedImports)]
    pub fn wanted_imports(&self) -> Vec<Ts<ImportRequest>> {
        all_to_js(&self.app.document.peek(|project| imports::wanted_imports(project.snapshot())).unwrap_or_default())
    }

    /// Returns the file's path. Nothing shows until `supplied` is called.
    pub fn supply(&self, wanted: Ts<ImportRequest>, bytes: Vec<u8>, is_own: bool) -> Result<Option<String>, JsError> {
        let wanted = wanted.to_rust()?;
        Ok(self.app.document.write(|open| open.project.supply(&wanted, bytes, is_own)))
    }

    /// Says why an import could not be fetched. Without a reason, the server does not have it.
    #[wasm_bindgen(js_name = setUnfetched)]
    pub fn set_unfetched(&self, wanted: Ts<ImportRequest>, reason: Option<String>) -> Result<(), JsError> {
        opening::set_unfetched(self.app, wanted.to_rust()?, reason);
        Ok(())
    }

    /// The address of a file, given that or the address of its page on GitHub.
    #[wasm_bindgen(js_name = fileAddress)]
    pub fn file_address(&self, address: String) -> String {
        Url::parse(&address).map_or(address, |url| url.as_str().into())
    }

    /// See `Project::move_inside`.
    #[wasm_bindgen(js_name = moveInside)]
    pub fn move_inside(&self, folders: Vec<String>) -> Vec<Ts<Moved>> {
        let move_inside = |open: &mut Workspace| {
            let moved = open.project.move_inside(&folders);
            if let Some((_, to)) = moved.iter().find(|(from, _)| Some(from) == open.host_entry.as_ref()) {
                open.host_entry = Some(to.clone());
            }
            moved
        };
        self.app.document.write(move_inside).into_iter().flatten().map(|(from, to)| to_js(&Moved(from, to))).collect()
    }

    pub fn supplied(&self) {
        self.app.document.write(|open| open.project.take_in_imports());
        edits::publish(self.app);
        self.app.viewport.refit();
    }

    #[wasm_bindgen(js_name = setLibraries)]
    pub fn set_libraries(&self, files: &JsFiles) {
        host_options::set_libraries(self.app, files_from(files));
    }

    #[wasm_bindgen(js_name = setHostDiagnostics)]
    pub fn set_host_diagnostics(&self, found: Vec<Ts<HostDiagnostic>>) -> Result<(), JsError> {
        host_options::set_host_diagnostics(self.app, found.iter().map(Ts::to_rust).collect::<Result<_, _>>()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setStatuses)]
    pub fn set_statuses(&self, statuses: Ts<NodeMarks>) -> Result<(), JsError> {
        host_options::set_statuses(self.app, statuses.to_rust()?);
        Ok(())
    }

    pub fn complain(&self, title: String, detail: String) {
        self.app.dialogs.complain(title, detail);
    }

    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(&self) -> bool {
        self.app.viewport.hand_in()
    }

    pub fn key(&self, event: &KeyboardEvent) {
        self.app.with_tools(|tools| (tools.on_key)(self.app, event));
    }

    pub fn paste(&self, event: &ClipboardEvent) {
        self.app.with_tools(|tools| (tools.on_paste)(self.app, event));
    }
}
