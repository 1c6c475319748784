/** Judges a layout by the places of its cards alone, so that any two can be compared. */

import type { Graph } from "../../app/js/api";
import type { Box } from "../pages/stage";

type Card = Graph["nodes"][number];

export interface Point {
  x: number;
  y: number;
}

export const middle = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

export function bounds(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

/** Each source and target of an edge, once, without loops. */
export function links({ nodes, edges }: Graph): [Card, Card][] {
  const cards = new Map(nodes.map((node) => [node.name, node]));
  const pairs = new Map<string, [Card, Card]>();
  for (const edge of edges) {
    const [source, target] = [cards.get(edge.source), edge.target === null ? undefined : cards.get(edge.target)];
    if (source && target && source !== target) pairs.set(JSON.stringify([source.name, target.name]), [source, target]);
  }
  return [...pairs.values()];
}

function countPairs<T>(items: T[], holds: (a: T, b: T) => boolean): number {
  return items.reduce((total, a, index) => total + items.slice(index + 1).filter((b) => holds(a, b)).length, 0);
}

export function overlaps({ nodes }: Graph): number {
  return countPairs(
    nodes,
    (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
  );
}
