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
    let meets = |text: &str| lesson.verdicts(0, open(&nodes(text)).topology()) == [Ok(())];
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
        run("lesson: 1", "lesson: 3"),
        run("says:", "without: [erors]\n        says:"),
    ];
    for ((code, out, err), words) in
        told.into_iter().zip(["does not meet", "before anything is done", "line 11", "version 3", "`erors` is neither"])
    {
        assert!(code == 1 && (out.contains(words) || err.contains(words)), "{out}{err}");
    }
}

/// A lesson of one step with these goals.
fn with_goals(goals: &str) -> Result<Lesson, String> {
    let text = format!(
        "{{ lesson: 2, title: t, files: {{ a.yaml: '' }}, steps: [{{ title: s, text: t, solution: [], goals: {goals} }}] }}"
    );
    Lesson::read(text.as_bytes()).map_err(|refusal| refusal.reason)
}

fn met(goals: &str, work: &str) -> Vec<bool> {
    with_goals(goals).unwrap().verdicts(0, open(&nodes(work)).topology()).iter().map(Result::is_ok).collect()
}

#[test]
fn an_alias_stands_for_whichever_item_lets_the_later_goals_hold_and_for_one_item_in_all_of_them() {
    let goals = "[{ says: a, find: { type: Compute, as: m } },
        { says: b, find: { type: DBMS, edges: [{ to: { same_as: m } }] } },
        { says: c, find: { type: WebServer, edges: [{ to: { other_than: m } }] } }]";
    let on = |dbms: &str, web: &str| {
        let guests = format!(
            "d: {{ type: DBMS, requirements: [host: {dbms}] }}\nw: {{ type: WebServer, requirements: [host: {web}] }}"
        );
        met(goals, &format!("x: {{ type: Compute }}\ny: {{ type: Compute }}\n{guests}"))
    };
    assert_eq!([on("x", "y"), on("y", "x"), on("y", "y")], [[true; 3], [true; 3], [true, true, false]]);
    assert_eq!(met(goals, "d: { type: DBMS }"), [false; 3]);
}

#[test]
fn any_of_takes_each_alternative_and_nothing_else() {
    let goals = "[{ says: a, any_of: [{ find: { type: DBMS } }, { find: { type: Compute, count: 2 } }] },
        { says: b, find: { name: a, any_of: [{ type: DBMS }, { type: Compute }] } }]";
    let works =
        ["a: { type: DBMS }", "a: { type: Compute }\nb: { type: Compute }", "a: { type: Root }\nb: { type: Compute }"];
    assert_eq!(works.map(|work| met(goals, work)), [[true; 2], [true; 2], [false; 2]]);
}

#[test]
fn a_slip_in_a_goal_is_named() {
    let slips = [
        ("[{ says: a, find: { same_as: m } }]", "no earlier pattern has `as: m`"),
        ("[{ says: a, find: { as: m } }, { says: b, find: { as: m } }]", "write `same_as`"),
        ("[{ says: a, points: -1 }]", "`points` must be"),
        ("[{ says: a, any_of: [{ fnid: {} }] }]", "`fnid`"),
    ];
    for (goals, words) in slips {
        assert!(with_goals(goals).unwrap_err().contains(words), "{goals}");
    }
}

#[test]
fn work_with_too_many_ways_to_match_is_missed_with_that_reason() {
    let goal = |alias: &str| format!("{{ says: a, find: {{ as: {alias} }} }}");
    let lesson = with_goals(&format!("[{}]", ["a", "b", "c"].map(goal).join(", "))).unwrap();
    let work: String = (0..100).map(|index| format!("n{index}: {{ type: Compute }}\n")).collect();
    assert!(lesson.verdicts(0, open(&nodes(&work)).topology())[2].as_ref().unwrap_err().contains("too many"));
}

#[test]
fn the_command_fails_on_a_wrong_answer_that_passes() {
    let run = |requirement: &str| {
        let answer = format!("{{ op: connect, source: dbms, requirement: {requirement}, target: vm }}");
        let wrong = format!("    wrong: [{{ says: a loose wire, answer: [{answer}] }}]\n    solution:");
        Folder::new(&dedent(LESSON).replace("    solution:", &wrong)).run("lesson main.yaml")
    };
    assert_eq!(run("dependency").0, 0);
    for (requirement, words) in [("host", "“a loose wire” passes"), ("hots", "“a loose wire” is refused")] {
        let (code, out, _) = run(requirement);
        assert!(code == 1 && out.contains(words), "{out}");
    }
}

#[test]
fn the_text_of_version_1_is_not_read_as_markdown() {
    let text = r#"text: "1. a_b_c *and* `x*y`\n- <b>\n\n  key:\n    - [a](b)""#;
    let lesson = Lesson::read(dedent(LESSON).replace("text: Wire them.", text).as_bytes()).unwrap();
    assert_eq!(lesson.steps[0].text, "1\\. a\\_b\\_c \\*and\\* `x*y` \\- \\<b\\>\n\n    key:\n      - [a](b)");
}

#[test]
fn a_number_in_quotes_is_compared_as_text() {
    let goals = "[{ says: a, find: { values: { properties/v: { is: '22.10' } } } }, { says: b, find: { values: { properties/v: { is: 22.1 } } } }]";
    let with = |value: &str| met(goals, &format!("a: {{ type: Root, properties: {{ v: {value} }} }}"));
    assert_eq!([with("'22.10'"), with("'22.1'")], [[true, true], [false, true]]);
}
