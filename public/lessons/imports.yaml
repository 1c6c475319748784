lesson: 1
title: Imports and profiles
files:
  service.yaml: |
    tosca_definitions_version: tosca_2_0

    imports:
      - profile: com.example.cloud:1.0
        namespace: cloud

    service_template:
      node_templates:
        server:
          type: cloud:Server
  shop.yaml: |
    tosca_definitions_version: tosca_2_0

    node_types:
      Storefront:
        description: The pages that customers see
      Cache:
        description: The shop's own cache of pages
  cloud-1.0.yaml: |
    tosca_definitions_version: tosca_2_0
    profile: com.example.cloud:1.0

    node_types:
      Server:
        description: A machine in the cloud
      Cache:
        description: A cache that the cloud runs for you
  cloud-1.1.yaml: |
    tosca_definitions_version: tosca_2_0
    profile: com.example.cloud:1.1

    node_types:
      Server:
        description: A machine in the cloud
      Cache:
        description: A cache that the cloud runs for you
      Queue:
        description: Holds messages until they are read
steps:
  - title: Import a file
    text: |
      Types that several templates use go in a file of their own, and each template lists that file under
      `imports`. This lesson is in TOSCA 2.0, which has no built-in node types: all are defined or imported.

      Look at `shop.yaml` under Files. Import it, and add a node of its type `Storefront`.
    goals:
      - says: "`shop.yaml` is imported"
        find: { sort: node_type, type: Storefront, values: { description: { is: The pages that customers see } } }
      - says: There is a Storefront node
        find: { type: Storefront }
        without: [errors]
    hints:
      - Click “Import shop.yaml” at the end of the list of types. `Storefront` then appears in that list.
      - |
        In `service.yaml`, add this to `imports`:

          - shop.yaml

        And this to `node_templates`:

          front:
            type: Storefront
    solution:
      - { op: set, item: file, path: [imports, 1], value: shop.yaml }
      - { op: add_node, name: front, type: Storefront }

  - title: Namespaces
    text: |
      Both imports define a `Cache`. They do not clash, because the first has a `namespace`: its types are
      written with that prefix, as in `cloud:Server`. You choose the prefix. Version 1.3 calls it
      `namespace_prefix`.

      Add the cloud's cache, not the shop's.
    goals:
      - says: There is a node of the cloud's Cache type
        find: { type: "cloud:Cache" }
        without: [errors]
    hints:
      - The list of types has a heading for each namespace. Click the `Cache` under `cloud`.
      - |
        In the YAML, add this node:

          cache:
            type: cloud:Cache
    solution:
      - { op: add_node, name: cache, type: "cloud:Cache" }

  - title: Profiles
    text: |
      A `profile` is a library of types that gives itself a name, often with a version in it. You import it by
      that name, not by a path, and the orchestrator finds the files.

      Version 1.1 of the cloud's profile adds a `Queue`. Change the first import to `com.example.cloud:1.1`,
      and add a queue.
    goals:
      - says: The profile `com.example.cloud:1.1` is imported
        find: { sort: file, values: { imports/*/profile: { is: "com.example.cloud:1.1" } } }
      - says: There is a Queue node
        find: { type: Queue }
        without: [errors]
    hints:
      - Click the background. In the Outline, unfold `this file`, `imports` and `import 1`, and edit `profile`.
      - |
        In the YAML, change the `1.0` of the import to `1.1`, and add this node:

          queue:
            type: cloud:Queue
    solution:
      - { replace: "com.example.cloud:1.0", with: "com.example.cloud:1.1" }
      - { op: add_node, name: queue, type: "cloud:Queue" }
