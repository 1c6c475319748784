- hosts: all
  gather_facts: false
  tasks:
    - name: Run the container
      ansible.builtin.command:
        argv: >-
          {{ ['docker', 'run', '--detach', '--name', container, '--network', network]
             + ports | map('regex_replace', '^', '--publish=') | list
             + variables.items() | map('join', '=') | map('regex_replace', '^', '--env=') | list
             + volumes | map('regex_replace', '^', '--volume=') | list
             + [image] }}
