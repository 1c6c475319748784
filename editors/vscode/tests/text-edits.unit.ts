import { expect, test } from "@playwright/test";

import { type Place, type Replacement, replacements } from "../src/text-edits";

function applied(text: string, edits: Replacement[]): string {
  const lines = text.split(/(?<=\n)/);
  const offset = ({ line, character }: Place): number => lines.slice(0, line).join("").length + character;
  return edits.reduceRight(
    (now, edit) => now.slice(0, offset(edit.start)) + edit.text + now.slice(offset(edit.end)),
    text,
  );
}

test("the edits turn any text into any other, and split no character", () => {
  // Every text of up to four pieces. The two faces share their first UTF-16 unit.
  const pieces = ["", "a", "\n", "😀", "😁"];
  const longer = (texts: string[]): string[] => texts.flatMap((text) => pieces.map((piece) => text + piece));
  const texts = [...new Set(longer(longer(longer(pieces))))];
  const isWrong = (before: string, after: string): boolean => {
    const edits = replacements(before, after);
    return applied(before, edits) !== after || edits.some(({ text }) => /\p{Surrogate}/u.test(text));
  };
  const wrong = texts.flatMap((before) =>
    texts.filter((after) => isWrong(before, after)).map((after) => [before, after]),
  );
  expect(wrong.slice(0, 3)).toEqual([]);
});

test("a rename touches only the name, on lines that are far apart or next to each other", () => {
  const text = (name: string): string => `${name}:\n  type: Compute\ndb:\n  - host: ${name}\n  - link: ${name} # why\n`;
  expect(replacements(text("vm"), text("box"))).toEqual([
    { start: { line: 0, character: 0 }, end: { line: 0, character: 2 }, text: "box" },
    { start: { line: 3, character: 10 }, end: { line: 3, character: 12 }, text: "box" },
    { start: { line: 4, character: 10 }, end: { line: 4, character: 12 }, text: "box" },
  ]);
});

test("new lines are one insertion", () => {
  const place = { line: 1, character: 0 };
  expect(replacements("a:\nb:\n", "a:\n  x:\n  y:\nb:\n")).toEqual([
    { start: place, end: place, text: "  x:\n  y:\n" },
  ]);
});
