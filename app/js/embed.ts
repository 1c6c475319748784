/**
 * The script of `embed.html`: lets the page that frames it work the designer through `postMessage`.
 * `docs/embedding.md` describes the protocol.
 *
 * Any site can frame that page and name its own origin. So no message reaches `persist` or `src`, which
 * would hand such a site the work that is stored for this one, or the files that it serves.
 */

import { parseAddress } from "./address";
import type { ChoiceProvider, FieldChoice, Files, HostDiagnostic, NodeStatus, Operation } from "./api";
import type { ToscaDesigner } from "./element";
import { reason } from "./failure";

const VERSION = 1;
const ATTRIBUTES = ["readonly", "theme", "orchestrator", "view", "palette", "panels", "hide", "lang", "lesson"];
const PROPERTIES = ["libraries", "brand", "actions", "types", "translations"];

interface Request {
  tosca?: unknown;
  id?: unknown;
  method?: unknown;
  args?: unknown;
}

type Send = (message: object) => void;

/** Passes a field's question on to the parent, which answers it by a call of its own. */
function choicesFromParent(send: Send) {
  const open = new Map<number, (choices: FieldChoice[] | null, error?: string) => void>();
  let last = 0;
  const ask: ChoiceProvider = (request) =>
    new Promise((resolve, reject) => {
      open.set(++last, (choices, error) => (error ? reject(new Error(error)) : resolve(choices)));
      send({ event: "choices", detail: { ...request, question: last } });
    });
  const answer = (question: number, choices: FieldChoice[] | null, error?: string): void => {
    const settle = open.get(question);
    if (!settle) throw new Error(`no question ${String(question)} is open`);
    open.delete(question);
    settle(choices, error);
  };
  return { ask, answer };
}

function methodsOf(
  designer: ToscaDesigner,
  settings: { handlesSave: boolean },
  send: Send,
): Record<string, (...args: never[]) => unknown> {
  const choices = choicesFromParent(send);
  const known = [...ATTRIBUTES, ...PROPERTIES, "handlesSave", "handlesChoices"];
  const configure = (options: Record<string, unknown>): Promise<void> => {
    const unknown = Object.keys(options).find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`there is no option \`${unknown}\``);
    for (const [name, value] of Object.entries(options)) {
      if (PROPERTIES.includes(name)) Reflect.set(designer, name, value);
      else if (name === "handlesChoices") designer.choices = value === true ? choices.ask : null;
      else if (name === "handlesSave") settings.handlesSave = value === true;
      else if (typeof value === "string" || Array.isArray(value)) designer.setAttribute(name, [value].flat().join(" "));
      else designer.toggleAttribute(name, value === true);
    }
    return designer.settled();
  };
  return {
    configure,
    read: () =>
      designer.settled().then(() => ({
        value: designer.value,
        files: designer.files,
        diagnostics: designer.diagnostics,
        graph: designer.graph,
        topology: designer.topology,
      })),
    load: (files: Files, main?: string) => designer.load(files, main),
    update: (files: Record<string, string | Uint8Array | null>) => designer.update(files),
    select: (nodes: string[]) => designer.select(nodes),
    showTopology: (path: string) => designer.showTopology(path),
    answerChoices: choices.answer,
    apply: (ops: Operation | Operation[]) => designer.apply(ops),
    undo: () => designer.undo(),
    redo: () => designer.redo(),
    fit: () => designer.fit(),
    reveal: (nodes: string[]) => designer.reveal(nodes),
    setDiagnostics: (diagnostics: HostDiagnostic[]) => designer.setDiagnostics(diagnostics),
    setStatus: (statuses: Record<string, NodeStatus | null>) => designer.setStatus(statuses),
  };
}

function talkTo(origin: string): void {
  const designer = document.body.appendChild(document.createElement("tosca-designer"));
  const settings = { handlesSave: false };
  const send: Send = (message) => parent.postMessage({ tosca: VERSION, ...message }, origin);
  const methods = new Map(Object.entries(methodsOf(designer, settings, send)));

  const answer = async ({ tosca, id, method, args = [] }: Request): Promise<void> => {
    try {
      if (tosca !== VERSION) throw new Error(`this frame speaks version ${VERSION} of the protocol`);
      const act = methods.get(String(method));
      if (!act) throw new Error(`there is no method \`${String(method)}\``);
      if (!Array.isArray(args)) throw new Error("`args` must be a list");
      send({ id, result: await act(...(args as never[])) });
    } catch (error) {
      send({ id, error: reason(error) });
    }
  };
  // One at a time, so that `configure` keeps its place among the calls.
  let queue = Promise.resolve();
  addEventListener("message", ({ source, origin: sender, data }: MessageEvent<Request | null>) => {
    if (source === parent && sender === origin && data?.tosca !== undefined) queue = queue.then(() => answer(data));
  });

  for (const event of ["change", "select", "progress", "action"] as const)
    designer.addEventListener(event, ({ detail }) => send({ event, detail }));
  designer.addEventListener("save", (event) => {
    if (settings.handlesSave) event.preventDefault();
    send({ event: "save", detail: null });
  });
  // Unlike `ready`, this does not wait for the tools, so the parent's files are drawn before those have come.
  designer.settled().then(
    () => send({ event: "ready", detail: null }),
    (error: unknown) => send({ event: "failed", detail: reason(error) }),
  );
}

const named = new URLSearchParams(location.search).get("origin") ?? "";
if (parent !== window && parseAddress(named)?.origin === named) talkTo(named);
else document.querySelector(".advice")?.removeAttribute("hidden");
