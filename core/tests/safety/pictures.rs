//! In every view of any file, nothing covers a card, no edge passes behind one, and no two read the same.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use tosca_core::Project;
use tosca_diagram::scene::Scene;
use tosca_diagram::views::{Filter, View};
use tosca_diagram::{overlays, regions};

use crate::support::{HEAD, NODES, corpus, open};

fn faults_of(scene: &Scene) -> Vec<String> {
    let mut faults = Vec::new();
    let mut titles = BTreeSet::new();
    for (index, card) in scene.cards.iter().enumerate() {
        let inner = card.rect.grown(-1.0, -1.0);
        if scene.cards_in(inner) != [index] {
            faults.push(format!("{} is covered", card.name));
        }
        if !titles.insert(card.texts()[0].lines.iter().map(|(line, _)| line.clone()).collect::<String>()) {
            faults.push(format!("{} reads as another does", card.name));
        }
        for link in &scene.links {
            if link.route.enters(inner) && ![link.source, link.target].contains(&index) {
                faults.push(format!("{:?} passes behind {}", link.id, card.name));
            }
            if link.shows_label && link.label_rect.overlaps(inner) {
                faults.push(format!("the label of {:?} covers {}", link.id, card.name));
            }
        }
    }
    let is_slanted =
        |pair: &[tosca_diagram::layout::Point]| (pair[0].x - pair[1].x).abs().min((pair[0].y - pair[1].y).abs()) > 0.01;
    let slanted = scene.links.iter().filter(|link| link.route.points.windows(2).any(is_slanted));
    faults.extend(slanted.map(|link| format!("{:?} is not orthogonal", link.id)));
    faults
}

/// Those of each view, and of each workflow with its steps grouped and not.
fn faults(project: &Project) -> Vec<String> {
    let topology = project.topology();
    let coverings = overlays::coverings(topology);
    let mut faults = Vec::new();
    for view in [View::Topology, View::Overview, View::Nested] {
        let scene = project.scene_through(&Filter::of(view));
        let mut found = faults_of(&scene);
        found.extend(
            topology.graph.names().filter(|name| scene.find(name).is_none()).map(|name| format!("{name} has no card")),
        );
        for region in regions::regions(&scene, &[], coverings.iter()) {
            let members =
                &coverings.iter().find(|covering| region.item.as_ref() == Some(&covering.item)).unwrap().nodes;
            let held =
                scene.cards.iter().filter(|card| region.boxes.iter().any(|area| area.contains(card.rect.center())));
            let strangers = held.filter(|card| !members.contains(&card.name));
            found.extend(strangers.map(|card| format!("{:?} holds {}", region.item, card.name)));
        }
        faults.extend(found.into_iter().map(|fault| format!("{view:?}: {fault}")));
    }
    for (workflow, groups_steps) in
        topology.graph.workflows().flat_map(|workflow| [(workflow, false), (workflow, true)])
    {
        let filter = Filter { workflow: Some(workflow.name.to_string()), groups_steps, ..Filter::default() };
        faults.extend(
            faults_of(&project.scene_through(&filter))
                .into_iter()
                .map(|fault| format!("workflow {}: {fault}", workflow.name)),
        );
    }
    faults
}

/// Machines, what runs on them, networks, groups and a workflow, wired at random. The names differ only in the middle.
fn system(rng: &mut Rng) -> String {
    const TYPES: [&str; 6] = [
        "Compute",
        "Compute",
        "SoftwareComponent",
        "tosca.nodes.network.Port",
        "tosca.nodes.network.Network",
        "BlockStorage",
    ];
    let count = rng.usize(2..40);
    let types: Vec<_> = (0..count).map(|_| rng.choice(TYPES).unwrap()).collect();
    let name = |node: usize| format!("security_group_rule_for_{node}_of_the_peering_requester");
    let mut text = format!("{HEAD}{NODES}");
    for node in 0..count {
        let mut needs = Vec::new();
        for other in (0..rng.usize(..4)).map(|_| rng.usize(..count)).collect::<BTreeSet<_>>() {
            let requirement = match (types[node], types[other]) {
                ("SoftwareComponent", "Compute") => "host",
                ("Compute", "BlockStorage") => "local_storage",
                ("tosca.nodes.network.Port", "Compute") => "binding",
                ("tosca.nodes.network.Port", "tosca.nodes.network.Network") => "link",
                _ => "dependency",
            };
            needs.push(format!("{requirement}: {}", name(other)));
        }
        _ = writeln!(text, "    {}: {{ type: {}, requirements: [{}] }}", name(node), types[node], needs.join(", "));
    }
    text += "  groups:\n";
    for group in 0..2 {
        let members: Vec<_> = (0..count).filter(|_| rng.usize(..4) == 0).map(name).collect();
        _ = writeln!(text, "    g{group}: {{ type: tosca.groups.Root, members: [{}] }}", members.join(", "));
    }
    text += "  workflows:\n    w:\n      steps:\n";
    for step in 0..count {
        let [success, failure] = [(); 2].map(|()| rng.usize(..count));
        let target = name(rng.usize(..count.min(6)));
        _ = writeln!(
            text,
            "        s{step}: {{ target: {target}, activities: [set_state: started], on_success: [s{success}], on_failure: [s{failure}] }}"
        );
    }
    text
}

#[test]
fn generated_systems_are_drawn_clearly() {
    for seed in 0..40 {
        let project = open(system(&mut Rng::with_seed(seed)));
        assert!(project.scene().cards.len() > 1);
        assert_eq!(faults(&project), [""; 0], "seed {seed}");
    }
}

#[test]
#[ignore = "needs CORPUS"]
fn real_files_are_drawn_clearly() {
    let (mut all, mut cards) = (Vec::new(), 0);
    for files in corpus() {
        for (path, bytes) in &files {
            // Where an author has put the cards, they may cover each other.
            if !regex_lite::Regex::new(r#"(?m)^\s+["']?x["']?:"#).unwrap().is_match(&String::from_utf8_lossy(bytes)) {
                let project = Project::open(files.clone(), path);
                cards += project.scene().cards.len();
                all.extend(faults(&project).into_iter().map(|fault| format!("{path}: {fault}")));
            }
        }
    }
    assert!(cards > 0 && all.is_empty(), "{}", all.join("\n"));
}
