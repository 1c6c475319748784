//! Where nodes run, and the loose notation of Brooklyn's files.

use tosca_core::Project;

use crate::support::*;

fn example(text: &str) -> Vec<String> {
    let project = open(text);
    assert_eq!(project.diagnostics().iter().find(|found| found.severity == "error"), None);
    located(&project)
}

fn located(project: &Project) -> Vec<String> {
    project.graph().nodes.into_iter().filter_map(|node| Some(format!("{} {}", node.name, node.location?))).collect()
}

#[test]
fn each_way_reaches_the_whole_hosting_stack() {
    let by_host = example(include_str!("../../../public/examples/location-host.yaml"));
    assert_eq!(by_host, ["site aws_west", "reports own_cloud", "aws_west aws_west", "own_cloud own_cloud"]);
    let by_relationship = example(include_str!("../../../public/examples/location-relationship.yaml"));
    assert_eq!(by_relationship, ["site aws_west", "web_vm aws_west", "aws_west aws_west", "paas paas"]);
    let by_policy = example(include_str!("../../../public/examples/location-policy.yaml"));
    assert_eq!(
        by_policy,
        ["site aws-ec2:eu-west-1", "web_vm aws-ec2:eu-west-1", "postgres on-premises", "db_vm on-premises"]
    );
}

#[test]
fn a_policy_of_ones_own_reaches_a_groups_members_and_reads_an_input() {
    let project = assert_marked(&file(
        "1_3",
        "
        policy_types:
          Near: { derived_from: tosca.policies.Placement, properties: { region: { type: string } } }
          Apart: { derived_from: tosca.policies.Placement, properties: { scope: { type: string } } }
        topology_template:
          inputs: { where: { type: string, default: north } }
          node_templates: { a: { type: Compute }, b: { type: Compute }, c: { type: Compute } }
          groups: { pair: { type: tosca.groups.Root, members: [a, b] } }
          policies:
            - near: { type: Near, targets: [pair], properties: { region: { get_input: where } } }
            - apart: { type: Apart, targets: [c], properties: { scope: rack } }
            - other: { type: Near, targets: [b], properties: { region: south } }
            #                                                          ^^^^^ location-conflict",
    ));
    assert_eq!(located(&project), ["a north", "b north"]);
}

#[test]
fn a_substituting_template_runs_where_its_node_does() {
    let main = file(
        "1_3",
        "
        imports: [inner.yaml]
        topology_template:
          node_templates:
            aws: { type: org.apache.brooklyn.tosca.location.JcloudsLocation }
            app: { type: App, requirements: [dependency: { node: aws, relationship: running_in_location }] }",
    );
    let inner = file(
        "1_3",
        "
        node_types: { App: { derived_from: Root } }
        topology_template:
          substitution_mappings: { node_type: App }
          node_templates: { vm: { type: Compute } }",
    );
    let mut project = open(&format!("{main}--- inner.yaml\n{inner}"));
    project.show_topology("inner.yaml").unwrap();
    assert_eq!(located(&project), ["vm aws"]);
}

#[test]
fn loose_notation_is_read_and_fixed() {
    let template = |[schema, needs, credential, setting, flag]: [&str; 5]| {
        file(
            "1_0",
            &format!(
                "
        description: “Quoted” is fine here
        node_types:
          my.CloudLocation:
            derived_from: tosca.nodes.Compute
            properties:
              location-configuration:
                type: map
                entry_schema:{schema}
        topology_template:
          node_templates:
            app:
              type: tosca.nodes.Root
              requirements:{needs}
            aws:
              type: my.CloudLocation
              properties:
                location-configuration:
                  user: {credential}
                  aws-ec2.identity{setting}"
            ),
        ) + flag
    };
    let loose = template([
        "\n                  - type: string",
        "\n                cloud_endpoint:\n                  id: aws\n                  relationship: running_in_location",
        "“a, b”",
        " = me",
        "        jclouds.auto-ip: true\n",
    ]);
    let right = template([
        "\n                  type: string",
        "\n                - dependency:\n                    node: aws\n                    relationship: running_in_location",
        "\"a, b\"",
        ": me",
        "          jclouds.auto-ip: \"true\"\n",
    ]);
    assert_eq!(example(&loose), ["app aws", "aws aws"]);
    let mut project = open(&loose);
    for code in [None, Some("undeclared-requirement"), Some("loose-notation"), None] {
        project.fix(code);
    }
    assert_eq!(project.text(), right);
    assert_eq!(project.diagnostics(), []);
}

#[test]
fn prose_with_yaml_in_it_is_not_tosca() {
    let note = "Notes\n\n    aws:\n      type: Cloud\n\nwe could say it this way, or the other way\n\ntype: Cloud\n\nboth are fine by me, so pick one\n\nand then we can ship all of it";
    assert_eq!(open(note).diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), ["not-tosca"]);
}
