# Locations, as Apache Brooklyn's TOSCA support proposed them. The names are Brooklyn's; the descriptions are ours.
# A 1.x file sees these types when it imports `org.apache.brooklyn.tosca.location`, or mentions one of them.
tosca_definitions_version: tosca_simple_yaml_1_0

node_types:
  org.apache.brooklyn.tosca.location.Location:
    description: Any place to run, such as a PaaS
    derived_from: tosca.nodes.Root
    properties: &settings
      provider: { type: string, required: false, description: Such as aws-ec2 }
      region: { type: string, required: false }
      identity: { type: string, required: false, description: The account or access key }
      credential: { type: string, required: false, description: Its secret }
      location-configuration: { type: map, required: false, description: Any further settings of the provider }
  org.apache.brooklyn.tosca.location.JcloudsLocation:
    description: A cloud that supplies machines
    derived_from: tosca.nodes.Compute
    properties:
      <<: *settings
      hardwareId: { type: string, required: false, description: The size of its machines }
      imageId: { type: string, required: false, description: The image that they start from }
      user: { type: string, required: false, description: The account to create on them }
      loginUser: { type: string, required: false, description: The account that the image has }

relationship_types:
  running_in_location:
    description: The source and the machines that host it run in the target
    derived_from: tosca.relationships.DependsOn

policy_types:
  org.apache.brooklyn.tosca.location.Placement:
    description: Says where its targets run
    derived_from: tosca.policies.Placement
    properties:
      location: { type: string, description: The name of a location }
