/** Gives each test a code-server of its own, with the packed extension installed. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

import { expect, test as base } from "@playwright/test";

import { Workbench } from "./workbench";

/** By their paths from the workspace's folder. */
export type Files = Record<string, string>;

interface Options {
  settings?: Record<string, unknown>;
  isTrusted?: boolean;
}

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "files.refactoring.autoSave": false,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run these tests through scripts/test-vscode.`);
  return value;
}

function write(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A home of its own, no marketplace, and the Node that conda-forge installs beside it. */
function environment(home: string): NodeJS.ProcessEnv {
  const PATH = [dirname(required("CODE_SERVER")), process.env.PATH].join(delimiter);
  return { PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
}

export const test = base.extend<
  { start: (files: Files, options?: Options) => Promise<Workbench> },
  { extensions: string }
>({
  extensions: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find a fixture's needs.
    async ({}, use) => {
      const home = mkdtempSync(join(tmpdir(), "tosca-extensions-"));
      const flags = ["--extensions-dir", join(home, "extensions"), "--install-extension", required("VSIX")];
      execFileSync(required("CODE_SERVER"), flags, { env: environment(home), stdio: "pipe" });
      await use(join(home, "extensions"));
      rmSync(home, { recursive: true });
    },
    { scope: "worker", timeout: 120_000 },
  ],

  start: async ({ page, extensions }, use) => {
    const home = mkdtempSync(join(tmpdir(), "tosca-editor-"));
    let stop = (): Promise<unknown> => Promise.resolve();
    await use(async (files, { settings = {}, isTrusted = true } = {}) => {
      const folder = join(home, "shop");
      write(folder, files);
      write(home, { "data/User/settings.json": JSON.stringify({ ...SETTINGS, ...settings }) });
      const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
      flags.push("--disable-telemetry", "--disable-update-check");
      flags.push("--user-data-dir", join(home, "data"), "--extensions-dir", extensions);
      if (isTrusted) flags.push("--disable-workspace-trust");
      // In a process group of its own, so that its extension hosts end with it.
      const server = spawn(required("CODE_SERVER"), flags, { env: environment(home), detached: true });
      const ended = once(server, "exit");
      stop = () => {
        if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
        return ended;
      };
      let said = "";
      for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (said += String(text)));
      const address = /http:\/\/127\.0\.0\.1:\d+/;
      await expect.poll(() => said).toMatch(address);
      await page.goto(`${said.match(address)?.[0]}/?folder=${folder}`);
      await page.locator(".explorer-item").first().waitFor({ timeout: 90_000 });
      return new Workbench(page, folder);
    });
    if (test.info().errors.length > 0) {
      await page.screenshot({ path: test.info().outputPath("failure.png") });
      cpSync(join(home, "data/logs"), test.info().outputPath("logs"), { recursive: true });
    }
    await stop();
    rmSync(home, { recursive: true, maxRetries: 5 });
  },
});

export { expect };
