/** A wire and a keystroke, beside the designer's own cold open. */

import type { Page } from "playwright-core";

import { generated, nodes } from "../lib/inputs";
import type { Lab } from "../lib/lab";
import { options } from "../lib/options";
import { median, repeat } from "../lib/statistics";
import { FRAME, type Row, capped, ms, within } from "../lib/table";
import type { Keystroke, Opening } from "../pages/designer";

/** What browsers call a long task. */
const LONG_TASK = 50;

async function press(page: Page, key: string, hurries: boolean): Promise<Keystroke> {
  await page.evaluate(() => stage.calm());
  const pending = await page.evaluateHandle((hurries) => ({ keystroke: designer.keystroke(hurries) }), hurries);
  await page.keyboard.press(key);
  return pending.evaluate(({ keystroke }) => keystroke);
}

/** Misspells the first node's type, which makes an error, and mends it. */
async function misspell(page: Page, hurries: boolean): Promise<Keystroke> {
  const keystroke = await press(page, "x", hurries);
  await press(page, "Backspace", true);
  return keystroke;
}

async function session(page: Page, { current: open }: Opening) {
  const line = page.locator(".cm-line", { hasText: "type: tosca.nodes.Compute" }).first();
  await line.click();
  await page.keyboard.press("End");
  const [typed, hurried] = [await misspell(page, false), await misspell(page, true)];
  await page.keyboard.press("Escape");
  const stack = Math.floor(options.reference / 10);
  const op = {
    op: "connect",
    source: `app_${stack}`,
    requirement: "dependency",
    target: `database_${stack - 1}`,
  } as const;
  const wire = await page.evaluate((op) => designer.wire(op), op);
  return { open, wire, ...typed, hurried: hurried.current };
}

export async function* edit(lab: Lab): AsyncGenerator<Row> {
  const [workspace, size] = [generated(options.reference), nodes(options.reference)];
  const runs = await repeat(() => lab.designer(workspace, session));
  const figure = (name: keyof (typeof runs)[number]): number => median(runs.map((run) => run[name]));
  const open = figure("open");
  const row = (work: string, ours: number): Row => ({
    ...within(work, ms, ours, { name: "our cold open", value: open }),
    target: { text: "at most 0.2×, or one frame", isMet: ours <= Math.max(open / 5, FRAME) },
  });
  yield row(`A wire until all is current, ${size}`, figure("wire"));
  yield row(`A key until all is current, ${size}`, figure("current"));
  yield row(`A key until all is current, without the pause after typing, ${size}`, figure("hurried"));
  yield capped(`A key until its character is painted, ${size}`, ms, figure("echo"), LONG_TASK);
  yield capped(`The longest that a next key could wait, ${size}`, ms, figure("blocked"), LONG_TASK);
}
