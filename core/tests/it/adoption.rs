//! Checking a repository that already has faults: its settings, ignores and baseline, and what a hook or CI needs.

use std::fs;

use tosca_core::choose_main;

use crate::cli::Folder;
use crate::support::{files, nodes, open};

const SLIP: &str = "vm: { type: Compute }\ndbms: { type: DBMS, requirements: [host: mv] }";

fn verdict(fixture: &str) -> Vec<String> {
    open(fixture).diagnostics().iter().map(|found| format!("{} {}", found.severity, found.code)).collect()
}

#[test]
fn settings_give_each_code_its_severity() {
    let with = |severity: &str| {
        verdict(&format!("{}--- tosca.toml\n[severity]\nunknown-target = '{severity}'\n", nodes(SLIP)))
    };
    assert_eq!(
        [with("error"), with("warning"), with("off")],
        [vec!["error unknown-target"], vec!["warning unknown-target"], vec![]]
    );
    let lonely = nodes("dbms: { type: DBMS }");
    let code = open(&lonely).diagnostics()[0].code;
    assert_eq!(verdict(&lonely), [format!("warning {code}")]);
    assert_eq!(verdict(&format!("{lonely}--- tosca.toml\nseverity.{code} = 'error'\n")), [format!("error {code}")]);
}

#[test]
fn a_file_that_cannot_be_read_is_never_silenced() {
    let settings = "--- tosca.toml\n[severity]\nyaml-syntax = 'off'\nmissing-version = 'off'\ninvalid-settings = 'off'\nunknown-tpye = 'off'\n";
    assert_eq!(
        verdict(&format!("{}{settings}", nodes("a: [ # tosca: ignore[yaml-syntax]"))),
        ["error yaml-syntax", "error invalid-settings"]
    );
}

#[test]
fn each_faulty_setting_is_named_and_the_others_hold() {
    let settings = "--- tosca.toml\nexclude = 'a'\nimport_paths = []\nimport-paths = ['../x', '/etc']\n\
                    [severity]\nunknown-tpye = 'off'\nunknown-type = 'mild'\nunknown-target = 'off'\n";
    let told: Vec<_> =
        open(&(nodes(SLIP) + settings)).diagnostics().into_iter().map(|found| (found.place.line, found.help)).collect();
    let meant = |name: &str| Some(format!("did you mean `{name}`?"));
    let outside = || (3, Some("move that folder into the project".into()));
    assert_eq!(
        told,
        [(1, None), (2, meant("import-paths")), outside(), outside(), (5, meant("unknown-type")), (6, None)]
    );
}

#[test]
fn the_command_names_its_flag_for_an_import_path_outside_the_project() {
    let folder = Folder::new(&format!("--- a.yaml\n{}--- tosca.toml\nimport-paths = ['../x']\n", nodes(SLIP)));
    let said = folder.run("check a.yaml").1;
    assert!(said.contains("into the project, or give it with `--import-path`"), "{said}");
}

#[test]
fn a_comment_silences_its_codes_on_its_own_line() {
    let with = |comment: &str| verdict(&nodes(&format!("{SLIP}{comment}"))).len();
    let comments = [
        "  # tosca: ignore[unknown-target]",
        " # later # tosca:ignore[a, unknown-target] why",
        " # tosca: ignore[unknown-type]",
        "\n# tosca: ignore[unknown-target]",
    ];
    assert_eq!(comments.map(with), [0, 0, 1, 1]);
}

#[test]
fn import_paths_hold_on_a_disk_in_memory_and_for_a_package_inside_the_repository() {
    let head = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
    let app = format!("{head}imports: [types.yaml]\ntopology_template:\n  node_templates:\n    a: {{ type: Ours }}\n");
    let fixture = format!(
        "{app}--- tosca.toml\nimport-paths = ['vendor/v2']\n--- vendor/v1/types.yaml\n{head}\
         --- vendor/v2/types.yaml\n{head}node_types: {{ Ours: {{ derived_from: tosca.nodes.Root }} }}\n\
         --- pack/TOSCA-Metadata/notes.txt\n--- pack/app.yaml\n{app}"
    );
    assert_eq!(verdict(&fixture), [""; 0]);
    let folder = Folder::new(&fixture);
    for (inner, file) in [("", "main.yaml"), ("", "pack/app.yaml"), ("pack", "app.yaml")] {
        assert_eq!(folder.run_in(inner, &format!("check {file}")).1, "1 file: 0 errors, 0 warnings\n");
    }
}

#[test]
fn a_card_counts_a_problem_by_the_severity_that_the_settings_give_it() {
    let counts = |settings: &str| {
        let project = open(&format!("{}--- tosca.toml\n[severity]\n{settings}\n", nodes("a: { type: Computer }")));
        let card = project.scene().cards[0].clone();
        (card.errors, card.warnings)
    };
    assert_eq!(["", "unknown-type = 'warning'", "unknown-type = 'off'"].map(counts), [(1, 0), (0, 1), (0, 0)]);
}

fn repository() -> String {
    let (good, bad) = (nodes("vm: { type: Compute }"), nodes(SLIP));
    format!(
        "{good}--- tosca.toml\nexclude = ['old', '*.draft.yaml']\n--- .gitignore\nbuild/\n--- old/a.yaml\n{bad}--- a/b.draft.yaml\n{bad}\
         --- build/a.yaml\n{bad}--- site.yml\n- hosts: all\n--- broken.yml\n{{{{ jinja\n"
    )
}

