/** Starting a counter-bot's run, and showing what it found. */

import type { Run, RunPageData } from "../run/types";
import { get, send } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find } from "../shared/dom";
import { counted, number, percent } from "../shared/format";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";
import { toastError } from "../shared/toast";

/** A button's `data-weakness` is the request. */
export function bindWeaknessButtons(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-weakness]"))
    button.addEventListener("click", async () => {
      button.disabled = true;
      await send<Run>("POST", "/api/weaknesses/", JSON.parse(button.dataset.weakness ?? ""))
        .then(({ id }) => leaveFor(`/runs/${id}/`))
        .catch(toastError);
      button.disabled = false;
    });
}

/** Calls `load` whenever the run has been scored anew. */
export function whenScored(load: () => Promise<void>): (run: Run) => void {
  const refresh = coalesced(load);
  let scored: number | null = null;
  return (run) => {
    if (run.scored_generation !== scored) void refresh();
    scored = run.scored_generation;
  };
}

export function weaknessPanel({ run }: RunPageData): (run: Run) => void {
  const card = find("#weakness");
  return whenScored(async () => {
    const { games, wins, replay } = await get<Api<"Weakness">>(`/api/weaknesses/${run.id}/`);
    card.hidden = !games;
    find("h2", card).textContent =
      `This counter-bot beats ${run.opponent} in ${percent(wins / games)} of games`;
    find("p", card).textContent =
      `It won ${number(wins)} of ${counted(games, "test game")}. Extend the run to search harder.`;
    Object.assign(find<HTMLAnchorElement>("a", card), { hidden: !replay, href: replay ?? "" });
  });
}
