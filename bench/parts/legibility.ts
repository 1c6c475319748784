/** How well the edges of real topologies can be followed, as they are drawn, beside elkjs on the same cards. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import ELK from "elkjs/lib/elk.bundled.js";

import { type Drawing, drawingOf } from "../lib/drawings";
import { overlaps } from "../lib/geometry";
import { corpus, written } from "../lib/inputs";
import { SHARED, options } from "../lib/options";
import { geometricMean, sum } from "../lib/statistics";
import { type Row, type Unit, capped, count, times, unmeasured } from "../lib/table";

const LEAST_NODES = 10;
const YARDSTICK = "tools/legibility.mjs";

/** The keys under which other tools store positions, which the designer would use instead of its own. */
const STORED_POSITION = /^(\s+)(x|y|a4c_edit_[xy]):/gm;

interface Figures {
  edges: number;
  /** Pairs of edges that cross, and have neither their source nor their target in common. */
  crossings: number;
  /** Edges that run together with an unrelated one. */
  blurred: number;
  /** Edges that pass through a card. */
  through: number;
  /** The length of all edges, in pixels. */
  ink: number;
  /** The zoom at which all cards fit a screen, up to 1. */
  zoom: number;
}

/** The module that measures. It comes with the real files. */
interface Yardstick {
  measure(drawing: Drawing): Figures;
  elk(engine: typeof ELK, drawing: Drawing): Promise<Drawing>;
}

const percent: Unit = (share) => `${(100 * share).toFixed(1)}%`;

function laidOutAfresh(path: string): Drawing | undefined {
  const text = readFileSync(path, "utf8");
  const bare = text.replace(STORED_POSITION, "$1unused_$2:");
  if (bare === text) return drawingOf(path);
  return drawingOf(written({ [basename(path)]: bare }), "--import-path", dirname(path));
}

/** Each has only the edges that end at a node, and at least one. */
function realDrawings(): Drawing[] {
  return corpus()
    .filter((file) => file.nodes >= LEAST_NODES)
    .flatMap(({ path }) => {
      const drawing = laidOutAfresh(path);
      const edges = drawing?.edges.filter((edge) => edge.target !== null) ?? [];
      // To leave such an edge out would flatter the figures.
      if (edges.some((edge) => !edge.route)) throw new Error(`an edge of ${path} has no route`);
      return drawing && edges.length > 0 ? [{ ...drawing, edges }] : [];
    });
}

function rows(work: string, ours: Figures[], theirs: Figures[] | undefined): Row[] {
  const total = (all: Figures[], name: keyof Figures): number => sum(all.map((figures) => figures[name]));
  const shown = (title: string, text: (all: Figures[]) => string): Row => ({
    work: `${work}: ${title}`,
    ours: text(ours),
    peer: `elkjs: ${theirs ? text(theirs) : "left out"}`,
  });
  /** The ratio is the geometric mean of each topology's, so that no large one decides it. */
  const compared = (figure: (one: Figures) => number, bound: "at most" | "at least", factor: number): Partial<Row> => {
    const text = `${bound} ${factor}×`;
    if (!theirs) return { target: { text } };
    const ratio = geometricMean(ours.map(figure)) / geometricMean(theirs.map(figure));
    return { ratio: times(ratio), target: { text, isMet: bound === "at most" ? ratio <= factor : ratio >= factor } };
  };
  const blurred = (all: Figures[]): number => total(all, "blurred") / total(all, "edges");
  return [
    {
      ...shown("crossings", (all) => `${count(total(all, "crossings"))} in all`),
      // One is added, since many drawings have none.
      ...compared(({ crossings }) => crossings + 1, "at most", 1),
    },
    {
      ...shown("length of edges", (all) => `${count(geometricMean(all.map(({ ink }) => ink)))} px`),
      ...compared(({ ink }) => ink, "at most", 1),
    },
    {
      ...shown("zoom that fits a screen", (all) => percent(geometricMean(all.map(({ zoom }) => zoom)))),
      ...compared(({ zoom }) => zoom, "at least", 1.1),
    },
    {
      ...shown("edges that run together with an unrelated one", (all) => percent(blurred(all))),
      target: { text: "at most 1%", isMet: blurred(ours) <= 0.01 },
    },
    {
      ...shown("edges through a card", (all) => count(total(all, "through"))),
      target: { text: "none", isMet: total(ours, "through") === 0 },
    },
  ];
}

export async function* legibility(): AsyncGenerator<Row> {
  const missing = [YARDSTICK, "corpus/verdicts.tsv"].find((path) => !existsSync(join(SHARED, path)));
  if (missing) {
    yield unmeasured("Drawings of real topologies", `the inputs have no \`${missing}\``);
    return;
  }
  const yardstick = (await import(pathToFileURL(join(SHARED, YARDSTICK)).href)) as Yardstick;
  const drawings = realDrawings();
  if (drawings.length === 0) throw new Error(`no real topology has ${LEAST_NODES} nodes and an edge`);

  const measured = (all: Drawing[]): Figures[] => all.map((drawing) => yardstick.measure(drawing));
  const byElk = (): Promise<Drawing[]> => Promise.all(drawings.map((drawing) => yardstick.elk(ELK, drawing)));
  const work = `Drawings of ${drawings.length} real topologies`;
  yield* rows(work, measured(drawings), options.hasPeers ? measured(await byElk()) : undefined);
  yield capped(`${work}: cards that overlap`, count, sum(drawings.map(overlaps)), 0);
}
