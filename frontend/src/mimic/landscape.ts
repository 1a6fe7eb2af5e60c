/** The goal over two parameters, worked out on request. */

import { type Axis, heatGrid } from "../charts/heat-grid";
import { get } from "../shared/api";
import { find, html } from "../shared/dom";
import { withProgress } from "../shared/progress";
import { FORMATS } from "./figures";
import type { Bot, Scalar, TuningPageData } from "./types";

const ALL_LABELLED = 6;

interface FitnessGrid {
  x: string;
  y: string;
  xs: Scalar[];
  ys: Scalar[];
  fitness: number[][];
}

function axis(title: string, values: Scalar[]): Axis {
  const shown = values.length <= ALL_LABELLED ? values : [values[0], values.at(-1)];
  return { title, labels: shown.map(String) };
}

export class Landscape {
  private bot?: Bot;
  private readonly note: HTMLElement;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly page: TuningPageData,
  ) {
    this.note = find("#landscape-note", form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.bot) void this.draw(this.bot);
    });
  }

  offer(bot: Bot): void {
    if (!this.bot) {
      this.form.hidden = bot.parameters.length < 2;
      this.form.querySelectorAll("select").forEach((select, index) => {
        select.append(...bot.parameters.map(({ name }) => html("option", {}, name)));
        select.selectedIndex = index;
      });
    }
    this.bot = bot;
  }

  private async draw(bot: Bot): Promise<void> {
    const button = find<HTMLButtonElement>("button", this.form);
    const [x = "", y = ""] = [...this.form.querySelectorAll("select")].map((select) => select.value);
    const query = new URLSearchParams({ x, y, generation: `${bot.generation}` });
    button.disabled = true;
    this.note.className = "notice";
    this.note.replaceChildren(html("span", { class: "spinner" }), "Playing the games for each point…");
    try {
      const answer = get<FitnessGrid>(`${this.page.api}landscape/?${query}`);
      this.show(await withProgress("draw_landscape", "Drawing the landscape", answer), bot);
    } catch (error) {
      this.note.className = "notice error";
      this.note.textContent = (error as Error).message;
    }
    button.disabled = false;
  }

  private show({ x, y, xs, ys, fitness }: FitnessGrid, bot: Bot): void {
    const format = FORMATS[this.page.goal];
    const place = (column: number, row: number) => `${x} ${xs[column]}, ${y} ${ys[row]}`;
    const tuned = (name: string) => bot.parameters.find((each) => each.name === name)?.value ?? "";
    const [column, row] = [xs.indexOf(tuned(x)), ys.indexOf(tuned(y))];
    find("#landscape-map", this.form).replaceChildren(
      heatGrid({
        values: fitness,
        across: axis(x, xs),
        up: axis(y, ys),
        format,
        place,
        boxed: [column, row],
      }),
    );
    const all = fitness.flat();
    const [best, own] = [Math.max(...all), fitness[row]?.[column] ?? 0];
    const peak = place(all.indexOf(best) % xs.length, Math.floor(all.indexOf(best) / xs.length));
    this.note.className = "help";
    this.note.textContent =
      `The box is the bot of generation ${bot.generation}, with ${format(own)}. ` +
      (best > own ? `The peak is ${format(best)}, at ${peak}.` : "No point here is higher.");
  }
}
