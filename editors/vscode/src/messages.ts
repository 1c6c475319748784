/** What the extension and its webview say to each other. Paths are the designer's, and every line ends in LF. */

/** Bytes stand for a file that is not UTF-8. The designer says so, and leaves it alone. */
export type Content = string | Uint8Array;

/** One file of a gesture. */
export interface FileChange {
  path: string;
  /** The text that the gesture was made on, or `null` if it makes the file. */
  before: string | null;
  /** `null` if it removes the file. */
  after: string | null;
}

export type ToWebview =
  | { kind: "load"; files: Record<string, Content>; entry: string; topology: string }
  | { kind: "update"; files: Record<string, Content | null> }
  /** The cursors in the file at `path` are in these nodes. */
  | { kind: "select"; path: string; nodes: string[] }
  /** Shows a reason in the designer's place. */
  | { kind: "cannot-draw"; reason: string };

export type FromWebview =
  /** It has started, and holds no files. VS Code starts it anew when its tab moves to another window. */
  | { kind: "ready" }
  | { kind: "edit"; changes: FileChange[] }
  | { kind: "fetch" }
  /** The user has selected these nodes of the topology in the file at `path`. */
  | { kind: "select"; path: string; nodes: string[] };
