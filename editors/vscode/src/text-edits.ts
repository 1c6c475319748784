/** The least that turns one text into another, so that cursors, folds and marks elsewhere stay where they are. */

import { diffLines } from "diff";

/** Both count from 0, and `character` in UTF-16 units, as in VS Code. */
export interface Place {
  line: number;
  character: number;
}

export interface Replacement {
  start: Place;
  end: Place;
  text: string;
}

/** A run of lines that differ. */
interface Hunk {
  line: number;
  removed: string;
  added: string;
}

/** A diff takes quadratic time on texts that share little. After this long, one replacement will do. */
const MOST_MILLISECONDS = 2000;

/** VS Code gives inserted text the line ends of its document, so the designer only ever sees LF. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function hunksBetween(before: string, after: string): Hunk[] {
  const runs = diffLines(before, after, { timeout: MOST_MILLISECONDS });
  if (!runs) return [{ line: 0, removed: before, added: after }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let line = 0;
  for (const run of runs) {
    if (run.added || run.removed) {
      if (!open) hunks.push((open = { line, removed: "", added: "" }));
      open[run.added ? "added" : "removed"] += run.value;
    } else {
      open = undefined;
    }
    if (!run.added) line += run.count;
  }
  return hunks;
}

/** Lines that were each changed in place, as by a rename, get an edit each. */
function lineByLine(hunk: Hunk): Hunk[] {
  const removed = hunk.removed.split(/(?<=\n)/);
  const added = hunk.added.split(/(?<=\n)/);
  if (removed.length !== added.length) return [hunk];
  return removed.map((text, index) => ({ line: hunk.line + index, removed: text, added: added[index] ?? "" }));
}

/** Leaves out what both texts start and end with. It goes by code points, so that no surrogate pair is split. */
function narrowed(hunk: Hunk): Replacement {
  const removed = Array.from(hunk.removed);
  const added = Array.from(hunk.added);
  const shortest = Math.min(removed.length, added.length);
  let head = 0;
  while (head < shortest && removed[head] === added[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && removed.at(-1 - tail) === added.at(-1 - tail)) tail += 1;

  const placeAfter = (count: number): Place => {
    const lines = removed.slice(0, count).join("").split("\n");
    return { line: hunk.line + lines.length - 1, character: lines.at(-1)?.length ?? 0 };
  };
  const text = added.slice(head, added.length - tail).join("");
  return { start: placeAfter(head), end: placeAfter(removed.length - tail), text };
}

/** Every place is one of `before`. The lines of both texts end in LF. */
export function replacements(before: string, after: string): Replacement[] {
  return hunksBetween(before, after)
    .flatMap(lineByLine)
    .filter(({ removed, added }) => removed !== added)
    .map(narrowed);
}
