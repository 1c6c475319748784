import { options } from "./options";

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (low === undefined || high === undefined) throw new Error("nothing was measured");
  return (low + high) / 2;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function geometricMean(values: number[]): number {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

/** The results of `measure`, once for each run. */
export async function repeat<T>(measure: (run: number) => Promise<T>): Promise<T[]> {
  const results = [];
  for (let run = 0; run < options.runs; run += 1) results.push(await measure(run));
  return results;
}
