/** `null` if it is no URL. `URL.parse` does the same, but only in browsers that are newer than those we support. */
export function parseAddress(address: string, base?: URL): URL | null {
  try {
    return new URL(address, base);
  } catch {
    return null;
  }
}

/** The parts of its path: the folders, and last the file's name. */
export function namesIn(url: URL): string[] {
  const decoded = (name: string): string => {
    try {
      return decodeURIComponent(name);
    } catch {
      // A lone percent sign is part of the name.
      return name;
    }
  };
  return url.pathname.split("/").slice(1).map(decoded);
}
