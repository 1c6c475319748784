- hosts: all
  gather_facts: false
  tasks:
    - name: Make the volume
      ansible.builtin.command:
        argv: [docker, volume, create, "{{ volume }}"]
