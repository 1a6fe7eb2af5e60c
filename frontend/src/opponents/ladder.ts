/** A run's bot for each target: how it did, and taking it to the library, the arena or a game. */

import type { Run, RunPageData } from "../run/types";
import { get, send } from "../shared/api";
import { find, html, replaceItems } from "../shared/dom";
import { counted, number, percent } from "../shared/format";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";
import { toast, toastError } from "../shared/toast";
import { whenScored } from "./weakness";

type Ladder = Api<"Ladder">;
type Level = Api<"Level">;

export function ladderPanel({ run }: RunPageData): (run: Run) => void {
  const [card, url] = [find("#ladder"), `/api/ladders/${run.id}/`];
  const canWrite = "canWrite" in card.dataset;
  const arena = card.querySelector<HTMLElement>("#ladder-arena");

  async function save(): Promise<Ladder> {
    const ladder = await send<Ladder>("POST", `${url}save/`);
    show(ladder);
    return ladder;
  }

  /** Games are played by library trees, so it saves the levels first. */
  function opener(label: string, page: string, level: Level): HTMLElement {
    const attributes = { class: "button small", "aria-label": `${label} level ${level.number}` };
    if (level.tree_version)
      return html("a", { ...attributes, href: `${page}?tree_version=${level.tree_version}` }, label);
    const title = "Saves the levels to the library first";
    const button = html("button", { ...attributes, title, "data-once": true, hidden: !canWrite }, label);
    button.addEventListener("click", () =>
      save()
        .then(({ levels }) => leaveFor(`${page}?tree_version=${levels[level.number - 1]?.tree_version}`))
        .catch(toastError),
    );
    return button;
  }

  function row(level: Level, figure: (value: number) => string): HTMLElement {
    const cell = (text: string) => html("td", { class: "number wide-only" }, text);
    const reached = html(level.is_met ? "b" : "span", level.is_met ? {} : { class: "badge warning" });
    reached.textContent = figure(level.reached);
    const play = canWrite && "playable" in card.dataset && opener("Play", "/play/", level);
    return html(
      "tr",
      {},
      html("td", {}, number(level.number)),
      html("td", { class: "number" }, figure(level.target)),
      html("td", { class: "number" }, reached),
      ...[number(level.score), percent(level.activity), percent(level.lapses)].map(cell),
      html("td", {}, html("div", { class: "level-actions" }, opener("Watch", "/watch/", level), play)),
    );
  }

  function show({ levels, misses, measure }: Ladder): void {
    const [first] = levels;
    if (!first) return;
    const what = measure === "win_rate" ? "Games won" : "Mean score";
    find("#ladder-note").textContent =
      `${what} against ${run.opponent}, in ${counted(first.games, "test game")}.`;
    Object.assign(find("#ladder-misses"), { hidden: !misses.length, textContent: misses.join(" ") });
    find(".table-scroll", card).hidden = false;
    const figure = measure === "win_rate" ? percent : number;
    replaceItems(
      find("tbody", card),
      levels.map((level) => row(level, figure)),
    );
    find("#save-levels").hidden = !canWrite || levels.every((level) => level.tree_version);
    if (arena) arena.hidden = !canWrite || levels.length < 2;
  }

  find("#save-levels").addEventListener("click", () =>
    save()
      .then(() => toast("Saved to the library.", "success", html("a", { href: "/trees/" }, "Open it")))
      .catch(toastError),
  );
  arena?.addEventListener("click", () =>
    send<Api<"Arena">>("POST", `${url}arena/`)
      .then(({ page }) => leaveFor(page))
      .catch(toastError),
  );
  return whenScored(async () => show(await get<Ladder>(url)));
}
