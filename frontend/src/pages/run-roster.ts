import { playIn } from "../roster/bot-game";
import { Grid } from "../roster/grid";
import { onClick, Roster, warnings } from "../roster/roster";
import "../roster/roster.css";
import type { Bot, Personalities } from "../roster/types";
import { onRunChange } from "../run/live";
import type { RunPageData } from "../run/types";
import { get } from "../shared/api";
import { persistent, sleep } from "../shared/coalesced";
import { find, pageData } from "../shared/dom";
import { counted, number } from "../shared/format";
import { leaveFor } from "../shared/navigation";

const PAUSE_MS = 500;

const { run, watch_url: watchUrl } = pageData<RunPageData>("run-page");
let map: Personalities | undefined;
let shown: Bot | undefined;
let stopGame = () => {};
const grid = new Grid(show);
const roster = new Roster(run, () => map?.is_win_rate ?? false, show, mark);

function mark(): void {
  grid.mark(shown, roster.bots);
  find("#enlist span").textContent = shown && roster.has(shown) ? "Take it out" : "Add to the roster";
}

function show(bot: Bot): void {
  const query = `generation=${bot.generation}&individual=${bot.individual}`;
  const games =
    bot.stays === null ? `${counted(bot.games, "game")} of training` : counted(bot.games, "unseen game");
  const strayed = bot.stays === false ? ", in which it left its place on the map" : "";
  shown = bot;
  find("#no-bot").hidden = true;
  find("#bot-shown").hidden = false;
  find("#bot-name").textContent = bot.name;
  find("#bot-words").textContent = bot.description;
  find("#bot-note").textContent =
    `From ${games}${strayed}. ${counted(bot.size, "node")}, generation ${number(bot.generation)}.`;
  find<HTMLAnchorElement>("#bot-tree").href = `${watchUrl}?${query}`;
  stopGame();
  stopGame = playIn(find("#bot-game"), run.game, `/ws/runs/${run.id}/watch/?${query}`);
  mark();
  find("#bot").scrollIntoView({ block: "nearest" });
}

const refresh = persistent(async () => {
  map = await get<Personalities>(`/api/rosters/${run.id}/map/`);
  find("#personalities").hidden = false;
  find("#map-summary").textContent = map.summary;
  find("#map-notices").replaceChildren(...warnings(map.notices));
  grid.show(map);
  mark();
  await sleep(PAUSE_MS);
}, [find("#personalities")]);

find("#enlist").addEventListener("click", () => shown && roster.toggle(shown));
onClick("#challenge", async () => {
  const [saved] = await roster.save(shown ? [shown] : []);
  await leaveFor(`/play/?tree_version=${saved?.version}`);
});
onRunChange(({ generations_done: done, status }) => {
  if (done && status !== "deleted") void refresh();
});
if (run.generations_done) void refresh();
