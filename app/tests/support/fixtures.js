/** Gives each test a `designer` on the site's start screen, and fails it on any error in the page. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";

import { expect } from "@playwright/test";

import { test as base } from "./browser.js";
import { Driver } from "./driver.js";
import { ROOT } from "./site.js";

export const test = base.extend({
  site: ({ tab }, use) => use(tab.server.url),
  designer: async ({ page, tab }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
    const designer = new Driver(page);
    await tab.show("");
    await designer.call("ready");
    await use(designer);
    expect(errors).toEqual([]);
  },
});

/** The folder of real files, if it is there. */
export const SHARED = [resolve(ROOT, process.env.TOSCA_SHARED ?? "../shared")].find(existsSync);

export const STACK = `tosca_definitions_version: tosca_simple_yaml_1_3

topology_template:
  node_templates:
    db:
      type: Database
      properties:
        name: orders  # billing reads this
    dbms:
      type: DBMS
    vm:
      type: Compute
`;

/** It has one of each thing that the overview lists. */
export const FULL = `tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  acme.Shop:
    derived_from: tosca.nodes.Root
    properties:
      cpus: { type: integer }

topology_template:
  inputs:
    cpus: { type: integer, default: 2 }
  node_templates:
    db:
      type: Database
      properties:
        name: orders
      requirements:
        - host: dbms
    dbms:
      type: DBMS
      requirements:
        - host: vm
    vm:
      type: Compute
    spare:
      type: Compute
  groups:
    data:
      type: tosca.groups.Root
      members: [db, dbms]
  policies:
    - near:
        type: tosca.policies.Placement
        targets: [vm]
  workflows:
    backup:
      steps:
        stop:
          target: dbms
          activities: [{ call_operation: Standard.stop }]
          on_success: [start]
        start:
          target: dbms
          activities: [{ call_operation: Standard.start }]
`;

export { expect };
