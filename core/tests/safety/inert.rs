//! What a file says stays text in every format that it is written to.

use serde_json::{Value, json};
use tosca_core::{Project, pictures};
use tosca_diagram::graph_text::{self, Network};
use tosca_diagram::svg;
use tosca_diagram::views::{Filter, View};

use crate::support::*;

const TEXTS: [&str; 9] = [
    "<script>alert(1)</script>",
    "\"><a href='javascript:alert(1)'>&lt;]]>",
    "a\" URL=\"javascript:alert(1)\" b=\"\\",
    "a\"]\nclick n0 \"javascript:alert(1)\"",
    "%%{init: {}}%% `**a**` direction LR",
    "[a](javascript:alert(1)) {0} \\N",
    "\u{1B}]0;title\u{7}\u{1B}[2J\r\u{8}",
    "\u{9B}2J\u{7F}\u{85}\u{FFFF}",
    "\u{202E}lmth\u{2066}\u{2028}",
];

/// Two nodes and an edge. The text is every name, and it is at fault in several ways.
fn template(text: &str) -> String {
    let requirement = json!([{text: {"capability": "tosca.capabilities.Node", "relationship": text}}]);
    let nodes = json!({
        text: {"type": text, "description": text, "metadata": {text: text}, "properties": {text: text}},
        "b": {"type": text, "requirements": [{text: text}]},
    });
    let file = json!({
        "tosca_definitions_version": "tosca_simple_yaml_1_3",
        text: text,
        "relationship_types": {text: {"derived_from": "ConnectsTo"}},
        "node_types": {text: {"derived_from": "Root", "requirements": requirement}},
        "topology_template": {"node_templates": nodes, "groups": {text: {"type": text, "members": [text]}}},
    });
    let escaped = |letter: char| match letter {
        '\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{FFFF}' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("{file:#}").chars().map(escaped).collect()
}

fn drawn(text: &str) -> Project {
    let project = open(template(text));
    assert_eq!((&*project.graph().nodes[0].name, project.graph().edges[0].target.as_deref()), (text, Some(text)));
    project
}

fn is_control_or_bidi(letter: char) -> bool {
    (letter.is_control() && letter != '\n') || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[test]
fn svg_holds_only_its_own_elements_and_attributes() {
    for (text, view) in
        TEXTS.into_iter().flat_map(|text| [View::Topology, View::Overview, View::Nested].map(|view| (text, view)))
    {
        let svg = svg::svg(&pictures::picture_of(&drawn(text), &Filter::of(view), true));
        let document = roxmltree::Document::parse(&svg).unwrap();
        for element in document.descendants().filter(|node| node.is_element()) {
            assert!(["svg", "path", "text", "title"].contains(&element.tag_name().name()), "{svg}");
            assert!(element.attributes().all(|attribute| !attribute.value().contains("alert")), "{svg}");
        }
        let is_cleaned = text.contains(is_control_or_bidi) || text.contains('\n');
        assert!(is_cleaned || document.descendants().any(|node| node.text() == Some(text)), "{svg}");
    }
}

#[test]
fn the_web_page_has_the_same_elements_whatever_the_names() {
    let tags = |text: &str| {
        let page = pictures::html(&drawn(text));
        let tag = regex_lite::Regex::new("<([^ >]*)[^>]*>").unwrap();
        assert!(tag.find_iter(&page).all(|found| !found.as_str().contains("alert")), "{page}");
        tag.captures_iter(&page).map(|found| found[1].to_owned()).collect::<std::collections::BTreeSet<_>>()
    };
    let plain = tags("a");
    assert!(plain.contains("svg") && plain.contains("td"));
    TEXTS.into_iter().for_each(|text| assert_eq!(tags(text), plain));
}

/// What is left without the quoted strings, in which a backslash may escape.
fn skeleton(picture: &str, has_escapes: bool) -> String {
    let string = if has_escapes { r#""(\\[\\"n]|[^"\\\n])*""# } else { r##""([^"\n<>&%`*\[\]{}|\\:#]|<br>|#\d+;)*""## };
    regex_lite::Regex::new(string).unwrap().replace_all(picture, "TEXT").into()
}

#[test]
fn dot_and_mermaid_have_the_same_statements_whatever_the_names() {
    for (format, has_escapes) in [(graph_text::dot as fn(&Network) -> String, true), (graph_text::mermaid, false)] {
        let plain = skeleton(&format(&Network::of(drawn("a").topology().graph)), has_escapes);
        assert_eq!(plain.matches("TEXT").count(), 3);
        for text in TEXTS {
            let picture = format(&Network::of(drawn(text).topology().graph));
            assert_eq!(skeleton(&picture, has_escapes), plain);
            assert!(has_escapes || !picture.contains("direction LR"));
        }
    }
}

#[test]
fn sarif_has_no_link_or_placeholder_and_an_encoded_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a #[b].yaml"), template(TEXTS[5])).unwrap();
    let log: Value = serde_json::from_slice(&tosca(&folder, &["check", ".", "--format", "sarif"]).stdout).unwrap();
    let result = &log["runs"][0]["results"][0];
    let message = result["message"]["text"].as_str().unwrap();
    assert!(message.contains(r"\[a\](javascript:alert(1)) {{0}} \\N"), "{message}");
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20%23%5Bb%5D.yaml");
}

#[test]
#[cfg(unix)]
fn no_command_prints_a_control_character() {
    for text in TEXTS.into_iter().filter(|text| text.contains(is_control_or_bidi)) {
        let (folder, name) = (tempfile::tempdir().unwrap(), format!("{text}.yaml"));
        let lesson = json!({"lesson": 1, "title": text, "files": {text: text}, "steps": [{"title": text, "text": text, "goals": [{"says": text}], "solution": []}]});
        let files = [
            (&*name, template(text).into_bytes()),
            ("raw.yaml", format!("{HEAD}x: y # {text}\n{text}: [").into()),
            ("lesson.yaml", lesson.to_string().into()),
            ("a.csar", zipped([(format!("../{text}"), "")])),
        ];
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let op = json!({"op": "remove_node", "node": format!("{text}?")}).to_string();
        let commands: [&[&str]; 19] = [
            &["check", &name, "raw.yaml", "a.csar"],
            &["check", &name, "raw.yaml", "--format", "json"],
            &["check", &name, "--format", "sarif"],
            &["check", text],
            &["graph", &name],
            &["graph", &name, "--format", "json"],
            &["graph", &name, "--format", "dot"],
            &["graph", &name, "--format", "mermaid"],
            &["graph", &name, "--format", "svg"],
            &["types", &name],
            &["targets", &name, "b", text],
            &["export", &name, "--to", "json"],
            &["export", &name, "--to", "html"],
            &["edit", &name, "--op", &op],
            &["explain", text],
            &["lesson", "lesson.yaml"],
            &["grade", "lesson.yaml", "."],
            &["grade", "lesson.yaml", ".", "--format", "json"],
            &["check", &name, "--format", text],
        ];
        for command in commands {
            let output = tosca(&folder, command);
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                !said.is_empty() && !said.contains(is_control_or_bidi) && output.status.code() < Some(3),
                "{command:?}: {said:?}"
            );
        }
    }
}
