//! Every topology of a workspace keeps its positions, whichever is shown when it is stored.

use serde_json::json;
use tosca_analysis::point::Point;
use tosca_core::{Project, link};
use tosca_ide::Edit;

use crate::support::*;

const TOPOLOGIES: [&str; 3] = ["main.yaml", "large.yaml", "small.yaml"];

/// Each topology has its node moved by hand. One file also says where its node once stood.
fn rearranged() -> Project {
    let plain = nodes("vm: { type: Compute }");
    let placed = plain.replace("  node_templates", "  # tosca-designer layout v1\n  #   vm: 5, 5\n  node_templates");
    let mut project =
        open(&format!("{plain}imports: [small.yaml, large.yaml]\n--- small.yaml\n{placed}--- large.yaml\n{plain}"));
    for (index, path) in TOPOLOGIES.into_iter().enumerate() {
        project.show_topology(path).unwrap();
        project.change(|_| Ok(Edit::placing(&[("vm".into(), place(index))]))).unwrap();
    }
    project
}

fn place(index: usize) -> Point {
    Point::new(1000.0 + 100.0 * index as f64, 70.0)
}

fn shared(project: &Project) -> Project {
    link::from_link(&link::to_link(project).unwrap()).unwrap()
}

#[test]
fn a_link_keeps_the_layout_of_every_topology() {
    for shown in TOPOLOGIES {
        let mut project = rearranged();
        project.show_topology(shown).unwrap();
        // The second link is made before the other topologies have been looked at.
        let mut received = shared(&shared(&project));
        assert_eq!(received.main(), shown);
        for (index, path) in TOPOLOGIES.into_iter().enumerate() {
            received.show_topology(path).unwrap();
            assert_eq!(received.positions().0, [("vm".into(), place(index))], "{path}, shared from {shown}");
        }
    }
}

#[test]
fn a_topology_that_is_not_shown_keeps_its_layout_when_its_file_is_renamed() {
    let mut project = rearranged();
    apply(&mut project, &json!({"op": "rename_file", "path": "large.yaml", "to": "huge.yaml"})).unwrap();
    let mut received = shared(&project);
    received.show_topology("huge.yaml").unwrap();
    project.undo().unwrap();
    project.show_topology("large.yaml").unwrap();
    for project in [received, project] {
        assert_eq!(project.positions().0, [("vm".into(), place(1))]);
    }
}

#[test]
fn positions_outlast_any_number_of_reopenings_while_the_text_is_not_yaml() {
    let text = nodes("vm: { type: Compute }");
    let mut project = open(&text);
    project.change(|_| Ok(Edit::placing(&[("vm".into(), place(0))]))).unwrap();
    project.replace_text(&format!("{text}description: \"open"));
    let mut received = shared(&shared(&project));
    received.replace_text(&text);
    assert_eq!(received.positions().0, [("vm".into(), place(0))]);
}
