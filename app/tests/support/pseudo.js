/** A made-up language of longer words, and what a page that speaks it still shows in English or cuts off. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./site.js";

export const WORDS = JSON.parse(readFileSync(join(ROOT, "dist/words.json"), "utf8"));

const ACCENTED = { a: "á", e: "é", i: "í", o: "ó", u: "ú", y: "ý" };

/** Each vowel gains an accented twin, which makes a text a third longer, and each word ends in `ß`. */
function longer(text) {
  const word = (letters) => `${letters.replace(/[aeiouy]/g, (vowel) => vowel + ACCENTED[vowel])}ß`;
  return text.replace(/\{\w+\}|[A-Za-z]+/g, (part) => (part.startsWith("{") ? part : word(part)));
}

export const PSEUDO = Object.fromEntries(
  Object.entries(WORDS).map(([english, own]) => [
    english,
    typeof own === "string" ? longer(own) : { one: longer(own.one), other: longer(own.other) },
  ]),
);

export function textsIn(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true }).filter((path) => /\.(yaml|txt)$/.test(path));
  return paths.map((path) => readFileSync(join(ROOT, folder, path), "utf8"));
}

/** Runs in the page. Gives all the text that is shown or spoken, and the translated text that is cut off. */
export function survey(element) {
  const root = element.shadowRoot.querySelector(".root");
  const isShown = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".cm-scroller, kbd");
  const parts = [...root.querySelectorAll("*")].filter(isShown);
  const labels = ["aria-label", "title", "placeholder"].flatMap((name) => parts.map((part) => part.getAttribute(name)));
  const nodes = parts.flatMap((part) => [...part.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE));
  const isCut = (node) => {
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    for (let box = node.parentElement; box !== root.parentElement; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const holds = overflowX !== "visible" || box.matches("button");
      if (holds && (text.left < left - 1 || text.right > right + 1)) return true;
      if (overflowY === "auto") return false;
      if (holds && (text.top < top - 3 || text.bottom > bottom + 3)) return true;
    }
    return false;
  };
  // A line that is cut on purpose has its whole text as a tooltip.
  const hasTooltip = (node) => node.parentElement.closest("[title]")?.title.includes(node.data.trim());
  const isFree = (node) => node.parentElement.closest("svg, option, .spoken, .rows");
  const cut = nodes.filter((node) => node.data.includes("ß") && !isFree(node) && !hasTooltip(node) && isCut(node));
  return { texts: [...labels, ...nodes.map(({ data }) => data)].filter(Boolean), cut: cut.map(({ data }) => data) };
}

/** The pieces of these texts that are neither translated nor found among the `sources`. */
export function englishIn(texts, sources) {
  const plain = (text) => ` ${text.replace(/[^A-Za-z0-9]+/g, " ").trim()} `;
  const known = plain(sources.join(" "));
  // A word with an underscore is a name.
  const pieces = texts.flatMap((text) => text.split(/[\p{L}]*ß|\w+_\w+|[·,:;‹›→×…()\n]|\.(?: |$)|\b\d+\b/u));
  // A message gets a capital where it is shown.
  const spellings = (piece) => [
    piece,
    ...(piece.trim().includes(" ") ? [piece.replace(/\w/, (first) => first.toLowerCase())] : []),
  ];
  const isKnown = (piece) => spellings(plain(piece)).some((spelt) => known.includes(spelt));
  return [...new Set(pieces.filter((piece) => /[a-z]{2}/.test(piece) && !isKnown(piece)).map((piece) => piece.trim()))];
}
