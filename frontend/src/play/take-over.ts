/** "Take over here", on any replay of a game that people can play. */

import { send } from "../shared/api";
import { find } from "../shared/dom";
import { number } from "../shared/format";
import { onSubmit } from "../shared/forms";
import { leaveFor } from "../shared/navigation";
import type { Api } from "../shared/schema";

export function bindTakeOver(replay: HTMLElement): void {
  const dialog = replay.querySelector<HTMLDialogElement>("#take-over");
  if (!dialog) return;
  const form = find<HTMLFormElement>("form", dialog);
  let tick = 0;
  find("[data-control=take-over]", replay).addEventListener("click", () => {
    replay.querySelector<HTMLElement>("[data-control=play][aria-label=Pause]")?.click();
    tick = Number(replay.dataset.tick ?? 0);
    find("h2", dialog).textContent = `Take over at tick ${number(tick)}`;
    dialog.showModal();
  });
  find("[data-control=cancel]", form).addEventListener("click", () => dialog.close());
  onSubmit(form, async () => {
    const fields = Object.fromEntries([...new URLSearchParams(form.dataset.subject), ...new FormData(form)]);
    await leaveFor((await send<Api<"LiveGame">>("POST", form.action, { ...fields, tick })).page);
  });
}
