# The NSD and PNFD types of ETSI GS NFV-SOL 001 V2.7.1 that differ from the version before.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_2
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.NsVirtualLinkQos:
    derived_from: tosca.datatypes.nfv.Qos
    properties: { priority: { type: integer, constraints: [greater_or_equal: 0], required: false } }
  tosca.datatypes.nfv.NsProfile:
    derived_from: tosca.datatypes.Root
    properties:
      ns_instantiation_level: { type: string, required: false }
      min_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      max_number_of_instances: { type: integer, constraints: [greater_or_equal: 0] }
      flavour_id: { type: string }
  tosca.datatypes.nfv.Mask:
    derived_from: tosca.datatypes.Root
    properties: { starting_point: { type: integer }, length: { type: integer }, value: { type: string } }
  tosca.datatypes.nfv.NsOperationAdditionalParameters: { derived_from: tosca.datatypes.Root }
  tosca.datatypes.nfv.NsMonitoringParameter:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      performance_metric:
        type: string
        constraints: [valid_values: [byte_incoming_sap, byte_outgoing_sap, packet_incoming_sap, packet_outgoing_sap, byte_incoming, byte_outgoing, packet_incoming, packet_outgoing]]
      collection_period: { type: scalar-unit.time, required: false }

interface_types:
  tosca.interfaces.nfv.Nslcm:
    derived_from: tosca.interfaces.Root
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
          occurrences: [0, 1]
      - internal_virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [1, 1]
  tosca.nodes.nfv.NfpPositionElement:
    description: The connection points at one step of a forwarding path
    derived_from: tosca.nodes.Root
    capabilities: { forwarding: { type: tosca.capabilities.nfv.Forwarding } }
    requirements:
      - profile_element:
          capability: tosca.capabilities.nfv.Forwarding
          relationship: tosca.relationships.nfv.ForwardTo
          occurrences: [1, 2]
  tosca.nodes.nfv.NfpPosition:
    description: One step of a forwarding path
    derived_from: tosca.nodes.Root
    properties: { forwarding_behaviour: { type: string, constraints: [valid_values: [all, lb, ff]], required: false } }
    capabilities: { forwarding: { type: tosca.capabilities.nfv.Forwarding } }
    requirements:
      - element:
          capability: tosca.capabilities.nfv.Forwarding
          node: tosca.nodes.nfv.NfpPositionElement
          relationship: tosca.relationships.nfv.ForwardTo
          occurrences: [1, UNBOUNDED]
  tosca.nodes.nfv.NFP:
    description: A path that traffic is forwarded along
    derived_from: tosca.nodes.Root
    requirements:
      - nfp_position:
          capability: tosca.capabilities.nfv.Forwarding
          node: tosca.nodes.nfv.NfpPosition
          relationship: tosca.relationships.nfv.ForwardTo
          occurrences: [1, UNBOUNDED]
  tosca.nodes.nfv.Forwarding:
    description: What carries traffic between a function and a link
    derived_from: tosca.nodes.Root
    capabilities:
      virtual_linkable: { type: tosca.capabilities.nfv.VirtualLinkable }
      forwarding: { type: tosca.capabilities.nfv.Forwarding, occurrences: [1, 2] }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo

group_types:
  tosca.groups.nfv.NsPlacementGroup:
    derived_from: tosca.groups.Root
    properties: { description: { type: string } }
    members: [tosca.nodes.nfv.VNF, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NS]
  tosca.groups.nfv.VNFFG:
    derived_from: tosca.groups.Root
    properties: { description: { type: string } }
    members: [tosca.nodes.nfv.NFP, tosca.nodes.nfv.VNF, tosca.nodes.nfv.PNF, tosca.nodes.nfv.NS, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NfpPositionElement]

policy_types:
  tosca.policies.nfv.NsAffinityRule:
    derived_from: tosca.policies.Placement
    properties: { scope: { type: string, constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop]] } }
    targets: [tosca.nodes.nfv.VNF, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NS, tosca.groups.nfv.NsPlacementGroup]
  tosca.policies.nfv.NsAntiAffinityRule:
    derived_from: tosca.policies.Placement
    properties: { scope: { type: string, constraints: [valid_values: [nfvi_node, zone, zone_group, nfvi_pop]] } }
    targets: [tosca.nodes.nfv.VNF, tosca.nodes.nfv.NsVirtualLink, tosca.nodes.nfv.NS, tosca.groups.nfv.NsPlacementGroup]
  tosca.policies.nfv.NsSecurityGroupRule:
    derived_from: tosca.policies.nfv.Abstract.SecurityGroupRule
    targets: [tosca.nodes.nfv.Sap]
  tosca.policies.nfv.NfpRule:
    derived_from: tosca.policies.Root
    properties:
      ether_destination_address: { type: string, required: false }
      ether_source_address: { type: string, required: false }
      ether_type: { type: string, constraints: [valid_values: [ipv4, ipv6]], required: false }
      vlan_tag: { type: list, entry_schema: { type: string }, required: false }
      protocol: { type: string, required: false }
      dscp: { type: string, required: false }
      source_port_range: { type: range, required: false, constraints: [in_range: [0, 65535]] }
      destination_port_range: { type: range, required: false, constraints: [in_range: [0, 65535]] }
      source_ip_address_prefix: { type: string, required: false }
      destination_ip_address_prefix: { type: string, required: false }
      extended_criteria: { type: list, entry_schema: { type: tosca.datatypes.nfv.Mask }, required: false }
    targets: [tosca.nodes.nfv.NFP]
  tosca.policies.nfv.NsMonitoring:
    derived_from: tosca.policies.Root
    properties:
      ns_monitoring_parameters:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.NsMonitoringParameter }
        constraints: [min_length: 1]
    targets: [tosca.nodes.nfv.NS]
  tosca.policies.nfv.VnfMonitoring:
    derived_from: tosca.policies.Root
    properties:
      vnf_monitoring_parameters:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VnfMonitoringParameter }
        constraints: [min_length: 1]
    targets: [tosca.nodes.nfv.VNF]
