//! Copies of nodes, and new nodes that come wired.

use serde_json::{Value, json};
use tosca_core::Project;
use tosca_ide::starters;
use tosca_ide::{add_nodes, clipboard, palette};

use crate::support::*;

fn paste(yaml: &str) -> Value {
    json!({"op": "paste_nodes", "yaml": yaml})
}

#[test]
fn copies_refer_to_each_other_and_not_to_the_originals() {
    let stack = |end: &str, host: &str| {
        let text = format!(
            "
            db{end}:
              type: Database
              properties:
                name: \"007\"
                port: {{ get_property: [dbms{end}, port] }}
              requirements:
                - host: dbms{end}
            dbms{end}:
              type: DBMS{host}"
        );
        nodes(&text).split_once("node_templates:\n").unwrap().1.to_owned()
    };
    let before =
        nodes("vm:\n  type: Compute") + &stack("", "\n              requirements:\n                - host: vm");
    let copied = clipboard::copy(open(&before).topology(), &["db".into(), "dbms".into()]);
    assert_edit(&before, paste(&copied), &(before.clone() + &stack("_2", "")));
}

#[test]
fn a_pasted_node_takes_no_name_from_its_neighbour() {
    let project = open(&nodes("a: { type: Compute }\na_3: { type: Compute }"));
    let pasting = project.pasting("a: { type: Compute }\na_2: { type: Compute }\na_3: { type: Compute }");
    let new: Vec<_> = pasting.unwrap().nodes.into_iter().map(|(new, _)| new).collect();
    assert_eq!(new, ["a_4", "a_2", "a_5"]);
}

#[test]
fn several_nodes_are_pasted_into_an_empty_file_of_each_dialect() {
    let tosca = "a: { type: T }\nb: { type: T, requirements: [dependency: a] }";
    let cloudify = "a: { type: T }\nb: { type: T, relationships: [{ type: R, target: a }] }";
    for (version, yaml) in [("1_0", tosca), ("2_0", tosca), ("cloudify_dsl_1_3", cloudify)] {
        let mut project = open(&file(version, "description: Empty"));
        apply(&mut project, &paste(yaml)).unwrap();
        apply(&mut project, &paste(yaml)).unwrap();
        let edges: Vec<_> = project
            .graph()
            .edges
            .iter()
            .map(|edge| format!("{} {}", edge.source, edge.target.as_ref().unwrap()))
            .collect();
        assert_eq!(edges, ["b a", "b_2 a_2"], "{version}");
    }
}

#[test]
fn a_copy_needs_no_anchor_of_its_file() {
    let from = open(&nodes("a: &a\n  type: DBMS\n  properties: { port: 1 }\nb:\n  <<: *a"));
    let mut into = open(&file("1_3", "description: Empty"));
    apply(&mut into, &paste(&clipboard::copy(from.topology(), &["b".into()]))).unwrap();
    let read: Value = serde_yaml::from_str(&into.text()).unwrap();
    assert_eq!(read["topology_template"]["node_templates"], json!({"b": {"type": "DBMS", "properties": {"port": 1}}}));
}

#[test]
fn what_is_not_node_templates_is_not_pasted() {
    let before = nodes("a: { type: Compute }");
    for yaml in ["words", "[a]", "{}", "a: 1", before.as_str()] {
        assert_refused(&before, paste(yaml), "invalid-value", "node templates");
    }
    assert_refused(&before, paste("a: ["), "invalid-value", "not YAML");
    assert_refused(&before, paste("SELF: { type: Compute }"), "invalid-name", "functions");
}

#[test]
fn built_in_types_can_be_told_apart_by_their_labels() {
    let profile = "imports: [{ profile: org.oasis-open.simple:2.0, namespace: tosca }]";
    for text in [file("1_3", "description: Empty"), file("2_0", profile)] {
        let types = palette::palette(open(&text).topology()).into_iter().flat_map(|group| group.types);
        let labels: Vec<_> = types.map(|entry| entry.label).filter(|label| label.ends_with("Compute")).collect();
        assert_eq!(labels, ["Compute", "Abstract.Compute"]);
    }
}

