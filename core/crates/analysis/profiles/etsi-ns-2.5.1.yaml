# The NSD and PNFD types of ETSI GS NFV-SOL 001 V2.5.1.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_2
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.LocationInfo:
    derived_from: tosca.datatypes.Root
    properties:
      country_code: { type: string }
      civic_address_element:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.CivicAddressElement }
        required: false
  tosca.datatypes.nfv.CivicAddressElement:
    derived_from: tosca.datatypes.Root
    properties: { ca_type: { type: string }, ca_value: { type: string } }
  tosca.datatypes.nfv.ServiceAvailability:
    derived_from: tosca.datatypes.Root
    properties: { level: { type: string, constraints: [valid_values: [level1, level2, level3]] } }
  tosca.datatypes.nfv.NsVlProfile:
    derived_from: tosca.datatypes.Root
    properties:
      max_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      min_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      qos: { type: tosca.datatypes.nfv.NsVirtualLinkQos, required: false }
      service_availability: { type: tosca.datatypes.nfv.ServiceAvailability, required: false }
  tosca.datatypes.nfv.NsVirtualLinkQos:
    derived_from: tosca.datatypes.nfv.Qos
    properties: { priority: { type: integer, required: false } }

interface_types:
  tosca.interfaces.nfv.Nslcm:
    derived_from: tosca.interfaces.Root
    instantiate_start: {}
    instantiate: {}
    instantiate_end: {}
    terminate_start: {}
    terminate: {}
    terminate _end: {}
    update_start: {}
    update: {}
    update_end: {}
    scale_start: {}
    scale: {}
    scale _end: {}
    heal_start: {}
    heal: {}
    heal _end: {}

node_types:
  tosca.nodes.nfv.PNF:
    description: A physical network function
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string }
      function_description: { type: string }
      provider: { type: string }
      version: { type: string }
      descriptor_invariant_id: { type: string }
      name: { type: string }
      geographical_location_info: { type: tosca.datatypes.nfv.LocationInfo, required: false }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
  tosca.nodes.nfv.PnfExtCp:
    description: A connection point of a physical network function
    derived_from: tosca.nodes.nfv.Cp
    requirements:
      - external_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
  tosca.nodes.nfv.NS:
    description: A network service
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string }
      designer: { type: string }
      version: { type: string }
      name: { type: string }
      invariant_id: { type: string }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          node: tosca.nodes.nfv.NsVirtualLink
          occurrences: [0, 1]
    interfaces: { Nslcm: { type: tosca.interfaces.nfv.Nslcm } }
  tosca.nodes.nfv.Sap:
    description: A point of access to a network service
    derived_from: tosca.nodes.nfv.Cp
    requirements:
      - external_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
      - internal_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
  tosca.nodes.nfv.NsVirtualLink:
    description: A network between the functions of a service
    derived_from: tosca.nodes.Root
    properties:
      vl_profile: { type: tosca.datatypes.nfv.NsVlProfile }
      connectivity_type: { type: tosca.datatypes.nfv.ConnectivityType }
      test_access:
        type: list
        required: false
        entry_schema: { type: string, constraints: [valid_values: [passive_monitoring, active_loopback]] }
      description: { type: string, required: false }
    capabilities: { virtual_linkable: { type: tosca.capabilities.nfv.VirtualLinkable } }
