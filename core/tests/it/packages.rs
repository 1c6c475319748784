//! ETSI packages: flavours, digests, signatures and disk images.

use std::io::{Cursor, Read, Write};

use serde_json::json;
use sha2::{Digest, Sha256};
use tosca_analysis::csar::Packing;
use tosca_core::{Project, choose_main, link};
use tosca_ide::flavours;
use tosca_ide::packaging::large_files::{self, Recovery};
use tosca_ide::packaging::{self, Why};

use crate::cli::Folder;
use crate::support::*;

const SIGNATURE: &str = "-----BEGIN CMS-----\nAAAA\n-----END CMS-----\n";
const META: &str = "TOSCA-Meta-File-Version: 1.1\nCreated-By: Example\n\
    CSAR-Version: 1.1\nEntry-Definitions: Definitions/top.yaml\nETSI-Entry-Manifest: top.mf\n";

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
        flavours::flavours(project.snapshot()).into_iter().map(|flavour| flavour.label).collect::<Vec<_>>(),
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
    assert_eq!(
        (project.diagnostics(), large_files::bulky_paths(project.store())),
        (vec![], vec!["Files/disk.qcow2".to_owned()])
    );
    assert!(project.is_signed());
    assert_eq!(unzipped(&packaging::pack(project.snapshot(), Packing::Zip).unwrap(), "top.mf"), files[4].1);

    project.show_topology("large").unwrap();
    apply(&mut project, &json!({"op": "remove_node", "node": "vdu"})).unwrap();
    assert_eq!(project.diagnostics(), []);
    files[2].1 = project.text().into();
    files[4].1 = listing(&files[..4]).into();
    let exported = packaging::pack(project.snapshot(), Packing::Zip).unwrap();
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

fn codes_and_lines(project: &Project) -> Vec<(&'static str, String, usize)> {
    project.diagnostics().into_iter().map(|found| (found.code, found.place.file, found.place.line)).collect()
}

#[test]
fn the_manifest_agrees_with_the_package_after_any_changes_to_its_files() {
    let paths = ["Files/disk.qcow2", "a.sh", "Scripts/b c.sh", "Scripts/é.sh", "z/new.yaml"];
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut project = opened(&package(3));
        for step in 0..6 {
            let [path, to] = [0; 2].map(|_| random.choice(paths).unwrap());
            let op = match random.u8(..3) {
                0 => json!({"op": "write_file", "path": path, "text": format!("# {step}")}),
                1 => json!({"op": "rename_file", "path": path, "to": to}),
                _ => json!({"op": "remove_file", "path": path}),
            };
            // Some name a file that is not there, or a name that is taken.
            _ = apply(&mut project, &op);
        }
        let exported =
            Project::open([("a.csar".into(), packaging::pack(project.snapshot(), Packing::Zip).unwrap())], "a.csar");
        let mut files = exported.store().all_bytes();
        files.retain(|(name, _)| name != "top.mf" && !name.ends_with("TOSCA.meta"));
        let manifest = String::from_utf8(exported.bytes("top.mf").unwrap()).unwrap().replace(SIGNATURE, "");
        let entries = |text: &str| {
            text.split("\r\n\r\n").map(|entry| entry.trim().to_owned()).filter(|entry| !entry.is_empty()).collect()
        };
        let [found, expected]: [std::collections::BTreeSet<_>; 2] = [entries(&manifest), entries(&listing(&files))];
        assert_eq!(found, expected, "seed {seed}");
        assert_eq!((project.diagnostics(), exported.diagnostics()), (vec![], vec![]), "seed {seed}");
    }
}

