//! Keys, inheritance and refinement, and one diagnostic for each cause.

use crate::support::*;

#[test]
fn a_key_belongs_to_some_versions_only() {
    let types = "interface_types:\n  Backup: { operations: { run: {} } }\npolicy_types:\n  Scale: { triggers: {} }";
    assert_eq!(
        ["1_0", "1_1", "1_2", "1_3", "2_0"].map(|version| open(&file(version, types)).diagnostics().len()),
        [2, 1, 1, 0, 0]
    );
}

#[test]
fn each_version_has_its_own_normative_types() {
    let has = |name: &str| {
        ["1_0", "1_1", "1_2", "1_3", "2_0"].map(|version| {
            open(&file(version, &format!("node_types:\n  N: {{ derived_from: {name} }}"))).diagnostics().is_empty()
        })
    };
    assert_eq!(has("tosca:Compute"), [true, true, true, true, false]);
    assert_eq!(has("tosca.nodes.Abstract.Compute"), [false, false, true, true, false]);
}

#[test]
fn members_are_inherited_and_required_unless_they_say_otherwise() {
    assert_marked(&file(
        "1_3",
        "
        node_types:
          Base:
            derived_from: SoftwareComponent
            properties:
              a: { type: string }
              b: { type: string, required: false }
              c: { type: string }
              d: { type: string }
          Derived: { derived_from: Base, properties: { c: { default: x }, d: fixed } }
        topology_template:
          node_templates:
            vm: { type: Compute }
            app:
          # ^^^ missing-property
              type: Derived
              requirements: [host: vm, dependency: vm, dependency: vm]
              interfaces:
                Standard: { operations: { create: {}, restart: {} } }
                #                                     ^^^^^^^ unknown-operation",
    ));
}

#[test]
fn a_refinement_only_narrows() {
    assert_marked(&file(
        "2_0",
        "
        capability_types: { A: {}, B: {} }
        relationship_types: { R: {} }
        node_types:
          Base:
            properties: { p: { type: string }, q: { type: string } }
            capabilities: { c: A }
            requirements: [r: { capability: A, relationship: R, count_range: [1, 2] }]
          Derived:
            derived_from: Base
            properties:
              p: { type: integer }
              #          ^^^^^^^ invalid-refinement
              q: { required: false }
            # ^ invalid-refinement
            capabilities: { c: B }
            #                  ^ invalid-refinement
            requirements: [r: { count_range: [0, 2] }]
            #              ^ invalid-refinement",
    ));
}

#[test]
fn counts_in_2_0_have_both_bounds() {
    assert_marked(&file(
        "2_0",
        "
        capability_types: { C: {} }
        relationship_types: { R: {} }
        node_types:
          Server: { capabilities: { c: C } }
          Client: { requirements: [r: { capability: C, relationship: R, count_range: [2, 3] }] }
        service_template:
          node_templates:
            s: { type: Server, count: 4 }
            right: { type: Client, requirements: [r: { node: s, count: 2 }] }
            few: { type: Client, requirements: [r: s] }
            #                                   ^ requirement-count
            many: { type: Client, requirements: [r: { node: s, count: 4 }] }
            #                                    ^ requirement-count",
    ));
}

#[test]
fn nothing_follows_from_an_unknown_type_or_a_cycle() {
    assert_marked(&file(
        "1_3",
        "
        node_types:
          Orphan: { derived_from: Lost }
          #                       ^^^^ unknown-type
          Loop: { derived_from: Loop }
          #                     ^^^^ inheritance-cycle
        topology_template:
          node_templates:
            a: { type: Orphan, properties: { any: 1 }, requirements: [any: b] }
            b: { type: Loop, properties: { any: { get_property: [a, other] } } }
            c: { type: DBMS, requirements: [host: a] }",
    ));
}

#[test]
fn a_fault_that_is_shared_or_often_repeated_is_reported_once() {
    assert_marked(&nodes(
        "
        a: { type: DBMS, properties: &shared { port: high } }
        #                                            ^^^^ invalid-value
        b: { type: DBMS, properties: *shared }
        c: { copy: a }
        d: { type: acme.Widget }
        #          ^^^^^^^^^^^ unknown-type
        e: { type: acme.Widget }
        f: { type: acme.Widget }
        g: { type: acme.Widget }",
    ));
}

#[test]
fn a_diagnostic_points_at_the_definition_that_was_broken() {
    let main = file(
        "1_3",
        "imports: [t.yaml]\ntopology_template:\n  node_templates:\n    a: { type: N, properties: { p: 0 } }",
    );
    let types =
        file("1_3", "node_types:\n  N:\n    properties:\n      p: { type: integer, constraints: [greater_than: 0] }");
    let found = open(&format!("{main}--- t.yaml\n{types}")).diagnostics();
    let cause = &found[0].related[0].place;
    assert_eq!(
        (&*found[0].message, &*cause.file, cause.line, cause.column),
        ("`p` must be more than 0", "t.yaml", 5, 41)
    );
}
