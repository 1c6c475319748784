//! The steps of a deployment. `scripts/check-plan` holds them against what opera runs.

use serde_json::{Value, json};
use tosca_analysis::evaluation::MASK;
use tosca_ide::plan::{self, Plan, inputs};

use crate::cli::Folder;
use crate::support::*;

fn planned(fixture: &str, workflow: &str) -> Plan {
    plan::plan(open(fixture).topology(), workflow).unwrap()
}

/// Each step's id, then `@` and its host, then `<` and what it waits for.
fn outline(plan: &Plan) -> Vec<String> {
    let place = |id: &String| plan.steps.iter().position(|step| step.id == *id).unwrap().to_string();
    let line = |step: &plan::PlanStep| {
        let host = step.host.iter().map(|host| format!("@{host}"));
        let after = step.after.iter().map(|id| format!("<{}", place(id)));
        let failures = step.after_failure_of.iter().map(|id| format!("!{}", place(id)));
        [step.id.clone()].into_iter().chain(host).chain(after).chain(failures).collect::<Vec<_>>().join(" ")
    };
    plan.steps.iter().map(line).collect()
}

fn codes(plan: &Plan) -> Vec<&str> {
    plan.findings.iter().map(|finding| finding.code).collect()
}

fn inputs_of(plan: &Plan, id: &str) -> Value {
    plan.steps.iter().find(|step| step.id == id).unwrap_or_else(|| panic!("{:#?}", outline(plan))).inputs.clone().into()
}

fn shop(rest: &str) -> String {
    let text = "
        relationship_types:
          Uses:
            derived_from: DependsOn
            interfaces:
              Configure:
                operations: { pre_configure_target: grant.sh, post_configure_source: link.sh, add_source: tell.sh, remove_target: part.sh }
        topology_template:
          node_templates:
            app:
              type: SoftwareComponent
              requirements: [host: front, dependency: { node: db, relationship: Uses }]
              interfaces: { Standard: { operations: { create: app.sh, start: run.sh, stop: halt.sh } } }
            db:
              type: DBMS
              requirements: [host: back]
              interfaces: { tosca.interfaces.node.lifecycle.Standard: { create: db.sh, configure: tune.sh, delete: drop.sh } }
            front: { type: Compute }
            back: { type: Compute }";
    file("1_3", text) + &dedent(rest).lines().map(|line| format!("  {line}\n")).collect::<String>()
}

#[test]
fn a_relationships_operations_are_woven_into_the_lives_of_its_ends() {
    let plan = planned(&shop(""), "deploy");
    let expected = [
        "front/delegate:deploy",
        "back/delegate:deploy",
        "db/Standard.create @back <1",
        "app/db/Configure.pre_configure_target @back <2",
        "db/Standard.configure @back <3",
        "app/Standard.create @front <0 <4",
        "app/db/Configure.post_configure_source @front <5",
        "app/Standard.start @front <6",
        "app/db/Configure.add_source @back <7",
    ];
    assert_eq!((outline(&plan), codes(&plan)), (expected.map(String::from).into(), vec![]));
    assert_eq!([2, 4].map(|at| plan.steps[at].state.as_deref()), [Some("created"), Some("started")]);
    let expected = [
        "app/Standard.stop @front",
        "app/db/Configure.remove_target @front <0",
        "db/Standard.delete @back <1",
        "back/delegate:undeploy <2",
        "front/delegate:undeploy <1",
    ];
    assert_eq!(outline(&planned(&shop(""), "undeploy")), expected);
}

#[test]
fn what_an_orchestrator_never_runs_is_left_out_and_reported() {
    let plan = planned(&(shop("") + "--- tosca.toml\norchestrator = 'opera'"), "deploy");
    assert_eq!((plan.steps.len(), codes(&plan)), (8, vec!["never-run"]));
}

