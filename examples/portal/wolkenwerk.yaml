tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  wolkenwerk.Server:
    derived_from: tosca.nodes.Compute
    description: Eine virtuelle Maschine.
    properties:
      region: { type: string, description: Wo sie steht }
      abbild: { type: string, description: Ihr Betriebssystem }
  wolkenwerk.Webdienst:
    derived_from: tosca.nodes.SoftwareComponent
    description: Liefert Seiten aus.
    requirements:
      - daten:
          capability: tosca.capabilities.Endpoint
          relationship: tosca.relationships.ConnectsTo
          occurrences: [0, UNBOUNDED]
  wolkenwerk.Datenbank:
    derived_from: tosca.nodes.Root
    description: Mit täglicher Sicherung.
    properties:
      region: { type: string, description: Wo sie steht }
    capabilities:
      zugang: tosca.capabilities.Endpoint
  wolkenwerk.Cache:
    derived_from: tosca.nodes.SoftwareComponent
    description: Hält Daten im Speicher.
    capabilities:
      zugang: tosca.capabilities.Endpoint
