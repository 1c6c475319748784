/** Makes one gesture of the designer one edit of VS Code's documents, so that undo and save are VS Code's own. */

import { existsSync } from "node:fs";

import { Position, Range, type TextDocument, type Uri, workspace, WorkspaceEdit } from "vscode";

import type { FileChange } from "./messages";
import type { Project } from "./project";
import { replacements, withLineFeeds } from "./text-edits";

/**
 * VS Code undoes and saves only a tab's own document. So a gesture that changes just an imported file also writes one
 * character of that document over itself: the tab then shows unsaved work, and Undo there takes the gesture back.
 */
function involve(edit: WorkspaceEdit, document: TextDocument): void {
  const text = document.getText();
  const offset = text.search(/\w/);
  if (offset < 0) return;
  edit.replace(
    document.uri,
    new Range(document.positionAt(offset), document.positionAt(offset + 1)),
    text.charAt(offset),
  );
}

/** Gives the files that it changed. It applies all of the changes, or else none and throws the reason. */
export async function applyGesture(project: Project, own: TextDocument, changes: FileChange[]): Promise<Uri[]> {
  const edit = new WorkspaceEdit();
  const edited: { path: string; before: string; after: string; document: TextDocument }[] = [];
  for (const { path, before, after } of changes) {
    const uri = project.uriOf(path);
    if (after === null) throw new Error(`it would remove ${path}. Do that in the Explorer`);
    if (before !== null) {
      if (!project.hasText(uri)) throw new Error(`${path} is not one of this template's files`);
      edited.push({ path, before, after, document: await workspace.openTextDocument(uri) });
      continue;
    }
    if (!(await project.bounds.mayMake(uri.fsPath)))
      throw new Error(`${path} would not be a YAML file of this project`);
    if (existsSync(uri.fsPath)) throw new Error(`it would make ${path}, which is there already`);
    edit.createFile(uri, { contents: new TextEncoder().encode(after) });
  }

  // Nothing waits from here on, so the texts that are compared are those that the edit is made for.
  for (const { path, before, after, document } of edited) {
    if (withLineFeeds(document.getText()) !== before) throw new Error(`${path} was changed meanwhile. Try again`);
    for (const { start, end, text } of replacements(before, after)) {
      const range = new Range(new Position(start.line, start.character), new Position(end.line, end.character));
      edit.replace(document.uri, range, text);
    }
  }
  if (!edit.has(own.uri)) involve(edit, own);
  if (!(await workspace.applyEdit(edit))) throw new Error("one of its files is read-only, or was changed meanwhile");
  return changes.map(({ path }) => project.uriOf(path));
}
