//! Which nodes fit a requirement, and how edges are written and removed.

use serde_json::{Value, json};
use tosca_ide::operations::Connect;
use tosca_ide::wiring;

use crate::support::*;

fn connect(source: &str, requirement: &str, target: &str) -> Value {
    json!({"op": "connect", "source": source, "requirement": requirement, "target": target})
}

fn with(mut op: Value, key: &str, value: Value) -> Value {
    op[key] = value;
    op
}

#[test]
fn connect_follows_the_list_indent_and_keeps_the_comment() {
    let before = nodes(
        "
        dbms: { type: DBMS }
        vault: { type: Compute }
        db:
          type: Database
          requirements:
          - dependency: vault  # holds the keys",
    );
    assert_edit(&before, connect("db", "host", "dbms"), &format!("{before}      - host: dbms\n"));
}

#[test]
fn connect_stays_inside_brackets_and_adds_no_final_newline() {
    let before = nodes("vm: { type: Compute }\ndbms: { type: DBMS }");
    assert_replaces(&before, connect("dbms", "host", "vm"), "DBMS }", "DBMS, requirements: [{ host: vm }] }");
    let unended = nodes("vm: { type: Compute }\ndbms:\n  type: DBMS").trim_end().to_owned();
    assert_edit(
        &unended,
        connect("dbms", "host", "vm"),
        &format!("{unended}\n      requirements:\n        - host: vm"),
    );
}

#[test]
fn connect_fills_an_open_assignment() {
    let before =
        nodes("vm: { type: Compute }\ndbms:\n  type: DBMS\n  requirements:\n    - host: tosca.nodes.Compute  # any");
    assert_replaces(&before, connect("dbms", "host", "vm"), "tosca.nodes.Compute", "vm");
}

#[test]
fn connect_refuses_at_the_upper_bound_unless_it_may_replace() {
    let before = nodes("a: { type: Compute }\nb: { type: Compute }\ndbms: { type: DBMS, requirements: [host: a] }");
    assert_refused(&before, connect("dbms", "host", "b"), "at-upper-bound", "already has `a`");
    assert_replaces(&before, with(connect("dbms", "host", "b"), "replace", json!(true)), "host: a", "host: b");
}

#[test]
fn connect_says_why_a_target_does_not_fit() {
    let before = nodes("vm: { type: Compute }\ndb: { type: Database }");
    assert_refused(&before, connect("db", "host", "vm"), "does-not-fit", "DBMS");
    assert_refused(&before, connect("db", "hots", "vm"), "unknown-requirement", "`host`");
    assert_refused(&before, connect("db", "dependency", "db"), "does-not-fit", "itself");
}

#[test]
fn connect_writes_the_properties_of_the_relationship() {
    let mut project =
        open(&nodes("disk: { type: BlockStorage, properties: { name: d, size: 1 GB } }\nvm:\n  type: Compute"));
    apply(&mut project, &with(connect("vm", "local_storage", "disk"), "properties", json!({"location": "/data"})))
        .unwrap();
    let read: Value = serde_yaml::from_str(&project.text()).unwrap();
    let relationship = json!({"type": "tosca.relationships.AttachesTo", "properties": {"location": "/data"}});
    let expected = json!([{"local_storage": {"node": "disk", "relationship": relationship}}]);
    assert_eq!(read["topology_template"]["node_templates"]["vm"]["requirements"], expected);
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn each_rule_of_matching_excludes_a_target() {
    let project = open(&file(
        "1_3",
        "
        capability_types:
          Plug: {}
          SpecialPlug: { derived_from: Plug }
          Jack: {}
        relationship_types:
          Special: { valid_target_types: [SpecialPlug] }
        node_types:
          Lamp:
            requirements:
              - any: { capability: Plug }
              - wall: { capability: Plug, node: Wall }
              - special: { capability: Plug, relationship: Special }
          Wall: { capabilities: { out: Plug } }
          Strip: { capabilities: { out: SpecialPlug } }
          Radio: { capabilities: { out: Jack } }
          Picky: { capabilities: { out: { type: SpecialPlug, valid_source_types: [Radio] } } }
          Single: { capabilities: { out: { type: Plug, occurrences: [0, 1] } } }
        topology_template:
          node_templates:
            lamp: { type: Lamp }
            other: { type: Lamp, requirements: [any: taken] }
            wall: { type: Wall }
            strip: { type: Strip }
            radio: { type: Radio }
            picky: { type: Picky }
            taken: { type: Single }",
    ));
    let fitting = |requirement| -> Vec<_> {
        project
            .targets("lamp", requirement)
            .unwrap()
            .into_iter()
            .filter(|target| target.ok)
            .map(|target| target.node)
            .collect()
    };
    assert_eq!(fitting("any"), ["wall", "strip"]);
    assert_eq!(fitting("wall"), ["wall"]);
    assert_eq!(fitting("special"), ["strip"]);
}

#[test]
fn nodes_of_a_missing_import_can_be_wired() {
    let before = file(
        "1_0",
        "
        imports: [vendor.yaml]
        topology_template:
          node_templates:
            ann@example.org:
              type: vendor.User
            site:
              type: vendor.Site",
    );
    let project = open(&before);
    assert_eq!(project.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), ["missing-import"]);
    let target = &project.targets("site", "owner").unwrap()[0];
    assert!(target.ok && !target.certain);
    let after = format!("{before}      requirements:\n        - owner: ann@example.org\n");
    assert_edit(&before, connect("site", "owner", "ann@example.org"), &after);
}

