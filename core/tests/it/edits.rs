//! Operations on nodes and their properties.

use serde_json::json;

use crate::support::*;

#[test]
fn add_node_follows_the_indent_and_the_blank_lines() {
    let before = file(
        "1_3",
        "
        topology_template:
            node_templates:
                a:
                    type: Compute

                b:
                    type: Compute

            # what the caller gets
            outputs: {}",
    );
    let op = json!({"op": "add_node", "name": "c", "type": "DBMS"});
    assert_replaces(&before, op, "    # what", "        c:\n            type: DBMS\n\n    # what");
}

#[test]
fn add_node_makes_the_sections_of_each_dialect() {
    let op = |kind| json!({"op": "add_node", "name": "a", "type": kind});
    let one = file("1_0", "description: Empty");
    assert_edit(
        &one,
        op("Compute"),
        &format!("{one}topology_template:\n  node_templates:\n    a:\n      type: Compute\n"),
    );
    let two = file("2_0", "node_types:\n  Box: {}");
    assert_edit(&two, op("Box"), &format!("{two}service_template:\n  node_templates:\n    a:\n      type: Box\n"));
    let blueprint = file("cloudify_dsl_1_3", "description: Empty");
    let added = format!("{blueprint}node_templates:\n  a:\n    type: cloudify.nodes.Root\n");
    assert_edit(&blueprint, op("cloudify.nodes.Root"), &added);
}

#[test]
fn add_node_refuses_names_and_types_that_would_break_the_file() {
    let before = nodes("a: { type: Compute }");
    let op = |name, kind| json!({"op": "add_node", "name": name, "type": kind});
    assert_refused(&before, op("a", "Compute"), "name-taken", "`a`");
    assert_refused(&before, op("SELF", "Compute"), "invalid-name", "functions");
    assert_refused(&before, op(" ", "Compute"), "invalid-name", "visible");
    assert_refused(&before, op("b", "Computer"), "unknown-type", "`Computer`");
}

fn referred_to(name: &str) -> String {
    file(
        "1_3",
        &"
        topology_template:
          substitution_mappings:
            node_type: Compute
            capabilities:
              host: [NAME, host]
          node_templates:
            # db is the main machine
            NAME: { type: Compute }
            db_backup: { copy: NAME }
            dbms:
              type: DBMS
              properties:
                root_password: db
              requirements:
                - host: NAME
                - dependency: { node: db_backup }
          groups:
            all: { type: tosca.groups.Root, members: [NAME, dbms] }
          workflows:
            restart:
              steps:
                db: { target: NAME, activities: [set_state: db] }
          outputs:
            url: { value: { concat: [db, { get_attribute: [NAME, public_address] }] } }"
            .replace("NAME", name),
    )
}

#[test]
fn rename_node_changes_every_reference_and_no_lookalike() {
    assert_edit(&referred_to("db"), json!({"op": "rename_node", "node": "db", "to": "orders"}), &referred_to("orders"));
    assert_edit(&referred_to("db"), json!({"op": "rename_node", "node": "db", "to": "no"}), &referred_to("\"no\""));
}

#[test]
fn remove_node_takes_its_edges_and_memberships_and_leaves_other_references() {
    let before = referred_to("db");
    let after = before
        .replace("    db: { type: Compute }\n", "")
        .replace("        - host: db\n", "")
        .replace("[db, dbms]", "[dbms]");
    assert_edit(&before, json!({"op": "remove_node", "node": "db"}), &after);
    assert_eq!(open(&after).diagnostics().iter().filter(|found| found.code == "unknown-target").count(), 4);
}

#[test]
fn set_property_keeps_the_comment_and_the_quotes() {
    let before = nodes(
        "
        db:
          type: Database
          properties:
            name: 'orders'   # billing reads this",
    );
    let op = |name, value| json!({"op": "set_property", "node": "db", "name": name, "value": value});
    assert_replaces(&before, op("name", json!("sales")), "'orders'", "'sales'");
    assert_edit(&before, op("port", json!(5432)), &format!("{before}        port: 5432\n"));
}

#[test]
fn a_value_reads_back_as_it_was_given() {
    let strings =
        ["yes", "null", "1.10", "0o17", "a: b", "#x", "🦀", "two\nlines", "", " lead", "*star", "12:30", "[a"];
    let others =
        [json!(null), json!(1.5), json!([1, "2", []]), json!({"get_input": "size"}), json!({"on": {"a": [true]}})];
    for before in [nodes("a: { type: Compute }"), nodes("a:\n  type: Compute")] {
        for value in strings.iter().map(|text| json!(text)).chain(others.clone()) {
            let mut project = open(&before);
            apply(&mut project, &json!({"op": "set_property", "node": "a", "name": "p", "value": value})).unwrap();
            let read: serde_json::Value = serde_yaml::from_str(&project.text()).unwrap();
            assert_eq!(
                read["topology_template"]["node_templates"]["a"],
                json!({"type": "Compute", "properties": {"p": value}})
            );
        }
    }
}

