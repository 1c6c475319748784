//! A package holds what belongs in it, and nothing else.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::process::Command;

use tosca_analysis::csar::Packing;
use tosca_core::link;
use tosca_ide::packaging::{self, Why};
use tosca_ide::secrets;
use zip::ZipArchive;

use crate::cli::Folder;
use crate::support::*;

const META: &str = "TOSCA-Metadata/TOSCA.meta";

/// A template with an artifact for each of these paths.
fn naming(paths: &[&str]) -> String {
    let artifact = |(index, path)| format!("a{index}: {{ type: File, file: '{path}' }}");
    let artifacts: Vec<_> = paths.iter().enumerate().map(artifact).collect();
    nodes(&format!("vm: {{ type: Compute, artifacts: {{ {} }} }}", artifacts.join(", ")))
}

fn empty(paths: &[&str]) -> String {
    paths.iter().map(|path| format!("--- {path}\n")).collect()
}

fn names_in(archive: Vec<u8>) -> Vec<String> {
    let names: BTreeSet<_> = ZipArchive::new(Cursor::new(archive)).unwrap().file_names().map(String::from).collect();
    names.into_iter().collect()
}

/// The names in the archive that a command writes from inside `inner`, and what it says.
#[track_caller]
fn export_in(folder: &Folder, inner: &str, what: &str) -> (Vec<String>, String) {
    let out = tempfile::tempdir().unwrap();
    let archive = out.path().join("out.csar");
    let (code, _, said) = folder.run_in(inner, &format!("export {what} --to csar --output {}", archive.display()));
    assert_eq!(code, 0, "{said}");
    (names_in(fs::read(archive).unwrap()), said)
}

#[track_caller]
fn export(folder: &Folder, what: &str) -> (Vec<String>, String) {
    export_in(folder, "", what)
}

#[track_caller]
fn assert_says(said: &str, lines: &[&str]) {
    assert!(lines.iter().all(|line| said.contains(line)) && said.lines().count() == lines.len(), "{said}");
}

/// Git itself says what it ignores. The page, the command and a link must agree with it and with one another, and
/// account for every file.
#[test]
fn each_file_of_any_folder_is_packed_or_listed_as_git_and_the_template_decide() {
    let folders = ["", "a/", "a/b/", "b/", ".c/", "a/.c/", ".c/a/"];
    let names = ["x.sh", "y.log", ".env", "z", "[é].log"];
    let patterns = [
        "*.log",
        "!y.log",
        "/z",
        "z",
        "b/",
        "/b",
        "a/*",
        "!a/b",
        "**/b/x.sh",
        "?.sh  ",
        "# z",
        "\\[é].*",
        ".env",
        "!.env",
    ];
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let path = |_| format!("{}{}", random.choice(folders).unwrap(), random.choice(names).unwrap());
        let paths: BTreeSet<_> = (0..14).map(path).collect();
        let paths: Vec<_> = paths.iter().map(String::as_str).collect();
        let named: Vec<_> = paths.iter().copied().filter(|_| random.u8(..4) == 0).collect();
        let mut fixture = naming(&named) + &empty(&paths);
        for file in [".gitignore", "a/.gitignore"] {
            let lines: String = (0..3).map(|_| format!("{}\n", random.choice(patterns).unwrap())).collect();
            fixture += &format!("--- {file}\n{lines}");
        }
        let folder = Folder::new(&fixture);
        let git = |words: &str| {
            let mut command = Command::new("git");
            command.args(["-c", "core.excludesFile="]).args(words.split(' ')).current_dir(folder.path());
            String::from_utf8(command.output().unwrap().stdout).unwrap()
        };
        git("init --template=");
        let kept = git("ls-files -z --others --exclude-standard");
        let belongs = |path: &&str| named.contains(path) || !path.split('/').any(|part| part.starts_with('.'));
        let expected: BTreeSet<_> = kept.split_terminator('\0').filter(belongs).chain([META]).collect();
        let expected: Vec<_> = expected.into_iter().collect();

        let project = open(&fixture);
        let (on_disk, said) = export(&folder, ".");
        assert_eq!(on_disk, expected, "{fixture}");
        assert_eq!(names_in(packaging::pack(project.snapshot(), Packing::Zip).unwrap()), expected, "{fixture}");
        let mut linked = link::from_link(&link::to_link(&project).unwrap()).unwrap().paths();
        linked.push(META.into());
        linked.sort();
        assert_eq!(linked, expected, "{fixture}");
        let left_out = packaging::contents(project.snapshot(), false).unwrap().left_out;
        for path in project.paths().iter().filter(|path| !expected.contains(&path.as_str())) {
            let covers = |told: &str| told == path || (told.ends_with('/') && path.starts_with(told));
            assert!(left_out.iter().any(|left| covers(&left.path)), "{path} in {fixture}");
            assert!(said.split('`').any(covers), "{path} in {said}");
        }
        let is_untrue =
            |told: &str| expected.iter().any(|path| *path == told || (told.ends_with('/') && path.starts_with(told)));
        assert!(!left_out.iter().any(|left| is_untrue(&left.path)), "{left_out:?} in {fixture}");
    }
}

