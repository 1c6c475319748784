lesson: 2
title: Two machines
withhold_from: 2
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3
    topology_template:
      node_templates:
        a: { type: Compute }
        b: { type: Compute }
        dbms: { type: DBMS }
        web: { type: WebServer }
steps:
  - title: Host the DBMS
    text: Wire **it** to [a machine](https://example.org).
    goals:
      - says: "`dbms` is hosted"
        points: 0.5
        find: { name: dbms, edges: [{ requirement: host, to: { as: first } }] }
    solution:
      - { op: connect, source: dbms, requirement: host, target: a }
  - title: Host the server apart
    text: |
      - Choose the other machine.
    goals:
      - says: "`web` runs apart"
        points: 2
        any_of:
          - find: { name: web, edges: [{ requirement: host, to: { other_than: [first] } }] }
          - find: { same_as: first, any_of: [{ name: both }] }
    solution:
      - { op: connect, source: web, requirement: host, target: b }
    wrong:
      - says: on the same machine
        answer:
          - { op: connect, source: web, requirement: host, target: a }
