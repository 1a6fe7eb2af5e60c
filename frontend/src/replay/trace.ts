/** One player's tree through a replay, read from the chunks that have arrived. */

import type { Branch } from "../games/renderer";
import type { FrameStore } from "./frames";
import type { KeyValue, PlayerTree, Stretch } from "./messages";
import { type Numbered, nodeOf, numbered, type Route, statusOf } from "./route";

/** How far back the log looks, and how many lines it shows. */
const LOG_TICKS = 250;
const LOG_LINES = 12;
/** How long a decision stays on view. The chunk before the present one reaches this far. */
const HELD_TICKS = 250;

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** Pale, to carry a dark letter. */
const BRANCH_COLOURS = ["#ffe36e", "#8ff0b4", "#ffa9d6", "#cdb6ff", "#f2f4ff", "#d3f57a", "#8ff0ec"];

function branchOf(node: number, name: string, rank: number): Branch {
  const letter = LETTERS.charAt(rank % LETTERS.length) + (Math.floor(rank / LETTERS.length) || "");
  return { node, name, letter, colour: BRANCH_COLOURS[rank % BRANCH_COLOURS.length] as string };
}

export interface LogLine {
  tick: number;
  step: number;
  visit: number;
  text: string;
}

export function valueText(value: KeyValue | undefined): string {
  return typeof value === "number" && !Number.isInteger(value)
    ? `${Number(value.toPrecision(5))}`
    : `${value}`;
}

/** Step n of a tick is the moment when n of its nodes have ended. */
export class Trace {
  readonly nodes: Numbered[];
  readonly hasLog: boolean;
  /** Whose ticks are shown. */
  agent: number;
  private readonly actions = new Map<number, Branch>();
  private readonly logSteps = new WeakMap<Route, number[]>();

  constructor(
    readonly owner: PlayerTree,
    private readonly frames: FrameStore,
    readonly waitingLeaf?: string,
  ) {
    this.nodes = numbered(owner.tree);
    this.agent = owner.agents[0] ?? 0;
    const actions = owner.vocabulary.filter((kind) => kind.from_game && kind.category === "action");
    this.nodes.forEach(({ name }, node) => {
      if (actions.some((kind) => kind.name === name))
        this.actions.set(node, branchOf(node, name, this.actions.size));
    });
    this.hasLog = this.nodes.some(({ name }) => name === "log");
  }

  /** The last of the game's actions that did not fail. */
  branch(tick: number, agent = this.agent): Branch | undefined {
    const acted = this.route(tick, agent).findLast(
      (each) => statusOf(each) !== "failure" && this.actions.has(nodeOf(each)),
    );
    return acted === undefined ? undefined : this.actions.get(nodeOf(acted));
  }

  /**
   * For a tick on which the tree only waits, the latest on which it acted, or else looked.
   * Looks that lead to nothing would flicker past in a playing game, so there they count as waiting.
   */
  decisive(tick: number, playing: boolean): number {
    if (!this.waitingLeaf || !(playing || this.waits(tick))) return tick;
    const recent = Array.from({ length: Math.min(HELD_TICKS, tick + 1) }, (_, back) => tick - back);
    const looked = (each: number) => this.route(each).length > 0 && !this.waits(each);
    return recent.find((each) => this.branch(each)) ?? recent.find(looked) ?? tick;
  }

  private waits(tick: number): boolean {
    const isWaiting = (visit: number) =>
      statusOf(visit) === "failure" && this.nodes[nodeOf(visit)]?.name === this.waitingLeaf;
    return this.route(tick).some(isWaiting) && !this.branch(tick);
  }

  /** By agent. */
  branches(tick: number): Map<number, Branch> {
    return new Map(
      this.owner.agents.flatMap((agent) => {
        const branch = this.branch(tick, agent);
        return branch ? [[agent, branch]] : [];
      }),
    );
  }

  route(tick: number, agent = this.agent): Route {
    const [stretch, at] = this.locate(tick, agent);
    return stretch?.routes[stretch.route_of_tick[at] ?? -1] ?? [];
  }

  routeBefore(tick: number): Route {
    const [stretch, at] = this.locate(tick);
    return stretch?.routes[stretch.route_of_tick[at - 1] ?? stretch.route_before] ?? [];
  }

  /** The blackboard after a step. At step -1 it is as the tick before left it. */
  board(tick: number, step: number): KeyValue[] {
    const [stretch, at] = this.locate(tick);
    const board = [...(stretch?.board_before ?? [])];
    for (let each = 0; each <= at; each++) {
      for (const [when, key, value] of stretch?.changes[each] ?? []) {
        if (each < at || when <= step) board[key] = value;
      }
    }
    return board;
  }

  /** The latest messages up to a step, newest first. */
  log(tick: number, step: number): LogLine[] {
    const lines: LogLine[] = [];
    for (let at = tick; at > tick - LOG_TICKS && at >= 0; at--) {
      const route = this.route(at);
      for (const when of this.logStepsOf(route)) {
        if (at === tick && when > step) continue;
        const visit = route[when - 1] as number;
        if (lines.push({ tick: at, step: when, visit, text: this.message(visit, at, when) }) === LOG_LINES)
          return lines;
      }
    }
    return lines;
  }

  isLogComplete(tick: number): boolean {
    return this.frames.has(Math.max(tick - LOG_TICKS + 1, 0));
  }

  private logStepsOf(route: Route): number[] {
    const steps =
      this.logSteps.get(route) ??
      route
        .flatMap((visit, index) => (this.nodes[nodeOf(visit)]?.name === "log" ? [index + 1] : []))
        .reverse();
    this.logSteps.set(route, steps);
    return steps;
  }

  private message(visit: number, tick: number, step: number): string {
    const board = this.board(tick, step);
    const message = this.nodes[nodeOf(visit)]?.args?.message;
    const text =
      typeof message === "object" && "parameter" in message ? this.defaultOf(message.parameter) : message;
    return `${text}`.replace(/\{(\w+)\}/g, (written, name) => {
      const key = this.owner.keys.findIndex((each) => each.name === name);
      return key >= 0 ? valueText(board[key]) : name === "time" ? `${tick}` : written;
    });
  }

  private defaultOf(parameter: string): unknown {
    return this.nodes.find(({ name, args }) => name === "parameter" && args?.name === parameter)?.args
      ?.default;
  }

  private locate(tick: number, agent = this.agent): [Stretch | undefined, number] {
    return this.frames.stretch(this.owner.player, agent, tick);
  }
}
