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
    let after = file(
        "2_0",
        "
        data_types:
          Name:
            derived_from: string
            # not too short
            validation:
              $and:
                - $greater_or_equal: [{ $length: [$value] }, 2]
                - $matches: [$value, '^(?:[a-z#]+)$']
          Wait: { derived_from: scalar-unit.time, validation: { $greater_or_equal: [$value, 1 s] } }
          Empty:
            # the usual
            description: Costs $5
          scalar-unit.time:
            description: A length of time
            derived_from: scalar
            units: { d: 86400, h: 3600, m: 60, s: 1, ms: 0.001, us: 0.000001, ns: 0.000000001 }",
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
                  relationship: tosca:Root
                  count_range: [1, 1]
              - many: { capability: \"tosca:Node\", count_range: [0, UNBOUNDED], relationship: \"tosca:Root\" }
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

/// The text in TOSCA 2.0, which has no errors, and the notes.
#[track_caller]
fn in_2_0(fixture: &str) -> (tosca_core::Project, String) {
    let mut project = open(fixture);
    let notes = project.convert("tosca_2_0").unwrap().notes;
    assert!(project.diagnostics().iter().all(|found| found.severity != "error"), "{notes:?}\n{}", project.text());
    (project, notes.iter().map(|note| format!("{note}\n")).collect())
}

#[test]
fn the_type_of_a_value_says_whether_it_is_a_call() {
    let (project, notes) = in_2_0(&file(
        "1_3",
        "
        data_types:
          Login: { properties: { token: { type: string } } }
        node_types:
          App: { properties: { login: { type: Login }, word: { type: string } } }
        topology_template:
          inputs: { key: { type: string } }
          node_templates:
            app:
              type: App
              metadata: { get_input: $label }
              properties:
                login: { token: { get_input: key } }
                word: { token: [a-b, '-', 0] }",
    ));
    for expected in ["{ get_input: $label }", "{ token: { $get_input: key } }", "{ $token: [a-b"] {
        assert!(project.text().contains(expected) && notes.is_empty(), "{notes}{}", project.text());
    }
}

#[test]
fn a_node_keeps_its_number_of_instances() {
    let (project, notes) = in_2_0(
        &(nodes(
            "a: { type: Root, occurrences: [1, 9], instance_count: { get_input: n } }\nb:\n  type: Root\n  occurrences: [2, 4]",
        ) + "  inputs: { n: { type: integer } }\n"),
    );
    assert!(
        project.text().contains("count: { $get_input: n }") && project.text().contains("count: 2"),
        "{}",
        project.text()
    );
    assert_eq!(notes.matches("no bounds").count(), 2);
}

#[test]
fn a_shared_host_that_no_one_path_reaches_is_listed() {
    let mut project = open(&nodes(
        "
        vm: { type: Compute }
        web:
          type: WebServer
          requirements: [host: vm]
          interfaces: &life { Standard: { inputs: { ip: { get_attribute: [HOST, private_address] } } } }
        other_vm: { type: Compute }
        other_web: { type: WebServer, requirements: [host: other_vm] }
        shop: { type: WebApplication, requirements: [host: other_web], interfaces: *life }",
    ));
    let notes = project.convert("tosca_2_0").unwrap().notes;
    assert!(notes[0].message.contains("several nodes share this `HOST`"), "{notes:?}");
}

#[test]
fn files_that_import_nothing_get_the_imports_that_they_mean() {
    let head = "tosca_definitions_version: tosca_simple_yaml_1_3\nmetadata: { targetNamespace: shop }\n";
    let (project, _) = in_2_0(&format!(
        "{head}topology_template:\n  node_templates:\n    cart: {{ type: shop.Cart }}\n    vm: {{ type: Compute }}\n\
         --- types/cart.yaml\n{head}node_types:\n  shop.Cart:\n    derived_from: tosca.nodes.Root\n"
    ));
    assert!(project.text().contains("- types/cart.yaml\n"), "{}", project.text());
}

#[test]
fn no_part_of_a_filter_vanishes() {
    let filtered =
        |filter| in_2_0(&nodes(&format!("app: {{ type: DBMS, requirements: [host: {{ node_filter: {filter} }}] }}")));
    let (project, notes) =
        filtered("{ capabilities: [os: { properties: [distribution: [ubuntu, debian], type: [linux]] }] }");
    assert!(
        project.text().contains("[ubuntu, debian]") && project.text().contains("linux") && notes.contains("any one")
    );
    let (project, notes) = filtered("{ capabilities: [os: { distribution: ubuntu }] }");
    assert!(project.text().contains("ubuntu") && notes.contains("written anew"), "{}", project.text());
}

#[test]
fn constraints_that_no_longer_replace_inherited_ones_are_listed_unless_they_narrow_them() {
    for (own, count) in
        [("in_range: [1, 64]", 1), ("in_range: [2, 3]", 0), ("valid_values: [1, 4]", 0), ("greater_than: 2", 1)]
    {
        let size = |clause| format!("properties: {{ size: {{ type: integer, constraints: [{clause}] }} }}");
        let types =
            format!("node_types:\n  A: {{ {} }}\n  B: {{ derived_from: A, {} }}", size("in_range: [1, 4]"), size(own));
        assert_eq!(open(&file("1_2", &types)).convert("tosca_simple_yaml_1_3").unwrap().notes.len(), count, "{own}");
    }
}

#[test]
fn files_share_one_definition_of_each_primitive_that_2_0_lacks() {
    let main = "
        imports: [lib/base.yaml]
        capability_types:
          Room: { derived_from: tosca.capabilities.Compute, properties: { mem_size: { type: scalar-unit.size, default: 1 GB } } }
        node_types:
          App: { derived_from: Base, properties: { disk: { type: scalar-unit.size, default: 4gb }, ports: { type: range } } }
        topology_template:
          inputs: { memory: { type: scalar-unit.size } }
          node_templates:
            vm: { type: Compute, capabilities: { host: { properties: { mem_size: { get_input: memory } } } } }";
    let base = "node_types:\n  Base: { properties: { disk: { type: scalar-unit.size } } }";
    let (project, _) = in_2_0(&format!("{}--- lib/base.yaml\n{}", file("1_3", main), file("1_3", base)));
    let text = |path| String::from_utf8(project.bytes(path).unwrap()).unwrap();
    assert!(text("lib/base.yaml").contains("- ../primitives.yaml") && project.text().contains("default: 4 GB"));
    assert!(["  scalar-unit.size:\n", "  range:\n"].iter().all(|name| text("primitives.yaml").contains(name)));
    assert!(!project.text().contains("tosca:Size"));
}
