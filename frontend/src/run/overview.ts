/** The run's status, progress and headline figures. */

import { find } from "../shared/dom";
import { compact, counted, duration, number, percent } from "../shared/format";
import { showAsked } from "./asked";
import {
  type GenerationSummary,
  type HeldOut,
  isActive,
  type Run,
  type RunPageData,
  type Scores,
} from "./types";
import { showWorstCase } from "./worst-case";

/** Unchanged text is left alone, so that it stays selected and is not read out again. */
export function write(selector: string, text: string): void {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}

function timing(run: Run): string {
  const left = run.seconds_left ? `About ${duration(Math.max(run.seconds_left, 1))} left` : "";
  if (run.waiting_for) return [run.waiting_for.message, left].filter(Boolean).join(". ");
  if (isActive(run)) return left || "Starting";
  return `${run.status === "finished" ? "Took" : "Worked for"} ${duration(run.seconds)}`;
}

function limitText({ progress: { limit }, settings, generations_planned: planned }: Run): string {
  if (limit === "generations") return `of ${number(planned)}`;
  const amount = Number(settings[limit]);
  return `in a budget of ${limit === "minutes" ? `${number(amount)} min` : counted(amount, "game")}`;
}

export function showProgress(run: Run): void {
  if (find("h1").textContent !== run.name)
    document.title = document.title.replace(find("h1").textContent ?? "", () => run.name);
  write("h1", run.name);
  find("#status").dataset.status = run.status;
  write("#status", run.status.charAt(0).toUpperCase() + run.status.slice(1));
  write("#done", number(run.generations_done));
  write("#planned", limitText(run));
  find<HTMLProgressElement>("#progress").value = run.progress.share;
  find("#waiting").hidden = !run.waiting_for;
  write("#timing", timing(run));
  write("#games", run.games ? number(run.games) : "–");
  write("#games-note", run.games ? `${compact(run.ticks)} ticks simulated` : "");
  find("#stopped").hidden = !run.stopping?.reason || run.stopping.reason === "generations";
  write("#stopped", run.stopping?.text ?? "");
  showAsked(run.held_out);
  showWorstCase(run.held_out);
  find("#failure").hidden = !run.error;
  const kept = run.generations_done ? ", and has kept its finished generations" : "";
  write("#failure", `This run failed${kept}. The cause: ${run.error}`);
}

/** In a duel, the share of games won says more than the score. */
function result({ wins, games, mean }: Scores): string {
  return wins === null ? number(mean) : `${percent(wins / games)} won`;
}

function comparison({ best, baseline }: HeldOut): { gain: number; text: string } {
  if (best.wins !== null && baseline.wins !== null) {
    const gain = Math.round(100 * (best.wins / best.games - baseline.wins / baseline.games));
    return { gain, text: counted(Math.abs(gain), "point") };
  }
  const gain = best.mean - baseline.mean;
  // A share of a score that is not positive means nothing, and a tiny one would read as 0%.
  const share = baseline.mean > 0 ? Math.abs(gain) / baseline.mean : 0;
  return { gain, text: share >= 0.01 ? percent(share) : number(Math.abs(gain)) };
}

function heldOutNote(run: Run, heldOut: HeldOut, page: RunPageData): string {
  const { best, baseline, interval, games_text: games } = heldOut;
  const isAsked = heldOut.formula || heldOut.constraints.length > 0;
  const margin = interval ? ` ± ${number((interval[1] - interval[0]) / 2)} (95%)` : "";
  const measured =
    best.wins === null
      ? `${margin ? `${margin.trim()} in` : "In"} ${games}. The baseline “${page.baseline}” scores ${result(baseline)}.`
      : `In ${games}. It scores ${number(best.mean)}${margin}. The baseline “${page.baseline}”: ${result(baseline)}.`;
  return [
    run.scored_generation !== run.generations_done && `Of generation ${number(run.scored_generation ?? 0)}.`,
    measured,
    heldOut.idle &&
      `Doing nothing: ${result(heldOut.idle)}${isAsked ? ", but as good by the formula and constraints" : ""}.`,
    ...heldOut.by_opponent
      .filter(([name]) => !heldOut.built_in.some(([listed]) => listed === name))
      .map(([name, scores]) => `Against ${name}: ${result(scores)}.`),
    ...run.earlier_scores.map((each) => `At generation ${number(each.generation)}: ${result(each)}.`),
  ]
    .filter(Boolean)
    .join(" ");
}

function showHeldOut(run: Run, page: RunPageData): void {
  const versus = find("#versus");
  if (!run.held_out) {
    const ifCancelled = run.generations_done
      ? "“Finish now” scores it, on new seeds"
      : "It has no tree to score";
    write("#held-out-note", run.status === "cancelled" ? ifCancelled : "Scored at the end, on new seeds");
    return;
  }
  const { gain, text } = comparison(run.held_out);
  const { idle } = run.held_out;
  versus.hidden = run.mimics || (gain === 0 && !idle); // A ghost is not meant to score well.
  versus.className = `badge ${gain > 0 && !idle ? "success" : "warning"}`;
  write(
    "#versus",
    idle ? "No better than doing nothing" : `${text} ${gain > 0 ? "above" : "below"} baseline`,
  );
  const title = run.held_out.coverage?.unseen === false ? "Score, not held out" : "Held-out score";
  write("#held-out-title", run.mimics ? "The ghost’s own score" : title);
  write("#held-out", result(run.held_out.best));
  write("#held-out-note", heldOutNote(run, run.held_out, page));
}

export function showOverview(run: Run, newest: GenerationSummary | undefined, page: RunPageData): void {
  showProgress(run);
  showHeldOut(run, page);
  if (!newest) return;
  write("#best-fitness", number(newest.best_fitness));
  write("#best-note", `In generation ${number(newest.number)}, with ${counted(newest.best_size, "node")}`);
}