#[test]
fn a_written_workflow_has_groups_inlining_failures_and_its_own_inputs() {
    let fixture = shop(
        "
        groups: { all: { type: tosca.groups.Root, members: [app, db] } }
        workflows:
          halt:
            inputs: { grace: { type: integer, default: 1 } }
            steps:
              one: { target: all, activities: [call_operation: { operation: Standard.stop, inputs: { wait: { get_input: grace } } }] }
          restart:
            steps:
              again: { target: app, activities: [call_operation: Standard.start, set_state: started] }
              first: { activities: [inline: { workflow: halt, inputs: { grace: 30 } }], on_success: [again], on_failure: [alarm] }
              alarm: { target: app, target_relationship: dependency, activities: [call_operation: Configure.add_source] }
              ring: { target: db, activities: [set_state: error], on_success: [ring] }",
    );
    let plan = planned(&fixture, "restart");
    let expected = [
        "app/Standard.stop @front",
        "db/Standard.stop",
        "app/Standard.start @front <0 <1",
        "app/set_state:started <2",
        "app/db/Configure.add_source @back !0 !1",
    ];
    assert_eq!((outline(&plan), codes(&plan)), (expected.map(String::from).into(), vec!["unreachable"]));
    assert_eq!(inputs_of(&plan, "app/Standard.stop"), json!({"wait": 30}));
    assert_eq!(inputs_of(&planned(&fixture, "halt"), "db/Standard.stop"), json!({"wait": 1}));
    assert!(plan::plan(open(&fixture).topology(), "hold").unwrap_err().reason.contains("`halt` and `restart`"));
}

/// `app` waits for `db`, and not for `other`.
fn reading(inputs: &str) -> Plan {
    let text = format!(
        "
        node_types:
          Part:
            derived_from: Root
            properties: {{ port: {{ type: integer, default: 80 }}, release: {{ type: version, default: 1.10 }}, password: {{ type: string, default: hunter2 }} }}
            attributes: {{ url: {{ type: string }} }}
            interfaces: {{ Standard: {{ operations: {{ create: {{ implementation: make.sh, outputs: {{ url: [SELF, url] }} }} }} }} }}
        topology_template:
          inputs: {{ site: {{ type: string, default: a.example }}, open: {{ type: string }}, pw: {{ type: string, default: hunter3 }}, ring: {{ default: {{ get_input: ring }} }} }}
          node_templates:
            db: {{ type: Part, properties: {{ port: 5432, password: {{ get_input: pw }} }} }}
            other: {{ type: Part }}
            app: {{ type: Part, requirements: [dependency: db], interfaces: {{ Standard: {{ operations: {{ start: {{ implementation: run.sh, inputs: {inputs} }} }} }} }} }}"
    );
    planned(&file("1_3", &text), "deploy")
}

#[test]
fn functions_are_evaluated_and_a_later_value_names_its_step() {
    let plan = reading(
        "{ a: { concat: [get_input: site, ':', get_property: [db, port]] }, b: { get_attribute: [SELF, release] }, \
         c: { concat: [get_attribute: [db, url], /x] }, d: { get_input: open } }",
    );
    let expected = json!({
        "a": "a.example:5432",
        "b": "1.10",
        "c": {"$concat": [{"$run_time": "the attribute url of db", "step": "db/Standard.create"}, "/x"]},
        "d": {"$run_time": "the input open", "step": null},
    });
    assert_eq!((inputs_of(&plan, "app/Standard.start"), codes(&plan)), (expected, vec![]));
}

#[test]
fn no_secret_is_shown_by_any_way() {
    let plan = reading(
        "{ a: { get_property: [SELF, password] }, b: { concat: [x, get_input: pw] }, c: [{ token: hunter4 }], api_key: hunter5, \
         d: { concat: [get_attribute: [db, url], get_property: [db, password]] }, secret: { concat: [hunter6, get_input: open] } }",
    );
    let inputs = inputs_of(&plan, "app/Standard.start");
    assert!(!inputs.to_string().contains("hunter") && inputs["b"] == MASK, "{inputs}");
}

#[test]
fn a_plan_reveals_early_reads_idle_nodes_and_cycles() {
    let early = reading("{ a: { get_attribute: [other, url] } }");
    assert_eq!(
        early.findings[0].message,
        "`app/Standard.start` reads `url` without waiting for `other/Standard.create`, which sets it"
    );
    assert_eq!(codes(&reading("{ a: { get_input: ring } }")), ["cycle"]);
    assert_eq!(codes(&planned(&nodes("vm: { type: Compute }\nweb: { type: WebServer }"), "deploy")), ["does-nothing"]);
    assert_eq!(codes(&planned(&nodes("a: { type: Compute, requirements: [dependency: a] }"), "undeploy")), ["cycle"]);
    assert_eq!(codes(&planned(&nodes("a: { type: Absent }"), "deploy")), ["unknown-type"]);
}

