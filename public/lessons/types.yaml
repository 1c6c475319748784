lesson: 1
title: Your own types
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.App:
        derived_from: tosca.nodes.SoftwareComponent
        description: Takes orders

    topology_template:
      node_templates:
        vm:
          type: tosca.nodes.Compute
        app:
          type: shop.App
          requirements:
            - host: vm
steps:
  - title: Derive a node type
    text: |
      The shop needs a cache, and TOSCA has no type for one. Make your own from the nearest that there is:
      `derived_from` gives it all that its parent has, here a `host` requirement and the Standard operations.

      Define the node type `shop.Cache`, derived from `SoftwareComponent`.
    goals:
      - says: "`shop.Cache` is a kind of SoftwareComponent"
        find: { sort: node_type, name: shop.Cache, type: SoftwareComponent }
        without: [errors]
    hints:
      - Choose Types above the canvas, and click Add node type.
      - |
        In the YAML, add this under `node_types`:

          shop.Cache:
            derived_from:
              SoftwareComponent
    solution:
      - { op: add, item: { node_type: shop.Cache }, value: { derived_from: tosca.nodes.SoftwareComponent } }

  - title: Define a property
    text: |
      In a node template, `properties` holds values. In a type it holds definitions: each has a `type`, such as
      `string`, `integer`, `boolean` or `list`.

      Give `shop.Cache` a property `memory` of type `scalar-unit.size`, with any default.
    goals:
      - says: "`memory` is a size"
        find: { sort: node_type, name: shop.Cache, values: { properties/memory/type: { is: scalar-unit.size } } }
      - says: It has a default that is a size
        find: { sort: node_type, name: shop.Cache, values: { properties/memory/default: {} } }
        without: [errors]
    hints:
      - With `Cache` chosen in Types, click Add property in the inspector. Then unfold the new property.
      - |
        In the YAML, add this to `shop.Cache`:

          properties:
            memory:
              type: scalar-unit.size
              default: 256 MB
    solution:
      - op: set
        item: { node_type: shop.Cache }
        path: [properties, memory]
        value: { type: scalar-unit.size, default: 256 MB }

  - title: Offer a capability
    text: |
      Capabilities have types too. With one of your own, a node can ask for a cache and not just for anything
      that listens on a port.

      Define the capability type `shop.Caching`, derived from `Endpoint`. Then give `shop.Cache` a capability
      of that type, with a name of your choice.
    goals:
      - says: "`shop.Caching` is a kind of Endpoint"
        find: { sort: capability_type, name: shop.Caching, type: Endpoint }
      - says: "`shop.Cache` offers it"
        find: { sort: node_type, name: shop.Cache, values: { capabilities/*/type: { is: shop.Caching } } }
        without: [errors]
    hints:
      - In Types, click Add capability type. Then choose `Cache`, unfold `capabilities` and click Add capability.
      - |
        In the YAML, add this above `node_types`:

          capability_types:
            shop.Caching:
              derived_from: Endpoint

        And this to `shop.Cache`:

          capabilities:
            caching: shop.Caching
    solution:
      - { op: add, item: { capability_type: shop.Caching }, value: { derived_from: tosca.capabilities.Endpoint } }
      - { op: set, item: { node_type: shop.Cache }, path: [capabilities, caching], value: { type: shop.Caching } }

  - title: Require it
    text: |
      A requirement's definition names the `capability` type that it needs, and the `relationship` that it makes.
      If it names no node type, any node that offers the capability will do.

      Give `shop.App` a requirement `cache`, for `shop.Caching`, by `ConnectsTo`.
    goals:
      - says: "`cache` needs `shop.Caching`"
        find: { sort: node_type, name: shop.App, values: { requirements/cache/capability: { is: shop.Caching } } }
      - says: Its relationship is ConnectsTo
        find: { sort: node_type, name: shop.App, values: { requirements/cache/relationship/type: { is: ConnectsTo } } }
        without: [errors]
    hints:
      - In Types, choose `App`, unfold `requirements` and click Add requirement. Unfold it to set `relationship`.
      - |
        In the YAML, add this to `shop.App`:

          requirements:
            - cache:
                capability: shop.Caching
                relationship: ConnectsTo
    solution:
      - op: set
        item: { node_type: shop.App }
        path: [requirements, cache]
        value: { capability: shop.Caching, relationship: tosca.relationships.ConnectsTo }

  - title: Use your type
    text: |
      Choose Topology above the canvas. `Cache` is in the list of types, and `app` has a new port. Your types
      are checked and wired by the same rules as the standard ones.

      Add a cache, host it, and connect `app` to it.
    goals:
      - says: A `shop.Cache` node runs on a machine
        find: { type: shop.Cache, edges: [{ requirement: host, to: { type: Compute } }] }
      - says: "`app` connects to it"
        find: { name: app, edges: [{ requirement: cache, to: { type: shop.Cache } }] }
        without: [errors]
    hints:
      - Drag `Cache` from the list onto `vm`. Then drag from the `cache` port of `app` to the new node.
      - |
        In the YAML, add `- cache: my_cache` to the requirements of `app`, and this node:

          my_cache:
            type: shop.Cache
            requirements:
              - host: vm
    solution:
      - { op: add_node, name: my_cache, type: shop.Cache }
      - { op: connect, source: my_cache, requirement: host, target: vm }
      - { op: connect, source: app, requirement: cache, target: my_cache }
