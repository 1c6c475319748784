//! The `tosca` command, run in a folder of its own.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(fixture: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files(fixture) {
            fs::create_dir_all(folder.path().join(&path).parent().unwrap()).unwrap();
            fs::write(folder.path().join(path), text).unwrap();
        }
        Self(folder)
    }

    /// The exit code, standard output and standard error. An argument in braces may hold spaces.
    pub fn run(&self, line: &str) -> (i32, String, String) {
        self.run_in("", line)
    }

    pub fn run_in(&self, inner: &str, line: &str) -> (i32, String, String) {
        self.run_with(inner, line, &[])
    }

    /// The cache is the folder's own, and no proxy is used unless `variables` name one.
    pub fn run_with(&self, inner: &str, line: &str, variables: &[(&str, &str)]) -> (i32, String, String) {
        let (words, json) = line.split_at(line.find('{').unwrap_or(line.len()));
        let arguments = words.split_whitespace().chain(Some(json).filter(|json| !json.is_empty()));
        let output = Command::new(env!("CARGO_BIN_EXE_tosca"))
            .args(arguments)
            .env_clear()
            .env("TOSCA_CACHE", self.path().join(".cache"))
            .envs(variables.iter().copied())
            .current_dir(self.path().join(inner))
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(line).1).unwrap()
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }
}

fn misspelt() -> Folder {
    Folder::new(&nodes("server: { type: Compute }\n🦀: { type: DBMS, requirements: [host: sever] }"))
}

#[test]
fn check_shows_the_line_with_carets() {
    let expected = "
        error[unknown-target]: there is no node named `sever`
         --> main.yaml:5:43
          |
        5 |     🦀: { type: DBMS, requirements: [host: sever] }
          |                                            ^^^^^
          |
          = help: did you mean `server`?
          = fix: Change to `server` (`tosca fix --code unknown-target`)

        1 file: 1 error, 0 warnings";
    assert_eq!(misspelt().run("check main.yaml"), (1, dedent(expected), String::new()));
}

#[test]
fn check_counts_columns_in_characters() {
    let expected = json!({"files": [{"path": "main.yaml", "dialect": "tosca_simple_yaml_1_3", "diagnostics": [{
        "severity": "error", "class": "error", "code": "unknown-target", "message": "there is no node named `sever`",
        "help": "did you mean `server`?", "file": "main.yaml", "line": 5, "column": 43, "end_line": 5, "end_column": 48,
        "related": [], "fixes": [{"title": "Change to `server`", "safe": false}]}]}]});
    assert_eq!(misspelt().json("check main.yaml --format json"), expected);
}

#[test]
fn strict_fails_on_a_habit_and_not_on_advice() {
    let folder =
        Folder::new(&format!("{}--- habit.yaml\n{}", nodes("a: { type: DBMS }"), file("1_0_0", "description: x")));
    let codes =
        ["check main.yaml --strict", "check habit.yaml", "check habit.yaml --strict", "check gone.yaml", "check"];
    assert_eq!(codes.map(|line| folder.run(line).0), [0, 0, 1, 2, 2]);
}

#[test]
fn graph_types_and_targets_do_their_job_in_spite_of_errors() {
    let folder = misspelt();
    let edge = json!({"source": "🦀", "index": 0, "requirement": "host", "target": null, "capability": null,
        "relationship": "tosca.relationships.HostedOn"});
    assert_eq!(folder.json("graph main.yaml")["edges"], json!([edge]));
    let fits = json!({"targets": [{"node": "server", "capability": "host", "ok": true, "certain": true}]});
    assert_eq!(folder.json("targets main.yaml 🦀 host --format json"), fits);
    let library = Folder::new(&file("1_3", "node_types:\n  Box: { derived_from: Compute }"));
    let types = json!({"types": [{"name": "Box", "kind": "node", "derived_from": "tosca.nodes.Compute"}]});
    assert_eq!(library.json("types main.yaml --format json"), types);
}

