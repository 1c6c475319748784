//! ETSI's cross-references, in the VNF starter.

use serde_json::json;
use tosca_analysis::model::{Item, Part};
use tosca_core::Project;
use tosca_ide::forms::Control;
use tosca_ide::starters::STARTERS;

use crate::cli::Folder;
use crate::forms::field;
use crate::support::*;

const FLAVOUR: &str = "Definitions/flavour_simple.yaml";

/// With one change to its flavour, and for no orchestrator.
fn vnf(old: &str, new: &str) -> Project {
    let mut files = STARTERS.iter().find(|starter| starter.name == "vnf").unwrap().files();
    let (_, text) = files.iter_mut().find(|(path, _)| path == FLAVOUR).unwrap();
    assert!(text.contains(old), "{old}");
    *text = text.replacen(old, new, 1);
    let mut project = Project::of_texts(files);
    project.choose_orchestrator(Some(None));
    project
}

#[test]
fn each_slip_is_one_error() {
    let slips = [
        ("aspect: workers", "aspect: worker", "no policy defines the scaling aspect `worker`"),
        ("one_more: {", "one_mor: {", "not among the `step_deltas`"),
        ("default_level: small", "default_level: tiny", "no policy defines the instantiation level `tiny`"),
        ("large: { number_of_instances: 3", "huge: { number_of_instances: 3", "instantiation level `huge`"),
        ("scale_level: 2 }", "scale_level: 3 }", "has no level 3"),
        ("large: { number_of_instances: 3", "large: { number_of_instances: 4", "1 to 3 instances, and not 4"),
        ("max_number_of_instances: 1", "max_number_of_instances: 0", "at least 1 instances and at most 0"),
        ("flavour_id: simple", "flavour_id: simpel", "flavour_id"),
        ("        - virtual_binding: worker\n", "", "`worker_inside` needs a `virtual_binding`"),
    ];
    for (old, new, words) in slips {
        let found = vnf(old, new).diagnostics();
        let is_found = matches!(&found[..], [only] if only.code == "nfv-reference" && only.message.contains(words));
        assert!(is_found, "{new}: {found:#?}");
    }
}

#[test]
fn a_reference_is_a_choice_and_follows_a_rename() {
    let mut project = vnf("", "");
    project.show_topology(FLAVOUR).unwrap();
    let levels = Item::Part(Part::Policy, "levels".into());
    let control = field(&project, &levels, "properties/default_level").control;
    assert!(
        matches!(&control, Control::Choice { choices, open: false, .. } if **choices == ["small", "large"]),
        "{control:?}"
    );
    let rename = |policy, path, to| json!({"op": "rename", "item": {"policy": policy}, "path": path, "to": to});
    let ops = [
        rename("levels", ["properties", "levels", "small"], "tiny"),
        rename("scaling_aspects", ["properties", "aspects", "workers"], "crew"),
    ];
    apply(&mut project, &json!(ops)).unwrap();
    let text = project.source(FLAVOUR).unwrap();
    assert_eq!([text.text().matches("tiny").count(), text.text().matches("crew").count()], [3, 4]);
    assert_eq!(project.diagnostics(), []);
    assert_eq!(
        apply(&mut project, &rename("levels", ["properties", "levels", "tiny"], "large")).unwrap_err().code,
        "name-taken"
    );
}

fn without_etsis_file() -> String {
    file(
        "1_2",
        "imports: [etsi_nfv_sol001_vnfd_types.yaml]\nnode_types: { Own: { derived_from: tosca.nodes.nfv.VduCp } }",
    )
}

#[test]
fn a_conversion_to_2_0_takes_the_built_in_types_along() {
    let mut project = open(&without_etsis_file());
    assert!(project.convert("tosca_2_0").unwrap().paths.contains(&"etsi_nfv_sol001_vnfd_types.yaml".into()));
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn for_an_orchestrator_a_fix_writes_them() {
    let folder = Folder::new(&without_etsis_file());
    assert_eq!(folder.run("check main.yaml --orchestrator tosca-parser").0, 1);
    folder.run("fix main.yaml --orchestrator tosca-parser --code import-guessed --write");
    assert_eq!(folder.run("check main.yaml --orchestrator tosca-parser --strict").0, 0);
}
