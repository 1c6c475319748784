//! Editing workflows and triggers: by operations, and in forms.

use serde_json::json;
use tosca_analysis::model::{Ending, Item, Part};
use tosca_core::Project;
use tosca_ide::forms::{self, Control, Field};
use tosca_ide::selection::{Selection, selection_at};
use tosca_ide::{plan, usages, workflows};
use tosca_syntax::source::EditorPosition;

use crate::support::*;

const TOPOLOGY: &str = "
    node_types:
      Store:
        derived_from: Root
        attributes:
          mode: { type: string }
        interfaces:
          Standard:
            OPERATIONS
              create: create.sh
              start: { implementation: start.sh, inputs: { port: { type: integer, required: false } } }
    TOPOLOGY:
      node_templates:
        db: { type: Store }
        web: { type: Store, requirements: [dependency: db] }
      policies:
        - heal:
            type: Placement
            targets: [db]
      workflows:
        backup:
          steps:
            stop:  # first
              target: db
              activities:
                - call_operation: Standard.stop
              on_success: [copy]
            copy:
              target: db
              activities:
                - set_state: copying
              on_failure: tell
            tell:
              target: web
              activities: []
";

const VERSIONS: [&str; 4] = ["1_1", "1_2", "1_3", "2_0"];

fn template(version: &str) -> String {
    let has_operations = version >= "1_3";
    let text = file(version, TOPOLOGY);
    let text = if has_operations {
        text.replace("OPERATIONS", "operations:")
    } else {
        text.replace("        OPERATIONS\n", "")
    };
    match version {
        "2_0" => text.replace("TOPOLOGY", "imports: [profile: org.oasis-open.simple:2.0]\nservice_template"),
        _ => text.replace("TOPOLOGY", "topology_template"),
    }
}

fn link(op: &str, from: &str, to: &str, on: &str) -> serde_json::Value {
    json!({"op": op, "workflow": "backup", "from": from, "to": to, "on": on})
}

fn step(name: &str) -> Item {
    Item::Step("backup".into(), name.into())
}

fn errors(project: &Project) -> Vec<String> {
    project.diagnostics().into_iter().filter(|found| found.severity == "error").map(|found| found.message).collect()
}

#[track_caller]
fn field(project: &Project, item: &Item, names: &[&str]) -> Field {
    names.iter().fold(forms::form(project.topology(), item).unwrap(), |group, name| {
        let found = group.children.iter().find(|child| child.name == *name);
        Field::clone(found.unwrap_or_else(|| panic!("no `{name}` in `{}`", group.name)))
    })
}

fn choices(field: &Field) -> Vec<&str> {
    let Control::Choice { choices, .. } = &field.control else { panic!("{:?}", field.control) };
    choices.iter().map(String::as_str).collect()
}

#[track_caller]
fn add(project: &mut Project, item: &Item, group: &[&str], name: &str, answers: &[&str]) {
    let answers: Vec<_> = answers.iter().map(ToString::to_string).collect();
    project.apply(&field(project, item, group).adding(name, &answers).unwrap()).unwrap();
    assert_eq!(errors(project), [""; 0], "{}", project.text());
}

#[test]
fn a_link_changes_one_list_however_it_is_written() {
    for text in VERSIONS.map(template) {
        assert_eq!(errors(&open(&text)), [""; 0]);
        assert_replaces(&text, link("link_steps", "stop", "tell", "success"), "[copy]", "[copy, tell]");
        assert_replaces(&text, link("unlink_steps", "stop", "copy", "success"), "          on_success: [copy]\n", "");
        assert_replaces(&text, link("unlink_steps", "copy", "tell", "failure"), "          on_failure: tell\n", "");
        let both =
            json!([link("unlink_steps", "stop", "copy", "success"), link("link_steps", "copy", "stop", "failure")]);
        assert_edit(
            &text,
            both,
            &text.replace("          on_success: [copy]\n", "").replace(": tell", ": [tell, stop]"),
        );
        let success = "          on_success:\n            - tell\n          on_failure";
        assert_replaces(&text, link("link_steps", "copy", "tell", "success"), "          on_failure", success);
    }
}

