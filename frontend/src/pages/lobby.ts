import type { Api } from "../shared/schema";
import "../play/lobby.css";
import { loadGame, stillMoment } from "../games/renderer";
import { bindDeleteButtons } from "../library/deleting";
import { GameCanvas } from "../replay/game-canvas";
import { send } from "../shared/api";
import { find, pageData } from "../shared/dom";
import { leaveFor } from "../shared/navigation";

const PATIENCE_MS = 1500;

async function start(form: HTMLFormElement): Promise<void> {
  const notice = find(".notice", form);
  const mapSet = form.querySelector<HTMLSelectElement>("[name=map]")?.selectedOptions[0]?.dataset.mapSet;
  const fields = [...new FormData(form), ["map_set", mapSet]].filter(([, value]) => value);
  const say = (className: string, textContent: string) =>
    Object.assign(notice, { hidden: false, className, textContent });
  const patience = setTimeout(
    () => say("notice", "Compiling the game. The first time, this takes up to a minute."),
    PATIENCE_MS,
  );
  form.inert = true;
  try {
    const { page } = await send<Api<"LiveGame">>("POST", form.action, Object.fromEntries(fields));
    // Going back to a link that starts a game would start another.
    clearTimeout(patience);
    await leaveFor(page, "atOnce" in form.dataset ? "replace" : "assign");
  } catch (error) {
    say("notice error", (error as Error).message);
  }
  clearTimeout(patience);
  form.inert = false;
}

function describeOpponent(form: HTMLFormElement): void {
  const opponent = form.querySelector<HTMLSelectElement>("select[name=opponent]");
  if (!opponent) return;
  const describe = () => find(".help", form).replaceChildren(opponent.selectedOptions[0]?.dataset.help ?? "");
  opponent.addEventListener("change", describe);
  describe();
}

/** The built-in maps come first in the list, in the scene's order. Others have no picture here. */
async function drawMap(form: HTMLFormElement): Promise<void> {
  const canvas = find<HTMLCanvasElement>("canvas", form);
  const map = form.querySelector<HTMLSelectElement>("[name=map]");
  const game = canvas.dataset.game ?? "";
  const renderer = (await loadGame(game)).createRenderer(pageData(game));
  const preview = new GameCanvas(canvas, renderer);
  const draw = () => {
    const isBuiltIn = !map?.selectedOptions[0]?.dataset.mapSet;
    canvas.classList.toggle("unknown", !isBuiltIn);
    const frame = renderer.previews()[isBuiltIn ? (map?.selectedIndex ?? 0) : 0];
    if (frame) preview.show(stillMoment(frame));
  };
  map?.addEventListener("change", draw);
  draw();
}

for (const form of document.querySelectorAll<HTMLFormElement>(".play-start")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void start(form);
  });
  if ("atOnce" in form.dataset) void start(form);
  else {
    describeOpponent(form);
    void drawMap(form);
  }
}
bindDeleteButtons(() => location.reload());
