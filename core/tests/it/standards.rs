//! The built-in types that are not normative.

use tosca_core::report::Class;

use crate::cli::Folder;
use crate::support::*;

fn said(fixture: &str) -> Vec<String> {
    let found = open(fixture).diagnostics().into_iter().filter(|found| found.class != Class::Advice);
    found.map(|found| format!("{}: {}", found.code, found.message)).collect()
}

fn link(version: &str, import: &str, more: &str) -> String {
    let properties = format!("connectivity_type: {{ layer_protocols: [ipv4] }}{more}");
    let node = format!(
        "type: tosca.nodes.nfv.VnfVirtualLink, properties: {{ vl_profile: {{ max_bitrate_requirements: {{ root: 2 }}, min_bitrate_requirements: {{ root: 1 }} }}, {properties} }}"
    );
    file(version, &format!("imports: [{import}]\ntopology_template: {{ node_templates: {{ vl: {{ {node} }} }} }}"))
}

const VNFD: &str = "etsi_nfv_sol001_vnfd_types.yaml";

#[test]
fn etsis_types_stand_in_at_the_version_that_is_meant() {
    let forge = |version: &str| format!("https://forge.etsi.org/rep/nfv/SOL001/raw/v{version}/{VNFD}");
    assert_eq!(said(&link("1_2", &forge("2.7.1"), "")), [""; 0]);
    assert_eq!(
        said(&link("1_2", &forge("2.7.1"), ", colour: red")),
        ["unknown-property: `vl` has no property `colour`"]
    );
    assert!(said(&link("1_3", &forge("4.3.1"), ""))[0].starts_with("missing-import"));
    for (version, import, etsi) in
        [("1_2", VNFD, "2.6.1"), ("1_3", VNFD, "3.3.1"), ("1_2", "etsi_nfv_sol001_nsd_types.yaml", "2.7.1")]
    {
        let expected = format!(
            "import-guessed: there is no `{import}` beside this file; the built-in types of ETSI SOL001 {etsi} are read in its place"
        );
        assert_eq!(said(&link(version, import, "")), [expected]);
    }
}

#[test]
fn the_users_own_copy_wins_and_a_package_without_one_is_told_of_that() {
    let own = file(
        "1_2",
        "node_types: { tosca.nodes.nfv.VnfVirtualLink: { properties: { connectivity_type: { type: map }, vl_profile: { type: map }, colour: { type: string } } } }",
    );
    let main = link("1_2", &format!("https://example.org/etsi_nfv_sol001_common_types.yaml, {VNFD}"), ", colour: red");
    assert_eq!(said(&format!("{main}--- {VNFD}\n{own}")), [""; 0]);
    let (_, _, err) = Folder::new(&link("1_2", VNFD, "")).run("export main.yaml --to csar --output out.csar");
    assert!(err.contains(VNFD), "{err}");
}

#[test]
fn a_version_line_brings_its_profile() {
    let with = |node: &str| {
        file("tosca_simple_profile_for_nfv_1_0_0", &format!("topology_template: {{ node_templates: {{ n: {node} }} }}"))
    };
    assert_eq!(said(&with("{ type: tosca.nodes.nfv.VDU.Tacker, properties: { image: cirros } }")).len(), 1);
    assert_eq!(
        said(&with("{ type: tosca.nodes.nfv.VDU, properties: { image: cirros } }"))[1],
        "unknown-property: `n` has no property `image`"
    );
    assert!(said(&with("{ type: tosca.nodes.nfv.VDV }"))[1].starts_with("unknown-type"));
}

#[test]
fn alien4clouds_normative_types_come_with_its_import() {
    let topology = "topology_template:\n  node_templates:\n    net: { type: tosca.nodes.Network }\n    vm: { type: tosca.nodes.Compute, requirements: [network: net] }";
    let with = |import: &str| said(&file("1_0", &format!("imports: ['tosca-normative-types:{import}']\n{topology}")));
    assert_eq!(with("1.0.0-ALIEN20"), [""; 0]);
    let unfetched =
        open(&file("alien_dsl_2_0_0", &format!("imports: ['tosca-normative-types:1.0.0-ALIEN20', 'a:1']\n{topology}")));
    assert_eq!(unfetched.graph().edges[0].capability.as_deref(), Some("connection"));
    assert!(with("1.0.0")[0].starts_with("unknown-type"));
}

