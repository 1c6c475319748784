//! `add`, `remove`, `set` and `unset`: one path, written as each dialect and notation has it.

use serde_json::{Value, json};
use tosca_ide::{saving, usages};

use crate::support::{apply, assert_refused, assert_replaces, file, nodes, open};

fn set(item: Value, path: Value, value: impl Into<Value>) -> Value {
    json!({"op": "set", "item": item, "path": path, "value": value.into()})
}

fn create(last: &str) -> Value {
    json!(["interfaces", "Standard", "operations", "create", last])
}

#[test]
fn an_operation_is_written_as_its_version_and_its_file_have_it() {
    let op = || set(json!({"node": "vm"}), create("implementation"), "up.sh");
    let vm = nodes("vm:\n  type: Compute");
    let written = |lines: &str| format!("Compute\n      interfaces:\n        Standard:\n{lines}");
    assert_replaces(&vm, op(), "Compute\n", &written("          operations:\n            create: up.sh\n"));
    assert_replaces(&vm.replace("1_3", "1_2"), op(), "Compute\n", &written("          create: up.sh\n"));
    let direct = vm.replace("Compute\n", &written("          start: go.sh\n"));
    assert_replaces(&direct, op(), "go.sh\n", "go.sh\n          create: up.sh\n");
}

#[test]
fn a_short_notation_is_written_out_only_when_it_needs_another_key() {
    let vm = nodes("vm:\n  type: Compute\n  interfaces:\n    Standard:\n      create: up.sh  # first");
    assert_replaces(&vm, set(json!({"node": "vm"}), create("implementation"), "boot.sh"), "up.sh", "boot.sh");
    let path = json!(["interfaces", "Standard", "operations", "create", "inputs", "port"]);
    let mut project = open(&vm);
    apply(&mut project, &set(json!({"node": "vm"}), path, 80)).unwrap();
    let read: serde_yaml::Value = serde_yaml::from_str(&project.text()).unwrap();
    let create = &read["topology_template"]["node_templates"]["vm"]["interfaces"]["Standard"]["create"];
    assert_eq!(serde_json::to_value(create).unwrap(), json!({"implementation": "up.sh", "inputs": {"port": 80}}));
    assert!(project.text().contains("# first"));
}

#[test]
fn a_policy_goes_into_a_list_in_tosca_and_a_map_in_cloudify() {
    let add = json!({"op": "add", "item": {"policy": "spread"}, "value": {"type": "P"}});
    let tosca = nodes("vm: { type: Compute }") + "  outputs: {}\n";
    assert_replaces(&tosca, add.clone(), "  outputs", "  policies:\n    - spread:\n        type: P\n  outputs");
    let cloudify = file("cloudify_dsl_1_3", "node_templates:\n  vm: { type: cloudify.nodes.Root }");
    assert_replaces(&cloudify, add, "Root }\n", "Root }\npolicies:\n  spread:\n    type: P\n");
}

#[test]
fn removing_takes_what_is_left_empty_but_not_a_list_of_targets() {
    let policy = "  groups:\n    all: { type: Root, members: [vm] }\n  policies:\n    - spread:\n        type: Placement\n        targets: [all]\n";
    let text = nodes("vm: { type: Compute }") + policy;
    assert_replaces(
        &text,
        json!({"op": "remove", "item": {"policy": "spread"}}),
        &policy[policy.find("  policies").unwrap()..],
        "",
    );
    assert_replaces(
        &text,
        json!({"op": "remove", "item": {"group": "all"}}),
        policy,
        &policy[policy.find("  policies").unwrap()..].replace("[all]", "[]"),
    );
    assert_replaces(&text, set(json!({"policy": "spread"}), json!(["targets", 1]), "vm"), "[all]", "[all, vm]");
    assert_refused(&text, set(json!({"policy": "spread"}), json!(["targets", 5]), "vm"), "invalid-path", "no item 5");
}

#[test]
fn an_edge_gets_its_relationship_type_with_its_first_value() {
    let text = nodes("disk: { type: BlockStorage }\nvm:\n  type: Compute\n  requirements:\n    - local_storage: disk");
    let long = "local_storage:\n            node: disk\n            relationship:\n              type: tosca.relationships.AttachesTo\n              properties:\n                location: /data";
    assert_replaces(
        &text,
        set(json!({"edge": ["vm", 0]}), json!(["properties", "location"]), "/data"),
        "local_storage: disk",
        long,
    );
    let templated = text.replace("storage: disk", "storage: { node: disk, relationship: mount }")
        + "  relationship_templates:\n    mount: { type: AttachesTo }\n";
    assert_refused(
        &templated,
        set(json!({"edge": ["vm", 0]}), json!(["properties", "location"]), "/"),
        "shared-value",
        "mount",
    );
}

