/** What all the designers on a page share: the WebAssembly, the style sheet and the font. */

import init, { onPanic } from "tosca-app";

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

let loading: Promise<void> | undefined;

/** Each `new URL` is left with a literal path, by which a host's bundler finds the file. */
async function load(): Promise<void> {
  // Fonts cannot be declared in a shadow root. The name is one that no host page uses.
  const font = new FontFace("TOSCA Designer Inter", `url("${new URL("./inter.woff2", import.meta.url).href}")`, {
    weight: "100 900",
    display: "swap",
  });
  document.fonts.add(font);
  const fontLoading = font.load().catch(() => undefined);
  await Promise.all([init({ module_or_path: new URL(WASM_PATH, import.meta.url) }), fontLoading]);
  onPanic((message) => {
    loading = Promise.reject(new Error(message));
    loading.catch(() => undefined);
    for (const listener of panicListeners) listener(message);
  });
}

export function loadRuntime(): Promise<void> {
  loading ??= load().catch((error: unknown) => {
    // The network may be back for the next designer.
    loading = undefined;
    throw error;
  });
  return loading;
}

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
