//! The manual says what the code does: its lists are whole, its figures are the code's, and its links lead somewhere.

use std::collections::BTreeSet;
use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use tosca_analysis::diagnostic::Cause;
use tosca_core::Op;
use tosca_syntax::source::limits;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn read(path: &str) -> String {
    read_to_string(root().join(path)).unwrap()
}

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn in_backticks(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The names in the first column of the table that has this head.
fn listed<'a>(page: &'a str, head: &str) -> BTreeSet<&'a str> {
    let rows = page.split_once(head).unwrap().1.lines().skip(1).take_while(|line| line.starts_with('|'));
    rows.flat_map(|row| in_backticks(row.split('|').nth(1).unwrap())).collect()
}

#[test]
fn every_operation_is_listed_and_typed() {
    let reason = Op::list_from_json(r#"{"op": "?"}"#).unwrap_err().reason;
    let known: BTreeSet<_> = in_backticks(&reason).skip(1).collect();
    assert_eq!(listed(&read("docs/cli.md"), "| `op` | Fields"), known);
    assert_eq!(between(&read("app/js/api.ts"), " op: \"", "\"").collect::<BTreeSet<_>>(), known);
}

#[test]
fn every_refusal_is_listed() {
    let known: BTreeSet<_> = Cause::ALL.iter().map(|cause| cause.as_str()).collect();
    assert_eq!(listed(&read("docs/cli.md"), "| Code | Why"), known);
}

#[test]
fn the_limits_are_those_of_the_code() {
    use limits::*;
    let page = read("docs/safety.md").replace(",000", "000");
    let stated = [
        format!("One YAML file | {} MB", FILE_BYTES >> 20),
        format!("{NESTING} levels"),
        format!("each {ALIASED_VALUE_BYTES} bytes of text count as one more | {ALIASED_VALUES} "),
        format!("at any depth | {IMPORTED_FILES} "),
        format!("copy one another | {CHAIN} "),
        format!("{ARCHIVE_ENTRIES} entries, {} GB unpacked", ARCHIVE_BYTES >> 30),
        format!("{} kB packed; {} MB and {ARCHIVE_ENTRIES} files", LINK_BYTES / 1000, FILE_BYTES >> 20),
        format!("passes 2^{} ", PATTERN_COST.ilog2()),
        format!("keeps {HISTORY} steps"),
    ];
    assert_eq!(stated.iter().filter(|words| !page.contains(*words)).collect::<Vec<_>>(), [""; 0]);
}

/// As GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    headings.map(|heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let others = ["README.md", "core/codes.md", "examples/README.md", "examples/lab/README.md", "app/npm/README.md"];
    let mut links = 0;
    let mut broken = Vec::new();
    for page in docs.chain(others.map(|path| root().join(path))) {
        let text = read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in between(&prose, "](", ")").filter(|link| !link.contains("://")) {
            links += 1;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            // The npm package holds a copy of `docs/`.
            let place = if page.starts_with(root().join("app/npm")) { root().join("README.md") } else { page.clone() };
            let target = if file.is_empty() { page.clone() } else { place.with_file_name(file) };
            let has_anchor = || anchors(&read_to_string(&target).unwrap()).iter().any(|known| known == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(links > 100, "{links}");
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_command_that_a_host_can_hide_is_listed() {
    let source = read("app/src/state/dialogs.rs");
    let known: BTreeSet<_> =
        between(&source, "NAMES", "];").flat_map(|list| list.split('"').skip(1).step_by(2)).collect();
    assert!(known.contains("undo"));
    assert_eq!(listed(&read("docs/portals.md"), "| Name | Hides |"), known);
}
