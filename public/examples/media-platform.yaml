tosca_definitions_version: tosca_simple_yaml_1_3

description: >-
  Video on demand. Transcoders turn uploads into streams and put them on the origin, from which the edge caches serve
  viewers. The API keeps the catalogue.

node_types:
  media.Service:
    derived_from: tosca.nodes.SoftwareComponent
    description: Software that others reach over the network.
    capabilities:
      endpoint:
        type: tosca.capabilities.Endpoint

  media.Origin:
    derived_from: media.Service
    description: Holds every stream.

  media.Cache:
    derived_from: media.Service
    description: Keeps the popular streams near the viewers.
    properties:
      keep_for:
        type: scalar-unit.time
        default: 12 h
    requirements:
      - origin:
          capability: tosca.capabilities.Endpoint
          node: media.Origin
          relationship: tosca.relationships.ConnectsTo

  media.Api:
    derived_from: media.Service
    description: Takes uploads, and answers searches.
    requirements:
      - database:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo

  media.Encoder:
    derived_from: tosca.nodes.SoftwareComponent
    description: Turns an upload into streams of several sizes.
    properties:
      codec:
        type: string
        constraints:
          - valid_values: [h264, hevc, av1]
    requirements:
      - origin:
          capability: tosca.capabilities.Endpoint
          node: media.Origin
          relationship: tosca.relationships.ConnectsTo

policy_types:
  media.Spread:
    derived_from: tosca.policies.Placement
    description: No two of the targets share a rack.

  media.ScaleOnLoad:
    derived_from: tosca.policies.Scaling
    properties:
      cpu_percent:
        type: integer
        description: The load above which a machine is added.

