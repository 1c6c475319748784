# The NSD and PNFD types of ETSI GS NFV-SOL 001 V3.3.1 that differ from the version before.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_3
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
      geographic_coordinates: { type: tosca.datatypes.nfv.GeographicCoordinates, required: false }
  tosca.datatypes.nfv.GeographicCoordinates:
    derived_from: tosca.datatypes.Root
    properties:
      latitude_uncertainty: { type: string, required: false }
      latitude: { type: string }
      longitude_uncertainty: { type: string, required: false }
      longitude: { type: string }
      altitude_type: { type: string }
      altitude_uncertainty: { type: string, required: false }
      altitude: { type: string }
  tosca.datatypes.nfv.NsVlProfile:
    derived_from: tosca.datatypes.Root
    properties:
      max_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      min_bitrate_requirements: { type: tosca.datatypes.nfv.LinkBitrateRequirements }
      qos: { type: tosca.datatypes.nfv.NsVirtualLinkQos, required: false }
      service_availability_level: { type: integer, required: false, constraints: [greater_or_equal: 1] }

interface_types:
  tosca.interfaces.nfv.Nslcm:
    derived_from: tosca.interfaces.Root
    operations:
      instantiate_start: {}
      instantiate: {}
      instantiate_end: {}
      terminate_start: {}
      terminate: {}
      terminate_end: {}
      update_start: {}
      update: {}
      update_end: {}
      scale_start: {}
      scale: {}
      scale_end: {}
      heal_start: {}
      heal: {}
      heal_end: {}

node_types:
  tosca.nodes.nfv.PnfExtCp:
    description: A connection point of a physical network function
    derived_from: tosca.nodes.nfv.Cp
    requirements:
      - external_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
  tosca.nodes.nfv.NS:
    description: A network service
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string }
      designer: { type: string }
      version: { type: string }
      name: { type: string }
      invariant_id: { type: string }
      flavour_id: { type: string }
      ns_profile: { type: tosca.datatypes.nfv.NsProfile, required: false }
      service_availability_level: { type: integer, required: false, constraints: [greater_or_equal: 1] }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          node: tosca.nodes.nfv.NsVirtualLink
          occurrences: [0, 1]
    interfaces: { Nslcm: { type: tosca.interfaces.nfv.Nslcm } }

policy_types:
  tosca.policies.nfv.PnfSecurityGroupRule:
    derived_from: tosca.policies.nfv.Abstract.SecurityGroupRule
    targets: [tosca.nodes.nfv.PnfExtCp]
  tosca.policies.nfv.NsAffinityRule:
    derived_from: tosca.policies.Placement
    properties:
      scope:
        type: string
        constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop, network_link_and_node]]
    targets: [tosca.nodes.nfv.VNF, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NS, tosca.groups.nfv.NsPlacementGroup]
  tosca.policies.nfv.NsAntiAffinityRule:
    derived_from: tosca.policies.Placement
    properties:
      scope:
        type: string
        constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop, network_link_and_node]]
    targets: [tosca.nodes.nfv.VNF, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NS, tosca.groups.nfv.NsPlacementGroup]
