/** The script of the webview: one `<tosca-designer>`, which gets its files from the extension and reports each gesture. */

import type { Files, ToscaDesigner } from "../../../app/js/element";
import type { FileChange, FromWebview, ToWebview } from "../src/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void };

const extension = acquireVsCodeApi();
const designer: ToscaDesigner = document.createElement("tosca-designer");
const notice = Object.assign(document.createElement("p"), { role: "status", hidden: true });

/** The designer's files after the last gesture or update. The next gesture is made on these. */
let known: Files = {};
/** The extension's messages are obeyed in their order. */
let queue = Promise.resolve();
/** While one is obeyed, a new selection is not the user's. */
let isObeying = false;
/** Whether a field holds typing that is not in the document yet. */
let isTyping = false;

function showNotice(text: string | undefined): void {
  notice.textContent = text ?? "";
  notice.hidden = text === undefined;
  designer.hidden = text !== undefined;
}

function followTheme(): void {
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light") ?? false;
  designer.setAttribute("theme", isLight ? "light" : "dark");
}

/** The designer's own button would fetch from the webview, which has no network. */
function offerFetch(): void {
  const canFetch = designer.diagnostics.some(
    ({ code, help }) => code === "missing-import" && help?.endsWith("fetch it"),
  );
  designer.actions = canFetch ? [{ id: "fetch", label: "Fetch libraries", primary: true }] : [];
}

async function obey(message: ToWebview): Promise<void> {
  switch (message.kind) {
    case "load":
      showNotice(undefined);
      await designer.load(message.files, message.entry);
      known = designer.files;
      await designer.showTopology(message.topology);
      break;
    case "update":
      await designer.update(message.files);
      known = designer.files;
      break;
    case "select":
      if (message.path === designer.topology) await designer.select(message.nodes);
      break;
    case "cannot-draw":
      showNotice(message.reason);
  }
  if (message.kind !== "select") offerFetch();
}

function reportGesture(paths: string[]): void {
  const now = designer.files;
  const textOf = (content: Files[string] | undefined): string | null => (typeof content === "string" ? content : null);
  const changes = paths
    .map((path): FileChange => ({ path, before: textOf(known[path]), after: textOf(now[path]) }))
    .filter(({ before, after }) => before !== after);
  known = now;
  isTyping = false;
  offerFetch();
  if (changes.length > 0) extension.postMessage({ kind: "edit", changes });
}

/** VS Code takes Undo and Redo for the document. While a field is being typed in, they belong to that field. */
function keepUndoInField(event: KeyboardEvent): void {
  if (isTyping && (event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
}

// VS Code has its own text, files and list of problems, and owns all that opens or saves.
designer.setAttribute("panels", "toolbar palette views inspector minimap status");
designer.setAttribute("hide", "undo redo save new open files learn grade theme fetch export-csar export-yaml");
designer.autofocus = true;
designer.hidden = true;
designer.addEventListener("change", ({ detail }) => reportGesture(detail.paths));
designer.addEventListener("action", () => extension.postMessage({ kind: "fetch" }));
designer.addEventListener("select", ({ detail }) => {
  const nodes = [...detail.nodes, ...detail.edges.map(({ source }) => source)];
  if (!isObeying) extension.postMessage({ kind: "select", path: designer.topology, nodes });
});
document.body.addEventListener("keydown", keepUndoInField);
addEventListener("input", () => (isTyping = true), { capture: true });
addEventListener("keydown", ({ key }) => (isTyping &&= key !== "Enter" && key !== "Escape"), { capture: true });
designer.shadowRoot?.addEventListener("focusout", () => (isTyping = false));

addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  queue = queue.then(async () => {
    isObeying = true;
    await obey(data).catch((error: unknown) => showNotice(`The designer has stopped: ${String(error)}`));
    isObeying = false;
  });
});
new MutationObserver(followTheme).observe(document.body, { attributes: true });
followTheme();
document.body.append(notice, designer);
extension.postMessage({ kind: "ready" });
