//! What `fix` changes, and what it leaves for someone to decide.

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

#[test]
fn a_slip_that_hides_another_is_fixed_with_it() {
    let wrong = "type: Compuet\n      capabilites: { hots: { properties: { num_cpu: '2', mem_size: 1 GB } } }";
    let right = "type: Compute\n      capabilities: { host: { properties: { num_cpus: 2, mem_size: 1 GB } } }";
    assert_fixes(&nodes("vm:\n  WHAT  # kept").replace("WHAT", wrong), None, wrong, right);
}

#[test]
fn a_repeated_fault_is_reported_once_and_fixed_everywhere() {
    let many = |body: &str| nodes(&(0..30).map(|index| format!("n{index}: {body}\n")).collect::<String>());
    let mut project = open(&many("{ type: Compuet }"));
    assert_eq!(project.diagnostics().len(), 1);
    project.apply_fix(0, 0).unwrap();
    assert_eq!(project.text(), many("{ type: Compute }"));
    let with_file = many("{ type: Compute, artifacts: { a: { type: tosca.artifacts.File, file: a.zip } } }");
    assert_eq!(open(&with_file).diagnostics().len(), 1);
}

#[test]
fn the_only_node_that_fits_is_connected() {
    assert_fixes(
        &nodes("vm: { type: Compute }\ndbms:\n  type: DBMS"),
        None,
        "DBMS\n",
        "DBMS\n      requirements:\n        - host: vm\n",
    );
}

#[test]
fn a_file_at_hand_that_defines_the_type_is_imported() {
    let fixture = format!("{}--- types.yaml\n{}", nodes("a: { type: Box }"), file("1_3", "node_types: { Box: {} }"));
    assert_fixes(&fixture, None, "topology_template", "imports:\n  - types.yaml\ntopology_template");
}

#[test]
fn a_section_moves_to_its_place_with_its_comments() {
    let before = format!("{}inputs:\n  # where it runs\n  zone: {{ type: string }}\n", nodes("vm: { type: Compute }"));
    assert_fixes(&before, None, "inputs:\n  # where it runs\n  zone", "  inputs:\n    # where it runs\n    zone");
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
fn the_command_prints_the_text_and_lists_the_fixes() {
    let folder = Folder::new(&nodes("vm: { type: Compuet }"));
    assert_eq!(folder.run("fix main.yaml"), (0, nodes("vm: { type: Compute }"), "fixed: Change to `Compute`\n".into()));
}
