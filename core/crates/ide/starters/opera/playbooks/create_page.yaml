- hosts: all
  gather_facts: false
  tasks:
    - name: Write the page
      ansible.builtin.copy:
        dest: "{{ folder }}/{{ file_name }}"
        content: "<h1>{{ text | escape }}</h1>\n"
      register: page

    - name: Set the node's attribute
      ansible.builtin.set_stats:
        data:
          location: "{{ page.dest }}"
