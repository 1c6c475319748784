/** Serves the built site under a sub-path and a strict content security policy, as a careful portal would. */

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const launchOptions = {
  executablePath: process.env.BROWSER_PATH,
  args: ["--disable-background-networking", "--disable-component-update", "--no-pings"],
};

const STRICT = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A host page with the element's module, and no element yet. */
const PORTAL = `<!doctype html><meta charset="utf-8"><title>Portal</title><link rel="icon" href="icon.svg">
<script type="module" src="tosca-designer.js"></script><body><input aria-label="The host's field">`;

const usedPorts = new Set();

/** Takes a port that no earlier server had, since a browser may still hold what that origin stored. */
async function listen(server) {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  if (!usedPorts.has(port)) {
    usedPorts.add(port);
    return port;
  }
  await new Promise((resolve) => server.close(resolve));
  return listen(server);
}

/**
 * Serves the folder `root` at the path `base`, and `files` on top of it; a `null` there hides a file.
 * A test may change the `root` and `files` of the result. Its `requests` lists the paths that were asked for.
 */
export async function serve({ root = join(ROOT, "dist"), base = "/designer/", headers = STRICT, files = {} } = {}) {
  const site = { root, files: { "portal.html": PORTAL, ...files }, requests: [] };
  const read = (path) => {
    if (Object.hasOwn(site.files, path)) return site.files[path];
    return path.startsWith("..") ? null : readFile(join(site.root, path)).catch(() => null);
  };
  const server = createServer(async (request, response) => {
    const whole = posix
      .normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname))
      .replace(/\/$/, "/index.html");
    const path = posix.relative(base, whole);
    site.requests.push(path);
    const body = await read(path);
    // Browsers ask for this one by themselves.
    const status = body !== null ? 200 : whole === "/favicon.ico" ? 204 : 404;
    response.writeHead(status, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers });
    response.end(body);
  });
  const origin = `http://127.0.0.1:${await listen(server)}`;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { origin, url: origin + encodeURI(base), close });
}

/** The real service worker would store the whole site again for each test. `site.spec.js` has it. */
export const serveWithoutWorker = () => serve({ files: { "service-worker.js": "" } });

/** What `serve` needs for `examples/portal`, with the built site in the place of the installed package. */
export function portalExample() {
  const dist = join(ROOT, "dist");
  const own = readdirSync(dist).filter((name) => name.includes("."));
  const files = own.map((name) => [`node_modules/tosca-designer/${name}`, readFileSync(join(dist, name))]);
  return { root: join(ROOT, "examples/portal"), files: Object.fromEntries(files) };
}
