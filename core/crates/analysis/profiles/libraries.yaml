# Where the public libraries live, on raw.githubusercontent.com. A repository without a licence file has no `license`.
#
# `named_by` says how an import names one of the `files`, which map that name to a path in the repository:
#   url      by its address. The name is only for people.
#   plugin   as Cloudify's `plugin:NAME`. The file is `plugin.yaml`, or its sibling for the blueprint's version.
#   archive  as Alien4Cloud's `NAME:VERSION`. An import of another version gets this one.
#   path     by a path in the project, where a script would have cloned the repository.

- title: INDIGO
  repository: indigo-dc/tosca-types
  ref: "master"
  license: Apache-2.0
  named_by: url
  files:
    INDIGO types: custom_types.yaml

- title: Infrastructure Manager
  repository: grycap/tosca
  ref: "main"
  license: Apache-2.0
  named_by: url
  files:
    Infrastructure Manager types: custom_types.yaml

- title: SODALITE
  repository: SODALITE-EU/iac-modules
  ref: "master"
  license: Apache-2.0
  named_by: path
  files:
    modules/aws/aws_keypair.yaml: aws/aws_keypair.yaml
    modules/aws/aws_security_rule.yaml: aws/aws_security_rule.yaml
    modules/aws/aws_vm.yaml: aws/aws_vm.yaml
    modules/data-pipelines/common.yaml: data-pipelines/common.yaml
    modules/data-pipelines/gridftp.yaml: data-pipelines/gridftp.yaml
    modules/data-pipelines/http.yaml: data-pipelines/http.yaml
    modules/data-pipelines/mqtt.yaml: data-pipelines/mqtt.yaml
    modules/data-pipelines/s3.yaml: data-pipelines/s3.yaml
    modules/docker/docker_certificate.yaml: docker/docker_certificate.yaml
    modules/docker/docker_component.yaml: docker/docker_component.yaml
    modules/docker/docker_host.yaml: docker/docker_host.yaml
    modules/docker/docker_network.yaml: docker/docker_network.yaml
    modules/docker/docker_registry.yaml: docker/docker_registry.yaml
    modules/docker/docker_volume.yaml: docker/docker_volume.yaml
    modules/hpc/app/apps.yml: hpc/app/apps.yml
    modules/hpc/app/runtimes.yml: hpc/app/runtimes.yml
    modules/hpc/app/workflows.yml: hpc/app/workflows.yml
    modules/hpc/app/workload_managers.yml: hpc/app/workload_managers.yml
    modules/hpc/collection/main_hpc.yml: hpc/collection/main_hpc.yml
    modules/hpc/data/mover/main.yml: hpc/data/mover/main.yml
    modules/hpc/image-puller/main.yml: hpc/image-puller/main.yml
    modules/hpc/modak/job/datatypes.yml: hpc/modak/job/datatypes.yml
    modules/hpc/modak/job/main.yml: hpc/modak/job/main.yml
    modules/hpc/slurm/main_hpc.yml: hpc/slurm/main_hpc.yml
    modules/hpc/torque/main.yml: hpc/torque/main.yml
    modules/hpc/torque/output_hpc.yaml: hpc/torque/output_hpc.yaml
    modules/kubernetes/kubernetes_definitions.yaml: kubernetes/kubernetes_definitions.yaml
    modules/kubernetes/main.yaml: kubernetes/main.yaml
    modules/misc/conf/types.yaml: misc/conf/types.yaml
    modules/misc/rules/types.yml: misc/rules/types.yml
    modules/misc/site/types.yaml: misc/site/types.yaml
    modules/misc/ssh/types.yaml: misc/ssh/types.yaml
    modules/misc/tls/types.yaml: misc/tls/types.yaml
    modules/openstack/openstack_env.yaml: openstack/openstack_env.yaml
    modules/openstack/openstack_keypair.yaml: openstack/openstack_keypair.yaml
    modules/openstack/openstack_security_rule.yaml: openstack/openstack_security_rule.yaml
    modules/openstack/openstack_vm.yaml: openstack/openstack_vm.yaml
    modules/tests/test_definitions.yaml: tests/test_definitions.yaml

- title: Alien4Cloud
  repository: alien4cloud/alien4cloud-extended-types
  ref: "3.0.0"
  license: Apache-2.0
  named_by: archive
  files:
    alien-base-types:3.0.0: alien-base-types/types.yml
    alien-extended-storage-types:3.0.0: alien-extended-storage-types/types.yml
    alien-premium-storage-types:3.0.0: alien-premium-storage-types/types.yml
    docker-types:3.0.0: docker-types/types.yml

