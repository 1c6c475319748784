//! A file as people save it gives the same result as a clean one, and is exported in its own form.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use tosca_analysis::csar::Packing;
use tosca_core::{Project, choose_main};
use tosca_ide::{fixes, packaging};
use tosca_syntax::source::path;

use crate::meaning::meaning;
use crate::support::*;

/// `None` for a text that cannot be saved that way.
type Save = fn(&str) -> Option<Vec<u8>>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Option<Vec<u8>> {
    Some(text.encode_utf16().flat_map(bytes).collect())
}

fn around(before: &str, text: &str, after: &str) -> Option<Vec<u8>> {
    let has_markers = text.lines().any(|line| ["---", "...", "%"].iter().any(|marker| line.starts_with(marker)));
    (!has_markers && text.ends_with('\n')).then(|| [before, text, after].concat().into())
}

/// An edit of a file in one of these forms gives the edited text in that form.
const FORMS: [(&str, Save); 15] = [
    ("CRLF", |text| Some(text.replace('\n', "\r\n").into())),
    ("CR", |text| Some(text.replace('\n', "\r").into())),
    ("a BOM", |text| Some(format!("\u{FEFF}{text}").into())),
    ("a BOM and CRLF", |text| Some(format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into())),
    ("UTF-16 LE and CRLF", |text| utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)),
    ("UTF-16 BE", |text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes)),
    ("`---`", |text| around("---\n", text, "")),
    ("`---` and `...`", |text| around("%YAML 1.1\n--- # shop\n", text, "...\n")),
    ("an empty second document", |text| around("---\n", text, "---\n")),
    ("a title", |text| around("My web shop\n\n", text, "")),
    ("an underlined title", |text| around("Web shop\n========\n", text, "")),
    ("a file name as title", |text| around("web_shop.yaml\n---\n", text, "")),
    ("a fence", |text| around("```yaml\n", text, "```\n")),
    ("a fence in prose", |text| around("Here is the template:\n\n```\n", text, "```\n\nIt has two parts.\n")),
    ("blank lines above", |text| around("\n  \n\n", text, "")),
];

/// These touch every line, so a new line is not expected to follow them.
const REWRITES: [(&str, Save); 7] = [
    ("trailing spaces", |text| (!text.contains("\\\n")).then(|| text.replace('\n', "  \n").into())),
    ("mixed line ends", |text| Some(text.replace(":\n", ":\r\n").into())),
    ("no final line end", |text| Some(text.trim_end().into())),
    ("an indent on every line", |text| {
        around("", text, "").map(|_| format!("  {}", text.replace('\n', "\n  ")).into())
    }),
    ("JSON", |text| as_json(text).map(|json| format!("{json:#}\n").into())),
    ("JSON with tabs", |text| as_json(text).map(|json| tabbed(&format!("{json:#}\n"), "\t").into())),
    ("JSON on one line", |text| as_json(text).map(|json| json.to_string().into())),
];

/// JSON has no anchors, no keys but strings and no spelling for `1.10`, and a habit such as `yes` changes its type.
fn as_json(text: &str) -> Option<Value> {
    let is_respelt =
        |word: &str| word.parse::<f64>().is_ok() && (word.contains('.') || word.starts_with('0') && word != "0");
    let is_lossy = text
        .split([' ', '\n', ',', '[', ']'])
        .any(|word| is_respelt(word) || matches!(word, "yes" | "no" | "dsl_definitions:"));
    meaning(text).ok().filter(|json| !is_lossy && !json.to_string().contains("\\u0000"))
}

