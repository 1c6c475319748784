//! `tosca-cutter INPUT FOLDER NAME` leaves `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` in the folder, and the part that loads
//! later in `NAME/split_tools.wasm`.

use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, folder, name] = &arguments[..] else {
        return Err("usage: tosca-cutter INPUT FOLDER NAME".into());
    };
    let whole = std::fs::read(input).map_err(|error| format!("{input}: {error}"))?;
    let parts = Path::new(folder).join(name);
    let first = parts.join("main.wasm");

    let mut options = Options::new(&whole);
    options.output_dir = &parts;
    options.main_out_path = &first;
    transform(options)?;

    // The second part imports what the linker has exported from the first.
    Bindgen::new()
        .input_path(&first)
        .web(true)?
        .keep_lld_exports(true)
        .typescript(true)
        .out_name(name)
        .generate(folder)?;
    Ok(())
}
