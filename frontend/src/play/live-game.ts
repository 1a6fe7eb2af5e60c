/** Joins the picture, the game's controls, the transport and the list of actions to play/game.html. */

import type { Controls, Keys, PlayPage } from "../games/controls";
import type { Moment, Renderer } from "../games/renderer";
import { belongsElsewhere } from "../replay/controls";
import type { GameEvent } from "../replay/messages";
import { Screen } from "../replay/screen";
import { find } from "../shared/dom";
import { clockTime, number } from "../shared/format";
import { ActionList } from "./action-list";
import { Animator } from "./animator";
import type { Args, Listing, Opening, Send, State } from "./messages";
import { Transport } from "./transport";
import { button, setText } from "./widgets";

const UNDECIDED = { ticks: Number.POSITIVE_INFINITY, score: null, winner: null };
const REWOUND =
  "You have rewound. Play follows the actions listed below, which you can add to or delete. " +
  "To play this part anew, choose “Go on from here”.";

export class LiveGame implements PlayPage {
  readonly canvas: HTMLCanvasElement;
  readonly panel: HTMLElement;
  readonly transport: Transport;
  readonly side: number;
  player: number;
  private readonly animator: Animator;
  private readonly list: ActionList;
  private readonly controls: Controls;
  /** What the screen's caption reads. */
  private readonly outcome: { result: NonNullable<State["result"]>; events: GameEvent[] };

  constructor(
    private readonly root: HTMLElement,
    private readonly opening: Opening,
    private state: State,
    readonly renderer: Renderer,
    createControls: (page: PlayPage) => Controls,
    readonly send: Send,
  ) {
    const { ticks_per_second, time_limit } = opening;
    if (time_limit)
      setText(find("#time-limit"), `Time runs out at ${clockTime(time_limit / ticks_per_second)}.`);
    const outcome = { ticks_per_second, result: UNDECIDED, events: [] };
    this.outcome = outcome;
    this.canvas = find("canvas", root);
    Object.assign(this.canvas, { role: "application", tabIndex: 0 });
    this.panel = find(".play-panel", root);
    this.player = this.side = opening.side;
    root.style.setProperty("--aspect", `${renderer.aspect}`);
    const screen = new Screen(find(".replay-screen", root), renderer, outcome);
    this.animator = new Animator(screen, ticks_per_second, ({ tick }) => {
      root.dataset.tick = `${tick}`;
    });
    this.transport = new Transport(root, opening, send, state);
    this.list = new ActionList(find(".play-actions", root), opening, send);
    this.controls = createControls(this);
    this.bindSides();
    addEventListener("keydown", (event) => isUndo(event) && send({ type: "undo" }));
    bindKeys(root, (key) => this.controls.keys[key] ?? this.transport.keys[key]);
  }

  get moment(): Moment<unknown> {
    return this.animator.moment;
  }

  post(name: string, args: Args): void {
    this.send({ type: "post", player: this.player, tick: this.state.tick, name, args });
  }

  show(state: State): void {
    this.state = state;
    this.outcome.result = state.result ?? UNDECIDED;
    this.animator.add(state);
    this.transport.show(state);
    this.refresh();
  }

  showListing(listing: Listing): void {
    this.outcome.events = listing.event ? [listing.event] : [];
    this.list.show(listing, this.state.tick);
    this.animator.redraw();
  }

  refresh(): void {
    const { result, live } = this.state;
    const advice = this.controls.show(this.state);
    const notice = find("#advice", this.root);
    setText(notice, result ? this.ending(result) : live ? advice : REWOUND);
    notice.className = `notice ${result ? "success" : live ? "" : "warning"}`;
    this.animator.redraw();
  }

  private ending({ winner, score }: NonNullable<State["result"]>): string {
    const duel = winner === this.opening.side ? "You won!" : winner ? "You lost." : "A draw.";
    const outcome = winner === null ? `You scored ${number(score ?? 0)}.` : duel;
    return `${outcome} Choose “Mimic this” for a bot that plays like you, or rewind and try another way.`;
  }

  private bindSides(): void {
    const buttons = this.opening.side_names.map((name, index) => {
      const isOwn = index + 1 === this.opening.side;
      const choose = () => {
        this.player = index + 1;
        for (const other of buttons) other.ariaPressed = `${other === each}`;
        this.send({ type: "focus", player: this.player });
      };
      const each = button("button quiet small", choose, isOwn ? `${name} (you)` : name);
      each.ariaPressed = `${isOwn}`;
      each.title = `List ${name}’s actions, and give orders for that side`;
      return each;
    });
    find(".play-actions [role=group]", this.root).replaceChildren(...(buttons.length > 1 ? buttons : []));
  }
}

function isUndo({ key, ctrlKey, metaKey, repeat, target }: KeyboardEvent): boolean {
  return key === "z" && (ctrlKey || metaKey) && !repeat && !(target as Element).matches("input");
}

/** A key that is no part of a number, pressed in a field for one, is meant for the game. */
function endsNumber({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const isPlain = !ctrlKey && !metaKey && !altKey;
  return (
    isPlain && /^([a-z ]|Enter|Escape)$/i.test(key) && (target as Element).matches(".play [type=number]")
  );
}

function bindKeys(root: HTMLElement, actionOf: (key: string) => Keys[string] | undefined): void {
  addEventListener("keydown", (event) => {
    const action = actionOf(event.key) ?? actionOf(event.key.toLowerCase());
    let target = event.target as Element;
    if (endsNumber(event)) {
      const canvas = find("canvas", root);
      canvas.focus({ preventScroll: true });
      if (event.key === "Enter") return;
      target = canvas;
    }
    const isTaken =
      (event.key === "Enter" && target.matches("a, button, summary")) ||
      (event.key.startsWith("Arrow") && target.matches("input"));
    if (!action || isTaken || belongsElsewhere(event, target)) return;
    event.preventDefault();
    if (!event.repeat || /^(Arrow|[,.])/.test(event.key)) action();
  });
  // A clicked button would keep the focus, and with it Space and Enter.
  root.addEventListener("mousedown", (event) => {
    if (!(event.target as Element).closest("button")) return;
    event.preventDefault();
    find("canvas", root).focus({ preventScroll: true });
  });
}
