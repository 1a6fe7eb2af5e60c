/** The run's status, progress and headline figures. */

import { find } from "../shared/dom";
import { compact, counted, duration, number, percent } from "../shared/format";
import { type GenerationSummary, isActive, type Run } from "./types";

const Z_95 = 1.96;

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

export function showProgress(run: Run): void {
  find("#status").dataset.status = run.status;
  write("#status", run.status.charAt(0).toUpperCase() + run.status.slice(1));
  write("#done", number(run.generations_done));
  write("#planned", `of ${number(run.generations_planned)}`);
  find<HTMLProgressElement>("#progress").value = run.generations_done / run.generations_planned;
  find("#waiting").hidden = !run.waiting_for;
  write("#timing", timing(run));
  write("#games", run.games ? number(run.games) : "–");
  write("#games-note", run.games ? `${compact(run.ticks)} ticks simulated` : "");
  find("#failure").hidden = !run.error;
  write("#failure", `This run failed, and has kept its finished generations. ${run.error}`);
}

function showHeldOut({ held_out: heldOut, status }: Run, baselineName: string): void {
  const versus = find("#versus");
  versus.hidden = !heldOut || heldOut.baseline.mean <= 0;
  if (!heldOut) {
    const when = status === "cancelled" ? "Only a finished run is scored" : "Scored at the end";
    write("#held-out", "–");
    write("#held-out-note", `${when}, on games that selection never saw`);
    return;
  }
  const { best, baseline } = heldOut;
  const gain = best.mean / baseline.mean - 1;
  const margin = (Z_95 * best.sd) / Math.sqrt(best.games);
  versus.className = `badge ${gain >= 0 ? "success" : "warning"}`;
  write("#versus", `${percent(Math.abs(gain))} ${gain >= 0 ? "above" : "below"} baseline`);
  write("#held-out", number(best.mean));
  write(
    "#held-out-note",
    `± ${number(margin)} (95%) on ${number(best.games)} unseen games, where the baseline “${baselineName}” scores ${number(baseline.mean)}`,
  );
}

export function showOverview(run: Run, newest: GenerationSummary | undefined, baselineName: string): void {
  showProgress(run);
  showHeldOut(run, baselineName);
  if (!newest) return;
  write("#best-fitness", number(newest.best_fitness));
  write("#best-note", `In generation ${number(newest.number)}, with ${counted(newest.best_size, "node")}`);
}
