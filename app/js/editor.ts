/**
 * The YAML pane. It is a chunk of its own, fetched once a file is open.
 *
 * It holds no history and its text is never read back: it reports what the user changed, as lines
 * and UTF-16 units, and is told what changed elsewhere.
 */

import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type ViewUpdate,
  drawSelection,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import { assistance } from "./assistance";
import type { Editor, PaneListener } from "./bridge";
import type { EditorChange, PaneUpdate, Squiggle, TextRange } from "./generated/protocol";
import { language } from "./language";
import { offsets, position, samePlace } from "./positions";
import type { Translate } from "./words";

/** Marks a transaction that the user did not make here. */
const fromOutside = Annotation.define<true>();
const setMarks = StateEffect.define<DecorationSet>();
const markedLine = Decoration.line({ class: "marked" });

/** The lines of what is selected on the canvas. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Where each line starts that one of the ranges touches, in order. */
function lineStarts(doc: Text, ranges: TextRange[]): number[] {
  const starts = new Set<number>();
  for (const { from, to } of ranges) {
    for (let line = from.line; line <= Math.min(to.line, doc.lines); line += 1) starts.add(doc.line(line).from);
  }
  return [...starts].sort((a, b) => a - b);
}

/** The words of CodeMirror's own panels. */
function phrases(t: Translate): Record<string, string> {
  return {
    Find: t("Find"),
    Replace: t("Replace"),
    next: t("next"),
    previous: t("previous"),
    all: t("all"),
    "match case": t("match case"),
    regexp: t("regexp"),
    "by word": t("by word"),
    replace: t("replace"),
    "replace all": t("replace all"),
    close: t("close"),
    "Go to line": t("Go to line"),
    go: t("go"),
    "current match": t("current match"),
    "on line": t("on line"),
    Diagnostics: t("Diagnostics"),
    "No diagnostics": t("No diagnostics"),
    Completions: t("Completions"),
    "Control character": t("Control character"),
  };
}

export class YamlEditor implements Editor {
  readonly #view: EditorView;
  readonly #tell: PaneListener;
  readonly #t: Translate;
  readonly #access = new Compartment();
  #isDestroyed = false;

  constructor(parent: HTMLElement, root: ShadowRoot, listener: PaneListener, t: Translate) {
    this.#t = t;
    // The listener is freed with the pane, but CodeMirror's timer for completion runs on.
    this.#tell = (message) => (this.#isDestroyed ? { kind: "nothing" } : listener(message));
    this.#view = new EditorView({ parent, root });
  }

