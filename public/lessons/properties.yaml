lesson: 1
title: Properties and constraints
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.Worker:
        derived_from: tosca.nodes.SoftwareComponent
        description: Handles orders in the background
        properties:
          threads:
            type: integer
            default: 2
            constraints:
              - in_range: [1, 12]
          retries:
            type: integer
            default: 3

    topology_template:
      node_templates:
        vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
          requirements:
            - host: vm
        worker:
          type: shop.Worker
          requirements:
            - host: vm
steps:
  - title: Set a property
    text: |
      A `property` is a value that you choose before deployment. A node's type says which properties it has,
      and what kind of value each takes.

      Make `dbms` listen on port 5432.
    goals:
      - says: The `port` of `dbms` is 5432
        find: { name: dbms, values: { properties/port: { is: 5432 } } }
        without: [errors]
    hints:
      - Select `dbms`. In the inspector, type the number into `port` and press Enter.
      - |
        In the YAML, add this to `dbms`, in line with its `type`:

          properties:
            port: 5432
    solution:
      - { op: set_property, node: dbms, name: port, value: 5432 }

  - title: Sizes have units
    text: |
      A machine's processors and memory are what it offers to software, so they are properties of its
      `capability` named `host`. A size is a number and a unit, such as `512 MB`.

      Give `vm` at least 2 processors and 4 GB of memory.
    goals:
      - says: "`num_cpus` is 2 or more"
        find: { name: vm, values: { capabilities/host/properties/num_cpus: { at_least: 2 } } }
      - says: "`mem_size` is 4 GB or more"
        find: { name: vm, values: { capabilities/host/properties/mem_size: { at_least: 4 GB } } }
      - says: There are no errors
        without: [errors]
    hints:
      - Select `vm`. In the inspector, unfold `host` under `capabilities`.
      - |
        In the YAML, add this to `vm`:

          capabilities:
            host:
              properties:
                num_cpus: 2
                mem_size: 4 GB
    solution:
      - { op: set_property, node: vm, capability: host, name: num_cpus, value: 2 }
      - { op: set_property, node: vm, capability: host, name: mem_size, value: 4 GB }

  - title: Some are required
    text: |
      A property needs a value, unless its definition has a `default` or says `required: false`.

      Add an `ObjectStorage` node for the shop's pictures. It comes with an error: find what it lacks, and
      supply it.
    goals:
      - says: There is an ObjectStorage node
        find: { type: ObjectStorage }
      - says: It has all that is required
        find: { type: ObjectStorage, values: { properties/name: {} } }
        without: [errors]
    hints:
      - Type `object` in the search box under Types, and press Enter. The inspector marks what is required.
      - Its `name` property is not the name of the node. Give it any text, such as `pictures`.
    solution:
      - { op: add_node, name: pictures, type: tosca.nodes.Storage.ObjectStorage }
      - { op: set_property, node: pictures, name: name, value: pictures }

  - title: Meet a constraint
    text: |
      A `constraint` limits the values that a property takes, so that a mistake shows before anything is
      deployed.

      Try 100 `threads` for `worker`, and read the complaint. Then give it as many as its type allows.
    goals:
      - says: "`worker` has the most threads allowed"
        find: { name: worker, values: { properties/threads: { is: 12 } } }
        without: [errors]
    hints:
      - The type `shop.Worker` is at the top of the YAML. Look at its `constraints`.
      - A range includes both of its ends, so set `threads` to 12.
    solution:
      - { op: set_property, node: worker, name: threads, value: 12 }

  - title: Write a constraint
    text: |
      Constraints are written in the type, and hold for every node of it. Among them are `in_range`,
      `valid_values`, `min_length` and `pattern`.

      Nothing limits the `retries` of `shop.Worker` yet. Give it an `in_range` constraint from 0 to 5.
    goals:
      - says: "`retries` must be in the range 0 to 5"
        find:
          sort: node_type
          name: shop.Worker
          values: { properties/retries/constraints/in_range: { is: [0, 5] } }
        without: [errors]
    hints:
      - Choose Types above the canvas. In the inspector, unfold `retries`, then `constraints`, and click Add constraint.
      - |
        Its name is `in_range` and its value `[0, 5]`. In the YAML, add this to `retries`:

          constraints:
            - in_range: [0, 5]
    solution:
      - op: set
        item: { node_type: shop.Worker }
        path: [properties, retries, constraints, in_range]
        yaml: "[0, 5]"
