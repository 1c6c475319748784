// The build writes this file from the Rust types. Do not edit it.

export interface ActionDetail {
    id: string;
    /**
     * The node whose menu it was chosen from, or else the selected ones.
     */
    nodes: string[];
}

export type ActionPlace = "toolbar" | "node";

export interface Brand {
    title?: string | undefined;
    /**
     * The address of an image.
     */
    logo?: string | undefined;
}

export interface ChangeDetail {
    paths: string[];
    revision: number;
    origin: Origin;
}

export interface ChoiceRequest {
    /**
     * What the field belongs to, as the edit operations name it.
     */
    item: string | Record<string, unknown>;
    /**
     * The type of that node, group, policy or relationship template, as it is written.
     */
    type: string | null;
    /**
     * From the item down to the field.
     */
    path: (string | number)[];
    /**
     * The last key of that path.
     */
    name: string;
    /**
     * The texts of the fields beside it that have one, without secrets.
     */
    values: Record<string, string>;
}

/**
 * How much a diagnostic weighs.
 */
export type Class = "error" | "habit" | "advice";

export interface Completion {
    label: string;
    detail: string;
    /**
     * What is written for it.
     */
    text: string;
}

export interface Diagnostic extends Place {
    /**
     * `error` or `warning`.
     */
    severity: "error" | "warning";
    /**
     * Tells the two kinds of warning apart.
     */
    class: Class;
    /**
     * Stable, unlike the message.
     */
    code: string;
    message: string;
    help?: string;
    related: Related[];
    fixes: Fix[];
    /**
     * The file whose topology has this fault, if that is not the main file.
     */
    topology?: string;
    /**
     * It is in a file that is only imported for its types.
     */
    library?: boolean;
    /**
     * It would be an error, but is in a part of a library that is not used.
     */
    unused?: boolean;
    /**
     * The chosen orchestrator, if its verdict has made this an error or a warning.
     */
    orchestrator?: string;
}

export interface Edge {
    source: string;
    /**
     * Its place in its source's list.
     */
    index: number;
    requirement: string;
    /**
     * `None` unless it is a node template.
     */
    target: string | null;
    capability: string | null;
    relationship: string | null;
    /**
     * Its start, its corners and its end, if it is drawn.
     */
    route?: [number, number][];
}

/**
 * Names an edge: its source, and its place in the source's list.
 */
export interface EdgeId {
    source: string;
    index: number;
    requirement: string;
    target: string;
}

/**
 * A change as the YAML pane sees it. Every line of `text` ends in LF.
 */
export interface EditorChange {
    from: EditorPosition;
    to: EditorPosition;
    text: string;
}

/**
 * The line counts from 1; `unit` counts UTF-16 units from 0.
 */
export interface EditorPosition {
    line: number;
    unit: number;
}

/**
 * Something amiss that the order of the steps shows.
 */
export interface Finding {
    code: string;
    message: string;
}

export interface Fix {
    title: string;
    /**
     * Whether it may be applied without anyone looking: the resolved model stays the same.
     */
    safe: boolean;
}

export interface Graph {
    nodes: Node[];
    edges: Edge[];
    /**
     * Waves that can deploy in parallel, without the nodes in or behind a cycle.
     */
    order: string[][];
}

/**
 * A command of the host's own.
 */
export interface HostAction {
    id: string;
    label: string;
    /**
     * Where it is offered: in the toolbar, which is the default, or in the menu of a node.
     */
    place?: ActionPlace;
    primary?: boolean;
    disabled?: boolean;
}

/**
 * One of the values that the host offers for a field.
 */
export interface HostChoice {
    value: string;
    label: string;
}

/**
 * A finding of the host's. It is about a node, or else a line, or else the whole file.
 */
export interface HostDiagnostic {
    message: string;
    severity?: "error" | "warning";
    node?: string;
    file?: string;
    line?: number;
}

/**
 * An event of the element.
 */
export type HostEvent = { name: "change"; detail: ChangeDetail } | { name: "select"; detail: Selection } | { name: "progress"; detail: ProgressDetail } | { name: "action"; detail: ActionDetail };

/**
 * An import that was not found.
 */
export interface ImportRequest {
    /**
     * As it is written.
     */
    location: string;
    /**
     * The path of the file that has it.
     */
    importer: string;
    /**
     * The address of the repository that it names.
     */
    repository?: string;
    /**
     * Where it can be fetched from, if that is known.
     */
    url?: string;
}

/**
 * A file that has been given another path.
 */
export type Moved = [string, string];

export interface Node {
    name: string;
    /**
     * In full, or as written when it is unknown.
     */
    type: string;
    /**
     * Where it is to be deployed, if the template says.
     */
    location: string | null;
    /**
     * The card's top-left corner and size, in pixels at zoom 1.
     */
    x: number;
    y: number;
    width: number;
    height: number;
    /**
     * In the overview, the other nodes that its card stands for.
     */
    members?: string[];
}

export interface NodeMark {
    label: string;
    tone?: string | undefined;
}

/**
 * The host's word on each node, by the node's name.
 */
export type NodeMarks = Record<string, NodeMark>;

/**
 * What the host page has asked for, by the element's attributes.
 */
