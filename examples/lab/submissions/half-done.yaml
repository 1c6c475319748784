tosca_definitions_version: tosca_simple_yaml_1_3

imports:
  - shop-types.yaml

topology_template:
  node_templates:
    shop: { type: shop.Storefront, requirements: [host: web_server, database: orders] }
    web_server: { type: WebServer, requirements: [host: web_vm] }
    web_vm: { type: Compute, capabilities: { host: { properties: { mem_size: 2 GB } } } }
    orders: { type: Database, properties: { name: orders }, requirements: [host: dbms] }
    dbms: { type: DBMS, requirements: [host: db_vm] }
    db_vm: { type: Compute, capabilities: { host: { properties: { num_cpus: 2, mem_size: 4 GB } } } }
    cache:
      type: shop.Cache  # tosca: ignore[unknown-type]
