//! Up to each limit a file works, and past it comes a refusal that names the limit. All of it runs [`capped`].

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use serde_json::json;
use tosca_core::{Project, link};
use tosca_ide::lessons::Lesson;
use tosca_syntax::source::limits;

use crate::support::*;

const EXCEEDED: &str = "limit-exceeded";

fn nested(levels: usize, open: &str, close: &str, inside: &str) -> String {
    format!("{}{inside}{}", open.repeat(levels), close.repeat(levels))
}

/// A file with a node for each value, `n0` and so on, whose property `p` has this definition.
fn with_values(definition: &str, values: impl IntoIterator<Item = String>) -> String {
    let node = |(index, value)| format!("    n{index}: {{ type: T, properties: {{ p: {value} }} }}\n");
    let nodes: String = values.into_iter().enumerate().map(node).collect();
    format!("{HEAD}node_types:\n  T: {{ derived_from: Root, properties: {{ p: {definition} }} }}\n{NODES}{nodes}")
}

#[test]
fn file_size() {
    capped(|| {
        let of_size = |size: usize| format!("{HEAD}#{}", "x".repeat(size - HEAD.len() - 1));
        assert_eq!(codes(&open(of_size(limits::FILE_BYTES))), [""; 0]);
        let large = of_size(limits::FILE_BYTES + 1);
        assert_reports(&open(&*large), EXCEEDED, "32 MB");
        assert_reports(&open(zipped([("main.yaml", &large)])), "invalid-archive", "32 MB");
        let mut typed = open(HEAD);
        typed.replace_text(&large);
        assert_reports(&typed, EXCEEDED, "32 MB");
    });
}

#[test]
fn nesting() {
    capped(|| {
        for (start, end) in [("[", "]"), ("{a: ", "}")] {
            let file = |levels| with_values("{ required: true }", [nested(levels, start, end, "x")]);
            assert!(!codes(&exercised(open(file(limits::NESTING - 5)))).contains(&EXCEEDED));
            for levels in [limits::NESTING - 4, 1_000_000] {
                assert_reports(&open(file(levels)), EXCEEDED, "100 levels");
            }
        }
        assert_reports(&open(format!("{HEAD}a:\n{}x", "- ".repeat(1_000_000))), EXCEEDED, "100 levels");
        let through_aliases = repeated(200, |n| format!("a{}: &a{0} [*a{n}]", n + 1));
        assert_reports(&open(format!("{HEAD}a0: &a0 x\n{through_aliases}")), EXCEEDED, "100 levels");
    });
}

