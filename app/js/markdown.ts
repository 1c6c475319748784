/**
 * A lesson's text. It is a chunk of its own, fetched when a lesson is first shown.
 *
 * Elements are made one by one from the parser's tokens, and no text is ever read as HTML.
 */

import MarkdownIt, { type Token } from "markdown-it";

import { parseAddress } from "./address";

const parser = new MarkdownIt({ html: false });

function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? "");
}

/** A link opens beside the lesson, and only to the web or to a mail program. */
function link(address: string): HTMLElement {
  const url = parseAddress(address, new URL(document.baseURI));
  if (!url || !["https:", "http:", "mailto:"].includes(url.protocol)) return document.createElement("span");
  return Object.assign(document.createElement("a"), { href: url.href, target: "_blank", rel: "noopener noreferrer" });
}

function holding(element: HTMLElement, text: string): HTMLElement {
  element.append(text);
  return element;
}

function opened(token: Token): HTMLElement {
  if (token.tag === "a") return link(attribute(token, "href"));
  // The step's own title is a heading of level 2.
  const element = document.createElement(token.hidden ? "span" : token.tag.replace(/^h\d$/, "h3"));
  if (element instanceof HTMLOListElement) element.start = Number(token.attrGet("start") ?? 1);
  return element;
}

function leaf(token: Token): Node | string {
  switch (token.type) {
    case "inline":
      return build(token.children ?? []);
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return document.createElement(token.tag);
    case "code_inline":
      return holding(Object.assign(document.createElement("b"), { className: "quoted" }), token.content);
    case "code_block":
    case "fence":
      return holding(Object.assign(document.createElement("pre"), { tabIndex: 0 }), token.content.trimEnd());
    // Loading it would tell another site who is reading.
    case "image":
      return holding(link(attribute(token, "src")), token.content || attribute(token, "src"));
    default:
      return token.content;
  }
}

function build(tokens: Token[]): DocumentFragment {
  const whole = document.createDocumentFragment();
  const open: ParentNode[] = [];
  for (const token of tokens) {
    const parent = open.at(-1) ?? whole;
    if (token.nesting === 1) open.push(parent.appendChild(opened(token)));
    else if (token.nesting === -1) open.pop();
    else parent.append(leaf(token));
  }
  return whole;
}

export function render(text: string): DocumentFragment {
  return build(parser.parse(text, {}));
}
