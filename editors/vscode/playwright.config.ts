import { defineConfig } from "@playwright/test";

const executablePath = process.env.BROWSER_PATH;

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1600, height: 900 },
    actionTimeout: 30_000,
    launchOptions: {
      ...(executablePath && { executablePath }),
      args: ["--disable-background-networking", "--disable-component-update", "--no-pings"],
    },
  },
  projects: [
    // These need neither a browser nor an editor. `scripts/test-vscode` runs the others.
    { name: "unit", testMatch: "*.unit.ts" },
    { name: "editor", testMatch: "*.spec.ts" },
    { name: "picture", testMatch: "picture.ts" },
  ],
});
