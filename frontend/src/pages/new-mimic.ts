import "../library/library.css";
import type { Stored } from "../library/recording";
import { Uploads } from "../library/uploading";
import type { Offered } from "../mimic/gameplay-menu";
import { Gameplays } from "../mimic/gameplays";
import { bindSetup } from "../mimic/setup";
import { send } from "../shared/api";
import { find, pageData } from "../shared/dom";
import { counted } from "../shared/format";

const NEVER_A_TIMELINE = /\.json(\.gz)?$/i;

const form = find<HTMLFormElement>("#setup");
const menu = (name: string) => find<HTMLSelectElement>(`[name=${name}]`, form);
const [player, ghost] = [find<HTMLInputElement>("#player"), find<HTMLInputElement>("#ghost")];
const gameplays = new Gameplays(pageData<Offered>("offered"), suggestGhostName);
/** Uploads that wait for the form to turn to their game. */
const waiting: Stored[] = [];

function addRecording(recording: Stored): void {
  if (recording.game === gameplays.offered.game) {
    gameplays.take(recording);
    return;
  }
  waiting.push(recording);
  menu("game").value = recording.game;
  menu("game").dispatchEvent(new Event("change", { bubbles: true }));
}

async function addIfTimeline(file: File): Promise<boolean> {
  if (NEVER_A_TIMELINE.test(file.name)) return false;
  const body = new FormData();
  body.set("file", file);
  body.set("game", gameplays.offered.game);
  const { timeline, snapshots } = await send<{ timeline: string | null; snapshots: number }>(
    "POST",
    "/api/mimic/read-timeline/",
    body,
  );
  if (timeline === null) return false;
  const { name } = file;
  gameplays.add({
    name,
    about: `A timeline of ${counted(snapshots, "snapshot")}`,
    key: timeline,
    side: 1,
    origin: { timeline, name },
  });
  // It holds no opponent to replay, so the first real one stands in.
  const opponent = document.querySelector<HTMLSelectElement>("select[name=opponent]");
  if (opponent && !opponent.value) opponent.selectedIndex = 1;
  return true;
}

function followPlayer(recording: Stored): void {
  Object.assign(waiting.find(({ id }) => id === recording.id) ?? {}, recording);
  gameplays.update(recording);
}

function followGame(page: Document): void {
  const offered: Offered = JSON.parse(find("#offered", page).textContent ?? "");
  gameplays.follow(offered);
  for (const recording of waiting.splice(0)) if (recording.game === offered.game) gameplays.take(recording);
}

/** Until the user types one, it is the name of the person whose games are chosen. */
function suggestGhostName(): void {
  if (ghost.value !== (ghost.dataset.suggested ?? "")) return;
  const person = gameplays.person() ?? "";
  const name = ghost.required || person === player.value.trim() ? person : "";
  ghost.value = ghost.dataset.suggested = name.slice(0, ghost.maxLength);
}

async function request(): Promise<object> {
  if (uploads.isChecking || waiting.length) throw new Error("Wait until every file has been checked.");
  await uploads.settled();
  const name = ghost.value.trim();
  if (ghost.required && !name) throw new Error("Give the ghost a name.");
  return { sources: gameplays.sources(), ghost: name || undefined };
}

const uploads = new Uploads(find("#upload"), {
  stored: addRecording,
  named: followPlayer,
  divert: addIfTimeline,
});
gameplays.follow(gameplays.offered, true);
bindSetup(form, "/api/mimic/", { more: request, onFresh: followGame });
