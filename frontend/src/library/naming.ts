/** Saying who played some stored games. */

import { send } from "../shared/api";
import { find } from "../shared/dom";
import { onDialogSubmit } from "./dialogs";
import type { Stored } from "./recording";

/** An empty `side` leaves it to the studio. */
export function namePlayer(
  id: number,
  { player, side }: { player?: string; side?: string },
): Promise<Stored> {
  return send("PATCH", `/api/recordings/${id}/`, { player, side: side || undefined });
}

/** A button with `data-name-player` opens templates/recordings/name_player.html, for the games that `ids` gives. */
export function bindNaming(ids: () => number[], onNamed: () => void): void {
  const dialog = document.querySelector<HTMLDialogElement>("#player-dialog");
  if (!dialog) return;
  addEventListener("click", ({ target }) => {
    if (!(target as Element).closest("[data-name-player]")) return;
    dialog.showModal();
    find<HTMLInputElement>("input", dialog).select();
  });
  onDialogSubmit(dialog, async (fields) => {
    for (const id of ids()) await namePlayer(id, fields);
    onNamed();
  });
}
