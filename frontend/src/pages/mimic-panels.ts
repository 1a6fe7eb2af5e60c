/** Keeps the parts of a mimic run's page that the server draws up to date. */

import "../mimic/mimic.css";
import "../mimic/panels.css";
import "../mimic/report.css";
import { onRunChange } from "../run/live";
import { getPage } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
import { find } from "../shared/dom";

const PAUSE_MS = 700;

const parts = () => document.querySelectorAll("[data-live]");
const refresh = coalesced(async () => {
  const page = await getPage(location.pathname);
  for (const part of parts()) {
    const fresh = find(`#${part.id}`, page);
    if (!fresh.isEqualNode(part)) part.replaceChildren(...fresh.childNodes);
    part.className = fresh.className;
  }
  await sleep(PAUSE_MS);
});

if (parts().length) onRunChange(refresh);
