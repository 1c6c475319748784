/** Completion, hover and going to a definition in the YAML pane. The answers all come from the core. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap } from "@codemirror/view";

import type { PaneListener } from "./bridge";
import { offset, offsets, position } from "./positions";

export function assistance(ask: PaneListener): Extension {
  /** Where the word that is being completed starts, and whether the user asked for the list. */
  let asked = { from: 0, explicit: false };
  const complete = ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    if (!explicit && !/(\w|\.|\$|[:,-] |\[ ?)$/.test(before)) return null;
    const found = ask({ kind: "complete", at: position(state.doc, pos) });
    if (found.kind !== "completions") return null;
    const options = found.options.map(({ label, detail, text }) => ({ label, detail, apply: text }));
    const from = offset(state.doc, found.from);
    // A word that is whole already would only take the Enter that follows it.
    if (!explicit && options.some(({ apply }) => apply === state.sliceDoc(from, pos))) return null;
    asked = { from, explicit };
    return { from, options };
  };
  // Enter also ends a line. It takes only what the user has begun to type, or has picked.
  const acceptIfMeant = (view: EditorView): boolean => {
    const { state } = view;
    const word = state.sliceDoc(asked.from, state.selection.main.head);
    const isBegun = word !== "" && selectedCompletion(state)?.label.startsWith(word) === true;
    const isPicked = asked.explicit || (selectedCompletionIndex(state) ?? 0) > 0;
    return (isBegun || isPicked) && acceptCompletion(view);
  };
  const hover = ({ state }: EditorView, at: number): Tooltip | null => {
    const found = ask({ kind: "hover", at: position(state.doc, at) });
    if (found.kind !== "hover") return null;
    const dom = Object.assign(document.createElement("div"), { className: "hover" });
    dom.append(Object.assign(document.createElement("strong"), { textContent: found.title }), found.text);
    const { from, to } = offsets(state.doc, found.range);
    return { pos: from, end: to, above: true, create: () => ({ dom }) };
  };
  const define = ({ state }: EditorView, at: number | null): boolean =>
    at !== null && ask({ kind: "define", at: position(state.doc, at) }).kind === "defined";
  return [
    autocompletion({ override: [complete], icons: false, defaultKeymap: false }),
    hoverTooltip(hover),
    Prec.high(
      keymap.of([
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
        { key: "Enter", run: acceptIfMeant },
        { key: "Tab", run: acceptCompletion },
        { key: "F12", run: (view) => define(view, view.state.selection.main.head), preventDefault: true },
      ]),
    ),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && define(view, view.posAtCoords(event)),
    }),
  ];
}