#[test]
fn a_link_is_refused_where_its_offer_says_so() {
    let text = template("1_3");
    let project = open(&text);
    for (from, to, words) in [("tell", "stop", "cycle"), ("stop", "stop", "itself"), ("stop", "copy", "already")] {
        assert_refused(&text, link("link_steps", from, to, "success"), "does-not-fit", words);
        let offers = workflows::offers(project.topology().graph, "backup", from, Ending::Success).unwrap();
        assert!(offers.iter().any(|(name, offer)| name == to && offer.as_ref().is_err_and(|why| why.contains(words))));
    }
    assert_refused(&text, link("link_steps", "stop", "gone", "success"), "unknown-item", "no step `gone` in `backup`");
    assert_refused(&text, link("unlink_steps", "stop", "copy", "failure"), "unknown-edge", "`on_failure`");
}

#[test]
fn what_leads_to_a_step_follows_its_rename_and_goes_with_it() {
    let text = template("1_3");
    let item = json!({"step": ["backup", "tell"]});
    assert_edit(&text, json!({"op": "rename", "item": item, "to": "warn"}), &text.replace("tell", "warn"));
    assert_refused(&text, json!({"op": "rename", "item": item, "to": "copy"}), "name-taken", "step `copy`");
    assert_edit(&text, json!({"op": "remove", "item": item}), text.split("          on_failure").next().unwrap());
    let referrers = usages::referrers(open(&text).topology(), &[step("tell")]);
    assert!(matches!(&referrers[..], [only] if only.is_removed));
}

#[test]
fn a_workflow_is_made_from_nothing_and_keeps_its_shape_when_emptied() {
    for version in VERSIONS {
        let mut project = open(&template(version));
        add(&mut project, &Item::File, &["workflows"], "restore", &[""]);
        let graph = project.topology().graph;
        let [new] = &workflows::new_steps(graph, "restore", None, "web start call", 9)[..] else { panic!() };
        project.apply(std::slice::from_ref(&new.op)).unwrap();
        let written = "    restore:\n      steps:\n        web_start:\n          target: web\n          activities:\n            - call_operation: Standard.start\n";
        assert_eq!(project.text(), template(version) + written);
        apply(&mut project, &json!({"op": "remove", "item": {"step": ["restore", "web_start"]}})).unwrap();
        assert_eq!(errors(&project), [""; 0]);
        assert!(project.topology().graph.workflow("restore").unwrap().steps.is_empty());
    }
    for text in [file("1_0", "topology_template: {}"), file("cloudify_dsl_1_3", "node_templates: {}")] {
        assert_refused(&text, json!({"op": "add_workflow", "name": "a"}), "invalid-path", "has no workflows");
        assert!(!field_names(&open(&text)).contains(&"workflows".into()));
    }
}

fn field_names(project: &Project) -> Vec<String> {
    field(project, &Item::File, &[]).children.iter().map(|child| child.name.clone()).collect()
}

/// Each operation, with all that ends before it starts.
fn order(project: &Project, workflow: &str) -> Vec<(String, Vec<String>)> {
    let mut before = std::collections::BTreeMap::<String, std::collections::BTreeSet<String>>::new();
    for step in plan::plan(project.topology(), workflow).unwrap().steps {
        let earlier = step.after.iter().flat_map(|id| before[id].iter().chain([id])).cloned().collect();
        before.insert(step.id, earlier);
    }
    let runs = |id: &String| !id.contains("set_state:");
    before
        .into_iter()
        .filter(|(id, _)| runs(id))
        .map(|(id, all)| (id, all.into_iter().filter(runs).collect()))
        .collect()
}

#[test]
fn a_workflow_that_is_made_from_a_plan_has_that_plan() {
    let wired = "[dependency: { node: db, relationship: { type: DependsOn, interfaces: { Configure: { pre_configure_target: a.sh, add_target: b.sh } } } }]";
    let with_edge = template("1_2").replace("[dependency: db]", wired);
    for text in VERSIONS.map(template).into_iter().chain([with_edge]) {
        for from in ["deploy", "undeploy"] {
            let mut project = open(&text);
            apply(&mut project, &json!({"op": "add_workflow", "name": "own", "from": from})).unwrap();
            assert!(project.text().starts_with(&text));
            assert_eq!(errors(&project), [""; 0], "{}", project.text());
            assert!(order(&project, from).len() >= 2);
            assert_eq!(order(&project, "own"), order(&project, from), "{}", project.text());
        }
    }
    assert_refused(
        &template("1_3"),
        json!({"op": "add_workflow", "name": "a", "from": "backup"}),
        "unknown-item",
        "`deploy`",
    );
}

