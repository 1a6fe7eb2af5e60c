/** How the chosen individual's tree came to be. It is loaded only while it is open. */

import { diffRows } from "../history/diff";
import { get } from "../shared/api";
import { persistent } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { counted, number } from "../shared/format";
import type { Api } from "../shared/schema";

const STEPS_AT_A_TIME = 10;

export type Place = Api<"Place">;
type Step = Api<"Ancestor">;

export class Ancestry {
  private readonly card = find<HTMLDetailsElement>("#ancestry");
  private readonly steps = find("#ancestors");
  private readonly earlier = find("#earlier-ancestors");
  private readonly load = persistent(() => this.fetchSome(), [this.steps]);
  private chosen: Place | null = null;
  private next: Place | null = null;

  constructor(
    private readonly runUrl: string,
    private readonly onVisit: (place: Place) => void,
  ) {
    this.card.addEventListener("toggle", () => this.steps.hasChildNodes() || this.load());
    this.earlier.addEventListener("click", this.load);
  }

  show(place: Place): void {
    if (place.generation === this.chosen?.generation && place.individual === this.chosen.individual) return;
    this.chosen = this.next = place;
    find("#ancestry-of").textContent =
      `How individual ${number(place.individual)} of generation ${number(place.generation)} came to be`;
    this.steps.replaceChildren();
    this.earlier.hidden = true;
    void this.load();
  }

  /** A tree can pass unchanged through many generations, so this may take several answers. */
  private async fetchSome(): Promise<void> {
    const wanted = this.steps.childElementCount + STEPS_AT_A_TIME;
    this.card.setAttribute("aria-busy", "true");
    while (this.card.open && this.next && this.steps.childElementCount < wanted) {
      const from = this.next;
      const url = `${this.runUrl}generations/${from.generation}/individuals/${from.individual}/ancestry/`;
      const { steps, next } = await get<Api<"Ancestry">>(url);
      if (this.next !== from) return; // Another individual has been chosen, whose turn comes next.
      this.steps.append(...steps.map((step) => this.item(step)));
      this.next = next;
    }
    this.earlier.hidden = !this.next;
    this.card.removeAttribute("aria-busy");
  }

  private link(place: Place, text: string): HTMLElement {
    const button = html("button", { class: "button small" }, text);
    button.addEventListener("click", () => this.onVisit(place));
    return button;
  }

  private item(step: Step): HTMLElement {
    const { generation, individual, origin, fitness, size, parents } = step;
    const donors = parents
      .slice(1)
      .map((donor) => this.link({ generation: generation - 1, individual: donor }, `Other parent: ${donor}`));
    const head = html(
      "div",
      { class: "row" },
      this.link(step, `Generation ${number(generation)}, individual ${number(individual)}`),
      html("span", { class: "badge" }, origin),
      html("span", { class: "muted small" }, `fitness ${number(fitness)} · ${counted(size, "node")}`),
      ...donors,
    );
    return html("li", {}, head, diffRows(step.lines, 1));
  }
}
