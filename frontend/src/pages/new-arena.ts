import { followChoices } from "../run/dependent-form";
import { send } from "../shared/api";
import { find, pageData } from "../shared/dom";
import { counted, number } from "../shared/format";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";

const limits = pageData<{ players: number; games: number; starts: number }>("limits");
const form = find<HTMLFormElement>("#new-arena");
const field = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);
const players = () => new FormData(form).getAll("players");

/** How many maps are chosen. Undefined for a range that the server will refuse, with the reason. */
function mapCount(): number | undefined {
  const all = Number(find("#map_set :checked").dataset.maps);
  const span = field("map_range").value.trim();
  if (!span) return all;
  const positions = new Set<number>();
  for (const part of span.split(",")) {
    const [first = 0, last = first] = part.split(/-|–|\.\./).map(Number);
    if (!(first >= 1 && first <= last && last <= all)) return undefined;
    for (let position = first; position <= last; position++) positions.add(position);
  }
  return positions.size;
}

function sizeText(count: number, maps: number | undefined): string {
  if (count < 2 || count > limits.players) return `Choose 2 to ${limits.players} players.`;
  if (!maps) return counted(count, "player");
  const games = count * (count - 1) * maps * Number(field("seeds").value || field("seeds").placeholder);
  const excess = games > limits.games ? `: over the limit of ${number(limits.games)}` : "";
  return `${counted(count, "player")}, ${counted(games, "game")}${excess}`;
}

function showSize(): void {
  const maps = mapCount();
  field("seeds").placeholder = maps ? `${Math.ceil(limits.starts / maps)}` : "";
  find("output", form).textContent = sizeText(players().length, maps);
}

find("#choose-all").addEventListener("click", () => {
  for (const box of form.querySelectorAll<HTMLInputElement>("[aria-labelledby=built-in] input"))
    box.checked = true;
  showSize();
});
followChoices(form, ["game"], showSize);
form.addEventListener("input", showSize);
addEventListener("pageshow", showSize);
onSubmit(form, async () => {
  const filled = Object.fromEntries([...new FormData(form)].filter(([, value]) => `${value}`.trim()));
  const { page } = await send<Api<"Arena">>("POST", form.action, { ...filled, players: players() });
  await leaveFor(page);
});
