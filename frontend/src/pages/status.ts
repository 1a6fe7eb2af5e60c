import "../cluster/status.css";
import { getPage } from "../shared/api";
import { poll } from "../shared/coalesced";
import { find, replaceItems } from "../shared/dom";

const POLL_MS = 2000;

async function refresh(): Promise<void> {
  const [status, unreachable] = [find("#status"), find("#unreachable")];
  try {
    const fresh = find("#status", await getPage(location.pathname));
    replaceItems(status, [...fresh.children]);
    status.dataset.health = fresh.dataset.health;
    unreachable.hidden = true;
  } catch {
    unreachable.textContent = `${await outage()}. The figures below are the last that were seen.`;
    unreachable.hidden = false;
  }
}

async function outage(): Promise<string> {
  // With a session's cookie, even this would need the database.
  const health = await fetch("/health/ready/", { credentials: "omit" })
    .then((response) => response.json())
    .catch(() => null);
  if (!health) return "The studio cannot be reached";
  return health.database === "ok" ? "This page could not be refreshed" : health.database;
}

void poll(refresh, () => POLL_MS);
