lesson: 1
title: Requirements and capabilities
files:
  service.yaml: |
    tosca_definitions_version: tosca_simple_yaml_1_3

    topology_template:
      node_templates:
        vm:
          type: tosca.nodes.Compute
        dbms:
          type: tosca.nodes.DBMS
        db:
          type: tosca.nodes.Database
          properties:
            name: orders
        shop:
          type: tosca.nodes.WebApplication
steps:
  - title: Fill a requirement
    text: |
      A `requirement` is what a node needs from another; a `capability` is what it offers. Requirements are
      the ports under a box, and capabilities those above it. An amber port is still to be filled.

      `dbms` needs a `host`. Drag from that port to `vm`.
    goals:
      - says: "`dbms` is hosted on `vm`"
        find: { name: dbms, edges: [{ requirement: host, to: { name: vm } }] }
    hints:
      - You can also select `dbms`, and click `vm` after “Connect it to” in the inspector.
      - |
        In the YAML, add this to `dbms`:

          requirements:
            - host: vm
    solution:
      - { op: connect, source: dbms, requirement: host, target: vm }

  - title: Not everything fits
    text: |
      A requirement names the type of capability that it needs, and often a type of node too. Types that
      derive from those fit as well.

      Drag from the `host` port of `db`, and hold the wire over `vm` to read why it does not fit. Then drop it
      on a node that does.
    goals:
      - says: "`db` has a host that fits"
        find: { name: db, edges: [{ requirement: host, to: { type: DBMS } }] }
        without: [errors]
    hints:
      - The nodes that fit light up while you drag. Afterwards, select the wire and open “Why do these fit?”.
      - "A Database lives in a DBMS, so its requirement is `- host: dbms`."
    solution:
      - { op: connect, source: db, requirement: host, target: dbms }

  - title: Follow the needs
    text: |
      Nothing here can host `shop`. Drop its `host` wire on the background, and the designer offers the types
      that can.

      The new node has a need of its own. Go on until `shop` stands on a machine.
    goals:
      - says: "`shop` has a host that fits"
        find: { name: shop, edges: [{ requirement: host }] }
      - says: That host runs on a machine
        find:
          name: shop
          edges: [{ requirement: host, to: { edges: [{ requirement: host, to: { type: Compute } }] } }]
      - says: No mandatory requirement is open
        without: [open-requirement, errors]
    hints:
      - A WebApplication runs on a WebServer, and a WebServer on a Compute node.
      - Select `shop`, and click “Complete this node…” in the inspector.
    solution:
      - { op: add_node, name: web_server, type: tosca.nodes.WebServer }
      - { op: connect, source: shop, requirement: host, target: web_server }
      - { op: connect, source: web_server, requirement: host, target: vm }

  - title: One host only
    text: |
      A requirement's `occurrences` say how often it may be filled. Unless the type says otherwise, that is
      exactly once, so a node has one host.

      Add a Compute node named `db_vm`, and move `dbms` to it.
    goals:
      - says: "`dbms` is hosted on `db_vm`, and on nothing else"
        find: { name: dbms, edges: [{ requirement: host, to: { name: db_vm, type: Compute } }] }
        without: [errors]
      - says: "`vm` is still there"
        find: { name: vm }
    hints:
      - Add and name the machine. Then select the wire from `dbms` to `vm`, and click “Rewire…” in the inspector.
      - "In the YAML of `dbms`, change `host: vm` to `host: db_vm`."
    solution:
      - { op: add_node, name: db_vm, type: tosca.nodes.Compute }
      - { op: connect, source: dbms, requirement: host, target: db_vm, replace: true }
