//! Functions, workflows and mappings must refer to things that exist.

use crate::support::*;

#[test]
fn a_query_reaches_capabilities_requirements_and_hosts() {
    assert_marked(&nodes(
        "
        vm: { type: Compute }
        dbms:
          type: DBMS
          requirements: [host: vm]
          interfaces:
            Standard:
              inputs:
                a: { get_property: [vm, host, num_cpus] }
                b: { get_property: [SELF, host, mem_size] }
                c: { get_attribute: [HOST, private_address] }
                d: { get_operation_output: [vm, Standard, create, id] }
                e: { get_property: [vm, host, cpus] }
                #                             ^^^^ unknown-property
                f: { get_property: [vm, private_address] }
                #                       ^^^^^^^^^^^^^^^ unknown-property
                g: { concat: [a, get_input: gone] }
                #                           ^^^^ unknown-input
                h: { get_attribute: [TARGET, state] }
                #                    ^^^^^^ invalid-function
                i: { get_operation_output: [vm, Standard, make, id] }
                #                                         ^^^^ unknown-operation
                j: { token: [a, b] }
                #    ^^^^^ invalid-function
              operations:
                create:
                  outputs:
                    good: [SELF, state]
                    bad: [SELF, mood]
                    #           ^^^^ unknown-property",
    ));
}

#[test]
fn a_relationship_sees_its_source_and_target() {
    assert_marked(&nodes(
        "
        vm: { type: Compute }
        dbms:
          type: DBMS
          requirements:
            - host:
                node: vm
                relationship:
                  type: HostedOn
                  interfaces:
                    Configure:
                      inputs:
                        a: { get_property: [SOURCE, port] }
                        b: { get_property: [TARGET, port] }
                        #                           ^^^^ unknown-property",
    ));
}

#[test]
fn a_tosca_path_is_followed_and_typed() {
    assert_marked(&file(
        "2_0",
        "
        imports: [profile: org.oasis-open.simple:2.0]
        functions:
          double: { signatures: [{ arguments: [integer], result: integer }] }
        service_template:
          node_templates:
            vm: { type: Compute }
            a:
              type: DBMS
              requirements: [host: vm]
              properties:
                port: { $get_property: [SELF, RELATIONSHIP, host, CAPABILITY, num_cpus] }
                root_password: { $get_property: [vm, CAPABILITY, host, num_cpus] }
                #                ^^^^^^^^^^^^^ type-mismatch
            b:
              type: DBMS
              properties:
                port: { $double: [two] }
                #       ^^^^^^^ invalid-function
                root_password: { get_input: secret }
                #                ^^^^^^^^^ invalid-function",
    ));
}

#[test]
fn a_validation_applies_to_an_inputs_default_and_a_workflow_has_its_own_inputs() {
    assert_marked(&file(
        "2_0",
        "
        interface_types:
          Backup: { operations: { run: { inputs: { to: { type: string } } } } }
        node_types:
          Store: { interfaces: { backup: { type: Backup } } }
        service_template:
          inputs:
            size: { type: integer, default: 0, validation: { $greater_than: [$value, 0] } }
            #                               ^ constraint-violated
          node_templates:
            store: { type: Store }
          workflows:
            save:
              inputs: { place: { type: string } }
              steps:
                one:
                  target: store
                  activities:
                    - call_operation: { operation: backup.run, inputs: { to: { $get_input: place } } }
                    - call_operation: { operation: backup.run, inputs: { to: { $get_input: where } } }
                    #                                                                      ^^^^^ unknown-input
                    - call_operation: backup.run
                    #                 ^^^^^^^^^^ missing-input
                    - call_operation: backup.walk
                    #                 ^^^^^^^^^^^ unknown-operation
                    - inline: restore
                    #         ^^^^^^^ unknown-reference",
    ));
}

#[test]
fn a_requirement_that_is_mapped_out_is_not_open() {
    let project = assert_marked(&file(
        "1_3",
        "
        topology_template:
          substitution_mappings:
            node_type: DBMS
            substitution_filter:
              properties:
                - port: [greater_than: 1, lesser_than: 9]
                #                         ^^^^^^^^^^^ invalid-constraint
            requirements:
              host: [inner, host]
            capabilities:
              host: [inner, guest]
              #             ^^^^^ unknown-capability
          node_templates:
            inner: { type: DBMS }
            other: { type: DBMS }",
    ));
    let open: Vec<_> = project.diagnostics().into_iter().filter(|found| found.code == "open-requirement").collect();
    assert!(open.len() == 1 && open[0].message.contains("`other`"), "{open:?}");
}

#[test]
fn an_open_requirement_names_the_nodes_that_could_fill_it() {
    let found = open(&nodes("a: { type: Compute }\nb: { type: Compute }\nc: { type: Root }\ndbms: { type: DBMS }"))
        .diagnostics();
    assert_eq!((found.len(), found[0].severity, found[0].help.as_deref()), (1, "warning", Some("`a` and `b` fit it")));
}

#[test]
fn a_substitution_maps_like_to_like_and_leaves_no_input_without_a_value() {
    assert_marked(&file(
        "2_0",
        "
        interface_types:
          Life: { operations: { start: {} } }
        node_types:
          Outer:
            properties: { size: { type: integer }, name: { type: string } }
            interfaces: { life: { type: Life } }
        service_template:
          inputs:
            size: { type: float }
            name: { type: integer }
            zone: { type: string }
          # ^^^^ missing-input
          substitution_mappings:
            node_type: Outer
            properties: { size: size, name: name }
            #                         ^^^^ type-mismatch
            interfaces: { life: { start: boot } }
            #                            ^^^^ unknown-reference
          node_templates: {}",
    ));
}
