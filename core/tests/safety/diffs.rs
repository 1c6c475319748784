//! A comparison finds nothing after a respelling, and names the item after a change of meaning.

use fastrand::Rng;
use serde_json::Value;
use tosca_analysis::model::Item;
use tosca_analysis::resolved;
use tosca_core::{Project, versions};

use crate::meaning::meaning;
use crate::operations::Chooser;
use crate::styles::written;
use crate::support::{apply, corpus, open};
use crate::templates::{Dialect, template};

fn titles(old: &Project, new: &Project) -> Vec<String> {
    versions::compare(old, new).changes.iter().map(|change| format!("{} {:?}", change.title, change.values)).collect()
}

#[test]
fn a_template_in_any_style_does_not_differ_from_its_json() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let template = template(&mut rng);
        let old = written(&mut rng, &template);
        let new = format!("{:#}", meaning(&old).unwrap());
        assert_eq!(titles(&open(&*old), &open(&*new)), [""; 0], "seed {seed}\n{old}\n{new}");
    }
}

/// The item that an operation is about, if it names just one.
fn subject(op: &Value) -> Option<Item> {
    op["node"].as_str().map(Item::node).or_else(|| serde_json::from_value(op["item"].clone()).ok())
}

#[test]
fn an_operation_that_changes_the_resolved_model_is_found_on_its_item() {
    let mut found = 0;
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let template = template(&mut rng);
        let text = written(&mut rng, &template);
        let (old, mut new, file) = (open(&*text), open(&*text), meaning(&text).unwrap());
        let Some((op, _)) =
            (Chooser { rng: &mut rng, file: &file, dialect: Dialect::of(old.dialect().unwrap()) }).operation()
        else {
            continue;
        };
        let model = |project: &Project| resolved::json(project.snapshot().main().graph);
        if apply(&mut new, &op).is_ok() && model(&old) != model(&new) {
            let changes = versions::compare(&old, &new).changes;
            let is_named =
                |item: Item| matches!(item, Item::Edge(..)) || changes.iter().any(|change| change.item == item);
            assert!(
                !changes.is_empty() && subject(&op).is_none_or(is_named),
                "seed {seed}: {op}\n{text}\n{:?}",
                titles(&old, &new)
            );
            found += 1;
        }
    }
    assert!(found > 100, "{found}");
}

#[test]
#[ignore = "needs CORPUS"]
fn real_files_do_not_differ_from_themselves_with_other_line_ends() {
    let mut compared = 0;
    for files in corpus() {
        let respelt = |(path, bytes): &(String, Vec<u8>)| {
            (
                path.clone(),
                String::from_utf8(bytes.clone())
                    .map_or(bytes.clone(), |text| text.replace("\r\n", "\n").replace('\n', "\r\n").into()),
            )
        };
        let others: Vec<_> = files.iter().map(respelt).collect();
        for (path, _) in &files {
            assert_eq!(
                titles(&Project::open(files.clone(), path), &Project::open(others.clone(), path)),
                [""; 0],
                "{path}"
            );
            compared += 1;
        }
    }
    assert!(compared > 0);
}