#[test]
fn a_key_follows_the_version_or_is_refused() {
    let types = "node_types:\n  App:\n    requirements:\n      - db: Endpoint";
    let op = || json!({"op": "set", "item": {"node_type": "App"}, "path": ["requirements", "db", "occurrences"], "yaml": "[0, 1]"});
    assert_replaces(
        &file("2_0", types),
        op(),
        "db: Endpoint",
        "db:\n          capability: Endpoint\n          count_range: [0, 1]",
    );
    assert_refused(
        &file("cloudify_dsl_1_3", "node_types:\n  App: {}"),
        op(),
        "invalid-path",
        "no `requirements` in Cloudify",
    );
    assert_refused(&file("1_3", types), json!({"op": "add", "item": {"node_type": "App"}}), "name-taken", "App");
    assert_refused(&file("1_3", types), json!({"op": "remove", "item": {"input": "x"}}), "unknown-item", "input `x`");
}

#[test]
fn a_new_type_keeps_what_still_fits() {
    let text = nodes(
        "
        dbms: { type: DBMS }
        db:
          type: Database
          properties:
            name: orders
            port: 5432  # the usual
          requirements:
            - host: dbms
            - dependency: dbms",
    );
    let after = text.replace("type: Database", "type: DBMS").replace("        name: orders\n", "");
    crate::support::assert_edit(&text, json!({"op": "change_type", "node": "db", "type": "DBMS"}), &after);
    assert_eq!(
        usages::lost_as(open(&text).topology(), "db", "Compute"),
        ["properties › name", "properties › port", "requirements › host"]
    );
}

#[test]
fn one_of_several_edges_is_moved_by_its_index() {
    let text = nodes(
        "a: { type: Root }\nb: { type: Root }\nc: { type: Root }\nd:\n  type: Root\n  requirements:\n    - dependency: a  # first\n    - dependency: b",
    );
    let op = json!({"op": "connect", "source": "d", "requirement": "dependency", "target": "c", "index": 0});
    assert_replaces(&text, op, "dependency: a", "dependency: c");
}

#[test]
fn a_moved_file_is_followed_by_imports_and_artifacts() {
    let main = file(
        "1_3",
        "imports: [types/app.yaml]\ntopology_template:\n  node_templates:\n    app: { type: App, artifacts: { run: run.sh } }",
    );
    let app = file("1_3", "imports: [base.yaml]\nnode_types:\n  App: { derived_from: Base }");
    let mut project = open(&format!(
        "{main}--- types/app.yaml\n{app}--- types/base.yaml\n{}--- run.sh\n",
        file("1_3", "node_types:\n  Base: {}")
    ));
    let (paths, moves) = (
        project.paths(),
        [("types/app.yaml", "app.yaml"), ("run.sh", "bin/run.sh"), ("main.yaml", "top/service.yaml")],
    );
    let positions = project.graph().nodes;
    apply(&mut project, &moves.map(|(path, to)| json!({"op": "rename_file", "path": path, "to": to})).into()).unwrap();
    assert_eq!((project.main(), project.diagnostics(), project.graph().nodes), ("top/service.yaml", vec![], positions));
    assert_eq!(project.text(), main.replace("types/app", "../app").replace("run.sh", "../bin/run.sh"));
    project.undo().unwrap();
    assert_eq!(
        (project.main(), project.paths(), project.text(), saving::changed_files(project.store())),
        ("main.yaml", paths, main.clone(), vec![])
    );
    project.redo().unwrap();
    assert_eq!((project.main(), project.diagnostics()), ("top/service.yaml", vec![]));
    assert_refused(
        &main,
        json!({"op": "write_file", "path": "../x.yaml", "text": ""}),
        "invalid-path",
        "inside the workspace",
    );
    assert_refused(&main, json!({"op": "remove_file", "path": "main.yaml"}), "invalid-operation", "main file");
}

#[test]
fn a_file_that_names_no_version_is_still_tosca_without_its_last_type() {
    let mut project = open("node_types:\n  App:\n    derived_from: tosca.nodes.Root\n");
    apply(&mut project, &json!({"op": "remove", "item": {"node_type": "App"}})).unwrap();
    assert_eq!(project.text(), "node_types: {}\n");
    apply(&mut project, &json!({"op": "add", "item": {"node_type": "Tool"}})).unwrap();
    assert!(project.text().starts_with("node_types:\n  Tool:"), "{}", project.text());
}
