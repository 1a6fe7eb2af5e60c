/** A run's name, star, tags and notes. */

import { toggleStar } from "../history/starring";
import { onDialogSubmit } from "../library/dialogs";
import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import type { Run } from "./types";

let shown = { name: "", tags: "", notes: "" };

/** Only what the user has changed is sent, so that a teammate's change to the rest stays. */
export function connectLabels(runUrl: string): void {
  const dialog = find<HTMLDialogElement>("#edit-dialog");
  let opened: Record<string, string> = {};
  find("#star").addEventListener("click", () => toggleStar(find("#star"), runUrl));
  find("#edit").addEventListener("click", () => {
    opened = shown;
    for (const [name, value] of Object.entries(opened))
      find<HTMLInputElement>(`[name=${name}]`, dialog).value = value;
    dialog.showModal();
  });
  onDialogSubmit(dialog, (fields) => {
    const changes = Object.entries(fields)
      .filter(([name, value]) => value !== opened[name])
      .map(([name, value]) => [name, name === "tags" ? [value] : value]);
    return send("PATCH", runUrl, Object.fromEntries(changes));
  });
}

export function showLabels({ name, tags, notes, starred }: Run): void {
  if (shown.tags !== tags.join(", ")) {
    const link = (tag: string) =>
      html("a", { class: "badge tag", href: `/?tag=${encodeURIComponent(tag)}` }, tag);
    find("#tags").replaceChildren(...tags.map(link));
  }
  if (shown.notes !== notes) find("#notes").textContent = notes;
  find("#notes").hidden = !notes;
  find("#star").setAttribute("aria-pressed", `${starred}`);
  shown = { name, tags: tags.join(", "), notes };
}
