//! Grading a class, on the lab of `examples/` and on files as students really hand them in.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tosca_core::Project;
use tosca_ide::lessons::grading::Grader;
use tosca_ide::lessons::submissions::submissions;
use tosca_ide::lessons::{Attempt, Lesson};

use crate::cli::Folder;
use crate::support::{dedent, nodes};

const LAB: &str = include_str!("../../../examples/lab/lab.yaml");
const ONE_MACHINE: &str = include_str!("../../../examples/lab/submissions/one-machine.yaml");

fn lab() -> Arc<Lesson> {
    Lesson::read(LAB.as_bytes()).unwrap().into()
}

fn class(fixture: &str) -> Folder {
    let folder = Folder::new(fixture);
    fs::write(folder.path().join("lab.yaml"), LAB).unwrap();
    folder
}

fn points(graded: &Value) -> Vec<(String, f64)> {
    let name = |grade: &Value| grade["submission"].as_str().unwrap().rsplit("submissions/").next().unwrap().to_owned();
    graded["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|grade| (name(grade), grade["points"].as_f64().unwrap()))
        .collect()
}

fn expected<const N: usize>(rows: [(&str, f64); N]) -> Vec<(String, f64)> {
    rows.map(|(name, points)| (name.into(), points)).into()
}

#[test]
fn the_example_lab_is_sound_and_its_submissions_get_their_points_and_reasons() {
    assert_eq!(lab().test(), vec![Ok(()); 8]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/lab/submissions");
    let graded = class("").json(&format!("grade lab.yaml {} --format json", folder.display()));
    assert_eq!(graded["points"], 19.0);
    let rows = [
        ("broken.yaml", 0.0),
        ("half-done.yaml", 6.0),
        ("notes.txt", 0.0),
        ("one-machine.yaml", 6.0),
        ("two-storefronts/service.yaml", 19.0),
    ];
    assert_eq!(points(&graded), expected(rows));
    let miss = |row: usize, goal: usize| graded["submissions"][row]["goals"][goal]["miss"].as_str().unwrap();
    assert!(graded["submissions"][0]["fault"].as_str().unwrap().starts_with("it cannot be read: line "));
    assert_eq!(miss(1, 4), "`capabilities/host/properties/mem_size` of `db_vm` must be at least `8 GB`");
    assert!(miss(1, 12).contains("`shop.Cache`"), "a silenced error counts");
    let shared = "`host` of `shop` is `web_server`; `host` of `web_server` is `vm`; `vm` is `db_machine` already, and must be another";
    assert_eq!(miss(3, 2), shared);
    assert_eq!(miss(3, 8), "there is no node type `shop.Cache` of the type `SoftwareComponent`");
}

#[test]
fn the_csv_has_a_row_for_each_file_and_a_name_stays_text() {
    let folder = class(&format!("--- in/=1+1.yaml\n{ONE_MACHINE}--- in/empty.yaml\n--- in/.DS_Store\n"));
    fs::write(folder.path().join("in/cut.csar"), b"PK\x03\x04 cut short").unwrap();
    fs::write(folder.path().join("in/photo.png"), [0x89, b'P', b'N', b'G', 0, 0xFF]).unwrap();
    fs::copy(folder.path().join("lab.yaml"), folder.path().join("in/lab.yaml")).unwrap();
    let (code, csv, _) = folder.run_in("in", "grade lab.yaml . --format csv");
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!((code, rows.len()), (0, 5), "{csv}");
    assert!(rows[0].starts_with("\u{FEFF}\"submission\",\"student\",\"points\",\"1.1 orders runs in a DBMS\","));
    assert!(rows[1].starts_with(r#""'=1+1.yaml","","6","1","1","0","1","#), "{csv}");
    assert!(
        rows[2..].iter().all(|row| row.contains(r#","","0","0","#) && row.contains("it cannot be read: ")),
        "{csv}"
    );
    assert_eq!(["grade lab.yaml nowhere", "grade in/empty.yaml in"].map(|line| folder.run(line).0), [2, 1]);
}

#[test]
fn a_file_is_graded_the_same_however_it_was_saved_or_packed() {
    let folder = class(&format!("--- in/plain.yaml\n{ONE_MACHINE}"));
    let crlf = format!("\u{FEFF}{}", ONE_MACHINE.replace('\n', "\r\n"));
    fs::write(folder.path().join("in/notepad.yaml.txt"), &crlf).unwrap();
    fs::write(folder.path().join("in/wide.YML"), crlf.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(folder.run("export in/plain.yaml --to csar --output in/packed.csar").0, 0);
    let graded = points(&folder.json("grade lab.yaml in --format json"));
    assert_eq!(graded.iter().map(|(_, points)| *points).collect::<Vec<_>>(), [6.0; 4]);
}

const RIGHT: &str = include_str!("../../../examples/lab/submissions/two-storefronts/service.yaml");
const CACHE: &str = include_str!("../../../examples/lab/submissions/two-storefronts/cache.yaml");

#[test]
fn work_in_two_files_is_one_submission_however_a_course_system_lays_it_out() {
    let above = RIGHT.replace("- cache.yaml", "- ../types/cache.yaml");
    let layouts: [&[(&str, &str)]; 5] = [
        &[("a/service.yaml", RIGHT), ("a/service (1).yaml", RIGHT), ("a/cache.yaml", CACHE)],
        &[("a/Definitions/service.yaml", &above), ("a/types/cache.yaml", CACHE)],
        &[("a/service.yaml.txt", RIGHT), ("a/cache.yaml", CACHE)],
        &[
            ("a_1_7_service.yaml", RIGHT),
            ("a_1_8_cache.yaml", CACHE),
            ("b_2_9_service.yaml", RIGHT),
            ("b_2_10_cache.yaml", CACHE),
        ],
        &[("service.yaml", RIGHT), ("cache.yaml", CACHE)],
    ];
    for layout in layouts {
        let own: String = layout.iter().map(|(path, text)| format!("--- in/{path}\n{text}")).collect();
        let mut graded = points(
            &class(&format!("{own}--- in/z/service.yaml\n{ONE_MACHINE}")).json("grade lab.yaml in --format json"),
        );
        assert_eq!(graded.pop().unwrap().1, 6.0);
        assert!(!graded.is_empty() && graded.iter().all(|(_, points)| *points == 19.0), "{graded:?}");
    }
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in
        [("answer/service.yaml", RIGHT), ("answer/cache.yaml", CACHE), ("__MACOSX/answer/._service.yaml", "")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    let files = vec![("a.zip".into(), Ok(zip.finish().unwrap().into_inner().into()))];
    assert_eq!(Grader::new(lab()).grade(&submissions(files)[0]).points, 19.0);
}

#[test]
fn no_submission_gains_by_another_or_by_settings_of_its_own() {
    let borrower = RIGHT.replace("- cache.yaml", "- ../b/cache.yaml");
    let faulty = ONE_MACHINE.replace("idle: { type: Compute }", "idle: { type: Nothing }");
    let settings = "--- p/tosca.toml\n[severity]\nunknown-type = 'off'\n";
    let folder = class(&format!(
        "--- in/a/s.yaml\n{borrower}--- in/b/s.yaml\n{RIGHT}--- in/b/cache.yaml\n{CACHE}--- p/main.yaml\n{faulty}{settings}\
         --- in/c.yaml\n{ONE_MACHINE}--- in/d.yaml\n{ONE_MACHINE}--- in/shop-types.yaml\n[\n"
    ));
    assert_eq!(folder.run("export p --to csar --output in/quiet.csar").0, 0);
    let graded = folder.json("grade lab.yaml in --format json");
    let rows =
        [("in/a/s.yaml", 14.0), ("in/b/s.yaml", 19.0), ("in/c.yaml", 6.0), ("in/d.yaml", 6.0), ("in/quiet.csar", 4.0)];
    assert_eq!(points(&graded), expected(rows));
    assert_eq!(graded["submissions"][0]["fault"], "it imports `../b/cache.yaml`, which was not handed in with it");
}

#[test]
fn a_copied_node_a_later_version_and_a_comment_in_another_encoding_cost_nothing() {
    let copied = RIGHT.replacen(
        "{ type: Compute, capabilities: { host: { properties: { mem_size: 4096 MB } } } }",
        "{ copy: front_b }",
        1,
    );
    assert_ne!(copied, RIGHT);
    let types = lab().start_of(0).unwrap().store().source("shop-types.yaml").unwrap().text().to_owned();
    let folder = class(&format!(
        "--- in/a/s.yaml\n{copied}--- in/a/cache.yaml\n{CACHE}--- in/b/cache.yaml\n{CACHE}--- p/s.yaml\n{RIGHT}--- p/cache.yaml\n{CACHE}--- p/shop-types.yaml\n{types}"
    ));
    fs::write(folder.path().join("in/b/s.yaml"), [b"# Gr\xF6\xDFe\n", RIGHT.as_bytes()].concat()).unwrap();
    assert_eq!(folder.run("convert p/s.yaml --to tosca_2_0 --output in/c.csar").0, 0);
    let rows = [("in/a/s.yaml", 19.0), ("in/b/s.yaml", 19.0), ("in/c.csar", 19.0)];
    assert_eq!(points(&folder.json("grade lab.yaml in --format json")), expected(rows));
}

fn begin(lesson: Arc<Lesson>) -> (Attempt, Project) {
    let (attempt, start) = Attempt::begin(lesson, 0).unwrap();
    (attempt, Project::open(start.store().all_bytes(), start.entry()))
}

#[test]
fn a_hand_in_says_whose_it_is_and_which_solutions_were_asked_for_and_only_its_work_counts() {
    let (mut attempt, mut project) = begin(lab());
    project.change(|now| attempt.solve(now)).unwrap();
    attempt.student = "../Ünï 7".into();
    assert_eq!(attempt.file_name(), "ünï-7-a-shop-that-survives.csar");
    let grade = |lesson: Arc<Lesson>, project: &Project| {
        let files = vec![("a.csar".into(), Ok(attempt.hand_in(project.snapshot()).unwrap().into()))];
        Grader::new(lesson).grade(&submissions(files)[0])
    };
    let honest = grade(lab(), &project);
    assert_eq!(
        (&*honest.student, honest.points, &*honest.by_solution, &honest.fault),
        ("../Ünï 7", 2.0, &[1][..], &None)
    );
    let other = Lesson::read(LAB.replace("title: A shop", "title: A mall").as_bytes()).unwrap();
    assert_eq!(grade(other.into(), &project).fault.unwrap(), "it was handed in for “A shop that survives”");
    project.replace_text("topology_template: [");
    let broken = grade(lab(), &project);
    assert_eq!((&*broken.student, broken.points, broken.is_read), ("../Ünï 7", 0.0, false));
}

#[test]
fn reset_gives_back_the_learners_own_earlier_answers_and_no_withheld_solution_is_reached() {
    let (mut attempt, mut project) = begin(lab());
    let add = |project: &mut Project, name: &str| {
        crate::support::apply(project, &json!({"op": "add_node", "name": name, "type": "Compute"})).unwrap()
    };
    add(&mut project, "mine");
    let own = project.text().to_owned();
    attempt.go_on(project.snapshot());
    attempt.go_on(project.snapshot());
    add(&mut project, "slip");
    let mut attempt: Attempt = serde_json::from_str(&serde_json::to_string(&attempt).unwrap()).unwrap();
    assert!(attempt.solve(project.snapshot()).is_err() && !attempt.is_by_solution());
    project.change(|now| attempt.reset(now)).unwrap();
    assert_eq!(project.text(), own);
    let mut attempt: Attempt = serde_json::from_str(&serde_json::to_string(&attempt).unwrap()).unwrap();
    project.change(|now| attempt.bring_back(now)).unwrap();
    assert!(project.text().contains("slip"));
    attempt.go_to(1);
    attempt.go_on(project.snapshot());
    project.change(|now| attempt.reset(now)).unwrap();
    assert_eq!(project.text(), own);
    let (mut resumed, start) = Attempt::begin(lab(), 6).unwrap();
    assert_eq!((resumed.step(), start.main().graph.find("volume")), (2, None));
    resumed.go_to(1);
    assert!(resumed.is_by_solution());
}

#[test]
fn the_handout_is_the_lesson_without_what_is_withheld() {
    let folder = class("");
    fs::write(folder.path().join("lab.yaml"), format!("{LAB}# The answer is 6379.\n")).unwrap();
    assert!(folder.run("lesson lab.yaml").2.contains("--handout"));
    assert_eq!(
        ["lesson lab.yaml --handout ./lab.yaml", "lesson lab.yaml --handout out.yaml"].map(|line| folder.run(line).0),
        [2, 0]
    );
    let text = folder.read("out.yaml");
    assert!(!text.contains("6379") && !text.contains("wrong:") && text.matches("solution:").count() == 2, "{text}");
    let handout = Lesson::read(text.as_bytes()).unwrap();
    let shown = |lesson: &Lesson| {
        format!("{:?}", lesson.steps.iter().map(|step| (&step.text, &step.goals, &step.hints)).collect::<Vec<_>>())
    };
    assert_eq!(shown(&handout), shown(&lab()));
    assert_eq!(handout.start_of(2).unwrap().store().all_bytes(), lab().start_of(2).unwrap().store().all_bytes());
}

#[test]
fn the_authors_own_answers_get_every_point_of_every_lesson() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/lessons");
    let texts = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let lessons: Vec<Arc<_>> = texts.filter_map(|text| Some(Lesson::read(&text).ok()?.into())).chain([lab()]).collect();
    assert!(lessons.len() > 12);
    for lesson in lessons {
        let grader = Grader::new(lesson.clone());
        let points = [0, lesson.steps.len()].map(|done| {
            let hand_in = begin(lesson.clone()).0.hand_in(&lesson.start_of(done).unwrap()).unwrap();
            grader.grade(&submissions(vec![("a.csar".into(), Ok(hand_in.into()))])[0]).points
        });
        assert!(points[0] < points[1] && points[1] == grader.most_points(), "{}: {points:?}", lesson.title);
    }
}

#[test]
fn a_goal_that_a_later_step_undoes_follows_from_that_step() {
    let lesson = dedent(
        "
        lesson: 2
        title: Swap
        files: { a.yaml: 'tosca_definitions_version: tosca_simple_yaml_1_3' }
        steps:
          - { title: a, text: a, goals: [{ says: a, points: 0.1, find: { name: old } }], solution: [{ op: add_node, name: old, type: Compute }] }
          - { title: b, text: b, goals: [{ says: b, points: 0.2, find: { name: new } }], solution: [{ op: rename_node, node: old, to: new }] }",
    );
    let grader = Grader::new(Lesson::read(lesson.as_bytes()).unwrap().into());
    let points = ["other", "old", "new"].map(|name| {
        let work = nodes(&format!("{name}: {{ type: Compute }}")).into_bytes();
        grader.grade(&submissions(vec![("a.yaml".into(), Ok(work.into()))])[0]).points
    });
    assert_eq!(points, [0.0, 0.1, 0.3]);
}
