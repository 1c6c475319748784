//! What the element and the headless entry both hand to JavaScript.
//!
//! A structured value crosses as a [`Ts`] of its Rust type, from which the build writes `app/js/generated/`.

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use tosca_analysis::csar::Packing;
use tosca_analysis::files::FileStore;
use tosca_core::Refusal;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

pub type FileList = Vec<(String, Vec<u8>)>;

#[wasm_bindgen]
extern "C" {
    /// A [`FileList`] in JavaScript.
    #[wasm_bindgen(typescript_type = "FileBytes[]", extends = Array)]
    pub type JsFiles;
}

/// Whether a change was made, or why not.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Outcome {
    Done {
        #[tsify(type = "true")]
        ok: bool,
    },
    Refused {
        #[tsify(type = "false")]
        ok: bool,
        code: &'static str,
        reason: String,
    },
}

pub fn outcome<T>(result: Result<T, Refusal>) -> Ts<Outcome> {
    to_js(&match result {
        Ok(_) => Outcome::Done { ok: true },
        Err(Refusal { code, reason, .. }) => Outcome::Refused { ok: false, code, reason },
    })
}

/// JSON can hold every type that crosses, since none has a map whose keys are not text.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    value.into_ts().unwrap_throw()
}

pub fn all_to_js<T: Tsify + Serialize>(values: &[T]) -> Vec<Ts<T>> {
    values.iter().map(to_js).collect()
}

/// Reads a list of `[path, bytes]`.
pub fn files_from(list: &JsValue) -> FileList {
    let file = |pair: Array| Some((pair.get(0).as_string()?, pair.get(1).dyn_into::<Uint8Array>().ok()?.to_vec()));
    Array::from(list).iter().filter_map(|pair| file(pair.dyn_into().ok()?)).collect()
}

pub fn files_to(files: &FileList) -> JsFiles {
    let pairs = files.iter().map(|(path, bytes)| Array::of2(&path.into(), &Uint8Array::from(&bytes[..])));
    pairs.collect::<Array>().unchecked_into()
}

pub fn store_of(files: &JsFiles) -> FileStore {
    FileStore::of(files_from(files).into_iter().map(|(path, bytes)| (path, bytes.into())))
}

/// Whether a file that starts with these bytes is an archive, which only the tools can open. It needs 512 of them.
#[wasm_bindgen(js_name = isArchive)]
pub fn is_archive(start: &[u8]) -> bool {
    Packing::of(start).is_some()
}
