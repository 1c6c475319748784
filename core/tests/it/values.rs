//! Values, against their types and constraints.

use crate::support::*;

const TYPES: &str = "
data_types:
  Person: { properties: { name: { type: string }, age: { type: integer, required: false } } }
  Team: { properties: { lead: { type: Person } } }
  Mass: { derived_from: scalar, units: { g: 1 }, prefixes: { '': 1, k: 1000 } }";

/// The codes that a value gets, as an input's default and as a property's value alike.
fn verdict(version: &str, definition: &str, value: &str) -> Vec<&'static str> {
    let (types, topology) = match version {
        "2_0" => (TYPES, "service_template"),
        _ => (TYPES.rsplit_once('\n').unwrap().0, "topology_template"),
    };
    let places = [
        format!("node_types:\n  N: {{ properties: {{ p: {{ {definition}, default: {value} }} }} }}"),
        format!(
            "node_types:\n  N: {{ properties: {{ p: {{ {definition} }} }} }}\n{topology}:\n  node_templates:\n    n: {{ type: N, properties: {{ p: {value} }} }}"
        ),
    ];
    let [as_default, assigned] = places.map(|place| -> Vec<_> {
        open(&file(version, &format!("{types}\n{place}")))
            .diagnostics()
            .iter()
            .map(|found| found.code)
            .filter(|code| *code != "plain-password")
            .collect()
    });
    assert_eq!(as_default, assigned, "{definition}: {value}");
    assigned
}

/// Each row is a definition, and then values that it takes and values that it does not, between bars.
#[track_caller]
fn assert_table(version: &str, code: &str, rows: &[(&str, &str, &str)]) {
    for (definition, right, wrong) in rows {
        for value in right.split('|') {
            assert_eq!(verdict(version, definition, value), [""; 0], "{definition}: {value}");
        }
        for value in wrong.split('|') {
            assert_eq!(verdict(version, definition, value), [code], "{definition}: {value}");
        }
    }
}

#[test]
fn each_primitive_takes_its_own_values_alone() {
    for version in ["1_0", "1_3", "2_0"] {
        assert_table(
            version,
            "invalid-value",
            &[
                ("type: string", "a|'1'|''|!!str 1", "1.10|010|True|[a]|{a: b}"),
                ("type: integer", "1|-7|0x1F", "one|'1'|1.0|true|[1]"),
                ("type: float", "1.5|2|1e3|.inf", "one|'1.5'|false"),
                ("type: boolean", "true|false", "'true'|1|maybe"),
                ("type: version", "1.2.3|'1.10'|1.0.0.beta-2", "v1.0|1.a"),
                ("type: timestamp", "2024-02-29|'2024-01-01T10:00:00Z'", "2023-02-29|noon|5"),
                ("type: list, entry_schema: integer", "[]|[1, 2]", "1|a|{a: 1}|[1, two]"),
                ("type: map, entry_schema: integer", "{}|{a: 1}", "a|[1]|{a: one}"),
                ("type: Team", "{lead: {name: a, age: 3}}", "a|{lead: a}|{lead: {name: a, age: old}}"),
            ],
        );
    }
}

#[test]
fn the_versions_differ_in_what_they_convert() {
    assert_table(
        "1_3",
        "invalid-value",
        &[
            ("type: version", "1.0", "one"),
            ("type: range", "[1, 4]|[1, UNBOUNDED]", "[4, 1]|[1]|1"),
            ("type: scalar-unit.size", "1 GB|2gib|0.5 kB", "1|GB|1 GHz"),
            ("type: tosca.datatypes.Credential", "{token: abc}", "abc"),
        ],
    );
    assert_table(
        "2_0",
        "invalid-value",
        &[
            ("type: version", "'1.0'", "1.0|2|'2'"),
            ("type: string", "'1'", "1|1.5|true"),
            ("type: boolean", "true", "True|yes"),
            ("type: bytes", "aGk=", "hi!|null"),
            ("type: Mass", "1 kg|2.5 g", "1kg|1 KG|1"),
            ("type: map, key_schema: integer, entry_schema: string", "{1: a}", "{one: a}"),
        ],
    );
}

#[test]
fn a_value_with_one_reading_is_a_habit_and_is_still_held_against_its_constraints() {
    let rows = [
        ("type: string", "'1'", "1|1.5|true"),
        ("type: version", "8.0.0", "8|'8'"),
        ("type: range", "[1, UNBOUNDED]", "[1, unbounded]"),
    ];
    assert_table("1_3", "loose-value", &rows);
    let both = ["loose-value", "constraint-violated"];
    assert_eq!(verdict("1_3", "type: string, constraints: [min_length: 2]", "1"), both);
    assert_eq!(verdict("1_3", "type: version, constraints: [greater_than: 8.1.0]", "8"), both);
    assert_eq!(verdict("alien_dsl_1_4_0", "type: integer, constraints: [greater_than: 8]", "'8'")[1..], both);
    assert_eq!(verdict("1_3", "type: map, entry_schema: Team", "{lead: {name: a, age: 3}}"), ["loose-notation"]);
    assert_eq!(
        verdict("1_3", "type: map, entry_schema: Team", "{lead: {name: a, age: old}}"),
        ["loose-notation", "invalid-value"]
    );
}

