//! From TOSCA 1.x to 1.3 and 2.0.

use crate::cli::Folder;
use crate::support::*;

/// The result is `after` and has no problems, with LF and CRLF alike. Returns the notes.
#[track_caller]
fn assert_converts(before: &str, after: &str) -> Vec<String> {
    let version = after.lines().next().unwrap().rsplit(' ').next().unwrap();
    let notes = ["\r\n", "\n"].map(|newline| {
        let mut project = open(&before.replace('\n', newline));
        let (original, conversion) = (project.text(), project.convert(version).unwrap());
        assert!(project.text() == after.replace('\n', newline), "{}", project.text());
        let faults: Vec<_> = project
            .diagnostics()
            .into_iter()
            .filter(|found| found.class != tosca_core::report::Class::Advice)
            .collect();
        assert_eq!(faults, []);
        project.undo().unwrap();
        assert_eq!(project.text(), original);
        conversion.notes
    });
    notes[1].iter().map(ToString::to_string).collect()
}

fn with_profile(text: &str) -> String {
    file("2_0", &format!("imports:\n  - profile: org.oasis-open.simple:2.0\n    namespace: tosca\n{}", dedent(text)))
}

#[test]
fn to_1_3_nests_operations_and_follows_renamed_types() {
    let before = file(
        "1_0",
        "
        node_types:
          Disk:
            derived_from: tosca.nodes.BlockStorage
            properties:
              size: 5 GB  # most want this
            interfaces:
              Standard:
                create: |
                  make # it
                # then
                start: up.sh
                inputs: { a: { type: string } }
                stop: down.sh
          Short:
            derived_from: Root
            interfaces: { Standard: { create: a.sh } }",
    );
    let after = file(
        "1_3",
        "
        node_types:
          Disk:
            derived_from: tosca.nodes.Storage.BlockStorage
            properties:
              size:  # most want this
                default: 5 GB
            interfaces:
              Standard:
                operations:
                  create: |
                    make # it
                  # then
                  start: up.sh
                  stop: down.sh
                inputs: { a: { type: string } }
          Short:
            derived_from: Root
            interfaces: { Standard: { operations: { create: a.sh } } }",
    );
    assert_eq!(assert_converts(&before, &after), [""; 0]);
}

#[test]
fn constraints_become_validation_and_keep_their_comments() {
    let before = file(
        "1_3",
        "
        data_types:
          Name:
            derived_from: string
            constraints:
              - min_length: 2  # not too short
              - pattern: '[a-z#]+'
          Wait: { derived_from: scalar-unit.time, constraints: [in_range: [1 s, UNBOUNDED]] }
          Empty:
            derived_from: tosca.datatypes.Root  # the usual
            description: Costs $5",
    );
    let after = with_profile(
        "
        data_types:
          Name:
            derived_from: string
            # not too short
            validation:
              $and:
                - $greater_or_equal: [{ $length: [$value] }, 2]
                - $matches: [$value, '^(?:[a-z#]+)$']
          Wait: { derived_from: 'tosca:Time', validation: { $greater_or_equal: [$value, 1 s] } }
          Empty:
            # the usual
            description: Costs $5",
    );
    assert_converts(&before, &after);
}

