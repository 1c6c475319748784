/** The YAML pane's colours and indentation. */

import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { yaml as yamlByLines } from "@codemirror/legacy-modes/mode/yaml";
import type { Extension } from "@codemirror/state";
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

export function language(length: number): Extension {
  return length > LONGEST_PARSED
    ? [StreamLanguage.define(yamlByLines), syntaxHighlighting(lineColours)]
    : [yaml(), syntaxHighlighting(colours)];
}
