/** Joins a DebugState to the elements of recordings/debugger.html. */

import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import type { Mark } from "../tree";
import { AgentsPanel } from "./agents-panel";
import { BlackboardPanel } from "./blackboard-panel";
import type { Clock } from "./clock";
import type { DebugState } from "./debug-state";
import { type Heat, heatKey, heatOfNode, heatSummary, paintHeat } from "./heat";
import { showLog } from "./log-panel";
import { nodeOf, statusOf } from "./route";
import type { Trace } from "./trace";
import { MARK_WORDS, marksAt, SteppedDiagram } from "./tree-panel";

/** Up to this speed, the diagram pans to each new decision of a tree that waits between them. */
const FASTEST_FOLLOWED = 2;

/** Those that need no server. */
export function stepKeys(state: DebugState): Record<string, () => void> {
  return {
    ",": () => state.stepBy(-1),
    ".": () => state.stepBy(1),
    t: () => state.viewOther(),
    Escape: () => state.escape(),
  };
}

/** The keys of the debugger. A button names the key that it stands for in `data-key`. */
export function debugKeys(state: DebugState): Record<string, () => void> {
  return {
    ...stepKeys(state),
    "[": () => state.jump("runs", true),
    "]": () => state.jump("runs", false),
    "{": () => state.jump("changes", true),
    "}": () => state.jump("changes", false),
    h: () => state.toggleHeat(),
  };
}

export class Debugger {
  private readonly diagram: SteppedDiagram;
  private readonly blackboard: BlackboardPanel;
  private readonly agents: AgentsPanel;
  private shown: { trace?: Trace; heat?: Heat; moment?: string; view?: string; shownTick?: number } = {};

  constructor(
    private readonly root: HTMLElement,
    private readonly state: DebugState,
    private readonly clock: Clock,
  ) {
    root.hidden = false;
    const vocabulary = state.traces.flatMap(({ owner }) => owner.vocabulary);
    this.diagram = new SteppedDiagram(this.part("diagram"), vocabulary, (node) => state.select(node));
    this.blackboard = new BlackboardPanel(this.part("blackboard"));
    this.agents = new AgentsPanel(this.part("agents"), state);
    const keys = debugKeys(state);
    for (const button of root.querySelectorAll<HTMLElement>("button[data-key]")) {
      button.addEventListener("click", () => keys[button.dataset.key ?? ""]?.());
    }
    if (state.traces.length > 1)
      this.part("players").replaceChildren(...state.traces.map((each) => this.tab(each)));
  }

  draw(): void {
    const { trace, heat, heatOn, step, steps, selected, shownTick } = this.state;
    const { tick, playing, speed } = this.clock;
    const moment = `${trace.owner.player} ${trace.agent} ${tick} ${shownTick} ${step} ${playing}`;
    // The log reaches into the chunk before, which may arrive later.
    const view = `${selected} ${heatOn} ${!heat} ${trace.hasLog && trace.isLogComplete(tick)}`;
    const before = this.shown;
    if (moment === before.moment && view === before.view) return;
    this.shown = { trace, heat, moment, view, shownTick };
    if (trace !== before.trace) this.showTree();
    if (trace !== before.trace || view !== before.view)
      this.showView(heat !== before.heat || trace !== before.trace);

    const marks = marksAt(trace, shownTick, step ?? trace.route(shownTick).length);
    const visit = step ? trace.route(tick)[step - 1] : undefined;
    this.diagram.mark(heatOn ? new Map() : marks);
    this.diagram.point(visit === undefined ? undefined : nodeOf(visit));
    // Panning on every tick would make a playing game hard to watch.
    const isNews = playing
      ? trace.waitingLeaf && speed <= FASTEST_FOLLOWED && shownTick !== before.shownTick
      : moment !== before.moment;
    if (isNews && !heatOn) this.follow(visit);
    const whole = shownTick === tick ? "Whole tick" : `Tick ${number(shownTick)}`;
    this.part("step").textContent = step ? `Step ${step} of ${steps}` : whole;
    this.part("decision").textContent = this.describe(marks, visit);
    this.part("status").textContent =
      MARK_WORDS[marks.get(selected ?? -1) ?? ""] ?? (step ? "has not ended" : "does not run");
    this.agents.show(tick);
    this.showBoard(tick, step ?? steps);
    if (trace.hasLog) {
      showLog(this.part("lines"), trace.log(tick, step ?? steps), tick, (...at) => this.state.goTo(...at));
    }
  }

