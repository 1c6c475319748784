//! Cycles of relationships: which are reported, and which wires are refused for closing one.

use serde_json::json;
use tosca_core::Project;

use crate::support::*;

fn cycles(project: &Project) -> Vec<&'static str> {
    project.diagnostics().iter().map(|found| found.code).filter(|code| code.ends_with("-cycle")).collect()
}

#[test]
fn a_cycle_through_hosts_and_attachments_is_reported_once_with_its_way_round() {
    let project = assert_marked(&nodes(
        "
        site: { type: SoftwareComponent, requirements: [dependency: dbms] }
        dbms: { type: DBMS, requirements: [host: vm] }
        vm:
          type: Compute
          requirements:
            - local_storage: { node: disk, relationship: { type: AttachesTo, properties: { location: /data } } }
        disk:
          type: BlockStorage
          properties: { name: data, size: 1 GB }
          requirements: [dependency: site]
          #                          ^^^^ dependency-cycle",
    ));
    let found = project.diagnostics().into_iter().find(|found| found.code == "dependency-cycle").unwrap();
    assert_eq!(found.message, "`disk` waits for itself, by way of `site`, `dbms` and `vm`");
    assert_eq!(found.related.len(), 3);
}

#[test]
fn the_weakest_edge_decides_how_grave_a_cycle_is() {
    let pair = |there: &str, back: &str| {
        let text = format!(
            "
            imports: [absent.yaml]
            relationship_types:
              Watches: {{ derived_from: tosca.relationships.Root }}
            node_types:
              T:
                requirements:
                  - lives: {{ capability: tosca.capabilities.Node, relationship: HostedOn }}
                  - needs: {{ capability: tosca.capabilities.Node, relationship: DependsOn }}
                  - talks: {{ capability: tosca.capabilities.Node, relationship: ConnectsTo }}
                  - sees: {{ capability: tosca.capabilities.Node, relationship: Watches }}
                  - other: {{ capability: tosca.capabilities.Node, relationship: vendor.Odd }}
            topology_template:
              node_templates:
                a: {{ type: T, requirements: [{there}: b] }}
                b: {{ type: T, requirements: [{back}: a] }}"
        );
        cycles(&open(&file("1_3", &text)))
    };
    let ways = [
        ("lives", Some("hosting-cycle")),
        ("needs", Some("dependency-cycle")),
        ("talks", Some("relationship-cycle")),
        ("sees", Some("relationship-cycle")),
        ("other", None),
    ];
    for (index, (weaker, code)) in ways.into_iter().enumerate() {
        for (stronger, _) in &ways[..=index] {
            assert_eq!(pair(weaker, stronger), Vec::from_iter(code), "{weaker}, {stronger}");
            assert_eq!(pair(stronger, weaker), Vec::from_iter(code), "{stronger}, {weaker}");
        }
    }
}

/// Tries every wire among four nodes in turn, on top of those that were taken.
#[test]
fn a_wire_is_refused_exactly_when_the_checker_would_report_its_cycle() {
    let tosca = ["dependency"; 3];
    let cloudify = ["connected_to", "depends_on", "connected_to"].map(|name| format!("cloudify.relationships.{name}"));
    for (version, ways) in [("1_3", tosca.map(String::from)), ("cloudify_dsl_1_4", cloudify)] {
        let text = |edges: &[(usize, &String, usize)]| {
            let node = |node: usize| {
                let own = edges.iter().filter(|(source, ..)| *source == node);
                let written = own.map(|(_, way, target)| match version {
                    "1_3" => format!("{way}: n{target}"),
                    _ => format!("{{ type: {way}, target: n{target} }}"),
                });
                let list = written.collect::<Vec<_>>().join(", ");
                match version {
                    "1_3" => format!("n{node}: {{ type: Compute, requirements: [{list}] }}\n"),
                    _ => format!("  n{node}: {{ type: cloudify.nodes.Root, relationships: [{list}] }}\n"),
                }
            };
            let all: String = (0..4).map(node).collect();
            match version {
                "1_3" => nodes(&all),
                _ => file(version, &format!("imports: [cloudify/types/types.yaml]\nnode_templates:\n{all}")),
            }
        };
        let mut taken = Vec::new();
        let pairs = (1..4).flat_map(|step| (0..4).map(move |source| (source, (source + step) % 4)));
        for ((source, target), way) in pairs.zip(ways.iter().cycle()) {
            let ends = [source, target].map(|node| format!("n{node}"));
            let wire = json!({"op": "connect", "source": ends[0], "requirement": way, "target": ends[1]});
            let outcome = apply(&mut open(&text(&taken)), &wire);
            taken.push((source, way, target));
            assert_eq!(cycles(&open(&text(&taken))).is_empty(), outcome.is_ok(), "{}", text(&taken));
            if let Err(refusal) = outcome {
                assert!(refusal.reason.ends_with("would close a cycle"), "{refusal}");
                taken.pop();
            }
        }
        assert_eq!(taken.len(), 6, "half of the wires go forward");
    }
}
