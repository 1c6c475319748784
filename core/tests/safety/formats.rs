//! Every release reads the samples in `frozen/`. They never change: a new version of a format gets a new one.

use serde_json::json;
use tosca_core::{Project, link};
use tosca_ide::lessons::grading::Grader;
use tosca_ide::lessons::submissions::submissions;
use tosca_ide::lessons::{Attempt, Lesson};

use crate::support::*;

const LAYOUT: &str = include_str!("frozen/layout-v1.yaml");
const LINK: &str = include_str!("frozen/link-v1.txt");
const LESSON: &str = include_str!("frozen/lesson-v1.yaml");

fn positions(project: &Project) -> Vec<(f64, f64)> {
    project.graph().nodes.iter().map(|node| (node.x, node.y)).collect()
}

#[test]
fn the_layout_comment_is_read_and_written() {
    assert_eq!(positions(&open(LAYOUT)), [(120.0, 340.0), (-480.0, 0.0)]);
    let mut bare = open(LAYOUT.split_inclusive('\n').filter(|line| !line.contains('#')).collect::<String>());
    let moving = |node, x, y| json!({"op": "move_node", "node": node, "x": x, "y": y});
    apply(&mut bare, &json!([moving("db", 120, 340), moving("my nöde", -480, 0)])).unwrap();
    assert_eq!(bare.text(), LAYOUT);
    let refusal = apply(&mut open(LAYOUT.replace("v1", "v2")), &moving("db", 0, 0)).unwrap_err();
    assert!(refusal.reason.contains("later release"));
}

#[test]
fn a_share_link_gives_its_files_and_positions() {
    let project = link::from_link(LINK.trim()).unwrap();
    assert_eq!((project.main(), codes(&project), positions(&project)), ("shop.yaml", vec![], vec![(120.0, 340.0)]));
    assert_eq!(project.paths(), ["logo.bin", "shop.yaml", "types/db.yaml"]);
    assert!(project.bytes("logo.bin").unwrap() == b"\0\xFF\n" && project.text().contains("# café\r\n"));
    assert!(link::from_link(&LINK.replacen("v1", "v2", 1)).err().unwrap().reason.contains("later release"));
}

#[test]
fn a_lesson_can_be_passed() {
    assert_eq!(Lesson::read(LESSON.as_bytes()).unwrap().test(), [Ok(()), Ok(()), Ok(())]);
    assert!(
        Lesson::read(LESSON.replace("lesson: 1", "lesson: 3").as_bytes()).unwrap_err().reason.contains("version 3")
    );
}

#[test]
fn a_lesson_of_version_2_can_be_passed_and_its_hand_in_is_graded() {
    let lesson = Lesson::read(include_bytes!("frozen/lesson-v2.yaml")).unwrap();
    assert_eq!(lesson.test(), [Ok(()), Ok(())]);
    let hand_in = Vec::from(include_bytes!("frozen/hand-in-v1.csar"));
    let grade = Grader::new(lesson.into()).grade(&submissions(vec![("a.csar".into(), Ok(hand_in.into()))])[0]);
    assert_eq!((&*grade.student, grade.points, grade.by_solution), ("Student 7", 2.5, vec![1]));
}

#[test]
fn a_stored_attempt_goes_on_where_it_was() {
    let mut attempt: Attempt = serde_json::from_str(include_str!("frozen/attempt-v1.json")).unwrap();
    assert_eq!((attempt.step(), &*attempt.student, attempt.is_by_solution()), (1, "Student 7", false));
    let start = attempt.lesson.start_of(0).unwrap();
    let reset = attempt.reset(&start).unwrap().applied_to(&start);
    assert_eq!(attempt.lesson.verdicts(0, reset.main()), [Ok(())]);
}
