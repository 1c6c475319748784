/** dagre on the designer's graph. It runs in a page for the times, and in Node for the crossings. */

import dagre from "@dagrejs/dagre";

import type { Graph } from "../../app/js/api";
import { links } from "./geometry";

/** The designer's own distances between cards and between rows. */
export const GAP = { x: 56, y: 96 };

export function placedByDagre(graph: Graph): Graph {
  const layered = new dagre.graphlib.Graph();
  layered.setGraph({ nodesep: GAP.x, ranksep: GAP.y });
  // dagre writes each card's middle into its label.
  const nodes = graph.nodes.map((node) => ({ node, label: { x: 0, y: 0, width: node.width, height: node.height } }));
  for (const { node, label } of nodes) layered.setNode(node.name, label);
  for (const [source, target] of links(graph)) layered.setEdge(source.name, target.name, {});
  dagre.layout(layered);
  return {
    ...graph,
    nodes: nodes.map(({ node, label }) => ({ ...node, x: label.x - node.width / 2, y: label.y - node.height / 2 })),
  };
}
