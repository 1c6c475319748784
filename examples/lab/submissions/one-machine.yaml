tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - shop-types.yaml

topology_template:
  node_templates:
    shop: { type: shop.Storefront, requirements: [host: web_server, database: orders] }
    web_server: { type: WebServer, requirements: [host: vm] }
    orders: { type: Database, properties: { name: orders }, requirements: [host: dbms] }
    dbms: { type: DBMS, requirements: [host: vm] }
    vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 2, mem_size: 8 GB } } } }
    idle: { type: Compute }
