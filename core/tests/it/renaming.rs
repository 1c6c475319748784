//! Renaming a definition changes all that refers to it and nothing else. `@` marks each place that must change.

use serde_json::{Value, json};

use crate::support::{apply, assert_refused, file, files, open};

#[track_caller]
fn assert_renames(fixture: &str, from: &str, op: Value) {
    let (before, after) = (fixture.replace('@', from), fixture.replace('@', "fresh"));
    let mut project = open(&before);
    let texts = |project: &tosca_core::Project| {
        files(fixture)
            .into_iter()
            .map(|(path, _)| (path.clone(), String::from_utf8(project.bytes(&path).unwrap()).unwrap()))
            .collect::<Vec<_>>()
    };
    apply(&mut project, &op).unwrap();
    assert_eq!(texts(&project), files(&after));
    assert_eq!(
        project.diagnostics().iter().filter(|found| found.severity == "error").collect::<Vec<_>>(),
        Vec::<&tosca_core::report::Diagnostic>::new()
    );
    project.undo().unwrap();
    assert_eq!(texts(&project), files(&before));
}

fn rename(item: Value, path: Value) -> Value {
    json!({"op": "rename", "item": item, "path": path, "to": "fresh"})
}

fn with(main: &str, others: &[(&str, &str)]) -> String {
    others.iter().fold(file("1_3", main), |all, (path, text)| format!("{all}--- {path}\n{}", file("1_3", text)))
}

#[test]
fn a_type_keeps_its_namespace_and_reaches_files_that_are_not_imported() {
    let main = "
        imports: [{ file: lib.yaml, namespace_prefix: ns }]
        topology_template:
          node_templates:
            a: { type: 'ns:@', description: App }  # App
            b: { type: Root, requirements: [dependency: { node: 'ns:@' }] }";
    let lib = "node_types:\n  @: { derived_from: tosca.nodes.Root }\n  Child: { derived_from: @ }";
    let other = "imports: [lib.yaml]\ntopology_template:\n  node_templates:\n    c: { type: @ }";
    assert_renames(
        &with(main, &[("lib.yaml", lib), ("other.yaml", other)]),
        "App",
        rename(json!({"node_type": "ns:App"}), json!([])),
    );
}

#[test]
fn a_property_is_followed_through_refinements_values_and_functions() {
    let main = "
        node_types:
          App:
            derived_from: tosca.nodes.Root
            properties: { @: { type: integer } }
            interfaces: { Standard: { inputs: { port: { type: integer, default: { get_property: [SELF, @] } } } } }
          Child: { derived_from: App, properties: { @: { type: integer, default: 1 } } }
        topology_template:
          node_templates:
            a: { type: Child, properties: { @: 2 } }
            dbms: { type: DBMS, properties: { port: { get_property: [a, @] } } }
          outputs:
            port: { value: { concat: [port, { get_attribute: [a, @] }] } }";
    assert_renames(&with(main, &[]), "port", rename(json!({"node_type": "Child"}), json!(["properties", "port"])));
    let text = with(main, &[]).replace('@', "port");
    assert_refused(
        &text,
        json!({"op": "rename", "item": {"node_type": "Compute"}, "to": "x"}),
        "read-only",
        "built-in",
    );
}

#[test]
fn a_capability_and_a_requirement_are_followed_into_edges_and_mappings() {
    let main = "
        node_types:
          App:
            derived_from: tosca.nodes.Root
            capabilities: { CAP: Endpoint }
            requirements: [REQ: { capability: Endpoint, occurrences: [0, 1] }]
        topology_template:
          substitution_mappings:
            node_type: App
            capabilities: { CAP: [a, CAP] }
            requirements: { REQ: [a, REQ] }
          node_templates:
            a: { type: App, capabilities: { CAP: { properties: { port: 1 } } } }
            b: { type: App, requirements: [REQ: { node: a, capability: CAP }] }
          outputs:
            port: { value: { get_property: [a, CAP, port] } }";
    let app = || json!({"node_type": "App"});
    assert_renames(&with(&main.replace("CAP", "@"), &[]), "api", rename(app(), json!(["capabilities", "api"])));
    assert_renames(&with(&main.replace("REQ", "@"), &[]), "uses", rename(app(), json!(["requirements", "uses"])));
}

#[test]
fn inputs_groups_and_steps_are_renamed_within_their_scope() {
    let main = "
        topology_template:
          inputs: { INPUT: { type: integer } }
          node_templates:
            dbms: { type: DBMS, properties: { port: { get_input: INPUT } } }
          groups: { GROUP: { type: tosca.groups.Root, members: [dbms] } }
          policies: [near: { type: tosca.policies.Placement, targets: [GROUP] }]
          workflows:
            deploy:
              inputs: { size: { type: integer } }
              steps:
                first: { target: GROUP, activities: [set_state: started], on_success: [STEP] }
                STEP: { target: dbms, activities: [call_operation: { operation: Standard.start, inputs: { n: { get_input: size } } }] }";
    assert_renames(&with(&main.replace("INPUT", "@"), &[]), "size", rename(json!({"input": "size"}), json!([])));
    assert_renames(&with(&main.replace("GROUP", "@"), &[]), "tier", rename(json!({"group": "tier"}), json!([])));
    assert_renames(
        &with(&main.replace("STEP", "@"), &[]),
        "then",
        rename(json!({"workflow": "deploy"}), json!(["steps", "then"])),
    );
    let referrers = open(&with(main, &[])).assistant().referrers(&[tosca_core::internal::Item::node("dbms")]);
    let told: Vec<_> = referrers.iter().map(|found| (&*found.place, found.is_removed)).collect();
    assert_eq!(told, [("groups › GROUP › members", true), ("workflows › deploy › steps › STEP › target", false)]);
}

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
fn the_values_of_a_lost_property_move_to_its_successor() {
    let main = "
        node_types:
          App: { derived_from: tosca.nodes.Root, properties: { label: { type: string, required: false }, fresh: { type: integer } } }
        topology_template:
          node_templates:
            a: { type: App, properties: { @: 1, label: port } }
            b: { type: App, properties: { @: { get_property: [a, @] } } }
            dbms: { type: DBMS, properties: { port: 2 } }";
    let mut project = open(&with(main, &[]).replace('@', "port"));
    let orphans = project.assistant().orphans();
    let [orphan] = &orphans[..] else { panic!("{orphans:?}") };
    assert_eq!(
        (&*orphan.name, orphan.nodes.join(" "), &*orphan.successors[orphan.guess.unwrap()].0),
        ("port", "a b".into(), "fresh")
    );
    project.apply(&orphan.mapping(orphan.guess.unwrap())).unwrap();
    assert_eq!(project.text(), with(main, &[]).replace('@', "fresh"));
}
