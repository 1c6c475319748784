tosca_definitions_version: tosca_simple_yaml_1_3

description: Sensor readings pass through a broker into a database.

imports:
  - pipeline-types.yaml

topology_template:
  node_templates:
    collector:
      type: pipeline.nodes.Producer
      properties:
        format: avro
      requirements:
        - host: edge_vm
        - output: broker

    archiver:
      type: pipeline.nodes.Consumer
      requirements:
        - host: data_vm
        - input: broker
        - store: readings

    broker:
      type: pipeline.nodes.Broker
      properties:
        partitions: 12
      requirements:
        - host: broker_vm

    readings:
      type: tosca.nodes.Database
      properties:
        name: readings
      requirements:
        - host: timescale

    timescale:
      type: tosca.nodes.DBMS
      requirements:
        - host: data_vm

    edge_vm:
      type: tosca.nodes.Compute

    broker_vm:
      type: tosca.nodes.Compute

    data_vm:
      type: tosca.nodes.Compute
