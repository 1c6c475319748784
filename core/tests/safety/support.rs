//! Files to test on, and ways to run the product on them.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tosca_analysis::model::Item;
use tosca_analysis::resolved;
use tosca_core::{Op, Project, Refusal, pictures, versions};
use tosca_diagram::overlays;
use tosca_ide::{forms, secrets};
use tosca_syntax::source::path;

pub type Files = Vec<(String, Vec<u8>)>;

pub const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
pub const NODES: &str = "topology_template:\n  node_templates:\n";

const CAP_KILOBYTES: usize = 1 << 20;
const CAP_CPU_SECONDS: usize = 60;
const WASM_STACK_BYTES: usize = 1 << 20;

pub fn open(bytes: impl Into<Vec<u8>>) -> Project {
    Project::open([("main.yaml".into(), bytes.into())], "main.yaml")
}

pub fn apply(project: &mut Project, op: &Value) -> Result<Vec<String>, Refusal> {
    project.apply(&Op::list_from_json(&op.to_string())?)
}

pub fn codes(project: &Project) -> Vec<&'static str> {
    project.diagnostics().iter().map(|found| found.code).collect()
}

#[track_caller]
pub fn assert_reports(project: &Project, code: &str, words: &str) {
    let found: Vec<_> = project.diagnostics().into_iter().map(|found| (found.code, found.message)).collect();
    let first = &found[..found.len().min(5)];
    assert!(
        found.iter().any(|found| found.0 == code && found.1.contains(words)),
        "no {code}, `{words}`: {first:.200?}"
    );
}

/// The lines for each number from 0.
pub fn repeated(count: usize, lines: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| lines(number) + "\n").collect()
}

pub fn yaml_files(path: &Path) -> Files {
    let name = path.to_string_lossy().into_owned();
    match std::fs::read_dir(path) {
        Ok(entries) => {
            let mut files: Vec<_> = entries.flat_map(|entry| yaml_files(&entry.unwrap().path())).collect();
            files.sort();
            files
        }
        Err(_) if path::is_yaml(&name) => vec![(name, std::fs::read(path).unwrap())],
        Err(_) => Vec::new(),
    }
}

/// The files of each project in the folders that `CORPUS` lists.
pub fn corpus() -> Vec<Files> {
    let folders = std::env::var_os("CORPUS").expect("CORPUS is not set");
    let projects = std::env::split_paths(&folders).flat_map(|folder| std::fs::read_dir(folder).unwrap());
    projects.map(|project| sample(yaml_files(&project.unwrap().path()))).collect()
}

/// With `SAMPLE=N`, about that many of a project's files, none of them large. Otherwise all.
fn sample(mut files: Files) -> Files {
    let Ok(count) = std::env::var("SAMPLE").map(|count| count.parse::<usize>().unwrap()) else { return files };
    files.retain(|(_, bytes)| bytes.len() < 20_000);
    let step = files.len().div_ceil(count).max(1);
    files.into_iter().step_by(step).collect()
}

pub fn zipped(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tosca(folder: impl AsRef<Path>, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tosca")).args(arguments).current_dir(folder).output().unwrap()
}

/// Runs the calling test again in a process with capped memory and processor time, on a stack of WASM's size.
pub fn capped(test: fn()) {
    if std::env::var_os("IS_CAPPED").is_some() || cfg!(not(target_os = "linux")) {
        return std::thread::Builder::new().stack_size(WASM_STACK_BYTES).spawn(test).unwrap().join().unwrap();
    }
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -v {CAP_KILOBYTES} && ulimit -t {CAP_CPU_SECONDS} && exec \"$@\""), "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        // The allocator would reserve address space for each thread.
        .envs([("IS_CAPPED", "1"), ("MALLOC_ARENA_MAX", "1")])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains(" 1 passed"), "{}\n{said}", output.status);
}

/// Takes a project through every stage that walks it, and checks that its text comes out as it went in.
pub fn exercised(mut project: Project) -> Project {
    let (text, graph) = (project.text(), project.graph());
    assert!(
        resolved::json(project.snapshot().main().graph).is_object() && pictures::html(&project).ends_with("</html>\n")
    );
    secrets::secrets(project.snapshot());
    versions::compare(&versions::as_opened(&project), &project);
    if let Some(node) = graph.nodes.last().map(|node| &node.name) {
        assert!(forms::form(project.topology(), &Item::node(node)).is_some());
        overlays::dependents(project.topology(), node);
        _ = apply(&mut project, &serde_json::json!({"op": "rename_node", "node": node, "to": "renamed"}));
    }
    _ = project.convert("tosca_2_0");
    while project.undo().is_some() {}
    assert!(project.text() == text);
    project
}
