tosca_definitions_version: cloudify_dsl_1_5

description: A page on a web server, on a machine that is already there.

imports:
  - cloudify/types/types.yaml

inputs:
  host_address:
    type: string
    default: 127.0.0.1
  port:
    type: integer
    default: 8080

node_templates:
  home_page:
    type: cloudify.nodes.ApplicationModule
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          implementation: scripts/create.sh
          executor: central_deployment_agent
          inputs:
            port: { get_property: [web_server, port] }
    relationships:
      - type: cloudify.relationships.contained_in
        target: web_server

  web_server:
    type: cloudify.nodes.WebServer
    properties:
      port: { get_input: port }
    relationships:
      - type: cloudify.relationships.contained_in
        target: host

  host:
    type: cloudify.nodes.Compute
    properties:
      ip: { get_input: host_address }
      agent_config:
        install_method: none

capabilities:
  address:
    value: { concat: ["http://", { get_input: host_address }, ":", { get_input: port }] }
