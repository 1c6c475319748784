//! What each view of a topology shows, and its pictures for documents.

use serde_json::{Value, json};
use tosca_analysis::point::Point;
use tosca_core::{Project, pictures};
use tosca_diagram::layout::Rect;
use tosca_diagram::scene::{Alignment, Form, Scene};
use tosca_diagram::svg::svg;
use tosca_diagram::views::{Filter, Fold, View};

use crate::cli::Folder;
use crate::support::{apply, nodes, open};

const STACK: &str = "
    vm: { type: Compute }
    spare: { type: Compute }
    dbms: { type: DBMS, properties: { root_password: hunter2 }, requirements: [host: vm, dependency: spare] }
    db: { type: Database, requirements: [host: dbms] }";

/// Workers on the back network, and a gateway on both. Each has a port for each of its networks.
fn cluster(workers: usize) -> String {
    let port = |name: &str, server: &str, network: &str| {
        format!("{name}: {{ type: tosca.nodes.network.Port, requirements: [binding: {server}, link: {network}] }}\n")
    };
    let mut text = "front: { type: tosca.nodes.network.Network }\nback: { type: tosca.nodes.network.Network }\n\
                    gateway: { type: Compute }\n"
        .to_owned();
    text += &(port("p", "gateway", "front") + &port("q", "gateway", "back"));
    for number in 1..=workers {
        text += &format!("worker_{number}: {{ type: Compute, requirements: [local_storage: d{number}] }}\n");
        text += &format!("d{number}: {{ type: BlockStorage }}\n");
        text += &port(&format!("p{number}"), &format!("worker_{number}"), "back");
    }
    nodes(&text)
}

fn titles(scene: &Scene) -> Vec<&str> {
    scene.cards.iter().map(|card| &*card.title).collect()
}

fn has_overlap(scene: &Scene) -> bool {
    scene.cards.iter().any(|card| scene.cards_in(card.rect).len() > 1)
}

#[test]
fn a_template_of_more_than_25_nodes_opens_on_the_overview() {
    let first = |workers| View::first_for(open(&cluster(workers)).topology().graph);
    assert_eq!([first(6), first(7)], [View::Topology, View::Overview]);
}

#[test]
fn the_overview_folds_ports_and_volumes_stacks_what_is_alike_and_counts_bundled_edges() {
    let scene = open(&cluster(20)).scene_through(&Filter::of(View::Overview));
    assert_eq!(titles(&scene), ["front", "back", "gateway", "worker × 20"]);
    assert_eq!(scene.card("back").unwrap().form, Form::Bus);
    assert_eq!(scene.card("d7").unwrap().subtitle, "+ 1 volume, 1 port each");
    let bundle = scene.links.iter().find(|link| link.source == 3).unwrap();
    assert_eq!((bundle.ids().count(), bundle.shows_label, bundle.label.contains("20")), (20, true, true));
}

#[test]
fn names_do_not_decide_what_is_stacked() {
    let text = cluster(3).replace("worker_2", "zebra").replace("gateway", "worker_9");
    let scene = open(&text).scene_through(&Filter::of(View::Overview));
    assert_eq!(titles(&scene), ["front", "back", "worker_9", "Compute × 3"]);
}

#[test]
fn a_stack_and_a_node_open_in_place_and_no_stored_position_changes() {
    let project = open(&cluster(2));
    let before = project.positions();
    let mut filter = Filter::of(View::Overview);
    filter.toggle(Fold::Stack("worker_1".into()));
    assert_eq!(titles(&project.scene_through(&filter))[3..], ["worker_1", "worker_2"]);
    filter.toggle(Fold::Node("worker_2".into()));
    let scene = project.scene_through(&filter);
    assert_eq!(titles(&scene)[3..], ["worker_1", "worker_2", "d2", "p2"]);
    assert!(scene.frames[0].rect.holds(scene.frames[1].rect) && scene.frames[1].rect.holds(scene.cards[6].rect));
    assert_eq!(project.positions(), before);
}

