//! After any sequence of operations, exactly what was meant has changed, and undo takes it all back.
//!
//! `SEEDS=0..5000` chooses the seeds, and `CORPUS=folder` the real files of the test that is otherwise ignored.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::process::Command;

use fastrand::Rng;
use serde_json::Value;
use tosca_analysis::resolved;
use tosca_core::{Project, Refusal};

use crate::bytes::Leeway;
use crate::meaning::{Intent, meaning};
use crate::operations::Chooser;
use crate::styles::written;
use crate::support::{apply, corpus, open};
use crate::templates::{Dialect, template};

const OPERATIONS_IN_A_SEQUENCE: usize = 8;

#[derive(Default)]
struct Tally {
    counts: BTreeMap<String, usize>,
    faults: Vec<String>,
}

impl Tally {
    fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    fn sum(&self, prefix: &str) -> usize {
        self.counts.iter().filter(|(what, _)| what.starts_with(prefix)).map(|(_, count)| count).sum()
    }

    fn finish(self) {
        self.counts.iter().for_each(|(what, count)| println!("{count:7} {what}"));
        println!("{:7} applied and {} refused in all", self.sum("applied"), self.sum("refused"));
        assert!(self.faults.is_empty(), "{} faults:\n{}", self.faults.len(), self.faults.join("\n"));
        assert!(self.sum("applied") > 4 * self.sum("refused"), "too many operations were refused to tell much");
    }
}

fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(given) = std::env::var("SEEDS") else { return default };
    let (from, to) = given.split_once("..").expect("SEEDS is a range, such as 0..5000");
    from.parse().unwrap()..to.parse().unwrap()
}

fn dangling_names(project: &Project) -> usize {
    project.diagnostics().iter().filter(|found| found.code.starts_with("unknown-") && found.severity == "error").count()
}

/// Only a rename is held up by what is shared, unless a node copies another.
fn is_needless(refusal: &Refusal, intent: &Intent, text: &str) -> bool {
    let may_share = text.contains("copy") || matches!(intent, Intent::Rename(..)) && text.contains('*');
    refusal.code == "shared-value" && !may_share
}

fn check_operation(project: &mut Project, op: &Value, intent: &Intent, tally: &mut Tally) -> Result<(), String> {
    let before = project.text();
    let dangling = matches!(intent, Intent::Rename(..)).then(|| dangling_names(project));
    let paths = match apply(project, op) {
        Ok(paths) => paths,
        Err(refusal) if refusal.code == "unsafe-edit" || is_needless(&refusal, intent, &before) => {
            return Err(format!("it was refused: {refusal}"));
        }
        Err(refusal) => {
            tally.count(format!("refused as {}", refusal.code));
            return if project.text() == before { Ok(()) } else { Err("it was refused, but changed the text".into()) };
        }
    };
    tally.count(format!("applied {}", op["op"].as_str().unwrap()));
    let after = project.text();
    let touched = intent.check(&meaning(&before)?, &meaning(&after)?)?;
    let (name, removes) = match intent {
        Intent::Rename(path, _) => (path.last().and_then(Value::as_str), false),
        _ => (None, matches!(intent, Intent::Remove(_))),
    };
    let sharing = |text: &str| -> Vec<String> {
        text.split(['\r', '\n']).filter(|line| line.contains(['&', '*'])).map(String::from).collect()
    };
    Leeway { paths: &touched, removes, name, unshares: sharing(&before) != sharing(&after) }.check(&before, &after)?;
    if dangling.is_some_and(|dangling| dangling_names(project) > dangling) {
        return Err("a reference kept the old name".into());
    }
    if paths.iter().any(|path| path != project.main()) && !removes && name.is_none() {
        return Err(format!("it changed {paths:?}"));
    }
    Ok(())
}

fn next_operation(project: &Project, rng: &mut Rng) -> Result<Option<(Value, Intent)>, String> {
    let file = meaning(&project.text())?;
    // A file that names no version is read by its shape, which an edit can change.
    let dialect = Dialect::of(project.dialect().ok_or("it is not read as TOSCA")?);
    let mut chooser = Chooser { rng, file: &file, dialect };
    Ok((0..20).find_map(|_| chooser.operation()))
}

fn check_sequence(project: &mut Project, rng: &mut Rng, tally: &mut Tally) -> Result<(), String> {
    let all_bytes = |project: &Project| project.paths().iter().map(|path| project.bytes(path)).collect::<Vec<_>>();
    let original = all_bytes(project);
    tally.count("sequences");
    for _ in 0..OPERATIONS_IN_A_SEQUENCE {
        let before = project.text();
        let Some((op, intent)) = next_operation(project, rng)? else { break };
        check_operation(project, &op, &intent, tally).map_err(|fault| {
            let [before, after] = [before, project.text()].map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
            let diff = similar::TextDiff::from_lines(&before, &after).unified_diff().to_string();
            format!("{op}: {fault}\n{}", if diff.is_empty() { before } else { diff })
        })?;
    }
    let edited = all_bytes(project);
    while project.undo().is_some() {}
    let undone = all_bytes(project);
    while project.redo().is_some() {}
    (undone == original && all_bytes(project) == edited).then_some(()).ok_or("undo or redo gave other bytes".into())
}

