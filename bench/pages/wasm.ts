/** Notes the memory of each WebAssembly instance that the page makes from now on, and gives a function for their bytes. */
export function watchMemory(): () => number {
  const memories = new Set<WebAssembly.Memory>();
  for (const name of ["instantiate", "instantiateStreaming"] as const) {
    const original = WebAssembly[name] as (
      ...args: unknown[]
    ) => Promise<WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource>;
    Reflect.set(WebAssembly, name, async (...args: unknown[]) => {
      const made = await original(...args);
      const { exports } = "instance" in made ? made.instance : made;
      for (const value of Object.values(exports)) if (value instanceof WebAssembly.Memory) memories.add(value);
      return made;
    });
  }
  return () => {
    if (memories.size === 0) throw new Error("the page has made no WebAssembly instance");
    return [...memories].reduce((total, { buffer }) => total + buffer.byteLength, 0);
  };
}
