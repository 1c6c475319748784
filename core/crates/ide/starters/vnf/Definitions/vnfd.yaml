tosca_definitions_version: tosca_simple_yaml_1_2

description: A network function as its operator sees it. Each imported flavour is one way to deploy it.

imports:
  - etsi_nfv_sol001_vnfd_types.yaml
  - types.yaml
  - flavour_simple.yaml

topology_template:
  inputs:
    selected_flavour:
      type: string
      default: simple

  node_templates:
    VNF:
      type: example.nodes.Gateway
      properties:
        # No two packages of an orchestrator may share this, so make a new UUID.
        descriptor_id: 00000000-0000-4000-8000-000000000001
        descriptor_version: "1.0"
        provider: Example
        product_name: Gateway
        software_version: "1.0"
        vnfm_info: ["etsivnfm:v2.6.1"]
        flavour_id: { get_input: selected_flavour }
