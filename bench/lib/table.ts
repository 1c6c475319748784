/** The rows of the result, and their Markdown. */

export interface Row {
  work: string;
  ours: string;
  peer?: string;
  ratio?: string;
  target?: Target | undefined;
}

/** `isMet` is left out when a figure that it takes is missing. */
export interface Target {
  text: string;
  isMet?: boolean;
}

/** A figure to compare ours with, or else why there is none. */
export type Peer = { name: string; value: number } | { name: string; missing: string };

export type Unit = (value: number) => string;

/** Milliseconds, at 60 Hz. */
export const FRAME = 1000 / 60;

export const count: Unit = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });
const rounded: Unit = (value) => (value >= 100 ? count(value) : value.toFixed(value >= 10 ? 1 : 2));
export const ms: Unit = (value) => `${rounded(value)} ms`;
export const kb: Unit = (bytes) => `${count(bytes / 1e3)} KB`;
export const mb: Unit = (bytes) => `${rounded(bytes / 1e6)} MB`;
export const times: Unit = (value) => `${rounded(value)}×`;

export const leftOut = (name: string): Peer => ({ name, missing: "left out" });

function beside(
  work: string,
  unit: Unit,
  ours: number,
  peer: Peer,
  target: string | undefined,
  judge: (theirs: number) => [ratio: string, isMet: boolean],
): Row {
  const row = { work, ours: unit(ours) };
  if ("missing" in peer)
    return { ...row, peer: `${peer.name}: ${peer.missing}`, target: target ? { text: target } : undefined };
  const [ratio, isMet] = judge(peer.value);
  return {
    ...row,
    peer: `${peer.name}: ${unit(peer.value)}`,
    ratio,
    target: target ? { text: target, isMet } : undefined,
  };
}

/** Our time should be at most one `factor`th of the peer's. */
export function faster(work: string, ours: number, peer: Peer, factor?: number): Row {
  const target = factor === undefined ? undefined : factor === 1 ? "no slower" : `${factor}× faster`;
  const ratio = (theirs: number): string =>
    ours <= theirs ? `${times(theirs / ours)} faster` : `${times(ours / theirs)} slower`;
  return beside(work, ms, ours, peer, target, (theirs) => [ratio(theirs), ours * (factor ?? 1) <= theirs]);
}

/** Our figure should be at most `factor` times the peer's. */
export function within(work: string, unit: Unit, ours: number, peer: Peer, factor?: number): Row {
  const target = factor === undefined ? undefined : `at most ${factor}×`;
  return beside(work, unit, ours, peer, target, (theirs) => [
    theirs > 0 ? times(ours / theirs) : "–",
    ours <= theirs * (factor ?? 1),
  ]);
}

export function capped(work: string, unit: Unit, ours: number, most: number): Row {
  return {
    work,
    ours: unit(ours),
    target: { text: most === 0 ? "none" : `at most ${unit(most).replace(/\.0+ /, " ")}`, isMet: ours <= most },
  };
}

export function unmeasured(work: string, reason: string): Row {
  return { work, ours: `not measured: ${reason}` };
}

export function markdown(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

export function table(rows: Row[]): string {
  const verdict = (isMet: boolean | undefined): string => (isMet === undefined ? "–" : isMet ? "met" : "**missed**");
  const cells = ({ work, ours, peer, ratio, target }: Row): string[] => [
    work,
    ours,
    peer ?? "–",
    ratio ?? "–",
    target?.text ?? "–",
    verdict(target?.isMet),
  ];
  return markdown(["Work", "Ours", "Peer", "Ratio", "Target", "Result"], rows.map(cells));
}
