/** A run of self-play: its progress against fixed opponents, and its league's matrix over time. */

import { chartKey, type Line, LineChart } from "../charts/line-chart";
import { lastGeneration, type Run, type RunPageData } from "../run/types";
import { get } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { number, percent } from "../shared/format";
import type { Api } from "../shared/schema";

type League = Api<"League">;
type Review = Api<"LeagueReview">;

const COLOURS = 6;
const PAUSE_MS = 500;

function matrix({ members, table, by_wins: byWins }: League, review: Review): HTMLElement[] {
  const present = members.filter((each) => each.joined <= review.generation);
  const rows = present.filter(({ name }) => name in table);
  const columns = present.filter(({ name }) => rows.some((row) => name in (table[row.name] ?? {})));
  const payoffs = Object.values(table).flatMap(Object.values);
  const [low, high] = byWins ? [0, 1] : [Math.min(...payoffs), Math.max(...payoffs)];

  function cell(row: string, column: string): HTMLElement {
    const payoff = table[row]?.[column];
    if (payoff === undefined || row === column) return html("td");
    const lead = (2 * (payoff - low)) / (high - low || 1) - 1;
    const shown = html("td", { title: `${row} against ${column}`, class: lead < 0 ? "behind" : "ahead" });
    shown.textContent = number(Math.round(byWins ? 100 * payoff : payoff));
    shown.style.setProperty("--strength", `${Math.round(42 * Math.abs(lead))}%`);
    return shown;
  }

  const heads = columns.map(({ name }) => html("th", { scope: "col" }, html("span", {}, name)));
  const body = rows.map(({ name }) => {
    const share = review.shares[name];
    const badge = share !== undefined && html("span", { class: "badge success" }, percent(share));
    const cells = columns.map((column) => cell(name, column.name));
    return html("tr", {}, html("th", { scope: "row" }, badge, ` ${name}`), ...cells);
  });
  return [html("thead", {}, html("tr", {}, html("td"), ...heads)), html("tbody", {}, ...body)];
}

export function leaguePanel({ run: first }: RunPageData): (run: Run) => void {
  const slider = find<HTMLInputElement>(".league-time input");
  let [run, league, chart] = [first, null as League | null, null as LineChart | null];
  let shownDone = 0;

  function showReview(): void {
    const review = league?.reviews[slider.valueAsNumber];
    if (!league || !review) return;
    const figure = league.by_wins ? percent : number;
    const mix = Object.entries(review.shares).map(([name, share]) => `${name} (${percent(share)})`);
    slider.ariaValueText = find(".league-time span").textContent = `Generation ${number(review.generation)}`;
    find("#league-note").textContent =
      `The result plays as ${mix.join(", ")}. Against its hardest member it gets ${figure(review.worst)}.`;
    find(".league-matrix").replaceChildren(...matrix(league, review));
    chart?.mark(review.generation);
  }

  function pick(generation: number): void {
    slider.value = `${league?.reviews.findIndex((each) => each.generation === generation)}`;
    showReview();
  }

  function showCurves({ members, reviews, by_wins: byWins }: League): void {
    const fixed = members.filter((each) => each.kind === "fixed").map((each) => each.name);
    const lines: Line[] = [
      ...fixed.map((label, n) => ({ label, colour: 1 + (n % COLOURS), dashed: n >= COLOURS })),
      { label: "Its latest counter-bot", colour: "text", dashed: true },
    ];
    const scale = byWins ? { format: percent, ceiling: 1 } : { format: number, fitted: true };
    chart ??= new LineChart(find("#league-chart"), { lines, ...scale, onPick: pick });
    const columns = fixed.map((name) => reviews.map((each) => each.payoffs[name] ?? null));
    const generations = reviews.map((each) => each.generation);
    chart.show(generations, [...columns, reviews.map((each) => each.countered)], lastGeneration(run));
    find("#league-keys").replaceChildren(...lines.map(chartKey));
    find("#league-key").textContent =
      `${byWins ? "The percentage of games that the row wins" : "The row’s mean score"} against the column. ` +
      "A badge says how often the result plays as that row.";
  }

  const refresh = coalesced(async () => {
    const fresh = await get<League>(`/api/leagues/${first.id}/`);
    if (fresh.reviews.length > (league?.reviews.length ?? 0)) {
      const follows = !league || slider.value === slider.max;
      league = fresh;
      find("#league").hidden = false;
      slider.max = `${fresh.reviews.length - 1}`;
      if (follows) slider.value = slider.max;
      showCurves(fresh);
      showReview();
    }
    await sleep(PAUSE_MS);
  });

  slider.addEventListener("input", showReview);
  return (latest) => {
    run = latest;
    if (run.generations_done !== shownDone) void refresh();
    shownDone = run.generations_done;
  };
}