#[test]
fn a_file_brings_only_what_it_names_and_says_what_is_missing() {
    let main =
        naming(&["chart", ".ci/run.sh", "gone.sh", "nginx"]).replace("topology", "imports: [gone.yaml]\ntopology");
    let others = ["chart/Chart.yaml", "chart/.env", "chart/in/x", ".ci/run.sh", ".ci/token", "notes.txt"];
    let (names, said) = export(&Folder::new(&(main + &empty(&others))), "main.yaml");
    assert_eq!(names, [".ci/run.sh", META, "chart/Chart.yaml", "chart/in/x", "main.yaml"]);
    assert_says(
        &said,
        &[
            "warning: named, but left out: `gone.sh` was not found",
            "`gone.yaml` was not",
            "left out: `chart/.env` is hidden",
        ],
    );
}

#[test]
fn a_named_file_that_git_ignores_is_packed_on_request_or_when_it_is_listed() {
    let fixture = naming(&["disk.img"]) + "--- .gitignore\n*.img\n" + &empty(&["disk.img", "old.img"]);
    let folder = Folder::new(&fixture);
    let (names, said) = export(&folder, "main.yaml");
    assert_eq!(names, [META, "main.yaml"]);
    assert_says(&said, &["`disk.img` is ignored by git; `tosca export --with-ignored`"]);
    assert_eq!(export(&folder, ". --with-ignored").0, [META, "disk.img", "main.yaml"]);
    let listed = Folder::new(&(fixture + "--- main.mf\nSource: disk.img\n"));
    assert_eq!(export(&listed, ".").0, [META, "disk.img", "main.mf", "main.yaml"]);
}

