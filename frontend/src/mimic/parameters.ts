/** The table of tuned parameters. */

import { write } from "../run/overview";
import { find, html } from "../shared/dom";
import type { Scalar, TunedParameter } from "./types";

const BOUNDS = { low: "At its minimum", high: "At its maximum" };

function pin(kind: string, value: Scalar, { low, high }: TunedParameter): HTMLElement | false {
  const share = (Number(value) - low) / (high - low);
  const element = html("i", { class: kind });
  element.style.left = `${100 * share}%`;
  return share >= 0 && share <= 1 && element;
}

function domain(parameter: TunedParameter): HTMLElement {
  const { fixed, choices, low, high, value, untuned } = parameter;
  if (fixed) return html("span", { class: "badge" }, "Fixed");
  if (choices.length) return html("span", { class: "muted small" }, choices.join(", "));
  const track = html("span", {}, pin("untuned", untuned, parameter), pin("tuned", value, parameter));
  return html(
    "div",
    { class: "range-bar" },
    html("small", {}, `${low}`),
    track,
    html("small", {}, `${high}`),
  );
}

function row(parameter: TunedParameter): HTMLElement {
  const { name, help, untuned, value, at_bound: bound } = parameter;
  return html(
    "tr",
    { "data-bound": bound ?? undefined },
    html(
      "td",
      {},
      html(
        "div",
        { class: "row" },
        html("b", {}, name),
        bound && html("span", { class: "badge warning" }, BOUNDS[bound]),
      ),
      html("div", { class: "help wide-only" }, help),
    ),
    html("td", { class: "number muted" }, `${untuned}`),
    html("td", { class: "number title" }, `${value}`),
    html("td", {}, domain(parameter)),
  );
}

export function showParameters(parameters: TunedParameter[]): void {
  const atBound = parameters.filter((each) => each.at_bound).length;
  find("#parameters").replaceChildren(...parameters.map(row));
  write(
    "#bounds-note",
    atBound
      ? `${atBound} of ${parameters.length} at a bound: a wider range may do better`
      : "None is at a bound",
  );
}
