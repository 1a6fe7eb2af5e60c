/** How a run's formula and constraints did in its test. */

import { find, html } from "../shared/dom";
import { number, percent } from "../shared/format";
import type { Asked, HeldOut } from "./types";

function row(verb: string, { text, best, baseline }: Asked, format: (value: number) => string): HTMLElement {
  const asked = html("td", {}, html("span", { class: "muted" }, `${verb} `), html("code", {}, text));
  const ours = html("td", { class: "number" }, html("b", {}, format(best)));
  return html("tr", {}, asked, ours, html("td", { class: "number" }, format(baseline)));
}

export function showAsked(heldOut: HeldOut | null): void {
  const rows = [
    ...(heldOut?.formula ? [row("Mean of", heldOut.formula, number)] : []),
    ...(heldOut?.constraints ?? []).map((each) => row("Games that keep", each, percent)),
  ];
  find("#asked").hidden = !rows.length;
  find("#asked-note").textContent = heldOut ? `In ${heldOut.games_text}` : "";
  find("#asked tbody").replaceChildren(...rows);
}
