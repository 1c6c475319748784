lesson: 1
title: Node templates and types
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    topology_template:
      node_templates:
        web_vm:
          type: tosca.nodes.Compute
steps:
  - title: Add a node
    text: |
      TOSCA describes a service as a graph. Each box is a `node template`: one part of the service, such as a
      machine or a program. Its `type` says what kind of part it is.

      The canvas and the YAML on the right are the same thing, so you can do every step in either.

      Add a second machine: click `Compute` in the list of types below, and watch the YAML.
    goals:
      - says: There are two Compute nodes
        find: { type: Compute, count: 2 }
    hints:
      - Type `compute` in the search box under Types, and press Enter.
      - In the YAML, copy the two lines of `web_vm` and change the name.
    solution:
      - { op: add_node, name: compute, type: tosca.nodes.Compute }

  - title: Name it
    text: |
      The name of a node is yours to choose. Other parts of the file refer to the node by it.

      Call the new machine `db_vm`.
    goals:
      - says: A Compute node is named `db_vm`
        find: { type: Compute, name: db_vm }
      - says: "`web_vm` is still there"
        find: { name: web_vm }
    hints:
      - Select the node. Its name at the top of the inspector can be typed over.
    solution:
      - { op: rename_node, node: compute, to: db_vm }

  - title: Types form a family
    text: |
      A type can derive from another, and then has all that its parent has. A `DBMS` is a kind of
      `SoftwareComponent`, which is a kind of `Root`. The inspector shows this line under a node's name.

      Add any node that is a SoftwareComponent. It will be marked, as it has nowhere to run yet; a later
      lesson mends that.
    goals:
      - says: There is a SoftwareComponent, or a node of a type that derives from it
        find: { type: SoftwareComponent }
    hints:
      - "`DBMS` and `WebServer` both derive from it."
    solution:
      - { op: add_node, name: dbms, type: tosca.nodes.DBMS }
