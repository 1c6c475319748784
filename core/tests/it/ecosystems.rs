//! Type libraries, missing imports, secrets, plugins, and the files of other designers.

use std::collections::BTreeSet;

use serde_json::json;
use tosca_analysis::model::{Item, Kind};
use tosca_ide::operations::Connect;
use tosca_ide::{forms, type_tree, wiring};

use crate::cli::Folder;
use crate::support::*;

fn codes(project: &tosca_core::Project) -> Vec<&'static str> {
    project.diagnostics().iter().map(|found| found.code).collect()
}

#[test]
fn a_library_tells_what_each_type_inherits_and_can_reach() {
    let project = open(include_str!("../../../public/examples/ssh-tasks.yaml"));
    let tree: Vec<_> = type_tree::type_tree(project.topology())
        .into_iter()
        .flat_map(|(_, rows)| rows)
        .map(|row| " ".repeat(row.depth) + &row.label)
        .collect();
    assert_eq!(
        tree[..4].iter().map(|row| row.as_str()).collect::<Vec<_>>(),
        ["Root", " Environment", " Task", "  NightlyTask"]
    );
    let details =
        type_tree::type_details(project.topology(), &Item::Type(Kind::Node, "example.ssh.NightlyTask".into())).unwrap();
    let properties: Vec<_> = details.sections[0]
        .1
        .iter()
        .map(|member| (&*member.name, &*member.note, member.inherited_from.as_deref()))
        .collect();
    assert_eq!(properties[..2], [("hour", "default 3", None), ("username", "required", Some("Task"))]);
    let reached = |by: &str| {
        let types = details.connects_to.iter().find(|connection| connection.by == by).unwrap().types.clone();
        types.map(|types| types.into_iter().map(|row| row.label).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(
        ["compute", "environment", "dependency"].map(reached),
        [Some("Compute".into()), Some("Environment".into()), None]
    );
}

#[test]
fn a_missing_import_is_written_from_its_uses() {
    let main = file(
        "1_0",
        "
        imports: [types/org.yaml]
        topology_template:
          inputs: { size: { type: integer } }
          node_templates:
            vm: { type: Compute }
            a:
              type: org.Site
              properties: { weight: 1, mixed: 1, tags: [x], size: { get_input: size } }
              capabilities: { api: { properties: { port: 80 } } }
              interfaces: { Standard: { create: up }, Backup: { run: save } }
            b: { type: org.Site, properties: { weight: 0.5, mixed: text } }
            user:
              type: org.User
              requirements:
                - site: { node: a, capability: api, relationship: { type: org.Member, properties: { since: 2020 } } }
                - site: b
                - desk: vm
          groups: { all: { type: org.Team, members: [user], properties: { open: true } } }",
    );
    let folder = Folder::new(&main);
    assert_eq!(folder.run("fix main.yaml --write").2, "");
    assert_eq!(folder.run("fix main.yaml --code missing-import").0, 1);
    assert_eq!(folder.run("fix main.yaml --code missing-import --write").0, 0);
    assert_eq!(
        (folder.run("check main.yaml --strict").1, folder.read("main.yaml")),
        ("1 file: 0 errors, 0 warnings\n".into(), main)
    );
    let written: serde_json::Value = serde_yaml::from_str(&folder.read("types/org.yaml")).unwrap();
    let types = ["weight", "mixed", "tags", "size"]
        .map(|name| written["node_types"]["org.Site"]["properties"][name]["type"].clone());
    assert_eq!(types, ["float", "Anything", "list", "integer"]);
    assert_eq!(written["node_types"]["org.User"]["requirements"][0]["site"]["node"], "org.Site");
}

#[test]
fn plain_secrets_become_inputs_and_lookalikes_stay() {
    let mut project = open(&file(
        "1_0",
        "
        imports: ['gone:1.0']
        topology_template:
          node_templates:
            a@b.org:
              type: User
              properties:
                adminPassword: 1234  # old
                login: { token: abc, token_type: basic }
                password: ''
                use_password: true
                password_length: 12",
    ));
    assert_eq!(codes(&project), ["missing-import", "plain-password", "plain-password"]);
    let masked: Vec<_> = forms::form(project.topology(), &Item::node("a@b.org")).unwrap().children[0]
        .children
        .iter()
        .filter(|field| field.is_secret)
        .map(|field| field.name.clone())
        .collect();
    assert_eq!(masked[..3], ["adminPassword", "login", "password"]);
    assert!(project.fix(None).titles.is_empty());
    project.fix(Some("plain-password"));
    assert!(
        project.text().contains("adminPassword: { get_input: a_b_org_adminPassword }  # old\n")
            && !project.text().contains("abc")
    );
    assert_eq!(codes(&project), ["missing-import"]);
}

#[test]
fn relationships_are_ranked_by_their_names_and_by_the_edges_there_are() {
    let blueprint = |edges: &str| {
        let nodes = ["VPC", "Subnet", "SecurityGroup", "Instance"]
            .map(|name| format!("  {name}: {{ type: example.nimbus.nodes.{name} }}\n"));
        let main = file(
            "cloudify_dsl_1_3",
            &format!("imports: [plugin:example-nimbus-plugin]\nnode_templates:\n{}{edges}", nodes.concat()),
        );
        open(&format!("{main}--- plugin.yaml\n{}", include_str!("../../../public/examples/cloud-plugin.yaml")))
    };
    let first = |project: &tosca_core::Project, source: &str, target: &str| {
        let wire = Connect { source: source.into(), target: target.into(), ..Connect::default() };
        wiring::questions(project.topology(), &wire).unwrap().requirements[0].rsplit('.').next().unwrap().to_owned()
    };
    let plain = blueprint("");
    assert_eq!(first(&plain, "Subnet", "VPC"), "subnet_contained_in_vpc");
    assert_eq!(first(&plain, "Instance", "SecurityGroup"), "instance_connected_to_security_group");
    assert_eq!(first(&plain, "VPC", "Instance"), "depends_on");
    let wired = blueprint(
        "  other: { type: example.nimbus.nodes.Subnet, relationships: [{ type: cloudify.relationships.connected_to, target: VPC }] }",
    );
    assert_eq!(first(&wired, "Subnet", "VPC"), "connected_to");
}

fn winery(text: &str) -> String {
    file("1_3", &format!("metadata: {{ targetNamespace: acme }}\n{text}"))
}

#[test]
fn winerys_types_are_found_in_its_repository() {
    let fixture = format!(
        "--- servicetemplates/acme/Shop/ServiceTemplate.tosca\n{}--- nodetypes/acme/App/NodeType.tosca\n{}--- nodetypes/acme/Base/NodeType.tosca\n{}",
        winery("topology_template:\n  node_templates:\n    app: { type: acme.App, metadata: { x: '310', y: '42' } }"),
        winery("node_types:\n  acme.App: { derived_from: acme.Base }"),
        winery("node_types:\n  acme.Base: { properties: { name: { type: string } } }"),
    );
    let (folder, main) = (Folder::new(&fixture), "servicetemplates/acme/Shop/ServiceTemplate.tosca");
    let found = &folder.json(&format!("check {main} --format json"))["files"][0]["diagnostics"];
    assert_eq!([&found[0]["code"], &found[1]["code"]], ["missing-property", "import-guessed"]);
    let project = tosca_core::Project::open(files(&fixture).into_iter().map(|(path, text)| (path, text.into())), main);
    assert_eq!(codes(&project), ["missing-property", "import-guessed"]);
    assert_eq!(project.graph().nodes.iter().map(|node| (node.x, node.y)).collect::<Vec<_>>(), [(310.0, 42.0)]);
}

#[test]
fn a_winery_type_is_found_under_any_name_but_a_built_in_one() {
    let mut project = open(&format!(
        "{}--- nodetypes/acme/App/NodeType.tosca\n{}--- nodetypes/acme/Compute/NodeType.tosca\n{}",
        winery("topology_template:\n  node_templates:\n    app: { type: acme.App }\n    vm: { type: Compute }"),
        winery("node_types:\n  acme.App: { derived_from: Root }"),
        winery("node_types:\n  Compute: { properties: { name: { type: string } } }"),
    ));
    for (name, written) in [("Shop", "Shop"), ("\"a\"", r#""\"a\"""#)] {
        apply(&mut project, &json!({"op": "rename", "item": {"node_type": "acme.App"}, "to": name})).unwrap();
        assert!(project.text().contains(&format!("app: {{ type: {written} }}")), "{}", project.text());
        assert_eq!(codes(&project), ["import-guessed"]);
        project.undo().unwrap();
    }
}

#[test]
fn alien4clouds_own_notation_is_a_habit() {
    let project = open(&file(
        "alien_dsl_2_0_0",
        "
        node_types:
          Site:
            derived_from: tosca.nodes.SoftwareComponent
            abstract: false
            attributes:
              url: { concat: ['http://', get_attribute: [HOST, public_address]] }
        topology_template:
          node_templates:
            vm: { type: tosca.nodes.Compute }
            site: { type: Site, requirements: [hostedOnVm: { type_requirement: host, node: vm }] }",
    ));
    let severities: BTreeSet<_> = project.diagnostics().iter().map(|found| found.severity).collect();
    assert_eq!(severities, ["warning"].into());
    assert_eq!(project.graph().edges[0].requirement, "host");
}

#[test]
fn a_blueprints_keys_depend_on_its_minor_version() {
    let blueprint = "
        description: A wiki
        imports: ['plugin:gone': { region: north }]
        inputs:
          names: { type: list, item_type: string }
        node_types:
          Wiki: { derived_from: cloudify.nodes.Root, runtime_properties: { url: {} } }";
    let late = |minor| {
        codes(&open(&file(&format!("cloudify_dsl_1_{minor}"), blueprint)))
            .into_iter()
            .filter(|code| *code != "missing-import")
            .count()
    };
    assert_eq!([0, 1, 2, 3, 4, 5].map(late), [2, 2, 1, 1, 0, 0]);
}
