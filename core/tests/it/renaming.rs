//! Renaming a definition changes all that refers to it and nothing else. `@` marks each place that must change.

use serde_json::{Value, json};
use tosca_analysis::model::Item;
use tosca_ide::{orphans, usages};

use crate::support::{apply, assert_refused, file, files, open};

#[track_caller]
pub fn assert_renames(fixture: &str, from: &str, op: Value) {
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

pub fn rename(item: Value, path: Value) -> Value {
    json!({"op": "rename", "item": item, "path": path, "to": "fresh"})
}

pub fn rename_port() -> Value {
    rename(json!({"node_type": "App"}), json!(["properties", "port"]))
}

pub fn with(main: &str, others: &[(&str, &str)]) -> String {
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
    let referrers = usages::referrers(open(&with(main, &[])).topology(), &[Item::node("dbms")]);
    let told: Vec<_> = referrers.iter().map(|found| (&*found.place, found.is_removed)).collect();
    assert_eq!(told, [("groups › GROUP › members", true), ("workflows › deploy › steps › STEP › target", false)]);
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
    let orphans = orphans::orphans(project.topology());
    let [orphan] = &orphans[..] else { panic!("{orphans:?}") };
    assert_eq!(
        (&*orphan.name, orphan.nodes.join(" "), &*orphan.successors[orphan.guess.unwrap()].0),
        ("port", "a b".into(), "fresh")
    );
    project.apply(&orphan.mapping(orphan.guess.unwrap())).unwrap();
    assert_eq!(project.text(), with(main, &[]).replace('@', "fresh"));
}

/// Each name is renamed in turn; `{name}` marks its places.
#[track_caller]
fn assert_each_renames(fixture: &str, members: &[(&str, Value, Value)]) {
    for (name, item, path) in members {
        let marked = fixture.replace(&format!("{{{name}}}"), "@");
        let text = members.iter().fold(marked, |text, (other, ..)| text.replace(&format!("{{{other}}}"), other));
        assert_renames(&text, name, rename(item.clone(), path.clone()));
    }
}

#[test]
fn members_are_followed_into_filters_and_conditions() {
    let main = "
        capability_types:
          {Plug}: { derived_from: tosca.capabilities.Root, properties: { {volts}: { type: integer, default: 5 } } }
        node_types:
          App:
            derived_from: tosca.nodes.Root
            properties: { {port}: { type: integer, default: 1 } }
            attributes: { {load}: { type: integer } }
            capabilities: { {plug}: {Plug} }
            requirements: [{peer}: { capability: {Plug}, node: App, occurrences: [0, 2] }]
        topology_template:
          substitution_mappings: { node_type: App, substitution_filter: { properties: [{port}: { equal: 1 }] } }
          node_templates:
            a:
              type: App
              requirements:
                - {peer}: b
                - {peer}: { node_filter: { capabilities: [{plug}: { properties: [{volts}: 5] }] } }
                - dependency: { node: App, node_filter: { properties: [{port}: { equal: 1 }] } }
                - dependency: { node: DBMS, node_filter: { properties: [port: { equal: 1 }] } }
            b: { type: App, node_filter: { capabilities: [{Plug}: { properties: [{volts}: 5] }] } }
          groups:
            all: { type: tosca.groups.Root, members: [a, b] }
          policies:
            - watch:
                type: tosca.policies.Root
                targets: [all]
                triggers:
                  far: { event: x, target_filter: { node: a, requirement: {peer}, capability: {plug} }, action: [] }
                  busy: { event: x, condition: { constraint: [{load}: [equal: 1]], period: 1 s }, action: [] }
          workflows:
            flow:
              preconditions: [{ target: a, condition: [not: [assert: [{load}: [equal: 1]]]] }]
              steps:
                one: { target: all, filter: [{load}: [equal: 1]], activities: [set_state: started] }";
    let (app, plug) = (|| json!({"node_type": "App"}), || json!({"capability_type": "Plug"}));
    assert_each_renames(
        &with(main, &[]),
        &[
            ("port", app(), json!(["properties", "port"])),
            ("load", app(), json!(["attributes", "load"])),
            ("plug", app(), json!(["capabilities", "plug"])),
            ("peer", app(), json!(["requirements", 0, "peer"])),
            ("volts", plug(), json!(["properties", "volts"])),
            ("Plug", plug(), json!([])),
        ],
    );
}

#[test]
fn a_filter_of_tosca_2_0_is_about_the_target_and_not_the_source() {
    let main = "
        capability_types:
          Plug: { properties: { {volts}: { type: integer, default: 5 } } }
        relationship_types:
          Uses: {}
        node_types:
          Socket: { properties: { {port}: { type: integer, default: 1 } }, capabilities: { plug: Plug } }
          App:
            properties: { port: { type: integer, default: 1 }, volts: { type: integer, default: 1 } }
            requirements:
              - peer:
                  capability: Plug
                  node: Socket
                  relationship: Uses
                  node_filter: { $equal: [$get_property: [SELF, CAPABILITY, {volts}], 5] }
        service_template:
          node_templates:
            a:
              type: App
              requirements: [peer: { node_filter: { $equal: [$get_property: [SELF, TARGET, {port}], 1] } }]";
    let fixture = file("2_0", main);
    assert_each_renames(
        &fixture,
        &[
            ("port", json!({"node_type": "Socket"}), json!(["properties", "port"])),
            ("volts", json!({"capability_type": "Plug"}), json!(["properties", "volts"])),
        ],
    );
}

#[test]
fn an_interface_and_its_operations_are_followed_into_calls() {
    let main = "
        interface_types:
          {my.Care}:
            derived_from: tosca.interfaces.Root
            operations: { {go}: { inputs: { speed: { type: integer, required: false } } } }
          More: { derived_from: {my.Care}, operations: { {go}: {} } }
        node_types:
          App:
            derived_from: tosca.nodes.Root
            attributes: { out: { type: string, default: { get_operation_output: [SELF, {Mine}, {go}, x] } } }
            interfaces: { {Mine}: { type: {my.Care}, operations: { {go}: run } } }
        topology_template:
          substitution_mappings: { node_type: App, interfaces: { {Mine}: { {go}: flow } } }
          node_templates:
            a: { type: App, interfaces: { {Mine}: { operations: { {go}: { inputs: { speed: 1 } } } } } }
            b: { type: App, interfaces: { {my.Care}: { operations: { {go}: run } } } }
          outputs:
            x: { value: { get_operation_output: [a, {Mine}, {go}, x] } }
          workflows:
            flow:
              steps:
                one:
                  target: a
                  activities:
                    - call_operation: {Mine}.{go}
                    - call_operation: { operation: {my.Care}.{go}, inputs: { speed: 2 } }
                    - call_operation: Standard.create";
    let care = || json!({"interface_type": "my.Care"});
    assert_each_renames(
        &with(main, &[]),
        &[
            ("Mine", json!({"node_type": "App"}), json!(["interfaces", "Mine"])),
            ("go", care(), json!(["operations", "go"])),
            ("my.Care", care(), json!([])),
        ],
    );
}

#[test]
fn paths_in_types_and_the_triggers_of_policy_types_are_followed() {
    let main = "
        data_types:
          Config: { properties: { {level}: { type: integer, default: 1 } } }
        node_types:
          {Db}:
            derived_from: tosca.nodes.Root
            properties: { {size}: { type: integer, default: 1 }, config: { type: Config, required: false } }
            attributes: { {health}: { type: string } }
            interfaces:
              Standard:
                inputs: { n: { type: integer, default: { get_property: [SELF, config, {level}] } } }
                operations: { create: { outputs: { h: [SELF, {health}] } } }
          App:
            derived_from: tosca.nodes.Root
            properties: { size: { type: integer, default: { get_property: [SELF, {store}, {size}] } } }
            requirements: [{store}: { capability: tosca.capabilities.Node, node: {Db} }]
        policy_types:
          Watch:
            derived_from: tosca.policies.Root
            triggers: { ill: { event: x, target_filter: { node: {Db} }, condition: [{health}: [equal: bad]], action: [] } }
        topology_template:
          node_templates: { db: { type: {Db} } }
          workflows: { flow: { outputs: { h: [db, {health}] } } }";
    let db = || json!({"node_type": "Db"});
    assert_each_renames(
        &with(main, &[]),
        &[
            ("Db", db(), json!([])),
            ("size", db(), json!(["properties", "size"])),
            ("health", db(), json!(["attributes", "health"])),
            ("level", json!({"data_type": "Config"}), json!(["properties", "level"])),
            ("store", json!({"node_type": "App"}), json!(["requirements", 0, "store"])),
        ],
    );
}

#[test]
fn a_tosca_path_is_followed_from_type_to_type() {
    let main = "
        capability_types: { Plug: {} }
        relationship_types:
          Uses:
            valid_target_node_types: [Db]
            properties: { {weight}: { type: integer, default: { $get_property: [SELF, TARGET, {size}] } } }
        node_types:
          Db: { properties: { {size}: { type: integer, default: 1 } }, capabilities: { plug: Plug } }
          App:
            properties:
              {quota}: { type: integer, default: { $get_property: [SELF, RELATIONSHIP, {store}, 0, TARGET, {size}] } }
              size: { type: integer, default: { $get_property: [SELF, RELATIONSHIP, {store}, 0, {weight}] } }
            requirements:
              - {store}:
                  capability: Plug
                  node: Db
                  relationship: Uses
                  node_filter: { $equal: [$get_property: [SELF, {weight}], $get_property: [SELF, SOURCE, {quota}]] }
        service_template:
          node_templates: { db: { type: Db } }
          workflows:
            flow:
              steps:
                one: { target: db, filter: [$equal: [$get_attribute: [SELF, {size}], 1]], activities: [set_state: x] }";
    assert_each_renames(
        &file("2_0", main),
        &[
            ("size", json!({"node_type": "Db"}), json!(["properties", "size"])),
            ("weight", json!({"relationship_type": "Uses"}), json!(["properties", "weight"])),
            ("quota", json!({"node_type": "App"}), json!(["properties", "quota"])),
            ("store", json!({"node_type": "App"}), json!(["requirements", 0, "store"])),
        ],
    );
}

#[test]
fn a_name_that_a_user_of_the_definition_has_already_is_taken() {
    let main = |node: &str| {
        let text = "
            node_types:
              App:
                derived_from: tosca.nodes.Root
                properties: { port: { type: integer } }
                capabilities: { api: { type: tosca.capabilities.Endpoint } }
            topology_template:
              node_templates:
                a: { type: App, @ }";
        file("1_3", &text.replace('@', node))
    };
    for (node, section, from) in [
        ("properties: { port: 80, fresh: 1 }", "properties", "port"),
        ("properties: { <<: { fresh: 1 }, port: 80 }", "properties", "port"),
        ("properties: { <<: { port: 80 }, fresh: 1 }", "properties", "port"),
        ("capabilities: { fresh: {}, api: {} }", "capabilities", "api"),
    ] {
        let op = rename(json!({"node_type": "App"}), json!([section, from]));
        assert_refused(&main(node), op, "name-taken", &format!("`{from}` on line 9 of `"));
    }
}

/// A file whose `Child` refines the `port` of an `App` that only its importers supply, and these importers.
fn leaning(importers: &[(&str, &str)]) -> String {
    let main = "
        node_types:
          Child: { derived_from: App, properties: { @: { type: integer, default: 1 } } }";
    with(main, importers)
}

const APP: &str = "node_types:\n  App: { derived_from: tosca.nodes.Root, properties: { @: { type: integer } } }";

#[test]
fn a_refinement_is_renamed_with_a_parent_that_only_an_importer_supplies() {
    let service = "
        imports: [app.yaml, main.yaml]
        topology_template:
          node_templates:
            a: { type: App, properties: { @: 2 } }
            b: { type: Child, properties: { @: 3 } }";
    let fixture = leaning(&[("app.yaml", APP), ("service.yaml", service)]);
    let mut project = open(&fixture.replace('@', "port"));
    apply(&mut project, &rename(json!({"node_type": "Child"}), json!(["properties", "port"]))).unwrap();
    for (path, text) in files(&fixture.replace('@', "fresh")) {
        assert_eq!(project.bytes(&path), Some(text.into_bytes()), "{path}");
    }
}

#[test]
fn a_refinement_that_importers_give_different_parents_keeps_its_name() {
    let (one, two) = ("imports: [a.yaml, main.yaml]", "imports: [b.yaml, main.yaml]");
    let fixture = leaning(&[("a.yaml", APP), ("b.yaml", APP), ("one.yaml", one), ("two.yaml", two)]);
    let op = rename(json!({"node_type": "Child"}), json!(["properties", "port"]));
    assert_refused(&fixture.replace('@', "port"), op, "shared-value", "defines it on line 3 of `a.yaml`");
}

#[test]
fn the_flavour_of_another_package_leans_on_its_own_importer() {
    let main = "
        imports: [app.yaml]
        topology_template:
          node_templates:
            a: { type: App, properties: { @: 1 } }";
    let (theirs, flavour) = (APP.replace('@', "port"), main.replace("imports: [app.yaml]", "").replace('@', "port"));
    let others = [
        ("app.yaml", APP),
        ("other/app.yaml", &theirs),
        ("other/entry.yaml", "imports: [app.yaml, flavour.yaml]"),
        ("other/flavour.yaml", &flavour),
    ];
    assert_renames(&with(main, &others), "port", rename_port());
}

#[test]
fn a_flavour_is_reached_whether_its_name_sorts_before_or_after_its_importer() {
    let flavour = "topology_template:\n  node_templates:\n    a: { type: App, properties: { @: 1 } }";
    let top = "imports: [main.yaml, a.yaml, z.yaml]\ntopology_template: { node_templates: { b: { type: Root } } }";
    assert_renames(&with(APP, &[("a.yaml", flavour), ("top.yaml", top), ("z.yaml", flavour)]), "port", rename_port());
}
