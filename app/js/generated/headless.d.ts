// The build writes this file from the Rust types. Do not edit it.

import type { FileBytes } from "../bridge";
import type { Diagnostic, Graph, Outcome, Plan } from "./protocol";

export class Headless {
    free(): void;
    /**
     * `ops` is JSON, so that a mistake in it gets the command line's message.
     */
    apply(ops: string): Outcome;
    diagnostics(): Diagnostic[];
    /**
     * Each file as it would be saved.
     */
    files(): FileBytes[];
    /**
     * Fails if the main file is not YAML, or not TOSCA.
     */
    graph(): Graph;
    constructor(files: FileBytes[], main: string, encoding?: string | null, orchestrator?: string | null);
    /**
     * `inputs` is a map of values, as YAML or JSON.
     */
    plan(workflow: string, inputs?: string | null): Plan;
    text(): string;
}

export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
