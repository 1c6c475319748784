//! A cut and a paste are a move, and a copy keeps its comments.

use serde_json::{Value, json};
use tosca_core::Project;
use tosca_ide::clipboard;

use crate::support::*;

fn tosca() -> String {
    file(
        "1_3",
        "
        dsl_definitions:
          usual: &usual { port: 5432 }
        topology_template:
          node_templates:
            # Billing reads this.
            db:
              type: Database  # not a cache
              properties: { name: orders }
              requirements:
                - host: dbms  # since May

            # Patched weekly.
            # Ask before a restart.
            dbms:
              type: DBMS
              description: |
                # No comment
                Two lines
              properties:
                <<: *usual
                root_password: { get_input: secret }  # from the vault
              requirements:
                - host:
                    node: vm  # the large one
                    capability: host
              # More to come.

            vm: &machine
              type: Compute  # any size
            spare: *machine  # as the first
            agent: { type: SoftwareComponent, requirements: [host: vm, dependency: db] }
            probe:
              type: SoftwareComponent
              requirements:
                host: spare  # a map, not a list
                dependency: dbms
          groups:
            data:
              type: tosca.groups.Root
              members:
                - db  # first
                - dbms
          policies:
            - near: { type: tosca.policies.Placement, targets: [vm, dbms] }
          outputs:
            port: { value: { get_property: [dbms, port] } }",
    )
}

fn cloudify() -> String {
    file(
        "cloudify_dsl_1_3",
        "
        imports: [cloudify/types/types.yaml]
        node_templates:
          # The only machine.
          vm:
            type: cloudify.nodes.Compute
          web:
            type: cloudify.nodes.WebServer  # nginx
            relationships:
              - type: cloudify.relationships.contained_in
                target: vm  # for now
        groups:
          all: { members: [vm, web] }",
    )
}

fn cut(project: &mut Project, names: &[&str]) -> String {
    let names: Vec<_> = names.iter().map(ToString::to_string).collect();
    let yaml = clipboard::copy(project.topology(), &names);
    project.change(|snapshot| clipboard::cut(snapshot, &names)).unwrap();
    yaml
}

fn paste(project: &mut Project, yaml: &str) -> Vec<String> {
    let (edit, left_out) = clipboard::paste(project.snapshot(), yaml, project.view().cut().as_deref()).unwrap();
    project.change(|_| Ok(edit)).unwrap();
    left_out
}

fn describe(project: &mut Project) {
    apply(project, &json!({"op": "set", "item": "file", "path": ["description"], "value": "Edited"})).unwrap();
}

fn comments(text: &str) -> Vec<&str> {
    let mut found: Vec<_> = text.lines().filter_map(|line| Some(line.split_once('#')?.1)).collect();
    found.sort_unstable();
    found
}

/// What an independent reader sees, whatever the order of lists. A map of requirements counts as a list of them.
fn meaning(text: &str) -> Value {
    fn sort(value: &mut Value) {
        if let Some(map) = value.get("requirements").and_then(Value::as_object) {
            value["requirements"] = map.iter().map(|(name, target)| json!({name: target})).collect();
        }
        match value {
            Value::Array(items) => {
                items.iter_mut().for_each(sort);
                items.sort_by_key(Value::to_string);
            }
            Value::Object(entries) => entries.values_mut().for_each(sort),
            _ => {}
        }
    }
    let mut read: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    read.apply_merge().unwrap();
    let mut read = serde_json::to_value(read).unwrap();
    sort(&mut read);
    read
}

/// Calls `check` with each fixture in each line ending, and each set of its nodes.
fn for_each_selection(check: impl Fn(&str, &[&str])) {
    for text in [tosca(), cloudify(), cloudify().replace('\n', "\r\n")] {
        let all = open(&text).graph().nodes;
        for mask in 1..1usize << all.len() {
            let chosen = all.iter().enumerate().filter(|(index, _)| mask & (1 << index) != 0);
            check(&text, &chosen.map(|(_, node)| node.name.as_str()).collect::<Vec<_>>());
        }
    }
}