#[test]
fn a_shared_value_changes_for_one_node_alone() {
    let before = nodes(
        "
        a:
          type: DBMS
          properties: &shared
            port: 1
        b:
          type: DBMS
          properties: *shared",
    );
    let op = |node| json!({"op": "set_property", "node": node, "name": "port", "value": 2});
    assert_replaces(&before, op("b"), "properties: *shared", "properties:\n        <<: *shared\n        port: 2");
    let handed = before.replace("*shared", "&shared\n        port: 1");
    assert_edit(&before, op("a"), &handed.replacen(" &shared\n        port: 1", "\n        port: 2", 1));
}

#[test]
fn a_removed_member_leaves_only_the_lists_of_members() {
    let topology = |nodes: &str, members: &str, more: &str| {
        let groups = format!("groups:\n    all: {{ type: Root, members: {members} }}");
        file("1_3", &format!("topology_template:\n  node_templates:\n{nodes}\n  {groups}\n  {more}"))
    };
    let both = "    a: { type: Compute }\n    b: { type: Compute }";
    let one = "    b: { type: Compute }";
    let op = || json!({"op": "remove_node", "node": "a"});
    let policy = "policies:\n    - near: { type: Placement, targets: *all }";
    assert_edit(&topology(both, "&all [a, b]", policy), op(), &topology(one, "&all [b]", policy));
    let output = |value| format!("outputs:\n    letters: {{ value: {value} }}");
    assert_edit(&topology(both, "&all [a, b]", &output("*all")), op(), &topology(one, "[b]", &output("&all [a, b]")));
    assert_edit(&topology(both, "&all [a]", &output("*all")), op(), &topology(one, "[]", &output("&all [a]")));

    let policy = |targets| format!("policies:\n    - near: {{ type: Placement, targets: {targets} }}");
    let before = topology(both, "[a]", &format!("{}\n  {}", output("&aim [all, b]"), policy("*aim")));
    let after = before.replace("*aim", "[b]").replace("  groups:\n    all: { type: Root, members: [a] }\n", "");
    assert_edit(&before, json!({"op": "remove", "item": {"group": "all"}}), &after);
}

#[test]
fn what_is_written_in_a_merge_is_edited_without_its_neighbours() {
    let before = nodes("a: { type: DBMS, properties: { <<: &shared { port: 1, root_password: x } } }");
    let op = json!({"op": "unset_property", "node": "a", "name": "port"});
    assert_replaces(&before, op, "port: 1, ", "");
    let before = nodes("<<: { a: { type: DBMS }, b: { type: DBMS } }\na: { type: Compute }");
    assert_edit(&before, json!({"op": "remove_node", "node": "a"}), &nodes("<<: { b: { type: DBMS } }"));
    let before = file("1_3", "topology_template:\n  inputs:\n    <<: [{ a: { type: string }, b: { type: string } }]");
    let op = json!({"op": "rename", "item": {"input": "a"}, "to": "c"});
    assert_replaces(&before, op, "{ a:", "{ c:");
}

#[test]
fn unset_property_takes_the_map_that_it_empties() {
    let before = nodes("a:\n  type: DBMS\n  properties:\n    port: 1\nb: { type: DBMS }");
    assert_replaces(
        &before,
        json!({"op": "unset_property", "node": "a", "name": "port"}),
        "      properties:\n        port: 1\n",
        "",
    );
}

#[test]
fn a_position_is_stored_in_comments_and_follows_its_node() {
    let before = nodes("a: { type: Compute }\nb: { type: Compute }");
    let mut project = open(&before);
    let ops =
        json!([{"op": "move_node", "node": "a", "x": 120, "y": -340}, {"op": "rename_node", "node": "a", "to": "c"}]);
    apply(&mut project, &ops).unwrap();
    let node = &open(&project.text()).graph().nodes[0];
    assert_eq!((&*node.name, node.x, node.y), ("c", 120.0, -340.0));
    let code: String =
        project.text().split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect();
    assert_eq!(code, before.replace("a: {", "c: {"));
}

#[test]
fn a_list_of_operations_applies_whole_or_not_at_all() {
    let ops = json!([{"op": "add_node", "name": "b", "type": "Compute"}, {"op": "remove_node", "node": "c"}]);
    assert_refused(&nodes("a: { type: Compute }"), ops, "unknown-node", "`c`");
}

#[test]
fn nothing_is_edited_while_the_text_is_not_yaml() {
    assert_refused(&nodes("a: { type: [Compute }"), json!({"op": "remove_node", "node": "a"}), "not-yaml", "line 4");
}

#[test]
fn an_edited_file_keeps_its_encoding() {
    let [before, after] = ["a", "b"].map(|name| nodes(&format!("{name}: {{ type: Compute }}  # café")));
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let mut project = tosca_core::Project::open([("a.yaml".into(), encode(&before))], "a.yaml");
        apply(&mut project, &json!({"op": "rename_node", "node": "a", "to": "b"})).unwrap();
        assert_eq!(project.bytes("a.yaml"), Some(encode(&after)));
    }
}
