//! An archive that is edited keeps all that the edit is not about.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use serde_json::json;
use tar::EntryType;
use tosca_analysis::csar::Packing;
use tosca_core::Project;
use tosca_ide::packaging;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::support::*;

fn template() -> String {
    nodes("vm: { type: Compute, artifacts: { menu: café.txt, tool: bin/tool } }")
}

fn zipped() -> Vec<u8> {
    let time = DateTime::from_date_and_time(2019, 3, 4, 5, 6, 8).unwrap();
    let options = |mode| SimpleFileOptions::default().last_modified_time(time).unix_permissions(mode);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, mode, text) in [("main.yaml", 0o600, &*template()), ("bin/tool", 0o755, "ELF"), ("caf??.txt", 0o644, "")]
    {
        archive.start_file(format!("shop/{name}"), options(mode)).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.add_directory("shop/logs", options(0o700)).unwrap();
    archive.add_symlink("shop/latest", "bin/tool", options(0o777)).unwrap();
    archive.set_comment("release 4").unwrap();
    // As Info-ZIP writes it: in UTF-8, without the flag that says so.
    let mut bytes = archive.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(5).position(|window| window == b"caf??") {
        bytes[at..at + 5].copy_from_slice("café".as_bytes());
    }
    bytes
}

fn opened(archive: Vec<u8>) -> Project {
    Project::open([("shop.csar".into(), archive)], "shop.csar")
}

fn edited(archive: Vec<u8>) -> Project {
    let mut project = opened(archive);
    assert_eq!(project.diagnostics().iter().find(|found| found.code == "missing-artifact"), None);
    apply(&mut project, &json!({"op": "rename_file", "path": "bin/tool", "to": "bin/run"})).unwrap();
    project
}

#[test]
fn a_zip_keeps_its_names_modes_dates_folders_links_and_comment() {
    let mut archive =
        ZipArchive::new(Cursor::new(packaging::pack(edited(zipped()).snapshot(), Packing::Zip).unwrap())).unwrap();
    assert_eq!(archive.comment(), b"release 4");
    let line = |index| {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        assert_eq!(file.last_modified().unwrap().to_string(), "2019-03-04 05:06:08");
        format!("{:o} {} {}", file.unix_mode().unwrap(), file.name(), text.lines().last().unwrap_or_default().trim())
    };
    let expected = [
        "100755 shop/bin/run ELF",
        "100644 shop/café.txt ",
        "120777 shop/latest bin/tool",
        "40700 shop/logs/ ",
        "100600 shop/main.yaml vm: { type: Compute, artifacts: { menu: café.txt, tool: bin/run } }",
    ];
    assert_eq!((0..5).map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn a_tar_keeps_its_modes_owners_dates_folders_and_links() {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, kind, mode, text) in [
        ("bin/tool", EntryType::Regular, 0o750, "ELF"),
        ("café.txt", EntryType::Link, 0o750, "bin/tool"),
        ("latest", EntryType::Symlink, 0o777, "café.txt"),
        ("logs/", EntryType::Directory, 0o700, ""),
        ("main.yaml", EntryType::Regular, 0o600, &*template()),
    ] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_mode(mode);
        header.set_mtime(1_500_000_000);
        header.set_uid(7);
        header.set_gid(8);
        header.set_size(if kind.is_file() { text.len() as u64 } else { 0 });
        match kind {
            EntryType::Link | EntryType::Symlink => archive.append_link(&mut header, name, text).unwrap(),
            _ => archive.append_data(&mut header, name, text.as_bytes()).unwrap(),
        }
    }
    let packed = packaging::pack(edited(archive.into_inner().unwrap()).snapshot(), Packing::Tar).unwrap();
    let line = |entry: std::io::Result<tar::Entry<'_, &[u8]>>| {
        let header = entry.unwrap().header().clone();
        assert_eq!([header.mtime(), header.uid(), header.gid()].map(Result::unwrap), [1_500_000_000, 7, 8]);
        let [name, link] = [header.path().ok(), header.link_name().unwrap()].map(|path| path.unwrap_or_default());
        format!("{:o} {} {}{}", header.mode().unwrap(), name.display(), header.size().unwrap(), link.display())
    };
    let expected =
        format!("750 bin/run 3|750 café.txt 3|777 latest 0café.txt|700 logs/ 0|600 main.yaml {}", template().len() - 1);
    assert_eq!(tar::Archive::new(&packed[..]).entries().unwrap().map(line).collect::<Vec<_>>().join("|"), expected);
}

