/** What a form posts beside the main file's text. `docs/embedding.md` describes the field. */

import type { Bytes, FileContent, Supplement } from "./bridge";

function base64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function supplementAsJson([main, files]: Supplement): string {
  const posted = (content: FileContent | null): unknown =>
    content instanceof Uint8Array ? { base64: base64(content) } : content;
  return JSON.stringify({ main, files: Object.fromEntries(files.map(([path, content]) => [path, posted(content)])) });
}
