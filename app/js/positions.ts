/** Places in the text as the core has them: a line from 1, and UTF-16 units from 0. */

import type { Text } from "@codemirror/state";

import type { EditorPosition, TextRange } from "./generated/protocol";

export function offset(text: Text, { line, unit }: EditorPosition): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + unit, to);
}

export function offsets(text: Text, { from, to }: TextRange): { from: number; to: number } {
  return { from: offset(text, from), to: offset(text, to) };
}

export function position(text: Text, at: number): EditorPosition {
  const line = text.lineAt(at);
  return { line: line.number, unit: at - line.from };
}

/** The same column in the nearest line of `now` that has the same text, or else in the line of the same number. */
export function samePlace(before: Text, now: Text, offset: number): number {
  const old = before.lineAt(offset);
  let line = now.line(Math.min(old.number, now.lines));
  for (let away = 0; away < Math.max(before.lines, now.lines) && line.text !== old.text; away += 1) {
    const near = [old.number + away, old.number - away].filter((number) => number >= 1 && number <= now.lines);
    line = near.map((number) => now.line(number)).find(({ text }) => text === old.text) ?? line;
  }
  return Math.min(line.from + offset - old.from, line.to);
}