#[test]
fn a_file_that_is_only_listed_or_only_there_is_reported_until_that_is_mended() {
    let mut files = package(1);
    files[3].0 = "Files/other.qcow2".into();
    files[5].1.extend(b"ETSI-Entry-Licenses: Files\nETSI-Entry-Change-Log: log.txt\nName: https://a.example/b\n");
    let mut project = opened(&files);
    let log = ("listed-file-missing", "TOSCA-Metadata/TOSCA.meta".to_owned(), 7);
    let both_ways = [("unlisted-file", "top.mf".into(), 13), ("listed-file-missing", "top.mf".into(), 13)];
    assert_eq!(codes_and_lines(&project), [std::slice::from_ref(&log), &both_ways[..]].concat());
    assert_eq!(unzipped(&packaging::pack(project.snapshot(), Packing::Zip).unwrap(), "top.mf"), files[4].1);
    apply(&mut project, &json!({"op": "rename_file", "path": "Files/other.qcow2", "to": "Files/disk.qcow2"})).unwrap();
    assert_eq!(codes_and_lines(&project), [log]);
}

#[test]
fn a_manifest_gets_entries_like_its_own_and_none_if_it_lists_no_files() {
    let sets = "non_mano_artifact_sets:\n  scripts:\n    Source: a.sh\n";
    for (before, after) in [
        ("metadata:\n  vnf_product_name: a\n".to_owned(), None),
        (sets.to_owned(), None),
        (format!("Source: main.yaml\n\n{sets}"), Some(format!("Source: main.yaml\n\nSource: b.sh\n\n{sets}"))),
    ] {
        let project = open(&format!("{}--- a.sh\n--- b.sh\n--- main.mf\n{before}", file("1_3", "")));
        assert_eq!(project.diagnostics().len(), after.iter().len());
        assert_eq!(
            unzipped(&packaging::pack(project.snapshot(), Packing::Zip).unwrap(), "main.mf"),
            after.unwrap_or(before).as_bytes()
        );
    }
}

#[test]
fn the_digest_of_the_meta_file_is_that_of_its_final_text() {
    let mut files = package(1);
    files[5].1 = format!("{META}\n{}", listing(&files[3..4]).replace("Source", "Name")).into();
    files[4].1 = (listing(&files[..4]) + &listing(&files[5..])).into();
    let mut project = opened(&files);
    apply(&mut project, &json!({"op": "write_file", "path": "Files/disk.qcow2", "text": "new"})).unwrap();
    assert_eq!(
        Project::open([("a.csar".into(), packaging::pack(project.snapshot(), Packing::Zip).unwrap())], "a.csar")
            .diagnostics(),
        []
    );
}

/// The workspace as it comes back from the browser's storage. Earlier releases kept no fingerprints.
fn reloaded(project: &Project, has_fingerprints: bool) -> Project {
    let bulky = large_files::bulky_paths(project.store());
    let mut store = project.store().clone();
    for path in bulky {
        let content = store.contents.remove(&path).unwrap();
        store.absent.insert(path, large_files::fingerprint(&content).filter(|_| has_fingerprints));
    }
    Project::reopen(store, project.snapshot().entry(), project.main())
}

fn take_back(project: &mut Project, offered: &Project) -> Vec<(String, Recovery)> {
    let (taken, ends) = large_files::recover(project.snapshot(), offered.store());
    project.update(|store, _| store.contents.extend(taken));
    ends
}

#[test]
fn only_the_very_image_that_was_not_stored_is_taken_back() {
    let (path, files) = ("Files/disk.qcow2".to_owned(), package(9 << 20));
    let mut forged = files.clone();
    forged[3].1[5] = 0;
    forged[4].1 = listing(&forged[..4]).into();
    for (has_fingerprints, is_zipped) in [(true, true), (true, false), (false, true)] {
        let before = if is_zipped { opened(&files) } else { Project::open(files.clone(), "Definitions/top.yaml") };
        let mut project = reloaded(&before, has_fingerprints);
        assert_eq!(project.diagnostics(), []);
        assert!(link::to_link(&project).unwrap_err().reason.contains("disk.qcow2"));
        assert_eq!(packaging::contents(project.snapshot(), false).unwrap().left_out[0].why, Why::NotStored);
        let lacking =
            Project::open([("a.csar".into(), packaging::pack(project.snapshot(), Packing::Zip).unwrap())], "a.csar");
        assert_eq!(codes_and_lines(&lacking), [("listed-file-missing", "top.mf".into(), 13)]);

        assert_eq!(take_back(&mut project, &opened(&forged)), [(path.clone(), Recovery::Differs(path.clone()))]);
        assert_eq!(take_back(&mut project, &open(&top())), [(path.clone(), Recovery::NotFound)]);
        assert_eq!(take_back(&mut project, &opened(&files)), [(path.clone(), Recovery::Taken)]);
        assert_eq!(unzipped(&packaging::pack(project.snapshot(), Packing::Zip).unwrap(), "top.mf"), files[4].1);
    }
}

