//! A safe fix never changes what gets deployed.

use fastrand::Rng;
use serde_json::{Value, json};
use tosca_analysis::resolved;
use tosca_core::Project;
use tosca_ide::fixes;

use crate::styles::written;
use crate::support::{corpus, open};
use crate::templates::{Dialect, pick, template};

/// The same text with one letter changed, dropped or added.
fn slipped(rng: &mut Rng, text: &str) -> String {
    let mut letters: Vec<_> = text.chars().collect();
    let at = rng.usize(..=letters.len());
    match rng.usize(..3) {
        0 if at < letters.len() => letters[at] = rng.lowercase(),
        1 if at < letters.len() => _ = letters.remove(at),
        _ => letters.insert(at, rng.lowercase()),
    }
    letters.into_iter().collect()
}

/// Gives a template slips in its names, and the habits that people have with its values.
fn spoil(rng: &mut Rng, key: &str, value: &mut Value) {
    match value {
        Value::Number(number) if rng.bool() => *value = number.to_string().into(),
        Value::String(_) if key == "note" && rng.bool() => *value = pick(rng, &[json!(8080), json!(true), json!(1.5)]),
        Value::String(text) if rng.usize(..25) == 0 => *text = slipped(rng, text),
        Value::Array(items) if key == "requirements" && items.len() == 1 && rng.bool() => *value = items[0].clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| spoil(rng, "", item)),
        Value::Object(entries) => {
            for (key, mut inner) in std::mem::take(entries) {
                spoil(rng, &key, &mut inner);
                entries.insert(if rng.usize(..40) == 0 { slipped(rng, &key) } else { key }, inner);
            }
        }
        _ => {}
    }
}

/// Returns how many fixes were made. Each safe one is also tried alone, so none hides behind `fix`'s own check.
fn assert_keeps_meaning(mut project: Project) -> usize {
    let (text, meaning) = (project.text(), resolved::json(project.snapshot().main().graph));
    for (index, found) in project.diagnostics().iter().enumerate().take(20) {
        let is_shared = project.source(&found.place.file).is_some_and(|source| source.text().contains('&'));
        for (which, fix) in found.fixes.iter().enumerate().filter(|(_, fix)| fix.safe && !is_shared) {
            if project.change(|snapshot| fixes::one(snapshot, index, which)).is_ok_and(|paths| !paths.is_empty()) {
                assert!(
                    resolved::json(project.snapshot().main().graph) == meaning,
                    "{}: {}: {}\n{text}",
                    project.main(),
                    found.message,
                    fix.title
                );
                project.undo();
            }
        }
    }
    let count = project.fix(None).titles.len();
    assert!(
        resolved::json(project.snapshot().main().graph) == meaning,
        "{}\n{text}\n{}",
        project.main(),
        project.text()
    );
    assert_eq!(project.fix(None).titles, [""; 0], "{text}");
    count
}

#[test]
fn a_safe_fix_never_changes_the_resolved_model() {
    let mut fixes = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut file = template(rng);
        // A node that is left for the orchestrator to host, beside one that could host it.
        let dialect = Dialect::of(file["tosca_definitions_version"].as_str().unwrap());
        if let Some(topology) = dialect.topology_key() {
            file[topology]["node_templates"]["bastion"] = json!({"type": "Compute"});
            file[topology]["node_templates"]["dbms"] = json!({"type": "DBMS"});
        }
        spoil(rng, "", &mut file);
        fixes += assert_keeps_meaning(open(written(rng, &file)));
    }
    assert!(fixes > 100, "only {fixes} fixes were made");
}

#[test]
#[ignore = "needs CORPUS"]
fn a_safe_fix_never_changes_the_resolved_model_of_a_real_file() {
    let (mut count, mut fixes) = (0, 0);
    for files in corpus() {
        for (path, _) in &files {
            fixes += assert_keeps_meaning(Project::open(files.clone(), path));
            count += 1;
        }
    }
    println!("{count} files, {fixes} fixes");
    assert!(fixes > 0);
}
