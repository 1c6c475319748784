/** What the designer's page and React Flow's have in common. */

import type { Graph } from "../../app/js/api";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where the drawing's origin is, from the canvas's corner. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

/** All that React Flow needs to show what the designer shows. */
export interface Picture {
  graph: Graph;
  canvas: Box;
  camera: Camera;
}

export interface Stage {
  calm(): Promise<void>;
  watchSteps(): () => Promise<number[]>;
  /** Where a node is in the window. */
  locate(node: string): Box | undefined;
}

declare global {
  var stage: Stage;
}

export function boxOf(rect: DOMRect | null | undefined): Box | undefined {
  return rect ? { x: rect.x, y: rect.y, width: rect.width, height: rect.height } : undefined;
}