  #extensions(length: number): Extension {
    const t = this.#t;
    return [
      EditorState.phrases.of(phrases(t)),
      this.#access.of(EditorState.readOnly.of(false)),
      marks,
      lineNumbers(),
      drawSelection(),
      highlightSpecialChars(),
      bracketMatching(),
      search({ top: true }),
      language(length),
      assistance(this.#tell),
      indentUnit.of("  "),
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap, { key: "Tab", run: indentMore, shift: indentLess }]),
      EditorView.contentAttributes.of({
        tabindex: "0",
        "aria-label": t("YAML source"),
        "aria-description": t("Escape and then Tab, or F6, leaves it"),
      }),
      EditorView.updateListener.of((update) => this.#report(update)),
      // Also when the key has closed a list of completions.
      EditorView.domEventObservers({
        keydown: ({ key }, view) => void (key === "Escape" && view.setTabFocusMode(2000)),
      }),
      // The browser's own Undo and Redo, from its menus.
      EditorView.domEventHandlers({
        beforeinput: ({ inputType, data }, view) => {
          // Where Chromium puts several lines in at once, it can drop the line end after the first line that is drawn.
          if (inputType === "insertText" && data?.includes("\n") && !view.state.readOnly) {
            view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.type" });
            return true;
          }
          const kind = ({ historyUndo: "undo", historyRedo: "redo" } as const)[inputType];
          if (kind) this.#tell({ kind });
          return kind !== undefined;
        },
      }),
    ];
  }

  #report(update: ViewUpdate): void {
    const own = update.transactions.filter((transaction) => !transaction.annotation(fromOutside));
    for (const { changes: set, startState } of own.filter((transaction) => transaction.docChanged)) {
      const changes: EditorChange[] = [];
      set.iterChanges((from, to, _newFrom, _newTo, text) => {
        changes.push({ from: position(startState.doc, from), to: position(startState.doc, to), text: text.toString() });
      });
      this.#tell({ kind: "change", changes });
    }
    if (!update.docChanged && own.some((transaction) => transaction.isUserEvent("select"))) {
      this.#tell({ kind: "cursor", at: position(update.state.doc, update.state.selection.main.head) });
    }
  }

  reset(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions(text.length) }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Each update of the view lays the page out, so there is only one. */
  update({ change, is_by_host: isByHost, squiggles, marked, scrolls }: PaneUpdate): void {
    const edit = change && this.#view.state.update(this.#edit(change, isByHost));
    const state = edit?.state ?? this.#view.state;
    const starts = lineStarts(state.doc, marked);
    const notes = state.update(
      setDiagnostics(
        state,
        squiggles.map((squiggle) => this.#diagnostic(state.doc, squiggle)),
      ),
      { effects: setMarks.of(Decoration.set(starts.map((at) => markedLine.range(at)))) },
    );
    this.#view.dispatch(edit ? [edit, notes] : [notes]);
    if (scrolls && starts[0] !== undefined && !this.#view.hasFocus)
      this.#scrollTo(starts[0], starts.at(-1) ?? starts[0]);
  }

  #edit(change: EditorChange, isByHost: boolean): TransactionSpec {
    const { doc, selection } = this.#view.state;
    const { from, to } = offsets(doc, change);
    const changes = this.#view.state.changes({ from, to, insert: change.text });
    const { head } = selection.main;
    let cursor = {};
    if (this.#view.hasFocus && !isByHost) {
      // An undo while the pane has the focus takes the cursor to what it changed.
      cursor = { selection: { anchor: changes.mapPos(to, 1) }, scrollIntoView: true };
    } else if (from < head && head < to) {
      cursor = { selection: { anchor: samePlace(doc, changes.apply(doc), head) } };
    }
    return { changes, annotations: fromOutside.of(true), ...cursor };
  }

  #diagnostic(doc: Text, { range, severity, message, help, index, fixes }: Squiggle): Diagnostic {
    return {
      ...offsets(doc, range),
      severity,
      message: help ? `${message}\n${help}` : message,
      actions: fixes.map((name, fix) => ({ name, apply: () => this.#tell({ kind: "fix", index, fix }) })),
    };
  }

  /** CodeMirror's own scrolling would scroll the host page too. */
  #scrollTo(from: number, to: number): void {
    this.#view.requestMeasure({
      read: (view) => {
        const at = (place: number): number => Math.min(place, view.state.doc.length);
        const [top, bottom] = [view.lineBlockAt(at(from)).top, view.lineBlockAt(at(to)).bottom];
        const { scrollTop, clientHeight } = view.scrollDOM;
        if (top >= scrollTop && bottom <= scrollTop + clientHeight) return scrollTop;
        return top - Math.max(12, (clientHeight - (bottom - top)) / 2);
      },
      write: (top, view) => view.scrollDOM.scrollTo({ top }),
    });
  }

  goTo(range: TextRange): void {
    const { from, to } = offsets(this.#view.state.doc, range);
    this.#view.dispatch({ selection: { anchor: from, head: to }, annotations: fromOutside.of(true) });
    this.#scrollTo(from, to);
    // The pane may have been hidden until now.
    requestAnimationFrame(() => this.#view.focus());
  }

  setReadOnly(readOnly: boolean): void {
    if (readOnly !== this.#view.state.readOnly) {
      this.#view.dispatch({ effects: this.#access.reconfigure(EditorState.readOnly.of(readOnly)) });
    }
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#view.destroy();
  }
}
