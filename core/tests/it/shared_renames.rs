//! Renaming where an alias or a merge brings a name into several places. `@` marks each place that must change.

use serde_json::json;
use tosca_ide::orphans;

use crate::renaming::{assert_renames, rename, rename_port, with};
use crate::support::{assert_refused, file, open};

#[test]
fn a_key_that_another_type_shares_through_an_alias_is_refused() {
    let main = "
        node_types:
          App: { derived_from: tosca.nodes.Root, properties: { port: { type: integer } } }
        topology_template:
          node_templates:
            a: { type: App, properties: &both { port: 1 } }
            dbms: { type: DBMS, properties: *both }";
    assert_refused(
        &with(main, &[]),
        rename(json!({"node_type": "App"}), json!(["properties", "port"])),
        "shared-value",
        "line 6",
    );
}

#[test]
fn a_name_that_refers_to_something_else_through_an_alias_is_refused() {
    let main = "
        node_types:
          App: { derived_from: tosca.nodes.Root, properties: { port: { type: integer }, again: { type: integer } } }
        topology_template:
          node_templates:
            db: { type: App, properties: { port: 1, again: &port { get_property: [SELF, port] } } }
            dbms: { type: DBMS, properties: { port: 2 }, attributes: { port: *port } }
          groups:
            all: { type: Root, members: &both [db] }
          workflows:
            backup:
              steps:
                first: { target: db, activities: [set_state: started], on_success: *both }
                db: { target: db, activities: [set_state: started] }";
    let main = with(main, &[]);
    assert_refused(&main, json!({"op": "rename_node", "node": "db", "to": "x"}), "shared-value", "line 9");
    assert_refused(&main, rename(json!({"step": ["backup", "db"]}), json!([])), "shared-value", "line 9");
    assert_refused(&main, rename(json!({"node_type": "App"}), json!(["properties", "port"])), "shared-value", "line 6");
}

#[test]
fn a_key_in_a_merge_that_another_type_shares_keeps_its_name() {
    let main = "
        node_types:
          App: { derived_from: tosca.nodes.Root, properties: { port: { type: integer } } }
          Tool: { derived_from: tosca.nodes.Root, properties: { port: { type: integer } } }
        topology_template:
          node_templates:
            a: { type: App, properties: { <<: &shared { port: 80 } } }
            b: { type: Tool, properties: *shared }";
    for name in ["App", "Tool"] {
        let op = rename(json!({"node_type": name}), json!(["properties", "port"]));
        assert_refused(&file("1_3", main), op, "shared-value", "`port` on line 7");
    }
}

/// Two types with a `port` each, some anchors on line 5, and nodes from line 8.
fn sharing(anchors: &str, nodes: &[&str]) -> String {
    let types = [("App", "@"), ("Tool", "port")].map(|(name, port)| {
        format!("  {name}: {{ derived_from: tosca.nodes.Root, properties: {{ {port}: {{ type: integer }} }} }}\n")
    });
    let nodes: String = nodes.iter().map(|node| format!("    {node}\n")).collect();
    let text = format!("node_types:\n{}{anchors}\ntopology_template:\n  node_templates:\n{nodes}", types.concat());
    file("1_3", &text)
}

#[test]
fn a_key_that_is_overridden_is_renamed_with_its_override() {
    let base = "dsl_definitions: { base: &base { @: 80 } }";
    let chain = "dsl_definitions: { base: &base { @: 80 }, more: &more { <<: *base, @: 81 }, spare: &spare { <<: *base, @: 1 } }";
    for (anchors, nodes) in [
        (base, &["a: { type: App, properties: { <<: *base, @: 82 } }"][..]),
        (base, &["a: { type: App, properties: { <<: [{ @: 81 }, *base] } }"]),
        (base, &["a: { type: App, properties: *base }", "b: { type: App, properties: { <<: *base, @: 82 } }"]),
        (chain, &["a: { type: App, properties: { <<: *more, @: 82 } }"]),
        ("", &["a: { type: App, properties: { <<: { <<: { @: 80 }, @: 81 }, @: 82 } }"]),
    ] {
        assert_renames(&sharing(anchors, nodes), "port", rename_port());
    }
    let nodes = "
        dsl_definitions: { usual: &usual { @: { type: Root } } }
        topology_template:
          node_templates: { <<: *usual, @: { type: Compute } }";
    assert_renames(&file("1_3", nodes), "vm", json!({"op": "rename_node", "node": "vm", "to": "fresh"}));
}

