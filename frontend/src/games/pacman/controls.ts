/** Steering by keys, by swiping the maze or on a pad. The server holds a direction until it can be taken. */

import "./controls.css";
import type { Args, State } from "../../play/messages";
import { button, capitalised } from "../../play/widgets";
import { html } from "../../shared/dom";
import type { Controls, Keys, PlayPage } from "../controls";
import type { Frame } from "./types";

type Offers = { name: string; args: Args }[];

const WAYS = [
  { way: "up", sign: "↑", keys: ["ArrowUp", "w"] },
  { way: "left", sign: "←", keys: ["ArrowLeft", "a"] },
  { way: "down", sign: "↓", keys: ["ArrowDown", "s"] },
  { way: "right", sign: "→", keys: ["ArrowRight", "d"] },
];
const SWIPE_PIXELS = 16;

class Joystick implements Controls {
  readonly keys: Keys = Object.fromEntries(
    WAYS.flatMap(({ way, keys }) => keys.map((key) => [key, () => this.steer(way)])),
  );
  private readonly offered = html("div", { class: "row" });
  private shownOffers = "";
  private canSteer = false;

  constructor(private readonly page: PlayPage) {
    const pad = html("div", { class: "pacman-pad" }, ...WAYS.map(({ way, sign }) => this.padKey(way, sign)));
    page.panel.append(pad, this.offered);
    this.bindSwipes();
  }

  show({ offers, playing, length, live, result }: State<Frame, Offers>): string {
    this.canSteer = !result;
    const directing = !live || this.page.player !== 1;
    this.showOffers((directing && offers) || []);
    if (!playing && this.page.player !== 1) return "A ghost can be given a direction only at a junction.";
    const how = "Steer with the arrow keys, W A S D, the pad or a swipe.";
    if (playing) return `${how} Press early: a turn is taken as soon as the maze allows.`;
    return `${how} The game ${length ? "goes on" : "starts"} with your first turn.`;
  }

  private steer(way: string): void {
    if (this.canSteer) this.page.send({ type: "steer", wish: way });
  }

  private showOffers(offers: Offers): void {
    const key = JSON.stringify(offers);
    if (key === this.shownOffers) return;
    this.shownOffers = key;
    const buttons = offers.map(({ name, args }) =>
      button("button small", () => this.page.post(name, args), capitalised([name, ...args].join(" "))),
    );
    this.offered.replaceChildren(...buttons);
  }

  private padKey(way: string, sign: string): HTMLElement {
    const key = html("button", { type: "button", class: "button", "aria-label": capitalised(way) }, sign);
    // A click comes only when the finger lifts, which is late. One without a pointer has no detail.
    key.addEventListener("pointerdown", () => this.steer(way));
    key.addEventListener("click", ({ detail }) => detail === 0 && this.steer(way));
    return key;
  }

  private bindSwipes(): void {
    let from = { x: 0, y: 0 };
    this.page.canvas.addEventListener("pointerdown", ({ x, y }) => {
      from = { x, y };
    });
    this.page.canvas.addEventListener("pointermove", ({ x, y, buttons }) => {
      const [across, down] = [x - from.x, y - from.y];
      if (!buttons || Math.hypot(across, down) < SWIPE_PIXELS) return;
      from = { x, y };
      if (Math.abs(across) > Math.abs(down)) this.steer(across > 0 ? "right" : "left");
      else this.steer(down > 0 ? "down" : "up");
    });
  }
}

export function createControls(page: PlayPage): Controls {
  return new Joystick(page);
}
