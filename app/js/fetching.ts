/** Gets a file from a server, and tells a file that is not there from one that could not be had. */

import { namesIn } from "./address";
import type { Bytes } from "./bridge";

/** How long a server may send nothing. A slow download can take any time. */
const PATIENCE_SECONDS = 30;
/** A reply that never ends must not fill the memory. */
const MOST_BYTES = 1 << 30;

/** The server has answered, and has no such file. */
export class NotThere extends Error {}

export interface Fetched {
  /** Where it came from in the end. */
  url: URL;
  name: string;
  bytes: Bytes;
}

async function readBody(response: Response, onProgress: () => void): Promise<Bytes> {
  const reader = response.body?.getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (;;) {
    const chunk = await reader?.read().catch(() => {
      throw new Error("the connection broke off");
    });
    if (!chunk || chunk.done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    onProgress();
    chunks.push(chunk.value);
    size += chunk.value.length;
    if (size > MOST_BYTES) throw new Error("a workspace in the browser can hold 1 GB at most");
  }
}

async function download(url: URL): Promise<[Response, Bytes]> {
  const request = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE_SECONDS * 1000);
  };
  wait();
  try {
    const response = await fetch(url, { referrerPolicy: "same-origin", signal: request.signal }).catch(() => {
      throw new Error("it cannot be reached, or its site does not let other sites read it");
    });
    const answer = `the server answered ${response.status} ${response.statusText}`.trim();
    if ([404, 410].includes(response.status)) throw new NotThere(answer);
    if (response.status !== 200) throw new Error(answer);
    return [response, await readBody(response, wait)];
  } catch (error) {
    if (request.signal.aborted) throw new Error(`the server sent nothing for ${PATIENCE_SECONDS} seconds`);
    request.abort();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * What a server has sent with status 200 in place of the file, if it has. Many answer every path with their front page.
 * The content type alone says little, since servers give YAML all sorts.
 */
function standIn(response: Response, bytes: Bytes): string | undefined {
  if (/^\s*<[!?a-z]/i.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) return "a web page";
  if (!response.headers.get("content-type")?.includes("json")) return undefined;
  // A template, a library or a lesson may be JSON too.
  const hasOurKey = /tosca_definitions_version|_types"?\s*:|lesson"?\s*:/.test(new TextDecoder().decode(bytes));
  const isMessage = !hasOurKey && bytes[0] === "{".charCodeAt(0);
  return isMessage ? "a JSON message" : undefined;
}

export async function fetchFile(address: string): Promise<Fetched> {
  const url = new URL(address, document.baseURI);
  const [response, bytes] = await download(url);
  const instead = standIn(response, bytes);
  // This is how a site asks for a login, so the file may well be there.
  if (instead && response.redirected) throw new Error(`the server sent ${instead} from ${response.url} in its place`);
  if (instead) throw new NotThere(`the server sent ${instead} in its place`);
  return { url: new URL(response.url || url), name: namesIn(url).pop() || "service.yaml", bytes };
}
