//! Whom a fault in a library fails, and how much is said of it.

use tosca_core::report::Class;
use tosca_ide::{fixes, palette, problem_groups};

use crate::cli::Folder;
use crate::support::*;

/// `SLIP` stands at each place where one can be planted.
const LIBRARY: &str = "
    data_types:
      Used: { properties: { a: { type: string, required: false } } SLIP0}
      Optional: { properties: { a: { type: string, required: false } } SLIP1}
    capability_types:
      Reached: { derived_from: tosca.capabilities.Root SLIP2}
      Idle: { derived_from: tosca.capabilities.Root SLIP3}
    node_types:
      Base: { derived_from: tosca.nodes.Root SLIP4}
      Queue:
        derived_from: Base
        properties:
          given: { type: Used, required: false SLIP5}
          defaulted: { type: integer, required: false, default: 1 SLIP6}
          left_out: { type: Optional, required: false SLIP7}
          read: { type: string, required: false SLIP8}
        capabilities: { inbox: Reached, idle: Idle }
        requirements:
          - peer: { capability: Reached, node: Queue, occurrences: [0, 1] SLIP9}
          - spare: { capability: Idle, node: Other, occurrences: [0, 1] SLIPa}
        interfaces: { Standard: { operations: { create: { inputs: { x: { get_property: [SELF, read] } } SLIPb} } } }
      Other: { derived_from: Base SLIPc}";

const TEMPLATE: &str = "
    imports: [types.yaml]
    topology_template:
      node_templates:
        one: { type: Queue, properties: { given: {} }, requirements: [peer: two] }
        two: { type: Queue }";

fn with_slip(at: char) -> String {
    let planted = LIBRARY.replace(&format!(" SLIP{at}"), ", colour: red ");
    let library = planted.split("SLIP").enumerate().map(|(index, part)| &part[index.min(1)..]).collect::<String>();
    format!("{}--- types.yaml\n{}", file("1_3", TEMPLATE), file("1_3", &library))
}

#[test]
fn a_slip_is_an_error_only_in_a_part_that_is_used() {
    let class = |at| {
        let found = open(&with_slip(at)).diagnostics();
        assert_eq!(found.iter().map(|found| found.code).collect::<Vec<_>>(), ["unknown-key"], "{at}");
        found[0].class
    };
    let (used, unused): (String, String) = "0123456789abc".chars().partition(|at| class(*at) == Class::Error);
    assert_eq!((&*used, &*unused), ("0245689b", "137ac"));
}

#[test]
fn what_a_flavour_uses_is_used() {
    let flavour = file("1_3", "imports: [types.yaml]\ntopology_template: { node_templates: { o: { type: Other } } }");
    let fixture =
        with_slip('c').replacen("[types.yaml]", "[types.yaml, flavour.yaml]", 1) + "--- flavour.yaml\n" + &flavour;
    assert_eq!(open(&fixture).diagnostics()[0].class, Class::Error);
}

#[test]
fn a_value_that_an_alias_brings_into_a_used_type_is_used() {
    let library = "node_types:\n  Other: { properties: { size: &size { type: integer, default: big } } }\n  Queue: { properties: { size: *size } }";
    let template = file("1_3", "imports: [types.yaml]\ntopology_template: { node_templates: { q: { type: Queue } } }");
    let found = open(&format!("{template}--- types.yaml\n{}", file("1_3", library))).diagnostics();
    assert_eq!(
        found.iter().map(|found| (found.code, found.class)).collect::<Vec<_>>(),
        [("invalid-value", Class::Error)]
    );
}

#[test]
fn a_library_that_cannot_be_read_whole_always_fails() {
    for library in ["node_types: [", "imports: [gone.yaml]", "node_type: { Queue: {} }"] {
        let found = open(&format!("{}--- types.yaml\n{}", file("1_3", TEMPLATE), file("1_3", library))).diagnostics();
        assert_eq!(found.iter().filter(|found| found.class == Class::Error).count(), 1, "{library}");
    }
}

#[test]
fn a_spared_fault_is_one_line_and_still_fails_strictly_by_itself_and_in_a_folder() {
    let folder = Folder::new(&with_slip('c'));
    let (status, out, _) = folder.run("check main.yaml");
    assert_eq!(
        (status, out.lines().next().unwrap()),
        (0, "warning: the library `types.yaml` has 1 fault in parts that are not used here")
    );
    assert!(!out.contains("colour") && folder.run("check main.yaml --all").1.contains("`colour` is not a key"));
    assert_eq!(["--strict main.yaml", "types.yaml", "."].map(|rest| folder.run(&format!("check {rest}")).0), [1; 3]);
    let found = &folder.json("check main.yaml --format json")["files"][0]["diagnostics"][0];
    assert_eq!([&found["severity"], &found["code"]], ["warning", "unknown-key"]);
    assert_eq!([&found["library"], &found["unused"]], [true; 2]);
}

