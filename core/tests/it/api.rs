//! The public API, as a program that depends on this crate has it. A change that needs an edit here breaks such programs.

use std::io;

use serde::Serialize;
use serde_json::json;
use tosca_core::report::{
    Class, Conversion, Diagnostic, Edge, Fix, Fixed, Graph, Node, Note, Place, Related, Target, Type,
};
use tosca_core::{Files, Op, Project, Refusal};

const MAIN: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [types.yaml]
node_types:
  Own: { derived_from: Store }
topology_template:
  inputs:
    port: { type: integer }
  node_templates:
    vm: { type: Compute }
    dbms: { type: Own, properties: { prot: 1 } }
";
const TYPES: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\nnode_types: { Store: { derived_from: DBMS } }\n";

struct Shelf;

impl Files for Shelf {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match path {
            "main.yaml" => Ok(MAIN.into()),
            "lib/types.yaml" => Ok(TYPES.into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn exists(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    fn list(&self, _folder: &str, _depth: usize) -> Vec<String> {
        Vec::new()
    }
}

fn opened() -> Project {
    Project::open_from(Shelf, "main.yaml", &["lib".to_owned()]).unwrap()
}

/// Fields may be added, so only these are asked for.
#[track_caller]
fn assert_has_keys(report: &impl Serialize, keys: &str) {
    let json = json!(report);
    assert_eq!(keys.split(' ').filter(|key| json.get(key).is_none()).collect::<Vec<_>>(), [""; 0], "{json}");
}

#[test]
fn a_project_opens_from_memory_or_from_files() {
    let project = opened();
    assert_eq!((project.main(), project.dialect()), ("main.yaml", Some("tosca_simple_yaml_1_3")));
    assert_eq!((project.text(), project.bytes("lib/types.yaml")), (MAIN.to_owned(), Some(TYPES.into())));
    assert_eq!(project.paths(), ["lib/types.yaml", "main.yaml"]);
    assert_eq!(Project::open([("a.yaml".to_owned(), Vec::from(MAIN))], "a.yaml").text(), MAIN);
    assert_eq!(Project::open_from(Shelf, "b.yaml", &[]).err().unwrap().kind(), io::ErrorKind::NotFound);
}

#[test]
fn diagnostics_keep_their_fields() {
    let mut project = opened();
    project.set_inputs(Some(("inputs.yaml", b"port: high")));
    let all: Vec<Diagnostic> = project.diagnostics();
    let found = all.iter().find(|found| found.code == "unknown-property").unwrap();
    let Diagnostic { severity: "error", class: Class::Error, help: Some(_), message, place, fixes, .. } = found else {
        panic!("{found:?}")
    };
    let Place { file, line: 10, column: 38, end_line: 10, end_column: 42, range, .. } = place else {
        panic!("{place:?}")
    };
    assert!(file == "main.yaml" && &MAIN[range.clone()] == "prot" && message.contains("prot"));
    assert!(matches!(&fixes[..], [Fix { title, safe: false, .. }] if title.contains("port")));
    assert_has_keys(found, "severity class code message help file line column end_line end_column related fixes");
    assert_has_keys(&fixes[0], "title safe");

    let of_input = all.iter().find(|found| found.place.file == "inputs.yaml").unwrap();
    assert!(matches!(&of_input.related[0], Related { message, place, .. } if !message.is_empty() && place.line == 7));
    assert_has_keys(&of_input.related[0], "message file line column end_line end_column");
    assert_eq!(json!([Class::Error, Class::Habit, Class::Advice]), json!(["error", "habit", "advice"]));
}

#[test]
fn the_other_reports_keep_their_fields() {
    let mut project = opened();
    let types: Vec<Type> = project.types();
    assert!(matches!(&types[0], Type { name, kind: "node", derived_from: Some(_), .. } if name == "Own"));
    assert_has_keys(&types[0], "name kind derived_from");

    let targets: Vec<Target> = project.targets("dbms", "host").unwrap();
    let Target { node, capability: Some(_), ok: true, certain: true, reason: None, .. } = &targets[0] else {
        panic!("{targets:?}")
    };
    assert_has_keys(&targets[0], "node capability ok certain");

    let wire = json!({"op": "connect", "source": "dbms", "requirement": "host", "target": node});
    project.apply(&[serde_json::from_value::<Op>(wire).unwrap()]).unwrap();
    let Graph { nodes, edges, order, .. } = project.graph();
    let Node { name, type_name, location: None, x, y, width, height, .. } = &nodes[0] else { panic!("{nodes:?}") };
    assert!(name == "vm" && type_name == "tosca.nodes.Compute" && (x + y).is_finite() && width * height > 0.0);
    assert_has_keys(&nodes[0], "name type location x y width height");
    let Edge { source, index: 0, requirement, target: Some(_), capability: Some(_), relationship: Some(_), .. } =
        &edges[0]
    else {
        panic!("{edges:?}")
    };
    assert!(source == "dbms" && requirement == "host" && order == [["vm"], ["dbms"]]);
    assert_has_keys(&edges[0], "source index requirement target capability relationship");
}

#[test]
fn each_change_names_its_files_or_is_refused() {
    let (mut project, main) = (opened(), vec!["main.yaml".to_owned()]);
    let Fixed { titles, paths, .. } = project.fix(Some("unknown-property"));
    assert_eq!((titles.len(), &paths), (1, &main));
    assert_eq!((project.undo(), project.redo(), project.redo()), (Some(main.clone()), Some(main.clone()), None));

    let ops: Vec<Op> = Op::list_from_json(r#"[{"op": "remove_node", "node": "vm"}]"#).unwrap();
    assert_eq!(project.apply(&ops), Ok(main));
    let refusal @ Refusal { code: "unknown-node", .. } = project.apply(&ops).unwrap_err() else { panic!() };
    assert_eq!(Box::<dyn std::error::Error>::from(refusal.clone()).to_string(), refusal.reason);
    assert_eq!(project.show_topology("other.yaml").unwrap_err().code, "unknown-topology");

    let files = [("main.yaml", MAIN), ("types.yaml", TYPES), ("unused.yaml", TYPES)];
    let mut project = Project::open(files.map(|(path, text)| (path.into(), text.into())), "main.yaml");
    let Conversion { paths, notes, .. } = project.convert("tosca_2_0").unwrap();
    assert_eq!(paths, ["main.yaml", "types.yaml"]);
    let note @ Note { file, place, message, .. } = notes.last().unwrap();
    assert!(file == "unused.yaml" && place.is_empty() && note.to_string().ends_with(message));
}

#[test]
fn an_encoding_is_named_by_its_label() {
    let mut project = Project::open([("a.yaml".to_owned(), [b"# \xE0\n", TYPES.as_bytes()].concat())], "a.yaml");
    assert_eq!(project.set_encoding("b.yaml", "windows-1251").unwrap_err().code, "unknown-file");
    project.set_encoding("a.yaml", "windows-1251").unwrap();
    assert!(project.text().starts_with("# \u{430}\n"));
}

#[test]
fn a_project_can_move_to_another_thread() {
    let project = opened();
    assert_eq!(std::thread::spawn(move || project.text()).join().unwrap(), MAIN);
}