topology_template:
  inputs:
    codec:
      type: string
      description: What the streams are encoded with.
      default: av1
    transcoder_cpus:
      type: integer
      default: 16
    cache_size:
      type: scalar-unit.size
      description: The disk of each edge server.
      default: 2 TB
    db_secret:
      type: string
      description: The database administrator's password.

  node_templates:
    # Networks
    public_net:
      type: tosca.nodes.network.Network
      properties:
        cidr: 203.0.113.0/24

    delivery_net:
      type: tosca.nodes.network.Network
      properties:
        cidr: 10.0.1.0/24

    processing_net:
      type: tosca.nodes.network.Network
      properties:
        cidr: 10.0.2.0/24

    data_net:
      type: tosca.nodes.network.Network
      properties:
        cidr: 10.0.3.0/24

    # What viewers reach
    balancer:
      type: tosca.nodes.LoadBalancer
      properties:
        algorithm: least_connections
      requirements:
        - application: cache_1
        - application: cache_2
        - application: cache_3
        - application: cache_4
        - application: cache_5
        - application: cache_6
        - application: api_service_1
        - application: api_service_2

    edge_1:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_1_disk
            relationship: cache_mount
    edge_1_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-1
        size: { get_input: cache_size }
    edge_1_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_1
        - link: public_net
    edge_1_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_1
        - link: delivery_net
    cache_1:
      type: media.Cache
      requirements:
        - host: edge_1
        - origin: stream_store

    edge_2:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_2_disk
            relationship: cache_mount
    edge_2_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-2
        size: { get_input: cache_size }
    edge_2_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_2
        - link: public_net
    edge_2_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_2
        - link: delivery_net
    cache_2:
      type: media.Cache
      requirements:
        - host: edge_2
        - origin: stream_store

    edge_3:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_3_disk
            relationship: cache_mount
    edge_3_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-3
        size: { get_input: cache_size }
    edge_3_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_3
        - link: public_net
    edge_3_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_3
        - link: delivery_net
    cache_3:
      type: media.Cache
      requirements:
        - host: edge_3
        - origin: stream_store

    edge_4:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_4_disk
            relationship: cache_mount
    edge_4_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-4
        size: { get_input: cache_size }
    edge_4_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_4
        - link: public_net
    edge_4_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_4
        - link: delivery_net
    cache_4:
      type: media.Cache
      requirements:
        - host: edge_4
        - origin: stream_store

    edge_5:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_5_disk
            relationship: cache_mount
    edge_5_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-5
        size: { get_input: cache_size }
    edge_5_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_5
        - link: public_net
    edge_5_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_5
        - link: delivery_net
    cache_5:
      type: media.Cache
      requirements:
        - host: edge_5
        - origin: stream_store

    edge_6:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: edge_6_disk
            relationship: cache_mount
    edge_6_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: edge-6
        size: { get_input: cache_size }
    edge_6_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: edge_6
        - link: public_net
    edge_6_delivery_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: edge_6
        - link: delivery_net
    cache_6:
      type: media.Cache
      requirements:
        - host: edge_6
        - origin: stream_store

    api_1:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 8 GB
    api_1_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: api_1
        - link: public_net
    api_1_data_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: api_1
        - link: data_net
    api_service_1:
      type: media.Api
      requirements:
        - host: api_1
        - database: catalogue

    api_2:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
            mem_size: 8 GB
    api_2_public_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: api_2
        - link: public_net
    api_2_data_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: api_2
        - link: data_net
    api_service_2:
      type: media.Api
      requirements:
        - host: api_2
        - database: catalogue

    # Where the streams are made and kept
    origin:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 64 GB
      requirements:
        - local_storage:
            node: origin_disk
            relationship: streams_mount
    origin_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: origin
        size: 80 TB
    origin_delivery_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: origin
        - link: delivery_net
    origin_processing_port:
      type: tosca.nodes.network.Port
      properties:
        order: 1
      requirements:
        - binding: origin
        - link: processing_net
    stream_store:
      type: media.Origin
      requirements:
        - host: origin

    transcoder_1:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_1_disk
            relationship: scratch_mount
    transcoder_1_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-1
        size: 500 GB
    transcoder_1_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_1
        - link: processing_net
    encoder_1:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_1
        - origin: stream_store

    transcoder_2:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_2_disk
            relationship: scratch_mount
    transcoder_2_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-2
        size: 500 GB
    transcoder_2_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_2
        - link: processing_net
    encoder_2:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_2
        - origin: stream_store

    transcoder_3:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_3_disk
            relationship: scratch_mount
    transcoder_3_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-3
        size: 500 GB
    transcoder_3_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_3
        - link: processing_net
    encoder_3:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_3
        - origin: stream_store

    transcoder_4:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_4_disk
            relationship: scratch_mount
    transcoder_4_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-4
        size: 500 GB
    transcoder_4_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_4
        - link: processing_net
    encoder_4:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_4
        - origin: stream_store

    transcoder_5:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_5_disk
            relationship: scratch_mount
    transcoder_5_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-5
        size: 500 GB
    transcoder_5_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_5
        - link: processing_net
    encoder_5:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_5
        - origin: stream_store

    transcoder_6:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_6_disk
            relationship: scratch_mount
    transcoder_6_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-6
        size: 500 GB
    transcoder_6_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_6
        - link: processing_net
    encoder_6:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_6
        - origin: stream_store

    transcoder_7:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_7_disk
            relationship: scratch_mount
    transcoder_7_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-7
        size: 500 GB
    transcoder_7_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_7
        - link: processing_net
    encoder_7:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_7
        - origin: stream_store

    transcoder_8:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { get_input: transcoder_cpus }
            mem_size: 32 GB
      requirements:
        - local_storage:
            node: transcoder_8_disk
            relationship: scratch_mount
    transcoder_8_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: transcoder-8
        size: 500 GB
    transcoder_8_processing_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: transcoder_8
        - link: processing_net
    encoder_8:
      type: media.Encoder
      properties:
        codec: { get_input: codec }
      requirements:
        - host: transcoder_8
        - origin: stream_store

    # The catalogue, and its standby
    db_primary:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 64 GB
      requirements:
        - local_storage:
            node: db_primary_disk
            relationship: database_mount
    db_primary_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: db-primary
        size: 400 GB
    db_primary_data_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: db_primary
        - link: data_net
    postgres_primary:
      type: tosca.nodes.DBMS
      properties:
        port: 5432
        root_password: { get_input: db_secret }
      requirements:
        - host: db_primary

    db_standby:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 8
            mem_size: 64 GB
      requirements:
        - local_storage:
            node: db_standby_disk
            relationship: database_mount
    db_standby_disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: db-standby
        size: 400 GB
    db_standby_data_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: db_standby
        - link: data_net
    postgres_standby:
      type: tosca.nodes.DBMS
      properties:
        port: 5432
        root_password: { get_input: db_secret }
      requirements:
        - host: db_standby
        - dependency: postgres_primary

    catalogue:
      type: tosca.nodes.Database
      properties:
        name: catalogue
      requirements:
        - host: postgres_primary

  relationship_templates:
    cache_mount:
      type: tosca.relationships.AttachesTo
      properties:
        location: /var/cache/streams
    streams_mount:
      type: tosca.relationships.AttachesTo
      properties:
        location: /srv/streams
    scratch_mount:
      type: tosca.relationships.AttachesTo
      properties:
        location: /scratch
    database_mount:
      type: tosca.relationships.AttachesTo
      properties:
        location: /var/lib/postgresql

  groups:
    edge_tier:
      type: tosca.groups.Root
      members: [edge_1, edge_2, edge_3, edge_4, edge_5, edge_6]
    encoding_farm:
      type: tosca.groups.Root
      members:
        - transcoder_1
        - transcoder_2
        - transcoder_3
        - transcoder_4
        - transcoder_5
        - transcoder_6
        - transcoder_7
        - transcoder_8
    api_tier:
      type: tosca.groups.Root
      members: [api_1, api_2]

  policies:
    - separate_racks:
        type: media.Spread
        targets: [db_primary, db_standby]
    - grow_when_busy:
        type: media.ScaleOnLoad
        targets: [encoding_farm]
        properties:
          cpu_percent: 80

  outputs:
    origin_address:
      description: Where to copy existing streams to.
      value: { get_attribute: [origin, private_address] }
    database_address:
      value: { get_attribute: [db_primary, private_address] }
