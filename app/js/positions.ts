/** Places in the text as the core has them: a line from 1, and UTF-16 units from 0. */

import type { Text } from "@codemirror/state";

export interface Position {
  line: number;
  unit: number;
}

export interface Range {
  from: Position;
  to: Position;
}

export function offset(text: Text, { line, unit }: Position): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + unit, to);
}

export function offsets(text: Text, { from, to }: Range): { from: number; to: number } {
  return { from: offset(text, from), to: offset(text, to) };
}

export function position(text: Text, at: number): Position {
  const line = text.lineAt(at);
  return { line: line.number, unit: at - line.from };
}
