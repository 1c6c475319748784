/** What all the designers on a page share: the WebAssembly, the style sheet and the font. */

import init, { Tools, onPanic } from "tosca-app";

import canvas from "../../public/styles/canvas.css";
import controls from "../../public/styles/controls.css";
import editor from "../../public/styles/editor.css";
import forms from "../../public/styles/forms.css";
import grades from "../../public/styles/grades.css";
import inspector from "../../public/styles/inspector.css";
import lesson from "../../public/styles/lesson.css";
import library from "../../public/styles/library.css";
import marks from "../../public/styles/marks.css";
import plan from "../../public/styles/plan.css";
import review from "../../public/styles/review.css";
import shell from "../../public/styles/shell.css";
import start from "../../public/styles/start.css";
import table from "../../public/styles/table.css";
import theme from "../../public/styles/theme.css";
import { linkFirstFile, linkToolsFile, loadedOnce } from "./webassembly";

/** An adopted sheet, since a strict content security policy refuses `<style>`. */
export const sheet = new CSSStyleSheet();
sheet.replaceSync(
  [
    theme,
    controls,
    shell,
    start,
    canvas,
    marks,
    inspector,
    forms,
    library,
    table,
    editor,
    review,
    plan,
    lesson,
    grades,
  ].join("\n"),
);

/** Told of a panic, which ends every designer at once: they share one heap. */
export const panicListeners = new Set<(message: string) => void>();

let panic: Error | undefined;

const load = loadedOnce(async () => {
  // Fonts cannot be declared in a shadow root. The name is one that no host page uses.
  const font = new FontFace("TOSCA Designer Inter", `url("${new URL("./inter.woff2", import.meta.url).href}")`, {
    weight: "100 900",
    display: "swap",
  });
  document.fonts.add(font);
  const fontLoading = font.load().catch(() => undefined);
  await Promise.all([linkFirstFile(init), fontLoading]);
  onPanic((message) => {
    panic = new Error(message);
    for (const listener of panicListeners) listener(message);
  });
});

/** All that drawing a topology takes. */
export async function loadRuntime(): Promise<void> {
  await load();
  if (panic) throw panic;
}

/** Once they have come. */
export let loadedTools: Tools | undefined;

/** The bars, the panels, the gestures and the edits. */
export const loadTools = loadedOnce(async () => {
  await linkToolsFile();
  return (loadedTools = await Tools.linked());
});

/** Resolves after the views have caught up. Unlike a timer or a frame, it is not delayed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