#[test]
fn cutting_any_nodes_and_pasting_them_changes_no_byte() {
    for_each_selection(|text, names| {
        let mut project = open(text);
        let yaml = cut(&mut project, names);
        assert!(project.graph().nodes.iter().all(|node| !names.contains(&node.name.as_str())));
        paste(&mut project, &yaml.replace('\n', "\r\n"));
        assert_eq!(project.text(), text, "{names:?}");
    });
}

#[test]
fn after_another_edit_they_come_back_with_their_meaning_and_comments() {
    for_each_selection(|text, names| {
        let mut expected = open(text);
        describe(&mut expected);
        let mut project = open(text);
        let yaml = cut(&mut project, names);
        describe(&mut project);
        assert_eq!(paste(&mut project, &yaml), [""; 0]);
        let moved = project.text();
        assert_eq!(meaning(&moved), meaning(&expected.text()), "{names:?}\n{moved}");
        assert_eq!(comments(&moved), comments(text), "{names:?}\n{moved}");
        assert_eq!(moved.matches('\r').count(), moved.matches('\n').count() * usize::from(text.contains('\r')));
    });
}

fn edges(project: &Project) -> Vec<String> {
    project.graph().edges.iter().map(|edge| format!("{} {}", edge.source, edge.target.as_ref().unwrap())).collect()
}

fn stack() -> Project {
    open(&nodes("dbms:\n  type: DBMS\n  requirements:\n    - host: vm  # why\nvm:\n  type: Compute"))
}

#[test]
fn a_moved_node_keeps_its_wires_when_its_name_has_been_taken() {
    let mut project = stack();
    let yaml = cut(&mut project, &["vm"]);
    apply(&mut project, &json!({"op": "add_node", "name": "vm", "type": "Compute"})).unwrap();
    paste(&mut project, &yaml);
    assert!(project.text().contains("- host: vm_2  # why"), "{}", project.text());
}

#[test]
fn a_wire_that_has_no_place_any_more_is_named() {
    let mut project = stack();
    let yaml = cut(&mut project, &["vm"]);
    let add = json!({"op": "add_node", "name": "other", "type": "Compute"});
    let wire = json!({"op": "connect", "source": "dbms", "requirement": "host", "target": "other"});
    apply(&mut project, &json!([add, wire])).unwrap();
    assert_eq!(paste(&mut project, &yaml), ["the wire from `host` of `dbms` to `vm`"]);
    assert_eq!(edges(&project), ["dbms other"]);
}

#[test]
fn only_the_first_paste_moves_and_undo_knows_it() {
    let mut project = stack();
    let before = project.text();
    let yaml = cut(&mut project, &["vm"]);
    paste(&mut project, &yaml);
    paste(&mut project, &yaml);
    assert_eq!((project.graph().nodes.len(), edges(&project)), (3, vec!["dbms vm".into()]));

    project.undo();
    project.undo();
    paste(&mut project, &yaml);
    assert_eq!(project.text(), before);

    project.undo();
    project.undo();
    assert!(!project.pasting(&yaml).unwrap().is_move);
}

#[test]
fn a_node_that_is_no_copy_keeps_its_wires_in_another_workspace() {
    let yaml = clipboard::copy(stack().topology(), &["dbms".into()]);
    let mut other = open(&nodes("vm:\n  type: Compute"));
    paste(&mut other, &yaml);
    assert_eq!(other.text(), nodes(&format!("vm:\n  type: Compute\n{yaml}")));
    paste(&mut other, &yaml);
    assert_eq!(edges(&other), ["dbms vm"]);
}

#[test]
fn a_copy_keeps_its_comments_and_defines_no_anchor_again() {
    let mut project = open(&tosca());
    let yaml = clipboard::copy(project.topology(), &["dbms".into(), "vm".into()]);
    apply(&mut project, &json!({"op": "paste_nodes", "yaml": yaml})).unwrap();
    let text = project.text();
    for comment in ["Patched weekly", "Ask before", "# No comment", "the vault", "large one", "More to", "any size"] {
        assert_eq!(text.matches(comment).count(), 2, "{comment}\n{text}");
    }
    assert_eq!(text.matches("&machine").count(), 1);
    assert!(text.contains("node: vm_2  # the large one"), "{text}");
}
