tosca_definitions_version: tosca_simple_yaml_1_3

description: >-
  A web service, a database and a cache, as containers on this machine. Each node is what Compose calls a service, a
  volume or a network, and `depends_on` is a wire. Run it with `opera deploy service.yaml`.

imports:
  - types.yaml

topology_template:
  inputs:
    web_image:
      type: string
      description: Put your own application here.
      default: nginx:1.27

  node_templates:
    web:
      type: containers.nodes.Container
      properties:
        name: web
        image: { get_input: web_image }
        ports: ["127.0.0.1:8080:80"]
        environment:
          DATABASE_HOST: { get_property: [database, name] }
          CACHE_HOST: { get_property: [cache, name] }
      requirements:
        - host: engine
        - network: backend
        - depends_on: database
        - depends_on: cache

    database:
      type: containers.nodes.Container
      properties:
        name: database
        image: postgres:17
        environment:
          POSTGRES_DB: app
          # No port is published. Before one is, give it a POSTGRES_PASSWORD from an input instead.
          POSTGRES_HOST_AUTH_METHOD: trust
        volumes:
          - concat: [{ get_property: [database_files, name] }, ":/var/lib/postgresql/data"]
      requirements:
        - host: engine
        - network: backend
        - volume: database_files

    cache:
      type: containers.nodes.Container
      properties:
        name: cache
        image: valkey/valkey:8
      requirements:
        - host: engine
        - network: backend

    database_files:
      type: containers.nodes.Volume
      properties:
        name: database-files
      requirements:
        - host: engine

    backend:
      type: containers.nodes.Network
      properties:
        name: backend
      requirements:
        - host: engine

    engine:
      type: tosca.nodes.Compute
      description: A machine that has Docker.
      attributes:
        private_address: localhost
        public_address: localhost
