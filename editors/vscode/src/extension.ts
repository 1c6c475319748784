/** The extension's entry: starts the language server, and offers the designer and the commands. */

import * as vscode from "vscode";

import { activeFile, openDesigner, openText, registerDesigners } from "./designers";
import { fetchLibraries } from "./fetching";
import { Server } from "./server";

let running: Server | undefined;

/** Keeps the designer's button off other YAML. */
function markTemplate(): void {
  const text = vscode.window.activeTextEditor?.document.getText() ?? "";
  const isTemplate = /\b(tosca_definitions_version|topology_template|node_templates)["']?\s*:/.test(text);
  void vscode.commands.executeCommand("setContext", "tosca.isTemplate", isTemplate);
}

/** A button gives its tab's file, and the command palette gives none. */
function onFile(name: string, act: (file: vscode.Uri) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, (given: unknown) => {
    const file = given instanceof vscode.Uri ? given : activeFile();
    return file ? act(file) : vscode.window.showErrorMessage("Open a TOSCA template first.");
  });
}

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context.extensionPath);
  running = server;
  context.subscriptions.push(
    server.log,
    registerDesigners(server, context.extensionUri),
    onFile("tosca.openDesigner", openDesigner),
    onFile("tosca.openText", openText),
    onFile("tosca.fetch", (file) => fetchLibraries(server, file)),
    vscode.commands.registerCommand("tosca.restart", () => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("tosca.path") && server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.window.onDidChangeActiveTextEditor(markTemplate),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document === vscode.window.activeTextEditor?.document && markTemplate(),
    ),
  );
  markTemplate();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
