lesson: 1
title: What happens at deployment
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
      inputs:
        port:
          type: integer
          default: 8080

      node_templates:
        app_vm:
          type: tosca.nodes.Compute
        app:
          type: shop.App
          requirements:
            - host: app_vm
          interfaces:
            Standard:
              operations:
                start:
                  implementation: start.sh
                stop:
                  implementation: stop.sh
                create:
                  implementation: install.sh
        db_vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
          requirements:
            - host: db_vm
          interfaces:
            Standard:
              operations:
                create: install.sh
                start: start.sh
        db:
          type: tosca.nodes.Database
          properties:
            name: orders
          requirements:
            - host: dbms
          interfaces:
            Standard:
              operations:
                create: tables.sh

      workflows:
        restart:
          steps:
            stop_app:
              target: app
              activities:
                - call_operation: Standard.stop
  install.sh: |
    #!/bin/sh
    echo "Installing"
  configure.sh: |
    #!/bin/sh
    echo "Listening on $PORT, with the database at $DB_HOST"
  connect.sh: |
    #!/bin/sh
    echo "Installing the database's driver"
  start.sh: |
    #!/bin/sh
    echo "Starting"
  stop.sh: |
    #!/bin/sh
    echo "Stopping"
  tables.sh: |
    #!/bin/sh
    echo "Making the tables"
steps:
  - title: A node's lifecycle
    text: |
      A `plan` lists what a deployment will do, and runs nothing. Choose View › Plan the deployment, and
      click Play.

      Each node goes through `create`, `configure` and `start`, in whatever order they are written. The plan
      lists those that have a script. The machines have none, and are left to the orchestrator.

      Let `configure.sh` implement `configure` for `app`, and see where it lands in the plan.
    goals:
      - says: "`configure.sh` configures `app`"
        find:
          name: app
          values: { interfaces/Standard/operations/configure/implementation: { has: configure.sh } }
        without: [errors]
    hints:
      - Select `app`. Unfold `interfaces`, `Standard` and `configure`, and fill in `implementation`.
      - |
        In the YAML, add this to the `operations` of `app`:

          configure:
            implementation: configure.sh
    solution:
      - op: set
        item: { node: app }
        path: [interfaces, Standard, operations, configure, implementation]
        value: configure.sh

  - title: A requirement makes it wait
    text: |
      Click `Standard.create` of `app` in the plan. “After” names all that it waits for: its machine. Steps
      that do not wait for each other may run together, so the shop could start before it has any tables.

      A node is created only once all that it requires has started. Fill the `database` requirement of `app`,
      and read “After” again.
    goals:
      - says: "`app` connects to `db`"
        find: { name: app, edges: [{ requirement: database, to: { name: db } }] }
        without: [errors]
    hints:
      - Select `app`. Under Requirements in the inspector, use “Connect…” beside `database`.
      - "In the YAML, add `- database: db` to the `requirements` of `app`."
    solution:
      - { op: connect, source: app, requirement: database, target: db }

  - title: Wires have operations too
    text: |
      A relationship has the `Configure` interface, for work that concerns both ends. Its operations are woven
      into the lifecycles of its nodes: `pre_configure_source` runs between `create` and `configure` of the
      node that the wire starts at.

      On the wire from `app` to `db`, let `connect.sh` implement `pre_configure_source`. The plan lists it as
      “app → db”.
    goals:
      - says: The wire runs `connect.sh` before `app` is configured
        find:
          name: app
          edges:
            - requirement: database
              values:
                interfaces/Configure/operations/pre_configure_source/implementation: { has: connect.sh }
        without: [errors]
    hints:
      - Select the wire. Unfold `interfaces`, `Configure` and `pre_configure_source`, and fill in `implementation`.
      - |
        In the YAML, write the requirement in full:

          - database:
              node: db
              relationship:
                type: ConnectsTo
                interfaces:
                  Configure:
                    operations:
                      pre_configure_source:
                        connect.sh
    solution:
      - op: set
        item: { edge: [app, 1] }
        path: [interfaces, Configure, operations, pre_configure_source, implementation]
        value: connect.sh

  - title: What a script is given
    text: |
      An operation's `inputs` reach its script as environment variables. Give `configure` of `app` two:
      `PORT` from the input `port`, and `DB_HOST` from the `private_address` attribute of `db_vm`.

      Then click that step in the plan. `PORT` is worked out as 8080, and follows what you enter under “Try
      input values”. `DB_HOST` is known only at run time, since the machine has no address until it is made.
    goals:
      - says: "`PORT` reads the input `port`"
        find:
          name: app
          values: { interfaces/Standard/operations/configure/inputs/PORT: { calls: get_input, has: port } }
      - says: "`DB_HOST` reads the `private_address` of `db_vm`"
        find:
          name: app
          values:
            interfaces/Standard/operations/configure/inputs/DB_HOST: { calls: get_attribute, has: private_address }
            interfaces/Standard/operations/configure/inputs: { has: db_vm }
        without: [errors]
    hints:
      - The functions are `get_input` and `get_attribute`.
      - |
        In the YAML, add this below `implementation: configure.sh`, in line with it:

          inputs:
            PORT: { get_input: port }
            DB_HOST:
              get_attribute:
                [db_vm, private_address]
    solution:
      - op: set
        item: { node: app }
        path: [interfaces, Standard, operations, configure, inputs]
        yaml: |
          PORT: { get_input: port }
          DB_HOST: { get_attribute: [db_vm, private_address] }

  - title: A workflow of your own
    text: |
      So far the order came from the wires. For any other job you write a `workflow`. Each of its `steps` has
      a `target` node, and `activities` such as calling an operation.

      Choose `restart` in the Workflows menu above the canvas. It only stops `app`. Use “Add a step” to add one
      that calls `Standard.start` on `app`.
    goals:
      - says: A step of `restart` calls `Standard.start`
        find: { sort: workflow, name: restart, values: { steps/*/activities: { has: Standard.start } } }
        without: [errors]
    hints:
      - Click “Add a step”, and search for `app start`.
      - |
        In the YAML, add this to the `steps` of `restart`:

          start_app:
            target: app
            activities:
              - call_operation:
                  Standard.start
    solution:
      - op: set
        item: { workflow: restart }
        path: [steps, start_app]
        yaml: |
          target: app
          activities:
            - call_operation: Standard.start

  - title: One step after another
    text: |
      The order in which steps are written means nothing: these two would run together. A step's `on_success`
      names those that wait for it to end well, and `on_failure` those that run if it does not.

      Drag from the `on_success` port of `stop_app` to your step. Then click Plan: the start now comes “After”
      the stop.
    goals:
      - says: A step follows the success of `stop_app`
        find: { sort: workflow, name: restart, values: { steps/stop_app/on_success/*: {} } }
        without: [errors]
    hints:
      - If the canvas shows the topology, choose `restart` in the Workflows menu.
      - |
        In the YAML, add this to `stop_app`, with the name of your step:

          on_success: [start_app]
    solution:
      - { op: link_steps, workflow: restart, from: stop_app, to: start_app }
