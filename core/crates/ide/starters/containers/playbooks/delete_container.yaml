- hosts: all
  gather_facts: false
  tasks:
    - name: Remove the container
      ansible.builtin.command:
        argv: [docker, rm, --force, "{{ container }}"]
