import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/support/site.js";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    launchOptions: {
      ...launchOptions,
      executablePath: process.env.HEADLESS_SHELL_PATH || launchOptions.executablePath,
    },
  },
});
