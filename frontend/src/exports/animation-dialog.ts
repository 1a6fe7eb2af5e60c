/** Asks which part of a replay to make a GIF of, and makes it. */

import { SPEEDS } from "../replay/clock";
import type { Opening } from "../replay/messages";
import { html } from "../shared/dom";
import { clockTime } from "../shared/format";
import { toastError } from "../shared/toast";
import { GifMaker, type GifOptions } from "./animation";
import { save } from "./saving";

const SIZES = { Small: 360, Medium: 560, Large: 900 };
const USUAL_SECONDS = 30;
const MOST_SECONDS = 120;
const GIF_SPEEDS = [...SPEEDS.filter((speed) => speed >= 0.5), 64, 128];

function field(label: string, control: HTMLElement): HTMLElement {
  return html("label", { class: "field" }, label, control);
}

function choice(name: string, options: [string, number][], chosen?: number): HTMLElement {
  const elements = options.map(([text, value]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html("select", { name }, ...elements);
}

function fields({ result: { ticks }, ticks_per_second }: Opening): HTMLElement[] {
  const tick = (name: string, value: number) =>
    html("input", { type: "number", name, value, min: 0, max: ticks, required: true });
  const usualSpeed = GIF_SPEEDS.find(
    (speed) => speed >= 1 && ticks / ticks_per_second / speed <= USUAL_SECONDS,
  );
  const speeds = GIF_SPEEDS.map((speed): [string, number] => [`${speed}×`, speed]);
  return [
    field("From tick", tick("from", 0)),
    field("To tick", tick("to", ticks)),
    field("Speed", choice("speed", speeds, usualSpeed ?? GIF_SPEEDS.at(-1))),
    field("Size", choice("size", Object.entries(SIZES), SIZES.Medium)),
  ];
}

function optionsOf(form: HTMLFormElement): GifOptions {
  const data = new FormData(form);
  const value = (name: string) => Number(data.get(name));
  return { from: value("from"), to: value("to"), speed: value("speed"), size: value("size") };
}

/** Words on the GIF's length, and whether it can be made. */
function verdict({ from, to, speed }: GifOptions, ticksPerSecond: number): [string, boolean] {
  const seconds = (to - from) / ticksPerSecond / speed;
  if (seconds <= 0) return ["The last tick must come after the first.", false];
  const length = `It lasts ${clockTime(Math.ceil(seconds))}`;
  if (seconds <= MOST_SECONDS) return [`${length}.`, true];
  return [`${length}, and the limit is ${clockTime(MOST_SECONDS)}. Choose fewer ticks or more speed.`, false];
}

export function openAnimationDialog(replay: HTMLElement): void {
  const maker = new GifMaker(replay);
  const choices = html("fieldset", { class: "get-fields" });
  const note = html("p", { class: "muted", role: "status" }, "Opening the game…");
  const progress = html("progress", { value: 0, hidden: true, "aria-label": "Frames drawn" });
  const cancel = html("button", { type: "button", class: "button" }, "Cancel");
  const make = html("button", { class: "button primary", disabled: true }, "Make the GIF");
  const actions = html("div", { class: "row" }, cancel, make);
  const form = html(
    "form",
    { class: "stack" },
    html("h2", {}, "Animated GIF"),
    choices,
    note,
    progress,
    actions,
  );
  const dialog = html("dialog", { "aria-label": "Animated GIF" }, form);
  const fail = (error: unknown) => {
    toastError(error);
    dialog.close();
  };
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    maker.close();
    dialog.remove();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const making = maker.make(optionsOf(form), (share) => progress.setAttribute("value", `${share}`));
    [choices.disabled, make.disabled, progress.hidden] = [true, true, false];
    making.then((file) => {
      if (file) save(file, "", "gif");
      dialog.close();
    }, fail);
  });
  maker.opening.then((opening) => {
    const judge = () => {
      const [words, isPossible] = verdict(optionsOf(form), opening.ticks_per_second);
      [note.textContent, make.disabled] = [words, !isPossible];
    };
    choices.append(...fields(opening));
    form.addEventListener("input", judge);
    judge();
    make.focus();
  }, fail);
  document.body.append(dialog);
  dialog.showModal();
}
