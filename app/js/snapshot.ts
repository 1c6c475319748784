/** Reads a workspace in its stored form, without the WebAssembly's help. */

import type { Snapshot } from "./bridge";

/** The part of the state that JavaScript needs. `app/src/store/stored.rs` has all of it. */
interface State {
  name: string;
  entry: string;
  is_edited: boolean;
  added: string[];
  host_entry?: string;
  encodings?: Record<string, string>;
}

export function stateOf(snapshot: Snapshot): State {
  return JSON.parse(snapshot[1]) as State;
}

/** Lists of strings and bytes are valid keys, which IndexedDB compares in depth. */
export function isSame(a: Snapshot, b: Snapshot | undefined): boolean {
  return b !== undefined && indexedDB.cmp(a.slice(0, 4), b.slice(0, 4)) === 0;
}

/** Whether its main file has this text, or had it when it was opened. A form's post changes line ends, so they do not count. */
export function holdsText(snapshot: Snapshot, text: string): boolean {
  const [, , files, originals] = snapshot;
  const { entry, host_entry: given = entry, encodings } = stateOf(snapshot);
  const versions = [...files.filter(([path]) => path === entry), ...originals.filter(([path]) => path === given)];
  const wanted = text.replaceAll("\r", "");
  return versions.some(
    ([path, bytes]) => new TextDecoder(encodings?.[path]).decode(bytes).replaceAll("\r", "") === wanted,
  );
}
