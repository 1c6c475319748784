tosca_definitions_version: tosca_simple_yaml_1_2

imports:
  - firewall-types.yaml

topology_template:
  substitution_mappings:
    node_type: example.nfv.Firewall
    properties:
      flavour_id: redundant
    requirements:
      uplink: [outside, link]

  node_templates:
    active:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: { num_cpus: 2, mem_size: 4 GB }

    active_sync:
      type: tosca.nodes.network.Port
      requirements:
        - binding: active
        - link: sync_net

    standby:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: { num_cpus: 2, mem_size: 4 GB }

    standby_sync:
      type: tosca.nodes.network.Port
      requirements:
        - binding: standby
        - link: sync_net

    sync_net:
      type: tosca.nodes.network.Network

    outside:
      type: tosca.nodes.network.Port
      requirements:
        - binding: active
