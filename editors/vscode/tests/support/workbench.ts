/** Works VS Code and the designer in it as a person does: with the pointer and the keyboard. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

import type { Part, ToscaDesigner } from "../../../../app/js/element";

export class Workbench {
  /** The one that is in view. It is a frame in a frame. */
  readonly webview: FrameLocator;
  readonly designer: Locator;
  /** The lines of the text editor that is in view. */
  readonly text: Locator;

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {
    this.webview = page
      .locator("iframe.webview")
      .filter({ visible: true })
      .contentFrame()
      .frameLocator("#active-frame");
    this.designer = this.webview.locator("tosca-designer");
    this.text = page.locator(".editor-instance .view-lines").first();
  }

  onDisk(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  tab(name: string): Locator {
    return this.page.locator(`.tab[data-resource-name="${name}"]`);
  }

  /** The tabs with unsaved changes. */
  get unsaved(): Locator {
    return this.page.locator(".tab.dirty");
  }

  get notifications(): Locator {
    return this.page.locator(".notifications-toasts");
  }

  /** Types into the quick input, and takes the row that has `label`. */
  async #pick(typed: string, label: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: label }).first().click();
  }

  async command(title: string): Promise<void> {
    await this.#pick(`>${title}`, title);
  }

  async open(path: string): Promise<void> {
    const name = path.split("/").at(-1) ?? path;
    await this.#pick(join(this.folder, path), name);
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${path}"]`).waitFor();
  }

  /** Opens a file's text, and then its designer by the button above that. */
  async draw(path: string): Promise<void> {
    await this.open(path);
    if (await this.page.locator(".part.sidebar").isVisible()) await this.page.keyboard.press("Control+b");
    await this.page.getByRole("button", { name: "Open the Designer to the Side" }).click();
    await this.designer.locator(".card").first().waitFor();
  }

  /** Clicks the first token of the text that holds `word`. */
  async clickWord(word: string): Promise<void> {
    await this.text.locator(".view-line > span > span").filter({ hasText: word }).first().click();
  }

  /** The middle of a node's header or of a port, in the page. */
  async at(part: Part): Promise<[x: number, y: number]> {
    const inside = await this.designer.evaluate(async (designer: ToscaDesigner, part) => {
      await designer.settled();
      const rect = designer.locate(part);
      return rect && { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
    }, part);
    const frame = await this.designer.boundingBox();
    if (!inside || !frame) throw new Error(`${JSON.stringify(part)} is not drawn`);
    return [frame.x + inside.x, frame.y + inside.y];
  }

  async clickNode(node: string): Promise<void> {
    await this.page.mouse.click(...(await this.at({ node })));
  }

  async wire(node: string, requirement: string, target: string): Promise<void> {
    await this.page.mouse.move(...(await this.at({ node, requirement })));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.at({ node: target })), { steps: 6 });
    await this.page.mouse.up();
  }

  async expectEdges(...edges: string[]): Promise<void> {
    const drawn = (designer: ToscaDesigner): string[] =>
      designer.graph.edges.map((edge) => `${edge.source} > ${edge.target}`);
    await expect.poll(() => this.designer.evaluate(drawn)).toEqual(edges);
  }

  /** The codes of the problems that the designer sees. */
  async expectProblems(...codes: string[]): Promise<void> {
    const found = (designer: ToscaDesigner): string[] =>
      designer.diagnostics.filter((one) => one.class !== "advice").map(({ code }) => code);
    await expect.poll(() => this.designer.evaluate(found)).toEqual(codes);
  }

  async save(): Promise<void> {
    await expect(this.unsaved).not.toHaveCount(0);
    await this.page.keyboard.press("Control+s");
    await expect(this.unsaved).toHaveCount(0);
  }
}
