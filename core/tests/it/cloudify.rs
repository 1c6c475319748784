//! A blueprint means here what it means to Cloudify's own parser.

use serde_json::json;
use tosca_analysis::resolved;

use crate::support::*;

fn blueprint(text: &str) -> String {
    file("cloudify_dsl_1_4", text)
}

#[test]
fn scalars_are_those_of_yaml_1_1() {
    let text = "
        node_types:
          Folder: { properties: { mode: { type: integer }, size: { type: integer }, more: {} } }
        node_templates:
          logs: { type: Folder, properties: { mode: 0644, size: 1_000, more: [yes, '010', -0b11, 1:30, { a: 010 }] } }";
    let project = assert_marked(&blueprint(text));
    let expected = json!({"mode": 420, "size": 1000, "more": [true, "010", -3, 90, {"a": 8}]});
    assert_eq!(resolved::json(project.snapshot().main().graph)["nodes"][0]["properties"], expected);
    assert_eq!(open(&blueprint(&text.replace("0644", "089"))).diagnostics()[0].code, "invalid-value");
}

fn namespaced() -> String {
    let main = "
        imports: [cloudify/types/types.yaml, store--store.yaml]
        inputs: { port: { type: string } }
        node_templates:
          db: { type: cloudify.nodes.Root }
          app:
            type: cloudify.nodes.Root
            relationships: [{ type: cloudify.relationships.depends_on, target: store--db }]";
    let store = "
        inputs: { port: { type: integer } }
        node_types:
          Db: { derived_from: cloudify.nodes.Root, properties: { port: { type: integer } } }
        node_templates:
          db: { type: Db, properties: { port: { get_input: port } } }
          copy:
            type: Db
            properties: { port: { get_property: [db, port] } }
            relationships: [{ type: cloudify.relationships.depends_on, target: db }]";
    format!("{}--- store.yaml\n{}", blueprint(main), blueprint(store))
}

#[test]
fn an_import_with_a_namespace_brings_its_nodes_under_it() {
    let graph = assert_marked(&namespaced()).graph();
    assert_eq!(
        graph.nodes.iter().map(|node| &*node.name).collect::<Vec<_>>(),
        ["db", "app", "store--db", "store--copy"]
    );
    let edges: Vec<_> = graph.edges.iter().map(|edge| (&*edge.source, edge.target.as_deref())).collect();
    assert_eq!(edges, [("app", Some("store--db")), ("store--copy", Some("store--db"))]);
}

#[test]
fn those_nodes_are_wired_to_here_and_changed_in_their_own_file() {
    let fixture = namespaced();
    assert_refused(&fixture, json!({"op": "rename_node", "node": "store--db", "to": "x"}), "read-only", "`store.yaml`");
    let mut project = open(&fixture);
    let ops = json!([
        {"op": "connect", "source": "db", "requirement": "cloudify.relationships.depends_on", "target": "store--copy"},
        {"op": "rename_node", "node": "db", "to": "cache"},
        {"op": "rename", "item": {"input": "port"}, "to": "door"},
    ]);
    assert_eq!(apply(&mut project, &ops).unwrap(), ["main.yaml"]);
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn plugins_executors_instances_constraints_and_policies_have_their_grammar() {
    assert_marked(&blueprint(
        "
        imports: [cloudify/types/types.yaml]
        plugins:
          mail: { executor: host_agent, source: mail, instal: false }
        #                                             ^^^^^^ unknown-key
          post: { executor: manager, install: false }
        #                   ^^^^^^^ invalid-value
          fax: { executor: host_agent }
        # ^^^ missing-key
        inputs:
          size: { constraints: [labels: [], valid_value: [a]] }
        #                                   ^^^^^^^^^^^ invalid-constraint
        node_types:
          Sender:
            interfaces: { life: { send: { implementation: mail.tasks.send, inputs: { to: ops, cc: { default: a } } } } }
        #                                                                            ^^ wrong-shape
        node_templates:
          app:
        # ^^^ invalid-definition
            type: Sender
            instances: { deplyo: 2 }
        #                ^^^^^^ unknown-key
            interfaces:
              life:
                start: script.script_runner.tasks.run
                stop: courier.tasks.stop
        #             ^^^^^^^^^^^^^^^^^^ unknown-reference
                heal: { implementation: heal.v2.sh, executor: agent }
        #                                                     ^^^^^ invalid-value
        groups: { pool: { members: [app] } }
        policies: { grow: { type: cloudify.policies.scalable, targets: [pool] } }
        #                         ^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-value
        --- heal.v2.sh",
    ));
}

#[test]
fn a_property_that_is_defined_again_keeps_nothing_of_its_parents() {
    assert_marked(&blueprint(
        "
        node_types:
          Listener: { properties: { port: { type: integer, default: 80 }, use_external_resource: { default: false } } }
          Named: { derived_from: Listener, properties: { port: { default: http } } }
          Fixed: { derived_from: Listener, properties: { port: { type: integer } } }
        node_templates:
          named: { type: Named }
          found: { type: Fixed, properties: { use_external_resource: true } }
          fixed: { type: Fixed }
        # ^^^^^ missing-property",
    ));
}

#[test]
fn a_pattern_needs_only_the_start_of_a_value_and_a_file_for_the_version_comes_first() {
    assert_marked(&blueprint(
        "
        imports: [kinds.yaml]
        inputs:
          near: { default: eu-west, constraints: [pattern: eu-] }
          far: { default: us-eu-1, constraints: [pattern: eu-] }
        #                 ^^^^^^^ constraint-violated
        node_templates: { cache: { type: Cache } }
        --- kinds.yaml
        node_types: { Older: {} }
        --- kinds_1_4.yaml
        node_types: { Cache: {} }",
    ));
}

#[test]
fn a_secret_is_named_by_text_or_by_a_path() {
    assert_marked(&blueprint(
        "
        outputs:
          a: { value: [get_secret: key, get_secret: [key, part], get_secret: { concat: [k, ey] }] }
          b: { value: { get_secret: 2.5 } }
        #               ^^^^^^^^^^ invalid-function",
    ));
}
