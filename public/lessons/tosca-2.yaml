lesson: 1
title: What changed in 2.0
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    node_types:
      shop.App:
        derived_from: tosca.nodes.SoftwareComponent
        properties:
          threads:
            type: integer
            default: 1
            constraints:
              - greater_than: 0
          retries:
            type: integer
            default: 3
        requirements:
          - mirror:
              capability: tosca.capabilities.Endpoint
              relationship: tosca.relationships.ConnectsTo
              occurrences: [0, 1]

    topology_template:
      inputs:
        cpus:
          type: integer
          default: 2
      node_templates:
        vm:
          type: tosca.nodes.Compute
          capabilities:
            host:
              properties:
                num_cpus: { get_input: cpus }
        app:
          type: shop.App
          requirements:
            - host: vm
steps:
  - title: Convert a file
    text: |
      TOSCA 2.0 keeps the ideas that you know. The standard types have left the language for a profile that you
      import, and `topology_template` is now `service_template`.

      Choose Edit › Convert to TOSCA 2.0. View › Compare with the opened version then shows what changed.
    goals:
      - says: The file is TOSCA 2.0, without errors
        dialect: tosca_2_0
        without: [errors]
      - says: "`app` is still hosted on `vm`"
        find: { name: app, type: shop.App, edges: [{ requirement: host, to: { name: vm } }] }
    hints:
      - Changing the first line is not enough. Try it and read Problems, then undo.
      - Press Ctrl+K, type `convert`, and choose Convert to TOSCA 2.0.
    solution:
      - { convert: tosca_2_0 }

  - title: Functions and paths
    text: |
      A function's name now starts with `$`, as in `$get_input`. `$get_property` takes a path through the graph,
      in which `CAPABILITY` and `RELATIONSHIP` mark the steps:

        [NODE, CAPABILITY, CAP, NAME]

      Set the `threads` of `app` to the `num_cpus` of the `host` capability of `vm`.
    goals:
      - says: "`threads` reads `num_cpus` by `$get_property`"
        find: { name: app, values: { properties/threads: { calls: get_property, has: num_cpus } } }
        without: [errors]
    hints:
      - Select `app`, click the function button beside `threads`, and search for `num_cpus`.
      - |
        In the YAML, add this to `app`:

          properties:
            threads:
              $get_property:
                [vm, CAPABILITY, host,
                 num_cpus]
    solution:
      - { op: set_property, node: app, name: threads, yaml: "{ $get_property: [vm, CAPABILITY, host, num_cpus] }" }

  - title: Validation
    text: |
      `constraints` have become `validation`: one function that must be true, in which `$value` is the value to
      test. `$and`, `$or` and `$not` combine tests. See what became of the constraint on `threads`.

      In `shop.App`, use `$less_or_equal` to allow at most 5 `retries`.
    goals:
      - says: "`retries` is validated to be 5 or less"
        find:
          sort: node_type
          name: shop.App
          values: { properties/retries/validation: { calls: less_or_equal, has: "5" } }
        without: [errors]
      - says: The test is about `$value`
        find: { sort: node_type, name: shop.App, values: { properties/retries/validation: { calls: value } } }
    hints:
      - Choose Types above the canvas. In the inspector, unfold `retries` and fill in `validation`.
      - |
        In the field, type `{ $less_or_equal: [$value, 5] }`. Or add this to `retries` in the YAML:

          validation:
            $less_or_equal: [$value, 5]
    solution:
      - op: set
        item: { node_type: shop.App }
        path: [properties, retries, validation]
        yaml: "{ $less_or_equal: [$value, 5] }"

  - title: Counting
    text: |
      A requirement's `occurrences` are now its `count_range`. Mind the default: it was exactly one, and is now
      any number, none included. A node template can also have a `count`, to make several nodes from it.

      Let a `shop.App` have from 0 to 3 of its `mirror` requirement.
    goals:
      - says: "`mirror` may be filled 0 to 3 times"
        find: { sort: node_type, name: shop.App, values: { requirements/mirror/count_range: { is: [0, 3] } } }
        without: [errors]
    hints:
      - In Types, unfold `requirements` and `mirror` in the inspector.
      - Change its `count_range` to `[0, 3]`.
    solution:
      - { op: set, item: { node_type: shop.App }, path: [requirements, mirror, count_range], yaml: "[0, 3]" }
