tosca_definitions_version: tosca_simple_yaml_1_2

imports:
  - firewall-types.yaml

topology_template:
  substitution_mappings:
    node_type: example.nfv.Firewall
    properties:
      flavour_id: small
    requirements:
      uplink: [outside, link]

  node_templates:
    filter:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: { num_cpus: 2, mem_size: 4 GB }

    outside:
      type: tosca.nodes.network.Port
      requirements:
        - binding: filter
