tosca_definitions_version: tosca_simple_yaml_1_3

description: Types for services that exchange events through a broker.

capability_types:
  pipeline.capabilities.Topics:
    derived_from: tosca.capabilities.Endpoint

relationship_types:
  pipeline.relationships.PublishesTo:
    derived_from: tosca.relationships.ConnectsTo
    description: The source writes events to a topic.
    valid_target_types: [pipeline.capabilities.Topics]

  pipeline.relationships.SubscribesTo:
    derived_from: tosca.relationships.ConnectsTo
    description: The source reads events from a topic.
    valid_target_types: [pipeline.capabilities.Topics]

node_types:
  pipeline.nodes.Broker:
    derived_from: tosca.nodes.SoftwareComponent
    description: Keeps events until they are read.
    properties:
      retention:
        type: scalar-unit.time
        default: 7 d
      partitions:
        type: integer
        constraints:
          - in_range: [1, 64]
    capabilities:
      topics: pipeline.capabilities.Topics

  pipeline.nodes.Producer:
    derived_from: tosca.nodes.SoftwareComponent
    description: Turns readings into events.
    properties:
      format:
        type: string
        default: json
        constraints:
          - valid_values: [json, avro, protobuf]
    requirements:
      - output:
          capability: pipeline.capabilities.Topics
          relationship: pipeline.relationships.PublishesTo

  pipeline.nodes.Consumer:
    derived_from: tosca.nodes.SoftwareComponent
    description: Acts on events, and may store them.
    requirements:
      - input:
          capability: pipeline.capabilities.Topics
          relationship: pipeline.relationships.SubscribesTo
      - store:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo
          occurrences: [0, 1]