#[test]
fn nesting_in_what_is_not_a_template() {
    capped(|| {
        let (deep, mut project) = (nested(100_000, "[", "]", ""), open(with_values("{ type: list }", ["[]".into()])));
        let ops = [
            json!({"op": "set_property", "node": "n0", "name": "p", "yaml": deep}),
            json!({"op": "paste_nodes", "yaml": format!("a: {deep}")}),
            json!({"op": "set", "item": {"node": "n0"}, "path": vec!["properties"; 100_000], "value": 1}),
        ];
        for op in ops {
            assert!(apply(&mut project, &op).is_err());
        }
        let op = format!(r#"{{"op": "set_property", "node": "n0", "name": "p", "value": {deep}}}"#);
        assert_eq!(tosca_core::Op::list_from_json(&op).unwrap_err().code, "invalid-operation");
        assert!(Lesson::read(deep.as_bytes()).unwrap_err().reason.contains("100 levels"));
        project.set_inputs(Some(("inputs.yaml", deep.as_bytes())));
        assert_reports(&project, EXCEEDED, "100 levels");
    });
}

#[test]
fn alias_expansion() {
    capped(|| {
        let ladder = |first: &str, rungs, rung: fn(String) -> String| {
            let rung = |n| format!("  a{}: &a{0} {}", n + 1, rung(vec![format!("*a{n}"); 10].join(", ")));
            format!("{HEAD}dsl_definitions:\n  a0: &a0 {first}\n{}", repeated(rungs, rung))
        };
        assert_eq!(codes(&exercised(open(ladder("x", 5, |all| format!("[{all}]"))))), [""; 0]);
        for text in [
            ladder("x", 30, |all| format!("[{all}]")),
            ladder("{ k: v }", 30, |all| format!("{{ <<: [{all}] }}")),
            ladder(&"x".repeat(1 << 20), 4, |all| format!("[{all}]")),
        ] {
            assert_reports(&open(text), EXCEEDED, "aliases expand");
        }
    });
}

#[test]
fn import_count_and_depth() {
    capped(|| {
        for version in ["tosca_simple_yaml_1_3", "tosca_2_0"] {
            let file = |n: usize, imports: std::ops::Range<usize>| {
                let imports: Vec<_> = imports.map(|other| format!("{other}.yaml")).collect();
                let types = format!("node_types: {{ T{n}: {{}} }}");
                let text = format!("tosca_definitions_version: {version}\nimports: [{}]\n{types}", imports.join(", "));
                (format!("{n}.yaml"), text.into_bytes())
            };
            let deep = |last| Project::open((0..=last).map(|n| file(n, n + 1..(n + 2).min(last + 1))), "0.yaml");
            let wide =
                |last| Project::open((0..=last).map(|n| file(n, 1..if n == 0 { last + 1 } else { 1 })), "0.yaml");
            for project in [deep(limits::IMPORTED_FILES), wide(limits::IMPORTED_FILES)] {
                assert_eq!(codes(&project), [""; 0]);
            }
            for project in [deep(limits::IMPORTED_FILES + 1), wide(limits::IMPORTED_FILES + 1)] {
                assert_reports(&project, EXCEEDED, "2000 files");
            }
        }
    });
}

#[test]
fn chains_of_types_and_of_copies() {
    capped(|| {
        let types = |count| {
            let derived = |n| {
                format!(
                    "  T{}: {{ derived_from: T{n}, properties: {{ p{n}: {{ type: string, default: x }} }} }}",
                    n + 1
                )
            };
            format!(
                "{HEAD}node_types:\n  T0: {{ derived_from: Root }}\n{}{NODES}    a: {{ type: T{count} }}",
                repeated(count, derived)
            )
        };
        let copies = |count| {
            let copy = |n| format!("    n{}: {{ copy: n{n}, metadata: {{ m{n}: x }} }}", n + 1);
            format!("{HEAD}{NODES}    n0: {{ type: Compute }}\n{}", repeated(count, copy))
        };
        for text in [types(limits::CHAIN - 2), copies(limits::CHAIN)] {
            assert!(!codes(&exercised(open(text))).contains(&EXCEEDED));
        }
        for text in [types(20_000), copies(5_000)] {
            assert_reports(&open(text), EXCEEDED, "500");
        }
    });
}

#[test]
fn a_long_chain_of_requirements_is_drawn() {
    capped(|| {
        for requirement in ["host", "dependency"] {
            let types = "node_types:\n  T:\n    derived_from: Root\n    capabilities: { host: tosca.capabilities.Container }\n    requirements:\n      - host: { capability: tosca.capabilities.Container, relationship: HostedOn, occurrences: [0, 1] }\n";
            let nodes =
                repeated(10_000, |n| format!("    n{}: {{ type: T, requirements: [{requirement}: n{n}] }}", n + 1));
            let project = open(format!("{HEAD}{types}{NODES}    n0: {{ type: T }}\n{nodes}"));
            assert_eq!((codes(&project), project.graph().order.len()), (vec![], 10_001));
        }
    });
}

#[test]
fn functions_that_refer_to_one_another_stop_growing() {
    capped(|| {
        let chain = |definition, count: usize, first: String, link: fn(String) -> String| {
            let rest = (0..count).map(|n| link(format!("{{ get_property: [n{n}, p] }}")));
            exercised(open(with_values(definition, std::iter::once(first).chain(rest))))
        };
        let text = "{ type: string, constraints: [min_length: 1] }";
        for project in [
            chain(text, 100, "x".into(), |inner| nested(45, "{ concat: [", "] }", &inner)),
            chain(text, 100, "x".repeat(1000), |inner| format!("{{ concat: [{inner}, {inner}, {inner}] }}")),
            chain("{ type: list, constraints: [min_length: 1] }", 100, "[x]".into(), |inner| {
                nested(90, "[", "]", &inner)
            }),
        ] {
            assert_eq!(codes(&project), [""; 0]);
        }
    });
}

#[test]
fn pattern_cost() {
    capped(|| {
        let checked = |pattern: &str, length| {
            let definition = format!("{{ type: string, constraints: [pattern: '{pattern}'] }}");
            codes(&open(with_values(&definition, ["a".repeat(length)])))
        };
        assert_eq!(checked("(a+)+b", 100_000), ["constraint-violated"]);
        assert_eq!(checked("((a{1000}){1000}){1000}", 1), ["costly-pattern"]);
        assert_eq!(checked("(a*){5000}b", 1_000_000), ["costly-pattern"]);
        assert_eq!(checked(&nested(100_000, "(", ")", "a"), 1), ["costly-pattern"]);
        let input = "{ type: string, default: a, validation: { $not: [{ $matches: [$value, '(a{1000}){1000}'] }] } }";
        let text = format!(
            "tosca_definitions_version: tosca_2_0\nservice_template:\n  inputs:\n    a: {input}\n  node_templates: {{}}"
        );
        assert_reports(&open(text), "costly-pattern", "not checked");
    });
}

/// A compressed tar archive whose header gives its one file this size and name. The content is left out.
fn tar_claiming(name: &str, size: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(size);
    header.set_cksum();
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(header.as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// A zip archive whose directory gives its one file this size.
fn zip_claiming(content: &[u8], size: usize) -> Vec<u8> {
    let mut bytes = zipped([("main.yaml", content)]);
    let at = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    bytes[at..at + 4].copy_from_slice(&(size as u32).to_le_bytes());
    bytes
}

#[test]
fn archive_entries_and_unpacked_size() {
    capped(|| {
        let of_entries =
            |count| zipped((1..count).map(|n| (format!("{n}.txt"), "")).chain([("main.yaml".into(), HEAD)]));
        assert_eq!(open(of_entries(limits::ARCHIVE_ENTRIES)).paths().len(), limits::ARCHIVE_ENTRIES);
        let cases = [
            (of_entries(limits::ARCHIVE_ENTRIES + 1), "20000 entries"),
            (zip_claiming(b"", limits::ARCHIVE_BYTES + 1), "1024 MB"),
            (tar_claiming("main.yaml", 1 << 40), "1024 MB"),
            (zip_claiming(&vec![b' '; 1 << 20], 10), "cannot be unpacked"),
        ];
        for (bytes, words) in cases {
            assert_reports(&open(bytes), "invalid-archive", words);
        }
    });
}

#[test]
fn no_path_leads_out_of_an_archive() {
    for name in ["../a.yaml", "a/../../b.yaml", "/a.yaml", "..\\a.yaml", "\\\\host\\a.yaml", "C:\\a.yaml", "c:a.yaml"] {
        for bytes in [zipped([("main.yaml", HEAD), (name, HEAD)]), tar_claiming(name, 0)] {
            assert_reports(&open(bytes), "invalid-archive", "outside the archive");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside.yaml");
    std::fs::write(&outside, format!("{HEAD}description: unshared")).unwrap();
    let mut linked = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    linked.append_link(&mut header, "main.yaml", &outside).unwrap();
    let importing = |path: &str| zipped([("main.yaml", format!("{HEAD}imports: ['{path}']"))]);
    let cases = [
        (linked.into_inner().unwrap(), "invalid-archive"),
        (zipped([("TOSCA.meta", "Entry-Definitions: ../outside.yaml")]), "invalid-archive"),
        (importing("../outside.yaml"), "missing-import"),
        (importing("outside.yaml"), "missing-import"),
        (importing(outside.to_str().unwrap()), "missing-import"),
    ];
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    for (bytes, code) in cases {
        for place in [folder.path().to_owned(), folder.path().join("inner")] {
            std::fs::write(place.join("a.csar"), &bytes).unwrap();
            let said = String::from_utf8(tosca(place, &["check", "a.csar"]).stdout).unwrap();
            assert!(said.contains(code), "{said}");
        }
    }
}

#[test]
fn share_link_size() {
    capped(|| {
        let link = |whole: &[u8]| {
            let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
            packer.write_all(whole).unwrap();
            format!("v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packer.finish().unwrap()))
        };
        let mut noise = vec![0; limits::LINK_BYTES + 1];
        fastrand::Rng::with_seed(0).fill(&mut noise);
        let project = Project::open([("main.yaml".into(), HEAD.into()), ("a.bin".into(), noise.clone())], "main.yaml");
        assert_eq!(link::to_link(&project).unwrap_err().code, EXCEEDED);
        let files = vec![("a", 0); limits::ARCHIVE_ENTRIES + 1];
        let crowded = json!({"entry": "a", "main": "a", "positions": [], "files": files}).to_string() + "\n";
        let cases = [(noise, "600 kB"), (vec![0; limits::FILE_BYTES + 1], "32 MB"), (crowded.into(), "20000 files")];
        for (whole, words) in cases {
            let refusal = link::from_link(&link(&whole)).err().unwrap();
            assert!(refusal.reason.contains(words), "{refusal}");
        }
    });
}

#[test]
fn many_faults_on_one_line_are_all_placed() {
    capped(|| {
        let keys = repeated(100_000, |n| format!("k{}: é{},", n / 2, n % 2)).replace('\n', " ");
        assert_reports(&open(format!("{HEAD}dsl_definitions: {{ {keys} }}")), "duplicate-key", "twice");
    });
}
