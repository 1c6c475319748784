//! What `fix` changes, and what it leaves for someone to decide.

use tosca_ide::fixes;

use crate::cli::Folder;
use crate::support::*;

/// The fixes replace `old` with `new`, leave nothing to report, and undo as one.
#[track_caller]
fn assert_fixes(before: &str, code: Option<&str>, old: &str, new: &str) {
    let mut project = open(before);
    let original = project.text();
    project.fix(code);
    assert_eq!(project.text(), original.replace(old, new));
    assert_eq!(project.diagnostics(), []);
    project.undo().unwrap();
    assert_eq!(project.text(), original);
}

/// No safe fix touches the text, though a fix with this title is offered.
#[track_caller]
fn assert_only_offered(fixture: &str, title: &str) {
    let mut project = open(fixture);
    let offered: Vec<_> = project.diagnostics().into_iter().flat_map(|found| found.fixes).collect();
    assert!(offered.iter().any(|fix| fix.title == title && !fix.safe), "{offered:?}");
    assert_eq!(project.fix(None), Default::default());
}

#[test]
fn a_name_that_is_only_close_is_never_applied_unasked() {
    let types = "
        node_types:
          Disk:
            properties:
              mode: { type: string, required: false, constraints: [valid_values: [unencrypted, vault]] }
              max_instances: { type: integer, required: false }
        topology_template:
          node_templates:
            web_a: { type: Compute }
            disk: { type: Disk, WHAT }";
    for (wrong, title) in [
        ("properties: { mode: encrypted }", "Change to `unencrypted`"),
        ("properties: { min_instances: 2 }", "Change to `max_instances`"),
        ("properties: { mode: { get_output: x } }", "Change to `get_input`"),
        ("requirements: [dependency: web_b]", "Change to `web_a`"),
        ("propertes: {}", "Change to `properties`"),
    ] {
        assert_only_offered(&file("1_3", types).replace("WHAT", wrong), title);
    }
}

#[test]
fn a_unit_changes_its_case_unasked_only_if_it_is_built_in() {
    let template = "
        imports: [profile: org.oasis-open.simple:2.0]
        data_types:
          Power: { derived_from: scalar, units: { W: 1 }, prefixes: { '': 1, M: 1000000 } }
        node_types:
          Radio: { properties: { power: { type: Power } } }
        service_template:
          node_templates:
            radio: { type: Radio, properties: { power: VALUE } }";
    assert_only_offered(&file("2_0", template).replace("VALUE", "5 mW"), "Change to `5 MW`");
    assert_fixes(&file("2_0", template).replace("VALUE", "5MW"), None, "5MW", "5 MW");
}

#[test]
fn a_value_that_another_user_of_its_anchor_means_as_it_is_stays() {
    let fixture = file(
        "1_3",
        "
        node_types:
          Typed: { properties: { port: { type: integer } } }
          Free: { properties: { settings: { type: map } } }
        topology_template:
          node_templates:
            a: { type: Typed, properties: &shared { port: '80' } }
            b: { type: Free, properties: { settings: *shared } }
            c: { type: Typed, properties: { port: '81' } }",
    );
    let mut project = open(&fixture);
    project.fix(None);
    assert_eq!(project.text(), fixture.replace("'81'", "81"));
}

