//! Text is never guessed: a file that is not UTF-8 is drawn and checked, and edited only once its encoding is named.

use serde_json::json;
use tosca_core::{Project, link};
use tosca_ide::encodings::{self, Encodings};
use tosca_ide::saving;

use crate::cli::Folder;
use crate::support::*;

/// Each label, a word in it, and the word's bytes. Those of `表` end with a backslash.
const WORDS: [(&str, &str, &[u8]); 4] = [
    ("windows-1252", "Müller Café", b"M\xFCller Caf\xE9"),
    ("windows-1251", "склад", b"\xF1\xEA\xEB\xE0\xE4"),
    ("gbk", "客户", b"\xBF\xCD\xBB\xA7"),
    ("shift_jis", "、表", b"\x81\x41\x95\x5C"),
];

/// A template with the word in a comment and in a value.
fn saved(word: &[u8], quote: &str) -> Vec<u8> {
    let text =
        nodes(&format!("db: {{ type: Root, description: {quote}WORD{quote} }}  # WORD\nvm: {{ type: Compute }}"));
    text.split("WORD").map(str::as_bytes).collect::<Vec<_>>().join(word)
}

fn opened(bytes: &[u8]) -> Project {
    Project::open([("a.yaml".into(), bytes.to_vec())], "a.yaml")
}

fn rename() -> serde_json::Value {
    json!({"op": "rename_node", "node": "vm", "to": "host"})
}

fn renamed(bytes: &[u8]) -> Vec<u8> {
    let at = bytes.windows(3).position(|three| three == b"vm:").unwrap();
    [&bytes[..at], b"host", &bytes[at + 2..]].concat()
}

#[test]
fn it_is_drawn_with_one_error_and_keeps_its_bytes_until_its_encoding_is_named() {
    for (label, word, bytes) in WORDS {
        let bytes = saved(bytes, "'");
        let mut project = opened(&bytes);
        let found = project.diagnostics();
        assert_eq!(
            found.iter().map(|found| (found.code, found.place.line)).collect::<Vec<_>>(),
            [("unknown-encoding", 4)]
        );
        assert_eq!(project.graph().nodes.len(), 2);
        assert_eq!(apply(&mut project, &rename()).unwrap_err().code, "unknown-encoding");
        assert!(project.fix(None).paths.is_empty());
        assert_eq!(project.convert("tosca_2_0").unwrap_err().code, "unknown-encoding");
        assert_eq!(project.bytes("a.yaml").unwrap(), bytes);

        project.set_encoding("a.yaml", label).unwrap();
        assert!(
            project.diagnostics().is_empty()
                && project.text().contains(word)
                && saving::changed_files(project.store()).is_empty()
        );
        apply(&mut project, &rename()).unwrap();
        assert_eq!(project.bytes("a.yaml").unwrap(), renamed(&bytes));
        while project.undo().is_some() {}
        assert_eq!((project.bytes("a.yaml").unwrap(), project.diagnostics()[0].code), (bytes, "unknown-encoding"));
    }
}

#[test]
fn a_syntax_error_that_the_encoding_causes_is_told_as_that() {
    let project = opened(&saved(WORDS[3].2, "\""));
    assert_eq!(project.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), ["unknown-encoding"]);
}

#[test]
fn an_encoding_in_which_the_file_is_not_text_is_refused() {
    let mut project = opened(&saved(b"\xFF\xFF", "'"));
    assert!(project.set_encoding("a.yaml", "shift_jis").unwrap_err().reason.contains("line 4"));
    assert!(project.set_encoding("a.yaml", "klingon").unwrap_err().reason.contains("`klingon`"));
}

#[test]
fn a_stray_byte_can_be_replaced_on_request() {
    let mut project = opened(&saved("Müller".as_bytes(), "'").into_iter().chain(*b"# \xA0\n").collect::<Vec<_>>());
    assert_eq!(project.fix(Some("unknown-encoding")).paths, ["a.yaml"]);
    assert!(project.diagnostics().is_empty() && project.text().contains("Müller"));
    assert!(opened(&saved(WORDS[1].2, "'")).diagnostics()[0].fixes.is_empty());
}

