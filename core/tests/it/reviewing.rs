//! Comparing versions, and share links.

use tosca_analysis::point::Point;
use tosca_core::{link, versions};
use tosca_diagram::views::{Filter, View};
use tosca_ide::secrets;

use crate::support::{nodes, open};

const STACK: &str = "
    vm: { type: Compute, metadata: { x: '1', y: '2' } }
    spare: { type: Compute }
    dbms: { type: DBMS, properties: { port: 1, root_password: hunter2 }, requirements: [host: vm, dependency: spare] }
    db: { type: Database, requirements: [host: dbms] }";

#[test]
fn only_changes_of_meaning_count() {
    let new = open(&nodes("
        spare: { type: tosca.nodes.Compute }
        vm: { metadata: { x: '9', y: '2' }, type: Compute }  # moved
        dbms: { type: DBMS, properties: { root_password: hunter2, port: 2 }, requirements: [dependency: spare, host: { node: spare }] }
        web: { type: WebServer, requirements: [host: vm] }"));
    let changes = versions::compare(&open(&nodes(STACK)), &new).changes;
    let told: Vec<_> =
        changes.iter().map(|change| format!("{} {}", change.difference.as_str(), change.title)).collect();
    assert_eq!(told, ["changed node `dbms`", "changed wire `host` of `dbms`", "added node `web`", "removed node `db`"]);
    assert_eq!(changes[0].values[0].worded(), ("properties › port".into(), ["1".into(), "2".into()]));
    assert_eq!(versions::compare(&versions::as_opened(&new), &new), Default::default());
}

#[test]
fn a_link_holds_the_files_and_positions_and_a_damaged_one_says_so() {
    let mut project = open(&format!("{}--- run.sh\nexport DB_PASSWORD=abc\n", nodes(STACK)));
    project.restore_positions(&[("db".into(), Point::new(900.0, 7.0))], &[]);
    let link = link::to_link(&project).unwrap();
    let shared = link::from_link(&link).unwrap();
    assert_eq!((shared.graph(), shared.bytes("run.sh")), (project.graph(), project.bytes("run.sh")));
    assert_eq!(
        secrets::secrets(project.snapshot()),
        ["`root_password` in main.yaml, line 6", "`DB_PASSWORD` in run.sh, line 1"]
    );
    let reason = |text: &str| link::from_link(text).err().unwrap().reason;
    assert!((3..link.len() - 4).all(|end| reason(&link[..end]).contains("cut short")));
    assert!(reason(&link.replace("v1.", "v2.")).contains("later release"));
}

#[test]
fn a_new_wire_is_a_change_even_to_a_new_node() {
    let new =
        open(&nodes(&(STACK.replace("[host: dbms]", "[host: dbms, dependency: log]") + "\n    log: { type: Root }")));
    let told: Vec<_> =
        versions::compare(&open(&nodes(STACK)), &new).changes.into_iter().map(|change| change.title).collect();
    assert_eq!(told, ["wire `dependency` of `db`", "node `log`"]);
}

#[test]
fn a_moved_wire_is_marked_clear_of_the_cards_or_else_on_its_source() {
    let (old, new) = (open(&nodes(STACK)), open(&nodes(&STACK.replace("host: vm, dependency: spare", "host: spare"))));
    let marked = |view| {
        let scene = new.scene_through(&Filter::of(view));
        (versions::changes_on(&new, &scene, &old, &versions::compare(&old, &new).changes), scene)
    };
    let (overlay, scene) = marked(View::Topology);
    let (_, middle, _) = overlay.wires.iter().find(|(.., mark)| mark.label == "~ moved from vm").unwrap();
    assert!(!scene.cards.iter().any(|card| card.rect.grown(0.0, 20.0).contains(*middle)));
    let (overlay, _) = marked(View::Nested);
    assert_eq!(overlay.marks["dbms"].label, "~ moved from vm");
    assert!(!overlay.wires.is_empty() && overlay.wires.iter().all(|(.., mark)| mark.label.contains("removed")));
}