- title: Alien4Cloud
  repository: alien4cloud/alien4cloud-kubernetes-plugin
  ref: "3.7.0"
  named_by: archive
  files:
    org.alien4cloud.kubernetes.api:3.1.0: src/main/resources/csar/tosca.yml

- title: Alien4Cloud
  repository: alien4cloud/csar-public-library
  ref: "develop"
  license: Apache-2.0
  named_by: archive
  files:
    org.alien4cloud.agentpuppet:2.2.0: org/alien4cloud/agentpuppet/agent-puppet-type.yml
    org.alien4cloud.alien4cloud.config.BackupRestoreS3:2.2.0: org/alien4cloud/alien4cloud/config/backupRestoreS3/types.yml
    org.alien4cloud.alien4cloud.config.applications:2.2.0: org/alien4cloud/alien4cloud/config/applications/types.yml
    org.alien4cloud.alien4cloud.config.csar:2.2.0: org/alien4cloud/alien4cloud/config/csar/types.yml
    org.alien4cloud.alien4cloud.config.location:2.2.0: org/alien4cloud/alien4cloud/config/location/types.yml
    org.alien4cloud.alien4cloud.config.location_resources.autoconfig:2.2.0: org/alien4cloud/alien4cloud/config/location_resources/autoconfig/types.yml
    org.alien4cloud.alien4cloud.config.location_resources.cfy_byon:2.2.0: org/alien4cloud/alien4cloud/config/location_resources/cfy_byon/types.yml
    org.alien4cloud.alien4cloud.config.location_resources.on_demand:2.2.0: org/alien4cloud/alien4cloud/config/location_resources/on_demand/types.yml
    org.alien4cloud.alien4cloud.config.orchestrator.cfy:2.2.0: org/alien4cloud/alien4cloud/config/orchestrator/cfy/types.yml
    org.alien4cloud.alien4cloud.config.orchestrator.conf_cfy_azure:2.2.0: org/alien4cloud/alien4cloud/config/orchestrator/conf_cfy_azure/types.yml
    org.alien4cloud.alien4cloud.config.plugin:2.2.0: org/alien4cloud/alien4cloud/config/plugin/types.yml
    org.alien4cloud.alien4cloud.config.pub:2.2.0: org/alien4cloud/alien4cloud/config/pub/types.yml
    org.alien4cloud.alien4cloud.config.repository:2.2.0: org/alien4cloud/alien4cloud/config/service/types.yml
    org.alien4cloud.alien4cloud.demo:2.2.0: org/alien4cloud/alien4cloud/demo/types.yml
    org.alien4cloud.alien4cloud.postdeployment:2.2.0: org/alien4cloud/alien4cloud/postdeployment/types.yml
    org.alien4cloud.alien4cloud.pub:2.2.0: org/alien4cloud/alien4cloud/pub/types.yml
    org.alien4cloud.alien4cloud.tests.loadtest.jmeter:2.2.0: org/alien4cloud/alien4cloud/tests/loadtest/jmeter/types.yml
    org.alien4cloud.alien4cloud.webapp:2.2.0: org/alien4cloud/alien4cloud/webapp/types.yml
    org.alien4cloud.apache.linux_ans:2.2.0: org/alien4cloud/apache/linux_ans/types.yml
    org.alien4cloud.apache.linux_sh:2.2.0: org/alien4cloud/apache/linux_sh/types.yml
    org.alien4cloud.apache.pub:2.2.0: org/alien4cloud/apache/pub/types.yml
    org.alien4cloud.aws-cli.linux_bash:2.2.0: org/alien4cloud/aws-cli/linux_bash/types.yml
    org.alien4cloud.aws-cli.pub:2.2.0: org/alien4cloud/aws-cli/pub/types.yml
    org.alien4cloud.cloudify.ansible:2.2.0: org/alien4cloud/cloudify/ansible/types.yml
    org.alien4cloud.cloudify.config.offline_plugin:2.2.0: org/alien4cloud/cloudify/config/offline_plugin/types.yml
    org.alien4cloud.cloudify.hostpool.awsfeeder:2.2.0: org/alien4cloud/cloudify/hostpool/awsfeeder/types.yml
    org.alien4cloud.cloudify.hostpool.pub:2.2.0: org/alien4cloud/cloudify/hostpool/pub/types.yml
    org.alien4cloud.cloudify.hostpool.service:2.2.0: org/alien4cloud/cloudify/hostpool/service/types.yml
    org.alien4cloud.cloudify.manager.pub:2.2.0: org/alien4cloud/cloudify/manager/pub/types.yml
    org.alien4cloud.cloudify.manager.service:2.2.0: org/alien4cloud/cloudify/manager/service/types.yml
    org.alien4cloud.cloudify.manager.v3:2.2.0: org/alien4cloud/cloudify/manager/v3/types.yml
    org.alien4cloud.cloudify.manager.v4:2.2.0: org/alien4cloud/cloudify/manager/v4/types.yml
    org.alien4cloud.cloudify.patches.amqp_client:2.2.0: org/alien4cloud/cloudify/patches/amqp_client/types.yml
    org.alien4cloud.cloudify.patches.change_max_fd:2.2.0: org/alien4cloud/cloudify/patches/change_max_fd/types.yml
    org.alien4cloud.cloudify.patches.change_max_mgmtworker:2.2.0: org/alien4cloud/cloudify/patches/change_max_mgmtworker/types.yml
    org.alien4cloud.cloudify.patches.mgmtworker.tasks-py:2.2.0: org/alien4cloud/cloudify/patches/patch_tasks/types.yml
    org.alien4cloud.cloudify.patches.pub:2.2.0: org/alien4cloud/cloudify/patches/pub/types.yml
    org.alien4cloud.consul.consul_sh:2.2.0: org/alien4cloud/consul/consul_sh/type.yml
    org.alien4cloud.consul.pub:2.2.0: org/alien4cloud/consul/pub/types.yml
    org.alien4cloud.diamond.agent_linux:2.2.0: org/alien4cloud/diamond/agent_linux/types.yml
    org.alien4cloud.diamond.collectors:2.2.0: org/alien4cloud/diamond/collectors/types.yml
    org.alien4cloud.diamond.pub:2.2.0: org/alien4cloud/diamond/pub/types.yml
    org.alien4cloud.elasticsearch.ansible:2.2.0: org/alien4cloud/elasticsearch/ansible/types.yml
    org.alien4cloud.elasticsearch.centos:2.2.0: org/alien4cloud/elasticsearch/centos/types.yml
    org.alien4cloud.elasticsearch.pub:2.2.0: org/alien4cloud/elasticsearch/pub/types.yml
    org.alien4cloud.elasticsearch.ubuntu:2.2.0: org/alien4cloud/elasticsearch/ubuntu/types.yml
    org.alien4cloud.grafana.linux_ans:2.2.0: org/alien4cloud/grafana/linux_ans/types.yml
    org.alien4cloud.grafana.pub:2.2.0: org/alien4cloud/grafana/pub/types.yml
    org.alien4cloud.graphite.linux_ans:2.2.0: org/alien4cloud/graphite/linux_ans/types.yml
    org.alien4cloud.graphite.pub:2.2.0: org/alien4cloud/graphite/pub/types.yml
    org.alien4cloud.http-proxy.pub:2.2.0: org/alien4cloud/http-proxy/pub/types.yml
    org.alien4cloud.java.jdk.linux:2.2.0: org/alien4cloud/java/jdk/linux/types.yml
    org.alien4cloud.java.jmx.jolokia:2.2.0: org/alien4cloud/java/jmx/jolokia/types.yml
    org.alien4cloud.java.pub:2.2.0: org/alien4cloud/java/pub/types.yml
    org.alien4cloud.kubernetes.kubeadm:2.2.0: org/alien4cloud/kubernetes/kubeadm/types.yml
    org.alien4cloud.mock.ansible:2.2.0: org/alien4cloud/mock/ansible/types.yml
    org.alien4cloud.mock.bash:2.2.0: org/alien4cloud/mock/bash/types.yml
    org.alien4cloud.mock.pub:2.2.0: org/alien4cloud/mock/pub/types.yml
    org.alien4cloud.monitoring.pub:2.2.0: org/alien4cloud/monitoring/pub/types.yml
    org.alien4cloud.mysql.linux_pup:2.2.0: org/alien4cloud/mysql/linux_pup/types.yml
    org.alien4cloud.mysql.pub:2.2.0: org/alien4cloud/mysql/pub/types.yml
    org.alien4cloud.nginx.nginx_sh:2.2.0: org/alien4cloud/nginx/nginx_sh/type.yml
    org.alien4cloud.php.debian_sh:2.2.0: org/alien4cloud/php/debian_sh/types.yml
    org.alien4cloud.php.pub:2.2.0: org/alien4cloud/php/pub/types.yml
    org.alien4cloud.postgresql.pub:2.2.0: org/alien4cloud/postgresql/pub/types.yml
    org.alien4cloud.rabbitmq.pub:2.2.0: org/alien4cloud/rabbitmq/pub/types.yml
    org.alien4cloud.samba.pub:2.2.0: org/alien4cloud/samba/pub/type.yml
    org.alien4cloud.samba.samba_sh:2.2.0: org/alien4cloud/samba/samba_sh/type.yml
    org.alien4cloud.shell-utils:2.2.0: org/alien4cloud/shell-utils/types.yml
    org.alien4cloud.spark.jobs-linux-sh:2.2.0: org/alien4cloud/spark/job-linux-sh/types.yml
    org.alien4cloud.spark.linux_sh:2.2.0: org/alien4cloud/spark/linux_sh/types.yml
    org.alien4cloud.spark.pub:2.2.0: org/alien4cloud/spark/pub/types.yml
    org.alien4cloud.squid3:2.2.0: org/alien4cloud/squid3/linux_sh/types.yml
    org.alien4cloud.terraform.openstack:2.2.0: org/alien4cloud/terraform/openstack/types.yml
    org.alien4cloud.vault.pub:2.2.0: org/alien4cloud/vault/pub/type.yml
    org.alien4cloud.vault.vault_dev:2.2.0: org/alien4cloud/vault/vault_dev/type.yml
    org.alien4cloud.vault.vault_sh:2.2.0: org/alien4cloud/vault/vault_sh/type.yml

