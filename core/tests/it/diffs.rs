//! What differs in meaning between two versions, in the page and in `tosca diff`.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use tosca_core::{Project, versions};

use crate::cli::Folder;
use crate::support::{apply, file, nodes, open};

fn told(old: &Project, new: &Project) -> Vec<String> {
    let line = |change: &tosca_ide::diff::Changed| {
        let values = change.values.iter().filter(|value| !value.path.is_empty()).map(|value| value.worded());
        let values: String = values.map(|(path, [before, after])| format!("; {path}: {before} → {after}")).collect();
        format!("{} {}{values}", change.difference.as_str(), change.title)
    };
    versions::compare(old, new).changes.iter().map(line).collect()
}

fn shop() -> String {
    let main = file(
        "1_3",
        "
        repositories: { hub: https://example.com/a }
        imports: [types.yaml, small.yaml]
        topology_template:
          node_templates:
            vm: { type: Compute, capabilities: { host: { properties: { mem_size: 4 GB } } } }
            db: { type: DBMS, properties: { root_password: hunter2 }, requirements: [host: vm] }
            backup:
              type: Backup
              interfaces: { Standard: { create: make.sh } }
          groups:
            all: { type: tosca.groups.Root, members: [vm, db] }",
    );
    let types = file(
        "1_3",
        "node_types:\n  Backup:\n    derived_from: Root\n    properties:\n      keep: { type: scalar-unit.time, default: 7 d }",
    );
    format!("{main}--- types.yaml\n{types}--- small.yaml\n{}", nodes("vdu: { type: Compute }"))
}

fn after(from: &str, to: &str) -> Vec<String> {
    assert!(shop().contains(from), "{from}");
    told(&open(&shop()), &open(&shop().replacen(from, to, 1)))
}

#[test]
fn a_respelling_is_no_change() {
    for (from, to) in [
        ("4 GB", "4GB"),
        ("4 GB", "4000 mb"),
        ("7 d", "168h"),
        ("{ create: make.sh }", "{ operations: { create: { implementation: { primary: make.sh } } } }"),
        ("type: Backup", "type: Backup\n      properties: {}\n      metadata:"),
        ("type: Backup", "type: Backup\n      properties: { keep: 7 d }"),
        ("[vm, db]", "[db, vm]"),
        ("[host: vm]", "[host: { node: vm, capability: host, relationship: HostedOn }]"),
        ("derived_from: Root", "derived_from: tosca.nodes.Root"),
        ("default: 7 d", "required: true, default: 7 d"),
        ("[types.yaml, small.yaml]", "[small.yaml, { file: types.yaml }]"),
        ("https://example.com/a", "{ url: 'https://example.com/a' }"),
    ] {
        assert_eq!(after(from, to), [""; 0], "{to}");
    }
}

#[test]
fn nor_is_a_key_of_another_version_or_an_empty_operation() {
    let types = |key: &str, nothing: &str| {
        let body = format!(
            "requirements: [r: {{ capability: C, {key}: [0, 2] }}], interfaces: {{ I: {{ operations: {{ go: {nothing} }} }} }}"
        );
        open(&file("2_0", &format!("node_types:\n  T: {{ {body} }}")))
    };
    assert_eq!(told(&types("occurrences", "[]"), &types("count_range", "{}")), [""; 0]);
}

#[test]
fn a_change_of_meaning_is_named_wherever_it_is() {
    let default = [
        "changed node `backup`; properties › keep: 7 d → 1 d",
        "changed node type `Backup`; properties › keep › default: 7 d → 1 d",
    ];
    assert_eq!(after("7 d", "1 d"), default);
    assert_eq!(after("vdu: {", "more: { type: Compute }\n    vdu: {"), ["added node `more` in `small.yaml`"]);
    assert_eq!(
        after("com/a", "com/b"),
        ["changed file `main.yaml`; repositories › hub › url: https://example.com/a → https://example.com/b"]
    );
    assert!(after("1_3", "1_2")[0].starts_with("changed file `main.yaml`; tosca_definitions_version"));
    assert_eq!(after(", small.yaml", "")[1], "removed topology `small.yaml`");
    assert_eq!(
        after("make.sh", "new.sh"),
        ["changed node `backup`; interfaces › Standard › create › implementation › primary: make.sh → new.sh"]
    );
    assert_eq!(after("hunter2", "hunter3"), ["changed node `db`; properties › root_password: •••••• → ••••••"]);
}

#[test]
fn the_opened_version_outlasts_a_save_and_a_new_name() {
    let mut project = open(&shop());
    apply(
        &mut project,
        &json!([{"op": "rename_file", "path": "main.yaml", "to": "top.yaml"}, {"op": "remove_node", "node": "backup"}]),
    )
    .unwrap();
    assert_eq!(told(&versions::as_opened(&project), &project), ["removed node `backup`"]);
    ["main.yaml", "top.yaml"].iter().for_each(|path| project.save(path, project.bytes(path)));
    assert_eq!(told(&versions::as_opened(&project), &project), ["removed node `backup`"]);
}

#[test]
fn an_older_copy_takes_the_place_of_the_file_that_it_is_a_copy_of() {
    let project = open(&shop());
    let older = String::from_utf8(project.bytes("types.yaml").unwrap()).unwrap().replace("7 d", "1 d");
    for name in ["types.yaml", "copy (2).yaml"] {
        assert_eq!(
            told(&versions::from_files(&project, vec![(name.into(), older.clone().into())]).unwrap(), &project).len(),
            2
        );
    }
}

fn two_versions(old: &str, new: &str) -> Folder {
    let under = |folder: &str, fixture: &str| {
        format!("--- {folder}/main.yaml\n{}", fixture.replace("--- ", &format!("--- {folder}/")))
    };
    Folder::new(&(under("old", old) + &under("new", new)))
}

#[test]
fn diff_takes_files_folders_and_archives() {
    let folder = two_versions(&shop(), &shop().replace("4 GB", "8 GB"));
    folder.run("export old/main.yaml --to csar --output old.csar");
    for arguments in ["old/main.yaml new/main.yaml", "old new", "old.csar new"] {
        let (code, said, _) = folder.run(&format!("diff {arguments}"));
        assert_eq!(
            (code, &*said),
            (
                1,
                "~ node `vm`  new/main.yaml:6\n    capabilities › host › properties › mem_size: 4 GB → 8 GB\n1 change\n"
            )
        );
    }
    assert_eq!(folder.run("diff old old.csar"), (0, "The meaning is the same\n".into(), String::new()));
    let record = json!({
        "kind": "changed", "item": {"node": "vm"}, "path": ["capabilities", "host", "properties", "mem_size"], "before": "4 GB", "after": "8 GB",
        "template": "new/main.yaml", "file": "new/main.yaml", "line": 6,
    });
    assert_eq!(folder.json("diff old new --format json"), json!({"changes": [record]}));
    let (code, _, said) = two_versions(&shop(), &nodes("[")).run("diff old new");
    assert!(code == 2 && said.contains("new version") && said.contains("new/main.yaml"), "{said}");
}

#[test]
fn markdown_has_a_picture_and_no_live_text() {
    let new = nodes(
        "vm: { type: Compute, description: \"` @all <img>\\n# x\" }\n'[a](b)': { type: DBMS, properties: { root_password: hunter2 }, requirements: [host: vm] }",
    );
    let page = two_versions(&nodes("vm: { type: Compute }\nold: { type: Compute }"), &new)
        .run("diff old new --format markdown")
        .1;
    let expected = [
        "  - `description`: `not set` → `` \"` @all <img>\\n# x\" ``",
        "- **added** node `[a](b)`",
        "```mermaid",
        "n1 -->|\"hosted on\"| n0",
        "class n2 removed",
    ];
    assert!(expected.iter().all(|line| page.contains(line)) && !page.contains("hunter2"), "{page}");
}

fn git_in(folder: &Path, line: &str) -> Vec<u8> {
    let settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    let output = Command::new("git").args(settings).args(line.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn diff_takes_git_revisions_and_leaves_the_repository_as_it_is() {
    let folder = Folder::new(&format!("--- app/main.yaml\n{}", shop().replace("--- ", "--- app/")));
    let git = |line: &str| git_in(folder.path(), line);
    ["init", "add .", "commit -m one"].into_iter().for_each(|line| _ = git(line));
    std::fs::write(folder.path().join("app/types.yaml"), folder.read("app/types.yaml").replace("7 d", "1 d")).unwrap();
    let path = std::env::var("PATH").unwrap();
    let diff = |inner: &str, arguments: &str| folder.run_with(inner, &format!("diff {arguments}"), &[("PATH", &path)]);
    let status = git("status --porcelain");
    for (inner, arguments, place) in [
        ("", "HEAD .", "app/types.yaml:6"),
        ("app", "HEAD main.yaml", " types.yaml:6"),
        ("app", "HEAD:app .", " types.yaml:6"),
    ] {
        let (code, said, error) = diff(inner, arguments);
        assert!(code == 1 && said.contains(place) && said.ends_with("2 changes\n"), "{arguments}: {said}{error}");
    }
    assert_eq!(git("status --porcelain"), status);
    std::fs::write(folder.path().join("extra.yaml"), nodes("a: { type: Compute }")).unwrap();
    ["add .", "commit -m two"].into_iter().for_each(|line| _ = git(line));
    let said = diff("", "HEAD~1 HEAD").1;
    assert!(said.contains("  app/types.yaml:6") && said.contains("+ template `extra.yaml`"), "{said}");
    assert_eq!(["HEAD .", "nothing .", "HEAD:none ."].map(|arguments| diff("", arguments).0), [0, 2, 2]);
}

#[test]
fn a_revision_is_read_with_its_submodules_and_with_the_libraries_that_git_does_not_track() {
    let library = |name: &str, port: u32| {
        let members = format!("properties: {{ port: {{ type: integer, default: {port} }} }}");
        file("1_3", &format!("node_types: {{ {name}: {{ derived_from: Compute, {members} }} }}"))
    };
    let main = "imports: [vendor/a.yaml, shared/b.yaml]
topology_template: { node_templates: { a: { type: A }, b: { type: B } } }";
    let folder = Folder::new(&format!(
        "--- main.yaml\n{}\n--- .gitignore\nvendor\n--- vendor/a.yaml\n{}\n--- shared/b.yaml\n{}",
        file("1_3", main),
        library("A", 1),
        library("B", 2)
    ));
    let shared = folder.path().join("shared");
    for repository in [&shared, folder.path()] {
        ["init", "add .", "commit -m one"].into_iter().for_each(|line| _ = git_in(repository, line));
    }
    let path = std::env::var("PATH").unwrap();
    let diff = |arguments: &str| folder.run_with("", &format!("diff {arguments}"), &[("PATH", &path)]);
    for arguments in ["HEAD .", "HEAD main.yaml"] {
        let (code, said, error) = diff(arguments);
        assert_eq!(code, 0, "{said}{error}");
    }

    std::fs::write(shared.join("b.yaml"), library("B", 3)).unwrap();
    git_in(&shared, "commit -am two");
    std::fs::write(folder.path().join("new.yaml"), nodes("a: { type: Compute }")).unwrap();
    let said = diff("HEAD .").1;
    assert!(said.contains("2 → 3") && said.contains("+ template `new.yaml`") && !said.contains("vendor"), "{said}");
    assert_eq!(["HEAD new.yaml", "HEAD:new.yaml ."].map(|arguments| diff(arguments).0), [1, 2]);

    std::fs::remove_dir_all(shared.join(".git")).unwrap();
    git_in(&shared, "init");
    let error = diff("HEAD .").2;
    assert!(error.contains("the submodule `shared` is left out"), "{error}");
}
