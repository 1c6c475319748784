//! What workflows, triggers, substitutions and assignments may refer to.

use crate::support::*;

const TYPES: &str = "
    capability_types: { Sql: {} }
    relationship_types: { Uses: {}, Watches: {} }
    interface_types: { Upkeep: { operations: { restart: {} } } }
    node_types:
      Store: { capabilities: { reader: Sql, writer: Sql }, attributes: { size: { type: integer } } }
      Fast: { derived_from: Store }
      Client:
        interfaces: { upkeep: { type: Upkeep } }
        requirements: [store: { capability: reader, node: Fast, relationship: Uses, count_range: [0, 1] }]";

#[track_caller]
fn assert_service(text: &str) {
    assert_marked(&(file("2_0", TYPES) + &dedent(text)));
}

#[test]
fn a_workflows_outputs_and_inlined_inputs_are_checked() {
    assert_service(
        "
        service_template:
          node_templates: { db: { type: Store } }
          workflows:
            copy:
              inputs: { copies: { type: integer } }
              implementation: https://example.org/copy.bpmn
              outputs: { a: [db, size], b: [db, sise], c: [disk, size] }
        #                                       ^^^^ unknown-property
        #                                                  ^^^^ unknown-target
            nightly:
              steps: { one: { activities: [inline: { workflow: copy, inputs: { copies: many } }] } }
        #                                                                              ^^^^ invalid-value
              implementation: https://example.org/nightly.bpmn
        #     ^^^^^^^^^^^^^^ invalid-definition",
    );
}

#[test]
fn a_trigger_calls_an_operation_of_its_only_target() {
    assert_marked(&file(
        "1_3",
        "
        topology_template:
          node_templates: { vm: { type: Compute } }
          policies:
            - heal:
                type: tosca.policies.Root
                targets: [vm]
                triggers:
                  down: { event: down, action: [call_operation: Standard.stop, call_operation: Standard.restart] }
        #                                                                                      ^^^^^^^^^^^^^^^^ unknown-operation",
    ));
}

#[test]
fn a_substitution_maps_what_its_type_has_onto_what_has_room() {
    assert_service(
        "
        service_template:
          substitution_mappings:
            node_type: Client
            interfaces: { upkeep: { restart: deploy, stop: deploy }, repair: {} }
        #                                            ^^^^ unknown-operation
        #                                                            ^^^^^^ unknown-operation
            requirements:
              - store: [free, store]
              - store: [full, store]
        #                     ^^^^^ requirement-count
              - store: chosen
              - store: db
        #              ^^ invalid-definition
          node_templates:
            db: { type: Fast }
            chosen: { type: Fast, directives: [select] }
            free: { type: Client }
            full: { type: Client, requirements: [store: db] }",
    );
}

#[test]
fn an_assignment_only_narrows_and_names_a_type_before_a_template() {
    assert_service(
        "
        service_template:
          relationship_templates: { Uses: { type: Watches } }
          node_templates:
            db: { type: Fast }
            a: { type: Client, requirements: [store: { node: db, capability: reader, relationship: Uses }] }
            b: { type: Client, requirements: [store: { node: db, capability: writer }] }
        #                                                                    ^^^^^^ target-mismatch
            c: { type: Client, requirements: [store: { node: Store }] }
        #                                                    ^^^^^ target-mismatch",
    );
}

#[test]
fn functions_stand_alone_belong_to_their_namespace_and_take_lists() {
    let library = |kind: &str| {
        file("2_0", &format!("functions: {{ pick: {{ signatures: [{{ arguments: [{kind}], result: {kind} }}] }} }}"))
    };
    let main = "
        imports: [{ url: my%20words.yaml, namespace: words }, { url: numbers.yaml, namespace: numbers }]
        node_types:
          App:
            properties:
              port: { type: integer, default: { $numbers:pick: [80] } }
              name: { type: string, default: { $words:pick: [shop] } }
              labels: { type: map, default: { $concat: [a], tier: web } }
        #                                     ^^^^^^^ invalid-function
              good: { type: list, default: [sudo, ls], validation: { $has_prefix: [$value, [sudo]] } }
              bad: { type: list, default: [sudo, ls], validation: { $has_suffix: [$value, [sudo]] } }
        #                                 ^^^^^^^^^^ constraint-violated";
    assert_marked(&format!(
        "{}--- my words.yaml\n{}--- numbers.yaml\n{}",
        file("2_0", main),
        library("string"),
        library("integer")
    ));
}
