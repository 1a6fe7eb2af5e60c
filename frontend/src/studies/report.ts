/** A card for each of a study's tables and charts. */

import { html } from "../shared/dom";
import { boxesChart, curvesChart, heatChart, scatterChart } from "./charts";
import type { Entry, Figure, Table } from "./types";

function cell({ text, values, aside, tone }: Entry): HTMLElement {
  const count = Object.keys(values).length;
  const exact =
    count && !("value" in values)
      ? { "data-values": JSON.stringify(values) }
      : { "data-value": values.value ?? (aside ? `${text} (${aside})` : false) };
  return html(
    "td",
    { class: count > 0 && "figure", ...exact },
    tone ? html("span", { class: `badge ${tone}` }, text) : text,
    aside && html("div", { class: "help" }, aside),
  );
}

function table({ title, head, rows }: Table): HTMLElement {
  const body = html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell))));
  const names = html("thead", {}, html("tr", {}, ...head.map((name) => html("th", {}, name))));
  const scrollable = { class: "table-scroll", tabindex: 0, role: "group", "aria-label": title };
  return html("div", scrollable, html("table", { class: "table" }, names, body));
}

/** Nothing, for a chart whose trials are still to come. */
function drawing(figure: Exclude<Figure, Table>): HTMLElement | false {
  switch (figure.kind) {
    case "curves":
      return figure.curves.length > 0 && curvesChart(figure);
    case "boxes":
      return figure.boxes.length > 0 && boxesChart(figure);
    case "scatter":
      return figure.points.length > 0 && scatterChart(figure);
    case "heat":
      return heatChart(figure);
  }
}

export function figureCard(figure: Figure): HTMLElement {
  const waiting = html("p", { class: "muted" }, "Nothing to draw yet.");
  return html(
    "section",
    { class: `card study-${figure.kind}` },
    html(
      "div",
      { class: "card-head" },
      html("div", {}, html("h2", {}, figure.title), figure.note && html("p", {}, figure.note)),
    ),
    figure.kind === "table" ? table(figure) : html("div", { class: "card-body" }, drawing(figure) || waiting),
  );
}