#[test]
fn tosca_2_0_is_wired_through_a_namespace() {
    let before = file(
        "2_0",
        "
        imports:
          - { profile: org.oasis-open.simple:2.0, namespace: s }
        service_template:
          node_templates:
            vm: { type: s:Compute }
            dbms:
              type: s:DBMS",
    );
    let after = format!("{before}      requirements:\n        - host: vm\n");
    assert_edit(&before, connect("dbms", "host", "vm"), &after);
    assert_eq!(open(&after).graph().edges[0].relationship.as_deref(), Some("s:HostedOn"));
}

#[test]
fn a_blueprint_is_wired_by_relationship_and_contained_once() {
    let before = file(
        "cloudify_dsl_1_3",
        "
        node_templates:
          a: { type: cloudify.nodes.Compute }
          b: { type: cloudify.nodes.Compute }
          web:
            type: cloudify.nodes.WebServer",
    );
    let contained = "cloudify.relationships.contained_in";
    let after = format!("{before}    relationships:\n      - type: {contained}\n        target: a\n");
    assert_edit(&before, connect("web", contained, "a"), &after);
    assert_refused(&after, connect("web", contained, "b"), "at-upper-bound", "one node");
}

#[test]
fn disconnect_needs_an_index_between_twins_and_takes_an_emptied_list() {
    let before = nodes(
        "a: { type: Compute }\nb:\n  type: Compute\n  requirements:\n    - dependency: a  # one\n    - dependency: a  # two",
    );
    let op = with(connect("b", "dependency", "a"), "op", json!("disconnect"));
    assert_refused(&before, op.clone(), "ambiguous", "`0` or `1`");
    assert_replaces(&before, with(op.clone(), "index", json!(1)), "        - dependency: a  # two\n", "");
    assert_edit(
        &before,
        json!([with(op.clone(), "index", json!(0)), op]),
        &nodes("a: { type: Compute }\nb:\n  type: Compute"),
    );
}

#[test]
fn hosts_are_drawn_below_and_deployed_before_what_they_host() {
    let graph = open(&nodes(
        "
        db: { type: Database, requirements: [host: dbms] }
        vm: { type: Compute }
        dbms: { type: DBMS, requirements: [host: vm] }
        x: { type: Compute, requirements: [dependency: y] }
        y: { type: Compute, requirements: [dependency: x] }",
    ))
    .graph();
    assert_eq!(graph.order, [["vm"], ["dbms"], ["db"]]);
    let [db, vm, dbms] = [0, 1, 2].map(|index| &graph.nodes[index]);
    assert!(db.y + db.height < dbms.y && dbms.y + dbms.height < vm.y);
}

#[test]
fn the_reasons_for_a_refusal_are_only_those_against() {
    let project = open(&nodes("app: { type: WebApplication }\ndbms: { type: DBMS }\nweb: { type: WebServer }"));
    let why = |target| wiring::why(project.topology(), &Connect::new("app", "host", target));
    assert_eq!(why("dbms"), ["`dbms` is a DBMS ‹ SoftwareComponent ‹ Root"]);
    assert_eq!(why("web")[0], "`host` needs a WebServer node, and `web` is a WebServer");
}

#[test]
fn rewiring_keeps_the_capability_unless_the_new_target_is_known_to_lack_it() {
    let topology = |source_type: &str| {
        let text = format!(
            "
            imports: [absent.yaml]
            topology_template:
              node_templates:
                old: {{ type: Compute }}
                known: {{ type: Compute }}
                strange: {{ type: vendor.Box }}
                disk: {{ type: BlockStorage }}
                app:
                  type: {source_type}
                  requirements:
                    - dependency:
                        node: old
                        capability: feature  # not the endpoint
                    - link:
                        node: old
                        capability: endpoint"
        );
        file("1_3", &text)
    };
    let rewire = |requirement, index: usize, target| with(connect("app", requirement, target), "index", json!(index));
    for target in ["known", "strange"] {
        for source_type in ["SoftwareComponent", "vendor.App"] {
            let before = topology(source_type);
            assert_edit(
                &before,
                rewire("dependency", 0, target),
                &before.replacen("node: old", &format!("node: {target}"), 1),
            );
        }
    }
    let old = "node: old\n            capability: endpoint";
    assert_replaces(&topology("vendor.App"), rewire("link", 1, "disk"), old, "node: disk");
}
