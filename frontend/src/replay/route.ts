/** The way that one tick took through a tree, and what it halted. */

import type { Mark, TreeDocument, TreeNode } from "../tree";

/** A tick's visits in the order in which they ended, each as node * 3 + status. */
export type Route = readonly number[];

const STATUSES = ["success", "failure", "running"] as const;
/** The kind of definition that each calling node runs, and the argument that names it. */
const CALLS: Record<string, [string, string]> = {
  call: ["subtree", "subtree"],
  impulse: ["subtree", "subtree"],
  subgoal: ["behaviour", "name"],
};

export const nodeOf = (visit: number): number => Math.floor(visit / STATUSES.length);
export const statusOf = (visit: number): Mark => STATUSES[visit % STATUSES.length] as Mark;

export interface Numbered extends TreeNode {
  parent?: Numbered;
}

/** Every node of the tree, by number. */
export function numbered({ root, definitions = [] }: TreeDocument): Numbered[] {
  const walk = (node: TreeNode, parent?: Numbered): Numbered[] => {
    const self = { ...node, parent };
    return [self, ...(node.children ?? []).flatMap((child) => walk(child, self))];
  };
  return [root, ...definitions].flatMap((top) => walk(top));
}

interface Placed {
  node: number;
  /** The calls that led here. Each call of a subtree has its own progress, and is halted by itself. */
  callers: string;
  running: boolean;
  /** Whether it and all above it are running, so that the next tick may resume it. */
  live: boolean;
}

/** The nodes that were running and are left out, and those whose parent ends while they run. */
export function halted(nodes: Numbered[], before: Route, route: Route): number[] {
  const identity = ({ node, callers }: Placed) => `${callers} ${node}`;
  const now = placed(nodes, route);
  const reached = new Set(now.map(identity));
  const dropped = placed(nodes, before).filter((each) => each.live && !reached.has(identity(each)));
  return [...dropped, ...now.filter((each) => each.running && !each.live)].map(({ node }) => node);
}

/** Read backwards, a route has each parent before its children. */
function placed(nodes: Numbered[], route: Route): Placed[] {
  const above: Placed[] = [];
  return route.toReversed().map((visit) => {
    const node = nodes[nodeOf(visit)] as Numbered;
    while (above.length && !leadsTo(nodes[above.at(-1)?.node ?? 0] as Numbered, node)) above.pop();
    const parent = above.at(-1);
    const running = statusOf(visit) === "running";
    const callers = !parent ? "" : node.parent ? parent.callers : `${parent.callers}/${parent.node}`;
    const place = { node: nodeOf(visit), callers, running, live: running && (parent?.live ?? true) };
    above.push(place);
    return place;
  });
}

function leadsTo(upper: Numbered, lower: Numbered): boolean {
  if (lower.parent) return lower.parent === upper;
  const [definition, argument = ""] = CALLS[upper.name] ?? [];
  // A goal may be named by a parameter, and then any behaviour may be its.
  const named = upper.args?.[argument];
  return lower.name === definition && (typeof named === "object" || named === lower.args?.name);
}