/// With `indent` for each two spaces that start a line.
fn tabbed(text: &str, indent: &str) -> String {
    let line = |line: &str| {
        let rest = line.trim_start_matches("  ");
        indent.repeat((line.len() - rest.len()) / 2) + rest
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The drawing, and the diagnostics other than those about how the text is written.
fn result(project: &Project) -> Value {
    let mut codes = codes(project);
    codes.retain(|code| !["title-line", "markdown-fence", "curly-quotes"].contains(code));
    codes.sort();
    codes.dedup();
    json!({"dialect": project.dialect(), "graph": project.graph(), "types": project.types(), "codes": codes})
}

fn examples() -> Files {
    let files = yaml_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/examples")).into_iter();
    files.map(|(path, bytes)| (path::file_name(&path).into(), bytes)).collect()
}

/// Saves all the files in each way, and opens each. Returns how many were tried.
fn check_forms(files: &Files, faults: &mut Vec<String>) -> usize {
    let clean = |(path, bytes): &(String, Vec<u8>)| {
        let mut project = Project::open(files.clone(), path);
        let text = project.text().replace("\r\n", "\n");
        let is_clean =
            project.snapshot().require_tosca().is_ok() && meaning(&text).is_ok() && project.text().as_bytes() == bytes;
        let (found, add) = (result(&project), json!({"op": "add", "item": {"node_type": "Added"}, "value": {}}));
        let edited = apply(&mut project, &add).map(|_| project.text().replace("\r\n", "\n")).ok();
        is_clean.then_some((text, found, add, edited))
    };
    let (cleans, mut count): (Vec<_>, _) = (files.iter().map(clean).collect(), 0);
    for (index, (name, save)) in FORMS.into_iter().chain(REWRITES).enumerate() {
        let saved: Vec<_> = cleans.iter().map(|clean| save(&clean.as_ref()?.0)).collect();
        let all =
            || files.iter().zip(&saved).map(|((path, old), new)| (path.clone(), new.as_ref().unwrap_or(old).clone()));
        for (((path, _), clean), bytes) in files.iter().zip(&cleans).zip(&saved) {
            let (Some((_, expected, add, edited)), Some(bytes)) = (clean, bytes) else { continue };
            let mut project = Project::open(all(), path);
            let exported = |project: &Project| project.bytes(project.main());
            let mut fail_unless =
                |holds: bool, fault: String| faults.extend((!holds).then(|| format!("{path}, {name}: {fault}")));
            let found = result(&project);
            fail_unless(
                found == *expected,
                format!("another result, with {} for {}", found["codes"], expected["codes"]),
            );
            fail_unless(exported(&project).as_ref() == Some(bytes), "exported with other bytes".into());
            if let Some(edited) = edited {
                fail_unless(apply(&mut project, add).is_ok(), "the edit was refused".into());
                fail_unless(
                    index >= FORMS.len() || exported(&project) == save(edited),
                    "edited into another form".into(),
                );
                project.undo();
                fail_unless(exported(&project).as_ref() == Some(bytes), "undone to other bytes".into());
            }
            count += 1;
        }
    }
    count
}

fn assert_forms(projects: &[Files]) {
    let mut faults = Vec::new();
    let count: usize = projects.iter().map(|files| check_forms(files, &mut faults)).sum();
    println!("{count} variants");
    assert!(count > 0 && faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn the_examples_read_alike_however_they_are_saved() {
    assert_forms(&[examples()]);
}

#[test]
#[ignore = "it needs CORPUS"]
fn real_files_read_alike_however_they_are_saved() {
    assert_forms(&corpus());
}

#[test]
fn an_ambiguous_file_names_the_cause_and_line_and_offers_a_fix() {
    for (path, bytes) in examples() {
        let text = String::from_utf8(bytes).unwrap();
        let opened = |text: &str| Project::open(examples().into_iter().chain([(path.clone(), text.into())]), &path);
        let (lines, indented) =
            (text.lines().count(), text.lines().position(|line| line.starts_with(' ')).unwrap() + 1);
        let second = if text.contains("tosca_definitions_version") { HEAD } else { &text };
        let cases = [
            (tabbed(&text, "\t"), "tab", indented),
            (tabbed(&text, "\u{A0}\u{A0}"), "no-break space", indented),
            (format!("{text}---\n{second}"), "second YAML document", lines + 1),
            (format!("<<<<<<< HEAD\n{text}=======\n{HEAD}>>>>>>> theirs\n"), "merge conflict", 1),
            (
                format!("{text}<<<<<<< HEAD\n||||||| base\na: 1\n=======\na: 2\n>>>>>>> theirs\n"),
                "merge conflict",
                lines + 1,
            ),
        ];
        for (broken, cause, line) in cases {
            for newline in ["\n", "\r\n"] {
                let mut project = opened(&broken.replace('\n', newline));
                let found = project.diagnostics().remove(0);
                assert!(found.message.contains(cause) && found.place.line == line, "{path}: {found:?}");
                assert!(project.fix(None).titles.is_empty(), "{path}: a guess about {cause} was made unasked");
                project.change(|snapshot| fixes::one(snapshot, 0, 0)).unwrap();
                assert_eq!(meaning(&project.text()), meaning(&text), "{path}: {cause}");
            }
        }
    }
}

#[test]
fn a_profile_is_found_however_it_is_saved() {
    let head = "tosca_definitions_version: tosca_2_0\n";
    let files =
        [("main.yaml", "imports:\n  - profile: acme\n"), ("types.yaml", "profile: acme\nnode_types: { A: {} }\n")];
    assert_forms(&[files.map(|(path, text)| (path.to_owned(), format!("{head}{text}").into())).into()]);
}

#[test]
fn a_title_or_a_fence_is_fixed_into_plain_yaml() {
    let text = format!("{HEAD}description: A shop\n");
    for (name, save) in FORMS.into_iter().filter(|(name, _)| name.contains("title") || name.contains("fence")) {
        let mut project = open(save(&text).unwrap());
        assert_eq!(project.fix(None).titles.len(), 1, "{name}");
        assert_eq!((meaning(&project.text()), codes(&project)), (meaning(&text), vec![]), "{name}");
    }
}

#[test]
fn utf8_is_offered_when_a_new_character_does_not_fit() {
    let saved = [HEAD.as_bytes(), b"# caf\xE9\n"].concat();
    let describe = |text| json!({"op": "set", "item": "file", "path": ["description"], "value": text});
    let mut project = open(&*saved);
    project.set_encoding("main.yaml", "windows-1252").unwrap();
    apply(&mut project, &describe("5 €")).unwrap();
    assert!(codes(&project).is_empty() && project.bytes("main.yaml").unwrap().contains(&0x80));
    apply(&mut project, &describe("Łódź")).unwrap();
    assert_reports(&project, "outgrown-encoding", "Ł");
    assert_eq!(project.change(|snapshot| fixes::one(snapshot, 0, 0)).unwrap(), ["main.yaml"]);
    assert_eq!((project.bytes("main.yaml"), codes(&project)), (Some(project.text().into()), vec![]));
    while project.undo().is_some() {}
    assert_eq!(project.bytes("main.yaml").unwrap(), saved);

    let (folder, op) = (tempfile::tempdir().unwrap(), describe("Łódź").to_string());
    let file = folder.path().join("a.yaml");
    std::fs::write(&file, &saved).unwrap();
    let refused = tosca(&folder, &["edit", "a.yaml", "--encoding", "latin1", "--write", "--op", &op]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--utf8") && std::fs::read(&file).unwrap() == saved);
    assert!(
        tosca(&folder, &["edit", "a.yaml", "--encoding", "latin1", "--write", "--utf8", "--op", &op]).status.success()
    );
    assert!(std::fs::read_to_string(&file).unwrap().contains("café"));
}

fn template_and_types(import: &str) -> [String; 2] {
    [
        format!("{HEAD}imports:\n  - {import}\n{NODES}    a: {{ type: T }}\n"),
        format!("{HEAD}node_types:\n  T: {{ derived_from: Root }}\n"),
    ]
}

#[test]
fn every_extension_and_slash_finds_the_file() {
    for extension in ["yml", "tosca", "YAML", "Yml", "TOSCA", "json"] {
        for way in ["types/", "types\\", ".\\types\\", "types\\..\\types/"] {
            let (main, types) = (format!("shop.{extension}"), format!("types/t.{extension}"));
            let texts = template_and_types(&format!("{way}t.{extension}"));
            let files: Files = [main.clone(), types].into_iter().zip(texts.map(String::into_bytes)).collect();
            assert_eq!(choose_main(&files).as_ref(), Some(&main));
            assert_eq!(codes(&Project::open(files.clone(), &main)), [""; 0]);

            let folder = tempfile::tempdir().unwrap();
            std::fs::create_dir(folder.path().join("types")).unwrap();
            files.iter().for_each(|(path, bytes)| std::fs::write(folder.path().join(path), bytes).unwrap());
            let is_found_by_name = extension != "json";
            let said = tosca(&folder, &["check", if is_found_by_name { "." } else { &main }]).stdout;
            assert_eq!(String::from_utf8_lossy(&said), "1 file: 0 errors, 0 warnings\n", "{way} {extension}");
            assert!(!is_found_by_name || codes(&open(zipped(files))).is_empty());
        }
    }
}

#[test]
fn an_archive_opens_however_it_was_zipped_and_keeps_its_folder() {
    let [main, types] = template_and_types("types.yaml");
    let metas = [
        "Entry-Definitions: Definitions/main.yaml\n",
        "\u{FEFF}Entry-Definitions: Definitions\\main.yaml  \r\n",
        "CSAR-Version: 1.1\rEntry-Definitions: ./Definitions/main.yaml\rCreated-By: me\r",
    ];
    for (folder, meta) in
        ["", "shop/", "My shop\\", "./", "out/shop/"].into_iter().flat_map(|folder| metas.map(|meta| (folder, meta)))
    {
        let own =
            [("TOSCA-Metadata/TOSCA.meta", meta), ("Definitions/main.yaml", &main), ("Definitions/types.yaml", &types)];
        let litter = [".DS_Store", "__MACOSX/shop/._main.yaml", "._shop"].map(|name| (name.to_owned(), "\0"));
        let project = open(zipped(own.map(|(name, text)| (format!("{folder}{name}"), text)).into_iter().chain(litter)));
        // Other tools would not open it, and a warning says so.
        assert_eq!(project.main(), "Definitions/main.yaml");
        assert_eq!(codes(&project).into_iter().collect::<BTreeSet<_>>(), ["loose-package"].into(), "{folder} {meta}");
        let mut packed =
            zip::ZipArchive::new(std::io::Cursor::new(packaging::pack(project.snapshot(), Packing::Zip).unwrap()))
                .unwrap();
        for (name, text) in own {
            let name = format!("{}{name}", folder.replace('\\', "/").replace("./", ""));
            assert_eq!(std::io::read_to_string(packed.by_name(&name).unwrap()).unwrap(), text);
        }
    }
}