#[test]
fn the_option_is_for_the_files_that_are_not_utf8() {
    let folder = Folder::new("");
    let types = "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types:\n  Склад: { derived_from: Root }\n";
    std::fs::write(folder.path().join("types.yaml"), types).unwrap();
    let bytes =
        [&saved(WORDS[1].2, "'")[..], b"    store: { type: \xD1\xEA\xEB\xE0\xE4 }\nimports: [types.yaml]\n"].concat();
    std::fs::write(folder.path().join("a.yaml"), &bytes).unwrap();

    let (status, report, _) = folder.run("check a.yaml");
    assert!(status == 1 && report.contains("0xF1") && report.ends_with("1 error, 0 warnings\n"), "{report}");
    let (status, _, told) = folder.run("export a.yaml --to json");
    assert!(status == 1 && told.contains("--encoding"), "{told}");
    assert_eq!(folder.run("export a.yaml --to yaml --output b.yaml").0, 0);
    assert_eq!(std::fs::read(folder.path().join("b.yaml")).unwrap(), bytes);

    assert_eq!(folder.run("check a.yaml --encoding cp1251").0, 0);
    assert_eq!(folder.run(&format!("edit a.yaml --encoding cp1251 --write --op {}", rename())).0, 0);
    assert_eq!(std::fs::read(folder.path().join("a.yaml")).unwrap(), renamed(&bytes));
    assert_eq!(folder.run("check a.yaml --encoding klingon").0, 2);
}

#[test]
fn utf16_without_a_mark_is_read_once_it_is_named() {
    let bytes: Vec<_> = nodes("vm: { type: Compute }").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mut project = opened(&bytes);
    assert!(project.diagnostics()[0].message.contains("UTF-16"));
    project.set_encoding("a.yaml", "utf-16be").unwrap();
    assert_eq!((project.graph().nodes.len(), project.bytes("a.yaml")), (1, Some(bytes)));
}

#[test]
fn a_link_keeps_the_encoding_named_or_unknown() {
    let mut project = opened(&saved(WORDS[1].2, "'"));
    let received = |project: &Project| link::from_link(&link::to_link(project).unwrap()).unwrap();
    assert_eq!(encodings::unknown_encodings(received(&project).store()), ["a.yaml"]);
    project.set_encoding("a.yaml", "cp1251").unwrap();
    assert_eq!(
        (received(&project).text(), received(&project).bytes("a.yaml")),
        (project.text(), project.bytes("a.yaml"))
    );
}

#[test]
fn work_that_was_stored_without_encodings_reads_as_it_did() {
    let text = String::from_utf8(saved(WORDS[0].1.as_bytes(), "'")).unwrap();
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved(WORDS[0].2, "'"), utf16] {
        let files = vec![("a.yaml".to_owned(), bytes.clone())];
        let project = Project::new(encodings::stored_files(files.clone(), "a.yaml", None), "a.yaml");
        assert_eq!(
            (project.text(), project.bytes("a.yaml"), project.diagnostics().len()),
            (text.clone(), Some(bytes), 0)
        );
        assert_eq!(
            Project::new(encodings::stored_files(files, "a.yaml", Some(&Encodings::new())), "a.yaml")
                .diagnostics()
                .len(),
            1
        );
    }
}

#[test]
fn a_placeholder_that_is_not_yaml_is_named() {
    for node in [
        "{% for n in all %}\nvm: { type: Compute }\n{% endfor %}",
        "vm:\n  type: {{ kind }}.Server",
        "{{ name }}_vm:\n  type: Root",
    ] {
        let found = open(&nodes(node)).diagnostics();
        assert!(found[0].message.contains("placeholder"), "{node}: {}", found[0].message);
    }
    assert!(!open(&nodes("vm: { type: '{{ kind }}' ]")).diagnostics()[0].message.contains("placeholder"));
}