#[test]
fn a_fix_inside_another_is_made_after_it() {
    let wrong = "requirements:\n        host: { node: “vm” }";
    let right = "requirements:\n        - host: { node: \"vm\" }";
    let before = nodes("vm: { type: Compute }\ndbms:\n  type: DBMS\n  WHAT").replace("WHAT", wrong);
    let mut project = open(&before);
    project.fix(None);
    assert_eq!(project.text().replace('"', ""), before.replace(wrong, right).replace('"', ""));
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn a_repeated_fault_is_reported_once_and_fixed_everywhere() {
    let many = |body: &str| nodes(&(0..30).map(|index| format!("n{index}: {body}\n")).collect::<String>());
    let mut project = open(&many("{ type: Compuet }"));
    assert_eq!(project.diagnostics().len(), 1);
    project.change(|snapshot| fixes::one(snapshot, 0, 0)).unwrap();
    assert_eq!(project.text(), many("{ type: Compute }"));
    let with_file = many("{ type: Compute, artifacts: { a: { type: tosca.artifacts.File, file: a.zip } } }");
    assert_eq!(open(&with_file).diagnostics().len(), 1);
}

#[test]
fn the_only_node_that_fits_is_connected_on_request_and_never_against_a_filter() {
    let before = nodes("vm: { type: Compute }\ndbms:\n  type: DBMS");
    assert_only_offered(&before, "Connect it to `vm`");
    assert_fixes(&before, Some("open-requirement"), "DBMS\n", "DBMS\n      requirements:\n        - host: vm\n");
    let filtered = "
        node_types:
          Db:
            requirements:
              - host: { capability: Compute, node_filter: { properties: [zone: { equal: private }] } }
        topology_template:
          node_templates:
            vm: { type: Compute }
            db: { type: Db }";
    assert_eq!(open(&file("1_3", filtered)).fix(Some("open-requirement")), Default::default());
}

#[test]
fn a_file_at_hand_that_defines_the_type_is_imported() {
    let fixture = format!("{}--- types.yaml\n{}", nodes("a: { type: Box }"), file("1_3", "node_types: { Box: {} }"));
    assert_only_offered(&fixture, "Import `types.yaml`");
    assert_fixes(&fixture, Some("unknown-type"), "topology_template", "imports:\n  - types.yaml\ntopology_template");
}

#[test]
fn a_section_moves_to_its_place_with_its_comments() {
    let before = format!("{}inputs:\n  # where it runs\n  zone: {{ type: string }}\n", nodes("vm: { type: Compute }"));
    assert_fixes(
        &before,
        Some("misplaced-section"),
        "inputs:\n  # where it runs\n  zone",
        "  inputs:\n    # where it runs\n    zone",
    );
}

#[test]
fn a_value_is_invented_only_on_request() {
    let before = nodes("net:\n  type: Port\n  directives: [select]\ndisk:\n  type: ObjectStorage");
    assert_eq!(open(&before).fix(None), Default::default());
    assert_fixes(
        &before,
        Some("missing-property"),
        "Storage\n",
        "Storage\n      properties:\n        name: change-me\n",
    );
}

#[test]
fn each_change_is_listed_with_its_place() {
    let vm =
        |count: &str| format!("  type: Compute\n  capabilities: {{ host: {{ properties: {{ num_cpus: {count} }} }} }}");
    let fixed = open(&nodes(&format!("a:\n{}\nb:\n{}", vm("'2'"), vm("'4'")))).fix(None);
    let changes: Vec<_> =
        fixed.changes.iter().map(|change| (&*change.file, change.line, change.old.trim(), change.new.trim())).collect();
    let line = |count: &str| vm(count).lines().last().unwrap().trim().to_owned();
    assert_eq!(changes, [("main.yaml", 6, &*line("'2'"), &*line("2")), ("main.yaml", 9, &line("'4'"), &line("4"))]);
}

#[test]
fn a_library_under_an_import_path_is_left_alone() {
    let library = |name: &str| {
        file("1_3", &format!("node_types:\n  {name}: {{ properties: {{ n: {{ type: integer, default: '1' }} }} }}"))
    };
    let (ours, theirs) = (library("Ours"), library("Theirs"));
    let main = file("1_3", "imports: [ours.yaml, theirs.yaml]");
    let folder = Folder::new(&format!("{main}--- ours.yaml\n{ours}--- vendor/theirs.yaml\n{theirs}"));
    assert_eq!(folder.run("check main.yaml --all --import-path vendor").1.matches("= fix").count(), 1);
    assert_eq!(folder.run("fix main.yaml --import-path vendor --write").0, 0);
    assert_eq!([folder.read("ours.yaml"), folder.read("vendor/theirs.yaml")], [ours.replace("'1'", "1"), theirs]);
}
