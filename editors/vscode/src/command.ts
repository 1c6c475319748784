/** Which `tosca` is run. */

import { basename, isAbsolute, join } from "node:path";

import { workspace } from "vscode";

/** The setting's, or else the one in the extension. It throws if the setting cannot be followed. */
export function commandPath(extensionFolder: string): string {
  // VS Code leaves out an untrusted workspace's value, since the manifest restricts this setting.
  const chosen = workspace.getConfiguration("tosca").get<string>("path")?.trim();
  if (!chosen) return join(extensionFolder, "bin", process.platform === "win32" ? "tosca.exe" : "tosca");
  if (isAbsolute(chosen) || basename(chosen) === chosen) return chosen;

  const folder = workspace.workspaceFolders?.[0];
  if (!folder) throw new Error(`"${chosen}" is a path from the workspace's folder, and no folder is open`);
  // The user's own setting, such as `.venv/bin/tosca`, would otherwise run a file of any repository that is opened.
  if (!workspace.isTrusted) throw new Error(`"${chosen}" lies in this workspace, which is not trusted`);
  return join(folder.uri.fsPath, chosen);
}
