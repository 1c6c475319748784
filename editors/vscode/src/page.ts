/** The webview's page. It can load the extension's `media/` folder, and nothing from the workspace or the network. */

import { Uri, type Webview } from "vscode";

export function showPage(webview: Webview, extension: Uri): void {
  const media = Uri.joinPath(extension, "media");
  const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(media, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src ${webview.cspSource} 'wasm-unsafe-eval'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    // The WebAssembly is fetched.
    `connect-src ${webview.cspSource}`,
    // A PNG is painted from an SVG in memory.
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, localResourceRoots: [media] };
  webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <title>TOSCA Designer</title>
        <link rel="stylesheet" href="${address("webview.css")}">
        <script type="module" src="${address("tosca-designer.js")}"></script>
        <script type="module" src="${address("webview.js")}"></script>
      </head>
      <body></body>
    </html>`;
}