#[test]
fn functions_get_paths_and_values_their_strict_spelling() {
    let before = nodes(
        "
        vm:
          type: Compute
          capabilities:
            host: { properties: { mem_size: 4gb } }
            os: { properties: { version: 12.4 } }
        dbms:
          type: DBMS
          properties:
            port: { get_property: [SELF, host, num_cpus] }
            root_password: $ecret
          requirements:
            - host: vm
          interfaces:
            Standard:
              inputs:
                a: { get_attribute: [HOST, private_address] }
                c: { get_attribute: [SELF, host, public_address] }
                b:
                  get_property:
                    - vm
                    - os
                    - type",
    );
    let after = with_profile(
        "
        service_template:
          node_templates:
            vm:
              type: tosca:Compute
              capabilities:
                host: { properties: { mem_size: 4 GB } }
                os: { properties: { version: \"12.4\" } }
            dbms:
              type: tosca:DBMS
              properties:
                port: { $get_property: [SELF, CAPABILITY, host, num_cpus] }
                root_password: $$ecret
              requirements:
                - host: vm
              interfaces:
                Standard:
                  inputs:
                    a: { $get_attribute: [vm, private_address] }
                    c: { $get_attribute: [SELF, RELATIONSHIP, host, TARGET, public_address] }
                    b:
                      $get_property:
                        - vm
                        - CAPABILITY
                        - os
                        - type",
    );
    assert_eq!(assert_converts(&before, &after), [""; 0]);
}

#[test]
fn requirements_keep_their_counts_and_filters_and_what_is_lost_is_listed() {
    let before = file(
        "1_3",
        "
        node_types:
          App:
            capabilities:
              api:
                type: Endpoint
                occurrences: [0, 5]
            requirements:
              - one: Node
              - many: { capability: Node, occurrences: [0, UNBOUNDED] }
        topology_template:
          node_templates:
            db: { type: Database, properties: { name: x } }
            app:
              type: App
              requirements:
                - one:
                    node_filter:
                      properties:
                        - port: { greater_than: 80 }",
    );
    let after = with_profile(
        "
        node_types:
          App:
            capabilities:
              api:
                type: tosca:Endpoint
                # occurrences: [0, 5]
            requirements:
              - one:
                  capability: tosca:Node
                  count_range: [1, 1]
              - many: { capability: \"tosca:Node\", count_range: [0, UNBOUNDED] }
        service_template:
          inputs:
            db_port:
              type: integer
          node_templates:
            db: { type: \"tosca:Database\", properties: { name: x, port: { $get_input: db_port } } }
            app:
              type: App
              requirements:
                - one:
                    node_filter:
                      $greater_than: [{ $get_property: [SELF, TARGET, port] }, 80]",
    );
    assert_eq!(
        assert_converts(&before, &after),
        [
            "main.yaml: node_types/App/capabilities/api/occurrences: a capability definition has no `occurrences` in TOSCA 2.0; it is kept as a comment",
            "main.yaml: service_template/node_templates/db: `port` is required in TOSCA 2.0; it now comes from the input `db_port`",
        ]
    );
}

#[test]
fn imports_are_converted_too_and_originals_are_not_overwritten() {
    let main = file(
        "1_0",
        "imports: [base: lib/base.yaml, lib/app.yaml]\ntopology_template:\n  node_templates:\n    a: { type: App }",
    );
    let (base, app) = (
        file("1_0", "node_types: { Base: { derived_from: Compute } }"),
        file("1_0", "node_types: { App: { derived_from: Base } }"),
    );
    let folder = Folder::new(&format!("{main}--- lib/base.yaml\n{base}--- lib/app.yaml\n{app}"));
    let convert = |output: &str| folder.run(&format!("convert main.yaml --to tosca_2_0 {output}")).0;
    assert_eq!([convert(""), convert("--output new.yaml")], [1, 1]);
    assert_eq!(folder.read("lib/app.yaml"), app);
    assert_eq!(folder.run("export main.yaml --to csar --output old.csar").0, 0);
    assert_eq!(
        [convert("--output new/main.yaml"), folder.run("convert old.csar --to tosca_2_0 --output new.csar").0],
        [0, 0]
    );
    for result in ["new/main.yaml", "new.csar"] {
        let report = &folder.json(&format!("check {result} --format json"))["files"][0];
        assert!(report["dialect"] == "tosca_2_0" && report["diagnostics"] == serde_json::json!([]), "{report}");
    }
}

#[test]
fn there_is_no_way_back_and_none_from_cloudify() {
    for version in ["2_0", "cloudify_dsl_1_3"] {
        assert_eq!(
            open(&file(version, "description: x")).convert("tosca_simple_yaml_1_3").unwrap_err().code,
            "cannot-convert"
        );
    }
}
