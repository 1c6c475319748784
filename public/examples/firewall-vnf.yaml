tosca_definitions_version: tosca_simple_yaml_1_2

description: A firewall as a network function. Each imported topology is one way to deploy it.

imports:
  - etsi_nfv_sol001_vnfd_types.yaml
  - firewall-types.yaml
  - firewall-small.yaml
  - firewall-redundant.yaml

topology_template:
  node_templates:
    firewall:
      type: example.nfv.Firewall
      properties:
        descriptor_id: 00000000-0000-4000-8000-000000000002
        descriptor_version: "1.0"
        provider: Example
        product_name: Firewall
        software_version: "1.0"
        vnfm_info: ["etsivnfm:v2.6.1"]
        flavour_id: small
