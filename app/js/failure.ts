/** What is shown in place of a designer that cannot start, or has crashed. It uses no WebAssembly. */

import type { FileBytes } from "./bridge";
import type { Translate } from "./words";

function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function downloadButton(t: Translate, [path, bytes]: FileBytes): HTMLElement {
  const button = make("button", "button", t("Download {path}", { path }));
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button;
}

export function failure(t: Translate, title: string, detail: string, files: FileBytes[]): HTMLElement {
  const advice =
    files.length > 0 ? t("Download your files, then reload the page.") : t("Reload the page to try again.");
  const notice = make(
    "div",
    "root failure",
    make("h2", "", title),
    make("p", "", advice),
    make("div", "actions", ...files.map((file) => downloadButton(t, file))),
    make("pre", "", detail),
  );
  notice.role = "alert";
  return notice;
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