#[test]
fn only_types_that_fit_are_offered() {
    let project = open(&nodes("db: { type: Database }\nvm: { type: Compute }"));
    let offered: Vec<_> =
        add_nodes::types_for(project.topology(), "db", "host").into_iter().map(|entry| entry.name).collect();
    assert_eq!(offered, ["tosca.nodes.DBMS"]);
}

#[test]
fn a_dropped_type_is_hosted_exactly_where_its_wire_would_be_taken() {
    let text = file(
        "1_3",
        "
        imports: [absent.yaml]
        node_types:
          Single:
            derived_from: Compute
            capabilities: { host: { type: tosca.capabilities.Compute, occurrences: [0, 1] } }
        topology_template:
          node_templates:
            vm: { type: Compute }
            full: { type: Single }
            dbms: { type: DBMS, requirements: [host: full] }
            strange: { type: vendor.Box }",
    );
    let project = open(&text);
    let mut hosted = Vec::new();
    for entry in palette::palette(project.topology()).into_iter().flat_map(|group| group.types) {
        for host in ["vm", "full", "dbms", "strange"].into_iter().filter(|_| entry.name != "vendor.Box") {
            let add = json!({"op": "add_node", "name": "new", "type": entry.name});
            let wire = json!({"op": "connect", "source": "new", "requirement": "host", "target": host});
            let is_wired = apply(&mut open(&text), &json!([add, wire])).is_ok();
            let dropped = add_nodes::hosting(project.topology(), &entry.name, host);
            assert_eq!(dropped.is_ok(), is_wired, "{} on {host}: {dropped:?}", entry.name);
            hosted.extend((is_wired && entry.label == "DBMS").then_some(host));
        }
    }
    assert_eq!(hosted, ["vm", "strange"]);
    let refusal = |type_name| add_nodes::hosting(project.topology(), type_name, "vm").unwrap_err();
    assert_eq!(refusal("tosca.nodes.Database"), "`host` needs a DBMS, but `vm` is a Compute");
    assert_eq!(refusal("tosca.nodes.Compute"), "a Compute has no requirement for a host");
}

#[test]
fn a_dropped_cloudify_type_gets_the_relationship_that_its_wire_offers_first() {
    let project = open(&file(
        "cloudify_dsl_1_3",
        "
        imports: [cloudify/types/types.yaml]
        node_types:
          cloud.Vpc: { derived_from: cloudify.nodes.Root }
          cloud.Subnet: { derived_from: cloudify.nodes.Root }
        relationships:
          cloud.subnet_contained_in_vpc: { derived_from: cloudify.relationships.contained_in }
        node_templates:
          vpc: { type: cloud.Vpc }",
    ));
    let way = |type_name| add_nodes::hosting(project.topology(), type_name, "vpc").unwrap().requirement;
    assert_eq!(way("cloud.Subnet"), "cloud.subnet_contained_in_vpc");
    assert_eq!(way("cloudify.nodes.Compute"), "cloudify.relationships.contained_in");
}

#[test]
fn each_new_template_is_clean_and_takes_a_node() {
    for (version, _) in starters::VERSIONS {
        let (path, text) = starters::empty(version).remove(0);
        let type_name = if path == "blueprint.yaml" { "cloudify.nodes.Root" } else { "Compute" };
        let mut project = Project::open([(path.clone(), text.into())], &path);
        assert_eq!(project.diagnostics(), []);
        apply(&mut project, &json!({"op": "add_node", "name": "a", "type": type_name})).unwrap();
        assert_eq!((project.graph().nodes.len(), project.diagnostics()), (1, vec![]));
    }
}

#[test]
fn a_new_file_is_of_the_main_files_version_however_that_is_written() {
    for main in ["tosca_definitions_version: 'tosca_2_0' # new", r#"{"tosca_definitions_version": "tosca_2_0"}"#] {
        let texts = ["a.yml", "a.sh"].map(|path| starters::new_file_text(open(main).topology(), path));
        assert_eq!(texts, ["tosca_definitions_version: tosca_2_0\n", ""]);
    }
}

#[test]
fn both_ways_to_add_a_node_refuse_an_unknown_type() {
    let by_item = json!({"op": "add", "item": {"node": "a"}, "value": {"type": "Computer"}});
    for op in [by_item, json!({"op": "add_node", "name": "a", "type": "Computer"})] {
        assert_refused(&nodes("vm: { type: Compute }"), op, "unknown-type", "`Computer`");
    }
}
