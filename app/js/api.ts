/** The data that the element and the headless entry take and give. `docs/cli.md` describes each field. */

export type Outcome = { ok: true } | { ok: false; code: string; reason: string };

export interface Operation {
  op: string;
  [field: string]: unknown;
}

/** Files by their paths. */
export type Files = Record<string, string | Uint8Array>;

export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  class: "error" | "habit" | "advice";
  code: string;
  message: string;
  help?: string;
  related: (Place & { message: string })[];
  fixes: { title: string; safe: boolean }[];
}

export interface Graph {
  nodes: { name: string; type: string; location: string | null; x: number; y: number; width: number; height: number }[];
  edges: { source: string; index: number; requirement: string; target: string | null; capability: string | null; relationship: string | null }[];
  order: string[][];
}

/** A finding of the host's own. It is about a node, or else a line, or else the whole main file. */
export interface HostDiagnostic {
  message: string;
  severity?: "error" | "warning";
  node?: string;
  file?: string;
  line?: number;
}

/** A word on a node. `deploying`, `running` and `failed` bring their own tone. */
export type NodeStatus = string | { label: string; tone?: "neutral" | "good" | "warning" | "error" };

export interface ChangeDetail {
  paths: string[];
  revision: number;
  origin: "api" | "canvas" | "form" | "editor" | "undo" | "redo";
}

export interface SelectDetail {
  nodes: string[];
  edges: { source: string; index: number; requirement: string; target: string }[];
}
