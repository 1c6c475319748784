//! A chosen orchestrator's verdicts, and what gestures then write. `scripts/differential` runs the real ones.

use serde_json::{Value, json};
use tosca_analysis::orchestrator::{Orchestrator, suggested};
use tosca_core::{Project, link};

use crate::cli::Folder;
use crate::support::*;

fn for_one(name: &str, fixture: &str) -> Project {
    open(&format!("{fixture}--- tosca.toml\norchestrator = \"{name}\"\n"))
}

fn errors(project: &Project) -> Vec<String> {
    let all = project.diagnostics().into_iter().filter(|found| found.severity == "error");
    all.map(|found| format!("{}: {}", found.code, found.message)).collect()
}

fn machine() -> String {
    nodes("vm: { type: Compute }")
}

#[test]
fn what_it_refuses_is_an_error_that_names_it_and_has_a_fix() {
    assert_eq!(errors(&open(&machine())), [""; 0]);
    let found = for_one("opera", &machine()).diagnostics();
    assert_eq!(found[0].message, "opera knows this type only as `tosca.nodes.Compute`");
    assert_eq!((found[0].severity, found[0].fixes.len()), ("error", 1));
}

#[test]
fn what_it_tolerates_is_a_warning() {
    let text = nodes("vm: { type: tosca.nodes.Compute, capabilities: { host: { properties: { num_cpus: many } } } }");
    assert_eq!(errors(&open(&text)).len(), 1);
    let found = for_one("opera", &text).diagnostics();
    assert_eq!((found.len(), found[0].severity), (1, "warning"));
    assert!(found[0].message.ends_with("opera does not check that"), "{found:?}");
    assert!(errors(&for_one("tosca-parser", &text))[0].ends_with("tosca-parser refuses that"));
}

#[test]
fn opera_reads_the_draft_of_2_0() {
    let text = file(
        "2_0",
        "
        imports: [profile: 'org.oasis-open.tosca.simple:2.0']
        topology_template:
          inputs: { address: { type: string, default: localhost, constraints: [min_length: 1] } }
          node_templates:
            vm: { type: Compute, attributes: { public_address: { get_input: address } } }",
    );
    assert_eq!(for_one("opera", &text).diagnostics(), []);
    assert_eq!(suggested(open(&text).topology().sources()), Orchestrator::named("opera"));
    assert_eq!(suggested(open(&machine()).topology().sources()), None);
}

#[test]
fn a_file_in_another_language_gets_one_error() {
    let found = errors(&for_one("cloudify", &machine()));
    assert!(matches!(&found[..], [only] if only.starts_with("unknown-version: Cloudify does not read")), "{found:?}");
}

#[test]
fn tosca_parser_is_strict_about_floats_inputs_and_related_types_and_makes_text_of_a_string_property() {
    let template = |input: &str, share: &str, node: &str| {
        let text = format!(
            "
            capability_types: {{ Feed: {{ derived_from: tosca.capabilities.Root }} }}
            node_types:
              Pump:
                derived_from: tosca.nodes.Root
                properties: {{ share: {{ type: float }}, label: {{ type: string }} }}
                capabilities: {{ out: {{ type: Feed }} }}
                requirements: [in: {{ capability: Feed, relationship: tosca.relationships.DependsOn, occurrences: [0, 1]{node} }}]
            topology_template:
              inputs: {{ name: {{ type: string, default: {input} }} }}
              node_templates:
                a: {{ type: Pump, properties: {{ share: {share}, label: [x] }}, requirements: [in: b] }}
                b: {{ type: Pump, properties: {{ share: 0.5, label: y }} }}"
        );
        errors(&for_one("tosca-parser", &file("1_2", &text))).join("\n")
    };
    assert_eq!(template("x", "1.0", ", node: Pump"), "");
    assert!(template("7", "1.0", ", node: Pump").contains("for a string"));
    assert!(template("x", "1", ", node: Pump").contains("for a float"));
    assert!(template("x", "1.0", "").contains("`in` needs the key `node`"));
}

/// The text after the operations, which leave no error.
#[track_caller]
fn written(name: &str, fixture: &str, ops: Value) -> String {
    let mut project = for_one(name, fixture);
    let before = project.text();
    apply(&mut project, &ops).unwrap();
    assert_eq!(errors(&project), [""; 0]);
    let after = project.text();
    project.undo().unwrap();
    assert_eq!(project.text(), before);
    after
}

