/** The custom editor: opens designers, and the text beside them. */

import * as vscode from "vscode";

import { DesignerTab } from "./designer-tab";
import { showPage } from "./page";
import type { Server } from "./server";

export const VIEW_TYPE = "tosca.designer";

/** The group that already has a tab of this kind, or else the one beside the active group. */
function columnOf(isWanted: (input: unknown) => boolean): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = all.find((group) => group !== activeTabGroup && group.tabs.some(({ input }) => isWanted(input)));
  return group?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** The file of the active tab, whether that is its text or its designer. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputCustom ? input.uri : vscode.window.activeTextEditor?.document.uri;
}

export async function openDesigner(uri: vscode.Uri): Promise<void> {
  const column = columnOf((input) => input instanceof vscode.TabInputCustom && input.viewType === VIEW_TYPE);
  await vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, column);
}

export async function openText(uri: vscode.Uri): Promise<void> {
  const viewColumn = columnOf((input) => input instanceof vscode.TabInputText);
  await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
}

export function registerDesigners(server: Server, extension: vscode.Uri): vscode.Disposable {
  const resolveCustomTextEditor = (document: vscode.TextDocument, panel: vscode.WebviewPanel): void => {
    // It lives as long as its panel.
    new DesignerTab(document, panel, server);
    showPage(panel.webview, extension);
  };
  // The camera, and the positions that are not saved in the file, exist only in the webview.
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  return vscode.window.registerCustomEditorProvider(VIEW_TYPE, { resolveCustomTextEditor }, options);
}
