//! Completion, hover and definitions. `|` is the cursor.

use tosca_core::Project;
use tosca_ide::{completion, usages};
use tosca_syntax::source::{EditorPosition, Source};

use crate::support::{nodes, open};

const STACK: &str = "vm: { type: Compute }\ndisk: { type: BlockStorage }\ndbms:\n  type: DBMS\n";

/// The text is typed after the project has been analysed, as it is in the page.
fn typed(text: &str) -> (Project, EditorPosition) {
    let (marked, mut project) = (nodes(&format!("{STACK}{text}")), open(&nodes(STACK)));
    project.replace_text(&marked.replace('|', ""));
    (project, Source::new(&marked).lines().editor_position(marked.find('|').unwrap()))
}

#[track_caller]
fn offered(text: &str) -> Vec<String> {
    let (project, at) = typed(text);
    completion::completions(project.topology(), "main.yaml", &project.source("main.yaml").unwrap(), at)
        .unwrap()
        .1
        .into_iter()
        .map(|completion| completion.text)
        .collect()
}

#[test]
fn what_is_offered_follows_from_the_place() {
    let has = |text, word: &str| offered(text).contains(&word.into());
    assert!(has("  prop|", "properties: ") && !has("  prop|", "type: ") && !has("  |", "count: "));
    assert!(
        has("  properties:\n    port: 1\n    r|", "root_password: ")
            && !has("  properties:\n    port: 1\n    r|", "port: ")
    );
    assert!(has("web:\n  type: tosca.nodes.W|", "tosca.nodes.WebServer") && !has("web:\n  type: |", "string"));
    assert!(has("  properties:\n    admin_credential:\n      |", "token_type: "));
    assert!(has("  requirements:\n    - h|", "host: "));
    assert_eq!(offered("  requirements:\n    - host: |"), ["vm"]);
    assert_eq!(offered("  requirements:\n    - host: { node: |"), ["vm"]);
    assert!(has("  properties:\n    port: { get|", "get_input: "));
    assert!(has("  properties:\n    port: { get_attribute: [vm, |", "public_address"));
    assert!(has("web:\n  type: Compute\n  capabilities:\n    host:\n      properties:\n        |", "num_cpus: "));
}

#[test]
fn a_name_leads_to_its_definition_and_a_key_to_its_meaning() {
    let (project, at) = typed("  requirements:\n    - host: v|m");
    assert_eq!(
        usages::definition(project.topology(), "main.yaml", at).map(|place| (place.line, place.column)),
        Some((4, 5))
    );
    let (project, at) = typed("  properties:\n    po|rt: 1");
    assert_eq!(usages::hover(project.topology(), "main.yaml", at).unwrap().1, "port, a property definition");
    let (project, at) = typed("  require|ments: []");
    assert!(usages::hover(project.topology(), "main.yaml", at).unwrap().2.starts_with("What a node needs"));
}
