/** Chooses the interface's language among the host's translations. The Rust half is handed the same table. */

import type { Translations, Words } from "./api.js";
import { object } from "./portal";

type Texts = Record<string, Record<string, string>>;

/** The `lang` of the element or of the nearest one around it, also outside a shadow root. */
function langOf(element: Element): string {
  const root = element.getRootNode();
  return element.closest("[lang]")?.getAttribute("lang") ?? (root instanceof ShadowRoot ? langOf(root.host) : "");
}

function checked(words: Words, tag: string): Texts {
  const forms = ([english, own]: [string, Words[string]]): [string, Record<string, string>] => {
    const all = typeof own === "object" && own !== null ? own : { other: own };
    if (Object.values(all).every((text) => typeof text === "string")) return [english, { ...all }];
    throw new TypeError(`the translation of “${english}” into ${tag} must be a string, or strings by plural form`);
  };
  return Object.fromEntries(Object.entries(object(words, `the translation into ${tag}`)).map(forms));
}

export class Language {
  #given: Translations = {};
  /** By a language's tag in lower case. */
  #tables = new Map<string, Texts>();
  #chosen: Texts[] = [];
  #tag = "en";
  #texts: Texts = {};

  get translations(): Translations {
    return this.#given;
  }

  set translations(given: Translations) {
    const table = ([tag, words]: [string, Words]): [string, Texts] => {
      try {
        Intl.getCanonicalLocales(tag);
      } catch {
        throw new TypeError(`\`${tag}\` is not a language's tag, as \`de\` and \`pt-BR\` are`);
      }
      return [tag.toLowerCase(), checked(words, tag)];
    };
    this.#tables = new Map(Object.entries(object(given, "`translations`")).map(table));
    this.#given = given;
  }

  /** That of the words which are shown: English where the host has none for the page's language. */
  get tag(): string {
    return this.#tag;
  }

  get texts(): Texts {
    return this.#texts;
  }

  get isTranslated(): boolean {
    return this.#chosen.length > 0;
  }

  /** `de-CH` takes from `de` what it does not have itself, and then from `en`. Returns whether the words have changed. */
  follow(element: Element): boolean {
    const parts = (langOf(element) || "en").toLowerCase().split("-");
    const own = parts.map((_, index) => parts.slice(0, index + 1).join("-"));
    const tags = [...new Set(["en", ...own])].filter((tag) => this.#tables.has(tag));
    const chosen = tags.map((tag) => this.#tables.get(tag) ?? {});
    if (chosen.length === this.#chosen.length && chosen.every((table, at) => table === this.#chosen[at])) return false;
    this.#chosen = chosen;
    this.#tag = tags.at(-1) ?? "en";
    this.#texts = Object.fromEntries(chosen.flatMap((table) => Object.entries(table)));
    return true;
  }

  readonly t: Translate = (english, values = {}) =>
    (this.#texts[english]?.other || english).replace(/\{(\w+)\}/g, (place, name: string) => values[name] ?? place);
}

/** The build gathers the English of each call of a function named `t`. */
export type Translate = (english: string, values?: Record<string, string>) => string;