#[test]
fn an_override_that_a_rename_would_undo_is_named() {
    for (first, second) in [("App", "Tool"), ("Tool", "App")] {
        let a = format!("a: {{ type: {first}, properties: &base {{ port: 80 }} }}");
        let b = format!("b: {{ type: {second}, properties: {{ <<: *base, port: 81 }} }}");
        let words = "`port` on line 9 overrides the one on line 8";
        assert_refused(
            &sharing("description: d", &[&a, &b]).replace('@', "port"),
            rename_port(),
            "shared-value",
            words,
        );
    }
}

#[test]
fn a_key_that_is_data_elsewhere_keeps_its_name() {
    let a = "a: { type: App, properties: &both { port: 80 } }";
    for (b, place) in [
        ("b: { type: Root, metadata: *both }", "b › metadata"),
        (
            "b: { type: Root, interfaces: { Standard: { inputs: { <<: *both } } } }",
            "b › interfaces › Standard › inputs",
        ),
        ("b: { type: Unknown, properties: *both }", "b › properties"),
    ] {
        let main = sharing("description: d", &[a, b]).replace('@', "port");
        assert_refused(&main, rename_port(), "shared-value", "`port` on line 8");
        assert_refused(&main, rename_port(), "shared-value", place);
    }
}

#[test]
fn a_shared_key_is_renamed_where_all_mean_the_same() {
    let nodes = ["a: { type: App, properties: *both }", "b: { type: App, properties: { <<: *both } }"];
    assert_renames(&sharing("dsl_definitions: { both: &both { @: 80 } }", &nodes), "port", rename_port());
    let one_definition = "
        node_types:
          App: { derived_from: tosca.nodes.Root, properties: &defined { @: { type: integer } } }
          Tool: { derived_from: tosca.nodes.Root, properties: *defined }
        topology_template:
          node_templates:
            a: { type: App, properties: &both { @: 80 } }
            b: { type: Tool, properties: *both }";
    assert_renames(&file("1_3", one_definition), "port", rename_port());
    let main = "
        imports: [lib.yaml]
        topology_template:
          node_templates:
            a: { type: App, properties: &both { @: 80 } }
            b: { type: App, properties: *both }";
    let lib = "node_types:\n  App: { derived_from: tosca.nodes.Root, properties: { @: { type: integer } } }";
    let other = main.replace("a:", "c:");
    assert_renames(&with(main, &[("lib.yaml", lib), ("other.yaml", &other)]), "port", rename_port());
}

#[test]
fn a_new_name_that_a_merging_map_has_is_taken() {
    let nodes =
        ["a: { type: App, properties: &base { port: 80 } }", "b: { type: App, properties: { <<: *base, fresh: 1 } }"];
    let main = sharing("description: d", &nodes).replace('@', "port");
    assert_refused(&main, rename_port(), "name-taken", "beside the `fresh` on line 9");
}

#[test]
fn a_lost_property_does_not_move_for_a_type_that_still_has_it() {
    let main = |other: &str| {
        let b = format!("b: {{ type: {other}, properties: *both }}");
        sharing("description: d", &["a: { type: App, properties: &both { port: 80 } }", &b]).replace('@', "fresh")
    };
    let moved = |other: &str| {
        let mut project = open(&main(other));
        let orphans = orphans::orphans(project.topology());
        (project.apply(&orphans[0].mapping(0)).err(), project.text())
    };
    let (Some(refusal), text) = moved("Tool") else { panic!("it moved") };
    assert!(refusal.code == "shared-value" && refusal.reason.contains("b › properties"), "{refusal:?}");
    assert_eq!(text, main("Tool"));
    assert_eq!(moved("App"), (None, main("App").replace("port: 80", "fresh: 80")));
}
