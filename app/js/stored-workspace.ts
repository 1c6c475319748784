/** Reads a workspace in its stored form, without the WebAssembly's help. */

import type { Stored } from "./bridge";
import type { StoredState } from "./generated/protocol";

export function stateOf(record: Stored): StoredState {
  return JSON.parse(record[1]) as StoredState;
}

/** Lists of strings and bytes are valid keys, which IndexedDB compares in depth. */
export function isSame(a: Stored, b: Stored | undefined): boolean {
  return b !== undefined && indexedDB.cmp(a.slice(0, 4), b.slice(0, 4)) === 0;
}

/** Whether its main file has this text, or had it when it was opened. A form's post changes line ends, so they do not count. */
export function holdsText(record: Stored, text: string): boolean {
  const [, , files, originals] = record;
  const { entry, host_entry, encodings } = stateOf(record);
  const given = host_entry ?? entry;
  const versions = [...files.filter(([path]) => path === entry), ...originals.filter(([path]) => path === given)];
  const wanted = text.replaceAll("\r", "");
  return versions.some(
    ([path, bytes]) => new TextDecoder(encodings?.[path]).decode(bytes).replaceAll("\r", "") === wanted,
  );
}
