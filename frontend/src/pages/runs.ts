/** The run list: filtered in place, and kept current. */

import { Choice } from "../history/choosing";
import { connectFilters } from "../history/filtering";
import { refreshList } from "../history/list";
import { toggleStar } from "../history/starring";
import "../run/list.css";
import { coalesced, poll } from "../shared/coalesced";

const REFRESH_MS = { active: 1500, idle: 4000 };

const list = document.querySelector(".run-list");
const refreshOrComplain = coalesced(refresh);
const choice = list && new Choice(refreshOrComplain);

async function refresh(): Promise<void> {
  await refreshList();
  choice?.show();
}

list?.addEventListener("click", ({ target }) => {
  const star = (target as Element).closest(".star");
  if (star) void toggleStar(star, `/api/runs/${star.closest("tr")?.dataset.run}/`);
});
connectFilters(refreshOrComplain);
void poll(
  () => refresh().catch(() => {}), // A studio that is restarting answers the next time.
  () => REFRESH_MS[list?.querySelector("[data-active]") ? "active" : "idle"],
);