#[test]
fn a_name_stays_text_in_every_picture() {
    let folder = Folder::new(&nodes(r#"'<b a="1">\': { type: Compute }"#));
    for (format, escaped) in [("svg", "&lt;b a=&quot;1&quot;&gt;"), ("dot", r#"<b a=\"1\">\\"#), ("mermaid", "#60;b a")]
    {
        let (code, out, _) = folder.run(&format!("graph main.yaml --format {format}"));
        assert!(code == 0 && out.contains(escaped) && !out.contains("a=\"1\""), "{out}");
    }
}

#[test]
fn edit_prints_or_writes_and_a_refusal_does_neither() {
    let before = nodes("a: { type: Compute }");
    let (folder, after) = (Folder::new(&before), before.replace("a: {", "b: {"));
    let rename = r#"--op {"op": "rename_node", "node": "a", "to": "b"}"#;
    assert_eq!((folder.run(&format!("edit main.yaml {rename}")).1, folder.read("main.yaml")), (after.clone(), before));
    assert_eq!(
        (folder.run(&format!("edit main.yaml --write {rename}")).1, folder.read("main.yaml")),
        (String::new(), after)
    );
    let refused = (1, String::new(), "error: there is no node named `a` [unknown-node]\n".into());
    assert_eq!(folder.run(&format!("edit main.yaml {rename}")), refused);
    assert_eq!(folder.run(r#"edit main.yaml --op {"op": "explode"}"#).0, 2);
}

#[test]
fn imports_are_found_beside_the_file_and_then_in_import_paths() {
    let types = file("1_3", "node_types:\n  Box: {}");
    let folder = Folder::new(&format!(
        "{types}--- sub/a.yaml\n{}--- lib/more.yaml\n{}",
        file("1_3", "imports: [main.yaml, more.yaml]"),
        file("1_3", "description: x")
    ));
    let missing = |flags: &str| {
        folder.json(&format!("check sub/a.yaml --format json {flags}"))["files"][0]["diagnostics"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([missing(""), missing("--import-path lib"), missing("--import-path lib --import-path .")], [2, 1, 0]);
}

#[test]
fn an_archive_holds_the_imports_and_artifacts_and_can_be_edited() {
    let main = file(
        "1_3",
        "
        imports: [types/box.yaml]
        topology_template:
          node_templates:
            a: { type: Box, artifacts: { setup: { type: Bash, file: scripts/setup.sh } } }",
    );
    let types = file("1_3", "node_types:\n  Box: { derived_from: Compute }");
    let folder = Folder::new(&format!("{main}--- types/box.yaml\n{types}--- scripts/setup.sh\necho \r\n"));
    for name in ["a.csar", "a.tar", "a.tgz"] {
        assert_eq!(folder.run(&format!("export main.yaml --to csar --output {name}")).0, 0);
        assert_eq!(
            folder.run(&format!(r#"edit {name} --write --op {{"op": "rename_node", "node": "a", "to": "b"}}"#)).0,
            0
        );
        let project = tosca_core::Project::open([(name.into(), fs::read(folder.0.path().join(name)).unwrap())], name);
        assert_eq!(project.diagnostics(), []);
        assert_eq!(project.text(), main.replace("a: {", "b: {"));
        assert_eq!(project.bytes("scripts/setup.sh").unwrap(), b"echo \r\n");
    }
}

#[test]
fn a_folder_is_checked_with_each_library_once_and_as_sarif() {
    let user = file("1_3", "imports: [lib/types.yaml]\ntopology_template:\n  node_templates:\n    a: { type: App }");
    let library = file("1_3", "node_types:\n  App: { derived_from: '[x]' }");
    let folder = Folder::new(&format!(
        "{user}--- b c.yaml\n{user}--- lib/types.yaml\n{library}--- compose.yaml\nservices: {{}}\n"
    ));
    assert!(folder.run("check .").1.ends_with("2 files: 1 error, 0 warnings\n"));
    let log = folder.json("check . --format sarif");
    let [result] = &log["runs"][0]["results"].as_array().unwrap()[..] else { panic!("{log}") };
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "lib/types.yaml");
    assert_eq!(
        (&result["ruleId"], &log["runs"][0]["tool"]["driver"]["rules"][0]["id"]),
        (&json!("unknown-type"), &json!("unknown-type"))
    );
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[x\]"));
}

#[test]
fn standard_input_imports_from_the_working_folder() {
    let folder = Folder::new(&format!(
        "{}--- lib.yaml\n{}",
        file("1_3", "imports: [lib.yaml]\nnode_types:\n  B: { derived_from: Ap }"),
        file("1_3", "node_types:\n  App: {}")
    ));
    let input = fs::File::open(folder.0.path().join("main.yaml")).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tosca"))
        .args(["check", "-"])
        .current_dir(&folder.0)
        .stdin(input)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("<stdin>:4:22") && text.contains("did you mean `App`"), "{text}");
    assert!(folder.run("completions bash").1.contains("--import-path"));
}

#[test]
fn a_moved_file_leaves_its_old_place() {
    let folder = Folder::new(&format!("{}--- a.yaml\n{}", file("1_3", "imports: [a.yaml]"), file("1_3", "")));
    assert_eq!(
        folder.run(r#"edit main.yaml --write --op {"op": "rename_file", "path": "a.yaml", "to": "lib/b.yaml"}"#).0,
        0
    );
    assert_eq!(
        (folder.read("main.yaml"), folder.read("lib/b.yaml")),
        (file("1_3", "imports: [lib/b.yaml]"), file("1_3", ""))
    );
    assert!(!folder.0.path().join("a.yaml").exists());
}
