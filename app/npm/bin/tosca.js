#!/usr/bin/env node
/** Runs this platform's binary in Node's place: with the same arguments, streams, signals and exit status. */

import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const platform = `${process.platform}-${process.arch}`;
const binary = join(here, platform, process.platform === "win32" ? "tosca.exe" : "tosca");

/** @param {string} reason */
function fail(reason) {
  console.error(`error: ${reason}`);
  // As the command does when it cannot do its job. Status 1 would mean that a template has errors.
  process.exit(2);
}

if (!existsSync(binary)) {
  const folders = readdirSync(here, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const others = folders.map(({ name }) => name).join(", ") || "none";
  fail(`this package has no command for ${platform} (it has: ${others}); build one with \`cargo install\``);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// An editor ends a language server by a signal to the process that it started.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot run \`${binary}\`: ${error.message}`));
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
