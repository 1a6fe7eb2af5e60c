import "../library/library.css";
import { bindUpload } from "../library/uploading";
import { Gameplays, type Offered, type StoredRecording } from "../mimic/gameplays";
import { bindSetup } from "../mimic/setup";
import { send } from "../shared/api";
import { find, pageData } from "../shared/dom";
import { counted } from "../shared/format";

const NEVER_A_TIMELINE = /\.json(\.gz)?$/i;

const form = find<HTMLFormElement>("#setup");
const menu = (name: string) => find<HTMLSelectElement>(`[name=${name}]`, form);
const gameplays = new Gameplays(pageData<Offered>("offered"));
/** Uploads that wait for the form to turn to their game. */
const waiting: StoredRecording[] = [];

function addRecording(recording: StoredRecording): void {
  if (recording.game === gameplays.offered.game) {
    gameplays.add(gameplays.fromRecording(recording));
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
    origin: { timeline, name },
  });
  // It holds no opponent to replay, so the first real one stands in.
  const opponent = document.querySelector<HTMLSelectElement>("select[name=opponent]");
  if (opponent && !opponent.value) opponent.selectedIndex = 1;
  return true;
}

function followGame(page: Document): void {
  const offered: Offered = JSON.parse(find("#offered", page).textContent ?? "");
  if (offered.game === gameplays.offered.game) return;
  gameplays.reset(offered);
  for (const recording of waiting.splice(0)) if (recording.game === offered.game) addRecording(recording);
}

function ghostName(): string | undefined {
  const name = form.querySelector<HTMLInputElement>("#ghost")?.value.trim();
  if (name === "") throw new Error("Give the ghost a name.");
  return name;
}

bindUpload(find("#upload"), addRecording, addIfTimeline);
bindSetup(form, "/api/mimic/", {
  more: () => ({ sources: gameplays.sources(), ghost: ghostName() }),
  onFresh: followGame,
});