#[test]
fn random_edits_of_generated_files_do_just_what_is_meant() {
    let mut tally = Tally::default();
    for seed in seeds(0..400) {
        let mut rng = Rng::with_seed(seed);
        let template = template(&mut rng);
        let text = written(&mut rng, &template);
        let mut project = open(&*text);
        let checked = match project.snapshot().require_tosca() {
            Ok(()) => check_sequence(&mut project, &mut rng, &mut tally),
            Err(refusal) => Err(format!("{refusal}\n{text}")),
        };
        tally.faults.extend(checked.err().map(|fault| format!("seed {seed}: {fault}")));
    }
    tally.finish();
}

/// All that is derived from the text. What follows from the positions is left out, since an edit keeps the old ones.
fn derived(project: &Project) -> String {
    let scene = project.scene();
    let cards = scene.cards.iter().map(|card| {
        let mut ports: Vec<_> = card
            .pills(&Default::default())
            .into_iter()
            .map(|pill| format!("{:?}", (pill.side, pill.handle, pill.state)))
            .collect();
        ports.sort();
        format!("{:?}", (&card.name, &card.type_name, card.category, card.errors, card.warnings, ports))
    });
    let links = scene.links.iter().map(|link| {
        let ends = [(link.source, link.route.points[0]), (link.target, link.route.end())];
        let touches = ends.map(|(card, end)| scene.cards[card].rect.grown(1.0, scene.overhang + 1.0).contains(end));
        format!("{:?}", (&link.id, &link.label, link.line, link.is_broken, touches))
    });
    let found = (project.diagnostics(), resolved::json(project.snapshot().main().graph), project.graph().order);
    format!("{found:#?}\n{}", cards.chain(links).collect::<Vec<_>>().join("\n"))
}

#[test]
fn after_operations_typing_and_undo_the_analysis_equals_a_cold_one() {
    let mut compared = 0;
    for seed in seeds(0..150) {
        let mut rng = Rng::with_seed(seed);
        let template = template(&mut rng);
        let mut project = open(written(&mut rng, &template));
        let dialect = Dialect::of(project.dialect().unwrap());
        for _ in 0..12 {
            let mut text = project.text();
            match (rng.usize(..5), meaning(&text)) {
                (0, _) => _ = project.undo(),
                (1..=2, Ok(file)) if project.diagnostics().iter().all(|found| found.severity != "error") => {
                    let choice = Chooser { rng: &mut rng, file: &file, dialect }.operation();
                    choice.iter().for_each(|(op, _)| _ = apply(&mut project, op));
                }
                _ => {
                    let from = text.floor_char_boundary(rng.usize(..=text.len()));
                    let to = text.floor_char_boundary(from + rng.usize(..3));
                    text.replace_range(from..to, rng.choice(["", "x", "1", " ", "\n", ": ", "#"]).unwrap());
                    project.replace_text(&text);
                }
            }
            // While the text is not YAML, the last good drawing stays.
            if !project.snapshot().is_yaml() {
                assert_eq!(project.diagnostics(), open(project.text()).diagnostics(), "seed {seed}");
                project.replace_text(&written(&mut rng, &template));
            }
            let (warm, cold) = (derived(&project), derived(&open(project.text())));
            assert!(warm == cold, "seed {seed}: {}", similar::TextDiff::from_lines(&warm, &cold).unified_diff());
            compared += 1;
        }
    }
    println!("{compared} states were compared");
}

#[test]
#[ignore = "it needs CORPUS"]
fn random_edits_of_real_files_do_just_what_is_meant() {
    let mut tally = Tally::default();
    for files in corpus() {
        for (index, (path, _)) in files.iter().enumerate() {
            let open = || Project::open(files.iter().cloned(), path);
            if open().snapshot().require_tosca().is_err() || meaning(&open().text()).is_err() {
                tally.count("files left out: not TOSCA, or not readable by serde_yaml");
                continue;
            }
            tally.count("files");
            for seed in seeds(0..1) {
                let checked =
                    check_sequence(&mut open(), &mut Rng::with_seed(seed * 10_000 + index as u64), &mut tally);
                tally.faults.extend(checked.err().map(|fault| format!("seed {seed}, {path}: {fault}")));
            }
        }
    }
    tally.finish();
}

#[test]
#[ignore = "it needs python3 with PyYAML"]
fn a_yaml_1_1_reader_reads_edited_files_alike() {
    let mut cases = Vec::new();
    for seed in seeds(0..400) {
        let mut rng = Rng::with_seed(seed);
        let template = template(&mut rng);
        let mut project = open(written(&mut rng, &template));
        // These are the sequences that `random_edits_of_generated_files_do_just_what_is_meant` checks.
        for _ in 0..OPERATIONS_IN_A_SEQUENCE {
            let Some((op, _)) = next_operation(&project, &mut rng).unwrap() else { break };
            _ = apply(&mut project, &op);
        }
        cases.push((seed, project.text(), meaning(&project.text()).unwrap()));
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&serde_json::to_vec(&cases).unwrap()).unwrap();
    let output = Command::new("python3").args(["-c", include_str!("read_1_1.py")]).arg(file.path()).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said == format!("{} read alike\n", cases.len()), "{said}");
}
