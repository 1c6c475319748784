/** The designer's graph as React Flow's nodes and edges. */

import { type Edge, Handle, MarkerType, type Node, type NodeHandle, type NodeProps, Position } from "@xyflow/react";
import { memo } from "react";

import type { Graph } from "../../app/js/api";

type CardNode = Node<{ type: string; ports: NodeHandle[] }, "card">;

const PORT = { width: 72, height: 22 };

export const Card = memo(function Card({ id, data }: NodeProps<CardNode>) {
  return (
    <div className="card">
      <svg viewBox="-7 -7 34 34">
        <path d="M2 3h16v6H2zM2 11h16v6H2zM5 6h1M5 14h1" />
      </svg>
      <b>{id}</b>
      <small>{data.type}</small>
      {data.ports.map(({ id, type, position, x }) => (
        <Handle
          key={`${type} ${id}`}
          id={id ?? null}
          type={type}
          position={position}
          style={{ ...PORT, left: x + PORT.width / 2 }}
        >
          {id}
        </Handle>
      ))}
    </div>
  );
});

/** Sizes and ports are given, so that React Flow can draw edges without first measuring the cards. */
export function elements(graph: Graph): { nodes: CardNode[]; edges: Edge[] } {
  const used = new Map(graph.nodes.map(({ name }) => [name, { source: new Set<string>(), target: new Set<string>() }]));
  const edges = graph.edges.flatMap(({ source, index, requirement, target, capability }): Edge[] => {
    if (target === null || !used.has(target)) return [];
    const targetHandle = capability ?? "feature";
    used.get(source)?.source.add(requirement);
    used.get(target)?.target.add(targetHandle);
    return [
      {
        id: `${source} ${index}`,
        source,
        sourceHandle: requirement,
        target,
        targetHandle,
        markerEnd: { type: MarkerType.ArrowClosed },
      },
    ];
  });
  const nodes = graph.nodes.map(({ name, type, x, y, width, height }): CardNode => {
    const row = (side: "source" | "target", position: Position, middle: number): NodeHandle[] =>
      [...(used.get(name)?.[side] ?? [])].map((id, index, all) => ({
        ...PORT,
        id,
        type: side,
        position,
        x: (width * (index + 0.5)) / all.length - PORT.width / 2,
        y: middle - PORT.height / 2,
      }));
    const ports = [...row("target", Position.Top, 0), ...row("source", Position.Bottom, height)];
    return {
      id: name,
      type: "card",
      position: { x, y },
      width,
      height,
      handles: ports,
      data: { type: type.split(".").at(-1) ?? type, ports },
    };
  });
  return { nodes, edges };
}
