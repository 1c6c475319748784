tosca_definitions_version: tosca_simple_yaml_1_2

description: A firewall as a network function. Each imported topology is one way to deploy it.

imports:
  - firewall-types.yaml
  - firewall-small.yaml
  - firewall-redundant.yaml

topology_template:
  node_templates:
    firewall:
      type: example.nfv.Firewall
      properties:
        flavour_id: small
      requirements:
        - uplink: provider_net

    provider_net:
      type: tosca.nodes.network.Network
