//! The command writes just the files that it is asked to, however their paths are spelt.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::cli::Folder;
use crate::support::*;

fn importing(import: &str) -> String {
    file("1_3", &format!("imports: [{import}]\ntopology_template:\n  node_templates:\n    a: {{ type: T }}"))
}

fn types() -> String {
    file("1_3", "node_types:\n  T: { derived_from: tosca.nodes.Root }")
}

fn pair() -> Folder {
    Folder::new(&format!("{}--- types.yaml\n{}", importing("types.yaml"), types()))
}

fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => [(path.into(), fs::read(path).unwrap())].into(),
    }
}

#[track_caller]
fn assert_writes_nothing(folder: &Folder, line: &str, words: &str) {
    let before = contents(folder.path());
    let (code, _, err) = folder.run(line);
    assert!(code != 0 && err.contains(words), "{line}: {err}");
    assert!(contents(folder.path()) == before, "{line}");
}

fn moving(main: &str, from: &str, to: &str) -> String {
    format!("edit {main} --write --op {}", json!({"op": "rename_file", "path": from, "to": to}))
}

#[test]
fn a_copy_never_replaces_what_it_is_made_from() {
    let folder = Folder::new(&format!("--- svc/main.yaml\n{}--- types.yaml\n{}", importing("../types.yaml"), types()));
    assert_writes_nothing(
        &folder,
        "convert svc/main.yaml --to tosca_2_0 --output v2/main.yaml",
        "replace `types.yaml`",
    );

    let folder = pair();
    assert_eq!(folder.run("export main.yaml --to csar --output a.csar").0, 0);
    for (line, words) in [
        ("convert main.yaml --to tosca_2_0 --output v2/types.yaml", "replace `v2/types.yaml`"),
        ("convert main.yaml --to tosca_2_0 --output types.yaml", "replace `types.yaml`"),
        ("convert a.csar --to tosca_2_0 --output main.yaml", "is an archive"),
        ("export a.csar --to yaml --output ./a.csar", "replace `a.csar`"),
        ("export main.yaml --to json --output main.yaml", "replace `main.yaml`"),
        ("export main.yaml --to yaml --output types.yaml", "replace `types.yaml`"),
    ] {
        assert_writes_nothing(&folder, line, words);
    }
}

#[test]
fn a_conversion_writes_every_file_into_a_folder_whichever_topology_is_named() {
    let flavour = types() + "topology_template:\n  node_templates:\n    b: { type: T }\n";
    let folder = Folder::new(&format!("{}--- small.yaml\n{flavour}", importing("small.yaml")));
    assert_eq!(folder.run("convert main.yaml --topology small.yaml --to tosca_2_0 --output v2/").0, 0);
    assert!(folder.read("v2/main.yaml").contains("a: {") && folder.read("v2/small.yaml").contains("b: {"));
    assert_eq!(folder.run("check v2/main.yaml").0, 0);
}

#[test]
fn a_file_is_the_same_file_however_its_path_is_spelt() {
    let spellings = |folder: &Folder, name: &str| {
        let own = folder.path().file_name().unwrap().display();
        [name.into(), format!("{}/{name}", folder.path().display()), format!("../{own}/{name}")]
    };
    for (main, import) in (0..3).flat_map(|main| (0..3).map(move |import| (main, import))) {
        let folder = pair();
        let [mains, imports] = ["main.yaml", "types.yaml"].map(|name| spellings(&folder, name));
        let removal = json!({"op": "remove_file", "path": mains[import]});
        assert_writes_nothing(&folder, &format!("edit {} --write --op {removal}", mains[main]), "is the main file");
        assert_eq!(folder.run(&moving(&mains[main], &imports[import], "t.yaml")).0, 0);
        assert_eq!([folder.read("main.yaml"), folder.read("t.yaml")], [importing("t.yaml"), types()]);
    }
}

#[test]
fn a_file_is_not_moved_onto_a_folder_and_a_link_is_not_made_a_copy() {
    let folder = pair();
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert_writes_nothing(&folder, &moving("main.yaml", "types.yaml", "empty"), "`empty`");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("types.yaml", folder.path().join("link.yaml")).unwrap();
        assert_writes_nothing(&folder, &moving("main.yaml", "link.yaml", "t.yaml"), "is a link");
    }
}

