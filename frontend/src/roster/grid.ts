/** The map: a button for each cell that has a bot. */

import { find, html } from "../shared/dom";
import { type Bot, botsOf, isSame, type Personalities, valueText } from "./types";

const MOST_TICKS = 4;
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Grid {
  private readonly root = find("#cells");
  private side = 0;
  /** By place, from the bottom left. Buttons last, so that a refresh takes no click or focus away. */
  private buttons: HTMLButtonElement[] = [];
  private bots = new Map<number, Bot>();

  constructor(private readonly onPick: (bot: Bot) => void) {
    this.root.addEventListener("keydown", (event) => this.move(event));
  }

  show(map: Personalities): void {
    if (!this.side) this.layOut(map.axes[0]?.cells ?? 0);
    this.bots = new Map(botsOf(map).map((bot) => [this.placeOf(bot), bot]));
    const strengths = map.bots.map((bot) => bot.strength);
    const [weakest, strongest] = map.is_win_rate ? [0, 1] : [Math.min(...strengths), Math.max(...strengths)];
    this.buttons.forEach((button, place) => {
      const bot = this.bots.get(place);
      const text = bot ? valueText(bot.strength, map.is_win_rate, true) : "";
      button.disabled = !bot;
      button.textContent = text;
      button.title = bot?.name ?? "";
      button.ariaLabel = bot ? `${bot.name}: ${text}` : "Empty";
      if (bot)
        button.style.setProperty("--strength", `${(bot.strength - weakest) / (strongest - weakest || 1)}`);
    });
    if (!this.root.querySelector("[tabindex='0']:enabled")) this.offerFocus(this.bots.keys().next().value);
    for (const [index, axis] of ["across", "up"].entries()) this.label(map, index, axis);
  }

  mark(shown: Bot | undefined, roster: Bot[]): void {
    this.buttons.forEach((button, place) => {
      const bot = this.bots.get(place);
      button.ariaCurrent = bot && shown && isSame(bot, shown) ? "true" : null;
      button.classList.toggle("enlisted", !!bot && roster.some((each) => isSame(each, bot)));
    });
  }

  private placeOf({ cell: [across = 0, up = 0] }: Bot): number {
    return up * this.side + across;
  }

  private layOut(side: number): void {
    this.side = side;
    this.root.style.setProperty("--side", `${side}`);
    this.buttons = Array.from({ length: side * side }, (_, place) => {
      const button = html("button", { type: "button", tabindex: -1 });
      button.style.gridArea = `${side - Math.floor(place / side)} / ${1 + (place % side)}`;
      button.addEventListener("click", () => {
        const bot = this.bots.get(place);
        this.offerFocus(place);
        if (bot) this.onPick(bot);
      });
      return button;
    });
    this.root.replaceChildren(...this.buttons);
  }

  private label(map: Personalities, index: number, name: string): void {
    const [feature, axis] = [map.features[index], map.axes[index]];
    if (!feature || !axis) return;
    const gaps = axis.high > axis.low ? Math.min(axis.cells, MOST_TICKS) : 0;
    const values = Array.from(
      { length: gaps + 1 },
      (_, n) => axis.low + ((axis.high - axis.low) * n) / (gaps || 1),
    );
    find(`#${name}-title`).textContent = feature.title;
    find(`#${name}-ticks`).replaceChildren(
      ...values.map((value) => html("span", {}, valueText(value, feature.is_share, true))),
    );
  }

  private offerFocus(chosen?: number): void {
    for (const [place, button] of this.buttons.entries()) button.tabIndex = place === chosen ? 0 : -1;
  }

  /** To the nearest bot on that side, so that gaps cut none off. */
  private move(event: KeyboardEvent): void {
    const [step, from] = [STEPS[event.key], this.buttons.indexOf(event.target as HTMLButtonElement)];
    if (!step || from < 0) return;
    event.preventDefault();
    const [x, y] = [from % this.side, Math.floor(from / this.side)];
    const [nearest] = [...this.bots]
      .map(
        ([
          place,
          {
            cell: [across = 0, up = 0],
          },
        ]) => ({
          place,
          ahead: (across - x) * step[0] + (up - y) * step[1],
          aside: Math.abs((across - x) * step[1] + (up - y) * step[0]),
        }),
      )
      .filter(({ ahead }) => ahead > 0)
      .sort((one, other) => one.aside - other.aside || one.ahead - other.ahead);
    if (!nearest) return;
    this.offerFocus(nearest.place);
    this.buttons[nearest.place]?.focus();
  }
}