#[test]
fn a_folder_stands_for_neither_what_is_excluded_nor_what_git_ignores() {
    let folder = Folder::new(&repository());
    assert_eq!(folder.run("check .").1, "1 file: 0 errors, 0 warnings\n");
    assert_eq!(["check build", "check old/a.yaml"].map(|line| folder.run(line).0), [1, 1]);
    assert!(folder.run("check old").2.contains("`tosca.toml` excludes"));
    let dropped: Vec<_> = files(&repository())
        .into_iter()
        .filter(|(path, _)| !path.starts_with("build"))
        .map(|(path, text)| (path, text.into()))
        .collect();
    assert_eq!(choose_main(&dropped).unwrap(), "main.yaml");
}

#[test]
fn a_hook_passes_over_other_yaml_and_fails_on_a_slip() {
    let folder = Folder::new(&format!("{}--- new.yaml\n{}", repository(), nodes(SLIP)));
    assert_eq!(
        folder.run("check --only-tosca site.yml broken.yml old/a.yaml"),
        (0, "0 files: 0 errors, 0 warnings\n".into(), String::new())
    );
    assert_eq!(["check --only-tosca site.yml new.yaml", "check site.yml"].map(|line| folder.run(line).0), [1, 1]);
}

#[test]
fn with_a_baseline_only_new_problems_fail() {
    let folder = Folder::new(&format!("{}--- sub/other.yaml\n{}", nodes(SLIP), nodes(SLIP)));
    assert_eq!(folder.run("check . --baseline known.json").0, 2);
    assert_eq!(folder.run("check . --baseline known.json --update-baseline").0, 0);
    let write = |text: String| fs::write(folder.path().join("main.yaml"), text).unwrap();
    write(nodes(&format!("first: {{ type: Compute }}\n{SLIP}")).replace('\n', "\r\n"));
    let (code, said, _) = folder.run_in("sub", "check .. --baseline ../known.json");
    assert_eq!((code, &*said), (0, "2 files: 0 errors, 0 warnings; 2 known problems in the baseline\n"));
    write(nodes(&format!("{SLIP}\nweb: {{ type: WebServer, requirements: [host: mv] }}")));
    let new = &folder.json("check main.yaml --baseline known.json --format json")["files"][0]["diagnostics"];
    assert_eq!((new.as_array().unwrap().len(), &new[0]["line"]), (1, &6.into()));

    write(nodes("vm: { type: Compute }"));
    folder.run("check main.yaml --baseline known.json --update-baseline");
    let known = folder.read("known.json");
    assert!(known.contains("sub/other.yaml") && !known.contains("main.yaml"), "{known}");
}

#[test]
fn a_baseline_of_version_1_is_read() {
    let known = r#"{"baseline": 1, "files": {"main.yaml": ["error unknown-target fa2e5f"]}}"#;
    let folder = Folder::new(&format!(
        "{}--- known.json\n{known}\n--- later.json\n{}\n",
        nodes(SLIP),
        known.replace(": 1,", ": 2,")
    ));
    assert_eq!(folder.run("check main.yaml --baseline known.json").0, 0);
    assert!(folder.run("check main.yaml --baseline later.json").2.contains("later release"));
}

#[test]
fn an_annotation_is_one_line_whatever_the_names() {
    let folder = Folder::new(&format!("--- a,b.yaml\n{}", nodes(r#"vm: { type: "100%\n::error::x" }"#)));
    let (code, said, _) = folder.run("check a,b.yaml --format github");
    let lines: Vec<_> = said.lines().collect();
    assert_eq!((code, lines.len()), (1, 2));
    assert!(
        lines[0].starts_with("::error file=a%2Cb.yaml,line=4,col=17,endColumn=35,title=unknown-type::a,b.yaml:4:17: ")
            && lines[0].contains("100%25"),
        "{said}"
    );
}

#[test]
fn fix_takes_a_folder_and_can_print_a_patch() {
    let loose = nodes("db:\n  type: DBMS\n  properties:\n    port: '80'");
    let folder = Folder::new(&format!("{loose}--- a/broken.yaml\n{}--- b/c.yaml\n{loose}", nodes("[")));
    assert_eq!(folder.run("fix .").0, 2);
    let (code, patch, said) = folder.run("fix . --diff");
    assert!(code == 1 && said.contains("a/broken.yaml"), "{said}");
    let changed: Vec<_> = patch.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    assert_eq!(changed[..4], ["--- a/b/c.yaml", "+++ b/b/c.yaml", "-        port: '80'", "+        port: 80"]);
    assert_eq!((changed.len(), folder.read("main.yaml")), (8, loose.clone()));
    folder.run("fix . --write");
    assert_eq!(["main.yaml", "b/c.yaml"].map(|path| folder.read(path).contains("'80'")), [false; 2]);
    let renamed =
        folder.run(r#"edit main.yaml --diff --op {"op": "rename_file", "path": "main.yaml", "to": "top.yaml"}"#).1;
    assert!(
        renamed.contains("--- a/main.yaml\n+++ /dev/null") && renamed.contains("--- /dev/null\n+++ b/top.yaml"),
        "{renamed}"
    );
}