- title: Yorc
  repository: ystia/yorc
  ref: "v4.3.0"
  license: Apache-2.0
  named_by: archive
  files:
    yorc-aws-types:1.1.0: data/tosca/yorc-aws-types.yml
    yorc-google-types:1.0.0: data/tosca/yorc-google-types.yml
    yorc-hostspool-types:1.1.0: data/tosca/yorc-hostspool-types.yml
    yorc-kubernetes-types:2.0.0: data/tosca/yorc-kubernetes-types.yml
    yorc-openstack-types:1.3.0: data/tosca/yorc-openstack-types.yml
    yorc-slurm-types:1.2.0: data/tosca/yorc-slurm-types.yml
    yorc-types:1.1.0: data/tosca/yorc-types.yml

- title: Ystia Forge
  repository: ystia/forge
  ref: "develop"
  license: Apache-2.0
  named_by: archive
  files:
    org.ystia.alien.docker:1.0.0-SNAPSHOT: org/ystia/alien/docker/types.yaml
    org.ystia.ansible.linux.ansible:3.0.0-SNAPSHOT: org/ystia/ansible/linux/ansible/types.yaml
    org.ystia.ansible.pub:3.0.0-SNAPSHOT: org/ystia/ansible/pub/types.yaml
    org.ystia.beats.linux.bash:3.0.0-SNAPSHOT: org/ystia/beats/linux/bash/types.yml
    org.ystia.cloudera.linux.bash:3.0.0-SNAPSHOT: org/ystia/cloudera/linux/bash/types.yml
    org.ystia.cloudera.pub:3.0.0-SNAPSHOT: org/ystia/cloudera/pub/types.yml
    org.ystia.common:3.0.0-SNAPSHOT: org/ystia/common/types.yml
    org.ystia.consul.linux.bash:3.0.0-SNAPSHOT: org/ystia/consul/linux/bash/types.yml
    org.ystia.consul.pub:3.0.0-SNAPSHOT: org/ystia/consul/pub/types.yml
    org.ystia.dns.dnsmasq.ansible:3.0.0-SNAPSHOT: org/ystia/dns/dnsmasq/ansible/types.yml
    org.ystia.dns.pub:3.0.0-SNAPSHOT: org/ystia/dns/pub/types.yml
    org.ystia.dns.resolvconf.ansible:3.0.0-SNAPSHOT: org/ystia/dns/resolvconf/ansible/types.yml
    org.ystia.docker.ansible:3.0.0-SNAPSHOT: org/ystia/docker/ansible/types.yml
    org.ystia.docker.containers.docker.generic:3.0.0-SNAPSHOT: org/ystia/docker/containers/generic/types.yml
    org.ystia.docker.containers.docker.registry:3.0.0-SNAPSHOT: org/ystia/docker/containers/docker-registry/types.yml
    org.ystia.elasticsearch.linux.bash:3.0.0-SNAPSHOT: org/ystia/elasticsearch/linux/bash/types.yml
    org.ystia.elasticsearch.pub:3.0.0-SNAPSHOT: org/ystia/elasticsearch/pub/types.yml
    org.ystia.flink.linux.bash:3.0.0-SNAPSHOT: org/ystia/flink/linux/bash/types.yml
    org.ystia.flink.pub:3.0.0-SNAPSHOT: org/ystia/flink/pub/types.yml
    org.ystia.haproxy.linux.ansible:3.0.0-SNAPSHOT: org/ystia/haproxy/linux/ansible/types.yml
    org.ystia.haproxy.linux.bash:3.0.0-SNAPSHOT: org/ystia/haproxy/linux/bash/types.yml
    org.ystia.haproxy.pub:3.0.0-SNAPSHOT: org/ystia/haproxy/pub/types.yml
    org.ystia.java.linux.bash:3.0.0-SNAPSHOT: org/ystia/java/linux/bash/types.yml
    org.ystia.java.pub:3.0.0-SNAPSHOT: org/ystia/java/pub/types.yml
    org.ystia.jupyter.linux.bash:3.0.0-SNAPSHOT: org/ystia/jupyter/linux/bash/types.yml
    org.ystia.kafka.linux.bash:3.0.0-SNAPSHOT: org/ystia/kafka/linux/bash/types.yml
    org.ystia.kafka.pub:3.0.0-SNAPSHOT: org/ystia/kafka/pub/types.yml
    org.ystia.kibana.linux.bash:3.0.0-SNAPSHOT: org/ystia/kibana/linux/bash/types.yml
    org.ystia.kibana.pub:3.0.0-SNAPSHOT: org/ystia/kibana/pub/types.yml
    org.ystia.kubernetes.linux.ansible:3.0.0-SNAPSHOT: org/ystia/kubernetes/linux/ansible/types.yml
    org.ystia.kubernetes.pub:3.0.0-SNAPSHOT: org/ystia/kubernetes/pub/types.yml
    org.ystia.logstash.linux.bash:3.0.0-SNAPSHOT: org/ystia/logstash/linux/bash/types.yml
    org.ystia.logstash.pub:3.0.0-SNAPSHOT: org/ystia/logstash/pub/types.yml
    org.ystia.mongodb.linux.ansible:3.0.0-SNAPSHOT: org/ystia/mongodb/linux/ansible/types.yaml
    org.ystia.mongodb.pub:3.0.0-SNAPSHOT: org/ystia/mongodb/pub/types.yml
    org.ystia.munge.ansible:3.0.0-SNAPSHOT: org/ystia/munge/ansible/types.yml
    org.ystia.mysql.linux.bash:3.0.0-SNAPSHOT: org/ystia/mysql/linux/bash/types.yml
    org.ystia.mysql.pub:3.0.0-SNAPSHOT: org/ystia/mysql/pub/types.yml
    org.ystia.nfs.linux.ansible:3.0.0-SNAPSHOT: org/ystia/nfs/linux/ansible/types.yaml
    org.ystia.nfs.pub:3.0.0-SNAPSHOT: org/ystia/nfs/pub/types.yaml
    org.ystia.nifi.linux.bash:3.0.0-SNAPSHOT: org/ystia/nifi/linux/bash/types.yml
    org.ystia.ntp.ansible:3.0.0-SNAPSHOT: org/ystia/ntp/ansible/types.yaml
    org.ystia.ntp.pub:3.0.0-SNAPSHOT: org/ystia/ntp/pub/types.yaml
    org.ystia.python.linux.bash:3.0.0-SNAPSHOT: org/ystia/python/linux/bash/types.yml
    org.ystia.python.pub:3.0.0-SNAPSHOT: org/ystia/python/pub/types.yml
    org.ystia.rstudio.linux.bash:3.0.0-SNAPSHOT: org/ystia/rstudio/linux/bash/types.yml
    org.ystia.samples.apache-log-generator.linux.ansible:3.0.0-SNAPSHOT: org/ystia/samples/apache-log-generator/types.yml
    org.ystia.samples.dummylogs.linux.bash:3.0.0-SNAPSHOT: org/ystia/samples/dummylogs/linux/bash/types.yml
    org.ystia.samples.hybrid-demo.cost-computing-dashboard:3.0.0-SNAPSHOT: org/ystia/samples/hybrid-demo/cost-computing-dashboard/types.yaml
    org.ystia.samples.hybrid-demo.cost-computing-job:3.0.0-SNAPSHOT: org/ystia/samples/hybrid-demo/cost-computing-job/types.yaml
    org.ystia.samples.job.mock:1.0.0-SNAPSHOT: org/ystia/samples/jobmock/types.yaml
    org.ystia.samples.tcpecho.ansible:3.0.0-SNAPSHOT: org/ystia/samples/tcp-echo/ansible/types.yml
    org.ystia.samples.welcome.linux.bash:3.0.0-SNAPSHOT: org/ystia/samples/welcome/linux/bash/types.yml
    org.ystia.slurm.ansible:3.0.0-SNAPSHOT: org/ystia/slurm/ansible/types.yml
    org.ystia.slurm.pub:3.0.0-SNAPSHOT: org/ystia/slurm/pub/types.yml
    org.ystia.ssl.ansible.certificates:3.0.0-SNAPSHOT: org/ystia/ssl/ansible-ssl-certificates/types.yml
    org.ystia.terraform.linux.terraform:3.0.0-SNAPSHOT: org/ystia/terraform/linux/ansible/types.yaml
    org.ystia.terraform.pub:3.0.0-SNAPSHOT: org/ystia/terraform/pub/types.yaml
    org.ystia.traefik.ansible-linux:3.0.0-SNAPSHOT: org/ystia/traefik/ansible-linux/types.yml
    org.ystia.traefik.pub:3.0.0-SNAPSHOT: org/ystia/traefik/pub/types.yml
    org.ystia.xfs.linux.bash:3.0.0-SNAPSHOT: org/ystia/xfs/linux/bash/types.yml
    org.ystia.yorc.alien4cloud:3.0.0-SNAPSHOT: org/ystia/yorc/alien4cloud/types.yaml
    org.ystia.yorc.alien4cloud_yorc_provider:3.0.0-SNAPSHOT: org/ystia/yorc/alien4cloud-yorc-provider/types.yaml
    org.ystia.yorc.docker:1.0.0-SNAPSHOT: org/ystia/yorc/yorc/docker/types.yaml
    org.ystia.yorc.experimental.consul.linux.ansible:3.0.0-SNAPSHOT: org/ystia/experimental/consul/linux/ansible/types.yaml
    org.ystia.yorc.experimental.consul.pub:3.0.0-SNAPSHOT: org/ystia/experimental/consul/pub/types.yaml
    org.ystia.yorc.linux.ansible:3.0.0-SNAPSHOT: org/ystia/yorc/yorc/linux/ansible/types.yaml
    org.ystia.yorc.pub:3.0.0-SNAPSHOT: org/ystia/yorc/yorc/pub/types.yaml

- title: Cloudify
  repository: cloudify-cosmo/cloudify-ansible-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-ansible-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-aws-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-aws-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-azure-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-azure-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-diamond-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-diamond-plugin: plugin.yaml }

- title: Cloudify
  repository: cloudify-cosmo/cloudify-docker-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-docker-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-fabric-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-fabric-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-gcp-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-gcp-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-incubator/cloudify-helm-plugin
  ref: master
  named_by: plugin
  files: { cloudify-helm-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-host-pool-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-host-pool-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-kubernetes-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-kubernetes-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-incubator/cloudify-libvirt-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-libvirt-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-netconf-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-netconf-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-openstack-plugin
  ref: master
  named_by: plugin
  files: { cloudify-openstack-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-terraform-plugin
  ref: main
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-terraform-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-incubator/cloudify-utilities-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-utilities-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-vcloud-plugin
  ref: main
  named_by: plugin
  files: { cloudify-vcloud-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]

- title: Cloudify
  repository: cloudify-cosmo/cloudify-vsphere-plugin
  ref: master
  license: Apache-2.0
  named_by: plugin
  files: { cloudify-vsphere-plugin: plugin.yaml }
  siblings: [plugin_1_4.yaml, plugin_1_5.yaml]
