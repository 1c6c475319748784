lesson: 1
title: Groups, policies and placement
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    policy_types:
      shop.Autoscale:
        derived_from: tosca.policies.Scaling
        description: Adds machines under load
        properties:
          max_instances:
            type: integer
      shop.Region:
        derived_from: tosca.policies.Placement
        description: Keeps its targets in one region
        properties:
          region:
            type: string
            constraints:
              - valid_values: [north, south]

    topology_template:
      node_templates:
        web_vm:
          type: tosca.nodes.Compute
        api_vm:
          type: tosca.nodes.Compute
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
steps:
  - title: Make a group
    text: |
      A `group` gives one name to several nodes, so that a rule can speak of them together. It adds no
      relationship between them.

      Make a group named `front`, of type `tosca.groups.Root`, whose members are `web_vm` and `api_vm`.
    goals:
      - says: "`front` holds `web_vm` and `api_vm`"
        find: { sort: group, name: front, covers: [{ name: web_vm }, { name: api_vm }] }
        without: [errors]
      - says: It holds nothing of the database
        find:
          sort: group
          name: front
          covers: [{ name: db_vm, count: 0 }, { name: dbms, count: 0 }, { name: db, count: 0 }]
    hints:
      - Click the background. In the Outline, unfold `groups` and click Add group. Then click Add member for each.
      - |
        In the YAML, add this in line with `node_templates`:

          groups:
            front:
              type: tosca.groups.Root
              members: [web_vm, api_vm]
    solution:
      - { op: add, item: { group: front }, yaml: "type: tosca.groups.Root\nmembers: [web_vm, api_vm]" }

  - title: Apply a policy
    text: |
      A `policy` is a rule about how the service is run, such as when it scales. Its `targets` are nodes or
      groups. The standard policy types have no properties, so this file derives two of its own.

      Add a `shop.Autoscale` policy that lets the `front` machines grow to 5 instances.
    goals:
      - says: An Autoscale policy covers the front, and not `db_vm`
        find:
          sort: policy
          type: shop.Autoscale
          covers: [{ name: web_vm }, { name: api_vm }, { name: db_vm, count: 0 }]
      - says: Its `max_instances` is 5
        find: { sort: policy, type: shop.Autoscale, values: { properties/max_instances: { is: 5 } } }
        without: [errors]
    hints:
      - In the Outline, unfold `policies` and click Add policy. Then click Add target, and set the property.
      - |
        Policies are a list. Add this in line with `groups`:

          policies:
            - grow:
                type: shop.Autoscale
                targets: [front]
                properties:
                  max_instances: 5
    solution:
      - op: add
        item: { policy: grow }
        yaml: "type: shop.Autoscale\ntargets: [front]\nproperties:\n  max_instances: 5"

  - title: Say where it runs
    text: |
      A `placement` policy says where its targets run. Software is wherever its host is, so placing one node
      places its whole stack.

      The orders must stay in the `north`. Place `db` there with a `shop.Region` policy. Then select `db_vm`,
      and read where it runs and why.
    goals:
      - says: "`db` runs in `north`"
        find: { name: db, location: north }
        without: [errors]
    hints:
      - Add a policy as before, and set its `region`. Its target can be `db`, `dbms` or `db_vm`.
      - |
        In the YAML, add this to `policies`:

          - keep_orders:
              type: shop.Region
              targets: [db]
              properties:
                region: north
    solution:
      - op: add
        item: { policy: keep_orders }
        yaml: "type: shop.Region\ntargets: [db]\nproperties:\n  region: north"

  - title: Two regions
    text: |
      The customers are in the `south`. Place the front there, and leave the database where it is.

      Then click “Group by location” above the canvas to see the result.
    goals:
      - says: "`web_vm` runs in `south`"
        find: { name: web_vm, location: south }
      - says: "`api_vm` runs in `south`"
        find: { name: api_vm, location: south }
      - says: "`db` still runs in `north`"
        find: { name: db, location: north }
        without: [errors]
    hints:
      - A policy has one `region`, so you need a second one.
      - Add a `shop.Region` policy whose target is `front` and whose `region` is `south`.
    solution:
      - op: add
        item: { policy: near_customers }
        yaml: "type: shop.Region\ntargets: [front]\nproperties:\n  region: south"
