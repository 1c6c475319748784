//! Gives each input to the parser that `TARGET` names, and takes the result through the later stages.

#![cfg_attr(feature = "engine", no_main)]

use std::io::Write;
use std::sync::LazyLock;

use base64::Engine;
use tosca_analysis::csar::Packing;
use tosca_analysis::model::Item;
use tosca_analysis::resolved;
use tosca_core::{Project, link, pictures};
use tosca_ide::lessons::Lesson;
use tosca_ide::{completion, forms, packaging, usages};
use tosca_syntax::source::{EditorPosition, limits};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

fn target(name: &str) -> fn(&[u8]) {
    match name {
        "template" => template,
        "typing" => typing,
        "values" => values,
        "meta" => meta,
        "link" => link,
        "lesson" => lesson,
        other => panic!("there is no target `{other}`"),
    }
}

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| target(&std::env::var("TARGET").unwrap_or_default()));

#[cfg(feature = "engine")]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

/// Without libFuzzer, it takes the files that it is given, such as one that has failed.
#[cfg(not(feature = "engine"))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| TARGET(&bytes)))
}

fn open(bytes: impl Into<Vec<u8>>) -> Project {
    Project::open([("main.yaml".into(), bytes.into())], "main.yaml")
}

/// Tree building and lowering.
fn template(bytes: &[u8]) {
    let mut project = open(bytes);
    resolved::json(project.snapshot().main().graph);
    pictures::html(&project);
    let nodes = project.graph().nodes.into_iter().map(|node| Item::node(&node.name));
    nodes.take(2).chain([Item::File]).for_each(|item| _ = forms::form(project.topology(), &item));
    let at = EditorPosition { line: 1 + bytes.len() % 23, unit: bytes.len() % 17 };
    _ = (
        completion::completions(project.topology(), "main.yaml", &project.source("main.yaml").unwrap(), at),
        usages::hover(project.topology(), "main.yaml", at),
    );
    _ = if bytes.len().is_multiple_of(2) {
        project.convert("tosca_2_0").is_ok()
    } else {
        project.fix(None).titles.is_empty()
    };
    while project.undo().is_some() {}
    assert!(
        bytes.len() > limits::FILE_BYTES || project.archive().is_some() || project.bytes("main.yaml").unwrap() == bytes
    );
}

/// The input without a stretch of it, and then whole: reading only that stretch must give what reading it all does.
fn typing(bytes: &[u8]) {
    let [high, low, length, text @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(text).replace(['\0', '\u{FEFF}'], "");
    let from = text.floor_char_boundary(usize::from(u16::from_be_bytes([*high, *low])) % (text.len() + 1));
    let shorter = [&text[..from], &text[text.floor_char_boundary(from + usize::from(*length))..]].concat();
    for (before, after) in [(&shorter, &text), (&text, &shorter)] {
        let (mut warm, cold) = (open(before.clone()), open(after.clone()));
        if warm.text() == *before && cold.text() == *after {
            warm.replace_text(after);
            assert!(
                warm.diagnostics() == cold.diagnostics()
                    && (!warm.snapshot().is_yaml()
                        || resolved::json(warm.snapshot().main().graph)
                            == resolved::json(cold.snapshot().main().graph))
            );
        }
    }
}

/// The first line is a value of each type, and the second a constraint on it.
fn values(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (value, constraint) = text.split_once('\n').unwrap_or((&text, "{}"));
    let types = "string integer float boolean timestamp version range list map scalar-unit.size scalar-unit.time";
    let inputs = |rule: &str| -> String {
        let input = |name| format!("    {name}:\n      type: {name}\n      default: {value}\n      {rule}\n");
        types.split(' ').map(input).collect()
    };
    open(format!("{HEAD}topology_template:\n  inputs:\n{}", inputs(&format!("constraints: [{constraint}]"))))
        .diagnostics();
    let head = "tosca_definitions_version: tosca_2_0\nservice_template:\n  inputs:\n";
    open(format!("{head}{}", inputs(&format!("validation: {constraint}")))).diagnostics();
}

/// `TOSCA.meta` and a manifest.
fn meta(bytes: &[u8]) {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, content) in [("TOSCA-Metadata/TOSCA.meta", bytes), ("main.mf", bytes), ("main.yaml", HEAD.as_bytes())] {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, path, content).unwrap();
    }
    let mut project = open(archive.into_inner().unwrap());
    project.diagnostics();
    project.replace_text(&format!("{HEAD}# edited\n"));
    _ = packaging::pack(project.snapshot(), Packing::Tar);
}

fn link(bytes: &[u8]) {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    for text in [format!("v1.{packed}"), String::from_utf8_lossy(bytes).into()] {
        if let Ok(project) = link::from_link(&text) {
            _ = (pictures::html(&project), link::to_link(&project), packaging::pack(project.snapshot(), Packing::Tar));
        }
    }
}

fn lesson(bytes: &[u8]) {
    _ = Lesson::read(bytes).map(|lesson| lesson.test());
}

#[test]
fn each_seed_passes_its_target() {
    let seeds: Vec<_> = std::fs::read_dir("seeds").unwrap().map(Result::unwrap).collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        let name = seed.file_name().into_string().unwrap();
        target(name.split_once('-').unwrap().0)(&std::fs::read(seed.path()).unwrap());
    }
}
