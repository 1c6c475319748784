/** Works the designer as a person does: with the pointer, the keyboard and files. */

import { readFile } from "node:fs/promises";

export class Driver {
  constructor(page) {
    this.page = page;
    this.element = page.locator("tosca-designer").first();
  }

  async visit(url) {
    await this.page.goto(url);
    await this.call("ready");
  }

  /** Calls a method of the element, or reads a property. */
  call(name, ...values) {
    const call = (element, [name, values]) =>
      typeof element[name] === "function" ? element[name](...values) : element[name];
    return this.element.evaluate(call, [name, values]);
  }

  async read(name) {
    await this.call("settled");
    return this.call(name);
  }

  async edges() {
    return (await this.read("graph")).edges.map(
      ({ source, requirement, target }) => `${source} ${requirement} ${target}`,
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole("menu").getByText(item).click();
  }

  /** Drops `{name: text or bytes}` on the page. */
  async drop(files) {
    const list = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((list) => {
      const transfer = new DataTransfer();
      for (const [name, data] of list)
        transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
      return transfer;
    }, list);
    await this.page.locator(".root").first().dispatchEvent("drop", { dataTransfer });
  }

  /** Starts a new template: an empty one, unless a starter's title is given. */
  async create({ starter, version } = {}) {
    await this.choose("File", "New template…");
    if (starter) await this.page.getByRole("dialog").getByText(starter, { exact: true }).click();
    if (version) await this.page.getByRole("dialog").getByRole("combobox").selectOption(version);
    await this.button("Create").click();
    await this.call("settled");
  }

  async example(title) {
    await this.page.locator(".example").getByText(title, { exact: true }).click();
    await this.page.locator(".file-name").waitFor({ state: "attached" });
    await this.call("settled");
  }

  /** Drops files, and waits until the first is open. */
  async open(files) {
    await this.drop(files);
    await this.page.locator(".file-name").getByText(Object.keys(files)[0], { exact: true }).waitFor();
    await this.call("settled");
  }

  /** The middle of a node's header or of a port. */
  async at(part) {
    await this.call("settled");
    const rect = await this.element.evaluate((element, part) => element.locate(part)?.toJSON(), part);
    if (!rect) throw new Error(`${JSON.stringify(part)} is not drawn`);
    return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
  }

  async click(part) {
    const { x, y } = await this.at(part);
    await this.page.mouse.click(x, y);
  }

  /** Presses at `from` and moves to `to`, without letting go. */
  async hold(from, to, button = "left") {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 6 });
  }

  async drag(from, to, button = "left") {
    await this.hold(from, to, button);
    await this.page.mouse.up({ button });
  }

  async wire(node, requirement, target) {
    await this.drag(await this.at({ node, requirement }), await this.at({ node: target }));
  }

  async fill(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async errors() {
    return (await this.read("diagnostics")).filter((found) => found.severity === "error").map((found) => found.message);
  }

  /** Adds a node from the palette, names it and fills in its form. */
  async add(type, name, properties = {}) {
    await this.page.locator(`button.type[data-type="${type}"]`).click();
    await this.fill("Node name", name);
    for (const [label, value] of Object.entries(properties)) await this.fill(label, value);
  }

  /** Brings both nodes into view, and wires them. */
  async connect(source, requirement, target) {
    await this.call("reveal", [source, target]);
    await this.wire(source, requirement, target);
  }

  /** Brings a node into view, and clicks it. */
  async select(node) {
    await this.call("reveal", [node]);
    await this.click({ node });
  }

  /** Chooses from the context menu of a node. */
  async onNode(node, item) {
    await this.call("reveal", [node]);
    const { x, y } = await this.at({ node });
    await this.page.mouse.click(x, y, { button: "right" });
    await this.page.getByRole("menu").getByText(item).click();
  }

  /** Selects nothing, so that the inspector shows the outline. */
  async overview() {
    await this.page.locator(".canvas").press("Escape");
    await this.page.locator(".canvas").press("Escape");
  }

  /** The lines that `act` removes and adds, trimmed, after `-` and `+`. */
  async diff(act) {
    const lines = async () => (await this.read("value")).split("\n");
    const old = await lines();
    await act();
    const now = await lines();
    while (old.length > 0 && old[0] === now[0]) [old, now].forEach((all) => all.shift());
    while (old.length > 0 && old.at(-1) === now.at(-1)) [old, now].forEach((all) => all.pop());
    return [...old.map((line) => `-${line.trim()}`), ...now.map((line) => `+${line.trim()}`)].filter(
      (line) => line.length > 1,
    );
  }

  /** A point half way along the first wire of this class, such as `hosts`. */
  async onWire(kind) {
    await this.call("settled");
    return this.page
      .locator(`.link.${kind} .line`)
      .first()
      .evaluate((path) => {
        const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
        return { x, y };
      });
  }

  async selectWire(kind) {
    const { x, y } = await this.onWire(kind);
    await this.page.mouse.click(x, y);
  }

  /** What each card on the canvas is called. */
  get titles() {
    return this.page.locator(".card .name");
  }

  /** Lets a wire go over the background, and gives the types that are offered. */
  async dropOnBackground(node, requirement) {
    const canvas = await this.page.locator(".canvas").boundingBox();
    await this.drag(await this.at({ node, requirement }), { x: canvas.x + 60, y: canvas.y + canvas.height - 120 });
    return this.page.getByRole("listbox").getByRole("option");
  }

  /** Unfolds groups of the inspector, each inside the one before, and gives the last. */
  async unfold(...names) {
    let group = this.page.getByRole("region", { name: "Inspector" });
    for (const name of names) {
      group = group.getByRole("group", { name, exact: true }).first();
      const fold = group.locator(".fold").first();
      if ((await fold.getAttribute("aria-expanded")) === "false") await fold.click();
    }
    return group;
  }

  /** Adds an entry to a group, and answers its form. */
  async addEntry(group, noun, answers) {
    await group.getByRole("button", { name: `Add ${noun}`, exact: true }).click();
    const form = this.page.getByRole("form", { name: `New ${noun}` });
    for (const [label, text] of Object.entries(answers)) await form.getByLabel(label, { exact: true }).fill(text);
    await form.getByRole("button", { name: "Add", exact: true }).click();
  }

  /** Searches the list that is open, and takes the first that it finds. */
  async pick(search) {
    await this.page.getByRole("combobox", { name: "Search", exact: true }).pressSequentially(search);
    await this.page.keyboard.press("Enter");
  }

  /** Runs a command from the command palette. */
  async command(search) {
    await this.page.keyboard.press("Control+k");
    await this.pick(search);
  }

  /** Answers the file picker that `act` opens with `{name: text or bytes}`. */
  async upload(act, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), act()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })),
    );
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async exported() {
    return (await this.download(() => this.button("Export YAML").click())).bytes;
  }
}