#[test]
fn a_workspace_that_is_reopened_packs_the_same_archive() {
    let project = edited(zipped());
    let mut reopened = Project::open(project.store().all_bytes(), "main.yaml");
    reopened
        .update(|store, _| store.archive = Arc::new(serde_json::from_value(json!(*project.store().archive)).unwrap()));
    assert_eq!(
        packaging::pack(reopened.snapshot(), Packing::Zip).unwrap(),
        packaging::pack(project.snapshot(), Packing::Zip).unwrap()
    );
}

#[test]
fn a_file_cannot_take_the_place_of_a_folder_or_lie_inside_a_file_or_link() {
    for (path, words) in [
        ("bin", "folder `bin`"),
        ("logs", "folder `logs`"),
        ("bin/tool/x", "file `bin/tool`"),
        ("latest/x", "link `latest`"),
    ] {
        for op in [
            json!({"op": "write_file", "path": path, "text": ""}),
            json!({"op": "rename_file", "path": "café.txt", "to": path}),
        ] {
            let refusal = apply(&mut opened(zipped()), &op).unwrap_err();
            assert!(refusal.code == "name-taken" && refusal.reason.contains(words), "{refusal:?}");
        }
    }
}

#[test]
fn the_scripts_of_a_blueprint_follow_their_files_and_are_packed() {
    let blueprint = dedent(
        "
        tosca_definitions_version: cloudify_dsl_1_3
        imports: [http://www.getcloudify.org/spec/cloudify/4.5/types.yaml]
        workflows:
          short: a.sh
          long: { mapping: a.sh }
        node_templates:
          vm:
            type: cloudify.nodes.Root
            properties: {}
            interfaces:
              cloudify.interfaces.lifecycle:
                create: a.sh
                start: { implementation: a.sh }
                stop: { implementation: script.script_runner.tasks.run, inputs: { script_path: a.sh } }",
    );
    let folder = crate::cli::Folder::new(&format!("{blueprint}--- a.sh\necho\n"));
    assert_eq!(folder.run(r#"edit main.yaml --write --op {"op": "rename_file", "path": "a.sh", "to": "s/b.sh"}"#).0, 0);
    assert_eq!(folder.read("main.yaml"), blueprint.replace("a.sh", "s/b.sh"));
    assert_eq!(folder.run("export main.yaml --to csar --output all.zip").0, 0);
    assert_eq!(opened(std::fs::read(folder.path().join("all.zip")).unwrap()).paths(), ["main.yaml", "s/b.sh"]);
}

#[test]
fn a_script_of_a_blueprint_is_not_relative_to_the_file_that_names_it() {
    let types = "node_types:\n  T: { interfaces: { i: { create: s/a.sh } } }\n";
    let blueprint = "tosca_definitions_version: cloudify_dsl_1_3\nimports: [t.yaml]\n";
    let mut project = open(&format!("{blueprint}--- t.yaml\n{types}--- s/a.sh\n"));
    apply(&mut project, &json!({"op": "rename_file", "path": "t.yaml", "to": "lib/t.yaml"})).unwrap();
    assert_eq!(project.bytes("lib/t.yaml").unwrap(), types.as_bytes());
}

#[test]
fn a_tar_that_cannot_be_packed_as_it_was_opens_but_is_not_packed() {
    for (name, kind, words) in [
        (&b"caf\xE9.txt"[..], EntryType::Regular, "not UTF-8"),
        (b"GNUSparseFile.7/disk.img", EntryType::Regular, "sparse"),
        (b"queue", EntryType::Fifo, "pipe"),
    ] {
        let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(template().len() as u64);
        archive.append_data(&mut header, "main.yaml", template().as_bytes()).unwrap();
        header.as_old_mut().name = std::array::from_fn(|at| name.get(at).copied().unwrap_or(0));
        header.set_entry_type(kind);
        header.set_size(0);
        header.set_cksum();
        archive.append(&header, std::io::empty()).unwrap();
        let project = opened(archive.into_inner().unwrap());
        assert_eq!(project.text(), template());
        assert!(packaging::pack(project.snapshot(), Packing::Tar).unwrap_err().to_string().contains(words));
    }
}

/// Each `?` in the names becomes the next byte of `spelling`, and no name is marked as UTF-8.
fn zipped_with(files: &[(&str, &str)], spelling: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let mut bytes = archive.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(4).position(|window| window == b"????") {
        bytes[at..at + 4].copy_from_slice(spelling);
    }
    bytes
}

#[test]
fn a_name_in_a_code_page_keeps_its_bytes() {
    // GBK, Shift JIS with a backslash for its last byte, and Cyrillic.
    for spelling in [b"\xCB\xB5\xC3\xF7", b"\x88\xEA\x95\x5C", b"\xAE\xAF\xA8\xE1"] {
        let files = [("????/main.yaml", &*template()), ("????/????", "a"), ("????/d/????.txt", "b")];
        let mut project = opened(zipped_with(&files, spelling));
        apply(&mut project, &json!({"op": "write_file", "path": "new.txt", "text": "c"})).unwrap();
        let mut reopened = Project::open(project.store().all_bytes(), "main.yaml");
        reopened.update(|store, _| {
            store.archive = Arc::new(serde_json::from_value(json!(*project.store().archive)).unwrap())
        });

        let entries = |bytes: Vec<u8>| {
            let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
            let entry = |index| {
                let file = archive.by_index(index).unwrap();
                (file.name_raw().to_vec(), std::io::read_to_string(file).unwrap())
            };
            (0..4).map(entry).collect::<std::collections::BTreeSet<_>>()
        };
        let expected = entries(zipped_with(&[&files[..], &[("????/new.txt", "c")]].concat(), spelling));
        assert_eq!(entries(packaging::pack(reopened.snapshot(), Packing::Zip).unwrap()), expected);
        assert!(packaging::pack(project.snapshot(), Packing::Tar).unwrap_err().to_string().contains("not UTF-8"));
        apply(&mut project, &json!({"op": "write_file", "path": "é.txt", "text": ""})).unwrap();
        assert!(
            packaging::pack(project.snapshot(), Packing::Zip)
                .unwrap_err()
                .to_string()
                .contains("`é.txt` lies in a folder")
        );
    }
}

#[test]
fn a_zipped_folder_opens_at_its_one_template() {
    let blueprint = file("cloudify_dsl_1_3", "");
    for (entry, others) in [
        ("main.yaml", [("shop/.gitlab-ci.yml", "stages: []"), ("shop/inputs.yaml", "size: 1")]),
        ("main.yaml", [("desktop.ini", ""), ("shop/Desktop.ini", "")]),
        ("blueprint.yaml", [("shop/aws.yaml", &blueprint), ("shop/inputs.yaml", "size: 1")]),
    ] {
        let main = format!("shop/{entry}");
        assert_eq!(opened(zipped_with(&[(&main, &blueprint), others[0], others[1]], b"")).main(), entry);
    }
    let beside = opened(zipped_with(&[("README", ""), ("shop/TOSCA.meta", ""), ("shop/a.yaml", "")], b""));
    assert!(beside.diagnostics()[0].message.contains("`shop/TOSCA.meta` is not at the top"));
}
