lesson: 1
title: Relationships and deployment order
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.App:
        derived_from: tosca.nodes.SoftwareComponent
        description: Takes orders
        requirements:
          - database:
              capability: tosca.capabilities.Endpoint.Database
              relationship: tosca.relationships.ConnectsTo
              occurrences: [0, 1]

    topology_template:
      node_templates:
        app_vm:
          type: tosca.nodes.Compute
        app:
          type: shop.App
          requirements:
            - host: app_vm
        monitor:
          type: tosca.nodes.SoftwareComponent
          requirements:
            - host: app_vm
        db_vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
          requirements:
            - host: db_vm
        db:
          type: tosca.nodes.Database
          properties:
            name: orders
          requirements:
            - host: dbms
        disk:
          type: tosca.nodes.Storage.BlockStorage
          properties:
            name: data
            size: 20 GB
  install.sh: |
    #!/bin/sh
    echo "Installing the monitor"
steps:
  - title: Wires have types
    text: |
      A filled requirement is a `relationship`, from the node that needs to the node that offers. Its type says
      what it means: `HostedOn` is “runs on”, and `ConnectsTo` is “talks to”.

      Fill the `database` requirement of `app`. Then select the wire to see its type.
    goals:
      - says: "`app` connects to `db`"
        find: { name: app, edges: [{ requirement: database, relationship: ConnectsTo, to: { name: db } }] }
        without: [errors]
    hints:
      - Select `app`. Under Requirements in the inspector, use “Connect…” beside `database`.
      - "In the YAML, add `- database: db` to the `requirements` of `app`."
    solution:
      - { op: connect, source: app, requirement: database, target: db }

  - title: Wires have properties
    text: |
      Some values belong to neither end. Where a disk is mounted is a fact about the disk and the machine
      together, so it is a property of the `AttachesTo` relationship.

      Attach `disk` to `db_vm` at the location `/data`. The wire starts at the machine's `local_storage`.
    goals:
      - says: "`disk` is attached to `db_vm`"
        find: { name: db_vm, edges: [{ relationship: AttachesTo, to: { name: disk } }] }
      - says: Its `location` is `/data`
        find:
          name: db_vm
          edges: [{ relationship: AttachesTo, to: { name: disk }, values: { properties/location: { is: /data } } }]
        without: [errors]
    hints:
      - Select `db_vm`, and use “Connect…” beside `local_storage`. The designer asks for the location.
      - |
        In the YAML, add this to `db_vm`:

          requirements:
            - local_storage:
                node: disk
                relationship:
                  type: AttachesTo
                  properties:
                    location: /data
    solution:
      - { op: connect, source: db_vm, requirement: local_storage, target: disk, properties: { location: /data } }

  - title: Wires set the order
    text: |
      The program that deploys a template is an `orchestrator`. It works out the order from the relationships:
      what is needed comes first. View › Deployment order shows the waves.

      `monitor` starts before the `app` that it watches. Make it wait, by the `dependency` requirement that
      every node here inherits from `Root`.
    goals:
      - says: "`monitor` depends on `app`"
        find: { name: monitor, edges: [{ relationship: DependsOn, to: { name: app } }] }
        without: [errors]
      - says: The deployment takes six waves
        waves: 6
    hints:
      - The wire starts at the node that waits. Select `monitor`, and use “Connect…” beside `dependency`.
      - "In the YAML, add `- dependency: app` to the `requirements` of `monitor`."
    solution:
      - { op: connect, source: monitor, requirement: dependency, target: app }

  - title: What happens at its turn
    text: |
      When a node's turn comes, the orchestrator calls the `operations` of its `Standard` interface: `create`,
      `configure` and `start`. To take it down, it calls `stop` and `delete`. A script can implement each.

      For `monitor`, set the `implementation` of `create` to `install.sh`.
    goals:
      - says: "`install.sh` creates `monitor`"
        find: { name: monitor, values: { interfaces/Standard/operations/create/implementation: { has: install.sh } } }
        without: [errors]
    hints:
      - Select `monitor`. Unfold `interfaces`, `Standard` and `create`, and fill in `implementation`.
      - |
        In the YAML, add this to `monitor`:

          interfaces:
            Standard:
              operations:
                create: install.sh
    solution:
      - op: set
        item: { node: monitor }
        path: [interfaces, Standard, operations, create, implementation]
        value: install.sh
