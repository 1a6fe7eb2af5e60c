import { bindDeleteButtons } from "../library/deleting";
import { bindRenaming } from "../library/renaming";
import { get, getPage, send } from "../shared/api";
import { persistent, poll } from "../shared/coalesced";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";
import { figureCard } from "../studies/report";
import "../studies/studies.css";
import { roughly } from "../studies/time";
import type { Figure } from "../studies/types";

const POLL_MS = { running: 1000, idle: 5000 };
const state = () => find("#state").dataset;
const report = find("#report");

async function showResults(): Promise<void> {
  const left = document.querySelector<HTMLElement>("[data-seconds]");
  if (left) left.textContent = `Time left: ${roughly(Number(left.dataset.seconds))}.`;
  const { done, results = "" } = state();
  if (report.dataset.done === done) return;
  const { figures } = await get<{ figures: Figure[] }>(results);
  report.replaceChildren(...figures.map(figureCard));
  report.dataset.done = done;
  report.ariaBusy = "false";
}

/** A part that has not changed stays, and so keeps the focus. */
const refresh = persistent(async () => {
  const page = await getPage(location.pathname);
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = find(`#${part.id}`, page);
    if (!fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  await showResults();
}, [report]);

addEventListener("click", ({ target }) => {
  const address = (target as Element).closest<HTMLElement>("[data-post]")?.dataset.post;
  if (address) send("POST", address).then(refresh, toastError);
});
bindDeleteButtons(() => location.assign(state().list ?? ""));
bindRenaming();
showResults().catch(toastError);
void poll(refresh, () => POLL_MS[state().status === "running" ? "running" : "idle"]);
