/** Serves the built site under a sub-path and a strict content security policy, as a careful portal would. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const launchOptions = {
  executablePath: process.env.BROWSER_PATH,
  args: ["--disable-background-networking", "--disable-component-update", "--no-pings"],
};

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A host page with the element's module, and no element yet. */
const PORTAL = `<!doctype html><meta charset="utf-8"><title>Portal</title><link rel="icon" href="icon.svg">
<script type="module" src="tosca-designer.js"></script><body><input aria-label="The host's field">`;

export async function serve() {
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url, "http://localhost").pathname).replace(/^\/designer\//, "") || "index.html";
    const body = path === "portal.html" ? PORTAL : await readFile(join(ROOT, "dist", path)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain", "content-security-policy": POLICY });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/designer/`, close: () => server.close() };
}
