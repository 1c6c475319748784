/** The data that the element and the headless entry take and give. `docs/cli.md` describes each field. */

import type { ChoiceRequest, ImportRequest } from "./generated/protocol.js";

export type {
  ActionDetail,
  Brand,
  ChangeDetail,
  ChoiceRequest,
  Diagnostic,
  Graph,
  HostAction,
  HostDiagnostic,
  ImportRequest,
  Outcome,
  Place,
  Plan,
  ProgressDetail,
  Selection as SelectDetail,
  TypeLook,
} from "./generated/protocol.js";

/** One thing in a workspace: `"file"`, `{ input: "port" }`, `{ node_type: "shop.Cart" }`, `{ edge: ["db", 0] }`. */
export type Item =
  "file" | "substitution" | Record<string, string | [source: string, index: number] | [workflow: string, step: string]>;

/** Keys and list indexes, from an item down. */
type Path = (string | number)[];

/** Any JSON, or else YAML text. */
type Content = { value: unknown } | { yaml: string };

/** One step of a workflow follows another. */
interface Transition {
  workflow: string;
  from: string;
  to: string;
  on?: "success" | "failure";
}

export type Operation =
  | { op: "add_node"; name: string; type: string }
  | { op: "paste_nodes"; yaml: string }
  | { op: "remove_node"; node: string }
  | { op: "rename_node"; node: string; to: string }
  | {
      op: "connect";
      source: string;
      requirement: string;
      target: string;
      capability?: string;
      relationship?: string;
      properties?: Record<string, unknown>;
      replace?: boolean;
      index?: number;
    }
  | { op: "disconnect"; source: string; requirement: string; target?: string; index?: number }
  | ({ op: "set_property"; node: string; name: string; capability?: string } & Content)
  | { op: "unset_property"; node: string; name: string; capability?: string }
  | { op: "move_node"; node: string; x: number; y: number }
  | { op: "change_type"; node: string; type: string }
  | ({ op: "add"; item: Item; file?: string } & Partial<Content>)
  | { op: "remove"; item: Item }
  | { op: "rename"; item: Item; path?: Path; to: string }
  | ({ op: "set"; item: Item; path: Path } & Content)
  | { op: "unset"; item: Item; path: Path }
  | { op: "add_workflow"; name: string; from?: "deploy" | "undeploy" }
  | ({ op: "link_steps" } & Transition)
  | ({ op: "unlink_steps" } & Transition)
  | { op: "write_file"; path: string; text: string }
  | { op: "remove_file"; path: string }
  | { op: "rename_file"; path: string; to: string };

/** Files by their paths. */
export type Files = Record<string, string | Uint8Array>;

/** A word on a node. `deploying`, `running` and `failed` bring their own tone. */
export type NodeStatus = string | { label: string; tone?: "neutral" | "good" | "warning" | "error" };

/** A node's header, or one of its ports. */
export interface Part {
  node: string;
  requirement?: string;
  capability?: string;
}

type Imported = string | Uint8Array | null | undefined;

/** Gives the content of an import, or nothing if the host does not have it. */
export type ImportResolver = (request: ImportRequest) => Promise<Imported> | Imported;

export type FieldChoice = string | number | { value: string | number; label?: string };

type FieldChoices = FieldChoice[] | null | undefined;

/** Gives the values to offer for a field, or nothing if the host has none for it. */
export type ChoiceProvider = (request: ChoiceRequest) => Promise<FieldChoices> | FieldChoices;

/** By the English text, as `words.json` has it. A text with a count has a form for each of the language's plurals. */
export type Words = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;

/** By a language's tag, such as `de` or `pt-BR`. */
export type Translations = Record<string, Words>;
