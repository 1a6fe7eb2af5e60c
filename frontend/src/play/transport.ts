/** Playing, pausing, the speed and rewinding. The server keeps the clock; this only asks and shows. */

import type { Keys } from "../games/controls";
import { find, html } from "../shared/dom";
import { clockTime, counted, number } from "../shared/format";
import type { Opening, Send, State } from "./messages";
import { capitalised, setText } from "./widgets";

export class Transport {
  readonly keys: Keys = {
    " ": () => this.toggle(),
    ",": () => this.seek((this.sought ?? this.state.tick) - 1),
    ".": () => this.seek((this.sought ?? this.state.tick) + 1),
    "<": () => this.shiftSpeed(-1),
    ">": () => this.shiftSpeed(1),
  };
  private readonly slider: HTMLInputElement;
  private readonly tickField: HTMLInputElement;
  private readonly speed: HTMLSelectElement;
  private readonly resume: HTMLElement;
  /** Where the person wants to be, while the server has yet to get there. */
  private sought?: number;
  private asked?: number;

  constructor(
    private readonly root: HTMLElement,
    private readonly opening: Opening,
    private readonly send: Send,
    private state: State,
  ) {
    this.slider = find(".replay-seek input", root);
    this.tickField = this.control("tick");
    this.speed = this.control("speed");
    this.resume = find(".play-resume", root);
    setText(find("[data-unit]", root), capitalised(opening.tick_name));
    this.speed.replaceChildren(...opening.speeds.map((value) => html("option", { value }, `${value}×`)));
    this.bind();
    this.show(state);
  }

  show(state: State): void {
    const { tick, length, playing, speed, live, result } = state;
    if (speed !== this.state.speed || document.activeElement !== this.speed) this.speed.value = `${speed}`;
    this.state = state;
    this.followUp(tick);
    this.slider.max = this.tickField.max = `${length}`;
    this.slider.valueAsNumber = this.sought ?? tick;
    this.slider.style.setProperty("--played", `${length ? (this.sought ?? tick) / length : 0}`);
    if (document.activeElement !== this.tickField) this.tickField.valueAsNumber = tick;
    setText(
      find("[data-length]", this.root),
      `of ${number(length)} · ${this.timeOf(tick)} of ${this.timeOf(length)}`,
    );
    const play = this.control("play");
    if (play.ariaLabel !== (playing ? "Pause" : "Play")) {
      play.ariaLabel = playing ? "Pause" : "Play";
      find("use", play).setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    }
    this.control("cut").hidden = live || result !== null;
    this.resume.hidden = playing || result !== null;
    setText(find("span", this.resume), length ? "Play on" : "Start");
  }

  /** A request that was lost or refused will get no answer. */
  forgetSeek(): void {
    this.sought = this.asked = undefined;
  }

  private bind(): void {
    const { slider, tickField, speed } = this;
    for (const each of [this.control("play"), this.resume])
      each.addEventListener("click", () => this.toggle());
    this.control("back").addEventListener("click", () => this.keys[","]?.());
    this.control("forward").addEventListener("click", () => this.keys["."]?.());
    this.control("cut").addEventListener("click", () => this.cut());
    slider.addEventListener("input", () => this.seek(slider.valueAsNumber));
    tickField.addEventListener("focus", () => this.send({ type: "pause" }));
    tickField.addEventListener("change", () => this.seek(Math.round(tickField.valueAsNumber || 0)));
    tickField.addEventListener("keyup", ({ key }) => key === "Enter" && this.backToGame());
    speed.addEventListener("change", () => this.send({ type: "speed", speed: Number(speed.value) }));
    // After the mouse has used them, the keys belong to the game again.
    slider.addEventListener("pointerup", () => this.backToGame());
    speed.addEventListener("pointerdown", () =>
      speed.addEventListener("change", () => this.backToGame(), { once: true }),
    );
  }

  private toggle(): void {
    this.send({ type: this.state.playing ? "pause" : "play" });
  }

  private shiftSpeed(steps: number): void {
    const speed = this.opening.speeds[this.opening.speeds.indexOf(this.state.speed) + steps];
    if (speed) this.send({ type: "speed", speed });
  }

  /** One request is out at a time, so dragging builds up no queue. */
  private seek(tick: number): void {
    this.sought = Math.min(Math.max(tick, 0), this.state.length);
    if (this.asked !== undefined) return;
    this.asked = this.sought;
    this.send({ type: "seek", tick: this.asked });
  }

  private followUp(tick: number): void {
    const { sought, asked } = this;
    if (tick !== asked || this.state.playing) return;
    this.forgetSeek();
    if (sought !== undefined && sought !== tick) this.seek(sought);
  }

  private cut(): void {
    this.send({ type: "pause" });
    const { tick, length } = this.state;
    const later = counted(length - tick, this.opening.tick_name);
    const whose = this.opening.opponent_decides ? "both sides’" : "your";
    const question = `Give up the ${later} after ${this.timeOf(tick)}, with ${whose} actions in them, and play on from there?`;
    if (!confirm(question)) return;
    this.send({ type: "seek", tick });
    this.send({ type: "cut", tick });
  }

  private backToGame(): void {
    find("canvas", this.root).focus({ preventScroll: true });
  }

  private timeOf(tick: number): string {
    return clockTime(tick / this.opening.ticks_per_second);
  }

  private control<E extends HTMLElement>(name: string): E {
    return find<E>(`[data-control=${name}]`, this.root);
  }
}
