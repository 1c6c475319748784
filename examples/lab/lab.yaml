lesson: 2
title: A shop that survives
withhold_from: 3
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    imports:
      - shop-types.yaml

    topology_template:
      node_templates:
        shop:
          type: shop.Storefront
        orders:
          type: tosca.nodes.Database
          properties:
            name: orders
  shop-types.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.Storefront:
        derived_from: tosca.nodes.WebApplication
        description: The pages that customers see.
        requirements:
          - database:
              capability: tosca.capabilities.Endpoint.Database
              node: tosca.nodes.Database
              relationship: tosca.relationships.ConnectsTo
steps:
  - title: A home for the orders (10 min)
    text: |
      You will build a shop that **survives the loss of a machine**. Your answers are kept in this browser.

      The database `orders` has nowhere to run:

      1. Add a `DBMS` and a `Compute` node.
      2. Wire each `host` port to the layer below.
    goals:
      - says: "`orders` runs in a DBMS"
        find: { name: orders, edges: [{ requirement: host, to: { type: DBMS, as: dbms } }] }
      - says: That DBMS runs on a machine
        find: { same_as: dbms, edges: [{ requirement: host, to: { type: Compute, as: db_machine } }] }
    hints:
      - Drop a type *on* a node to host it there.
    solution:
      - { op: add_node, name: dbms, type: tosca.nodes.DBMS }
      - { op: add_node, name: db_vm, type: tosca.nodes.Compute }
      - { op: connect, source: orders, requirement: host, target: dbms }
      - { op: connect, source: dbms, requirement: host, target: db_vm }
    wrong:
      - says: the machine is under another DBMS
        answer:
          - { op: add_node, name: dbms, type: tosca.nodes.DBMS }
          - { op: add_node, name: spare, type: tosca.nodes.DBMS }
          - { op: add_node, name: db_vm, type: tosca.nodes.Compute }
          - { op: connect, source: orders, requirement: host, target: dbms }
          - { op: connect, source: spare, requirement: host, target: db_vm }

  - title: The web tier (10 min)
    text: |
      A busy storefront must not slow the database down. Host `shop` on a `WebServer`, and that on a **different**
      `Compute` node. Then connect the shop to its database.
    goals:
      - says: "`shop` runs on a different machine from `orders`"
        points: 2
        find:
          name: shop
          edges:
            - requirement: host
              to: { edges: [{ requirement: host, to: { type: Compute, other_than: db_machine, as: web_machine } }] }
      - says: "`shop` connects to `orders`"
        find: { name: shop, edges: [{ requirement: database, to: { name: orders } }] }
    solution:
      - { op: add_node, name: web_server, type: tosca.nodes.WebServer }
      - { op: add_node, name: web_vm, type: tosca.nodes.Compute }
      - { op: connect, source: shop, requirement: host, target: web_server }
      - { op: connect, source: web_server, requirement: host, target: web_vm }
      - { op: connect, source: shop, requirement: database, target: orders }
    wrong:
      - says: both tiers share a machine, and another stands idle
        answer:
          - { op: add_node, name: web_server, type: tosca.nodes.WebServer }
          - { op: add_node, name: idle, type: tosca.nodes.Compute }
          - { op: connect, source: shop, requirement: host, target: web_server }
          - { op: connect, source: web_server, requirement: host, target: db_vm }
          - { op: connect, source: shop, requirement: database, target: orders }

  - title: Size the machines (10 min)
    text: |
      From here on there are no solutions, and you may skip a step.

      A machine's size is in its capability `host`:

      - the database's needs 2 CPUs and 8 GB of memory;
      - the shop's needs 2 GB.
    goals:
      - says: The database's machine has 2 CPUs and 8 GB
        find:
          same_as: db_machine
          values:
            capabilities/host/properties/num_cpus: { at_least: 2 }
            capabilities/host/properties/mem_size: { at_least: 8 GB }
      - says: The shop's machine has 2 GB
        find: { same_as: web_machine, values: { capabilities/host/properties/mem_size: { at_least: 2 GB } } }
    hints:
      - Select a machine, and open **capabilities** in the inspector.
    solution:
      - { op: set_property, node: db_vm, capability: host, name: num_cpus, value: 2 }
      - { op: set_property, node: db_vm, capability: host, name: mem_size, value: 8 GB }
      - { op: set_property, node: web_vm, capability: host, name: mem_size, value: 2 GB }
    wrong:
      - says: the sizes are swapped
        answer:
          - { op: set_property, node: web_vm, capability: host, name: num_cpus, value: 2 }
          - { op: set_property, node: web_vm, capability: host, name: mem_size, value: 8 GB }
          - { op: set_property, node: db_vm, capability: host, name: mem_size, value: 2 GB }

  - title: Keep the data (10 min)
    text: |
      A machine's own disk goes with the machine. Add a `BlockStorage` of at least 50 GB, and attach it to the
      database's machine. The wire will ask where to mount it.
    goals:
      - says: The database's machine mounts a volume of 50 GB
        points: 2
        find:
          same_as: db_machine
          edges:
            - relationship: AttachesTo
              values: { properties/location: {} }
              to: { type: BlockStorage, values: { properties/size: { at_least: 50 GB } } }
    hints:
      - The machine's port is `local_storage`.
    solution:
      - { op: add_node, name: volume, type: tosca.nodes.Storage.BlockStorage }
      - { op: set_property, node: volume, name: name, value: orders }
      - { op: set_property, node: volume, name: size, value: 50 GB }
      - { op: connect, source: db_vm, requirement: local_storage, target: volume, properties: { location: /data } }

  - title: No password in the file (10 min)
    text: |
      A template is shared and kept in git, so a password must come from whoever deploys it.

      Add an input without a default, and let the `password` of `orders` read it:

      ```
      password:
        get_input: YOUR_INPUT
      ```
    goals:
      - says: The password of `orders` comes from an input
        find: { name: orders, values: { properties/password: { calls: get_input } } }
        without: [unknown-input, plain-password]
    hints:
      - The **ƒ** beside a field offers “Make this an input”.
    solution:
      - { op: add, item: { input: db_password }, value: { type: string } }
      - { op: set_property, node: orders, name: password, value: { get_input: db_password } }
    wrong:
      - says: the password is written out
        answer:
          - { op: set_property, node: orders, name: password, value: not-a-secret }

  - title: A type of your own (15 min)
    text: |
      The shop needs a cache, and TOSCA has no type for one.

      1. Under **Types**, derive `shop.Cache` from `SoftwareComponent`.
      2. Give it a property `port` with a default.
      3. Run one on any machine but the database's.
    goals:
      - says: "`shop.Cache` is software with a default `port`"
        points: 2
        find: { sort: node_type, name: shop.Cache, type: SoftwareComponent, values: { properties/port/default: {} } }
      - says: A cache runs apart from the database
        find: { type: shop.Cache, edges: [{ requirement: host, to: { type: Compute, other_than: db_machine } }] }
    solution:
      - op: add
        item: { node_type: shop.Cache }
        value:
          derived_from: tosca.nodes.SoftwareComponent
          properties: { port: { type: integer, default: 6379 } }
      - { op: add_node, name: cache, type: shop.Cache }
      - { op: connect, source: cache, requirement: host, target: web_vm }

  - title: Lose a machine (15 min)
    text: |
      The shop must stay open when its machine fails. **Either** way will do:

      - add a second `shop.Storefront` on a third machine, with the same database;
      - or set `min_instances` to 2 in the capability `scalable` of the shop's machine.
    goals:
      - says: The storefront runs on two machines
        points: 3
        any_of:
          - find:
              type: shop.Storefront
              edges:
                - { requirement: database, to: { name: orders } }
                - requirement: host
                  to: { edges: [{ requirement: host, to: { type: Compute, other_than: [db_machine, web_machine] } }] }
          - find: { same_as: web_machine, values: { capabilities/scalable/properties/min_instances: { at_least: 2 } } }
    solution:
      - { op: set_property, node: web_vm, capability: scalable, name: min_instances, value: 2 }
      - { op: set_property, node: web_vm, capability: scalable, name: max_instances, value: 4 }
    wrong:
      - says: the second storefront shares the first one's server
        answer:
          - { op: add_node, name: shop_2, type: shop.Storefront }
          - { op: connect, source: shop_2, requirement: host, target: web_server }
          - { op: connect, source: shop_2, requirement: database, target: orders }

  - title: Say where it is (10 min)
    text: |
      Whoever deploys the shop wants its address. Add an output that reads an attribute of the shop's machine, and
      mend what is left under **Problems**. Then **Hand in**.

      The [specification](https://docs.oasis-open.org/tosca/TOSCA-Simple-Profile-YAML/v1.3/) lists each type's attributes.
    goals:
      - says: An output reads an attribute
        find: { sort: output, values: { value: { calls: get_attribute } } }
      - says: The shop is hosted, and nothing has an error
        points: 2
        find: { name: shop, edges: [{ requirement: host }] }
        without: [errors]
    solution:
      - { op: add, item: { output: address }, value: { value: { get_attribute: [web_vm, public_address] } } }
