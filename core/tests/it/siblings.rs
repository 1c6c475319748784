//! A rename on a disk reaches every template of the project, as it does in the page.

use serde_json::json;

use crate::cli::Folder;

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

fn project() -> Folder {
    let user = |import| {
        format!("{HEAD}imports: [{import}]\ntopology_template:\n  node_templates:\n    app: {{ type: shop.App }}\n")
    };
    Folder::new(&format!(
        "--- repo/tosca.toml\n\n--- repo/lib/types.yaml\n{HEAD}node_types:\n  shop.App: {{ derived_from: Root }}\n\
         --- repo/site/prod.yaml\n{0}--- repo/site/dev.yaml\n{0}--- repo/test.yaml\n{1}--- other/main.yaml\n{HEAD}# shop.App\n",
        user("../lib/types.yaml"),
        user("lib/types.yaml"),
    ))
}

#[test]
fn a_type_is_renamed_in_every_template_from_any_working_folder() {
    let op = json!({"op": "rename", "item": {"node_type": "shop.App"}, "to": "shop.Service"});
    for (here, file) in [(".", "repo/site/prod.yaml"), ("repo/site", "prod.yaml"), ("other", "../repo/test.yaml")] {
        let folder = project();
        let (status, _, told) = folder.run_in(here, &format!("edit {file} --write --op {op}"));
        assert_eq!(status, 0, "{told}");
        for path in ["repo/lib/types.yaml", "repo/site/prod.yaml", "repo/site/dev.yaml", "repo/test.yaml"] {
            assert!(folder.read(path).contains("shop.Service"), "{path}, from {here}");
        }
        assert!(folder.run("check repo").0 == 0 && folder.read("other/main.yaml").contains("shop.App"));
    }
}

#[test]
fn a_template_without_the_name_still_counts_for_the_files_that_it_brings_together() {
    let with = |name: &str, text: &str| format!("--- {name}\n{}", crate::support::file("1_3", text));
    let template =
        |type_name: &str| format!("topology_template: {{ node_templates: {{ a: {{ type: {type_name} }} }} }}");
    let folder = Folder::new(
        &[
            with("tosca.toml", "").replace("tosca_definitions_version", "# "),
            with("types.yaml", "node_types: { Old: { derived_from: Root } }"),
            with("more.yaml", "node_types: { Taken: { derived_from: Root } }"),
            with("top.yaml", &format!("imports: [types.yaml, between.yaml, more.yaml]\n{}", template("Root"))),
            with("between.yaml", "imports: [my flavour.yaml]"),
            with("my flavour.yaml", "imports: []\nnode_types: { Child: { derived_from: Old } }"),
            with("escaped.yaml", &format!("imports: [types.yaml]\n{}", template(r#""\x4fld""#))),
        ]
        .concat(),
    );
    let rename = |to: &str| {
        folder.run(&format!(
            r#"edit types.yaml --write --op {{"op": "rename", "item": {{"node_type": "Old"}}, "to": "{to}"}}"#
        ))
    };
    assert!(rename("Taken").2.contains("would break `top.yaml`"));
    assert_eq!(rename("New").0, 0);
    assert!(["my flavour.yaml", "escaped.yaml"].iter().all(|path| folder.read(path).contains("New")));
}

#[test]
fn a_file_is_renamed_in_every_import() {
    let folder = project();
    let op = json!({"op": "rename_file", "path": "../lib/types.yaml", "to": "../lib/shop.yaml"});
    assert_eq!(folder.run_in("repo/site", &format!("edit prod.yaml --write --op {op}")).0, 0);
    assert!(folder.run("check repo").1.ends_with("3 files: 0 errors, 0 warnings\n"));
    assert!(folder.read("repo/test.yaml").contains("[lib/shop.yaml]"));
}

#[test]
fn a_rename_that_would_break_a_sibling_is_refused() {
    let folder = project();
    let own = format!("{}node_types:\n  shop.Service: {{ derived_from: Root }}\n", folder.read("repo/site/dev.yaml"));
    std::fs::write(folder.path().join("repo/site/dev.yaml"), own).unwrap();
    let op = json!({"op": "rename", "item": {"node_type": "shop.App"}, "to": "shop.Service"});
    let (status, _, told) = folder.run(&format!("edit repo/site/prod.yaml --write --op {op}"));
    assert!(
        status == 1 && told.contains("dev.yaml") && folder.read("repo/lib/types.yaml").contains("shop.App"),
        "{told}"
    );
}

#[test]
fn fix_prints_each_change_with_its_place() {
    let folder = Folder::new(&format!(
        "--- main.yaml\n{HEAD}topology_template:\n  node_templates:\n    dbms:\n      type: DBMS\n      properties:\n        port: '5432'\n"
    ));
    let (_, _, told) = folder.run("fix main.yaml --write");
    assert!(told.starts_with("main.yaml:7\n-         port: '5432'\n+         port: 5432\n"), "{told}");
}
