/** What a portal gives the designer to make it its own. A wrong value is refused here, where it is given. */

import type { Brand, ChoiceProvider, HostAction, TypeLook } from "./api.js";
import type { ChoiceRequest, HostChoice, Portal } from "./generated/protocol.js";

function text(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${what} must be a string`);
}

export function object<T>(value: T, what: string): T {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new TypeError(`${what} must be an object`);
}

function texts<Key extends string>(given: Partial<Record<Key, unknown>>, keys: Key[], owner: string) {
  object(given, owner);
  const present = keys.filter((key) => given[key] !== undefined && given[key] !== null);
  const entries = present.map((key) => [key, text(given[key], `the ${key} of ${owner}`)]);
  return Object.fromEntries(entries) as Partial<Record<Key, string>>;
}

function checkedAction({ id, label, place = "toolbar", primary, disabled }: HostAction): HostAction {
  if (!["toolbar", "node"].includes(place)) throw new TypeError("the place of an action must be `toolbar` or `node`");
  return {
    id: text(id, "the id of an action"),
    label: text(label, "the label of an action"),
    place,
    primary: Boolean(primary),
    disabled: Boolean(disabled),
  };
}

export class PortalSettings {
  #portal: Portal = { brand: {}, actions: [], types: [], choices: 0 };
  #provider: ChoiceProvider | null = null;
  #providersGiven = 0;

  get all(): Portal {
    return this.#portal;
  }

  get provider(): ChoiceProvider | null {
    return this.#provider;
  }

  setBrand(brand: Brand | null): void {
    this.#portal.brand = texts(brand ?? {}, ["title", "logo"], "the brand");
  }

  setActions(actions: HostAction[] | null): void {
    if (actions && !Array.isArray(actions)) throw new TypeError("`actions` must be a list");
    this.#portal.actions = Array.from(actions ?? [], checkedAction);
  }

  setTypes(types: Record<string, TypeLook> | null): void {
    this.#portal.types = Object.entries(object(types ?? {}, "`types`")).map(([name, look]) => [
      name,
      texts(look, ["label", "description", "icon", "category"], `\`${name}\``),
    ]);
  }

  setProvider(provider: ChoiceProvider | null): void {
    if (provider === this.#provider) return;
    if (provider && typeof provider !== "function") throw new TypeError("`choices` must be a function");
    this.#provider = provider;
    this.#portal.choices = provider ? ++this.#providersGiven : 0;
  }

  async choicesFor(request: ChoiceRequest): Promise<HostChoice[] | undefined> {
    const given = await this.#provider?.(request);
    if (given === null || given === undefined) return undefined;
    if (!Array.isArray(given)) throw new TypeError("the page gave no list");
    return given.map((choice) =>
      typeof choice === "object"
        ? { value: String(choice.value), label: String(choice.label ?? choice.value) }
        : { value: String(choice), label: String(choice) },
    );
  }
}