  /** An agent has a blackboard only while its side holds it. No tree runs on the last frame. */
  private showBoard(tick: number, step: number): void {
    const { trace } = this.state;
    const isAlone = !trace.owner.agent_noun;
    const wasThere = isAlone || trace.routeBefore(tick).length > 0;
    const isThere = isAlone || (tick === this.clock.ticks ? wasThere : trace.route(tick).length > 0);
    this.blackboard.show(
      wasThere && isThere ? trace.board(tick, -1) : [],
      isThere ? trace.board(tick, step) : [],
    );
  }

  private part(name: string): HTMLElement {
    return find(`.debug-${name}`, this.root);
  }

  private tab(trace: Trace): HTMLElement {
    const { player, name } = trace.owner;
    const button = html(
      "button",
      { type: "button", class: "button quiet small", title: `${name} (T)` },
      `Player ${player}`,
    );
    button.addEventListener("click", () => this.state.view(trace));
    return button;
  }

  private showTree(): void {
    const { trace, traces } = this.state;
    this.diagram.show(trace.owner.tree);
    this.blackboard.list(trace.owner.keys);
    this.part("log").hidden = !trace.hasLog;
    this.part("players")
      .querySelectorAll("button")
      .forEach((button, index) => {
        button.ariaPressed = `${traces[index] === trace}`;
      });
  }

  private showView(repaint: boolean): void {
    const { trace, heat, heatOn, selected } = this.state;
    if (repaint) paintHeat(this.diagram, heat);
    this.diagram.select(selected);
    find("[data-key=h]", this.root).ariaPressed = `${heatOn}`;
    this.part("heat-key").replaceChildren(...(heat ? heatKey(heat) : []));
    this.part("hint").hidden = selected !== null;
    this.part("node").hidden = selected === null;
    this.part("name").textContent = trace.nodes[selected ?? -1]?.name ?? "";
    this.part("counts").replaceChildren(heat && selected !== null ? heatOfNode(heat, selected) : "");
  }

  /** Pans to the step's node, or else the selected one, or else the last leaf that ran. */
  private follow(visit?: number): void {
    const { trace, selected, shownTick } = this.state;
    const lastLeaf = trace
      .route(shownTick)
      .map(nodeOf)
      .findLast((node) => !trace.nodes[node]?.children);
    const node = visit === undefined ? (selected ?? lastLeaf) : nodeOf(visit);
    if (node !== undefined) this.diagram.reveal(node);
  }

  private describe(marks: Map<number, Mark>, visit?: number): string {
    const { trace, heat, heatOn, shownTick } = this.state;
    const nameOf = (node: number) => trace.nodes[node]?.name ?? "";
    if (heatOn) return heat ? heatSummary(heat) : "Playing many games…";
    if (visit !== undefined) return `${nameOf(nodeOf(visit))} ${MARK_WORDS[statusOf(visit)]}`;
    if (!marks.size) return "Nothing runs on this tick";
    const branch = trace.branch(shownTick);
    if (shownTick < this.clock.tick) return branch ? `Last action: ${branch.name}` : "Last look: no action";
    const decision = branch ? `Doing ${branch.name}` : "No action succeeds";
    return [...marks.values()].includes("halted") ? `${decision}; a branch is halted` : decision;
  }
}
