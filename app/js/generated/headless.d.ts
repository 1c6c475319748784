// The build writes this file from the Rust types. Do not edit it.

import type { FileBytes } from "../bridge";
import type { Diagnostic, Graph, Outcome, Plan } from "./protocol";

/**
 * An encoding that [`tools::Tools`] has looked up.
 */
export class Encoding {
    private constructor();
    free(): void;
}

export class Headless {
    free(): void;
    diagnostics(): Diagnostic[];
    /**
     * Each file as it would be saved.
     */
    files(): FileBytes[];
    constructor(files: FileBytes[], main: string, encoding?: Encoding | null, orchestrator?: string | null);
    text(): string;
}

export class Tools {
    private constructor();
    free(): void;
    /**
     * `ops` is JSON, so that a mistake in it gets the command line's message.
     */
    apply(project: Headless, ops: string): Outcome;
    encoding(label: string): Encoding;
    /**
     * Fails if the main file is not YAML, or not TOSCA.
     */
    graph(project: Headless): Graph;
    /**
     * `app/js/webassembly.ts` must have linked their file.
     */
    static linked(): Promise<Tools>;
    /**
     * `inputs` is a map of values, as YAML or JSON.
     */
    plan(project: Headless, workflow: string, inputs?: string | null): Plan;
}

export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
