//! Finding what is at hand in the project around a file: on a disk as in a dropped folder.

use serde_json::json;
use tosca_core::Project;

use crate::cli::Folder;
use crate::support::*;

const USES_QUEUE: &str = "topology_template: { node_templates: { q: { type: acme.Queue } } }";
const QUEUE: &str = "node_types: { acme.Queue: { derived_from: tosca.nodes.Root } }";
const MAIN: &str = "apps/shop/main.yaml";

/// The codes for `apps/shop/main.yaml`, which are the same from the top, from its own folder, and in memory.
#[track_caller]
fn codes(files_by_path: &[(&str, String)]) -> Vec<String> {
    let fixture: String = files_by_path.iter().map(|(path, text)| format!("--- {path}\n{text}")).collect();
    let folder = Folder::new(&format!("--- .git/HEAD\n{fixture}"));
    let on_disk = |inner: &str, path: &str| {
        let report: serde_json::Value =
            serde_json::from_str(&folder.run_in(inner, &format!("check --format json {path}")).1).unwrap();
        let all = report["files"][0]["diagnostics"].as_array().unwrap().iter();
        all.map(|found| found["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let project = Project::open(files_by_path.iter().map(|(path, text)| (path.to_string(), text.clone().into())), MAIN);
    let in_memory: Vec<_> = project.diagnostics().iter().map(|found| found.code.to_owned()).collect();
    let whole = folder.path().join(MAIN).display().to_string();
    for (inner, path) in [("", MAIN), ("apps/shop", "main.yaml"), ("apps", &whole)] {
        assert_eq!(on_disk(inner, path), in_memory, "from `{inner}`");
    }
    in_memory
}

fn importing(import: &str) -> (&'static str, String) {
    (MAIN, file("1_3", &format!("imports: [{import}]\n{USES_QUEUE}")))
}

#[test]
fn a_path_may_start_at_the_root_or_end_like_one_file_of_the_project() {
    let library = || ("lib/mq/types.yaml", file("1_3", QUEUE));
    let other = || ("lib/db/types.yaml", file("1_3", ""));
    assert_eq!(codes(&[importing("/lib/mq/types.yaml"), library(), other()]), [""; 0]);
    assert_eq!(codes(&[importing("lib/mq/types.yaml"), library(), other()]), ["import-guessed"]);
    assert_eq!(codes(&[importing("mq/types.yaml"), library(), other()]), ["import-guessed"]);
    assert_eq!(codes(&[importing("types.yaml"), library(), other()]), ["missing-import"]);
    let url = "https://raw.githubusercontent.com/acme/platform/main/lib/mq/types.yaml";
    assert_eq!(codes(&[importing(url), library(), other()]), ["local-copy"]);
}

#[test]
fn a_file_outside_the_project_or_of_the_same_name_alone_is_not_taken() {
    let (_, main) = importing("mq/types.yaml");
    let library = file("1_3", QUEUE);
    let folder = Folder::new(&format!(
        "--- a/tosca.toml\n--- a/x/main.yaml\n{main}--- a/db/types.yaml\n{library}--- b/mq/types.yaml\n{library}"
    ));
    assert_eq!(
        folder.json("check a/x/main.yaml --format json")["files"][0]["diagnostics"][0]["code"],
        "missing-import"
    );
    // A folder that is named is the project of the files that have no other.
    let folder = Folder::new(&format!("--- all/x/main.yaml\n{main}--- all/b/mq/types.yaml\n{library}"));
    assert_eq!([folder.run("check all/x/main.yaml").0, folder.run("check all").0], [1, 0]);
}

#[test]
fn an_archive_a_plugin_and_a_profile_are_found_by_what_they_declare() {
    let archive = |name: &str, types: &str| file("1_3", &format!("metadata: {{ template_name: \"{name}\" }}\n{types}"));
    let files = [
        importing("'acme.mq:1.0.0'"),
        ("a/types.yml", archive("acme.mq.x", "")),
        ("b/types.yml", archive("acme.mq", QUEUE)),
    ];
    assert_eq!(codes(&files), [""; 0]);

    let blueprint = file(
        "cloudify_dsl_1_3",
        "imports: ['plugin:acme-mq?version= >=1']\nnode_templates: { q: { type: acme.Queue } }",
    );
    let plugin =
        "plugins:\n  mq:\n    package_name: acme-mq\n    executor: host_agent\nnode_types: { acme.Queue: {} }\n";
    assert_eq!(codes(&[(MAIN, blueprint), ("plugins/mq/plugin.yaml", plugin.into())]), [""; 0]);

    let service =
        file("2_0", "imports: [profile: acme.mq:1]\nservice_template: { node_templates: { q: { type: Queue } } }");
    assert_eq!(
        codes(&[(MAIN, service), ("profiles/mq.yaml", file("2_0", "profile: acme.mq:1\nnode_types: { Queue: {} }"))]),
        [""; 0]
    );
}

#[test]
fn an_import_is_looked_for_in_its_repository() {
    let main = file(
        "1_3",
        &format!(
            "repositories: {{ mq: {{ url: ../../lib/mq }} }}\nimports: [{{ file: types.yaml, repository: mq }}]\n{USES_QUEUE}"
        ),
    );
    assert_eq!(
        codes(&[(MAIN, main), ("lib/mq/types.yaml", file("1_3", QUEUE)), ("apps/shop/types.yaml", file("1_3", ""))]),
        [""; 0]
    );
}

#[test]
fn winery_keeps_an_artifact_under_files() {
    let main = |script: &str| {
        let artifacts = format!("artifacts: {{ create: {{ type: tosca.artifacts.File, file: {script} }} }}");
        (MAIN, file("1_3", &format!("node_types:\n  a.B:\n    metadata: {{ targetNamespace: a }}\n    {artifacts}")))
    };
    let script = || ("apps/shop/files/create/create.yml", String::new());
    assert_eq!(codes(&[main("create.yml"), script()]), [""; 0]);
    assert_eq!(codes(&[main("delete.yml"), script()]), ["missing-artifact"]);
}

fn child_and_parent() -> String {
    let child = "
        metadata: { parents: [base.yaml, other.yaml] }
        topology_template:
          inputs: { port: { type: integer, default: 2 } }
          node_templates:
            db: { type: DBMS, properties: { port: { get_input: port }, root_password: { get_input: secret } }, requirements: [host: vm] }
            agent: { type: Compute }";
    let parent = "
        topology_template:
          inputs: { port: { type: string, default: x }, secret: { type: string } }
          node_templates: { vm: { type: Compute }, agent: { type: tosca.nodes.Root } }";
    format!("{}--- base.yaml\n{}", file("1_0", child), file("1_0", parent))
}

#[test]
fn a_template_with_parents_is_added_to_the_first() {
    let mut project = open(&child_and_parent());
    assert_eq!(project.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), ["loose-notation"]);
    let nodes = project.graph().nodes;
    assert_eq!(nodes.iter().map(|node| &*node.name).collect::<Vec<_>>(), ["db", "agent", "vm"]);
    assert_eq!(nodes[1].type_name, "tosca.nodes.Compute");
    assert_eq!(apply(&mut project, &json!({"op": "rename_node", "node": "vm", "to": "host1"})).unwrap().len(), 2);
    assert_eq!(project.graph().edges[0].target.as_deref(), Some("host1"));

    let alone = open(child_and_parent().split("--- ").next().unwrap());
    let errors: Vec<_> = alone.diagnostics().into_iter().filter(|found| found.severity == "error").collect();
    assert_eq!(errors.iter().map(|found| found.code).collect::<Vec<_>>(), ["missing-import"]);
}

#[test]
fn renaming_a_parents_node_reaches_its_other_children() {
    let fixture = child_and_parent();
    let folder = Folder::new(&format!("{fixture}--- second.yaml\n{}", fixture.split("--- ").next().unwrap()));
    let (status, _, err) =
        folder.run(r#"edit main.yaml --write --op {"op": "rename_node", "node": "vm", "to": "host1"}"#);
    assert!(status == 0 && folder.read("second.yaml").contains("host: host1"), "{err}");
}

#[test]
fn another_repositorys_file_is_not_taken_for_one_of_that_name_at_the_root() {
    let first_code = |repository: &str| {
        let (_, main) = importing(&format!("https://raw.githubusercontent.com/acme/{repository}/main/types.yaml"));
        let files =
            format!("--- shop/tosca.toml\n--- shop/types.yaml\n{}--- shop/app/main.yaml\n{main}", file("1_3", QUEUE));
        Folder::new(&files).json("check shop/app/main.yaml --format json")["files"][0]["diagnostics"][0]["code"].clone()
    };
    assert_eq!([first_code("shop"), first_code("other")], ["local-copy", "missing-import"]);
}

#[test]
fn an_archive_of_the_version_that_is_asked_for_comes_before_a_nearer_one() {
    let archive = |version: &str, types: &str| {
        file("1_3", &format!("metadata: {{ template_name: acme.mq, template_version: {version} }}\n{types}"))
    };
    let files = |wanted: &str| {
        [importing(wanted), ("apps/shop/old.yml", archive("1.0.0", QUEUE)), ("lib/new.yml", archive("2.0.0", ""))]
    };
    assert_eq!(codes(&files("'acme.mq:1.0.0'")), [""; 0]);
    assert_eq!(codes(&files("'acme.mq:2.0.0'")), ["unknown-type"]);
    assert_eq!(codes(&files("'acme.mq:3.0.0'")), ["local-copy"]);
}

#[test]
fn one_file_does_not_stand_in_for_two_addresses() {
    let both = importing("https://a.example/mq/types.yaml, https://b.example/db/types.yaml");
    assert_eq!(codes(&[both, ("apps/shop/types.yaml", file("1_3", QUEUE))]), ["missing-import"; 2]);
}

#[test]
fn a_converted_copy_finds_an_import_that_was_guessed() {
    let (_, main) = importing("mq/types.yaml");
    let folder = Folder::new(&format!(
        "--- a/tosca.toml\n--- a/main.yaml\n{main}--- a/lib/mq/types.yaml\n{}",
        file("1_3", QUEUE)
    ));
    assert_eq!(folder.run("convert a/main.yaml --to tosca_2_0 --output b/main.yaml").0, 0);
    assert_eq!(folder.run("check b/main.yaml").1, "1 file: 0 errors, 0 warnings\n");
}
