//! A verdict covers what it seems to cover: every topology of a package, and every file of a folder.

use crate::cli::Folder;
use crate::support::*;

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const BAD: &str = "topology_template:\n  node_templates:\n    vm: { type: Nope }\n";

fn flavoured() -> String {
    let flavour = |node| format!("{HEAD}topology_template:\n  node_templates:\n    {node}\n");
    format!(
        "--- main.yaml\n{HEAD}imports: [small.yaml, large.yaml]\ntopology_template:\n  node_templates:\n    vnf: {{ type: Root }}\n\
         --- small.yaml\n{}--- large.yaml\n{}",
        flavour("vm: { type: Compute }"),
        flavour("vm: { type: Compute, properties: { colour: red } }"),
    )
}

#[test]
fn a_fault_in_a_flavour_counts_whichever_is_shown() {
    let mut project = open(&flavoured());
    for (shown, topology) in
        [("main.yaml", Some("large.yaml")), ("small.yaml", Some("large.yaml")), ("large.yaml", None)]
    {
        project.show_topology(shown).unwrap();
        let found = project.diagnostics();
        let found: Vec<_> = found.iter().map(|found| (&*found.place.file, found.topology.as_deref())).collect();
        assert_eq!(found, [("large.yaml", topology)], "{shown}");
    }
}

#[test]
fn the_command_checks_every_topology_unless_one_is_named() {
    let folder = Folder::new(&flavoured());
    let status = |options| folder.run(&format!("check main.yaml{options}")).0;
    assert_eq!(["", " --topology small.yaml", " --topology large.yaml"].map(status), [1, 0, 1]);
    assert!(folder.run("check .").1.ends_with("3 files: 1 error, 0 warnings\n"));
}

#[test]
fn a_file_that_fails_alone_fails_its_folder() {
    let json = r#"{"tosca_definitions_version": "tosca_2_0", "service_template": {"node_templates": {"vm": {"type": "Nope"}}}}"#;
    let cases: [(&str, Vec<u8>); 9] = [
        ("bad.yaml", format!("{}{BAD}", HEAD.replace("definitions", "definition")).into()),
        ("bad.yaml", BAD.into()),
        ("bad.yaml", json.into()),
        ("bad.json", json.into()),
        ("bad.YML", format!("# A shop\n{HEAD}{BAD}").replace('\n', "\r").into()),
        ("bad.yaml", [b"\xEF\xBB\xBF", HEAD.as_bytes(), b"# caf\xE9\n"].concat()),
        ("bad.yaml", format!("{HEAD}\0\0").into()),
        ("bad.yaml", HEAD.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("bad.csar", b"PK\x03\x04".into()),
    ];
    for (name, bytes) in cases {
        let folder = Folder::new(&format!("--- good.yaml\n{HEAD}description: Fine\n"));
        std::fs::write(folder.path().join(name), &bytes).unwrap();
        let (status, report, _) = folder.run("check .");
        assert!(status == 1 && report.contains(name), "{}: {report}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_zip_is_checked_if_it_is_a_package_and_what_is_skipped_is_named() {
    let folder = Folder::new(&format!(
        "--- src/main.yaml\n{HEAD}{BAD}--- out/compose.yaml\nservices: {{}}\n--- out/photos.zip\nPK"
    ));
    assert_eq!(folder.run("export src/main.yaml --to csar --output out/shop.zip").0, 0);
    let (status, report, notes) = folder.run("check out");
    assert!(status == 1 && report.contains("out/shop.zip/main.yaml"), "{report}");
    assert!(notes.contains("out/compose.yaml") && notes.contains("out/photos.zip"), "{notes}");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_a_circle() {
    let folder = Folder::new(&format!("--- site/good.yaml\n{HEAD}--- elsewhere/main.yaml\n{HEAD}{BAD}"));
    std::os::unix::fs::symlink("../elsewhere", folder.path().join("site/linked")).unwrap();
    std::os::unix::fs::symlink(".", folder.path().join("site/again")).unwrap();
    assert!(folder.run("check site").1.ends_with("2 files: 1 error, 0 warnings\n"));
    std::os::unix::fs::symlink("gone.yaml", folder.path().join("site/dangling.yaml")).unwrap();
    let (status, _, told) = folder.run("check site");
    assert!(status == 2 && told.contains("site/dangling.yaml"), "{told}");
}
