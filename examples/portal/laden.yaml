tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - wolkenwerk.yaml

topology_template:
  node_templates:
    laden:
      type: wolkenwerk.Webdienst
      requirements:
        - host: server
        - daten: bestellungen
    server:
      type: wolkenwerk.Server
      properties:
        region: nord
        abbild: debian-13
    bestellungen:
      type: wolkenwerk.Datenbank
      properties:
        region: nord
