// The build writes this file from the Rust types. Do not edit it.

import type { FileBytes } from "../bridge";
import type { Diagnostic, Graph, Outcome, Plan } from "./protocol";

export class Headless {
    free(): void;
    chooseOrchestrator(name: string): void;
    diagnostics(): Diagnostic[];
    /**
     * Each file as it would be saved.
     */
    files(): FileBytes[];
    /**
     * Only the tools open an archive, or files in a named encoding.
     */
    constructor(files: FileBytes[], main: string);
    text(): string;
}

export class Tools {
    private constructor();
    free(): void;
    /**
     * `ops` is JSON, so that a mistake in it gets the command line's message.
     */
    apply(project: Headless, ops: string): Outcome;
    /**
     * Fails if the main file is not YAML, or not TOSCA.
     */
    graph(project: Headless): Graph;
    /**
     * `app/js/webassembly.ts` must have linked their file.
     */
    static linked(): Promise<Tools>;
    open(files: FileBytes[], main: string, encoding?: string | null): Headless;
    /**
     * `inputs` is a map of values, as YAML or JSON.
     */
    plan(project: Headless, workflow: string, inputs?: string | null): Plan;
}

/**
 * Whether a file that starts with these bytes is an archive, which only the tools can open. It needs 512 of them.
 */
export function isArchive(start: Uint8Array | number[]): boolean;

export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
