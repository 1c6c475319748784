//! A name that leaves its file stands for one type, so that a search for it finds one thing.

use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// `report` gives the public forms of types under their own names, and each WebAssembly has its `Tools`.
const EXEMPT: [&str; 2] = ["report.rs", "headless/src/tools.rs"];

#[test]
fn no_two_types_share_a_name() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let definition = Regex::new(r"(?m)^pub(?:\(\w+\))? (?:struct|enum|trait|type) (\w+)").unwrap();
    let is_source =
        |entry: &walkdir::DirEntry| !["node_modules", "tests"].map(Some).contains(&entry.file_name().to_str());
    let entries =
        ["app", "core"].into_iter().flat_map(|top| WalkDir::new(root.join(top)).into_iter().filter_entry(is_source));
    let mut homes: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for path in entries.map(|entry| entry.unwrap().into_path()) {
        if path.extension().is_some_and(|end| end == "rs") && !EXEMPT.iter().any(|end| path.ends_with(end)) {
            for found in definition.captures_iter(&read_to_string(&path).unwrap()) {
                homes.entry(found[1].into()).or_default().push(path.clone());
            }
        }
    }
    assert!(homes.contains_key("Snapshot") && homes.contains_key("Stores"));
    homes.retain(|_, files| files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