#[test]
fn a_package_can_be_built_in_a_folder_that_is_hidden_or_ignored() {
    for pattern in [".out/", ".out/*", ".out/**", "*"] {
        let folder = Folder::new(&format!(
            "--- .git/HEAD\n--- .gitignore\n*.log\n{pattern}\n--- .out/main.yaml\n{}{}",
            naming(&["a.sh"]),
            empty(&[".out/a.sh", ".out/b.sh", ".out/c.log"])
        ));
        assert_eq!(export(&folder, ".out").0, [META, "a.sh", "b.sh", "main.yaml"], "{pattern}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_from_outside_the_project_is_packed_by_any_way_that_leads_there() {
    let folder = Folder::new(&empty(&["key.pem", ".env", "far/x.txt", "p/.token", "p/own.txt"]));
    let absolute = folder.path().join("key.pem").display().to_string();
    let named = [&*absolute, "../key.pem", ".env", "link.txt", "away/x.txt", "../far", "same.txt"];
    fs::write(folder.path().join("p/main.yaml"), naming(&named)).unwrap();
    let links =
        [("../key.pem", "link.txt"), ("../far", "away"), ("own.txt", "same.txt"), (".token", "t"), (".", "loop")];
    for (to, link) in links {
        std::os::unix::fs::symlink(to, folder.path().join("p").join(link)).unwrap();
    }
    let (names, said) = export(&folder, "p/main.yaml");
    assert_eq!(names, [META, "main.yaml", "same.txt"]);
    assert_says(
        &said,
        &["`key.pem` lies outside", "`.env` lies", "`p/link.txt` lies", "`p/away/x.txt`", "`far/` lies"],
    );
    assert_eq!(export(&folder, "p").0, [META, "main.yaml", "own.txt", "same.txt"]);
}

#[cfg(unix)]
#[test]
fn the_settings_do_not_let_a_link_lead_out_of_the_project() {
    let settings = "--- p/tosca.toml\nimport-paths = ['lib']\n";
    let folder = Folder::new(&format!("--- p/main.yaml\n{}{settings}--- far/key.pem\n", naming(&["lib/key.pem"])));
    std::os::unix::fs::symlink("../far", folder.path().join("p/lib")).unwrap();
    let (names, said) = export(&folder, "p/main.yaml");
    assert_eq!(names, [META, "main.yaml"]);
    assert_says(&said, &["`p/lib/key.pem` lies outside"]);
}

#[test]
fn an_import_path_of_the_settings_is_packed_from_above_a_package_unless_git_ignores_it() {
    let settings = "--- tosca.toml\nimport-paths = ['lib', 'keys']\n--- .gitignore\nkeys/\n";
    let others = empty(&[".git/HEAD", "p/TOSCA-Metadata/notes.txt", "lib/a.sh", "keys/key.pem", "b.sh"]);
    let main = naming(&["../lib/a.sh", "../keys/key.pem", "../b.sh"]);
    let folder = Folder::new(&format!("--- p/main.yaml\n{main}{settings}{others}"));
    let (names, said) = export(&folder, "p/main.yaml");
    let packed = |names: &[String]| ["a.sh", "key.pem"].map(|end| names.iter().any(|name| name.ends_with(end)));
    assert_eq!(packed(&names), [true, false]);
    assert_says(&said, &["`b.sh` lies outside", "`keys/key.pem` is ignored by git"]);
    assert_eq!(packed(&export(&folder, "p/main.yaml --with-ignored").0), [true, true]);
}

#[test]
fn the_settings_in_an_archive_name_no_folder_of_the_disk() {
    let (main, types) = (file("1_3", "imports: [t.yaml]"), file("1_3", "node_types: {}"));
    let settings = "--- p/tosca.toml\nimport-paths = ['lib']\n";
    let folder = Folder::new(&format!("--- p/main.yaml\n{main}{settings}--- lib/t.yaml\n{types}"));
    assert_eq!(folder.run("export p --to csar --output p.csar").0, 0);
    assert_eq!(export(&folder, "p.csar").0, [META, "main.yaml", "tosca.toml"]);
    assert!(folder.run("check p.csar").1.contains("t.yaml"));
    assert!(export(&folder, "p.csar --import-path lib").0.iter().any(|name| name.ends_with("t.yaml")));
}

#[test]
fn an_import_from_above_keeps_the_names_of_its_folders_unless_the_project_ends_below_it() {
    let main = file("1_3", "imports: [../../lib/t.yaml]");
    let types = file("1_3", "node_types:\n  T: { interfaces: { Standard: { create: t.sh } } }");
    let fixture = format!("--- a/b/main.yaml\n{main}--- lib/t.yaml\n{types}--- lib/t.sh\n");
    let all = [META, "a/b/main.yaml", "lib/t.sh", "lib/t.yaml"];
    let (names, said) = export_in(&Folder::new(&fixture), "a/b", "main.yaml");
    assert_eq!(names, all);
    assert_says(&said, &["the import `../../lib/t.yaml` lies outside `.`"]);
    let (names, said) = export_in(&Folder::new(&format!("{fixture}--- tosca.toml\n")), "a/b", "main.yaml");
    assert_eq!((names, said.as_str()), (all.map(String::from).into(), ""));
    let (names, said) = export_in(&Folder::new(&format!("{fixture}--- a/tosca.toml\n")), "a/b", "main.yaml");
    assert_eq!(names, [META, "main.yaml"]);
    assert_says(&said, &["`../../lib/t.yaml` lies outside the project; the project is the folder `..`"]);
}

#[test]
fn an_unpacked_package_is_packed_whole_however_it_is_named() {
    let folder = Folder::new(&format!(
        "--- p/{META}\nEntry-Definitions: d/top.yaml\n--- p/d/top.yaml\n{}--- p/d/other.yaml\n{}{}",
        naming(&[]),
        naming(&["../.hooks/a.sh"]),
        empty(&["p/.hooks/a.sh", "p/.hooks/b.sh", "p/Files/LICENSE", "p/old.csar", "p/Files/vnf.csar", "p/Thumbs.db"])
    ));
    let whole = folder.path().join("p").display().to_string();
    for (inner, what) in [("", "p"), ("", "p/"), ("", "p/d/top.yaml"), ("p/d", "top.yaml"), ("p/d", ".."), ("", &whole)]
    {
        let (names, said) = export_in(&folder, inner, what);
        assert_eq!(names, [".hooks/a.sh", "Files/LICENSE", "Files/vnf.csar", META, "d/other.yaml", "d/top.yaml"]);
        assert_says(&said, &["b.sh` is hidden", "old.csar` is a package itself", "Thumbs.db` is hidden"]);
    }
    assert_eq!(folder.run("convert p/d/top.yaml --to tosca_2_0 --output new.csar").0, 0);
    assert!(names_in(fs::read(folder.path().join("new.csar")).unwrap()).contains(&"Files/LICENSE".into()));
}

#[test]
fn a_second_export_into_the_folder_does_not_hold_the_first() {
    let folder = Folder::new(&naming(&[]));
    let again = |_| {
        assert_eq!(folder.run("export . --to csar --output out.zip").0, 0);
        fs::read(folder.path().join("out.zip")).unwrap()
    };
    let [first, second] = [0, 1].map(again);
    assert_eq!(first, second);
}

#[test]
fn a_library_is_packed_beside_the_entry_but_not_written_into_an_archive_that_is_edited() {
    let main = naming(&[]).replace("topology", "imports: [t.yaml]\ntopology");
    let folder = Folder::new(&format!("--- p/main.yaml\n{main}--- lib/t.yaml\n{}", file("1_3", "")));
    assert_eq!(
        export(&folder, "p --import-path lib"),
        (vec![META.into(), "main.yaml".into(), "t.yaml".into()], "".into())
    );
    assert_eq!(folder.run("export p --to csar --output a.csar").0, 0);
    let write = r#"--op {"op": "write_file", "path": ".keep", "text": ""}"#;
    assert_eq!(folder.run(&format!("edit a.csar --import-path lib --write {write}")).0, 0);
    assert_eq!(export(&folder, "a.csar").0, [".keep", META, "main.yaml"]);
    assert_eq!(export(&folder, "a.csar --import-path lib").0, [".keep", META, "main.yaml", "t.yaml"]);
}

#[cfg(unix)]
#[test]
fn a_program_can_still_be_run() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new(&(naming(&["tool", "data"]) + &empty(&["tool", "data"])));
    fs::set_permissions(folder.path().join("tool"), fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(folder.run("export main.yaml --to csar --output a.csar").0, 0);
    let mut archive = ZipArchive::new(fs::File::open(folder.path().join("a.csar")).unwrap()).unwrap();
    assert_eq!(
        ["tool", "data"].map(|name| archive.by_name(name).unwrap().unix_mode()),
        [Some(0o100755), Some(0o100644)]
    );
}

#[test]
fn a_new_package_names_its_entry_where_its_version_has_that() {
    for (version, names) in
        [("1_0", &[META, "main.yaml"][..]), ("2_0", &["TOSCA.meta", "main.yaml"]), ("cloudify_dsl_1_3", &["main.yaml"])]
    {
        assert_eq!(names_in(packaging::pack(open(&file(version, "")).snapshot(), Packing::Zip).unwrap()), names);
    }
}

#[test]
fn a_link_warns_only_of_the_secrets_that_it_holds() {
    let project = open(&(naming(&[]) + "--- .env\nPASSWORD=one\n--- run.sh\nPASSWORD=two\n"));
    assert_eq!(secrets::secrets(project.snapshot()), ["`PASSWORD` in run.sh, line 1"]);
    assert_eq!(packaging::shared_contents(project.snapshot()).unwrap().left_out[0].why, Why::Hidden);
}
