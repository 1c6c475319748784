lesson: 1
title: Substitution
files:
  store.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    imports:
      - types.yaml

    topology_template:
      inputs:
        db_name:
          type: string
      node_templates:
        vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
          requirements:
            - host: vm
        db:
          type: tosca.nodes.Database
          properties:
            name: { get_input: db_name }
          requirements:
            - host: dbms
        backup:
          type: shop.Backup
          requirements:
            - dependency: db
  types.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.Store:
        derived_from: tosca.nodes.Root
        description: Keeps data, in a way that is left open
        properties:
          name:
            type: string
        capabilities:
          data: tosca.capabilities.Endpoint.Database
        requirements:
          - disk:
              capability: tosca.capabilities.Attachment
              node: tosca.nodes.Storage.BlockStorage
              relationship: tosca.relationships.AttachesTo
              occurrences: [0, UNBOUNDED]
      shop.Backup:
        derived_from: tosca.nodes.Root
        description: Copies data, in a way that is left open
  shop.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    imports:
      - types.yaml

    topology_template:
      node_templates:
        orders:
          type: shop.Store
          directives: [substitute]
          properties:
            name: orders
steps:
  - title: A topology as one node
    text: |
      Under Files, `shop.yaml` has one node of type `shop.Store`, and does not say how a store is built. The
      orchestrator can `substitute` a whole topology for such a node.

      The one on the canvas, `store.yaml`, builds a store. Say so: give it `substitution_mappings` whose
      `node_type` is `shop.Store`.
    goals:
      - says: This topology can stand in for a `shop.Store`
        find: { sort: substitution, values: { node_type: { is: shop.Store } } }
        without: [errors]
    hints:
      - Click the background. In the Outline, unfold `substitution mappings` and click Add substitution mapping.
      - |
        In `store.yaml`, add this in line with `node_templates`:

          substitution_mappings:
            node_type: shop.Store
    solution:
      - { op: add, item: substitution, value: { node_type: shop.Store } }

  - title: Pass values in
    text: |
      From outside, only the node's type is seen. Mappings join each part of it to something inside. A property
      of the node becomes an input of the topology, and an output becomes an attribute of the node.

      Map the store's `name` property to the input `db_name`.
    goals:
      - says: "`name` is mapped to `db_name`"
        find: { sort: substitution, values: { properties/name: { has: db_name } } }
        without: [errors]
    hints:
      - Open Mappings in the Outline. The field `name`, under `properties`, offers the inputs.
      - |
        In the YAML, add this to `substitution_mappings`:

          properties:
            name: [db_name]
    solution:
      - { op: set, item: substitution, path: [properties, name], yaml: "[db_name]" }

  - title: Pass wires through
    text: |
      A wire to or from the store must end at a node inside. Each such mapping names that node, and one of its
      capabilities or requirements.

      A store offers `data`, a database endpoint, and can take a `disk`. Map each to the port inside that does
      the job.
    goals:
      - says: The capability `data` leads to the database's endpoint
        find: { sort: substitution, values: { capabilities/data: { has: database_endpoint } } }
      - says: The requirement `disk` leads to the machine's storage
        find: { sort: substitution, values: { requirements/disk: { has: local_storage } } }
      - says: There are no errors
        without: [errors]
    hints:
      - In Mappings, the fields `data` and `disk` offer the ports of every node. Look among those of `db` and `vm`.
      - |
        In the YAML, add this to `substitution_mappings`:

          capabilities:
            data: [db, database_endpoint]
          requirements:
            disk: [vm, local_storage]
    solution:
      - { op: set, item: substitution, path: [capabilities, data], yaml: "[db, database_endpoint]" }
      - { op: set, item: substitution, path: [requirements, disk], yaml: "[vm, local_storage]" }

  - title: Leave a node abstract
    text: |
      A node asks to be replaced by a topology with the directive `substitute`, as `orders` does in `shop.yaml`.
      The other directive, `select`, asks for a node that already exists.

      Substitution can nest. Leave it to another topology to build this one's `backup`.
    goals:
      - says: "`backup` is to be substituted"
        find: { name: backup, values: { directives/*: { is: substitute } } }
        without: [errors]
    hints:
      - Select `backup`. In the inspector, unfold `more` and `directives`, and click Add directive.
      - |
        In the YAML, add this to `backup`:

          directives: [substitute]
    solution:
      - { op: set, item: { node: backup }, path: [directives], yaml: "[substitute]" }
