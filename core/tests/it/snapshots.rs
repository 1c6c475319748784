//! A snapshot stays as it was, a feature changes nothing, and a project can be told of its disk.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use serde_json::json;
use tosca_analysis::report;
use tosca_core::{Files, Project};
use tosca_ide::{fixes, saving};

use crate::support::{apply, nodes, open};

#[test]
fn a_snapshot_outlives_the_edits_after_it() {
    let mut project = open(&nodes("vm: { type: Comptue }"));
    let before = project.snapshot().clone();
    apply(&mut project, &json!({"op": "change_type", "node": "vm", "type": "Compute"})).unwrap();
    assert_eq!(project.diagnostics(), []);
    let codes =
        std::thread::spawn(move || report::diagnostics(&before).iter().map(|found| found.code).collect::<Vec<_>>());
    assert_eq!(codes.join().unwrap(), ["unknown-type"]);
}

#[test]
fn a_fix_shows_its_edit_before_anyone_applies_it() {
    let text = nodes("vm: { type: Comptue }");
    let project = open(&text);
    let fixed = fixes::one(project.snapshot(), 0, 0).unwrap().applied_to(project.snapshot());
    assert_eq!(fixed.source("main.yaml").unwrap().text(), text.replace("Comptue", "Compute"));
    assert_eq!(project.text(), text);
}

#[test]
fn a_snapshot_has_every_topology_with_its_own_references() {
    let flavour = nodes("small: { type: Compute }\ndb: { type: DBMS, requirements: [host: small] }");
    let project = open(&format!("{}imports: [small.yaml]\n--- small.yaml\n{flavour}", nodes("vm: { type: Compute }")));
    let [top, small] = project.snapshot().topologies().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(top.graph.names().collect::<Vec<_>>(), ["vm"]);
    let uses = small.references().of(small.graph.nodes[0].template.name.span);
    assert_eq!(uses.iter().map(|span| report::place(small.snapshot, *span).line).collect::<Vec<_>>(), [5]);
}

#[derive(Clone, Default)]
struct Disk(Arc<Mutex<BTreeMap<String, String>>>);

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.lock().unwrap().get(path).ok_or(io::ErrorKind::NotFound)?.clone().into())
    }

    fn exists(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    fn list(&self, _folder: &str, _depth: usize) -> Vec<String> {
        self.0.lock().unwrap().keys().cloned().collect()
    }
}

#[test]
fn an_import_that_comes_changes_or_goes_on_the_disk_is_read_again() {
    let disk = Disk::default();
    disk.0.lock().unwrap().insert("main.yaml".into(), nodes("cart: { type: Cart }") + "imports: [types.yaml]\n");
    let mut project = Project::open_from(disk.clone(), "main.yaml", &[]).unwrap();
    let mut codes_with = |name: Option<&str>| {
        let text = |name| {
            format!(
                "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types: {{ {name}: {{ derived_from: Root }} }}\n"
            )
        };
        match name {
            Some(name) => disk.0.lock().unwrap().insert("types.yaml".into(), text(name)),
            None => disk.0.lock().unwrap().remove("types.yaml"),
        };
        project.reload(&["types.yaml".into()]);
        assert_eq!(saving::changed_files(project.store()), []);
        project.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert_eq!(codes_with(Some("Cart")), [""; 0]);
    assert_eq!(codes_with(Some("Basket")), ["unknown-type"]);
    assert_eq!(codes_with(None), ["missing-import"]);
}
