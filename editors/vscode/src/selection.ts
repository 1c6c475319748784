/** Between the nodes of the canvas and the cursors of the text. */

import { Range, Selection, type TextDocument, type TextEditor, TextEditorRevealType } from "vscode";
import { type Range as PlainRange, SymbolKind } from "vscode-languageclient/node";

import type { Server } from "./server";

interface WrittenNode {
  name: Range;
  /** Its name and all that is written under it. */
  whole: Range;
}

function asRange({ start, end }: PlainRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/**
 * By name. Groups and policies are symbols of the same kind, and one may have a node's name; the node is the first
 * after the key `node_templates`. The designer passes over the names that are no nodes.
 */
async function writtenNodes(server: Server, document: TextDocument): Promise<Map<string, WrittenNode>> {
  const symbols = await server.symbols(document.uri);
  const section = document.positionAt(Math.max(0, document.getText().search(/^[^#\n]*\bnode_templates["']?\s*:/m)));
  const nodes = new Map<string, WrittenNode>();
  for (const { name, kind, range, selectionRange } of symbols) {
    const whole = asRange(range);
    if (kind === SymbolKind.Object && whole.start.isAfter(section) && !nodes.has(name))
      nodes.set(name, { name: asRange(selectionRange), whole });
  }
  return nodes;
}

export async function nodesAtCursors(server: Server, { document, selections }: TextEditor): Promise<string[]> {
  const holdsCursor = ({ whole }: WrittenNode): boolean =>
    // The indent before a node's name counts as the node.
    selections.some(({ active }) => whole.with(whole.start.with({ character: 0 })).contains(active));
  const nodes = Array.from(await writtenNodes(server, document));
  return nodes.filter(([, node]) => holdsCursor(node)).map(([name]) => name);
}

/** Selects the names of these nodes and scrolls to the first. The focus stays where it is. */
export async function showNodes(server: Server, editor: TextEditor, names: string[]): Promise<void> {
  const written = await writtenNodes(server, editor.document);
  const nodes = names.flatMap((name) => written.get(name) ?? []);
  if (!nodes[0]) return;
  editor.selections = nodes.map(({ name }) => new Selection(name.start, name.end));
  editor.revealRange(nodes[0].whole, TextEditorRevealType.InCenterIfOutsideViewport);
}
