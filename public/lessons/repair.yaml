lesson: 1
title: Repairing a broken template
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    topology_template:
      node_templates:
        web_vm:
          type: tosca.nodes.Computer
        web_server:
          type: tosca.nodes.WebServer
          requirements:
            - host: web_vm
        db_vm:
          type: tosca.nodes.Compute
          capabilities:
            host:
              properties:
                mem_size: 8
        dbms:
          type: tosca.nodes.DBMS
          properties:
            root_password: hunter2
          requirements:
            - host: db_vn
        db:
          type: tosca.nodes.Database
          requirements:
            - host: db_vm
steps:
  - title: Names first
    text: |
      This template would not deploy. Open Problems, beside YAML: a click on a problem goes to its place, and
      some have a button that mends them.

      Start with names that lead nowhere, since nothing behind them can be checked. One type and one host are
      misspelt.
    goals:
      - says: "`web_vm` is a machine"
        find: { name: web_vm, type: Compute }
        without: [unknown-type]
      - says: "`dbms` is hosted on `db_vm`"
        find: { name: dbms, edges: [{ requirement: host, to: { name: db_vm } }] }
        without: [unknown-target]
    hints:
      - Look for the codes `unknown-type` and `unknown-target`. Each suggests what was meant.
      - Change `Computer` to `Compute`, and `db_vn` to `db_vm`.
    solution:
      - { replace: tosca.nodes.Computer, with: tosca.nodes.Compute }
      - { replace: db_vn, with: db_vm }

  - title: Then the wires
    text: |
      One wire leads to a node that exists but does not fit. Select it, and open “Why not?” in the inspector.

      Move it to a node that fits. Deleting it would only hide the problem.
    goals:
      - says: "`db` has one host, which fits"
        find: { name: db, type: Database, edges: [{ requirement: host, to: { type: DBMS } }] }
        without: [target-mismatch, requirement-count]
    hints:
      - A Database does not run straight on a machine. Select its wire, and click “Rewire…”.
      - "In the YAML of `db`, change `host: db_vm` to `host: dbms`."
    solution:
      - { op: connect, source: db, requirement: host, target: dbms, replace: true }

  - title: Then the values
    text: |
      Two errors are left, and no tool can know what their author meant.

      You ask: `db_vm` should have 8 GB of memory, and the database is called `orders`.
    goals:
      - says: "`db_vm` has 8 GB of memory"
        find: { name: db_vm, values: { capabilities/host/properties/mem_size: { at_least: 8 GB, at_most: 8 GiB } } }
      - says: The `name` of `db` is `orders`
        find: { name: db, values: { properties/name: { is: orders } } }
      - says: There are no errors
        without: [errors]
    hints:
      - A size needs its unit, and a Database needs its `name` property.
      - |
        Write `mem_size: 8 GB`, and add this to `db`:

          properties:
            name: orders
    solution:
      - { op: set_property, node: db_vm, capability: host, name: mem_size, value: 8 GB }
      - { op: set_property, node: db, name: name, value: orders }

  - title: Valid is not yet good
    text: |
      The file is now valid TOSCA, but a warning remains: anyone who can read it can read a password.

      Have the password given at deployment instead. That is the last step of the course. To go on, try an
      example from the start screen, or open a template of your own.
    goals:
      - says: "`root_password` comes from an input"
        find: { name: dbms, values: { properties/root_password: { calls: get_input } } }
        without: [errors]
      - says: The password is not kept as a value or a default
        find: { sort: input, values: { default: { is: hunter2 } }, count: 0 }
        without: [plain-password]
    hints:
      - In Problems, the warning has a button that makes the input for you.
      - |
        Or declare a string input `secret` with no default, and write:

          root_password:
            get_input: secret
    solution:
      - { op: add, item: { input: dbms_root_password }, value: { type: string } }
      - { op: set_property, node: dbms, name: root_password, yaml: "{ get_input: dbms_root_password }" }
