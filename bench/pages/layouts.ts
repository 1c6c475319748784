/** The page on which elkjs is timed, so that it has the same engine as the designer. */

import ELK from "elkjs/lib/elk.bundled.js";

import type { Graph } from "../../app/js/api";
import { links } from "../lib/geometry";

const probe = {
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
        "elk.edgeRouting": "ORTHOGONAL",
        "elk.spacing.nodeNode": "32",
        "elk.layered.spacing.nodeNodeBetweenLayers": "56",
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
