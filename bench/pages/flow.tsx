/** The page on which React Flow draws what the designer draws. */

import "./flow.css";

import { ReactFlow, type ReactFlowInstance } from "@xyflow/react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

import { Card, elements } from "./card";
import { calm, paintedWhen, watchSteps } from "./clock";
import { type Camera, type Picture, boxOf } from "./stage";

export interface Settings {
  /** `onlyRenderVisibleElements` */
  culls: boolean;
  /** The viewport has a compositor layer of its own. */
  isLayered: boolean;
}

const NODE_TYPES = { card: Card };

const holder = document.body.appendChild(Object.assign(document.createElement("div"), { id: "canvas" }));
const root = createRoot(holder);
let render: ((settings: Settings) => void) | undefined;
let instance: Pick<ReactFlowInstance, "setViewport"> | undefined;

const probe = {
  /** The time from nodes and edges that are ready-made until all are painted. */
  async open({ graph, canvas, camera }: Picture, settings: Settings): Promise<number> {
    Object.assign(holder.style, {
      left: `${canvas.x}px`,
      top: `${canvas.y}px`,
      width: `${canvas.width}px`,
      height: `${canvas.height}px`,
    });
    const { nodes, edges } = elements(graph);
    // The flow owns its nodes, so a drag renders nothing above it.
    render = ({ culls, isLayered }) => {
      const flow = (
        <ReactFlow
          className={isLayered ? "layered" : ""}
          defaultNodes={nodes}
          defaultEdges={edges}
          defaultViewport={camera}
          nodeTypes={NODE_TYPES}
          minZoom={0.001}
          maxZoom={3}
          onlyRenderVisibleElements={culls}
          elevateNodesOnSelect={false}
          autoPanOnNodeDrag={false}
          onInit={(made) => (instance = made)}
        />
      );
      flushSync(() => root.render(flow));
    };
    const drawn = (kind: string): number => holder.getElementsByClassName(`react-flow__${kind}`).length;
    await calm();
    const start = performance.now();
    render(settings);
    const end = await paintedWhen(() =>
      settings.culls ? drawn("node") > 0 : drawn("node") === nodes.length && drawn("edge") === edges.length,
    );
    return end - start;
  },
  async look(camera: Camera, settings: Settings): Promise<void> {
    await paintedWhen(() => instance !== undefined);
    await instance?.setViewport(camera);
    render?.(settings);
  },
};

declare global {
  var flow: typeof probe;
}

globalThis.flow = probe;
globalThis.stage = {
  calm,
  watchSteps,
  locate: (node) => boxOf(holder.querySelector(`.react-flow__node[data-id="${node}"]`)?.getBoundingClientRect()),
};
