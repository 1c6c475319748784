//! Whatever can lead back to itself is reported, and nothing loops on it.

use tosca_core::Project;

use crate::support::*;

/// `file` is given the lines of a ring, in which `line` gets each member's number and the next one's.
#[track_caller]
fn assert_rings(code: &str, file: fn(String) -> String, line: fn(usize, usize) -> String) {
    for length in [1, 2, 50, 2_000] {
        let project = exercised(open(file(repeated(length, |n| line(n, (n + 1) % length)))));
        assert!(codes(&project).contains(&code), "a ring of {length}: {:?}", codes(&project).first());
    }
}

#[test]
fn inheritance() {
    capped(|| {
        let file = |types| format!("{HEAD}node_types:\n{types}{NODES}    a: {{ type: T0 }}");
        assert_rings("inheritance-cycle", file, |n, next| format!("  T{n}: {{ derived_from: T{next} }}"));
    });
}

#[test]
fn data_types() {
    capped(|| {
        let file = |types| {
            let user =
                "node_types:\n  T: { derived_from: Root, properties: { p: { type: D0, constraints: [equal: {}] } } }";
            format!("{HEAD}data_types:\n{types}{user}\n{NODES}    a: {{ type: T, properties: {{ p: {{}} }} }}")
        };
        assert_rings("inheritance-cycle", file, |n, next| format!("  D{n}: {{ derived_from: D{next} }}"));
        assert_rings("missing-property", file, |n, next| {
            format!("  D{n}: {{ properties: {{ p: {{ type: D{next} }} }} }}")
        });
        // A type may hold itself, as a tree does.
        for body in ["properties: { p: { type: D0, default: {} } }", "derived_from: map, entry_schema: D0"] {
            let project = exercised(open(file(format!("  D0: {{ {body} }}\n"))));
            assert_eq!(codes(&project), [""; 0], "{body}");
        }
    });
}

#[test]
fn copies() {
    capped(|| {
        let file = |nodes| format!("{HEAD}{NODES}{nodes}");
        assert_rings("reference-cycle", file, |n, next| format!("    n{n}: {{ copy: n{next} }}"));
    });
}

#[test]
fn functions() {
    capped(|| {
        let node = |n, next| {
            format!("    n{n}: {{ type: DBMS, properties: {{ port: {{ get_property: [n{next}, port] }} }} }}")
        };
        assert_rings("reference-cycle", |nodes| format!("{HEAD}{NODES}{nodes}"), node);
    });
}

#[test]
fn hosting() {
    capped(|| {
        let file = |nodes| {
            let host = "host: { capability: tosca.capabilities.Container, relationship: HostedOn }";
            let body = format!("capabilities: {{ host: tosca.capabilities.Container }}, requirements: [{host}]");
            let properties = "properties: { p: { type: string } }";
            format!("{HEAD}node_types:\n  T: {{ derived_from: Root, {properties}, {body} }}\n{NODES}{nodes}")
        };
        assert_rings("hosting-cycle", file, |n, next| {
            format!(
                "    n{n}: {{ type: T, properties: {{ p: {{ get_property: [HOST, q] }} }}, requirements: [host: n{next}] }}"
            )
        });
    });
}

#[test]
fn imports() {
    capped(|| {
        for length in [1, 2, 2_000] {
            for (version, more) in [("tosca_simple_yaml_1_3", ""), ("tosca_2_0", ", namespace: n")] {
                let file = |n: usize| {
                    let key = if more.is_empty() { "file" } else { "url" };
                    let import = format!("imports: [{{ {key}: {}.yaml{more} }}]", (n + 1) % length);
                    let text = format!("tosca_definitions_version: {version}\n{import}\nnode_types: {{ T{n}: {{}} }}");
                    (format!("{n}.yaml"), text.into_bytes())
                };
                assert_eq!(codes(&Project::open((0..length).map(file), "0.yaml")), ["import-cycle"]);
            }
        }
    });
}
