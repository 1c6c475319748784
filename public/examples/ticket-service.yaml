tosca_definitions_version: tosca_2_0

description: A ticket service as containers on one cluster.

capability_types:
  Runtime:
    description: Runs containers.
  Api:
    description: Answers requests.

relationship_types:
  RunsOn:
    valid_capability_types: [Runtime]
  ConnectsTo:
    valid_capability_types: [Api]

node_types:
  Cluster:
    description: Machines that run containers.
    capabilities:
      runtime: Runtime

  Container:
    description: One image, run some number of times.
    properties:
      image:
        type: string
      replicas:
        type: integer
        default: 1
        validation: { $greater_or_equal: [$value, 1] }
    capabilities:
      api: Api
    requirements:
      - host:
          capability: Runtime
          relationship: RunsOn
          count_range: [1, 1]
      - uses:
          capability: Api
          relationship: ConnectsTo

  ManagedDatabase:
    description: A database that a provider runs.
    capabilities:
      sql: Api

service_template:
  inputs:
    release:
      type: string
      default: "2.4"

  node_templates:
    storefront:
      type: Container
      properties:
        image: { $concat: ["storefront:", { $get_input: release }] }
        replicas: 3
      requirements:
        - host: cluster
        - uses: booking
        - uses: seating

    booking:
      type: Container
      properties:
        image: { $concat: ["booking:", { $get_input: release }] }
      requirements:
        - host: cluster
        - uses: tickets

    seating:
      type: Container
      properties:
        image: seating:1.0
      requirements:
        - host: cluster

    tickets:
      type: ManagedDatabase

    cluster:
      type: Cluster