#[test]
fn a_stack_opens_as_a_row_and_the_rest_keeps_its_sides() {
    let project = open(include_str!("../../../public/examples/media-platform.yaml"));
    let mut filter = Filter::of(View::Overview);
    let x = |scene: &Scene, name: &str| scene.card(name).unwrap().rect.x;
    let has_data_on_left = |scene: &Scene| x(scene, "db_primary") < x(scene, "transcoder_1");
    let before = has_data_on_left(&project.scene_through(&filter));
    filter.toggle(Fold::Stack("edge_1".into()));
    let scene = project.scene_through(&filter);
    assert_eq!(has_data_on_left(&scene), before);
    assert_eq!(scene.card("edge_1").unwrap().rect.y, scene.card("edge_6").unwrap().rect.y);
}

#[test]
fn a_closed_group_is_one_card() {
    let group = "  groups:\n    edge: { type: tosca.groups.Root, members: [gateway, front] }\n";
    let filter = Filter { toggled: vec![Fold::Group("edge".into())], ..Filter::of(View::Overview) };
    let scene = open(&(cluster(2) + group)).scene_through(&filter);
    assert_eq!(titles(&scene), ["back", "worker × 2", "edge"]);
    assert_eq!(scene.card("q").unwrap().subtitle, "group of 4 nodes");
}

#[test]
fn a_frame_holds_a_host_and_its_guests_and_nothing_else() {
    let scene = open(&nodes(STACK)).scene_through(&Filter::of(View::Nested));
    let inside =
        |frame: Rect| scene.cards_in(frame).into_iter().map(|card| &*scene.cards[card].name).collect::<Vec<_>>();
    let frames: Vec<_> = scene.frames.iter().map(|frame| inside(frame.rect)).collect();
    assert_eq!(frames, [vec!["vm", "dbms", "db"], vec!["dbms", "db"]]);
    assert_eq!(scene.links.iter().map(|link| &*link.kind).collect::<Vec<_>>(), ["depends on"]);
    let cycle = open(&nodes("a: { type: Root, requirements: [host: b] }\nb: { type: Root, requirements: [host: a] }"));
    assert_eq!(cycle.scene_through(&Filter::of(View::Nested)).frames.len(), 1);
}

#[test]
fn relationships_and_types_can_be_hidden() {
    let project = open(&nodes(STACK));
    assert_eq!(project.scene_through(&Filter { hidden: vec!["hosted on".into()], ..Filter::default() }).links.len(), 1);
    let scene =
        project.scene_through(&Filter { hidden_types: vec!["tosca.nodes.Compute".into()], ..Filter::default() });
    assert_eq!((titles(&scene), scene.links.len()), (vec!["dbms", "db"], 1));
    assert_eq!(scene.card("db").unwrap().rect, project.scene().card("db").unwrap().rect);
}

#[test]
fn an_isolated_node_shows_what_it_needs_and_what_needs_it_to_a_depth() {
    let project = open(&nodes(STACK));
    let around = |node: &str, depth| {
        titles(&project.scene_through(&Filter { isolated: Some((node.into(), depth)), ..Filter::default() })).join(" ")
    };
    assert_eq!([around("vm", 1), around("vm", 9), around("db", 2)], ["vm dbms", "vm dbms db", "vm spare dbms db"]);
}

#[test]
fn no_card_covers_another_after_a_rename_or_an_alignment() {
    let mut project = open(&nodes("a: { type: Compute }\nb: { type: Compute }\nc: { type: Compute }"));
    let places = [("a", 0.0, 0.0), ("b", 250.0, 0.0), ("c", 100.0, 200.0)];
    project.restore_positions(&places.map(|(name, x, y)| (name.into(), Point::new(x, y))), &[]);
    let long = "a_name_that_is_far_wider_than_the_card_was";
    apply(&mut project, &json!({"op": "rename_node", "node": "a", "to": long})).unwrap();
    assert!(!has_overlap(&project.scene()));
    assert_eq!(project.scene().card("b").unwrap().rect.corner(), Point::new(250.0, 0.0));
    let moved = project.scene().aligned(&[long.into(), "c".into()], Alignment::Line { is_x: false, part: 0.0 });
    project.restore_positions(&moved, &[]);
    assert!(!has_overlap(&project.scene()) && project.scene().cards.iter().all(|card| card.rect.y == 0.0));
}

