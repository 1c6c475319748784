//! Lessons, and the command that tests them.

use tosca_ide::lessons::Lesson;

use crate::cli::Folder;
use crate::support::{dedent, nodes, open};

const LESSON: &str = "
    lesson: 1
    title: Hosting
    files:
      a.yaml: |
        tosca_definitions_version: tosca_simple_yaml_1_3
        topology_template:
          node_templates:
            dbms: { type: DBMS, properties: { port: 2000 } }
            vm: { type: Compute }
    steps:
      - title: Host it
        text: Wire them.
        goals:
          - says: Software runs on a machine
            find: { type: SoftwareComponent, values: { properties/*: { at_least: 1024 } }, edges: [{ relationship: HostedOn, to: { type: Compute } }] }
        solution:
          - { op: connect, source: dbms, requirement: host, target: vm }";

#[test]
fn any_right_answer_meets_a_goal_and_a_near_one_does_not() {
    let lesson = Lesson::read(dedent(LESSON).as_bytes()).unwrap();
    let meets = |text: &str| lesson.steps[0].goals[0].is_met_in(open(&nodes(text)).topology());
    let other = "box: { type: tosca.nodes.Compute }\npg: { type: DBMS, properties: { port: 5432 }, requirements: [host: { node: box }] }";
    assert!(meets(other));
    assert!(
        !meets(&other.replace("5432", "80"))
            && !meets(&other.replace("host:", "dependency:"))
            && !meets(&other.replace("tosca.nodes.Compute", "Root"))
    );
}

#[test]
fn the_command_names_a_step_that_teaches_nothing_or_cannot_be_passed() {
    let run = |old: &str, new: &str| Folder::new(&dedent(LESSON).replace(old, new)).run("lesson main.yaml");
    assert_eq!(run("Wire", "Join").0, 0);
    let told = [
        run("2000", "20"),
        run("2000 }", "2000 }, requirements: [host: vm]"),
        run("says:", "sais:"),
        run("lesson: 1", "lesson: 2"),
        run("says:", "without: [erors]\n        says:"),
    ];
    for ((code, out, err), words) in
        told.into_iter().zip(["does not meet", "before anything is done", "line 11", "version 2", "`erors` is neither"])
    {
        assert!(code == 1 && (out.contains(words) || err.contains(words)), "{out}{err}");
    }
}