#[test]
fn a_node_that_a_written_deployment_leaves_out_is_pointed_out() {
    let mut project = open(&template("1_3"));
    let ops = json!([{"op": "add_workflow", "name": "deploy", "from": "deploy"}, {"op": "add_node", "name": "vm", "type": "Compute"}]);
    apply(&mut project, &ops).unwrap();
    let left_out =
        |project: &Project| ["db", "vm"].map(|node| workflows::leaving_out(project.topology().graph, node).join(""));
    assert_eq!(left_out(&project), ["", "deploy"]);
    let through_others = json!([
        {"op": "add", "item": {"group": "all"}, "value": {"type": "tosca.groups.Root", "members": ["vm"]}},
        {"op": "set", "item": {"step": ["backup", "tell"]}, "path": ["target"], "value": "all"},
        {"op": "add", "item": {"step": ["deploy", "rest"]}, "value": {"activities": [{"inline": "backup"}]}},
    ]);
    apply(&mut project, &through_others).unwrap();
    assert_eq!(left_out(&project), ["", ""]);
    assert_eq!(field(&project, &Item::node("vm"), &["workflow steps", "tell"]).control, Control::Link(step("tell")));
    // `deploy` inlines `backup` now, which so cannot inline it.
    let adder = field(&project, &step("tell"), &["activities"]).adder.unwrap();
    assert_eq!(choices(&adder.fields_for("inline")[0]), ["undeploy"]);
}

#[test]
fn a_step_offers_what_is_in_scope_and_writes_each_version() {
    let filters = [
        "- assert:\n                - mode: [{equal: idle}]",
        "- assert:\n                - mode: [{equal: idle}]",
        "- mode: [{equal: idle}]",
        "- {$equal: [{$get_attribute: [SELF, mode]}, idle]}",
    ];
    let squeezed = |text: &str| text.replace("{ ", "{").replace(" }", "}");
    for (version, filter) in VERSIONS.into_iter().zip(filters) {
        let mut project = open(&template(version));
        assert_eq!(choices(&field(&project, &step("stop"), &["target"])), ["db", "web"]);
        let operation = field(&project, &step("stop"), &["activities", "1. call operation", "operation"]);
        assert!(choices(&operation).contains(&"Standard.create"), "{operation:?}");
        project.apply(&operation.editing("Standard.start").unwrap()).unwrap();
        assert_eq!(project.text(), template(version).replace("Standard.stop", "Standard.start"));

        add(&mut project, &step("stop"), &["activities"], "set_state", &["started"]);
        assert!(project.text().contains("Standard.start\n            - set_state: started\n"));
        add(&mut project, &step("stop"), &["filter"], "mode", &["equal", "idle"]);
        assert!(
            squeezed(&project.text()).contains(&format!("filter:\n            {filter}\n          activities")),
            "{}",
            project.text()
        );
        for _ in 0..2 {
            let first = field(&project, &step("stop"), &["activities"]).children[0].clearing();
            project.apply(&first).unwrap();
        }
        assert_eq!(errors(&project), [""; 0], "{}", project.text());
    }
}

#[test]
fn an_input_of_a_call_spells_the_call_out() {
    for version in ["1_3", "2_0"] {
        let mut project = open(&template(version).replace("Standard.stop", "Standard.start"));
        add(&mut project, &Item::workflow("backup"), &["inputs"], "wanted", &["integer"]);
        project
            .apply(&field(&project, &Item::workflow("backup"), &["inputs", "wanted", "default"]).editing("8").unwrap())
            .unwrap();
        let way = ["activities", "1. call operation", "inputs", "port"];
        let port = field(&project, &step("stop"), &way);
        assert_eq!(port.control, Control::Number);
        project.apply(&forms::function_choices(project.topology(), &port, "wanted", 9)[0].ops).unwrap();
        assert!(
            project.text().contains("- call_operation:\n                operation: Standard.start\n"),
            "{}",
            project.text()
        );
        assert_eq!(errors(&project), [""; 0]);
        assert_eq!(field(&project, &step("stop"), &way).evaluated.as_deref(), Some("8"));
    }
}