#[test]
fn inlining_that_doubles_without_end_is_refused() {
    let level = |at| format!("  w{at}: {{ steps: {{ s: {{ activities: [inline: w{0}, inline: w{0}] }} }} }}\n", at + 1);
    let fixture = shop(&format!("workflows:\n{}  w40: {{ steps: {{}} }}", (0..40).map(level).collect::<String>()));
    assert_eq!(plan::plan(open(&fixture).topology(), "w0").unwrap_err().code, "limit-exceeded");
}

#[test]
fn a_blueprint_follows_cloudifys_install() {
    let text = "
        imports: [cloudify/types/types.yaml]
        plugins: { cloud: { executor: central_deployment_agent, install: false } }
        node_types:
          Server:
            derived_from: cloudify.nodes.Compute
            interfaces: { cloudify.interfaces.lifecycle: { create: { implementation: cloud.vm.create, inputs: { size: { default: 0644 } } }, start: cloud.vm.start } }
        node_templates:
          vm: { type: Server, interfaces: { cloudify.interfaces.lifecycle: { start: {} } } }
          web:
            type: cloudify.nodes.WebServer
            interfaces: { cloudify.interfaces.lifecycle: { configure: { implementation: web.sh, inputs: { ip: { get_attribute: [vm, address] }, key: { get_secret: k } } } } }
            relationships:
              - type: cloudify.relationships.contained_in
                target: vm
                target_interfaces: { cloudify.interfaces.relationship_lifecycle: { establish: open.sh } }";
    let plan = planned(&file("cloudify_dsl_1_4", text), "install");
    let expected = [
        "vm/cloudify.interfaces.lifecycle.create",
        "web/cloudify.interfaces.lifecycle.configure @vm <0",
        "web/vm/target/cloudify.interfaces.relationship_lifecycle.establish @vm <1",
    ];
    assert_eq!(outline(&plan), expected);
    assert_eq!(plan.steps[0].inputs["size"], 420);
    assert_eq!(
        (&plan.steps[1].inputs["ip"]["step"], &plan.steps[1].inputs["key"]),
        (&json!(expected[0]), &json!(MASK))
    );
}

#[test]
fn a_converted_template_has_the_same_plan() {
    let mut project = open(&shop(""));
    project.convert("tosca_2_0").unwrap();
    assert_eq!(outline(&plan::plan(project.topology(), "deploy").unwrap()), outline(&planned(&shop(""), "deploy")));
}

fn sized() -> String {
    let text = "
        topology_template:
          inputs: { size: { type: integer, default: 1 }, name: { type: string, default: a } }
          node_templates:
            vm: { type: Compute, interfaces: { Standard: { create: { implementation: vm.sh, inputs: { size: { get_input: size } } } } } }";
    file("1_2", text)
}

#[test]
fn the_command_takes_input_values_and_refuses_wrong_ones() {
    let folder = Folder::new(&(sized() + "--- right.yaml\nsize: 4\n--- wrong.yaml\nname: b\nsize: big\n"));
    let expected =
        "1. vm/Standard.create\n   runs vm.sh on the orchestrator\n   size = 4\n\ndeploy: 1 step, 0 warnings\n";
    assert_eq!(folder.run("plan main.yaml --inputs right.yaml").1, expected);
    assert_eq!(folder.json("plan main.yaml --format json")["steps"][0]["inputs"], json!({"size": 1}));
    let (exit, _, error) = folder.run("plan main.yaml --inputs wrong.yaml");
    assert!(exit == 1 && error.contains("`wrong.yaml`, line 2"), "{error}");
}

#[test]
fn a_tried_value_is_written_as_its_type_and_keeps_the_others() {
    let mut project = open(&sized());
    project.set_inputs(Some(("in.yaml", b"size: 4")));
    let text = |name, typed| inputs::with_value(project.topology(), name, typed).unwrap();
    assert_eq!([text("name", "7"), text("size", "")], ["size: 4\nname: \"7\"\n", "{}\n"]);
}
