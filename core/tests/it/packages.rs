//! ETSI packages: flavours, digests, signatures and disk images.

use std::io::{Cursor, Read, Write};

use serde_json::json;
use sha2::{Digest, Sha256};
use tosca_core::Project;
use tosca_core::internal::{Packing, choose_main};

use crate::cli::Folder;
use crate::support::*;

const SIGNATURE: &str = "-----BEGIN CMS-----\nAAAA\n-----END CMS-----\n";
const META: &str = "CSAR-Version: 1.1\nEntry-Definitions: Definitions/top.yaml\nETSI-Entry-Manifest: top.mf\n";

type Files = Vec<(String, Vec<u8>)>;

fn zipped(files: &Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.as_str(), zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn unzipped(archive: &[u8], name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip::ZipArchive::new(Cursor::new(archive)).unwrap().by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

fn listing(files: &[(String, Vec<u8>)]) -> String {
    files
        .iter()
        .map(|(name, bytes)| {
            format!("Source: {name}\r\nAlgorithm: SHA-256\r\nHash: {:x}\r\n\r\n", Sha256::digest(bytes))
        })
        .collect()
}

fn flavour(name: &str) -> String {
    let mappings = format!("substitution_mappings: {{ node_type: Vnf, properties: {{ flavour_id: {name} }} }}");
    file(
        "1_2",
        &format!(
            "topology_template:\n  {mappings}\n  node_templates:\n    vdu: {{ type: Vdu }}\n    {name}: {{ type: Vdu }}"
        ),
    )
}

fn top() -> String {
    file(
        "1_2",
        "
        imports: [a.yaml, b.yaml]
        node_types:
          Vnf: { properties: { flavour_id: { type: string, default: small } } }
          Vdu: { derived_from: Compute }
        topology_template:
          node_templates: { vnf: { type: Vnf } }",
    )
}

/// Its last two files are the manifest and `TOSCA.meta`.
fn package(image_size: usize) -> Files {
    let definitions = [("top", top()), ("a", flavour("small")), ("b", flavour("large"))];
    let mut files: Files = definitions.map(|(name, text)| (format!("Definitions/{name}.yaml"), text.into())).into();
    files.push(("Files/disk.qcow2".into(), vec![7; image_size]));
    files.push(("top.mf".into(), (listing(&files) + SIGNATURE).into()));
    files.push(("TOSCA-Metadata/TOSCA.meta".into(), META.into()));
    files
}

fn opened(files: &Files) -> Project {
    Project::open([("vnf.csar".into(), zipped(files))], "vnf.csar")
}

#[test]
fn each_flavour_has_its_own_nodes_and_undo_returns_to_the_one_that_changed() {
    let mut project = opened(&package(1));
    let names = |project: &Project| project.graph().nodes.into_iter().map(|node| node.name).collect::<Vec<_>>();
    assert_eq!(
        project.flavours().into_iter().map(|flavour| flavour.label).collect::<Vec<_>>(),
        ["top.yaml", "small", "large"]
    );
    project.show_topology("large").unwrap();
    assert_eq!(project.diagnostics(), []);
    assert_eq!(apply(&mut project, &json!({"op": "remove_node", "node": "vdu"})).unwrap(), ["Definitions/b.yaml"]);
    project.show_topology("a.yaml").unwrap();
    assert_eq!(names(&project), ["vdu", "small"]);
    project.undo().unwrap();
    assert_eq!(names(&project), ["vdu", "large"]);
    assert_eq!(project.show_topology("c.yaml").unwrap_err().code, "unknown-topology");
}

#[test]
fn an_export_renews_the_digests_and_leaves_the_image_packed() {
    let mut files = package(9 << 20);
    let mut project = opened(&files);
    assert_eq!((project.diagnostics(), project.bulky_paths()), (vec![], vec!["Files/disk.qcow2".to_owned()]));
    assert!(project.is_signed());
    assert_eq!(unzipped(&project.pack(Packing::Zip).unwrap(), "top.mf"), files[4].1);

    project.show_topology("large").unwrap();
    apply(&mut project, &json!({"op": "remove_node", "node": "vdu"})).unwrap();
    assert_eq!(project.diagnostics(), []);
    files[2].1 = project.text().into();
    files[4].1 = listing(&files[..4]).into();
    let exported = project.pack(Packing::Zip).unwrap();
    assert!(files.iter().all(|(name, bytes)| unzipped(&exported, name) == *bytes));
}

#[test]
fn a_changed_file_is_found_at_its_line_of_the_manifest() {
    for size in [5, 9 << 20] {
        let mut files = package(size);
        files[3].1[0] = 8;
        let found: Vec<_> = opened(&files)
            .diagnostics()
            .into_iter()
            .map(|found| (found.code, found.place.file, found.place.line))
            .collect();
        assert_eq!(found, [("digest-mismatch", "top.mf".into(), 15)]);
    }
}

#[test]
fn the_command_warns_when_it_renews_a_digest_that_was_wrong() {
    let (folder, mut files) = (Folder::new(""), package(5));
    files[3].1[0] = 8;
    std::fs::write(folder.path().join("vnf.csar"), zipped(&files)).unwrap();
    let (code, _, err) = folder.run(r#"edit vnf.csar --write --op {"op": "remove_node", "node": "vnf"}"#);
    assert!(code == 0 && err.contains("warning: `Files/disk.qcow2` does not have this digest"), "{err}");
}

#[test]
fn a_package_that_is_wrapped_with_its_signature_opens() {
    let mut files = package(1);
    files.remove(4);
    assert!(!opened(&files).is_signed());
    let project = opened(&vec![("vnf.csar".into(), zipped(&files)), ("vnf.cms".into(), SIGNATURE.into())]);
    assert!(project.is_signed() && project.main() == "Definitions/top.yaml");
}

#[test]
fn the_command_works_on_the_topology_that_it_is_given() {
    let folder = Folder::new(&format!("{}--- a.yaml\n{}--- b.yaml\n{}", top(), flavour("small"), flavour("large")));
    assert_eq!(folder.json("graph main.yaml --topology b.yaml")["nodes"][1]["name"], "large");
    assert_eq!(folder.run(r#"edit main.yaml --topology small --write --op {"op": "remove_node", "node": "vdu"}"#).0, 0);
    assert!(!folder.read("a.yaml").contains("vdu:"));
}

#[test]
fn a_folder_opens_at_the_entry_that_is_named_however_that_is_spelt() {
    for entry in ["defs/b.yaml", "./defs/b.yaml", "/defs/b.yaml", "defs\\b.yaml"] {
        let meta = ("shop/TOSCA-Metadata/TOSCA.meta", format!("Entry-Definitions: {entry}"));
        let files = [("shop/a/defs/b.yaml", flavour("small")), ("shop/defs/b.yaml", file("1_3", "")), meta];
        assert_eq!(choose_main(&files.map(|(path, text)| (path.into(), text.into()))).unwrap(), "shop/defs/b.yaml");
    }
}

#[test]
fn an_image_that_is_damaged_in_its_archive_has_no_bytes() {
    let mut archive = zipped(&package(9 << 20));
    let start = zip::ZipArchive::new(Cursor::new(&archive)).unwrap().by_name("Files/disk.qcow2").unwrap().data_start();
    archive[start.unwrap() as usize + 500] ^= 0xFF;
    let project = Project::open([("vnf.csar".into(), archive)], "vnf.csar");
    assert_eq!(project.bytes("Files/disk.qcow2"), None);
    assert_eq!(project.diagnostics()[0].code, "digest-mismatch");
}
