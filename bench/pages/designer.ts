/** Runs in the designer's page before its own scripts, and times it through the element's public members. */

import type { Diagnostic, Files, Graph, Operation, Outcome, Part } from "../../app/js/api";
import { calm, paintedWhen, watchSteps, watchTasks } from "./clock";
import { type Picture, boxOf } from "./stage";
import { watchMemory } from "./wasm";

interface Designer extends HTMLElement {
  ready: Promise<void>;
  graph: Graph;
  diagnostics: Diagnostic[];
  load(files: Files): Promise<void>;
  apply(op: Operation): Promise<Outcome>;
  settled(): Promise<void>;
  fit(): Promise<void>;
  reveal(nodes: string[]): Promise<void>;
  locate(part: Part): DOMRect | null;
}

/** Times from the press of a key. */
export interface Keystroke {
  /** Until the character is painted. */
  echo: number;
  /** Until the status bar shows another number of errors. */
  current: number;
  /** The longest stretch in between in which the page could not have taken another key. */
  blocked: number;
}

function element(): Designer {
  const found = document.querySelector<Designer>("tosca-designer");
  if (!found) throw new Error("the page has no designer");
  return found;
}

function inside(selector: string): Element {
  const found = element().shadowRoot?.querySelector(selector);
  if (!found) throw new Error(`the designer has no ${selector}`);
  return found;
}

/** The status bar's count, such as `3 edges`. */
function counted(noun: string): string | undefined {
  return new RegExp(`\\d+ ${noun}s?`).exec(inside("footer").textContent)?.[0];
}

async function apply(op: Operation): Promise<void> {
  const outcome = await element().apply(op);
  if (!outcome.ok) throw new Error(`${op.op} was refused: ${outcome.reason}`);
}

/** Until the status bar shows another number of edges. The call resolves only after that frame. */
async function wire(op: Operation): Promise<number> {
  const before = counted("edge");
  await calm();
  const start = performance.now();
  const [, current] = await Promise.all([apply(op), paintedWhen(() => counted("edge") !== before)]);
  return current - start;
}

/** Times from the call of `load`. */
export interface Opening {
  /** Until the cards, or from afar their tiles, are painted. */
  drawn: number;
  /** Until the inspector is painted too. */
  current: number;
}

async function open(files: Files): Promise<Opening> {
  const has = (selector: string) => () => element().shadowRoot?.querySelector(selector) != null;
  await calm();
  const start = performance.now();
  const loading = element().load(files);
  const drawn = await paintedWhen(has(".card, .far:not([hidden])"));
  await loading;
  const current = await paintedWhen(has(".inspector header"));
  return { drawn: drawn - start, current: current - start };
}

function picture(): Picture {
  const [{ graph }, canvas] = [element(), boxOf(inside(".canvas").getBoundingClientRect())];
  for (const node of graph.nodes) {
    // A header is as wide as its card, and has the same middle.
    const header = element().locate({ node: node.name });
    if (!header || !canvas) continue;
    const zoom = header.width / node.width;
    const y = header.y + header.height / 2 - canvas.y - (node.y + node.height / 2) * zoom;
    return { graph, canvas, camera: { x: header.x - canvas.x - node.x * zoom, y, zoom } };
  }
  throw new Error("no node is drawn");
}

/** Times the next key. With `hurries`, the pause that the designer leaves after typing is cut short. */
async function keystroke(hurries: boolean): Promise<Keystroke> {
  const [errorsBefore, textBefore] = [counted("error"), inside(".cm-content").textContent];
  if (hurries) element().addEventListener("change", () => void element().settled(), { once: true });
  const { timeStamp } = await new Promise<Event>((resolve) =>
    addEventListener("keydown", resolve, { capture: true, once: true }),
  );
  const longest = watchTasks();
  const [echo, current] = await Promise.all([
    paintedWhen(() => inside(".cm-content").textContent !== textBefore),
    paintedWhen(() => counted("error") !== errorsBefore),
  ]);
  return { echo: echo - timeStamp, current: current - timeStamp, blocked: longest() };
}

const probe = {
  async ready(): Promise<number> {
    await customElements.whenDefined("tosca-designer");
    await element().ready;
    return performance.now();
  },
  /** Makes every template open with a card for each node. A large one would open on its overview. */
  pinTopology: () => element().setAttribute("view", "topology"),
  open,
  /** The longest task after a click on Tidy: the layout, the routing, and the cards and edges made from them. */
  async layoutTime(): Promise<number> {
    const button = inside(".controls button:last-child") as HTMLElement;
    await calm();
    const longest = watchTasks();
    button.click();
    // On a large file it first shows that it is under way.
    await new Promise((resolve) => setTimeout(resolve, 200));
    return longest();
  },
  wire,
  async applyAll(ops: Operation[]): Promise<void> {
    for (const op of ops) await apply(op);
  },
  element,
  picture,
  keystroke,
  memory: watchMemory(),
};

declare global {
  var designer: typeof probe;
}

globalThis.designer = probe;
globalThis.stage = { calm, watchSteps, locate: (node) => boxOf(element().locate({ node })) };