#[test]
fn an_ecosystems_own_syntax_is_a_habit_there_and_an_error_elsewhere() {
    let cases = [
        "node_types: { N: { artifacts: { a: { type: tosca.artifacts.File } } } }",
        "data_types: { D: { derived_from: string, constraints: { pattern: a } } }",
        "topology_template: { node_templates: { n: { type: Compute, capabilities: { scalable: { properties: { min_instances: '1' } } } } } }",
        "topology_template: { node_templates: { n: { type: tosca.nodes.BlockStorage } } }",
    ];
    for case in cases {
        let errors = |version: &str| {
            let import = if version == "1_0" { "" } else { "imports: ['tosca-normative-types:1.0.0-ALIEN20']\n" };
            open(&file(version, &format!("{import}{case}")))
                .diagnostics()
                .iter()
                .filter(|found| found.class == Class::Error)
                .count()
        };
        assert_eq!([errors("alien_dsl_2_0_0"), errors("1_0")], [0, 1], "{case}");
    }
    let artifact = "topology_template: { node_templates: { n: { type: Compute, artifacts: { a: { type: File, file: { get_input_artifact: a } } } } } }";
    assert!(said(&file("alien_dsl_2_0_0", artifact))[1].starts_with("loose-notation: `get_input_artifact`"));
}

#[test]
fn occurrences_are_read_in_lower_case_and_as_one_number() {
    let with = |occurrences: &str| {
        let types =
            format!("node_types: {{ N: {{ requirements: [r: {{ capability: Node, occurrences: {occurrences} }}] }} }}");
        let topology = "topology_template: { node_templates: { c: { type: Compute }, n: { type: N, requirements: [r: c, r: c] } } }";
        open(&file("1_0", &format!("{types}\n{topology}")))
            .diagnostics()
            .iter()
            .map(|found| found.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(with("[0, unbounded]"), ["loose-value"]);
    assert_eq!(with("1"), ["loose-value", "requirement-count"]);
}

#[test]
fn a_target_that_its_requirement_names_can_be_wired_whatever_its_capability_says() {
    let fixture = |version: &str, target: &str| {
        let text = format!(
            "
            node_types:
              Net: {{ derived_from: tosca.nodes.Root, capabilities: {{ net: tosca.capabilities.Attachment }} }}
              App: {{ requirements: [net: {{ capability: Attachment, node: Net, relationship: DependsOn }}] }}
            topology_template:
              node_templates:
                net: {{ type: Net }}
                vm: {{ type: Compute }}
                app: {{ type: App, requirements: [net: {target}] }}"
        );
        file(version, &text)
    };
    assert!(matches!(&said(&fixture("1_3", "net"))[..], [only] if only.starts_with("loose-target")));
    assert!(matches!(&said(&fixture("1_3", "vm"))[..], [only] if only.starts_with("target-mismatch")));
    let open_end = open(&fixture("1_3", "Net")).targets("app", "net").unwrap();
    assert_eq!(open_end.iter().filter(|target| target.ok).map(|target| &*target.node).collect::<Vec<_>>(), ["net"]);
}

#[test]
fn an_unknown_source_type_is_a_habit_before_1_3_unless_it_is_misspelt() {
    let code = |version: &str, source: &str| {
        let types = format!("capability_types: {{ C: {{ valid_source_types: [{source}] }} }}");
        open(&file(version, &types)).diagnostics()[0].code
    };
    assert_eq!(code("1_0", "acme.Elsewhere"), "loose-notation");
    assert_eq!([code("1_3", "acme.Elsewhere"), code("1_0", "tosca.nodes.Compte")], ["unknown-type"; 2]);
}