export interface Options {
    readonly: boolean;
    theme: string | null;
    orchestrator: string | null;
    view: string | null;
    palette: string[] | null;
    panels: string[] | null;
    /**
     * Patterns for the names of the commands that are not on offer.
     */
    hide: string[];
    shareUrl: string | null;
    /**
     * The element is all that its page has.
     */
    isPage: boolean;
}

/**
 * What made a change, as the `change` event tells it.
 */
export type Origin = "api" | "canvas" | "form" | "editor" | "undo" | "redo" | "open";

/**
 * Whether a change was made, or why not.
 */
export type Outcome = { ok: true } | { ok: false; code: string; reason: string };

export type PaneAnswer = { kind: "nothing" } | { kind: "completions"; from: EditorPosition; options: Completion[] } | { kind: "hover"; range: TextRange; title: string; text: string } | { kind: "defined" };

/**
 * What the YAML pane tells or asks.
 */
export type PaneMessage = { kind: "change"; changes: EditorChange[] } | { kind: "cursor"; at: EditorPosition } | { kind: "complete"; at: EditorPosition } | { kind: "hover"; at: EditorPosition } | { kind: "define"; at: EditorPosition } | { kind: "fix"; index: number; fix: number } | { kind: "undo" } | { kind: "redo" };

/**
 * What the YAML pane is to show. The ranges are those of the text after the change.
 */
export interface PaneUpdate {
    /**
     * What has changed elsewhere.
     */
    change: EditorChange | null;
    /**
     * The host page has made that change, so the user's cursor stays.
     */
    is_by_host: boolean;
    squiggles: Squiggle[];
    /**
     * What is selected on the canvas.
     */
    marked: TextRange[];
    /**
     * The marked lines are to come into view.
     */
    scrolls: boolean;
}

/**
 * A stretch of a file. Lines and columns count from 1, and columns count Unicode scalar values.
 */
export interface Place {
    file: string;
    line: number;
    column: number;
    end_line: number;
    /**
     * Exclusive.
     */
    end_column: number;
}

export interface Plan {
    workflow: string;
    /**
     * In an order in which they can run.
     */
    steps: PlanStep[];
    findings: Finding[];
}

export interface PlanStep {
    id: string;
    /**
     * For an operation of a relationship, its source.
     */
    node: string;
    /**
     * That relationship's target.
     */
    target: string | null;
    /**
     * `interface.operation`, `delegate:WORKFLOW` or `set_state:STATE`.
     */
    operation: string;
    implementation: string | null;
    /**
     * The machine that it runs on, unless that is the orchestrator's own.
     */
    host: string | null;
    inputs: Record<string, unknown>;
    after: string[];
    /**
     * It runs only if one of these fails.
     */
    after_failure_of: string[];
    /**
     * The node's state once it is done, if it changes that.
     */
    state: string | null;
    /**
     * A filter of its workflow's step may leave it out.
     */
    conditional: boolean;
}

/**
 * What a portal gives the designer to make it its own, by the element's properties.
 */
export interface Portal {
    brand: Brand;
    actions: HostAction[];
    /**
     * By the name of a node type, in the palette's order.
     */
    types: [string, TypeLook][];
    /**
     * It changes whenever the host gives another function for a field's choices. It is 0 without one.
     */
    choices: number;
}

export interface ProgressDetail {
    lesson: string;
    passed: number;
    steps: number;
    /**
     * The learner has asked for this step's solution.
     */
    bySolution: boolean;
}

/**
 * A stored workspace, as the list of recent ones shows it.
 */
export interface Recent {
    id: string;
    /**
     * Its title or else its file's name, with a number if an older workspace reads the same.
     */
    label: string;
    title: string | null;
    when: string;
    is_edited: boolean;
    /**
     * Its thumbnail, as JSON. Stored data may have none.
     */
    preview: string | null;
}

/**
 * Another place that explains a diagnostic.
 */
export interface Related extends Place {
    message: string;
}

export interface Selection {
    nodes: string[];
    edges: EdgeId[];
}

/**
 * A diagnostic in the YAML pane.
 */
export interface Squiggle {
    /**
     * Its place among all the diagnostics.
     */
    index: number;
    range: TextRange;
    severity: "error" | "warning";
    message: string;
    help: string | null;
    /**
     * Their titles.
     */
    fixes: string[];
}

export interface StoredState {
    version: number;
    name: string;
    entry: string;
    main: string;
    positions: unknown;
    other_positions?: unknown;
    saves_layout: boolean;
    layout_is_decided: boolean;
    is_archive: boolean;
    is_signed: boolean;
    is_edited: boolean;
    host_entry?: string;
    left_out: string[];
    fingerprints?: unknown;
    /**
     * The files that it did not have when it was opened.
     */
    added: string[];
    frame?: unknown;
    encodings?: Record<string, string>;
    orchestrator?: string;
    attempt?: unknown;
}

export interface TextRange {
    from: EditorPosition;
    to: EditorPosition;
}

/**
 * By the English text, and then by the plural form.
 */
export type Translation = Record<string, Record<string, string>>;

export interface TypeLook {
    label?: string | undefined;
    description?: string | undefined;
    /**
     * The address of an image.
     */
    icon?: string | undefined;
    /**
     * The heading that it stands under.
     */
    category?: string | undefined;
}