#[test]
fn preconditions_and_triggers_are_made_in_forms() {
    let backup = Item::workflow("backup");
    let heal = Item::Part(Part::Policy, "heal".into());
    for version in VERSIONS {
        let mut project = open(&template(version));
        if version == "2_0" {
            add(&mut project, &backup, &["precondition"], "db · mode", &["equal", "idle"]);
            add(&mut project, &backup, &["precondition"], "web · mode", &["equal", "idle"]);
            assert_eq!(field(&project, &backup, &["precondition"]).children.len(), 2);
        } else {
            add(&mut project, &backup, &["preconditions"], "", &["db"]);
            add(&mut project, &backup, &["preconditions", "precondition 1", "condition"], "mode", &["equal", "idle"]);
            assert!(project.text().contains("      preconditions:\n        - target: db\n          condition:\n"));
        }
        add(&mut project, &heal, &["triggers"], "down", &["lost"]);
        if version >= "1_3" {
            add(&mut project, &heal, &["triggers", "down", "action"], "inline", &["backup"]);
            assert!(
                project
                    .text()
                    .contains("down:\n            event: lost\n            action:\n              - inline: backup\n"),
                "{}",
                project.text()
            );
        }
        let attribute = if version == "2_0" { "db · mode" } else { "mode" };
        add(&mut project, &heal, &["triggers", "down", "condition"], attribute, &["equal", "idle"]);
        project.apply(&[field(&project, &heal, &["triggers", "down"]).renaming("gone")]).unwrap();
        assert!(project.text().contains("gone:"));
    }
}

#[test]
fn the_cursor_selects_a_step_and_the_selection_follows_edits() {
    let text = template("1_3");
    let mut project = open(&text);
    let at: EditorPosition =
        project.source("main.yaml").unwrap().lines().editor_position(text.find("copying").unwrap());
    let selection = selection_at(project.topology(), "main.yaml", at).unwrap();
    assert_eq!(selection, Selection::item(step("copy")));
    project.select(selection);
    apply(&mut project, &json!({"op": "rename", "item": {"step": ["backup", "copy"]}, "to": "save"})).unwrap();
    assert_eq!(project.view().selection.items(), [step("save")]);
    project.apply(&usages::removal(&project.view().selection.clone())).unwrap();
    assert_eq!(project.view().selection, Selection::item(Item::workflow("backup")));
}

#[test]
fn a_field_shows_what_its_function_comes_to_and_no_secret() {
    let mut project = open(&file(
        "1_3",
        "
        topology_template:
          inputs:
            shop: { type: string, default: north }
            key: { type: string, default: hunter2 }
          node_templates:
            vm: { type: Compute }
            db:
              type: Database
              properties:
                name: { concat: [{ get_input: shop }, _orders] }
                user: { get_attribute: [vm, public_address] }
                password: { get_input: key }
                port: 5432
          outputs:
            told: { value: { get_input: key } }
        ",
    ));
    let shown = |project: &Project, name| field(project, &Item::node("db"), &["properties", name]).evaluated;
    assert_eq!(shown(&project, "name").unwrap(), r#""north_orders""#);
    assert_eq!(shown(&project, "user").unwrap(), "<the attribute public_address of vm, at run time>");
    assert_eq!(shown(&project, "password").unwrap(), r#""••••••""#);
    assert_eq!(shown(&project, "port"), None);
    assert_eq!(field(&project, &Item::Part(Part::Output, "told".into()), &["value"]).evaluated.unwrap(), r#""••••••""#);
    project.set_inputs(Some(("inputs.yaml", b"shop: south")));
    assert_eq!(shown(&project, "name").unwrap(), r#""south_orders""#);
}