fn many_alike() -> String {
    let node = |index| {
        format!(
            "n{index}: {{ type: Compute, capabilities: {{ host: {{ properties: {{ num_cpus: '{index}' }} }} }} }}\n"
        )
    };
    nodes(
        &((1..=40).map(node).collect::<String>()
            + "db: { type: DBMS, properties: { root_password: 7 }, requirements: [host: n1] }"),
    )
}

#[test]
fn one_cause_is_one_group_with_one_fix() {
    let mut project = open(&many_alike());
    let found = project.diagnostics();
    let sizes: Vec<_> = problem_groups::groups(&found).iter().map(|group| group.members.len()).collect();
    assert_eq!(sizes[..2], [40, 1]);
    project.change(|snapshot| Ok(fixes::alike(snapshot, found[0].code, &found[0].message))).unwrap();
    assert_eq!(project.diagnostics().len(), found.len() - 40);
    assert!(project.text().contains("root_password: 7"));

    let out = Folder::new(&many_alike()).run("check main.yaml").1;
    let group: Vec<_> = out.lines().take_while(|line| !line.is_empty()).collect();
    assert!(group[0].ends_with("40 of one kind") && group[1].starts_with("  main.yaml:4:"), "{out}");
    assert_eq!(group[4..], ["  and 37 more", "  fix: `tosca fix` changes 40 of them"]);
}

#[test]
fn the_palette_names_a_library_by_its_title_and_says_nothing_of_root() {
    let queue = "node_types: { com.acme.mq.nodes.Queue: { derived_from: tosca.nodes.Root, properties: { depth: { type: integer } } } }";
    let titled = file("1_3", &format!("metadata: {{ template_name: Acme messaging }}\n{queue}"));
    let plain = file("1_3", "node_types: { com.acme.db.Store: { derived_from: Database } }");
    let project = open(&format!("{}--- a.yaml\n{titled}--- b.yaml\n{plain}", file("1_3", "imports: [a.yaml, b.yaml]")));
    let groups = palette::palette(project.topology());
    let shown: Vec<_> = groups.iter().take(2).map(|group| [&*group.title, &*group.types[0].description]).collect();
    assert_eq!(shown, [["Acme messaging", "Has depth"], ["b.yaml", "A kind of Database"]]);
}

/// The class of the one slip in a library.
fn class_of_slip(library: &str, topology: &str) -> Class {
    let main = file("1_3", &format!("imports: [types.yaml]\ntopology_template: {topology}"));
    let found = open(&format!("{main}--- types.yaml\n{}", file("1_3", library))).diagnostics();
    found.iter().find(|found| found.code == "unknown-key").unwrap().class
}

#[test]
fn a_part_is_used_by_way_of_a_refinement_a_default_an_open_edge_or_a_repository() {
    let optional = "{ a: { type: string, required: false, colour: red } }";
    let one = "{ node_templates: { q: { type: Queue } } }";
    let libraries = [
        format!("node_types: {{ Base: {{ properties: {optional} }}, Queue: {{ derived_from: Base, properties: {{ a: {{ default: x }} }} }} }}"),
        format!("data_types: {{ D: {{ properties: {optional} }} }}\nnode_types: {{ Queue: {{ properties: {{ d: {{ type: D, default: {{ a: x }} }} }} }} }}"),
        "repositories: { hub: { url: u, colour: red } }\nnode_types: { Queue: { artifacts: { i: { type: File, file: f, repository: hub } } } }".into(),
    ];
    libraries.iter().for_each(|library| assert_eq!(class_of_slip(library, one), Class::Error, "{library}"));
    let library =
        "node_types: { Store: { colour: red }, Queue: { requirements: [keeps: { capability: Node, node: Store }] } }";
    assert_eq!(
        class_of_slip(library, "{ node_templates: { q: { type: Queue, requirements: [keeps: {}] } } }"),
        Class::Error
    );
}

#[test]
fn an_input_a_node_or_a_value_of_a_members_name_does_not_use_it() {
    let library = "node_types: { Queue: { properties: { size: { type: string, required: false, colour: red }, b: { type: string } } } }";
    for value in ["{ get_input: size }", "size"] {
        let topology = format!(
            "{{ inputs: {{ size: {{ type: string }} }}, node_templates: {{ size: {{ type: Queue, properties: {{ b: {value} }} }} }} }}"
        );
        assert_eq!(class_of_slip(library, &topology), Class::Habit);
    }
}

#[test]
fn a_fault_that_one_file_is_spared_and_another_is_not_counts_once() {
    let other = file("1_3", "imports: [types.yaml]\ntopology_template: { node_templates: { o: { type: Other } } }");
    let folder = Folder::new(&format!("{}--- other.yaml\n{other}", with_slip('c')));
    for order in ["main.yaml other.yaml", "other.yaml main.yaml"] {
        assert!(folder.run(&format!("check {order}")).1.ends_with("2 files: 1 error, 0 warnings\n"), "{order}");
    }
}
