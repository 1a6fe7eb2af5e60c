/** Playing a game of the kit by its keys, or on a pad of them. The server repeats a move while it is held. */

import "./controls.css";
import type { Args, State } from "../../play/messages";
import { button, capitalised } from "../../play/widgets";
import { html } from "../../shared/dom";
import type { Controls, Keys, PlayPage } from "../controls";

interface Move {
  keys: string[];
  label: string;
  name: string;
  args: Args;
}

interface Offers {
  moves: Move[];
  /** Empty unless the player has a squad. */
  agents: string[];
  steered: number;
}

const SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
};
const DIGITS = 10;

class Keyboard implements Controls {
  readonly keys: Keys = { Escape: () => this.page.send({ type: "pause" }) };
  private readonly pad = html("div", { class: "kit-pad", role: "group", "aria-label": "Moves" });
  private readonly squad = html("div", {
    class: "kit-pad",
    role: "group",
    "aria-label": "The agent to steer",
  });
  /** The moves' numbers, by the key or the finger that holds each, oldest first. */
  private readonly held = new Map<string, number>();
  private state?: State<unknown, Offers>;

  constructor(private readonly page: PlayPage) {
    page.panel.append(this.squad, this.pad);
    addEventListener("keyup", ({ key }) => this.release(key, key.toLowerCase()));
    addEventListener("blur", () => this.release(...this.held.keys()));
  }

  show(state: State<unknown, Offers>): string {
    this.state = state;
    const { offers, playing, length } = state;
    if (!offers) return "";
    if (!this.pad.childElementCount) this.build(offers);
    for (const [agent, each] of [...this.squad.children].entries())
      each.ariaPressed = `${agent === offers.steered}`;
    const steered = offers.agents[offers.steered];
    const who = steered ? `You steer ${steered}, and the built-in tree plays the others. ` : "";
    if (playing) return `${who}Hold a key to repeat its move. Esc pauses.`;
    return `${who}The game ${length ? "goes on" : "starts"} with your first move.`;
  }

  private build({ moves, agents }: Offers): void {
    this.squad.hidden = agents.length < 2;
    for (const [agent, name] of agents.entries()) {
      const isFree = agent < DIGITS && !moves.some(({ keys }) => keys.includes(`${agent}`));
      if (isFree) this.keys[agent] = () => this.steer(`@${agent}`);
      const signs = isFree ? [html("kbd", {}, `${agent}`)] : [];
      const label = html("span", {}, capitalised(isFree ? name.replace(/ \d+$/, "") : name));
      this.squad.append(button("button small", () => this.steer(`@${agent}`), label, ...signs));
    }
    for (const [number, move] of moves.entries()) {
      for (const key of move.keys) this.keys[key] = () => this.press(key, number);
      this.pad.append(this.padKey(move, number));
    }
  }

  private padKey({ label, keys }: Move, number: number): HTMLElement {
    const signs = keys.map((key) => html("kbd", {}, SIGNS[key] ?? capitalised(key)));
    const key = html(
      "button",
      { type: "button", class: "button" },
      html("span", {}, capitalised(label)),
      ...signs,
    );
    const finger = `pad ${number}`;
    key.addEventListener("pointerdown", () => this.press(finger, number));
    for (const end of ["pointerup", "pointerleave", "pointercancel"])
      key.addEventListener(end, () => this.release(finger));
    // A click without a pointer has no detail.
    key.addEventListener("click", ({ detail }) => {
      if (detail) return;
      this.press(finger, number);
      this.release(finger);
    });
    return key;
  }

  private press(holder: string, number: number): void {
    const move = this.state?.offers?.moves[number];
    if (!move || this.held.has(holder)) return;
    if (this.isSteering()) {
      this.held.set(holder, number);
      this.steer();
    } else this.page.post(move.name, move.args);
  }

  private release(...holders: string[]): void {
    if (!holders.filter((holder) => this.held.delete(holder)).length) return;
    // Only a wish for nothing leaves a paused game paused.
    if (!this.state?.playing) this.held.clear();
    this.steer();
  }

  private steer(...more: string[]): void {
    const wish = [...this.held.values(), ...more].join(" ");
    if (!wish || this.isSteering()) this.page.send({ type: "steer", wish });
  }

  private isSteering(): boolean {
    return Boolean(this.state?.live && !this.state.result) && this.page.player === this.page.side;
  }
}

export function createControls(page: PlayPage): Controls {
  return new Keyboard(page);
}
