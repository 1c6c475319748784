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
      // The pages of all servers on 127.0.0.1 then share the compiled code; see tests/support/browser.js.
      args: [...launchOptions.args, "--process-per-site", "--js-flags=--wasm-lazy-validation"],
      executablePath: process.env.HEADLESS_SHELL_PATH || launchOptions.executablePath,
    },
  },
});
