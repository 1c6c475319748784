lesson: 1
title: Inputs, outputs and functions
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    topology_template:
      node_templates:
        vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
          properties:
            component_version: "16.2"
            port: 5432
          requirements:
            - host: vm
        client:
          type: tosca.nodes.SoftwareComponent
          properties:
            component_version: "16.2"
          requirements:
            - host: vm
steps:
  - title: Declare an input
    text: |
      An `input` is a value that is given at deployment, so that one template serves for both test and
      production. Like a property, it has a type and can have a default.

      Add an input named `db_port`, of type `integer`, with the default 5432.
    goals:
      - says: There is an integer input `db_port`
        find: { sort: input, name: db_port, values: { type: { is: integer } } }
      - says: Its default is 5432
        find: { sort: input, name: db_port, values: { default: { is: 5432 } } }
        without: [errors]
    hints:
      - Click the background, so that the inspector shows the Outline. Unfold `inputs`, and click Add input.
      - |
        In the YAML, add this above `node_templates`, in line with it:

          inputs:
            db_port:
              type: integer
              default: 5432
    solution:
      - { op: add, item: { input: db_port }, value: { type: integer, default: 5432 } }

  - title: Read it
    text: |
      A `function` stands where a value would, and the orchestrator works it out. This one reads an input:

        { get_input: NAME }

      Make the `port` of `dbms` read `db_port`.
    goals:
      - says: The `port` of `dbms` comes from `db_port`
        find: { name: dbms, values: { properties/port: { calls: get_input, has: db_port } } }
        without: [errors]
    hints:
      - Select `dbms`, click the function button beside `port`, and choose `db_port`.
      - |
        In the YAML of `dbms`:

          port: { get_input: db_port }
    solution:
      - { op: set_property, node: dbms, name: port, yaml: "{ get_input: db_port }" }

  - title: Say it once
    text: |
      `client` must be of the same version as `dbms`, and two copies of a value can drift apart. This function
      reads a property of a node, or of `SELF`:

        { get_property: [NODE, NAME] }

      Use it to give `client` the `component_version` of `dbms`.
    goals:
      - says: "`client` reads its version from `dbms`"
        find:
          name: client
          values: { properties/component_version: { calls: get_property, has: component_version } }
        without: [errors]
    hints:
      - Select `client`, click the function button beside `component_version`, and search for `dbms version`.
      - |
        In the YAML of `client`:

          component_version:
            get_property:
              [dbms, component_version]
    solution:
      - op: set_property
        node: client
        name: component_version
        yaml: "{ get_property: [dbms, component_version] }"

  - title: Report back
    text: |
      An `attribute` is a value of the running node, such as the address that a machine was given.
      `get_attribute` reads one, and is written like `get_property`. An `output` hands a value to whoever
      deployed the service.

      Add an output, of any name, that reports the `public_address` of `vm`.
    goals:
      - says: An output reads `public_address`
        find: { sort: output, values: { "": { calls: get_attribute, has: public_address } } }
        without: [errors]
    hints:
      - In the Outline, unfold `outputs` and click Add output. Then use the function button beside its `value`.
      - |
        In the YAML, add this in line with `node_templates`:

          outputs:
            address:
              value:
                get_attribute:
                  [vm, public_address]
    solution:
      - { op: add, item: { output: address }, yaml: "value: { get_attribute: [vm, public_address] }" }
