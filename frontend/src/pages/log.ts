import "../logs/logs.css";
import { bindDeleteButtons } from "../library/deleting";
import { bindRenaming } from "../library/renaming";
import { bindChoices } from "../logs/choices";
import { showRows } from "../logs/rows";
import { getPage } from "../shared/api";
import { persistent, poll } from "../shared/coalesced";
import { find } from "../shared/dom";
import { leaveFor } from "../shared/navigation";

const POLL_MS = 500;
const log = find("#log");

async function refresh(): Promise<void> {
  const fresh = find("#log", await getPage(location.pathname));
  if (fresh.dataset.status !== "learning") await leaveFor(location.pathname, "replace");
  log.replaceChildren(...fresh.childNodes);
}

if (log.dataset.status === "learning") void poll(persistent(refresh, [log]), () => POLL_MS);
else bindChoices(find("#choices"));
if (log.dataset.status === "finished") showRows(find("#rows"));
for (const cell of log.querySelectorAll<HTMLElement>("[data-share]"))
  cell.style.setProperty("--share", cell.dataset.share ?? "");
bindDeleteButtons(() => location.assign(log.dataset.list ?? ""));
bindRenaming();
