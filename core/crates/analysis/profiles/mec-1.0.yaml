# The types of `tosca_simple_profile_for_mec_1_0_0`. The facts are tosca-parser's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_0
metadata: { template_name: MEC profile }

capability_types:
  tosca.capabilities.mec.VirtualLinkable: { derived_from: tosca.capabilities.network.Linkable }
  tosca.capabilities.mec.VirtualBindable: { derived_from: tosca.capabilities.network.Bindable }
  tosca.capabilities.mec.HA: { derived_from: tosca.capabilities.Root, valid_source_types: [tosca.nodes.mec.VDU] }
  tosca.capabilities.mec.HA.ActiveActive: { derived_from: tosca.capabilities.mec.HA }
  tosca.capabilities.mec.HA.ActivePassive: { derived_from: tosca.capabilities.mec.HA }
  tosca.capabilities.mec.Metric: { derived_from: tosca.capabilities.Root }
  tosca.capabilities.mec.Forwarder: { derived_from: tosca.capabilities.Root }

relationship_types:
  tosca.relationships.mec.VirtualLinksTo:
    derived_from: tosca.relationships.network.LinksTo
    valid_target_types: [tosca.capabilities.mec.VirtualLinkable]
  tosca.relationships.mec.VirtualBindsTo:
    derived_from: tosca.relationships.network.BindsTo
    valid_target_types: [tosca.capabilities.mec.VirtualBindable]
  tosca.relationships.mec.HA:
    derived_from: tosca.relationships.Root
    valid_target_types: [tosca.capabilities.mec.HA]
  tosca.relationships.mec.Monitor:
    derived_from: tosca.relationships.ConnectsTo
    valid_target_types: [tosca.capabilities.mec.Metric]
  tosca.relationships.mec.ForwardsTo:
    derived_from: tosca.relationships.root
    valid_target_types: [tosca.capabilities.mec.Forwarder]

node_types:
  tosca.nodes.mec.MEA:
    description: An application at the edge of a network
    derived_from: tosca.nodes.Root
    properties: { id: { type: string }, vendor: { type: string }, version: { type: version } }
    requirements:
      - virtualLink:
          capability: tosca.capabilities.mec.VirtualLinkable
          relationship: tosca.relationships.mec.VirtualLinksTo
          node: tosca.nodes.mec.VL
  tosca.nodes.mec.VDU:
    description: A virtual machine of a function
    derived_from: tosca.nodes.Compute
    capabilities:
      high_availability: { type: tosca.capabilities.mec.HA }
      virtualbinding: { type: tosca.capabilities.mec.VirtualBindable }
      monitoring_parameter: { type: tosca.capabilities.mec.Metric }
    requirements:
      - high_availability:
          capability: tosca.capabilities.mec.HA
          relationship: tosca.relationships.mec.HA
          node: tosca.nodes.mec.VDU
          occurrences: [0, 1]
  tosca.nodes.mec.CP:
    description: A connection point
    derived_from: tosca.nodes.network.Port
    properties: { type: { type: string, required: false } }
    requirements:
      - virtualLink:
          capability: tosca.capabilities.mec.VirtualLinkable
          relationship: tosca.relationships.mec.VirtualLinksTo
          node: tosca.nodes.mec.VL
      - virtualBinding:
          capability: tosca.capabilities.mec.VirtualBindable
          relationship: tosca.relationships.mec.VirtualBindsTo
          node: tosca.nodes.mec.VDU
    attributes: { address: { type: string } }
  tosca.nodes.mec.VL:
    description: A virtual link
    derived_from: tosca.nodes.network.Network
    properties: { vendor: { type: string } }
    capabilities: { virtual_linkable: { type: tosca.capabilities.mec.VirtualLinkable } }
  tosca.nodes.mec.VL.ELine:
    description: A link between two points
    derived_from: tosca.nodes.mec.VL
    capabilities: { virtual_linkable: { occurrences: 2 } }
  tosca.nodes.mec.VL.ELAN: { description: A link among many points, derived_from: tosca.nodes.mec.VL }
  tosca.nodes.mec.VL.ETree: { description: A link from one point to many, derived_from: tosca.nodes.mec.VL }
  tosca.nodes.mec.FP:
    description: A forwarding path
    derived_from: tosca.nodes.Root
    properties: { policy: { type: string, required: false } }
    requirements:
      - forwarder: { capability: tosca.capabilities.mec.Forwarder, relationship: tosca.relationships.mec.ForwardsTo }
