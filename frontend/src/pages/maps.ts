import "../library/library.css";
import { loadGame, stillMoment } from "../games/renderer";
import { bindDeleteButtons } from "../library/deleting";
import { acceptDrops } from "../library/drop-zone";
import { GameCanvas } from "../replay/game-canvas";
import { get, send } from "../shared/api";
import { find, html } from "../shared/dom";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import { withProgress } from "../shared/progress";

async function drawPreviews(card: HTMLElement): Promise<void> {
  const status = find(".map-status", card);
  try {
    const [game, scene] = await Promise.all([
      loadGame(card.dataset.game ?? ""),
      get(card.dataset.scene ?? ""),
    ]);
    const renderer = game.createRenderer(scene);
    const frames = renderer.previews();
    card.querySelectorAll("canvas").forEach((canvas, index) => {
      new GameCanvas(canvas, renderer).show(stillMoment(frames[index]));
    });
    status.remove();
  } catch (error) {
    status.replaceWith(html("p", { class: "notice error" }, (error as Error).message));
  }
}

function bindUpload(form: HTMLFormElement): void {
  const input = find<HTMLInputElement>("[type=file]", form);
  acceptDrops(input);
  input.addEventListener("change", () => {
    find(".drop-zone output", form).textContent = [...(input.files ?? [])].map(({ name }) => name).join(", ");
  });
  onSubmit(form, async () => {
    await withProgress("check_map_set", "Checking the maps", send("POST", form.action, new FormData(form)));
    await leaveFor(location.pathname);
  });
}

const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearView.unobserve(target);
      void drawPreviews(target as HTMLElement);
    }
  },
  { rootMargin: "100%" },
);
for (const card of document.querySelectorAll("[data-scene]")) nearView.observe(card);
document.querySelectorAll<HTMLFormElement>("#upload").forEach(bindUpload);
bindDeleteButtons(() => location.reload());
