/** A duel's result against each built-in player. */

import "../opponents/opponents.css";
import { bindWeaknessButtons } from "../opponents/weakness";
import { find, html } from "../shared/dom";
import { number, percent } from "../shared/format";
import type { HeldOut, Scores } from "./types";

const rate = ({ wins, games }: Scores) => (wins ?? 0) / games;

export function showWorstCase(heldOut: HeldOut | null): void {
  const players = (heldOut?.built_in ?? []).toSorted(([, a], [, b]) => rate(a) - rate(b) || a.mean - b.mean);
  const [worst] = players;
  find("#worst-case").hidden = !worst;
  if (!worst) return;
  const mean = players.reduce((sum, [, scores]) => sum + rate(scores), 0) / players.length;
  find("#worst-note").textContent =
    `Worst case: ${percent(rate(worst[1]))} won, against ${worst[0]}. Mean: ${percent(mean)}.`;
  const bars = players.map(([name, scores]) =>
    html(
      "div",
      { title: `${number(scores.wins ?? 0)} of ${number(scores.games)} games` },
      html("dt", {}, name),
      html("dd", {}, html("progress", { value: rate(scores), "aria-hidden": "true" }), percent(rate(scores))),
    ),
  );
  find("#worst-case dl").replaceChildren(...bars);
}

bindWeaknessButtons();