#[test]
fn an_image_is_found_under_its_old_name_and_one_that_no_package_would_hold_is_not_missed() {
    let files = package(9 << 20);
    let mut project = opened(&files);
    apply(&mut project, &json!({"op": "rename_file", "path": "Files/disk.qcow2", "to": "b.img"})).unwrap();
    assert_eq!(take_back(&mut reloaded(&project, true), &opened(&files)), [("b.img".into(), Recovery::Taken)]);

    let folder = [("main.yaml".into(), file("1_3", "").into()), (".venv/lib.so".into(), files[3].1.clone())];
    let project = Project::open(folder, "main.yaml");
    assert!(
        link::to_link(&project).is_ok() && large_files::missed_paths(reloaded(&project, true).snapshot()).is_empty()
    );
}

#[test]
fn sarif_names_the_archive_that_a_result_lies_in_and_describes_each_rule() {
    let folder = Folder::new("");
    for name in ["a.csar", "b.csar"] {
        let files = vec![("shop/main.yaml".into(), nodes("vm: { type: Nothing }").into())];
        std::fs::write(folder.path().join(name), zipped(&files)).unwrap();
    }
    let run = &folder.json("check a.csar b.csar --format sarif")["runs"][0];
    let artifact = |index: &serde_json::Value| &run["artifacts"][index.as_u64().unwrap() as usize];
    let results: Vec<_> =
        run["results"].as_array().unwrap().iter().filter(|one| one["ruleId"] == "unknown-type").collect();
    for (index, name) in ["a.csar", "b.csar"].into_iter().enumerate() {
        let place = &results[index]["locations"][0]["physicalLocation"]["artifactLocation"];
        assert_eq!(place["uri"], "/shop/main.yaml");
        assert_eq!(artifact(&artifact(&place["index"])["parentIndex"])["location"]["uri"], name);
    }
    let rule =
        run["tool"]["driver"]["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == "unknown-type").unwrap();
    let [short, full] = ["shortDescription", "fullDescription"].map(|key| rule[key]["text"].as_str().unwrap());
    assert!(short.len() > 10 && full.starts_with(short) && folder.run("explain unknown-type").1.contains(short));
    // Code scanning takes no longer description.
    let sections = include_str!("../../codes.md").split("\n### ").skip(1);
    let longest = sections.map(|section| section.split("\n\n").nth(1).unwrap().len()).max();
    assert!(longest.unwrap() <= 1024);
}

#[test]
fn a_folder_is_checked_against_its_manifest_and_exported_in_agreement_with_it() {
    for (meta, entry) in [(format!("--- p/TOSCA.meta\n{META}"), "Definitions/top.yaml"), (String::new(), "top.yaml")] {
        let folder = Folder::new(&format!(
            "{meta}--- p/{entry}\n{}--- p/new.sh\n--- p/.env\n--- p/top.mf\nSource: {entry}\nAlgorithm: SHA-512\nHash: 1\n",
            file("1_3", "")
        ));
        let codes = |what: &str| {
            let report = folder.json(&format!("check {what} --format json"));
            let found = report["files"][0]["diagnostics"].as_array().unwrap().iter();
            found.map(|found| found["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert_eq!(codes("p"), ["digest-mismatch", "unlisted-file"]);
        assert_eq!(folder.run(&format!("export p/{entry} --to csar --output a.csar")).0, 0);
        assert_eq!(codes("a.csar"), [""; 0]);
        let manifest = unzipped(&std::fs::read(folder.path().join("a.csar")).unwrap(), "top.mf");
        assert!(String::from_utf8(manifest).unwrap().contains("Source: new.sh\nAlgorithm: SHA-512\nHash: cf83e135"));
    }
}
