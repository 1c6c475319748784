tosca_definitions_version: tosca_simple_yaml_1_2

metadata:
  template_name: This function

imports:
  - etsi_nfv_sol001_vnfd_types.yaml

node_types:
  example.nodes.Gateway:
    derived_from: tosca.nodes.nfv.VNF
    properties:
      descriptor_id: { type: string, default: 00000000-0000-4000-8000-000000000001 }
      descriptor_version: { type: string, default: "1.0" }
      provider: { type: string, default: Example }
      product_name: { type: string, default: Gateway }
      software_version: { type: string, default: "1.0" }
      vnfm_info: { type: list, entry_schema: { type: string }, default: ["etsivnfm:v2.6.1"] }
      flavour_id: { type: string, default: simple, constraints: [valid_values: [simple]] }
      flavour_description: { type: string, default: "" }
    requirements:
      - virtual_link_external:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
    interfaces:
      Vnflcm:
        type: tosca.interfaces.nfv.Vnflcm