#[test]
fn an_import_keeps_the_folder_that_it_starts_from() {
    for (import, flags, to, moved) in [
        ("types.yaml", " --import-path lib", "lib/t.yaml", "t.yaml"),
        ("types.yaml", " --import-path lib", "own/t.yaml", "own/t.yaml"),
        ("/lib/types.yaml", "", "lib/t.yaml", "/lib/t.yaml"),
    ] {
        let folder = Folder::new(&format!("{}--- lib/types.yaml\n{}", importing(import), types()));
        assert_eq!(folder.run(&moving(&format!("main.yaml{flags}"), "lib/types.yaml", to)).0, 0);
        assert_eq!(folder.read("main.yaml"), importing(moved));
    }
}

#[test]
fn an_unpacked_package_lists_its_files_where_they_now_are() {
    let folder = Folder::new(&format!(
        "--- Definitions/top.yaml\n{}--- TOSCA-Metadata/TOSCA.meta\nEntry-Definitions: Definitions/top.yaml\n\
         --- top.mf\nSource: main.yaml\nHash: 1\n\nSource: Definitions/top.yaml\nHash: 2\n",
        types()
    ));
    let removal = r#"edit Definitions/top.yaml --write --op {"op": "remove_file", "path": "main.yaml"}"#;
    assert_eq!(folder.run(removal).0, 0);
    assert_eq!(folder.run(&moving("Definitions/top.yaml", "Definitions/top.yaml", "Definitions/a.yaml")).0, 0);
    assert_eq!(folder.read("TOSCA-Metadata/TOSCA.meta"), "Entry-Definitions: Definitions/a.yaml\n");
    assert_eq!(folder.read("top.mf"), "Source: Definitions/a.yaml\nHash: 2\n");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_leads_to_the_file_that_the_system_means() {
    let (main, types) = (importing("types.yaml"), types());
    let folder = Folder::new(&format!("{main}--- d/main.yaml\n{main}--- d/types.yaml\n{types}--- d/deep/x\n"));
    for (to, link) in [("d", "same"), ("d/deep", "deep")] {
        std::os::unix::fs::symlink(to, folder.path().join(link)).unwrap();
    }
    let removal = r#"edit d/main.yaml --write --op {"op": "remove_file", "path": "same/main.yaml"}"#;
    assert_writes_nothing(&folder, removal, "is the main file");
    assert_eq!(folder.run(&moving("deep/../main.yaml", "same/types.yaml", "same/t.yaml")).0, 0);
    assert_eq!([folder.read("main.yaml"), folder.read("d/main.yaml")], [main, importing("t.yaml")]);
}

#[test]
fn a_package_is_kept_in_step_from_inside_one_of_its_folders() {
    let folder = Folder::new(&format!("--- d/a.yaml\n{}--- TOSCA.meta\nEntry-Definitions: d/a.yaml\n", types()));
    assert_eq!(folder.run_in("d", &moving("a.yaml", "a.yaml", "b.yaml")).0, 0);
    assert_eq!([folder.read("TOSCA.meta"), folder.read("d/b.yaml")], ["Entry-Definitions: d/b.yaml\n".into(), types()]);
}

#[test]
fn no_file_is_written_if_one_is_read_only() {
    let folder = pair();
    let locked = folder.path().join("types.yaml");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    let rename = r#"edit main.yaml --write --op {"op": "rename", "item": {"node_type": "T"}, "to": "U"}"#;
    let (code, _, said) = folder.run(rename);
    assert_eq!((code, said.as_str()), (2, "error: cannot write `types.yaml`: it is read-only\n"));
    assert_eq!([folder.read("main.yaml"), folder.read("types.yaml")], [importing("types.yaml"), types()]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_file_with_two_hard_links_changes_under_both_and_is_not_made_a_copy() {
    let folder = pair();
    fs::hard_link(folder.path().join("main.yaml"), folder.path().join("twin.txt")).unwrap();
    assert_eq!(folder.run(r#"edit main.yaml --write --op {"op": "rename_node", "node": "a", "to": "b"}"#).0, 0);
    assert_eq!(folder.read("twin.txt"), importing("types.yaml").replace("a: {", "b: {"));
    let (code, _, said) = folder.run(&moving("main.yaml", "main.yaml", "top.yaml"));
    assert!(code == 2 && said.contains("another hard link"), "{said}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