#[test]
fn an_operations_input_gets_its_declaration_in_the_same_step() {
    let path = ["interfaces", "Standard", "operations", "create", "inputs", "size"];
    let op = json!({"op": "set", "item": {"node": "vm"}, "path": path, "value": 3});
    let text = nodes("vm:\n  type: tosca.nodes.Compute");
    let after = written("opera", &text, op.clone());
    assert!(after.contains("type: vm_type\n") && after.contains("size: { type: integer }"), "{after}");
    let mut plain = open(&text);
    apply(&mut plain, &op).unwrap();
    assert!(!plain.text().contains("node_types"));
}

#[test]
fn an_edge_with_values_gets_a_relationship_template_for_opera() {
    let text = nodes(
        "
        vm:
          type: tosca.nodes.Compute
        disk:
          type: tosca.nodes.Storage.BlockStorage
          properties: { name: data }",
    );
    let op = json!({"op": "connect", "source": "vm", "requirement": "local_storage", "target": "disk",
        "properties": {"location": "/data"}});
    assert!(written("opera", &text, op).contains("relationship: vm_local_storage_disk\n"));
}

#[test]
fn a_gesture_leaves_alone_what_was_refused_before() {
    let mut project = for_one("opera", &nodes("vm:\n  type: Compute"));
    apply(&mut project, &json!({"op": "add_node", "name": "other", "type": "Compute"})).unwrap();
    assert_eq!(project.text(), nodes("vm:\n  type: Compute\nother:\n  type: tosca.nodes.Compute"));
}

#[test]
fn all_of_a_long_paste_is_written_for_the_orchestrator() {
    let stack =
        |at| format!("vm{at}:\n  type: Compute\napp{at}:\n  type: SoftwareComponent\n  requirements: [host: vm{at}]\n");
    let mut project = for_one("opera", &nodes("vm:\n  type: tosca.nodes.Compute"));
    apply(&mut project, &json!({"op": "paste_nodes", "yaml": (0..60).map(stack).collect::<String>()})).unwrap();
    assert_eq!(project.text().matches("type: tosca.nodes.").count(), 121);
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn the_flag_wins_over_the_settings_which_are_found_above_the_file() {
    let folder = Folder::new(&format!("--- in/a.yaml\n{}--- tosca.toml\norchestrator = 'opera'\n", machine()));
    let exits = ["", "--orchestrator none", "--orchestrator tosca-parser", "--orchestrator yorc"]
        .map(|flag| folder.run_in("in", &format!("check a.yaml {flag}")).0);
    assert_eq!(exits, [1, 0, 0, 2]);
    assert_eq!(folder.json("check in/a.yaml --format json")["files"][0]["diagnostics"][0]["orchestrator"], "opera");
}

#[test]
fn a_share_link_keeps_the_choice() {
    let mut project = open(&machine());
    project.choose_orchestrator(Some(Orchestrator::named("opera")));
    assert_eq!(errors(&link::from_link(&link::to_link(&project).unwrap()).unwrap()), errors(&project));
    assert_eq!(errors(&project).len(), 1);
}

#[test]
fn a_type_is_refused_although_only_a_flavour_uses_it() {
    let types = "
        imports: [flavour.yaml]
        node_types: { Box: { derived_from: tosca.nodes.Root, properties: { size: { type: sise } } } }
        topology_template: { node_templates: { vm: { type: tosca.nodes.Compute } } }";
    let flavour = nodes("box: { type: Box, properties: { size: 1 } }");
    let project = for_one("tosca-parser", &format!("{}--- flavour.yaml\n{flavour}", file("1_3", types)));
    assert_eq!(errors(&project), ["unknown-type: tosca-parser knows no data type `sise`"]);
}

#[test]
fn what_operas_deployment_stops_at_is_a_warning() {
    let text = "
        relationship_types:
          Uses:
            derived_from: tosca.relationships.DependsOn
            interfaces: { Configure: { inputs: { port: { type: integer, default: { get_input: port } } } } }
        topology_template:
          inputs: { port: { type: integer, default: 80 } }
          relationship_templates: { uses: { type: Uses } }
          node_templates:
            a: { type: tosca.nodes.Root, requirements: [dependency: { node: b, relationship: uses }] }
            b: { type: tosca.nodes.Root }";
    let found = for_one("opera", &file("1_3", text)).diagnostics();
    assert_eq!(
        found.iter().map(|found| (found.severity, found.code)).collect::<Vec<_>>(),
        [("warning", "fails-in-deployment")]
    );
}
