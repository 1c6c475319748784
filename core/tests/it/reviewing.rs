//! Comparing versions, the other views of a topology, and share links.

use tosca_core::Project;
use tosca_core::internal::{Lens, Point, Rect};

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
    let changes = new.compared_with(&open(&nodes(STACK))).changes;
    let told: Vec<_> =
        changes.iter().map(|change| format!("{} {}", change.difference.as_str(), change.title)).collect();
    assert_eq!(told, ["changed node `dbms`", "changed wire `host` of `dbms`", "added node `web`", "removed node `db`"]);
    assert_eq!(changes[0].values, [("properties › port".into(), Some("1".into()), Some("2".into()))]);
    assert_eq!(new.compared_with(&new.as_opened()), Default::default());
}

#[test]
fn a_frame_holds_a_host_and_its_guests_and_nothing_else() {
    let project = open(&nodes(STACK));
    let scene = project.scene_through(&Lens { is_nested: true, hidden: Vec::new() });
    let inside = |frame: Rect| {
        scene.cards.iter().filter(|card| frame.overlaps(card.rect)).map(|card| &*card.name).collect::<Vec<_>>()
    };
    assert_eq!(
        scene.frames.iter().map(|(frame, _)| inside(*frame)).collect::<Vec<_>>(),
        [vec!["vm", "dbms", "db"], vec!["dbms", "db"]]
    );
    assert_eq!(scene.links.iter().map(|link| &*link.label).collect::<Vec<_>>(), ["depends on"]);
    assert_eq!(project.scene_through(&Lens { is_nested: false, hidden: vec!["hosted on".into()] }).links.len(), 1);
    let cycle = open(&nodes("a: { type: Root, requirements: [host: b] }\nb: { type: Root, requirements: [host: a] }"));
    assert_eq!(cycle.scene_through(&Lens { is_nested: true, hidden: Vec::new() }).frames.len(), 1);
}

#[test]
fn a_link_holds_the_files_and_positions_and_a_damaged_one_says_so() {
    let mut project = open(&format!("{}--- run.sh\nexport DB_PASSWORD=abc\n", nodes(STACK)));
    project.restore_positions(&[("db".into(), Point::new(900.0, 7.0))]);
    let link = project.to_link().unwrap();
    let shared = Project::from_link(&link).unwrap();
    assert_eq!((shared.graph(), shared.bytes("run.sh")), (project.graph(), project.bytes("run.sh")));
    assert_eq!(project.secrets(), ["`root_password` in main.yaml, line 6", "`DB_PASSWORD` in run.sh, line 1"]);
    let reason = |text: &str| Project::from_link(text).err().unwrap().reason;
    assert!((3..link.len() - 4).all(|end| reason(&link[..end]).contains("cut short")));
    assert!(reason(&link.replace("v1.", "v2.")).contains("later release"));
}

#[test]
fn a_new_wire_is_a_change_even_to_a_new_node() {
    let new =
        open(&nodes(&(STACK.replace("[host: dbms]", "[host: dbms, dependency: log]") + "\n    log: { type: Root }")));
    let told: Vec<_> = new.compared_with(&open(&nodes(STACK))).changes.into_iter().map(|change| change.title).collect();
    assert_eq!(told, ["wire `dependency` of `db`", "node `log`"]);
}

#[test]
fn a_moved_wire_is_marked_clear_of_the_cards_or_else_on_its_source() {
    let (old, new) = (open(&nodes(STACK)), open(&nodes(&STACK.replace("host: vm, dependency: spare", "host: spare"))));
    let marked = |is_nested| {
        let scene = new.scene_through(&Lens { is_nested, hidden: Vec::new() });
        (new.changes_on(&scene, &old, &new.compared_with(&old).changes), scene)
    };
    let (overlay, scene) = marked(false);
    let (_, middle, _) = overlay.wires.iter().find(|(.., mark)| mark.label == "~ moved from vm").unwrap();
    assert!(!scene.cards.iter().any(|card| card.rect.grown(0.0, 20.0).contains(*middle)));
    let (overlay, _) = marked(true);
    assert_eq!(overlay.marks["dbms"].label, "~ moved from vm");
    assert!(overlay.wires.iter().all(|(.., mark)| mark.label.contains("removed")));
}
