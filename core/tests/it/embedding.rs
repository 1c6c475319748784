//! What a page that embeds the designer reads, posts and resets, and what is downloaded in place of a save.

use std::io::{Cursor, Read};

use serde_json::json;
use tosca_core::Project;
use tosca_ide::{imports, operations, saving};

use crate::support::*;

/// It has a flavour, a library in a folder, a script, and a file that the template does not use.
fn package() -> Project {
    let top = nodes("vm: { type: Compute, artifacts: { setup: scripts/run.sh } }");
    let flavour = nodes("small: { type: Compute }");
    let library = file("tosca_simple_yaml_1_3", "node_types: {}");
    open(&format!(
        "{top}imports: [small.yaml, lib/types.yaml]\n--- small.yaml\n{flavour}--- lib/types.yaml\n{library}\
         --- scripts/run.sh\necho\n--- notes.txt\nprivate\n"
    ))
}

#[test]
fn the_text_of_a_host_is_that_of_the_entry_whichever_topology_is_shown() {
    let mut project = package();
    let (top, files) = (project.text(), project.store().all_bytes());
    project.show_topology("small.yaml").unwrap();
    assert_eq!(project.entry_text(), top);
    project.replace_text(&top);
    assert_eq!((project.main(), project.store().all_bytes()), ("small.yaml", files));
    project.replace_text(&format!("{top}# new\n"));
    let changed: Vec<_> = saving::changed_files(project.store()).into_iter().map(|(path, _)| path).collect();
    assert_eq!((project.main(), changed), ("main.yaml", vec!["main.yaml".into()]));
}

#[test]
fn a_host_is_sent_every_other_file_that_differs_from_its_own() {
    let mut project = package();
    apply(&mut project, &json!({"op": "add_node", "name": "more", "type": "Compute"})).unwrap();
    project.show_topology("small.yaml").unwrap();
    assert_eq!(saving::supplement(project.snapshot(), project.store(), Some("main.yaml")), None);
    apply(&mut project, &json!({"op": "add_node", "name": "more", "type": "Compute"})).unwrap();
    apply(&mut project, &json!({"op": "rename_file", "path": "lib/types.yaml", "to": "types.yaml"})).unwrap();
    assert_eq!(
        saving::supplement(project.snapshot(), project.store(), Some("main.yaml")).unwrap(),
        ["lib/types.yaml", "small.yaml", "types.yaml"]
    );
}

#[test]
fn a_host_is_told_of_another_entry() {
    let mut project = package();
    project.change(|snapshot| operations::choose_entry(snapshot, "small.yaml")).unwrap();
    assert_eq!(saving::supplement(project.snapshot(), project.store(), Some("main.yaml")), Some(Vec::new()));
}

#[test]
fn of_files_that_it_did_not_give_a_host_is_sent_only_those_in_use() {
    assert_eq!(
        saving::supplement(package().snapshot(), package().store(), None).unwrap(),
        ["lib/types.yaml", "scripts/run.sh", "small.yaml"]
    );
}

#[test]
fn reverting_brings_back_every_file() {
    let mut project = package();
    let (top, files, diagnostics) = (project.text(), project.store().all_bytes(), project.diagnostics());
    project.show_topology("small.yaml").unwrap();
    let edits = json!([
        {"op": "add_node", "name": "more", "type": "Compute"},
        {"op": "rename_file", "path": "main.yaml", "to": "top.yaml"},
        {"op": "remove_file", "path": "lib/types.yaml"},
    ]);
    apply(&mut project, &edits).unwrap();
    assert!(!project.revert("top.yaml"));
    assert!(project.revert("main.yaml"));
    assert_eq!((project.text(), project.store().all_bytes(), project.diagnostics()), (top, files, diagnostics));
    assert!(!project.history().can_undo());
}

#[test]
fn the_archive_of_changes_has_each_changed_file_under_its_path() {
    let mut project = package();
    let write = |path: &str| json!({"op": "write_file", "path": path, "text": path});
    let edits = json!([write("lib/types.yaml"), write("types.yaml"), {"op": "remove_file", "path": "notes.txt"}]);
    apply(&mut project, &edits).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(saving::zip_changes(project.store()).unwrap())).unwrap();
    assert_eq!(archive.len(), 2);
    for path in ["lib/types.yaml", "types.yaml"] {
        let mut text = String::new();
        archive.by_name(path).unwrap().read_to_string(&mut text).unwrap();
        assert_eq!(text, path);
    }
}

#[test]
fn imports_from_above_the_entry_move_all_files_into_their_folders() {
    let folders = ["repo", "apps", "shop"].map(String::from);
    for (location, entry, import) in [
        ("lib/x.yaml", "main.yaml", "lib/x.yaml"),
        ("../x.yaml", "shop/main.yaml", "x.yaml"),
        ("../shop/x.yaml", "shop/main.yaml", "shop/x.yaml"),
        ("../../lib/x.yaml", "apps/shop/main.yaml", "lib/x.yaml"),
        ("../../../../x.yaml", "site/repo/apps/shop/main.yaml", "x.yaml"),
    ] {
        let mut project = open(&format!("{}imports: [{location}]\n", nodes("vm: { type: Compute }")));
        project.supply(
            &imports::wanted_imports(project.snapshot())[0],
            file("tosca_simple_yaml_1_3", "node_types: {}").into(),
            true,
        );
        project.move_inside(&folders);
        project.take_in_imports();
        assert_eq!((project.main(), project.paths().len()), (entry, 2));
        assert!(project.bytes(import).is_some(), "{:?}", project.paths());
        assert_eq!((project.diagnostics(), saving::changed_files(project.store())), (Vec::new(), Vec::new()));
    }
}

#[test]
fn an_added_file_takes_the_place_of_the_only_import_of_its_name() {
    let project = package();
    assert_eq!(imports::places_for(project.snapshot(), "types.yaml", b""), ["lib/types.yaml"]);
    assert_eq!(imports::places_for(project.snapshot(), "new.yaml", b""), ["new.yaml"]);
    assert_eq!(imports::places_for(project.snapshot(), "notes.txt", b""), ["notes.txt"]);
    assert_eq!(imports::places_for(project.snapshot(), "run.sh", b""), ["scripts/run.sh", "run.sh"]);
}
