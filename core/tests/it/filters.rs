//! What an assignment asks of its target, and what a type's functions ask of its templates.

use crate::support::*;

#[test]
fn a_named_target_must_pass_the_filter_whose_values_have_their_types() {
    assert_marked(&nodes(
        "
        vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 2 } } } }
        db:
          type: DBMS
          requirements:
            - host:
                node: vm
                node_filter:
                  capabilities:
                    - host:
                        properties:
                          - num_cpus: [greater_than: 1, greater_than: 4]
                          #                             ^^^^^^^^^^^^ target-mismatch
                          - mem_size: { greater_than: plenty }
                          #                           ^^^^^^ invalid-constraint",
    ));
}

#[test]
fn allocations_together_take_no_more_than_there_is() {
    assert_marked(&file(
        "2_0",
        "
        capability_types: { Room: { properties: { cores: { type: integer } } } }
        node_types:
          Host: { capabilities: { room: Room } }
          Guest: { requirements: [room: Room] }
        service_template:
          node_templates:
            host: { type: Host, capabilities: { room: { properties: { cores: 4 } } } }
            a: { type: Guest, requirements: [room: { node: host, allocation: { cores: 3 } }] }
            b: { type: Guest, requirements: [room: { node: host, allocation: { cores: 2 } }] }
            #                                                                         ^ capability-full",
    ));
}

#[test]
fn a_function_in_a_type_is_read_for_each_template_that_keeps_it() {
    let template = |own: &str| {
        let text = format!(
            "
            node_types:
              App: {{ properties: {{ port: {{ type: integer, default: {{ $get_property: [SELF, door] }} }} }} }}
            service_template:
              node_templates:
                app: {{ type: App{own} }}"
        );
        open(&file("2_0", &text)).diagnostics().iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert_eq!(template(""), ["unknown-property"]);
    assert_eq!(template(", properties: { port: 80 }"), [""; 0]);
}
