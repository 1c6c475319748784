lesson: 1
title: A machine for a database
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3
    topology_template:
      node_templates:
        dbms: { type: DBMS, properties: { port: 80 } }
steps:
  - title: Host it
    text: Add a `Compute` node, and wire `dbms` to it.
    hints: [Drag from the `host` port.]
    goals:
      - says: The DBMS runs on a machine
        find:
          name: dbms
          edges: [{ requirement: host, relationship: HostedOn, to: { type: Compute } }]
        without: [errors, open-requirement]
        waves: 2
    solution:
      - { op: add_node, name: vm, type: Compute }
      - { op: connect, source: dbms, requirement: host, target: vm }
  - title: Move its port
    text: Choose a high port.
    goals:
      - says: The port is above 1023
        find: { sort: node, count: 1, values: { properties/port: { at_least: 1024, at_most: 65535 } } }
    solution:
      - { file: service.yaml, replace: "port: 80", with: "port: 5432" }
  - title: Move to 2.0
    text: Convert the file.
    goals: [{ says: It is TOSCA 2.0, dialect: tosca_2_0 }]
    solution: [convert: tosca_2_0]
