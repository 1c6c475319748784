/** The modules that only the bundler provides; see `scripts/lib/bundle.sh`. */

/** Its query changes with the WebAssembly, so that no cache pairs an old one with a new loader. */
declare const WASM_PATH: string;

/** Its name changes with it, so that a page which outlives a release cannot be given the next one's. */
declare const TOOLS_PATH: string;

declare module "*.css" {
  const text: string;
  export default text;
}