#[test]
fn each_constraint_compares_by_meaning() {
    assert_table(
        "1_3",
        "constraint-violated",
        &[
            ("type: integer, constraints: [equal: 2]", "2", "3"),
            ("type: float, constraints: [greater_than: 0, less_than: 1]", "0.5", "0|1"),
            ("type: version, constraints: [greater_or_equal: 1.9]", "1.9|1.10", "1.8.9"),
            ("type: scalar-unit.size, constraints: [less_or_equal: 1 GiB]", "1024 MiB|1 GB", "1.1 GB"),
            ("type: scalar-unit.time, constraints: [in_range: [1 s, 1 m]]", "60 s", "61 s|999 ms"),
            ("type: range, constraints: [in_range: [1, 10]]", "[1, 10]", "[0, 5]|[5, UNBOUNDED]"),
            ("type: string, constraints: [valid_values: [a, b]]", "b", "c"),
            ("type: string, constraints: [length: 2]", "🦀é", "a|abc"),
            ("type: list, constraints: [min_length: 1, max_length: 2]", "[a]", "[]|[a, b, c]"),
            ("type: string, constraints: [pattern: '[a-z]+']", "abc", "abc1"),
            ("type: list, entry_schema: { type: PortDef }", "[1, 65535]", "[1, 0]"),
        ],
    );
}

#[test]
fn a_validation_is_evaluated() {
    assert_table(
        "2_0",
        "constraint-violated",
        &[
            ("type: Mass, validation: { $less_than: [$value, 1 kg] }", "999 g", "1000 g"),
            ("type: integer, validation: { $equal: [$remainder: [$value, 2], 0] }", "4", "3"),
            ("type: string, validation: { $or: [$has_prefix: [$value, a], $matches: [$value, 'z$']] }", "ab|baz", "ba"),
            (
                "type: Person, validation: { $greater_than: [$value: [age], 17] }",
                "{name: a, age: 18}",
                "{name: a, age: 9}",
            ),
        ],
    );
}

#[test]
fn a_nested_value_needs_its_required_properties_and_no_others() {
    assert_eq!(verdict("1_3", "type: Team", "{lead: {age: 3}}"), ["missing-property"]);
    assert_eq!(verdict("1_3", "type: Team", "{lead: {name: a, height: 3}}"), ["unknown-property"]);
    assert_eq!(verdict("1_3", "type: Team", "{lead: {nmae: a}}"), ["unknown-property"]);
}

#[test]
fn constraints_add_up_since_1_3_and_replace_before() {
    let types = "
        node_types:
          Base: { properties: { p: { type: integer, constraints: [less_than: 5] } } }
          Wide: { derived_from: Base, properties: { p: { type: integer, default: 7, constraints: [less_than: 9] } } }";
    assert_eq!(["1_2", "1_3"].map(|version| open(&file(version, types)).diagnostics().len()), [0, 1]);
}

#[test]
fn input_values_are_checked_where_they_are_given_and_where_they_are_used() {
    let mut project = open(&file(
        "1_3",
        "
        topology_template:
          inputs:
            cpus: { type: integer, default: 1 }
            name: { type: string }
            zone: { type: string, constraints: [valid_values: [a, b]] }
          node_templates:
            vm: { type: Compute, capabilities: { host: { properties: { num_cpus: { get_input: cpus } } } } }",
    ));
    assert_eq!(project.diagnostics(), []);
    project.set_inputs(Some(("prod.yaml", b"cpus: 0\nzone: c\nextra: 1\n")));
    let found: Vec<_> = project
        .diagnostics()
        .iter()
        .map(|found| format!("{}:{} {}", found.place.file, found.place.line, found.code))
        .collect();
    assert_eq!(
        found,
        [
            "main.yaml:5 missing-input",
            "main.yaml:8 constraint-violated",
            "prod.yaml:2 constraint-violated",
            "prod.yaml:3 unknown-input"
        ]
    );
}

#[test]
fn a_hint_lists_the_same_names_on_every_run() {
    let text = file("1_0", "node_types:\n  A: { derived_from: Root, interfaces: { I: { type: integer } } }");
    let help = || open(&text).diagnostics().remove(0).help.unwrap();
    assert!(help().contains("`Standard`") && (0..8).all(|_| help() == help()));
}
