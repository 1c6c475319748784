//! The examples in `codes.md`, and `tosca explain`, which prints them.

use tosca_analysis::diagnostic::Code;
use tosca_core::Project;

use crate::cli::Folder;
use crate::support::files;

const CODES: &str = include_str!("../../codes.md");

fn found_in(block: &str) -> Vec<&'static str> {
    let (language, text) = block.split_once('\n').unwrap();
    let mut files: Vec<(_, Vec<u8>)> =
        files(&text.replace("# file: ", "--- ")).into_iter().map(|(path, text)| (path, text.into())).collect();
    if language == "hex" {
        files[0].1 = text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    }
    let mut project = Project::open(files.clone(), "main.yaml");
    if language == "windows-1252" {
        project = Project::open([("main.yaml".into(), b"caf\xE9".into())], "main.yaml");
        project.set_encoding("main.yaml", language).unwrap();
        project.replace_text(text);
    }
    project.set_inputs(files.iter().find(|(path, _)| path == "inputs.yaml").map(|(path, bytes)| (&**path, &**bytes)));
    project.diagnostics().iter().map(|found| found.code).collect()
}

#[test]
fn each_wrong_example_has_its_fault_alone_and_each_right_one_has_none() {
    let mut faults = Vec::new();
    assert_eq!(CODES.matches("\n### ").count(), Code::ALL.len());
    for code in Code::ALL {
        let (above, section) = CODES.split_once(&format!("\n### {}\n", code.as_str())).unwrap();
        assert!(above.rsplit("\n## ").next().unwrap().starts_with(&format!("{:?}", code.class())), "{code:?}");
        let blocks: Vec<_> = section.split("```").collect();
        let [mut wrong, mut right] = [blocks[1], blocks[3]].map(found_in);
        // To stay short, examples leave requirements open and scripts out.
        for found in [&mut wrong, &mut right] {
            found.retain(|found| *found == code.as_str() || !["open-requirement", "missing-artifact"].contains(found));
        }
        if wrong != [code.as_str()] || !right.is_empty() {
            faults.push(format!("{code:?}: {wrong:?}, then {right:?}"));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn explain_prints_one_code_or_lists_them_all() {
    let folder = Folder::new("");
    let (status, page, _) = folder.run("explain reference-cycle");
    assert!(
        status == 0 && page.starts_with("reference-cycle (error)\n\nA value") && page.ends_with("port: 5432 } }\n"),
        "{page}"
    );
    assert_eq!(folder.run("explain").1.lines().count(), Code::ALL.len());
    assert_eq!(folder.run("explain no-such-code").0, 2);
}
