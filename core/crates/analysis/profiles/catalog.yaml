# What the designer knows about types that the types themselves do not say.

# A normative 1.x type answers to its name after `tosca.<kind>.`, and to that without one of these.
short_name_prefixes: [network., Storage., node.lifecycle., relationship., Implementation.]

renamed:
  - { old: tosca.nodes.ObjectStorage, new: tosca.nodes.Storage.ObjectStorage, since: "1.1", known_since: "1.1" }
  # Published 1.1 files use both names.
  - { old: tosca.nodes.BlockStorage, new: tosca.nodes.Storage.BlockStorage, since: "1.2", known_since: "1.1" }

# Imports that a built-in profile answers. `*` stands for any text, and such a pattern may start anywhere.
imports:
  "1.3":
    - /profiles/org/oasis-open/simple/1.*/profile.yaml
    - /profiles/org.oasis-open/simple/1.*/profile.yaml
    - tosca-normative-types:*
    - <normative-types.yml>
  "2.0":
    - org.oasis-open.simple:2.0
    - org.oasis-open.tosca.simple:2.0
    - /profiles/org/oasis-open/simple/2.0/*profile.yaml
  Cloudify:
    - cloudify/types/*.yaml
    - /spec/cloudify/*/types.yaml

# Required properties that templates before 1.3 leave out, and their tools do not ask for.
seldom_given:
  tosca.nodes.Database: name
  tosca.groups.nfv.PlacementGroup: description

# A relationship has the role of the nearest of its ancestors that has one of these names.
roles:
  hosts: [HostedOn, RunsOn, contained_in]
  connects: [ConnectsTo, RoutesTo, connected_to]
  attaches: [AttachesTo, LinksTo, BindsTo, VirtualLinksTo, VirtualBindsTo]
  depends: [DependsOn, depends_on]
  locates: [running_in_location, RunningInLocation]

# The properties in which a placement policy may name its place, the most exact first.
placement_properties: [location, brooklyn.location, availability_zone, zone, region]

# A property holds a secret if its name ends in these words.
secrets: [password, passwd, pwd, passphrase, secret, secret key, secret access key, api key, credential, credentials, token]

# A node has the category of the nearest of its ancestors whose name holds one of these words.
categories:
  application: [web application, application, application module, app]
  server: [web server, application server, message bus server, proxy, api]
  software: [software component, software, service]
  container: [container, runtime, pod, docker, cluster]
  function: [function, lambda, script, task]
  database: [database, dbms, database server, db, table]
  storage: [storage, volume, disk, bucket, file system, image]
  compute: [compute, server, instance, instances, vm, machine, host, vdu, platform]
  network: [route table, network, net, subnet, vpc, router, virtual link, vl, gateway]
  port: [port, cp, cpd, connection point, interface, ip]
  balancer: [load balancer, listener]
  location: [location]
  security: [security group, security rules, firewall, key, keypair, key pair, secret, role, policy, acl, instance profile]
  person: [user, account]
