# The common and VNFD types of ETSI GS NFV-SOL 001 V2.6.1 that differ from the version before.
# The facts are ETSI's; the descriptions are ours.
tosca_definitions_version: tosca_simple_yaml_1_2
metadata: { template_name: ETSI SOL001 }

data_types:
  tosca.datatypes.nfv.SwImageData:
    derived_from: tosca.datatypes.Root
    properties:
      name: { type: string }
      version: { type: string }
      checksum: { type: tosca.datatypes.nfv.ChecksumData }
      container_format: { type: string, constraints: [valid_values: [aki, ami, ari, bare, docker, ova, ovf]] }
      disk_format: { type: string, constraints: [valid_values: [aki, ami, ari, iso, qcow2, raw, vdi, vhd, vhdx, vmdk]] }
      min_disk: { type: scalar-unit.size, constraints: [greater_or_equal: 0 B] }
      min_ram: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 B] }
      size: { type: scalar-unit.size }
      operating_system: { type: string, required: false }
      supported_virtualisation_environments: { type: list, required: false, entry_schema: { type: string } }
  tosca.datatypes.nfv.VirtualBlockStorageData:
    derived_from: tosca.datatypes.Root
    properties:
      size_of_storage: { type: scalar-unit.size, constraints: [greater_or_equal: 0 B] }
      vdu_storage_requirements: { type: map, required: false, entry_schema: { type: string } }
      rdma_enabled: { type: boolean, required: false, default: false }
  tosca.datatypes.nfv.VirtualObjectStorageData:
    derived_from: tosca.datatypes.Root
    properties:
      max_size_of_storage: { type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 B] }
  tosca.datatypes.nfv.VirtualFileStorageData:
    derived_from: tosca.datatypes.Root
    properties:
      size_of_storage: { type: scalar-unit.size, constraints: [greater_or_equal: 0 B] }
      file_system_protocol: { type: string }
  tosca.datatypes.nfv.ChecksumData:
    derived_from: tosca.datatypes.Root
    properties:
      algorithm: { type: string, constraints: [valid_values: [sha-224, sha-256, sha-384, sha-512]] }
      hash: { type: string }

capability_types:
  tosca.capabilities.nfv.VirtualLinkable: { derived_from: tosca.capabilities.Node }

node_types:
  tosca.nodes.nfv.VNF:
    description: "A virtual network function, as its descriptor presents it"
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: { type: string }
      descriptor_version: { type: string }
      provider: { type: string }
      product_name: { type: string }
      software_version: { type: string }
      product_info_name: { type: string, required: false }
      product_info_description: { type: string, required: false }
      vnfm_info:
        type: list
        entry_schema:
          type: string
          constraints: [pattern: "(^etsivnfm:v[0-9]?[0-9]\\.[0-9]?[0-9]\\.[0-9]?[0-9]$)|(^[0-9]+:[a-zA-Z0-9.-]+$)"]
      localization_languages: { type: list, required: false, entry_schema: { type: string } }
      default_localization_language: { type: string, required: false }
      lcm_operations_configuration: { type: tosca.datatypes.nfv.VnfLcmOperationsConfiguration, required: false }
      monitoring_parameters:
        type: list
        entry_schema: { type: tosca.datatypes.nfv.VnfMonitoringParameter }
        required: false
      flavour_id: { type: string }
      flavour_description: { type: string }
      vnf_profile: { type: tosca.datatypes.nfv.VnfProfile, required: false }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
    interfaces: { Vnflcm: { type: tosca.interfaces.nfv.Vnflcm } }
  tosca.nodes.nfv.VduCp:
    description: A network port of a virtual machine
    derived_from: tosca.nodes.nfv.Cp
    properties:
      bitrate_requirement: { type: integer, required: false, constraints: [greater_or_equal: 0] }
      virtual_network_interface_requirements:
        type: list
        required: false
        entry_schema: { type: tosca.datatypes.nfv.VirtualNetworkInterfaceRequirements }
      order: { type: integer, required: false, constraints: [greater_or_equal: 0] }
      vnic_type: { type: string, required: false, constraints: [valid_values: [normal, virtio, direct-physical]] }
    requirements:
      - virtual_link:
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [0, 1]
      - virtual_binding:
          capability: tosca.capabilities.nfv.VirtualBindable
          relationship: tosca.relationships.nfv.VirtualBindsTo
          node: tosca.nodes.nfv.Vdu.Compute
          occurrences: [0, 1]

policy_types:
  tosca.policies.nfv.InstantiationLevels:
    derived_from: tosca.policies.Root
    properties:
      levels:
        type: map
        entry_schema: { type: tosca.datatypes.nfv.InstantiationLevel }
        constraints: [min_length: 1]
      default_level: { type: string, required: false }
  tosca.policies.nfv.VduInstantiationLevels:
    derived_from: tosca.policies.Root
    properties:
      levels: { type: map, entry_schema: { type: tosca.datatypes.nfv.VduLevel }, constraints: [min_length: 1] }
    targets: [tosca.nodes.nfv.Vdu.Compute]
  tosca.policies.nfv.VirtualLinkInstantiationLevels:
    derived_from: tosca.policies.Root
    properties:
      levels:
        type: map
        entry_schema: { type: tosca.datatypes.nfv.VirtualLinkBitrateLevel }
        constraints: [min_length: 1]
    targets: [tosca.nodes.nfv.VnfVirtualLink]
  tosca.policies.nfv.ScalingAspects:
    derived_from: tosca.policies.Root
    properties:
      aspects: { type: map, entry_schema: { type: tosca.datatypes.nfv.ScalingAspect }, constraints: [min_length: 1] }
  tosca.policies.nfv.VduScalingAspectDeltas:
    derived_from: tosca.policies.Root
    properties:
      aspect: { type: string }
      deltas: { type: map, entry_schema: { type: tosca.datatypes.nfv.VduLevel }, constraints: [min_length: 1] }
    targets: [tosca.nodes.nfv.Vdu.Compute]
  tosca.policies.nfv.VirtualLinkBitrateScalingAspectDeltas:
    derived_from: tosca.policies.Root
    properties:
      aspect: { type: string }
      deltas:
        type: map
        entry_schema: { type: tosca.datatypes.nfv.VirtualLinkBitrateLevel }
        constraints: [min_length: 1]
    targets: [tosca.nodes.nfv.VnfVirtualLink]
