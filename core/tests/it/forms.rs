//! Forms are made from the types, and what is typed in them becomes an operation.

use tosca_analysis::model::Item;
use tosca_core::Project;
use tosca_ide::complete_node::complete;
use tosca_ide::forms::{self, Control, Field};

use crate::support::{file, nodes, open};

const APP: &str = "
    data_types:
      Tree:
        properties:
          label: { type: string }
          branches: { type: list, entry_schema: Tree, required: false }
    node_types:
      App:
        derived_from: tosca.nodes.Root
        properties:
          workers: { type: integer, default: 2, constraints: [in_range: [1, 8]] }
          debug: { type: boolean, required: false }
          tier: { type: string, required: false, constraints: [valid_values: [gold, '1.10']] }
          heap: { type: scalar-unit.size, required: false }
          tree: { type: Tree, required: false }
          password: { type: string }
    topology_template:
      node_templates:
        app:
          type: App
          properties:
            password: hunter2";

#[track_caller]
pub fn field(project: &Project, item: &Item, names: &str) -> Field {
    names.split('/').fold(forms::form(project.topology(), item).unwrap(), |group, name| {
        Field::clone(
            group
                .children
                .iter()
                .find(|child| child.name == name)
                .unwrap_or_else(|| panic!("no `{name}` in `{}`", group.name)),
        )
    })
}

#[test]
fn each_type_has_its_control_and_is_judged_before_it_is_written() {
    let project = open(&file("1_3", APP));
    let property = |name: &str| field(&project, &Item::node("app"), &format!("properties/{name}"));
    assert_eq!(
        ["workers", "debug", "tree"].map(|name| property(name).control),
        [Control::Number, Control::Switch, Control::Group]
    );
    assert!(matches!(property("tier").control, Control::Choice { choices, .. } if *choices == ["gold", "1.10"]));
    assert!(matches!(property("heap").control, Control::Quantity(units) if units.contains(&"GiB".into())));
    assert_eq!((property("workers").hint, property("password").is_required), ("2".into(), true));
    let verdict = |name, typed| forms::verdict(project.topology(), &property(name), typed);
    assert_eq!(verdict("workers", "9").unwrap(), "`workers` must be between 1 and 8");
    assert_eq!([verdict("workers", "8"), verdict("tier", "1.10"), verdict("heap", "2 GB")], [None, None, None]);
}

#[test]
fn a_type_that_holds_itself_is_filled_level_by_level() {
    let (mut project, app) = (open(&file("1_3", APP)), Item::node("app"));
    project.apply(&field(&project, &app, "properties/tree/branches").adding("", &[]).unwrap()).unwrap();
    project.apply(&field(&project, &app, "properties/tree/branches/branches 1/label").editing("yes").unwrap()).unwrap();
    assert!(
        project.text().ends_with("hunter2\n        tree:\n          branches:\n            - label: 'yes'\n"),
        "{}",
        project.text()
    );
    assert_eq!(field(&project, &app, "properties/tree").counts(), (1, 1));
    project.apply(&field(&project, &app, "properties/tree/branches/branches 1").clearing()).unwrap();
    assert_eq!(project.text(), file("1_3", APP));
}

#[test]
fn a_value_becomes_an_input_and_a_secret_does_not_become_its_default() {
    let mut project = open(&file("1_3", APP));
    for name in ["workers", "password"] {
        let choice = forms::making_input(
            project.topology(),
            &field(&project, &Item::node("app"), &format!("properties/{name}")),
        )
        .unwrap();
        project.apply(&choice.ops).unwrap();
    }
    let inputs = "  inputs:\n    app_workers:\n      type: integer\n      default: 2\n      constraints:\n        - in_range: [1, 8]\n    app_password:\n      type: string\n  node_templates:";
    assert!(
        project.text().contains(inputs) && project.text().contains("password: { get_input: app_password }"),
        "{}",
        project.text()
    );
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn every_function_that_is_offered_is_valid_in_its_dialect() {
    let stack = "vm: { type: Compute }\ndbms: { type: DBMS, requirements: [host: vm] }";
    let new = nodes(stack).replace(
        "tosca_simple_yaml_1_3\ntopology_template",
        "tosca_2_0\nimports: [profile: org.oasis-open.simple:2.0]\nservice_template",
    );
    for text in [nodes(stack), new] {
        let mut project = open(&text);
        let place = field(&project, &Item::node("dbms"), "properties/root_password");
        let functions = forms::function_choices(project.topology(), &place, "", 500);
        assert!(functions.iter().any(|function| function.label == "vm · public_address") && functions.len() > 20);
        for function in functions {
            project.apply(&function.ops).unwrap();
            let wrong = project
                .diagnostics()
                .into_iter()
                .find(|found| found.code.starts_with("unknown") || found.code == "invalid-function");
            assert_eq!(wrong, None, "{}", function.label);
        }
    }
}

#[test]
fn a_node_is_completed_with_what_is_there_and_what_is_new() {
    let mut project = open(&nodes("shop: { type: WebApplication }\nvm: { type: Compute }"));
    let proposals = complete(project.topology(), "shop");
    let sentences: Vec<_> = proposals.iter().map(|proposal| &*proposal.sentence).collect();
    assert_eq!(
        sentences,
        ["Add the WebServer `web_server` as `host` of `shop`", "Connect `host` of `web_server` to `vm`"]
    );
    project.apply(&proposals.into_iter().flat_map(|proposal| proposal.ops).collect::<Vec<_>>()).unwrap();
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn completing_fills_required_values_and_leaves_a_requirement_that_means_no_one_type() {
    let mut project = open(&nodes("box: { type: Container.Application }\ndb: { type: Database }"));
    let left =
        complete(project.topology(), "box").into_iter().filter(|proposal| proposal.sentence.contains("`network`"));
    assert_eq!(left.map(|proposal| proposal.ops.len()).collect::<Vec<_>>(), [0]);
    let ops: Vec<_> = complete(project.topology(), "db").into_iter().flat_map(|proposal| proposal.ops).collect();
    project.apply(&ops).unwrap();
    assert!(project.text().contains("name: change-me"));
    let left = project.diagnostics();
    assert!(!left.is_empty() && left.iter().all(|found| found.message.contains("`box`")), "{left:?}");
}
