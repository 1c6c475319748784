/** Runs `tosca fetch` for a template. Neither the server nor the designer uses the network. */

import * as vscode from "vscode";

import { reasonOf } from "./failure";
import type { Server } from "./server";

export async function fetchLibraries(server: Server, template: vscode.Uri): Promise<void> {
  // The template chooses the addresses.
  if (!vscode.workspace.isTrusted)
    return void vscode.window.showErrorMessage("Trust this workspace to fetch its libraries.");
  // The command reads the disk, and the import may just have been typed.
  await vscode.workspace.save(template);
  const progress = { location: vscode.ProgressLocation.Notification, title: "Fetching TOSCA libraries" };
  try {
    const report = (await vscode.window.withProgress(progress, () => server.run("fetch", template.fsPath))).trim();
    server.log.info(report);
    void vscode.window.showInformationMessage(report.split("\n").at(-1) ?? report);
  } catch (error) {
    server.log.error(reasonOf(error));
    void vscode.window
      .showErrorMessage("Not every library could be fetched.", "Show why")
      .then((choice) => choice && server.log.show());
  }
  // The server does not watch the cache.
  server.restart();
}