fn texts(project: &Project, view: View, has_waves: bool) -> Vec<String> {
    let picture = svg(&pictures::picture_of(project, &Filter::of(view), has_waves));
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts
        .flat_map(|text| text.children().filter(|child| child.is_text()).map(|child| child.text().unwrap().to_owned()))
        .collect()
}

#[test]
fn a_picture_has_groups_policies_waves_and_a_legend_and_no_handles() {
    let rest = "  groups:\n    data: { type: tosca.groups.Root, members: [db] }\n  \
                policies:\n    - near: { type: tosca.policies.Placement, targets: [vm] }\n";
    let project = open(&(nodes(STACK) + rest));
    let has = |texts: &[String], words: &str| texts.iter().any(|text| text.contains(words));
    let [plain, ordered] = [false, true].map(|has_waves| texts(&project, View::Topology, has_waves));
    for words in ["group data", "near", "hosted on", "depends on"] {
        assert!(has(&plain, words), "{words} in {plain:?}");
    }
    assert!(!has(&plain, "+") && !has(&plain, "wave") && has(&ordered, "wave 3"), "{plain:?} {ordered:?}");
}

#[test]
fn graph_gives_each_view_with_its_routes() {
    let folder = Folder::new(&cluster(3));
    let graph = |view: &str| serde_json::from_str::<Value>(&folder.run(&format!("graph main.yaml {view}")).1).unwrap();
    let scene = open(&cluster(3)).scene();
    let drawn: Vec<_> = scene.links[0].route.points.iter().map(|point| [point.x, point.y]).collect();
    assert_eq!(graph("")["edges"][0]["route"], json!(drawn));
    assert_eq!(graph("--view overview")["nodes"][2]["members"], json!(["p", "q"]));
    for format in ["svg", "dot", "mermaid"] {
        let (code, picture, _) = folder.run(&format!("graph main.yaml --view overview --format {format}"));
        assert!(code == 0 && picture.contains("1 port each") && !picture.contains("worker_2"), "{picture}");
    }
}

#[test]
fn the_web_page_has_pictures_and_tables_and_neither_a_secret_nor_an_address() {
    let inputs =
        "  inputs:\n    api_token: { type: string, default: s3cr3t }\n    size: { type: integer, default: 41 }\n";
    let (code, page, _) = Folder::new(&(nodes(STACK) + inputs)).run("export main.yaml --to html");
    let headings: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("<h2>")?.strip_suffix("</h2>")).collect();
    assert_eq!((code, headings), (0, vec!["Topology", "Hosting", "Deployment order", "Inputs", "Nodes"]));
    assert!(
        page.contains("<td>41</td>")
            && ["hunter2", "s3cr3t", "href", "src=", "<script"].iter().all(|text| !page.contains(text))
    );
}

#[test]
fn another_tools_positions_are_kept_unless_they_hide_a_card_and_guests_stand_on_their_hosts() {
    let at = |x: u32| format!("type: Compute, metadata: {{ x: '{x}', y: '900' }}");
    let guests = "db: { type: Database, requirements: [host: dbms] }\ndbms: { type: DBMS, requirements: [host: a] }\n";
    let hosts = format!("a: {{ {} }}\nb: {{ {} }}\nc: {{ {} }}\nd: {{ {} }}", at(500), at(1500), at(2500), at(2510));
    let scene = open(&nodes(&format!("{guests}{hosts}"))).scene();
    let corner = |name: &str| scene.card(name).unwrap().rect.corner();
    assert_eq!(["a", "dbms", "db", "c"].map(|name| corner(name).x), [500.0, 500.0, 500.0, 2500.0]);
    assert!(corner("db").y < corner("dbms").y && !has_overlap(&scene));
    let few = open(&nodes(&format!("{guests}a: {{ {} }}", at(500)))).scene();
    assert_eq!(few.positions(), open(&nodes(&format!("{guests}a: {{ type: Compute }}"))).scene().positions());
}
