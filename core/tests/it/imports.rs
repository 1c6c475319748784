//! Imports, namespaces and profiles.

use crate::support::*;

fn workspace(version: &str, files: &[(&str, &str)]) -> String {
    files.iter().map(|(path, text)| format!("--- {path}\n{}", file(version, text))).collect::<String>().replacen(
        "--- main.yaml\n",
        "",
        1,
    )
}

fn codes(fixture: &str) -> Vec<&'static str> {
    open(fixture).diagnostics().iter().map(|found| found.code).collect()
}

#[test]
fn diamonds_and_cycles_read_each_file_once() {
    for version in ["1_0", "1_3", "2_0"] {
        let files = [
            ("main.yaml", "imports: [a/left.yaml, right.yaml]\nnode_types: { N: { derived_from: Base } }"),
            ("a/left.yaml", "imports: [../base.yaml]"),
            ("right.yaml", "imports: [./base.yaml]"),
            ("base.yaml", "imports: [right.yaml]\nnode_types: { Base: { colour: red } }"),
        ];
        assert_eq!(codes(&workspace(version, &files)), ["import-cycle", "unknown-key"]);
    }
}

#[test]
fn every_notation_finds_the_file() {
    let notations = [
        ("1_0", "types: t.yaml", "Base"),
        ("1_1", "types: { file: t.yaml, namespace_prefix: x }", "x:Base"),
        ("1_3", "{ file: t.yaml, namespace_prefix: x }", "x.Base"),
        ("2_0", "{ url: t.yaml, namespace: x }", "x:Base"),
        ("2_0", "{ profile: acme:1, namespace: x }", "x:Base"),
    ];
    for (version, import, name) in notations {
        let main = format!(
            "imports:\n  - {import}\nnode_types:\n  A: {{ derived_from: {name} }}\n  B: {{ derived_from: y:Base }}"
        );
        let types = format!("{}node_types: {{ Base: {{}} }}", if version == "2_0" { "profile: acme:1\n" } else { "" });
        let found = open(&workspace(version, &[("main.yaml", &main), ("t.yaml", &types)])).diagnostics();
        assert_eq!(
            found.iter().map(|found| &found.message).collect::<Vec<_>>(),
            ["there is no node type `y:Base`"],
            "{import}"
        );
    }
}

#[test]
fn in_2_0_namespaces_nest_and_a_file_sees_only_its_own_imports() {
    assert_marked(&workspace(
        "2_0",
        &[
            (
                "main.yaml",
                "imports: [{ url: a.yaml, namespace: a }, c.yaml]\nnode_types: { Top: { derived_from: a:b:Deep } }",
            ),
            ("a.yaml", "imports: [{ url: b.yaml, namespace: b }]"),
            ("b.yaml", "node_types: { Deep: {} }"),
            ("c.yaml", "node_types:\n  Blind: { derived_from: Top }\n  #                      ^^^ unknown-type"),
        ],
    ));
}

#[test]
fn a_url_is_built_in_or_local_or_reported_once() {
    let main = "imports: [https://example.org/v1/t.yaml, other.yaml]\nnode_types: { N: { derived_from: Base } }";
    let files = [
        ("main.yaml", main),
        ("other.yaml", "imports: [https://example.org/v1/t.yaml]"),
        ("lib/t.yaml", "node_types: { Base: {} }"),
    ];
    assert_eq!(codes(&workspace("1_3", &files[..2])), ["missing-import"]);
    assert_eq!(codes(&workspace("1_3", &files)), ["local-copy", "local-copy"]);
    assert_eq!(
        codes(&file("1_3", "imports: [https://example.org/profiles/org/oasis-open/simple/1.3/profile.yaml]")),
        [""; 0]
    );
}

#[test]
fn an_orchestrators_package_is_found_by_what_it_declares() {
    let packages = [
        (
            "cloudify_dsl_1_3",
            "plugin:acme-plugin?version=1.0",
            "plugins: { acme: { package_name: acme-plugin, executor: host_agent } }",
        ),
        ("1_2", "acme-types:1.0.0", "metadata: { template_name: acme-types }"),
        ("1_2", "<t.yaml>", "description: Built in"),
    ];
    for (version, import, declaration) in packages {
        let main = format!("imports: ['{import}']\nnode_types: {{ N: {{ derived_from: Base }} }}");
        let files = [("main.yaml", &*main), ("lib/t.yaml", &format!("{declaration}\nnode_types: {{ Base: {{}} }}"))];
        assert_eq!(
            [codes(&workspace(version, &files[..1])), codes(&workspace(version, &files))],
            [vec!["missing-import"], vec![]],
            "{import}"
        );
    }
}
