/** The page on which dagre and elkjs are timed, so that they have the same engine as the designer. */

import ELK from "elkjs/lib/elk.bundled.js";

import type { Graph } from "../../app/js/api";
import { GAP, placedByDagre } from "../lib/dagre";
import { links } from "../lib/geometry";

const probe = {
  dagre(graph: Graph): number {
    const start = performance.now();
    placedByDagre(graph);
    return performance.now() - start;
  },
  async elkjs(graph: Graph): Promise<number> {
    const elk = new ELK();
    // Starting the engine is not layout.
    await elk.knownLayoutAlgorithms();
    const start = performance.now();
    await elk.layout({
      id: "the graph",
      layoutOptions: {
        "elk.algorithm": "layered",
        "elk.direction": "DOWN",
        "elk.spacing.nodeNode": String(GAP.x),
        "elk.layered.spacing.nodeNodeBetweenLayers": String(GAP.y),
      },
      children: graph.nodes.map(({ name, width, height }) => ({ id: name, width, height })),
      edges: links(graph).map(([source, target], index) => ({
        id: `edge ${index}`,
        sources: [source.name],
        targets: [target.name],
      })),
    });
    return performance.now() - start;
  },
};

declare global {
  var layouts: typeof probe;
}

globalThis.layouts = probe;
