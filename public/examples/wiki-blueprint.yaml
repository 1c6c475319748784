tosca_definitions_version: cloudify_dsl_1_3

description: A wiki and its database on two machines.

imports:
  - cloudify/types/types.yaml

inputs:
  web_address:
    type: string
  db_address:
    type: string

node_templates:
  wiki:
    type: cloudify.nodes.ApplicationModule
    relationships:
      - type: cloudify.relationships.contained_in
        target: web_server
      - type: cloudify.relationships.connected_to
        target: pages

  web_server:
    type: cloudify.nodes.WebServer
    properties:
      port: 8080
    relationships:
      - type: cloudify.relationships.contained_in
        target: web_host

  pages:
    type: cloudify.nodes.Database
    relationships:
      - type: cloudify.relationships.contained_in
        target: mariadb

  mariadb:
    type: cloudify.nodes.DBMS
    relationships:
      - type: cloudify.relationships.contained_in
        target: db_host

  web_host:
    type: cloudify.nodes.Compute
    properties:
      ip: { get_input: web_address }

  db_host:
    type: cloudify.nodes.Compute
    properties:
      ip: { get_input: db_address }
