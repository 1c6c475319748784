//! What the element's JavaScript half does for this one. `app/js/bridge.ts` declares the same.

use js_sys::Array;
use tosca_ide::forms::ChoiceRequest;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, HtmlElement};

use crate::protocol::{HostEvent, PaneUpdate, TextRange};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    /// Dispatches an event once the present call has returned.
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, event: Ts<HostEvent>);

    /// There is something new to store.
    #[wasm_bindgen(method)]
    pub fn touch(this: &Host);

    #[wasm_bindgen(method, catch, js_name = pickFiles)]
    pub async fn pick_files(this: &Host, several: bool) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = pickFolder)]
    pub async fn pick_folder(this: &Host) -> Result<JsValue, JsValue>;

    /// The clipboard's text, as one file.
    #[wasm_bindgen(method, catch, js_name = readClipboard)]
    pub async fn read_clipboard(this: &Host) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str);

    /// Whether the host page has taken on the saving.
    #[wasm_bindgen(method, js_name = offerSave)]
    pub fn offer_save(this: &Host) -> bool;

    /// Each change is `[path, bytes, original]`. Resolves to the paths that changed underneath,
    /// and then writes nothing. It fails unless the disk has each of the files in `left_out`.
    #[wasm_bindgen(method, catch, js_name = saveTo)]
    pub async fn save_to(
        this: &Host,
        place: &JsValue,
        changes: &Array,
        left_out: Vec<String>,
        overwrites: bool,
    ) -> Result<JsValue, JsValue>;

    /// Resolves to a list of the host's choices for a field, or to nothing if it has none.
    #[wasm_bindgen(method, catch)]
    pub async fn choices(this: &Host, request: Ts<ChoiceRequest>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = openUrl)]
    pub fn open_url(this: &Host, address: &str);

    /// Fetches the missing imports. The user has just agreed to requests to the sites of these addresses.
    #[wasm_bindgen(method, js_name = fetchImports)]
    pub fn fetch_imports(this: &Host, agreed: Vec<String>);

    /// An address without a scheme is beside the element's own module.
    #[wasm_bindgen(method, catch, js_name = fetchLesson)]
    pub async fn fetch_lesson(this: &Host, address: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = openRecent)]
    pub fn open_recent(this: &Host, id: &str);

    /// Resolves once the workspace is open, or is known not to be stored.
    #[wasm_bindgen(method, js_name = reopenIfStored)]
    pub async fn reopen_if_stored(this: &Host, id: &str);

    /// Fills an element with text, lists and links, and with nothing that is live.
    #[wasm_bindgen(method, js_name = showMarkdown)]
    pub fn show_markdown(this: &Host, parent: &HtmlElement, text: &str);

    #[wasm_bindgen(method, js_name = forgetRecent)]
    pub fn forget_recent(this: &Host, id: &str);

    /// An empty title goes back to the file's name.
    #[wasm_bindgen(method, js_name = renameRecent)]
    pub fn rename_recent(this: &Host, id: &str, title: &str);

    /// Tries to store the work again, after that has failed or the stored copy has gone.
    #[wasm_bindgen(method, js_name = storeAgain)]
    pub fn store_again(this: &Host);

    /// It must be called during the event, since the browser empties the transfer afterwards.
    #[wasm_bindgen(method, js_name = readTransfer)]
    pub fn read_transfer(this: &Host, transfer: &DataTransfer) -> js_sys::Promise;

    #[wasm_bindgen(method, catch, js_name = createEditor)]
    pub async fn create_editor(this: &Host, parent: &HtmlElement, listener: &JsValue) -> Result<JsValue, JsValue>;

    /// The YAML pane.
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(method)]
    pub fn reset(this: &Editor, text: &str);

    #[wasm_bindgen(method)]
    pub fn update(this: &Editor, update: Ts<PaneUpdate>);

    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, range: Ts<TextRange>);

    #[wasm_bindgen(method, js_name = setReadOnly)]
    pub fn set_read_only(this: &Editor, read_only: bool);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    /// A workspace as the browser stores it.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Stored", extends = Array)]
    pub type Stored;
}

/// What a rejected promise says.
pub fn reason(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| "the browser gave no reason".into(), |error| error.message().into())
}
