/** The YAML pane's colours and indentation. */

import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { yaml as yamlByLines } from "@codemirror/legacy-modes/mode/yaml";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** In a longer text, keeping a syntax tree takes more than a frame for each key, so it is coloured line by line. */
const LONGEST_PARSED = 60_000;

const colours = tagHighlighter([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.comment, class: "yaml-comment" },
  { tag: [tags.string, tags.special(tags.string)], class: "yaml-string" },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], class: "yaml-anchor" },
  { tag: [tags.separator, tags.punctuation, tags.squareBracket, tags.brace], class: "yaml-punctuation" },
]);

const lineColours = tagHighlighter([
  { tag: tags.atom, class: "yaml-key" },
  { tag: tags.comment, class: "yaml-comment" },
  { tag: tags.string, class: "yaml-string" },
  { tag: tags.variableName, class: "yaml-anchor" },
  { tag: tags.meta, class: "yaml-punctuation" },
]);

/** A line that ends with a key, or with a key and the sign of a block of text. The first group is what precedes the key. */
const OPENS_BLOCK = /^( *(?:- +)*)[^#\s][^#]*:(?: +[|>][+-]?)? *$/;

function indentAfterKey(view: EditorView): boolean {
  const { doc, selection, readOnly } = view.state;
  const { head, empty } = selection.main;
  const line = doc.lineAt(head);
  const lead = OPENS_BLOCK.exec(line.text)?.[1];
  if (readOnly || !empty || head !== line.to || lead === undefined) return false;
  const from = line.from + line.text.trimEnd().length;
  const insert = `\n${" ".repeat(lead.length + 2)}`;
  view.dispatch({
    changes: { from, to: head, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

export function language(length: number): Extension {
  const syntax =
    length > LONGEST_PARSED
      ? [StreamLanguage.define(yamlByLines), syntaxHighlighting(lineColours)]
      : [yaml(), syntaxHighlighting(colours)];
  return [syntax, keymap.of([{ key: "Enter", run: indentAfterKey }])];
}
