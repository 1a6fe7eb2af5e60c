/** Several runs' curves against generations, games or time. The address keeps the choice. */

import { LineChart, timeAxis, type XAxis } from "../charts/line-chart";
import { find, html } from "../shared/dom";
import { compact, counted, number, percent } from "../shared/format";
import { setQuery } from "../shared/url";
import { type Compared, type Comparison, grouped, keyOf, lineOf } from "./comparison";

const POWERS = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((exponent) => 10 ** exponent);
const AXES: Record<string, XAxis | undefined> = {
  generation: undefined,
  games: {
    name: "Games",
    first: 0,
    steps: POWERS.flatMap((power) => [power, 2 * power, 5 * power]),
    label: compact,
    title: (games) => `After ${counted(games, "game")}`,
  },
  seconds: { ...timeAxis, name: "Seconds", title: (seconds) => `After ${number(seconds)} s` },
};

/** Measures that mean the same in every game. */
const ONE_SCALE = ["best_size", "diversity"];

interface View {
  axis: string;
  measure: string;
}

/** A run's latest value at each of `xs`, as far as the run goes. */
function valuesAt(xs: number[], own: number[], values: number[]): (number | null)[] {
  let latest = -1;
  return xs.map((x) => {
    while ((own[latest + 1] ?? Infinity) <= x) latest += 1;
    return x > (own.at(-1) ?? -1) ? null : (values[latest] ?? null);
  });
}

function plot(container: HTMLElement, comparison: Comparison, runs: Compared[], view: View): void {
  const { axis, measure } = view;
  const xs = [...new Set(runs.flatMap((run) => run.curve[axis] ?? []))].sort((a, b) => a - b);
  const chart = new LineChart(container, {
    lines: runs.map(({ id, name }) => ({ ...lineOf(comparison, id), name: `#${id} ${name}` })),
    format: measure === "diversity" ? percent : number,
    x: AXES[axis],
    onPick: () => {},
  });
  const columns = runs.map(({ curve }) => valuesAt(xs, curve[axis] ?? [], curve[measure] ?? []));
  chart.show(xs, columns, xs.at(-1) ?? 0);
}

function draw(comparison: Comparison, view: View): void {
  const { runs, scales } = comparison;
  const label = `${find(`#measure [value=${view.measure}]`).textContent} by ${view.axis}`;
  const groups = grouped(runs, ({ id }) => (ONE_SCALE.includes(view.measure) ? "" : scales[id]?.fitness));
  const charts = groups.map(([caption, members]) => {
    const name = caption ? `${caption}: ${label}` : label;
    const chart = html("div", { class: "chart compare-chart", role: "img", "aria-label": name });
    return { chart, members, figure: html("figure", {}, caption && html("figcaption", {}, caption), chart) };
  });
  find("#curve-chart").replaceChildren(...charts.map(({ figure }) => figure));
  for (const { chart, members } of charts) plot(chart, comparison, members, view);
}

export function showCurves(comparison: Comparison): void {
  const query = new URLSearchParams(location.search);
  const measure = find<HTMLSelectElement>("#measure");
  const buttons = [...document.querySelectorAll<HTMLElement>("[data-axis]")];
  let axis = Object.keys(AXES).find((name) => name === query.get("x")) ?? "generation";
  measure.value = [...measure.options].find((each) => each.value === query.get("y"))?.value ?? measure.value;

  function show(): void {
    for (const button of buttons) button.setAttribute("aria-pressed", `${button.dataset.axis === axis}`);
    draw(comparison, { axis, measure: measure.value });
  }

  function choose(chosenAxis: string): void {
    axis = chosenAxis;
    setQuery({ x: axis, y: measure.value });
    show();
  }

  measure.addEventListener("change", () => choose(axis));
  for (const button of buttons) button.addEventListener("click", () => choose(button.dataset.axis ?? axis));
  const named = comparison.runs.map((run) =>
    html("span", { class: "row" }, keyOf(comparison, run.id), run.name),
  );
  find("#curve-keys").replaceChildren(...named);
  show();
}
